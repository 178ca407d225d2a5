//! Where control can go: off the end of a function, from one case into the next, or nowhere.
//!
//! A condition may go either way unless it is constant, and any label may be jumped to.

use rcc_dialect::Language;
use rcc_source::Span;
use rcc_tree::*;

use crate::inspector::{Inspector, is_from_macro};
use crate::kinds;
use crate::walk::{called, leftmost, truth};

/// How far down an expression is searched for a call that never returns.
const DEEPEST_EXIT: u32 = 8;

/// Which jumps out of the innermost loop or `switch` can be reached.
#[derive(Clone, Copy, Default)]
struct Exits {
    breaks: bool,
    continues: bool,
}

struct Flow<'i, 'a> {
    inspector: &'i mut Inspector<'a>,
    tree: &'a Tree,
    exits: Exits,
    /// A template's constant conditions differ from one instance to the next, so there dead code is no mistake.
    finds_dead_code: bool,
    finds_fall_through: bool,
}

/// The library's functions that never return, for a program that declares them itself and does not say so.
const LIBRARY_EXITS: [&str; 6] = ["abort", "exit", "_Exit", "_exit", "quick_exit", "longjmp"];

impl Inspector<'_> {
    fn never_returns(&self, function: &Global) -> bool {
        let is_librarys = function.language == Language::C && function.linkage == Linkage::External;
        function.traits.contains(Traits::NO_RETURN)
            || (is_librarys && LIBRARY_EXITS.contains(&self.name(function.label.or(function.name))))
    }

    pub fn follow_flow(&mut self, function: GlobalId, body: Body) {
        let (tree, global) = (self.tree, &self.tree[function]);
        let finds_dead_code = global.identity.provenance == Provenance::Written && self.wants(kinds::UNREACHABLE);
        let finds_fall_through = self.wants(kinds::FALL_THROUGH);
        let mut flow = Flow { inspector: self, tree, exits: Exits::default(), finds_dead_code, finds_fall_through };
        let reaches_end = flow.after(body.block, true);
        let Some(Signature { result, .. }) = tree.signature(global.ty) else { return };
        let is_main = global.owner == Owner::GLOBAL && self.name(global.name) == "main";
        let is_known = !tree.is_dependent(result) && !tree.has_placeholder(result);
        if reaches_end && is_known && !tree.is_void(result) && !is_main {
            let (name, result) = (tree.function_name(function, &self.unit.names), self.type_name(result));
            let message = format!("`{name}` returns `{result}`, but can reach its end with no `return`");
            let kind = if self.is_cxx() { kinds::MISSING_RETURN } else { kinds::MISSING_RETURN_IN_C };
            let warning = kind.at(Span { start: body.span.last(), ..body.span }, message);
            self.report(warning.help("return a value on every path, or make the result `void`"));
        }
    }
}

impl Flow<'_, '_> {
    /// Whether control can go on after `statement`, given whether it arrives at its start.
    fn after(&mut self, statement: StmtId, arrives: bool) -> bool {
        let tree = self.tree;
        match tree[statement].kind {
            StmtKind::Block(statements) => self.after_all(&tree[statements], arrives),
            StmtKind::Expression(value) | StmtKind::Declare(_, Some(value)) => {
                arrives && self.returns(value, DEEPEST_EXIT)
            }
            StmtKind::If { .. } => self.after_choice(statement, arrives),
            StmtKind::While { condition, body } | StmtKind::DeclaringLoop { condition, body, .. } => {
                self.after_loop(Some(condition), body, arrives)
            }
            StmtKind::For { condition, body, .. } => self.after_loop(condition, body, arrives),
            StmtKind::DoWhile { body, condition } => {
                let (ends, exits) = self.inside(body, arrives);
                exits.breaks || ((ends || exits.continues) && truth(tree, condition) != Some(true))
            }
            StmtKind::Switch { value, body, labels } => {
                let (ends, exits) = self.inside(body, false);
                self.exits.continues |= exits.continues;
                let has_default = tree[labels].first().is_some_and(|&it| matches!(tree[it].kind, LabelKind::Default));
                let is_covered = has_default
                    || self.inspector.unhandled_enumerators(value, &tree[labels]).is_some_and(|it| it.is_empty());
                ends || exits.breaks || (arrives && !is_covered)
            }
            StmtKind::Try { body, handlers } => {
                let ends = self.after(body, arrives);
                tree[handlers].iter().fold(ends, |ends, handler| self.after(handler.body, arrives) | ends)
            }
            StmtKind::Label(_) => true,
            StmtKind::Break => {
                self.exits.breaks |= arrives;
                false
            }
            StmtKind::Continue => {
                self.exits.continues |= arrives;
                false
            }
            StmtKind::Return(_) | StmtKind::Goto { .. } | StmtKind::ComputedGoto(_) | StmtKind::Pattern(_) => false,
            _ => arrives,
        }
    }

    fn after_all(&mut self, statements: &[StmtId], mut arrives: bool) -> bool {
        for (index, &statement) in statements.iter().enumerate() {
            arrives = self.after(statement, arrives);
            if let [next, rest @ ..] = &statements[index + 1..] {
                // To fall into a case that only leaves does no harm.
                let only_leaves = rest.first().is_some_and(|&it| matches!(self.tree[it].kind, StmtKind::Break));
                self.check_passage(statement, *next, arrives && !only_leaves);
            }
        }
        arrives
    }

    /// A chain of `else if` is walked with a loop.
    fn after_choice(&mut self, mut statement: StmtId, mut arrives: bool) -> bool {
        let mut ends = false;
        while let StmtKind::If { condition, then, otherwise } = self.tree[statement].kind {
            let known = truth(self.tree, condition);
            ends |= self.after(then, arrives && known != Some(false));
            arrives &= known != Some(true);
            let Some(otherwise) = otherwise else { return ends || arrives };
            statement = otherwise;
        }
        self.after(statement, arrives) || ends
    }

    fn after_loop(&mut self, condition: Option<ExprId>, body: StmtId, arrives: bool) -> bool {
        let (ends, exits) = self.inside(body, arrives);
        exits.breaks || ((arrives || ends) && condition.is_some_and(|it| truth(self.tree, it) != Some(true)))
    }

    fn inside(&mut self, body: StmtId, arrives: bool) -> (bool, Exits) {
        let outer = std::mem::take(&mut self.exits);
        let ends = self.after(body, arrives);
        (ends, std::mem::replace(&mut self.exits, outer))
    }

    /// Whether the evaluation of `expr` can come to its end.
    fn returns(&mut self, expr: ExprId, depth: u32) -> bool {
        let tree = self.tree;
        let never_returns = |function| self.inspector.never_returns(&tree[function]);
        match tree[expr].kind {
            _ if depth == 0 => true,
            ExprKind::Throw(_) | ExprKind::Intrinsic(Intrinsic::Trap | Intrinsic::Unreachable, _) => false,
            ExprKind::Convert(_, it) => self.returns(it, depth - 1),
            ExprKind::Comma(left, right) => self.returns(left, depth - 1) && self.returns(right, depth - 1),
            ExprKind::Conditional { condition, then, otherwise } => {
                let known = truth(tree, condition);
                (known != Some(false) && self.returns(then, depth - 1))
                    || (known != Some(true) && self.returns(otherwise, depth - 1))
            }
            ExprKind::Statements { statements, value } => {
                self.after_all(&tree[statements], true) && value.is_none_or(|it| self.returns(it, depth - 1))
            }
            _ if called(tree, expr).is_some_and(never_returns) => false,
            // The destructor of a temporary object may end the program, as one that logs a fatal error does.
            _ => {
                !self.inspector.is_cxx()
                    || !leftmost(tree, expr).any(|it| {
                        tree[it].category == Category::Rvalue && tree.destructor(tree[it].ty).is_some_and(never_returns)
                    })
            }
        }
    }

    /// Looks at the step from one statement of a block to the next.
    fn check_passage(&mut self, from: StmtId, to: StmtId, falls: bool) {
        let (before, next) = (self.tree[from], self.tree[to]);
        match (before.kind, next.kind) {
            // `[[fallthrough]];` is an empty statement.
            (StmtKind::Label(_) | StmtKind::Empty | StmtKind::Declare(_, None), _) => {}
            (_, StmtKind::Label(label)) => {
                let is_case = !matches!(self.tree[label].kind, LabelKind::Named { .. });
                if falls && is_case && self.finds_fall_through && !self.is_announced(before.span, next.span) {
                    let warning = kinds::FALL_THROUGH.at(next.span, "the case before this one falls through into it");
                    self.inspector.report(
                        warning.help("end that case with `break;`, or with `[[fallthrough]];` if this is meant"),
                    );
                }
            }
            (
                StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Goto { .. },
                StmtKind::Expression(_) | StmtKind::If { .. } | StmtKind::While { .. } | StmtKind::Declare(_, Some(_)),
            ) if self.finds_dead_code && !is_from_macro(before.span) && !is_from_macro(next.span) => {
                let warning = kinds::UNREACHABLE.at(next.span, "this can never run");
                self.inspector.report(warning.note(before.span, "control leaves here"));
            }
            _ => {}
        }
    }

    /// As with GCC, a comment such as `/* fall through */` before the label will do.
    fn is_announced(&self, statement: Span, label: Span) -> bool {
        let text = self.inspector.unit.sources.text(statement.to(label));
        let tail: String = text.lines().rev().take(4).flat_map(str::chars).filter(char::is_ascii_alphabetic).collect();
        is_from_macro(label)
            || ["fallthr", "fallsthr", "nobreak"].iter().any(|it| tail.to_ascii_lowercase().contains(it))
    }
}
