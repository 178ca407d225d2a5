//! Chooses the shortest form that fits, and leaves a fixup for each field that waits for an address.

use iced_x86::{Code, ConstantOffsets, Encoder, EncodingKind, OpCodeOperandKind as Kind, OpKind, Register};
use object::elf;

use super::forms::immediate;
use super::mnemonic::{readings, string_instruction};
use super::{Instruction, Memory, Operand, Operands};
use crate::Outcome;
use crate::assembler::Assembler;
use crate::fixup::Use;
use crate::section::Position;

struct Encoding {
    code: Code,
    bytes: Vec<u8>,
    fields: ConstantOffsets,
}

impl Assembler<'_> {
    pub(super) fn encode(&mut self, word: &str, written: &Operands) -> Outcome {
        if let Some(bytes) = string_instruction(word, &written.list) {
            return self.append(&bytes);
        }
        let readings = readings(word);
        if readings.is_empty() {
            return Err(format!("there is no instruction `{word}`"));
        }
        let mut written_order = written.list.clone();
        if word.starts_with("enter") && self.syntax == crate::syntax::Syntax::Att {
            written_order.reverse();
        }
        for reading in &readings {
            for operands in reading.completions(&written_order) {
                let exchanged = reading.in_syntax(self.syntax, &operands);
                let reading = exchanged.as_ref().unwrap_or(reading);
                let instruction =
                    Instruction { reading, operands: &operands, mask: written.mask, is_zeroing: written.is_zeroing };
                if let Some(encoding) = instruction.shortest(word)? {
                    self.emit(&instruction, encoding);
                    return Ok(());
                }
            }
        }
        Err(misfit(word, &written.list))
    }

    fn emit(&mut self, instruction: &Instruction, Encoding { code, bytes, fields }: Encoding) {
        let start = self.sections.here();
        self.sections.append(&bytes);
        let at = |offset: usize| Position { offset: start.offset + offset, ..start };
        for (operand, &kind) in instruction.operands.iter().zip(code.op_code().op_kinds()) {
            let (offset, size, value, used) = match operand {
                Operand::Target(target) => {
                    let size = if kind == Kind::br64_1 { 1 } else { 4 };
                    (bytes.len() - size, size, target, Use::Branch)
                }
                Operand::Immediate(value) if value.as_number().is_none() => {
                    let used = if kind == Kind::imm32sex64 { Use::SignExtended } else { Use::Data };
                    (fields.immediate_offset(), fields.immediate_size(), value, used)
                }
                Operand::Memory(Memory { base, displacement, .. }) if displacement.as_number().is_none() => {
                    let (offset, size) = (fields.displacement_offset(), fields.displacement_size());
                    let from_rip = Use::FromRip {
                        to_end: (bytes.len() - offset) as u8,
                        got_relocation: got_relocation(code, &bytes),
                    };
                    (offset, size, displacement, if *base == Register::RIP { from_rip } else { Use::SignExtended })
                }
                _ => continue,
            };
            self.await_value(at(offset), size as u8, value.clone(), used);
        }
    }
}

/// With these relocations, the linker may rewrite the instruction so that it needs no GOT slot (psABI B.2).
fn got_relocation(code: Code, bytes: &[u8]) -> elf::RelocationType {
    match (code, bytes[0]) {
        (Code::Mov_r64_rm64, 0x48..=0x4f) => elf::R_X86_64_REX_GOTPCRELX,
        (Code::Call_rm64 | Code::Jmp_rm64, 0xff) => elf::R_X86_64_GOTPCRELX,
        _ => elf::R_X86_64_GOTPCREL,
    }
}

fn misfit(word: &str, operands: &[Operand]) -> String {
    let describe = |operand: &Operand| match operand {
        &Operand::Register(register) => match super::forms::general_size(register) {
            Some(bytes) => format!("a register of {} bits", 8 * bytes),
            None => format!("`{}`", format!("{register:?}").to_ascii_lowercase()),
        },
        Operand::Immediate(value) => {
            value.as_number().map_or("an address".into(), |number| format!("the number {number}"))
        }
        Operand::Memory(_) => "memory".into(),
        Operand::Target(_) => "a label".into(),
    };
    match operands {
        [] => format!("`{word}` needs operands"),
        [only] => format!("`{word}` has no form that takes only {}", describe(only)),
        [to, from] => format!(
            "`{word}` has no form with {} as its source and {} as its destination",
            describe(from),
            describe(to)
        ),
        _ => format!("`{word}` has no form that takes these {} operands", operands.len()),
    }
}

impl Instruction<'_> {
    /// An EVEX encoding, which only some processors know, is taken only if no other fits.
    fn shortest(&self, word: &str) -> Outcome<Option<Encoding>> {
        let (mut encodings, mut refusal) = (Vec::new(), None);
        for &code in self.reading.forms.iter().filter(|&&code| self.fits(code)) {
            match self.encoding(code) {
                Ok(encoding) => encodings.push(encoding),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        let memory_size = |encoding: &Encoding| encoding.code.op_code().memory_size().size();
        if self.memory().is_some() && encodings.iter().any(|other| memory_size(other) != memory_size(&encodings[0])) {
            return Err(format!(
                "nothing tells `{word}` the size of its memory operand: add a suffix, or `DWORD PTR` or the like"
            ));
        }
        // `xchg %eax, %eax` clears the upper half, but its short form is the byte that means `nop`.
        encodings.retain(|encoding| !(encoding.code == Code::Xchg_r32_EAX && encoding.bytes == [0x90]));
        let best =
            encodings.into_iter().min_by_key(|it| (it.code.op_code().encoding() == EncodingKind::EVEX, it.bytes.len()));
        refusal.filter(|_| best.is_none()).map_or(Ok(best), Err)
    }

    fn encoding(&self, code: Code) -> Outcome<Encoding> {
        let mut built = iced_x86::Instruction::default();
        built.set_code(code);
        for (index, (operand, &kind)) in (0..).zip(self.operands.iter().zip(code.op_code().op_kinds())) {
            match operand {
                &Operand::Register(register) => built.set_op_register(index, register),
                Operand::Target(_) => built.set_op_kind(index, OpKind::NearBranch64),
                Operand::Memory(memory) => {
                    built.set_op_kind(index, OpKind::Memory);
                    set_memory(&mut built, memory, kind)?;
                }
                Operand::Immediate(value) => {
                    let is_second = index > 0 && matches!(self.operands[index as usize - 1], Operand::Immediate(_));
                    let held = immediate(kind).filter(|_| !is_second).map_or(OpKind::Immediate8_2nd, |(held, ..)| held);
                    built.set_op_kind(index, held);
                    built.set_immediate_i64(index, value.as_number().unwrap_or(0));
                }
            }
        }
        let is_masked =
            self.mask != Register::None || self.is_zeroing || self.memory().is_some_and(|it| it.is_broadcast);
        if is_masked
            && (code.op_code().encoding() != EncodingKind::EVEX
                || !matches!(self.mask as u32, 0) && !(Register::K1..=Register::K7).contains(&self.mask))
        {
            return Err("this instruction cannot have such a mask".into());
        }
        built.set_op_mask(self.mask);
        built.set_zeroing_masking(self.is_zeroing);
        let mut encoder = Encoder::new(64);
        encoder.encode(&built, 0).map_err(|_| "the processor has no encoding for these registers together")?;
        let (fields, mut bytes) = (encoder.get_constant_offsets(), encoder.take_buffer());
        // The encoder has aimed at address 0.
        if let Some(memory) = self.memory().filter(|memory| memory.base == Register::RIP) {
            let distance = memory.displacement.as_number().unwrap_or(0) as i32;
            bytes[fields.displacement_offset()..][..4].copy_from_slice(&distance.to_le_bytes());
        }
        Ok(Encoding { code, bytes, fields })
    }
}

fn set_memory(built: &mut iced_x86::Instruction, memory: &Memory, kind: Kind) -> Outcome {
    let known = memory.displacement.as_number();
    let is_narrow = [memory.base, memory.index].iter().any(|&register| super::forms::general_size(register) == Some(4));
    let is_lenient = is_narrow || built.code() == Code::Lea_r32_m;
    let displacement = match known.unwrap_or(0) {
        number if kind == Kind::mem_offs || i32::try_from(number).is_ok() => number,
        number if is_lenient && crate::fixup::fits(number, 4) => (number as i32).into(),
        number => return Err(format!("the displacement {number} does not fit in 32 bits")),
    };
    if ![1, 2, 4, 8].contains(&memory.scale) {
        return Err("an index can be scaled only by 1, 2, 4 or 8".into());
    }
    if memory.index == Register::RSP
        || memory.segment != Register::None && !(Register::ES..=Register::GS).contains(&memory.segment)
    {
        return Err("this register cannot have that place in an address".into());
    }
    built.set_segment_prefix(if memory.segment == Register::DS && memory.base == Register::None {
        Register::None
    } else {
        memory.segment
    });
    built.set_memory_base(memory.base);
    built.set_memory_index(memory.index);
    built.set_memory_index_scale(memory.scale as u32);
    built.set_is_broadcast(memory.is_broadcast);
    built.set_memory_displacement64(if memory.base == Register::RIP { 0 } else { displacement as u64 });
    built.set_memory_displ_size(match known {
        Some(_) if !matches!(memory.base, Register::None | Register::RIP) => u32::from(displacement != 0),
        _ if is_narrow => 4,
        _ => 8,
    });
    Ok(())
}
