//! `throw` and `try`, as calls to the C++ runtime (Itanium C++ ABI, exception handling, 2.4 and 2.5).

use rcc_ir::{self as ir, Address, Condition, Unwinding, Value};
use rcc_source::{List, Span};
use rcc_tree::{Argument, EntryPoint, ExprId, Handler, StmtId, StmtKind, Type};

use crate::function::Lowerer;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Keeper};

impl Lowerer<'_> {
    pub fn throw(&mut self, operand: Option<ExprId>, span: Span) {
        let Some(operand) = operand else { return self.raise("__cxa_rethrow", &[]) };
        let (tree, ty, depth) = (self.tree, self.tree[operand].ty, self.scopes.depth());
        let size = self.size_constant(tree.size(ty));
        let object = self.ask_runtime("__cxa_allocate_exception", &[size], ir::Type::POINTER);
        let free = Cleanup::Runtime("__cxa_free_exception", Some(object), Unwinding::Never);
        self.scopes.guard(Keeper::Expression, free, Exits::OnlyExceptions);
        self.initialize(object.into(), ty, operand);
        self.commit(depth);

        self.b.at(span);
        let destructor = match tree.destructor(ty) {
            Some(function) => self.function_address(rcc_tree::Callee { function, entry: EntryPoint::Complete }),
            None => self.size_constant(0),
        };
        let type_info = self.type_info(ty);
        self.raise("__cxa_throw", &[object, type_info, destructor]);
    }

    /// Calls a function of the runtime that always throws.
    pub fn raise(&mut self, name: &str, arguments: &[Value]) {
        self.call_runtime(name, arguments, None, Unwinding::Possible);
        self.b.unreachable();
    }

    pub fn try_block(&mut self, body: StmtId, handlers: List<Handler>, span: Span) {
        let handlers = &self.tree[handlers];
        let caught = handlers.iter().map(|handler| handler.caught).collect();
        self.b.at(span);
        self.catching(caught, |this| this.statement(body), |this, index| this.handler(&handlers[index]));
    }

    /// Lowers `body`, and for each of the types that are `caught` from it, `handle` with that one's index.
    fn catching(&mut self, caught: Vec<Option<Type>>, body: impl FnOnce(&mut Self), handle: impl Fn(&mut Self, usize)) {
        let (depth, span) = (self.scopes.depth(), self.b.span());
        let [dispatch, end] = ["catch.dispatch", "try.end"].map(|purpose| self.b.new_block(purpose));
        self.scopes.guard(Keeper::Expression, Cleanup::Catch(caught.clone(), dispatch), Exits::OnlyExceptions);
        body(self);
        self.b.at(span);
        self.close_scope(depth);
        self.b.jump(end);

        self.b.switch_to(dispatch);
        let selector = self.selector_in_flight();
        for (index, ty) in caught.into_iter().enumerate() {
            let [taken, next] = ["catch", "catch.next"].map(|purpose| self.b.new_block(purpose));
            if let Some(ty) = ty {
                let type_info = self.mention_type_info(ty);
                let wanted = self.b.selector_of(type_info);
                let is_match = self.b.compare(Condition::Equal, selector, wanted);
                self.b.branch(is_match, taken, next);
            }
            self.b.enter(taken);
            handle(self, index);
            self.b.at(span).jump(end);
            self.b.switch_to(next);
        }
        self.unwind_further();
        self.b.switch_to(end);
    }

    /// The body of a function with `throw(allowed)` (C++14 [except.unexpected]). Any other exception goes to
    /// `std::unexpected`, which may replace it. Failing that `std::bad_exception` is tried, and then the program ends.
    pub fn body_that_throws_only(&mut self, allowed: &[Argument], body: StmtId) {
        self.letting_through(
            allowed,
            |this| this.statement(body),
            |this| {
                this.letting_through(
                    allowed,
                    |this| this.raise("_ZSt10unexpectedv", &[]),
                    |this| {
                        this.letting_through(allowed, Self::throw_bad_exception, Self::terminate);
                    },
                );
            },
        );
    }

    fn letting_through(&mut self, allowed: &[Argument], body: impl FnOnce(&mut Self), otherwise: impl Fn(&mut Self)) {
        let types = allowed.iter().map(|&it| if let Argument::Type(ty) = it { Some(ty) } else { None });
        self.catching(types.chain([None]).collect(), body, |this, index| {
            let (depth, exception) = (this.scopes.depth(), this.exception_in_flight());
            this.call_runtime("__cxa_begin_catch", &[exception], None, Unwinding::Never);
            this.scopes.guard(
                Keeper::Expression,
                Cleanup::Runtime("__cxa_end_catch", None, Unwinding::Never),
                Exits::All,
            );
            if index < allowed.len() {
                this.raise("__cxa_rethrow", &[])
            } else {
                otherwise(this)
            }
            this.close_scope(depth);
        });
    }

    /// The object is nothing but its vtable pointer.
    fn throw_bad_exception(&mut self) {
        let [vtable, type_info] = ["_ZTVSt13bad_exception", "_ZTISt13bad_exception"].map(|name| {
            let symbol = self.symbols.module.declare(name, ir::SymbolKind::Object);
            self.symbol_address(symbol)
        });
        let (size, address_point) = (self.size_constant(8), self.b.pointer(Address::from(vtable).plus(16)));
        let object = self.ask_runtime("__cxa_allocate_exception", &[size], ir::Type::POINTER);
        self.b.store(object, address_point, ir::Access::Plain);
        let no_destructor = self.size_constant(0);
        self.raise("__cxa_throw", &[object, type_info, no_destructor]);
    }

    /// An object that is caught by value is copied before the exception counts as caught ([except.handle]).
    fn handler(&mut self, handler: &Handler) {
        let (tree, depth, exception) = (self.tree, self.scopes.depth(), self.exception_in_flight());
        self.b.at(tree[handler.declaration.unwrap_or(handler.body)].span);
        let declared = handler.declaration.and_then(|id| match tree[id].kind {
            StmtKind::Declare(local, Some(initializer)) => Some((local, initializer)),
            _ => None,
        });
        let copies_class = declared.is_some_and(|(local, _)| tree.record_of(tree[local].ty).is_some());
        let first = if copies_class { "__cxa_get_exception_ptr" } else { "__cxa_begin_catch" };
        let object = self.ask_runtime(first, &[exception], ir::Type::POINTER);
        if let (Some((local, initializer)), Some(ty)) = (declared, handler.caught) {
            self.objects.caught = Some(self.caught_object(object, ty));
            let address = self.local_address(local);
            self.without_escape(|this| {
                this.full_expression(|this| this.initialize(address, tree[local].ty, initializer))
            });
        }
        if copies_class {
            self.call_runtime("__cxa_begin_catch", &[exception], None, Unwinding::Never);
        }

        // Ending the handler may destroy the exception object.
        let has_destructor = handler.caught.is_none_or(|ty| tree.record_of(ty).is_some());
        let end = Cleanup::Runtime(
            "__cxa_end_catch",
            None,
            if has_destructor { Unwinding::Possible } else { Unwinding::Never },
        );
        self.scopes.guard(Keeper::Handler(handler.body), end, Exits::All);
        if let Some((local, _)) = declared {
            self.guard_variable(local);
        }
        self.statement(handler.body);
        self.close_scope(depth);
    }

    /// The runtime gives a pointer itself, as it may have had to convert it, and anything else by its address.
    fn caught_object(&mut self, object: Value, ty: Type) -> Address {
        if self.tree.pointee(ty).is_some() { self.spill(object) } else { object.into() }
    }
}
