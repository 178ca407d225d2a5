//! The output of a running program.

use std::collections::VecDeque;

use unicode_width::UnicodeWidthChar;

use super::{Dialog, Explorer, Topic};
use crate::explorer::build::Build;
use crate::render::printable;

/// Of a program's output, only the end is kept.
const MOST_OUTPUT_LINES: usize = 5000;
/// In bytes. A line that is still being written is wrapped again as it grows, but no more of it than this.
const LONGEST_OPEN_LINE: usize = 1 << 16;
/// In columns: the border and the margin on both sides.
const FRAME: u16 = 4;

/// What a running program has written.
#[derive(Default)]
pub struct Transcript {
    /// Printable, and wrapped to the width that the screen had at the time.
    pub lines: VecDeque<String>,
    open: OpenLine,
    /// How it ended, once it has.
    pub ending: Option<String>,
    /// Whether a save has changed the program since it started.
    pub is_stale: bool,
}

/// The line that is still being written.
#[derive(Default)]
struct OpenLine {
    bytes: Vec<u8>,
    /// How many of the transcript's lines it has been wrapped into.
    drawn: usize,
}

impl Transcript {
    fn append(&mut self, bytes: &[u8], width: usize) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            let OpenLine { bytes: mut line, drawn } = std::mem::take(&mut self.open);
            line.extend(part);
            let kept = self.lines.len().saturating_sub(drawn);
            self.lines.truncate(kept);
            self.wrap(&printable(String::from_utf8_lossy(&line).trim_end()), width);
            if !line.ends_with(b"\n") && line.len() < LONGEST_OPEN_LINE {
                self.open = OpenLine { bytes: line, drawn: self.lines.len() - kept };
            }
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_OUTPUT_LINES));
    }

    fn wrap(&mut self, text: &str, width: usize) {
        let (mut start, mut used) = (0, 0);
        for (at, character) in text.char_indices() {
            let columns = character.width().unwrap_or(0);
            if used + columns > width && at > start {
                self.lines.push_back(text[start..at].into());
                (start, used) = (at, 0);
            }
            used += columns;
        }
        self.lines.push_back(text[start..].into());
    }
}

impl Explorer {
    /// Whether a program should be running: closing its output stops it.
    pub fn awaits_program(&self) -> bool {
        matches!(&self.dialog, Some(Dialog { topic: Topic::Output(Transcript { ending: None, .. }), .. }))
    }

    pub(super) fn compare_program(&mut self, new: &Build) {
        if let (Some(Dialog { topic: Topic::Output(transcript), .. }), Some(old)) = (&mut self.dialog, &self.build) {
            transcript.is_stale |= old.order.edition != new.order.edition && old.executable != new.executable;
        }
    }

    pub fn program_wrote(&mut self, bytes: &[u8]) {
        let Some(Dialog { topic: Topic::Output(transcript), port }) = &mut self.dialog else { return };
        let is_at_end = port.top + port.height >= transcript.lines.len();
        transcript.append(bytes, self.screen.width.saturating_sub(FRAME).into());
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_output_arrives() {
        let mut transcript = Transcript::default();
        "ab\r\n\nc漢字de".bytes().for_each(|byte| transcript.append(&[byte], 4));
        assert_eq!(transcript.lines, ["ab", "", "c漢", "字de"]);
    }
}
