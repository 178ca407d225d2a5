//! Saved files, the system's headers and running programs.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use rcc::explorer::{Errand, Workbench};

use crate::user::{DEADLINE, User};

#[test]
fn a_saved_file_is_compiled_again_and_the_place_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (source, header) = (folder.path().join("a.c"), folder.path().join("n.h"));
    fs::write(&source, "#include \"n.h\"\nint main(void) { return N; }\n").unwrap();
    let mut user = User::with_words(&[&source]);
    user.resize(160, 50).sees("error").press("4");

    fs::write(&header, "#define N 11\n").unwrap();
    user.sees("return 11").misses("error").click("main");
    fs::write(&header, "#define N 222\n").unwrap();
    user.sees("return 222");
    fs::write(&source, "#include \"n.h\"\nint other;\nint main(void) { return N; }\n").unwrap();
    assert_eq!(user.sees("int other;").selected(), "main");
    assert_eq!(user.press("e").errand, Some(Errand::Edit { path: source, line: 3 }));
}

#[test]
fn the_views_follow_the_file_from_unit_to_unit() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("a.c"), folder.path().join("b.c"));
    fs::write(&first, "int answer(void);\nint main(void) { return answer(); }\n").unwrap();
    fs::write(&second, "int answer(void) { return 42; }\n").unwrap();
    let mut user = User::with_words(&[&first, &second]);
    user.resize(160, 50).press("7").sees("function main").press("fj\n").sees("42 : int").misses("function main");
}

#[test]
fn a_view_is_compiled_once_until_something_changes() {
    let mut user = User::with_text("int main(void) { return 6 * 7; }\n");
    assert_eq!(['7', 'b', '1', '7', 'b'].map(|key| user.has_to_wait_after(key)), [true, true, false, false, false]);
    user.sees("return i32 42");
    assert_eq!(['o', '7', 'b'].map(|key| user.has_to_wait_after(key)), [true, true, false]);
}

#[test]
fn units_are_compared_as_they_are_in_any_build() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("a.cpp"), folder.path().join("b.cpp"));
    fs::write(&first, "inline int f() { return 1; }\nint main() { return f(); }\n").unwrap();
    fs::write(&second, "inline int f() { return 2; }\nint g() { return f(); }\n").unwrap();
    User::with_words(&[&first, &second, &"-O2", &"-flto"])
        .sees("has different bodies, and")
        .press("r")
        .sees("status 1");
}

#[test]
fn a_system_fold_opens_and_closes() {
    let mut user = User::with_text("#include <stddef.h>\nint n;\n");
    user.press("7\t").misses("ptrdiff_t").press("\n").sees("ptrdiff_t").press("u").misses("ptrdiff_t");
}

#[test]
fn a_program_reads_input_and_its_output_survives_a_crash() {
    let mut user = User::with_text(
        r#"int scanf(const char *, ...), printf(const char *, ...);
        int main(void) { int n; scanf("%d", &n); printf("\033[2Jtwice is %d\n", 2 * n); return *(volatile int *)0; }"#,
    );
    user.press("r21\n").sees(r"\u{1b}[2Jtwice is 42").sees("died of SIGSEGV");
}

#[test]
fn an_endless_program_can_be_stopped() {
    let mut user = User::with_text(
        r#"int getpid(void), printf(const char *, ...); int main(void) { for (;;) printf("<%d>\n", getpid()); }"#,
    );
    let screen = user.press("r").sees(">  ").sees("is running").screen();
    let process = format!("/proc/{}", screen.split(['<', '>']).find(|text| text.parse::<u32>().is_ok()).unwrap());
    assert!(fs::exists(&process).unwrap());
    user.press("\x1b").sees("was stopped");
    assert!(!fs::exists(&process).unwrap());
}

#[test]
fn what_a_program_leaves_running_is_stopped() {
    let mut user = User::with_text(
        r#"#include <signal.h>
        #include <stdio.h>
        #include <unistd.h>
        int main(void) {
            signal(SIGHUP, SIG_IGN);
            int child = fork();
            if (child == 0) sleep(100);
            printf("[%d]\n", child);
            return 3;
        }"#,
    );
    let screen = user.press("r").sees("ended with status 3").screen();
    let child: u32 = screen.split(['[', ']']).find_map(|text| text.parse().ok()).unwrap();
    let start = Instant::now();
    // A process that has ended has no executable, whether or not anything has waited for it.
    while fs::read_link(format!("/proc/{child}/exe")).is_ok() {
        assert!(start.elapsed() < DEADLINE, "process {child} is still running");
        std::thread::yield_now();
    }
}

#[test]
fn what_cannot_be_explored_is_refused() {
    for (words, cause) in [("missing.c", "cannot read"), ("-", "no file"), ("-o a", "writes nothing"), ("-Ox", "level")]
    {
        let error = Workbench::open(words.split(' ').map(Into::into).collect()).err().unwrap();
        assert!(error.message.contains(cause), "{error}");
    }
    let output = Command::new(env!("CARGO_BIN_EXE_rcc")).arg("explore").stdin(Stdio::null()).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("terminal") && said.contains("--dump-stage"), "{said}");
}

const COUNTER: &str = r#"int getchar(void), printf(const char *, ...);
    int main(void) { int n = 0; while (getchar() >= 0) n++; printf("%d bytes\n", n); }"#;

#[test]
fn every_printable_key_is_input_to_a_running_program() {
    let mut user = User::with_text(COUNTER);
    user.press("rquiet?\n\n\x04").sees("8 bytes").sees("ended with status 0");
    user.press("r?\tq\x04").sees("3 bytes").sees("ended with status 0");
    user.press("rhalf a line\x1b").sees("was stopped").misses("half a line");
    assert_eq!(user.press("\x1a").errand, Some(Errand::Suspend));
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    let mut user = User::with_text(COUNTER);
    assert_eq!(user.paste("q").sees("Pasted text goes only").errand, None);
    assert_eq!(user.press("/").paste("getchar\rq").press("\n").selected(), "getchar");
    user.press("r").paste(&"123456789\r".repeat(10_000)).paste("q").press("\x04").sees("100001 bytes");
}

#[test]
fn the_place_survives_edits_all_around_it_and_a_file_that_is_briefly_gone() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("a.c");
    let text = "int a;\nint main(void) {\n  a += 41;\n  return 0;\n}\n";
    fs::write(&source, text).unwrap();
    let mut user = User::with_words(&[&source]);
    user.click("41");
    let text = format!("int above;\n{text}").replace("return 0", "return a").replace("  ", "\t\t");
    fs::write(&source, &text).unwrap();
    assert_eq!(user.sees("int above").selected(), "41");
    fs::write(&source, text.replace("a +=", "above = 1 +")).unwrap();
    assert_eq!(user.sees("above = 1").selected(), "41");

    fs::write(&source, "").unwrap();
    user.sees(" 1/1 ┛");
    fs::remove_file(&source).unwrap();
    user.sees("error");
    fs::write(&source, &text).unwrap();
    assert_eq!(user.sees("a += 41").selected(), "41");
}

#[test]
fn long_output_is_wrapped_and_an_old_build_is_called_so() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("a.c");
    let text =
        r#"int printf(const char *, ...), getchar(void); int main(void) { printf("%200d\n", 6 * 707); getchar(); }"#;
    fs::write(&source, text).unwrap();
    let mut user = User::with_words(&[&source]);
    user.press("r").sees("4242").sees("The program is running");
    fs::write(&source, "int main(void) {}").unwrap();
    user.sees("The build from before your save is running");
}
