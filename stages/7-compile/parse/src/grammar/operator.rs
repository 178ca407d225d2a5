//! Which operator each token is, and how tightly it binds.

use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::Operator;
use rcc_tree::{BinaryOp, ComplexPart, Direction, LogicalOp, UnaryOp};

use crate::token::Kind;

#[derive(Clone, Copy)]
pub enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
}

/// The rule for each precedence, from the loosest binding to the tightest.
pub const RULES: [&str; 10] = [
    "logical-OR-expression",
    "logical-AND-expression",
    "inclusive-OR-expression",
    "exclusive-OR-expression",
    "AND-expression",
    "equality-expression",
    "relational-expression",
    "shift-expression",
    "additive-expression",
    "multiplicative-expression",
];

/// A binary operator, and its place in [`RULES`].
#[inline]
pub fn infix(kind: Kind) -> Option<(Infix, usize)> {
    use {BinaryOp::*, Infix::*};
    let Kind::Punct(punct) = kind else { return None };
    Some(match punct {
        Punct::PipePipe => (Logical(LogicalOp::Or), 0),
        Punct::AmpAmp => (Logical(LogicalOp::And), 1),
        Punct::Pipe => (Binary(Or), 2),
        Punct::Caret => (Binary(Xor), 3),
        Punct::Amp => (Binary(And), 4),
        Punct::EqualEqual => (Binary(Equal), 5),
        Punct::BangEqual => (Binary(NotEqual), 5),
        Punct::Less => (Binary(Less), 6),
        Punct::Greater => (Binary(Greater), 6),
        Punct::LessEqual => (Binary(LessOrEqual), 6),
        Punct::GreaterEqual => (Binary(GreaterOrEqual), 6),
        Punct::LessLess => (Binary(ShiftLeft), 7),
        Punct::GreaterGreater => (Binary(ShiftRight), 7),
        Punct::Plus => (Binary(Add), 8),
        Punct::Minus => (Binary(Subtract), 8),
        Punct::Star => (Binary(Multiply), 9),
        Punct::Slash => (Binary(Divide), 9),
        Punct::Percent => (Binary(Remainder), 9),
        _ => return None,
    })
}

/// The operator in a compound assignment.
#[inline]
pub fn updating(kind: Kind) -> Option<BinaryOp> {
    let Kind::Punct(punct) = kind else { return None };
    Some(match punct {
        Punct::StarEqual => BinaryOp::Multiply,
        Punct::SlashEqual => BinaryOp::Divide,
        Punct::PercentEqual => BinaryOp::Remainder,
        Punct::PlusEqual => BinaryOp::Add,
        Punct::MinusEqual => BinaryOp::Subtract,
        Punct::LessLessEqual => BinaryOp::ShiftLeft,
        Punct::GreaterGreaterEqual => BinaryOp::ShiftRight,
        Punct::AmpEqual => BinaryOp::And,
        Punct::CaretEqual => BinaryOp::Xor,
        Punct::PipeEqual => BinaryOp::Or,
        _ => return None,
    })
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Unary(UnaryOp),
    Dereference,
    AddressOf,
    Step(Direction),
    Part(ComplexPart),
}

#[inline]
pub fn prefix(kind: Kind) -> Option<Prefix> {
    Some(match kind {
        Kind::Punct(Punct::Plus) => Prefix::Unary(UnaryOp::Plus),
        Kind::Punct(Punct::Minus) => Prefix::Unary(UnaryOp::Negate),
        Kind::Punct(Punct::Tilde) => Prefix::Unary(UnaryOp::Complement),
        Kind::Punct(Punct::Bang) => Prefix::Unary(UnaryOp::Not),
        Kind::Punct(Punct::Star) => Prefix::Dereference,
        Kind::Punct(Punct::Amp) => Prefix::AddressOf,
        Kind::Punct(Punct::PlusPlus) => Prefix::Step(Direction::Up),
        Kind::Punct(Punct::MinusMinus) => Prefix::Step(Direction::Down),
        Kind::Keyword(Keyword::Real) => Prefix::Part(ComplexPart::Real),
        Kind::Keyword(Keyword::Imag) => Prefix::Part(ComplexPart::Imaginary),
        _ => return None,
    })
}

/// The operator as C++ knows it, before its operands have decided whether it is overloaded.
pub fn operator(kind: Kind) -> Option<Operator> {
    use {Operator as O, Punct::*};
    let Kind::Punct(punct) = kind else { return None };
    Some(match punct {
        Plus => O::Plus,
        Minus => O::Minus,
        Star => O::Star,
        Slash => O::Slash,
        Percent => O::Percent,
        Caret => O::Caret,
        Amp => O::Amp,
        Pipe => O::Pipe,
        LessLess => O::ShiftLeft,
        GreaterGreater => O::ShiftRight,
        PlusEqual => O::PlusAssign,
        MinusEqual => O::MinusAssign,
        StarEqual => O::StarAssign,
        SlashEqual => O::SlashAssign,
        PercentEqual => O::PercentAssign,
        CaretEqual => O::CaretAssign,
        AmpEqual => O::AmpAssign,
        PipeEqual => O::PipeAssign,
        LessLessEqual => O::ShiftLeftAssign,
        GreaterGreaterEqual => O::ShiftRightAssign,
        Equal => O::Assign,
        EqualEqual => O::Equal,
        BangEqual => O::NotEqual,
        Less => O::Less,
        Greater => O::Greater,
        LessEqual => O::LessOrEqual,
        GreaterEqual => O::GreaterOrEqual,
        AmpAmp => O::And,
        PipePipe => O::Or,
        Bang => O::Not,
        Tilde => O::Tilde,
        PlusPlus => O::Increment,
        MinusMinus => O::Decrement,
        Comma => O::Comma,
        DotStar => O::DotStar,
        ArrowStar => O::ArrowStar,
        Arrow => O::Arrow,
        _ => return None,
    })
}
