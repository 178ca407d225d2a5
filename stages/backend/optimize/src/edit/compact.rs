//! Sweeps up what the passes have left behind in a function's tables.

use hashbrown::HashMap;
use rcc_ir::{Function, Op, Parameter, SlotId, Value};
use rcc_source::Table;

use super::copy::{connect, import, import_terminator};
use crate::analysis::{for_each_use, for_values, instructions};

/// Keeps only the instructions in use, numbered in the order of the layout after the constants, of which there is then
/// one of each. Gives the new ids.
pub fn values(f: &mut Function) -> Table<Value, Option<Value>> {
    let source = take_tables(f);
    let (mut new, mut constants) = (for_values(&source, None), HashMap::new());
    for_each_use(&source, |value| {
        if new[value].is_none() && source[value].op.is_floating() {
            new[value] = Some(
                *constants.entry((source[value].op, source[value].ty)).or_insert_with(|| import(f, &source, value)),
            );
        }
    });
    instructions(&source).for_each(|value| new[value] = Some(import(f, &source, value)));
    let renamed = |value: Value| new[value].expect("each operand is defined");
    instructions(&source).for_each(|value| connect(f, renamed(value), renamed));
    for &block in &source.layout {
        f.set_insts(block, source.insts_of(block).iter().copied().map(renamed));
        f.blocks[block].terminator = import_terminator(f, &source, block);
        f.map_terminator_operands(block, renamed);
    }
    for parameter in &mut f.parameters {
        if let Parameter::Value(value) = parameter {
            *value = renamed(*value);
        }
    }
    new
}

/// Gives the function as it was, and leaves it with its blocks and slots but no instructions.
fn take_tables(f: &mut Function) -> Function {
    use std::mem::take;
    let (insts, calls, wide_constants) = (take(&mut f.insts), take(&mut f.calls), take(&mut f.wide_constants));
    let (block_insts, arguments, phi_inputs) =
        (take(&mut f.block_insts), take(&mut f.arguments), take(&mut f.phi_inputs));
    let (cases, clauses) = (take(&mut f.cases), take(&mut f.clauses));
    Function { insts, calls, wide_constants, block_insts, arguments, phi_inputs, cases, clauses, ..f.clone() }
}

/// Keeps only the slots in use, once the values are compact.
pub fn slots(f: &mut Function) {
    let old = std::mem::take(&mut f.slots);
    let mut new: Table<SlotId, Option<SlotId>> = vec![None; old.len()].into();
    let mut keep = |slot: &mut SlotId| *slot = *new[*slot].get_or_insert_with(|| f.slots.push(old[*slot]));
    for parameter in &mut f.parameters {
        if let Parameter::Memory(slot) = parameter {
            keep(slot);
        }
    }
    for value in f.insts.ids() {
        if let Op::SlotAddress(slot) = &mut f.insts[value].op {
            keep(slot);
        }
    }
}
