//! Typing in the footer: what to search for, or a running program's input.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::keys::Action;
use super::{Direction, Effect, Explorer};

/// A line being typed in the footer.
pub struct Prompt {
    pub purpose: Purpose,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Search,
    ProgramInput,
}

impl Explorer {
    /// While a program runs, every key that types something starts a line of its input, and one that stops the program
    /// does so even in the middle of a line.
    pub(super) fn direct_to_program(&mut self, key: KeyEvent) {
        if !self.awaits_program() {
            return;
        }
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Esc, _) | (KeyCode::Char('c'), true) => self.prompt = None,
            (KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab, false) | (KeyCode::Char('d'), true) => {
                self.start_input();
            }
            _ => {}
        }
    }

    fn start_input(&mut self) {
        if self.prompt.is_none() {
            self.ask(Purpose::ProgramInput);
        }
    }

    /// Pasted text is never taken for keys.
    pub(super) fn paste(&mut self, text: &str) -> Option<Effect> {
        if self.awaits_program() {
            self.start_input();
        }
        let Some(prompt) = &mut self.prompt else {
            self.say("Pasted text goes only to a search (/) or to the running program (r). e edits the source.");
            return None;
        };
        // Terminals send a line's end as the Enter key does.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if prompt.purpose == Purpose::Search {
            prompt.text.extend(text.lines().next());
            return None;
        }
        prompt.text += &text;
        let whole_lines = ..=prompt.text.rfind('\n')?;
        let lines = prompt.text.drain(whole_lines).collect();
        self.prompt.take_if(|prompt| prompt.text.is_empty());
        Some(Effect::Feed(lines))
    }

    pub(super) fn ask(&mut self, purpose: Purpose) {
        self.prompt = Some(Prompt { purpose, text: String::new() });
    }

    pub(super) fn type_in_prompt(&mut self, key: KeyEvent) -> Option<Effect> {
        let mut prompt = self.prompt.take()?;
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL), prompt.purpose) {
            (KeyCode::Esc, ..) | (KeyCode::Char('c'), true, _) => return None,
            (KeyCode::Enter, _, Purpose::ProgramInput) => return Some(Effect::Feed(prompt.text + "\n")),
            // To the program's terminal, this character sends a line that has begun, and otherwise ends the input.
            (KeyCode::Char('d'), true, Purpose::ProgramInput) => {
                let end = if prompt.text.is_empty() { "\x04" } else { "\x04\x04" };
                return Some(Effect::Feed(prompt.text + end));
            }
            (KeyCode::Tab, _, Purpose::ProgramInput) => prompt.text.push('\t'),
            (KeyCode::Enter, _, Purpose::Search) => {
                if !prompt.text.is_empty() {
                    self.search = prompt.text.to_ascii_lowercase();
                }
                return self.act(Action::Match(Direction::Forward));
            }
            (KeyCode::Backspace, ..) => _ = prompt.text.pop(),
            (KeyCode::Char(character), false, _) => prompt.text.push(character),
            _ => {}
        }
        self.prompt = Some(prompt);
        None
    }
}
