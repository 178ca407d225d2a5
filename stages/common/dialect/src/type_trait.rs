//! The questions about types that `<type_traits>` cannot answer without the compiler.
//!
//! They are those of GCC 12, up to C++17. The library uses many other `__is_` names for its own templates, so each
//! further one here would break it.

use serde::{Deserialize, Serialize};

/// How many types stand between a trait's parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Two,
    /// A type and then those of any number of arguments, which may be pack expansions.
    OneOrMore,
}

macro_rules! type_traits {
    ($($arity:ident { $($name:ident $spelling:literal)* })*) => {
        /// Each gives a `bool`. `__underlying_type`, which gives a type, is a [`Keyword`](crate::Keyword) of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum TypeTrait {
            $($($name,)*)*
        }

        impl TypeTrait {
            pub const ALL: &[TypeTrait] = &[$($(TypeTrait::$name,)*)*];

            pub fn spelling(self) -> &'static str {
                match self {
                    $($(TypeTrait::$name => $spelling,)*)*
                }
            }

            pub fn arity(self) -> Arity {
                match self {
                    $($(TypeTrait::$name)|* => Arity::$arity,)*
                }
            }
        }
    };
}

type_traits! {
    One {
        HasNothrowAssign "__has_nothrow_assign"
        HasNothrowConstructor "__has_nothrow_constructor"
        HasNothrowCopy "__has_nothrow_copy"
        HasTrivialAssign "__has_trivial_assign"
        HasTrivialConstructor "__has_trivial_constructor"
        HasTrivialCopy "__has_trivial_copy"
        HasTrivialDestructor "__has_trivial_destructor"
        HasUniqueObjectRepresentations "__has_unique_object_representations"
        HasVirtualDestructor "__has_virtual_destructor"
        IsAbstract "__is_abstract"
        IsAggregate "__is_aggregate"
        IsClass "__is_class"
        IsEmpty "__is_empty"
        IsEnum "__is_enum"
        IsFinal "__is_final"
        IsLiteralType "__is_literal_type"
        IsPod "__is_pod"
        IsPolymorphic "__is_polymorphic"
        IsStandardLayout "__is_standard_layout"
        IsTrivial "__is_trivial"
        IsTriviallyCopyable "__is_trivially_copyable"
        IsUnion "__is_union"
    }
    Two {
        IsAssignable "__is_assignable"
        IsBaseOf "__is_base_of"
        IsNothrowAssignable "__is_nothrow_assignable"
        IsSame "__is_same"
        IsTriviallyAssignable "__is_trivially_assignable"
    }
    OneOrMore {
        IsConstructible "__is_constructible"
        IsNothrowConstructible "__is_nothrow_constructible"
        IsTriviallyConstructible "__is_trivially_constructible"
    }
}
