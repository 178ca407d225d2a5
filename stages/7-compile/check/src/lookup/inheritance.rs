//! Lookup in a class and its bases ([class.member.lookup]).

use foldhash::HashSet;
use rcc_source::{List, Name};
use rcc_tree::*;
use smallvec::SmallVec;

use super::Sought;
use crate::Checker;

/// A class on the way up from the one that was named, with the last virtual base on that way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    class: RecordId,
    virtual_base: Option<RecordId>,
}

impl Checker<'_> {
    /// Looks in a class that is complete or being defined. Constructors and destructors are only the class's own. The
    /// injected class name is the `Entity::Record`.
    pub fn look_up_member(&mut self, class: RecordId, name: Unqualified, sought: Sought) -> Found {
        let key = self.key(name);
        self.declare_special_members(class, name);
        let entities = self.offered_by_class(class, key, name, sought);
        let is_inherited =
            matches!(name, Unqualified::Identifier(_) | Unqualified::Operator(_) | Unqualified::Conversion(_));
        if !entities.is_empty() || !is_inherited || self.tree[class].class.bases.is_empty() {
            return Found { entities, place: FoundIn::Class { naming: class, declaring: class }, is_ambiguous: false };
        }
        let mut hits = self.nearest_bases_with(class, key, name, sought);
        if hits.len() > 1 {
            let all = hits.clone();
            hits.retain(|&mut (step, _)| !all.iter().any(|&(other, _)| self.dominates(other.class, step)));
        }
        let Some(&(Step { class: declaring, .. }, entities)) = hits.first() else { return Found::default() };
        let place = FoundIn::Class { naming: class, declaring };
        if hits.iter().all(|&(_, other)| self.declare_the_same(entities, other)) {
            return Found { entities, place, is_ambiguous: false };
        }
        let offers: Vec<_> = hits.iter().map(|hit| hit.1).collect();
        Found { place, is_ambiguous: true, ..self.merged(&offers) }
    }

    pub(super) fn declare_special_members(&mut self, class: RecordId, name: Unqualified) {
        use Unqualified::*;
        if matches!(name, Constructor | Destructor(_) | DestructorNamed(_) | Operator(rcc_tree::Operator::Assign)) {
            self.declare_implicit_members(class, name);
        }
    }

    #[inline]
    fn offered_by_class(&self, class: RecordId, key: Name, name: Unqualified, sought: Sought) -> List<Denotation> {
        let Some(entry) = self.members.entry(Owner::Class(class), key) else { return List::EMPTY };
        let offered = self.offered(entry, sought);
        let Unqualified::Conversion(target) = name else { return offered };
        if self.tree[offered].iter().any(|it| self.may_convert_to(it.entity, target)) { offered } else { List::EMPTY }
    }

    /// Whether `operator target` names the conversion function, or may name a specialization of the template.
    pub(crate) fn may_convert_to(&self, conversion: Entity, target: Type) -> bool {
        let Entity::Global(function) = conversion else { return true };
        let declared = self.tree[function].function.placeholder;
        let result = self.tree.signature(self.tree[function].ty).map(|signature| signature.result);
        declared.into_iter().chain(result).any(|result| self.tree.are_same(result, target))
    }

    /// On each way up from `class`, the first base that has the name.
    fn nearest_bases_with(
        &self,
        class: RecordId,
        key: Name,
        name: Unqualified,
        sought: Sought,
    ) -> SmallVec<[(Step, List<Denotation>); 2]> {
        let (mut hits, mut next, mut seen) = (SmallVec::new(), 0, HashSet::default());
        let mut steps = SmallVec::<[Step; 8]>::from_slice(&[Step { class, virtual_base: None }]);
        while let Some(&step) = steps.get(next) {
            next += 1;
            let own = self.offered_by_class(step.class, key, name, sought);
            if !own.is_empty() {
                hits.push((step, own));
                continue;
            }
            for (base, class) in self.tree.base_classes(step.class) {
                let up = Step { class, virtual_base: if base.is_virtual { Some(class) } else { step.virtual_base } };
                // A short list is quicker to search than a set is to make.
                let few = steps.inline_size();
                if steps.iter().take(few).all(|&step| step != up) && (steps.len() < few || seen.insert(up)) {
                    steps.push(up);
                }
            }
        }
        hits
    }

    /// Whether a member of `class` hides one that was found at `step`, by sharing the virtual base that holds that.
    fn dominates(&self, class: RecordId, step: Step) -> bool {
        class != step.class && step.virtual_base.is_some_and(|base| self.tree.virtual_bases(class).contains(&base))
    }

    fn declare_the_same(&self, a: List<Denotation>, b: List<Denotation>) -> bool {
        let is_in_b = |a: &Denotation| self.tree[b].iter().any(|b| self.mean_the_same(a.entity, b.entity));
        a.len() == b.len() && self.tree[a].iter().all(is_in_b)
    }
}
