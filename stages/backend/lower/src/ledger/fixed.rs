//! Finds the slots that only ever hold one argument or one number.

use std::collections::HashMap;

use rcc_ir::{Access, Function, Op, Parameter, SlotId, SlotKind, Value};
use rcc_source::Table;

/// The only value that a slot ever has. A debugger can be told of it even when the optimizer has done away with the slot.
#[derive(Clone, Copy)]
pub enum Fixed {
    /// The one with this index.
    Argument(usize),
    Number(i64),
}

/// Those whose address serves for nothing but reading, and for one store of the whole.
pub fn fixed_slots(f: &Function) -> Table<SlotId, Option<Fixed>> {
    let mut fixed: Table<SlotId, _> = vec![None; f.slots.len()].into();
    // The caller has stored to an incoming one.
    let mut writes: Table<SlotId, _> =
        f.slots.rows().iter().map(|slot| usize::from(slot.kind == SlotKind::Incoming)).collect::<Vec<_>>().into();
    let slot_at = |address: Value| if let Op::SlotAddress(slot) = f[address].op { Some(slot) } else { None };
    let mut may_write = |address| slot_at(address).into_iter().for_each(|slot| writes[slot] += 1);
    let arguments: HashMap<_, _> = (f.parameters.iter().enumerate())
        .filter_map(|(index, &it)| if let Parameter::Value(value) = it { Some((value, index)) } else { None })
        .collect();
    for &block in &f.layout {
        for &inst in f.insts_of(block) {
            match f[inst].op {
                Op::Load { access: Access::Plain, .. } => {}
                Op::Copy { to, .. } => may_write(to),
                op => f.for_each_operand(op, &mut may_write),
            }
            if let Op::Store { base, offset: 0, value, access: Access::Plain } = f[inst].op
                && let Some(slot) = slot_at(base).filter(|&slot| f.slots[slot].size == f.type_of(value).size().into())
            {
                let number = || f.constant(value).filter(|_| f.type_of(value).is_word()).map(Fixed::Number);
                fixed[slot] = arguments.get(&value).copied().map(Fixed::Argument).or_else(number);
            }
        }
        f.blocks[block].terminator.operands().for_each(&mut may_write);
    }
    f.slots.ids().filter(|&slot| writes[slot] != 1).for_each(|slot| fixed[slot] = None);
    fixed
}
