//! What a compile gives.

use std::path::PathBuf;

use rcc_emit::Origins;
use rcc_preprocess::{FileRead, Preprocessor};
use rcc_source::{Origin, Provenance, UnitId};
use rcc_unit::{Timeline, Unit};
use rcc_view::View;

use super::{Goal, Options, Source};
use crate::render::Units;

/// What has become of one unit.
pub struct Compiled {
    /// That of its main file.
    pub name: String,
    /// Its files, names and diagnostics.
    pub unit: Unit,
    /// What the [`Goal`] asks for. `None` after an error.
    pub output: Option<Vec<u8>>,
    /// Those requested, as far as the unit got.
    pub views: Vec<View>,
    /// Those of the functions that the request names.
    pub definitions: Vec<Origin>,
    /// The files that were read for it, each once, with the main file first.
    pub files: Vec<FileRead>,
    pub(super) origins: Origins,
}

impl Compiled {
    /// For a unit that goes to no parser.
    pub(super) fn keep_preprocessor(&mut self, preprocessor: Preprocessor) {
        self.files = preprocessor.files_read().to_vec();
        self.views.extend(preprocessor.finish(&self.unit));
    }

    /// Keeps all that the back end has made but the bytes, which it gives if they are the goal.
    pub(super) fn keep(&mut self, output: rcc_emit::Output, goal: Goal) -> Option<Vec<u8>> {
        output.warnings.into_iter().for_each(|warning| self.unit.report(warning));
        self.views.extend(output.views);
        self.origins = output.origins;
        self.files.extend(output.files_read.into_iter().map(|path| FileRead { path, provenance: Provenance::User }));
        goal.is_code().then_some(output.bytes)
    }

    pub(super) fn new(id: UnitId, source: &Source, options: &Options) -> Compiled {
        let unit = Unit {
            limits: options.limits,
            timeline: options.shortest_event.map(Timeline::recording).unwrap_or_default(),
            ..Unit::new(id, options.dialect_of(source.language), options.warnings.clone())
        };
        Compiled {
            name: source.name(),
            unit,
            output: None,
            views: Vec::new(),
            definitions: Vec::new(),
            files: Vec::new(),
            origins: Origins::default(),
        }
    }

    /// What the renderers need of `all` the units of a compile.
    pub(crate) fn units(all: &[Compiled]) -> Units<'_> {
        all.iter().map(|compiled| (compiled.name.as_str(), &compiled.unit)).collect()
    }

    /// The files that were read for it, apart from the system's.
    pub fn user_files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().filter(|file| file.provenance == Provenance::User).map(|file| file.path.clone())
    }

    /// Where a byte of the object file comes from, for the linker's views and errors.
    pub fn origin_of(&self, section: usize, offset: u64) -> Option<Origin> {
        self.origins.span_at(section, offset).map(|span| Origin { unit: self.unit.id, span })
    }
}
