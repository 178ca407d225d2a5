//! The cleanup stack: what must happen on each way out of a scope.
//!
//! A variable length array gives its memory back, a variable with the `cleanup` attribute calls a function, and an
//! object of a class is destroyed. Each is a *guard*. Falling off a block's end, `break`, `continue`, `goto` and
//! `return` differ only in how many guards they pass. An exception passes them too, by the way that `unwind.rs` builds.

pub mod cleanup;
mod exception;
pub mod unwind;

use hashbrown::HashMap;
use rcc_diagnostics::limits::ARRAYS_AROUND_ALLOCA;
use rcc_ir::{self as ir, Access, Address, BlockId, Value};
use rcc_source::{List, Span};
use rcc_tree::{Align, ExprId, LabelId, LocalId, StmtId, StmtKind, Tree};

use crate::function::Lowerer;
use crate::kinds;
use crate::scope::cleanup::Cleanup;
use crate::scope::unwind::UnwindPath;

/// The ways out on which a cleanup runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exits {
    All,
    /// It undoes work that is only half done.
    OnlyExceptions,
}

/// What a guard lives as long as.
#[derive(Clone, Copy)]
pub enum Keeper {
    Variable(LocalId),
    /// Something that holds no label.
    Expression,
    Handler(StmtId),
    StatementExpression(List<StmtId>),
    Function,
}

#[derive(Clone)]
pub struct Guard {
    pub keeper: Keeper,
    pub cleanup: Cleanup,
    pub exits: Exits,
    /// A byte that says whether there is anything to clean up, where that depends on the way that control took.
    pub flag: Option<Address>,
}

impl Guard {
    pub fn new(keeper: Keeper, cleanup: Cleanup, exits: Exits) -> Guard {
        Guard { keeper, cleanup, exits, flag: None }
    }
}

struct Entry {
    guard: Guard,
    /// For each place that a jump has gone to from here, the block that runs this cleanup and goes on there.
    paths: HashMap<BlockId, BlockId>,
    unwind: UnwindPath,
    /// Where an exception went before this guard came.
    outer: Unwinder,
    /// This guard or one further out has work to do on a jump.
    delays_jumps: bool,
    /// Where the unbroken run of variables' guards starts that this one ends. Along a run, the variables get younger.
    run_start: usize,
    /// The innermost guard, from this one outwards, that restores the stack.
    array: Option<usize>,
}

/// The innermost guard that an exception must stop for, and the innermost that may end its flight.
#[derive(Clone, Copy, Default)]
struct Unwinder {
    first: Option<usize>,
    handler: Option<usize>,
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
    entries: Vec<Entry>,
    unwinder: Unwinder,
    pub on_break: Option<Exit>,
    pub on_continue: Option<Exit>,
}

impl Scopes {
    #[inline]
    pub fn depth(&self) -> Depth {
        Depth(self.entries.len())
    }

    /// The depth at `label`, which is in the scope of the variable `keeps` and of no later one.
    pub fn depth_at(&self, tree: &Tree, label: LabelId, keeps: Option<LocalId>) -> Depth {
        let is_kept = |entry: &Entry| match entry.guard.keeper {
            Keeper::Variable(variable) => Some(variable) <= keeps,
            Keeper::Expression => false,
            Keeper::Handler(body) => holds_label(tree, &[body], label),
            Keeper::StatementExpression(statements) => holds_label(tree, &tree[statements], label),
            Keeper::Function => true,
        };
        let mut outer = &self.entries[..];
        while let Some(last) = outer.last() {
            let run;
            (outer, run) = outer.split_at(last.run_start);
            if let kept @ 1.. = run.partition_point(is_kept) {
                return Depth(outer.len() + kept);
            }
        }
        Depth::OUTERMOST
    }

    /// An exit to `block`, which lies in the current scope.
    pub fn exit_to(&self, block: BlockId) -> Exit {
        Exit { block, depth: self.depth() }
    }

    pub fn delay_jumps(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.delays_jumps)
    }

    pub fn guard(&mut self, keeper: Keeper, cleanup: Cleanup, exits: Exits) {
        self.push(Guard::new(keeper, cleanup, exits));
    }

    pub fn push(&mut self, guard: Guard) {
        let (outer, this) = (self.unwinder, Some(self.entries.len()));
        let handler = outer.handler.map(|index| &self.entries[index].guard.cleanup);
        match (&guard.cleanup, handler) {
            (Cleanup::Catch(..) | Cleanup::Terminate, _) => self.unwinder = Unwinder { first: this, handler: this },
            // The program may end without unwinding any further ([except.terminate]).
            (Cleanup::Nothing, _) | (_, Some(Cleanup::Terminate)) | (Cleanup::RestoreStack(_), None) => {}
            _ => self.unwinder.first = this,
        }
        let delays_jumps = guard.exits == Exits::All || self.delay_jumps();
        let last = self.entries.last();
        let run_start = match last.map(|last| (last.guard.keeper, guard.keeper, last.run_start)) {
            Some((Keeper::Variable(older), Keeper::Variable(younger), start)) if older <= younger => start,
            _ => self.entries.len(),
        };
        let array = if let Cleanup::RestoreStack(_) = guard.cleanup { this } else { last.and_then(|last| last.array) };
        let (paths, unwind) = Default::default();
        self.entries.push(Entry { guard, paths, unwind, outer, delays_jumps, run_start, array });
    }

    /// Where the guards of the variable length arrays keep the stack pointer, innermost first.
    fn saved_stack_pointers(&self) -> impl Iterator<Item = Address> {
        let innermost = |count: usize| self.entries[..count].last()?.array;
        let arrays = std::iter::successors(innermost(self.entries.len()), move |&index| innermost(index));
        arrays.filter_map(|index| match self.entries[index].guard.cleanup {
            Cleanup::RestoreStack(saved) => Some(saved),
            _ => None,
        })
    }

    /// The way that an exception from here takes first.
    pub fn unwind_path(&mut self) -> Option<&mut UnwindPath> {
        Some(&mut self.entries[self.unwinder.first?].unwind)
    }

    /// The `try` blocks and `noexcept` regions around here, innermost first.
    pub fn handlers(&self) -> impl Iterator<Item = &Cleanup> + use<'_> {
        let indices = std::iter::successors(self.unwinder.handler, |&index| self.entries[index].outer.handler);
        indices.map(|index| &self.entries[index].guard.cleanup)
    }
}

fn holds_label(tree: &Tree, statements: &[StmtId], label: LabelId) -> bool {
    let mut unseen = statements.to_vec();
    while let Some(id) = unseen.pop() {
        match tree[id].kind {
            StmtKind::Label(it) if it == label => return true,
            StmtKind::Block(statements) => unseen.extend(&tree[statements]),
            StmtKind::If { then, otherwise, .. } => unseen.extend(otherwise.into_iter().chain([then])),
            StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } | StmtKind::For { body, .. } => {
                unseen.push(body)
            }
            StmtKind::Switch { body, .. } | StmtKind::DeclaringLoop { body, .. } => unseen.push(body),
            StmtKind::Try { body, handlers } => unseen.extend(tree[handlers].iter().map(|it| it.body).chain([body])),
            _ => {}
        }
    }
    false
}

impl Lowerer<'_> {
    /// Arranges to free whatever `variable` is about to take from the stack.
    pub fn guard_stack(&mut self, variable: LocalId) {
        let top = self.b.stack_save();
        let cleanup = Cleanup::RestoreStack(self.spill(top));
        self.scopes.guard(Keeper::Variable(variable), cleanup, Exits::All);
    }

    /// Arranges for the call that the `cleanup` attribute of `variable` asks for.
    pub fn guard_call(&mut self, variable: LocalId, call: ExprId) {
        self.scopes.guard(Keeper::Variable(variable), Cleanup::Call(call), Exits::All);
    }

    /// Memory that lasts until the function returns. The arrays above it can then no longer be freed, so their
    /// guards will restore the stack only this far.
    pub fn alloca(&mut self, size: Value, span: Span) -> Value {
        let memory = self.b.alloca(size, Align::FUNDAMENTAL.bytes() as u32);
        for saved in self.scopes.saved_stack_pointers().take(ARRAYS_AROUND_ALLOCA) {
            let top = self.b.stack_save();
            self.b.store(saved, top, Access::Plain);
        }
        if self.scopes.saved_stack_pointers().nth(ARRAYS_AROUND_ALLOCA).is_some() {
            let message = format!(
                "too many variable length arrays are in scope at this `alloca`: the limit is {ARRAYS_AROUND_ALLOCA}"
            );
            self.fail_if_reached(kinds::TOO_MANY_ARRAYS.at(span, message));
        }
        memory
    }

    /// Takes the innermost guard off the stack, if it came after `depth`.
    #[inline]
    fn pop_guard(&mut self, depth: Depth) -> Option<Guard> {
        if self.scopes.depth() == depth {
            return None;
        }
        let Entry { guard, unwind, outer, .. } = self.scopes.entries.pop()?;
        self.scopes.unwinder = outer;
        self.finish_unwind_path(unwind, &guard);
        Some(guard)
    }

    /// Falls off the end of a scope that began at `depth`.
    #[inline]
    pub fn close_scope(&mut self, depth: Depth) {
        while let Some(guard) = self.pop_guard(depth) {
            if guard.exits == Exits::All {
                self.run_guard(&guard);
            }
        }
    }

    /// The guards that `survive` stay, although some that came before them go. They move below those, and get new ways
    /// for exceptions, as the old ones lead through them.
    pub fn close_scope_but(&mut self, depth: Depth, survives: impl Fn(&Guard) -> bool) {
        let settled =
            depth.0 + self.scopes.entries[depth.0..].iter().take_while(|entry| survives(&entry.guard)).count();
        let (survivors, rest): (Vec<_>, Vec<_>) =
            std::iter::from_fn(|| self.pop_guard(Depth(settled))).partition(&survives);
        survivors.into_iter().rev().for_each(|guard| self.scopes.push(guard));
        let kept = self.scopes.depth();
        rest.into_iter().rev().for_each(|guard| self.scopes.push(guard));
        self.close_scope(kept);
    }

    /// The work that began at `depth` is done, so nothing is left to undo. Its temporaries live on.
    pub fn commit(&mut self, depth: Depth) {
        self.close_scope_but(depth, |guard| guard.exits == Exits::All);
    }

    /// Jumps, running the cleanups on the way, innermost first. Jumps to one place share the code for the guards
    /// that they have in common, so many exits past many guards do not multiply.
    pub fn leave(&mut self, exit: Exit) {
        let (unwinder, mut target) = (self.scopes.unwinder, exit.block);
        for index in (exit.depth.0..self.scopes.entries.len()).rev() {
            let entry = &mut self.scopes.entries[index];
            if let Some(&shared) = entry.paths.get(&exit.block) {
                target = shared;
                break;
            }
            if entry.guard.exits == Exits::All {
                let (block, guard) = (self.b.new_block("cleanup"), entry.guard.clone());
                entry.paths.insert(exit.block, block);
                self.scopes.unwinder = entry.outer;
                self.b.enter(block);
                self.run_guard(&guard);
            }
        }
        self.scopes.unwinder = unwinder;
        self.b.jump(target);
    }

    pub fn run_guard(&mut self, guard: &Guard) {
        let Some(flag) = guard.flag else { return self.clean_up(&guard.cleanup) };
        let is_set = self.b.load(ir::Type::I8, flag, Access::Plain);
        self.when(is_set, "cleanup.needed", |this| this.clean_up(&guard.cleanup));
    }
}
