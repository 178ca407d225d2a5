//! Finding, reading and writing objects, with the checks that make a stray pointer no constant.

use rcc_source::Span;
use rcc_tree::*;

use super::{BYTES_IN_A_STEP, Evaluated, Machine, Variable};
use crate::Reason;
use crate::address::{Address, Base, Bounds, Hazard};
use crate::initializer::string_image;
use crate::memory::{Memory, extent};
use crate::value::Value;

/// [conv.qual]: whether the types differ only in qualifiers. Any two function types count as such.
pub(super) fn are_similar(tree: &Tree, a: Type, b: Type) -> bool {
    match (tree.kind(a), tree.kind(b)) {
        (TypeKind::Pointer(a), TypeKind::Pointer(b))
        | (TypeKind::Array(a, _), TypeKind::Array(b, _))
        | (TypeKind::MemberPointer { member: a, .. }, TypeKind::MemberPointer { member: b, .. }) => {
            are_similar(tree, a, b)
        }
        (TypeKind::Function(_), TypeKind::Function(_)) => true,
        _ => tree.types.are_alike(a, b),
    }
}

/// The bits that a glvalue designates, if it is a bit-field.
pub(super) fn bits_of(tree: &Tree, mut glvalue: ExprId) -> Option<Bits> {
    loop {
        glvalue = match tree[glvalue].kind {
            ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } | ExprKind::Step { target, .. } => target,
            ExprKind::Comma(_, last) => last,
            _ => return tree.bit_field(glvalue),
        };
    }
}

impl Machine<'_> {
    pub(super) fn address_of_local(&self, local: LocalId, span: Span) -> Address {
        let object = self.world.storage.find(local, self.world.frame.start);
        let hazard = self.tree()[local].ty.is(Qualifiers::CONST).then_some(Hazard::ReadOnly);
        Address { hazard, ..Address::of(object.map_or(Base::Automatic(local), Base::Transient), span) }
    }

    pub(super) fn place(&self, glvalue: Value, span: Span) -> Evaluated<Address> {
        if let Value::Address(address) = glvalue { Ok(address) } else { Err(Reason::NullPointer.at(span)) }
    }

    /// A pointer that may now move only within the object of type `ty` that it points to.
    pub(super) fn bounded(&self, pointer: Value, ty: Type) -> Value {
        let Value::Address(address) = pointer else { return pointer };
        // An array with no length may be longer than its type says.
        let size = Some(self.tree().size(ty) as i64).filter(|&size| size > 0);
        let bounds = size.map(|size| Bounds { start: address.offset, end: address.offset.saturating_add(size) });
        Value::Address(Address { bounds, ..address })
    }

    /// Where a pointer may go: within its array, or else within the complete object.
    fn bounds_of(&self, address: Address) -> Option<Bounds> {
        let tree = self.tree();
        let whole = || match address.base {
            Base::Transient(_) => self.world.storage.memory(address.base).map(Memory::size),
            Base::Automatic(local) => Some(tree.size(tree[local].ty)),
            Base::Static(Target::Global(global)) => Some(tree.size(tree[global].ty)).filter(|&size| size > 0),
            Base::Static(Target::String(string)) => Some(tree.size(tree[string].ty)),
            Base::Static(_) => None,
        };
        address.bounds.or_else(|| whole().map(|size| Bounds { start: 0, end: size as i64 }))
    }

    fn is_past_the_end(&self, address: Address) -> bool {
        self.bounds_of(address).is_some_and(|bounds| !(bounds.start..bounds.end).contains(&address.offset))
    }

    /// [expr.add]: `value`, which the expression `pointer` has given, moved on by `count` elements.
    pub(super) fn advanced(&mut self, value: Value, count: i128, pointer: ExprId, span: Span) -> Evaluated {
        let bytes = count.saturating_mul(self.stride(pointer)?.into());
        let strays = match value {
            Value::Address(address) => self.bounds_of(address).is_some_and(|Bounds { start, end }| {
                !(i128::from(start)..=i128::from(end)).contains(&bytes.saturating_add(address.offset.into()))
            }),
            _ => count != 0,
        };
        if strays {
            self.object_to(Reason::OutOfBounds, span)?;
        }
        value.displaced(bytes).map_err(|reason| reason.at(span))
    }

    pub(super) fn member(&mut self, object: Value, id: FieldId, ty: Type, span: Span) -> Evaluated {
        let Field { offset, record, is_mutable, bits, .. } = self.tree()[id];
        let mut address = match object {
            Value::Aggregate(memory) => return memory.load(self.tree(), offset, ty, bits).map_err(|why| why.at(span)),
            Value::Address(address) => address,
            _ => return object.displaced(offset.into()).map_err(|reason| reason.at(span)),
        };
        if self.is_past_the_end(address) {
            self.object_to(Reason::OutOfBounds, span)?;
        }
        if self.tree()[record].kind == RecordKind::Union
            && self.active_member(address, record).is_some_and(|it| it != id)
        {
            address.hazard = Some(Hazard::InactiveMember);
        } else if is_mutable && address.hazard != Some(Hazard::InactiveMember) {
            address.hazard = Some(Hazard::MutableMember);
        }
        address.offset = address.offset.wrapping_add(offset as i64);
        Ok(self.bounded(Value::Address(address), ty))
    }

    fn active_member(&mut self, union: Address, record: RecordId) -> Option<FieldId> {
        let variable = Variable::at(union.base).filter(|_| self.world.storage.memory(union.base).is_none());
        let memory = match variable {
            Some(variable) => {
                self.work_out(variable, union.span).then(|| self.world.program.constants().memory(variable))?
            }
            None => self.world.storage.memory(union.base),
        };
        memory?.active_member(union.offset as u64, record)
    }

    /// From a class to its base or back, for a glvalue or a pointer.
    pub(super) fn within_hierarchy(
        &mut self,
        conversion: Conversion,
        value: Value,
        from: Type,
        to: Type,
        span: Span,
    ) -> Evaluated {
        let tree = self.tree();
        let Value::Address(address) = value else {
            let is_null = tree.pointee(from).is_some() && value.number().is_ok_and(|number| number.bits == 0);
            return if is_null { Ok(value) } else { Err(Reason::NullPointer.at(span)) };
        };
        let distance = crate::evaluator::base_distance(tree, conversion, from, to).map_err(|reason| reason.at(span))?;
        let moved = Address { offset: address.offset.wrapping_add(distance), bounds: None, ..address };
        let size = tree.size(tree.pointee(to).unwrap_or(to)) as i64;
        let fits = self.bounds_of(moved).is_none_or(|whole| moved.offset >= 0 && moved.offset + size <= whole.end);
        if conversion == Conversion::ToDerived && !fits {
            self.object_to(Reason::Downcast, span)?;
        }
        Ok(Value::Address(moved))
    }

    /// [conv.lval]: reads `glvalue`, which has evaluated to `place`.
    pub(super) fn read(&mut self, place: Value, glvalue: ExprId) -> Evaluated {
        let Expr { ty, span, .. } = self.tree()[glvalue];
        let place = self.place(place, span)?;
        self.read_at(place, ty, bits_of(self.tree(), glvalue), span)
    }

    pub(super) fn read_at(&mut self, place: Address, ty: Type, bits: Option<Bits>, span: Span) -> Evaluated {
        let tree = self.tree();
        let class = tree.record_of(ty);
        // These have only one value, so that nothing is read.
        if class.is_some_and(|class| tree.class_is(class, ClassFlags::EMPTY)) {
            return Ok(Value::Aggregate(Box::new(Memory::zeroed(tree.size(ty)))));
        }
        if tree.kind(ty) == TypeKind::NullPointer {
            return Ok(Value::Number(crate::Number::zero(Scalar::Pointer)));
        }
        let offset = self.accessible_offset(place, ty, span)?;
        let here = |reason: Reason| reason.at(span);
        if let Some(memory) = self.world.storage.memory(place.base) {
            let is_early = self.world.uninitialized.iter().any(|members| members.contains(place));
            return if is_early { Err(Reason::Early) } else { memory.load(tree, offset, ty, bits) }.map_err(here);
        }
        if place.hazard == Some(Hazard::MutableMember)
            || class.is_some_and(|class| tree.class_is(class, ClassFlags::HAS_MUTABLE_MEMBER))
        {
            return Err(here(Reason::MutableMember));
        }
        match (place.base, Variable::at(place.base)) {
            (_, Some(variable)) => {
                self.require_constant(variable, span)?;
                let memory = self.world.program.constants().memory(variable).ok_or(here(Reason::Variable))?;
                memory.load(self.tree(), offset, ty, bits).map_err(here)
            }
            (Base::Static(Target::String(string)), _) => {
                let image = string_image(tree, string).map_err(here)?;
                let part = Memory::excerpt_of_image(tree, image, offset..offset + extent(tree, ty, bits), span);
                part.and_then(|part| part.load(tree, 0, ty, bits)).map_err(here)
            }
            (Base::Transient(_), _) => Err(here(Reason::Dangling)),
            _ => Err(here(Reason::Variable)),
        }
    }

    /// The checks that reading and assigning share.
    pub(super) fn accessible_offset(&self, place: Address, ty: Type, span: Span) -> Evaluated<u64> {
        let reason = match u64::try_from(place.offset) {
            _ if ty.is(Qualifiers::VOLATILE) => Reason::Volatile,
            _ if place.hazard == Some(Hazard::InactiveMember) => Reason::InactiveMember,
            Ok(offset) if !self.is_past_the_end(place) => return Ok(offset),
            _ => Reason::OutOfBounds,
        };
        Err(reason.at(span))
    }

    /// Puts `value` in the object of type `ty` at `place`, and leaves alone any other that lies in its padding.
    pub(super) fn write(
        &mut self,
        place: Address,
        ty: Type,
        bits: Option<Bits>,
        value: &Value,
        span: Span,
    ) -> Evaluated<()> {
        let tree = self.tree();
        let size = match tree.record_of(ty) {
            Some(class) if tree.class_is(class, ClassFlags::EMPTY) => return Ok(()),
            Some(class) => tree.data_size(class),
            None => tree.size(ty),
        };
        self.world.steps += size / BYTES_IN_A_STEP;
        let (memory, offset) = (self.writable(place, span)?, place.offset as u64);
        let stored = match (value, bits) {
            (_, Some(bits)) => value.number().and_then(|number| memory.store_bit_field(offset, bits, number.bits)),
            (Value::Aggregate(whole), _) if whole.size() > size => {
                whole.excerpt(0..size).and_then(|data| memory.store(offset, size, &Value::Aggregate(Box::new(data))))
            }
            _ => memory.store(offset, size, value),
        };
        stored.map_err(|reason| reason.at(span))
    }

    /// [expr.const]p2.16: only an object that the evaluation has made can be changed.
    pub(super) fn writable(&mut self, place: Address, span: Span) -> Evaluated<&mut Memory> {
        let reason = if matches!(place.base, Base::Transient(_)) { Reason::Dangling } else { Reason::SideEffect };
        self.world.storage.memory_mut(place.base).ok_or(reason.at(span))
    }
}
