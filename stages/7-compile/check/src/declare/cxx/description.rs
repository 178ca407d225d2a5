//! One C++ declarator with its specifiers applied. The parser and instantiation both declare things by these.

use rcc_source::{List, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, Identifier, Said, TemplateHead};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Description {
    pub preamble: Preamble,
    pub qualifier: Option<Qualifier>,
    /// `None` for an unnamed bit-field, and for an anonymous union or structure.
    pub name: Option<Unqualified>,
    /// Those in `f<int>`, as written.
    pub arguments: Option<Arguments>,
    /// Of the name.
    pub span: Span,
    /// `constexpr` has already made a variable's `const`. A function's has its `throws` only if that is plainly written.
    pub ty: Type,
    pub said: Said,
    pub attributes: Attributes,
    /// What only a function's declarator can say.
    pub function: FunctionDetails,
    /// A bit-field's.
    pub width: Option<ExprId>,
    /// The default initializer of a data member that is not static.
    pub default: Option<LazyId>,
    pub sequel: Sequel,
}

impl Description {
    /// One with no specifiers, and nothing after its declarator.
    pub fn of(name: Unqualified, ty: Type, span: Span) -> Description {
        Description {
            preamble: Preamble::None,
            qualifier: None,
            name: Some(name),
            arguments: None,
            span,
            ty,
            said: Default::default(),
            attributes: Default::default(),
            function: Default::default(),
            width: None,
            default: None,
            sequel: Sequel::Nothing,
        }
    }

    pub fn identifier(&self) -> Option<Identifier> {
        if let Some(Unqualified::Identifier(name)) = self.name {
            Some(Identifier { name, span: self.span })
        } else {
            None
        }
    }
}

/// What `template` says before a declaration, once the lists that belong to its qualifier are set aside.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Preamble {
    #[default]
    None,
    /// It declares a template, a partial specialization or, with no parameters, an explicit specialization.
    Template(TemplateHead),
    /// `template<>` belongs to the qualifier: this replaces a member of an instantiated class. That member may be a
    /// template, with a head of its own.
    MemberSpecialization(Option<TemplateHead>),
    /// `template` with no list.
    Instantiation,
    /// `extern template`
    ExternInstantiation,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FunctionDetails {
    /// One for each parameter, even if the type comes from a typedef name.
    pub formals: List<Formal>,
    /// Where its exception specification is, if it has one.
    pub exceptions: Option<Span>,
    /// The operand of `noexcept(...)`.
    pub noexcept: Option<LazyId>,
    /// The types in `throw(A, B)`.
    pub throws: List<Argument>,
    pub overrides: Option<Span>,
    pub is_final: Option<Span>,
    pub has_trailing_result: bool,
    pub is_deduction_guide: bool,
}

/// What follows a declarator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sequel {
    #[default]
    Nothing,
    Initializer,
    Body,
    /// `= 0`
    Pure,
    /// `= default`
    Default,
    /// `= delete`
    Delete,
}
