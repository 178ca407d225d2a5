//! What C++ says about a function beyond its name and type.

use rcc_source::List;
use serde::{Deserialize, Serialize};

use crate::{LocalId, Operator};

rcc_source::id! {
    /// An expression that the checker reads or instantiates only when it is first needed.
    #[derive(Serialize, Deserialize)]
    pub struct LazyId;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FunctionRole {
    #[default]
    Ordinary,
    Operator(Operator),
    /// `operator""_km`, with its suffix.
    Literal(rcc_source::Name),
    /// To its result type.
    Conversion,
    Constructor,
    Destructor,
    /// Never called: its result is the class that its parameters deduce ([temp.deduct.guide]).
    DeductionGuide,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct FunctionFlags: u16 {
        /// A member that is not static, and so takes `this` before its parameters. Constructors and destructors are.
        const TAKES_THIS = 1;
        /// Declared so, or overrides one that is.
        const VIRTUAL = 1 << 1;
        const PURE = 1 << 2;
        const FINAL = 1 << 3;
        const EXPLICIT = 1 << 4;
        const CONSTEXPR = 1 << 5;
        const DELETED = 1 << 6;
        /// The compiler writes its body.
        const DEFAULTED = 1 << 7;
        /// The compiler also declared it.
        const IMPLICIT = 1 << 8;
        /// Declared by the user, and neither defaulted nor deleted there ([dcl.fct.def.default]).
        const USER_PROVIDED = 1 << 9;
        /// A special member that only copies bytes, or does nothing.
        const TRIVIAL = 1 << 10;
        /// Its type does not yet say whether it may throw. Until then, a caller must assume that it may.
        const NOEXCEPT_PENDING = 1 << 11;
        /// Its result is written after `->`, and so is substituted into after its parameters ([temp.deduct]).
        const TRAILING_RESULT = 1 << 13;
        /// A declaration of it has been a definition, though the body may not have been read.
        const DEFINED = 1 << 12;
        /// A block has declared it, other than by `using`.
        const DECLARED_IN_BLOCK = 1 << 14;
    }
}

/// A parameter, as a declaration has it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Formal {
    /// A pack's has an [`Expansion`](crate::TypeKind::Expansion) as its type.
    pub local: LocalId,
    pub default: Option<LazyId>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Function {
    pub role: FunctionRole,
    pub flags: FunctionFlags,
    /// One for each parameter of its type, from the definition once there is one.
    pub formals: List<Formal>,
    /// The operand of `noexcept(...)`, until the function's type has its value.
    pub noexcept: Option<LazyId>,
    /// The result as it was declared, if that has `auto` in it. The function's type gets the deduced one.
    pub placeholder: Option<crate::Type>,
    /// The types in `throw(A, B)`, before C++17.
    pub throws: List<crate::Argument>,
    /// The base's constructor that this one passes its arguments to ([class.inhctor.init]).
    pub inherits: Option<crate::GlobalId>,
}

impl Function {
    #[inline]
    pub fn is(&self, flags: FunctionFlags) -> bool {
        self.flags.intersects(flags)
    }
}
