//! A headless Chromium with one tab, driven by its DevTools protocol over a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const FLAGS: &str = "--headless --remote-debugging-pipe --window-size=1280,800 --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync";
/// Chromium reads commands from descriptor 3 and answers on 4, each as JSON that ends in a zero byte.
const ON_ITS_PIPES: &str = r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;

pub struct Chromium {
    process: Child,
    commands: ChildStdin,
    answers: BufReader<ChildStdout>,
    last_id: u64,
    tab: Option<Value>,
    _profile: tempfile::TempDir,
}

impl Chromium {
    /// Starts `$CHROMIUM`, or else the `chromium` on the path.
    pub fn open(page: &Path) -> Chromium {
        let profile = tempfile::tempdir().unwrap();
        let mut process = Command::new("sh")
            .args(["-c", ON_ITS_PIPES, "sh"])
            .arg(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS.split_whitespace())
            // Its sandbox refuses to start as root.
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (commands, answers) = (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let mut browser = Chromium { process, commands, answers, last_id: 0, tab: None, _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.tab = Some(attached["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        browser.evaluate("document.readyState === 'complete' || new Promise((done) => (onload = () => done()))");
        browser
    }

    /// An exception in the page's script fails the test, whenever it is thrown.
    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(tab) = &self.tab {
            command["sessionId"] = tab.clone();
        }
        const GONE: &str = "Chromium does not answer: install it as `chromium`, or name it in $CHROMIUM";
        self.commands.write_all(format!("{command}\0").as_bytes()).expect(GONE);
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            let mut answer: Value = serde_json::from_slice(bytes.strip_suffix(b"\0").expect(GONE)).unwrap();
            assert!(answer["method"] != "Runtime.exceptionThrown" && answer["error"].is_null(), "{answer:#}");
            if answer["id"] == self.last_id {
                return answer["result"].take();
            }
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let parameters = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", parameters);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer:#}");
        answer["result"]["value"].take()
    }

    /// `property` of each element that `selector` matches.
    pub fn each(&mut self, selector: &str, property: &str) -> Value {
        self.evaluate(&format!("Array.from(document.querySelectorAll({}), (one) => one.{property})", json!(selector)))
    }

    /// The text of each element that `selector` matches, with single spaces.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.each(selector, r"textContent.trim().replace(/\s+/g, ' ')")).unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key}));
            self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
        }
    }

    /// Clicks the first character of `text`, in the last element that matches `selector` and holds it.
    pub fn click(&mut self, selector: &str, text: &str) {
        let [left, _, y] = self.edges_of(selector, text);
        self.mouse("mousePressed", left + 6.0, y);
        self.mouse("mouseReleased", left + 6.0, y);
    }

    pub fn drag_over(&mut self, selector: &str, text: &str) {
        let [left, right, y] = self.edges_of(selector, text);
        self.mouse("mousePressed", left + 1.0, y);
        self.mouse("mouseMoved", right - 1.0, y);
        self.mouse("mouseReleased", right - 1.0, y);
    }

    fn mouse(&mut self, action: &str, x: f64, y: f64) {
        self.call(
            "Input.dispatchMouseEvent",
            json!({"type": action, "x": x, "y": y, "button": "left", "clickCount": 1}),
        );
    }

    fn edges_of(&mut self, selector: &str, text: &str) -> [f64; 3] {
        let script = format!("({})({}, {})", include_str!("edges_of_text.js"), json!(selector), json!(text));
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = self.commands.write_all(b"{\"id\": 0, \"method\": \"Browser.close\"}\0");
        _ = self.process.wait();
    }
}
