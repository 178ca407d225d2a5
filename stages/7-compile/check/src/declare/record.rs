//! The members of structures and unions (C17 6.7.2.1).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{
    ArrayLength, Declared, ExprId, IntegerKind, MemberRequest, Qualifiers, RecordId, RecordKind, RecordRequest, Type,
    TypeKind,
};

use super::attributes::Site;
use super::declarator::Role;
use crate::{Attributes, Checker, Declarator, Specifiers, kinds};

/// The members of a record whose closing brace is still to come.
#[derive(Default)]
pub struct Members(pub(super) Vec<MemberRequest>);

impl Checker<'_> {
    pub fn member_declarator(
        &mut self,
        members: &mut Members,
        specifiers: &mut Specifiers,
        declarator: &Declarator,
        width: Option<ExprId>,
    ) {
        let said = specifiers.said;
        let storage = said.storage.map(|(_, span)| span);
        let alignas = said.alignas.filter(|_| width.is_some());
        self.forbid(&[storage, said.thread_local, said.constexpr, said.inline, said.noreturn, alignas], "this member");
        let span = declarator.name_span();
        let declared = self.derive(specifiers, declarator, Role::Member);
        let ty = self.field_type(declared.ty, span);
        if declared.lengths.is_some() && !self.tree.is_error(ty) {
            self.report(self.missing_extension(span, "a member whose type has a variable length"));
        }
        let attributes = specifiers.attributes.and(declarator.attributes);
        self.check_site(&attributes, Site::Member, span);
        self.check_alignas(specifiers, ty);
        let name = declarator.name.map(|it| it.name);
        let width = width.map(|width| self.bit_field_width(width, ty, declarator).unwrap_or(1));
        let ty = if width.is_some() && !self.tree.is_integer(ty) { Type::ERROR } else { ty };
        members.0.push(MemberRequest {
            name,
            ty,
            span,
            width,
            align: attributes.align,
            packing: attributes.packing,
            may_overlap: false,
        });
    }

    fn field_type(&mut self, ty: Type, span: Span) -> Type {
        if self.tree.has_variable_size(ty) {
            self.report(self.missing_extension(span, "a member of variable length"));
            return Type::ERROR;
        }
        if self.is_flexible_array(ty) || self.require_complete(ty, span, "this member") { ty } else { Type::ERROR }
    }

    /// C17 6.7.2.1p4, p5
    fn bit_field_width(&mut self, width: ExprId, ty: Type, declarator: &Declarator) -> Option<u8> {
        let value = self.integer_constant(width, "a bit-field's width")?;
        let capacity = match self.tree.integer_kind(ty).filter(|_| !ty.is(Qualifiers::ATOMIC)) {
            Some(IntegerKind::Bool) => 1,
            Some(kind) => 8 * kind.bytes(),
            None if self.tree.is_error(ty) => return None,
            None => {
                let message =
                    format!("a bit-field must have a plain integer type, but this has type {}", self.quoted(ty));
                self.report(kinds::BAD_MEMBER.at(declarator.name_span(), message));
                return None;
            }
        };
        let message = match u8::try_from(value) {
            Ok(0) if declarator.name.is_some() => "a bit-field of width 0 cannot have a name".to_owned(),
            Ok(width) if width <= capacity => return Some(width),
            _ => format!("a bit-field of type {} cannot be {value} bits wide; it has {capacity}", self.quoted(ty)),
        };
        self.report(kinds::BAD_MEMBER.at(self.span_of(width), message));
        None
    }

    /// A member declaration with no declarator, which must be a structure or a union with no tag (C17 6.7.2.1p13).
    pub fn anonymous_member(&mut self, members: &mut Members, specifiers: &mut Specifiers) {
        let (ty, span) = (specifiers.ty, specifiers.span);
        let is_anonymous = self.tree.types.typedef(ty).is_none()
            && self.tree.record_of(ty).is_some_and(|it| self.tree[it].tag.is_none());
        if is_anonymous {
            self.since(Standard::C11, span, "an anonymous structure or union");
            self.member_declarator(members, specifiers, &Declarator { span, ..Declarator::default() }, None);
        } else if !self.tree.is_error(ty) {
            self.report(kinds::EMPTY_DECLARATION.at(span, "this declares no member"));
        }
    }

    /// The closing brace. `span` covers the keyword and the tag.
    pub fn complete_record(&mut self, ty: Type, Members(members): Members, attributes: &Attributes, span: Span) {
        self.file.being_defined.pop();
        let Some(record) = self.tree.record_of(ty) else { return };
        self.note_advice_on_type(attributes, self.tree[record].span);
        self.check_members(record, &members, span);
        let request =
            RecordRequest { align: attributes.align, packing: attributes.packing, ceiling: self.file.pragmas.packing };
        self.tree.lay_out(record, &members, request);
        self.within_size_limit(ty, span);
        self.tree.records[record].span = span;
        self.tree.records[record].has_const_member = members.iter().any(|member| self.is_partly_const(member.ty));
        if attributes.is_transparent {
            self.make_transparent(ty, span);
        }
        self.excuse_aliasing_union(record, attributes);
        self.index_members(record);
        self.note(Declared::Record(record), span);
    }

    /// C17 6.7.2.1p3, p8
    fn check_members(&mut self, record: RecordId, members: &[MemberRequest], span: Span) {
        let named = members.iter().filter(|member| member.name.is_some() || member.width.is_none()).count();
        if named == 0 {
            self.extension(span, "a structure or a union with no named members");
        }
        let is_union = self.tree[record].kind == RecordKind::Union;
        for (index, member) in members.iter().enumerate() {
            if !is_union && self.has_flexible_member(member.ty) {
                self.extension(member.span, "a member that ends in a flexible array member");
            }
            if self.is_flexible_array(member.ty) {
                self.since(Standard::C99, member.span, "a flexible array member");
                if is_union || index + 1 < members.len() || named == 1 {
                    let message = "an array with no length can only be the last of several members of a structure";
                    self.report(kinds::BAD_MEMBER.at(member.span, message));
                }
            }
        }
    }

    fn index_members(&mut self, record: RecordId) {
        for index in 0..self.tree[record].fields.len() {
            let field = self.tree[self.tree[record].fields][index];
            for member in self.names_given_by(field) {
                if let Some(earlier) = self.file.members.insert((record, member.name), field) {
                    let message = format!("there is already a member named `{}`", self.text(member.name));
                    self.report(
                        kinds::REDEFINITION
                            .at(member.span, message)
                            .note(self.tree[earlier].span, "first declared here"),
                    );
                }
            }
        }
    }

    /// The `transparent_union` attribute, which is sound only if every member travels as the whole union would.
    pub(super) fn make_transparent(&mut self, ty: Type, span: Span) {
        let is_plain_word = |member| {
            self.tree.size(member) == self.tree.size(ty)
                && (self.tree.is_integer(member) || self.tree.pointee(member).is_some())
        };
        let union = self.tree.record_of(ty).filter(|&it| self.tree[it].kind == RecordKind::Union);
        match union
            .filter(|&it| self.tree[self.tree[it].fields].iter().all(|&field| is_plain_word(self.tree[field].ty)))
        {
            Some(union) => self.tree.records[union].is_transparent = true,
            None => {
                let message = "only a union of pointers or integers of one size can be transparent";
                self.report(kinds::IGNORED_ATTRIBUTE.at(span, message));
            }
        }
    }

    pub(crate) fn is_flexible_array(&self, ty: Type) -> bool {
        matches!(self.tree.kind(ty), TypeKind::Array(_, ArrayLength::Unknown))
    }

    pub(super) fn has_flexible_member(&self, ty: Type) -> bool {
        let last = self.tree.record_of(ty).and_then(|record| self.tree[self.tree[record].fields].last());
        last.is_some_and(|&field| self.is_flexible_array(self.tree[field].ty))
    }

    /// C17 6.7.5p5
    pub(super) fn check_alignas(&mut self, specifiers: &Specifiers, ty: Type) {
        if let (Some(span), Some(align)) = (specifiers.said.alignas, specifiers.attributes.align)
            && align < self.tree.align(ty)
        {
            let message = format!("`_Alignas` cannot make {} less aligned than it is", self.quoted(ty));
            self.report(kinds::BAD_ALIGNMENT.at(span, message));
        }
    }
}
