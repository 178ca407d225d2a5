//! Unwind tables: joins the objects' `.eh_frame` sections, and indexes the result so that a throw finds a function's
//! entry by binary search.
//!
//! A section is a series of records (LSB Core, "Exception Frames"). An FDE describes one function, and points back to
//! a CIE, which holds what several FDEs share.

use std::ops::Range;

use object::LittleEndian as LE;

use super::Linked;
use super::sections::{Outputs, Standard};
use crate::input::storage::Storage;
use crate::input::{Defect, Read, Rela};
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

struct Record {
    range: Range<usize>,
    /// Where its CIE starts, if it is an FDE.
    cie: Option<usize>,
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
    let offset_of = |relocation: &Rela| relocation.r_offset.get(LE) as usize;
    let mut sorted = section.relocations.to_vec();
    sorted.sort_by_key(offset_of);
    let (mut bytes, mut relocations) = (Vec::with_capacity(section.bytes.len()), Vec::with_capacity(sorted.len()));
    let mut cies: Vec<(usize, usize)> = Vec::new();
    let (mut old, mut unread) = (0, &sorted[..]);
    while old < section.bytes.len() {
        let (record, new) = (record_at(section.bytes, old)?, bytes.len());
        let own;
        (own, unread) = unread.split_at(unread.iter().take_while(|it| offset_of(it) < record.range.end).count());
        bytes.extend_from_slice(&section.bytes[record.range.clone()]);
        if let Some(cie) = record.cie {
            let function = own.iter().find(|it| offset_of(it) == old + FUNCTION_FIELD);
            match function.and_then(|relocation| frame(program, Place { section: id, offset: new as u64 }, relocation))
            {
                Some(frame) => frames.push(frame),
                None => {
                    bytes.truncate(new);
                    old = record.range.end;
                    continue;
                }
            }
            let cie = cies.binary_search_by_key(&cie, |&(old, _)| old).map_err(|_| damaged())?;
            let distance = (new + CIE_POINTER - cies[cie].1) as u32;
            bytes[new + CIE_POINTER..new + FUNCTION_FIELD].copy_from_slice(&distance.to_le_bytes());
        } else {
            cies.push((old, new));
        }
        relocations.extend(own.iter().map(|it| Rela { r_offset: ((offset_of(it) - old + new) as u64).into(), ..*it }));
        old = record.range.end;
    }
    let section = &mut program.sections[id].contents;
    // Padding between two objects' records would read as the length 0, which ends the table.
    (section.alignment, section.size) = (1, bytes.len() as u64);
    (section.bytes, section.relocations) = (storage.keep(bytes), storage.keep_relocations(relocations));
    Ok(())
}

/// `None` unless the function that `relocation` points to is this object's own, and was kept.
fn frame(program: &Program, entry: Place, relocation: &Rela) -> Option<Frame> {
    let object = program.sections[entry.section].object;
    let symbol = *program.objects[object].symbols.get(relocation.r_sym(LE, false) as usize)?;
    let Definition::Section { section, .. } = program.symbols[symbol].definition else { return None };
    (program.sections[section].object == object).then_some(Frame { entry, symbol, addend: relocation.r_addend.get(LE) })
}

fn record_at(bytes: &[u8], start: usize) -> Read<Record> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let length = word(bytes, start).ok_or_else(damaged)?;
    let range = start..start + CIE_POINTER + length;
    let record = bytes.get(range.clone()).ok_or_else(damaged)?;
    let cie = match if length == 0 { 0 } else { word(record, CIE_POINTER).ok_or_else(damaged)? } {
        0 => None,
        distance => Some((start + CIE_POINTER).checked_sub(distance).ok_or_else(damaged)?),
    };
    Ok(Record { range, cie })
}

fn damaged() -> Defect {
    Defect::damaged("a record in `.eh_frame` reaches outside its section")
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
