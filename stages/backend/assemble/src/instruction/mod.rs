//! Instructions: read in either syntax into one typed form, matched against the processor's forms, and encoded.
//!
//! The code generator needs few instructions and must be fast, so it has an encoder of its own. People write any
//! instruction, so here the forms and their encodings come from the tables of iced-x86.

mod encode;
mod forms;
mod mnemonic;
mod operand;
mod register;

use iced_x86::Register;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::Expr;
use crate::section::Tail;
use crate::statement::first_word;
use mnemonic::Reading;
use operand::{Memory, Operand, Operands};
pub use register::{dwarf_number, register_named};

/// Bytes that may be written as words before an instruction.
const PREFIXES: &[(&str, u8)] = &[
    ("lock", 0xf0),
    ("rep", 0xf3),
    ("repe", 0xf3),
    ("repz", 0xf3),
    ("repne", 0xf2),
    ("repnz", 0xf2),
    ("bnd", 0xf2),
    ("xacquire", 0xf2),
    ("xrelease", 0xf3),
    ("notrack", 0x3e),
    ("data16", 0x66),
    ("addr32", 0x67),
    ("rex64", 0x48),
    ("cs", 0x2e),
    ("ds", 0x3e),
    ("fs", 0x64),
    ("gs", 0x65),
];

impl Assembler<'_> {
    pub fn instruction(&mut self, text: &str) -> Outcome {
        self.require_bytes()?;
        if let Some(bytes) = self.encoded.get(text) {
            self.sections.append(bytes);
            return Ok(());
        }
        let (start, mentions) = (self.sections.here(), self.symbols.mentions);
        let (is_long, mut rest) = text.strip_prefix("{disp32}").map_or((false, text), |rest| (true, rest.trim_start()));
        while let (word, after) = first_word(rest)
            && let Some(&(_, byte)) = PREFIXES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
        {
            self.sections.append(&[byte]);
            rest = after;
        }
        let (word, operands) = first_word(rest);
        if word.is_empty() {
            return if rest.is_empty() {
                Ok(())
            } else {
                Err(format!("no statement can start with `{}`", first_character(rest)))
            };
        }
        let word = word.to_ascii_lowercase();
        let operands = self.operands(operands, mnemonic::is_branch(&word))?;
        match (mnemonic::jump_condition(&word), &operands.list[..]) {
            (Some(condition), [Operand::Target(target)]) if !is_long => {
                self.sections.append_tail(Tail::Jump { condition, target: target.clone() }, self.span);
                return Ok(());
            }
            _ => self.encode(&word, &operands)?,
        }
        if self.symbols.mentions == mentions && !operands.list.iter().any(|it| matches!(it, Operand::Target(_))) {
            self.encoded.insert(text.into(), self.sections.since(start).into());
        }
        Ok(())
    }
}

fn first_character(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1)]
}

/// An instruction whose mnemonic has been understood. The destination comes first, as in Intel's manuals.
struct Instruction<'a> {
    reading: &'a Reading,
    operands: &'a [Operand],
    mask: Register,
    is_zeroing: bool,
}

impl Instruction<'_> {
    fn memory(&self) -> Option<&Memory> {
        self.operands.iter().find_map(|operand| if let Operand::Memory(memory) = operand { Some(memory) } else { None })
    }
}

impl Expr {
    fn as_number(&self) -> Option<i64> {
        if let Expr::Number(number) = *self { Some(number) } else { None }
    }
}
