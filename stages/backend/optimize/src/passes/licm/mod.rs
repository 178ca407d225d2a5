//! Loop-invariant code motion: what gives the same result in every round of a loop is computed once, before it.
//!
//! Arithmetic can run early whether or not the loop would have got to it. A load, a call or a division might crash, so it moves
//! only if the loop is sure to run it, or its address is that of a variable.

mod carry;

use rcc_ir::{Access, Argument, BlockId, Function, Op, Terminator, Value};
use rcc_source::Table;

use crate::analysis::alias::{Aliases, Apart};
use crate::analysis::effects::cannot_trap;
use crate::analysis::loops::{LoopId, Loops, has_loop};
use crate::analysis::places::{Place, Reach, written_by};
use crate::analysis::{frequency, homes};
use crate::context::{Context, Subject};
use crate::edit::{demote, graph, retain};

/// With more writes than this, a loop is taken to write everywhere.
const MOST_WRITES: usize = 64;
/// What leaves a loop stays live throughout it, and so many values would only be loaded from the frame.
const MOST_HOISTED: usize = 128;

/// What one loop does, its inner loops included.
struct Behaviour {
    preheader: Option<BlockId>,
    /// `None` if there are too many.
    writes: Option<Vec<(Value, Reach)>>,
    /// Something in it may stop the program, or must be seen to happen before a crash does.
    may_stop: bool,
    /// The last block that each round runs for sure, whether it then goes round or leaves.
    surely_run: Option<BlockId>,
    /// How many values have left it.
    hoisted: usize,
}

struct Mover<'a> {
    cx: &'a Context<'a>,
    loops: Loops,
    aliases: Aliases<'a>,
    behaviours: Table<LoopId, Behaviour>,
    homes: Table<Value, Option<BlockId>>,
}

pub fn run(f: &mut Function, cx: &Context) {
    if !has_loop(f) {
        return;
    }
    let loops = graph::add_preheaders(f);
    frequency::estimate(f, cx, &loops);
    let behaviours = loops.all.ids().map(|id| behaviour(f, cx, &loops, id)).collect::<Vec<_>>().into();
    let mut mover = Mover { cx, aliases: Aliases::of(f, cx), homes: homes(f), loops, behaviours };
    let (mut hoisted, mut carried) = (Vec::new(), Vec::new());
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        let Some(innermost) = mover.loops.innermost(block) else { continue };
        retain(f, block, |f, value| {
            let target = mover.hoist(f, block, value);
            hoisted.extend(target.map(|preheader| (preheader, value)));
            carried.extend((target.is_none()).then(|| mover.carry(f, innermost, block, value)).flatten());
            target.is_none()
        });
    }
    demote::add_at_bottoms(f, &hoisted);
    if !carried.is_empty() {
        carry::in_registers(f, &carried);
    }
}

fn behaviour(f: &Function, cx: &Context, loops: &Loops, id: LoopId) -> Behaviour {
    let (mut writes, mut may_stop, mut surely_run) = (Vec::new(), false, None);
    for &block in loops.blocks(id) {
        for &value in f.insts_of(block) {
            let written = written_by(f, cx, value);
            writes.extend(
                (!matches!(written, Reach::Nothing) && writes.len() <= MOST_WRITES).then_some((value, written)),
            );
            may_stop |= match f[value].op {
                Op::Call(call) => !cx.effects_of_call(f, call).is_harmless(),
                Op::Store { access, .. } | Op::Load { access, .. } => access != Access::Plain,
                _ => matches!(written, Reach::Everything),
            };
        }
        if f.successors(block).any(|next| next == loops.all[id].header || !loops.contains(id, next)) {
            let mut upward = std::iter::successors(surely_run.or(Some(block)), |&it| loops.dominance.immediate(it));
            surely_run = upward.find(|&it| loops.dominance.dominates(it, block));
        }
    }
    Behaviour {
        preheader: loops.preheader(f, id),
        writes: (writes.len() <= MOST_WRITES).then_some(writes),
        may_stop,
        surely_run,
        hoisted: 0,
    }
}

impl Mover<'_> {
    /// The preheader of the outermost loop that `value` can leave, if there is one.
    fn hoist(&mut self, f: &Function, block: BlockId, value: Value) -> Option<BlockId> {
        let (mut home, mut proof) = (block, Apart::ByAddress);
        for id in self.loops.around(block) {
            let Behaviour { preheader, hoisted, .. } = self.behaviours[id];
            let Some(preheader) = preheader.filter(|_| hoisted < MOST_HOISTED && self.is_invariant(f, id, value))
            else {
                break;
            };
            let is_sure = self.is_sure_to_run(id, home);
            // What rarely runs is not worth a register throughout the loop.
            let is_worthwhile = f.blocks[home].frequency > 1.5 * f.blocks[preheader].frequency || is_sure;
            let Some(apart) = self.may_run_early(f, id, block, value, is_sure).filter(|_| is_worthwhile) else {
                break;
            };
            (home, proof) = (preheader, proof.max(apart));
            self.behaviours[id].hoisted += 1;
        }
        if home == block {
            return None;
        }
        self.cx.because_apart(Subject::Value(value), proof, "invariant: it is the same in every round of the loop");
        self.homes[value] = Some(home);
        Some(home)
    }

    fn is_invariant(&self, f: &Function, id: LoopId, value: Value) -> bool {
        let mut all = true;
        f.for_each_operand(f[value].op, |it| all &= self.homes[it].is_none_or(|home| !self.loops.contains(id, home)));
        all
    }

    fn is_sure_to_run(&self, id: LoopId, block: BlockId) -> bool {
        let Behaviour { may_stop, surely_run, .. } = self.behaviours[id];
        !may_stop && surely_run.is_some_and(|last| self.loops.dominance.dominates(block, last))
    }

    fn may_run_early(&self, f: &Function, id: LoopId, block: BlockId, value: Value, is_sure: bool) -> Option<Apart> {
        let place = match f[value].op {
            Op::Load { access: Access::Plain, .. } => {
                Some(Place::accessed_by(f, value).filter(|place| is_sure || self.is_variable(f, place))?)
            }
            Op::Call(call) => {
                let (effects, arguments) = (self.cx.effects_of_call(f, call), &f.arguments[f.calls[call].arguments]);
                let is_plain = f.calls[call].second_result.is_none()
                    && !matches!(f.blocks[block].terminator, Terminator::Unwind { .. })
                    && arguments.iter().all(|argument| matches!(argument, Argument::Value(_)));
                // With no input at all, as for the address of `errno`, a call cannot go wrong.
                let is_safe = is_sure || arguments.is_empty() && !effects.reads;
                (effects.is_harmless() && is_plain && is_safe).then_some(())?;
                if !effects.reads {
                    return Some(Apart::ByAddress);
                }
                None
            }
            _ => return (cannot_trap(f, value)? || is_sure).then_some(Apart::ByAddress),
        };
        let mut writes = self.behaviours[id].writes.as_ref()?.iter();
        writes.try_fold(Apart::ByAddress, |proof, (_, write)| {
            Some(proof.max(self.aliases.spares_reader(f, write, place.as_ref())?))
        })
    }

    /// Whether `place` lies within a variable, so that to load it cannot crash.
    fn is_variable(&self, f: &Function, place: &Place) -> bool {
        let size = match f[place.base].op {
            Op::SlotAddress(slot) => f.slots[slot].size,
            Op::SymbolAddress(symbol) => self.cx.facts.known_size(symbol.id),
            _ => 0,
        };
        place.offset >= 0 && place.size.is_some_and(|own| (place.offset + own) as u64 <= size)
    }
}
