//! Lookup in namespaces, with their using-directives ([namespace.udir], [namespace.qual]).
//!
//! Few namespaces declare any one name. So a lookup starts from those, the name's *homes*, and asks which are in sight.

use std::borrow::Cow;

use rcc_source::{List, Name};
use rcc_tree::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Sought;
use super::members::Entry;
use crate::Checker;

/// What the using-directives of one namespace come to. An unnamed or inline namespace inside it counts as one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Nominations {
    direct: Vec<NamespaceId>,
    /// Through any number of directives, each with the sequence number from which that holds.
    reaches: Vec<(NamespaceId, u32)>,
    reached_by: Vec<NamespaceId>,
}

/// Where some using-directives stand.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Namespace(NamespaceId),
    /// One in a block, which nominates this.
    Block(NamespaceId),
}

/// The scopes that a lookup has passed through.
pub(super) type InForce = SmallVec<[Source; 4]>;

const MANY_HOMES: usize = 32;

type Offers = SmallVec<[List<Denotation>; 4]>;

impl Checker<'_> {
    /// Makes the members of `nominated` visible in `namespace`.
    pub(crate) fn nominate(&mut self, namespace: NamespaceId, nominated: NamespaceId) {
        let (sequence, all) = (self.scopes.next_sequence(), &mut self.members.nominations);
        if all.entry(namespace).direct.contains(&nominated) {
            return;
        }
        all[namespace].direct.push(nominated);
        let targets: Vec<_> = all.entry(nominated).reaches.iter().map(|it| it.0).chain([nominated]).collect();
        for source in all[namespace].reached_by.clone().into_iter().chain([namespace]) {
            for &target in &targets {
                if source != target && all[source].reaches.iter().all(|it| it.0 != target) {
                    all[source].reaches.push((target, sequence));
                    all[target].reached_by.push(source);
                }
            }
        }
    }

    fn reaches(&self, source: Source, home: NamespaceId) -> bool {
        let (Source::Namespace(from) | Source::Block(from)) = source;
        let horizon = self.scopes.horizon.unwrap_or(u32::MAX);
        let is_it = |&(reached, since): &(NamespaceId, u32)| reached == home && since < horizon;
        from == home || self.members.nominations.get(from).is_some_and(|it| it.reaches.iter().any(is_it))
    }

    pub(crate) fn namespace_encloses(&self, outer: NamespaceId, inner: NamespaceId) -> bool {
        std::iter::successors(Some(inner), |&it| self.tree[it].parent).any(|it| it == outer)
    }

    /// The namespace that `namespace` is part of by being inline, or else itself.
    pub(super) fn outermost_inline(&self, mut namespace: NamespaceId) -> NamespaceId {
        while let Some(parent) = self.tree[namespace].parent.filter(|_| self.tree[namespace].is_inline) {
            namespace = parent;
        }
        namespace
    }

    /// Whether `inner` is `outer`, or is in its inline namespace set ([namespace.def]).
    pub fn is_inline_part(&self, inner: NamespaceId, outer: NamespaceId) -> bool {
        let parent = |&it: &NamespaceId| self.tree[it].parent.filter(|_| self.tree[it].is_inline);
        std::iter::successors(Some(inner), parent).any(|it| it == outer)
    }

    /// The namespaces that are worth asking for `name`, if none counts but `sources` and what those nominate: its homes
    /// or, for a name that very many namespaces declare, the others.
    pub(super) fn likely_homes(
        &self,
        name: Name,
        sources: impl Iterator<Item = NamespaceId>,
    ) -> Cow<'_, [NamespaceId]> {
        let homes = self.members.homes(name);
        if homes.len() <= MANY_HOMES {
            return homes.into();
        }
        let reached = |source| {
            self.members.nominations.get(source).into_iter().flat_map(|it| &it.reaches).map(|it| it.0).chain([source])
        };
        let mut all: Vec<NamespaceId> = sources.flat_map(reached).collect();
        all.sort();
        all.dedup();
        all.into()
    }

    /// What each home of `name` that `is_in_sight` has declared so far.
    fn homes_offer(
        &self,
        name: Name,
        sought: Sought,
        sources: &[Source],
        is_in_sight: impl Fn(NamespaceId) -> bool,
    ) -> Offers {
        let homes = self.likely_homes(name, sources.iter().map(|&(Source::Namespace(it) | Source::Block(it))| it));
        let entries = homes
            .iter()
            .filter(|&&home| is_in_sight(home))
            .filter_map(|&home| self.members.entry(Owner::Namespace(home), name));
        entries.map(|entry| self.offered(&self.before_horizon(entry), sought)).filter(|it| !it.is_empty()).collect()
    }

    fn before_horizon(&self, entry: &Entry) -> Entry {
        let Some(horizon) = self.scopes.horizon else { return *entry };
        let earlier = |list: List<Denotation>| list.first(self.tree[list].partition_point(|it| it.sequence < horizon));
        Entry { ordinary: earlier(entry.ordinary), tag: earlier(entry.tag), ..*entry }
    }

    /// One step of an unqualified lookup. A nominated name seems to be in the nearest namespace that holds both it and
    /// the directive, which is the first on the way out that holds it.
    pub(super) fn look_up_at_level(
        &mut self,
        level: NamespaceId,
        passed: &InForce,
        name: Name,
        sought: Sought,
    ) -> Found {
        let offers = self.homes_offer(name, sought, passed, |home| {
            home == level || (passed.iter().any(|&it| self.reaches(it, home)) && self.namespace_encloses(level, home))
        });
        self.merged(&offers)
    }

    /// [namespace.qual]: directives count only where a namespace and its inline ones lack the name.
    pub(super) fn look_up_in_namespace(&mut self, namespace: NamespaceId, name: Name, sought: Sought) -> Found {
        let (mut searched, mut offers) = (SmallVec::<[NamespaceId; 8]>::from_slice(&[namespace]), Offers::new());
        let mut next = 0;
        while let Some(&current) = searched.get(next) {
            next += 1;
            let own = self
                .homes_offer(name, sought, &[Source::Namespace(current)], |home| self.is_inline_part(home, current));
            let nominations = self.members.nominations.get(current).filter(|_| own.is_empty());
            for &nominated in nominations.iter().flat_map(|it| &it.direct) {
                if !searched.contains(&nominated) {
                    searched.push(nominated);
                }
            }
            offers.extend(own);
        }
        self.merged(&offers)
    }

    /// What a qualified declaration may redeclare: the members of `owner` itself and of its inline namespaces.
    pub fn redeclarable(&mut self, owner: Owner, name: Unqualified) -> Found {
        let key = self.key(name);
        match owner {
            Owner::Namespace(namespace) => {
                let offers = self.homes_offer(key, Sought::Anything, &[Source::Namespace(namespace)], |home| {
                    self.is_inline_part(home, namespace)
                });
                self.merged(&offers)
            }
            _ => {
                if let Owner::Class(class) = owner {
                    self.declare_special_members(class, name);
                }
                let entities =
                    self.members.entry(owner, key).map_or(List::EMPTY, |it| self.offered(it, Sought::Anything));
                let place = owner.class().map_or(FoundIn::Namespace, |it| FoundIn::Class { naming: it, declaring: it });
                Found { entities, place, is_ambiguous: false }
            }
        }
    }
}
