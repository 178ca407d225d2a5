//! Peepholes: shorter ways to say what one or two neighbouring instructions say, once their registers are known.

use rcc_x86::{Alu, Condition, Inst, Mem, Opcode, Operand, Reg, RegSet, Shift, Size};

use crate::{Line, Step};

/// What the instructions further on read of the flags as they are now.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FlagsNeeded {
    None,
    /// Whether the result was zero, or negative.
    Result,
    All,
}

pub(crate) fn improve(lines: &mut Vec<Line>) {
    let needs = flags_needed_after(lines);
    let (mut kept, mut is_narrow) = (0, RegSet::EMPTY);
    for (index, flags) in needs.into_iter().enumerate() {
        let mut line = lines[index];
        if let Step::Inst(inst) = &mut line.step {
            let previous = match lines[..kept].last() {
                Some(&Line { step: Step::Inst(previous), .. }) => Some(previous),
                _ => None,
            };
            compare_by_test(inst);
            if is_needless(inst, previous, flags, is_narrow) {
                continue;
            }
            if flags == FlagsNeeded::None {
                if let Some(both) = previous.and_then(|copy| as_address(&copy, inst)) {
                    (*inst, kept) = (both, kept - 1);
                }
                clear_by_xor(inst);
            }
            note_narrow_result(inst, &mut is_narrow);
        } else {
            is_narrow = RegSet::EMPTY;
        }
        lines[kept] = line;
        kept += 1;
    }
    lines.truncate(kept);
}

/// The selector keeps no flags across a label.
fn flags_needed_after(lines: &[Line]) -> Vec<FlagsNeeded> {
    let (mut needs, mut needed) = (vec![FlagsNeeded::None; lines.len()], FlagsNeeded::None);
    for (line, after) in lines.iter().zip(&mut needs).rev() {
        *after = needed;
        needed = match line.step {
            Step::Inst(Inst { opcode, .. }) => match opcode {
                Opcode::J(flag) | Opcode::Set(flag) | Opcode::Cmov(flag) => {
                    let is_simple =
                        matches!(flag, Condition::Equal | Condition::NotEqual | Condition::Sign | Condition::NoSign);
                    needed.max(if is_simple { FlagsNeeded::Result } else { FlagsNeeded::All })
                }
                Opcode::Alu(Alu::Adc | Alu::Sbb) => FlagsNeeded::All,
                Opcode::Alu(_) | Opcode::Test | Opcode::Ucomis | Opcode::Fucomip | Opcode::Call => FlagsNeeded::None,
                _ => needed,
            },
            _ => FlagsNeeded::None,
        };
    }
    needs
}

fn is_needless(inst: &Inst, previous: Option<Inst>, flags: FlagsNeeded, is_narrow: RegSet) -> bool {
    match (inst.opcode, inst.operands) {
        (Opcode::Movzx(Size::Dword), [Operand::Reg(to), Operand::Reg(from)]) => to == from && is_narrow.contains(to),
        // Arithmetic says of its result what `test` would.
        (Opcode::Test, [tested, same]) if tested == same => previous.is_some_and(|it| {
            let is_exact = matches!(it.opcode, Opcode::Alu(Alu::And | Alu::Or | Alu::Xor));
            let tells = is_exact || matches!(it.opcode, Opcode::Alu(Alu::Add | Alu::Sub)) && flags != FlagsNeeded::All;
            tells && it.size == inst.size && it.operands[0] == tested
        }),
        _ => false,
    }
}

/// Keeps track of the registers whose high half is known to be zero, because 32 bits were written to them.
fn note_narrow_result(inst: &Inst, is_narrow: &mut RegSet) {
    let written = inst.survey().0.writes;
    *is_narrow -= written;
    let always_writes = matches!(
        inst.opcode,
        Opcode::Mov
            | Opcode::Movzx(_)
            | Opcode::Movsx(_)
            | Opcode::Lea
            | Opcode::Alu(_)
            | Opcode::Shift(_)
            | Opcode::Imul
    );
    if always_writes && inst.size == Size::Dword {
        *is_narrow |= written;
    }
}

/// A copy that is then added to is one `lea`, which sets no flags.
fn as_address(copy: &Inst, inst: &Inst) -> Option<Inst> {
    let (to, from) = copy.as_copy().filter(|_| copy.opcode == Opcode::Mov)?;
    if inst.operands[0] != Operand::Reg(to) || inst.size < Size::Dword || copy.size < inst.size {
        return None;
    }
    let plus = |index: Reg| (index != Reg::RSP).then_some(Mem { index: Some(index), ..Mem::at(from, 0) });
    let address = match (inst.opcode, inst.operands[1]) {
        (Opcode::Alu(Alu::Add), Operand::Imm(number)) => Mem::at(from, number.try_into().ok()?),
        (Opcode::Alu(Alu::Sub), Operand::Imm(number)) => Mem::at(from, (-number).try_into().ok()?),
        (Opcode::Alu(Alu::Add), Operand::Reg(other)) => plus(if other == to { from } else { other })?,
        (Opcode::Shift(Shift::Shl), Operand::Imm(1)) => plus(from)?,
        _ => return None,
    };
    Some(Inst::new(Opcode::Lea, inst.size, to, address))
}

/// `xor` makes a zero in fewer bytes than `mov` does, but sets the flags.
fn clear_by_xor(inst: &mut Inst) {
    if let (Opcode::Mov, [to @ Operand::Reg(_), Operand::Imm(0)]) = (inst.opcode, inst.operands) {
        *inst = Inst::new(Opcode::Alu(Alu::Xor), Size::Dword, to, to);
    }
}

/// `test` of a register with itself sets the flags as a comparison with zero does, in one byte less.
fn compare_by_test(inst: &mut Inst) {
    if let (Opcode::Alu(Alu::Cmp), [reg @ Operand::Reg(_), Operand::Imm(0)]) = (inst.opcode, inst.operands) {
        *inst = Inst::new(Opcode::Test, inst.size, reg, reg);
    }
}
