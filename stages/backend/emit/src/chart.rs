//! The emitter's part in debug information: it says where code and variables lie, and carries the sections.

use std::collections::HashMap;

use object::{Object, ObjectSymbol};
use rcc_codegen::SlotPlace;
use rcc_ir::{InlinedCall, Module, SlotId, SymbolId};
use rcc_source::{CopyId, Span, Table};

use crate::elf::ObjectFile;
use crate::views::Elf;

/// Where the parts of one function have ended up.
#[derive(Clone, Debug)]
pub struct Chart {
    pub symbol: SymbolId,
    pub size: u32,
    /// Each offset at which code from another span starts, in order.
    pub marks: Vec<(u32, Span)>,
    /// Empty for optimized code, where a slot need not hold its variable's value.
    pub slots: Table<SlotId, SlotPlace>,
    pub inlined: Table<CopyId, InlinedCall>,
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

/// Only the assembler knows how long inline assembly is, so it has the last word on the offsets.
pub(crate) fn as_assembled(charts: &[&Chart], module: &Module, object: &ObjectFile) -> Vec<Chart> {
    let file = Elf::parse(&object.bytes).expect("rcc has just written it");
    let symbols: HashMap<_, _> = file.symbols().filter_map(|symbol| Some((symbol.name().ok()?, symbol))).collect();
    let measured = |&chart: &&Chart| {
        let symbol = symbols.get(module[chart.symbol].name())?;
        let (start, all) = (symbol.address(), object.origins.sections.get(symbol.section_index()?.0)?);
        let own = all[all.partition_point(|&(offset, _)| offset < start)..].iter();
        let marks = own
            .map_while(|&(offset, span)| (offset - start < symbol.size()).then_some(((offset - start) as u32, span)));
        Some(Chart { size: symbol.size() as u32, marks: marks.collect(), ..chart.clone() })
    };
    charts.iter().filter_map(measured).collect()
}
