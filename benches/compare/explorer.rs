//! How long the explorer keeps its user waiting.
//!
//! The clock stops when a frame has been turned into a terminal's codes, which go nowhere.

use std::fs;
use std::io::{self, Sink};
use std::path::Path;
use std::time::Instant;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use rcc::explorer::{Theme, Workbench};

use crate::{Result, generated, programs};

const SCREEN: Rect = Rect::new(0, 0, 160, 50);
const ROUNDS: usize = 51;
/// With its `main`, a little over 200 lines.
const FUNCTIONS: u32 = 14;

struct Explorer {
    workbench: Workbench,
    terminal: Terminal<CrosstermBackend<Sink>>,
}

pub fn measure(scratch: &Path) -> Result<()> {
    println!("\n| Explorer | Median (ms) | Slowest (ms) |\n|---|--:|--:|");
    let source = scratch.join("small.c");
    generated::write(&source, FUNCTIONS)?;
    let mut explorer = Explorer::open(&source)?;
    explorer.press('7')?;
    report("200 lines: a key that moves", ROUNDS, |round| explorer.press(if round % 2 == 0 { 'j' } else { 'l' }))?;
    report("200 lines: a key that shows another view", ROUNDS, |round| {
        explorer.press(['b', '9', '4', '7'][round % 4])
    })?;
    report_saves("200 lines", explorer, &source)?;

    let source = scratch.join("hello.cpp");
    fs::copy(programs::ours("hello.cpp"), &source)?;
    let mut explorer = Explorer::open(&source)?;
    explorer.press('7')?;
    report_saves("`<iostream>`", explorer, &source)?;

    let sqlite = programs::sqlite_folder(scratch)?.join("sqlite3.c");
    report("`sqlite3.c`: opening", 5, |_| Explorer::open(&sqlite).map(drop))?;
    let mut explorer = Explorer::open(&sqlite)?;
    report("`sqlite3.c`: showing `ast` or `ir`", 5, |round| explorer.press(['7', 'b'][round % 2]))?;
    for (keys, pane) in [("G", "the source"), ("\tG", "`ast`")] {
        keys.chars().try_for_each(|key| explorer.press(key))?;
        report(&format!("`sqlite3.c`: a page up in {pane}"), 10 * ROUNDS, |_| explorer.send(KeyCode::PageUp))?;
    }
    Ok(())
}

fn report_saves(what: &str, mut explorer: Explorer, source: &Path) -> Result<()> {
    let text = fs::read_to_string(source)?;
    report(&format!("{what}: from saving to the screen"), ROUNDS, |round| {
        fs::write(source, format!("{text}int saved{round};\n"))?;
        explorer.await_news();
        explorer.finish()
    })
}

fn report(what: &str, rounds: usize, mut work: impl FnMut(usize) -> Result<()>) -> Result<()> {
    let mut times = Vec::new();
    for round in 0..rounds {
        let start = Instant::now();
        work(round)?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    println!("| {what} | {:.1} | {:.1} |", times[rounds / 2], times[rounds - 1]);
    Ok(())
}

impl Explorer {
    fn open(source: &Path) -> Result<Explorer> {
        let options = TerminalOptions { viewport: Viewport::Fixed(SCREEN) };
        let terminal = Terminal::with_options(CrosstermBackend::new(io::sink()), options)?;
        let mut explorer = Explorer { workbench: Workbench::open(vec![source.into()])?, terminal };
        explorer.finish()?;
        Ok(explorer)
    }

    fn press(&mut self, key: char) -> Result<()> {
        self.send(if key == '\t' { KeyCode::Tab } else { KeyCode::Char(key) })
    }

    fn send(&mut self, key: KeyCode) -> Result<()> {
        self.workbench.handle(&Event::Key(key.into()));
        self.finish()
    }

    /// Waits as the real loop does when no key comes.
    fn await_news(&mut self) {
        while !self.workbench.look_around() {
            std::thread::sleep(self.workbench.pause());
        }
    }

    /// Draws the frame that shows the finished compile.
    fn finish(&mut self) -> Result<()> {
        while self.workbench.is_compiling() {
            self.await_news();
        }
        self.terminal.draw(|frame| self.workbench.draw(frame, Theme::Dark))?;
        Ok(())
    }
}
