//! A variable's *location* is a small program for a stack machine, which computes its address (2.5).

use gimli::write::{AttributeValue, Expression, Location, LocationList};
use gimli::{Register, constants as dw};
use rcc_codegen::{FIRST_ARGUMENT, SlotPlace};
use rcc_emit::Chart;
use rcc_ir::{self as ir, SymbolId, SymbolKind};
use rcc_lower::{Fixed, Lowered, Whereabouts};
use rcc_tree::{LocalId, Subobject, Type};

use crate::entry::{Describer, Entry};
use crate::sections::address;

#[derive(Clone, Copy)]
pub struct Frame<'a, 'b> {
    pub lowered: &'a Lowered,
    /// `None` for what all the inlined copies of a function share.
    pub chart: Option<&'b Chart>,
}

impl Frame<'_, '_> {
    pub fn whereabouts_of(self, local: LocalId) -> Option<Whereabouts> {
        let locals = &self.lowered.locals;
        Some(locals[locals.binary_search_by_key(&local, |&(id, _)| id).ok()?].1)
    }

    /// If the slot is still there.
    fn steady_location(self, whereabouts: Whereabouts) -> Option<Expression> {
        location(*self.chart?.slots.get(whereabouts.slot())?, whereabouts)
    }
}

/// The frame's base is the stack pointer before the call, which the unwind table gives at every instruction.
fn location(place: SlotPlace, whereabouts: Whereabouts) -> Option<Expression> {
    let mut location = Expression::new();
    match (place, whereabouts) {
        (SlotPlace::Unused, _) => return None,
        (SlotPlace::Register(reg), Whereabouts::InSlot { .. }) => location.op_reg(Register(reg.dwarf_number())),
        (SlotPlace::Register(reg), Whereabouts::BehindSlot(_)) => location.op_breg(Register(reg.dwarf_number()), 0),
        (SlotPlace::Frame(offset) | SlotPlace::Realigned(offset), _) => {
            location.op_fbreg(i64::from(offset) - i64::from(FIRST_ARGUMENT))
        }
    }
    match (place, whereabouts) {
        (SlotPlace::Frame(_), Whereabouts::BehindSlot(_)) => location.op(dw::DW_OP_deref),
        (SlotPlace::Realigned(_), Whereabouts::InSlot { align, .. }) => {
            location.op_consts(-i64::from(align));
            location.op(dw::DW_OP_and);
        }
        _ => {}
    }
    Some(location)
}

impl Describer<'_> {
    pub fn set_location(&mut self, entry: Entry, location: Option<Expression>) {
        if let Some(location) = location {
            self.set(entry, dw::DW_AT_location, AttributeValue::Exprloc(location));
        }
    }

    /// Says where an automatic variable is: in its slot, or else wherever the only value that it ever has is.
    pub fn locate(&mut self, entry: Entry, whereabouts: Option<Whereabouts>, frame: Frame) {
        let (Some(whereabouts), Some(chart)) = (whereabouts, frame.chart) else { return };
        match (frame.lowered.fixed.get(whereabouts.slot()), whereabouts) {
            (Some(&Some(Fixed::Number(number))), Whereabouts::InSlot { .. }) => {
                let mut value = Expression::new();
                value.op_consts(number);
                value.op(dw::DW_OP_stack_value);
                self.set_location(entry, Some(value));
            }
            (Some(&Some(Fixed::Argument(index))), _) if chart.arguments.iter().any(|it| it.parameter == index) => {
                self.set_location_list(entry, chart, index, whereabouts);
            }
            _ => self.set_location(entry, frame.steady_location(whereabouts)),
        }
    }

    /// 2.6.2: a location for each stretch of the code.
    fn set_location_list(&mut self, entry: Entry, chart: &Chart, parameter: usize, whereabouts: Whereabouts) {
        let stays = chart.arguments.iter().filter(|stay| stay.parameter == parameter).filter_map(|stay| {
            let (begin, end) = (stay.bytes.start.into(), stay.bytes.end.into());
            Some(Location::OffsetPair { begin, end, data: location(stay.place, whereabouts)? })
        });
        let base = Location::BaseAddress { address: address(chart.symbol, 0) };
        let list = self.dwarf.unit.locations.add(LocationList([base].into_iter().chain(stays).collect()));
        self.set(entry, dw::DW_AT_location, AttributeValue::LocationListRef(list));
    }

    /// The length of a variable length array is in a variable that has no name.
    pub fn note_lengths(&mut self, frame: Frame) {
        self.lengths.clear();
        for &(local, whereabouts) in frame.lowered.locals.iter().filter(|&&(local, _)| self.tree[local].name.is_none())
        {
            if let Some(mut value) = frame.steady_location(whereabouts) {
                value.op(dw::DW_OP_deref);
                self.lengths.insert(local, value);
            }
        }
    }

    pub fn location_of_part(&self, variable: LocalId, part: Subobject, ty: Type, frame: Frame) -> Option<Expression> {
        let (tree, whereabouts) = (self.tree, frame.whereabouts_of(variable)?);
        let place = *frame.chart?.slots.get(whereabouts.slot()).filter(|it| !matches!(it, SlotPlace::Register(_)))?;
        let (mut location, referee) = (location(place, whereabouts)?, tree.referee(tree[variable].ty));
        if referee.is_some() {
            location.op(dw::DW_OP_deref);
        }
        match part {
            Subobject::Whole => {}
            Subobject::Element(index) => location.op_plus_uconst(index * tree.size(ty)),
            Subobject::Field(field) => {
                // A bit-field has no address, and the offset of any other member counts from its own class.
                let class = tree.record_of(referee.unwrap_or(tree[variable].ty))?;
                let is_own = tree[field].record == class && tree[field].bits.is_none();
                location.op_plus_uconst(is_own.then_some(tree[field].offset)?);
                if tree.referee(tree[field].ty).is_some() {
                    location.op(dw::DW_OP_deref);
                }
            }
            Subobject::Base(_) | Subobject::VirtualBase(_) => return None,
        }
        Some(location)
    }

    /// `None` if the optimizer has found that nothing uses the object.
    pub fn static_location(&self, id: SymbolId) -> Option<Expression> {
        let (symbol, mut location) = (&self.subject.module[id], Expression::new());
        location.op_addr(address(id, 0));
        // Before this operation, GDB takes an address to be an offset in the thread's block.
        if symbol.kind == SymbolKind::ThreadLocal {
            location.op(dw::DW_OP_GNU_push_tls_address);
        }
        (symbol.definition != ir::Definition::External).then_some(location)
    }
}
