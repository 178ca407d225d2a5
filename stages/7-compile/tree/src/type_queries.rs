//! The categories of types (C17 6.2.5).

use rcc_dialect::CharSign;

use crate::*;

impl Tree {
    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.types.kind(ty)
    }

    /// The integer type that `ty` is or, for an enumeration, is compatible with.
    #[inline]
    pub fn integer_kind(&self, ty: Type) -> Option<IntegerKind> {
        match self.kind(ty) {
            TypeKind::Integer(kind) => Some(kind),
            TypeKind::Enum(id) => Some(self.enums[id].base),
            _ => None,
        }
    }

    #[inline]
    pub fn integer_scalar(&self, kind: IntegerKind) -> Scalar {
        let bytes = kind.bytes();
        match kind {
            IntegerKind::Bool => Scalar::Bool,
            IntegerKind::Char if self.char_sign == CharSign::Unsigned => Scalar::Unsigned { bytes },
            _ if kind == kind.unsigned() => Scalar::Unsigned { bytes },
            _ => Scalar::Signed { bytes },
        }
    }

    /// The representation of a real or pointer type.
    #[inline]
    pub fn scalar(&self, ty: Type) -> Option<Scalar> {
        match self.kind(ty) {
            TypeKind::Float(kind) => Some(Scalar::Float(kind.format())),
            TypeKind::Pointer(_) | TypeKind::NullPointer | TypeKind::Reference(..) => Some(Scalar::Pointer),
            TypeKind::MemberPointer { member, .. } => {
                self.signature(member).is_none().then_some(Scalar::Signed { bytes: 8 })
            }
            _ => self.integer_kind(ty).map(|kind| self.integer_scalar(kind)),
        }
    }

    #[inline]
    pub fn is_error(&self, ty: Type) -> bool {
        self.types.are_alike(ty, Type::ERROR)
    }

    #[inline]
    pub fn is_void(&self, ty: Type) -> bool {
        self.types.are_alike(ty, Type::VOID)
    }

    #[inline]
    pub fn is_integer(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_) | TypeKind::Enum(_))
    }

    /// `enum class`
    pub fn is_scoped_enumeration(&self, ty: Type) -> bool {
        self.enum_of(ty).is_some_and(|id| self.enums[id].is_scoped)
    }

    /// What C++ lets stand for a number, such as an array's length, with no cast.
    pub fn is_unscoped_integer(&self, ty: Type) -> bool {
        self.is_integer(ty) && !self.is_scoped_enumeration(ty)
    }

    #[inline]
    pub fn is_unsigned_integer(&self, ty: Type) -> bool {
        self.integer_kind(ty).is_some_and(|kind| !self.integer_scalar(kind).is_signed())
    }

    #[inline]
    pub fn is_real(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Integer(_) | TypeKind::Enum(_) | TypeKind::Float(_))
    }

    #[inline]
    pub fn is_arithmetic(&self, ty: Type) -> bool {
        self.is_real(ty) || self.complex_part(ty).is_some()
    }

    #[inline]
    pub fn is_scalar(&self, ty: Type) -> bool {
        self.is_arithmetic(ty)
            || matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::NullPointer | TypeKind::MemberPointer { .. })
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array(..))
    }

    #[inline]
    pub fn complex_part(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Complex(part) = self.kind(ty) { Some(part) } else { None }
    }

    #[inline]
    pub fn vector(&self, ty: Type) -> Option<Vector> {
        if let TypeKind::Vector(vector) = self.kind(ty) { Some(vector) } else { None }
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    #[inline]
    pub fn signature(&self, ty: Type) -> Option<Signature> {
        if let TypeKind::Function(signature) = self.kind(ty) { Some(signature) } else { None }
    }

    #[inline]
    pub fn record_of(&self, ty: Type) -> Option<RecordId> {
        if let TypeKind::Record(record) = self.kind(ty) { Some(record) } else { None }
    }

    pub fn enum_of(&self, ty: Type) -> Option<EnumId> {
        if let TypeKind::Enum(id) = self.kind(ty) { Some(id) } else { None }
    }

    #[inline]
    pub fn referee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Reference(referee, _) = self.kind(ty) { Some(referee) } else { None }
    }

    #[inline]
    pub fn without_reference(&self, ty: Type) -> Type {
        self.referee(ty).unwrap_or(ty)
    }

    /// Whether the two differ at most in typedef names.
    #[inline]
    pub fn are_same(&self, a: Type, b: Type) -> bool {
        self.types.canonical(a) == self.types.canonical(b)
    }

    #[inline]
    pub fn is_dependent(&self, ty: Type) -> bool {
        self.types.extent(ty).dependence.contains(Dependence::TEMPLATE)
    }

    #[inline]
    pub fn has_placeholder(&self, ty: Type) -> bool {
        self.types.extent(ty).dependence.contains(Dependence::PLACEHOLDER)
    }

    /// Whether `ty` is an object type whose size is known, if only at run time (C17 6.2.5p1).
    pub fn is_complete(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Array(_, ArrayLength::Unknown) => false,
            TypeKind::Record(id) => self.records[id].layout.is_some(),
            TypeKind::Enum(id) => self.enums[id].is_complete,
            _ => true,
        }
    }

    /// Whether the size of `ty` is known only at run time.
    pub fn has_variable_size(&self, ty: Type) -> bool {
        match self.kind(ty) {
            TypeKind::Array(_, ArrayLength::Variable(_) | ArrayLength::Unspecified) => true,
            TypeKind::Array(element, _) => self.is_variably_modified(element) && self.has_variable_size(element),
            _ => false,
        }
    }

    #[inline]
    pub fn is_variably_modified(&self, ty: Type) -> bool {
        self.types.extent(ty).is_variably_modified
    }
}
