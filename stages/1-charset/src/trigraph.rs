//! Trigraphs: `??<` for `{`, from a time when some keyboards lacked it (C17 5.2.1.1).

/// C23 removed them, and the GNU dialects never had them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigraphs {
    Replaced,
    Kept,
}

/// The character after `??`, and the one that the three stand for.
pub const TRIGRAPHS: [(char, char); 9] =
    [('=', '#'), ('(', '['), ('/', '\\'), (')', ']'), ('\'', '^'), ('<', '{'), ('!', '|'), ('>', '}'), ('-', '~')];

/// Returns the offset of each replacement.
pub fn replace(text: &mut String) -> Vec<usize> {
    let (mut replaced, mut offsets, mut copied) = (String::new(), Vec::new(), 0);
    for start in memchr::memchr_iter(b'?', text.as_bytes()) {
        let Some(rest) = text[start..].strip_prefix("??") else { continue };
        let Some(&(_, character)) = TRIGRAPHS.iter().find(|&&(last, _)| rest.starts_with(last)) else { continue };
        replaced.push_str(&text[copied..start]);
        offsets.push(replaced.len());
        replaced.push(character);
        copied = start + "??=".len();
    }
    if !offsets.is_empty() {
        *text = replaced + &text[copied..];
    }
    offsets
}
