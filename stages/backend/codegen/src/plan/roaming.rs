//! Values that cost nothing to work out again, because they become part of the instruction that uses them.
//!
//! Value numbering leaves one sum for a load and a store at `a[i]`, and one comparison for two branches. To keep
//! either in a register would be a loss, so such a value *roams*: each use works it out from its operands.

use rcc_ir::{BinaryOp, Condition, Function, Op, Terminator, Type, Value};
use rcc_source::Table;

use super::Plan;

impl Plan {
    pub(super) fn let_cheap_values_roam(&mut self, function: &Function, absorbing: &Table<Value, u32>) {
        // Users come first, so that each value knows how far its users roam.
        for (value, inst) in function.insts.iter().rev() {
            let facts = self.facts[value];
            let Some((block, epoch)) =
                facts.defined.filter(|&(_, epoch)| facts.uses > 0 && !facts.is_used_once_in(epoch))
            else {
                continue;
            };
            let (stays_in_block, is_absorbed) = (self.epochs[block].covers(facts.used), absorbing[value] == facts.uses);
            self.facts[value].roams = match inst.op {
                Op::Convert(_, wider) => inst.ty < function[wider].ty && function.type_of(wider).is_word(),
                // In another block, the sum would keep two registers busy all the way there.
                Op::Binary(BinaryOp::Add, ..) if is_absorbed => stays_in_block,
                _ if is_absorbed => true,
                // The `p + 1` of `*p++` is best made once the old `p` is dead, and can give it its register.
                Op::Binary(BinaryOp::Add, _, step) => {
                    function.constant(step).is_some() && facts.uses == 1 && stays_in_block && !facts.is_pinned
                }
                _ => false,
            };
            if self.facts[value].roams {
                function.for_each_operand(inst.op, |operand| {
                    let operand = &mut self.facts[operand];
                    operand.used = operand.used.with(facts.used.first.min(epoch)).with(facts.used.last);
                    operand.is_pinned = true;
                });
            }
        }
    }
}

/// For each value, how many of its uses take it in for free.
pub(super) fn count_absorbing_uses(function: &Function) -> Table<Value, u32> {
    let mut counts: Table<Value, u32> = vec![0; function.insts.len()].into();
    let is_address = |value: Value| matches!(function[value].op, Op::Binary(BinaryOp::Add, ..));
    let is_scaled = |value: Value| matches!(function[value].op, Op::Binary(BinaryOp::ShiftLeft, _, by) if matches!(function.constant(by), Some(1..=3)));
    let is_mask = |value: Value| matches!(function[value].op, Op::Binary(BinaryOp::And, _, mask) if function.constant(mask).is_some());
    let sets_flags = |value: Value| match function[value].op {
        Op::Compare(_, operand, _) => !matches!(function.type_of(operand), Type::I128 | Type::F80 | Type::F128),
        _ => is_mask(value),
    };
    for &block in &function.layout {
        for &value in function.insts_of(block) {
            match function[value].op {
                Op::Load { base, .. } | Op::Store { base, .. } => counts[base] += u32::from(is_address(base)),
                Op::Select { condition, .. } => counts[condition] += u32::from(sets_flags(condition)),
                Op::Binary(BinaryOp::Add, _, index) if function[value].ty == Some(Type::POINTER) => {
                    counts[index] += u32::from(is_scaled(index))
                }
                Op::Compare(Condition::Equal | Condition::NotEqual, bits, zero)
                    if function.constant(zero) == Some(0) =>
                {
                    counts[bits] += u32::from(is_mask(bits))
                }
                _ => {}
            }
        }
        if let Terminator::Branch { condition, .. } = function.blocks[block].terminator {
            counts[condition] += u32::from(sets_flags(condition));
        }
    }
    counts
}
