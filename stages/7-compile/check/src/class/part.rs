//! The bases and members that a special member function works on ([special]).

use rcc_source::Span;
use rcc_tree::*;

use super::Special;
use crate::Checker;

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub subobject: Subobject,
    pub ty: Type,
    pub span: Span,
    /// The union, anonymous or not, of which it is a variant member ([class.union]).
    pub union: Option<RecordId>,
}

impl Part {
    pub fn field(self) -> Option<FieldId> {
        if let Subobject::Field(field) = self.subobject { Some(field) } else { None }
    }

    pub fn base(self) -> Option<RecordId> {
        if let Subobject::Base(base) | Subobject::VirtualBase(base) = self.subobject { Some(base) } else { None }
    }
}

impl Checker<'_> {
    /// The class that `ty` is, or is an array of.
    #[inline]
    pub(super) fn class_in(&self, ty: Type) -> Option<RecordId> {
        self.tree.record_of(self.tree.innermost_element(ty))
    }

    /// The classes of the direct bases and the data members.
    pub(super) fn direct_classes(&self, class: RecordId) -> impl Iterator<Item = RecordId> {
        let members = self.tree[self.tree[class].fields].iter().filter_map(|&it| self.class_in(self.tree[it].ty));
        self.tree.base_classes(class).map(|(_, base)| base).chain(members)
    }

    /// The bases in the order in which `special` takes them. An assignment takes the direct ones. The others take the
    /// virtual ones first, unless the class is abstract and so is never a whole object.
    pub(super) fn base_parts(&self, class: RecordId, special: Special) -> Vec<Part> {
        let part = |subobject, base: RecordId, span| Part { subobject, ty: self.tree[base].ty, span, union: None };
        let flags = self.tree[class].class.flags & (ClassFlags::HAS_VIRTUAL_BASE | ClassFlags::ABSTRACT);
        let takes_virtual = flags == ClassFlags::HAS_VIRTUAL_BASE && !special.assigns();
        let shared = if takes_virtual { self.tree.virtual_bases(class) } else { Vec::new() };
        let shared = shared.into_iter().map(|base| part(Subobject::VirtualBase(base), base, self.tree[class].span));
        let direct = self.tree.base_classes(class).filter(|(base, _)| special.assigns() || !base.is_virtual);
        shared.chain(direct.map(|(base, id)| part(Subobject::Base(id), id, base.span))).collect()
    }

    /// The bases, and then the data members, with those of each anonymous union or structure in its place.
    pub(super) fn parts(&self, class: RecordId, special: Special) -> Vec<Part> {
        let mut parts = self.base_parts(class, special);
        self.add_field_parts(class, None, &mut parts);
        parts
    }

    fn add_field_parts(&self, class: RecordId, union: Option<RecordId>, parts: &mut Vec<Part>) {
        let union = union.or((self.tree[class].kind == RecordKind::Union).then_some(class));
        for field in self.data_members(class) {
            match self.anonymous_in(field) {
                Some(inner) => self.add_field_parts(inner, union, parts),
                None => parts.push(Part { union, ..self.field_part(field) }),
            }
        }
    }

    pub(super) fn field_part(&self, field: FieldId) -> Part {
        let Field { ty, span, .. } = self.tree[field];
        Part { subobject: Subobject::Field(field), ty, span, union: None }
    }

    /// The fields that have values to initialize or to copy.
    pub(super) fn data_members(&self, class: RecordId) -> impl Iterator<Item = FieldId> {
        let holds_value = |&field: &FieldId| {
            let field = &self.tree[field];
            !field.is_padding() && !self.is_flexible_array(field.ty) && !self.tree.is_error(field.ty)
        };
        self.tree[self.tree[class].fields].iter().copied().filter(holds_value)
    }

    /// Does `work`, which constructs, assigns or destroys `part`.
    pub(super) fn on_part<T>(&mut self, part: Part, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(|context| context.base_subobject = part.base(), work)
    }

    /// As a message names it.
    pub(super) fn quoted_part(&self, part: Part) -> String {
        match part.field().map(|field| self.tree[field].name) {
            Some(Some(name)) => format!("the member `{}`", self.text(name)),
            Some(None) => format!("the member of type {}", self.quoted(part.ty)),
            None => format!("the base {}", self.quoted(part.ty)),
        }
    }
}
