//! The checker's state, and the ways in which every rule speaks to the user.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Standard;
use rcc_source::{Name, Span};
use rcc_tree::{Category, Declared, Expr, ExprId, ExprKind, Item, StmtKind, Tree, Type};
use rcc_unit::Unit;
use rcc_view::{Request, View};
use serde::{Deserialize, Serialize};

use crate::declare::FileScope;
use crate::kinds;
use crate::lookup::{SCOPES, Scopes};
use crate::statement::Function;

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
    file: FileScope,
}

impl State {
    /// The state before the first token, which knows only the built-in types.
    pub fn new(unit: &mut Unit) -> State {
        let tree = Tree { char_sign: unit.dialect.char_sign, ..Tree::default() };
        let empty = State { tree, scopes: Scopes::default(), file: FileScope::default() };
        let mut checker = Checker::new(unit, empty, &Request::default());
        checker.declare_builtin_types();
        checker.suspend()
    }
}

pub struct Checker<'unit> {
    pub unit: &'unit mut Unit,
    pub(crate) tree: Tree,
    pub(crate) scopes: Scopes,
    pub(crate) file: FileScope,
    /// The function whose body is being checked.
    pub(crate) function: Option<Function>,
    pub(crate) context: Context,
}

/// What surrounds the construct being checked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    /// Inside `__extension__`, where `-pedantic` has nothing to say.
    pub allows_extensions: bool,
    /// Inside `sizeof` and the like, where naming something does not use it.
    pub is_unevaluated: bool,
}

impl<'unit> Checker<'unit> {
    pub fn new(unit: &'unit mut Unit, state: State, request: &Request) -> Self {
        let State { tree, mut scopes, file } = state;
        if request.wants(&SCOPES) {
            scopes.start_recording();
        }
        Checker { unit, tree, scopes, file, function: None, context: Context::default() }
    }

    /// Stops between two declarations, to go on later.
    pub fn suspend(self) -> State {
        State { tree: self.tree, scopes: self.scopes, file: self.file }
    }

    /// Ends the unit, and gives its tree and the `scopes` view if that was asked for.
    pub fn finish(mut self, request: &Request) -> (Tree, Option<View>) {
        self.end_of_unit();
        let view = self.scopes.view(&self.tree, self.unit, request.folding);
        (self.tree, view)
    }

    pub fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    /// Notes the use of a GNU extension, for `-pedantic`.
    #[inline]
    pub fn extension(&mut self, span: Span, what: &str) {
        if !self.context.allows_extensions && self.unit.diagnostics.is_enabled(kinds::EXTENSION) {
            self.report(kinds::EXTENSION.at(span, format!("standard C does not allow {what}")));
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
                true => format!("standard C does not allow {feature}"),
                false => format!("{feature} is not supported"),
            },
        )
    }

    #[inline]
    pub(crate) fn has(&self, standard: Standard) -> bool {
        self.unit.dialect.has(standard)
    }

    #[inline]
    pub(crate) fn predates(&self, standard: Standard) -> bool {
        self.unit.dialect.predates(standard)
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.unit.report(diagnostic);
    }

    /// Reports an error, and gives the node that stands for the faulty expression.
    pub(crate) fn fail(&mut self, diagnostic: Diagnostic) -> ExprId {
        let span = diagnostic.span;
        self.report(diagnostic);
        self.error_node(span)
    }

    /// Reports an error, and gives what stands for the faulty type.
    pub(crate) fn fail_type(&mut self, diagnostic: Diagnostic) -> Type {
        self.report(diagnostic);
        Type::ERROR
    }

    /// The stand-in for an expression whose error has been reported.
    pub fn error_node(&mut self, span: Span) -> ExprId {
        self.rvalue(ExprKind::Error, Type::ERROR, span)
    }

    pub(crate) fn text(&self, name: Name) -> &str {
        &self.unit.names[name]
    }

    /// A type as messages quote it, with its meaning if a typedef name hides that.
    pub(crate) fn quoted(&self, ty: Type) -> String {
        let written = self.tree.type_name(ty, &self.unit.names);
        let meant = self.tree.type_name_resolved(ty, &self.unit.names);
        if written == meant { format!("`{written}`") } else { format!("`{written}` (that is, `{meant}`)") }
    }

    #[inline]
    pub(crate) fn rvalue(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.tree.expressions.push(Expr { kind, ty, category: Category::Rvalue, span })
    }

    #[inline]
    pub(crate) fn lvalue(&mut self, kind: ExprKind, ty: Type, span: Span) -> ExprId {
        self.tree.expressions.push(Expr { kind, ty, category: Category::Lvalue, span })
    }

    #[inline]
    pub(crate) fn type_of(&self, expr: ExprId) -> Type {
        self.tree[expr].ty
    }

    #[inline]
    pub fn span_of(&self, expr: ExprId) -> Span {
        self.tree[expr].span
    }

    /// Whether an error in `expr` has been reported.
    #[inline]
    pub(crate) fn is_faulty(&self, expr: ExprId) -> bool {
        self.tree.is_error(self.type_of(expr))
    }

    /// Keeps a declaration that does nothing at run time in its place in the tree.
    pub(crate) fn note(&mut self, declared: Declared, span: Span) {
        if self.function.is_some() {
            let statement = self.statement(StmtKind::Declared(declared), span);
            self.append(statement);
        } else {
            self.tree.items.push(Item { declared, span });
        }
    }
}
