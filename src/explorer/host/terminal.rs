//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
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
        execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
        execute!(io::stdout(), EnableMouseCapture, EnableBracketedPaste)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// If this fails, there is no terminal left to say so on.
pub fn restore() {
    // The editor may have it.
    if terminal::is_raw_mode_enabled().is_ok_and(|is_ours| !is_ours) {
        return;
    }
    _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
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

#[cfg(test)]
mod tests {
    use std::process::{self, Command};
    use std::{env, panic, thread};

    use super::super::program::{News, Program};
    use super::*;

    /// Set for the copy of the test that runs on a terminal of its own.
    const IS_COPY: &str = "RCC_TEST_IS_COPY";

    /// Like rcc's, its report ends the process, so that no `Screen` is dropped.
    fn panic_on_the_screen() {
        panic::set_hook(Box::new(|_| {
            println!("report");
            process::exit(70);
        }));
        restore_on_panic();
        let _screen = Screen::take().unwrap();
        println!("frame");
        _ = thread::spawn(|| panic!()).join();
    }

    /// Runs a copy of one test on a terminal of its own. Gives what it wrote there, and how it ended.
    fn run_copy(test: &str) -> (String, String) {
        let mut copy = Command::new(env::current_exe().unwrap());
        copy.args(["--no-capture", test]).env(IS_COPY, "1");
        let (mut program, mut shown) = (Program::start(&mut copy).unwrap(), String::new());
        loop {
            let News { output, ending } = program.news();
            shown += &String::from_utf8_lossy(&output);
            match ending {
                Some(ending) => return (shown, ending),
                None => thread::yield_now(),
            }
        }
    }

    #[test]
    fn a_fatal_signal_gives_the_terminal_back() {
        if env::var_os(IS_COPY).is_some() {
            super::super::signals::tidy_up_before_dying().unwrap();
            let _screen = Screen::take().unwrap();
            signal_hook::low_level::raise(signal_hook::consts::SIGINT).unwrap();
            return thread::sleep(std::time::Duration::from_secs(60));
        }
        let (shown, ending) = run_copy("a_fatal_signal_gives_the_terminal_back");
        assert!(ending.contains("SIGINT"), "{ending}");
        assert!(["?1000l", "?1049l", "?2004l"].iter().all(|code| shown.contains(code)), "{shown:?}");
    }

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back() {
        if env::var_os(IS_COPY).is_some() {
            return panic_on_the_screen();
        }
        let (shown, ending) = run_copy("a_panic_on_any_thread_gives_the_terminal_back");
        assert_eq!(ending, "ended with status 70", "{shown:?}");
        // Only outside raw mode does a terminal put a carriage return before each newline.
        let (_, after_frame) = shown.split_once("frame\n").expect("the frame is written in raw mode");
        let (before_report, _) = after_frame.split_once("report\r\n").expect("the report is not");
        for (code, meaning) in [("?1000l", "no mouse"), ("?1049l", "the ordinary screen"), ("?25h", "a cursor")] {
            assert!(before_report.contains(code), "nothing asks for {meaning} in {before_report:?}");
        }
    }
}
