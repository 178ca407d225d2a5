//! `throw` and `try`, as calls to the C++ runtime (Itanium C++ ABI, exception handling, 2.4 and 2.5).

use rcc_ir::{self as ir, Address, Condition, Unwinding, Value};
use rcc_source::{List, Span};
use rcc_tree::{EntryPoint, ExprId, Handler, StmtId, StmtKind, Type};

use crate::cleanup::Cleanup;
use crate::function::Lowerer;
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
        let (tree, depth) = (self.tree, self.scopes.depth());
        let [dispatch, end] = ["catch.dispatch", "try.end"].map(|purpose| self.b.new_block(purpose));
        self.scopes.guard(Keeper::Expression, Cleanup::Catch(handlers, dispatch), Exits::OnlyExceptions);
        self.statement(body);
        self.b.at(span);
        self.close_scope(depth);
        self.b.jump(end);

        self.b.switch_to(dispatch);
        let selector = self.selector_in_flight();
        for handler in &tree[handlers] {
            let [taken, next] =
                ["catch", "catch.next"].map(|purpose| self.b.at(tree[handler.body].span).new_block(purpose));
            if let Some(ty) = handler.caught {
                let type_info = self.mention_type_info(ty);
                let wanted = self.b.selector_of(type_info);
                let is_match = self.b.compare(Condition::Equal, selector, wanted);
                self.b.branch(is_match, taken, next);
            }
            self.b.enter(taken);
            self.handler(handler);
            self.b.jump(end);
            self.b.switch_to(next);
        }
        self.b.at(span);
        self.unwind_further();
        self.b.switch_to(end);
    }

    /// An object that is caught by value is copied before the exception counts as caught ([except.handle]).
    fn handler(&mut self, handler: &Handler) {
        let (tree, depth, exception) = (self.tree, self.scopes.depth(), self.exception_in_flight());
        let declared = handler.declaration.and_then(|id| match tree[id].kind {
            StmtKind::Declare(local, Some(initializer)) => Some((local, initializer)),
            _ => None,
        });
        let copies_class = declared.is_some_and(|(local, _)| tree.record_of(tree[local].ty).is_some());
        let first = if copies_class { "__cxa_get_exception_ptr" } else { "__cxa_begin_catch" };
        let object = self.ask_runtime(first, &[exception], ir::Type::POINTER);
        if let (Some((local, initializer)), Some(ty)) = (declared, handler.caught) {
            self.objects.caught = Some(self.caught_object(object, ty));
            self.without_escape(|this| this.initialize_variable(local, initializer));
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
        declared.into_iter().for_each(|(local, _)| self.guard_variable(local));
        self.statement(handler.body);
        self.close_scope(depth);
    }

    /// The runtime gives a pointer itself, as it may have had to convert it, and anything else by its address.
    fn caught_object(&mut self, object: Value, ty: Type) -> Address {
        if self.tree.pointee(ty).is_some() { self.spill(object) } else { object.into() }
    }
}
