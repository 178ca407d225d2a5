//! Which characters may stand where.

/// An ASCII character that may continue an identifier. `$` is a GNU extension.
#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    let (is_letter, is_digit) = ((byte | 0x20).wrapping_sub(b'a') < 26, byte.wrapping_sub(b'0') < 10);
    is_letter | is_digit | (byte == b'_') | (byte == b'$')
}

/// How many word bytes `bytes` starts with.
#[inline(always)]
pub fn word_length(bytes: &[u8]) -> usize {
    // Sixteen bytes at once become a few vector instructions, with no branch on the length to guess wrong.
    let mut length = 0;
    while let Some(mut chunk) = bytes[length..].first_chunk::<16>().copied() {
        chunk.iter_mut().for_each(|byte| *byte = if is_word_byte(*byte) { 0 } else { 0xff });
        let others = u128::from_le_bytes(chunk);
        length += others.trailing_zeros() as usize / 8;
        if others != 0 {
            return length;
        }
    }
    length + bytes[length..].iter().take_while(|&&byte| is_word_byte(byte)).count()
}

/// C17 D.1, without the characters that cannot be seen, or that only look like C's own. Those get a message.
pub fn continues_identifier(character: char) -> bool {
    let code = u32::from(character);
    let is_listed = matches!(code,
        0xa8 | 0xaa | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0xc0..=0xd6 | 0xd8..=0xf6 | 0xf8..=0x167f
        | 0x1681..=0x180d | 0x180f..=0x1fff | 0x200c..=0x200d | 0x203f..=0x2040 | 0x2054 | 0x2070..=0x218f
        | 0x2460..=0x24ff | 0x2776..=0x2793 | 0x2c00..=0x2dff | 0x2e80..=0x2fff | 0x3004..=0x3007 | 0x3021..=0x302f
        | 0x3031..=0xd7ff | 0xf900..=0xfd3d | 0xfd40..=0xfdcf | 0xfdf0..=0xfe44 | 0xfe47..=0xfffc
    ) || (matches!(code, 0x1_0000..=0xe_ffff) && code & 0xffff <= 0xfffd);
    is_listed && !is_unicode_space(character) && lookalike(character).is_none()
}

/// C17 D.2: a combining mark cannot come first.
pub fn starts_identifier(character: char) -> bool {
    let is_combining =
        matches!(u32::from(character), 0x300..=0x36f | 0x1dc0..=0x1dff | 0x20d0..=0x20ff | 0xfe20..=0xfe2f);
    continues_identifier(character) && !is_combining
}

/// The no-break and zero-width spaces that come with code copied from a slide or a web page.
pub fn is_unicode_space(character: char) -> bool {
    !character.is_ascii() && (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}'))
}

/// The character outside ASCII that `text` starts with, as itself or as a universal character name, and its length.
pub fn extended_character(text: &str) -> Option<(char, usize)> {
    let digits = match text.as_bytes() {
        [b'\\', b'u', ..] => 4,
        [b'\\', b'U', ..] => 8,
        _ => return text.chars().next().filter(|first| !first.is_ascii()).map(|first| (first, first.len_utf8())),
    };
    let code = text.get(2..2 + digits)?.chars().try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))?;
    Some((char::from_u32(code)?, 2 + digits))
}

/// An identifier with each universal character name replaced by its character, so that both spellings are one name.
pub fn normalize(identifier: &str) -> String {
    let (mut normal, mut rest) = (String::new(), identifier);
    while let Some(first) = rest.chars().next() {
        let (character, length) = extended_character(rest).unwrap_or((first, 1));
        normal.push(character);
        rest = &rest[length..];
    }
    normal
}

/// The ASCII character that word processors and input methods replace by `character`, and what to call the latter.
pub fn lookalike(character: char) -> Option<(char, &'static str)> {
    const FULL_WIDTH_OFFSET: u32 = 0xff01 - '!' as u32;
    Some(match character {
        '“' | '”' | '„' | '″' => ('"', "a typographic quotation mark"),
        '‘' | '’' | '‚' | '′' => ('\'', "a typographic quotation mark"),
        '\u{2010}'..='\u{2015}' => ('-', "a typographic dash"),
        '−' => ('-', "a typographic minus sign"),
        '×' | '∗' => ('*', "a multiplication sign"),
        '÷' | '∕' => ('/', "a division sign"),
        '\u{37e}' => (';', "a Greek question mark"),
        '。' => ('.', "an ideographic full stop"),
        '、' => (',', "an ideographic comma"),
        '\u{ff01}'..='\u{ff5e}' => {
            let ascii = char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET).filter(char::is_ascii_punctuation)?;
            (ascii, "a full-width character")
        }
        _ => return None,
    })
}
