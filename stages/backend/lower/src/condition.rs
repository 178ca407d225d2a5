//! Conditions become branches, with no 0 or 1 in between, and operators that choose become phis.

use rcc_ir::{BlockId, Value};
use rcc_source::Span;
use rcc_tree::{BinaryOp, Conversion, Expr, ExprId, ExprKind, Intrinsic, LogicalOp, Scalar, Type, UnaryOp};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed};
use crate::promise::expected_condition;

enum Outcome {
    /// The condition is constant, and the current block goes on.
    Known(bool),
    /// The current block has ended, with a jump to one target or the other.
    Branched,
}

/// One way into a block that merges values.
pub type Arm = (BlockId, Operand);

impl Lowerer<'_> {
    /// Ends the current block, going on at `yes` if `condition` is not zero and at `no` if it is.
    pub fn branch_on(&mut self, condition: ExprId, yes: BlockId, no: BlockId) {
        if let Outcome::Known(holds) = self.test(condition, yes, no) {
            self.b.jump(if holds { yes } else { no });
        }
    }

    fn test(&mut self, id: ExprId, yes: BlockId, no: BlockId) -> Outcome {
        let Expr { ref kind, ty, span, .. } = self.tree[id];
        match *kind {
            ExprKind::Unary(UnaryOp::Not, operand) => match self.test(operand, no, yes) {
                Outcome::Known(holds) => Outcome::Known(!holds),
                Outcome::Branched => Outcome::Branched,
            },
            ExprKind::Logical(op, ..) => self.conditionally(|this| this.short_circuit(op, id, yes, no)),
            ExprKind::Comma(left, right) => {
                self.discard(left);
                self.test(right, yes, no)
            }
            ExprKind::Convert(Conversion::Value(_), operand) if self.keeps_truth(self.tree[operand].ty, ty) => {
                self.test(operand, yes, no)
            }
            ExprKind::Intrinsic(Intrinsic::Expect { is_zero }, arguments) => {
                let first = self.b.current_block();
                let outcome = self.test(expected_condition(self.tree, self.tree[arguments][0]), yes, no);
                self.b.expect_rarely(first, if is_zero { yes } else { no });
                outcome
            }
            // C++'s comparisons give a `bool`, which a branch has no need of.
            ExprKind::Binary(op, left, right) if self.is_cxx && op.is_comparison() => {
                let (left, right) = (self.typed(left), self.typed(right));
                self.b.at(span);
                let operand = self.binary(op, left, right, Type::INT);
                self.test_value(Typed { operand, ty: Type::INT }, yes, no)
            }
            _ => {
                let value = self.typed(id);
                self.b.at(span);
                self.test_value(value, yes, no)
            }
        }
    }

    fn test_value(&mut self, value: Typed, yes: BlockId, no: BlockId) -> Outcome {
        let truth = match value.operand {
            Operand::Scalar(word) if self.b.type_of(word).is_word() => word,
            _ => self.compare_with_zero(BinaryOp::NotEqual, value),
        };
        if let Some(number) = self.b.constant(truth) {
            return Outcome::Known(number != 0);
        }
        self.b.branch(truth, yes, no);
        Outcome::Branched
    }

    /// Whether a conversion gives zero for zero alone.
    fn keeps_truth(&self, from: Type, to: Type) -> bool {
        let tree = self.tree;
        let widens = tree.is_integer(from) && tree.is_integer(to) && tree.size(from) <= tree.size(to);
        widens || tree.scalar(to) == Some(Scalar::Bool) && self.member_class(from).is_none()
    }

    /// `a && b && …` or `a || b || …`: the first operand that has the *deciding* value ends the chain.
    fn short_circuit(&mut self, op: LogicalOp, mut operand: ExprId, yes: BlockId, no: BlockId) -> Outcome {
        let base = self.spine.len();
        while let ExprKind::Logical(inner, left, right) = self.tree[operand].kind
            && inner == op
        {
            self.spine.push(right);
            operand = left;
        }
        let deciding = op == LogicalOp::Or;
        let mut has_branched = false;
        let outcome = loop {
            if self.spine.len() == base {
                break self.test(operand, yes, no);
            }
            let next = self.b.at(self.tree[operand].span).new_block(if deciding { "or.next" } else { "and.next" });
            let outcome = if deciding { self.test(operand, yes, next) } else { self.test(operand, next, no) };
            match outcome {
                Outcome::Known(holds) if holds == deciding => break outcome,
                Outcome::Known(_) => {}
                Outcome::Branched => {
                    has_branched = true;
                    self.b.switch_to(next);
                }
            }
            operand = self.spine.pop().expect("the chain has another operand");
        };
        self.spine.truncate(base);
        match outcome {
            Outcome::Known(holds) if has_branched => {
                self.b.jump(if holds { yes } else { no });
                Outcome::Branched
            }
            _ => outcome,
        }
    }

    /// `&&` or `||` where its value is wanted.
    pub fn logical_value(&mut self, id: ExprId) -> Operand {
        let Expr { ty, span, .. } = self.tree[id];
        let truth = |this: &mut Self, holds: bool| Operand::Scalar(this.constant(this.scalar_of(ty), holds.into()));
        let blocks = ["logic.true", "logic.false"].map(|purpose| self.b.new_block(purpose));
        match self.test(id, blocks[0], blocks[1]) {
            Outcome::Known(holds) => truth(self, holds),
            Outcome::Branched => self.either(blocks, span, truth),
        }
    }

    /// `condition ? then : otherwise`
    pub fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId, span: Span) -> Operand {
        self.choose(condition, span, |this, holds| this.expression(if holds { then } else { otherwise }))
    }

    /// What `branch` computes for the value of `condition`.
    pub fn choose(&mut self, condition: ExprId, span: Span, branch: impl Fn(&mut Self, bool) -> Operand) -> Operand {
        self.conditionally(|this| {
            let blocks = this.choice_blocks();
            match this.test(condition, blocks[0], blocks[1]) {
                // An arm that throws has no value, so the other, which cannot run, supplies one.
                Outcome::Known(holds) => match branch(this, holds) {
                    Operand::Void if this.b.has_ended() && this.is_cxx => branch(this, !holds),
                    operand => operand,
                },
                Outcome::Branched => this.either(blocks, span, branch),
            }
        })
    }

    /// Does `action`, in a block that is named for its `purpose`, if the integer `condition` is not zero.
    pub fn when(&mut self, condition: Value, purpose: &'static str, action: impl FnOnce(&mut Self)) {
        if self.b.constant(condition) != Some(0) {
            let [then, end] = [purpose, "next"].map(|purpose| self.b.new_block(purpose));
            self.b.branch(condition, then, end);
            self.b.switch_to(then);
            action(self);
            self.b.enter(end);
        }
    }

    /// `first ?: second`
    pub fn or_else(&mut self, first: ExprId, second: ExprId, span: Span) -> Operand {
        let first = self.typed(first);
        let branch = |this: &mut Self, holds| if holds { first.operand } else { this.expression(second) };
        self.b.at(span);
        let blocks = self.choice_blocks();
        self.conditionally(|this| match this.test_value(first, blocks[0], blocks[1]) {
            Outcome::Known(holds) => branch(this, holds),
            Outcome::Branched => this.either(blocks, span, branch),
        })
    }

    /// `condition ? then : otherwise`, of values that have all been computed.
    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        if let Some(number) = self.b.constant(condition) {
            return if number != 0 { then } else { otherwise };
        }
        let [yes, no] = self.choice_blocks();
        let end = self.b.new_block("choice.end");
        self.b.branch(condition, yes, no);
        for block in [yes, no] {
            self.b.switch_to(block);
            self.b.jump(end);
        }
        self.merge(end, (yes, Operand::Scalar(then)), (no, Operand::Scalar(otherwise))).scalar()
    }

    fn choice_blocks(&mut self) -> [BlockId; 2] {
        ["choice.then", "choice.else"].map(|purpose| self.b.new_block(purpose))
    }

    /// Fills the blocks for true and for false with what `branch` computes for each, and joins them again.
    pub fn either(&mut self, blocks: [BlockId; 2], span: Span, branch: impl Fn(&mut Self, bool) -> Operand) -> Operand {
        let end = self.b.at(span).new_block("choice.end");
        let [then, otherwise] = [(blocks[0], true), (blocks[1], false)].map(|(block, holds)| {
            self.b.switch_to(block);
            let operand = branch(self, holds);
            self.b.at(span);
            self.arm(operand, end)
        });
        self.merge(end, then, otherwise)
    }

    /// Jumps to `end`, bringing `operand` along.
    pub fn arm(&mut self, operand: Operand, end: BlockId) -> Arm {
        let operand = match operand {
            Operand::Memory(address) => Operand::Memory(self.b.pointer(address).into()),
            _ => operand,
        };
        let from = self.b.current_block();
        self.b.jump(end);
        (from, operand)
    }

    /// Goes on in `end`, with the operand of whichever arm led there.
    pub fn merge(&mut self, end: BlockId, (first, a): Arm, (second, b): Arm) -> Operand {
        self.b.switch_to(end);
        let mut phi = |a, b| self.b.phi(self.b.type_of(a), &[(first, a), (second, b)]);
        match (a, b) {
            (Operand::Scalar(a), Operand::Scalar(b)) => Operand::Scalar(phi(a, b)),
            (Operand::Complex(a, ai), Operand::Complex(b, bi)) => Operand::Complex(phi(a, b), phi(ai, bi)),
            (Operand::Memory(a), Operand::Memory(b)) => Operand::Memory(phi(a.base, b.base).into()),
            // An arm that throws never gets here.
            (Operand::Void, only) | (only, Operand::Void) => only,
            _ => unreachable!("both arms have one type, not {a:?} and {b:?}"),
        }
    }
}
