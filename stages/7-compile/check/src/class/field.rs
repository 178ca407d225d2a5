//! Data members that are not static ([class.mem], [class.bit], [class.union]).

use rcc_source::Span;
use rcc_tree::*;

use crate::declare::Site;
use crate::function::WaitingCheck;
use crate::{Checker, Description, Identifier, StorageClass, kinds};

impl Checker<'_> {
    /// A data member that is not static, or an anonymous union or structure, whose members join this class's scope.
    pub fn declare_field(&mut self, description: &Description) -> Option<FieldId> {
        let class = self.innermost_open_class()?;
        let Description { said, attributes, span, default, .. } = *description;
        let name = match (description.name, description.qualifier) {
            (None, _) => None,
            (Some(Unqualified::Identifier(name)), None) => Some(name),
            _ => {
                self.report(kinds::BAD_MEMBER.at(span, "a data member must have a plain name"));
                return None;
            }
        };
        self.check_field_specifiers(description);
        let ty = self.data_member_type(class, description);
        let width = description.width.map(|width| self.cxx_bit_field_width(width, ty, description).unwrap_or(1));
        let is_bad_bit_field = width.is_some() && !self.tree.is_integer(ty) && !self.tree.is_dependent(ty);
        let ty = if is_bad_bit_field { Type::ERROR } else { ty };
        let (align, packing, may_overlap) = (attributes.align, attributes.packing, attributes.may_overlap);
        let request = MemberRequest { name, ty, span, width: None, align, packing, may_overlap };
        let field = match width {
            Some(width) => self.add_bit_field(class, request, width),
            None => self.add_field(class, request),
        };
        let row = &mut self.tree.fields[field];
        (row.is_mutable, row.default) = (said.is(StorageClass::Mutable), default);
        match (name, self.tree.record_of(ty)) {
            (Some(name), _) => self.declare_name(Identifier { name, span }, Entity::Field(field)),
            (None, Some(anonymous)) => self.adopt_anonymous(anonymous, field),
            (None, None) => {}
        }
        if default.is_some() && self.tree[class].identity.provenance == Provenance::Written {
            self.check_later(WaitingCheck::DefaultMember(field), span);
        }
        Some(field)
    }

    fn check_field_specifiers(&mut self, description: &Description) {
        let Description { name, said, attributes, span, default, .. } = *description;
        let storage = said.storage.filter(|_| !said.is(StorageClass::Mutable)).map(|(_, span)| span);
        let forbidden = [said.thread_local, said.constexpr, said.inline, said.friend, said.is_virtual, said.explicit];
        self.forbid(&[storage, said.alignas.filter(|_| description.width.is_some())], "this data member");
        self.forbid(&forbidden, "a data member that is not `static`");
        self.check_site(&attributes, Site::Member, span);
        match (default.and(description.width), attributes.label) {
            (Some(_), _) if name.is_none() => {
                self.report(kinds::BAD_MEMBER.at(span, "a bit-field with no name has no value"))
            }
            (Some(_), _) => self.extension(span, "a default initializer for a bit-field"),
            (_, Some(_)) => self.report(kinds::BAD_MEMBER.at(span, "a data member has no symbol for `asm` to name")),
            _ => {}
        }
    }

    fn add_field(&mut self, class: RecordId, request: MemberRequest) -> FieldId {
        let field = self.tree.fields.push(Field {
            bits: request.width.map(|width| Bits { shift: 0, width }),
            access: self.current_access(),
            may_overlap: request.may_overlap,
            ..Field::new(class, request.name, request.ty, request.span)
        });
        self.open_class().fields.push((field, request));
        field
    }

    /// The bits beyond those of the type are padding, and the whole is aligned as the largest integer that fits in it
    /// (Itanium C++ ABI 2.4).
    fn add_bit_field(&mut self, class: RecordId, request: MemberRequest, width: u8) -> FieldId {
        let capacity = u8::try_from(8 * self.tree.size(request.ty)).unwrap_or(u8::MAX);
        if width <= capacity {
            return self.add_field(class, MemberRequest { width: Some(width), ..request });
        }
        let align = request.align.max(Align::new(1 << (width / 8).ilog2()));
        let field = self.add_field(class, MemberRequest { width: Some(capacity), align, ..request });
        let padding = Type::integer(IntegerKind::UnsignedInt128);
        let excess = MemberRequest { name: None, ty: padding, align: None, packing: Packing::Packed, ..request };
        self.add_field(class, MemberRequest { width: Some(width - capacity), ..excess });
        field
    }

    fn data_member_type(&mut self, class: RecordId, description: &Description) -> Type {
        let Description { ty, span, said, .. } = *description;
        let is_reference = self.tree.referee(ty).is_some();
        let problem = if self.tree.has_placeholder(ty) {
            "the type of a data member that is not `static` cannot be deduced"
        } else if said.is(StorageClass::Mutable) && (is_reference || ty.is(Qualifiers::CONST)) {
            "a `mutable` member can be neither `const` nor a reference"
        } else if is_reference && self.tree[class].kind == RecordKind::Union {
            "a member of a union cannot be a reference"
        } else if self.tree.is_variably_modified(ty) {
            "the length of an array in a class must be a constant"
        } else if self.is_flexible_array(ty) && description.default.is_some() {
            "an initializer cannot give its length to an array in a class"
        } else if self.is_flexible_array(ty) {
            self.extension(span, "a flexible array member");
            return ty;
        } else {
            let is_object =
                self.require_complete(ty, span, "this member") && self.require_concrete(ty, span, "a member");
            return if is_object { ty } else { Type::ERROR };
        };
        self.fail_type(kinds::BAD_MEMBER.at(span, problem))
    }

    /// [class.bit]. `None` if it is dependent or wrong.
    fn cxx_bit_field_width(&mut self, width: ExprId, ty: Type, description: &Description) -> Option<u8> {
        if !self.tree.is_integer(ty) && !self.tree.is_dependent(ty) && !self.tree.is_error(ty) {
            let message = format!("a bit-field must be an integer or an enumeration, but this is {}", self.quoted(ty));
            self.report(kinds::BAD_MEMBER.at(description.span, message));
            return None;
        }
        let width = self.settled(width)?;
        let (value, span) = (self.integer_constant(width, "a bit-field's width")?, self.span_of(width));
        let is_in_union = self.innermost_open_class().is_some_and(|it| self.tree[it].kind == RecordKind::Union);
        let widest = if is_in_union { 8 * i128::from(self.tree.size(ty)) } else { 128 };
        let problem = match value {
            ..0 => "a bit-field's width cannot be negative",
            0 if description.name.is_some() => "a bit-field of width 0 cannot have a name",
            _ if !self.tree.is_integer(ty) || self.tree.is_dependent(ty) => return None,
            _ if value <= widest => return u8::try_from(value).ok(),
            _ => {
                self.refuse(span, &format!("a bit-field of more than {widest} bits here"));
                return None;
            }
        };
        self.report(kinds::BAD_MEMBER.at(span, problem));
        None
    }

    fn adopt_anonymous(&mut self, anonymous: RecordId, holder: FieldId) {
        self.tree.records[anonymous].class.held_by = Some(holder);
        self.check_anonymous(anonymous);
        self.declare_members_of(anonymous);
    }

    fn declare_members_of(&mut self, anonymous: RecordId) {
        let fields = self.tree[anonymous].fields;
        for index in 0..fields.len() {
            let field = self.tree[fields][index];
            let Field { name, span, .. } = self.tree[field];
            match (name, self.anonymous_in(field)) {
                (Some(name), _) => self.declare_name(Identifier { name, span }, Entity::Field(field)),
                (None, Some(inner)) => self.declare_members_of(inner),
                (None, None) => {}
            }
        }
    }

    /// [class.union.anon]: an anonymous union holds public data and nothing else. GCC's anonymous structures also need
    /// members that no constructor or destructor has work to do for.
    pub fn check_anonymous(&mut self, anonymous: RecordId) {
        let Record { kind, span, fields, .. } = self.tree[anonymous];
        let hidden = self.tree[fields].iter().map(|&field| self.tree[field]).find(|it| it.access != Access::Public);
        if let Some(hidden) = hidden {
            self.report(kinds::BAD_MEMBER.at(hidden.span, "a member of an anonymous union must be public"));
        }
        if let Some(other) = self.specials(anonymous).other_member.filter(|&it| !self.is_in_library(it)) {
            self.report(
                kinds::BAD_MEMBER.at(other, "an anonymous union can have only data members that are not `static`"),
            );
        } else if fields.is_empty() {
            self.extension(span, "an anonymous union with no members");
        }
        if kind == RecordKind::Struct {
            self.extension(span, "an anonymous structure");
        }
        let needs_work = |field: &Field| self.class_in(field.ty).is_some_and(|it| !self.is_trivial_class(it));
        if kind == RecordKind::Struct
            && let Some(field) = self.tree[fields].iter().map(|&field| self.tree[field]).find(needs_work)
        {
            let message =
                "a member of an anonymous structure cannot have a constructor, a destructor or an `operator=`";
            self.report(kinds::BAD_MEMBER.at(field.span, message));
        }
    }

    /// The anonymous union or structure that `field` holds.
    pub(crate) fn anonymous_in(&self, field: FieldId) -> Option<RecordId> {
        self.tree.record_of(self.tree[field].ty).filter(|&inner| self.tree[inner].class.held_by == Some(field))
    }

    /// Whether `field` has a default member initializer, or is an anonymous union or structure that holds one.
    pub(super) fn has_default_member(&self, field: FieldId) -> bool {
        let holds_one =
            |inner: RecordId| self.tree[self.tree[inner].fields].iter().any(|&it| self.has_default_member(it));
        self.tree[field].default.is_some() || self.anonymous_in(field).is_some_and(holds_one)
    }

    /// The rules that concern the data members together.
    pub(super) fn check_fields(&mut self, class: RecordId) {
        let Record { kind, fields, tag, .. } = self.tree[class];
        let mut defaults = 0;
        for index in 0..fields.len() {
            let field = self.tree[fields][index];
            let Field { name, ty, span, .. } = self.tree[field];
            defaults += usize::from(kind == RecordKind::Union && self.has_default_member(field));
            let problem = if self.is_flexible_array(ty) && (kind == RecordKind::Union || index + 1 < fields.len()) {
                "an array with no length can only be the last member of a structure"
            } else if defaults == 2 && self.has_default_member(field) {
                "only one member of a union can have a default initializer"
            } else if name.is_some() && name == tag && !self.own_members(class, Unqualified::Constructor).is_empty() {
                "a member of a class with a constructor cannot have the name of the class"
            } else {
                continue;
            };
            self.report(kinds::BAD_MEMBER.at(span, problem));
        }
    }

    /// A member's default initializer, converted to its type.
    pub fn default_member(&mut self, field: FieldId, span: Span) -> ExprId {
        let Field { default: Some(lazy), ty, span: declared, .. } = self.tree[field] else {
            return self.error_node(span);
        };
        let value = self.force(lazy, span, |checker, written| {
            checker.initialize(ty, written, crate::Purpose::Initializer, declared)
        });
        self.place_closures(lazy, DefaultFor::Member(field));
        value
    }
}
