//! Turns variables into values. Other passes need that too, so the method is in `edit/promote.rs`.

use rcc_ir::{Function, SlotId};

use crate::context::{Context, Subject};
use crate::edit::promote::{promotable, promote};

pub fn run(f: &mut Function, cx: &Context) {
    let types = promotable(f, SlotId::at(0));
    for slot in f.slots.ids().filter(|&slot| types[slot].is_some()) {
        cx.because(Subject::Slot(slot), "its address is never needed, so its loads and stores become values");
    }
    for (_, (_, phi)) in promote(f, &types) {
        cx.because(Subject::Value(phi), "different values of one variable meet here");
    }
}
