//! Where control can go in a function, and what has happened on the way.
//!
//! The graph is made from the tree, and not from the IR, so that these warnings come with `-fsyntax-only` too, concern
//! functions that are never emitted, and do not depend on the optimizer. A condition may go either way unless it is constant.

mod builder;
mod exhaustive;
mod reach;
mod uninitialized;

use petgraph::graph::{DiGraph, NodeIndex};
use rcc_source::{Pos, Span};
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;

struct Flow<'a> {
    graph: DiGraph<Block, Way>,
    entry: NodeIndex,
    /// Where control falls off the closing brace.
    end: NodeIndex,
    /// In the order of the text.
    passages: Vec<Passage<'a>>,
    /// Where they stand, in order.
    labels: Vec<Pos>,
}

/// Code that runs straight through.
#[derive(Default)]
struct Block {
    events: Vec<Event>,
    last: Last,
}

/// What happens to an automatic variable. An array or a structure counts as one.
#[derive(Clone, Copy)]
enum Event {
    Declare(LocalId),
    Read(LocalId, Span),
    /// Any other mention, since whoever gets a variable's address may set it.
    Set(LocalId),
    /// Code that the graph does not show may have run.
    SetAll,
}

/// The last thing in a block, as far as a `case` label after it cares.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Nothing,
    Work,
    /// Another label, or an empty statement, which is what `[[fallthrough]];` is.
    Excuse,
}

/// When control follows an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Open,
    /// When the condition at this place has this value.
    If(Span, bool),
    /// When this label is chosen.
    Case(Span),
    /// Never, but it might with other macros, constants or template arguments.
    RuledOut,
}

/// The step from one statement of a block to the next, which is the first of `rest`.
struct Passage<'a> {
    from: StmtId,
    rest: &'a [StmtId],
    at: NodeIndex,
}

impl Inspector<'_> {
    pub fn follow_flow(&mut self, function: GlobalId, body: Body) {
        let may_lack_return = self.may_lack_return(function, body);
        if !may_lack_return && !self.wanted.flow {
            return;
        }
        let flow = Flow::of(self, body.block);
        let is_live = flow.live_blocks();
        if may_lack_return && is_live[flow.end.index()] {
            self.missing_return(function, body);
        }
        if self.wants(kinds::FALL_THROUGH) {
            self.falls_through(&flow, &is_live);
        }
        if self.wants(kinds::UNREACHABLE) {
            self.unreachable_code(&flow, function);
        }
        if self.wants(kinds::UNINITIALIZED) || self.wants(kinds::MAYBE_UNINITIALIZED) {
            self.uninitialized_reads(&flow, body.block);
        }
    }
}
