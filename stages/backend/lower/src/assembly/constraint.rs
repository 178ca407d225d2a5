//! What the letters of a constraint allow (GCC's manual, "Constraints for asm Operands").

use rcc_x86::{Reg, RegSet};

/// The registers that may be handed out, with the stack pointer and the frame pointer left out.
pub fn general_registers() -> RegSet {
    (0..16).map(Reg::at).filter(|&reg| reg != Reg::RSP && reg != Reg::RBP).collect()
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    In,
    /// `=`
    Out,
    /// `+`
    Both,
}

/// On the x87's stack, counted from its top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StackPlace {
    At(u8),
    Any,
}

/// Of alternatives that commas divide, the first is taken.
#[derive(Clone, Copy, Default)]
pub struct Constraint<'a> {
    pub flow: Flow,
    /// `&`: the output is written before all inputs have been read.
    pub is_early: bool,
    pub registers: RegSet,
    pub x87: Option<StackPlace>,
    pub allows_memory: bool,
    /// The least and the greatest number that may be written into the instruction.
    pub immediates: Option<(i128, i128)>,
    /// The number or the name of the output whose place this input shares.
    pub tied_to: Option<&'a str>,
    /// `@ccz`: the output is this condition of the flags.
    pub flag: Option<&'a str>,
}

impl<'a> Constraint<'a> {
    pub fn parse(text: &'a str) -> Result<Constraint<'a>, String> {
        const ANY: (i128, i128) = (i64::MIN as i128, u64::MAX as i128);
        const SIGNED_32: (i128, i128) = (i32::MIN as i128, i32::MAX as i128);
        let first = |count| (0..count).map(Reg::at).collect::<RegSet>() & general_registers();
        let (text, mut it) = (text.split(',').next().unwrap_or_default(), Constraint::default());
        for (at, letter) in text.char_indices() {
            match letter {
                '=' => it.flow = Flow::Out,
                '+' => it.flow = Flow::Both,
                '&' => it.is_early = true,
                '%' | '?' | '!' | '*' | ' ' => {}
                'r' | 'q' | 'l' | 'p' => it.registers |= general_registers(),
                'Q' => it.registers |= first(4),
                'R' => it.registers |= first(8),
                'a' | 'A' => it.registers |= RegSet::of(Reg::RAX),
                'b' => it.registers |= RegSet::of(Reg::RBX),
                'c' => it.registers |= RegSet::of(Reg::RCX),
                'd' => it.registers |= RegSet::of(Reg::RDX),
                'S' => it.registers |= RegSet::of(Reg::RSI),
                'D' => it.registers |= RegSet::of(Reg::RDI),
                'x' | 'v' => it.registers |= RegSet::SSE,
                't' => it.x87 = Some(StackPlace::At(0)),
                'u' => it.x87 = Some(StackPlace::At(1)),
                'f' => it.x87 = Some(StackPlace::Any),
                'm' | 'o' | 'V' | '<' | '>' => it.allows_memory = true,
                'g' | 'X' => {
                    it.registers |= general_registers();
                    (it.allows_memory, it.immediates) = (true, Some(SIGNED_32));
                }
                'i' | 'n' | 's' => it.immediates = Some(ANY),
                'e' => it.immediates = Some(SIGNED_32),
                'Z' => it.immediates = Some((0, u32::MAX.into())),
                'I' => it.immediates = Some((0, 31)),
                'J' => it.immediates = Some((0, 63)),
                'K' => it.immediates = Some((-128, 127)),
                'M' => it.immediates = Some((0, 3)),
                'N' => it.immediates = Some((0, 255)),
                '0'..='9' => it.tied_to = it.tied_to.or(text[at..].split(|next: char| !next.is_ascii_digit()).next()),
                '[' => return Ok(Constraint { tied_to: Some(text[at + 1..].trim_end_matches(']')), ..it }),
                '@' if let Some(flag) = text[at..].strip_prefix("@cc") => {
                    return Ok(Constraint { flag: Some(flag), ..it });
                }
                _ => return Err(format!("the constraint `{letter}` is not supported")),
            }
        }
        Ok(it)
    }
}
