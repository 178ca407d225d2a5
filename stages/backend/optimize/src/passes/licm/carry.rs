//! A place that a loop both loads and stores, and that nothing else in it can change, need not be loaded in each round.

use rcc_ir::{Access, BlockId, Function, Op, SlotId, Value};
use rcc_source::Table;

use super::{Behaviour, Mover};
use crate::analysis::alias::Apart;
use crate::analysis::are_same;
use crate::analysis::loops::LoopId;
use crate::analysis::places::Place;
use crate::context::Subject;
use crate::edit::{Code, add_temporary, demote, promote, rewrite_each};

/// A load whose place the loop changes only by `stores` of its own kind.
pub struct Carried {
    load: Value,
    preheader: BlockId,
    stores: Vec<Value>,
}

impl Mover<'_> {
    pub(super) fn carry(&self, f: &Function, id: LoopId, block: BlockId, load: Value) -> Option<Carried> {
        let Op::Load { base, offset, access: Access::Plain } = f[load].op else { return None };
        let (Behaviour { preheader, writes, .. }, place) = (&self.behaviours[id], Place::accessed_by(f, load)?);
        if !self.is_invariant(f, id, load) || !(self.is_sure_to_run(id, block) || self.is_variable(f, &place)) {
            return None;
        }
        let is_alike = |&store: &Value| {
            matches!(f[store].op, Op::Store { base: other, offset: at, value, access: Access::Plain }
                if are_same(f, base, other) && at == offset && f[value].ty == f[load].ty)
        };
        let changers = writes.as_ref()?.iter().filter(|(_, write)| self.aliases.spares(f, write, &place).is_none());
        let stores: Vec<Value> = changers.map(|&(store, _)| store).collect();
        let preheader = preheader.filter(|_| !stores.is_empty() && stores.iter().all(is_alike))?;
        let proof = writes.iter().flatten().filter_map(|(_, write)| self.aliases.spares(f, write, &place)).max();
        let reason = "the loop knows all that it stores here, so it keeps the value at hand";
        self.cx.because_apart(Subject::Value(load), proof.unwrap_or(Apart::ByAddress), reason);
        Some(Carried { load, preheader, stores })
    }
}

/// Each place gets a shadow, which is loaded before the loop and stored to beside it. The stores themselves stay, so
/// the loop may be left at any point.
pub fn in_registers(f: &mut Function, carried: &[Carried]) {
    let (first_slot, mut shadows): (SlotId, Table<Value, Vec<Value>>) = (f.slots.next_id(), Table::default());
    let (mut code, mut additions) = (Code::default(), Vec::new());
    for &Carried { load, preheader, ref stores } in carried {
        let (ty, original) = (f.type_of(load), f[load]);
        let (shadow, first) = (add_temporary(f, ty, original.span), f.insts.push(original));
        code.span = original.span;
        code.insts.push(first);
        code.store(f, shadow, 0, first);
        additions.extend(code.insts.drain(..).map(|value| (preheader, value)));
        f.insts[load].op = Op::Load { base: shadow, offset: 0, access: Access::Plain };
        stores.iter().for_each(|&store| shadows.entry(store).push(shadow));
    }
    demote::add_at_bottoms(f, &additions);
    rewrite_each(f, |f, code, store| {
        code.insts.push(store);
        if let (Op::Store { value, .. }, Some(shadows)) = (f[store].op, shadows.get(store)) {
            shadows.iter().for_each(|&shadow| code.store(f, shadow, 0, value));
        }
    });
    promote::slots_from(f, first_slot);
}
