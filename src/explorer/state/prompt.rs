//! Typing in the footer: what to search for, or a running program's input.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::keys::{self, Action};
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
    /// While a program runs, typing starts a line of its input. Only the keys for quitting and help are kept back.
    pub(super) fn is_for_program(&self, key: KeyEvent) -> bool {
        let is_text = matches!(key.code, KeyCode::Char(_)) && !key.modifiers.contains(KeyModifiers::CONTROL);
        self.awaits_program() && is_text && !matches!(keys::action(key), Some(Action::Quit | Action::Help))
    }

    pub(super) fn ask(&mut self, purpose: Purpose) {
        self.prompt = Some(Prompt { purpose, text: String::new() });
    }

    pub(super) fn type_in_prompt(&mut self, key: KeyEvent) -> Option<Effect> {
        let mut prompt = self.prompt.take()?;
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL), prompt.purpose) {
            (KeyCode::Esc, ..) | (KeyCode::Char('c'), true, _) => return None,
            (KeyCode::Enter, _, Purpose::ProgramInput) => return Some(Effect::Feed(prompt.text + "\n")),
            // The program's terminal takes this character as the end of the input.
            (KeyCode::Char('d'), true, Purpose::ProgramInput) => return Some(Effect::Feed(prompt.text + "\x04")),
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
