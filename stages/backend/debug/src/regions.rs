//! Which of a function's bytes belong to each of its scopes, and to each call that was inlined into it.
//!
//! An instruction keeps only its span, and that is enough: it belongs to the innermost scope whose text holds it.

use std::cmp::Reverse;
use std::ops::Range;

use rcc_emit::Chart;
use rcc_lower::Scope;
use rcc_source::{CopyId, Id, Pos, SourceMap, Span, Table};

use crate::lines::Stop;

rcc_source::id! {
    pub struct RegionId;
}

#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Scope(&'a Scope),
    Inlined(CopyId),
}

pub struct Region<'a> {
    pub kind: Kind<'a>,
    /// It comes earlier in the table. `None` is the function itself.
    pub parent: Option<RegionId>,
    pub bytes: Vec<Range<u32>>,
}

pub struct Regions<'a> {
    pub all: Table<RegionId, Region<'a>>,
    /// The text of the scopes, which are the first regions and are in the order of their starts.
    texts: Vec<Span>,
}

impl<'a> Regions<'a> {
    pub fn new(scopes: impl Iterator<Item = &'a Scope>, chart: &Chart, sources: &SourceMap) -> Self {
        let mut scopes: Vec<_> = scopes.map(|scope| (sources.in_file(scope.span), scope)).collect();
        scopes.sort_by_key(|(text, _)| (text.start, Reverse(text.end)));
        let mut regions = Regions { all: Table::default(), texts: Vec::new() };
        for (text, scope) in scopes {
            regions.add(Kind::Scope(scope), regions.scope_at(text.start));
            regions.texts.push(text);
        }
        for (copy, call) in chart.inlined.iter() {
            regions.add(Kind::Inlined(copy), regions.region_at(sources.used_at(call.at.start), call.at.copy()));
        }
        regions
    }

    fn add(&mut self, kind: Kind<'a>, parent: Option<RegionId>) {
        self.all.push(Region { kind, parent, bytes: Vec::new() });
    }

    fn outward(&self, inner: Option<RegionId>) -> impl Iterator<Item = RegionId> {
        std::iter::successors(inner, |&id| self.all[id].parent)
    }

    fn scope_at(&self, pos: Pos) -> Option<RegionId> {
        let latest = self.texts.partition_point(|text| text.start <= pos).checked_sub(1);
        self.outward(latest.map(RegionId::at)).find(|id| self.texts[id.index()].contains(pos))
    }

    fn region_at(&self, pos: Pos, copy: Option<CopyId>) -> Option<RegionId> {
        copy.map(|copy| RegionId::at(self.texts.len() + copy.index())).or_else(|| self.scope_at(pos))
    }

    /// Shares out a function's `size` bytes. Code from outside its `text`, such as a default argument, stays in the
    /// scope that it was needed in.
    pub fn cover(&mut self, stops: &[Stop], size: u32, text: Span) {
        let (mut current, mut start) = (None, 0);
        for stop in stops.iter().filter(|stop| stop.copy.is_some() || text.contains(stop.pos)) {
            let region = self.region_at(stop.pos, stop.copy);
            if region != current {
                self.extend(current, start..stop.offset);
                (current, start) = (region, stop.offset);
            }
        }
        self.extend(current, start..size);
    }

    fn extend(&mut self, mut next: Option<RegionId>, bytes: Range<u32>) {
        while let Some(id) = next.filter(|_| !bytes.is_empty()) {
            let region = &mut self.all[id];
            match region.bytes.last_mut() {
                Some(last) if last.end == bytes.start => last.end = bytes.end,
                _ => region.bytes.push(bytes.clone()),
            }
            next = region.parent;
        }
    }
}
