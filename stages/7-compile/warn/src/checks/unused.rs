//! Names that nothing uses.

use foldhash::HashSet;
use rcc_source::{Pos, Span, Table};
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::leftmost;

/// How each name is used. The counts come from the table of all nodes, and not from the walk, so that a use counts
/// even where it has been folded away, as under `sizeof`.
pub struct Mentions {
    locals: Table<LocalId, u32>,
    /// How many of them are the target of an assignment that is a whole statement.
    stores: Table<LocalId, u32>,
    /// What a C++ name has been found to mean, be it in a template.
    named: HashSet<Entity>,
    /// Where the variables are declared that a template names. One instance may have no use for what another needs.
    named_at: HashSet<Pos>,
    globals: Table<GlobalId, bool>,
    labels: HashSet<LabelId>,
    excused: HashSet<Pos>,
    /// The variables of the current function, with their initializers.
    declared: Vec<(LocalId, Option<ExprId>)>,
}

impl Mentions {
    pub fn count(tree: &Tree) -> Mentions {
        let (mut locals, mut globals) = (Table::<LocalId, u32>::default(), Table::<GlobalId, bool>::default());
        for expr in tree.expressions.rows() {
            match expr.kind {
                ExprKind::Local(local) => *locals.entry(local) += 1,
                ExprKind::Global(global) => *globals.entry(global) = true,
                _ => {}
            }
        }
        for global in tree.globals.rows() {
            if let Definition::Alias(target) = global.definition {
                *globals.entry(target) = true;
            }
        }
        let found = tree.written_names.rows().iter().flat_map(|it| &tree[it.found.entities]).map(|it| it.entity);
        let named: HashSet<_> = found.chain(tree.aliases.rows().iter().filter_map(|it| Some(it.part?.0))).collect();
        let excused = tree.maybe_unused.iter().copied().collect();
        let named_at = named.iter().filter(|it| matches!(it, Entity::Local(_) | Entity::Global(_)));
        let named_at = named_at.map(|&it| tree.span_of(it).start).collect();
        let target = |(_, it): (_, &Stmt)| if let StmtKind::Goto { label, .. } = it.kind { Some(label) } else { None };
        let labels = tree.statements.iter().filter_map(target).collect();
        Mentions { locals, stores: Table::default(), named, named_at, globals, labels, excused, declared: Vec::new() }
    }

    pub fn declare(&mut self, local: LocalId, value: Option<ExprId>) {
        self.declared.push((local, value));
    }

    /// Notes an assignment that is a whole statement.
    pub fn store(&mut self, local: LocalId) {
        *self.stores.entry(local) += 1;
    }

    fn of_local(&self, local: LocalId) -> u32 {
        self.locals.get(local).copied().unwrap_or(0)
    }

    fn is_unused(&self, local: LocalId) -> bool {
        self.of_local(local) == 0 && !self.named.contains(&Entity::Local(local))
    }

    fn is_only_set(&self, local: LocalId) -> bool {
        self.stores.get(local).is_some_and(|&stores| stores > 0 && stores == self.of_local(local))
    }

    fn excuses(&self, declared: Span) -> bool {
        declared.is_from_macro() || self.excused.contains(&declared.start)
    }
}

impl Inspector<'_> {
    pub fn unused_locals(&mut self, function: GlobalId, body: Body) {
        let Some(mut mentions) = self.mentions.take() else { return };
        let (tree, declared) = (self.tree, std::mem::take(&mut mentions.declared));
        let is_instance = self.is_in_instance(function);
        let is_checked = |local: LocalId| {
            let Local { name, span, .. } = tree[local];
            name.is_some() && !mentions.excuses(span) && !(is_instance && mentions.named_at.contains(&span.start))
        };
        for local in
            tree[body.parameters].iter().map(|it| it.local).filter(|&it| is_checked(it) && mentions.is_unused(it))
        {
            let message = format!("the parameter `{}` is never used", self.name(tree[local].name));
            self.report(kinds::UNUSED_PARAMETER.at(tree[local].span, message));
        }
        for (local, value) in declared {
            if !is_checked(local) || self.works_by_existing(local, value) {
                continue;
            }
            let (name, span) = (self.name(tree[local].name), tree[local].span);
            if mentions.is_unused(local) {
                self.report(kinds::UNUSED_VARIABLE.at(span, format!("the variable `{name}` is never used")));
            } else if mentions.is_only_set(local) && !(self.is_cxx() && tree.record_of(tree[local].ty).is_some()) {
                self.report(kinds::ONLY_SET.at(span, format!("the variable `{name}` is set, but never read")));
            }
        }
        self.mentions = Some(mentions);
    }

    /// A label's attributes leave no trace in the tree, so the text around it is asked.
    pub fn unused_labels(&mut self, block: &[StmtId]) {
        for pair in block.windows(2) {
            if let Stmt { kind: StmtKind::Label(label), span } = self.tree[pair[0]]
                && let LabelKind::Named { name, is_address_taken: false } = self.tree[label].kind
                && self.mentions.as_ref().is_some_and(|it| !it.labels.contains(&label) && !it.excuses(span))
                && self.line_before(span.start).is_some_and(|it| !it.contains("unused"))
                && !self
                    .unit
                    .sources
                    .text(Span { start: span.end, end: self.tree[pair[1]].span.start })
                    .to_lowercase()
                    .contains("unused")
            {
                self.report(
                    kinds::UNUSED_LABEL.at(span, format!("no `goto` leads to the label `{}`", self.name(Some(name)))),
                );
            }
        }
    }

    /// Whether code runs when the variable begins or ends, as it does for a lock.
    fn works_by_existing(&self, local: LocalId, value: Option<ExprId>) -> bool {
        let (tree, ty) = (self.tree, self.tree[local].ty);
        let is_object = |it: ExprId| matches!(tree[it].kind, ExprKind::Construct { .. } | ExprKind::Materialize(..));
        tree[local].cleanup.is_some()
            || tree.destructor(ty).is_some()
            || ty.is(Qualifiers::VOLATILE)
            || (!tree.is_arithmetic(ty) && value.is_some_and(|it| leftmost(tree, it).any(is_object)))
    }

    /// A `static` function or variable of the main file. One in a header is there for other units too.
    pub fn unused_global(&mut self, id: GlobalId) {
        let (Some(mentions), global) = (&self.mentions, &self.tree[id]) else { return };
        let is_used = mentions.globals.get(id) == Some(&true)
            || mentions.named.contains(&Entity::Global(id))
            || global.traits.intersects(Traits::USED | Traits::INLINE | Traits::NEEDED | Traits::MAYBE_UNUSED)
            || global.constructor.or(global.destructor).is_some();
        let is_private = match (global.linkage, global.owner) {
            (_, Owner::Function(it)) => !self.is_in_instance(it) && global.kind != GlobalKind::Function,
            (linkage, owner) => linkage != Linkage::External && matches!(owner, Owner::Namespace(_)),
        } && global.name.is_some()
            && global.identity.provenance == Provenance::Written
            && self.unit.sources.file_at(global.span.start) == self.unit.main_file;
        if !is_private || is_used || global.span.is_from_macro() {
            return;
        }
        let name = self.tree.function_name(id, &self.unit.names);
        let element = self.tree.innermost_element(global.ty);
        let is_plain_data = (self.tree.is_scalar(element) || !self.is_cxx())
            && (global.ty.qualifiers() | element.qualifiers()).is_empty()
            && !matches!(global.definition, Definition::Dynamic { .. });
        if global.kind == GlobalKind::Function {
            self.report(kinds::UNUSED_FUNCTION.at(global.span, format!("the function `{name}` is never used")));
        } else if is_plain_data && !mentions.excuses(global.span) {
            self.report(kinds::UNUSED_VARIABLE.at(global.span, format!("the variable `{name}` is never used")));
        }
    }
}
