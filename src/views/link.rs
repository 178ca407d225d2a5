//! Linked selection: the rows that some selected text leads to.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use rcc_source::{Expansion, Pos, SourceMap, Span};
use rcc_view::Stage;

use super::trace::{Extent, Trace};

/// A macro's name, at a use or after `#define`, and a whole use that it stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MacroName {
    pub name: Extent,
    pub whole_use: Extent,
}

/// How the linked rows stand to the selection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Closeness {
    #[default]
    Within,
    /// No row comes from the selection alone, so these come from the shortest text that overlaps it.
    Around,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// In their own order.
    pub rows: Vec<usize>,
    pub closeness: Closeness,
}

/// A selection, and the macro uses that the names in it stand for.
pub struct Reach<'a> {
    selection: &'a Extent,
    /// For each file, ranges that are in order and do not overlap.
    files: Vec<(Arc<str>, Vec<Range<usize>>)>,
}

impl MacroName {
    /// The names of all the macros that some units use.
    pub fn all<'a>(units: impl Iterator<Item = &'a SourceMap>) -> Vec<MacroName> {
        let names = units.flat_map(|sources| sources.expansions().iter().filter_map(|one| MacroName::of(one, sources)));
        let mut seen = HashSet::new();
        names.flatten().filter(|name| seen.insert(name.clone())).collect()
    }

    /// Before phase 4, a macro's name is a word like any other.
    pub fn matters_in(stage: Stage) -> bool {
        stage >= Stage::Preprocess
    }

    fn of(expansion: &Expansion, sources: &SourceMap) -> Option<[MacroName; 2]> {
        // A use in another macro's body is taken where it is written.
        let Trace { used, defined } = Trace::of(expansion.used_at, sources)?;
        let whole_use = defined.into_iter().next().unwrap_or(used);
        let at_use = name_at(sources.spelled_at(expansion.used_at.start), sources)?;
        let in_definition = name_at(start_of_name(expansion.body(), sources)?, sources)?;
        Some([at_use, in_definition].map(|name| MacroName { name, whole_use: whole_use.clone() }))
    }
}

/// What follows `define` on the logical line that holds `body`.
fn start_of_name(body: Pos, sources: &SourceMap) -> Option<Pos> {
    let file = &sources[sources.file_at(body)?];
    let before = file.text.logical().get(..(body.0 - file.start.0) as usize)?;
    let (_, head) = before.rsplit('\n').next()?.split_once("define")?;
    Some(file.start + (before.len() - head.trim_start().len()) as u32)
}

fn name_at(start: Pos, sources: &SourceMap) -> Option<Extent> {
    let file = &sources[sources.file_at(start)?];
    let rest = file.text.logical().get((start.0 - file.start.0) as usize..)?;
    let name = rest.split(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '$')).next()?;
    Extent::of(Span { start, end: start + name.len() as u32 }, sources)
}

impl<'a> Reach<'a> {
    pub fn new(selection: &'a Extent, names: &[MacroName]) -> Reach<'a> {
        let uses = names.iter().filter(|one| one.name.overlaps(selection)).map(|one| &one.whole_use);
        let mut extents: Vec<&Extent> = uses.chain([selection]).collect();
        extents.sort_by_key(|extent| (&extent.file, extent.bytes.start));
        let merged = |of_file: &[&Extent]| {
            let mut ranges: Vec<Range<usize>> = Vec::new();
            for Extent { bytes, .. } in of_file {
                match ranges.last_mut().filter(|last| bytes.start < last.end) {
                    Some(last) => last.end = last.end.max(bytes.end),
                    None => ranges.push(bytes.clone()),
                }
            }
            (of_file[0].file.clone(), ranges)
        };
        Reach { selection, files: extents.chunk_by(|a, b| a.file == b.file).map(merged).collect() }
    }

    /// Whether these bytes of some file or other could be linked: a cheap test that spares tracing most rows.
    pub fn is_near(&self, bytes: &Range<usize>) -> bool {
        self.files.iter().any(|(_, ranges)| first_past(ranges, bytes.start).is_some_and(|next| next.start < bytes.end))
    }

    fn holds(&self, Extent { file, bytes }: &Extent) -> bool {
        let ranges = self.files.iter().find(|(name, _)| name == file);
        let range = ranges.and_then(|(_, ranges)| first_past(ranges, bytes.start));
        range.is_some_and(|range| range.start <= bytes.start && bytes.end <= range.end)
    }

    /// The rows whose text lies within reach or, if there are none, those with the shortest text that overlaps the
    /// selection. So a statement leads to all that was made of it, and one operator to its own expression and not to
    /// every construct around that.
    pub fn links<'t>(&self, rows: impl Iterator<Item = (usize, &'t Trace)>) -> Links {
        let distance_to = |extent: &Extent| {
            if self.holds(extent) { Some(0) } else { extent.overlaps(self.selection).then(|| extent.bytes.len()) }
        };
        let (mut nearest, mut least) = (Vec::new(), usize::MAX);
        for (row, trace) in rows {
            if let Some(distance) = trace.extents().filter_map(distance_to).min().filter(|&distance| distance <= least)
            {
                if distance < least {
                    nearest.clear();
                }
                least = distance;
                nearest.push(row);
            }
        }
        let closeness = if least == 0 || nearest.is_empty() { Closeness::Within } else { Closeness::Around };
        Links { rows: nearest, closeness }
    }
}

/// The first of some ordered ranges that ends after `offset`.
fn first_past(ranges: &[Range<usize>], offset: usize) -> Option<&Range<usize>> {
    ranges.get(ranges.partition_point(|range| range.end <= offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent(bytes: Range<usize>) -> Extent {
        Extent { file: "a.c".into(), bytes }
    }

    /// The tree of `a + b`, whose `+` is written in a macro's definition at 20, after the name at 15.
    fn linked_to(selection: Extent) -> (Vec<usize>, Closeness) {
        let trace = |bytes, defined| Trace { used: extent(bytes), defined };
        let rows = [trace(0..9, vec![]), trace(0..5, vec![extent(20..21)]), trace(0..1, vec![]), trace(4..5, vec![])];
        let names = [MacroName { name: extent(15..18), whole_use: extent(0..5) }];
        let links = Reach::new(&selection, &names).links(rows.iter().enumerate());
        (links.rows, links.closeness)
    }

    #[test]
    fn a_selection_leads_to_the_rows_within_it() {
        assert_eq!(linked_to(extent(0..5)), (vec![1, 2, 3], Closeness::Within));
        assert_eq!(linked_to(extent(20..21)), (vec![1], Closeness::Within));
        assert_eq!(linked_to(extent(15..18)), (vec![1, 2, 3], Closeness::Within));
    }

    #[test]
    fn failing_that_it_leads_to_the_shortest_rows_around_it() {
        assert_eq!(linked_to(extent(2..3)), (vec![1], Closeness::Around));
        assert_eq!(linked_to(Extent { file: "b.c".into(), bytes: 2..3 }).0, [0; 0]);
    }
}
