//! Narrows any view to the rows of one function, or to those that come from one place.

use std::fmt;

use rcc_source::{Id, Origin};
use rcc_view::{Edge, Graph, Region, Role, Row, View};

use super::{Function, Place, Trail};
use crate::error::{Error, Result};
use crate::render::{Units, outline};

#[derive(Clone, Debug)]
pub enum Focus {
    /// `--dump-function`
    Function(Function),
    /// Each `--follow`.
    Places(Vec<Place>),
}

impl Focus {
    /// Refuses a function or a place that the program does not have.
    pub fn check(&self, units: &Units) -> Result<()> {
        match self {
            Focus::Function(function) => function.check(),
            Focus::Places(places) => places.iter().try_for_each(|place| check_place(place, units)),
        }
    }

    /// Keeps the rows in focus, with their ancestors and the edges between them.
    pub fn narrow(&self, views: &mut [View], units: &Units) {
        match self {
            Focus::Function(function) => {
                let regions: Vec<Region> = units.iter().map(|unit| function.region(unit)).collect();
                let is_in_text =
                    |Origin { unit, span }| regions[unit.index()].meets(units.sources(unit).used_at(span.start).span());
                views.iter_mut().for_each(|view| keep_function(view, function, is_in_text));
            }
            Focus::Places(places) => {
                let trails: Vec<Trail> = units.iter().map(|unit| Trail::new(places, &unit.sources)).collect();
                let is_on_trail = |Origin { unit, span }| trails[unit.index()].holds(span);
                views.iter_mut().for_each(|view| retain(view, |row| by_origin(row, is_on_trail)));
            }
        }
    }
}

fn by_origin(row: &Row, is_wanted: impl Fn(Origin) -> bool) -> Verdict {
    match row.origin {
        Some(origin) if is_wanted(origin) => Verdict::Keep,
        None if row.role != Role::Heading => Verdict::AsParent,
        _ => Verdict::Drop,
    }
}

fn keep_function(view: &mut View, function: &Function, is_in_text: impl Fn(Origin) -> bool + Copy) {
    if !view.rows.iter().any(|row| matches!(row.role, Role::Function(_))) {
        return retain(view, |row| by_origin(row, is_in_text));
    }
    // The linker knows a function only by its symbol, which for C++ is not the name in the source.
    let is_linked = view.unit.is_none();
    retain(view, |row| match &row.role {
        Role::Function(name) if function.is_headed_by(row, name, is_in_text) => Verdict::Keep,
        Role::Function(_) if is_linked && row.origin.is_some_and(is_in_text) => Verdict::Keep,
        Role::Function(_) => Verdict::Drop,
        _ => Verdict::AsParent,
    });
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Focus::Function(function) => write!(f, "the function `{}`", function.name),
            Focus::Places(places) => places.iter().map(Place::to_string).collect::<Vec<_>>().join(" or ").fmt(f),
        }
    }
}

fn check_place(place: &Place, units: &Units) -> Result<()> {
    let files = || units.iter().flat_map(|unit| unit.sources.files().rows());
    // `#line` can give any number to any line.
    if files().flat_map(|file| file.line_marks()).any(|mark| place.is_file(&mark.name)) {
        return Ok(());
    }
    let lengths = files().filter(|file| place.is_file(&file.name)).map(|file| file.text.physical().lines().count());
    match lengths.max() {
        None => Err(Error::new(format!("cannot follow {place}: no input reads a file named `{}`", place.file))
            .suggest(&place.file, files().map(|file| &*file.name))),
        Some(last) if last < place.line as usize => {
            Err(Error::new(format!("cannot follow {place}: the file ends at line {last}")))
        }
        Some(_) => Ok(()),
    }
}

enum Verdict {
    Keep,
    Drop,
    /// For a row that only adds detail to the one above it.
    AsParent,
}

fn retain(view: &mut View, verdict: impl Fn(&Row) -> Verdict) {
    let parents = outline::parents(&view.rows);
    let (mut is_kept, mut legends) = (vec![false; view.rows.len()], Vec::new());
    for (index, row) in view.rows.iter().enumerate() {
        if row.role == Role::Legend {
            legends.push(index);
            continue;
        }
        is_kept[index] = match verdict(row) {
            Verdict::Keep => true,
            Verdict::Drop => false,
            Verdict::AsParent => parents[index].is_some_and(|parent| is_kept[parent]),
        };
    }
    let mut is_any_kept = false;
    for (index, &parent) in parents.iter().enumerate().rev() {
        match parent {
            Some(parent) => is_kept[parent] |= is_kept[index],
            None => is_any_kept |= is_kept[index],
        }
    }
    for index in legends {
        is_kept[index] = parents[index].map_or(is_any_kept, |parent| is_kept[parent]);
    }

    let mut numbers = 0..;
    let new_index: Vec<Option<usize>> = is_kept.iter().map(|&kept| kept.then(|| numbers.next()).flatten()).collect();
    let renumber = |edge: Edge| Some(Edge { from: new_index[edge.from]?, to: new_index[edge.to]?, ..edge });
    let narrow = |graph: Graph| {
        Some(Graph { root: new_index[graph.root]?, edges: graph.edges.into_iter().filter_map(renumber).collect() })
    };
    view.graphs = view.graphs.drain(..).filter_map(narrow).collect();
    view.rows = view.rows.drain(..).zip(is_kept).filter_map(|(row, kept)| kept.then_some(row)).collect();
}
