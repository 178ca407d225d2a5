//! Reads of a scalar variable that nothing can have given a value (C17 6.3.2.1p2).
//!
//! One walk in the order of the text. A variable is forgotten at its first mention that is no read, so a warning is
//! sure, and a variable that is set on only some paths gets none.

use foldhash::{HashMap, HashSet};
use rcc_source::Span;
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{Piece, parts, written};

/// How many loops, and how many choices, have opened around a place.
#[derive(Clone, Copy, Default)]
struct Depth {
    loops: u32,
    choices: u32,
}

struct Unset {
    declared: Depth,
    /// How many jumps came before its declaration.
    jumps: u32,
    /// A read that the first round of a loop may skip. It is sure only if nothing in the function sets the variable.
    doubtful: Option<Span>,
}

#[derive(Default)]
struct Search {
    unset: HashMap<LocalId, Unset>,
    jumps: u32,
    /// The mentions that are known to be reads, such as the target of `+=`.
    read_nodes: HashSet<ExprId>,
    reads: Vec<(LocalId, Span)>,
}

impl Search {
    fn read(&mut self, local: LocalId, span: Span, depth: Depth) {
        let Some(unset) = self.unset.get_mut(&local) else { return };
        let is_sure = depth.choices == unset.declared.choices && self.jumps == unset.jumps;
        if is_sure || depth.loops == unset.declared.loops {
            self.reads.push((local, span));
            self.unset.remove(&local);
        } else {
            unset.doubtful.get_or_insert(span);
        }
    }

    fn statement(&mut self, tree: &Tree, statement: StmtId, depth: Depth) {
        match tree[statement].kind {
            StmtKind::Declare(local, None)
                if tree.is_scalar(tree[local].ty) && !tree[local].ty.is(Qualifiers::VOLATILE) =>
            {
                self.unset.insert(local, Unset { declared: depth, jumps: self.jumps, doubtful: None });
            }
            StmtKind::Continue | StmtKind::Break => self.jumps += 1,
            StmtKind::Label(label) if !matches!(tree[label].kind, LabelKind::Named { .. }) => {}
            // Control may come from anywhere to a label, and assembly may set anything.
            StmtKind::Label(_) | StmtKind::Assembly(_) => self.unset = HashMap::default(),
            _ => {}
        }
    }

    /// Says whether the parts of the expression are to be searched too.
    fn expression(&mut self, tree: &Tree, expr: ExprId, depth: Depth) -> bool {
        let local_in = |it: ExprId| if let ExprKind::Local(local) = tree[it].kind { Some(local) } else { None };
        match tree[expr].kind {
            // `(void)name` only silences another warning.
            ExprKind::Convert(Conversion::Discard, it) if local_in(written(tree, it)).is_some() => false,
            ExprKind::Convert(Conversion::Load, it)
            | ExprKind::Step { target: it, .. }
            | ExprKind::Update { target: it, .. }
                if let Some(local) = local_in(it) =>
            {
                self.read(local, tree[it].span, depth);
                self.read_nodes.insert(it);
                matches!(tree[expr].kind, ExprKind::Update { .. })
            }
            ExprKind::Local(local) if !self.read_nodes.contains(&expr) => {
                self.unset.remove(&local);
                false
            }
            _ => true,
        }
    }
}

/// The depth of a node's part with this index.
fn depth_inside(tree: &Tree, node: Piece, index: usize, Depth { loops, choices }: Depth) -> Depth {
    let (is_loop, is_choice) = match node {
        Piece::Statement(it) => match tree[it].kind {
            StmtKind::While { .. }
            | StmtKind::DoWhile { .. }
            | StmtKind::For { .. }
            | StmtKind::DeclaringLoop { .. } => (true, false),
            kind => (false, matches!(kind, StmtKind::If { .. } | StmtKind::Switch { .. } | StmtKind::Try { .. })),
        },
        Piece::Expression(it) => (
            false,
            matches!(tree[it].kind, ExprKind::Conditional { .. } | ExprKind::Logical(..) | ExprKind::OrElse(..)),
        ),
    };
    Depth { loops: loops + u32::from(is_loop), choices: choices + u32::from(is_choice && index > 0) }
}

impl Inspector<'_> {
    pub fn uninitialized_reads(&mut self, body: Body) {
        let (tree, mut search, mut shared) = (self.tree, Search::default(), HashSet::default());
        let mut waiting = vec![(Piece::Statement(body.block), Depth::default())];
        while let Some((node, depth)) = waiting.pop() {
            let goes_on = match node {
                Piece::Statement(it) => {
                    search.statement(tree, it, depth);
                    true
                }
                Piece::Expression(it) => (!self.is_cxx() || shared.insert(it)) && search.expression(tree, it, depth),
            };
            let first = waiting.len();
            if goes_on {
                parts(tree, node, |part| waiting.push((part, depth_inside(tree, node, waiting.len() - first, depth))));
                waiting[first..].reverse();
            }
        }
        let never_set = search.unset.iter().filter_map(|(&local, unset)| Some((local, unset.doubtful?)));
        for (local, span) in search.reads.iter().copied().chain(never_set) {
            let message = format!("`{}` is read before it has a value", self.name(tree[local].name));
            self.report(
                kinds::UNINITIALIZED.at(span, message).note(tree[local].span, "give it one where it is declared"),
            );
        }
    }
}
