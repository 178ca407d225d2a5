//! The block of memory through which an `asm` gets and gives its operands, and the moves that surround its text.

use std::fmt::{Display, Write};

use rcc_ir::UNIQUE_NUMBER;
use rcc_x86::{Reg, RegSet, Size};

use super::constraint::Flow;
use super::placement::{Location, Placement, Wish};
use super::template::{exit_label, size_of_bytes};

/// The block has one cell for each operand, then one for the label that was taken, then one for each saved register.
pub const CELL: usize = 16;

pub struct Exchange<'a> {
    pub wishes: &'a [Wish<'a>],
    pub placement: &'a Placement,
    pub labels: usize,
    /// How many registers of the x87 are listed as clobbered, which says that the instructions pop them.
    pub popped: usize,
}

impl Exchange<'_> {
    pub fn size(&self) -> u64 {
        let needs_block = self.labels > 0 || !self.wishes.is_empty() || self.saved().count() > 0;
        if needs_block { (CELL * (self.wishes.len() + 1 + self.saved().count())) as u64 } else { 0 }
    }

    /// The whole text, which starts with the block's address in `rdi` and keeps what a called function keeps.
    pub fn around(&self, instructions: &str) -> String {
        let (mut text, base) = (String::new(), self.placement.base);
        let mut line = |line: &dyn Display| _ = writeln!(text, "\t{line}");
        for (reg, index) in self.saved() {
            line(&format_args!("movq\t{}, {}(%rdi)", whole(reg), CELL * index));
        }
        if base != Reg::RDI && self.size() > 0 {
            line(&format_args!("movq\t%rdi, {}", whole(base)));
        }
        let mut inputs: Vec<_> = self.by_stack_position(Flow::Out).collect();
        inputs.reverse();
        inputs.into_iter().filter_map(|index| self.load(index)).for_each(|load| line(&load));
        line(&instructions);
        self.exits().iter().for_each(|exit| line(exit));
        self.by_stack_position(Flow::In).filter_map(|index| self.store(index)).for_each(|store| line(&store));
        (0..self.left_on_x87()).for_each(|_| line(&"fstp\t%st(0)"));
        let (last, others): (Vec<_>, _) = self.saved().partition(|&(reg, _)| reg == base);
        for (reg, index) in others.into_iter().chain(last) {
            line(&format_args!("movq\t{}, {}", self.cell(index), whole(reg)));
        }
        text
    }

    /// The registers that a caller expects back, each with its cell.
    fn saved(&self) -> impl Iterator<Item = (Reg, usize)> {
        (self.placement.touched - RegSet::CALLER_SAVED).iter().zip(self.wishes.len() + 1..)
    }

    /// The operands whose flow is not `except`, those of the x87 from the top of its stack down.
    fn by_stack_position(&self, except: Flow) -> impl Iterator<Item = usize> {
        let depth = |&index: &usize| if let Location::X87(depth) = self.placement.locations[index] { depth } else { 0 };
        let is_moved = move |&index: &usize| {
            self.wishes[index].constraint.flow != except
                || matches!(self.placement.locations[index], Location::Memory(_))
        };
        let mut moved: Vec<_> = (0..self.wishes.len()).filter(is_moved).collect();
        moved.sort_by_key(depth);
        moved.into_iter()
    }

    fn left_on_x87(&self) -> usize {
        let stays = |(wish, location): &(&Wish, &Location)| {
            matches!(location, Location::X87(_))
                && wish.constraint.flow == Flow::In
                && wish.constraint.tied_to.is_none()
        };
        self.wishes.iter().zip(&self.placement.locations).filter(stays).count().saturating_sub(self.popped)
    }

    /// Each label of an `asm goto` notes its number, counted from 1, and joins the way out.
    fn exits(&self) -> Vec<String> {
        let (end, cell) = (format!(".Lend_{UNIQUE_NUMBER}"), self.cell(self.wishes.len()));
        let exit = |index| [format!("jmp\t{end}"), format!("{}: movl\t${}, {cell}", exit_label(index), index + 1)];
        (0..self.labels).flat_map(exit).chain((self.labels > 0).then(|| format!("{end}:"))).collect()
    }

    fn load(&self, index: usize) -> Option<String> {
        let (cell, bytes) = (self.cell(index), self.wishes[index].size);
        Some(match self.placement.locations[index] {
            Location::Register(reg) if reg.is_sse() => format!("{}\t{cell}, {}", sse_move(bytes), whole(reg)),
            Location::Register(reg) if bytes < 8 => {
                let mnemonic = ["movzbl", "movzwl", "movl"][size_of_bytes(bytes) as usize];
                format!("{mnemonic}\t{cell}, %{}", reg.name(Size::Dword))
            }
            Location::Register(reg) | Location::Memory(reg) => format!("movq\t{cell}, {}", whole(reg)),
            Location::X87(_) => format!("fld{}\t{cell}", x87_suffix(bytes)),
            Location::Immediate(_) | Location::Flag(_) => return None,
        })
    }

    fn store(&self, index: usize) -> Option<String> {
        let (cell, bytes) = (self.cell(index), self.wishes[index].size);
        Some(match &self.placement.locations[index] {
            &Location::Register(reg) if reg.is_sse() => format!("{}\t{}, {cell}", sse_move(bytes), whole(reg)),
            &Location::Register(reg) => format!("movq\t{}, {cell}", whole(reg)),
            Location::X87(_) => format!("fstp{}\t{cell}", x87_suffix(bytes)),
            Location::Flag(condition) => format!("movq\t$0, {cell}; set{condition}\t{cell}"),
            Location::Memory(_) | Location::Immediate(_) => return None,
        })
    }

    fn cell(&self, index: usize) -> String {
        format!("{}({})", CELL * index, whole(self.placement.base))
    }
}

fn whole(reg: Reg) -> String {
    format!("%{}", reg.name(Size::Qword))
}

fn sse_move(bytes: u64) -> &'static str {
    match bytes {
        4 => "movd",
        8 => "movq",
        _ => "movups",
    }
}

fn x87_suffix(bytes: u64) -> char {
    match bytes {
        4 => 's',
        8 => 'l',
        _ => 't',
    }
}
