//! A load from one of several variables, as `std::max` and `(c ? a : b).x` make, becomes a choice among loads. The
//! variables' addresses are then no longer needed.

use rcc_ir::{Access, BlockId, Function, Inst, Op, Terminator, Value};

use super::cuts::part_at;
use crate::analysis::use_counts;
use crate::context::{Context, Subject};
use crate::edit::demote;

const MOST_INPUTS: usize = 8;

pub fn load_before_choosing(f: &mut Function, cx: &Context) {
    let names_slot = |f: &Function, phi| {
        f.inputs_of(phi).len() <= MOST_INPUTS
            && f.inputs_of(phi).iter().any(|&(_, input)| part_at(f, input, 0, 0).is_some())
    };
    if !f.layout.iter().flat_map(|&block| f.phis_of(block)).any(|&phi| names_slot(f, phi)) {
        return;
    }
    let (uses, mut additions) = (use_counts(f), Vec::new());
    for block in f.layout.clone() {
        let phis: Vec<Value> =
            f.phis_of(block).iter().copied().filter(|&phi| names_slot(f, phi)).take(MOST_INPUTS).collect();
        for phi in phis {
            let loads = early_loads(f, block, phi);
            if loads.len() == uses[phi] as usize {
                for load in loads {
                    cx.because(
                        Subject::Value(load),
                        "each way here loads from its own address, which is then not needed",
                    );
                    move_up(f, block, load, phi, &mut additions);
                }
            }
        }
    }
    demote::add_at_bottoms(f, &additions);
}

/// The loads through `phi` that come before anything in `block` has an effect, and that each predecessor can make.
fn early_loads(f: &Function, block: BlockId, phi: Value) -> Vec<Value> {
    let is_movable = |&load: &Value| {
        let Op::Load { base, offset, access: Access::Plain } = f[load].op else { return false };
        let is_safe = |&(from, pointer): &(BlockId, Value)| match f.blocks[from].terminator {
            Terminator::Jump(_) => true,
            Terminator::Unwind { .. } => false,
            _ => part_at(f, pointer, offset, f.type_of(load).size().into()).is_some(),
        };
        base == phi && f.inputs_of(phi).iter().all(is_safe)
    };
    f.insts_of(block).iter().copied().take_while(|&value| !f[value].op.has_effect()).filter(is_movable).collect()
}

fn move_up(f: &mut Function, block: BlockId, load: Value, phi: Value, additions: &mut Vec<(BlockId, Value)>) {
    let (original @ Inst { op: Op::Load { offset, access, .. }, .. }, first) = (f[load], additions.len()) else {
        return;
    };
    for (from, base) in f.inputs_of(phi).to_vec() {
        additions.push((from, f.insts.push(Inst { op: Op::Load { base, offset, access }, ..original })));
    }
    f.set_phi_inputs(load, additions[first..].iter().copied());
    f.insts[load].promise = Default::default();
    let insts = &mut f.block_insts[f.blocks[block].insts];
    let position = insts.iter().position(|&value| value == load).unwrap_or_default();
    insts[..=position].rotate_right(1);
}
