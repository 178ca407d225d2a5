//! `.gcc_except_table`: for each call of a function, where to land if it throws, and for which exceptions.
//!
//! The unwinder hands this table to the function's *personality routine*, which reads it:
//!
//! ```text
//! header       the encodings, and the distance to the end of the types
//! call sites   start, length, landing pad, first action
//! actions      selector, distance to the next action
//! types        backward from the end: the `std::type_info` of selector 1, 2, …
//! ```

use std::collections::HashMap;

use gimli::{DW_EH_PE_indirect, DW_EH_PE_omit, DW_EH_PE_pcrel, DW_EH_PE_sdata4, DW_EH_PE_udata4, DwEhPe, leb128};
use rcc_codegen::{Handlers, Referent, TypeSelector};
use rcc_ir::SymbolId;
use rcc_x86::Label;

/// How the tables name the routine and the types: by the distance to a pointer, which alone the loader must fill.
pub(crate) const THROUGH_POINTER: DwEhPe = DwEhPe(DW_EH_PE_indirect.0 | NEARBY.0);
pub(crate) const NEARBY: DwEhPe = DwEhPe(DW_EH_PE_pcrel.0 | DW_EH_PE_sdata4.0);
pub(crate) const WORD: usize = 4;

/// The calls from the end of the site before to the end of this one, which all have the same landing pad or none.
/// Every call must be in some site: C++'s routine ends the program if it finds none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CallSite {
    /// The index of its last call among the function's lines.
    pub line: usize,
    pub end: u32,
    pub pad: Option<(Label, u32)>,
}

#[derive(Debug)]
pub(crate) enum Field {
    Bytes(Vec<u8>),
    /// The start, the length and the pad of the call site with this index, a word each.
    CallSite(usize),
    /// A word that leads to the pointer to a `std::type_info`. With none, it is 0.
    Type(Option<SymbolId>),
}

#[derive(Debug)]
pub(crate) struct ExceptionTable {
    pub personality: Referent,
    pub sites: Vec<CallSite>,
    pub fields: Vec<Field>,
}

impl Field {
    pub fn size(&self) -> usize {
        match self {
            Field::Bytes(bytes) => bytes.len(),
            Field::CallSite(_) => 3 * WORD,
            Field::Type(_) => WORD,
        }
    }
}

impl ExceptionTable {
    pub fn new(handlers: &Handlers, calls: impl Iterator<Item = CallSite>) -> ExceptionTable {
        let mut sites: Vec<CallSite> = Vec::new();
        for call in calls {
            sites.pop_if(|site| site.pad == call.pad);
            sites.push(call);
        }
        let (mut actions, mut fields) = (Actions::default(), Vec::new());
        for (index, site) in sites.iter().enumerate() {
            let action = site.pad.map_or(0, |(label, _)| actions.chain(&handlers.pads[&label]));
            fields.extend([Field::CallSite(index), Field::Bytes(unsigned(action))]);
        }
        fields.insert(0, Field::Bytes([vec![DW_EH_PE_udata4.0], unsigned(size_of_all(&fields))].concat()));
        fields.push(Field::Bytes(actions.bytes));
        fields.extend(handlers.types.iter().rev().map(|&caught| Field::Type(caught)));

        // libgcc's routine runs cleanups in any language, so only a function that catches needs the C++ library's.
        let (personality, types) = if handlers.types.is_empty() {
            ("__gcc_personality_v0", vec![DW_EH_PE_omit.0])
        } else {
            ("__gxx_personality_v0", [vec![THROUGH_POINTER.0], unsigned(size_of_all(&fields))].concat())
        };
        // With no base of their own, landing pads count from the function's start.
        fields.insert(0, Field::Bytes([vec![DW_EH_PE_omit.0], types].concat()));
        ExceptionTable { personality: Referent::Routine(personality), sites, fields }
    }

    pub fn size(&self) -> usize {
        size_of_all(&self.fields)
    }

    /// What the table and its function's entry in `.eh_frame` need a pointer to.
    pub fn pointees(&self) -> impl Iterator<Item = Referent> {
        let types = self.fields.iter().filter_map(|field| match field {
            Field::Type(caught) => caught.map(Referent::Symbol),
            _ => None,
        });
        types.chain([self.personality])
    }

    pub fn site_words(&self, index: usize) -> [u32; 3] {
        let (start, site) = (self.sites[..index].last().map_or(0, |before| before.end), self.sites[index]);
        [start, site.end - start, site.pad.map_or(0, |(_, offset)| offset)]
    }
}

/// Linked lists of selectors, which share their tails as nested `try` blocks share their outer handlers.
#[derive(Default)]
struct Actions {
    bytes: Vec<u8>,
    /// By selector and next action. An action goes by its offset plus 1, so that 0 is none.
    known: HashMap<(TypeSelector, usize), usize>,
}

impl Actions {
    fn chain(&mut self, selectors: &[TypeSelector]) -> usize {
        if selectors.iter().all(|&selector| selector == TypeSelector::CLEANUP) {
            return 0;
        }
        selectors.iter().rfold(0, |next, &selector| self.action(selector, next))
    }

    fn action(&mut self, selector: TypeSelector, next: usize) -> usize {
        *self.known.entry((selector, next)).or_insert_with(|| {
            let action = self.bytes.len() + 1;
            self.bytes.extend(signed(selector.0.into()));
            let distance = if next == 0 { 0 } else { next as i64 - 1 - self.bytes.len() as i64 };
            self.bytes.extend(signed(distance));
            action
        })
    }
}

fn size_of_all(fields: &[Field]) -> usize {
    fields.iter().map(Field::size).sum()
}

fn unsigned(number: usize) -> Vec<u8> {
    leb128::write::Leb128::unsigned(number as u64).bytes().to_vec()
}

fn signed(number: i64) -> Vec<u8> {
    leb128::write::Leb128::signed(number).bytes().to_vec()
}
