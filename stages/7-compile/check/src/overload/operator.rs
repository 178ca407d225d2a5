//! Operators whose operands are classes or enumerations ([over.match.oper]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::candidate::{Rejected, Rejection, Terms};
use super::invoke::CallStyle;
use super::{Contender, Contest, Subject};
use crate::{Checker, Sought};

/// What an operator means for its operands.
pub enum Operation {
    /// A call of an operator function, or an error that has been reported.
    Overloaded(ExprId),
    /// The built-in operator, on operands that are converted from their classes if a built-in candidate won. Those
    /// for which nothing is viable are left as they are, for the built-in rule to report.
    BuiltIn(ExprId, Option<ExprId>),
}

pub(super) fn assigns(operator: Operator) -> bool {
    use Operator::*;
    matches!(
        operator,
        Assign
            | PlusAssign
            | MinusAssign
            | StarAssign
            | SlashAssign
            | PercentAssign
            | CaretAssign
            | AmpAssign
            | PipeAssign
            | ShiftLeftAssign
            | ShiftRightAssign
    )
}

impl Checker<'_> {
    /// [over.match.oper], for all operators but `()`, `new` and `delete`. A postfix one has the right operand 0. For `->`
    /// it is one step.
    pub fn overloaded_operator(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: Option<ExprId>,
        span: Span,
    ) -> Operation {
        let kinds = [Some(left), right].map(|operand| operand.map(|it| self.tree.kind(self.type_of(it))));
        let has = |test: fn(&TypeKind) -> bool| kinds.iter().flatten().any(test);
        let has_class = has(|kind| matches!(kind, TypeKind::Record(_)));
        let class = self.tree.record_of(self.type_of(left));
        let is_overloadable = match operator {
            Operator::DotStar => false,
            Operator::Assign | Operator::Arrow => class.is_some(),
            _ => has_class || has(|kind| matches!(kind, TypeKind::Enum(_))),
        };
        if !is_overloadable {
            return Operation::BuiltIn(left, right);
        }
        let mut contest = Contest::of_call(Some(left), right.as_slice(), span);
        if has(|kind| *kind == TypeKind::Error) || !self.enter_operator_functions(&mut contest, operator, class) {
            return Operation::Overloaded(self.error_node(span));
        }
        // These three have no built-in candidates, and keep their usual meaning unless a function is viable.
        let falls_back = matches!((operator, right), (Operator::Comma | Operator::Arrow, _) | (Operator::Amp, None));
        if contest.viable.is_empty() && (falls_back || !has_class) {
            return Operation::BuiltIn(left, right);
        }
        self.enter_built_in_operators(&mut contest, operator);
        let Some(index) = self.decide(&contest, Subject::Operator(operator)) else {
            return Operation::Overloaded(self.error_node(span));
        };
        let winner = &contest.viable[index];
        if let Contender::BuiltIn(..) = winner.contender {
            let left = self.user_converted(&winner.sequences[0], left);
            return Operation::BuiltIn(left, right.map(|right| self.user_converted(&winner.sequences[1], right)));
        }
        let style = if assigns(operator) { CallStyle::Assignment } else { CallStyle::Plain };
        Operation::Overloaded(self.invoke_winner(&contest, index, style))
    }

    /// The members of the left operand's class, and the functions outside it. False after an error.
    fn enter_operator_functions(&mut self, contest: &mut Contest, operator: Operator, class: Option<RecordId>) -> bool {
        if let Some(class) = class
            && (self.complete(self.tree[class].ty, contest.span)
                || self.tree.class_is(class, ClassFlags::BEING_DEFINED))
            && !self.enter_member_operators(contest, class, operator)
        {
            return false;
        }
        if matches!(operator, Operator::Assign | Operator::Subscript | Operator::Arrow) {
            return true;
        }
        let name = Unqualified::Operator(operator);
        let found = self.look_up(name, Sought::NonMember);
        let mut functions = SmallVec::from_slice(&self.tree[found.entities]);
        self.add_associated_functions(name, &contest.operands, &mut functions);
        let has_class = contest.operands.iter().any(|&it| self.tree.record_of(self.type_of(it)).is_some());
        if !has_class {
            functions.retain(|&mut Denotation { entity, .. }| {
                let is_candidate = self.may_name_enumeration(entity, &contest.operands);
                if !is_candidate {
                    contest.rejected.push(Rejected { entity, first_argument: 0, why: Rejection::NoEnumeration });
                }
                is_candidate
            });
        }
        self.enter_functions(contest, &functions, Terms::of_call(FoundIn::Namespace, None));
        if !has_class {
            let operands = &contest.operands;
            contest.viable.retain(|it| {
                it.selected().is_some_and(|it| self.may_name_enumeration(Entity::Global(it.chosen.function), operands))
            });
        }
        true
    }

    /// Whether some parameter of `function` is its operand's enumeration, or may turn out to be.
    fn may_name_enumeration(&self, function: Entity, operands: &[ExprId]) -> bool {
        let tree = &self.tree;
        let Some(signature) = tree.function_of(function).and_then(|it| tree.signature(tree[it].ty)) else {
            return false;
        };
        tree.types.parameters(signature).iter().zip(operands).any(|(&parameter, &operand)| {
            let parameter = tree.without_reference(parameter);
            match tree.kind(parameter) {
                TypeKind::Specialization(TemplateName::Template(id), _) => {
                    !matches!(tree[id].pattern, Templated::Class(_))
                }
                TypeKind::Enum(id) => tree.enum_of(tree[operand].ty) == Some(id),
                _ => tree.is_dependent(parameter),
            }
        })
    }
}
