//! The builtins that are instructions, or short runs of them, and no calls.

mod bits;
mod float;
mod overflow;

use rcc_evaluate::Enclosure;
use rcc_ir::{self as ir, Access, Address, Condition, Signedness, Value};
use rcc_tree::{AtomicOp, BinaryOp, Expr, ExprId, Intrinsic, Yields};
use smallvec::SmallVec;

use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type};

impl Lowerer<'_> {
    pub fn intrinsic(&mut self, id: ExprId, intrinsic: Intrinsic, arguments: &[ExprId]) -> Operand {
        let Expr { ty, span, .. } = self.tree[id];
        if let Intrinsic::ObjectSize { is_of_member } = intrinsic {
            let size = self.object_size(arguments[0], if is_of_member { Enclosure::Member } else { Enclosure::Object });
            return Operand::Scalar(self.size_constant(size));
        }
        let arguments: SmallVec<[Typed; 6]> = arguments.iter().map(|&argument| self.typed(argument)).collect();
        let value = |index: usize| arguments[index].operand.scalar();
        let object = |index: usize| Address::from(value(index));
        self.b.at(span);
        if let Some(folded) = self.fold_intrinsic(id, &arguments) {
            return Operand::Scalar(folded);
        }
        let result = match intrinsic {
            Intrinsic::ForwardedCount => {
                self.size_constant(self.expansions.last().map_or(0, |it| it.forwarded.len() as u64))
            }
            Intrinsic::Trap | Intrinsic::ForwardedArguments | Intrinsic::ObjectSize { .. } => {
                self.b.trap();
                return self.tree.scalar(ty).map_or(Operand::Void, |scalar| Operand::Scalar(self.constant(scalar, 0)));
            }
            Intrinsic::Unreachable => return self.effect(|this| this.b.unreachable()),
            Intrinsic::Expect { .. } => value(0),
            Intrinsic::VaStart => return self.effect(|this| this.b.va_start(object(0))),
            Intrinsic::VaArg => return self.va_arg(object(0), ty),
            Intrinsic::Alloca => self.alloca(value(0), span),
            Intrinsic::FrameAddress => self.frame_at(value(0)),
            Intrinsic::ReturnAddress => {
                let frame = Address::from(self.frame_at(value(0)));
                self.b.load(ir::Type::POINTER, frame.plus(8), Access::Plain)
            }

            Intrinsic::LeadingZeros => self.b.unary(ir::UnaryOp::LeadingZeros, value(0)),
            Intrinsic::TrailingZeros => self.b.unary(ir::UnaryOp::TrailingZeros, value(0)),
            Intrinsic::CountOnes => self.b.unary(ir::UnaryOp::CountOnes, value(0)),
            Intrinsic::SwapBytes => self.b.unary(ir::UnaryOp::SwapBytes, value(0)),
            Intrinsic::Parity => self.parity(value(0)),
            Intrinsic::FirstSet => self.first_set(value(0)),
            Intrinsic::RedundantSignBits => self.redundant_sign_bits(value(0)),
            Intrinsic::Overflows(op) => self.overflows(op, arguments[0], arguments[1], arguments[2]),

            Intrinsic::Test(test) => self.test_float(test, value(0)),
            Intrinsic::Classify => self.classify_float(value(5), std::array::from_fn(value)),
            Intrinsic::Unordered => self.b.compare(Condition::Unordered, value(0), value(1)),
            Intrinsic::LessOrGreater => self.less_or_greater(value(0), value(1)),
            Intrinsic::Magnitude => self.b.unary(ir::UnaryOp::Abs, value(0)),
            Intrinsic::CopySign => self.copy_sign(value(0), value(1)),

            Intrinsic::Splat => return self.splat(value(0), ty),
            Intrinsic::ConvertVector => return self.convert_vector(arguments[0], ty),
            Intrinsic::Shuffle => return self.shuffle(&arguments, ty),

            Intrinsic::AtomicLoad => return self.atomic_load(object(0), ty),
            Intrinsic::AtomicStore => return self.effect(|this| this.atomic_store(object(0), arguments[1])),
            Intrinsic::Fence => return self.effect(|this| this.b.fence()),
            Intrinsic::AtomicExchange => return self.atomic_exchange(object(0), arguments[1]),
            Intrinsic::AtomicCompareExchange => self.compare_exchange(object(0), object(1), arguments[2]),
            Intrinsic::AtomicUpdate(op, yields) => return self.atomic_update(object(0), op, arguments[1], yields),
        };
        Operand::Scalar(self.b.convert(machine_type(self.scalar_of(ty)), result, Signedness::Signed))
    }

    /// An intrinsic that has no value.
    fn effect(&mut self, emit: impl FnOnce(&mut Self)) -> Operand {
        emit(self);
        Operand::Void
    }

    /// The frame of the function that is `level` calls further out. Each frame starts with its caller's address.
    fn frame_at(&mut self, level: Value) -> Value {
        let own = self.b.frame_address();
        if self.b.constant(level) == Some(0) {
            return own;
        }
        let (frame, remaining) = (self.spill(own), self.spill(level));
        let (climb, end) = (self.b.new_block("frame.climb"), self.b.new_block("frame.end"));
        self.b.enter(climb);
        let inner = self.b.load(ir::Type::POINTER, frame, Access::Plain);
        let outer = self.b.load(ir::Type::POINTER, inner, Access::Plain);
        self.b.store(frame, outer, Access::Plain);
        let count = self.b.load(self.b.type_of(level), remaining, Access::Plain);
        let count = self.b.binary_with(ir::BinaryOp::Sub, count, 1);
        self.b.store(remaining, count, Access::Plain);
        self.b.branch(count, climb, end);
        self.b.switch_to(end);
        outer
    }

    /// `__atomic_fetch_add`, `__atomic_or_fetch` and their kin.
    fn atomic_update(&mut self, object: Address, op: AtomicOp, operand: Typed, yields: Yields) -> Operand {
        let (scalar, amount) = (self.scalar_of(operand.ty), operand.operand.scalar());
        let binary = match op {
            AtomicOp::Add => BinaryOp::Add,
            AtomicOp::Subtract => BinaryOp::Subtract,
            AtomicOp::And | AtomicOp::Nand => BinaryOp::And,
            AtomicOp::Or => BinaryOp::Or,
            AtomicOp::Xor => BinaryOp::Xor,
        };
        if matches!(op, AtomicOp::Add | AtomicOp::Subtract) && self.word_for(operand.ty).is_some() {
            return self.atomic_add(object, scalar, binary, amount, yields);
        }
        self.atomic_loop(object, operand.ty, yields, |this, old| {
            let new = this.operate(binary, scalar, old.scalar(), amount);
            Operand::Scalar(if op == AtomicOp::Nand { this.b.unary(ir::UnaryOp::Not, new) } else { new })
        })
    }
}
