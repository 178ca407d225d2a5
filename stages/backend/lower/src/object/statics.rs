//! Variables with static or thread storage that need code to begin or to end (Itanium C++ ABI 3.3).
//!
//! Those outside functions are initialized before `main`, or before a thread first uses one of them. Those in a block,
//! and those that several units define, have a *guard variable* that says whether it has happened.

use rcc_dialect::Language;
use rcc_ir::{self as ir, Access, Address, Arity, Binding, Condition, SymbolKind, Unwinding};
use rcc_tree::*;

use crate::function::Lowerer;
use crate::mangle::Linked;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Keeper};
use crate::symbols::linkage::{Helper, Startup};

impl Lowerer<'_> {
    pub fn startup(&mut self, startup: Startup) {
        let tree = self.tree;
        let initialize_all = |this: &mut Self| {
            for &variable in tree.startup.iter().filter(|&&variable| Startup::of(&tree[variable]) == Some(startup)) {
                let symbol = this.symbols.of(variable);
                this.b.at(tree[variable].span);
                if this.symbols.module[symbol].binding.is_grouped() {
                    let guard = this.linked_address(Linked::Guard(variable)).into();
                    this.once_from_start(guard, |this| this.begin_life(variable));
                } else {
                    this.begin_life(variable);
                }
            }
        };
        if startup == Startup::Thread {
            let guard = self.symbols.thread_guard();
            let guard = self.symbol_address(guard).into();
            self.once_from_start(guard, initialize_all);
        } else {
            initialize_all(self);
        }
    }

    /// The guard is set first, so that an initializer may refer to its own variable.
    fn once_from_start(&mut self, guard: Address, initialize: impl FnOnce(&mut Self)) {
        self.unless_done(guard, Access::Plain, |this| {
            this.mark_done(guard);
            initialize(this);
        });
    }

    fn unless_done(&mut self, guard: Address, access: Access, initialize: impl FnOnce(&mut Self)) {
        let (state, zero) = (self.b.load(ir::Type::I8, guard, access), self.b.integer(ir::Type::I8, 0));
        let is_new = self.b.compare(Condition::Equal, state, zero);
        self.when(is_new, "static.first", initialize);
    }

    fn mark_done(&mut self, guard: Address) {
        let done = self.b.integer(ir::Type::I8, 1);
        self.b.store(guard, done, Access::Plain);
    }

    /// [stmt.dcl]: other threads wait meanwhile, and after an exception it is tried again the next time.
    pub fn initialize_static(&mut self, variable: GlobalId) {
        let global = &self.tree[variable];
        if !matches!(global.definition, Definition::Dynamic { .. }) && self.tree.destructor(global.ty).is_none() {
            return;
        }
        let guard = self.linked_address(Linked::Guard(variable));
        if global.kind == GlobalKind::ThreadLocal {
            return self.unless_done(guard.into(), Access::Plain, |this| {
                this.begin_life(variable);
                this.mark_done(guard.into());
            });
        }
        self.unless_done(guard.into(), Access::Atomic, |this| {
            let is_ours = this.ask_runtime("__cxa_guard_acquire", &[guard], ir::Type::I32);
            this.when(is_ours, "static.initialize", |this| {
                let (depth, abort) =
                    (this.scopes.depth(), Cleanup::Runtime("__cxa_guard_abort", Some(guard), Unwinding::Never));
                this.scopes.guard(Keeper::Expression, abort, Exits::OnlyExceptions);
                this.begin_life(variable);
                this.close_scope(depth);
                this.call_runtime("__cxa_guard_release", &[guard], None, Unwinding::Never);
            });
        });
    }

    fn begin_life(&mut self, variable: GlobalId) {
        let global = &self.tree[variable];
        if let Definition::Dynamic { initializer } = global.definition {
            let address = self.global_address(variable);
            self.full_expression(|this| this.initialize(address, global.ty, initializer));
        }
        self.b.at(global.span);
        self.destroy_at_exit(variable);
    }

    pub fn destroy_at_exit(&mut self, variable: GlobalId) {
        let global = &self.tree[variable];
        let Some(destructor) = self.tree.destructor(global.ty) else { return };
        let function = if self.tree.is_array(global.ty) {
            let helper = self.symbols.add_helper("__destroy_array", Helper::DestroyArray(variable));
            self.symbol_address(helper)
        } else {
            self.function_address(destructor.into())
        };
        // The handle tells the runtime which library's objects to destroy when that is unloaded.
        let handle = self.symbols.module.declare("__dso_handle", SymbolKind::Object);
        self.symbols.module[handle].visibility = ir::Visibility::Hidden;
        let arguments = [function, self.global_address(variable).base, self.symbol_address(handle)];
        let register = if global.kind == GlobalKind::ThreadLocal { "__cxa_thread_atexit" } else { "__cxa_atexit" };
        self.call_runtime(register, &arguments, None, Unwinding::Never);
    }

    /// Before each use of a `thread_local` variable that is outside any function. Another unit's has a function for
    /// this only if it needs one, so that is called through a weak reference.
    pub fn prepare_thread_local(&mut self, variable: GlobalId) {
        let global = &self.tree[variable];
        if global.traits.contains(Traits::PLAIN_THREAD_LOCAL)
            || matches!(global.owner, Owner::Function(_)) && global.is_defined()
        {
            return;
        }
        let needs_code =
            matches!(global.definition, Definition::Dynamic { .. }) || self.tree.destructor(global.ty).is_some();
        let symbol = match self.symbols.thread_startup {
            Some(own) if global.is_defined() && needs_code => own,
            _ if global.is_defined() || global.language == Language::C => return,
            _ => self.symbols.linked(Linked::ThreadInitializer(variable)),
        };
        let function = self.symbol_address(symbol);
        let call = |this: &mut Self| {
            this.b.call(function, &[], &[], Arity::Fixed);
            this.after_call(Unwinding::Possible);
        };
        if self.symbols.module[symbol].binding == Binding::Weak {
            self.when(function, "thread.initialize", call)
        } else {
            call(self)
        }
    }
}
