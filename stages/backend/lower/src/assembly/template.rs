//! Puts the operands into a template (GCC's manual, "Extended Asm", with its x86 operand modifiers).

use rcc_ir::UNIQUE_NUMBER;
use rcc_x86::{Reg, Size, Syntax};

use super::constraint::Flow;
use super::placement::{Constant, Location, Wish, operand_called};

pub struct Template<'a> {
    pub syntax: Syntax,
    pub wishes: &'a [Wish<'a>],
    pub locations: &'a [Location],
    pub labels: &'a [&'a str],
}

/// Where the instructions jump for the label at `index` of an `asm goto`.
pub fn exit_label(index: usize) -> String {
    format!(".Lexit{index}_{UNIQUE_NUMBER}")
}

pub fn size_of_bytes(bytes: u64) -> Size {
    [Size::Byte, Size::Word, Size::Dword].into_iter().find(|&size| 1 << size as u64 == bytes).unwrap_or(Size::Qword)
}

impl Template<'_> {
    pub fn expand(&self, mut rest: &str) -> Result<String, String> {
        let mut text = String::new();
        // In `{att|intel}`, the number of the present alternative.
        let mut alternative = None;
        while let Some(next) = rest.chars().next() {
            rest = &rest[next.len_utf8()..];
            let piece = match (next, alternative) {
                ('%', _) => self.escape(&mut rest)?,
                ('{', None) | ('|' | '}', Some(_)) => {
                    alternative = (next != '}').then(|| alternative.map_or(0, |number| number + 1));
                    continue;
                }
                _ => next.into(),
            };
            if alternative.is_none_or(|number| number == self.syntax as usize) {
                text += &piece;
            }
        }
        Ok(text)
    }

    /// Reads what follows a `%`.
    fn escape(&self, rest: &mut &str) -> Result<String, String> {
        if let Some(after) = rest.strip_prefix(['%', '{', '|', '}', '=']) {
            return Ok(std::mem::replace(rest, after)[..1].replace('=', &UNIQUE_NUMBER.to_string()));
        }
        let modifier = rest.chars().next().filter(char::is_ascii_alphabetic);
        let after = &rest[usize::from(modifier.is_some())..];
        let reference;
        (reference, *rest) = match after.strip_prefix('[').and_then(|after| after.split_once(']')) {
            Some(named) => named,
            None => after.split_at(after.find(|next: char| !next.is_ascii_digit()).unwrap_or(after.len())),
        };
        if reference.is_empty() {
            return Err("in an `asm` with operands, `%` starts an operand, so write a register as `%%eax`".into());
        }
        let found = match modifier {
            Some('l') => self.label(reference).map(|index| Ok(exit_label(index))),
            _ => operand_called(self.wishes, reference).map(|index| self.operand(index, modifier)),
        };
        found.ok_or_else(|| format!("this `asm` has no operand `{reference}`"))?
    }

    /// Labels are numbered after the operands, among which a `+` counts twice.
    fn label(&self, reference: &str) -> Option<usize> {
        let first = self.wishes.len() + self.wishes.iter().filter(|wish| wish.constraint.flow == Flow::Both).count();
        match reference.parse::<usize>() {
            Ok(number) => number.checked_sub(first).filter(|&index| index < self.labels.len()),
            Err(_) => self.labels.iter().position(|&name| name == reference),
        }
    }

    fn operand(&self, index: usize, modifier: Option<char>) -> Result<String, String> {
        let bytes = match modifier {
            Some('b' | 'h') => 1,
            Some('w') => 2,
            Some('k') => 4,
            Some('q' | 'a') => 8,
            None | Some('c' | 'P' | 'p' | 'n' | 'z' | 'H' | 'x' | 'V') => self.wishes[index].size,
            Some(other) => return Err(format!("the operand modifier `%{other}` is not supported")),
        };
        let (size, is_att) = (size_of_bytes(bytes), self.syntax == Syntax::Att);
        let att = |text| if is_att { text } else { "" };
        Ok(match (&self.locations[index], modifier) {
            (_, Some('z')) => att(["b", "w", "l", "q"][size as usize]).into(),
            (&Location::Register(reg), Some('h')) => {
                let name = ["ah", "ch", "dh", "bh"].get(reg.index()).ok_or("`%h` needs the constraint `Q`")?;
                format!("{}{name}", att("%"))
            }
            (&Location::Register(reg), Some('a')) => self.memory(reg, 0, 0),
            (Location::Register(reg), Some('V')) => reg.name(size).to_string(),
            (Location::Register(reg), _) => format!("{}{}", att("%"), reg.name(size)),
            (&Location::Memory(reg), _) => self.memory(reg, if modifier == Some('H') { 8 } else { 0 }, bytes),
            (Location::X87(position), _) => format!("{}st({position})", att("%")),
            (Location::Immediate(Constant::Number(number)), Some('n')) => (-number).to_string(),
            (Location::Immediate(constant), _) => {
                let is_bare = matches!(modifier, Some('c' | 'P' | 'p' | 'a'));
                match constant {
                    Constant::Number(number) => format!("{}{number}", if is_bare { "" } else { att("$") }),
                    Constant::Symbol(name) if is_bare => name.clone(),
                    Constant::Symbol(name) => format!("{}{name}", if is_att { "$" } else { "OFFSET " }),
                }
            }
            (Location::Flag(_), _) => return Err("an output that is a flag cannot stand in the template".into()),
        })
    }

    fn memory(&self, base: Reg, offset: u8, bytes: u64) -> String {
        let base = base.name(Size::Qword);
        let width = ["BYTE", "WORD", "DWORD", "QWORD", "XMMWORD"].iter().zip([1, 2, 4, 8, 16]).find(|it| it.1 == bytes);
        match (self.syntax, width) {
            (Syntax::Att, _) => format!("{offset}(%{base})"),
            (Syntax::Intel, Some((width, _))) => format!("{width} PTR [{base}+{offset}]"),
            (Syntax::Intel, None) => format!("[{base}+{offset}]"),
        }
    }
}
