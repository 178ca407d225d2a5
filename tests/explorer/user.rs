//! Someone at a terminal that exists only in memory.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use rcc::explorer::{Errand, Theme, Workbench};
use unicode_width::UnicodeWidthStr;

/// Only a test that has failed waits this long.
pub const DEADLINE: Duration = Duration::from_secs(60);

/// It includes no header, so its screens are the same on every machine.
pub const PROGRAM: &str = "\
#define TWICE(x) ((x) + (x))
#define STEP TWICE(3)

int sum(int n) {
    int total = 0;
    while (n > 0) {
        if (n % 2) total += STEP;
        n--;
    }
    return total;
}

int main(void) { return sum(5); }
";

pub struct User {
    workbench: Workbench,
    terminal: Terminal<TestBackend>,
    pub theme: Theme,
    pub errand: Option<Errand>,
}

impl User {
    pub fn with_text(text: &'static str) -> User {
        User::at(Workbench::open_text(Vec::new(), "a.c", text).unwrap())
    }

    pub fn with_words(words: &[&dyn AsRef<std::ffi::OsStr>]) -> User {
        User::at(Workbench::open(words.iter().map(|word| OsString::from(word.as_ref())).collect()).unwrap())
    }

    pub fn at(workbench: Workbench) -> User {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut user = User { workbench, terminal, theme: Theme::Dark, errand: None };
        user.settle();
        user
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut User {
        self.terminal.backend_mut().resize(width, height);
        self.settle()
    }

    /// Types each character, and waits for any compile that it starts.
    pub fn press(&mut self, keys: &str) -> &mut User {
        for key in keys.chars() {
            let code = match key {
                '\t' => KeyCode::Tab,
                '\n' => KeyCode::Enter,
                '\x1b' => KeyCode::Esc,
                '\x01'..='\x1a' => {
                    let letter = KeyCode::Char(char::from(key as u8 - 1 + b'a'));
                    self.send(Event::Key(KeyEvent::new(letter, KeyModifiers::CONTROL)));
                    continue;
                }
                _ => KeyCode::Char(key),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    /// Types one character, and says whether that took a compile.
    pub fn has_to_wait_after(&mut self, key: char) -> bool {
        self.workbench.handle(&Event::Key(KeyCode::Char(key).into()));
        let is_compiling = self.workbench.is_compiling();
        self.settle();
        is_compiling
    }

    pub fn paste(&mut self, text: &str) -> &mut User {
        self.send(Event::Paste(text.into()))
    }

    pub fn point(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut User {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    /// Clicks on the first place that shows `text`.
    pub fn click(&mut self, text: &str) -> &mut User {
        let screen = self.screen();
        let found = screen.lines().zip(0..).find_map(|(line, row)| Some((line[..line.find(text)?].width(), row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no `{text}` in\n{screen}"));
        self.point(MouseEventKind::Down(MouseButton::Left), column as u16, row)
    }

    fn send(&mut self, event: Event) -> &mut User {
        self.errand = self.workbench.handle(&event);
        self.settle()
    }

    fn settle(&mut self) -> &mut User {
        self.wait("the end of the compile", |user| !user.workbench.is_compiling())
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut User {
        self.wait(text, |user| user.screen().contains(text))
    }

    #[track_caller]
    pub fn misses(&mut self, text: &str) -> &mut User {
        assert!(!self.screen().contains(text), "`{text}` is in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn wait(&mut self, what: &str, has_come: impl Fn(&User) -> bool) -> &mut User {
        let start = Instant::now();
        loop {
            self.terminal.draw(|frame| self.workbench.draw(frame, self.theme)).unwrap();
            if has_come(self) {
                return self;
            }
            while !self.workbench.look_around() {
                assert!(start.elapsed() < DEADLINE, "waited in vain for `{what}` in\n{}", self.screen());
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    pub fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    pub fn screen(&self) -> String {
        let mut screen = String::new();
        for cells in self.buffer().content.chunks(self.buffer().area.width.max(1).into()) {
            let mut line = String::new();
            // A wide character covers the cell after it.
            for (column, cell) in cells.iter().enumerate() {
                if line.width() <= column {
                    line += cell.symbol();
                }
            }
            screen += &format!("{}\n", line.trim_end());
        }
        screen
    }

    /// The rows of the view on the right that are marked as linked, with no guides and with single spaces.
    pub fn linked(&self) -> Vec<String> {
        let screen = self.screen();
        let rows = screen.lines().filter_map(|line| line.split_once("┃│▌").or(line.split_once("│┃▌")));
        let words =
            |row: &str| row.trim_matches([' ', '│', '┃', '├', '└']).split_whitespace().collect::<Vec<_>>().join(" ");
        rows.map(|(_, row)| words(row)).collect()
    }

    /// The text at the cursor, in a source pane on the left.
    pub fn selected(&mut self) -> String {
        let theme = std::mem::replace(&mut self.theme, Theme::Plain);
        let buffer = self.settle().buffer();
        let is_side = |cell: &Cell| matches!(cell.symbol(), "│" | "┃");
        let rows = buffer.content.chunks(buffer.area.width.into()).filter(|row| is_side(&row[0]));
        let cells = rows.flat_map(|row| row[1..].iter().take_while(|cell| !is_side(cell)));
        let reversed = cells.filter(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED));
        let text = reversed.map(|cell| cell.symbol()).collect();
        self.theme = theme;
        text
    }
}
