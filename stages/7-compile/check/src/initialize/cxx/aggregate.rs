//! Aggregate initialization ([dcl.init.aggr]).

use rcc_source::{List, Span};
use rcc_tree::*;

use super::Destination;
use super::distribution::{Filling, Slot};
use crate::{Checker, kinds};

impl Checker<'_> {
    pub(super) fn initialize_aggregate(&mut self, ty: Type, elements: List<ExprId>, span: Span) -> ExprId {
        let Some(slots) = self.slots_for(ty, elements) else { return self.error_node(span) };
        let ty = match self.tree.kind(ty) {
            TypeKind::Array(element, ArrayLength::Unknown) => {
                if slots.is_empty() {
                    self.extension(span, "an array of length zero");
                }
                self.array_of(element, ArrayLength::Fixed(slots.len() as u64), span)
            }
            _ => ty,
        };
        self.fill_slots(ty, slots, span)
    }

    /// The array keeps its unknown length, and so always has further elements.
    pub(super) fn initialize_open_array(&mut self, array: Type, elements: List<ExprId>, span: Span) -> ExprId {
        match self.slots_for(array, elements) {
            Some(slots) => self.fill_slots(array, slots, span),
            None => self.error_node(span),
        }
    }

    fn slots_for(&mut self, ty: Type, elements: List<ExprId>) -> Option<Vec<Slot>> {
        let span = self.tree[elements].first().map_or(Span::NONE, |&first| self.span_of(first));
        if let TypeKind::Array(element, _) = self.tree.kind(ty) {
            self.require_complete(element, span, "each element").then_some(())?;
        }
        let excess = match self.distribute(ty, elements) {
            Ok(slots) => return Some(slots),
            Err(excess) => excess,
        };
        let aggregate = self.quoted(ty);
        let message = match self.tree[excess].kind {
            ExprKind::Designated(name, _) => {
                let members = self.tree.record_of(ty).map(|class| self.named_members(class)).unwrap_or_default();
                match (members.iter().any(|it| it.name == name), self.text(name)) {
                    (true, name) => {
                        format!("`.{name}` comes too late: the members of {aggregate} are initialized once, in order")
                    }
                    (false, name) => format!("{aggregate} has no member named `{name}`"),
                }
            }
            _ => format!("{aggregate} has no room for this initializer"),
        };
        self.report(kinds::BAD_INITIALIZER.at(self.span_of(excess), message));
        None
    }

    fn fill_slots(&mut self, ty: Type, slots: Vec<Slot>, span: Span) -> ExprId {
        let is_empty_union = matches!(slots[..], [Slot { filling: Filling::Omitted, .. }])
            && self.tree.record_of(ty).is_some_and(|class| self.tree[class].kind == RecordKind::Union);
        let rest = match self.tree.kind(ty) {
            TypeKind::Array(_, ArrayLength::Fixed(length)) if length == slots.len() as u64 => None,
            TypeKind::Array(element, _) => Some(element),
            _ => None,
        };
        let mut parts = Vec::with_capacity(slots.len());
        for slot in slots {
            let base = if let Subobject::Base(base) = slot.subobject { Some(base) } else { None };
            let is_omitted = matches!(slot.filling, Filling::Omitted);
            let part =
                self.in_context(|context| context.base_subobject = base, |checker| checker.fill_slot(slot, span));
            // The same mistake may lie in each of the omitted parts, and their number doubles with each level.
            if is_omitted && part.is_some_and(|part| self.is_faulty(part.value)) {
                return self.error_node(span);
            }
            parts.extend(part);
        }
        let rest = rest.map(|element| self.omitted_part(Destination::part(element, span)));
        if self.tree.is_array(ty) && !self.require_destructor(ty, span) {
            return self.error_node(span);
        }
        let ty = if self.tree.is_array(ty) { ty } else { ty.unqualified() };
        let whole = self.elements_node(ty, parts, rest, span);
        // Programs count on `= {}` to clear all of a union, and not only its first member.
        if is_empty_union && !self.is_faulty(whole) {
            self.rvalue(ExprKind::Zero(Some(whole)), ty, span)
        } else {
            whole
        }
    }

    /// `None` for a flexible array member, which has no elements.
    fn fill_slot(&mut self, Slot { subobject, ty, filling }: Slot, span: Span) -> Option<Initialization> {
        let value = match (filling, subobject) {
            (Filling::Omitted, _) if self.is_flexible_array(ty) => return None,
            _ if self.is_flexible_array(ty) => {
                self.refuse(span, "initializing a flexible array member in C++");
                self.error_node(span)
            }
            (Filling::Given(element), _) => {
                self.initialize_element(Destination::part(ty, self.span_of(element)), element)
            }
            (Filling::Elided(inner), _) => self.fill_slots(ty, inner, span),
            (Filling::Omitted, Subobject::Field(field)) if self.tree[field].default.is_some() => {
                let value = self.default_member(field, span);
                self.rvalue(ExprKind::DefaultMember(value), self.type_of(value), span)
            }
            (Filling::Omitted, _) => self.omitted_part(Destination::part(ty, span)),
        };
        let is_variant = |field: FieldId| self.tree[self.tree[field].record].kind == RecordKind::Union;
        let is_destroyed = match subobject {
            Subobject::Field(field) => self.tree[field].name.is_some() && !is_variant(field),
            other => matches!(other, Subobject::Base(_)),
        };
        let is_sound = !is_destroyed || self.tree.is_scalar(ty) || self.require_destructor(ty, span);
        Some(Initialization { subobject, value: if is_sound { value } else { self.error_node(span) } })
    }

    /// [dcl.init.aggr]p8: a part that the list leaves out is initialized as if by `= {}`.
    fn omitted_part(&mut self, to: Destination) -> ExprId {
        if self.tree.referee(to.ty).is_some() {
            return self.unbound_reference(to);
        }
        let aggregate = self.tree.record_of(to.ty).filter(|&class| self.tree.class_is(class, ClassFlags::AGGREGATE));
        if aggregate.is_some_and(|class| self.overloading.zeroed_aggregates.get(class) == Some(&true)) {
            return self.rvalue(ExprKind::Zero(None), to.ty.unqualified(), to.span);
        }
        let braces = self.empty_list(to.span);
        let value = self.initialize_from(to, braces);
        if let (Some(class), ExprKind::Zero(None)) = (aggregate, self.tree[value].kind) {
            *self.overloading.zeroed_aggregates.entry(class) = true;
        }
        value
    }

    /// An object that is nothing but zeros needs no list of its parts.
    pub(super) fn elements_node(
        &mut self,
        ty: Type,
        parts: Vec<Initialization>,
        rest: Option<ExprId>,
        span: Span,
    ) -> ExprId {
        let values = || parts.iter().map(|part| part.value).chain(rest);
        if values().any(|value| self.is_faulty(value)) {
            return self.error_node(span);
        }
        if self.tree.is_complete(ty) && values().all(|value| matches!(self.tree[value].kind, ExprKind::Zero(None))) {
            return self.rvalue(ExprKind::Zero(None), ty, span);
        }
        let parts = self.tree.initializations.add(parts);
        self.rvalue(ExprKind::Elements { parts, rest }, ty, span)
    }
}
