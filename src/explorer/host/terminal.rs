//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use terminal_colorsaurus::QueryOptions;

use crate::explorer::Theme;
use crate::render::Colour;

/// In bytes. A frame that is written at once does not flicker.
const FRAME: usize = 1 << 16;

/// The terminal is the explorer's for as long as this lives.
pub struct Screen {
    pub terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
}

impl Screen {
    pub fn take() -> io::Result<Screen> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME, io::stdout()));
        let screen = Screen { terminal: Terminal::new(backend)? };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All), EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// If this fails, there is no terminal left to say so on.
fn restore() {
    _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}

/// The report of a panic, from any thread, must go to the ordinary screen.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
}

/// Asks the terminal for its background.
pub fn theme() -> Theme {
    if Colour::of(&io::stdout()) == Colour::Plain {
        return Theme::Plain;
    }
    // The crate's own verdict calls `powf`, for which every compile would load the math library.
    match terminal_colorsaurus::background_color(QueryOptions::default()) {
        Ok(colour) if [colour.r, colour.g, colour.b].iter().map(|&part| part / 3).sum::<u16>() > u16::MAX / 2 => {
            Theme::Light
        }
        Ok(_) => Theme::Dark,
        Err(_) => Theme::Either,
    }
}
