//! The checker's state, and the ways in which every rule speaks to the user.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Standard;
use rcc_source::{Name, Span};
use rcc_tree::{Category, Declared, Expr, ExprId, ExprKind, Item, StmtKind, Tree, Type, view};
use rcc_unit::Unit;
use rcc_view::{Request, View};
use serde::{Deserialize, Serialize};

use crate::declare::FileScope;
use crate::lookup::{MemberTable, SCOPES, Scopes};
use crate::statement::Function;
use crate::trial::Trial;
use crate::{Classes, Context, Deferred, Instantiator, Lambdas, Overloading, Reader, Templates, kinds};

/// A name, where it is written.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

/// All that the checker knows between two declarations at file scope. It is plain data, and means something only
/// together with the unit's names and source map.
#[derive(Serialize, Deserialize)]
pub struct State {
    tree: Tree,
    scopes: Scopes,
    members: MemberTable,
    file: FileScope,
    classes: Classes,
    templates: Templates,
    lambdas: Lambdas,
    deferred: Deferred,
}

impl State {
    /// The state before the first token, which knows only the built-in types.
    pub fn new(unit: &mut Unit, hooks: Hooks) -> State {
        let empty = State {
            tree: Tree::new(unit.dialect),
            scopes: Scopes::default(),
            members: MemberTable::default(),
            file: FileScope::default(),
            classes: Classes::default(),
            templates: Templates::default(),
            lambdas: Lambdas::default(),
            deferred: Deferred::default(),
        };
        let mut checker = Checker::new(unit, empty, hooks, &Request::default());
        if checker.is_cxx() {
            checker.intern_special_names();
            checker.declare_allocation_functions();
        }
        checker.declare_builtin_types();
        checker.suspend()
    }
}

/// How the checker reaches the two crates that depend on it.
#[derive(Clone, Copy)]
pub struct Hooks {
    pub reader: &'static Reader,
    pub instantiator: &'static dyn Instantiator,
}

pub struct Checker<'unit> {
    pub unit: &'unit mut Unit,
    pub tree: Tree,
    pub scopes: Scopes,
    pub(crate) members: MemberTable,
    pub(crate) file: FileScope,
    pub(crate) classes: Classes,
    pub templates: Templates,
    pub lambdas: Lambdas,
    pub deferred: Deferred,
    /// The function whose body is being checked.
    pub(crate) function: Option<Function>,
    pub(crate) context: Context,
    pub(crate) trial: Trial,
    pub(crate) overloading: Overloading,
    pub(crate) hooks: Hooks,
    pub(crate) declared_types: crate::express::DeclaredTypes,
    pub(crate) constants: rcc_evaluate::Constants,
}

impl<'unit> Checker<'unit> {
    pub fn new(unit: &'unit mut Unit, state: State, hooks: Hooks, request: &Request) -> Self {
        let State { tree, mut scopes, members, file, classes, templates, lambdas, deferred } = state;
        let templates = templates.recording(hooks.instantiator.attempts(request));
        if request.wants(&SCOPES) {
            scopes.start_recording();
        }
        Checker {
            unit,
            tree,
            scopes,
            members,
            file,
            classes,
            templates,
            lambdas,
            deferred,
            function: None,
            context: Context::default(),
            trial: Trial::default(),
            overloading: Overloading::new(request),
            hooks,
            declared_types: Default::default(),
            constants: Default::default(),
        }
    }

    /// Stops between two declarations, to go on later.
    pub fn suspend(self) -> State {
        let Checker { tree, scopes, members, file, classes, templates, lambdas, deferred, .. } = self;
        State { tree, scopes, members, file, classes, templates, lambdas, deferred }
    }

    /// Ends the unit, and gives its tree and the views of that which were asked for.
    pub fn finish(mut self, request: &Request) -> (Tree, Vec<View>) {
        self.end_of_unit();
        let overloads = self.overloads_view();
        let (tree, unit, folding) = (&self.tree, &*self.unit, request.folding);
        let views = [
            request.wants(&view::AST).then(|| view::ast(tree, unit, request)),
            self.scopes.view(tree, unit, folding),
            request.wants(&view::LAYOUT).then(|| view::layout(tree, unit, folding)),
            overloads,
            request.wants(&view::DESUGARED).then(|| view::desugared(tree, unit, folding)),
        ];
        (self.tree, views.into_iter().flatten().collect())
    }

    /// Notes the use of a GNU extension, for `-pedantic`.
    #[inline]
    pub fn extension(&mut self, span: Span, what: &str) {
        if !self.context.allows_extensions && self.unit.diagnostics.is_enabled(kinds::EXTENSION) {
            self.report(kinds::EXTENSION.at(span, format!("standard {} does not allow {what}", self.tree.language)));
        }
    }

    /// Notes the use of a feature that came with `standard`, and is an extension before it.
    #[inline]
    pub fn since(&mut self, standard: Standard, span: Span, what: &str) {
        if self.predates(standard) {
            self.extension(span, &format!("{what} before {standard}"));
        }
    }

    /// Refuses a feature that rcc lacks.
    pub fn refuse(&mut self, span: Span, feature: &str) {
        self.report(kinds::MISSING_FEATURE.at(span, format!("{feature} is not supported")));
    }

    /// Refuses a GNU extension that rcc lacks. Under `-pedantic`, what matters more is that it is no standard C.
    pub(crate) fn missing_extension(&self, span: Span, feature: &str) -> Diagnostic {
        kinds::MISSING_FEATURE.at(
            span,
            match self.unit.diagnostics.is_enabled(kinds::EXTENSION) {
                true => format!("standard {} does not allow {feature}", self.tree.language),
                false => format!("{feature} is not supported"),
            },
        )
    }

    #[inline]
    pub fn is_cxx(&self) -> bool {
        self.tree.language == rcc_dialect::Language::Cxx
    }

    #[inline]
    pub fn has(&self, standard: Standard) -> bool {
        self.unit.dialect.has(standard)
    }

    #[inline]
    pub(crate) fn predates(&self, standard: Standard) -> bool {
        self.unit.dialect.predates(standard)
    }

    /// Reports an error, and gives the node that stands for the faulty expression.
    pub fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.error_node(span)
    }

    /// Reports an error, and gives what stands for the faulty type.
    pub fn fail_type(&mut self, diagnostic: Diagnostic) -> Type {
        self.report(diagnostic);
        Type::ERROR
    }

    /// The stand-in for an expression whose error has been reported.
    pub fn error_node(&mut self, span: Span) -> ExprId {
        self.rvalue(ExprKind::Error, Type::ERROR, span)
    }

    pub fn text(&self, name: Name) -> &str {
        &self.unit.names[name]
    }

    /// The items of a list in the tree, for a loop that adds to the tree.
    #[inline]
    pub fn copy_of<I, T: Copy>(&self, list: I) -> smallvec::SmallVec<[T; 8]>
    where
        Tree: std::ops::Index<I, Output = [T]>,
    {
        smallvec::SmallVec::from_slice(&self.tree[list])
    }

    /// A type as messages quote it, with its meaning if a typedef name hides that.
    pub fn quoted(&self, ty: Type) -> String {
        if self.is_mute() {
            return String::new();
        }
        let written = self.tree.type_name(ty, &self.unit.names);
        let meant = self.tree.type_name_resolved(ty, &self.unit.names);
        if written == meant { format!("`{written}`") } else { format!("`{written}` (that is, `{meant}`)") }
    }

    #[inline]
    pub fn rvalue(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.tree.expressions.push(Expr { kind, ty, category: Category::Rvalue, span })
    }

    #[inline]
    pub fn lvalue(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.tree.expressions.push(Expr { kind, ty, category: Category::Lvalue, span })
    }

    #[inline]
    pub fn type_of(&self, expr: ExprId) -> Type {
        self.tree[expr].ty
    }

    #[inline]
    pub fn span_of(&self, expr: ExprId) -> Span {
        self.tree[expr].span
    }

    /// As a message quotes it, with its scope and, for a function, its parameters.
    pub fn quoted_entity(&self, entity: rcc_tree::Entity) -> String {
        if self.is_mute() { String::new() } else { format!("`{}`", self.tree.entity_name(entity, &self.unit.names)) }
    }

    /// Whether an error in `expr` has been reported.
    #[inline]
    pub fn is_faulty(&self, expr: ExprId) -> bool {
        self.tree.is_error(self.type_of(expr))
    }

    /// Keeps a declaration that does nothing at run time in its place in the tree.
    pub fn note(&mut self, declared: Declared, span: Span) {
        if self.function.is_some() {
            let statement = self.statement(StmtKind::Declared(declared), span);
            self.append(statement);
        } else {
            self.tree.items.push(Item { declared, span });
        }
    }
}
