use rcc_source::{List, Name, Span};
use rcc_tree::*;

use crate::{Checker, Identifier};

/// Which declarations a lookup takes notice of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Anything,
    /// After `struct` or in a base clause: types, and templates of them ([basic.lookup.elab]).
    Type,
    /// Before `::`: those, and namespaces ([basic.lookup.qual]).
    Scope,
    Namespace,
    /// For an operator: nothing in a class ([over.match.oper]).
    NonMember,
}

impl Checker<'_> {
    /// [basic.lookup.unqual]. No lookup reports anything.
    pub fn look_up(&mut self, _name: Unqualified, _sought: Sought) -> Found {
        todo!("lead")
    }

    /// [basic.lookup.qual]. It instantiates a class, and finds nothing in one that is incomplete or unknown. For a
    /// conversion function it gives all those of the nearest class that has one to that type or a template.
    pub fn look_up_in(&mut self, _scope: Qualifier, _name: Unqualified, _sought: Sought, _span: Span) -> Found {
        todo!("lead")
    }

    /// [class.member.lookup], in a class that is complete or being defined. Constructors and destructors are only the
    /// class's own. The injected class name is the `Entity::Record`.
    pub fn look_up_member(&mut self, _class: RecordId, _name: Unqualified, _sought: Sought) -> Found {
        todo!("lead")
    }

    /// [basic.lookup.argdep]: adds the functions and templates that are not yet in `functions`.
    pub fn look_up_by_arguments(&mut self, _name: Unqualified, _arguments: &[ExprId], _functions: &mut Vec<Entity>) {
        todo!("lead")
    }

    /// Reports a name that was not found, or is ambiguous. `scope` is its qualifier, or the class of its object.
    pub fn require_found(&mut self, _name: &WrittenName, _scope: Option<Qualifier>) -> bool {
        todo!("lead")
    }

    /// `std::name`, for the few that the language itself needs.
    pub fn standard_entity(&mut self, _name: &str) -> Option<Entity> {
        todo!("lead")
    }

    /// The type that `entity` is, with its name, if it is one.
    pub fn type_named(&self, _entity: Entity) -> Option<Type> {
        todo!("lead")
    }

    /// What the innermost scope, of whatever kind, itself says of `name`: first the ordinary meanings, then the tag.
    pub fn declared_in_scope(&self, _name: Name) -> (List<Denotation>, Option<Entity>) {
        todo!("lead")
    }

    /// Declares `name` in the innermost scope, of whatever kind, with the current access. It reports a conflict with
    /// another kind of thing or with a template parameter; functions are taken to be distinct overloads.
    pub fn declare_name(&mut self, _name: Identifier, _entity: Entity) {
        todo!("lead")
    }

    /// The scope that a declarator's or a class head's qualifier names, complete. It reports any other.
    pub fn qualifying_owner(&mut self, _qualifier: Qualifier, _span: Span) -> Option<Owner> {
        todo!("lead")
    }

    /// What a qualified declaration may redeclare: the members of `owner` itself and of its inline namespaces.
    pub fn redeclarable(&mut self, _owner: Owner, _name: Unqualified) -> Found {
        todo!("lead")
    }

    /// As a message quotes it, without the quotes: `size`, `operator+`, `operator int`, `~Shape`.
    pub fn unqualified_text(&self, _name: Unqualified) -> String {
        todo!("lead")
    }
}
