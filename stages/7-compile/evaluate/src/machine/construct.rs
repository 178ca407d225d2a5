//! Initializing an object in its place, which for a class is what a prvalue does ([basic.lval], [dcl.init]).
//!
//! New storage is all zeros, so only what differs from that is written.

use std::collections::BTreeSet;
use std::ops::Range;

use rcc_source::{List, Span};
use rcc_tree::*;

use super::member_pointer::NULL_FIELD;
use super::{Evaluated, Machine};
use crate::Reason;
use crate::address::{Address, Base};
use crate::evaluator::is_member_pointer;
use crate::value::Value;

/// In an object that is under construction, the members whose turn has not come.
pub(super) struct Unbuilt {
    object: Base,
    offsets: Range<i64>,
}

impl Unbuilt {
    pub fn contains(&self, place: Address) -> bool {
        self.object == place.base && self.offsets.contains(&place.offset)
    }
}

/// Whether a node has no value of its own, and only says how to initialize an object.
pub(super) fn is_recipe(kind: ExprKind) -> bool {
    use ExprKind::*;
    matches!(kind, Construct { .. } | Zero(_) | Uninitialized | Elements { .. } | CopyElements { .. } | Aggregate(_))
        || matches!(kind, Call { .. } | MemberCall { .. } | RightToLeft(_) | DefaultMember(_))
}

/// Where `field` lies in the class that holds it, perhaps through anonymous unions and structures.
pub(super) fn offset_in_holder(tree: &Tree, field: FieldId) -> u64 {
    tree[field].offset + tree[tree[field].record].class.held_by.map_or(0, |outer| offset_in_holder(tree, outer))
}

/// The offset and the type of each direct base and member. A union has only its first member.
fn parts_of(tree: &Tree, class: RecordId) -> impl Iterator<Item = (u64, Type)> {
    let bases = tree.base_classes(class).filter(|(base, _)| !base.is_virtual);
    let bases = bases.map(move |(base, id)| (tree.offset_of_base(class, BaseClass::fixed(id)), base.ty));
    let fields = tree[tree[class].fields].iter().map(|&field| tree[field]).filter(|field| !field.is_padding());
    let count = if tree[class].kind == RecordKind::Union { 1 } else { usize::MAX };
    bases.chain(fields.take(count).map(|field| (field.offset, field.ty)))
}

/// Whether an object of type `ty` is or holds a scalar whose type passes `test`.
fn holds_scalar(tree: &Tree, ty: Type, test: fn(&Tree, Type) -> bool) -> bool {
    // Each class is searched once, however many of the parts are of it.
    fn search(tree: &Tree, ty: Type, test: fn(&Tree, Type) -> bool, seen: &mut BTreeSet<RecordId>) -> bool {
        match tree.kind(ty) {
            TypeKind::Array(_, ArrayLength::Fixed(0) | ArrayLength::Unknown) => false,
            TypeKind::Array(element, _) => search(tree, element, test, seen),
            TypeKind::Record(class) => {
                seen.insert(class) && parts_of(tree, class).any(|(_, part)| search(tree, part, test, seen))
            }
            _ => test(tree, ty),
        }
    }
    search(tree, ty, test, &mut BTreeSet::new())
}

impl Machine<'_> {
    /// [conv.rval]
    pub(super) fn temporary(&mut self, value: ExprId, lifetime: Lifetime) -> Evaluated<Address> {
        let Expr { ty, span, .. } = self.tree()[value];
        if self.tree().destructor(ty).is_some() {
            return Err(Reason::Destructor.at(span));
        }
        let size = self.tree().size(ty);
        let place = Address::of(self.world.storage.temporary(size, lifetime), span);
        self.construct(place, value).map(|()| place)
    }

    /// The value that a recipe gives an object, where there is no object for it.
    pub(super) fn constructed_value(&mut self, recipe: ExprId) -> Evaluated {
        let Expr { ty, span, .. } = self.tree()[recipe];
        let place = self.temporary(recipe, Lifetime::FullExpression)?;
        self.read_at(place, ty.unqualified(), None, span)
    }

    /// Initializes the object at `place` with the prvalue `expr`.
    pub(super) fn construct(&mut self, place: Address, expr: ExprId) -> Evaluated<()> {
        let Expr { kind, ty, span, .. } = self.tree()[expr];
        self.step(span)?;
        self.depth += 1;
        let is_class = self.tree().record_of(ty).is_some();
        match kind {
            ExprKind::Construct { .. } => self.call(expr, Some(place)).map(drop),
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::RightToLeft(_) if is_class => {
                self.call(expr, Some(place)).map(drop)
            }
            ExprKind::Zero(then) => {
                self.zero(place, ty, span)?;
                let then = then.filter(|&then| !matches!(self.tree()[then].kind, ExprKind::Uninitialized));
                then.map_or(Ok(()), |then| self.construct(place, then))
            }
            ExprKind::Uninitialized if holds_scalar(self.tree(), ty, |_, _| true) => {
                self.object_to(Reason::Uninitialized, span)
            }
            ExprKind::Uninitialized => Ok(()),
            ExprKind::Elements { parts, rest } => self.elements(place, ty, parts, rest),
            ExprKind::CopyElements { source, element } => self.copy_elements(place, ty, source, element),
            ExprKind::Aggregate(parts) => self.flat_parts(place, parts, span),
            ExprKind::String(_) => self.characters(place, ty, expr, span),
            ExprKind::DefaultMember(value) => self.construct(place, value),
            ExprKind::Convert(Conversion::Value(_), value) if is_class => self.construct(place, value),
            ExprKind::Conditional { condition, then, otherwise } if is_class => {
                let branch = if self.truth(condition)? { then } else { otherwise };
                self.construct(place, branch)
            }
            ExprKind::Comma(effects, value) if is_class => {
                self.value(effects).and_then(|_| self.construct(place, value))
            }
            _ => self.value(expr).and_then(|value| self.write(place, ty, None, &value, span)),
        }?;
        self.depth -= 1;
        Ok(())
    }

    /// [dcl.init]p6. A null pointer to a data member is the one zero that has bits set.
    fn zero(&mut self, place: Address, ty: Type, span: Span) -> Evaluated<()> {
        let tree = self.tree();
        let is_field_pointer = |tree: &Tree, ty| is_member_pointer(tree, ty) && tree.scalar(ty).is_some();
        if !holds_scalar(tree, ty, is_field_pointer) {
            return Ok(());
        }
        match tree.kind(ty) {
            TypeKind::Array(element, ArrayLength::Fixed(length)) => {
                let size = tree.size(element);
                (0..length).try_for_each(|index| {
                    self.step(span).and_then(|()| self.zero(place.part(index * size), element, span))
                })
            }
            TypeKind::Record(class) => {
                let parts: Vec<_> = parts_of(tree, class).collect();
                parts.into_iter().try_for_each(|(offset, part)| self.zero(place.part(offset), part, span))
            }
            _ => self.write(place, ty, None, &Value::Number(NULL_FIELD), span),
        }
    }

    fn elements(
        &mut self,
        whole: Address,
        ty: Type,
        parts: List<Initialization>,
        rest: Option<ExprId>,
    ) -> Evaluated<()> {
        for index in 0..parts.len() {
            self.subobject(whole, ty, self.tree()[parts][index])?;
        }
        let (Some(rest), TypeKind::Array(element, ArrayLength::Fixed(length))) = (rest, self.tree().kind(ty)) else {
            return Ok(());
        };
        let (size, span) = (self.tree().size(element), self.tree()[rest].span);
        for index in parts.len() as u64..length {
            self.construct(whole.part(index * size), rest)?;
            // The rest of a huge array would come out the same.
            if self.writable(whole, span)?.is_zero(whole.offset as u64 + index * size, size) {
                break;
            }
        }
        Ok(())
    }

    /// Initializes one part of the object of type `ty` at `whole`.
    pub(super) fn subobject(&mut self, whole: Address, ty: Type, part: Initialization) -> Evaluated<()> {
        let tree = self.tree();
        let Expr { kind, ty: part_ty, span, .. } = tree[part.value];
        let class = tree.record_of(ty);
        let (place, bits) = match (part.subobject, class) {
            (Subobject::Element(index), _) => (whole.part(index * tree.size(part_ty)), None),
            (Subobject::Base(base), Some(class)) => {
                (whole.part(tree.offset_of_base(class, BaseClass::fixed(base))), None)
            }
            (Subobject::Field(field), Some(class)) => {
                let bits = tree[field].bits;
                (self.activate(whole, class, field, span)?, bits)
            }
            (Subobject::Whole, _) => (whole, None),
            _ => return Err(Reason::VirtualBase.at(span)),
        };
        let waiting = class
            .filter(|_| matches!(part.subobject, Subobject::Field(_)) && bits.is_none())
            .and_then(|class| self.later_members(whole, class, place, part_ty));
        self.world.uninitialized.push(Unbuilt { object: whole.base, offsets: waiting.unwrap_or_default() });
        let outer = self.world.frame.this;
        if let (ExprKind::DefaultMember(_), Some(class)) = (kind, class) {
            let within = self.tree()[class].class.held_by.map_or(0, |field| offset_in_holder(self.tree(), field));
            self.world.frame.this = Some(Address { offset: whole.offset - within as i64, bounds: None, ..whole });
        }
        match bits {
            Some(_) => self.value(part.value).and_then(|value| self.write(place, part_ty, bits, &value, span))?,
            None => self.construct(place, part.value)?,
        }
        self.world.frame.this = outer;
        self.world.uninitialized.pop();
        Ok(())
    }

    /// The offsets in `whole` that have no value while the member of type `ty` at `place` is being initialized.
    fn later_members(&self, whole: Address, class: RecordId, place: Address, ty: Type) -> Option<Range<i64>> {
        let tree = self.tree();
        // An empty member may lie anywhere.
        let is_in_order = tree.record_of(ty).is_none_or(|own| !tree.class_is(own, ClassFlags::EMPTY));
        let own = if tree.is_scalar(ty) { 0 } else { tree.size(ty) };
        is_in_order.then(|| place.offset + own as i64..whole.offset + tree.data_size(class) as i64)
    }

    /// The place of `field` in the object of `class` at `whole`. In each union on the way, it becomes the active member.
    fn activate(&mut self, mut whole: Address, class: RecordId, field: FieldId, span: Span) -> Evaluated<Address> {
        let Field { record, offset, .. } = self.tree()[field];
        if let Some(anonymous) = self.tree()[record].class.held_by.filter(|_| record != class) {
            whole = self.activate(whole, class, anonymous, span)?;
        }
        if self.tree()[record].kind == RecordKind::Union {
            self.writable(whole, span)?.activate(whole.offset as u64, record, field);
        }
        Ok(whole.part(offset))
    }

    /// Itanium C++ ABI 2.6: a constructor makes the object one of its own class.
    pub(super) fn set_vtable_pointers(&mut self, object: Address, class: RecordId, span: Span) -> Evaluated<()> {
        if !self.tree().class_is(class, ClassFlags::POLYMORPHIC) {
            return Ok(());
        }
        let group = self.tree().vtable(class);
        group.address_points.iter().try_for_each(|&(offset, ..)| {
            let table = Address::of(Base::Static(Target::Vtable(class)), span);
            let pointer = Address { offset: group.address_point(offset).unwrap_or_default(), ..table };
            self.write(object.part(offset), Type::SIZE, None, &Value::Address(pointer), span)
        })
    }

    fn copy_elements(&mut self, array: Address, ty: Type, source: ExprId, element: ExprId) -> Evaluated<()> {
        let Expr { ty: element_ty, span, .. } = self.tree()[element];
        let source = self.value(source).and_then(|source| self.place(source, span))?;
        let (outer, size) = (self.world.frame.source, self.tree().size(element_ty));
        for offset in (0..self.tree().size(ty)).step_by(size.max(1) as usize) {
            self.world.frame.source = Some(source.part(offset));
            self.construct(array.part(offset), element)?;
        }
        self.world.frame.source = outer;
        Ok(())
    }

    /// An initializer in C's form.
    fn flat_parts(&mut self, whole: Address, parts: List<Part>, span: Span) -> Evaluated<()> {
        (0..parts.len()).try_for_each(|index| {
            let Part { offset, ty, value } = self.tree()[parts][index];
            let place = whole.part(offset);
            match value {
                PartValue::Value(value) => self.construct(place, value),
                PartValue::BitField(value, bits) => {
                    self.value(value).and_then(|it| self.write(place, ty, Some(bits), &it, span))
                }
                PartValue::String(string) => self.characters(place, ty, string, span),
                PartValue::Zero => self.write(place, ty, None, &Value::Void, span),
            }
        })
    }

    /// [dcl.init.string]
    fn characters(&mut self, array: Address, ty: Type, string: ExprId, span: Span) -> Evaluated<()> {
        let tree = self.tree();
        let bytes = crate::initializer::string_bytes(tree, string).map_err(|reason| reason.at(span))?;
        let (size, bytes) = (tree.size(ty), tree[bytes].to_vec());
        self.writable(array, span)?.store_bytes(array.offset as u64, size, &bytes).map_err(|reason| reason.at(span))
    }
}
