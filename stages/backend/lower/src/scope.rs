//! The cleanup stack: what must happen on each way out of a scope.
//!
//! A variable length array gives its memory back, and a variable with the `cleanup` attribute calls a function. Both
//! are *guards*. Falling off a block's end, `break`, `continue`, `goto` and `return` differ only in how many guards
//! they pass.

use hashbrown::HashMap;
use rcc_ir::{self as ir, Access, Address, BlockId, Value};
use rcc_tree::{Align, ExprId, LocalId};

use crate::function::Lowerer;
use crate::unwind::UnwindPath;

#[derive(Clone, Copy)]
pub enum Cleanup {
    /// Sets the stack pointer back to the value at this address.
    RestoreStack(Address),
    Call(ExprId),
}

pub struct Guard {
    variable: LocalId,
    cleanup: Cleanup,
    /// For each place that a jump has gone to from here, the block that runs this cleanup and goes on there.
    paths: HashMap<BlockId, BlockId>,
    pub unwind: UnwindPath,
    /// The innermost guard, from this one outward, that an exception must stop for.
    for_exceptions: Option<usize>,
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
    /// How many of the innermost guards a jump has already passed, while its cleanups are being lowered.
    passed: usize,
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

    pub fn guard(&mut self, variable: LocalId, cleanup: Cleanup) {
        let for_exceptions = match cleanup {
            Cleanup::RestoreStack(_) => self.guards.last().and_then(|outer| outer.for_exceptions),
            Cleanup::Call(_) => Some(self.guards.len()),
        };
        let (paths, unwind) = Default::default();
        self.guards.push(Guard { variable, cleanup, paths, unwind, for_exceptions });
    }

    /// The guard whose cleanup an exception from here would run first.
    pub fn innermost_for_exceptions(&mut self) -> Option<&mut Guard> {
        let index = self.guards[..self.guards.len() - self.passed].last()?.for_exceptions?;
        Some(&mut self.guards[index])
    }
}

impl Lowerer<'_> {
    /// Arranges to free whatever `variable` is about to take from the stack.
    pub fn guard_stack(&mut self, variable: LocalId) {
        let top = self.b.stack_save();
        let cleanup = Cleanup::RestoreStack(self.spill(top));
        self.scopes.guard(variable, cleanup);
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

    /// Falls off the end of a scope that began at `depth`.
    pub fn close_scope(&mut self, depth: Depth) {
        while self.scopes.depth() != depth {
            let guard = self.scopes.guards.pop().expect("the scope has a guard left");
            self.finish_unwind_path(guard.unwind, guard.cleanup);
            self.clean_up(guard.cleanup);
        }
    }

    /// Jumps, running the cleanups on the way, innermost first. Jumps to one place share the code for the guards
    /// that they have in common, so many exits past many guards do not multiply.
    pub fn leave(&mut self, exit: Exit) {
        for index in (exit.depth.0..self.scopes.guards.len()).rev() {
            let guard = &mut self.scopes.guards[index];
            if let Some(&shared) = guard.paths.get(&exit.block) {
                return self.b.jump(shared);
            }
            let (block, cleanup) = (self.b.new_block("cleanup"), guard.cleanup);
            guard.paths.insert(exit.block, block);
            self.b.enter(block);
            self.scopes.passed = self.scopes.guards.len() - index;
            self.clean_up(cleanup);
            self.scopes.passed = 0;
        }
        self.b.jump(exit.block);
    }

    pub fn clean_up(&mut self, cleanup: Cleanup) {
        match cleanup {
            Cleanup::RestoreStack(saved) => {
                let top = self.b.load(ir::Type::POINTER, saved, Access::Plain);
                self.b.stack_restore(top);
            }
            Cleanup::Call(call) => self.discard(call),
        }
    }
}
