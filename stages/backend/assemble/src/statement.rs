//! Cuts text into statements, at newlines, semicolons and labels, and drops the comments.

use std::ops::Range;
use std::rc::Rc;

use rcc_source::Span;

#[derive(Clone, Debug)]
pub struct Statement {
    /// With no space around it. A label is a statement of its own.
    pub text: Rc<str>,
    pub span: Span,
    /// Whether a macro, a repetition or `.include` made it, at `span`.
    pub is_expanded: bool,
}

impl Statement {
    /// The directive, the mnemonic or the macro's name, and what follows.
    pub fn first_word(&self) -> (&str, &str) {
        first_word(&self.text)
    }
}

/// Text that a program has written, with the place that each line stands for.
#[derive(Default)]
pub struct Lines {
    pub text: String,
    starts: Vec<(usize, Span)>,
}

impl Lines {
    /// Ends the line before, if there is one.
    pub fn start_line(&mut self, span: Span) {
        self.text.extend((!self.starts.is_empty()).then_some('\n'));
        self.starts.push((self.text.len(), span));
    }

    pub fn statements(&self) -> Vec<Statement> {
        statements(&self.text, |bytes| self.starts[self.starts.partition_point(|it| it.0 <= bytes.start) - 1].1)
    }
}

pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|next| !is_name_part(next)).unwrap_or(text.len()));
    (word, rest.trim_start())
}

pub fn is_name_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.' | '$') || !character.is_ascii()
}

/// `span_of` says where some bytes of `text` come from.
pub fn statements(text: &str, span_of: impl Fn(Range<usize>) -> Span) -> Vec<Statement> {
    let bytes = text.as_bytes();
    let (mut found, mut piece, mut range) = (Vec::new(), String::new(), 0..0);
    let mut at = 0;
    while at <= bytes.len() {
        let rest = &text[at..];
        let next = rest.chars().next().unwrap_or('\n');
        let is_comment = next == '#' || rest.starts_with("//");
        let length = match next {
            _ if is_comment => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            '"' => string_length(rest),
            '\'' => character_length(rest),
            _ => next.len_utf8(),
        };
        if is_comment || next == '/' && length > 1 || matches!(next, '\n' | ';') || next.is_whitespace() {
            if !piece.is_empty() && !piece.ends_with(' ') {
                piece.push(' ');
            }
        } else {
            range = if piece.is_empty() { at } else { range.start }..at + length;
            piece += &rest[..length];
        }
        if (matches!(next, '\n' | ';') || next == ':' && is_label(&piece)) && !piece.is_empty() {
            let text = if next == ':' {
                format!("{}:", piece[..piece.len() - 1].trim_end()).into()
            } else {
                piece.trim_end().into()
            };
            found.push(Statement { text, span: span_of(range.clone()), is_expanded: false });
            piece.clear();
        }
        at += length;
    }
    found
}

/// Whether `piece`, which ends in a colon, is just a name before it.
fn is_label(piece: &str) -> bool {
    let name = piece[..piece.len() - 1].trim_end();
    name.chars().all(is_name_part) || name.starts_with('"') && string_length(name) == name.len()
}

/// A string that is not closed ends with its line.
pub fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' => return at,
            b'"' if !is_escaped => return at + 1,
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    text.len()
}

/// `'a`, `'a'` or `'\n'`
fn character_length(text: &str) -> usize {
    let count = if text[1..].starts_with('\\') { 3 } else { 2 };
    let length: usize = text.chars().take(count).take_while(|&next| next != '\n').map(char::len_utf8).sum();
    length + usize::from(text[length..].starts_with('\''))
}
