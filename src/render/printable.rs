//! Keeps users' text from acting on whatever shows it.

use std::borrow::Cow;

const TAB: &str = "    ";

/// Control characters, and those that reorder the text around them (Unicode's `Bidi_Control`).
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with tabs as spaces and every other unprintable character as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push_str(TAB),
            _ if is_unprintable(character) => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown.into()
}

/// `text` with its middle left out, if it is longer than `limit` bytes.
pub fn abridged(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return text.into();
    }
    let (head, tail) = (text.floor_char_boundary(limit / 2), text.ceil_char_boundary(text.len() - limit / 2));
    format!("{}…{}", &text[..head], &text[tail..]).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_codes_become_text() {
        assert_eq!(printable("é\x1b[2J\n\u{9b}\u{202e}"), r"é\u{1b}[2J\n\u{9b}\u{202e}");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(abridged("éééééé", 6), "é…é");
        assert_eq!(abridged("short", 6), "short");
    }
}
