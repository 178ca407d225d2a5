//! Labels and `goto`, and the scopes that a jump may leave but not enter (C17 6.8.1, 6.8.6.1).

use foldhash::HashMap;
use rcc_source::{Span, Table};
use rcc_tree::{Cause, ExprId, ExprKind, Label, LabelId, LabelKind, LocalId, StmtId, StmtKind, Type};

use crate::{Checker, Identifier, kinds};

rcc_source::id! {
    pub struct BarrierId;
}

/// Why no jump may enter a scope.
#[derive(Clone, Copy)]
pub enum Closed {
    /// It would leave a length unevaluated.
    VariablyModified(Identifier),
    StatementExpression(Span),
    /// It would skip the initializer of a C++ variable ([stmt.dcl]).
    Initialized(Option<rcc_source::Name>, Span),
    /// A `try` block or a handler, with the first variable that can be declared inside it.
    Try(Span, LocalId),
    /// A branch of `if constexpr` ([stmt.if]).
    ConstexprBranch(Span),
}

#[derive(Clone, Copy)]
struct Barrier {
    /// `None` for a variable with a cleanup, which GNU C lets a jump pass.
    closed: Option<Closed>,
    outer: Option<BarrierId>,
    /// One further out, chosen so that any other is a logarithmic number of steps away (Myers's jump pointers).
    skip: Option<BarrierId>,
    depth: u32,
    /// The innermost variable, this one included, that has work to do when its scope ends.
    guard: Option<LocalId>,
}

/// The places in a function that matter to jumps. They nest, so they form a tree, and each place in the function lies
/// under one of them.
#[derive(Default)]
pub struct Barriers {
    all: Table<BarrierId, Barrier>,
    pub innermost: Option<BarrierId>,
    /// The barrier under which each label that has been defined stands.
    labels: HashMap<LabelId, Option<BarrierId>>,
}

impl Barriers {
    pub fn raise(&mut self, closed: Option<Closed>, guard: Option<LocalId>) {
        let outer = self.innermost;
        let guard = guard.or(outer.and_then(|outer| self.all[outer].guard));
        let step = |from: Option<BarrierId>| self.all[from?].skip;
        let depth = |of: Option<BarrierId>| of.map_or(0, |of| self.all[of].depth);
        let (near, far) = (step(outer), step(step(outer)));
        let skip = if depth(outer) - depth(near) == depth(near) - depth(far) { far } else { outer };
        let barrier = Barrier { closed, outer, skip, depth: depth(outer) + 1, guard };
        self.innermost = Some(self.all.push(barrier));
    }

    /// The innermost guard that a jump stays under, or else a barrier that it would have to enter.
    fn route(&self, mut from: Option<BarrierId>, mut to: Option<BarrierId>) -> Result<Option<LocalId>, Closed> {
        // An inner barrier has the higher id.
        while let Some(deeper) = from.max(to).filter(|_| from != to) {
            let barrier = self.all[deeper];
            if from > to {
                from = if barrier.skip >= to { barrier.skip } else { barrier.outer };
            } else {
                to = barrier.closed.map_or(Ok(barrier.outer), Err)?;
            }
        }
        Ok(from.and_then(|common| self.all[common].guard))
    }
}

/// A use of a label, which may come before the label does.
pub struct Jump {
    label: LabelId,
    span: Span,
    from: Option<BarrierId>,
    /// `None` for `&&label`.
    statement: Option<StmtId>,
}

impl Checker<'_> {
    /// Notes a declaration that matters to jumps, if it is one. `guard` is the variable, if it needs work on leaving.
    pub(crate) fn guard_scope(&mut self, name: Identifier, ty: Type, guard: Option<LocalId>) {
        let closed = self.tree.is_variably_modified(ty).then_some(Closed::VariablyModified(name));
        if let Some(function) = self.function.as_mut().filter(|_| closed.is_some() || guard.is_some()) {
            function.barriers.raise(closed, guard);
        }
    }

    /// A C++ variable has been initialized. `guard` is the variable, if it needs work on leaving its scope.
    pub(crate) fn bar_jumps_past(&mut self, name: Option<rcc_source::Name>, span: Span, guard: Option<LocalId>) {
        self.current_function().barriers.raise(Some(Closed::Initialized(name, span)), guard);
    }

    /// No jump from outside may enter the block that has just been opened.
    pub fn bar_jumps_into_branch(&mut self, at: Span) {
        self.current_function().barriers.raise(Some(Closed::ConstexprBranch(at)), None);
    }

    /// Whether the scope of `local` ends within every `try` that is open here.
    pub(crate) fn is_inside_every_try(&self, local: LocalId) -> bool {
        let Some(Barriers { all, innermost, .. }) = self.function.as_ref().map(|it| &it.barriers) else { return false };
        std::iter::successors(*innermost, |&barrier| all[barrier].outer)
            .all(|barrier| !matches!(all[barrier].closed, Some(Closed::Try(_, first)) if local < first))
    }

    fn new_label(&mut self, Identifier { name, span }: Identifier) -> LabelId {
        self.tree.labels.push(Label { kind: LabelKind::Named { name, is_address_taken: false }, span })
    }

    /// A label's scope is its whole function, so the first mention makes it.
    fn label_named(&mut self, identifier: Identifier) -> LabelId {
        let function = self.current_function();
        let local = function.local_labels.iter().rfind(|(name, _)| *name == identifier.name).map(|(_, label)| label);
        local.or(function.labels.get(&identifier.name)).copied().unwrap_or_else(|| {
            let label = self.new_label(identifier);
            self.current_function().labels.insert(identifier.name, label);
            label
        })
    }

    /// GNU C's `__label__`: a label whose scope is only the current block.
    pub fn local_label(&mut self, identifier: Identifier) {
        self.extension(identifier.span, "a label to be declared");
        // A template's instances find their labels by name alone, so each gets a name of its own.
        let own_name =
            self.is_in_template().then(|| format!("{}.{}", self.text(identifier.name), self.tree.labels.len()));
        let name = own_name.map_or(identifier.name, |it| self.unit.names.intern(&it));
        let label = self.new_label(Identifier { name, ..identifier });
        self.current_function().local_labels.push((identifier.name, label));
    }

    pub fn label(&mut self, identifier: Identifier) -> StmtId {
        let label = self.label_named(identifier);
        let barriers = &mut self.current_function().barriers;
        if barriers.labels.insert(label, barriers.innermost).is_some() {
            let message = format!("the label `{}` is already in this function", self.text(identifier.name));
            self.report(kinds::REDEFINITION.at(identifier.span, message).note(self.tree[label].span, "it is here"));
        }
        self.tree.labels[label].span = identifier.span;
        self.statement(StmtKind::Label(label), identifier.span)
    }

    fn note_jump(&mut self, label: LabelId, span: Span, statement: Option<StmtId>) {
        let function = self.current_function();
        function.jumps.push(Jump { label, span, from: function.barriers.innermost, statement });
    }

    /// A use of a label that is no jump.
    pub(super) fn mention_label(&mut self, target: Identifier) -> LabelId {
        let label = self.label_named(target);
        self.note_jump(label, target.span, None);
        label
    }

    pub fn goto(&mut self, target: Identifier, span: Span) -> StmtId {
        self.forbid_in_constexpr(span, "a `goto`");
        let label = self.label_named(target);
        let statement = self.statement(StmtKind::Goto { label, keeps: None }, span);
        self.note_jump(label, target.span, Some(statement));
        statement
    }

    /// GNU C's `&&label`.
    pub fn label_address(&mut self, target: Identifier, span: Span) -> ExprId {
        if self.function.is_none() {
            return self.fail(kinds::BAD_JUMP.at(span, "there are no labels outside a function"));
        }
        self.extension(span, "a label's address to be taken");
        let label = self.mention_label(target);
        self.tree.labels[label].kind = LabelKind::Named { name: target.name, is_address_taken: true };
        let ty = self.tree.types.pointer(Type::VOID);
        self.rvalue(ExprKind::LabelAddress(label), ty, span)
    }

    /// GNU C's `goto *address`.
    pub fn computed_goto(&mut self, address: ExprId, span: Span) -> StmtId {
        self.extension(span, "a computed `goto`");
        let (address, pointer) = (self.value(address), self.tree.types.pointer(Type::VOID));
        let address = match self.tree.pointee(self.type_of(address)).is_some() || self.is_null_pointer_constant(address)
        {
            true => self.convert(address, pointer, Cause::Assignment),
            false => self.bad_operand("goto *", "a pointer", address, span),
        };
        self.statement(StmtKind::ComputedGoto(address), span)
    }

    /// At the end of a function, when every label is known.
    pub(crate) fn resolve_jumps(&mut self) {
        for Jump { label, span, from, statement } in std::mem::take(&mut self.current_function().jumps) {
            match (self.current_function().barriers.labels.get(&label).copied(), statement) {
                (Some(to), Some(statement)) => {
                    let keeps = self.check_route(from, to, span);
                    self.tree.statements[statement].kind = StmtKind::Goto { label, keeps };
                }
                (Some(_), None) => {}
                (None, _) => self.missing_label(label, span),
            }
        }
    }

    fn missing_label(&mut self, label: LabelId, span: Span) {
        if let LabelKind::Named { name, .. } = self.tree[label].kind {
            self.report(kinds::UNDECLARED.at(span, format!("this function has no label `{}`", self.text(name))));
        }
        self.current_function().barriers.labels.insert(label, None);
    }

    /// Reports a jump that enters a barrier. Gives the innermost guard that it stays under.
    pub(super) fn check_route(
        &mut self,
        from: Option<BarrierId>,
        to: Option<BarrierId>,
        span: Span,
    ) -> Option<LocalId> {
        let (place, entered) = match self.current_function().barriers.route(from, to) {
            Ok(guard) => return guard,
            Err(Closed::VariablyModified(it)) => {
                (it.span, format!("the scope of `{}`, whose type has a variable length", self.text(it.name)))
            }
            Err(Closed::Initialized(name, at)) => {
                let variable = name.map_or("a variable".to_owned(), |it| format!("`{}`", self.text(it)));
                (at, format!("the scope of {variable}, past its initialization"))
            }
            Err(Closed::ConstexprBranch(at)) => (at, "a branch of `if constexpr`".to_owned()),
            Err(Closed::Try(at, _)) => (at, "a `try` block or its handler".to_owned()),
            Err(Closed::StatementExpression(at)) => (at, "the statements inside an expression".to_owned()),
        };
        let error = kinds::BAD_JUMP.at(span, format!("this jumps into {entered}")).note(place, "which starts here");
        let is_case = ["case", "default"].iter().any(|it| self.unit.sources.text(span).starts_with(it));
        self.report(
            error.help_if_any(is_case.then_some("put braces round the statements of the case that declares it")),
        );
        None
    }
}
