//! Where control should not arrive and does, or should and cannot.

use petgraph::Direction::Incoming;
use petgraph::graph::{EdgeReference, NodeIndex};
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, VisitMap, Walker};
use rcc_source::Span;
use rcc_tree::*;

use super::{Flow, Last, Passage, Way};
use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{called, constant, written};

/// The library's functions that never return, for a program that declares them itself and does not say so.
const LIBRARY_EXITS: [&str; 6] = ["abort", "exit", "_Exit", "_exit", "quick_exit", "longjmp"];
/// As with GCC, a comment with one of these before a label says that control is meant to fall into it.
const ANNOUNCEMENTS: [&str; 5] = ["fallthr", "fallsthr", "fallingthr", "dropthr", "nobreak"];

/// In bytes. Its text is read for each call.
const LONGEST_HELPER: usize = 1000;

pub(super) fn is_possible(edge: &EdgeReference<Way>) -> bool {
    *edge.weight() != Way::RuledOut
}

impl Flow<'_> {
    /// For each block, whether it can run.
    pub(super) fn live_blocks(&self) -> Vec<bool> {
        let possible = EdgeFiltered::from_fn(&self.graph, |edge| is_possible(&edge));
        let mut is_live = vec![false; self.graph.node_count()];
        Dfs::new(&possible, self.entry).iter(&possible).for_each(|block| is_live[block.index()] = true);
        is_live
    }

    /// Whether a jump may enter the statement at `span` in its middle.
    fn has_label_in(&self, span: Span) -> bool {
        self.labels.get(self.labels.partition_point(|&it| it < span.start)).is_some_and(|&it| it < span.end)
    }

    /// Whether, on some way to the end of `block`, the last thing that happens is work.
    fn ends_in_work(&self, block: NodeIndex, is_live: &[bool]) -> bool {
        let (mut waiting, mut seen) = (vec![block], foldhash::HashSet::default());
        while let Some(block) = waiting.pop() {
            match self.graph[block].last {
                _ if !is_live[block.index()] || !seen.insert(block) => {}
                Last::Work => return true,
                Last::Excuse => {}
                Last::Nothing => {
                    waiting
                        .extend(self.graph.edges_directed(block, Incoming).filter(is_possible).map(|it| it.source()));
                }
            }
        }
        false
    }
}

impl Inspector<'_> {
    pub(super) fn never_returns(&self, expr: ExprId) -> bool {
        let is_exit = |it: GlobalId| {
            let Global { traits, label, name, .. } = &self.tree[it];
            traits.contains(Traits::NO_RETURN)
                || (self.is_librarys(it) && LIBRARY_EXITS.contains(&self.name(label.or(*name))))
        };
        matches!(
            self.tree[expr].kind,
            ExprKind::Throw(_) | ExprKind::Intrinsic(Intrinsic::Trap | Intrinsic::Unreachable, _)
        ) || called(self.tree, expr).is_some_and(is_exit)
    }

    /// Whether `call` is to a helper that ends the program or throws, though its declaration does not say so.
    pub(super) fn seems_not_to_return(&self, call: ExprId) -> bool {
        let tree = self.tree;
        if let Some(function) = called(tree, call).filter(|&it| !tree[it].function.is(FunctionFlags::VIRTUAL))
            && let Definition::Function(body) = tree[function].definition
            && let StmtKind::Block(statements) = tree[body.block].kind
            && let Some(StmtKind::Expression(last)) = tree[statements].last().map(|&it| tree[it].kind)
            && self.never_returns(written(tree, last))
        {
            let text = self.unit.sources.text(body.span);
            return text.len() <= LONGEST_HELPER && !text.contains("return");
        }
        false
    }

    fn missing_return_kind(&self) -> &'static rcc_diagnostics::Kind {
        if self.is_cxx() { kinds::MISSING_RETURN } else { kinds::MISSING_RETURN_IN_C }
    }

    /// Most functions end in a `return`, and so need no graph to be cleared.
    pub(super) fn may_lack_return(&self, function: GlobalId, body: Body) -> bool {
        let (tree, global) = (self.tree, &self.tree[function]);
        let ends_in_return = matches!(tree[body.block].kind, StmtKind::Block(statements)
            if tree[statements].last().is_some_and(|&it| matches!(tree[it].kind, StmtKind::Return(_))));
        let is_main = || global.owner == Owner::GLOBAL && self.name(global.name) == "main";
        !ends_in_return
            && tree.signature(global.ty).is_some_and(|it| !tree.is_void(it.result) && !tree.has_placeholder(it.result))
            && !is_main()
            && self.wants(self.missing_return_kind())
    }

    /// C17 6.9.1p12, [stmt.return]
    pub(super) fn missing_return(&mut self, function: GlobalId, body: Body) {
        let Some(Signature { result, .. }) = self.tree.signature(self.tree[function].ty) else { return };
        let (name, result) = (self.tree.function_name(function, &self.unit.names), self.type_name(result));
        let message = format!("`{name}` returns `{result}`, but can reach its end with no `return`");
        let warning = self.missing_return_kind().at(Span { start: body.span.last(), ..body.span }, message);
        self.report(warning.help("return a value on every path, or make the result `void`"));
    }

    pub(super) fn falls_through(&mut self, flow: &Flow, is_live: &[bool]) {
        let tree = self.tree;
        let is_label = |it: StmtId| matches!(tree[it].kind, StmtKind::Label(_));
        let only_leaves = |it: &StmtId| {
            matches!(tree[*it].kind, StmtKind::Break | StmtKind::Goto { .. } | StmtKind::Return(None) | StmtKind::Empty)
        };
        for &Passage { from, rest, at } in &flow.passages {
            let Stmt { kind: StmtKind::Label(label), span } = tree[rest[0]] else { continue };
            if !matches!(tree[label].kind, LabelKind::Named { .. })
                && flow.ends_in_work(at, is_live)
                && !rest.iter().find(|&&it| !is_label(it)).is_none_or(only_leaves)
                && !self.is_announced(tree[from].span, span)
            {
                let warning = kinds::FALL_THROUGH.at(span, "the case before this one falls through into it");
                self.report(warning.help("end that case with `break;`, or with `[[fallthrough]];` if this is meant"));
            }
        }
    }

    fn is_announced(&self, statement: Span, label: Span) -> bool {
        let text = self.unit.sources.text(statement.to(label));
        let after_code = text.lines().rev().skip(1).position(|line| line.contains(';') && !line.contains('*'));
        let lines = text.lines().rev().take(after_code.map_or(usize::MAX, |count| count + 2));
        let letters: String = lines.flat_map(str::chars).filter(char::is_ascii_alphabetic).collect();
        label.is_from_macro() || ANNOUNCEMENTS.iter().any(|it| letters.to_ascii_lowercase().contains(it))
    }

    /// Reports the first statement of each stretch that would not run however the constant conditions went.
    pub(super) fn unreachable_code(&mut self, flow: &Flow, function: GlobalId) {
        let mut search = Dfs::new(&flow.graph, flow.entry);
        for &Passage { from, rest, at } in &flow.passages {
            while search.next(&flow.graph).is_some() {}
            let (before, next) = (self.tree[from], self.tree[rest[0]]);
            if search.discovered.is_visited(&at) || matches!(next.kind, StmtKind::Label(_) | StmtKind::Declare(_, None))
            {
                continue;
            }
            search.move_to(at);
            if self.is_lost_work(before, next, function) && !flow.has_label_in(next.span) {
                let warning = kinds::UNREACHABLE.at(next.span, "this is unreachable: it can never run");
                self.report(warning.note(before.span, "control never gets past this"));
            }
        }
    }

    /// A jump or an exit that cannot be reached is only caution, and what the preprocessor chose differs between builds.
    fn is_lost_work(&self, before: Stmt, next: Stmt, function: GlobalId) -> bool {
        use StmtKind::*;
        let follows_jump = matches!(before.kind, Return(_) | Break | Continue | Goto { .. });
        let is_work = match next.kind {
            Expression(value) => {
                !self.never_returns(written(self.tree, value))
                    && !matches!(self.tree[value].kind, ExprKind::Convert(Conversion::Discard, it)
                        if self.tree[it].span != self.tree[value].span)
            }
            Return(Some(value)) => matches!(before.kind, Return(_)) && constant(self.tree, value).is_none(),
            Block(inside) => !inside.is_empty(),
            Declare(..) | If { .. } | While { .. } | DoWhile { .. } | For { .. } | Switch { .. } => true,
            _ => false,
        };
        let has_directive =
            || self.unit.sources.text(before.span.to(next.span)).lines().any(|it| it.trim_start().starts_with('#'));
        // In an instance of a template, `if constexpr` has left no trace of its other branch.
        is_work
            && (follows_jump || !self.is_in_instance(function))
            && !next.span.start.is_in_expansion()
            && !has_directive()
    }
}
