//! Loop vectorization: a loop that does the same to each element of some arrays gets a second loop ahead of it, which
//! takes 16 bytes of them in each round.
//!
//! ```text
//! preheader:     how many rounds are sure to come? are the arrays apart? if not, to vector.skip
//! vector.setup:  what does not change, in every lane
//! vector.body:   several rounds at once
//! vector.end:    where the counters and the sums have got to
//! vector.skip:   phis, and on into the loop itself
//! ```
//!
//! The loop itself stays as it was, and is left at least one round. So it takes care of the last elements, and the code
//! after it need not change.

mod builder;
mod survey;

use rcc_ir::Function;

use crate::analysis::alias::{Aliases, Apart};
use crate::analysis::loops::has_loop;
use crate::context::{Context, RELIES_ON_UNDEFINED, Subject};
use crate::edit::graph;
use builder::Builder;
use survey::Plan;

pub fn run(f: &mut Function, cx: &Context) {
    if !has_loop(f) {
        return;
    }
    let loops = graph::add_preheaders(f);
    let aliases = Aliases::of(f, cx);
    let plans: Vec<Plan> = loops.ids().filter_map(|id| Plan::of(f, &loops, &aliases, id)).collect();
    for plan in &plans {
        let (lanes, subject) = (plan.lanes(), Subject::Block(plan.body));
        let proviso = if plan.doubts.is_empty() { "" } else { ", if a test finds its arrays apart" };
        let reason = format_args!("no round needs the one before, so {lanes} can run at once{proviso}");
        match plan.proof {
            Apart::ByAddress => cx.because(subject, reason),
            Apart::ByType => {
                cx.because(subject, format_args!("{reason}: for arrays of two types to overlap {RELIES_ON_UNDEFINED}"))
            }
        }
        Builder::new(f, plan).build();
    }
    if !plans.is_empty() {
        graph::settle(f);
    }
}
