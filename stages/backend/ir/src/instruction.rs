//! Instructions, and the terminators that end blocks.

use rcc_source::{List, Span};
use serde::{Deserialize, Serialize};

use crate::{
    Arity, BinaryOp, BlockId, Clause, Condition, Signedness, SlotId, SymbolId, SymbolRef, Type, UnaryOp, Unwinding,
};

rcc_source::id! {
    /// An instruction, and the value that it computes.
    #[derive(Serialize, Deserialize)]
    pub struct Value;
}

rcc_source::id! {
    /// The bits of a constant of more than 64 bits.
    #[derive(Serialize, Deserialize)]
    pub struct WideId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct CallId;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inst {
    pub op: Op,
    /// `None` if the instruction computes no value.
    pub ty: Option<Type>,
    pub promise: Promise,
    #[serde(skip)]
    pub span: Span,
}

/// What the language guarantees about one instruction. A program that breaks the promise has undefined behaviour,
/// so the optimizer may rely on it. To forget a promise is always right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Promise {
    #[default]
    None,
    /// Signed arithmetic, whose exact result fits its type (C17 6.5p5).
    NoOverflow,
    /// Pointer arithmetic, whose result points into the same object as its left operand (C17 6.5.6p8).
    SameObject,
    /// A load or a store of an object that is a number of the accessed type (C17 6.5p7).
    HoldsNumber,
    /// The same, of an object that is a pointer.
    HoldsPointer,
}

/// What an instruction does. Each [`Builder`](crate::Builder) method says which types its instruction takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    /// An integer, or the bits of an `F32` or `F64`, sign-extended from the type's width.
    Constant(i64),
    WideConstant(WideId),
    SlotAddress(SlotId),
    SymbolAddress(SymbolRef),
    BlockAddress(BlockId),

    /// One of [`Function::parameters`](crate::Function::parameters).
    Parameter,
    /// The value that belongs to the block which control came from.
    Phi(List<(BlockId, Value)>),
    Unary(UnaryOp, Value),
    Binary(BinaryOp, Value, Value),
    Compare(Condition, Value, Value),
    /// The same number in the instruction's type.
    Convert(Signedness, Value),
    /// The same bits in the instruction's type.
    Bitcast(Value),
    /// `then` if the integer `condition` is not zero. All three are of up to 64 bits.
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    /// The operation on each pair of lanes of this type in two vectors. A shift takes one constant for all lanes.
    Lanes(BinaryOp, Type, Value, Value),
    /// The vector that has this value in each lane.
    Splat(Value),

    Load {
        base: Value,
        offset: i32,
        access: Access,
    },
    Store {
        base: Value,
        offset: i32,
        value: Value,
        access: Access,
    },
    Copy {
        to: Value,
        from: Value,
        size: Value,
    },
    Zero {
        to: Value,
        size: Value,
    },
    Atomic {
        op: AtomicOp,
        address: Value,
        value: Value,
    },
    CompareExchange {
        address: Value,
        expected: Value,
        desired: Value,
    },
    Fence,
    /// Takes no instruction, but counts as reading and writing all memory.
    Barrier,

    /// Its value is the call's first result.
    Call(CallId),
    /// Directly follows a call that has two results.
    SecondResult(Value),
    /// The exception that has arrived. It comes first in its block, after any phis.
    LandingPad(List<Clause>),
    /// Directly follows a landing pad, and tells which of its clauses has matched.
    Selector,
    /// The selector that stands for this `std::type_info` object.
    SelectorOf(SymbolId),
    VaStart(Value),
    Alloca {
        size: Value,
        align: u32,
    },
    StackSave,
    StackRestore(Value),
    FrameAddress,
}

impl Op {
    /// Whether this is a constant or a fixed address. Those stand in no block, and may be used anywhere.
    #[inline]
    pub fn is_floating(self) -> bool {
        matches!(
            self,
            Op::Constant(_) | Op::WideConstant(_) | Op::SlotAddress(_) | Op::SymbolAddress(_) | Op::BlockAddress(_)
        )
    }

    /// Whether its value follows from its operands alone.
    #[inline]
    pub fn is_arithmetic(self) -> bool {
        use Op::*;
        matches!(
            self,
            Unary(..) | Binary(..) | Compare(..) | Convert(..) | Bitcast(_) | Select { .. } | Lanes(..) | Splat(_)
        )
    }

    /// Whether the instruction must run even if nothing uses its value.
    #[inline]
    pub fn has_effect(self) -> bool {
        match self {
            Op::Load { access, .. } => access != Access::Plain,
            Op::Store { .. } | Op::Copy { .. } | Op::Zero { .. } => true,
            Op::Atomic { .. } | Op::CompareExchange { .. } | Op::Fence | Op::Barrier => true,
            Op::Call(_) | Op::VaStart(_) | Op::Alloca { .. } | Op::StackRestore(_) => true,
            Op::LandingPad(_) | Op::Selector => true,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Access {
    Plain,
    /// Happens exactly once, in order, at its full width.
    Volatile,
    /// Sequentially consistent, for `I8` to `I64`.
    Atomic,
}

/// A sequentially consistent update, which gives the old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum AtomicOp {
    Exchange,
    Add,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    /// In the next register of its class, or on the stack when there is none. An `I128` takes two registers or
    /// none, and an `F80` always goes on the stack.
    Value(Value),
    /// The call copies `size` bytes from `address` to the stack.
    Memory { address: Value, size: u64, align: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub callee: Value,
    pub arguments: List<Argument>,
    pub arity: Arity,
    pub second_result: Option<Value>,
    /// Its block returns its results next, and the callee cannot reach this frame, which may so be given up first.
    pub is_tail: bool,
    pub unwinding: Unwinding,
}

/// The values from `low` to `high`, both included, lead to `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case<Bound = i64> {
    pub low: Bound,
    pub high: Bound,
    pub target: BlockId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Terminator {
    Jump(BlockId),
    /// To `then` if the integer is not zero.
    Branch {
        condition: Value,
        then: BlockId,
        otherwise: BlockId,
    },
    /// The cases read `value` as signed. They are in order and do not overlap.
    Switch {
        value: Value,
        cases: List<Case>,
        default: BlockId,
    },
    /// To one of the blocks whose address is taken.
    IndirectJump(Value),
    /// Directly follows a call. To `next` if that returns, and to the landing pad `pad` if it throws.
    Unwind {
        next: BlockId,
        pad: BlockId,
    },
    /// Hands what a landing pad received on to the caller.
    Resume {
        exception: Value,
        selector: Value,
    },
    Return([Option<Value>; 2]),
    Trap,
    /// Control never gets here.
    Unreachable,
}

impl Terminator {
    #[inline]
    pub fn operands(self) -> impl Iterator<Item = Value> {
        let operands = match self {
            Terminator::Branch { condition: value, .. }
            | Terminator::Switch { value, .. }
            | Terminator::IndirectJump(value) => [Some(value), None],
            Terminator::Return(values) => values,
            Terminator::Resume { exception, selector } => [Some(exception), Some(selector)],
            Terminator::Jump(_) | Terminator::Unwind { .. } | Terminator::Trap | Terminator::Unreachable => {
                [None, None]
            }
        };
        operands.into_iter().flatten()
    }
}
