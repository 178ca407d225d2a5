//! What can cover the panes or take over the footer, and the keys that work meanwhile.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Margin, Rect};
use rcc_source::{Provenance, UnitId};

use super::keys::{self, Action, BINDINGS};
use super::viewport::Viewport;
use super::{Areas, Direction, Effect, Explorer};
use crate::driver::Subject;
use crate::explorer::examples::EXAMPLES;

/// Of a program's output, only the end is kept.
const MOST_OUTPUT_LINES: usize = 5000;
/// In bytes. A longer line is broken.
const LONGEST_OUTPUT_LINE: usize = 1000;

pub struct Dialog {
    pub topic: Topic,
    pub port: Viewport,
}

pub enum Topic {
    Help,
    Diagnostics,
    Files { choices: Vec<Choice>, cursor: usize },
    Output(Transcript),
}

pub struct Choice {
    pub name: Arc<str>,
    pub about: String,
    target: Target,
}

#[derive(Clone)]
enum Target {
    File(UnitId),
    Subject(Subject),
}

/// What a running program has written.
#[derive(Default)]
pub struct Transcript {
    pub lines: VecDeque<Vec<u8>>,
    /// How it ended, once it has.
    pub ending: Option<String>,
}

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

impl Transcript {
    fn append(&mut self, bytes: &[u8]) {
        let is_open = |line: &&mut Vec<u8>| !line.ends_with(b"\n") && line.len() < LONGEST_OUTPUT_LINE;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut().filter(is_open) {
                Some(line) => line.extend(piece),
                None => self.lines.push_back(piece.into()),
            }
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_OUTPUT_LINES));
    }
}

impl Explorer {
    pub(super) fn open(&mut self, topic: Topic) {
        self.dialog = Some(Dialog { topic, port: Viewport::default() });
        self.fit();
    }

    pub fn dialog_lines(&self) -> usize {
        match self.dialog.as_ref().map(|dialog| &dialog.topic) {
            None => 0,
            Some(Topic::Help) => BINDINGS[..2].iter().map(|(_, bindings)| bindings.len() + 1).sum(),
            Some(Topic::Diagnostics) => self.report().len(),
            Some(Topic::Files { choices, .. }) => choices.len(),
            Some(Topic::Output(transcript)) => transcript.lines.len(),
        }
    }

    /// A dialog rises from the bottom of the panes, as far as its lines need.
    pub fn dialog_area(&self) -> Rect {
        let body = Areas::of(self).body;
        let height = (self.dialog_lines().max(1) + 2).min(body.height.into()) as u16;
        Rect { y: body.bottom() - height, height, ..body }
    }

    /// Whether a program should be running: closing its output stops it.
    pub fn awaits_program(&self) -> bool {
        matches!(&self.dialog, Some(Dialog { topic: Topic::Output(Transcript { ending: None, .. }), .. }))
    }

    pub fn program_wrote(&mut self, bytes: &[u8]) {
        let Some(Dialog { topic: Topic::Output(transcript), port }) = &mut self.dialog else { return };
        let is_at_end = port.top + port.height >= transcript.lines.len();
        transcript.append(bytes);
        self.fit();
        if is_at_end {
            self.scroll_dialog(isize::MAX);
        }
    }

    pub fn program_ended(&mut self, how: String) {
        if let Some(Dialog { topic: Topic::Output(transcript), .. }) = &mut self.dialog {
            transcript.ending = Some(how);
        }
    }

    /// The user's files in this build, then the other programs that can be opened.
    pub(super) fn open_files(&mut self) {
        let mut seen = HashSet::new();
        let mut choices = Vec::new();
        if let Some(build) = &self.build {
            let is_input = |name: &str| build.inputs.iter().any(|input| input.as_os_str() == name);
            for file in build.files.iter().filter(|file| file.provenance == Provenance::User) {
                if is_input(&file.name) && seen.insert(&file.name) {
                    choices.push(Choice {
                        name: file.name.clone(),
                        about: String::new(),
                        target: Target::File(file.unit),
                    });
                }
            }
        }
        if self.has_own_files && self.subject != Subject::Given {
            choices.push(Choice {
                name: "your files".into(),
                about: String::new(),
                target: Target::Subject(Subject::Given),
            });
        }
        choices.extend(EXAMPLES.iter().map(|example| Choice {
            name: example.name.into(),
            about: format!("example: {}", example.about),
            target: Target::Subject(example.subject()),
        }));
        let current = self.source.as_ref().map(|source| &source.file.name);
        let cursor = choices.iter().position(|choice| Some(&choice.name) == current).unwrap_or(0);
        self.open(Topic::Files { choices, cursor });
        self.scroll_dialog(0);
    }

    fn choose(&mut self) {
        let Some(Dialog { topic: Topic::Files { choices, cursor }, .. }) = self.dialog.take() else { return };
        match choices[cursor].target.clone() {
            Target::File(unit) => self.open_file(&choices[cursor].name, unit),
            Target::Subject(subject) => self.change_subject(subject),
        }
    }

    pub(super) fn scroll_dialog(&mut self, lines: isize) {
        let count = self.dialog_lines();
        match &mut self.dialog {
            Some(Dialog { topic: Topic::Files { cursor, .. }, port }) => {
                *cursor = cursor.saturating_add_signed(lines).min(count - 1);
                port.show(*cursor..*cursor + 1, count);
            }
            Some(dialog) => dialog.port.scroll(lines, count),
            None => {}
        }
    }

    /// A click on a file opens it, and one outside the dialog closes that.
    pub(super) fn click_in_dialog(&mut self, y: u16) {
        let inside = self.dialog_area().inner(Margin::new(1, 1));
        match &mut self.dialog {
            _ if !(inside.top()..inside.bottom()).contains(&y) => self.dialog = None,
            Some(Dialog { topic: Topic::Files { cursor, .. }, port }) => {
                *cursor = port.top + usize::from(y - inside.y);
                self.choose();
            }
            _ => {}
        }
    }

    /// An action that means nothing in a dialog closes it, and goes on to the panes.
    pub(super) fn act_in_dialog(&mut self, action: Action) -> Option<Effect> {
        let is_running = self.awaits_program();
        let dialog = self.dialog.as_mut()?;
        match (action, &dialog.topic) {
            (Action::Move(direction, stride), _) => {
                let lines = direction.of(stride.lines(dialog.port.height));
                self.scroll_dialog(lines);
            }
            (Action::Pan(direction) | Action::Sideways(direction), _) => dialog.port.pan(direction.of(super::PAN)),
            (Action::Toggle, Topic::Files { .. }) => self.choose(),
            (Action::Toggle, _) if is_running => self.ask(Purpose::ProgramInput),
            (Action::Close | Action::Quit, _) if is_running => self.program_ended("was stopped".into()),
            (Action::Close | Action::Quit | Action::Toggle, _)
            | (Action::Help, Topic::Help)
            | (Action::Diagnostics, Topic::Diagnostics)
            | (Action::Files, Topic::Files { .. }) => self.dialog = None,
            _ => {
                self.dialog = None;
                return self.act(action);
            }
        }
        None
    }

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
            (KeyCode::Backspace, ..) => drop(prompt.text.pop()),
            (KeyCode::Char(character), false, _) => prompt.text.push(character),
            _ => {}
        }
        self.prompt = Some(prompt);
        None
    }
}
