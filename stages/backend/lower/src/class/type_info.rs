//! `std::type_info` objects as data (Itanium C++ ABI 2.9.5).
//!
//! Each is an object of one of the runtime's classes: that class's vtable pointer, the type's mangled name, and then
//! what the runtime needs to convert an exception or to do a `dynamic_cast`.

use hashbrown::HashSet;
use rcc_ir::{SymbolId, SymbolKind};
use rcc_tree::*;

use crate::mangle::Linked;
use crate::symbols::Symbols;
use crate::symbols::data::Words;

/// Past the offset to the top and the `type_info`.
const ADDRESS_POINT: i64 = 16;

// The flags of a class.
const HAS_REPEATED_BASE: i64 = 1;
const IS_DIAMOND_SHAPED: i64 = 2;
// Those of one of its bases, below the offset.
const IS_VIRTUAL: i64 = 1;
const IS_PUBLIC: i64 = 2;
const OFFSET_SHIFT: u32 = 8;
// Those of a pointer, above the pointee's qualifiers.
const IS_INCOMPLETE: i64 = 0x8;
const CLASS_IS_INCOMPLETE: i64 = 0x10;
const IS_NOEXCEPT: i64 = 0x40;

/// The runtime library has the objects for each basic type `T`, for `T *` and for `const T *` (2.9.2).
pub fn is_in_runtime(tree: &Tree, ty: Type) -> bool {
    let basic = tree.pointee(ty).filter(|pointee| Qualifiers::CONST.contains(pointee.qualifiers())).unwrap_or(ty);
    matches!(tree.kind(basic), TypeKind::Void | TypeKind::NullPointer | TypeKind::Integer(_) | TypeKind::Float(_))
}

impl Symbols<'_> {
    pub fn type_info(&mut self, ty: Type) -> SymbolId {
        self.linked(Linked::TypeInfo(self.tree.types.canonical(self.tree.without_reference(ty)).unqualified()))
    }

    /// Whether `ty` is, or leads through pointers to, a class that this unit knows too little about to speak for others.
    pub fn leads_to_incomplete(&self, ty: Type) -> bool {
        match self.tree.kind(ty) {
            TypeKind::Pointer(pointee) => self.leads_to_incomplete(pointee),
            TypeKind::MemberPointer { class, member } => {
                self.leads_to_incomplete(class) || self.leads_to_incomplete(member)
            }
            TypeKind::Record(_) => !self.tree.is_complete(ty),
            _ => false,
        }
    }

    pub fn type_info_words(&mut self, ty: Type) -> Words {
        let tree = self.tree;
        match tree.kind(ty) {
            TypeKind::Record(class) => self.class_words(class),
            TypeKind::Pointer(pointee) => self.pointer_words(ty, "pointer", pointee, 0),
            TypeKind::MemberPointer { class, member } => {
                let flags = if tree.is_complete(class) { 0 } else { CLASS_IS_INCOMPLETE };
                let mut words = self.pointer_words(ty, "pointer_to_member", member, flags);
                words.address(self.type_info(class), 0);
                words
            }
            TypeKind::Enum(_) => self.first_words(ty, "enum"),
            TypeKind::Array(..) => self.first_words(ty, "array"),
            TypeKind::Function(_) => self.first_words(ty, "function"),
            _ => self.first_words(ty, "fundamental"),
        }
    }

    /// The start of an object of the class `__cxxabiv1::__KIND_type_info`.
    fn first_words(&mut self, ty: Type, kind: &str) -> Words {
        let (mut words, class) = (Words::default(), format!("__{kind}_type_info"));
        let vtable = self.module.declare(&format!("_ZTVN10__cxxabiv1{}{class}E", class.len()), SymbolKind::Object);
        words.address(vtable, ADDRESS_POINT);
        words.address(self.linked(Linked::TypeName(ty)), 0);
        words
    }

    fn pointer_words(&mut self, ty: Type, kind: &str, pointee: Type, flags: i64) -> Words {
        let mut words = self.first_words(ty, kind);
        let is_noexcept = self.tree.signature(pointee).is_some_and(|it| it.suffix.throws == Throws::Never);
        let qualifiers = i64::from((pointee.qualifiers() - Qualifiers::ATOMIC).bits());
        let incompleteness = if self.leads_to_incomplete(pointee) { IS_INCOMPLETE } else { 0 };
        words.number(flags | qualifiers | incompleteness | if is_noexcept { IS_NOEXCEPT } else { 0 });
        let pointee = self.tree.types.canonical(pointee).unqualified();
        words.address(
            if is_noexcept { self.linked(Linked::ThrowingTypeInfo(pointee)) } else { self.type_info(pointee) },
            0,
        );
        words
    }

    /// That of a `noexcept` function type without its `noexcept`, which a pointer keeps among its flags.
    pub fn throwing_type_info_words(&mut self, ty: Type) -> Words {
        let (mut words, name) = (self.first_words(ty, "function"), self.linked(Linked::ThrowingTypeName(ty)));
        words.relocations[1].target = rcc_ir::Target::Symbol(name);
        words
    }

    fn class_words(&mut self, class: RecordId) -> Words {
        let (tree, ty) = (self.tree, self.tree[class].ty);
        let offset = |base| tree.offset_of_base(class, BaseClass::fixed(base)) as i64;
        match tree.base_classes(class).collect::<Vec<_>>()[..] {
            [] => self.first_words(ty, "class"),
            [(Base { access: Access::Public, is_virtual: false, .. }, base)] if offset(base) == 0 => {
                let mut words = self.first_words(ty, "si_class");
                words.address(self.type_info(tree[base].ty), 0);
                words
            }
            ref bases => {
                let mut words = self.first_words(ty, "vmi_class");
                words.number(shape(tree, class, &mut Default::default()) | (bases.len() as i64) << 32);
                for &(Base { access, is_virtual, .. }, base) in bases {
                    let (place, flags) = if is_virtual {
                        (self.tables.place_of_base_offset(class, base), IS_VIRTUAL)
                    } else {
                        (offset(base), 0)
                    };
                    words.address(self.type_info(tree[base].ty), 0);
                    words.number(place << OFFSET_SHIFT | flags | if access == Access::Public { IS_PUBLIC } else { 0 });
                }
                words
            }
        }
    }
}

/// The flags for how bases come up again in the hierarchy of `class`.
fn shape(tree: &Tree, class: RecordId, seen: &mut HashSet<(RecordId, bool)>) -> i64 {
    let mut flags = 0;
    for (Base { is_virtual, .. }, base) in tree.base_classes(class) {
        if seen.contains(&(base, !is_virtual)) {
            flags |= HAS_REPEATED_BASE;
        }
        flags |= match (seen.insert((base, is_virtual)), is_virtual) {
            (true, _) => shape(tree, base, seen),
            (false, true) => IS_DIAMOND_SHAPED,
            (false, false) if tree.class_is(base, ClassFlags::HAS_VIRTUAL_BASE) => {
                HAS_REPEATED_BASE | IS_DIAMOND_SHAPED
            }
            (false, false) => HAS_REPEATED_BASE,
        };
    }
    flags
}
