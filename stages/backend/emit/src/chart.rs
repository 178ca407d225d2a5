//! The emitter's part in debug information: it says where code and variables lie, and carries the sections.

use std::collections::HashMap;
use std::ops::Range;

use object::{Object, ObjectSymbol};
use rcc_codegen::{SlotPlace, Trail};
use rcc_ir::{InlinedCall, Module, Slot, SlotId, SymbolId};
use rcc_source::{CopyId, Id, Span, Table};

use crate::elf::ObjectFile;
use crate::views::Elf;

/// Where the parts of one function have ended up.
#[derive(Clone, Debug)]
pub struct Chart {
    pub symbol: SymbolId,
    pub size: u32,
    /// Each offset at which code from another span starts, in order.
    pub marks: Vec<(u32, Span)>,
    /// How many of the last bytes all the `return` statements share.
    pub epilogue_size: u32,
    /// By their ids as lowered. One that the optimizer has not kept up to date is `Unused`, or past the end.
    pub slots: Table<SlotId, SlotPlace>,
    /// Only for optimized code.
    pub arguments: Vec<Stay>,
    pub inlined: Table<CopyId, InlinedCall>,
}

/// While the code at these offsets runs, the argument with this index is at `place`.
#[derive(Clone, Debug)]
pub struct Stay {
    pub parameter: usize,
    pub bytes: Range<u32>,
    pub place: SlotPlace,
}

/// Turns the charts of a unit's functions into sections.
pub type Describer<'a> = &'a mut dyn FnMut(&[&Chart]) -> Vec<DebugSection>;

/// A section that is never loaded.
pub struct DebugSection {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// In the order of their offsets.
    pub fields: Vec<DebugField>,
}

/// Bytes that the linker fills with `target + addend`.
#[derive(Clone, Copy)]
pub struct DebugField {
    pub offset: usize,
    pub target: DebugTarget,
    pub addend: i64,
}

#[derive(Clone, Copy)]
pub enum DebugTarget {
    /// This unit's copy of a function, and not one that the linker prefers to it.
    Code(SymbolId),
    /// For a thread-local one, its offset in its module's block.
    Object(SymbolId),
    /// Where this unit's share of the section with that name starts.
    Section(&'static str),
}

impl DebugTarget {
    pub(crate) fn size(self) -> usize {
        if matches!(self, DebugTarget::Section(_)) { 4 } else { 8 }
    }
}

pub(crate) fn slots_as_lowered(
    slots: &Table<SlotId, Slot>,
    places: &Table<SlotId, SlotPlace>,
) -> Table<SlotId, SlotPlace> {
    let known = || slots.iter().filter_map(|(id, slot)| Some((slot.origin?, places[id])));
    let count = known().map(|(origin, _)| origin.index() + 1).max().unwrap_or(0);
    let mut lowered: Table<SlotId, _> = vec![SlotPlace::Unused; count].into();
    known().for_each(|(origin, place)| lowered[origin] = place);
    lowered
}

/// `starts` has the offset of each line, and then the function's size.
pub(crate) fn stays(Trail { parameter, start, moves }: Trail, starts: &[u32]) -> Vec<Stay> {
    // What an instruction does counts from its second byte, since a debugger looks up a caller's frame inside the call.
    let offset = |line: usize| starts[line + 1].min(starts[line] + 1);
    let moves = moves.into_iter().map(|(line, place)| (offset(line), place));
    let end = (starts[starts.len() - 1], SlotPlace::Unused);
    let moves: Vec<_> = [(0, start)].into_iter().chain(moves).chain([end]).collect();
    let stays = moves.windows(2).map(|pair| Stay { parameter, bytes: pair[0].0..pair[1].0, place: pair[0].1 });
    stays.filter(|stay| !stay.bytes.is_empty() && stay.place != SlotPlace::Unused).collect()
}

/// Only the assembler knows how long inline assembly is, so it has the last word on the offsets. Those that
/// have no span to be found by are lost.
pub(crate) fn as_assembled(charts: &[&Chart], module: &Module, object: &ObjectFile) -> Vec<Chart> {
    let file = Elf::parse(&object.bytes).expect("rcc has just written it");
    let symbols: HashMap<_, _> = file.symbols().filter_map(|symbol| Some((symbol.name().ok()?, symbol))).collect();
    let measured = |&chart: &&Chart| {
        let symbol = symbols.get(module[chart.symbol].name())?;
        let (start, all) = (symbol.address(), object.origins.sections.get(symbol.section_index()?.0)?);
        let own = all[all.partition_point(|&(offset, _)| offset < start)..].iter();
        let marks = own
            .map_while(|&(offset, span)| (offset - start < symbol.size()).then_some(((offset - start) as u32, span)));
        Some(Chart { size: symbol.size() as u32, marks: marks.collect(), arguments: Vec::new(), ..chart.clone() })
    };
    charts.iter().filter_map(measured).collect()
}
