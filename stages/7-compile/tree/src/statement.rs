//! Statements. A label is a statement of its own, so a thousand `case`s in a row make a list and not a deep tree.

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::{AssemblyId, Declared, ExprId, GlobalId, Initialization, LocalId, Type};

rcc_source::id! {
    /// Something that a template's body or class declares or does, which the checker keeps to do it again.
    #[derive(Serialize, Deserialize)]
    pub struct PatternId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct StmtId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct LabelId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Every expression here is an rvalue, and a condition may have any scalar type. In C++ each is a full-expression,
/// whose temporaries end with it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum StmtKind {
    Empty,
    /// Its value, if it has one, is discarded.
    Expression(ExprId),
    /// An automatic variable comes to life. If its size is variable or it has a cleanup or a destructor, or keeps a temporary alive, it is a *guard*: there is
    /// work to do on leaving its scope. The initializer has the variable's type.
    Declare(LocalId, Option<ExprId>),
    Declared(Declared),
    /// A scope. A `for` with a declaration is a block that holds the declaration and then the loop.
    Block(List<StmtId>),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoWhile {
        body: StmtId,
        condition: ExprId,
    },
    For {
        start: Option<ExprId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: StmtId,
    },
    /// The value is a promoted integer. The labels are its `default`, if any, and then its cases in rising order.
    Switch {
        value: ExprId,
        body: StmtId,
        labels: List<LabelId>,
    },
    Label(LabelId),
    /// Leaves the scopes of all guards declared after `keeps`, or of all of them.
    Goto {
        label: LabelId,
        keeps: Option<LocalId>,
    },
    /// GNU C's `goto *address`, to any label of the function whose address is taken. It runs no cleanups.
    ComputedGoto(ExprId),
    Assembly(AssemblyId),
    Break,
    Continue,
    /// The value has the function's result type, which may be `void`. A function with another result type may
    /// return no value, or reach its end, as long as the caller does not look.
    Return(Option<ExprId>),

    // The rest are C++'s.
    /// A loop whose condition declares a variable. Each round runs `declaration`, tests, runs the body and then the
    /// step, and only then destroys the variable.
    DeclaringLoop {
        declaration: StmtId,
        condition: ExprId,
        step: Option<ExprId>,
        body: StmtId,
    },
    /// The first time that control passes: runs the initializer of a static variable in a block, if it is `Dynamic`,
    /// and arranges for its destruction.
    InitializeStatic(GlobalId),
    Try {
        body: StmtId,
        handlers: List<Handler>,
    },
    /// Starts a constructor's block: the bases, then the vtable pointers, then the members. Those that are done are
    /// destroyed if the rest of the block throws.
    InitializeSubobjects(List<Initialization>),
    /// Starts a destructor's block: sets the vtable pointers, and destroys the members and bases on every way out.
    DestroySubobjects,
    /// Only in a template.
    Pattern(PatternId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Handler {
    /// With no reference and no qualifiers. `None` for `...`.
    pub caught: Option<Type>,
    /// A `Declare`, whose initializer reads [`Caught`](crate::ExprKind::Caught).
    pub declaration: Option<StmtId>,
    pub body: StmtId,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Label {
    pub kind: LabelKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum LabelKind {
    Named {
        name: Name,
        is_address_taken: bool,
    },
    /// `case low:`, or GNU C's `case low ... high:`, with values of the switch's type and `low <= high`.
    Case {
        low: i128,
        high: i128,
    },
    Default,
}
