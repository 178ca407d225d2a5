//! Orders the tables of functions that run before `main` and at exit.

use object::LittleEndian as LE;

use super::WORD;
use super::sections::{Outputs, Standard, suffix};
use crate::input::Rela;
use crate::input::storage::Storage;
use crate::program::Program;

const LAST_PRIORITY: u32 = 65535;

/// `constructor(101)` puts a pointer in `.init_array.00101`. Low numbers come first, and no number comes last.
///
/// The older `.ctors` and `.dtors` run the other way round, in their numbers and within each section.
pub fn order<'a>(program: &mut Program<'a>, outputs: &mut Outputs<'a>, storage: &'a Storage) {
    for (array, family, older) in
        [(Standard::InitArray, ".init_array", ".ctors"), (Standard::FiniArray, ".fini_array", ".dtors")]
    {
        let pieces = &mut outputs[array.id()].pieces;
        pieces.sort_by_key(|&piece| {
            let number = |family| str::from_utf8(suffix(program.sections[piece].name, family)?).ok()?.parse().ok();
            number(family).or_else(|| Some(LAST_PRIORITY.saturating_sub(number(older)?))).unwrap_or(u32::MAX)
        });
        for &piece in pieces.iter() {
            let section = &mut program.sections[piece].contents;
            if suffix(section.name, older).is_some() {
                let last = section.size.wrapping_sub(WORD);
                let mirrored = |it: &Rela| Rela { r_offset: last.wrapping_sub(it.r_offset.get(LE)).into(), ..*it };
                section.relocations = storage.keep_relocations(section.relocations.iter().map(mirrored).collect());
            }
        }
    }
}
