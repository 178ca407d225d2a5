//! SSA promotion: a slot that is only ever loaded and stored whole becomes values, with a phi wherever two meet.
//!
//! This is the method of Cytron and others, "Efficiently Computing Static Single Assignment Form" (1991). Two stores
//! can first meet in the *dominance frontier* of either: the blocks where its dominance ends. A phi there is itself
//! like a store, so it may call for further phis. A walk down the dominator tree then knows the latest value of
//! each slot.

use rcc_ir::{Access, BlockId, Dominance, Edges, Function, Op, SlotId, SlotKind, Type, Value};
use rcc_source::{Groups, Table};

use super::{Replacements, retain};
use crate::analysis::{Predecessors, dominator_order, for_blocks, predecessors};

/// The search for where a slot is live gives up after this many steps for each access, and assumes that it is.
const STEPS_PER_ACCESS: usize = 64;

/// Promotes the slots from `first` on, which a pass has made for its own ends.
pub fn slots_from(f: &mut Function, first: SlotId) {
    promote(f, &promotable(f, first));
}

/// The slot that `value` loads or stores, and the value that it stores.
#[inline]
fn access(f: &Function, value: Value) -> Option<(SlotId, Option<Value>)> {
    let (base, stored) = match f[value].op {
        Op::Load { base, offset: 0, access: Access::Plain } => (base, None),
        Op::Store { base, offset: 0, value, access: Access::Plain } => (base, Some(value)),
        _ => return None,
    };
    if let Op::SlotAddress(slot) = f[base].op { Some((slot, stored)) } else { None }
}

/// For each slot that can be promoted, the one type in which it is accessed.
pub fn promotable(f: &Function, first: SlotId) -> Table<SlotId, Option<Type>> {
    let mut types: Table<SlotId, _> = vec![None; f.slots.len()].into();
    let mut must_stay: Table<SlotId, _> =
        f.slots.iter().map(|(id, slot)| id < first || slot.kind == SlotKind::Incoming).collect::<Vec<_>>().into();
    for &block in &f.layout {
        let mut keep = |operand: Value| {
            if let Op::SlotAddress(slot) = f[operand].op {
                must_stay[slot] = true;
            }
        };
        for &value in f.insts_of(block) {
            let is_whole = access(f, value).is_some_and(|(slot, stored)| {
                let ty = f.type_of(stored.unwrap_or(value));
                stored.into_iter().for_each(&mut keep);
                *types[slot].get_or_insert(ty) == ty
            });
            if !is_whole {
                f.for_each_operand(f[value].op, &mut keep);
            }
        }
        f.blocks[block].terminator.operands().for_each(keep);
    }
    f.slots.ids().filter(|&slot| must_stay[slot]).for_each(|slot| types[slot] = None);
    types
}

/// Gives the new phis, each with its block and its slot.
pub fn promote(f: &mut Function, types: &Table<SlotId, Option<Type>>) -> Vec<(BlockId, (SlotId, Value))> {
    if types.rows().iter().all(Option::is_none) {
        return Vec::new();
    }
    let (predecessors, dominance) = (predecessors(f), Dominance::of(f, Edges::All));
    let mut phis = Vec::new();
    for (block, slot) in Placer::new(f, &predecessors, &dominance).place_all(f, types) {
        let inputs = f.phi_inputs.add(predecessors.of(block).iter().map(|&from| (from, Value::at(0))));
        phis.push((block, (slot, f.add_inst(Op::Phi(inputs), types[slot], f.slots[slot].span))));
    }
    rename(f, types, &predecessors, &dominance, &Groups::new(f.blocks.len(), &phis));
    phis
}

#[derive(Clone, Copy, Default)]
struct Marks {
    stores: Option<SlotId>,
    live_in: Option<SlotId>,
    has_phi: Option<SlotId>,
}

struct Placer<'a> {
    predecessors: &'a Predecessors,
    frontiers: Groups<BlockId, BlockId>,
    /// The last slot of which each thing was found to hold in a block.
    marks: Table<BlockId, Marks>,
}

impl<'a> Placer<'a> {
    fn new(f: &Function, predecessors: &'a Predecessors, dominance: &Dominance) -> Placer<'a> {
        let (mut pairs, mut latest) = (Vec::new(), for_blocks(f, None));
        for &join in f.layout.iter().filter(|&&block| predecessors.of(block).len() > 1) {
            for &from in predecessors.of(join) {
                let upward = std::iter::successors(Some(from), |&block| dominance.immediate(block));
                let is_new = |&block: &BlockId| {
                    Some(block) != dominance.immediate(join) && latest[block].replace(join) != Some(join)
                };
                pairs.extend(upward.take_while(is_new).map(|block| (block, join)));
            }
        }
        Placer { predecessors, frontiers: Groups::new(f.blocks.len(), &pairs), marks: for_blocks(f, Marks::default()) }
    }

    fn place_all(mut self, f: &Function, types: &Table<SlotId, Option<Type>>) -> Vec<(BlockId, SlotId)> {
        let mut accesses = Vec::new();
        for &block in if f.layout.len() > 1 { &f.layout[..] } else { &[] } {
            let own = f.insts_of(block).iter().filter_map(|&value| access(f, value));
            accesses.extend(
                own.filter(|&(slot, _)| types[slot].is_some()).map(|(slot, stored)| (slot, (block, stored.is_some()))),
            );
        }
        let (accesses, mut phis) = (Groups::new(f.slots.len(), &accesses), Vec::new());
        let (mut stores, mut live) = (Vec::new(), Vec::new());
        for slot in f.slots.ids() {
            for &(block, is_store) in accesses.of(slot) {
                let marks = &mut self.marks[block];
                if is_store && marks.stores.replace(slot) != Some(slot) {
                    stores.push(block);
                } else if marks.stores != Some(slot) && marks.live_in.replace(slot) != Some(slot) {
                    live.push(block);
                }
            }
            let knows_liveness = self.spread_liveness(slot, &mut live, STEPS_PER_ACCESS * accesses.of(slot).len());
            while let Some(block) = stores.pop() {
                for &join in self.frontiers.of(block) {
                    let marks = &mut self.marks[join];
                    if (!knows_liveness || marks.live_in == Some(slot)) && marks.has_phi.replace(slot) != Some(slot) {
                        phis.push((join, slot));
                        stores.push(join);
                    }
                }
            }
        }
        phis
    }

    /// A phi is of no use where the slot is stored to before it is loaded again.
    fn spread_liveness(&mut self, slot: SlotId, waiting: &mut Vec<BlockId>, mut steps_left: usize) -> bool {
        while let Some(block) = waiting.pop() {
            let Some(left) = steps_left.checked_sub(self.predecessors.of(block).len()) else {
                waiting.clear();
                return false;
            };
            steps_left = left;
            for &from in self.predecessors.of(block) {
                let marks = &mut self.marks[from];
                if marks.stores != Some(slot) && marks.live_in.replace(slot) != Some(slot) {
                    waiting.push(from);
                }
            }
        }
        true
    }
}

/// A variable that has not been stored to may hold anything, and is given zero.
fn rename(
    f: &mut Function,
    types: &Table<SlotId, Option<Type>>,
    predecessors: &Predecessors,
    dominance: &Dominance,
    phis: &Groups<BlockId, (SlotId, Value)>,
) {
    let edges_into = |&to: &BlockId| predecessors.of(to).iter().zip(0_usize..).map(move |(&from, at)| (from, (to, at)));
    let edges: Vec<_> = f.layout.iter().filter(|&&block| !phis.of(block).is_empty()).flat_map(edges_into).collect();
    let (edges, mut replacements) = (Groups::new(f.blocks.len(), &edges), Replacements::default());
    let mut latest: Table<SlotId, Option<Value>> = vec![None; f.slots.len()].into();
    let zeros: Table<SlotId, _> =
        types.rows().iter().map(|ty| ty.map(|ty| f.add_constant(ty, 0))).collect::<Vec<_>>().into();
    let mut overwritten: Vec<(BlockId, SlotId, Option<Value>)> = Vec::new();
    for block in dominator_order(f, dominance) {
        while let Some((_, slot, old)) = overwritten.pop_if(|(by, ..)| !dominance.dominates(*by, block)) {
            latest[slot] = old;
        }
        for &(slot, phi) in phis.of(block) {
            overwritten.push((block, slot, latest[slot].replace(phi)));
        }
        retain(f, block, |f, value| {
            let Some((slot, stored, zero)) = access(f, value).and_then(|(slot, it)| Some((slot, it, zeros[slot]?)))
            else {
                return true;
            };
            match stored {
                Some(stored) => overwritten.push((block, slot, latest[slot].replace(stored))),
                None => replacements.set(value, latest[slot].unwrap_or(zero)),
            }
            false
        });
        for &(next, position) in edges.of(block) {
            for &(slot, phi) in phis.of(next) {
                if let (Op::Phi(inputs), Some(value)) = (f[phi].op, latest[slot].or(zeros[slot])) {
                    f.phi_inputs[inputs][position].1 = value;
                }
            }
        }
        if !phis.of(block).is_empty() {
            let insts: Vec<_> =
                phis.of(block).iter().map(|&(_, phi)| phi).chain(f.insts_of(block).iter().copied()).collect();
            f.set_insts(block, insts);
        }
    }
    replacements.apply(f);
}
