//! Phase 9: the linker.

mod command;

use rcc_diagnostics::Diagnostic;
use rcc_source::{Origin, UnitId};
use rcc_view::{Request, View, ViewInfo};

pub use command::{Binding, Exports, Input, MemoryObject, Options, Origins, Strip, Switch};

pub static VIEWS: &[&ViewInfo] = &[];

/// An error or a warning about the whole program.
#[derive(Clone, Debug)]
pub struct Message {
    pub diagnostic: Diagnostic,
    /// The unit that the diagnostic's span lies in. `None` if it has no span.
    pub unit: Option<UnitId>,
    /// A note about a place that may lie in another unit, such as the first of two definitions.
    pub related: Option<(Origin, String)>,
}

pub struct Outcome {
    /// The file's bytes; `None` after an error.
    pub executable: Option<Vec<u8>>,
    pub messages: Vec<Message>,
    /// Those requested, as far as the link got.
    pub views: Vec<View>,
}

/// Links `inputs` into a position-independent executable.
pub fn link(_inputs: &[Input], _options: &Options, _request: &Request) -> Outcome {
    Outcome { executable: None, messages: Vec::new(), views: Vec::new() }
}
