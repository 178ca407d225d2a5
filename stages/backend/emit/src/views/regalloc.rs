//! The `regalloc` view: a column for each real register, down which the live ranges run.

use rcc_codegen::{Cause, Decision, Event, Step};
use rcc_view::{Role, Row, Style, ViewBuilder};
use rcc_x86::{Inst, Mem, Operand, Reg, RegSet, Size};

use super::Subject;
use super::machine::trace;
use crate::Code;
use crate::assembly::targeted_labels;

fn name(reg: Reg) -> impl std::fmt::Display {
    reg.name(Size::Qword)
}

impl Subject<'_> {
    pub(super) fn regalloc(&self, view: &mut ViewBuilder, code: &Code) {
        let (trace, targeted) = (trace(code), targeted_labels(code));
        let used: RegSet =
            trace.decisions.iter().flat_map(|decision| &decision.holders).map(|&(real, _)| real).collect();
        view.push(self.heading(code));
        if used != RegSet::EMPTY {
            view.push(
                used.iter()
                    .fold(Row::new(1).role(Role::Legend).at(code.span), |row, reg| row.column(Style::Faint, name(reg))),
            );
        }
        let mut before: &[(Reg, Reg)] = &[];
        for decision in &trace.decisions {
            let line = &trace.selected[decision.line];
            let row = chart(Row::new(1).at(line.span), used, before, &decision.holders);
            before = &decision.holders;
            match line.step {
                Step::Label(label) if targeted[label] => {
                    view.push(self.label(row.column(Style::Plain, ""), code, label))
                }
                Step::Inst(inst) if decision.event == Event::Kept => view.push(self.instruction(row, code, &inst)),
                Step::Inst(inst) => view.push(self.event(row, code, decision, &inst)),
                _ => continue,
            };
        }
    }

    fn event(&self, row: Row, code: &Code, decision: &Decision, inst: &Inst) -> Row {
        let transfer = |row: Row, verb, value: Reg, preposition, place: Operand| {
            let row = self.operand(row.column(Style::Bad, verb).column(Style::Plain, ""), code, value);
            self.operand(row.text(Style::Plain, preposition), code, place)
        };
        match decision.event {
            Event::Kept | Event::Coalesced => {
                self.instruction(row, code, inst).because("removed: both ends share a register")
            }
            Event::Spill { value, offset, cause } => {
                transfer(row, "spill", value, " to ", Mem::at(Reg::RBP, offset).into()).because(match cause {
                    Cause::Call => "it lives across a call, which may overwrite its register".to_owned(),
                    Cause::Claimed(reg) => format!("an instruction needs {}, and no other register is free", name(reg)),
                    Cause::Pressure => "more values are live than there are registers".to_owned(),
                })
            }
            Event::Reload { value, offset } => {
                transfer(row, "reload", value, " from ", Mem::at(Reg::RBP, offset).into())
            }
            Event::Move { value, to } => {
                transfer(row, "move", value, " to ", to.into()).because(format!("{} was needed until here", name(to)))
            }
        }
    }
}

/// A range starts with its value's name, and ends at the row that uses the value last.
fn chart(row: Row, used: RegSet, before: &[(Reg, Reg)], after: &[(Reg, Reg)]) -> Row {
    let holder = |holders: &[(Reg, Reg)], reg| holders.iter().find(|&&(real, _)| real == reg).map(|&(_, value)| value);
    used.iter().fold(row, |row, reg| match (holder(before, reg), holder(after, reg)) {
        (old, Some(new)) if old != Some(new) => row.column(Style::Register, name(new)),
        (_, Some(_)) => row.column(Style::Register, "│"),
        (Some(_), None) => row.column(Style::Register, "┴"),
        (None, None) => row.column(Style::Faint, "·"),
    })
}
