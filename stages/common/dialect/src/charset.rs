//! The character sets that a source file may be in, and that a program's strings may be put in.

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

/// Windows's names for what the Encoding Standard knows only by others.
const CODE_PAGES: [(&str, &str); 5] =
    [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5"), ("cp65001", "utf-8")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Charset {
    pub encoding: &'static Encoding,
    /// The Encoding Standard takes ASCII and Latin-1 to mean windows-1252, which has more characters than they do.
    highest: char,
}

impl Charset {
    /// Takes a label such as `utf-8`, `latin1`, `windows-1252` or `gbk`, in either case.
    pub fn from_label(label: &str) -> Option<Charset> {
        let label = label.to_ascii_lowercase();
        let known = CODE_PAGES.iter().find(|it| it.0 == label).map_or(&*label, |it| it.1);
        let encoding = Encoding::for_label_no_replacement(known.as_bytes())?;
        let highest = match encoding == encoding_rs::WINDOWS_1252 && !label.contains("1252") {
            true if label.contains("ascii") || label.starts_with("ansi") => '\x7f',
            true => '\u{ff}',
            false => char::MAX,
        };
        Some(Charset { encoding, highest })
    }

    pub fn name(self) -> &'static str {
        match self.highest {
            '\x7f' => "ASCII",
            '\u{ff}' => "ISO-8859-1",
            _ => self.encoding.name(),
        }
    }

    /// Whether the C library could work with strings in it (C17 5.2.1.2): each basic character is one byte, as in ASCII.
    pub fn suits_execution(self) -> bool {
        self.encoding.is_ascii_compatible()
    }

    /// `None` if it lacks one of the characters.
    #[inline]
    pub fn encode(self, text: &str) -> Option<std::borrow::Cow<'_, [u8]>> {
        let (bytes, _, has_lost_some) = self.encoding.encode(text);
        (!has_lost_some && (self.highest == char::MAX || text.chars().all(|it| it <= self.highest))).then_some(bytes)
    }
}

impl From<&'static Encoding> for Charset {
    fn from(encoding: &'static Encoding) -> Self {
        Charset { encoding, highest: char::MAX }
    }
}

impl Default for Charset {
    fn default() -> Self {
        encoding_rs::UTF_8.into()
    }
}
