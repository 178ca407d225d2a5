//! The explorer's dealings with the machine.

mod compiler;
mod editor;
mod program;
mod signals;
mod terminal;
mod workbench;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use ratatui::crossterm::event;

pub use workbench::{Errand, Workbench};

use crate::error::{Error, Result};
use terminal::Screen;

/// A build that is done this soon is drawn with the key that asked for it, with no frame between that says "compiling".
const PATIENCE: Duration = Duration::from_millis(10);

/// Carries out `rcc explore`, given the words after that.
pub fn run(words: Vec<OsString>) -> Result<()> {
    let mut workbench = Workbench::open(words)?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || std::env::var_os("TERM") == Some("dumb".into()) {
        return Err(Error::new("`rcc explore` needs a terminal")
            .help("`rcc --dump-stage=all FILE` prints the same views, and `--dump-format=html` makes a page of them"));
    }
    converse(&mut workbench).map_err(|error| Error::new(format!("cannot use the terminal: {error}")))
}

fn converse(workbench: &mut Workbench) -> io::Result<()> {
    terminal::restore_on_panic();
    let theme = terminal::theme();
    signals::tidy_up_before_dying()?;
    let mut screen = Screen::take()?;
    workbench.await_build(PATIENCE);
    loop {
        screen.terminal.draw(|frame| workbench.draw(frame, theme))?;
        while !workbench.look_around() && !event::poll(workbench.pause())? {}
        // Keys that came during a slow frame are all handled before the next.
        while event::poll(Duration::ZERO)? {
            match workbench.handle(&event::read()?) {
                Some(Errand::Quit) => return Ok(()),
                Some(Errand::Edit { path, line }) => {
                    drop(screen);
                    let edited = editor::open(&path, line);
                    screen = Screen::take()?;
                    workbench.report(edited);
                }
                Some(Errand::Suspend) => {
                    drop(screen);
                    signals::suspend()?;
                    screen = Screen::take()?;
                }
                None => _ = workbench.await_build(PATIENCE),
            }
        }
    }
}
