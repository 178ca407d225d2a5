//! The kinds of type.

use rcc_source::{List, Name};
use serde::{Deserialize, Serialize};

use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeKind {
    Error,
    Void,
    /// `nullptr_t`
    NullPointer,
    Integer(IntegerKind),
    Float(FloatKind),
    /// Of a floating type or, in GNU C, an integer type.
    Complex(Type),
    Vector(Vector),
    Pointer(Type),
    Array(Type, ArrayLength),
    Function(Signature),
    /// Dependent if the class is declared inside a template. A specialization that is not dependent is one too.
    Record(RecordId),
    Enum(EnumId),
    /// Stored and passed as a pointer is.
    Reference(Type, ReferenceKind),
    /// An offset, with -1 for null, or for a function a pair of words (Itanium C++ ABI 2.3).
    MemberPointer {
        class: Type,
        member: Type,
    },

    // The rest never reach the back end, except in the signature of a template that it mangles.
    /// The type of what has none: a list in brackets, a set of overloads, an expression in a template.
    Unresolved,
    Placeholder(Placeholder),
    Parameter(Position),
    /// `template<arguments>`, where one of those is dependent. The arguments of a class template are one for each
    /// parameter unless an expansion makes that impossible. An alias template is replaced by its meaning if it can be.
    Specialization(TemplateName, Arguments),
    /// `typename Q::name`
    Member(Type, Name),
    Decltype(Term),
    /// `__underlying_type`
    Underlying(Type),
    /// `pattern...`, in a list.
    Expansion(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ReferenceKind {
    Lvalue,
    Rvalue,
}

/// GNU C's `vector_size`: a power of two of real numbers, which operators work on all at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vector {
    pub element: Type,
    pub lanes: u16,
}

/// A type that an initializer will decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Placeholder {
    Auto,
    DecltypeAuto,
    /// A class template with no arguments ([dcl.type.class.deduct]).
    Class(TemplateName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ArrayLength {
    Fixed(u64),
    /// `[]`
    Unknown,
    /// Held by an unnamed `size_t` variable, which the tree assigns where the standard evaluates the length.
    Variable(LocalId),
    /// Variable, in a prototype, where it is never evaluated.
    Unspecified,
    Dependent(Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Prototype {
    Fixed,
    /// Ends in `...`.
    Variadic,
    /// `f()` before C23, and old-style definitions.
    Missing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Throws {
    #[default]
    Perhaps,
    Never,
    /// `noexcept(B)` in a type. A declared function keeps its operand in [`Function::noexcept`].
    Dependent(Term),
}

/// What C++ lets follow the parameters of a function type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Suffix {
    /// Those of the object that a member function is called on.
    pub qualifiers: Qualifiers,
    pub reference: Option<ReferenceKind>,
    pub throws: Throws,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature {
    /// `void` for a constructor or a destructor.
    pub result: Type,
    /// Adjusted and unqualified (C17 6.7.6.3p7, p8, p15). `this` is not among them.
    pub parameters: List<Type>,
    pub prototype: Prototype,
    pub suffix: Suffix,
}
