//! The decisions that were made while the inputs were read, kept only if the `link` view is wanted.

use crate::program::{ObjectId, Owner, SectionId};
use crate::symbol::{Definition, SymbolId};

/// Why a file was looked at, and what came of it.
#[derive(Clone, Copy)]
pub enum Visit {
    Object(ObjectId),
    /// Taken from an archive, for this symbol or because of `--whole-archive`.
    Member(ObjectId, Option<SymbolId>),
    Archive,
    NeededLibrary,
    UnusedLibrary,
    Script,
    /// What the linker does by itself, before and after the inputs.
    Linker,
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The symbol joins the undefined set.
    Wants(SymbolId),
    /// An earlier input has the symbol already.
    Finds(SymbolId, Definition<'a>),
    /// The symbol's first definition, which takes it out of the undefined set if it was there.
    Defines(SymbolId, Definition<'a>),
    /// One of two definitions gives way.
    Chooses {
        symbol: SymbolId,
        winner: Definition<'a>,
        loser: Definition<'a>,
        reason: &'static str,
    },
    Clashes {
        symbol: SymbolId,
        first: Definition<'a>,
        second: Definition<'a>,
    },
    /// `--gc-sections` finds no way to it.
    Drops(SectionId),
    DiscardsGroup {
        signature: &'a [u8],
        kept_from: ObjectId,
    },
}

pub struct Step<'a> {
    /// How many scripts and archives it lies within.
    pub depth: usize,
    pub name: String,
    pub owner: Owner,
    pub visit: Visit,
    pub events: Vec<Event<'a>>,
}

pub struct History<'a> {
    steps: Option<Vec<Step<'a>>>,
    pub depth: usize,
}

impl<'a> History<'a> {
    pub fn recording() -> Self {
        History { steps: Some(Vec::new()), depth: 0 }
    }

    pub fn ignored() -> Self {
        History { steps: None, depth: 0 }
    }

    pub fn begin(&mut self, visit: Visit, owner: Owner, name: impl FnOnce() -> String) {
        if let Some(steps) = &mut self.steps {
            steps.push(Step { depth: self.depth, name: name(), owner, visit, events: Vec::new() });
        }
    }

    /// Begins the step for what the linker does by itself.
    pub fn begin_own(&mut self) {
        self.begin(Visit::Linker, Owner::System, || "the linker".to_owned());
    }

    #[inline]
    pub fn record(&mut self, event: Event<'a>) {
        if let Some(step) = self.steps.as_mut().and_then(|steps| steps.last_mut()) {
            step.events.push(event);
        }
    }

    /// Takes back the last step, which came to nothing.
    pub fn forget_last(&mut self) {
        self.steps.as_mut().and_then(Vec::pop);
    }

    pub fn steps(&self) -> Option<&[Step<'a>]> {
        self.steps.as_deref()
    }
}
