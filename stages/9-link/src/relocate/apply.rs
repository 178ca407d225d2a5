//! Works out each relocation's sum, and writes it into the section's bytes.

use super::formula::{Base, Operand, name_of};
use super::plan::{Plan, Planner, Route};
use crate::message::{Message, TOO_LARGE};
use crate::output::Linked;
use crate::output::indirection::Slot;
use crate::output::sections::Standard;
use crate::program::SectionId;

/// The terms of a formula, as numbers.
pub struct Sum {
    pub operand: u64,
    pub addend: i64,
    pub base: u64,
}

impl Sum {
    #[inline]
    pub fn value(&self) -> i64 {
        self.operand.wrapping_add_signed(self.addend).wrapping_sub(self.base) as i64
    }
}

impl Linked<'_> {
    /// `bytes` are those of `section`, already in their place in the file.
    pub fn relocate(&self, section: SectionId, bytes: &mut [u8], errors: &mut Vec<Message>) {
        for plan in Planner::new(self.program, &self.outputs, section).plans() {
            let plan = match plan {
                Ok(plan) => plan,
                Err(refusal) => return errors.push(refusal.message(self.program)),
            };
            let (value, field, at) = (self.sum(&plan).value(), plan.formula.field, plan.place.offset as usize);
            if !field.holds(value) {
                return errors.push(self.overflow(&plan, value));
            }
            match field.size() {
                4 => bytes[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes()),
                size => bytes[at..at + size].copy_from_slice(&value.to_le_bytes()[..size]),
            }
            if let Route::Shortened(opcode) = plan.route {
                bytes[at - opcode.len()..at].copy_from_slice(&opcode);
            }
        }
    }

    #[inline]
    pub fn sum(&self, plan: &Plan) -> Sum {
        let (symbol, indirections) = (plan.symbol, &self.indirections);
        if let Route::Tombstone(value) = plan.route {
            return Sum { operand: value.into(), addend: 0, base: 0 };
        }
        let operand = match plan.formula.operand {
            Operand::Symbol => self.address(symbol),
            Operand::Stub => self.address_of_stub(indirections.stub_of(symbol).expect("the scan made this stub")),
            Operand::Slot(holds) => {
                self.address_of_slot(indirections.slot_of(Slot { symbol, holds }).expect("the scan made this slot"))
            }
            Operand::Got => self.start(Standard::GotPlt),
            Operand::Size => self.program.symbols[symbol].size,
            Operand::ThreadOffset => self.offset_from_thread_pointer(symbol),
            Operand::OffsetInBlock => self.offset_in_block(symbol),
        };
        let base = match plan.formula.base {
            Base::Zero => 0,
            Base::Place => self.layout.address_of(plan.place),
            Base::Got => self.start(Standard::GotPlt),
        };
        Sum { operand, addend: plan.addend, base }
    }

    #[cold]
    fn overflow(&self, plan: &Plan, value: i64) -> Message {
        let (user, name) = (self.program.describe(plan.place), self.program.name_of(plan.symbol));
        let (bits, kind) = (plan.formula.field.size() * 8, name_of(plan.kind));
        let text = format!("{user} cannot reach `{name}`: {value} does not fit in {bits} bits ({kind})");
        Message::at(TOO_LARGE, self.program.site_of_use(plan.place, plan.symbol), text)
            .help("code and variables must lie within 2 GiB of each other, so take very large arrays from `malloc`")
    }
}
