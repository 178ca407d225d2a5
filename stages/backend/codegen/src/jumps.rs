//! Tidies the jumps of allocated code. Coalescing leaves many blocks with nothing in them but a jump.

use rcc_source::Table;
use rcc_x86::{Inst, Label, Opcode, Operand, Size};

use crate::{Line, MachineFunction, Step};

/// Bounds the search along a chain of jumps, which may be a circle.
const LONGEST_CHAIN: usize = 8;

/// `addressed` are the labels whose addresses the program holds.
pub(crate) fn tidy(lines: &mut Vec<Line>, machine: &mut MachineFunction, addressed: &[Label]) {
    skip_empty_blocks(lines, machine);
    let mut is_target: Table<Label, bool> = vec![false; machine.label_count].into();
    let named = addressed.iter().chain(machine.jump_tables.iter().flatten()).copied();
    lines.iter().filter_map(Line::target).chain(named).for_each(|label| is_target[label] = true);

    let mut tidied: Vec<Line> = Vec::with_capacity(lines.len());
    for line in lines.drain(..) {
        match line.step {
            Step::Label(label) if is_target[label] => {
                // A jump over nothing but other labels is as idle as one to the very next line.
                let labels = tidied.iter().rev().take_while(|it| matches!(it.step, Step::Label(_))).take(LONGEST_CHAIN);
                let labels = tidied.split_off(tidied.len() - labels.count());
                fall_into(&mut tidied, label);
                tidied.extend(labels.into_iter().chain([line]));
            }
            Step::Label(_) => {}
            _ if tidied.last().is_some_and(Line::never_goes_on) => {}
            _ => tidied.push(line),
        }
    }
    *lines = tidied;
}

/// Removes or turns round the jumps at the end of `lines` so that control runs on into `label`, which comes next. Gives
/// the jump that went.
pub(crate) fn fall_into(lines: &mut Vec<Line>, label: Label) -> Option<Line> {
    match &mut lines[..] {
        [.., last] if last.as_jump() == Some((Opcode::Jmp, label)) => lines.pop(),
        [.., first, last]
            if let (Some((Opcode::J(condition), near)), Some((Opcode::Jmp, far))) =
                (first.as_jump(), last.as_jump())
                && near == label =>
        {
            first.step = Step::Inst(Inst::unary(Opcode::J(condition.opposite()), Size::Qword, far));
            lines.pop()
        }
        _ => None,
    }
}

/// A jump to a jump goes straight on. One to a computed jump becomes a copy of it, which the processor can then
/// predict apart from the others: that is the point of an interpreter's `goto *`.
fn skip_empty_blocks(lines: &mut [Line], machine: &mut MachineFunction) {
    let mut firsts: Table<Label, Option<Inst>> = vec![None; machine.label_count].into();
    let mut next = None;
    for line in lines.iter().rev() {
        match line.step {
            Step::Label(label) => firsts[label] = next,
            Step::Inst(inst) => next = Some(inst).filter(|inst| inst.opcode == Opcode::Jmp),
            Step::Cfi(_) => next = None,
        }
    }
    let onward = |&label: &Label| match firsts[label]?.operands[0] {
        Operand::Label(next) => Some(next),
        _ => None,
    };
    let end_of = |label| std::iter::successors(Some(label), onward).take(LONGEST_CHAIN).last().unwrap_or(label);
    for line in lines {
        if let Some((opcode, label)) = line.as_jump() {
            line.retarget(end_of(label));
            line.step = firsts[end_of(label)].filter(|_| opcode == Opcode::Jmp).map_or(line.step, Step::Inst);
        }
    }
    machine.jump_tables.iter_mut().flatten().for_each(|entry| *entry = end_of(*entry));
}
