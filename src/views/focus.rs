//! Narrows any view to the rows of one function, or to those that come from one place.

use std::fmt;

use rcc_source::Origin;
use rcc_view::{Edge, Graph, Role, Row, View};

use super::Place;
use crate::error::{Error, Result};
use crate::render::{Units, outline};

/// A function's name, and its definition in each unit that has one.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub definitions: Vec<Origin>,
}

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
            Focus::Function(function) if function.definitions.is_empty() => {
                let unknown = Error::new(format!("no input defines a function named `{}`", function.name));
                let is_plain = !function.name.contains([':', '<', '(']);
                Err(if is_plain {
                    unknown
                } else {
                    unknown.help("give the name alone, with no scope, template arguments or parameters")
                })
            }
            Focus::Function(_) => Ok(()),
            Focus::Places(places) => places.iter().try_for_each(|place| check_place(place, units)),
        }
    }

    /// Keeps the rows in focus, with their ancestors and the edges between them.
    pub fn narrow(&self, view: &mut View, units: &Units) {
        let has_functions = view.rows.iter().any(|row| matches!(row.role, Role::Function(_)));
        let by_origin = |row: &Row, is_wanted: &dyn Fn(Origin) -> bool| match row.origin {
            Some(origin) if is_wanted(origin) => Verdict::Keep,
            None if row.role != Role::Heading => Verdict::AsParent,
            _ => Verdict::Drop,
        };
        retain(view, |row| match (self, &row.role) {
            (_, Role::Legend) => Verdict::WithSiblings,
            (Focus::Places(places), _) => {
                by_origin(row, &|at| places.iter().any(|place| place.is_source_of(at.span, units.sources(at.unit))))
            }
            (Focus::Function(function), Role::Function(name)) if *name == function.name => Verdict::Keep,
            (Focus::Function(_), Role::Function(_)) => Verdict::Drop,
            (Focus::Function(_), _) if has_functions => Verdict::AsParent,
            (Focus::Function(function), _) => by_origin(row, &|at| function.holds(at, units)),
        });
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Focus::Function(function) => write!(f, "the function `{}`", function.name),
            Focus::Places(places) => places.iter().map(Place::to_string).collect::<Vec<_>>().join(" or ").fmt(f),
        }
    }
}

impl Function {
    fn holds(&self, origin: Origin, units: &Units) -> bool {
        let sources = units.sources(origin.unit);
        self.definitions.iter().filter(|definition| definition.unit == origin.unit).any(|definition| {
            let text = sources.in_file(definition.span);
            (text.start..text.end).contains(&sources.used_at(origin.span.start))
        })
    }
}

fn check_place(place: &Place, units: &Units) -> Result<()> {
    let files = || units.iter().flat_map(|unit| unit.sources.files().rows());
    // `#line` can give any number to any line.
    if files().flat_map(|file| &file.line_marks).any(|mark| place.is_file(&mark.name)) {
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
    /// For a row that explains those beside it.
    WithSiblings,
}

fn retain(view: &mut View, verdict: impl Fn(&Row) -> Verdict) {
    let parents = outline::parents(&view.rows);
    let (mut is_kept, mut legends) = (vec![false; view.rows.len()], Vec::new());
    for (index, row) in view.rows.iter().enumerate() {
        is_kept[index] = match verdict(row) {
            Verdict::Keep => true,
            Verdict::Drop => false,
            Verdict::WithSiblings => {
                legends.push(index);
                false
            }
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
