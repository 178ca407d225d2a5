//! Operators: overloaded if an operand is of a class or an enumeration, and otherwise built in ([over.match.oper]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Operation, kinds};

/// Each operator on two values, and the assignment that is made from it.
const ON_VALUES: [(BinaryOp, Operator, Option<Operator>); 16] = [
    (BinaryOp::Add, Operator::Plus, Some(Operator::PlusAssign)),
    (BinaryOp::Subtract, Operator::Minus, Some(Operator::MinusAssign)),
    (BinaryOp::Equal, Operator::Equal, None),
    (BinaryOp::NotEqual, Operator::NotEqual, None),
    (BinaryOp::Less, Operator::Less, None),
    (BinaryOp::Greater, Operator::Greater, None),
    (BinaryOp::LessOrEqual, Operator::LessOrEqual, None),
    (BinaryOp::GreaterOrEqual, Operator::GreaterOrEqual, None),
    (BinaryOp::Multiply, Operator::Star, Some(Operator::StarAssign)),
    (BinaryOp::Divide, Operator::Slash, Some(Operator::SlashAssign)),
    (BinaryOp::Remainder, Operator::Percent, Some(Operator::PercentAssign)),
    (BinaryOp::ShiftLeft, Operator::ShiftLeft, Some(Operator::ShiftLeftAssign)),
    (BinaryOp::ShiftRight, Operator::ShiftRight, Some(Operator::ShiftRightAssign)),
    (BinaryOp::And, Operator::Amp, Some(Operator::AmpAssign)),
    (BinaryOp::Xor, Operator::Caret, Some(Operator::CaretAssign)),
    (BinaryOp::Or, Operator::Pipe, Some(Operator::PipeAssign)),
];

impl Checker<'_> {
    fn operation(&mut self, operator: Operator, left: ExprId, right: Option<ExprId>, span: Span) -> Operation {
        let kinds = [Some(left), right].map(|operand| operand.map(|it| self.tree.kind(self.type_of(it))));
        if kinds.contains(&Some(TypeKind::Error)) {
            Operation::Overloaded(self.error_node(span))
        } else if kinds.iter().any(|kind| matches!(kind, Some(TypeKind::Record(_) | TypeKind::Enum(_)))) {
            self.overloaded_operator(operator, left, right, span)
        } else {
            Operation::BuiltIn(left, right)
        }
    }

    pub(super) fn prefix_operator(&mut self, operator: Operator, operand: ExprId, span: Span) -> ExprId {
        let operand = match self.operation(operator, operand, None, span) {
            Operation::Overloaded(call) => return call,
            Operation::BuiltIn(operand, _) => operand,
        };
        let op = match operator {
            Operator::Amp => return self.built_in_address(operand, span),
            Operator::Star => return self.indirection(operand, span),
            Operator::Increment | Operator::Decrement => {
                return self.in_each_branch(operand, &|this, it| this.built_in_step(operator, Yields::New, it, span));
            }
            Operator::Not => {
                let operand = self.contextual_bool(operand);
                return self.unary(UnaryOp::Not, operand, span);
            }
            Operator::Plus => UnaryOp::Plus,
            Operator::Minus => UnaryOp::Negate,
            _ => UnaryOp::Complement,
        };
        let operand = self.built_in_operand(operand);
        let ty = self.type_of(operand);
        match self.tree.pointee(ty) {
            Some(_) if op == UnaryOp::Plus => self.rvalue(ExprKind::Unary(op, operand), ty, span),
            _ if self.tree.is_scoped_enumeration(ty) => self.bad_operand(op.spelling(), "a number", operand, span),
            _ => self.unary(op, operand, span),
        }
    }

    pub(super) fn postfix_operator(&mut self, operator: Operator, operand: ExprId, span: Span) -> ExprId {
        // [over.inc]: the `int` tells the postfix function from the prefix one.
        let zero = self.zero(span);
        match self.operation(operator, operand, Some(zero), span) {
            Operation::Overloaded(call) => call,
            Operation::BuiltIn(operand, _) => {
                self.in_each_branch(operand, &|this, it| this.built_in_step(operator, Yields::Old, it, span))
            }
        }
    }

    pub(super) fn binary_operator(&mut self, operator: Operator, left: ExprId, right: ExprId, span: Span) -> ExprId {
        // Only a call can find a name that lookup has not.
        let [left, right] = [left, right].map(|it| match self.tree[it].kind {
            ExprKind::Overloads { name, .. } if self.tree[name].found.is_empty() => self.resolved(it),
            _ => it,
        });
        // Only a member function can overload `=`, and nothing `.*`.
        let is_built_in = operator == Operator::DotStar || (operator == Operator::Assign && !self.has_class_type(left));
        let operation = if is_built_in {
            Operation::BuiltIn(left, None)
        } else {
            self.operation(operator, left, Some(right), span)
        };
        let (left, right) = match operation {
            Operation::Overloaded(call) => return call,
            Operation::BuiltIn(left, converted) => (left, converted.unwrap_or(right)),
        };
        match operator {
            Operator::Assign => {
                self.assigning(left, right, &|this, left, right| this.built_in_assignment(left, right, span))
            }
            Operator::And => self.logical(LogicalOp::And, left, right),
            Operator::Or => self.logical(LogicalOp::Or, left, right),
            Operator::Comma => {
                let right = self.with_a_type(right);
                self.sequenced(left, right, span)
            }
            Operator::Subscript => self.built_in_subscript(left, right, span),
            Operator::DotStar => self.member_through(left, right, span),
            Operator::ArrowStar => {
                let object = self.indirection(left, span);
                self.member_through(object, right, span)
            }
            _ => {
                match ON_VALUES.iter().find(|&&(_, plain, assigning)| operator == plain || Some(operator) == assigning)
                {
                    Some(&(op, plain, _)) if operator == plain => self.built_in_binary(op, left, right, span),
                    Some(&(op, ..)) => {
                        self.assigning(left, right, &|this, left, right| this.built_in_update(op, left, right, span))
                    }
                    None => self.bad_operands(operator.spelling(), left, right, span),
                }
            }
        }
    }

    /// A class that has got this far is a mistake, which the operator reports. It must not be copied.
    pub(super) fn built_in_operand(&mut self, operand: ExprId) -> ExprId {
        if self.has_class_type(operand) { operand } else { self.value(operand) }
    }

    pub(super) fn built_in_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let [left, right] = [left, right].map(|operand| self.built_in_operand(operand));
        let [a, b] = [left, right].map(|operand| self.type_of(operand));
        if self.tree.is_scoped_enumeration(a) || self.tree.is_scoped_enumeration(b) {
            return match op.is_comparison() && self.tree.types.are_alike(a, b) {
                true => self.rvalue(ExprKind::Binary(op, left, right), Type::BOOL, span),
                false => self.bad_operands(op.spelling(), left, right, span),
            };
        }
        let holds_numbers = |ty| self.tree.is_arithmetic(ty) || self.tree.vector(ty).is_some();
        if op.is_comparison() && !(holds_numbers(a) && holds_numbers(b)) {
            return self.compare_pointers(op, left, right, span);
        }
        self.binary(op, left, right, span)
    }

    /// [expr.sub]: in `index[pointer]` the index is evaluated first, although the tree has the pointer first.
    fn in_written_order(&mut self, left: ExprId, right: ExprId) -> (ExprId, ExprId) {
        let is_fixed_address =
            matches!(self.tree[right].kind, ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::String(_))
                && self.tree.is_array(self.type_of(right));
        if !self.tree.is_integer(self.type_of(left)) || is_fixed_address {
            return (left, right);
        }
        let (index, pointer) = (self.value(left), self.value(right));
        if self.known_number(index).is_some() {
            return (index, pointer);
        }
        let (saved, assignment) = self.save(index);
        (self.read_local(saved, self.span_of(index)), self.after(Some(assignment), pointer))
    }

    /// [expr.sub]: an element of an array that expires does so too.
    fn built_in_subscript(&mut self, left: ExprId, right: ExprId, span: Span) -> ExprId {
        if [left, right].iter().any(|&operand| self.tree.is_scoped_enumeration(self.type_of(operand))) {
            return self.bad_operands("[]", left, right, span);
        }
        let expires = |&it: &ExprId| self.tree.is_array(self.type_of(it)) && self.tree[it].category != Category::Lvalue;
        let expires = [left, right].iter().any(expires);
        let (left, right) = self.in_written_order(left, right);
        let element = self.subscript(left, right, span);
        if self.tree.is_void(self.type_of(element)) {
            return self.bad_operands("[]", left, right, span);
        }
        if expires && !self.is_faulty(element) {
            self.tree.expressions[element].category = Category::Xvalue;
        }
        element
    }

    /// [expr.unary.op]
    fn indirection(&mut self, pointer: ExprId, span: Span) -> ExprId {
        let pointer = self.built_in_operand(pointer);
        if self.tree.pointee(self.type_of(pointer)).is_some_and(|pointee| self.tree.is_void(pointee)) {
            return self.bad_operand("*", "a pointer to an object or a function", pointer, span);
        }
        self.dereference(pointer, span)
    }

    /// `&`, whether or not the operand's class overloads it.
    pub(crate) fn built_in_address(&mut self, operand: ExprId, span: Span) -> ExprId {
        if let ExprKind::Overloads { name, object, usage: OverloadUse::Plain | OverloadUse::Parenthesized } =
            self.tree[operand].kind
        {
            return self.overload_set(name, object, OverloadUse::Address, span);
        }
        let operand = self.with_a_type(operand);
        let obstacle = match self.tree[operand].category {
            _ if self.is_faulty(operand) => return self.error_node(span),
            Category::Lvalue if self.is_bit_field_object(operand) => "this is a bit-field",
            Category::Lvalue => return self.address(operand, span),
            Category::Xvalue | Category::Rvalue => "this is an rvalue, which does not outlast its expression",
        };
        self.fail(kinds::BAD_OPERAND.at(self.span_of(operand), format!("{obstacle}, so `&` cannot take its address")))
    }
}
