//! Describes a unit to a debugger, in DWARF.
//!
//! Takes the typed tree, lowering's [`Ledger`] of which variable got which slot, and the emitter's [`Chart`]s of where
//! code and slots have ended up. Gives the `.debug_*` sections, and the `debug-info` view.
//!
//! Promises:
//! - The code is the same with and without it.
//! - Only what the object's functions and variables and the user's constants lead to is described.
//! - A variable has its true place or none. In optimized code an automatic one has a place only if it has kept its slot, or
//!   only ever has one value.
//!
//! Clause numbers are those of DWARF 5. Start reading at `function.rs`; `homing.rs` decides which object has a class.

mod class;
mod entry;
mod function;
mod homing;
mod lines;
mod location;
mod regions;
mod sections;
mod types;
mod variable;
mod view;

use rcc_emit::{Chart, DebugSection};
use rcc_ir::Module;
use rcc_lower::Ledger;
use rcc_tree::Tree;
use rcc_unit::Unit;
use rcc_view::{Request, View};

use crate::entry::Describer;
pub use crate::view::VIEWS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    /// `-gdwarf-4`, for older tools.
    Four = 4,
    #[default]
    Five = 5,
}

/// Which classes may be left to another object to describe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Homing {
    /// `-fstandalone-debug`
    None,
    /// `-fno-use-ctor-homing`
    ByVtable,
    #[default]
    ByVtableOrConstructor,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub version: Version,
    pub homing: Homing,
    /// What relative file names are relative to.
    pub folder: String,
    /// `-fdebug-prefix-map`: a path that starts with the first starts with the second instead. The last that fits wins.
    pub path_prefixes: Vec<(String, String)>,
}

/// A unit whose code has been generated.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub tree: &'a Tree,
    pub ledger: &'a Ledger,
    pub module: &'a Module,
    pub unit: &'a Unit,
}

pub fn describe(
    subject: Subject,
    charts: &[&Chart],
    options: &Options,
    request: &Request,
) -> (Vec<DebugSection>, Option<View>) {
    let mut describer = Describer::new(subject, options);
    describer.functions(charts);
    describer.static_variables();
    describer.folded_constants();
    describer.complete_classes();
    let view = view::of_classes(&describer.verdicts, subject, request);
    (sections::write(describer.dwarf, subject.module), view)
}

/// The view of a unit that is compiled without `-g`.
pub fn undescribed(unit: &Unit, request: &Request) -> Option<View> {
    view::of_nothing(unit, request)
}
