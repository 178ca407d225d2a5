//! Constants that no instruction can hold are made once before a loop, and not in every round: floating numbers, and
//! the addresses of arrays.

use hashbrown::HashMap;
use rcc_ir::{BinaryOp, Function, Op, Reach, Type, Value};

use crate::analysis::frequency;
use crate::analysis::loops::{Loops, has_loop};
use crate::context::{Context, Subject};
use crate::edit::{demote, graph};

/// Each takes a register.
const MOST_ADDRESSES: usize = 4;

pub fn run(f: &mut Function, cx: &Context) {
    if !has_loop(f) {
        return;
    }
    let (loops, mut additions): (Loops, _) = (graph::add_preheaders(f), Vec::new());
    frequency::estimate(f, cx, &loops);
    for id in loops.ids().filter(|&id| loops.all[id].is_innermost) {
        let Some(preheader) = loops.preheader(f, id) else { continue };
        let is_hot = |&&block: &&_| f.blocks[block].frequency > 2.0 * f.blocks[preheader].frequency;
        let insts: Vec<Value> =
            loops.blocks(id).iter().filter(is_hot).flat_map(|&block| f.insts_of(block)).copied().collect();
        let makes_calls = insts.iter().any(|&value| matches!(f[value].op, Op::Call(_)));
        let (mut held, mut addresses_left) = (HashMap::new(), if makes_calls { 0 } else { MOST_ADDRESSES });
        for user in insts {
            let (Op::Binary(_, a, b) | Op::Compare(_, a, b)) = f[user].op else { continue };
            for constant in [a, b] {
                let key = (f[constant].op, f[constant].ty);
                if !held.contains_key(&key)
                    && let Some(op) = making(f, constant, &mut addresses_left)
                {
                    let made = f.add_inst(op, key.1, f[user].span);
                    cx.because(
                        Subject::Value(made),
                        "invariant: no instruction can hold this constant, so it is made once",
                    );
                    additions.push((preheader, made));
                    held.insert(key, made);
                }
                held.get(&key)
                    .into_iter()
                    .for_each(|&made| f.map_operands(user, |it| if it == constant { made } else { it }));
            }
        }
    }
    demote::add_at_bottoms(f, &additions);
}

/// An instruction whose value is `constant`, if that is worth keeping in a register.
fn making(f: &mut Function, constant: Value, addresses_left: &mut usize) -> Option<Op> {
    match (f[constant].op, f.type_of(constant)) {
        (Op::Constant(bits), Type::F32) if bits != 0 => Some(Op::Bitcast(f.add_constant(Type::I32, bits))),
        (Op::Constant(bits), Type::F64) if bits != 0 => Some(Op::Bitcast(f.add_constant(Type::I64, bits))),
        (Op::SymbolAddress(symbol), _) if matches!(symbol.reach, Reach::Direct | Reach::Got) => {
            *addresses_left = addresses_left.checked_sub(1)?;
            Some(Op::Binary(BinaryOp::Add, constant, f.add_constant(Type::POINTER, 0)))
        }
        _ => None,
    }
}
