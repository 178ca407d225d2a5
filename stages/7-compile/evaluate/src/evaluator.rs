//! The walk over an expression, and the meaning of each operator.

use rcc_tree::{
    BinaryOp, ComplexPart, Conversion, Direction, Expr, ExprId, ExprKind, LogicalOp, Scalar, Target, Tree, Type,
    TypeKind, UnaryOp,
};
use smallvec::SmallVec;

use crate::address::{self, Address, Base};
use crate::complex::{self, Complex};
use crate::memory::holds_address;
use crate::value::Value;
use crate::{Accuracy, NotConstant, Number, Outcome, Reason};

/// What differs between C's constants and C++'s: which objects there are, and what may be done with them.
pub trait World: Sized {
    fn tree(&self) -> &Tree;
    /// The value of a node that has no first operand.
    fn operand(evaluator: &mut Evaluator<Self>, expr: ExprId) -> Result<Value, NotConstant>;
    /// The value of a node whose first operand has the value `first`.
    fn operator(evaluator: &mut Evaluator<Self>, expr: ExprId, first: Value) -> Result<Value, NotConstant>;
}

/// One evaluation. The first failure ends it, so nothing is unwound.
pub struct Evaluator<W> {
    pub world: W,
    /// The operators that wait for their first operand. Long flat input nests through first operands, so these are
    /// kept here and only the others use the machine's stack.
    waiting: SmallVec<[ExprId; 16]>,
    /// How many calls of [`Evaluator::value`] are under way.
    pub depth: usize,
    /// That of the worst operation so far.
    pub accuracy: Accuracy,
}

/// The operand that an operator always evaluates, and evaluates first.
#[inline]
fn first_operand(kind: ExprKind) -> Option<ExprId> {
    match kind {
        ExprKind::Convert(_, first)
        | ExprKind::Unary(_, first)
        | ExprKind::ComplexPart(_, first)
        | ExprKind::AddressOf(first)
        | ExprKind::Dereference(first)
        | ExprKind::Complex { real: first, .. }
        | ExprKind::Subscript { pointer: first, .. }
        | ExprKind::Member { record: first, .. }
        | ExprKind::Binary(_, first, _)
        | ExprKind::Offset { pointer: first, .. }
        | ExprKind::Distance(first, _)
        | ExprKind::Logical(_, first, _)
        | ExprKind::Conditional { condition: first, .. }
        | ExprKind::OrElse(first, _)
        | ExprKind::Comma(first, _) => Some(first),
        _ => None,
    }
}

#[inline]
pub fn is_member_pointer(tree: &Tree, ty: Type) -> bool {
    matches!(tree.kind(ty), TypeKind::MemberPointer { .. })
}

/// What a conversion to a base class, or back, adds to an address.
pub fn base_distance(tree: &Tree, conversion: Conversion, from: Type, to: Type) -> Result<i64, Reason> {
    let class = |ty| tree.record_of(tree.pointee(ty).unwrap_or(ty)).ok_or(Reason::AlreadyReported);
    let (from, to) = (class(from)?, class(to)?);
    let (path, sign) =
        if conversion == Conversion::ToBase { (tree.base_path(from, to), 1) } else { (tree.base_path(to, from), -1) };
    if path.virtual_base.is_some() { Err(Reason::VirtualBase) } else { Ok(sign * path.offset as i64) }
}

impl<W: World> Evaluator<W> {
    pub fn new(world: W) -> Self {
        Evaluator { world, waiting: SmallVec::new(), depth: 0, accuracy: Accuracy::Exact }
    }

    #[inline]
    pub fn tree(&self) -> &Tree {
        self.world.tree()
    }

    pub fn value(&mut self, expr: ExprId) -> Result<Value, NotConstant> {
        let floor = self.waiting.len();
        self.depth += 1;
        let mut value = self.descend(expr)?;
        while self.waiting.len() > floor
            && let Some(operator) = self.waiting.pop()
        {
            value = W::operator(self, operator, value)?;
            // A comparison gives an `int` in C, and a `bool` in C++.
            if let Value::Number(number) = &mut value
                && self.tree()[operator].ty == Type::BOOL
            {
                number.scalar = Scalar::Bool;
            }
        }
        self.depth -= 1;
        Ok(value)
    }

    pub fn number(&mut self, expr: ExprId) -> Result<Number, NotConstant> {
        self.value(expr)?.number().map_err(|reason| reason.at(self.tree()[expr].span))
    }

    pub fn truth(&mut self, expr: ExprId) -> Result<bool, NotConstant> {
        self.value(expr)?.truth(self.tree()).map_err(|reason| reason.at(self.tree()[expr].span))
    }

    /// Follows first operands down from `expr`, leaving each operator to wait, and evaluates the node at the bottom.
    #[inline]
    pub fn descend(&mut self, mut expr: ExprId) -> Result<Value, NotConstant> {
        loop {
            let node = self.tree()[expr];
            if self.tree().is_error(node.ty) {
                return Err(Reason::AlreadyReported.at(node.span));
            }
            let Some(first) = first_operand(node.kind) else { return W::operand(self, expr) };
            self.waiting.push(expr);
            expr = first;
        }
    }

    /// The operands that mean the same in every world.
    #[inline]
    pub fn plain_operand(&mut self, expr: ExprId) -> Result<Value, NotConstant> {
        let Expr { kind, ty, span, .. } = self.tree()[expr];
        let number = |bits| Ok(Value::Number(Number::integer(self.scalar(ty).map_err(|why| why.at(span))?, bits)));
        let address = |base| Ok(Value::Address(Address::of(base, span)));
        match kind {
            ExprKind::Integer(bits, _) => number(bits.into()),
            ExprKind::Float(id) => number(self.tree()[id] as i128),
            ExprKind::Enumerator(id) => number(self.tree()[id].value),
            ExprKind::NullPointer => number(0),
            ExprKind::String(_) => address(Base::Static(Target::String(expr))),
            ExprKind::Global(id) => address(Base::Static(Target::Global(id))),
            ExprKind::LabelAddress(id) => address(Base::Static(Target::Label(id))),
            ExprKind::Local(id) => address(Base::Automatic(id)),
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(intrinsic, arguments, expr),
            ExprKind::Call { .. } => Err(Reason::Call.at(span)),
            ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::Step { .. } => {
                Err(Reason::SideEffect.at(span))
            }
            ExprKind::VariableSize(_) => Err(Reason::VariableSize.at(span)),
            ExprKind::Statements { .. } => Err(Reason::Statements.at(span)),
            ExprKind::Error => Err(Reason::AlreadyReported.at(span)),
            _ => Err(Reason::RunTime.at(span)),
        }
    }

    /// Applies an operator whose first operand has the value `first`. Where the result is that of another operand,
    /// the walk goes on there, so that a chain of `?:` takes no stack either.
    #[inline]
    pub fn plain_operator(&mut self, node: &Expr, first: Value) -> Result<Value, NotConstant> {
        let here = |reason: Reason| reason.at(node.span);
        let result = match node.kind {
            ExprKind::Convert(Conversion::Value(_), from)
                if self.tree().vector(node.ty).or(self.tree().vector(self.tree()[from].ty)).is_some() =>
            {
                self.reinterpret(&first, node.ty)
            }
            ExprKind::Unary(op, _) if let Value::Aggregate(vector) = &first => self.vector_unary(op, vector, node.ty),
            ExprKind::Binary(op, _, right)
                if let Value::Aggregate(left) = &first
                    && self.tree().vector(node.ty).is_some() =>
            {
                match self.value(right)? {
                    Value::Aggregate(other) => self.vector_binary(op, [left, &other], self.tree()[right].ty),
                    _ => Err(Reason::NotAnInteger),
                }
            }
            ExprKind::Convert(Conversion::Value(_) | Conversion::Reinterpret, _) => self.convert(first, node.ty),
            ExprKind::Convert(Conversion::Discard, _) => Ok(Value::Void),
            ExprKind::Unary(op, _) => self.unary(op, first),
            ExprKind::Binary(op, _, right) => {
                let right = self.value(right)?;
                self.binary(op, first, right, node.ty)
            }
            ExprKind::Complex { imaginary, .. } => {
                let imaginary = self.number(imaginary)?;
                first.number().map(|real| Value::Complex(Complex { real, imaginary }))
            }
            ExprKind::ComplexPart(part, _) => match (first, part) {
                (Value::Complex(complex), ComplexPart::Real) => Ok(Value::Number(complex.real)),
                (Value::Complex(complex), ComplexPart::Imaginary) => Ok(Value::Number(complex.imaginary)),
                (lvalue, ComplexPart::Real) => Ok(lvalue),
                (lvalue, ComplexPart::Imaginary) => lvalue.displaced(self.tree().size(node.ty).into()),
            },
            ExprKind::Member { field, .. } => match first {
                Value::Aggregate(memory) => {
                    memory.load(self.tree(), self.tree()[field].offset, node.ty, self.tree()[field].bits)
                }
                lvalue => lvalue.displaced(self.tree()[field].offset.into()),
            },
            ExprKind::Subscript { pointer, index } | ExprKind::Offset { pointer, index, .. } => {
                let is_down = matches!(node.kind, ExprKind::Offset { direction: Direction::Down, .. });
                let bytes = self.number(index)?.bits.wrapping_mul(self.stride(pointer)?.into());
                first.displaced(if is_down { -bytes } else { bytes })
            }
            ExprKind::Distance(left, right) => {
                let bytes = address::distance(&first, &self.value(right)?).map_err(here)?;
                let elements = bytes.checked_div(self.stride(left)?).ok_or(Reason::DivisionByZero);
                elements.map(|elements| Value::Number(Number::integer(Scalar::Signed { bytes: 8 }, elements.into())))
            }
            ExprKind::Logical(op, _, right) => {
                let left = first.truth(self.tree()).map_err(here)?;
                Ok(Value::of_truth(if left == (op == LogicalOp::Or) { left } else { self.truth(right)? }))
            }
            ExprKind::Conditional { then, otherwise, .. } => {
                return self.descend(if first.truth(self.tree()).map_err(here)? { then } else { otherwise });
            }
            ExprKind::OrElse(_, second) if !first.truth(self.tree()).map_err(here)? => return self.descend(second),
            ExprKind::Comma(..) => Err(Reason::Comma),
            ExprKind::Convert(Conversion::ArrayDecay, _) if matches!(first, Value::Aggregate(_)) => {
                Err(Reason::AutomaticAddress)
            }
            _ => Ok(first),
        };
        result.map_err(here)
    }

    #[inline]
    pub fn scalar(&self, ty: Type) -> Result<Scalar, Reason> {
        self.tree().scalar(ty).ok_or(Reason::NotAnInteger)
    }

    /// The size of what `pointer` points to.
    pub fn stride(&self, pointer: ExprId) -> Result<i64, NotConstant> {
        let Expr { ty, span, .. } = self.tree()[pointer];
        let element = self.tree().pointee(ty).ok_or(Reason::AlreadyReported.at(span))?;
        if self.tree().has_variable_size(element) {
            return Err(Reason::VariableSize.at(span));
        }
        Ok(self.tree().size(element) as i64)
    }

    #[inline]
    fn note(&mut self, outcome: Outcome) -> Number {
        self.accuracy = self.accuracy.max(outcome.accuracy);
        outcome.number
    }

    /// C17 6.3.1, 6.3.2.3
    #[inline]
    pub fn convert(&mut self, value: Value, to: Type) -> Result<Value, Reason> {
        Ok(match (value, self.tree().scalar(to)) {
            (Value::Number(number), Some(to)) => Value::Number(self.note(number.convert(to))),
            (value @ Value::Aggregate(_), _) => value,
            (value, Some(Scalar::Bool)) => Value::of_bool(value.truth(self.tree())?),
            (value @ Value::Address(_), Some(to)) if holds_address(to) => value,
            (value, Some(to)) => {
                let Complex { real, imaginary } = Complex::of(&value)?;
                self.note(real.with(if imaginary.is_true() { Accuracy::Inexact } else { Accuracy::Exact }));
                Value::Number(self.note(real.convert(to)))
            }
            (value, None) => {
                let Some(part) = self.tree().complex_part(to) else { return Ok(Value::Void) };
                let (part, Complex { real, imaginary }) = (self.scalar(part)?, Complex::of(&value)?);
                let [real, imaginary] = [real, imaginary].map(|number| self.note(number.convert(part)));
                Value::Complex(Complex { real, imaginary })
            }
        })
    }

    fn unary(&mut self, op: UnaryOp, operand: Value) -> Result<Value, Reason> {
        Ok(match (op, operand) {
            (UnaryOp::Not, operand) => Value::of_truth(!operand.truth(self.tree())?),
            (UnaryOp::Plus, operand) => operand,
            (_, Value::Complex(complex)) => Value::Complex(complex.unary(op)),
            (_, operand) => Value::Number(self.note(operand.number()?.unary(op))),
        })
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value, result: Type) -> Result<Value, Reason> {
        match (&left, &right) {
            (Value::Number(left), Value::Number(right)) => Ok(Value::Number(self.note(left.binary(op, *right)?))),
            (Value::Complex(_), _) | (_, Value::Complex(_)) => complex::binary(op, &left, &right),
            _ => address::binary(self.tree(), op, left, right, self.scalar(result)?),
        }
    }
}
