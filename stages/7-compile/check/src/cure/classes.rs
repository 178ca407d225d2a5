//! Classes that lack what their use needs.

use rcc_diagnostics::Diagnostic;
use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::{Checker, Sought, kinds};

/// What other languages call the members of a container, and what one of the standard's may have instead.
const FOREIGN_MEMBERS: &[(&str, &str)] = &[
    ("add append push put", "push_back push insert"),
    ("length len", "size"),
    ("get charAt", "at"),
    ("isEmpty", "empty"),
    ("remove", "erase"),
    ("pop", "pop_back"),
    ("peek", "top front"),
    ("substring", "substr"),
    ("indexOf", "find"),
    ("contains containsKey", "count"),
    ("equals compareTo", "compare"),
];

impl Checker<'_> {
    /// The message and its cure, for a class that has no default constructor.
    pub(crate) fn lacks_arguments(&self, class: Type, span: Span) -> Diagnostic {
        let name = self.tree.type_name(class.unqualified(), &self.unit.names);
        let constructor = self.function.as_ref().and_then(|it| it.global).map(|it| self.tree[it]);
        let own =
            constructor.filter(|it| it.function.role == FunctionRole::Constructor).and_then(|it| it.owner.class());
        // A constructor's bases and members are made at its `{`.
        let own = own.filter(|_| self.unit.sources.text(span).starts_with(['{', ':']));
        let lack = format!("no constructor of `{name}` can do without arguments");
        let (message, cure) = match own.zip(self.tree.record_of(class)) {
            Some((own, base)) if self.tree.is_base_of(base, own) => (
                format!("this constructor must initialize its base: {lack}"),
                format!("a base is made before the constructor's body: pass its arguments with `: {name}(...)`"),
            ),
            Some(_) => (
                format!("this constructor must initialize a member: {lack}"),
                "a member is made before the constructor's body: pass its arguments with `: member(...)`".to_owned(),
            ),
            None => (lack, format!("give the arguments, or give `{name}` a constructor that takes none")),
        };
        kinds::NO_VIABLE_FUNCTION.at(span, message).help(cure)
    }

    /// What a class of the library calls the member that another language calls `written`.
    pub(crate) fn native_member(&mut self, class: Type, written: &str) -> Option<&'static str> {
        let rows = FOREIGN_MEMBERS.iter().filter(|(foreign, _)| foreign.split(' ').any(|it| it == written));
        let is_librarys = self.is_in_library(self.tree[self.tree.record_of(class)?].span);
        rows.flat_map(|it| it.1.split(' ')).find(|it| is_librarys && self.has_member_named(class, it))
    }

    /// For a class whose size is needed at `span`, and is not known.
    pub(crate) fn cure_for_incomplete(&self, class: RecordId, span: Span) -> Option<&'static str> {
        let is_open = self.tree.class_is(class, ClassFlags::BEING_DEFINED)
            || self.file.being_defined.iter().any(|&it| self.tree.record_of(it) == Some(class));
        match self.unit.sources.text(span) {
            "extends" | "implements" => Some("a base is named after a colon: `class Cat : public Animal`"),
            _ => is_open.then_some("it cannot hold one of its own kind, but it can hold a pointer to one"),
        }
    }

    /// For a class that is copied and cannot be.
    pub(crate) fn cure_for_copy(&mut self, class: Type) -> &'static str {
        match self.has_member_named(class, "rdbuf") {
            true => "a stream is passed and returned by reference, with `&`",
            false => "if the original is no longer needed, `std::move` moves it instead",
        }
    }

    /// The class that has a member called `name` and one called like the current function, which is not a member.
    pub(crate) fn class_left_out(&mut self, name: Name) -> Option<(RecordId, Span)> {
        let function = self.tree[self.function.as_ref()?.global?];
        let is_namesake = |it: &&Global| it.name == function.name && !it.is_defined() && !self.is_in_library(it.span);
        let namesakes = self.tree.globals.ids().map(|it| &self.tree[it]).filter(|it| is_namesake(it));
        let classes: Vec<_> = namesakes.filter_map(|it| it.owner.class()).collect();
        let class = classes.into_iter().find(|&it| self.has_member(self.tree[it].ty, Unqualified::Identifier(name)))?;
        function.owner.class().is_none().then_some((class, function.span))
    }

    /// Adds the function of `class` that has the name of `pure`, and so was probably meant to override it.
    pub(crate) fn with_near_override(&mut self, error: Diagnostic, class: RecordId, pure: GlobalId) -> Diagnostic {
        let Some(name) = self.tree[pure].name.filter(|_| self.tree[pure].owner != Owner::Class(class)) else {
            return error;
        };
        let found = self.look_up_member(class, Unqualified::Identifier(name), Sought::Anything);
        match self.tree.only(found) {
            Some(near @ Entity::Global(it)) if self.tree[it].owner == Owner::Class(class) => error
                .note(
                    self.tree[it].span,
                    format!("{} is another function: its parameters or its `const` differ", self.quoted_entity(near)),
                )
                .help(
                    "write `override` after a function that is meant to override, and the compiler checks that it does",
                ),
            _ => error,
        }
    }

    /// The whole message, if `function` is deleted because its class is a disabled `std::hash` ([unord.hash]).
    pub(crate) fn missing_hash(&mut self, function: GlobalId, span: Span) -> Option<Diagnostic> {
        let Specialization { template, arguments } =
            self.tree[self.tree[function].owner.class()?].identity.specialization?;
        let &[Argument::Type(key)] = &self.tree[arguments] else { return None };
        (self.standard_entity("hash")? == Entity::Template(template)).then(|| {
            let key = self.tree.type_name(key, &self.unit.names);
            let message = format!("`{key}` has no hash, so it cannot be the key of an unordered container");
            kinds::DELETED_FUNCTION.at(span, message).help(format!(
                "define `std::hash<{key}>`, name a class of your own that hashes it, or use `std::set` or `std::map`"
            ))
        })
    }
}
