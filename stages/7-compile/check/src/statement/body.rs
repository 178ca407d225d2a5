//! The body of a C++ function, and what it returns ([dcl.fct.def], [stmt.return]).

use rcc_source::{List, Span};
use rcc_tree::*;

use super::Function;
use crate::{Block, Checker, Context, Identifier, Purpose, RegionId, ScopeKind, kinds};

/// What the checker knows of a C++ function beyond what it would of one in C.
pub struct CxxFunction {
    pub id: GlobalId,
    /// The function that a lambda is in.
    pub outer: Option<Box<Function>>,
    outside: (Context, RegionId),
    /// The variables of the outermost block, one of which may be built where the result goes.
    outermost: Vec<LocalId>,
    returned: Returned,
    /// Inside a handler of a constructor's function-try-block.
    pub(super) cannot_return: bool,
}

/// What the `return` statements have given so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Returned {
    Nothing,
    Always(LocalId),
    Various,
}

impl Checker<'_> {
    /// Enters a C++ function, with the formals that its row has, and opens its outermost block. In a constructor the
    /// caller goes on with `member_initializers`, and in a destructor with `destroy_subobjects`.
    pub fn begin_function(&mut self, id: GlobalId, span: Span) -> Block {
        let Global { name, ty, function, .. } = self.tree[id];
        let name = name.unwrap_or_else(|| self.key(Unqualified::Constructor));
        let outside = (self.context, self.scopes.region());
        self.context = Context {
            is_unevaluated: false,
            is_discarded: false,
            is_default_argument: false,
            this: self.this_in(id),
            ..self.context
        };
        self.scopes.enter(Owner::Function(id));
        self.scopes.open(ScopeKind::Function(name), span);
        self.bind_parameters(function.formals);
        for formal in self.copy_of(function.formals) {
            self.tree.locals[formal.local].function = Some(id);
            let Local { ty, span, .. } = self.tree[formal.local];
            if !self.may_have_object(ty, span, "this parameter") {
                self.tree.locals[formal.local].ty = Type::ERROR;
            }
        }
        let signature = self.tree.signature(ty);
        let result = signature.map_or(Type::ERROR, |it| it.result);
        let is_fine = self.tree.is_void(result)
            || self.tree.has_placeholder(result)
            || self.may_have_object(result, self.tree[id].span, "this function's result");
        if !self.is_in_template() {
            self.is_noexcept(id, span);
        }
        let outer = self.function.take().map(Box::new);
        let cxx = CxxFunction {
            id,
            outer,
            outside,
            outermost: Vec::new(),
            returned: Returned::Nothing,
            cannot_return: false,
        };
        let is_variadic = signature.is_some_and(|it| it.prototype == Prototype::Variadic);
        self.function = Some(Function {
            cxx: Some(cxx),
            ..Function::new(name, Some(id), if is_fine { result } else { Type::ERROR }, is_variadic)
        });
        self.begin_statements()
    }

    fn may_have_object(&mut self, ty: Type, span: Span, what: &str) -> bool {
        self.is_in_template() || (self.require_complete(ty, span, what) && self.require_concrete(ty, span, what))
    }

    /// The type of `this` in a function. In a lambda it is that of the function around.
    pub fn this_in(&mut self, function: GlobalId) -> Option<Type> {
        let Global { ty, owner, function: details, .. } = self.tree[function];
        let class = owner.class().filter(|_| details.is(FunctionFlags::TAKES_THIS))?;
        if self.tree.class_is(class, ClassFlags::CLOSURE) && !details.is(FunctionFlags::DEFAULTED) {
            return self.this_in_lambda(function, class);
        }
        let object = self.tree.types.qualify(self.tree[class].ty, self.tree.signature(ty)?.suffix.qualifiers);
        Some(self.tree.types.pointer(object))
    }

    fn bind_parameters(&mut self, formals: List<Formal>) {
        for index in 0..formals.len() {
            let local = self.tree[formals][index].local;
            if let Local { name: Some(name), span, .. } = self.tree[local]
                && self.declared_in_scope(name).0.is_empty()
            {
                self.declare_name_with(Identifier { name, span }, Entity::Local(local), Access::Public);
            }
        }
    }

    /// Does `work` in a scope that holds these parameters.
    pub fn with_parameters<T>(&mut self, formals: List<Formal>, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.open(ScopeKind::Prototype, span);
        self.bind_parameters(formals);
        let result = work(self);
        self.scopes.close();
        result
    }

    /// Gives the function its `Definition::Function`, and leaves it. `span` runs to the closing brace.
    pub fn finish_function(&mut self, block: Block, span: Span) {
        let Some(id) = self.enclosing_function() else { return };
        let (name, result) = (self.current_function().name, self.current_function().result);
        let end = Span { start: rcc_source::Pos(span.end.0.saturating_sub(1)), ..span };
        if self.tree[id].owner == Owner::GLOBAL && self.text(name) == "main" && !self.is_in_template() {
            let zero = self.zero(end);
            let statement = self.statement(StmtKind::Return(Some(zero)), end);
            self.append(statement);
        }
        if self.tree.has_placeholder(result) && !self.is_in_template() {
            self.deduce_result(None, end);
        }
        self.settle_outer_constants();
        let lengths = self.length_declarations(span);
        self.prepend(&block, lengths);
        let block = self.close_block(block, span);
        self.resolve_jumps();
        self.check_can_be_constant(block);
        let is_wrapper = self.current_function().is_wrapper;
        self.tree.globals[id].traits.set(Traits::WRAPPER, is_wrapper);
        let Some(returned) = self.leave_function() else { return };
        let formals = &self.tree[self.tree[id].function.formals];
        let parameters: Vec<_> = formals
            .iter()
            .map(|it| Parameter { local: it.local, passed_as: self.tree[it.local].ty.unqualified() })
            .collect();
        let named_result = if let Returned::Always(local) = returned { Some(local) } else { None };
        let body = Body { parameters: self.tree.parameters.add(parameters), block, span, named_result };
        self.tree.globals[id].definition = Definition::Function(body);
        let Global { identity, function, span: name, .. } = self.tree[id];
        if identity.provenance == Provenance::Written && !function.is(FunctionFlags::IMPLICIT) && !self.is_in_template()
        {
            self.tree.items.push(Item { declared: Declared::Definition(id), span: name });
        }
    }

    /// Goes back to the function around this one, if there is one.
    fn leave_function(&mut self) -> Option<Returned> {
        let CxxFunction { outer, outside: (context, region), returned, .. } = self.function.take()?.cxx?;
        (self.function, self.context) = (outer.map(|it| *it), context);
        self.scopes.leave(region);
        Some(returned)
    }

    /// After a syntax error: gives up on the lambdas that were entered since the checker was in `function`.
    pub(super) fn return_to_function(&mut self, function: Option<GlobalId>) {
        while self.enclosing_function().is_some_and(|it| Some(it) != function) {
            self.leave_function();
        }
    }

    /// The function whose body is being checked.
    #[inline]
    pub fn enclosing_function(&self) -> Option<GlobalId> {
        Some(self.function.as_ref()?.cxx.as_ref()?.id)
    }

    pub(super) fn cxx_function(&mut self) -> Option<&mut CxxFunction> {
        self.function.as_mut()?.cxx.as_mut()
    }

    pub(crate) fn note_outermost(&mut self, local: LocalId) {
        let is_candidate =
            matches!(self.scopes.kind(), ScopeKind::Function(_)) && self.tree.record_of(self.tree[local].ty).is_some();
        if let Some(function) = self.cxx_function().filter(|_| is_candidate) {
            function.outermost.push(local);
        }
    }

    pub(super) fn cxx_return(&mut self, value: Option<ExprId>, span: Span) -> Option<ExprId> {
        if self.cxx_function().is_some_and(|it| it.cannot_return) {
            self.report(kinds::MISPLACED_STATEMENT.at(span, "a handler around a constructor cannot `return`"));
        }
        if self.is_in_template() {
            return value.inspect(|&it| self.check_written(it));
        }
        let function = self.enclosing_function()?;
        if self.tree[function].function.placeholder.is_some() {
            if self.context.is_discarded {
                return None;
            }
            self.deduce_result(value, span);
        }
        let result = self.current_function().result;
        let is_special =
            matches!(self.tree[function].function.role, FunctionRole::Constructor | FunctionRole::Destructor);
        let complaint = match value {
            _ if self.tree.is_error(result) || value.is_some_and(|it| self.is_faulty(it)) => return None,
            None if self.tree.is_void(result) => return None,
            None => format!("returns {}, but this gives no value", self.quoted(result)),
            Some(value) if !self.tree.is_void(result) => return Some(self.returned_value(value, result)),
            Some(value) if self.tree.is_void(self.type_of(value)) && !is_special => return Some(self.discarded(value)),
            Some(_) => "returns nothing, so it cannot give this value".to_owned(),
        };
        self.report(
            kinds::BAD_RETURN.at(span, format!("{} {complaint}", self.quoted_entity(Entity::Global(function)))),
        );
        None
    }

    /// [class.copy.elision]: a local variable is moved from or, better still, was the result all along.
    fn returned_value(&mut self, value: ExprId, result: Type) -> ExprId {
        let span = self.span_of(value);
        let variable = match self.tree[value].kind {
            ExprKind::Local(local)
                if self.tree.referee(result).is_none() && !self.tree[local].ty.is(Qualifiers::VOLATILE) =>
            {
                Some(local)
            }
            _ => None,
        };
        let fits = |&it: &LocalId| {
            self.tree.types.are_alike(self.tree[it].ty, result)
                && self.tree[it].align.is_none()
                && self.tree[it].cleanup.is_none()
        };
        let named = variable.filter(fits);
        if let Some(function) = self.cxx_function() {
            function.returned = match (named.filter(|it| function.outermost.contains(it)), function.returned) {
                (Some(local), Returned::Nothing) => Returned::Always(local),
                (Some(local), Returned::Always(same)) if same == local => function.returned,
                _ => Returned::Various,
            };
        }
        self.require_destructor(result, span);
        match variable {
            Some(_) => self.initialize_by_move(result, value, Purpose::Return),
            None => self.initialize(result, Initializer::Copy(value), Purpose::Return, span),
        }
    }

    /// [dcl.spec.auto]: the first `return` decides, and the others must agree.
    fn deduce_result(&mut self, value: Option<ExprId>, span: Span) {
        let Some(id) = self.enclosing_function() else { return };
        let (Some(declared), Some(signature)) =
            (self.tree[id].function.placeholder, self.tree.signature(self.tree[id].ty))
        else {
            return;
        };
        let deduced = match value.filter(|&it| !self.tree.is_void(self.type_of(it))) {
            Some(value) if matches!(self.tree[value].kind, ExprKind::Braces(_)) => {
                self.fail_type(kinds::BAD_RETURN.at(span, "a result's type cannot be deduced from a list in braces"))
            }
            Some(value) => self.deduce_placeholder(declared, Initializer::Copy(value), span),
            None if matches!(self.tree.kind(declared), TypeKind::Placeholder(_)) => Type::VOID,
            None => self.fail_type(
                kinds::BAD_RETURN.at(span, format!("{} cannot be deduced with no value", self.quoted(declared))),
            ),
        };
        let earlier = signature.result;
        if self.tree.has_placeholder(earlier) {
            let is_fine = self.tree.is_void(deduced) || self.may_have_object(deduced, span, "this function's result");
            let result = if is_fine { deduced } else { Type::ERROR };
            self.tree.globals[id].ty = self.tree.types.with_signature(Signature { result, ..signature });
            self.current_function().result = result;
        } else if !self.tree.are_same(earlier, deduced) && !self.tree.is_error(earlier) && !self.tree.is_error(deduced)
        {
            let message =
                format!("this returns {}, but an earlier `return` gave {}", self.quoted(deduced), self.quoted(earlier));
            self.report(
                kinds::BAD_RETURN
                    .at(span, message)
                    .help("every `return` must give the same type, unless the function names one"),
            );
        }
    }
}
