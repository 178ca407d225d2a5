//! Logical lines, and the way back to physical ones.

use proptest::prelude::*;
use rcc_splice::splice;

#[test]
fn a_backslash_joins_lines_even_with_blanks_after_it() {
    assert_eq!(splice("ret\\\nurn \\ \t\n0;\n".into()).logical(), "return 0;\n");
}

#[test]
fn joining_does_not_make_new_continuations() {
    assert_eq!(splice("a\\\\\n\nb\n".into()).logical(), "a\\\nb\n");
}

#[test]
fn a_file_with_any_text_ends_in_a_newline() {
    for (physical, logical) in [("a", "a\n"), ("a\\\n", "a\n"), ("a\\", "a\\\n"), ("", ""), ("\\\n", "")] {
        assert_eq!(splice(physical.into()).logical(), logical);
    }
}

proptest! {
    #[test]
    fn every_character_leads_back_to_its_place(physical in r"[aé \\\n]{0,40}") {
        let text = splice(physical.clone());
        prop_assert_eq!(text.physical(), &physical);
        for (logical, character) in text.logical().trim_end_matches('\n').char_indices() {
            let offset = text.physical_offset(logical as u32);
            prop_assert!(physical[offset..].starts_with(character));
            prop_assert_eq!(text.logical_offset(offset), logical as u32);
            prop_assert_eq!(text.line_at(offset) as usize, 1 + physical[..offset].matches('\n').count());
        }
    }
}
