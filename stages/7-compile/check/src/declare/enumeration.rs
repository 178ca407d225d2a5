//! Enumerations (C23 6.7.3.3).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{Declared, Entity, Enumerator, EnumeratorId, ExprId, IntegerKind, Packing, Type, TypeKind};

use crate::{Attributes, Checker, Identifier, TypeName, kinds};

/// The constants of an enumeration whose closing brace is still to come.
#[derive(Default)]
pub struct Enumerators(Vec<EnumeratorId>);

impl Checker<'_> {
    /// `enum tag : base`, which completes the type at once.
    pub fn enum_base(&mut self, ty: Type, base: TypeName) {
        self.since(Standard::C23, base.span, "an enumeration with a base type");
        let Some(id) = self.tree.enum_of(ty).filter(|_| !self.tree.is_error(base.ty)) else { return };
        let message = match self.tree.kind(base.ty) {
            TypeKind::Integer(kind) if !self.tree[id].is_complete || self.tree[id].base == kind => {
                let enumeration = &mut self.tree.enums[id];
                (enumeration.base, enumeration.has_fixed_base, enumeration.is_complete) = (kind, true, true);
                return;
            }
            TypeKind::Integer(_) => {
                format!("{} already has the base type `{}`", self.quoted(ty), self.tree[id].base.name())
            }
            _ => format!("the base of an enumeration must be an integer type, but this is {}", self.quoted(base.ty)),
        };
        self.report(kinds::BAD_ENUMERATION.at(base.span, message));
    }

    pub fn enumerator(&mut self, ty: Type, list: &mut Enumerators, identifier: Identifier, written: Option<ExprId>) {
        let Identifier { name, span } = identifier;
        let previous = list.0.last().map(|&previous| self.tree[previous]);
        let (value, natural) = match written {
            Some(written) => {
                (self.integer_constant(written, "an enumerator's value").unwrap_or(0), self.promoted_type_of(written))
            }
            None => previous.map_or((0, Type::INT), |previous| (previous.value.saturating_add(1), previous.ty)),
        };
        let has_fixed_base = self.tree.enum_of(ty).is_some_and(|id| self.tree[id].has_fixed_base);
        let candidates: &[Type] = match written {
            _ if has_fixed_base => &[ty],
            None if self.predates(Standard::C23) => &[Type::INT, natural],
            _ => &[Type::INT, natural, Type::LONG, Type::SIZE],
        };
        let ty =
            candidates.iter().copied().find(|&ty| self.holds(ty, value) && self.tree.size(ty) <= 8).unwrap_or_else(
                || {
                    let message =
                        format!("`{}` would be {value}, which the enumeration's type cannot hold", self.text(name));
                    self.fail_type(kinds::BAD_ENUMERATION.at(span, message))
                },
            );
        if !has_fixed_base && ty != Type::INT {
            self.since(Standard::C23, span, "an enumerator outside the range of `int`");
        }
        let enumerator = self.tree.enumerators.push(Enumerator { name, ty, span, value });
        self.bind_once(identifier, Entity::Enumerator(enumerator), ty);
        list.0.push(enumerator);
    }

    pub(super) fn holds(&self, ty: Type, value: i128) -> bool {
        self.tree.is_integer(ty) && self.tree.scalar(ty).is_some_and(|scalar| scalar.wrap(value) == value)
    }

    /// The closing brace. `span` covers the keyword and the tag.
    pub fn complete_enum(&mut self, ty: Type, Enumerators(list): Enumerators, attributes: &Attributes, span: Span) {
        self.file.being_defined.pop();
        let Some(id) = self.tree.enum_of(ty) else { return };
        self.note_advice_on_type(attributes, self.tree[id].span);
        if attributes.align.is_some() {
            self.report(
                kinds::IGNORED_ATTRIBUTE
                    .at(span, "an enumeration is aligned as its integer type is, so `aligned` is ignored"),
            );
        }
        if !self.tree[id].has_fixed_base {
            let base = self.smallest_base(&list, attributes, span);
            let base = attributes.mode.map_or(base, |mode| self.with_mode(base, mode));
            self.tree.enums[id].base = self.tree.integer_kind(base).unwrap_or(IntegerKind::Int);
            // C23 6.7.3.3p15: one value outside `int` gives them all the enumeration's type. Before, only itself.
            let all_change = self.has(Standard::C23) && list.iter().any(|&it| self.tree[it].ty != Type::INT);
            for &enumerator in &list {
                let enumerator = &mut self.tree.enumerators[enumerator];
                enumerator.ty = if enumerator.ty == Type::INT && !all_change { Type::INT } else { ty };
            }
        }
        let enumerators = self.tree.enumerator_lists.add(list);
        let enumeration = &mut self.tree.enums[id];
        (enumeration.enumerators, enumeration.is_complete, enumeration.span) = (enumerators, true, span);
        self.note(Declared::Enum(id), span);
    }

    /// As in GCC: unsigned unless a value is negative, and no narrower than `int` unless `packed`.
    pub(super) fn smallest_base(&mut self, list: &[EnumeratorId], attributes: &Attributes, span: Span) -> Type {
        use IntegerKind::*;
        let kinds = [UnsignedChar, SignedChar, UnsignedShort, Short, UnsignedInt, Int, UnsignedLong, Long];
        let allowed =
            kinds.into_iter().filter(|kind| attributes.packing == Packing::Packed || kind.rank() >= Int.rank());
        let holds_all = |&ty: &Type| {
            list.iter().all(|&it| self.tree.is_error(self.tree[it].ty) || self.holds(ty, self.tree[it].value))
        };
        allowed.map(Type::integer).find(holds_all).unwrap_or_else(|| {
            self.fail_type(
                crate::kinds::BAD_ENUMERATION.at(span, "no integer type holds all the values of this enumeration"),
            )
        })
    }
}
