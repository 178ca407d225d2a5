//! Registers, real and virtual, and sets of the real ones.

use std::num::NonZeroU32;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::Size;

/// What a register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Up to 8 bytes, in a general register.
    Integer,
    /// Up to 8 bytes, in an SSE register.
    Float,
    /// All 16 bytes of an SSE register.
    Wide,
}

impl Class {
    /// The registers that can hold it.
    #[inline]
    pub fn registers(self) -> RegSet {
        if self == Class::Integer { RegSet(!RegSet::SSE.0) } else { RegSet::SSE }
    }
}

/// One of the 16 general and 16 SSE registers, or one of any number of virtual ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reg(NonZeroU32);

const FIRST_SSE: usize = 16;

impl Reg {
    pub const REAL_COUNT: usize = 32;
    pub const RAX: Reg = Reg::at(0);
    pub const RCX: Reg = Reg::at(1);
    pub const RDX: Reg = Reg::at(2);
    pub const RBX: Reg = Reg::at(3);
    pub const RSP: Reg = Reg::at(4);
    pub const RBP: Reg = Reg::at(5);
    pub const RSI: Reg = Reg::at(6);
    pub const RDI: Reg = Reg::at(7);
    pub const R11: Reg = Reg::at(11);

    /// The general registers come first, in the order of their encodings, then the SSE ones, then the virtual ones.
    #[inline]
    pub const fn at(index: usize) -> Reg {
        Reg(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    #[inline]
    pub const fn xmm(number: usize) -> Reg {
        Reg::at(FIRST_SSE + number)
    }

    #[inline]
    pub const fn virtual_at(number: usize) -> Reg {
        Reg::at(Reg::REAL_COUNT + number)
    }

    /// `None` for a real register.
    #[inline]
    pub fn virtual_number(self) -> Option<usize> {
        self.index().checked_sub(Reg::REAL_COUNT)
    }

    #[inline]
    pub fn is_sse(self) -> bool {
        (FIRST_SSE..Reg::REAL_COUNT).contains(&self.index())
    }

    /// A real register's number in DWARF (psABI figure 3.36), where the return address comes before the SSE registers.
    pub fn dwarf_number(self) -> u16 {
        [0, 2, 1, 3, 7, 6, 4, 5].get(self.index()).copied().unwrap_or(self.index() as u16 + u16::from(self.is_sse()))
    }

    /// The real register that has a part called `name`.
    pub fn named(name: &str) -> Option<Reg> {
        let sizes = [Size::Byte, Size::Word, Size::Dword, Size::Qword];
        (0..Reg::REAL_COUNT).map(Reg::at).find(|reg| sizes.iter().any(|&size| reg.name(size).to_string() == name))
    }

    /// The name of the low `size` bytes, with no `%`.
    pub fn name(self, size: Size) -> impl std::fmt::Display {
        const FIRST_EIGHT: [[&str; 8]; 4] = [
            ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"],
            ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"],
            ["eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi"],
            ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"],
        ];
        let width = size.min(Size::Qword) as usize;
        std::fmt::from_fn(move |f| match self.index() {
            index @ 0..8 => f.write_str(FIRST_EIGHT[width][index]),
            index @ 8..FIRST_SSE => write!(f, "r{index}{}", ["b", "w", "d", ""][width]),
            index @ FIRST_SSE..Reg::REAL_COUNT => write!(f, "xmm{}", index - FIRST_SSE),
            index => write!(f, "v{}", index - Reg::REAL_COUNT),
        })
    }
}

/// A real register's number in an instruction.
impl From<Reg> for u8 {
    #[inline]
    fn from(reg: Reg) -> u8 {
        debug_assert_eq!(reg.virtual_number(), None);
        reg.index() as u8 & 15
    }
}

/// A set of real registers. It iterates from the lowest encoding up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegSet(u32);

impl RegSet {
    pub const EMPTY: RegSet = RegSet(0);
    pub const SSE: RegSet = RegSet(!0 << FIRST_SSE);
    /// Those that a call may change: all but `rbx`, `rsp`, `rbp` and `r12` to `r15` (psABI figure 3.4).
    pub const CALLER_SAVED: RegSet = RegSet(RegSet::SSE.0 | 0b1111_1100_0111);

    /// Those that a function must hand back as it found them, apart from `rsp`.
    pub const CALLEE_SAVED: RegSet = RegSet(0b1111_0000_0010_1000);

    #[inline]
    pub const fn of(reg: Reg) -> RegSet {
        RegSet(1 << reg.index())
    }

    #[inline]
    pub fn contains(self, reg: Reg) -> bool {
        self.0 >> reg.index() & 1 != 0
    }

    #[inline]
    pub fn first(self) -> Option<Reg> {
        (self.0 != 0).then(|| Reg::at(self.0.trailing_zeros() as usize))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Reg> {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl FromIterator<Reg> for RegSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Reg>>(regs: I) -> RegSet {
        regs.into_iter().fold(RegSet::EMPTY, |set, reg| set | RegSet::of(reg))
    }
}

impl BitOr for RegSet {
    type Output = RegSet;

    #[inline]
    fn bitor(self, other: RegSet) -> RegSet {
        RegSet(self.0 | other.0)
    }
}

impl BitAnd for RegSet {
    type Output = RegSet;

    #[inline]
    fn bitand(self, other: RegSet) -> RegSet {
        RegSet(self.0 & other.0)
    }
}

impl Sub for RegSet {
    type Output = RegSet;

    #[inline]
    fn sub(self, other: RegSet) -> RegSet {
        RegSet(self.0 & !other.0)
    }
}

impl BitOrAssign for RegSet {
    #[inline]
    fn bitor_assign(&mut self, other: RegSet) {
        *self = *self | other;
    }
}

impl SubAssign for RegSet {
    #[inline]
    fn sub_assign(&mut self, other: RegSet) {
        *self = *self - other;
    }
}
