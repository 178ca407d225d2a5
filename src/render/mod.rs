//! Turns views and diagnostics into text, JSON, DOT, SVG and a web page.
//!
//! Takes the one model of [`rcc_view`] and knows no stage, so a new view appears in every format. Whatever a user
//! wrote stays text: it can neither steer a terminal, end a graph's label nor add to a page.

pub mod diagnostic;
pub mod dot;
mod excerpt;
mod figure;
pub mod html;
pub mod json;
pub(crate) mod listing;
mod markup;
pub(crate) mod outline;
mod printable;
pub mod svg;
pub mod text;

use std::io::IsTerminal;

use rcc_source::{Id, SourceMap, Stage, UnitId};
use rcc_unit::Unit;
use rcc_view::View;

use crate::error::Error;
#[cfg(feature = "tutor")]
pub(crate) use printable::abridged;
pub(crate) use printable::printable;

/// For views that are past the size at which a format is of any use.
fn too_large(message: String) -> Error {
    Error::new(message)
        .help("narrow the views with `--dump-function=NAME` or `--follow=FILE:LINE`, or show them as text")
}

/// `phase 4`
fn speaker(stage: Stage) -> String {
    stage.phase().map_or("back end".into(), |phase| format!("phase {phase}"))
}

/// Whether text carries a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Ansi,
}

impl Colour {
    /// Colour only on a terminal that has it, for a user who has not set `NO_COLOR`.
    pub fn of(stream: &impl IsTerminal) -> Colour {
        let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
        if !is_declined && stream.is_terminal() { Colour::Ansi } else { Colour::Plain }
    }
}

/// The units that origins point into, in command-line order, each with the name of its main file.
#[derive(Clone, Debug, Default)]
pub struct Units<'a>(Vec<(&'a str, &'a Unit)>);

impl<'a> Units<'a> {
    pub fn name(&self, unit: UnitId) -> &'a str {
        self.0[unit.index()].0
    }

    pub fn get(&self, unit: UnitId) -> &'a Unit {
        self.0[unit.index()].1
    }

    pub fn sources(&self, unit: UnitId) -> &'a SourceMap {
        &self.get(unit).sources
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Unit> {
        self.0.iter().map(|&(_, unit)| unit)
    }

    /// `phase 4: macros (a.c)`
    fn title(&self, view: &View) -> String {
        let stage = speaker(view.info.stage);
        let unit = view.unit.map_or(String::new(), |unit| format!(" ({})", printable(self.name(unit))));
        format!("{stage}: {}{unit}", view.info.name)
    }
}

impl<'a> FromIterator<(&'a str, &'a Unit)> for Units<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a Unit)>>(units: I) -> Self {
        Units(units.into_iter().collect())
    }
}
