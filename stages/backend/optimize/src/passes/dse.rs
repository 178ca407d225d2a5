//! Dead store elimination: a write that nothing can read need not happen.

use rcc_ir::{Access, BlockId, Function, Op, SlotId, Terminator, Value};
use rcc_source::Table;
use smallvec::SmallVec;

use crate::analysis::alias::{Aliases, Root};
use crate::analysis::instructions;
use crate::analysis::places::{Place, Reach, read_by, written_by};
use crate::context::{Context, Subject};
use crate::edit::retain;

/// How many later writes are kept in mind on the way up a block.
const MOST_REMEMBERED: usize = 12;

pub fn run(f: &mut Function, cx: &Context) {
    let aliases = Aliases::of(f, cx);
    let mut is_read: Table<SlotId, bool> =
        f.slots.ids().map(|slot| !aliases.is_private(Root::Slot(slot))).collect::<Vec<_>>().into();
    for value in instructions(f) {
        if let Reach::Place(place) = read_by(f, value)
            && let Root::Slot(slot) = aliases.root(place.base)
        {
            is_read[slot] = true;
        }
    }
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        let mut dead = dead_stores(f, cx, &aliases, &is_read, block);
        for &store in &dead {
            if let Reach::Place(place) = written_by(f, cx, store)
                && let Root::Slot(slot) = aliases.root(place.base)
            {
                f.slots[slot].origin = None;
            }
        }
        retain(f, block, |_, value| dead.pop_if(|&mut next| next == value).is_none());
    }
}

/// Walks backward, and so gives the last first.
fn dead_stores(
    f: &Function,
    cx: &Context,
    aliases: &Aliases,
    is_read: &Table<SlotId, bool>,
    block: BlockId,
) -> Vec<Value> {
    let (mut dead, mut overwritten) = (Vec::new(), SmallVec::<[Place; MOST_REMEMBERED]>::new());
    let mut frame_is_done = matches!(f.blocks[block].terminator, Terminator::Return(_));
    for &value in f.insts_of(block).iter().rev() {
        let is_plain =
            matches!(f[value].op, Op::Store { access: Access::Plain, .. } | Op::Copy { .. } | Op::Zero { .. });
        if let (Reach::Place(place), true) = (written_by(f, cx, value), is_plain) {
            let reason = match aliases.root(place.base) {
                Root::Slot(slot) if !is_read[slot] => Some("dead: nothing ever reads this variable"),
                Root::Slot(_) if frame_is_done => Some("dead: the function returns before anything reads it"),
                _ => overwritten
                    .iter()
                    .any(|later| later.covers(f, &place))
                    .then_some("dead: it is overwritten before anything reads it"),
            };
            if let Some(reason) = reason {
                cx.because(Subject::Value(value), reason);
                dead.push(value);
                continue;
            }
            overwritten.extend((overwritten.len() < MOST_REMEMBERED).then_some(place));
        }
        match read_by(f, value) {
            Reach::Nothing => {}
            // A call may throw, and the handler may read even what the callee cannot.
            Reach::Everything => (overwritten, frame_is_done) = Default::default(),
            // The later write may give the memory a new type, so types prove nothing here.
            Reach::Place(read) => {
                overwritten
                    .retain(|later| aliases.apart(f, &Reach::Place(Place { holds: None, ..read }), later).is_some());
                frame_is_done &= !matches!(aliases.root(read.base), Root::Slot(_) | Root::Unknown);
            }
        }
    }
    dead
}
