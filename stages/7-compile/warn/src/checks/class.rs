//! C++ objects that are never made, wrongly begun, or only half destroyed.

use foldhash::HashSet;
use rcc_diagnostics::Diagnostic;
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;

impl Inspector<'_> {
    pub fn has_virtual_destructor(&self, class: RecordId) -> bool {
        self.tree[class].class.destructor.is_some_and(|it| self.tree[it].function.is(FunctionFlags::VIRTUAL))
    }

    /// Whether it is meant to be derived from, and yet a pointer to it cannot delete what is ([expr.delete]).
    pub fn is_unsafe_base(&self, class: RecordId) -> bool {
        self.tree.class_is(class, ClassFlags::POLYMORPHIC)
            && !self.tree.class_is(class, ClassFlags::FINAL)
            && !self.has_virtual_destructor(class)
    }

    pub fn with_virtual_destructor(&self, warning: Diagnostic, class: RecordId) -> Diagnostic {
        let Record { tag, span, .. } = self.tree[class];
        let cure = format!("give it `virtual ~{}() = default;`", self.name(tag));
        if warning.span == span { warning.help(cure) } else { warning.note(span, cure) }
    }

    /// The classes themselves, on request, and those abstract ones that a library's smart pointer deletes.
    pub fn bases_without_virtual_destructors(&mut self) {
        if !self.is_cxx() || !(self.wants(kinds::NON_VIRTUAL_DELETE) || self.wants(kinds::NON_VIRTUAL_DESTRUCTOR)) {
            return;
        }
        let tree = self.tree;
        let deleted_class = |expr: &Expr| match expr.kind {
            ExprKind::Delete(it) if !self.is_users(expr.span) => tree.record_of(tree.pointee(tree[it.pointer].ty)?),
            _ => None,
        };
        let deleted: HashSet<_> = tree.expressions.iter().filter_map(|(_, it)| deleted_class(it)).collect();
        for (class, record) in tree.records.iter() {
            let is_public = record.class.destructor.is_none_or(|it| tree[it].access == Access::Public);
            if !self.is_unsafe_base(class)
                || !is_public
                || !self.is_users(record.span)
                || tree.is_pattern(Owner::Class(class))
            {
                continue;
            }
            let (kind, harm) = match deleted.contains(&class) && tree.class_is(class, ClassFlags::ABSTRACT) {
                true => (kinds::NON_VIRTUAL_DELETE, "the smart pointer that deletes one"),
                false => (kinds::NON_VIRTUAL_DESTRUCTOR, "`delete` through a pointer to it"),
            };
            let name = self.type_name(record.ty);
            let message =
                format!("the destructor of `{name}` is not virtual, so {harm} would not run a derived class's");
            self.report(self.with_virtual_destructor(kind.at(record.span, message), class));
        }
    }

    /// [dcl.ambig.res]: what can be read as the declaration of a function is one.
    pub fn vexing_parse(&mut self, declared: GlobalId, statement: StmtId) {
        let (tree, span) = (self.tree, self.tree[statement].span);
        if let Some(signature) = tree.signature(tree[declared].ty)
            && signature.parameters.is_empty()
            && tree.record_of(signature.result).is_some()
            && self.line_before(span.start).is_some_and(|it| !it.contains("extern"))
            && !tree[declared].is_defined()
        {
            let (name, class) = (self.name(tree[declared].name), self.type_name(signature.result));
            let warning =
                kinds::VEXING_PARSE.at(span, format!("this declares a function `{name}`, and makes no object"));
            self.report(warning.help(format!("for an object, leave out the parentheses: `{class} {name};`")));
        }
    }

    /// `size = size;`, where a parameter hides the member that was meant.
    pub fn hidden_member(&mut self, function: GlobalId, body: Body) {
        let tree = self.tree;
        let (Some(class), StmtKind::Block(statements)) = (tree[function].owner.class(), tree[body.block].kind) else {
            return;
        };
        for &statement in &tree[statements] {
            let Stmt { kind: StmtKind::Expression(_), span } = tree[statement] else { continue };
            if let Some((target, value)) = self.unit.sources.text(span).trim_end_matches(';').split_once('=')
                && let name = target.trim()
                && name == value.trim()
                && tree[body.parameters].iter().any(|it| self.name(tree[it.local].name) == name)
                && tree[tree[class].fields].iter().any(|&it| self.name(tree[it].name) == name)
            {
                let message =
                    format!("this assigns the parameter `{name}` to itself: it hides the member of that name");
                self.report(kinds::SELF_ASSIGNMENT.at(span, message).fix(span.start.span(), "this->"));
            }
        }
    }

    /// [class.base.init]: members are initialized in the order of their declarations, however the list is written.
    pub fn initialization_order(&mut self, constructor: GlobalId, parts: &[Initialization]) {
        let tree = self.tree;
        let head = tree[constructor].span.start;
        // What is not in the list has the place of the member's own default, or of the body's `{`.
        let listed = |it: &Initialization| {
            let (Subobject::Field(field), span) = (it.subobject, tree[it.value].span) else { return None };
            let (name, before) = (self.name(Some(tree[field].name?)), self.line_before(span.start)?);
            let is_named = self.unit.sources.text(span).starts_with(name)
                || before.trim_end_matches(['(', '{', ' ']).ends_with(name);
            let is_default = (head..=span.start).contains(&tree[field].span.start);
            (head < span.start && is_named && !is_default).then_some((span, name))
        };
        let listed: Vec<_> = parts.iter().filter_map(listed).collect();
        if let Some(&[(span, first), (_, second)]) = listed.windows(2).find(|it| it[0].0.start > it[1].0.start) {
            let message = format!("`{first}` is initialized before `{second}`, since it is declared first");
            self.report(kinds::REORDER.at(span, message).help("write the list in the order of the declarations"));
        }
    }
}
