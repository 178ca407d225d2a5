//! Decides how one relocation reaches its symbol.

use object::{LittleEndian as LE, elf};

use super::formula::{Base, Field, Formula, Operand};
use crate::Product;
use crate::input::Rela;
use crate::output::boundary::Boundary;
use crate::output::indirection::Holds;
use crate::output::sections::{Outputs, Rank, Standard};
use crate::program::{InputSection, Place, Program, SectionId};
use crate::symbol::{Definition, Demand, Symbol, SymbolId, Symbols};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// The linker knows the value.
    Direct,
    ThroughStub,
    ThroughSlot(Holds),
    /// The code would read a slot, but the symbol is within reach: these two bytes replace its opcode.
    Shortened([u8; 2]),
    /// A library's variable moves into the program.
    Copied,
    /// A library's function takes the address of its stub.
    CanonicalStub,
    /// A whole address in data, which the loader completes.
    Loader,
    /// Information about discarded code, which gets this value in place of an address.
    Tombstone(u8),
}

pub struct Plan {
    pub place: Place,
    pub kind: elf::RelocationType,
    pub symbol: SymbolId,
    pub addend: i64,
    pub formula: Formula,
    pub route: Route,
}

/// Why a relocation cannot be carried out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Obstacle {
    Damaged,
    UnknownType,
    Undefined,
    Discarded,
    /// One of the reference and the definition is thread-local.
    ThreadMismatch,
    /// The code assumes a fixed address, or that the symbol moves with the program.
    NotPositionIndependent,
    /// The code assumes that it is in a program, where nothing replaces a definition and thread-locals lie at known places.
    NotForLibrary,
    /// The code assumes that the symbol is in the program itself.
    OutOfReach,
}

pub struct Refusal {
    pub obstacle: Obstacle,
    pub place: Place,
    pub kind: elf::RelocationType,
    pub symbol: SymbolId,
}

/// What is known of a symbol's address before the program runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Knowledge {
    /// Its distance from the rest of the program.
    Distance,
    /// The address itself, wherever the program is loaded.
    Value,
    Nothing,
}

/// Plans the relocations of one section.
pub struct Planner<'p> {
    program: &'p Program<'p>,
    outputs: &'p Outputs<'p>,
    id: SectionId,
    section: &'p InputSection<'p>,
    symbols: &'p [SymbolId],
    rank: Rank,
}

impl<'p> Planner<'p> {
    pub fn new(program: &'p Program<'p>, outputs: &'p Outputs<'p>, id: SectionId) -> Self {
        let (section, symbols) = (&program.sections[id], &program.object_of(id).symbols);
        Planner { program, outputs, id, section, symbols, rank: outputs.rank_of(id) }
    }

    pub fn plans(self) -> impl Iterator<Item = Result<Plan, Refusal>> {
        // These two change no byte: the second only marks a call.
        let is_marker = |it: &Rela| matches!(it.r_type(LE, false), elf::R_X86_64_NONE | elf::R_X86_64_TLSDESC_CALL);
        self.section.relocations.iter().filter(move |it| !is_marker(it)).map(move |relocation| self.plan(relocation))
    }

    #[inline]
    fn plan(&self, relocation: &Rela) -> Result<Plan, Refusal> {
        let place = Place { section: self.id, offset: relocation.r_offset.get(LE) };
        let (kind, addend) = (relocation.r_type(LE, false), relocation.r_addend.get(LE));
        let refuse = |obstacle, symbol| Refusal { obstacle, place, kind, symbol };
        let symbol = self.symbols.get(relocation.r_sym(LE, false) as usize);
        let symbol = *symbol.ok_or(refuse(Obstacle::Damaged, Symbols::NULL))?;
        let formula = Formula::of(kind).ok_or(refuse(Obstacle::UnknownType, symbol))?;
        if place.offset.saturating_add(formula.field.size() as u64) > self.section.bytes.len() as u64 {
            return Err(refuse(Obstacle::Damaged, symbol));
        }
        let mut plan = Plan { place, kind, symbol, addend, formula, route: Route::Direct };
        plan.route = self.route(&plan).map_err(|obstacle| refuse(obstacle, symbol))?;
        match (formula.operand, plan.route) {
            (Operand::Stub, Route::Direct) | (_, Route::Shortened(_)) => plan.formula.operand = Operand::Symbol,
            // The local-dynamic model asks for the start of the program's own block, whichever symbol it names.
            _ if kind == elf::R_X86_64_TLSLD => plan.symbol = Symbols::NULL,
            _ => {}
        }
        Ok(plan)
    }

    #[inline]
    fn route(&self, plan: &Plan) -> Result<Route, Obstacle> {
        let (symbol, operand) = (&self.program.symbols[plan.symbol], plan.formula.operand);
        let (knowledge, rank) = match symbol.definition {
            Definition::Section { section, .. } if symbol.is_left_open => {
                (Knowledge::Nothing, Some(self.outputs.rank_of(section)))
            }
            Definition::Section { section, .. } => (Knowledge::Distance, Some(self.outputs.rank_of(section))),
            Definition::Boundary(Boundary::Start(output)) => (Knowledge::Distance, Some(self.outputs[output].rank)),
            Definition::Boundary(_) | Definition::Common { .. } => (Knowledge::Distance, None),
            Definition::Discarded => return self.tombstone(),
            Definition::Undefined if symbol.demand == Demand::Strong && !symbol.is_left_open => {
                return Err(Obstacle::Undefined);
            }
            _ if symbol.is_imported() => (Knowledge::Nothing, None),
            Definition::Absolute { .. } | Definition::Undefined | Definition::Shared { .. } => (Knowledge::Value, None),
        };
        if self.rank == Rank::Unloaded {
            return if matches!(operand, Operand::Slot(_)) { Err(Obstacle::Damaged) } else { Ok(Route::Direct) };
        }
        let is_thread_local = rank.map_or(symbol.kind == elf::STT_TLS, |rank| rank == Rank::ThreadLocal);
        if operand.wants_thread_local().is_some_and(|wanted| wanted != is_thread_local) {
            return Err(Obstacle::ThreadMismatch);
        }
        match (operand, knowledge) {
            _ if rank == Some(Rank::Unloaded) => Err(Obstacle::Discarded),
            (Operand::Got | Operand::Size, _) => Ok(Route::Direct),
            (Operand::ThreadOffset, _) if self.outputs.product == Product::Library => Err(Obstacle::NotForLibrary),
            (Operand::OffsetInBlock, _) if rank.is_some() => Ok(Route::Direct),
            (Operand::Symbol, _) => self.route_to_address(plan.formula, symbol, knowledge),
            (Operand::Stub, Knowledge::Nothing) => Ok(Route::ThroughStub),
            // A call to a weak function that is not there is guarded by a test, and never runs.
            (Operand::Stub, Knowledge::Value) if !symbol.is_undefined() && self.outputs.product != Product::Fixed => {
                Err(Obstacle::NotPositionIndependent)
            }
            (Operand::Slot(holds), _) => {
                let shortcut = self.shortcut(plan).filter(|_| knowledge == Knowledge::Distance);
                Ok(shortcut.map_or(Route::ThroughSlot(holds), Route::Shortened))
            }
            (Operand::ThreadOffset | Operand::OffsetInBlock, Knowledge::Nothing) => Err(Obstacle::OutOfReach),
            (Operand::Stub | Operand::ThreadOffset | Operand::OffsetInBlock, _) => Ok(Route::Direct),
        }
    }

    #[inline]
    fn route_to_address(&self, formula: Formula, symbol: &Symbol, knowledge: Knowledge) -> Result<Route, Obstacle> {
        let is_fixed = self.outputs.product == Product::Fixed;
        match (formula.base, knowledge) {
            (_, Knowledge::Distance | Knowledge::Value) if is_fixed => Ok(Route::Direct),
            (Base::Zero, Knowledge::Value) | (Base::Place | Base::Got, Knowledge::Distance) => Ok(Route::Direct),
            (Base::Zero, _) if formula.field == Field::Bits64 && self.rank.is_writable() => Ok(Route::Loader),
            _ if self.outputs.product == Product::Library => Err(Obstacle::NotForLibrary),
            (_, Knowledge::Nothing) if is_fixed && symbol.is_undefined() && !symbol.is_left_open => Ok(Route::Direct),
            (_, Knowledge::Nothing) if is_fixed => self.bring_within_reach(symbol),
            (Base::Place | Base::Got, Knowledge::Nothing) => self.bring_within_reach(symbol),
            _ => Err(Obstacle::NotPositionIndependent),
        }
    }

    fn bring_within_reach(&self, symbol: &Symbol) -> Result<Route, Obstacle> {
        let Definition::Shared { library, export, .. } = symbol.definition else {
            return Err(Obstacle::NotPositionIndependent);
        };
        let around = self.program.libraries[library].shared.surroundings(export).map_err(|_| Obstacle::OutOfReach)?;
        match symbol.kind {
            // The library would go on using its own.
            _ if export.entry.st_visibility() == elf::STV_PROTECTED => Err(Obstacle::OutOfReach),
            elf::STT_FUNC => Ok(Route::CanonicalStub),
            elf::STT_NOTYPE if around.is_code => Ok(Route::CanonicalStub),
            _ if symbol.size == 0 => Err(Obstacle::OutOfReach),
            _ => Ok(Route::Copied),
        }
    }

    /// The psABI's "Optimize GOTPCRELX Relocations". Each new instruction is as long as the old.
    fn shortcut(&self, plan: &Plan) -> Option<[u8; 2]> {
        const MOV: u8 = 0x8b;
        const LEA: u8 = 0x8d;
        const CALL_THROUGH: [u8; 2] = [0xff, 0x15];
        const PREFIXED_CALL: [u8; 2] = [0x67, 0xe8];
        const JUMP_THROUGH: [u8; 2] = [0xff, 0x25];
        const NOP_AND_JUMP: [u8; 2] = [0x90, 0xe9];

        let is_allowed = matches!(plan.kind, elf::R_X86_64_GOTPCRELX | elf::R_X86_64_REX_GOTPCRELX);
        if !is_allowed || plan.addend != -4 || !self.outputs.is_compact {
            return None;
        }
        match *self.section.bytes[..plan.place.offset as usize].last_chunk()? {
            [MOV, operands] => Some([LEA, operands]),
            CALL_THROUGH => Some(PREFIXED_CALL),
            JUMP_THROUGH => Some(NOP_AND_JUMP),
            _ => None,
        }
    }

    /// Debug information and exception tables may still speak of a discarded copy of a function.
    fn tombstone(&self) -> Result<Route, Obstacle> {
        match self.section.name {
            // In these lists, a pair of zeros would be the end.
            b".debug_ranges" | b".debug_loc" => Ok(Route::Tombstone(1)),
            _ if self.rank == Rank::Unloaded => Ok(Route::Tombstone(0)),
            _ if self.outputs.home_of(self.id) == Standard::ExceptTable.id() => Ok(Route::Tombstone(0)),
            _ => Err(Obstacle::Discarded),
        }
    }
}
