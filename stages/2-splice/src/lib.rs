//! Phase 2: joins each line that ends in a backslash to the next.
//!
//! Takes phase 1's text and gives logical lines, the last of which ends in a newline. Every offset in the result
//! maps back to the physical text, so later phases report positions that the author can see.

mod view;

use std::ops::Range;

use rcc_source::{SourceText, Splice};
pub use view::{SPLICES, VIEWS, splices_view};

pub fn splice(physical: String) -> SourceText {
    let (physical_len, continuations) = (physical.len(), continuations(&physical));
    let removed = continuations.iter().map(|continuation| &physical[continuation.clone()]).collect();
    let (mut logical, splices) = cut_out(physical, &continuations);
    if lacks_final_newline(&logical) {
        logical.push('\n');
    }
    SourceText::spliced(logical, splices, removed, physical_len)
}

/// Each backslash that ends a line, with its newline.
fn continuations(text: &str) -> Vec<Range<usize>> {
    let continuation = |backslash: usize| {
        // Nobody can see blanks after the backslash, so they are forgiven, as in GCC and C++23.
        let next_line = text[backslash + 1..].trim_start_matches(BLANKS).strip_prefix('\n')?;
        Some(backslash..text.len() - next_line.len())
    };
    memchr::memchr_iter(b'\\', text.as_bytes()).filter_map(continuation).collect()
}

/// Closes the gaps in place, which for a large file is much faster than filling fresh memory.
fn cut_out(text: String, gaps: &[Range<usize>]) -> (String, Vec<Splice>) {
    let Some(mut kept) = gaps.first().map(|gap| gap.start) else { return (text, Vec::new()) };
    let (mut bytes, mut splices) = (text.into_bytes(), Vec::with_capacity(gaps.len()));
    let run_ends = gaps[1..].iter().map(|next| next.start).chain([bytes.len()]);
    for (gap, run_end) in gaps.iter().zip(run_ends) {
        splices.push(Splice { logical: kept as u32, physical: gap.end as u32 });
        bytes.copy_within(gap.end..run_end, kept);
        kept += run_end - gap.end;
    }
    bytes.truncate(kept);
    (String::from_utf8(bytes).expect("only whole characters are cut out"), splices)
}

const BLANKS: [char; 5] = [' ', '\t', '\x0b', '\x0c', '\u{a0}'];

fn lacks_final_newline(text: &str) -> bool {
    !text.is_empty() && !text.ends_with('\n')
}
