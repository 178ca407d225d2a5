//! C++'s enumerations, which may be scoped, or declared before they are defined ([dcl.enum]).

use std::rc::Rc;

use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, Identifier, Pattern, Preamble, RegionId, Sought, TagUse, kinds};

/// `enum [class] [attributes] [name] [: base]`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EnumHead {
    pub preamble: Preamble,
    pub qualifier: Option<Qualifier>,
    pub name: Option<Identifier>,
    pub is_scoped: bool,
    pub base: Option<Type>,
    pub attributes: Attributes,
    pub span: Span,
}

/// An enumeration between its braces.
pub struct OpenEnum {
    id: EnumId,
    outside: RegionId,
    enumerators: Vec<(EnumeratorId, Option<ExprId>)>,
}

impl Checker<'_> {
    /// `enum name`, which must already be one ([dcl.type.elab]).
    pub fn elaborated_enum(&mut self, name: WrittenName) -> Type {
        let found = match (name.qualifier, name.name) {
            (Some(Qualifier::Type(ty)), Unqualified::Identifier(word)) if self.tree.is_dependent(ty) => {
                return self.member_type(ty, word, name.span);
            }
            (Some(qualifier), _) => self.look_up_in(qualifier, name.name, Sought::Type, name.span),
            (None, _) => self.look_up(name.name, Sought::Type),
        };
        match self.tree.only(found) {
            Some(Entity::Enum(id)) if self.check_access(found.place, self.tree[found.entities][0], None, name.span) => {
                self.tree[id].ty
            }
            Some(Entity::Enum(_)) => Type::ERROR,
            _ => {
                let message = format!("`{}` has not been declared as an enumeration", self.unqualified_text(name.name));
                self.fail_type(kinds::BAD_ENUMERATION.at(name.span, message))
            }
        }
    }

    /// Declares the enumeration, or finds it again. `usage` says whether its enumerators follow.
    pub fn declare_enum(&mut self, head: &EnumHead, usage: TagUse) -> EnumId {
        let base = self.fixed_base(head);
        let earlier = self.earlier_enum(head).filter(|&it| self.agrees_with_enum(it, head, base, usage));
        let id = earlier.unwrap_or_else(|| {
            let (owner, tag) = (self.scopes.owner(), head.name.map(|it| it.name));
            let identity = Identity { abi_tags: head.attributes.abi_tags, ..self.new_identity(owner, tag) };
            let id = self.tree.add_enum(tag, owner, identity, head.span);
            let (base, is_fixed) = (base.unwrap_or(IntegerKind::UnsignedInt), base.is_some());
            self.tree.enums[id] = Enum {
                base,
                has_fixed_base: is_fixed,
                is_complete: is_fixed,
                is_scoped: head.is_scoped,
                ..self.tree[id]
            };
            if let Some(name) = head.name.filter(|_| head.qualifier.is_none()) {
                self.declare_name(name, Entity::Enum(id));
            }
            id
        });
        if usage != TagUse::Definition {
            if base.is_none() {
                self.report(
                    kinds::BAD_ENUMERATION.at(
                        head.span,
                        "an enumeration can be declared without its constants only if it has a base type",
                    ),
                );
            }
            if self.is_in_template() {
                self.remember(Pattern::Enum(Rc::new(*head), id, None), head.span);
            }
        }
        id
    }

    fn fixed_base(&mut self, head: &EnumHead) -> Option<IntegerKind> {
        if matches!(head.preamble, Preamble::Template(_)) || (head.is_scoped && head.name.is_none()) {
            self.report(
                kinds::BAD_ENUMERATION
                    .at(head.span, "an enumeration cannot be a template, and a scoped one needs a name"),
            );
        }
        let Some(base) = head.base else { return head.is_scoped.then_some(IntegerKind::Int) };
        if let TypeKind::Integer(kind) = self.tree.kind(base) {
            return Some(kind);
        }
        if !self.tree.is_dependent(base) && !self.tree.is_error(base) {
            let message =
                format!("the base of an enumeration must be an integer type, but this is {}", self.quoted(base));
            self.report(kinds::BAD_ENUMERATION.at(head.span, message));
        }
        Some(IntegerKind::Int)
    }

    fn earlier_enum(&mut self, head: &EnumHead) -> Option<EnumId> {
        let name = head.name?;
        let Some(qualifier) = head.qualifier else {
            return if let Some(Entity::Enum(id)) = self.declared_in_scope(name.name).1 { Some(id) } else { None };
        };
        let owner = self.qualifying_owner(qualifier, name.span)?;
        if let Some(Entity::Enum(id)) = self.member_tag(owner, name.name) {
            return Some(id);
        }
        let message = format!("`{}` is not declared there as an enumeration", self.text(name.name));
        self.report(kinds::BAD_ENUMERATION.at(name.span, message));
        None
    }

    fn agrees_with_enum(&mut self, id: EnumId, head: &EnumHead, base: Option<IntegerKind>, usage: TagUse) -> bool {
        let earlier = self.tree[id];
        let complaint = match () {
            _ if usage == TagUse::Definition && self.file.defined_enums.get(id) == Some(&true) => "is already defined",
            _ if earlier.is_scoped != head.is_scoped => "is scoped in only one of its declarations",
            _ if earlier.has_fixed_base.then_some(earlier.base) != base => "was declared with another base type",
            _ => return true,
        };
        let message = format!("{} {complaint}", self.quoted(earlier.ty));
        self.report(kinds::CONFLICT.at(head.span, message).note(earlier.span, "declared here"));
        true
    }

    pub fn begin_enumerators(&mut self, id: EnumId) -> OpenEnum {
        let (outside, Enum { owner, is_scoped, .. }) = (self.scopes.region(), self.tree[id]);
        *self.file.defined_enums.entry(id) = true;
        if owner != self.scopes.owner() {
            self.enter_qualified(owner);
        }
        if is_scoped {
            self.scopes.enter(Owner::Enum(id));
        }
        OpenEnum { id, outside, enumerators: Vec::new() }
    }

    /// Until the closing brace, a constant of an enumeration with no fixed base has the type of its value.
    pub fn cxx_enumerator(
        &mut self,
        open: &mut OpenEnum,
        identifier: Identifier,
        written: Option<ExprId>,
    ) -> EnumeratorId {
        let (Identifier { name, span }, enumeration) = (identifier, self.tree[open.id]);
        let previous = open.enumerators.last().map(|it| self.tree[it.0]);
        let (value, ty) = match written {
            _ if self.is_in_template() => {
                written.into_iter().for_each(|it| self.check_written(it));
                (0, enumeration.ty)
            }
            Some(written) => self.enumerator_value(&enumeration, written),
            None => self.next_enumerator_value(&enumeration, previous, span),
        };
        let enumerator = self.tree.enumerators.push(Enumerator { name, ty, span, value });
        self.declare_name(identifier, Entity::Enumerator(enumerator));
        self.add_member(Owner::Enum(open.id), name, Entity::Enumerator(enumerator), Access::Public);
        open.enumerators.push((enumerator, written));
        enumerator
    }

    fn enumerator_value(&mut self, enumeration: &Enum, written: ExprId) -> (i128, Type) {
        let (written, ty) = if enumeration.has_fixed_base {
            (written, Type::integer(enumeration.base))
        } else {
            let value = self.contextual_value(written, Tree::is_unscoped_integer);
            let ty = self.type_of(value);
            (value, self.tree.integer_kind(ty).map_or(Type::INT, Type::integer))
        };
        let is_number =
            self.tree.is_integer(self.type_of(written)) || self.tree.record_of(self.type_of(written)).is_some();
        let written = if is_number {
            written
        } else {
            self.integer_operand(written, "an enumerator's value").unwrap_or_else(|| self.zero(enumeration.span))
        };
        match self.converted_constant(written, ty, "an enumerator's value") {
            Some(ArgumentValue::Integer(value)) => (value, ty),
            _ => (0, ty),
        }
    }

    fn next_enumerator_value(&mut self, enumeration: &Enum, previous: Option<Enumerator>, span: Span) -> (i128, Type) {
        let first = if enumeration.has_fixed_base { Type::integer(enumeration.base) } else { Type::INT };
        let Some(Enumerator { value, ty, .. }) = previous else { return (0, first) };
        let (value, wider) = (value.saturating_add(1), [Type::INT, Type::UNSIGNED, Type::LONG, Type::SIZE]);
        let mut candidates = [ty].into_iter().chain(wider.into_iter().filter(|_| !enumeration.has_fixed_base));
        let holder = candidates.find(|&it| self.holds(it, value)).unwrap_or_else(|| {
            self.report(
                kinds::BAD_ENUMERATION
                    .at(span, format!("this would be {value}, which the enumeration's type cannot hold")),
            );
            ty
        });
        (value, holder)
    }

    /// The closing brace. `head` has the attributes after it too.
    pub fn end_enumerators(&mut self, OpenEnum { id, outside, enumerators }: OpenEnum, head: &EnumHead) {
        self.scopes.leave(outside);
        self.note_advice_on_type(&head.attributes, self.tree[id].span);
        let list: Vec<EnumeratorId> = enumerators.iter().map(|it| it.0).collect();
        if !self.tree[id].has_fixed_base && !self.is_in_template() {
            let base = self.smallest_base(&list, &head.attributes, head.span);
            self.tree.enums[id].base = self.tree.integer_kind(base).unwrap_or(IntegerKind::Int);
            let holds_all = |&kind: &IntegerKind| {
                list.iter().map(|&it| self.tree[it].value).all(|it| self.tree.integer_scalar(kind).wrap(it) == it)
            };
            let kinds = [IntegerKind::Int, IntegerKind::UnsignedInt, IntegerKind::Long, IntegerKind::UnsignedLong];
            self.tree.enums[id].promoted = kinds.into_iter().find(holds_all);
        }
        list.iter().for_each(|&it| self.tree.enumerators[it].ty = self.tree.enums[id].ty);
        self.tree.enums[id] =
            Enum { enumerators: self.tree.enumerator_lists.add(list), is_complete: true, ..self.tree[id] };
        if self.is_in_template() {
            self.remember(Pattern::Enum(Rc::new(*head), id, Some(enumerators.into())), head.span);
        }
        self.note_declared(Declared::Enum(id), head.span);
    }
}
