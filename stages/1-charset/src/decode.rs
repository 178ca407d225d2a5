//! Encodings, byte-order marks and line ends.

use std::borrow::Cow;

use encoding_rs::Encoding;
use rcc_dialect::Charset;

use crate::trigraph::{self, Trigraphs};

/// How many lines end in something other than a line feed alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineEnds {
    pub crlf: usize,
    pub cr: usize,
}

/// What phase 1 found in one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decoding {
    pub charset: Charset,
    pub has_byte_order_mark: bool,
    pub has_invalid_bytes: bool,
    pub line_ends: LineEnds,
    /// Old DOS editors end a file with one.
    pub ends_in_ctrl_z: bool,
    /// The offsets in the text of the characters that replaced trigraphs.
    pub trigraphs: Vec<usize>,
}

/// The file holds a null character, which no text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BinaryFile;

const CTRL_Z: char = '\x1a';

/// A byte-order mark overrides `charset`.
pub fn decode(bytes: Vec<u8>, charset: Charset, trigraphs: Trigraphs) -> Result<(String, Decoding), BinaryFile> {
    let (decoded, encoding, has_invalid_bytes) = charset.encoding.decode(&bytes);
    let has_byte_order_mark = Encoding::for_bom(&bytes).is_some();
    let mut decoding =
        Decoding { charset: encoding.into(), has_byte_order_mark, has_invalid_bytes, ..Decoding::default() };
    let mut text = match decoded {
        Cow::Borrowed(same) if same.len() == bytes.len() => String::from_utf8(bytes).map_err(|_| BinaryFile)?,
        changed => changed.into_owned(),
    };
    if memchr::memchr2(b'\0', b'\r', text.as_bytes()).is_some() {
        if text.contains('\0') {
            return Err(BinaryFile);
        }
        (text, decoding.line_ends) = unify_line_ends(&text);
    }
    if let Some(before) = text.trim_end_matches('\n').strip_suffix(CTRL_Z) {
        text.truncate(before.trim_end_matches(CTRL_Z).len());
        decoding.ends_in_ctrl_z = true;
    }
    if trigraphs == Trigraphs::Replaced {
        decoding.trigraphs = trigraph::replace(&mut text);
    }
    Ok((text, decoding))
}

fn unify_line_ends(text: &str) -> (String, LineEnds) {
    let (mut unified, mut line_ends) = (String::with_capacity(text.len()), LineEnds::default());
    let mut pieces = text.split('\r');
    unified.extend(pieces.next());
    for after_return in pieces {
        if after_return.starts_with('\n') {
            line_ends.crlf += 1;
        } else {
            line_ends.cr += 1;
            unified.push('\n');
        }
        unified.push_str(after_return);
    }
    (unified, line_ends)
}
