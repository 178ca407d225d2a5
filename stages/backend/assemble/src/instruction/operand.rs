//! Operands, and how each syntax writes them.

use iced_x86::Register;
use pest::iterators::Pair;

use super::register_named;
use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::{Expr, Operator};
use crate::syntax::{Rule, Syntax, parse};

#[derive(Clone)]
pub enum Operand {
    Register(Register),
    Immediate(Expr),
    Memory(Memory),
    /// Where a jump or a call goes.
    Target(Expr),
}

/// `segment:displacement(base, index, scale)`, where a register may be [`Register::None`].
#[derive(Clone)]
pub struct Memory {
    pub segment: Register,
    pub base: Register,
    pub index: Register,
    pub scale: i64,
    pub displacement: Expr,
    /// In bytes, from `DWORD PTR`.
    pub width: Option<usize>,
    /// `{1to8}`
    pub is_broadcast: bool,
}

/// The destination comes first.
pub struct Operands {
    pub list: Vec<Operand>,
    /// `{%k1}`
    pub mask: Register,
    /// `{z}`
    pub is_zeroing: bool,
}

const WIDTHS: &[(&str, usize)] = &[
    ("byte", 1),
    ("word", 2),
    ("dword", 4),
    ("qword", 8),
    ("tbyte", 10),
    ("oword", 16),
    ("xmmword", 16),
    ("ymmword", 32),
    ("zmmword", 64),
];

impl Memory {
    fn new() -> Memory {
        let (none, displacement) = (Register::None, Expr::Number(0));
        Memory { segment: none, base: none, index: none, scale: 1, displacement, width: None, is_broadcast: false }
    }

    /// Whether only a displacement is written.
    fn is_bare(&self) -> bool {
        [self.segment, self.base, self.index] == [Register::None; 3] && self.width.is_none()
    }

    /// Sorts one term of an Intel address into its place.
    fn add(&mut self, term: Expr) -> Outcome {
        let (register, scale) = match term {
            Expr::Register(register) => (register, None),
            Expr::Binary(operator, operands) if mentions_register(&operands[0]) || mentions_register(&operands[1]) => {
                match (operator, *operands) {
                    (Operator::Add, [left, right]) => return self.add(left).and_then(|()| self.add(right)),
                    (Operator::Subtract, [left, right]) if !mentions_register(&right) => {
                        return self.add(left).and_then(|()| self.add(Expr::binary(operator, Expr::Number(0), right)?));
                    }
                    (
                        Operator::Multiply,
                        [Expr::Register(it), Expr::Number(by)] | [Expr::Number(by), Expr::Register(it)],
                    ) => (it, Some(by)),
                    _ => {
                        return Err(
                            "an address is a base register, plus an index times a number, plus a constant".into()
                        );
                    }
                }
            }
            _ => {
                self.displacement =
                    Expr::binary(Operator::Add, std::mem::replace(&mut self.displacement, Expr::Number(0)), term)?;
                return Ok(());
            }
        };
        match (self.base, self.index, scale) {
            (Register::None, _, None) if register < Register::XMM0 => self.base = register,
            (base, Register::None, None) if register == Register::RSP => (self.base, self.index) = (register, base),
            (_, Register::None, _) => (self.index, self.scale) = (register, scale.unwrap_or(1)),
            _ => return Err("an address has at most two registers".into()),
        }
        Ok(())
    }
}

fn mentions_register(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(_, operands) => operands.iter().any(mentions_register),
        other => matches!(other, Expr::Register(_)),
    }
}

impl Assembler<'_> {
    pub(super) fn operands(&mut self, text: &str, is_branch: bool) -> Outcome<Operands> {
        let mut operands = Operands { list: Vec::new(), mask: Register::None, is_zeroing: false };
        for pair in parse(if self.syntax == Syntax::Att { Rule::att_operands } else { Rule::intel_operands }, text)? {
            let decorations = pair.clone().into_inner().filter(|part| part.as_rule() == Rule::decoration);
            let mut operand = match self.syntax {
                Syntax::Att => self.att_operand(pair, is_branch)?,
                Syntax::Intel => self.intel_operand(pair, is_branch)?,
            };
            for decoration in decorations {
                match (decoration.as_str().trim_matches(['{', '}']), &mut operand) {
                    ("z", _) => operands.is_zeroing = true,
                    (count, Operand::Memory(memory)) if count.starts_with("1to") => memory.is_broadcast = true,
                    (other, _) => {
                        operands.mask = register_named(other).map_err(|_| format!("`{{{other}}}` is not supported"))?
                    }
                }
            }
            // A number that is known by now can have a shorter encoding.
            if let Operand::Immediate(expr) | Operand::Memory(Memory { displacement: expr, .. }) = &mut operand
                && let Ok(number) = self.constant(expr)
            {
                *expr = Expr::Number(number);
            }
            operands.list.push(operand);
        }
        if self.syntax == Syntax::Att {
            operands.list.reverse();
        }
        Ok(operands)
    }

    fn att_operand(&mut self, pair: Pair<Rule>, mut is_direct: bool) -> Outcome<Operand> {
        let (mut memory, is_address) = (Memory::new(), pair.as_str().contains("(%") || pair.as_str().contains("( %"));
        for part in pair.into_inner() {
            let (rule, text) = (part.as_rule(), part.as_str());
            let mut inner = part.into_inner();
            match rule {
                Rule::indirect => is_direct = false,
                Rule::immediate => return self.expression(inner).map(Operand::Immediate),
                Rule::register if !is_address => return register_named(text).map(Operand::Register),
                // The port of `in` and `out`.
                Rule::register if text == "%dx" => return Ok(Operand::Register(Register::DX)),
                Rule::register => memory.base = register_named(text)?,
                Rule::segment => memory.segment = register_named(inner.as_str())?,
                Rule::expression => memory.displacement = self.expression(inner)?,
                Rule::index => {
                    memory.index = register_named(inner.next().map_or("", |register| register.as_str()))?;
                    if inner.peek().is_some() {
                        let scale = self.expression(inner)?;
                        memory.scale = self.constant(&scale)?;
                    }
                }
                _ => {}
            }
        }
        Ok(if is_direct && memory.is_bare() { Operand::Target(memory.displacement) } else { Operand::Memory(memory) })
    }

    /// A symbol means the memory that it labels, unless `OFFSET` stands before it.
    fn intel_operand(&mut self, pair: Pair<Rule>, is_branch: bool) -> Outcome<Operand> {
        let (mut memory, has_brackets) = (Memory::new(), pair.as_str().contains('['));
        let mut is_offset = false;
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::width => {
                    let name = part.into_inner().as_str();
                    let width = WIDTHS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
                    memory.width = Some(width.ok_or_else(|| format!("there is no size `{name}`"))?.1);
                }
                Rule::offset => is_offset = true,
                Rule::intel_segment => memory.segment = register_named(part.as_str().trim_end_matches(':'))?,
                Rule::intel_sum => match self.expression_in(part.into_inner(), Syntax::Intel)? {
                    Expr::Register(register) if !has_brackets => return Ok(Operand::Register(register)),
                    sum => memory.add(sum)?,
                },
                _ => {}
            }
        }
        let is_number =
            !has_brackets && memory.segment == Register::None && self.constant(&memory.displacement).is_ok();
        Ok(if is_branch && !has_brackets && memory.is_bare() {
            Operand::Target(memory.displacement)
        } else if is_offset || is_number {
            Operand::Immediate(memory.displacement)
        } else {
            Operand::Memory(memory)
        })
    }
}
