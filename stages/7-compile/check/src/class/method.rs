//! Which member functions a class may have side by side ([class.mfct], [over.load]).

use rcc_source::List;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, Description, Identifier, kinds};

impl Checker<'_> {
    /// Makes a new function or function template a member of the class being defined.
    pub fn add_method(&mut self, method: Entity, description: &Description) {
        let (Some(class), Some(function)) = (self.innermost_open_class(), self.tree.function_of(method)) else {
            return;
        };
        let Global { name: Some(name), span, .. } = self.tree[function] else { return };
        self.tree.globals[function].access = self.current_access();

        if !self.makes_room_for(method, class) {
            return;
        }
        self.declare_name(Identifier { name, span }, method);
        if method == Entity::Global(function) {
            self.note_overriding(class, function, description);
            if self.tree[function].function.role == FunctionRole::Destructor {
                self.tree.records[class].class.destructor = Some(function);
            }
        }
    }

    /// Reports an earlier member that `method` cannot overload, and hides one from a base ([namespace.udecl]).
    fn makes_room_for(&mut self, method: Entity, class: RecordId) -> bool {
        let Some(function) = self.tree.function_of(method) else { return false };
        let Global { name: Some(name), span, .. } = self.tree[function] else { return false };
        let namesakes = self.members_named(Owner::Class(class), name);
        for entity in SmallVec::<[Entity; 16]>::from_iter(self.overloads_like(namesakes, self.tree[function].ty)) {
            let Some(other) = self.tree.function_of(entity) else { continue };
            if self.tree[other].owner != Owner::Class(class) {
                if self.hides_inherited(method, entity) {
                    self.remove_member(Owner::Class(class), name, entity);
                }
            } else if matches!((method, entity), (Entity::Global(_), Entity::Global(_)))
                && let Some(problem) = self.overloading_problem(function, other)
            {
                let message = format!("{} {problem}", self.quoted_entity(method));
                self.report(
                    kinds::CONFLICT.at(span, message).note(self.tree[other].span, "the other is declared here"),
                );
                return false;
            }
        }
        true
    }

    fn overloading_problem(&self, function: GlobalId, other: GlobalId) -> Option<&'static str> {
        let (a, b) = (self.tree[function], self.tree[other]);
        if !self.have_same_parameters(a.ty, b.ty, a.function.role) {
            return None;
        }
        let (first, second) = (self.tree.signature(a.ty)?.suffix, self.tree.signature(b.ty)?.suffix);
        if a.function.is(FunctionFlags::TAKES_THIS) != b.function.is(FunctionFlags::TAKES_THIS) {
            Some("has the parameters of another member, and only one of the two is `static`")
        } else if first.reference.is_some() != second.reference.is_some() {
            Some("has the parameters of another member, so both or neither must end in `&` or `&&`")
        } else {
            self.have_same_object(a.ty, b.ty).then_some("is already declared with these parameters")
        }
    }

    /// [namespace.udecl]: whether a class's own function or template hides one that it would take from a base.
    pub fn hides_inherited(&self, own: Entity, inherited: Entity) -> bool {
        let (Some(a), Some(b)) = (self.tree.function_of(own), self.tree.function_of(inherited)) else { return false };
        let are_like_kinds = match (own, inherited) {
            (Entity::Template(a), Entity::Template(b)) => self.have_like_template_parameters(a, b),
            _ => matches!((own, inherited), (Entity::Global(_), Entity::Global(_))),
        };
        let (a, b) = (self.tree[a], self.tree[b]);
        are_like_kinds && self.have_same_parameters(a.ty, b.ty, a.function.role) && self.have_same_object(a.ty, b.ty)
    }

    fn have_like_template_parameters(&self, a: TemplateId, b: TemplateId) -> bool {
        let (a, b) = (&self.tree[self.tree[a].parameters], &self.tree[self.tree[b].parameters]);
        a.len() == b.len()
            && a.iter().zip(b).all(|(&a, &b)| match (self.tree[a].kind, self.tree[b].kind) {
                (ParameterKind::Value(a), ParameterKind::Value(b)) => self.tree.are_same(a, b),
                (a, b) => std::mem::discriminant(&a) == std::mem::discriminant(&b),
            })
    }

    /// What `class` has as `name` so far, without declaring anything implicitly.
    pub(super) fn own_members(&mut self, class: RecordId, name: Unqualified) -> List<Denotation> {
        let key = self.key(name);
        self.members_named(Owner::Class(class), key)
    }
}
