//! Pointers to members, as the Itanium C++ ABI represents them (2.3).
//!
//! One to data is an offset. One to a function is two words: the function's address, or one more than its place in the
//! vtable, and then what to add to `this`.

use rcc_source::Span;
use rcc_tree::*;

use super::construct::offset_in_holder;
use super::{Evaluated, Machine, MethodEntry};
use crate::address::{Address, Base};
use crate::memory::Memory;
use crate::value::Value;
use crate::{Number, Reason};

const WORD: u64 = 8;

const fn word(value: i64) -> Number {
    Number { scalar: Scalar::Signed { bytes: WORD as u8 }, bits: value as i128 }
}

/// Zero is the offset of a first member.
pub(super) const NULL_FIELD: Number = word(-1);

pub(super) fn method_in(pair: &Memory, tree: &Tree) -> Result<(MethodEntry, i64), Reason> {
    let entry = match pair.load(tree, 0, Type::LONG, None)? {
        Value::Address(Address { base: Base::Static(Target::Global(function)), .. }) => MethodEntry::Direct(function),
        other => match other.number()?.bits as i64 {
            0 => MethodEntry::Null,
            odd => MethodEntry::Slot(odd - 1),
        },
    };
    Ok((entry, pair.load(tree, WORD, Type::LONG, None)?.number()?.bits as i64))
}

fn pair_of(entry: MethodEntry, adjustment: i64) -> Result<Value, Reason> {
    let first = match entry {
        MethodEntry::Null => Value::Number(word(0)),
        MethodEntry::Direct(function) => {
            Value::Address(Address::of(Base::Static(Target::Global(function)), Span::NONE))
        }
        MethodEntry::Slot(slot) => Value::Number(word(slot + 1)),
    };
    let mut pair = Memory::zeroed(2 * WORD);
    pair.store(0, WORD, &first)?;
    pair.store_number(WORD, word(adjustment))?;
    Ok(Value::Aggregate(Box::new(pair)))
}

impl Machine<'_> {
    pub(super) fn field_pointer(&self, field: FieldId) -> Value {
        Value::Number(word(offset_in_holder(self.tree(), field) as i64))
    }

    pub(super) fn method_pointer(&self, function: GlobalId, span: Span) -> Evaluated {
        let tree = self.tree();
        let is_laid_out = tree[function].owner.class().is_some_and(|class| tree[class].layout.is_some());
        let entry = match tree[function].function.is(FunctionFlags::VIRTUAL) {
            true if !is_laid_out => return Err(Reason::Undefined(function).at(span)),
            true => MethodEntry::Slot(tree.slot_of(Callee { function, entry: EntryPoint::Complete })),
            false => MethodEntry::Direct(function),
        };
        pair_of(entry, 0).map_err(|reason| reason.at(span))
    }

    /// `object.*pointer`, for data.
    pub(super) fn member_through(&mut self, object: ExprId, pointer: ExprId, ty: Type, span: Span) -> Evaluated {
        let (object, offset) = (self.value(object)?, self.number(pointer)?);
        if offset == NULL_FIELD {
            return Err(Reason::NullPointer.at(span));
        }
        let member = object.displaced(offset.bits).map_err(|reason| reason.at(span))?;
        Ok(self.bounded(member, ty))
    }

    /// The function that `pointer` gives, and its `this`.
    pub(super) fn method_through(
        &mut self,
        this: Address,
        pointer: ExprId,
        span: Span,
    ) -> Evaluated<(GlobalId, Address)> {
        let Value::Aggregate(pair) = self.value(pointer)? else { return Err(Reason::Call.at(span)) };
        match method_in(&pair, self.tree()).map_err(|reason| reason.at(span))? {
            (MethodEntry::Direct(function), by) => {
                Ok((function, Address { offset: this.offset + by, bounds: None, ..this }))
            }
            (MethodEntry::Null, _) => Err(Reason::NullPointer.at(span)),
            (MethodEntry::Slot(_), _) => Err(Reason::RunTimeType.at(span)),
        }
    }

    /// [conv.mem], [conv.bool]
    pub(super) fn convert_member_pointer(&self, value: Value, from: Type, to: Type) -> Result<Value, Reason> {
        let tree = self.tree();
        let class =
            |ty| if let TypeKind::MemberPointer { class, .. } = tree.kind(ty) { tree.record_of(class) } else { None };
        let distance = match (class(from), class(to)) {
            (None, _) if tree.scalar(to).is_some() => return Ok(Value::Number(NULL_FIELD)),
            (None, _) => return pair_of(MethodEntry::Null, 0),
            (Some(from), Some(to)) if tree.is_base_of(from, to) => tree.base_path(to, from).offset as i64,
            (Some(from), Some(to)) if tree.is_base_of(to, from) => -(tree.base_path(from, to).offset as i64),
            _ => 0,
        };
        let method = if let Value::Aggregate(pair) = &value { Some(method_in(pair, tree)?) } else { None };
        let is_null = method.map_or_else(|| value.number() == Ok(NULL_FIELD), |(entry, _)| entry == MethodEntry::Null);
        match method {
            _ if class(to).is_none() => Ok(Value::of_bool(!is_null)),
            _ if is_null => Ok(value),
            Some((entry, adjustment)) => pair_of(entry, adjustment + distance),
            None => value.displaced(distance.into()),
        }
    }
}
