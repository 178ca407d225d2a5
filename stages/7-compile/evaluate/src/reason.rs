//! Why an expression has no value at compile time.

use std::fmt;

use rcc_diagnostics::limits;
use rcc_source::Span;
use rcc_tree::GlobalId;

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
    /// Anything else that needs the program to run.
    RunTime,

    // The rest are C++'s ([expr.const]).
    NotConstexpr(GlobalId),
    Undefined(GlobalId),
    OnlyConst,
    This,
    Throw,
    Allocation,
    Destructor,
    RunTimeType,
    VirtualBase,
    Statement,
    NoReturn,
    Overflow,
    Shift,
    Reinterpret,
    Downcast,
    NullPointer,
    Unrelated,
    Dangling,
    Uninitialized,
    InactiveMember,
    MutableMember,
    ReadOnly,
    Early,
    CallDepth(u32),
    Steps(u64),
    Nesting,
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
            Reason::OutOfBounds => "it goes outside an object",
            Reason::Address => "the number behind an address is not known until the program is loaded",
            Reason::AutomaticAddress => "the address of an automatic variable is not known until run time",
            Reason::ThreadLocalAddress => "a thread-local variable has a different address in each thread",
            Reason::WeakAddress => "the address of a weak symbol may turn out to be null",
            Reason::LabelDifference => "the difference of two label addresses is not supported",
            Reason::RunTime => "its value is not known until run time",
            Reason::NotConstexpr(_) => "it calls a function that is not `constexpr`",
            Reason::Undefined(_) => "it needs a function whose definition is not complete yet",
            Reason::OnlyConst => "it reads a variable that is only `const`, and would have to be `constexpr`",
            Reason::This => "it uses `this`",
            Reason::Throw => "it throws an exception",
            Reason::Allocation => "it uses `new` or `delete`",
            Reason::Destructor => "it makes an object whose destructor would have to run",
            Reason::RunTimeType => "it asks an object for its type",
            Reason::VirtualBase => "it involves a virtual base",
            Reason::Statement => "it runs a statement that only a running program can",
            Reason::NoReturn => "it reaches the end of a function without a `return`",
            Reason::Overflow => "a result does not fit in its type",
            Reason::Shift => "it shifts too far, or shifts a negative value left",
            Reason::Reinterpret => "it reinterprets an object or a pointer",
            Reason::Downcast => "it casts an object to a derived class that it is no part of",
            Reason::NullPointer => "it follows a null pointer",
            Reason::Unrelated => "it orders pointers into different objects",
            Reason::Dangling => "it uses an object whose lifetime has ended",
            Reason::Uninitialized => "it leaves an object uninitialized",
            Reason::InactiveMember => "it uses a member of a union other than the one that was initialized",
            Reason::MutableMember => "it reads a `mutable` member",
            Reason::ReadOnly => "it changes an object that is `const`",
            Reason::Early => "it reads a member that has not been initialized yet",
            Reason::Nesting => "its calls and operators nest deeper than rcc's stack allows",
            Reason::CallDepth(limit) => {
                return write!(f, "its calls nest deeper than the limit of {limit}, which `-fconstexpr-depth=` sets");
            }
            Reason::Steps(limit) => {
                return write!(f, "it takes more than the limit of {limit} steps, which `-fconstexpr-steps=` sets");
            }
            Reason::TooDeep => {
                return write!(f, "its constants depend on one another to a depth of more than {}", limits::NESTING);
            }
            Reason::TooLarge => {
                return write!(f, "the limit on initialized data is {} GiB", limits::INITIALIZED_DATA >> 30);
            }
        })
    }
}
