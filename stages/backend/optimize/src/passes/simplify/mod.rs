//! Folding and algebraic simplification. Each rule looks at one instruction and the few that compute its operands.
//!
//! Blocks are taken in an order in which operands come first, so they are already as simple as they get. Constants go
//! to the right, which halves the number of rules.

mod arithmetic;
mod bitwise;
mod compare;
mod convert;
mod extended;
mod memory;

use rcc_ir::{BinaryOp, Function, Op, Promise, Type, Value};
use rcc_source::Table;

use crate::analysis::fold::{bits_of, evaluate};
use crate::analysis::{are_same, use_counts};
use crate::context::{Context, Subject};
use crate::edit::{Code, Replacements};

/// Bounds the rewrites of one instruction, and of those that its rewrites make.
const MOST_REWRITES: u32 = 24;

enum Change {
    /// The instruction is the same as another value.
    To(Value),
    /// It does the same with another operation, of which this much is still promised.
    Into(Op, Promise),
}

/// A change, and why it is allowed.
type Rewrite = Option<(Change, &'static str)>;

fn to(value: Value, reason: &'static str) -> Rewrite {
    Some((Change::To(value), reason))
}

fn into(op: Op, reason: &'static str) -> Rewrite {
    Some((Change::Into(op, Promise::None), reason))
}

struct Simplifier<'a> {
    f: &'a mut Function,
    cx: &'a Context<'a>,
    code: Code,
    replacements: Replacements,
    /// As they were when the pass began. They only guide choices, so it does no harm that they go out of date.
    uses: Table<Value, u32>,
    rewrites_left: u32,
}

pub fn run(f: &mut Function, cx: &Context) {
    let (code, replacements) = Default::default();
    let mut simplifier = Simplifier { uses: use_counts(f), f, cx, code, replacements, rewrites_left: 0 };
    for index in 0..simplifier.f.layout.len() {
        let block = simplifier.f.layout[index];
        for position in 0..simplifier.f.blocks[block].insts.len() {
            let value = simplifier.f.insts_of(block)[position];
            simplifier.f.map_operands(value, |operand| simplifier.replacements.resolve(operand));
            (simplifier.code.span, simplifier.rewrites_left) = (simplifier.f[value].span, MOST_REWRITES);
            let result = simplifier.settle(value);
            if result != value {
                simplifier.replace(value, result);
            }
        }
        simplifier.f.map_terminator_operands(block, |operand| simplifier.replacements.resolve(operand));
        simplifier.branch(block);
        simplifier.code.finish(simplifier.f, block);
    }
    simplifier.replacements.apply(simplifier.f);
}

impl Simplifier<'_> {
    /// Rewrites `value` until no rule applies, and gives what stands for it. It joins the block unless that is another.
    fn settle(&mut self, value: Value) -> Value {
        while self.rewrites_left > 0
            && let Some((change, reason)) = self.rewrite(value)
        {
            self.rewrites_left = self.rewrites_left.saturating_sub(1);
            self.cx.because(Subject::Value(value), reason);
            match change {
                Change::To(other) => return other,
                Change::Into(op, promise) => (self.f.insts[value].op, self.f.insts[value].promise) = (op, promise),
            }
        }
        self.code.insts.push(value);
        value
    }

    fn replace(&mut self, old: Value, new: Value) {
        *self.uses.entry(new) += self.uses[old].saturating_sub(1);
        self.replacements.set(old, new);
    }

    fn rewrite(&mut self, value: Value) -> Rewrite {
        if let Some(bits) = evaluate(self.f, value, |operand| bits_of(self.f, operand)) {
            return to(self.constant(self.f.type_of(value), bits), "its operands are constant");
        }
        match self.f[value].op {
            Op::Binary(_, a, _) | Op::Convert(_, a)
                if [value, a].iter().any(|&it| self.f[it].ty == Some(Type::F80)) =>
            {
                self.extended(value)
            }
            Op::Binary(op, a, b) if self.f.type_of(value).is_word() => self.binary(value, op, a, b),
            Op::Binary(op, a, b) => self.float_binary(op, a, b),
            Op::Unary(op, a) => self.unary(op, a),
            Op::Compare(condition, a, b) if self.f.type_of(a).is_word() => self.compare(condition, a, b),
            Op::Compare(condition, a, b) => self.float_compare(condition, a, b),
            Op::Convert(signedness, a) => self.convert(signedness, a, self.f.type_of(value)),
            Op::Bitcast(a) if let Op::Bitcast(inner) = self.f[a].op => to(inner, "the two casts cancel out"),
            Op::Select { condition, then, otherwise } => self.select(condition, then, otherwise),
            Op::Phi(_) => self.phi(value),
            Op::Load { .. } | Op::Store { .. } | Op::Copy { .. } | Op::Zero { .. } => self.memory(value),
            _ => None,
        }
    }

    fn phi(&self, phi: Value) -> Rewrite {
        let mut inputs = self.f.inputs_of(phi).iter().map(|&(_, input)| input).filter(|&input| input != phi);
        let first = inputs.next()?;
        inputs.all(|input| are_same(self.f, first, input)).then(|| to(first, "every way brings the same value"))?
    }

    fn constant(&mut self, ty: Type, bits: i64) -> Value {
        self.f.add_constant(ty, bits)
    }

    /// A new instruction before the current one, itself simplified.
    fn emit(&mut self, op: Op, ty: Type, promise: Promise) -> Value {
        let value = self.f.add_inst(op, Some(ty), self.code.span);
        self.f.insts[value].promise = promise;
        self.rewrites_left = self.rewrites_left.saturating_sub(1);
        self.settle(value)
    }

    /// `left op number`, with the number in the type of `left`.
    fn with_constant(&mut self, op: BinaryOp, left: Value, number: i64) -> Op {
        Op::Binary(op, left, self.constant(self.f.type_of(left), number))
    }

    /// The `x` and the `c` of `x op c`.
    fn as_with_constant(&self, value: Value, wanted: BinaryOp) -> Option<(Value, i64)> {
        match self.f[value].op {
            Op::Binary(op, left, right) if op == wanted => Some((left, self.f.constant(right)?)),
            _ => None,
        }
    }

    fn is_used_once(&self, value: Value) -> bool {
        self.uses.get(value).is_none_or(|&count| count <= 1)
    }

    fn never_overflows(&self, value: Value) -> bool {
        self.f[value].promise == Promise::NoOverflow
    }
}
