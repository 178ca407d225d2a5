//! Templates, their parameters and their arguments ([temp]).

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::*;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct TemplateId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct TemplateParameterId;
}

rcc_source::id! {
    /// An interned list of template arguments. As with types, `==` tells typedef names apart.
    #[derive(Serialize, Deserialize)]
    pub struct Arguments;
}

impl Arguments {
    pub const EMPTY: Arguments = Arguments::at(0);
}

/// All that a parameter's identity comes to ([temp.over.link]).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// How many parameter lists enclose its own, counting `template<>`. Instantiating those does not change it.
    pub depth: u16,
    pub index: u16,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ParameterKind {
    /// With the type that its name stands for.
    Type(Type),
    /// With the type of the value, or of each value of a pack.
    Value(Type),
    Template(List<TemplateParameterId>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TemplateParameter {
    pub name: Option<Name>,
    pub position: Position,
    pub kind: ParameterKind,
    pub default: Option<Argument>,
    pub span: Span,
}

/// The declaration after `template<...>`, whose types and expressions may be dependent.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Templated {
    Class(RecordId),
    Function(GlobalId),
    Variable(GlobalId),
    Alias(TypedefId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Template {
    pub name: Name,
    pub owner: Owner,
    pub parameters: List<TemplateParameterId>,
    pub pattern: Templated,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TemplateName {
    Template(TemplateId),
    Parameter(Position),
    /// `Q::template name`, where `Q` is dependent.
    Member(Type, Name),
}

/// A dependent expression where it is part of a type or a template argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Term {
    pub written: ExprId,
    /// The first expression of the unit with the same structure ([temp.over.link]). A canonical type holds it twice.
    pub canonical: ExprId,
    pub dependence: Dependence,
}

/// The value of a template argument that is not a type ([temp.arg.nontype]).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ArgumentValue {
    Integer(i128),
    Null,
    /// A pointer or a reference to it, or a pointer to that member function.
    Global(GlobalId),
    Field(FieldId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Argument {
    Type(Type),
    /// Converted to its parameter's type.
    Value(Type, ArgumentValue),
    /// Dependent, or not yet matched with a parameter.
    Expression(Term),
    Template(TemplateName),
    /// `TT...`. The other kinds have an expansion as their type or expression.
    TemplateExpansion(TemplateName),
    /// All that a parameter pack stands for.
    Pack(Arguments),
}

/// Says that a class, a function or a variable is `template<arguments>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Specialization {
    /// Never a partial specialization.
    pub template: TemplateId,
    /// One for each parameter, and canonical.
    pub arguments: Arguments,
}

/// Whether a class, a function or a variable comes from a template, as a specialization or as a member of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    /// Also an explicit specialization.
    #[default]
    Written,
    /// It is part of a template, and so never reaches the back end.
    Pattern,
    /// Every unit that uses it has a copy.
    Instantiated,
    /// `extern template`: another unit has it.
    InstantiatedElsewhere,
    /// `template` with no `extern`: this unit has it, used or not.
    ExplicitlyInstantiated,
}

bitflags::bitflags! {
    /// What a type, an argument or an expression still waits for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Dependence: u8 {
        /// A template parameter is involved in it, in any way at all.
        const TEMPLATE = 1;
        /// It names a pack outside any `...`.
        const UNEXPANDED_PACK = 1 << 1;
        /// It has `auto` in it, or a class template with no arguments.
        const PLACEHOLDER = 1 << 2;
    }
}

impl Position {
    pub fn dependence(self) -> Dependence {
        if self.is_pack { Dependence::TEMPLATE | Dependence::UNEXPANDED_PACK } else { Dependence::TEMPLATE }
    }
}
