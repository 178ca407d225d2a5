//! Statements. A label is a statement of its own, so a thousand `case`s in a row make a list and not a deep tree.

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::{AssemblyId, Declared, ExprId, LocalId};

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

/// Every expression here is an rvalue, and a condition may have any scalar type.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum StmtKind {
    Empty,
    /// Its value, if it has one, is discarded.
    Expression(ExprId),
    /// An automatic variable comes to life. If its size is variable or it has a cleanup, it is a *guard*: there is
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
