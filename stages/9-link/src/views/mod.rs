//! The linker's views.

mod dynamic;
mod link;
mod map;
mod relocations;

use foldhash::HashMap;
use object::LittleEndian as LE;
use rcc_view::{Request, Shape, Stage, View, ViewBuilder, ViewInfo};

pub use self::link::link;
use crate::output::Linked;
use crate::program::{ObjectId, Place, Program};
use crate::symbol::SymbolId;

pub static VIEWS: &[&ViewInfo] = &[&LINK, &MAP, &RELOCATIONS, &DYNAMIC];

pub static LINK: ViewInfo = ViewInfo {
    name: "link",
    stage: Stage::Link,
    shape: Shape::Listing,
    summary: "the inputs in order, the undefined symbols after each, and what the libraries supplied",
    when_empty: "There was nothing to link.",
};

static MAP: ViewInfo = ViewInfo {
    name: "map",
    stage: Stage::Link,
    shape: Shape::Listing,
    summary: "where everything lies: symbols in sections, and sections in segments",
    when_empty: "The program is empty.",
};

static RELOCATIONS: ViewInfo = ViewInfo {
    name: "relocations",
    stage: Stage::Link,
    shape: Shape::Listing,
    summary: "each blank in the code and data, and the sum that fills it",
    when_empty: "Nothing needed relocating.",
};

static DYNAMIC: ViewInfo = ViewInfo {
    name: "dynamic",
    stage: Stage::Link,
    shape: Shape::Listing,
    summary: "what is left to the loader: libraries, PLT stubs, GOT slots and symbol versions",
    when_empty: "Nothing is left to the loader.",
};

/// The requested views that need addresses.
pub fn of_executable(linked: &Linked, request: &Request) -> Vec<View> {
    type Describe = fn(&Linked, &mut ViewBuilder);
    let views: [(_, Describe); 3] =
        [(&MAP, map::describe), (&RELOCATIONS, relocations::describe), (&DYNAMIC, dynamic::describe)];
    let build = |(info, describe): (_, Describe)| {
        let mut view = ViewBuilder::for_program(info, request.folding);
        describe(linked, &mut view);
        view.finish()
    };
    views.into_iter().filter(|(info, _)| request.wants(info)).map(build).collect()
}

/// The first place at which each object refers to each symbol.
fn first_uses(program: &Program) -> HashMap<(ObjectId, SymbolId), Place> {
    let mut uses = HashMap::default();
    for (id, section) in program.sections.iter() {
        for relocation in section.relocations {
            if let Some(symbol) = program.target_of(id, relocation) {
                uses.entry((section.object, symbol))
                    .or_insert(Place { section: id, offset: relocation.r_offset.get(LE) });
            }
        }
    }
    uses
}

/// `a, b, c and 4 more`, so that a line stays a line.
fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 5;
    let hidden = names.len().saturating_sub(SHOWN);
    let list = names.take(SHOWN).collect::<Vec<_>>().join(", ");
    if hidden == 0 { list } else { format!("{list} and {hidden} more") }
}
