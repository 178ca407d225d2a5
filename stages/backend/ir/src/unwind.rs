//! Exceptions: the edge that one takes out of a call, and the landing pad at which it arrives.
//!
//! ```text
//! b0:  %0 = call i32 @f()               the last instruction of its block
//!      returned ? b1 : unwind b2
//! b2:  %1 = landing-pad catch @_ZTIi, cleanup
//!      %2 = selector                    which clause matched
//!      %3 = selector-of @_ZTIi
//!      %4 = eq %2, %3
//!      branch %4 ? b3 : b4
//! b4:  resume %1, %2                    on to the caller
//! ```
//!
//! The unwind edge is an ordinary edge of the graph, and a pad may have phis. Two things are special about it: it
//! leaves from within the call, so it does not carry the call's results; and only such edges may lead to a pad.
//!
//! The unwinder chooses a handler before any code runs (Itanium C++ ABI, exception handling, 1.2), so a pad lists
//! every clause that is in force, those of enclosing `try` blocks too. To inline a call that has a pad, add that pad's
//! clauses to each of the callee's, send the callee's other calls to it, and turn each `resume` into a jump to the
//! code after its selector.

use rcc_source::List;
use serde::{Deserialize, Serialize};

use crate::{BlockId, Builder, Function, Op, SymbolId, Terminator, Type, Value};

/// A reason for the unwinder to stop at a landing pad. The first `Catch` or `CatchAll` that matches wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Clause {
    /// An exception that a handler for this `std::type_info` object takes.
    Catch(SymbolId),
    CatchAll,
    /// Any exception that passes through on its way to a handler elsewhere. Its selector is 0.
    Cleanup,
}

/// Whether an exception can come out of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unwinding {
    Possible,
    Never,
}

impl Function {
    /// The call that ends `block` and its landing pad, if the block has an unwind edge.
    #[inline]
    pub fn unwind_edge(&self, block: BlockId) -> Option<(Value, BlockId)> {
        let Terminator::Unwind { pad, .. } = self.blocks[block].terminator else { return None };
        let last = *self.insts_of(block).last()?;
        match self[last].op {
            Op::Call(_) => Some((last, pad)),
            Op::SecondResult(call) => Some((call, pad)),
            _ => None,
        }
    }

    /// The clauses of `block`, if it is a landing pad.
    pub fn clauses_of(&self, block: BlockId) -> Option<List<Clause>> {
        match self.insts_of(block).iter().map(|&value| self[value].op).find(|op| !matches!(op, Op::Phi(_))) {
            Some(Op::LandingPad(clauses)) => Some(clauses),
            _ => None,
        }
    }
}

impl Builder {
    /// Sends an exception from the call that was just made to `pad`, and goes on in a new block.
    pub fn unwind_to(&mut self, pad: BlockId) {
        let next = self.new_block("returned");
        self.terminate(Terminator::Unwind { next, pad });
        self.switch_to(next);
    }

    /// Notes that no exception comes out of the call that was just made.
    pub fn cannot_unwind(&mut self) {
        let calls = &mut self.function.calls;
        let call = calls.ids().next_back().expect("a call was just made");
        calls[call].unwinding = Unwinding::Never;
    }

    /// Starts a landing pad, after its phis. Gives the exception, a pointer, and the selector, an `I32`.
    pub fn landing_pad(&mut self, clauses: impl IntoIterator<Item = Clause>) -> [Value; 2] {
        let clauses = self.function.clauses.add(clauses);
        [self.append(Op::LandingPad(clauses), Some(Type::POINTER)), self.append(Op::Selector, Some(Type::I32))]
    }

    /// The selector that a pad gets when its [`Clause::Catch`] for `type_info` matches.
    pub fn selector_of(&mut self, type_info: SymbolId) -> Value {
        self.append(Op::SelectorOf(type_info), Some(Type::I32))
    }

    /// Lets the exception go on to the caller.
    pub fn resume(&mut self, exception: Value, selector: Value) {
        self.terminate(Terminator::Resume { exception, selector });
    }
}
