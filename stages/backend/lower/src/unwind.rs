//! The way that an exception takes through the cleanup stack.
//!
//! A call that may throw leads to the landing pad of the innermost guard. The pad saves the exception and joins a chain
//! that runs each guard's cleanup, from that one outward, and then resumes the unwinding. A block of the chain is made
//! when a call first needs it, and filled when its guard's scope ends.

use rcc_ir::{self as ir, Access, Address, BlockId, Clause};

use crate::function::Lowerer;
use crate::scope::Cleanup;

/// A guard's part of the way.
#[derive(Clone, Copy, Default)]
pub struct UnwindPath {
    pad: Option<BlockId>,
    cleanup: Option<BlockId>,
}

/// Where the exception and its selector wait while cleanups run.
#[derive(Clone, Copy)]
pub struct InFlight {
    exception: Address,
    selector: Address,
}

impl Lowerer<'_> {
    /// Gives the call that was just made its unwind edge, if anything must happen when it throws.
    #[inline]
    pub fn may_throw(&mut self) {
        if self.dialect.has_exceptions()
            && let Some(guard) = self.scopes.innermost_for_exceptions()
        {
            let pad = *guard.unwind.pad.get_or_insert_with(|| self.b.new_block("landing-pad"));
            self.b.unwind_to(pad);
        }
    }

    /// Fills the blocks of a guard that has just left the stack.
    pub fn finish_unwind_path(&mut self, path: UnwindPath, cleanup: Cleanup) {
        if path.pad.or(path.cleanup).is_none() {
            return;
        }
        let (interrupted, InFlight { exception, selector }) = (self.b.current_block(), self.in_flight());
        if let Some(pad) = path.pad {
            self.b.switch_to(pad);
            let landed = self.b.landing_pad([Clause::Cleanup]);
            self.b.store(exception, landed[0], Access::Plain);
            self.b.store(selector, landed[1], Access::Plain);
        }
        match (path.pad, path.cleanup) {
            (Some(_), Some(block)) => self.b.enter(block),
            (None, Some(block)) => self.b.switch_to(block),
            (_, None) => {}
        }
        self.clean_up(cleanup);
        self.unwind_further();
        self.b.switch_to(interrupted);
    }

    fn unwind_further(&mut self) {
        if let Some(guard) = self.scopes.innermost_for_exceptions() {
            let next = *guard.unwind.cleanup.get_or_insert_with(|| self.b.new_block("unwind.cleanup"));
            return self.b.jump(next);
        }
        let InFlight { exception, selector } = self.in_flight();
        let exception = self.b.load(ir::Type::POINTER, exception, Access::Plain);
        let selector = self.b.load(ir::Type::I32, selector, Access::Plain);
        self.b.resume(exception, selector);
    }

    fn in_flight(&mut self) -> InFlight {
        let room = self.in_flight.unwrap_or_else(|| InFlight {
            exception: self.scratch(ir::Type::POINTER),
            selector: self.scratch(ir::Type::I32),
        });
        *self.in_flight.insert(room)
    }
}
