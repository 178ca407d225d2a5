//! The output of a running program.

use std::collections::VecDeque;

use super::{Dialog, Explorer, Topic};

/// Of a program's output, only the end is kept.
const MOST_OUTPUT_LINES: usize = 5000;
/// In bytes. A longer line is broken.
const LONGEST_OUTPUT_LINE: usize = 1000;

/// What a running program has written.
#[derive(Default)]
pub struct Transcript {
    pub lines: VecDeque<Vec<u8>>,
    /// How it ended, once it has.
    pub ending: Option<String>,
}

impl Transcript {
    fn append(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match self.lines.back_mut() {
                Some(line) if !line.ends_with(b"\n") && line.len() < LONGEST_OUTPUT_LINE => line.push(byte),
                _ => self.lines.push_back(vec![byte]),
            }
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_OUTPUT_LINES));
    }
}

impl Explorer {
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_output_arrives() {
        let mut transcript = Transcript::default();
        transcript.append(b"a");
        transcript.append(b"b\nc");
        transcript.append(&[b'c'; 2 * LONGEST_OUTPUT_LINE]);
        let lengths: Vec<usize> = transcript.lines.iter().map(Vec::len).collect();
        assert_eq!(lengths, [3, LONGEST_OUTPUT_LINE, LONGEST_OUTPUT_LINE, 1]);
    }
}
