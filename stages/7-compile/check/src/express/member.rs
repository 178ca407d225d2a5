//! The parts of an object: elements and members (C17 6.5.2.1, 6.5.2.3).

use rcc_source::{Name, Span};
use rcc_tree::{Category, Expr, ExprId, ExprKind, FieldId, Qualifiers, RecordId, Type};
use smallvec::SmallVec;

use crate::lookup::closest;
use crate::{Checker, Identifier, kinds};

/// The anonymous structures and unions that lead to a member, and then the member.
pub type MemberPath = SmallVec<[FieldId; 4]>;

impl Checker<'_> {
    pub fn subscript(&mut self, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let (left, right) = (self.subscripted(left), self.value(right));
        let is_reversed = self.tree.is_integer(self.type_of(left)) && self.tree.pointee(self.type_of(right)).is_some();
        let (pointer, index) = if is_reversed { (right, left) } else { (left, right) };
        let element = self.tree.pointee(self.type_of(pointer));
        let Some(element) = element.filter(|&element| self.tree.signature(element).is_none()) else {
            return self.bad_operand("[]", "an array or a pointer", pointer, span);
        };
        match self.integer_operand(index, "an index").and_then(|index| self.index(pointer, index, span)) {
            Some(index) => self.lvalue(ExprKind::Subscript { pointer, index }, element, span),
            None => self.error_node(span),
        }
    }

    /// `record.member`, where `at` is the dot.
    pub fn member(&mut self, record: ExprId, at: Span, member: Identifier) -> ExprId {
        let ty = self.type_of(record);
        if self.tree.pointee(ty).is_some_and(|pointee| self.tree.record_of(pointee).is_some()) {
            let message = format!("{} is a pointer, so its members are reached with `->`", self.quoted(ty));
            self.report(kinds::BAD_OPERAND.at(at, message).fix(at, "->"));
            return self.pointer_member(record, at, member);
        }
        let span = self.span_of(record).to(member.span);
        let Some(id) = self.tree.record_of(ty) else {
            return self.bad_operand(".", "a structure or a union", record, at);
        };
        match self.required_member(id, ty, member) {
            Some(path) => path.into_iter().fold(record, |record, field| {
                self.check_deprecation(rcc_tree::Entity::Field(field), member.span);
                self.field(record, field, span)
            }),
            None => self.error_node(span),
        }
    }

    /// `pointer->member`, where `at` is the arrow.
    pub fn pointer_member(&mut self, pointer: ExprId, at: Span, member: Identifier) -> ExprId {
        let ty = self.type_of(pointer);
        if self.tree.record_of(ty).is_some() {
            let message = format!("{} is not a pointer, so its members are reached with `.`", self.quoted(ty));
            self.report(kinds::BAD_OPERAND.at(at, message).fix(at, "."));
            return self.member(pointer, at, member);
        }
        let pointer = self.value(pointer);
        let pointee = self.tree.pointee(self.type_of(pointer));
        match pointee.filter(|&pointee| self.tree.record_of(pointee).is_some() || self.tree.is_error(pointee)) {
            Some(pointee) => {
                let record = self.lvalue(ExprKind::Dereference(pointer), pointee, self.span_of(pointer));
                self.member(record, at, member)
            }
            None => self.bad_operand("->", "a pointer to a structure or a union", pointer, at),
        }
    }

    /// A member has the qualifiers of the object that it is part of.
    fn field(&mut self, record: ExprId, field: FieldId, span: Span) -> ExprId {
        let (whole, ty) = (self.tree[record], self.tree[field].ty);
        let (ty, category) = match whole.category {
            Category::Rvalue if !self.tree.is_array(ty) => (ty.unqualified(), Category::Rvalue),
            _ => (self.tree.types.qualify(ty, whole.ty.qualifiers() - Qualifiers::ATOMIC), Category::Lvalue),
        };
        self.tree.expressions.push(Expr { kind: ExprKind::Member { record, field }, ty, category, span })
    }

    /// The way to `member` in `record`, whose type is written `ty`. Reports it if there is none.
    pub(crate) fn required_member(&mut self, record: RecordId, ty: Type, member: Identifier) -> Option<MemberPath> {
        let path = self.find_member(record, member.name);
        if path.is_none() && self.require_complete(ty, member.span, "the object of this member") {
            let name = self.text(member.name);
            let message = format!("{} has no member named `{name}`", self.quoted(ty.unqualified()));
            let missing = kinds::NO_SUCH_MEMBER.at(member.span, message);
            let members = self.named_members(record);
            self.report(match closest(name, members.iter().map(|member| self.text(member.name))) {
                Some(meant) => missing.help(format!("did you mean `{meant}`?")).fix(member.span, meant),
                None => missing.note(self.tree[record].span, "defined here"),
            });
        }
        path
    }

    fn find_member(&self, record: RecordId, name: Name) -> Option<MemberPath> {
        let mut path = MemberPath::new();
        let mut record = Some(record);
        while let Some(holder) = record {
            let field = *self.file.members.get(&(holder, name))?;
            path.push(field);
            record = self.tree.record_of(self.tree[field].ty).filter(|_| self.tree[field].name.is_none());
        }
        Some(path)
    }

    /// The members that can be named through `record`, those of its anonymous members included (C17 6.7.2.1p13).
    pub(crate) fn named_members(&self, record: RecordId) -> Vec<Identifier> {
        self.tree[self.tree[record].fields].iter().flat_map(|&field| self.names_given_by(field)).collect()
    }

    /// A member's own name or, if it is anonymous, those of its members.
    pub(crate) fn names_given_by(&self, field: FieldId) -> SmallVec<[Identifier; 1]> {
        let field = self.tree[field];
        match (field.name, self.tree.record_of(field.ty)) {
            (Some(name), _) => [Identifier { name, span: field.span }].into(),
            (None, inner) => inner.map(|inner| self.named_members(inner)).unwrap_or_default().into(),
        }
    }
}
