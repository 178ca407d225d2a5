//! Numbers the entities that their names and owners do not tell apart (Itanium C++ ABI 5.1.6 to 5.1.8).

use foldhash::HashMap;
use rcc_source::Name;
use rcc_tree::*;

use crate::Checker;

#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    /// A type with this name, or with none.
    Type(Option<Name>),
    Variable(Option<Name>),
    /// A closure with these parameters.
    Closure(Vec<Type>),
}

impl Checker<'_> {
    /// Gives every `Identity::ordinal` its value, at the end of the unit.
    pub(crate) fn number_namesakes(&mut self) {
        let mut counts: HashMap<(Owner, Likeness), u32> = HashMap::default();
        let mut next = |owner, likeness| *counts.entry((owner, likeness)).and_modify(|count| *count += 1).or_default();
        for entity in self.types_to_number() {
            match entity {
                Entity::Record(class) => {
                    let Record { owner, tag, identity, .. } = self.tree[class];
                    let parameters = self.closure_parameters(class);
                    let likeness = parameters.map_or(Likeness::Type(tag.or(identity.linkage_name)), Likeness::Closure);
                    self.tree.records[class].identity.ordinal = next(owner, likeness);
                }
                Entity::Enum(id) => {
                    let Enum { owner, tag, identity, .. } = self.tree[id];
                    self.tree.enums[id].identity.ordinal = next(owner, Likeness::Type(tag.or(identity.linkage_name)));
                }
                _ => {}
            }
        }
        for id in self.tree.globals.ids() {
            if let Global { owner: owner @ Owner::Function(_), name, .. } = self.tree[id] {
                self.tree.globals[id].identity.ordinal = next(owner, Likeness::Variable(name));
            }
        }
    }

    /// The local and the unnamed classes and enumerations. Each kind is in the order of its declarations, and the two
    /// are merged by their places in the source.
    fn types_to_number(&self) -> Vec<Entity> {
        let needs_number = |owner, tag: Option<Name>| tag.is_none() || matches!(owner, Owner::Function(_));
        let mut enums: HashMap<Owner, Vec<EnumId>> = HashMap::default();
        for (id, it) in self.tree.enums.iter().rev().filter(|(_, it)| needs_number(it.owner, it.tag)) {
            enums.entry(it.owner).or_default().push(id);
        }
        let mut types = Vec::new();
        for (class, record) in self.tree.records.iter().filter(|(_, it)| needs_number(it.owner, it.tag)) {
            let waiting = enums.entry(record.owner).or_default();
            while let Some(earlier) = waiting.pop_if(|&mut id| self.tree[id].span.start < record.span.start) {
                types.push(Entity::Enum(earlier));
            }
            types.push(Entity::Record(class));
        }
        types.extend(enums.into_values().flat_map(|rest| rest.into_iter().rev()).map(Entity::Enum));
        types
    }

    fn closure_parameters(&self, class: RecordId) -> Option<Vec<Type>> {
        let ty = self.tree.types.canonical(self.tree[self.tree[class].class.call_operator?].ty);
        Some(self.tree.types.parameters(self.tree.signature(ty)?).to_vec())
    }
}
