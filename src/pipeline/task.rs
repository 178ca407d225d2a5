//! What a compile is asked to do: from which source, how far, and with which options.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;

use rcc_diagnostics::Policy;
use rcc_diagnostics::limits::Limits;
use rcc_dialect::{Dialect, Flavour, InlineRules, Language, Standard};
use rcc_preprocess::{Boundary, Form, Input, Output};
use rcc_unit::Unit;
use rcc_view::{Request, Stage};

use crate::precompiled;
use crate::views::{Place, Trail};

/// A unit's main file.
#[derive(Clone, Debug)]
pub struct Source {
    pub input: Input,
    pub form: Form,
    pub language: Language,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Unit,
    /// It is precompiled, if the goal is to write something.
    Header,
    /// So is this file, as far as the boundary.
    Prefix(Boundary),
    /// A precompiled header, which gives the object that its users share.
    Precompiled,
}

/// How far a unit goes, and what its output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// No output: only the diagnostics and the views up to this stage.
    Through(Stage),
    Preprocessed(Output),
    /// The IR as text, after the optimizer if that runs.
    Ir,
    Assembly,
    Object,
}

/// What all the units of a build share. By default no folder is searched for the system's headers.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// That of the C units.
    pub dialect: Dialect,
    /// What the C++ units have in place of its edition, if not `gnu++17`.
    pub cxx_edition: Option<(Standard, Flavour)>,
    pub limits: Limits,
    pub warnings: Policy,
    pub preprocess: rcc_preprocess::Options,
    /// `-Wa,-I`: searched for `.include` and `.incbin`, after those of `-I`.
    pub assembler_folders: Vec<PathBuf>,
    pub precompiled: precompiled::Options,
    pub lower: rcc_lower::Options,
    /// `None` for `-O0`.
    pub optimize: Option<rcc_optimize::Options>,
    /// `-flto`: optimized objects carry their IR beside their code.
    pub carries_ir: bool,
    pub backend: rcc_emit::Options,
    /// `-g`
    pub debug: Option<rcc_debug::Options>,
    pub request: Request,
    /// `--follow`: the views may leave out what comes from none of these, if there are any.
    pub followed: Vec<Place>,
    /// Each unit keeps a [`rcc_unit::Timeline`], with an event for each piece of work that takes this long.
    pub shortest_event: Option<Duration>,
    /// `-H`
    pub lists_headers: bool,
}

impl Options {
    /// With the region that `--follow` leads to in `unit`, which has been read to its end.
    pub(super) fn narrowed(&self, unit: &Unit) -> Cow<'_, Options> {
        let mut options = Cow::Borrowed(self);
        if !self.followed.is_empty() {
            options.to_mut().request.region = Some(Trail::new(&self.followed, &unit.sources).region());
        }
        options
    }

    pub(super) fn dialect_of(&self, language: Language) -> Dialect {
        if language == Language::C {
            return self.dialect;
        }
        let (standard, flavour) = self.cxx_edition.unwrap_or((Standard::Cxx17, Flavour::Gnu));
        Dialect { standard, flavour, inline_rules: InlineRules::C99, ..self.dialect }
    }
}

impl Goal {
    /// Whether the back end gives the output.
    pub(crate) fn is_code(self) -> bool {
        matches!(self, Goal::Ir | Goal::Assembly | Goal::Object)
    }

    pub(crate) fn reaches(self, stage: Stage) -> bool {
        match self {
            Goal::Through(last) => stage <= last,
            Goal::Preprocessed(_) => stage <= Stage::Preprocess,
            Goal::Ir | Goal::Assembly | Goal::Object => stage <= Stage::Backend,
        }
    }
}

impl Source {
    pub fn name(&self) -> String {
        match &self.input {
            Input::Path(path) => path.display().to_string(),
            Input::Bytes { name, .. } => name.clone(),
        }
    }

    /// C source that a program holds in memory.
    pub fn text(name: &str, text: &str) -> Source {
        Source {
            input: Input::Bytes { name: name.into(), bytes: text.into() },
            form: Form::Source,
            language: Language::C,
            role: Role::Unit,
        }
    }
}
