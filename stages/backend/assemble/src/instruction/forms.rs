//! Whether one of the processor's forms of an instruction takes the operands that were written.

use iced_x86::{Code, MemorySize, OpCodeInfo, OpCodeOperandKind as Kind, OpKind, Register};

use super::{Instruction, Operand};
use crate::fixup::fits;

/// The first and the last register that an operand of `kind` may be, and whether it may be memory.
fn accepted(kind: Kind) -> (Option<(Register, Register)>, bool) {
    use Kind::*;
    use Register as R;
    let only = |register| (register, register);
    let registers = match kind {
        r8_or_mem | r8_reg | r8_opcode => (R::AL, R::R15L),
        r16_or_mem | r16_reg | r16_rm | r16_opcode => (R::AX, R::R15W),
        r32_or_mem | r32_reg | r32_rm | r32_opcode | r32_vvvv => (R::EAX, R::R15D),
        r64_or_mem | r64_reg | r64_rm | r64_opcode | r64_vvvv | r64_reg_mem => (R::RAX, R::R15),
        mm_or_mem | mm_reg | mm_rm => (R::MM0, R::MM7),
        xmm_or_mem | xmm_reg | xmm_rm | xmm_vvvv | xmm_is4 => (R::XMM0, R::XMM31),
        ymm_or_mem | ymm_reg | ymm_rm | ymm_vvvv | ymm_is4 => (R::YMM0, R::YMM31),
        zmm_or_mem | zmm_reg | zmm_rm | zmm_vvvv => (R::ZMM0, R::ZMM31),
        k_or_mem | k_reg | k_rm | k_vvvv => (R::K0, R::K7),
        seg_reg => (R::ES, R::GS),
        cr_reg => (R::CR0, R::CR15),
        dr_reg => (R::DR0, R::DR15),
        sti_opcode => (R::ST0, R::ST7),
        st0 => only(R::ST0),
        al => only(R::AL),
        cl => only(R::CL),
        ax => only(R::AX),
        dx => only(R::DX),
        eax => only(R::EAX),
        rax => only(R::RAX),
        fs => only(R::FS),
        gs => only(R::GS),
        _ => return (Option::None, matches!(kind, mem | mem_offs) || (mem_vsib32x..=mem_vsib64z).contains(&kind)),
    };
    (Some(registers), (r8_or_mem..=k_or_mem).contains(&kind))
}

pub fn general_size(register: Register) -> Option<usize> {
    let last = [Register::None, Register::R15L, Register::R15W, Register::R15D, Register::R15];
    last.iter().position(|&last| register <= last)?.checked_sub(1).map(|index| 1 << index)
}

/// For an immediate operand: how iced-x86 holds it, the bytes of its field, and those that it is extended to.
pub fn immediate(kind: Kind) -> Option<(OpKind, u8, u8)> {
    Some(match kind {
        Kind::imm8 | Kind::imm8_const_1 => (OpKind::Immediate8, 1, 1),
        Kind::imm8sex16 => (OpKind::Immediate8to16, 1, 2),
        Kind::imm8sex32 => (OpKind::Immediate8to32, 1, 4),
        Kind::imm8sex64 => (OpKind::Immediate8to64, 1, 8),
        Kind::imm16 => (OpKind::Immediate16, 2, 2),
        Kind::imm32 => (OpKind::Immediate32, 4, 4),
        Kind::imm32sex64 => (OpKind::Immediate32to64, 4, 8),
        Kind::imm64 => (OpKind::Immediate64, 8, 8),
        _ => return None,
    })
}

/// The low `bytes` of `number`, with their sign extended.
fn extended(number: i64, bytes: u8) -> i64 {
    number << (64 - 8 * bytes) >> (64 - 8 * bytes)
}

impl Instruction<'_> {
    pub(super) fn fits(&self, code: Code) -> bool {
        let form = code.op_code();
        let kinds = form.op_kinds();
        kinds.len() == self.operands.len()
            && kinds.iter().zip(self.operands).all(|(&kind, operand)| self.takes(kind, operand))
            && self.has_sizes_of(form)
            && !matches!(form.memory_size(), MemorySize::SegPtr16 | MemorySize::SegPtr32 | MemorySize::SegPtr64)
    }

    fn takes(&self, kind: Kind, operand: &Operand) -> bool {
        let (registers, takes_memory) = accepted(kind);
        match operand {
            Operand::Register(register) => registers.is_some_and(|(first, last)| (first..=last).contains(register)),
            Operand::Memory(memory) => {
                let is_absolute = [memory.base, memory.index] == [Register::None; 2];
                takes_memory && (kind == Kind::mem_offs) == (self.reading.is_wide && is_absolute)
            }
            // Only the assembler's own relaxation may choose a short jump.
            Operand::Target(_) => {
                matches!(kind, Kind::br64_4 | Kind::xbegin_4)
                    || kind == Kind::br64_1 && super::mnemonic::jump_condition(self.reading.name).is_none()
            }
            Operand::Immediate(value) => immediate(kind).is_some_and(|(_, field, whole)| match value.as_number() {
                _ if self.reading.is_wide && field < 8 => false,
                Some(number) if kind == Kind::imm8_const_1 => number == 1,
                Some(number) => fits(number, whole) && extended(number, whole) == extended(number, field),
                None => kind != Kind::imm8_const_1 && (field > 1 || whole == 1),
            }),
        }
    }

    /// A suffix speaks of the operand that could be memory, or else of the first general register.
    fn has_sizes_of(&self, form: &OpCodeInfo) -> bool {
        let general = |kind: &Kind| {
            accepted(*kind).0.filter(|_| !matches!(kind, Kind::cl | Kind::dx)).and_then(|it| general_size(it.0))
        };
        let first = form.op_kinds().iter().find_map(general);
        let either = form.op_kinds().iter().filter(|&&kind| accepted(kind).1).find_map(general);
        let memory = self.memory();
        let memory_size =
            if memory.is_some_and(|it| it.is_broadcast) { form.broadcast_memory_size() } else { form.memory_size() }
                .size();
        let size = if self.reading.source_size.is_some() { first } else { either.or(first) };
        let width = self.reading.source_size.or(memory.and_then(|memory| memory.width));
        let is_word = |operand: &Operand| matches!(operand, &Operand::Register(it) if general_size(it) == Some(2));
        let asks_for_word = self.reading.forms.len() == 1
            || self.reading.size == Some(2)
            || width == Some(2)
            || self.operands.iter().any(is_word);
        let is_stack_operation = form.op_kinds().iter().all(|&kind| accepted(kind).0.is_none());
        let suits_suffix = |suffix| {
            size.map_or(suffix == 8 && is_stack_operation || suffix * 8 == form.operand_size() as usize, |size| {
                size == suffix
            })
        };
        self.reading.size.is_none_or(suits_suffix)
            && width.is_none_or(|width| width == memory_size || memory_size == 0)
            && (form.operand_size() != 16 || asks_for_word)
    }
}
