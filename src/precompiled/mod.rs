//! Precompiled headers: the front end's state after a header, written out so that other units can start from it.
//!
//! The state is tables of plain rows with numbers between them, so there is no pointer to mend when it is read back, and a
//! large table can be decoded a page at a time, as it is used. A unit that starts from it gives the same object as one that
//! reads the header, or else the file is refused.
//!
//! `save.rs` and `load.rs` are the two directions, `container.rs` is the file, `manifest.rs` says when it may be used,
//! and `choice.rs` finds one that may.

mod choice;
mod container;
mod disk;
mod load;
mod manifest;
mod refusal;
mod save;
mod settings;
mod sharing;
mod view;

use std::path::PathBuf;

use bytes::Bytes;
use rcc_diagnostics::Pragma;
use rcc_preprocess::{Boundary, Suspended};
use rcc_source::{Names, Pos, SourceMap};

pub(crate) use load::{Start, start};
pub(crate) use save::precompile;
pub(crate) use view::VIEWS;

rcc_diagnostics::kinds! { Compile:
    UNUSABLE = Fatal "unusable-precompiled-header";
}

/// Where a precompiled header is.
#[derive(Clone, Debug)]
pub enum Place {
    /// A file, or a folder of them to choose from.
    Path(PathBuf),
    Memory(Bytes),
}

impl Place {
    fn name(&self) -> String {
        if let Place::Path(path) = self { path.display().to_string() } else { "<preamble>".into() }
    }
}

/// What must agree between a precompiled header and a unit. The files that it has read always must.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Validation {
    #[default]
    Flags,
    /// `-fno-validate-pch`. One language's state makes no sense to the other's rules.
    Language,
    /// The unit is the precompiled header alone, and takes its language from that.
    Nothing,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `-include-pch`. Without it, one is looked for beside the first `-include`.
    pub included: Option<Place>,
    /// It stands for the start of each main file, up to here.
    pub boundary: Option<Boundary>,
    pub validation: Validation,
    /// `-fno-pch-timestamp`
    pub omits_times: bool,
    /// `-fpch-instantiate-templates`
    pub instantiates: bool,
    /// `-fpch-codegen`
    pub shares_code: bool,
    /// `-fpch-debuginfo`
    pub shares_types: bool,
}

/// The half of the state that is read on another thread, while the unit's own reads the checker's tables.
type Surroundings = (Names, SourceMap, Suspended, Vec<(Pos, Pragma)>);

/// Whether a unit has failed because its precompiled header does not suit it.
#[cfg(feature = "explorer")]
pub(crate) fn is_refused(unit: &rcc_unit::Unit) -> bool {
    unit.diagnostics.shown().iter().any(|it| it.kind.name == UNUSABLE.name)
}
