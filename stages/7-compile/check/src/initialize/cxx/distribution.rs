//! Which element of a list goes to which part of an aggregate ([dcl.init.aggr]). It builds and reports nothing, so
//! overload resolution can use it too.

use rcc_source::{List, Name, Span};
use rcc_tree::*;

use crate::Checker;

pub(super) enum Filling {
    Given(ExprId),
    /// An inner aggregate whose braces are left out.
    Elided(Vec<Slot>),
    Omitted,
}

/// One base, member or element. An array has slots only as far as the list reaches.
pub(super) struct Slot {
    pub subobject: Subobject,
    pub ty: Type,
    pub filling: Filling,
}

/// The elements that have no place yet.
struct Supply {
    elements: List<ExprId>,
    next: usize,
}

impl Checker<'_> {
    /// Fails with the first element for which there is no place.
    pub(super) fn distribute(&mut self, aggregate: Type, elements: List<ExprId>) -> Result<Vec<Slot>, ExprId> {
        let mut supply = Supply { elements, next: 0 };
        let slots = self.fill_aggregate(aggregate, &mut supply);
        self.next_element(&supply).map_or(Ok(slots), Err)
    }

    fn next_element(&self, supply: &Supply) -> Option<ExprId> {
        self.tree[supply.elements].get(supply.next).copied()
    }

    fn next_designator(&self, supply: &Supply) -> Option<(Name, ExprId)> {
        if let ExprKind::Designated(name, value) = self.tree[self.next_element(supply)?].kind {
            Some((name, value))
        } else {
            None
        }
    }

    fn fill_aggregate(&mut self, aggregate: Type, supply: &mut Supply) -> Vec<Slot> {
        let mut slots = Vec::new();
        match self.tree.kind(aggregate) {
            TypeKind::Array(element, length) => {
                let room = if let ArrayLength::Fixed(length) = length { length } else { u64::MAX };
                while (slots.len() as u64) < room
                    && self.next_element(supply).is_some()
                    && self.next_designator(supply).is_none()
                {
                    let subobject = Subobject::Element(slots.len() as u64);
                    slots.push(Slot { subobject, ty: element, filling: self.fill_part(element, None, supply) });
                }
            }
            TypeKind::Record(class) => {
                for (subobject, ty) in self.parts_to_fill(class, supply) {
                    let name = if let Subobject::Field(field) = subobject { self.tree[field].name } else { None };
                    slots.push(Slot { subobject, ty, filling: self.fill_part(ty, name, supply) });
                }
            }
            _ => {}
        }
        slots
    }

    /// The bases and members in order or, for a union, the one member that it is to hold.
    fn parts_to_fill(&self, class: RecordId, supply: &Supply) -> Vec<(Subobject, Type)> {
        let tree = &self.tree;
        let mut fields = tree[tree[class].fields].iter().copied().filter(|&field| !tree[field].is_padding());
        let part = |field: FieldId| (Subobject::Field(field), tree[field].ty);
        if tree[class].kind == RecordKind::Struct {
            return tree
                .base_classes(class)
                .map(|(base, id)| (Subobject::Base(id), base.ty))
                .chain(fields.map(part))
                .collect();
        }
        let chosen = match (self.next_element(supply), self.next_designator(supply)) {
            (_, Some((name, _))) => {
                fields.clone().find(|&field| self.names_given_by(field).iter().any(|it| it.name == name))
            }
            (None, _) => fields.clone().find(|&field| tree[field].default.is_some()),
            _ => None,
        };
        chosen.or_else(|| fields.next()).map(part).into_iter().collect()
    }

    fn fill_part(&mut self, ty: Type, name: Option<Name>, supply: &mut Supply) -> Filling {
        let Some(mut element) = self.next_element(supply) else { return Filling::Omitted };
        match self.next_designator(supply) {
            Some((designated, value)) if name == Some(designated) => element = value,
            Some((designated, _)) if name.is_none() && self.is_anonymous_holder_of(ty, designated) => {
                return Filling::Elided(self.fill_aggregate(ty, supply));
            }
            Some(_) => return Filling::Omitted,
            None if self.elides_braces(ty, element) => return Filling::Elided(self.fill_aggregate(ty, supply)),
            None => {}
        }
        supply.next += 1;
        Filling::Given(element)
    }

    fn is_anonymous_holder_of(&self, ty: Type, member: Name) -> bool {
        let holder = self.tree.record_of(ty).filter(|&it| self.tree[it].class.held_by.is_some());
        holder.is_some_and(|holder| self.named_members(holder).iter().any(|it| it.name == member))
    }

    /// [dcl.init.aggr]p13: an element that cannot initialize the whole of an inner aggregate starts on its parts.
    fn elides_braces(&mut self, ty: Type, element: ExprId) -> bool {
        match self.tree.kind(ty) {
            _ if matches!(self.tree[element].kind, ExprKind::Braces(_)) => false,
            TypeKind::Array(_, length) => length != ArrayLength::Fixed(0) && !self.is_string_for(ty, element),
            TypeKind::Record(class) => {
                let Record { fields, class: Class { bases, .. }, .. } = self.tree[class];
                let has_parts =
                    !bases.is_empty() || self.tree[fields].iter().any(|&field| !self.tree[field].is_padding());
                has_parts && self.tree.class_is(class, ClassFlags::AGGREGATE) && !self.is_convertible(element, ty)
            }
            _ => false,
        }
    }

    /// Whether the list could initialize the aggregate ([over.ics.list]).
    pub(crate) fn fits_aggregate(&mut self, aggregate: Type, elements: List<ExprId>, span: Span) -> bool {
        self.distribute(aggregate, elements).is_ok_and(|slots| self.slots_fit(aggregate, &slots, span))
    }

    fn slots_fit(&mut self, aggregate: Type, slots: &[Slot], span: Span) -> bool {
        let rest_fits = match self.tree.kind(aggregate) {
            TypeKind::Array(element, ArrayLength::Fixed(length)) if length > slots.len() as u64 => {
                self.takes_empty_braces(element, span)
            }
            _ => true,
        };
        rest_fits
            && slots.iter().all(|slot| match (&slot.filling, slot.subobject) {
                (&Filling::Given(element), _) => {
                    self.is_string_for(slot.ty, element) || self.is_convertible(element, slot.ty)
                }
                (Filling::Elided(inner), _) => self.slots_fit(slot.ty, inner, span),
                (Filling::Omitted, Subobject::Field(field)) if self.tree[field].default.is_some() => true,
                (Filling::Omitted, _) => self.is_flexible_array(slot.ty) || self.takes_empty_braces(slot.ty, span),
            })
    }
}
