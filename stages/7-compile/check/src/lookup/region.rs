//! The scopes that a place in a C++ program sees beyond its blocks. They form a tree that only grows, so one number
//! is enough to come back to a place, as a template or a deferred body must.

use rcc_tree::{NamespaceId, Owner, TemplateParameterId};
use serde::{Deserialize, Serialize};

use super::Scopes;
use crate::Checker;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct RegionId;
}

impl Default for RegionId {
    /// The global namespace.
    fn default() -> Self {
        RegionId::at(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum RegionKind {
    /// Its members, if it has any.
    Inside(Owner),
    Parameter(TemplateParameterId),
    /// A using-directive in a block.
    Directive(NamespaceId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Region {
    pub kind: RegionKind,
    pub outer: Option<RegionId>,
    /// The innermost one, from here outwards.
    pub owner: Owner,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Viewpoint {
    region: RegionId,
    /// The sequence number of the first declaration in a namespace that cannot be seen.
    horizon: u32,
    /// The block that it is in, and the floor there. A local class sees that block while it is open.
    block: Option<((usize, u32), (usize, usize))>,
}

/// Where the checker was before it moved to another viewpoint.
pub(crate) struct Position {
    region: RegionId,
    horizon: Option<u32>,
    floor: (usize, usize),
}

impl Scopes {
    /// The namespace, class, enumeration or function that the checker is in.
    #[inline]
    pub fn owner(&self) -> Owner {
        self.regions[self.region].owner
    }

    /// What to give to `leave` in order to come back out.
    #[inline]
    pub fn region(&self) -> RegionId {
        self.region
    }

    fn nest(&mut self, outer: RegionId, kind: RegionKind) -> RegionId {
        let owner = if let RegionKind::Inside(owner) = kind { owner } else { self.regions[outer].owner };
        self.regions.push(Region { kind, outer: Some(outer), owner })
    }

    /// Goes into `owner`, which is a direct member of the current one.
    pub fn enter(&mut self, owner: Owner) {
        self.region = self.nest(self.region, RegionKind::Inside(owner));
    }

    pub fn enter_parameter(&mut self, parameter: TemplateParameterId) {
        self.region = self.nest(self.region, RegionKind::Parameter(parameter));
    }

    pub(crate) fn enter_directive(&mut self, nominated: NamespaceId) {
        self.region = self.nest(self.region, RegionKind::Directive(nominated));
    }

    pub fn leave(&mut self, back_to: RegionId) {
        self.region = back_to;
    }

    /// From the current region outwards.
    pub(super) fn regions(&self) -> impl Iterator<Item = (RegionId, Region)> {
        std::iter::successors(Some(self.region), |&id| self.regions[id].outer).map(|id| (id, self.regions[id]))
    }

    /// The namespaces, classes and functions that have been entered, innermost first.
    pub fn entered(&self) -> impl Iterator<Item = Owner> {
        self.regions().filter_map(|(_, it)| if let RegionKind::Inside(owner) = it.kind { Some(owner) } else { None })
    }

    /// The template parameters that are in scope, innermost first.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = TemplateParameterId> {
        self.regions()
            .filter_map(|(_, it)| if let RegionKind::Parameter(parameter) = it.kind { Some(parameter) } else { None })
    }

    pub(crate) fn next_sequence(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence - 1
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint {
        let block = self.innermost_block().map(|block| (block, self.floor));
        Viewpoint { region: self.region, horizon: self.horizon.unwrap_or(self.sequence), block }
    }

    pub(crate) fn viewpoint_inside(&mut self, outer: Viewpoint, owner: Owner) -> Viewpoint {
        Viewpoint { region: self.nest(outer.region, RegionKind::Inside(owner)), block: None, ..outer }
    }

    pub(crate) fn move_to(&mut self, viewpoint: Viewpoint) -> Position {
        let position = Position { region: self.region, horizon: self.horizon, floor: self.floor };
        self.floor = viewpoint.block.filter(|it| self.is_still_open(it.0)).map_or(self.heights(), |it| it.1);
        (self.region, self.horizon) = (viewpoint.region, Some(viewpoint.horizon));
        position
    }

    pub(crate) fn move_back(&mut self, position: Position) {
        (self.region, self.horizon, self.floor) = (position.region, position.horizon, position.floor);
    }
}

impl Checker<'_> {
    pub(crate) fn viewpoint_in(&mut self, owner: Owner) -> Viewpoint {
        let owners: Vec<Owner> = self.tree.owners(owner).collect();
        let nest = |outer, &owner| self.scopes.nest(outer, RegionKind::Inside(owner));
        Viewpoint {
            region: owners.iter().rev().skip(1).fold(RegionId::default(), nest),
            horizon: u32::MAX,
            block: None,
        }
    }

    /// Goes into `owner`, however far inside the current one it is, as after `A::B::` in a declarator. The parameters
    /// of a member template stay in front of its class's members ([temp.local]).
    pub fn enter_qualified(&mut self, owner: Owner) {
        let entered: Vec<Owner> = self.scopes.entered().collect();
        let missing: Vec<Owner> = self.tree.owners(owner).take_while(|it| !entered.contains(it)).collect();
        let parameters = self.scopes.regions().map_while(|(_, region)| match region.kind {
            RegionKind::Parameter(parameter) => Some(parameter),
            _ => None,
        });
        let parameters: Vec<_> = parameters.collect();
        let (namespaces, classes): (Vec<Owner>, Vec<Owner>) =
            missing.iter().rev().partition(|it| matches!(it, Owner::Namespace(_)));
        if !namespaces.is_empty() {
            namespaces.into_iter().for_each(|namespace| self.scopes.enter(namespace));
            parameters.iter().rev().for_each(|&parameter| self.scopes.enter_parameter(parameter));
        }
        let is_template = |owner: Owner| {
            owner
                .class()
                .is_some_and(|it| matches!(self.tree.kind(self.tree[it].ty), rcc_tree::TypeKind::Specialization(..)))
        };
        let class_levels = self.tree.owners(owner).filter(|&it| is_template(it)).count();
        classes.into_iter().for_each(|class| self.scopes.enter(class));
        if self.scopes.owner() != owner {
            self.scopes.enter(owner);
        }
        for parameter in parameters.into_iter().rev() {
            if usize::from(self.tree[parameter].position.depth) >= class_levels {
                self.scopes.enter_parameter(parameter);
            }
        }
    }
}
