//! The kinds of class that the standard and the ABI tell apart ([class], [basic.types], Itanium C++ ABI 1.1).

use rcc_dialect::Standard;
use rcc_tree::*;

use super::special::{SpecialSet, Specials};
use crate::Checker;

const DYNAMIC: ClassFlags = ClassFlags::POLYMORPHIC.union(ClassFlags::HAS_VIRTUAL_BASE);

impl Checker<'_> {
    pub(super) fn settle_properties(&mut self, class: RecordId) {
        let (is_immovable, initializes_all) = (self.is_immovable_class(class), self.initializes_all(class));
        *self.classes.specials.entry(class) = Specials { is_immovable, initializes_all, ..self.specials(class) };
        let constructors = self.own_members(class, Unqualified::Constructor);
        let constructors = self.tree[constructors].iter().filter_map(|it| self.tree.function_of(it.entity));
        let constructors: FunctionFlags = constructors.map(|it| self.tree[it].function.flags).collect();
        let nontrivial = self.specials(class).nontrivial;
        let is_aggregate = self.is_aggregate_class(class, constructors);
        let has_mutable_member = self.fields_of(class).any(|field| field.is_mutable)
            || self.direct_classes(class).any(|part| self.tree.class_is(part, ClassFlags::HAS_MUTABLE_MEMBER));
        let properties = [
            (ClassFlags::EMPTY, self.is_empty_class(class)),
            (ClassFlags::AGGREGATE, is_aggregate),
            (ClassFlags::POD_FOR_LAYOUT, is_aggregate && self.is_plain_for_layout(class)),
            (ClassFlags::PASSED_BY_ADDRESS, self.is_nontrivial_for_calls(class)),
            (ClassFlags::NEEDS_DESTRUCTION, nontrivial.contains(SpecialSet::DESTRUCTOR)),
            (ClassFlags::STANDARD_LAYOUT, self.has_standard_layout(class)),
            (ClassFlags::TRIVIALLY_COPYABLE, (nontrivial - SpecialSet::DEFAULT_CONSTRUCTOR).is_empty()),
            (ClassFlags::LITERAL, self.is_literal_class(class, is_aggregate, constructors)),
            (ClassFlags::HAS_MUTABLE_MEMBER, has_mutable_member),
        ];
        for (flag, holds) in properties {
            self.tree.records[class].class.flags.set(flag, holds);
        }
    }

    fn fields_of(&self, class: RecordId) -> impl Iterator<Item = &Field> {
        self.tree[self.tree[class].fields].iter().map(|&field| &self.tree[field])
    }

    fn valued_fields(&self, class: RecordId) -> impl Iterator<Item = &Field> {
        self.fields_of(class).filter(|field| !field.is_padding())
    }

    fn all_parts_are(&self, class: RecordId, flag: ClassFlags) -> bool {
        self.direct_classes(class).all(|part| self.tree.class_is(part, flag))
    }

    /// As the ABI has it. Unlike [meta.unary.prop], that includes a union with no members.
    fn is_empty_class(&self, class: RecordId) -> bool {
        let is_union = self.tree[class].kind == RecordKind::Union;
        let takes_no_room = |field: &Field| match field.bits {
            Some(bits) => bits.width == 0,
            None => !is_union && field.may_overlap && self.tree.record_of(field.ty).is_some(),
        };
        !self.tree.class_is(class, DYNAMIC)
            && self.fields_of(class).all(takes_no_room)
            && self.all_parts_are(class, ClassFlags::EMPTY)
    }

    /// [dcl.init.aggr]. `constructors` is all that any constructor is.
    fn is_aggregate_class(&self, class: RecordId, constructors: FunctionFlags) -> bool {
        let allows_base = |(base, _): (Base, RecordId)| base.access == Access::Public && self.has(Standard::Cxx17);
        let allows_member =
            |field: &Field| field.access == Access::Public && (field.default.is_none() || self.has(Standard::Cxx14));
        !constructors.intersects(FunctionFlags::USER_PROVIDED | FunctionFlags::EXPLICIT)
            && !self.tree.class_is(class, DYNAMIC | ClassFlags::CLOSURE)
            && self.constructor_sources(class).is_empty()
            && self.tree.base_classes(class).all(allows_base)
            && self.valued_fields(class).all(allows_member)
    }

    /// Whether an aggregate is a POD as C++03 had them.
    fn is_plain_for_layout(&self, class: RecordId) -> bool {
        let is_plain =
            |field: &Field| field.default.is_none() && !field.may_overlap && self.tree.referee(field.ty).is_none();
        self.tree[class].class.bases.is_empty()
            && !self.specials(class).provided.intersects(SpecialSet::COPY_ASSIGNMENT | SpecialSet::DESTRUCTOR)
            && self.fields_of(class).all(is_plain)
            && self.all_parts_are(class, ClassFlags::POD_FOR_LAYOUT)
    }

    /// A copy, a move or the destructor is not trivial, or there is no way to copy or move it.
    fn is_nontrivial_for_calls(&self, class: RecordId) -> bool {
        let specials = self.specials(class);
        let constructors = SpecialSet::COPY_CONSTRUCTOR | SpecialSet::MOVE_CONSTRUCTOR;
        specials.nontrivial.intersects(constructors | SpecialSet::DESTRUCTOR) || specials.is_immovable
    }

    /// Whether all its copy and move constructors are deleted, by the user or because a part's are.
    fn is_immovable_class(&self, class: RecordId) -> bool {
        let Specials { declared, undeleted, provided, .. } = self.specials(class);
        let constructors = SpecialSet::COPY_CONSTRUCTOR | SpecialSet::MOVE_CONSTRUCTOR;
        let has_implicit_copy = !declared.intersects(SpecialSet::MOVES | SpecialSet::COPY_CONSTRUCTOR);
        !(has_implicit_copy || undeleted.intersects(constructors))
            || (!provided.intersects(constructors)
                && self.direct_classes(class).any(|it| self.specials(it).is_immovable))
    }

    /// [class]
    fn has_standard_layout(&self, class: RecordId) -> bool {
        let access = self.valued_fields(class).next().map(|first| first.access);
        if self.tree.class_is(class, DYNAMIC)
            || !self.all_parts_are(class, ClassFlags::STANDARD_LAYOUT)
            || self
                .valued_fields(class)
                .any(|field| Some(field.access) != access || self.tree.referee(field.ty).is_some())
        {
            return false;
        }
        let Record { fields, class: Class { bases, .. }, .. } = self.tree[class];
        let direct = || self.tree.base_classes(class).map(|(_, base)| base);
        let with_members = direct().filter(|&base| !self.tree.class_is(base, ClassFlags::EMPTY)).count();
        let has_repeated_base =
            || direct().map(|base| 1 + self.all_bases(base).len()).sum::<usize>() > self.all_bases(class).len();
        let first_member = |&class: &RecordId| self.class_in(self.valued_fields(class).next()?.ty);
        let starts_with_a_base =
            || std::iter::successors(first_member(&class), first_member).any(|it| self.tree.is_base_of(it, class));
        bases.is_empty()
            || (with_members + usize::from(!fields.is_empty()) <= 1
                && !(bases.len() > 1 && has_repeated_base())
                && !starts_with_a_base())
    }

    /// [basic.types]
    fn is_literal_class(&self, class: RecordId, is_aggregate: bool, constructors: FunctionFlags) -> bool {
        let specials = self.specials(class);
        let can_be_made = is_aggregate
            || constructors.contains(FunctionFlags::CONSTEXPR)
            || (specials.present - specials.provided).contains(SpecialSet::DEFAULT_CONSTRUCTOR)
            || !self.constructor_sources(class).is_empty()
            || (self.tree.class_is(class, ClassFlags::CLOSURE) && self.has(Standard::Cxx17));
        let is_literal = |field: &Field| self.is_literal_type(field.ty) && !field.ty.is(Qualifiers::VOLATILE);
        let has_literal_parts = match self.tree[class].kind {
            RecordKind::Union => self.tree[class].fields.is_empty() || self.fields_of(class).any(is_literal),
            RecordKind::Struct => {
                self.fields_of(class).all(is_literal) && self.all_parts_are(class, ClassFlags::LITERAL)
            }
        };
        can_be_made
            && has_literal_parts
            && !specials.nontrivial.contains(SpecialSet::DESTRUCTOR)
            && !self.tree.class_is(class, ClassFlags::HAS_VIRTUAL_BASE)
    }

    /// [basic.types], for a complete type.
    pub fn is_literal_type(&self, ty: Type) -> bool {
        self.class_in(ty).is_none_or(|class| self.tree.class_is(class, ClassFlags::LITERAL))
    }

    /// [dcl.init]: whether default-initialization gives all of an object a value, as it must if that is `const`.
    pub fn is_const_default_constructible(&self, ty: Type) -> bool {
        self.class_in(ty).is_some_and(|class| self.specials(class).initializes_all)
    }

    fn initializes_all(&self, class: RecordId) -> bool {
        let specials = self.specials(class);
        let has_value =
            |field| self.has_default_member(field) || self.is_const_default_constructible(self.tree[field].ty);
        let mut members = self.data_members(class).peekable();
        !(specials.present - specials.provided).contains(SpecialSet::DEFAULT_CONSTRUCTOR)
            || match self.tree[class].kind {
                RecordKind::Union => members.peek().is_none() || members.any(|field| self.has_default_member(field)),
                RecordKind::Struct => {
                    members.all(has_value)
                        && self.tree.base_classes(class).all(|(base, _)| self.is_const_default_constructible(base.ty))
                }
            }
    }
}
