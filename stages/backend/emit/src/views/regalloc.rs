//! The `regalloc` view: a column for each real register, down which the live ranges run.

use rcc_codegen::{Cause, Decision, Event, Step};
use rcc_view::{Role, Row, Style, ViewBuilder};
use rcc_x86::{Operand, Reg, RegSet, Size};

use super::Subject;
use super::machine::{selected_labels, trace};
use crate::Code;

fn name(reg: Reg) -> impl std::fmt::Display {
    reg.name(Size::Qword)
}

impl Subject<'_> {
    pub(super) fn regalloc(&self, view: &mut ViewBuilder, code: &Code) {
        let (trace, targeted) = (trace(code), selected_labels(code));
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
            let line = &trace.coalesced[decision.line];
            let row = chart(Row::new(1).at(line.span), used, before, &decision.holders);
            before = &decision.holders;
            match line.step {
                Step::Label(label) if decision.event == Event::Kept && targeted[label] => {
                    view.push(self.label(row.column(Style::Plain, ""), code, label))
                }
                step => match self.event(row, code, decision, step) {
                    Some(row) => view.push(row),
                    None => continue,
                },
            };
        }
    }

    fn event(&self, row: Row, code: &Code, decision: &Decision, step: Step) -> Option<Row> {
        let transfer = |row: Row, verb, value: Reg, preposition, place: Operand| {
            let row = self.operand(row.column(Style::Bad, verb).column(Style::Plain, ""), code, value);
            self.operand(row.text(Style::Plain, preposition), code, place)
        };
        let itself = |row| if let Step::Inst(inst) = step { Some(self.instruction(row, code, &inst)) } else { None };
        Some(match decision.event {
            Event::Kept => itself(row)?,
            Event::Coalesced => itself(row)?.because("removed: both ends share a register"),
            Event::InFrame { value, home, cause } => {
                let home = self.operand(Row::new(0), code, home);
                itself(row)?.because(format!("{} is spilled at {}: {}", name(value), home.joined(), why(cause)))
            }
            Event::Spill { value, home, cause } => {
                transfer(row, "spill", value, " to ", home.into()).because(why(cause))
            }
            Event::Reload { value, home } => transfer(row, "reload", value, " from ", home.into()),
            Event::Split { value, to } => {
                transfer(row, "move", value, " to ", to.into()).because("no one register is free for all of its range")
            }
            Event::Move { value, to } => {
                transfer(row, "move", value, " to ", to.into()).because(format!("{} was needed until here", name(to)))
            }
        })
    }
}

fn why(cause: Cause) -> String {
    match cause {
        Cause::Call => "it lives across a call, which may overwrite its register".to_owned(),
        Cause::Claimed(reg) => format!("an instruction needs {}, and no other register is free", name(reg)),
        Cause::Pressure => "more values are live than there are registers".to_owned(),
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
