//! Types (5). Each has one entry, and a derived type is a chain of them: `const char *` is pointer → const → `char`.

use gimli::write::AttributeValue;
use gimli::{DwAte, DwTag, constants as dw};
use rcc_tree::*;

use crate::entry::{Describer, Entry, text};

const QUALIFIERS: [(Qualifiers, DwTag); 4] = [
    (Qualifiers::CONST, dw::DW_TAG_const_type),
    (Qualifiers::VOLATILE, dw::DW_TAG_volatile_type),
    (Qualifiers::RESTRICT, dw::DW_TAG_restrict_type),
    (Qualifiers::ATOMIC, dw::DW_TAG_atomic_type),
];

impl Describer<'_> {
    pub fn set_type(&mut self, entry: Entry, ty: Type) {
        if let Some(target) = self.type_entry(ty) {
            self.refer(entry, dw::DW_AT_type, target);
        }
    }

    /// `None` for `void`, which DWARF shows by saying nothing.
    pub fn type_entry(&mut self, ty: Type) -> Option<Entry> {
        if let Some(&known) = self.types.get(&ty) {
            return Some(known);
        }
        let entry = self.new_type(ty)?;
        // Where a variable length is kept depends on the function.
        if !self.tree.is_variably_modified(ty) {
            self.types.insert(ty, entry);
        }
        Some(entry)
    }

    fn new_type(&mut self, ty: Type) -> Option<Entry> {
        let tree = self.tree;
        let typedef = tree.types.typedef(ty).filter(|&id| self.stands_for(id, ty));
        // An array has its qualifiers from its element, and a typedef name may bring some.
        let implied = typedef.map_or(if tree.is_array(ty) { ty.qualifiers() } else { Qualifiers::empty() }, |id| {
            tree[id].ty.qualifiers()
        });
        if let Some(&(qualifier, tag)) = QUALIFIERS.iter().find(|&&(it, _)| (ty.qualifiers() - implied).contains(it)) {
            return Some(self.derived(tag, ty.with(ty.qualifiers() - qualifier)));
        }
        if let Some(id) = typedef {
            return Some(self.typedef(id));
        }
        Some(match tree.kind(ty) {
            TypeKind::Record(id) if ty != tree[id].ty => return self.type_entry(tree[id].ty),
            TypeKind::Enum(id) if ty != tree[id].ty => return self.type_entry(tree[id].ty),
            TypeKind::Record(id) => self.class(id),
            TypeKind::Enum(id) => self.enumeration(id),
            TypeKind::Integer(kind) => self.base_type(ty, self.integer_encoding(kind)),
            TypeKind::Float(_) => self.base_type(ty, dw::DW_ATE_float),
            TypeKind::Complex(part) if tree.is_integer(part) => self.base_type(ty, dw::DW_ATE_lo_user),
            TypeKind::Complex(_) => self.base_type(ty, dw::DW_ATE_complex_float),
            TypeKind::NullPointer => self.null_pointer(),
            TypeKind::Pointer(pointee) => self.derived(dw::DW_TAG_pointer_type, pointee),
            TypeKind::Reference(to, ReferenceKind::Lvalue) => self.derived(dw::DW_TAG_reference_type, to),
            TypeKind::Reference(to, ReferenceKind::Rvalue) => self.derived(dw::DW_TAG_rvalue_reference_type, to),
            TypeKind::MemberPointer { class, member } => self.member_pointer(class, member),
            TypeKind::Array(element, length) => self.array(element, length),
            TypeKind::Vector(Vector { element, lanes }) => {
                let entry = self.array(element, ArrayLength::Fixed(lanes.into()));
                self.set_flag(entry, dw::DW_AT_GNU_vector, true);
                entry
            }
            TypeKind::Function(signature) => self.function_type(signature, None),
            _ => return None,
        })
    }

    /// A template's parameter leaves its name on the argument, and a name may have lost some of its qualifiers.
    fn stands_for(&self, typedef: TypedefId, ty: Type) -> bool {
        let (tree, Typedef { ty: meaning, owner, .. }) = (self.tree, self.tree[typedef]);
        let is_in_template = tree.owners(owner).filter_map(Owner::class).any(|it| tree.is_dependent(tree[it].ty));
        tree.types.are_alike(meaning, ty) && ty.qualifiers().contains(meaning.qualifiers()) && !is_in_template
    }

    fn derived(&mut self, tag: DwTag, from: Type) -> Entry {
        let entry = self.add(self.root(), tag);
        self.set_type(entry, from);
        entry
    }

    /// 5.4
    pub fn typedef(&mut self, id: TypedefId) -> Entry {
        if let Some(&known) = self.typedefs.get(&id) {
            return known;
        }
        let Typedef { name, ty, span, owner, .. } = self.tree[id];
        let parent = self.entry_of_owner(owner);
        let entry = self.add_declared(parent, dw::DW_TAG_typedef, Some(name), span);
        self.typedefs.insert(id, entry);
        self.set_type(entry, ty);
        entry
    }

    fn integer_encoding(&self, kind: IntegerKind) -> DwAte {
        match (kind, self.tree.integer_scalar(kind)) {
            (IntegerKind::Char16 | IntegerKind::Char32, _) => dw::DW_ATE_UTF,
            (_, Scalar::Bool) => dw::DW_ATE_boolean,
            (_, Scalar::Signed { bytes: 1 }) => dw::DW_ATE_signed_char,
            (_, Scalar::Unsigned { bytes: 1 }) => dw::DW_ATE_unsigned_char,
            (_, Scalar::Signed { .. }) => dw::DW_ATE_signed,
            _ => dw::DW_ATE_unsigned,
        }
    }

    /// 5.1
    fn base_type(&mut self, ty: Type, encoding: DwAte) -> Entry {
        let entry = self.add(self.root(), dw::DW_TAG_base_type);
        self.set(entry, dw::DW_AT_name, text(self.tree.type_name_resolved(ty, &self.subject.unit.names)));
        self.set(entry, dw::DW_AT_encoding, AttributeValue::Encoding(encoding));
        self.set_number(entry, dw::DW_AT_byte_size, self.tree.size(ty));
        entry
    }

    /// 5.2
    fn null_pointer(&mut self) -> Entry {
        let entry = self.add(self.root(), dw::DW_TAG_unspecified_type);
        self.set(entry, dw::DW_AT_name, text("decltype(nullptr)"));
        entry
    }

    /// 5.5
    fn array(&mut self, element: Type, length: ArrayLength) -> Entry {
        let entry = self.derived(dw::DW_TAG_array_type, element);
        let indices = self.add(entry, dw::DW_TAG_subrange_type);
        self.set_type(indices, Type::SIZE);
        match length {
            ArrayLength::Fixed(count) => self.set_number(indices, dw::DW_AT_count, count),
            ArrayLength::Variable(local) if let Some(count) = self.lengths.get(&local) => {
                self.set(indices, dw::DW_AT_count, AttributeValue::Exprloc(count.clone()))
            }
            _ => {}
        }
        entry
    }

    /// 5.9
    fn enumeration(&mut self, id: EnumId) -> Entry {
        let (tree, it) = (self.tree, &self.tree[id]);
        let (parent, base) = (self.entry_of_owner(it.owner), Type::integer(it.base));
        let entry = self.add_declared(parent, dw::DW_TAG_enumeration_type, it.tag, it.span);
        self.set_type(entry, base);
        self.set_number(entry, dw::DW_AT_byte_size, it.base.bytes());
        self.set_flag(entry, dw::DW_AT_enum_class, it.is_scoped);
        for &id in &tree[it.enumerators] {
            let enumerator =
                self.add_declared(entry, dw::DW_TAG_enumerator, Some(tree[id].name), rcc_source::Span::NONE);
            self.set_constant(enumerator, tree[id].value);
        }
        entry
    }

    pub fn set_constant(&mut self, entry: Entry, value: i128) {
        let narrow =
            u64::try_from(value).map(AttributeValue::Udata).or(i64::try_from(value).map(AttributeValue::Sdata));
        self.set(entry, dw::DW_AT_const_value, narrow.unwrap_or(AttributeValue::Data16(value as u128)));
    }

    /// 5.10. The type of a member function says what `this` points to.
    fn function_type(&mut self, signature: Signature, class: Option<Type>) -> Entry {
        let entry = self.derived(dw::DW_TAG_subroutine_type, signature.result);
        self.set_flag(entry, dw::DW_AT_prototyped, signature.prototype != Prototype::Missing);
        class.into_iter().for_each(|class| _ = self.object_parameter(entry, class, signature));
        self.parameter_types(entry, signature);
        entry
    }

    pub fn parameter_types(&mut self, function: Entry, signature: Signature) {
        for &ty in self.tree.types.parameters(signature) {
            let parameter = self.add(function, dw::DW_TAG_formal_parameter);
            self.set_type(parameter, ty);
        }
        if signature.prototype == Prototype::Variadic {
            self.add(function, dw::DW_TAG_unspecified_parameters);
        }
    }

    /// The tree has no need of the type of `this` unless a body mentions it, so the pointer's entry is made here.
    pub fn object_parameter(&mut self, function: Entry, class: Type, signature: Signature) -> Entry {
        let object = class.with(signature.suffix.qualifiers);
        let pointer = self.object_pointers.get(&object).copied().unwrap_or_else(|| {
            let pointer = self.derived(dw::DW_TAG_pointer_type, object);
            *self.object_pointers.entry(object).or_insert(pointer)
        });
        let parameter = self.add(function, dw::DW_TAG_formal_parameter);
        self.refer(parameter, dw::DW_AT_type, pointer);
        self.set_flag(parameter, dw::DW_AT_artificial, true);
        self.refer(function, dw::DW_AT_object_pointer, parameter);
        parameter
    }

    /// 5.14
    fn member_pointer(&mut self, class: Type, member: Type) -> Entry {
        let entry = self.add(self.root(), dw::DW_TAG_ptr_to_member_type);
        let method = self.tree.signature(member).map(|signature| self.function_type(signature, Some(class)));
        for (attribute, target) in [
            (dw::DW_AT_type, method.or_else(|| self.type_entry(member))),
            (dw::DW_AT_containing_type, self.type_entry(self.tree.types.canonical(class))),
        ] {
            target.into_iter().for_each(|target| self.refer(entry, attribute, target));
        }
        entry
    }
}
