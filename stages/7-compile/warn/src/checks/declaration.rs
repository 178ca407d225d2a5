//! Declarations that the language allows and many courses do not.

use foldhash::HashMap;
use rcc_source::{Name, Pos, Span};
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;

/// What `-Wshadow` compares.
pub struct Scopes {
    /// The user's variables at file scope.
    globals: HashMap<Name, Span>,
    /// The variables of the current function, each with the end of its block.
    locals: Vec<(LocalId, Pos)>,
}

impl Scopes {
    pub fn new(inspector: &Inspector) -> Self {
        let is_variable =
            |it: &&Global| it.kind != GlobalKind::Function && it.owner == Owner::GLOBAL && it.linkage != Linkage::None;
        let globals = inspector.tree.globals.rows().iter().filter(is_variable).filter(|it| inspector.is_users(it.span));
        Scopes { globals: globals.filter_map(|it| Some((it.name?, it.span))).collect(), locals: Vec::new() }
    }

    pub fn enter(&mut self, tree: &Tree, block: Span, statements: &[StmtId]) {
        let declared = |&it: &StmtId| if let StmtKind::Declare(local, _) = tree[it].kind { Some(local) } else { None };
        if !block.is_from_macro() {
            self.locals.extend(statements.iter().filter_map(declared).map(|it| (it, block.end)));
        }
    }
}

impl Inspector<'_> {
    /// At the end of a function, whose blocks have all been entered.
    pub fn shadows(&mut self, body: Body) {
        let (tree, Some(scopes)) = (self.tree, &mut self.scopes) else { return };
        scopes.locals.extend(tree[body.parameters].iter().map(|it| (it.local, body.span.end)));
        scopes.locals.sort_by_key(|it| tree[it.0].span.start);
        let sources = &self.unit.sources;
        let in_main_file = |pos| sources.include_chain(pos).last().map_or(pos, |it| it.start);
        let is_read_before = |a, b| (in_main_file(a), a) < (in_main_file(b), b);
        let mut open: HashMap<Name, Vec<(Span, Pos)>> = HashMap::default();
        for (local, end) in scopes.locals.drain(..) {
            let Local { name: Some(name), span, .. } = tree[local] else { continue };
            // A macro's variables, and those that the compiler makes, are not the author's choice.
            if span.is_from_macro() || sources.text(span) != &self.unit.names[name] {
                continue;
            }
            let namesakes = open.entry(name).or_default();
            while namesakes.pop_if(|it| it.1 <= span.start).is_some() {}
            let global = scopes.globals.get(&name).copied().filter(|it| is_read_before(it.start, span.start));
            // The elements of a pack share one declaration.
            if let Some(hidden) = namesakes.last().map(|it| it.0).or(global).filter(|&it| it != span) {
                let message = format!("this `{}` hides another", &self.unit.names[name]);
                self.found.push(kinds::SHADOW.at(span, message).note(hidden, "that one is declared here"));
            }
            namesakes.push((span, end));
        }
    }

    #[inline]
    pub fn variable_length(&mut self, local: LocalId) {
        let Local { name, ty, span, .. } = self.tree[local];
        if matches!(self.tree.kind(ty), TypeKind::Array(_, ArrayLength::Variable(_))) {
            let message = format!("the length of `{}` is known only when the program runs", self.name(name));
            let cure = if self.is_cxx() { "use a `std::vector`" } else { "use a constant length, or `malloc`" };
            self.report(kinds::VARIABLE_LENGTH.at(span, message).help(cure));
        }
    }

    /// C17 5.1.2.2.1. In C++ the checker refuses any other result.
    pub fn result_of_main(&mut self, function: GlobalId) {
        let Global { name, ty, span, linkage, .. } = self.tree[function];
        if !self.is_cxx()
            && linkage == Linkage::External
            && self.name(name) == "main"
            && self.tree.signature(ty).is_some_and(|it| !self.tree.types.are_alike(it.result, Type::INT))
        {
            let message = "`main` does not return `int`, so the program's exit status is left to chance";
            self.report(kinds::RESULT_OF_MAIN.at(span, message).help("write `int main(void)`"));
        }
    }
}
