//! Phase 1: maps the bytes of a file to characters.
//!
//! Takes bytes and gives UTF-8 text in which every line ends in `\n` alone, with a [`Decoding`] that says what it
//! took to get there. A file that needs no change is not copied. Bytes that are not valid in the file's encoding
//! become U+FFFD: they do no harm in a comment, and phase 3 refuses them anywhere else.

mod decode;
mod trigraph;
mod view;

pub use decode::{BinaryFile, Decoding, LineEnds, decode};
pub use rcc_dialect::Charset;
pub use trigraph::{TRIGRAPHS, Trigraphs};
pub use view::{CHARS, VIEWS, chars_view};
