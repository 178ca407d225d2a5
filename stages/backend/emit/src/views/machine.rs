//! The `mir` view, and the rows for machine instructions that other views share.

use std::collections::BTreeMap;

use rcc_codegen::{Line, SlotPlace, Step, Trace};
use rcc_source::Table;
use rcc_view::{Row, Style, ViewBuilder, counted};
use rcc_x86::{Base, Inst, Label, Names, Opcode, Operand, Size};

use super::Subject;
use crate::Code;
use crate::assembly::{LabelScope, Spelling, targeted_labels};

pub(super) fn trace(code: &Code) -> &Trace {
    code.listing().trace.as_ref().expect("the generator had the same request")
}

/// Which labels the code refers to before or after allocation, which may skip some.
pub(super) fn selected_labels(code: &Code) -> Table<Label, bool> {
    let mut targeted = targeted_labels(code);
    trace(code).selected.iter().filter_map(Line::target).for_each(|label| targeted[label] = true);
    targeted
}

/// The names of what lies in one function's frame.
#[derive(Default)]
pub(super) struct Variables {
    base: Option<Base>,
    /// By offset from `base`: the size and the name.
    in_frame: BTreeMap<i32, (u64, String)>,
}

impl Variables {
    /// The variable that `inst` touches in the frame, as `x` or `point+4`.
    pub fn touched_by(&self, inst: &Inst) -> Option<String> {
        let ([Operand::Mem(memory), _] | [_, Operand::Mem(memory)]) = inst.operands else { return None };
        let (start, (size, name)) = self.in_frame.range(..=memory.displacement).next_back()?;
        let within = u64::from(memory.displacement.abs_diff(*start));
        let is_inside = Some(memory.base) == self.base && within < *size;
        is_inside.then(|| if within == 0 { name.clone() } else { format!("{name}+{within}") })
    }
}

impl Subject<'_> {
    pub(super) fn variables(&self, code: &Code) -> Variables {
        let function = &code.listing().ir;
        let names = rcc_ir::slot_names(function, &self.unit.names);
        let in_frame = trace(code).slots.iter().filter_map(|(slot, place)| match *place {
            SlotPlace::Frame(offset) => {
                Some((trace(code).base.plus(offset).displacement, (function.slots[slot].size, names[slot].clone())))
            }
            _ => None,
        });
        Variables { base: Some(trace(code).base.base), in_frame: in_frame.collect() }
    }

    pub(super) fn spelling<'a>(&'a self, code: &'a Code) -> Spelling<'a> {
        Spelling { module: self.module, code, scope: LabelScope::Function }
    }

    /// Adds a column for the mnemonic and one for the operands.
    pub(super) fn instruction(&self, row: Row, code: &Code, inst: &Inst) -> Row {
        let row = row.column(Style::Keyword, inst.mnemonic(self.options.syntax)).column(Style::Plain, "");
        self.operands(row, code, inst)
    }

    pub(super) fn operands(&self, mut row: Row, code: &Code, inst: &Inst) -> Row {
        let put = |style, text: &dyn std::fmt::Display| row = std::mem::take(&mut row).text(style, text);
        inst.print_operands(self.options.syntax, &self.spelling(code), put);
        row
    }

    /// A register or a place in the frame, in the syntax of the instructions.
    pub(super) fn operand(&self, row: Row, code: &Code, operand: impl Into<Operand>) -> Row {
        self.operands(row, code, &Inst::unary(Opcode::Lea, Size::Qword, operand))
    }

    pub(super) fn label(&self, row: Row, code: &Code, label: Label) -> Row {
        row.text(Style::Label, format_args!("{}:", self.spelling(code).label(label)))
    }

    pub(super) fn mir(&self, view: &mut ViewBuilder, code: &Code) {
        view.push(self.heading(code));
        self.frame(view, code);
        let (variables, targeted) = (self.variables(code), selected_labels(code));
        for Line { step, span, passes, unwinds_to } in &trace(code).selected {
            match step {
                Step::Inst(inst) => {
                    let row = self.instruction(Row::new(2).at(*span), code, inst);
                    let passed: Vec<_> = passes.iter().map(|reg| reg.name(Size::Qword).to_string()).collect();
                    let comment = if passed.is_empty() {
                        variables.touched_by(inst)
                    } else {
                        Some(format!("passes {}", passed.join(", ")))
                    };
                    let landing =
                        unwinds_to.map(|pad| format!("if it throws, lands at {}", self.spelling(code).label(pad)));
                    view.push(landing.into_iter().fold(commented(row, comment), Row::because));
                }
                Step::Label(label) if targeted[*label] => {
                    _ = view.push(self.label(Row::new(1).at(*span), code, *label))
                }
                _ => {}
            }
        }
    }

    fn frame(&self, view: &mut ViewBuilder, code: &Code) {
        let function = &code.listing().ir;
        let names = rcc_ir::slot_names(function, &self.unit.names);
        for (id, place) in trace(code).slots.iter() {
            let slot = &function.slots[id];
            let row = Row::new(1)
                .at(slot.span)
                .text(Style::Name, &names[id])
                .column(Style::Faint, counted(slot.size, "byte"));
            let at = |row: Row, operand: Operand| self.operand(row.column(Style::Plain, ""), code, operand);
            view.push(match *place {
                SlotPlace::Unused => row.because("never used, so it takes no room"),
                SlotPlace::Frame(offset) => at(row, trace(code).base.plus(offset).into()),
                SlotPlace::Realigned(offset) => at(row, trace(code).base.plus(offset).into())
                    .because(format!("rounded down to a multiple of {}", slot.align)),
                SlotPlace::Register(reg) => {
                    at(row, reg.into()).because("declared `register`, and its address is never needed")
                }
            });
        }
    }
}

pub(super) fn commented(row: Row, comment: Option<String>) -> Row {
    comment.into_iter().fold(row, |row, comment| row.column(Style::Faint, format_args!("# {comment}")))
}
