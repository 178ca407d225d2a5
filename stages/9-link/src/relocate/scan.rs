//! Looks at every relocation before the layout, to learn which slots, stubs and copies the program needs.

use foldhash::{HashMap, HashSet};

use super::formula::name_of;
use super::plan::{Obstacle, Plan, Planner, Refusal, Route};
use crate::input::Defect;
use crate::message::{BAD_REFERENCE, Message, NOT_POSITION_INDEPENDENT, UNDEFINED_SYMBOL};
use crate::output::indirection::{Indirections, Pointer, Slot};
use crate::output::sections::{Outputs, Rank};
use crate::program::{ObjectId, Program};
use crate::resolve::undefined::{Missing, Uses};
use crate::symbol::SymbolId;

#[derive(Default)]
pub struct Scan {
    pub indirections: Indirections,
    /// Library variables that must move into the program, each with an object that needs that.
    pub to_copy: Vec<(SymbolId, ObjectId)>,
    pub missing: Vec<Missing>,
    /// Each missing symbol's position in that list.
    missing_at: HashMap<SymbolId, usize>,
    /// One object's mistake is reported once, however many relocations repeat it.
    reported: HashSet<(ObjectId, Obstacle)>,
}

impl Scan {
    pub fn run(program: &Program, outputs: &Outputs, errors: &mut Vec<Message>) -> Scan {
        let mut scan = Scan::default();
        // Debug information needs nothing from the loader, and there is a lot of it.
        for section in program.sections.ids().filter(|&section| outputs.rank_of(section) != Rank::Unloaded) {
            for plan in Planner::new(program, outputs, section).plans() {
                match plan {
                    Ok(plan) => scan.provide_for(&plan, program),
                    Err(refusal) => scan.refuse(&refusal, program, errors),
                }
            }
        }
        scan
    }

    #[inline]
    fn provide_for(&mut self, &Plan { place, symbol, addend, route, .. }: &Plan, program: &Program) {
        let indirections = &mut self.indirections;
        if route == Route::CanonicalStub || program.symbols[symbol].is_indirect_function() {
            indirections.add_stub(symbol).is_canonical = true;
        }
        match route {
            Route::ThroughStub => _ = indirections.add_stub(symbol),
            Route::ThroughSlot(holds) => indirections.add_slot(Slot { symbol, holds }),
            Route::Loader => indirections.pointers.push(Pointer { place, symbol, addend }),
            Route::Copied => self.to_copy.push((symbol, program.sections[place.section].object)),
            Route::Direct | Route::Shortened(_) | Route::CanonicalStub | Route::Tombstone(_) => {}
        }
    }

    #[cold]
    fn refuse(&mut self, refusal: &Refusal, program: &Program, errors: &mut Vec<Message>) {
        let &Refusal { obstacle, place, symbol, .. } = refusal;
        if obstacle == Obstacle::Undefined {
            let index = *self.missing_at.entry(symbol).or_insert(self.missing.len());
            match self.missing.get_mut(index) {
                Some(Missing { uses: Some(uses), .. }) => uses.count += 1,
                _ => self.missing.push(Missing { symbol, uses: Some(Uses { first: place, count: 1 }) }),
            }
        } else if self.reported.insert((program.sections[place.section].object, obstacle)) {
            errors.push(refusal.message(program));
        }
    }
}

impl Refusal {
    pub fn message(&self, program: &Program) -> Message {
        let object = &program.object_of(self.place.section).name;
        let (user, name, kind) = (program.describe(self.place), program.name_of(self.symbol), name_of(self.kind));
        let definition = program.symbols[self.symbol].definition;
        let definer = program.name_of_definer(definition);
        let error = |kind, text| Message::at(kind, program.site_of_use(self.place, self.symbol), text);
        match self.obstacle {
            Obstacle::Damaged => Defect::damaged("a relocation has no proper place or symbol").in_file(object),
            Obstacle::UnknownType => Defect::Uses(format!("the relocation {kind}")).in_file(object),
            Obstacle::Undefined => error(UNDEFINED_SYMBOL, format!("undefined reference to `{name}`, from {user}")),
            Obstacle::Discarded => error(
                BAD_REFERENCE,
                format!("{user} refers to `{name}`, whose section is not part of the running program"),
            ),
            Obstacle::ThreadMismatch => {
                error(BAD_REFERENCE, format!("{user} and `{definer}` disagree on whether `{name}` is thread-local"))
                    .related(program.site_of(self.symbol), "it is defined here")
                    .help("declare it in one header, and include that everywhere")
            }
            Obstacle::NotPositionIndependent => {
                let text = format!("{user} needs the program at a fixed address to reach `{name}` ({kind})");
                let help = format!(
                    "the program may be loaded anywhere, so compile `{object}` with `-fPIE`, or link with `-no-pie`; \
                     in assembly, take an address with `lea name(%rip), %reg`"
                );
                error(NOT_POSITION_INDEPENDENT, text).help(help)
            }
            Obstacle::NotForLibrary => {
                let text = format!("{user} reaches `{name}` in a way that a shared library cannot ({kind})");
                error(NOT_POSITION_INDEPENDENT, text).help(format!("compile `{object}` with `-fPIC`"))
            }
            Obstacle::OutOfReach => {
                let text = format!("{user} expects `{name}` in the program ({kind}), but it cannot leave `{definer}`");
                error(NOT_POSITION_INDEPENDENT, text).help(format!("compile `{object}` with `-fPIC`"))
            }
        }
    }
}
