//! The way that an exception takes through the cleanup stack.
//!
//! A call that may throw leads to the landing pad of the innermost guard. The pad saves the exception and joins a chain
//! that runs each guard's cleanup, from that one outward, until a handler takes over or the unwinding is resumed. A
//! block of the chain is made when a call first needs it, and filled when its guard's scope ends.

use rcc_ir::{self as ir, Access, Address, BlockId, Clause, Unwinding, Value};

use crate::function::Lowerer;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Guard, Keeper};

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
    /// Gives the call that was just made its unwind edge, if it may throw and something must then happen.
    #[inline]
    pub fn after_call(&mut self, unwinding: Unwinding) {
        if unwinding == Unwinding::Never {
            self.b.cannot_unwind();
        } else if let Some(path) = self.scopes.unwind_path().filter(|_| self.symbols.dialect.has_exceptions()) {
            let pad = *path.pad.get_or_insert_with(|| self.b.new_block("landing-pad"));
            self.b.unwind_to(pad);
        }
    }

    /// Lowers code from which no exception may escape ([except.terminate]).
    pub fn without_escape(&mut self, lower: impl FnOnce(&mut Self)) {
        let depth = self.scopes.depth();
        self.scopes.guard(Keeper::Function, Cleanup::Terminate, Exits::OnlyExceptions);
        lower(self);
        self.commit(depth);
    }

    /// Fills the blocks of a guard that has just left the stack.
    pub fn finish_unwind_path(&mut self, path: UnwindPath, guard: &Guard) {
        if path.pad.or(path.cleanup).is_none() {
            return;
        }
        let interrupted = self.b.current_block();
        if let Some(pad) = path.pad {
            self.land(pad, &guard.cleanup);
        }
        match (path.pad, path.cleanup) {
            (Some(_), Some(block)) => self.b.enter(block),
            (None, Some(block)) => self.b.switch_to(block),
            (_, None) => {}
        }
        match guard.cleanup {
            Cleanup::Catch(_, dispatch) => self.b.jump(dispatch),
            Cleanup::Terminate => self.terminate(),
            _ => {
                if self.is_cxx {
                    self.without_escape(|this| this.run_guard(guard))
                } else {
                    self.run_guard(guard)
                }
                self.unwind_further();
            }
        }
        self.b.switch_to(interrupted);
    }

    fn land(&mut self, pad: BlockId, first: &Cleanup) {
        self.b.switch_to(pad);
        let mut caught = Vec::new();
        for cleanup in [first].into_iter().chain(self.scopes.handlers()) {
            match *cleanup {
                Cleanup::Catch(ref types, _) => caught.extend(types),
                Cleanup::Terminate => caught.push(None),
                _ => {}
            }
            if caught.last() == Some(&None) {
                break;
            }
        }
        let cleanup = (caught.last() != Some(&None)).then_some(Clause::Cleanup);
        let clause = |ty: Option<_>| ty.map_or(Clause::CatchAll, |ty| Clause::Catch(self.mention_type_info(ty)));
        let clauses: Vec<_> = caught.into_iter().map(clause).chain(cleanup).collect();
        let (InFlight { exception, selector }, landed) = (self.in_flight(), self.b.landing_pad(clauses));
        self.b.store(exception, landed[0], Access::Plain);
        self.b.store(selector, landed[1], Access::Plain);
    }

    /// The exception counts as caught, so that the handler for termination can see it ([except.handle]).
    pub fn terminate(&mut self) {
        let exception = self.exception_in_flight();
        self.call_runtime("__cxa_begin_catch", &[exception], None, Unwinding::Never);
        self.call_runtime("_ZSt9terminatev", &[], None, Unwinding::Never);
        self.b.unreachable();
    }

    /// Goes on to the next guard, or to the caller.
    pub fn unwind_further(&mut self) {
        if let Some(path) = self.scopes.unwind_path() {
            let next = *path.cleanup.get_or_insert_with(|| self.b.new_block("unwind.cleanup"));
            return self.b.jump(next);
        }
        let (exception, selector) = (self.exception_in_flight(), self.selector_in_flight());
        self.b.resume(exception, selector);
    }

    pub fn exception_in_flight(&mut self) -> Value {
        let address = self.in_flight().exception;
        self.b.load(ir::Type::POINTER, address, Access::Plain)
    }

    pub fn selector_in_flight(&mut self) -> Value {
        let address = self.in_flight().selector;
        self.b.load(ir::Type::I32, address, Access::Plain)
    }

    fn in_flight(&mut self) -> InFlight {
        let room = self.in_flight.unwrap_or_else(|| InFlight {
            exception: self.scratch(ir::Type::POINTER),
            selector: self.scratch(ir::Type::I32),
        });
        *self.in_flight.insert(room)
    }
}
