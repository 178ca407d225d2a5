//! One walk over each definition, which shows every node to the checks that care about its kind.

use rcc_diagnostics::{Diagnostic, Kind};
use rcc_dialect::Language;
use rcc_source::{Name, Span, Table};
use rcc_tree::*;
use rcc_unit::Unit;

use crate::checks::declaration::Scopes;
use crate::checks::heap::Pointers;
use crate::checks::unused::Mentions;
use crate::kinds;
use crate::walk::{Piece, operands, parts};

/// Whether the checks run that are off by default and look at common nodes. They are asked about once.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub conditions: bool,
    pub comparisons: bool,
    bounds: bool,
    pub values: bool,
    pub flow: bool,
}

pub struct Inspector<'a> {
    pub tree: &'a Tree,
    pub unit: &'a Unit,
    pub found: Vec<Diagnostic>,
    /// `None` if nobody asks about unused names.
    pub mentions: Option<Mentions>,
    /// `None` without `-Wshadow`.
    pub scopes: Option<Scopes>,
    /// The operands of `++` and `--` in the current full expression.
    pub steps: Vec<Span>,
    pub pointers: Pointers,
    pub wanted: Wanted,
    /// Whether the current function is an instance. Only known if comparisons are wanted.
    pub is_in_template: bool,
    /// In C++ one node may stand in many places.
    is_seen: Table<ExprId, bool>,
    statements: Vec<StmtId>,
    expressions: Vec<ExprId>,
}

impl<'a> Inspector<'a> {
    pub fn new(tree: &'a Tree, unit: &'a Unit) -> Self {
        let any = |kinds: &[&Kind]| kinds.iter().any(|kind| unit.diagnostics.is_ever_enabled(kind));
        let wanted = Wanted {
            conditions: any(&[
                kinds::PARENTHESES,
                kinds::FUNCTION_AS_TRUTH,
                kinds::UNHANDLED_ENUMERATOR,
                kinds::MISLEADING_INDENTATION,
                kinds::DANGLING_ELSE,
            ]),
            comparisons: any(&[kinds::PARENTHESES, kinds::ARRAY_COMPARISON, kinds::NEVER_NEGATIVE])
                || any(&[kinds::SIGN_COMPARISON, kinds::SIGN_COMPARISON_IN_C, kinds::FLOAT_EQUALITY]),
            bounds: any(&[kinds::OUT_OF_BOUNDS]),
            values: any(&[kinds::UNUSED_VALUE, kinds::ONLY_SET]),
            flow: any(&[kinds::FALL_THROUGH, kinds::UNREACHABLE, kinds::UNINITIALIZED, kinds::MAYBE_UNINITIALIZED]),
        };
        let counts = any(&[kinds::UNUSED_VARIABLE, kinds::UNUSED_PARAMETER, kinds::UNUSED_FUNCTION])
            || any(&[kinds::ONLY_SET, kinds::UNUSED_LABEL]);
        let mut inspector = Inspector {
            tree,
            unit,
            found: Vec::new(),
            mentions: counts.then(|| Mentions::count(tree)),
            scopes: None,
            steps: Vec::new(),
            pointers: Pointers::default(),
            wanted,
            is_in_template: false,
            is_seen: Table::default(),
            statements: Vec::new(),
            expressions: Vec::new(),
        };
        inspector.scopes = any(&[kinds::SHADOW]).then(|| Scopes::new(&inspector));
        inspector
    }

    pub fn function(&mut self, function: GlobalId, body: Body) {
        self.is_in_template = self.wanted.comparisons && self.is_in_instance(function);
        self.statements.push(body.block);
        while let Some(statement) = self.statements.pop() {
            self.statement(function, statement);
            parts(self.tree, Piece::Statement(statement), |part| match part {
                Piece::Statement(it) => self.statements.push(it),
                Piece::Expression(it) => self.full_expression(it),
            });
        }
        self.result_of_main(function);
        self.shadows(body);
        self.hidden_member(function, body);
        self.unused_locals(function, body);
        self.match_releases();
        self.follow_flow(function, body);
    }

    fn statement(&mut self, function: GlobalId, statement: StmtId) {
        match self.tree[statement].kind {
            StmtKind::Return(Some(value)) => self.returned_address(value),
            StmtKind::Declared(Declared::Global(global)) if self.is_cxx() => self.vexing_parse(global, statement),
            StmtKind::Declare(local, value) => {
                self.variable_length(local);
                self.mentions.iter_mut().for_each(|it| it.declare(local, value));
                if let Some(value) = value.filter(|_| self.is_followed_pointer(local)) {
                    self.pointers.declare(local, value);
                }
            }
            StmtKind::Expression(value) => self.discarded_value(value),
            StmtKind::Block(statements) => {
                let (tree, span) = (self.tree, self.tree[statement].span);
                self.scopes.iter_mut().for_each(|it| it.enter(tree, span, &tree[statements]));
                if self.mentions.is_some() {
                    self.unused_labels(&tree[statements]);
                }
            }
            StmtKind::InitializeSubobjects(parts) if self.wants(kinds::REORDER) => {
                self.initialization_order(function, &self.tree[parts]);
            }
            _ => self.controlled_statement(statement),
        }
    }

    fn controlled_statement(&mut self, statement: StmtId) {
        let (condition, opening) = match self.tree[statement].kind {
            StmtKind::If { condition, then, otherwise } => {
                self.governed(statement, if otherwise.is_some() { "else" } else { "if" }, otherwise.unwrap_or(then));
                if self.wanted.conditions && otherwise.is_none() {
                    self.dangling_else(statement, then);
                }
                (Some(condition), "((")
            }
            StmtKind::While { condition, body } => {
                self.governed(statement, "while", body);
                (Some(condition), "((")
            }
            StmtKind::DoWhile { condition, .. } => (Some(condition), "(("),
            StmtKind::For { condition, step, body, .. } => {
                self.governed(statement, "for", body);
                if let (Some(condition), Some(step)) = (condition, step) {
                    self.counting_loop(condition, step, body);
                }
                (condition, "(")
            }
            StmtKind::Switch { value, labels, .. } if self.wanted.conditions => {
                return self.switch(value, &self.tree[labels]);
            }
            _ => return,
        };
        if let Some(condition) = condition.filter(|_| self.wanted.conditions) {
            self.condition(condition, opening);
        }
    }

    pub fn full_expression(&mut self, whole: ExprId) {
        let is_cxx = self.is_cxx();
        self.expressions.push(whole);
        while let Some(expr) = self.expressions.pop() {
            if !is_cxx || !std::mem::replace(self.is_seen.entry(expr), true) {
                self.expression(expr);
                if is_cxx {
                    self.changed_pointer(expr);
                }
                operands(self.tree, expr, |it| self.expressions.push(it));
            }
        }
        if self.steps.len() > 1 {
            self.repeated_side_effect(whole);
        }
        self.steps.clear();
    }

    #[inline]
    fn expression(&mut self, expr: ExprId) {
        match self.tree[expr].kind {
            ExprKind::Binary(op, left, right) if !op.is_comparison() => self.arithmetic(expr, op, left, right),
            ExprKind::Binary(op, left, right) => self.comparison(expr, op, left, right),
            ExprKind::Logical(op, left, right) => self.logical(expr, op, left, right),
            ExprKind::Convert(Conversion::Value(Cause::Assignment | Cause::CommonType), value)
                if matches!(self.tree.kind(self.tree[expr].ty), TypeKind::Float(_)) =>
            {
                self.lost_fraction(value);
            }
            ExprKind::Update { op, value, computed_in, .. } => self.right_operand(op, value, computed_in),
            ExprKind::Convert(Conversion::Value(Cause::Assignment), value) => self.stored_constant(expr, value),
            ExprKind::Convert(Conversion::Load, target) | ExprKind::Assign { target, .. } if self.wanted.bounds => {
                self.element_access(target);
            }
            ExprKind::Step { target, .. } => self.steps.push(self.tree[target].span),
            ExprKind::Call { arguments, .. } | ExprKind::MemberCall { arguments, .. } => self.call(expr, arguments),
            ExprKind::Aggregate(_) | ExprKind::Elements { .. } => self.missing_comma(expr),
            ExprKind::Delete(deallocation) => self.delete(expr, deallocation),
            ExprKind::Statements { statements, value } => {
                self.statements.extend(&self.tree[statements]);
                self.expressions.extend(value);
            }
            _ => {}
        }
    }

    /// Whether `function` is an instance of a template, or lies in one.
    pub fn is_in_instance(&self, function: GlobalId) -> bool {
        let is_instance =
            |owner| matches!(owner, Owner::Function(it) if self.tree[it].identity.provenance != Provenance::Written);
        self.tree.owners(Owner::Function(function)).any(is_instance)
    }

    /// C17 7.1.3: with external linkage, the library's names can only be the library's functions.
    pub fn is_librarys(&self, function: GlobalId) -> bool {
        self.tree[function].language == Language::C && self.tree[function].linkage == Linkage::External
    }

    pub fn is_cxx(&self) -> bool {
        self.tree.language == Language::Cxx
    }

    /// Neither in a system header, nor in a precompiled one, which does not keep the places of its pragmas.
    pub fn is_users(&self, span: Span) -> bool {
        let sources = &self.unit.sources;
        !span.is_none() && !sources.is_system(span.start) && sources.file_at(span.start) >= self.unit.main_file
    }

    pub fn wants(&self, kind: &Kind) -> bool {
        self.unit.diagnostics.is_ever_enabled(kind)
    }

    #[cold]
    pub fn report(&mut self, warning: Diagnostic) {
        self.found.push(warning);
    }

    pub fn name(&self, name: Option<Name>) -> &'a str {
        name.map_or("", |it| &self.unit.names[it])
    }

    pub fn type_name(&self, ty: Type) -> String {
        self.tree.type_name(ty, &self.unit.names)
    }
}
