//! C++'s expressions ([expr]): from a form, as it is written, to its meaning.
//!
//! The rules here see only typed operands and types that are not dependent. Where C has the same rule they call it.

mod assignment;
mod bit_field;
mod cast;
mod category;
mod conditional;
mod delete;
mod literal;
mod member;
mod member_pointer;
mod name;
mod new;
mod operator;
mod pointer;
mod reinterpret;
mod runtime_type;
mod throw;

pub use name::DeclaredTypes;
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, TypeName};

/// The operands of a call or a list, copied out of the tree.
type Operands = SmallVec<[ExprId; 8]>;

impl Checker<'_> {
    /// Applies the rule for `form`, whose operands are typed and whose types are not dependent. Only `build` calls it.
    pub(crate) fn apply(&mut self, form: Form, span: Span) -> ExprId {
        match form {
            Form::Name(name) => self.id_expression(name, span),
            Form::QualifiedAddress(name) => self.qualified_address(name, span),
            Form::This(_) => self.this_pointer(span),
            Form::FunctionName => self.plain_function_name(span),
            Form::FunctionSignature => self.pretty_function_name(span),
            Form::Parenthesized(inner) => self.in_parentheses(inner, span),
            Form::Prefix(operator, operand) => self.prefix_operator(operator, operand, span),
            Form::Postfix(operator, operand) => self.postfix_operator(operator, operand, span),
            Form::Binary(operator, left, right) => self.binary_operator(operator, left, right, span),
            Form::Conditional(condition, then, otherwise) => self.cxx_conditional(condition, then, otherwise, span),
            Form::Call(callee, arguments) => self.cxx_call(callee, &Operands::from_slice(&self.tree[arguments]), span),
            Form::Member(object, access, name) => self.member_access(object, access, name, span),
            Form::Cast(kind, to, operand) => self.cxx_cast(kind, to, operand, span),
            Form::Construct(ty, values) | Form::CompoundLiteral(ty, values) => self.functional_cast(ty, values, span),
            Form::Braces(values) => self.rvalue(ExprKind::Braces(values), Type::UNRESOLVED, span),
            Form::Parentheses(values) => self.rvalue(ExprKind::Parentheses(values), Type::UNRESOLVED, span),
            Form::Designated(member, value) => self.rvalue(ExprKind::Designated(member, value), Type::UNRESOLVED, span),
            Form::Measure(query, TypeOrExpression::Type(ty)) => {
                self.measure_type(query, TypeName { ty: self.tree.without_reference(ty), lengths: None, span }, span)
            }
            Form::Measure(query, TypeOrExpression::Expression(operand)) => {
                let operand = self.unevaluated(|checker| match checker.has_class_type(operand) {
                    true => checker.materialize(operand),
                    false => checker.with_a_type(operand),
                });
                match self.tree.signature(self.type_of(operand)) {
                    Some(_) if query == SizeQuery::Size => self.bad_operand("sizeof", "an object", operand, span),
                    _ => self.measure_expression(query, operand, span),
                }
            }
            Form::TypeId(operand) => self.type_id(operand, span),
            Form::Typeof(operand) => {
                let operand = self.resolved(operand);
                self.declared_as(operand, self.type_of(operand), span)
            }
            Form::Noexcept(operand) => self.noexcept_operator(operand, span),
            Form::Trait(question, operands) => {
                let as_type = |&operand| if let Argument::Type(ty) = operand { ty } else { Type::ERROR };
                let types: SmallVec<[Type; 4]> = self.tree[operands].iter().map(as_type).collect();
                self.type_trait(question, &types, span)
            }
            Form::New { allocator, placement, ty, length, initializer } => {
                self.new_expression(new::New { allocator, placement, ty, length, initializer }, span)
            }
            Form::Delete(allocator, multiplicity, operand) => {
                self.delete_expression(allocator, multiplicity, operand, span)
            }
            Form::Throw(operand) => self.throw_expression(operand, span),
            Form::ComplexPart(part, operand) => self.complex_part(part, operand, span),
            Form::VaArg(list, ty) => self.va_arg(list, TypeName { ty, lengths: None, span }, span),
            Form::OffsetOf(member) => self.member_offset(member, span),
            Form::Expansion(_)
            | Form::PackSize(_)
            | Form::IntegerPack(_)
            | Form::RangeElement(_)
            | Form::Fold(..)
            | Form::Lambda(_)
            | Form::Statements(_) => {
                self.fail(crate::kinds::BAD_OPERAND.at(span, "this can be written only where a pack is expanded"))
            }
        }
    }

    /// A new node, so that `decltype` no longer takes it for a name.
    fn in_parentheses(&mut self, inner: ExprId, span: Span) -> ExprId {
        let mut node = Expr { span, ..self.tree[inner] };
        if let ExprKind::Overloads { usage: usage @ OverloadUse::Plain, .. } = &mut node.kind {
            *usage = OverloadUse::Parenthesized;
        }
        self.tree.expressions.push(node)
    }

    fn has_class_type(&self, expr: ExprId) -> bool {
        self.tree.record_of(self.type_of(expr)).is_some()
    }

    /// Whether `derived` has `base` among its bases, for which it is instantiated if it must be.
    fn is_derived_class(&mut self, derived: Type, base: Type, span: Span) -> bool {
        self.tree
            .record_of(derived)
            .zip(self.tree.record_of(base))
            .is_some_and(|(it, base)| self.has_base(it, base, span))
    }

    /// Whether the types differ at most in their outermost qualifiers, which for an array are its element's.
    fn differ_only_in_qualifiers(&mut self, a: Type, b: Type) -> bool {
        let [a, b] = [a, b].map(|ty| self.tree.types.requalify(ty, Qualifiers::empty()));
        self.tree.types.are_alike(a, b)
    }
}
