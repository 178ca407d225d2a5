//! From the grammar's matches to expressions and the arguments of directives.

use std::sync::LazyLock;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::{Expr, Modifier, Operator};
use crate::instruction::register_named;

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Att,
    Intel,
}

/// An expression is walked by recursion.
const MOST_OPERATORS: usize = 1000;

/// Unlike C's, the bitwise operators bind more tightly than `+`.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Rule::logical))
        .op(left(Rule::comparison))
        .op(left(Rule::additive) | left(Rule::next_bracket))
        .op(left(Rule::bitwise))
        .op(left(Rule::multiplicative))
        .op(Op::prefix(Rule::prefix))
        .op(Op::postfix(Rule::modifier))
});

pub fn parse(rule: Rule, text: &str) -> Outcome<impl Iterator<Item = Pair<'_, Rule>>> {
    let is_operator = |byte: &u8| b"([+-*/%~!<>=&|^".contains(byte);
    let is_too_long = |part: &str| !part.contains('"') && part.bytes().filter(is_operator).count() > MOST_OPERATORS;
    if text.len() > MOST_OPERATORS && text.split(',').any(is_too_long) {
        return Err(format!("this expression passes the limit of {MOST_OPERATORS} operators"));
    }
    let pairs = Grammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        match text[at..].chars().take(24).collect::<String>() {
            rest if rest.is_empty() => "this statement ends too soon".to_owned(),
            rest => format!("`{rest}` makes no sense here"),
        }
    })?;
    Ok(pairs.filter(|pair| pair.as_rule() != Rule::EOI))
}

/// One argument of a directive, still unread: only the directive knows whether a name is a symbol's.
#[derive(Clone)]
pub struct Argument<'t>(Pair<'t, Rule>);

pub fn arguments(text: &str) -> Outcome<Vec<Argument<'_>>> {
    Ok(parse(Rule::arguments, text)?.map(Argument).filter(|_| !text.is_empty()).collect())
}

impl<'t> Argument<'t> {
    pub fn text(&self) -> &'t str {
        self.0.as_str().trim()
    }

    /// The bytes of each of its adjacent strings.
    pub fn strings(&self) -> Outcome<Vec<Vec<u8>>> {
        let string = |pair: Pair<Rule>| (pair.as_rule() == Rule::string).then(|| unescaped(pair.as_str()));
        let strings: Option<Vec<_>> = self.0.clone().into_inner().map(string).collect();
        strings.filter(|all| !all.is_empty()).ok_or_else(|| "a string in quotes is needed here".into())
    }
}

/// A name, which may stand in quotes.
pub fn unquoted(name: &str) -> Outcome<String> {
    let name = if name.starts_with('"') { String::from_utf8_lossy(&unescaped(name)).into() } else { name.to_owned() };
    if name.is_empty() || name.contains('\0') { Err("a name is needed here".into()) } else { Ok(name) }
}

/// The bytes of a string or a character, after its opening quote and up to any closing one.
fn unescaped(literal: &str) -> Vec<u8> {
    let (quote, inside) = literal.split_at(1);
    let mut rest = inside.strip_suffix(quote).filter(|it| !it.is_empty() || quote == "\"").unwrap_or(inside).as_bytes();
    let mut bytes = Vec::new();
    let number = |digits: &[u8], radix, most| {
        let values = digits.iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
        values.fold((0_u8, 0), |(value, count), digit| (value.wrapping_mul(radix as u8) + digit as u8, count + 1))
    };
    while let [first, after @ ..] = rest {
        let (byte, length) = match (first, after) {
            (b'\\', [b'0'..=b'7', ..]) => number(after, 8, 3),
            (b'\\', [b'x' | b'X', digits @ ..]) => {
                Some(number(digits, 16, usize::MAX)).map_or((0, 0), |(it, n)| (it, n + 1))
            }
            (b'\\', [letter, ..]) => {
                (b"bfnrtv".iter().position(|it| it == letter).map_or(*letter, |at| b"\x08\x0c\n\r\t\x0b"[at]), 1)
            }
            _ => (*first, 0),
        };
        bytes.push(byte);
        rest = &after[length..];
    }
    bytes
}

pub fn integer(text: &str) -> Outcome<u128> {
    // The suffixes of C's constants reach assembly through shared headers.
    let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let value = match digits.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u128::from_str_radix(digits, 16),
        Some(("0b" | "0B", digits)) => u128::from_str_radix(digits, 2),
        _ => u128::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    value.map_err(|_| format!("`{text}` is not a number"))
}

impl Assembler<'_> {
    pub fn argument(&mut self, argument: &Argument) -> Outcome<Expr> {
        match argument.0.clone().into_inner().next() {
            Some(pair) if pair.as_rule() == Rule::expression => self.expression(pair.into_inner()),
            Some(pair) if pair.as_rule() == Rule::string => self.primary(pair, Syntax::Att),
            _ => Err("an expression is needed here".into()),
        }
    }

    pub fn number(&mut self, argument: &Argument) -> Outcome<i64> {
        let expr = self.argument(argument)?;
        self.constant(&expr)
    }

    /// The number that all of `text` comes to.
    pub fn number_in(&mut self, text: &str) -> Outcome<i64> {
        match &arguments(text)?[..] {
            [only] => self.number(only),
            _ => Err("one number is needed here".into()),
        }
    }

    pub fn expression(&mut self, pairs: Pairs<Rule>) -> Outcome<Expr> {
        self.expression_in(pairs, Syntax::Att)
    }

    pub fn expression_in(&mut self, pairs: Pairs<Rule>, syntax: Syntax) -> Outcome<Expr> {
        let mut parser = PRECEDENCE
            .map_primary(|pair| self.primary(pair, syntax))
            .map_prefix(|operator, operand| match operator.as_str() {
                "-" => Expr::binary(Operator::Subtract, Expr::Number(0), operand?),
                "~" => Expr::binary(Operator::Xor, Expr::Number(-1), operand?),
                "!" => Expr::binary(
                    Operator::Subtract,
                    Expr::Number(0),
                    Expr::binary(Operator::Equal, operand?, Expr::Number(0))?,
                ),
                _ => operand,
            })
            .map_postfix(|operand, suffix| match (operand?, Modifier::named(&suffix.as_str()[1..])) {
                (Expr::Symbol(symbol, _), Some(modifier)) => Ok(Expr::Symbol(symbol, modifier)),
                (_, Some(_)) => Err(format!("`{}` must follow a symbol", suffix.as_str())),
                (_, None) => Err(format!("the relocation `{}` is not supported", suffix.as_str())),
            })
            .map_infix(|left, operator, right| {
                Expr::binary(Operator::spelled(operator.as_str().trim()), left?, right?)
            });
        parser.parse(pairs)
    }

    fn primary(&mut self, pair: Pair<Rule>, syntax: Syntax) -> Outcome<Expr> {
        let text = pair.as_str();
        let symbol = match pair.as_rule() {
            Rule::expression | Rule::intel_sum => return self.expression_in(pair.into_inner(), syntax),
            Rule::number => {
                let number = u64::try_from(integer(text)?).map_err(|_| format!("`{text}` needs more than 64 bits"))?;
                return Ok(Expr::Number(number as i64));
            }
            Rule::character => return Ok(Expr::Number(unescaped(text).first().copied().unwrap_or(0).into())),
            Rule::register | Rule::bare_slot => return register_named(text).map(Expr::Register),
            Rule::name
                if syntax == Syntax::Intel
                    && let Ok(register) = register_named(text) =>
            {
                return Ok(Expr::Register(register));
            }
            Rule::local_label => self.symbols.numbered(text, self.span)?,
            _ if text == "." => self.mark(),
            _ => self.symbol(&unquoted(text)?),
        };
        Ok(Expr::Symbol(symbol, Modifier::None))
    }
}
