//! Phase 2: joins each line that ends in a backslash to the next.
//!
//! Takes phase 1's text and gives logical lines, the last of which ends in a newline. Every offset in the result
//! maps back to the physical text, so later phases report positions that the author can see.

mod view;

use rcc_source::{SourceText, Splice};
pub use view::{SPLICES, VIEWS, splices_view};

pub fn splice(physical: String) -> SourceText {
    let (mut logical, mut splices, mut copied) = (String::new(), Vec::new(), 0);
    for backslash in memchr::memchr_iter(b'\\', physical.as_bytes()) {
        // Nobody can see blanks after the backslash, so they are forgiven, as in GCC and C++23.
        let Some(next_line) = physical[backslash + 1..].trim_start_matches(BLANKS).strip_prefix('\n') else { continue };
        logical.reserve(physical.len() - copied);
        logical.push_str(&physical[copied..backslash]);
        copied = physical.len() - next_line.len();
        splices.push(Splice { logical: logical.len() as u32, physical: copied as u32 });
    }
    if splices.is_empty() && !lacks_final_newline(&physical) {
        return SourceText::new(physical);
    }
    logical.push_str(&physical[copied..]);
    if lacks_final_newline(&logical) {
        logical.push('\n');
    }
    SourceText::spliced(physical, logical, splices)
}

const BLANKS: [char; 5] = [' ', '\t', '\x0b', '\x0c', '\u{a0}'];

fn lacks_final_newline(text: &str) -> bool {
    !text.is_empty() && !text.ends_with('\n')
}
