//! Statements, with a call of a destructor wherever an object's lifetime ends.

use rcc_source::{List, Span};

use super::{Listing, Mortal};
use crate::*;

/// Something that a jump can leave.
pub(super) enum Scope {
    /// With its variables that have destructors, oldest first.
    Block(Vec<(Option<LocalId>, Mortal)>),
    Loop,
    Switch,
}

fn is_jump(kind: StmtKind) -> bool {
    matches!(kind, StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Goto { .. })
}

impl Listing<'_> {
    /// The statements of `body`, one level deeper, and then what its end destroys.
    pub(super) fn inside_braces(&mut self, body: StmtId, around: Option<Scope>) {
        let tree = self.tree;
        let mut statements = std::slice::from_ref(&body);
        while let &[only] = statements
            && let StmtKind::Block(inner) = tree[only].kind
        {
            statements = &tree[inner];
        }
        let outer = self.scopes.len();
        self.scopes.extend(around.into_iter().chain([Scope::Block(Vec::new())]));
        self.depth += 1;
        let mut is_reachable = true;
        for &statement in statements {
            if is_reachable || !crate::view::statement::is_implied_return(tree, statement) {
                self.statement(statement);
            }
            is_reachable = !is_jump(tree[statement].kind);
        }
        let end = tree[body].span.end.span();
        if is_reachable {
            self.destroy(self.living(outer, None), end, "its scope ends");
        }
        if statements.iter().any(|&it| matches!(tree[it].kind, StmtKind::DestroySubobjects)) {
            self.destroy_subobjects(end);
        }
        self.depth -= 1;
        self.scopes.truncate(outer);
    }

    fn braced(&mut self, head: &str, span: Span, body: StmtId, around: Option<Scope>) {
        self.line(span, format!("{head}{}{{", if head.is_empty() { "" } else { " " }));
        self.after_condition();
        self.inside_braces(body, around);
        self.line(self.tree[body].span.end.span(), "}");
    }

    fn statement(&mut self, id: StmtId) {
        let Stmt { kind, span } = self.tree[id];
        match kind {
            StmtKind::Empty | StmtKind::InitializeStatic(_) => {}
            StmtKind::DestroySubobjects => self.set_vtable_pointer(span),
            StmtKind::Declared(Declared::Definition(global)) if self.tree[global].kind != GlobalKind::Function => {
                self.static_variable(global)
            }
            StmtKind::Declared(_) => {}
            StmtKind::Expression(expr) => self.simple(span, "", expr),
            StmtKind::Declare(local, initializer) => self.declare(local, initializer, span),
            StmtKind::Block(_) => self.braced("", span, id, None),
            StmtKind::If { .. } => self.branches(id),
            StmtKind::While { .. }
            | StmtKind::DoWhile { .. }
            | StmtKind::For { .. }
            | StmtKind::DeclaringLoop { .. } => self.looping(kind, span),
            StmtKind::Switch { value, body, .. } => {
                let head = format!("switch ({})", self.operand(value));
                self.braced(&head, span, body, Some(Scope::Switch));
            }
            StmtKind::Label(label) => self.line(span, format!("{}:", self.label(label))),
            StmtKind::Break => self.jump("break", |scope| !matches!(scope, Scope::Block(_)), None, span),
            StmtKind::Continue => self.jump("continue", |scope| matches!(scope, Scope::Loop), None, span),
            StmtKind::Goto { label, keeps } => {
                self.jump(&format!("goto {}", self.label(label)), |_| false, keeps, span)
            }
            StmtKind::Return(None) => self.jump("return", |_| false, None, span),
            StmtKind::Return(Some(value)) => self.returning(value, span),
            StmtKind::Try { body, handlers } => self.trying(body, handlers, span),
            StmtKind::InitializeSubobjects(parts) => self.initialize_subobjects(parts, span),
            _ => self.line(span, self.unit.sources.text(span)),
        }
    }

    fn simple(&mut self, span: Span, start: &str, value: ExprId) {
        let text = self.operand(value);
        self.line(span, format!("{start}{text};"));
        if let ExprKind::Construct { constructor, .. } = self.tree[value].kind {
            self.because(format!("calls `{}`", self.tree.entity_name(Entity::Global(constructor), &self.unit.names)));
        }
        self.end_full_expression(span);
    }

    fn declare(&mut self, local: LocalId, initializer: Option<ExprId>, span: Span) {
        let (ty, declared) = (self.tree[local].ty, self.local_declaration(local, "whole"));
        match initializer.filter(|&value| !matches!(self.tree[value].kind, ExprKind::Uninitialized)) {
            Some(value) => self.simple(span, &format!("{declared} = "), value),
            None => self.line(span, format!("{declared};")),
        }
        self.explain_bindings(local);
        if self.tree.destructor(ty).is_some() {
            self.comes_to_life(Some(local), Mortal { name: self.local_name(local).to_owned(), ty });
        }
    }

    fn comes_to_life(&mut self, local: Option<LocalId>, mortal: Mortal) {
        if let Some(Scope::Block(living)) = self.scopes.last_mut() {
            living.push((local, mortal));
        }
    }

    /// [class.temporary]
    pub(super) fn end_full_expression(&mut self, span: Span) {
        let mut ending = Vec::new();
        for (temporary, lifetime) in std::mem::take(&mut self.temporaries) {
            match lifetime {
                Lifetime::FullExpression => ending.push(temporary),
                Lifetime::Variable => self.comes_to_life(None, temporary),
                Lifetime::Static(_) => {}
            }
        }
        ending.reverse();
        self.destroy(ending, span, "a temporary ends with its full-expression");
    }

    /// There is no line for the end of a condition, so its temporaries are named beside it.
    fn after_condition(&mut self) {
        let temporaries = std::mem::take(&mut self.temporaries);
        let calls: Vec<String> =
            temporaries.iter().rev().map(|(temporary, _)| self.destructor_call(temporary)).collect();
        if !calls.is_empty() {
            self.because(format!("then at once {}", calls.join(", ")));
        }
    }

    /// The variables of the scopes from the `first` on, youngest first, down to but without `keeps`.
    fn living(&self, first: usize, keeps: Option<LocalId>) -> Vec<Mortal> {
        let blocks =
            self.scopes[first..].iter().filter_map(|it| if let Scope::Block(all) = it { Some(all) } else { None });
        let leaving = blocks.flatten().rev().take_while(|(local, _)| keeps.is_none() || *local != keeps);
        leaving.map(|(_, mortal)| mortal.clone()).collect()
    }

    fn destroy(&mut self, mortals: Vec<Mortal>, span: Span, reason: &str) {
        for mortal in mortals {
            self.added(span, format!("{};", self.destructor_call(&mortal)), reason);
        }
    }

    fn jump(&mut self, text: &str, is_target: fn(&Scope) -> bool, keeps: Option<LocalId>, span: Span) {
        let first = self.scopes.iter().rposition(is_target).unwrap_or(0);
        self.destroy(self.living(first, keeps), span, "the jump leaves its scope");
        self.line(span, format!("{text};"));
    }

    /// [stmt.return]: the result is made first, and only then is anything destroyed.
    fn returning(&mut self, value: ExprId, span: Span) {
        let named =
            if let Definition::Function(body) = self.tree[self.global].definition { body.named_result } else { None };
        let mut living = self.living(0, None);
        if let Some(result) = named {
            let name = self.name(self.tree[result].name).to_owned();
            living.retain(|mortal| mortal.name != name);
            self.destroy(living, span, "`return` leaves its scope");
            self.line(span, format!("return {name};"));
            return self.because("it was built where the result goes, so nothing is copied");
        }
        let (ty, text) = (self.tree[value].ty, self.operand(value));
        if living.is_empty() && self.temporaries.is_empty() {
            return self.line(span, format!("return {text};"));
        }
        let result = if self.tree.is_void(ty) {
            String::new()
        } else {
            self.tree.declaration_text(ty, "__result = ", &self.unit.names)
        };
        self.line(span, format!("{result}{text};"));
        self.end_full_expression(span);
        self.destroy(living, span, "`return` leaves its scope");
        self.line(span, if result.is_empty() { "return;" } else { "return __result;" });
    }

    fn branches(&mut self, mut id: StmtId) {
        let mut start = "if";
        while let Stmt { kind: StmtKind::If { condition, then, otherwise }, span } = self.tree[id] {
            let head = format!("{start} ({})", self.operand(condition));
            self.braced(&head, span, then, None);
            let Some(otherwise) = otherwise else { return };
            self.rows.pop();
            (id, start) = (otherwise, "} else if");
        }
        self.braced("} else", self.tree[id].span, id, None);
    }

    fn looping(&mut self, kind: StmtKind, span: Span) {
        let (head, body) = match kind {
            StmtKind::While { condition, body } => (format!("while ({})", self.operand(condition)), body),
            StmtKind::For { start, condition, step, body } => {
                let parts =
                    [start, condition, step].map(|part| part.map(|part| self.operand(part)).unwrap_or_default());
                (format!("for ({})", parts.join("; ")), body)
            }
            StmtKind::DoWhile { body, condition } => {
                self.braced("do", span, body, Some(Scope::Loop));
                self.rows.pop();
                let condition = self.operand(condition);
                self.line(span.end.span(), format!("}} while ({condition});"));
                return self.after_condition();
            }
            StmtKind::DeclaringLoop { declaration, condition, step, body } => {
                return self.declaring_loop(declaration, condition, step, body, span);
            }
            _ => return,
        };
        self.braced(&head, span, body, Some(Scope::Loop));
    }

    /// [stmt.while]: the condition's variable is made anew in each round.
    fn declaring_loop(
        &mut self,
        declaration: StmtId,
        condition: ExprId,
        step: Option<ExprId>,
        body: StmtId,
        span: Span,
    ) {
        let outer = self.scopes.len();
        self.line(span, "while (true) {");
        self.depth += 1;
        self.scopes.extend([Scope::Loop, Scope::Block(Vec::new())]);
        self.statement(declaration);
        let condition = self.operand(condition);
        self.line(span, format!("if (!({condition})) break;"));
        self.statement(body);
        if let Some(step) = step {
            self.simple(span, "", step);
        }
        self.destroy(self.living(outer, None), span, "the round ends");
        self.scopes.truncate(outer);
        self.depth -= 1;
        self.line(span.end.span(), "}");
    }

    fn trying(&mut self, body: StmtId, handlers: List<Handler>, span: Span) {
        self.braced("try", span, body, None);
        for handler in &self.tree[handlers] {
            let caught = match (handler.declaration.map(|it| self.tree[it].kind), handler.caught) {
                (Some(StmtKind::Declare(local, _)), _) => self.local_declaration(local, "caught"),
                (_, caught) => caught.map_or("...".to_owned(), |ty| self.type_name(ty)),
            };
            self.rows.pop();
            self.braced(&format!("}} catch ({caught})"), self.tree[handler.body].span, handler.body, None);
        }
    }

    /// [class.base.init]
    fn initialize_subobjects(&mut self, parts: List<Initialization>, span: Span) {
        let tree = self.tree;
        let parts = &tree[parts];
        let (bases, members) = parts.split_at(parts.partition_point(|it| !matches!(it.subobject, Subobject::Field(_))));
        bases.iter().for_each(|&base| self.initialize_subobject(base));
        if !bases.iter().any(|base| base.subobject == Subobject::Whole) {
            self.set_vtable_pointer(span);
        }
        members.iter().for_each(|&member| self.initialize_subobject(member));
    }

    /// [class.cdtor]
    fn set_vtable_pointer(&mut self, span: Span) {
        if let Some(class) = self.tree[self.global].owner.class().filter(|&class| self.tree.is_dynamic(class)) {
            let text = format!("this->__vptr = vtable({});", self.type_name(self.tree[class].ty));
            self.added(span, text, "from here on, virtual calls reach this class");
        }
    }

    fn initialize_subobject(&mut self, Initialization { subobject, value }: Initialization) {
        let target = match subobject {
            Subobject::Field(field) => format!("this->{}", self.name(self.tree[field].name)),
            Subobject::Base(base) | Subobject::VirtualBase(base) => self.base_of_this(base),
            Subobject::Element(_) | Subobject::Whole => "*this".to_owned(),
        };
        if !matches!(self.tree[value].kind, ExprKind::Uninitialized) {
            self.simple(self.tree[value].span, &format!("{target} = "), value);
        }
    }

    fn base_of_this(&self, base: RecordId) -> String {
        format!("static_cast<{} &>(*this)", self.type_name(self.tree[base].ty))
    }

    /// [class.dtor]
    fn destroy_subobjects(&mut self, span: Span) {
        let tree = self.tree;
        let Some(class) = tree[self.global].owner.class().filter(|&it| tree[it].kind != RecordKind::Union) else {
            return;
        };
        let direct = tree.base_classes(class).filter(|(base, _)| !base.is_virtual).map(|(_, base)| base);
        let bases = tree.virtual_bases(class).into_iter().chain(direct);
        let bases = bases.map(|base| Mortal { name: self.base_of_this(base), ty: tree[base].ty });
        let members = tree[tree[class].fields].iter().map(|&field| tree[field]);
        let members = members.map(|field| Mortal { name: format!("this->{}", self.name(field.name)), ty: field.ty });
        let mut parts: Vec<Mortal> = bases.chain(members).filter(|part| tree.destructor(part.ty).is_some()).collect();
        parts.reverse();
        self.destroy(parts, span, "members and bases follow, last first");
    }

    fn label(&self, label: LabelId) -> String {
        match self.tree[label].kind {
            LabelKind::Named { name, .. } => self.name(Some(name)).to_owned(),
            LabelKind::Case { low, high } if low == high => format!("case {low}"),
            LabelKind::Case { low, high } => format!("case {low} ... {high}"),
            LabelKind::Default => "default".to_owned(),
        }
    }
}
