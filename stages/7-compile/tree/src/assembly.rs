//! GNU C's `asm` statements. What the strings say is the back end's business.

use rcc_source::{List, Name};
use serde::{Deserialize, Serialize};

use crate::{ExprId, StmtId};

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct AssemblyId;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Assembly {
    pub template: Name,
    pub form: AssemblyForm,
    pub parts: List<AssemblyPart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AssemblyForm {
    /// With no colon. The template is copied as it is.
    Basic,
    /// In the template, `%` starts an operand.
    Extended,
}

/// One item of the lists after the template, in the order of the source.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum AssemblyPart {
    /// An lvalue.
    Output(AssemblyOperand),
    /// An rvalue.
    Input(AssemblyOperand),
    /// A register that the instructions change, `memory` or `cc`.
    Clobber(Name),
    /// Where `asm goto` may go, and the `goto` that leads there.
    Label(Name, StmtId),
}

/// `[name] "constraint" (expression)`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AssemblyOperand {
    pub name: Option<Name>,
    pub constraint: Name,
    pub expression: ExprId,
    /// For a variable that is declared as `register long n asm("r10")`.
    pub register: Option<Name>,
}
