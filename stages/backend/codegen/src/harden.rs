//! Two defences that are added to finished code: probes of a growing stack, and marks where indirect branches may land.

use rcc_ir::Function;
use rcc_source::Table;
use rcc_x86::{Alu, Condition, Inst, Label, Mem, Opcode, Operand, Reg, Size};

use crate::{Cfi, Line, MachineFunction, Step};

/// The least that lies unmapped below a stack.
const GUARD: i64 = 4096;
/// The frame and then a call's arguments may each take a step that is not probed, and together stay short of the guard.
const SHORTEST_PROBED_STEP: i64 = GUARD / 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hardening {
    /// `-fstack-clash-protection`: the stack pointer never passes over the guard page without touching it.
    pub probes_stack: bool,
    /// `-fcf-protection=branch`: each place that an indirect branch may reach starts with `endbr64`.
    pub tracks_branches: bool,
    /// `-fcf-protection=return`: the object says that each `ret` matches a `call`, as in all of rcc's code.
    pub allows_shadow_stack: bool,
}

/// `addressed` are the labels whose address is taken.
pub(crate) fn apply(hardening: Hardening, function: &Function, addressed: &[Label], machine: &mut MachineFunction) {
    if hardening.probes_stack {
        probe_stack(machine);
    }
    if hardening.tracks_branches {
        mark_landings(function, addressed, machine);
    }
}

fn probe_stack(machine: &mut MachineFunction) {
    let lines = std::mem::take(&mut machine.lines);
    for (index, &line) in lines.iter().enumerate() {
        let Step::Inst(Inst { opcode, operands: [Operand::Reg(Reg::RSP), operand], .. }) = line.step else {
            machine.lines.push(line);
            continue;
        };
        let steps = match (opcode, operand) {
            (Opcode::Mov, target) => descent(target, machine.new_label()).to_vec(),
            (Opcode::Alu(Alu::Sub), Operand::Imm(bytes @ SHORTEST_PROBED_STEP..)) => {
                fixed_descent(bytes as i32, lines.get(index + 1).map(|next| next.step), machine.new_label())
            }
            _ => vec![line.step],
        };
        machine.lines.extend(steps.into_iter().map(|step| Line { step, ..line }));
    }
}

/// Moves the stack pointer to `target`, reading from each page on the way down.
fn descent(target: Operand, again: Label) -> [Step; 7] {
    let touch = quadword(Opcode::Alu(Alu::Cmp), Mem::at(Reg::RSP, 0), 0);
    [
        Step::Label(again),
        touch,
        quadword(Opcode::Alu(Alu::Sub), Reg::RSP, GUARD),
        quadword(Opcode::Alu(Alu::Cmp), Reg::RSP, target),
        quadword(Opcode::J(Condition::Above), Operand::Label(again), Operand::None),
        quadword(Opcode::Mov, Reg::RSP, target),
        touch,
    ]
}

/// Borrows `r11` for the target, and keeps its value in the red zone (psABI 3.2.2). If the `following` step says that the
/// unwinder measures from the stack pointer, it measures from `r11` for as long as that moves.
fn fixed_descent(bytes: i32, following: Option<Step>, again: Label) -> Vec<Step> {
    let measure_from = |reg| match following {
        Some(Step::Cfi(Cfi::FrameAddress(Reg::RSP, offset))) => Some(Step::Cfi(Cfi::FrameAddress(reg, offset))),
        _ => None,
    };
    let mut steps = vec![
        quadword(Opcode::Mov, Mem::at(Reg::RSP, -8), Reg::R11),
        quadword(Opcode::Lea, Reg::R11, Mem::at(Reg::RSP, -bytes)),
    ];
    steps.extend(measure_from(Reg::R11).into_iter().chain(descent(Reg::R11.into(), again)));
    steps.extend(measure_from(Reg::RSP));
    steps.push(quadword(Opcode::Mov, Reg::R11, Mem::at(Reg::RSP, bytes - 8)));
    steps
}

fn quadword(opcode: Opcode, first: impl Into<Operand>, second: impl Into<Operand>) -> Step {
    Step::Inst(Inst::new(opcode, Size::Qword, first, second))
}

/// Pointers lead to a function's start, jump tables and computed jumps to labels, the unwinder to landing pads, and
/// `longjmp` to just after a call.
fn mark_landings(function: &Function, addressed: &[Label], machine: &mut MachineFunction) {
    let lines = std::mem::take(&mut machine.lines);
    let mut is_landing: Table<Label, bool> = vec![false; machine.label_count].into();
    let pads = lines.iter().filter_map(|line| line.unwinds_to);
    for label in machine.jump_tables.iter().flatten().chain(addressed).copied().chain(pads) {
        is_landing[label] = true;
    }
    let mark = |span| Line::new(Step::Inst(Inst::bare(Opcode::Endbr64)), span);
    machine.lines.push(mark(function.span));
    for line in lines {
        let is_followed_by_landing = match line.step {
            Step::Label(label) => is_landing[label],
            Step::Inst(inst) => inst.opcode == Opcode::Call && function.calls_returns_twice,
            Step::Cfi(_) => false,
        };
        machine.lines.extend([line].into_iter().chain(is_followed_by_landing.then(|| mark(line.span))));
    }
}
