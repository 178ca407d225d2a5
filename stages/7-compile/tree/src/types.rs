//! Interned types. A type keeps the typedef name that it was written with, beside what it means.

use rcc_source::{Paged, PagedPool, Rows};
use serde::{Deserialize, Serialize};

use crate::arguments::ArgumentLists;
use crate::interning::{Fingerprint, RowIndex};
use crate::*;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const ATOMIC = 8;
    }
}

/// A row of [`Types`] and, in the low four bits, its qualifiers. An array has those of its element.
///
/// `==` tells apart `size_t` and `unsigned long`; compare [`Types::canonical`] types to see through typedefs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type(u32);

impl Type {
    /// The type of whatever has already been reported as wrong. Every rule accepts it.
    pub const ERROR: Type = Type::at(0);
    pub const VOID: Type = Type::at(1);
    pub const NULL_POINTER: Type = Type::at(2);
    pub const UNRESOLVED: Type = Type::at(3);
    pub const AUTO: Type = Type::at(4);
    pub const BOOL: Type = Type::integer(IntegerKind::Bool);
    pub const CHAR: Type = Type::integer(IntegerKind::Char);
    pub const INT: Type = Type::integer(IntegerKind::Int);
    pub const UNSIGNED: Type = Type::integer(IntegerKind::UnsignedInt);
    /// Also `ptrdiff_t`.
    pub const LONG: Type = Type::integer(IntegerKind::Long);
    /// `size_t`
    pub const SIZE: Type = Type::integer(IntegerKind::UnsignedLong);
    pub const DOUBLE: Type = Type::float(FloatKind::Double);

    const fn at(row: usize) -> Type {
        Type((row as u32) << 4)
    }

    pub const fn integer(kind: IntegerKind) -> Type {
        Type::at(5 + kind as usize)
    }

    pub const fn float(kind: FloatKind) -> Type {
        Type::at(5 + IntegerKind::ALL.len() + kind as usize)
    }

    #[inline]
    fn row(self) -> usize {
        (self.0 >> 4) as usize
    }

    #[inline]
    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_truncate(self.0 as u8)
    }

    #[inline]
    pub fn is(self, qualifier: Qualifiers) -> bool {
        self.qualifiers().intersects(qualifier)
    }

    /// With exactly these qualifiers. For an array, use [`Types::requalify`].
    #[inline]
    pub fn with(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 & !15 | u32::from(qualifiers.bits()))
    }

    /// Without its qualifiers. For an array, use [`Types::requalify`], which reaches the element.
    #[inline]
    pub fn unqualified(self) -> Type {
        self.with(Qualifiers::empty())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Row {
    kind: TypeKind,
    /// The same type with no typedef names anywhere in it.
    canonical: Type,
    typedef: Option<TypedefId>,
    extent: Extent,
}

/// What a walk over all the parts of a type would find. Typedef names let a short program build a huge type.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Extent {
    pub depth: u32,
    pub parts: u32,
    /// C17 6.7.6p3: it is derived from a variable length array.
    pub is_variably_modified: bool,
    pub dependence: Dependence,
}

impl Extent {
    pub(crate) fn enclosing(self, part: Extent) -> Extent {
        Extent {
            depth: self.depth.max(part.depth + 1),
            parts: self.parts.saturating_add(part.parts).saturating_add(1),
            is_variably_modified: self.is_variably_modified || part.is_variably_modified,
            dependence: self.dependence | part.dependence,
        }
    }
}

/// The types of one unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Types {
    rows: Paged<Row>,
    parameters: PagedPool<Type>,
    index: RowIndex<Type>,
    pub(crate) argument_lists: ArgumentLists,
}

impl Types {
    /// What `ty` is, looking through typedef names.
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.rows[ty.row()].kind
    }

    #[inline]
    pub fn canonical(&self, ty: Type) -> Type {
        self.rows[ty.row()].canonical.with(ty.qualifiers())
    }

    /// Whether the two types differ at most in typedef names and outermost qualifiers.
    #[inline]
    pub fn are_alike(&self, a: Type, b: Type) -> bool {
        self.rows[a.row()].canonical == self.rows[b.row()].canonical
    }

    /// The typedef name that `ty` was written with.
    #[inline]
    pub fn typedef(&self, ty: Type) -> Option<TypedefId> {
        self.rows[ty.row()].typedef
    }

    #[inline]
    pub fn extent(&self, ty: Type) -> Extent {
        self.rows[ty.row()].extent
    }

    pub fn parameters(&self, signature: Signature) -> &[Type] {
        &self.parameters[signature.parameters]
    }

    /// `ty` under the name `typedef`.
    pub fn named(&mut self, ty: Type, typedef: TypedefId) -> Type {
        self.rows.push(Row { typedef: Some(typedef), ..self.rows[ty.row()] });
        Type::at(self.rows.count() - 1).with(ty.qualifiers())
    }

    pub fn pointer(&mut self, pointee: Type) -> Type {
        self.intern(TypeKind::Pointer(pointee))
    }

    pub fn complex(&mut self, part: Type) -> Type {
        self.intern(TypeKind::Complex(part))
    }

    pub fn vector(&mut self, vector: Vector) -> Type {
        self.intern(TypeKind::Vector(Vector { element: self.canonical(vector.element), ..vector }))
    }

    pub fn array(&mut self, element: Type, length: ArrayLength) -> Type {
        self.intern(TypeKind::Array(element, length)).with(element.qualifiers())
    }

    /// The type of a new record or enumeration, which is dependent inside a template.
    pub fn tagged(&mut self, kind: TypeKind, identity: Identity) -> Type {
        let ty = self.add(kind);
        let depth = identity.specialization.map_or(0, |it| self.extent_of(it.arguments).depth);
        self.rows[ty.row()].extent = Extent { depth, dependence: identity.dependence(), ..Extent::default() };
        ty
    }

    /// [dcl.ref]: a reference to a reference collapses, and an lvalue reference wins.
    pub fn reference(&mut self, referee: Type, kind: ReferenceKind) -> Type {
        match self.kind(referee) {
            TypeKind::Reference(_, inner) if inner == kind || inner == ReferenceKind::Lvalue => referee,
            TypeKind::Reference(referee, _) => self.intern(TypeKind::Reference(referee, kind)),
            _ => self.intern(TypeKind::Reference(referee, kind)),
        }
    }

    pub fn function(&mut self, result: Type, parameters: &[Type], prototype: Prototype) -> Type {
        self.suffixed_function(result, parameters, prototype, Suffix::default())
    }

    pub fn suffixed_function(
        &mut self,
        result: Type,
        parameters: &[Type],
        prototype: Prototype,
        suffix: Suffix,
    ) -> Type {
        let is_it = |ty: Type| {
            matches!(self.kind(ty), TypeKind::Function(it)
                if (it.result, it.prototype, it.suffix) == (result, prototype, suffix) && self.parameters(it) == parameters)
        };
        self.index.find(Fingerprint::of((result, parameters)), is_it).unwrap_or_else(|| {
            let parameters = self.parameters.add(parameters.iter().copied());
            self.add(TypeKind::Function(Signature { result, parameters, prototype, suffix }))
        })
    }

    /// The function type with `signature`, which is another's with some change.
    pub fn with_signature(&mut self, signature: Signature) -> Type {
        let parameters = self.parameters(signature).to_vec();
        self.suffixed_function(signature.result, &parameters, signature.prototype, signature.suffix)
    }

    /// `ty` with `qualifiers` added.
    #[inline]
    pub fn qualify(&mut self, ty: Type, qualifiers: Qualifiers) -> Type {
        self.requalify(ty, ty.qualifiers() | qualifiers)
    }

    /// `ty` with exactly these qualifiers. On an array they go to the element (C17 6.7.3p10).
    pub fn requalify(&mut self, ty: Type, qualifiers: Qualifiers) -> Type {
        if ty.qualifiers() == qualifiers {
            return ty;
        }
        let (element, length) = match self.kind(ty) {
            TypeKind::Array(element, length) => (element, length),
            // [dcl.ref], [dcl.fct]: qualifiers that reach these through a name are ignored.
            TypeKind::Reference(..) | TypeKind::Function(_) => return ty,
            _ => return ty.with(qualifiers),
        };
        let element = self.requalify(element, qualifiers);
        let array = self.array(element, length);
        self.typedef(ty).map_or(array, |typedef| self.named(array, typedef))
    }

    /// Any kind but a function, a record or an enumeration. It checks no rule of the language.
    pub fn intern(&mut self, kind: TypeKind) -> Type {
        let known = self.index.find(self.fingerprint(kind), |ty| self.kind(ty) == kind);
        known.unwrap_or_else(|| self.add(kind))
    }

    fn add(&mut self, kind: TypeKind) -> Type {
        let ty = Type::at(self.rows.count());
        self.rows.push(Row { kind, canonical: ty, typedef: None, extent: self.measure(kind) });
        self.enter(ty);
        self.rows[ty.row()].canonical = self.without_names(kind).unwrap_or(ty).unqualified();
        ty
    }

    fn measure(&self, kind: TypeKind) -> Extent {
        let waiting = |dependence| Extent { dependence, ..Extent::default() };
        let around = |inner: Type| Extent::default().enclosing(self.extent(inner));
        match kind {
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) => around(inner),
            TypeKind::Member(inner, _) | TypeKind::Underlying(inner) => around(inner),
            TypeKind::Array(element, ArrayLength::Variable(_) | ArrayLength::Unspecified) => {
                Extent { is_variably_modified: true, ..around(element) }
            }
            TypeKind::Array(element, ArrayLength::Dependent(length)) => {
                waiting(length.dependence).enclosing(self.extent(element))
            }
            TypeKind::Array(element, _) => around(element),
            TypeKind::Function(signature) => {
                let throws = if let Throws::Dependent(term) = signature.suffix.throws {
                    term.dependence
                } else {
                    Dependence::empty()
                };
                let parameters = self.parameters(signature).iter().map(|&ty| self.extent(ty));
                let parameters = parameters.fold(waiting(throws), Extent::enclosing);
                Extent { is_variably_modified: false, ..parameters }.enclosing(self.extent(signature.result))
            }
            TypeKind::MemberPointer { class, member } => around(class).enclosing(self.extent(member)),
            TypeKind::Placeholder(Placeholder::Class(name)) => {
                waiting(Dependence::PLACEHOLDER | self.name_dependence(name))
            }
            TypeKind::Placeholder(_) => waiting(Dependence::PLACEHOLDER),
            TypeKind::Parameter(position) => waiting(position.dependence()),
            TypeKind::Specialization(name, arguments) => {
                let dependence = Dependence::TEMPLATE | self.name_dependence(name) | self.dependence_of(arguments);
                Extent { dependence, ..self.extent_of(arguments) }
            }
            TypeKind::Decltype(term) => waiting(term.dependence),
            TypeKind::Expansion(pattern) => Extent { dependence: Dependence::TEMPLATE, ..around(pattern) },
            _ => Extent::default(),
        }
    }

    /// The type built from the canonical parts of `kind`, if it has parts.
    fn without_names(&mut self, kind: TypeKind) -> Option<Type> {
        let kind = match kind {
            TypeKind::Complex(part) => TypeKind::Complex(self.canonical(part)),
            TypeKind::Pointer(pointee) => TypeKind::Pointer(self.canonical(pointee)),
            TypeKind::Reference(referee, kind) => TypeKind::Reference(self.canonical(referee), kind),
            TypeKind::Array(element, ArrayLength::Dependent(length)) => {
                TypeKind::Array(self.canonical(element), ArrayLength::Dependent(length.to_canonical()))
            }
            TypeKind::Array(element, length) => TypeKind::Array(self.canonical(element), length),
            TypeKind::Function(Signature { result, parameters, prototype, mut suffix }) => {
                let parameters: Vec<Type> = self.parameters[parameters].iter().map(|&ty| self.canonical(ty)).collect();
                if let Throws::Dependent(term) = &mut suffix.throws {
                    *term = term.to_canonical();
                }
                return Some(self.suffixed_function(self.canonical(result), &parameters, prototype, suffix));
            }
            TypeKind::MemberPointer { class, member } => {
                TypeKind::MemberPointer { class: self.canonical(class), member: self.canonical(member) }
            }
            TypeKind::Specialization(name, arguments) => {
                TypeKind::Specialization(self.canonical_name(name), self.canonical_arguments(arguments))
            }
            TypeKind::Member(qualifier, name) => TypeKind::Member(self.canonical(qualifier), name),
            TypeKind::Decltype(term) => TypeKind::Decltype(term.to_canonical()),
            TypeKind::Underlying(ty) => TypeKind::Underlying(self.canonical(ty)),
            TypeKind::Expansion(pattern) => TypeKind::Expansion(self.canonical(pattern)),
            _ => return None,
        };
        Some(self.intern(kind))
    }

    /// Signatures are hashed by their parameters, not by where those are stored.
    fn fingerprint(&self, kind: TypeKind) -> Fingerprint {
        match kind {
            TypeKind::Function(signature) => Fingerprint::of((signature.result, self.parameters(signature))),
            _ => Fingerprint::of(kind),
        }
    }

    /// A record or an enumeration is never sought by its kind.
    fn enter(&mut self, ty: Type) {
        let kind = self.kind(ty);
        if !matches!(kind, TypeKind::Record(_) | TypeKind::Enum(_)) {
            self.index.insert(self.fingerprint(kind), ty);
        }
    }
}

impl Default for Types {
    /// Fills the first rows in the order that [`Type`]'s constants assume.
    fn default() -> Self {
        let mut types = Types {
            rows: Paged::default(),
            parameters: PagedPool::default(),
            index: RowIndex::default(),
            argument_lists: ArgumentLists::default(),
        };
        types.arguments(&[]);
        let auto = TypeKind::Placeholder(Placeholder::Auto);
        let basic = [TypeKind::Error, TypeKind::Void, TypeKind::NullPointer, TypeKind::Unresolved, auto].into_iter();
        for kind in basic.chain(IntegerKind::ALL.map(TypeKind::Integer)).chain(FloatKind::ALL.map(TypeKind::Float)) {
            types.add(kind);
        }
        types
    }
}
