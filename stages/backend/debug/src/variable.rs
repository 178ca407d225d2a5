//! Variables (4.1). A variable's *location* is a small program for a stack machine, which computes its address (2.5).

use std::iter;

use gimli::write::{AttributeValue, Expression, Location, LocationList};
use gimli::{DwTag, Register, constants as dw};
use rcc_codegen::{FIRST_ARGUMENT, SlotPlace};
use rcc_emit::Chart;
use rcc_ir::{self as ir, Binding, SymbolId, SymbolKind};
use rcc_lower::{Fixed, Lowered, Scope, Whereabouts};
use rcc_tree::{Alias, Definition, Emission, Entity, GlobalId, Linkage, LocalId, Owner, Provenance, Subobject, Type};

use crate::entry::{Describer, Entry, text};
use crate::sections::address;

/// In bytes: that of the largest arithmetic type.
const LARGEST_VALUE: u64 = 32;

#[derive(Clone, Copy)]
pub struct Frame<'a, 'b> {
    pub lowered: &'a Lowered,
    /// `None` for what all the inlined copies of a function share.
    pub chart: Option<&'b Chart>,
}

impl Frame<'_, '_> {
    fn whereabouts_of(self, local: LocalId) -> Option<Whereabouts> {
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
    fn set_location(&mut self, entry: Entry, location: Option<Expression>) {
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

    pub fn local(&mut self, parent: Entry, tag: DwTag, id: LocalId, frame: Frame) {
        let local = &self.tree[id];
        let entry = self.add_declared(parent, tag, local.name, local.span);
        self.set_type(entry, local.ty);
        self.locate(entry, frame.whereabouts_of(id), frame);
    }

    pub fn scope_variables(&mut self, parent: Entry, scope: &Scope, frame: Frame) {
        for &variable in &scope.variables {
            match variable {
                Entity::Local(id) if self.tree[id].name.is_none() => self.parts(parent, id, frame),
                Entity::Local(id) => self.local(parent, dw::DW_TAG_variable, id, frame),
                Entity::Global(id) => {
                    let entry = self.variable_head(parent, id);
                    self.set_location(entry, self.symbol_of(id).and_then(|symbol| self.static_location(symbol)));
                }
                _ => unreachable!("the ledger lists only variables"),
            }
        }
    }

    /// The names that a structured binding or an anonymous union gives to the parts of an unnamed variable.
    fn parts(&mut self, parent: Entry, variable: LocalId, frame: Frame) {
        for Alias { name, ty, part, span } in self.aliases.get(&variable).cloned().unwrap_or_default() {
            let entry = self.add_declared(parent, dw::DW_TAG_variable, Some(name), span);
            self.set_type(entry, self.tree.referee(ty).unwrap_or(ty));
            self.set_location(entry, part.and_then(|(_, part)| self.location_of_part(variable, part, ty, frame)));
        }
    }

    fn location_of_part(&self, variable: LocalId, part: Subobject, ty: Type, frame: Frame) -> Option<Expression> {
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

    /// Those outside any function.
    pub fn static_variables(&mut self) {
        for &(id, symbol) in &self.subject.ledger.objects {
            let global = &self.tree[id];
            if global.name.is_none() || global.linkage == Linkage::None {
                continue;
            }
            let entry = if global.owner.class().is_some() {
                let (declaration, entry) = (self.static_member(id), self.add(self.root(), dw::DW_TAG_variable));
                self.refer(entry, dw::DW_AT_specification, declaration);
                entry
            } else {
                let parent = self.entry_of_owner(global.owner);
                let entry = self.variable_head(parent, id);
                self.set_flag(entry, dw::DW_AT_external, self.subject.module[symbol].binding != Binding::Local);
                entry
            };
            self.set_linkage_name(entry, symbol);
            self.set_location(entry, self.static_location(symbol));
        }
    }

    /// The user's constants outside any class or function that the object has no room for, as every use was folded.
    pub fn folded_constants(&mut self) {
        for (id, global) in self.tree.globals.iter().filter(|(_, it)| it.constant.is_some()) {
            if matches!(global.owner, Owner::Namespace(_))
                && global.linkage != Linkage::None
                && !self.subject.unit.sources.is_system(global.span.start)
                && self.lasting_value(id).is_some()
            {
                let parent = self.entry_of_owner(global.owner);
                self.variable_head(parent, id);
            }
        }
    }

    fn symbol_of(&self, id: GlobalId) -> Option<SymbolId> {
        let objects = &self.subject.ledger.objects;
        Some(objects[objects.binary_search_by_key(&id, |&(id, _)| id).ok()?].1)
    }

    /// The bytes of a small variable that this object does not hold, and that nothing can change.
    fn lasting_value(&self, id: GlobalId) -> Option<Vec<u8>> {
        let global = &self.tree[id];
        let Definition::Object { image, .. } = global.definition else { return None };
        // The copy of an inline function's variable that counts may be in another object.
        let is_fixed = global.constant.is_some() || global.emission == Emission::IfUsed;
        let is_plain = image.size <= LARGEST_VALUE && image.relocations.is_empty();
        (is_fixed && is_plain && global.identity.provenance != Provenance::Pattern && self.symbol_of(id).is_none())
            .then(|| self.tree[image.bytes].iter().copied().chain(iter::repeat(0)).take(image.size as usize).collect())
    }

    /// A static variable's name, place and type, and its value if it has no storage.
    pub fn variable_head(&mut self, parent: Entry, id: GlobalId) -> Entry {
        let global = &self.tree[id];
        let tag = if global.owner.class().is_some() { dw::DW_TAG_member } else { dw::DW_TAG_variable };
        let entry = self.add_declared(parent, tag, None, global.span);
        self.set(entry, dw::DW_AT_name, text(self.tree.exact_name(Entity::Global(id), &self.subject.unit.names)));
        self.set_type(entry, global.ty);
        if let Some(bytes) = self.lasting_value(id) {
            self.set(entry, dw::DW_AT_const_value, AttributeValue::Block(bytes));
        }
        entry
    }

    /// `None` if the optimizer has found that nothing uses the object.
    fn static_location(&self, id: SymbolId) -> Option<Expression> {
        let (symbol, mut location) = (&self.subject.module[id], Expression::new());
        location.op_addr(address(id, 0));
        // Before this operation, GDB takes an address to be an offset in the thread's block.
        if symbol.kind == SymbolKind::ThreadLocal {
            location.op(dw::DW_OP_GNU_push_tls_address);
        }
        (symbol.definition != ir::Definition::External).then_some(location)
    }
}
