//! The cleanup stack: what must happen on each way out of a scope.
//!
//! A variable length array gives its memory back, and a variable with the `cleanup` attribute calls a function. Both
//! are *guards*. Falling off a block's end, `break`, `continue`, `goto` and `return` differ only in how many guards
//! they pass.

use rcc_ir::{self as ir, Access, Address, BlockId, Value};
use rcc_tree::{Align, ExprId, LocalId};

use crate::function::Lowerer;

#[derive(Clone, Copy)]
enum Cleanup {
    /// Sets the stack pointer back to the value at this address.
    RestoreStack(Address),
    Call(ExprId),
}

#[derive(Clone, Copy)]
struct Guard {
    variable: LocalId,
    cleanup: Cleanup,
}

/// How many guards are alive at some point of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth(usize);

impl Depth {
    pub const OUTERMOST: Depth = Depth(0);
}

/// Where a jump leads.
#[derive(Clone, Copy)]
pub struct Exit {
    pub block: BlockId,
    pub depth: Depth,
}

#[derive(Default)]
pub struct Scopes {
    guards: Vec<Guard>,
    pub on_break: Option<Exit>,
    pub on_continue: Option<Exit>,
}

impl Scopes {
    pub fn depth(&self) -> Depth {
        Depth(self.guards.len())
    }

    /// The depth just after the declaration of `variable`. Variables are numbered in the order of their declarations.
    pub fn depth_after(&self, variable: Option<LocalId>) -> Depth {
        Depth(self.guards.partition_point(|guard| Some(guard.variable) <= variable))
    }

    /// An exit to `block`, which lies in the current scope.
    pub fn exit_to(&self, block: BlockId) -> Exit {
        Exit { block, depth: self.depth() }
    }

    pub fn guard_call(&mut self, variable: LocalId, call: ExprId) {
        self.guards.push(Guard { variable, cleanup: Cleanup::Call(call) });
    }
}

impl Lowerer<'_> {
    /// Arranges to free whatever `variable` is about to take from the stack.
    pub fn guard_stack(&mut self, variable: LocalId) {
        let top = self.b.stack_save();
        let cleanup = Cleanup::RestoreStack(self.spill(top));
        self.scopes.guards.push(Guard { variable, cleanup });
    }

    /// Memory that lasts until the function returns. The arrays above it can then no longer be freed, so their
    /// guards will restore the stack only this far.
    pub fn alloca(&mut self, size: Value) -> Value {
        let memory = self.b.alloca(size, Align::FUNDAMENTAL.bytes() as u32);
        for guard in &self.scopes.guards {
            if let Cleanup::RestoreStack(saved) = guard.cleanup {
                let top = self.b.stack_save();
                self.b.store(saved, top, Access::Plain);
            }
        }
        memory
    }

    /// Runs the cleanups that lie between here and `depth`, innermost first.
    pub fn run_cleanups(&mut self, depth: Depth) {
        for index in (depth.0..self.scopes.guards.len()).rev() {
            match self.scopes.guards[index].cleanup {
                Cleanup::RestoreStack(saved) => {
                    let top = self.b.load(ir::Type::POINTER, saved, Access::Plain);
                    self.b.stack_restore(top);
                }
                Cleanup::Call(call) => self.discard(call),
            }
        }
    }

    /// Falls off the end of a scope that began at `depth`.
    pub fn close_scope(&mut self, depth: Depth) {
        self.run_cleanups(depth);
        self.scopes.guards.truncate(depth.0);
    }

    pub fn leave(&mut self, exit: Exit) {
        self.run_cleanups(exit.depth);
        self.b.jump(exit.block);
    }
}
