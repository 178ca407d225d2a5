//! Statements (C17 6.8).

mod assembly;
mod block;
mod body;
mod control;
mod exception;
mod jump;
mod range_for;
mod switch;

pub use block::{Block, Checkpoint};
pub use exception::{ClosedHandler, OpenHandler, TryKind};
use foldhash::HashMap;
use jump::{Barriers, Jump};
pub use range_for::RangeFor;
use rcc_source::{Name, Span};
use rcc_tree::{GlobalId, LabelId, StmtId, Type};
use switch::Switch;

use crate::Checker;

/// What the checker knows about the function whose body it is in. Apart from the open scopes, no other part of
/// the checker depends on that, so this can be set aside and resumed.
pub(crate) struct Function {
    pub name: Name,
    /// `None` after an error.
    pub global: Option<GlobalId>,
    pub result: Type,
    pub is_variadic: bool,
    pub is_wrapper: bool,
    pub first_static: Option<Span>,
    /// The loops and switches around the current statement, outermost first.
    enclosing: Vec<Breakable>,
    /// The statements of the blocks that are still open, outermost first.
    statements: Vec<StmtId>,
    labels: HashMap<Name, LabelId>,
    /// From GNU C's `__label__`, innermost last.
    local_labels: Vec<(Name, LabelId)>,
    barriers: Barriers,
    jumps: Vec<Jump>,
    /// Where a lambda or a local class names a constant of the function around it.
    pub outer_constants: Vec<(rcc_tree::ExprId, rcc_tree::LocalId)>,
    /// The last expression statement, after and before its value was discarded.
    last_discarded: Option<(rcc_tree::ExprId, rcc_tree::ExprId)>,
    cxx: Option<body::CxxFunction>,
}

enum Breakable {
    Loop,
    Switch(Switch),
}

impl Function {
    pub fn new(name: Name, global: Option<GlobalId>, result: Type, is_variadic: bool) -> Function {
        Function {
            name,
            global,
            result,
            is_variadic,
            is_wrapper: false,
            first_static: None,
            enclosing: Vec::new(),
            statements: Vec::new(),
            labels: HashMap::default(),
            local_labels: Vec::new(),
            barriers: Barriers::default(),
            jumps: Vec::new(),
            cxx: None,
            outer_constants: Vec::new(),
            last_discarded: None,
        }
    }
}

impl Checker<'_> {
    pub(crate) fn current_function(&mut self) -> &mut Function {
        self.function.as_mut().expect("the parser finds statements only in a function's body")
    }
}
