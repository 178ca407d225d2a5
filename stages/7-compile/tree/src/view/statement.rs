//! The rows of statements in the `ast` view.

use rcc_view::{Row, Style};

use super::ast::{Node, Outline};
use crate::{ExprKind, IntegerSource, LabelId, LabelKind, StmtId, StmtKind, Tree};

impl Outline<'_> {
    pub(super) fn statement(&mut self, row: Row, id: StmtId) -> Row {
        let tree = self.tree;
        let row = row.at(tree[id].span);
        let keyword = match tree[id].kind {
            StmtKind::Expression(expr) => return self.expression(row, expr),
            StmtKind::Declared(declared) => return self.declaration(row, declared),
            StmtKind::Declare(local, initializer) => {
                self.operands(initializer);
                self.child_as("on leaving the scope", tree[local].cleanup.map(Node::Expression));
                return self.local(row, "variable", local);
            }
            StmtKind::Label(label) => return self.label(row, "label", label),
            StmtKind::Goto { label, .. } => return self.label(row, "goto", label),
            StmtKind::Assembly(assembly) => return self.assembly(row, tree[assembly]),
            StmtKind::Empty => "empty statement",
            StmtKind::Break => "break",
            StmtKind::Continue => "continue",
            StmtKind::Block(statements) => {
                let statements = match &tree[statements] {
                    [written @ .., last] if is_implied_return(tree, *last) && ends_in_return(tree, written) => written,
                    all => all,
                };
                self.children(statements.iter().copied().map(Node::Statement));
                "block"
            }
            StmtKind::If { condition, then, otherwise } => {
                self.child_as("condition", Node::Expression(condition));
                self.child_as("then", Node::Statement(then));
                self.child_as("else", otherwise.map(Node::Statement));
                "if"
            }
            StmtKind::While { condition, body } => {
                self.child_as("condition", Node::Expression(condition));
                self.child_as("body", Node::Statement(body));
                "while"
            }
            StmtKind::DoWhile { body, condition } => {
                self.child_as("body", Node::Statement(body));
                self.child_as("condition", Node::Expression(condition));
                "do"
            }
            StmtKind::For { start, condition, step, body } => {
                self.child_as("start", start.map(Node::Expression));
                self.child_as("condition", condition.map(Node::Expression));
                self.child_as("step", step.map(Node::Expression));
                self.child_as("body", Node::Statement(body));
                "for"
            }
            StmtKind::Switch { value, body, .. } => {
                self.child_as("on", Node::Expression(value));
                self.child_as("body", Node::Statement(body));
                "switch"
            }
            StmtKind::ComputedGoto(address) => {
                self.operands([address]);
                "goto *"
            }
            StmtKind::Return(value) if is_implied_return(tree, id) => {
                self.operands(value);
                let row = row.word(Style::Faint, "implicit").word(Style::Keyword, "return");
                return row.because("runs only if `main` reaches its closing brace");
            }
            StmtKind::Return(value) => {
                self.operands(value);
                "return"
            }
            kind => return self.cxx_statement(row, kind),
        };
        row.word(Style::Keyword, keyword)
    }

    /// `keyword` goes before a label that has a name.
    pub(super) fn label(&self, row: Row, keyword: &str, id: LabelId) -> Row {
        match self.tree[id].kind {
            LabelKind::Named { name, .. } => {
                row.word(Style::Keyword, keyword).word(Style::Label, &self.unit.names[name])
            }
            LabelKind::Case { low, high } => {
                let values = if low == high { low.to_string() } else { format!("{low} ... {high}") };
                row.word(Style::Keyword, "case").word(Style::Value, values)
            }
            LabelKind::Default => row.word(Style::Keyword, "default"),
        }
    }
}

/// C17 5.1.2.2.3: the `return 0` that the closing brace of `main` stands for.
pub(super) fn is_implied_return(tree: &Tree, id: StmtId) -> bool {
    let StmtKind::Return(Some(value)) = tree[id].kind else { return false };
    matches!(tree[value].kind, ExprKind::Integer(0, IntegerSource::Implied)) && tree[value].span == tree[id].span
}

fn ends_in_return(tree: &Tree, statements: &[StmtId]) -> bool {
    statements.last().is_some_and(|&last| matches!(tree[last].kind, StmtKind::Return(_)))
}
