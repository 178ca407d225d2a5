//! The passes, one file each.

mod cfg;
mod constants;
mod dce;
mod dse;
mod guard;
mod gvn;
mod induction;
mod inline;
mod layout;
mod library;
mod licm;
mod pre;
mod ranges;
mod remainders;
mod rotate;
mod sccp;
mod select;
mod simplify;
mod sroa;
mod ssa;
mod tail_calls;
mod thread;
mod unroll;
mod vectorize;

use rcc_ir::Function;

use crate::context::Context;

/// One kind of rewrite.
#[derive(Debug)]
pub struct Pass {
    /// As `--passes` and `-fno-` take it.
    pub name: &'static str,
    pub summary: &'static str,
    pub(crate) run: fn(&mut Function, &Context),
}

impl PartialEq for Pass {
    fn eq(&self, other: &Pass) -> bool {
        self.name == other.name
    }
}

impl Eq for Pass {}

macro_rules! passes {
    ($($id:ident = $name:literal, $run:path, $summary:literal;)*) => {
        $(pub(crate) static $id: Pass = Pass { name: $name, summary: $summary, run: $run };)*

        /// In the order in which they first run.
        pub static PASSES: &[&Pass] = &[$(&$id),*];
    };
}

passes! {
    SROA = "sroa", sroa::run, "splits small structures and arrays into their parts";
    SSA = "ssa", ssa::run, "turns variables into values, with phis where they meet";
    SIMPLIFY = "simplify", simplify::run, "folds constants and applies the laws of algebra";
    CFG = "cfg", cfg::run, "removes needless branches and blocks";
    DCE = "dce", dce::run, "removes instructions whose results are not needed";
    INLINE = "inline", inline::run, "copies functions into their callers";
    LIBRARY = "library", library::run, "replaces simple calls to the standard library";
    SCCP = "sccp", sccp::run, "propagates constants along the paths that can run";
    GVN = "gvn", gvn::run, "reuses what was computed, loaded or stored before";
    THREAD = "thread", thread::run, "bypasses a branch on the ways that decide it";
    UNROLL = "unroll", unroll::run, "replaces a loop of a few rounds by copies of its body";
    DSE = "dse", dse::run, "removes stores that nothing reads";
    RECURSION = "recursion", tail_calls::turn_into_loops, "turns tail recursion into a loop";
    UNFOLD = "unfold", inline::unfold, "inlines a small recursive function into itself";
    REMAINDERS = "remainders", remainders::run, "gets a remainder from the quotient";
    ROTATE = "rotate", rotate::run, "moves a loop's test to its end";
    LICM = "licm", licm::run, "moves what does not change out of loops";
    PRE = "pre", pre::run, "reuses what was loaded or stored on each of several ways";
    RANGES = "ranges", ranges::run, "tests both ends of a range with one branch";
    SELECT = "select", select::run, "turns short branches into conditional moves";
    VECTORIZE = "vectorize", vectorize::run, "runs several rounds of a loop at once";
    INDUCTION = "induction", induction::run, "widens counters, and turns multiplications of them into additions";
    SQRT = "sqrt", guard::square_roots, "takes square roots with the machine's instruction";
    COMPLEX = "complex", guard::complex_products, "multiplies complex numbers without a call";
    CONSTANTS = "constants", constants::run, "keeps a loop's constants in registers";
    TAIL_CALLS = "tail-calls", tail_calls::mark, "turns a call at a function's end into a jump";
    LAYOUT = "layout", layout::run, "orders the blocks by how likely they are";
}

impl Pass {
    pub fn named(name: &str) -> Option<&'static Pass> {
        PASSES.iter().copied().find(|pass| pass.name == name)
    }
}
