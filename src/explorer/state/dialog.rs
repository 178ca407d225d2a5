//! What can cover the panes, and the keys that work meanwhile.

use ratatui::layout::{Margin, Rect};
use rcc_optimize::PASSES;

use super::keys::{Action, BINDINGS};
use super::picker::Choice;
use super::transcript::Transcript;
use super::viewport::Viewport;
use super::{Areas, Effect, Explorer};

pub struct Dialog {
    pub topic: Topic,
    pub port: Viewport,
}

pub enum Topic {
    Help,
    Diagnostics,
    Files { choices: Vec<Choice>, cursor: usize },
    Passes { cursor: usize },
    Output(Transcript),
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
            Some(Topic::Passes { .. }) => PASSES.len(),
            Some(Topic::Output(transcript)) => transcript.lines.len(),
        }
    }

    /// A dialog rises from the bottom of the panes, as far as its lines need.
    pub fn dialog_area(&self) -> Rect {
        let body = Areas::of(self).body;
        let height = (self.dialog_lines().max(1) + 2).min(body.height.into()) as u16;
        Rect { y: body.bottom() - height, height, ..body }
    }

    pub(super) fn scroll_dialog(&mut self, lines: isize) {
        let count = self.dialog_lines();
        match &mut self.dialog {
            Some(Dialog { topic: Topic::Files { cursor, .. } | Topic::Passes { cursor }, port }) => {
                *cursor = cursor.saturating_add_signed(lines).min(count - 1);
                port.show(*cursor..*cursor + 1, count);
            }
            Some(dialog) => dialog.port.scroll(lines, count),
            None => {}
        }
    }

    /// A click on a file opens it, one on a pass toggles it, and one outside the dialog closes that.
    pub(super) fn click_in_dialog(&mut self, y: u16) {
        let inside = self.dialog_area().inner(Margin::new(1, 1));
        match &mut self.dialog {
            _ if !(inside.top()..inside.bottom()).contains(&y) => self.dialog = None,
            Some(Dialog { topic: Topic::Files { cursor, .. }, port }) => {
                *cursor = port.top + usize::from(y - inside.y);
                self.choose();
            }
            Some(Dialog { topic: Topic::Passes { cursor }, port }) => {
                *cursor = port.top + usize::from(y - inside.y);
                let pass = PASSES[*cursor];
                self.toggle_pass(pass);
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
            (Action::Toggle, &Topic::Passes { cursor }) => self.toggle_pass(PASSES[cursor]),
            (Action::Close | Action::Quit, _) if is_running => self.program_ended("was stopped".into()),
            _ if is_running => {}
            (Action::Close | Action::Quit | Action::Toggle, _)
            | (Action::Help, Topic::Help)
            | (Action::Diagnostics, Topic::Diagnostics)
            | (Action::Passes, Topic::Passes { .. })
            | (Action::Files, Topic::Files { .. }) => self.dialog = None,
            _ => {
                self.dialog = None;
                return self.act(action);
            }
        }
        None
    }
}
