//! Receives one instruction from dynasm, and cuts it down to the length that an assembler would choose.
//!
//! dynasm works at rcc's compile time, when it cannot know the registers, so it always emits a REX prefix, a SIB
//! byte and a 32-bit displacement. The encoder writes every memory operand as `[base + index * 1 + displacement]`,
//! and this file keeps only the parts that say something (Intel SDM volume 2, section 2.1.5).

use crate::{Base, Mem, Modifier, Target};

/// A 32-bit field whose value depends on an address that is not known yet. It is left zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// From the instruction's first byte.
    pub offset: u8,
    pub target: Target,
    /// As a relocation has it: for a relative field, it allows for the distance to the instruction's end.
    pub addend: i32,
}

/// The bytes of one instruction, the first in the lowest bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoded {
    bits: u128,
    len: u8,
    /// Where the first 32-bit number starts, which is the displacement if there is a memory operand.
    first_number: u8,
    pub field: Option<Field>,
}

/// In a SIB byte, the index that means "none"; in ModRM, the r/m that means "a SIB byte follows".
pub(crate) const NO_INDEX: u8 = 0b100;
/// With no displacement, this base means `rip` in ModRM and "none" in a SIB byte.
pub(crate) const NO_BASE: u8 = 0b101;
const EMPTY_REX: u8 = 0x40;
const TWO_BYTE_OPCODE: u8 = 0x0f;

impl Encoded {
    #[inline]
    pub fn size(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub fn append_to(&self, code: &mut Vec<u8>) {
        // A copy of a fixed length is one machine instruction.
        let end = code.len() + self.size();
        code.extend_from_slice(&self.bits.to_le_bytes());
        code.truncate(end);
    }

    #[inline]
    fn has_rex(&self) -> bool {
        self.byte(self.after_prefixes()) & 0xf0 == EMPTY_REX
    }

    #[inline]
    fn byte(&self, position: u8) -> u8 {
        self.bits.to_le_bytes()[usize::from(position) & 15]
    }

    #[inline]
    fn after_prefixes(&self) -> u8 {
        let mut position = 0;
        while matches!(self.byte(position), 0x64 | 0x66 | 0xf0 | 0xf2 | 0xf3) {
            position += 1;
        }
        position
    }

    #[inline]
    fn put(&mut self, bits: u64, count: u8) {
        self.bits |= u128::from(bits) << (8 * self.len);
        self.len += count;
    }

    /// Takes off the bytes from `position` on.
    #[inline]
    fn split_off(&mut self, position: u8) -> (u128, u8) {
        let tail = (self.bits >> (8 * position), self.len - position);
        self.bits &= (1 << (8 * position)) - 1;
        self.len = position;
        tail
    }

    #[inline]
    pub(crate) fn drop_last(&mut self, count: u8) {
        self.split_off(self.len - count);
    }

    /// Rewrites the ModRM byte, the SIB byte and the displacement in their shortest form.
    #[inline]
    pub(crate) fn shorten_address(&mut self, memory: &Mem) {
        let (tail, tail_len) = self.split_off(self.first_number - 2);
        let (reg, sib) = (tail as u8 & 0b111_000, (tail >> 8) as u8 & 0b111_111);
        let (immediate, immediate_len) = ((tail >> 48) as u64, tail_len - 6);
        let (base, displacement) = (sib & 0b111, memory.displacement);
        let (mode, width) = match memory.base {
            Base::Rip | Base::Thread => (0b00, 4),
            _ if memory.target.is_some() => (0b10, 4),
            _ if displacement == 0 && base != NO_BASE => (0b00, 0),
            _ if i8::try_from(displacement).is_ok() => (0b01, 1),
            _ => (0b10, 4),
        };
        if memory.index.is_some() || base == NO_INDEX || memory.base == Base::Thread {
            self.push(mode << 6 | reg | NO_INDEX);
            self.push((memory.scale.trailing_zeros() as u8) << 6 | sib);
        } else {
            self.push(mode << 6 | reg | base);
        }
        if let Some(target) = memory.target {
            let is_relative = !matches!(target, Target::Symbol(_, Modifier::TpOff));
            let to_end = if is_relative { 4 + i32::from(immediate_len) } else { 0 };
            self.field = Some(Field { offset: self.len, target, addend: displacement - to_end });
            self.put(0, width);
        } else {
            self.put(displacement as u64 & ((1 << (8 * width)) - 1), width);
        }
        self.put(immediate, immediate_len);
        if memory.base == Base::Thread {
            (self.bits, self.len) = (self.bits << 8 | 0x64, self.len + 1);
        }
    }

    #[inline]
    pub(crate) fn drop_empty_rex(&mut self) {
        let position = self.after_prefixes();
        if self.byte(position) == EMPTY_REX {
            let (tail, tail_len) = self.split_off(position);
            self.bits |= tail >> 8 << (8 * position);
            self.len += tail_len - 1;
            if let Some(field) = &mut self.field {
                field.offset -= 1;
            }
        }
    }

    /// Turns an instruction into a sibling: a condition's number adds to the opcode of `jo`, `seto` and `cmovo`.
    #[inline]
    pub(crate) fn add_to_opcode(&mut self, number: i8) {
        let mut position = self.after_prefixes() + u8::from(self.has_rex());
        position += u8::from(self.byte(position) == TWO_BYTE_OPCODE);
        self.bits = self.bits.wrapping_add_signed(i128::from(number) << (8 * position));
    }

    // What follows is what the `dynasm!` macro expands to calls of.

    #[inline]
    pub(crate) fn extend<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.put(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)), N as u8);
    }

    #[inline]
    pub(crate) fn push(&mut self, byte: u8) {
        self.put(byte.into(), 1);
    }

    #[inline]
    pub(crate) fn push_i8(&mut self, number: i8) {
        self.push(number as u8);
    }

    #[inline]
    pub(crate) fn push_i16(&mut self, number: i16) {
        self.put((number as u16).into(), 2);
    }

    #[inline]
    pub(crate) fn push_i32(&mut self, number: i32) {
        if self.first_number == 0 {
            self.first_number = self.len;
        }
        self.put((number as u32).into(), 4);
    }

    #[inline]
    pub(crate) fn push_i64(&mut self, number: i64) {
        self.put(number as u64, 8);
    }
}
