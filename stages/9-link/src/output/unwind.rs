//! Unwind tables: joins the objects' `.eh_frame` sections, and indexes the result so that a throw finds a function's
//! entry by binary search.
//!
//! A section is a series of records (LSB Core, "Exception Frames"). An FDE describes one function, and points back to
//! a CIE, which holds what several FDEs share.

use object::LittleEndian as LE;

use super::Linked;
use super::sections::{Outputs, Standard};
use crate::input::storage::Storage;
use crate::input::{Defect, Read, Rela, number_at};
use crate::message::Fallible;
use crate::program::{Place, Program, SectionId};
use crate::symbol::{Definition, SymbolId};

/// Each record starts with its length. Then comes 0 in a CIE, or the distance back to its CIE in an FDE.
const CIE_POINTER: usize = 4;
/// An FDE goes on with the address of its function.
const FUNCTION_FIELD: usize = 8;

/// An FDE, and the function that it describes.
pub struct Frame {
    entry: Place,
    symbol: SymbolId,
    addend: i64,
}

struct Record<'r> {
    start: usize,
    bytes: &'r [u8],
    relocations: &'r [Rela],
    /// Where its CIE starts, if it is an FDE.
    cie: Option<usize>,
}

/// The records of one section that are kept.
#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    relocations: Vec<Rela>,
    /// Where each CIE was, and where it is now.
    cies: Vec<(usize, usize)>,
}

/// Drops the FDEs of discarded functions, and lists the rest.
pub fn join<'a>(program: &mut Program<'a>, outputs: &Outputs, storage: &'a Storage) -> Fallible<Vec<Frame>> {
    let mut frames = Vec::new();
    for &section in &outputs[Standard::EhFrame.id()].pieces {
        prune(program, section, &mut frames, storage)
            .map_err(|defect| defect.in_file(&program.object_of(section).name))?;
    }
    Ok(frames)
}

fn prune<'a>(program: &mut Program<'a>, id: SectionId, frames: &mut Vec<Frame>, storage: &'a Storage) -> Read<()> {
    let section = &program.sections[id];
    let relocations = in_order(section.relocations);
    let (mut kept, mut start) = (Kept::default(), 0);
    while start < section.bytes.len() {
        let record = Record::at(start, section.bytes, &relocations).ok_or_else(damaged)?;
        start += record.bytes.len();
        if record.cie.is_some() {
            let entry = Place { section: id, offset: kept.bytes.len() as u64 };
            let Some(frame) = frame(program, entry, &record) else { continue };
            frames.push(frame);
        }
        kept.add(&record)?;
    }
    let section = &mut program.sections[id].contents;
    // Padding between two objects' records would read as the length 0, which ends the table.
    (section.alignment, section.size) = (1, kept.bytes.len() as u64);
    (section.bytes, section.relocations) = (storage.keep(kept.bytes), storage.keep_relocations(kept.relocations));
    Ok(())
}

/// Gives each symbol that the records of `id` name, with the section of the function that needs it, or with `None` if
/// any function may. Damage is left for [`join`] to report.
pub fn needs(program: &Program, id: SectionId, mut give: impl FnMut(Option<SectionId>, SymbolId)) {
    let section = &program.sections[id];
    let (relocations, mut start) = (in_order(section.relocations), 0);
    while let Some(record) = Record::at(start, section.bytes, &relocations) {
        start += record.bytes.len();
        let function = frame(program, Place { section: id, offset: 0 }, &record);
        let needer = match function.map(|frame| program.symbols[frame.symbol].definition) {
            _ if record.cie.is_none() => None,
            Some(Definition::Section { section, .. }) => Some(section),
            _ => continue,
        };
        record.relocations.iter().filter_map(|it| program.target_of(id, it)).for_each(|symbol| give(needer, symbol));
    }
}

fn in_order(relocations: &[Rela]) -> Vec<Rela> {
    let mut relocations = relocations.to_vec();
    relocations.sort_by_key(offset_of);
    relocations
}

/// `None` unless the FDE's function is this object's own, and was kept.
fn frame(program: &Program, entry: Place, fde: &Record) -> Option<Frame> {
    let relocation = fde.relocations.iter().find(|it| offset_of(it) == fde.start + FUNCTION_FIELD)?;
    let object = program.sections[entry.section].object;
    let symbol = program.target_of(entry.section, relocation)?;
    let Definition::Section { section, .. } = program.symbols[symbol].definition else { return None };
    (program.sections[section].object == object).then_some(Frame { entry, symbol, addend: relocation.r_addend.get(LE) })
}

impl<'r> Record<'r> {
    /// `relocations` are the whole section's, in order.
    fn at(start: usize, section: &'r [u8], relocations: &'r [Rela]) -> Option<Self> {
        let length = number_at(section, start)?;
        let bytes = section[start..].get(..CIE_POINTER + length)?;
        let cie = match if length == 0 { 0 } else { number_at(bytes, CIE_POINTER)? } {
            0 => None,
            distance => Some((start + CIE_POINTER).checked_sub(distance)?),
        };
        let before = |offset| relocations.partition_point(|it| offset_of(it) < offset);
        Some(Record { start, bytes, relocations: &relocations[before(start)..before(start + bytes.len())], cie })
    }
}

impl Kept {
    fn add(&mut self, record: &Record) -> Read<()> {
        let start = self.bytes.len();
        let moved = |it: &Rela| Rela { r_offset: ((offset_of(it) - record.start + start) as u64).into(), ..*it };
        self.bytes.extend_from_slice(record.bytes);
        self.relocations.extend(record.relocations.iter().map(moved));
        match record.cie {
            None => self.cies.push((record.start, start)),
            Some(cie) => {
                let index = self.cies.binary_search_by_key(&cie, |&(was, _)| was).map_err(|_| damaged())?;
                let distance = (start + CIE_POINTER - self.cies[index].1) as u32;
                self.bytes[start + CIE_POINTER..start + FUNCTION_FIELD].copy_from_slice(&distance.to_le_bytes());
            }
        }
        Ok(())
    }
}

fn offset_of(relocation: &Rela) -> usize {
    relocation.r_offset.get(LE) as usize
}

fn damaged() -> Defect {
    Defect::damaged("a record in `.eh_frame` is malformed")
}

impl Linked<'_> {
    /// `.eh_frame_hdr`: a pointer to `.eh_frame`, and pairs of a function and its FDE in order of address.
    pub(super) fn unwind_index(&self) -> Vec<u8> {
        const VERSION: u8 = 1;
        // `DW_EH_PE_*`: how the pointer, the count and the pairs are written.
        const FROM_THE_FIELD: u8 = 0x1b;
        const UNSIGNED: u8 = 0x03;
        const FROM_THE_SECTION: u8 = 0x3b;

        if self.frames.is_empty() {
            return Vec::new();
        }
        let from_here = |address: u64| address.wrapping_sub(self.start(Standard::EhFrameHdr)) as i32;
        let pair = |frame: &Frame| {
            let function = self.address_of_definition(frame.symbol).wrapping_add_signed(frame.addend);
            [from_here(function), from_here(self.layout.address_of(frame.entry))]
        };
        let mut pairs: Vec<[i32; 2]> = self.frames.iter().map(pair).collect();
        pairs.sort_unstable();
        let mut bytes = vec![VERSION, FROM_THE_FIELD, UNSIGNED, FROM_THE_SECTION];
        let head = [from_here(self.start(Standard::EhFrame)) - bytes.len() as i32, pairs.len() as i32];
        bytes.extend(head.iter().chain(pairs.as_flattened()).flat_map(|word| word.to_le_bytes()));
        bytes
    }
}
