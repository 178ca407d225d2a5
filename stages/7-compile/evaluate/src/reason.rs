//! Why an expression has no value at compile time.

use std::fmt;

use rcc_diagnostics::limits;
use rcc_source::Span;

/// The first part of an expression that could not be evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotConstant {
    pub span: Span,
    pub reason: Reason,
}

/// Displays as a whole clause, to follow "but" or a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The expression holds an error node, so there is nothing more to say.
    AlreadyReported,
    Call,
    Variable,
    Volatile,
    SideEffect,
    Statements,
    /// C17 6.6p3
    Comma,
    VariableSize,
    DivisionByZero,
    NegativeShift,
    NotAnInteger,
    OutOfBounds,
    /// The number behind an address is needed.
    Address,
    AutomaticAddress,
    ThreadLocalAddress,
    WeakAddress,
    LabelDifference,
    TooDeep,
    TooLarge,
}

impl Reason {
    pub(crate) fn at(self, span: Span) -> NotConstant {
        NotConstant { span, reason: self }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::AlreadyReported => "it has an error",
            Reason::Call => "it calls a function",
            Reason::Variable => "it reads a variable",
            Reason::Volatile => "it reads a `volatile` object",
            Reason::SideEffect => "it changes an object",
            Reason::Statements => "it runs statements",
            Reason::Comma => "it uses the comma operator",
            Reason::VariableSize => "the size of a variable length array is not known until run time",
            Reason::DivisionByZero => "it divides by zero",
            Reason::NegativeShift => "it shifts by a negative count",
            Reason::NotAnInteger => "it is not an integer",
            Reason::OutOfBounds => "it reads outside an object",
            Reason::Address => "the number behind an address is not known until the program is loaded",
            Reason::AutomaticAddress => "the address of an automatic variable is not known until run time",
            Reason::ThreadLocalAddress => "a thread-local variable has a different address in each thread",
            Reason::WeakAddress => "the address of a weak symbol may turn out to be null",
            Reason::LabelDifference => "the difference of two label addresses is not supported",
            Reason::TooDeep => {
                return write!(f, "its constants depend on one another to a depth of more than {}", limits::NESTING);
            }
            Reason::TooLarge => {
                return write!(f, "the limit on initialized data is {} GiB", limits::INITIALIZED_DATA >> 30);
            }
        })
    }
}
