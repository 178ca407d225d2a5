//! The walk over expressions.
//!
//! Most nodes start by evaluating one *leading* operand: the left of `+`, the record of `.`, the operand of a
//! conversion. Flat source such as `a + b + c + …` or `p->next->next…` makes these chains as deep as it is long, so
//! a loop goes down them and comes back up. Recursion is left for what the source nests in brackets.

use rcc_ir::{Signedness, Value};
use rcc_tree::{
    BinaryOp, Category, ComplexPart, Conversion, Direction, Expr, ExprId, ExprKind, FieldId, Scalar, Type, UnaryOp,
};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type};
use crate::place::Place;

#[inline]
fn leading_operand(kind: &ExprKind) -> Option<ExprId> {
    match *kind {
        ExprKind::Convert(_, first)
        | ExprKind::Unary(_, first)
        | ExprKind::ComplexPart(_, first)
        | ExprKind::AddressOf(first)
        | ExprKind::Dereference(first)
        | ExprKind::Subscript { pointer: first, .. }
        | ExprKind::Member { record: first, .. }
        | ExprKind::Binary(_, first, _)
        | ExprKind::Offset { pointer: first, .. }
        | ExprKind::Distance(first, _)
        | ExprKind::Comma(first, _)
        | ExprKind::Step { target: first, .. }
        | ExprKind::MemberCall { object: first, .. }
        | ExprKind::MemberThrough { object: first, .. }
        | ExprKind::DynamicCast(first)
        | ExprKind::DynamicTypeInfo(first)
        | ExprKind::Call { callee: first, .. } => Some(first),
        _ => None,
    }
}

impl Lowerer<'_> {
    /// Evaluates an expression. An lvalue gives its address.
    pub fn expression(&mut self, mut id: ExprId) -> Operand {
        let base = self.spine.len();
        while let Some(first) = leading_operand(&self.tree[id].kind)
            && !(self.is_cxx && self.takes_own_lead(id))
        {
            self.spine.push(id);
            id = first;
        }
        let mut operand = if self.is_cxx { self.start_in_cxx(id) } else { self.start(id) };
        while self.spine.len() > base {
            let parent = self.spine.pop().expect("the spine is not empty");
            operand = self.resume(parent, id, operand);
            id = parent;
        }
        operand
    }

    pub fn discard(&mut self, id: ExprId) {
        self.expression(id);
    }

    pub fn scalar_value(&mut self, id: ExprId) -> Value {
        self.expression(id).scalar()
    }

    pub fn typed(&mut self, id: ExprId) -> Typed {
        Typed { operand: self.expression(id), ty: self.tree[id].ty }
    }

    /// Evaluates a node that has no leading operand.
    pub fn start(&mut self, id: ExprId) -> Operand {
        let tree = self.tree;
        let Expr { ref kind, ty, span, .. } = tree[id];
        self.b.at(span);
        match *kind {
            ExprKind::Integer(bits, _) => {
                let scalar = self.scalar_of(ty);
                Operand::Scalar(self.constant(scalar, bits.into()))
            }
            ExprKind::Enumerator(it) => Operand::Scalar(self.constant(self.scalar_of(ty), tree[it].value as u128)),
            ExprKind::Float(bits) => Operand::Scalar(self.constant(self.scalar_of(ty), tree[bits])),
            ExprKind::NullPointer => Operand::Scalar(self.constant(Scalar::Pointer, 0)),
            ExprKind::Complex { real, imaginary } => {
                Operand::Complex(self.scalar_value(real), self.scalar_value(imaginary))
            }
            ExprKind::String(_) => {
                let symbol = self.symbols.string(id);
                Operand::Memory(self.symbol_address(symbol).into())
            }
            ExprKind::Global(global) => Operand::Memory(self.global_address(global)),
            ExprKind::Local(local) => Operand::Memory(self.local_address(local)),
            ExprKind::LabelAddress(label) => Operand::Scalar(self.label_address(label)),
            ExprKind::VariableSize(array) => Operand::Scalar(self.size_of(array)),
            ExprKind::Logical(..) => self.logical_value(id),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise, span),
            ExprKind::OrElse(first, second) => self.or_else(first, second, span),
            ExprKind::Assign { target, value } => self.assign(target, value, span),
            ExprKind::Update { op, target, value, computed_in } => {
                self.compound_assign(op, target, value, computed_in, span)
            }
            ExprKind::Intrinsic(intrinsic, arguments) => self.intrinsic(id, intrinsic, &tree[arguments]),
            ExprKind::Statements { statements, value } => self.block(statements, value, span),
            ExprKind::Aggregate(_) => {
                let address = self.temporary(ty);
                self.initialize(address, ty, id);
                self.load(Place::plain(address, ty))
            }
            ExprKind::CompoundLiteral { object, initializer } => {
                let address = self.local_address(object);
                self.initialize(address, ty, initializer);
                Operand::Memory(address)
            }
            _ => unreachable!("{kind:?} is an error or has a leading operand"),
        }
    }

    /// Finishes the node `id`, whose leading operand `first_id` came to `first`.
    fn resume(&mut self, id: ExprId, first_id: ExprId, first: Operand) -> Operand {
        let tree = self.tree;
        let Expr { ref kind, ty, span, category } = tree[id];
        let typed = Typed { operand: first, ty: tree[first_id].ty };
        self.b.at(span);
        match *kind {
            ExprKind::Convert(Conversion::Load, _) => self.load(self.place(first_id, first)),
            ExprKind::Convert(Conversion::Value(_), _) => self.convert(typed, ty),
            ExprKind::Convert(Conversion::Discard, _) => Operand::Void,
            ExprKind::Convert(Conversion::ArrayDecay | Conversion::FunctionDecay, _) | ExprKind::AddressOf(_) => {
                Operand::Scalar(self.b.pointer(first.address()))
            }
            ExprKind::Dereference(_) => Operand::Memory(first.scalar().into()),
            ExprKind::Member { field, .. } => self.member(first, field, ty, category),
            ExprKind::ComplexPart(part, _) => match (first, part) {
                (Operand::Complex(real, _), ComplexPart::Real) => Operand::Scalar(real),
                (Operand::Complex(_, imaginary), ComplexPart::Imaginary) => Operand::Scalar(imaginary),
                (_, ComplexPart::Real) => first,
                (_, ComplexPart::Imaginary) => Operand::Memory(first.address().plus(tree.size(ty) as i64)),
            },
            ExprKind::Unary(UnaryOp::Not, _) => {
                let is_zero = self.compare_with_zero(BinaryOp::Equal, typed);
                self.truth_as(is_zero, ty)
            }
            ExprKind::Unary(op, _) => self.unary(op, typed),
            ExprKind::Binary(op, _, right) => {
                let right = self.typed(right);
                self.b.at(span);
                self.binary(op, typed, right, ty)
            }
            ExprKind::Subscript { index, .. } => {
                let index = self.scalar_value(index);
                self.b.at(span);
                Operand::Memory(self.element(typed, Direction::Up, index))
            }
            ExprKind::Offset { direction, index, .. } => {
                let index = self.scalar_value(index);
                self.b.at(span);
                self.offset(typed, direction, index)
            }
            ExprKind::Distance(_, from) => {
                let from = self.scalar_value(from);
                self.b.at(span);
                Operand::Scalar(self.distance(typed, from))
            }
            ExprKind::Comma(_, right) => self.expression(right),
            ExprKind::Step { direction, yields, .. } => {
                let value = self.step(self.place(first_id, first), direction, yields);
                if category == Category::Rvalue { value } else { first }
            }
            ExprKind::Call { .. } => self.call(id, first.scalar(), None),
            _ => self.resume_in_cxx(id, first_id, typed),
        }
    }

    fn member(&mut self, record: Operand, field: FieldId, ty: Type, category: Category) -> Operand {
        let field = &self.tree[field];
        let address = record.address().plus(field.offset as i64);
        match category {
            Category::Lvalue | Category::Xvalue => Operand::Memory(address),
            Category::Rvalue => self.load(Place { bits: field.bits, ..Place::plain(address, ty) }),
        }
    }

    /// The 0 or 1 that a comparison gave, in the type `ty`.
    pub fn truth_as(&mut self, truth: Value, ty: Type) -> Operand {
        Operand::Scalar(self.b.convert(machine_type(self.scalar_of(ty)), truth, Signedness::Unsigned))
    }
}
