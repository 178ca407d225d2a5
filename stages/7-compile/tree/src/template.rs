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
    /// How many parameter lists enclose its own, but for `template<>`. Instantiating those does not change it.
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
    /// One for each parameter. They are canonical, except that the pattern of a function keeps its parameters' names.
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

impl Tree {
    /// What `argument` repeats, if it is `pattern...`.
    pub fn expanded_pattern(&self, argument: Argument) -> Option<Argument> {
        match argument {
            Argument::Type(ty) if let TypeKind::Expansion(pattern) = self.kind(ty) => Some(Argument::Type(pattern)),
            Argument::TemplateExpansion(name) => Some(Argument::Template(name)),
            Argument::Expression(term) => {
                let (Form::Expansion(written), Form::Expansion(canonical)) =
                    (self.form_of(term.written)?, self.form_of(term.canonical)?)
                else {
                    return None;
                };
                Some(Argument::Expression(Term { written, canonical, dependence: self.expression_dependence(written) }))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn is_expansion(&self, argument: Argument) -> bool {
        self.expanded_pattern(argument).is_some()
    }

    #[inline]
    pub fn is_dependent_argument(&self, argument: Argument) -> bool {
        self.types.argument_dependence(argument).contains(Dependence::TEMPLATE)
    }

    /// The arguments as a program writes them, with the elements of each pack in its place.
    pub fn flattened(&self, arguments: Arguments) -> impl Iterator<Item = Argument> {
        let elements = |argument| match argument {
            &Argument::Pack(elements) => &self[elements],
            single => std::slice::from_ref(single),
        };
        self[arguments].iter().flat_map(elements).copied()
    }

    /// The depth of the parameters in a list, which is not empty.
    pub fn depth_of(&self, parameters: List<TemplateParameterId>) -> u16 {
        self[self[parameters][0]].position.depth
    }

    /// The parameter that `expr` is just the name of.
    pub fn parameter_named(&self, expr: ExprId) -> Option<TemplateParameterId> {
        let Form::Name(name) = self.form_of(expr)? else { return None };
        if let Entity::Parameter(parameter) = self.only(self[name].found)? { Some(parameter) } else { None }
    }

    /// Whether `owner` is part of a template, so that each instance has its own.
    pub fn is_pattern(&self, owner: Owner) -> bool {
        let identity = match owner {
            Owner::Namespace(_) => return false,
            Owner::Class(id) => &self[id].identity,
            Owner::Enum(id) => &self[id].identity,
            Owner::Function(id) | Owner::Variable(id) => &self[id].identity,
        };
        identity.provenance == Provenance::Pattern
    }
}
