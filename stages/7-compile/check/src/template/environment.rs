//! What a pattern's parameters and names mean in one instance.
//!
//! Environments form a tree that only grows, so whatever is instantiated later, such as a member's body or a default
//! argument, keeps one number.

use rcc_source::{List, PagedTable, Pool};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::Map;

rcc_source::id! {
    /// The arguments for each level of parameters around a pattern, and what its names have become.
    #[derive(Serialize, Deserialize)]
    pub struct EnvironmentId;
}

impl EnvironmentId {
    /// It knows nothing, and never will.
    pub const EMPTY: EnvironmentId = EnvironmentId::at(0);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Row {
    outer: Option<EnvironmentId>,
    /// A depth, and the arguments for its first parameters or for all.
    level: Option<(u16, Arguments)>,
    element: Option<u32>,
    /// The first binding needs no hashing. It is the one most asked for: a class's own, or a first parameter's.
    first: Option<(Entity, Entity)>,
    has_more: bool,
}

/// What something that a pattern declares has become.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Bound {
    One(Entity),
    /// The variables of a function parameter pack.
    Pack(List<LocalId>),
}

#[derive(Serialize, Deserialize)]
pub struct Environments {
    rows: PagedTable<EnvironmentId, Row>,
    bindings: Map<(EnvironmentId, Entity), Bound>,
    pub packs: Pool<LocalId>,
}

impl Default for Environments {
    fn default() -> Self {
        let empty = Row { outer: None, level: None, element: None, first: None, has_more: false };
        Environments { rows: vec![empty].into(), bindings: Map::default(), packs: Pool::default() }
    }
}

impl Environments {
    /// `outer`, and `arguments` for the parameters at `depth`.
    pub fn level(&mut self, outer: EnvironmentId, depth: u16, arguments: Arguments) -> EnvironmentId {
        let element = self.rows[outer].element;
        self.rows.push(Row {
            outer: Some(outer),
            level: Some((depth, arguments)),
            element,
            first: None,
            has_more: false,
        })
    }

    /// `outer`, with room for bindings of its own, and with each pack standing for this element.
    pub fn nested(&mut self, outer: EnvironmentId, element: Option<u32>) -> EnvironmentId {
        self.rows.push(Row { outer: Some(outer), level: None, element, first: None, has_more: false })
    }

    /// Which element a pack's name stands for, inside an expansion.
    pub fn element(&self, environment: EnvironmentId) -> Option<u32> {
        self.rows[environment].element
    }

    fn chain(&self, environment: EnvironmentId) -> impl Iterator<Item = (EnvironmentId, &Row)> {
        std::iter::successors(Some(environment), |&id| self.rows[id].outer).map(|id| (id, &self.rows[id]))
    }

    #[inline]
    pub fn argument(&self, environment: EnvironmentId, position: Position, types: &Types) -> Option<Argument> {
        let (_, arguments) =
            self.chain(environment).find_map(|(_, row)| row.level.filter(|it| it.0 == position.depth))?;
        types[arguments].get(usize::from(position.index)).copied()
    }

    pub fn bind(&mut self, environment: EnvironmentId, pattern: Entity, instance: Bound) {
        let row = &mut self.rows[environment];
        match instance {
            Bound::One(instance) if row.first.is_none_or(|(first, _)| first == pattern) => {
                row.first = Some((pattern, instance))
            }
            _ => {
                row.has_more = true;
                self.bindings.insert((environment, pattern), instance);
            }
        }
    }

    pub fn bound(&self, environment: EnvironmentId, pattern: Entity) -> Option<Bound> {
        self.chain(environment).find_map(|(id, row)| match row.first {
            Some((first, instance)) if first == pattern => Some(Bound::One(instance)),
            _ if row.has_more => self.bindings.get(&(id, pattern)).copied(),
            _ => None,
        })
    }

    /// What `pattern` has become, unless it is a pack.
    pub fn instance(&self, environment: EnvironmentId, pattern: Entity) -> Option<Entity> {
        if let Bound::One(instance) = self.bound(environment, pattern)? { Some(instance) } else { None }
    }
}
