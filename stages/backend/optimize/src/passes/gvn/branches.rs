//! What the outcome of a branch proves in the blocks that only that outcome leads to.

use rcc_ir::{BlockId, Condition, Function, Op, Terminator, Type, Value};

use super::{Key, Numberer, Point, in_standard_order};
use crate::context::Subject;

impl Numberer<'_> {
    pub(super) fn learn_from_branch(&mut self, f: &mut Function, block: BlockId) {
        let &[from] = self.predecessors.of(block) else { return };
        let Terminator::Branch { condition, then, otherwise } = f.blocks[from].terminator else { return };
        if then == otherwise || f[condition].op.is_floating() || !f.type_of(condition).is_word() {
            return;
        }
        let (holds, here) = (block == then, Point::start_of(block));
        let [truth, falsity] = [holds, !holds].map(|it| f.add_constant(Type::I32, it.into()));
        let zero = f.add_constant(f.type_of(condition), 0);
        let (test, a, b) = match f[condition].op {
            Op::Compare(test, a, b) => {
                self.prove(Key::Proven(condition), condition, truth, block);
                (test, a, b)
            }
            _ => (Condition::NotEqual, condition, self.canonical(f, zero)),
        };
        let compare = |test| Key::Result(in_standard_order(Op::Compare(test, a, b)), Type::I32);
        self.enter(compare(test), truth, here);
        if f.type_of(a).is_word() {
            self.enter(compare(test.opposite()), falsity, here);
            let (fact, [yes, no]) = if holds { (test, [truth, falsity]) } else { (test.opposite(), [falsity, truth]) };
            for &weaker in consequences(fact) {
                self.enter(compare(weaker), yes, here);
                self.enter(compare(weaker.opposite()), no, here);
            }
            match (fact, f.constant(b)) {
                (Condition::Equal, Some(_)) => self.prove(Key::Proven(a), a, b, block),
                (Condition::NotEqual, Some(0)) => self.prove(Key::Nonzero(a), a, truth, block),
                _ => {}
            }
        }
    }

    fn prove(&mut self, key: Key, about: Value, value: Value, block: BlockId) {
        *self.is_tested.entry(about) = true;
        self.enter(key, value, Point::start_of(block));
    }

    pub(super) fn visit_terminator(&mut self, f: &mut Function, block: BlockId) {
        let (Terminator::Branch { condition: old, .. } | Terminator::Switch { value: old, .. }) =
            f.blocks[block].terminator
        else {
            return;
        };
        let mut new = self.operand(f, old, Subject::Terminator(block), block);
        if matches!(f.blocks[block].terminator, Terminator::Branch { .. })
            && self.look_up(Key::Nonzero(new), block).is_some()
        {
            self.cx.because(Subject::Terminator(block), "an earlier branch has shown that this is not zero");
            new = f.add_constant(Type::I32, 1);
        }
        f.map_terminator_operands(block, |_| new);
    }
}

/// What else holds of two integers of which `fact` does.
fn consequences(fact: Condition) -> &'static [Condition] {
    use Condition::*;
    match fact {
        Less => &[LessOrEqual, NotEqual],
        Greater => &[GreaterOrEqual, NotEqual],
        Below => &[BelowOrEqual, NotEqual],
        Above => &[AboveOrEqual, NotEqual],
        _ => &[],
    }
}
