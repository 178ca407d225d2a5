//! Interned lists of template arguments, so that a specialization is found by two numbers.

use rcc_source::{List, PagedPool, PagedTable};
use serde::{Deserialize, Serialize};

use crate::interning::{Fingerprint, RowIndex};
use crate::*;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Row {
    items: List<Argument>,
    canonical: Arguments,
    /// That of a type which has these arguments.
    extent: Extent,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ArgumentLists {
    rows: PagedTable<Arguments, Row>,
    items: PagedPool<Argument>,
    index: RowIndex<Arguments>,
}

impl ArgumentLists {
    #[inline]
    fn find(&self, items: &[Argument], fingerprint: Fingerprint) -> Option<Arguments> {
        self.index.find(fingerprint, |id| &self.items[self.rows[id].items] == items)
    }
}

impl Term {
    pub(crate) fn to_canonical(self) -> Term {
        Term { written: self.canonical, ..self }
    }
}

impl std::ops::Index<Arguments> for Types {
    type Output = [Argument];

    #[inline]
    fn index(&self, arguments: Arguments) -> &[Argument] {
        let lists = &self.argument_lists;
        &lists.items[lists.rows[arguments].items]
    }
}

impl Types {
    pub fn arguments(&mut self, items: &[Argument]) -> Arguments {
        let fingerprint = Fingerprint::of(items);
        self.argument_lists.find(items, fingerprint).unwrap_or_else(|| self.add_arguments(items, fingerprint))
    }

    fn add_arguments(&mut self, items: &[Argument], fingerprint: Fingerprint) -> Arguments {
        let extent = items.iter().map(|&item| self.argument_extent(item)).fold(Extent::default(), Extent::enclosing);
        let canonical = items.iter().any(|&item| self.canonical_argument(item) != item).then(|| {
            let items: Vec<Argument> = items.iter().map(|&item| self.canonical_argument(item)).collect();
            self.arguments(&items)
        });
        let lists = &mut self.argument_lists;
        let (items, canonical) = (lists.items.add(items.iter().copied()), canonical.unwrap_or(lists.rows.next_id()));
        lists.index.insert(fingerprint, lists.rows.next_id());
        lists.rows.push(Row { items, canonical, extent })
    }

    #[inline]
    pub(crate) fn extent_of(&self, arguments: Arguments) -> Extent {
        self.argument_lists.rows[arguments].extent
    }

    fn argument_extent(&self, argument: Argument) -> Extent {
        match argument {
            Argument::Type(ty) => self.extent(ty),
            Argument::Pack(elements) => {
                Extent { depth: self.extent_of(elements).depth.saturating_sub(1), ..self.extent_of(elements) }
            }
            _ => Extent { dependence: self.argument_dependence(argument), ..Extent::default() },
        }
    }

    #[inline]
    pub fn canonical_arguments(&self, arguments: Arguments) -> Arguments {
        self.argument_lists.rows[arguments].canonical
    }

    #[inline]
    pub fn dependence_of(&self, arguments: Arguments) -> Dependence {
        self.extent_of(arguments).dependence
    }

    pub fn canonical_argument(&self, argument: Argument) -> Argument {
        match argument {
            Argument::Type(ty) => Argument::Type(self.canonical(ty)),
            Argument::Value(ty, value) => Argument::Value(self.canonical(ty), value),
            Argument::Expression(term) => Argument::Expression(term.to_canonical()),
            Argument::Template(name) => Argument::Template(self.canonical_name(name)),
            Argument::TemplateExpansion(name) => Argument::TemplateExpansion(self.canonical_name(name)),
            Argument::Pack(elements) => Argument::Pack(self.canonical_arguments(elements)),
        }
    }

    pub fn argument_dependence(&self, argument: Argument) -> Dependence {
        match argument {
            Argument::Type(ty) | Argument::Value(ty, _) => self.extent(ty).dependence,
            Argument::Expression(term) => term.dependence,
            Argument::Template(name) => self.name_dependence(name),
            Argument::TemplateExpansion(_) => Dependence::TEMPLATE,
            Argument::Pack(elements) => self.dependence_of(elements),
        }
    }

    pub fn canonical_name(&self, name: TemplateName) -> TemplateName {
        match name {
            TemplateName::Member(qualifier, name) => TemplateName::Member(self.canonical(qualifier), name),
            _ => name,
        }
    }

    pub fn name_dependence(&self, name: TemplateName) -> Dependence {
        match name {
            TemplateName::Template(_) => Dependence::empty(),
            TemplateName::Parameter(position) => position.dependence(),
            TemplateName::Member(qualifier, _) => self.extent(qualifier).dependence,
        }
    }
}
