//! C++ expressions as they are written: the names are bound, and nothing else is decided.
//!
//! The parser hands each [`Form`] to the checker. Outside a template the checker applies the rules at once and gives a
//! typed node. Inside one it keeps the form, and instantiation hands it over again with new operands. So each rule
//! exists once, and none of them knows about templates.

use rcc_dialect::TypeTrait;
use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::*;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct FormId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct WrittenNameId;
}

rcc_source::id! {
    /// A lambda inside a template, which the checker keeps.
    #[derive(Serialize, Deserialize)]
    pub struct LambdaId;
}

/// What stands before the last `::` of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Qualifier {
    Namespace(NamespaceId),
    /// A class, an enumeration or a dependent type. [`Type::ERROR`] after an error.
    Type(Type),
}

/// [expr.prim.id.unqual]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unqualified {
    Identifier(Name),
    Operator(Operator),
    /// `operator""_km`, by its suffix.
    Literal(Name),
    Conversion(Type),
    Constructor,
    /// `~T`, where `T` has been found to be a type.
    Destructor(Type),
    /// `~name` after `.` or `->`, which only the object's class can explain.
    DestructorNamed(Name),
}

/// `[qualifier ::] name [<arguments>]`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WrittenName {
    pub qualifier: Option<Qualifier>,
    pub name: Unqualified,
    /// As written, and not yet matched with any template's parameters.
    pub arguments: Option<Arguments>,
    /// What it meant where it was written. Empty if the qualifier is dependent, for an unqualified name after `.` or
    /// `->`, and for a function that only its arguments will find.
    pub found: Found,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CastKind {
    /// `(T)value`
    CStyle,
    Static,
    Dynamic,
    Const,
    Reinterpret,
    /// `__builtin_bit_cast`
    Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SizeQuery {
    Size,
    Alignment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeOrExpression {
    Type(Type),
    Expression(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MemberAccess {
    Dot,
    Arrow,
}

/// Where `new` and `delete` look for their functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Allocator {
    ClassFirst,
    /// `::new`
    Global,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Multiplicity {
    One,
    Array,
}

/// How a variable, a member or a temporary is initialized ([dcl.init]). In a template each operand is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Initializer {
    Default,
    /// `= value` or `= {values}`, and likewise an argument or what `return` gives.
    Copy(ExprId),
    /// The operand is [`ExprKind::Parentheses`] or [`ExprKind::Braces`].
    Direct(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Form {
    Name(WrittenNameId),
    /// `&C::m`, with no parentheses: a pointer to a member, if `m` turns out not to be static.
    QualifiedAddress(WrittenNameId),
    /// With the pointer's type.
    This(Type),
    /// `__func__`
    FunctionName,
    /// `__PRETTY_FUNCTION__`
    FunctionSignature,
    Parenthesized(ExprId),
    Prefix(Operator, ExprId),
    /// `++` or `--`
    Postfix(Operator, ExprId),
    /// Assignments, `,` and `[]` too.
    Binary(Operator, ExprId, ExprId),
    /// GNU C may leave out the middle operand.
    Conditional(ExprId, Option<ExprId>, ExprId),
    Call(ExprId, List<ExprId>),
    Member(ExprId, MemberAccess, WrittenNameId),
    Cast(CastKind, Type, ExprId),
    /// `T(values)` or `T{values}`. The operand is `Parentheses` or `Braces`.
    Construct(Type, ExprId),
    /// GNU's `(T){values}`
    CompoundLiteral(Type, ExprId),
    Braces(List<ExprId>),
    /// The parentheses of an initializer.
    Parentheses(List<ExprId>),
    /// GNU's `.member = value`, in braces.
    Designated(Name, ExprId),
    Measure(SizeQuery, TypeOrExpression),
    TypeId(TypeOrExpression),
    Noexcept(ExprId),
    /// What `decltype` must be given to mean GNU's `typeof`, which is never a reference.
    Typeof(ExprId),
    /// The arguments are types.
    Trait(TypeTrait, Arguments),
    New {
        allocator: Allocator,
        placement: List<ExprId>,
        /// What is allocated or, if there is a length, its element.
        ty: Type,
        length: Option<ExprId>,
        /// `Parentheses` or `Braces`.
        initializer: Option<ExprId>,
    },
    Delete(Allocator, Multiplicity, ExprId),
    Throw(Option<ExprId>),
    ComplexPart(ComplexPart, ExprId),
    VaArg(ExprId, Type),
    /// The operand is members and subscripts of an object at address zero.
    OffsetOf(ExprId),

    // The rest exist only in templates, and instantiation turns them into others.
    /// `pattern...`
    Expansion(ExprId),
    /// `sizeof...`, of these arguments, some of which are expansions.
    PackSize(Arguments),
    /// GCC's `__integer_pack(n)`: the pack 0 to n - 1.
    IntegerPack(ExprId),
    /// `(left op ... op right)`. The operand with an unexpanded pack is the pattern.
    Fold(Operator, Option<ExprId>, Option<ExprId>),
    /// What a range-based `for` over the operand gives in each round.
    RangeElement(ExprId),
    Lambda(LambdaId),
    /// GNU's `({ ... })`, with its block.
    Statements(StmtId),
}

/// A part of a [`Form`] that instantiation may replace.
pub enum FormPart<'a> {
    Expression(&'a mut ExprId),
    /// Any of them may be an expansion.
    List(&'a mut List<ExprId>),
    Type(&'a mut Type),
    Name(&'a mut WrittenNameId),
    Arguments(&'a mut Arguments),
}

impl Form {
    /// Hands each part to `visit`, in the order in which they are written. The body of a lambda or a block is no part.
    pub fn each_part(&mut self, mut visit: impl FnMut(FormPart)) {
        use FormPart::{Expression, Name};
        match self {
            Form::FunctionName | Form::FunctionSignature | Form::Lambda(_) | Form::Statements(_) => {}
            Form::Name(name) | Form::QualifiedAddress(name) => visit(Name(name)),
            Form::This(ty)
            | Form::Measure(_, TypeOrExpression::Type(ty))
            | Form::TypeId(TypeOrExpression::Type(ty)) => {
                visit(FormPart::Type(ty));
            }
            Form::Parenthesized(operand)
            | Form::Prefix(_, operand)
            | Form::Postfix(_, operand)
            | Form::Designated(_, operand)
            | Form::Measure(_, TypeOrExpression::Expression(operand))
            | Form::TypeId(TypeOrExpression::Expression(operand))
            | Form::Noexcept(operand)
            | Form::Typeof(operand)
            | Form::Delete(_, _, operand)
            | Form::ComplexPart(_, operand)
            | Form::OffsetOf(operand)
            | Form::Expansion(operand)
            | Form::RangeElement(operand)
            | Form::IntegerPack(operand) => visit(Expression(operand)),
            Form::Throw(operand) => operand.iter_mut().map(Expression).for_each(visit),
            Form::Binary(_, left, right) => [left, right].into_iter().map(Expression).for_each(visit),
            Form::Fold(_, left, right) => left.iter_mut().chain(right).map(Expression).for_each(visit),
            Form::Conditional(condition, then, otherwise) => {
                std::iter::once(condition).chain(then).chain([otherwise]).map(Expression).for_each(visit);
            }
            Form::Call(callee, arguments) => {
                [Expression(callee), FormPart::List(arguments)].into_iter().for_each(visit)
            }
            Form::Member(object, _, name) => [Expression(object), Name(name)].into_iter().for_each(visit),
            Form::Cast(_, ty, operand) | Form::Construct(ty, operand) | Form::CompoundLiteral(ty, operand) => {
                [FormPart::Type(ty), Expression(operand)].into_iter().for_each(visit);
            }
            Form::VaArg(list, ty) => [Expression(list), FormPart::Type(ty)].into_iter().for_each(visit),
            Form::Braces(values) | Form::Parentheses(values) => visit(FormPart::List(values)),
            Form::Trait(_, arguments) | Form::PackSize(arguments) => visit(FormPart::Arguments(arguments)),
            Form::New { placement, ty, length, initializer, .. } => {
                visit(FormPart::List(placement));
                visit(FormPart::Type(ty));
                length.iter_mut().chain(initializer).map(Expression).for_each(visit);
            }
        }
    }
}

impl Tree {
    /// The form of an expression in a template, unless it is a literal.
    #[inline]
    pub fn form_of(&self, expr: ExprId) -> Option<Form> {
        if let ExprKind::Written(form, _) = self[expr].kind { Some(self[form]) } else { None }
    }

    #[inline]
    pub fn expression_dependence(&self, expr: ExprId) -> Dependence {
        if let ExprKind::Written(_, dependence) = self[expr].kind { dependence } else { Dependence::empty() }
    }
}
