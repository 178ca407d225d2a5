//! What a pass is given beside its function: facts about the rest of the unit, and a place for its reasons.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use rcc_ir::{BlockId, CallId, Function, Op, SlotId, SymbolId, Value};

use crate::analysis::effects::Effects;
use crate::facts::Facts;
use crate::passes::library::Routine;
use crate::{Level, Program};

/// What a reason is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Value(Value),
    Block(BlockId),
    Terminator(BlockId),
    Slot(SlotId),
}

/// The end of each reason that holds only for programs whose behaviour is defined.
pub const RELIES_ON_UNDEFINED: &str = "is undefined behaviour";

pub struct Context<'a> {
    pub program: &'a Program<'a>,
    pub facts: &'a Facts<'a>,
    pub level: Level,
    /// Only what was found out about functions below this height in the call graph is known.
    pub height: u32,
    changes: Cell<u32>,
    /// Present if someone is looking.
    reasons: Option<RefCell<Vec<(Subject, String)>>>,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a Program<'a>, height: u32, is_watched: bool) -> Context<'a> {
        let (facts, level, reasons) = (&program.facts, program.options.level, is_watched.then(RefCell::default));
        Context { program, facts, level, height, changes: Cell::new(0), reasons }
    }

    /// Notes a change, and why it is allowed.
    #[inline]
    pub fn because(&self, subject: Subject, reason: impl Display) {
        self.changes.set(self.changes.get() + 1);
        if let Some(reasons) = &self.reasons {
            reasons.borrow_mut().push((subject, reason.to_string()));
        }
    }

    /// How many changes have been noted so far.
    pub fn changes(&self) -> u32 {
        self.changes.get()
    }

    pub fn take_reasons(&self) -> Vec<(Subject, String)> {
        self.reasons.as_ref().map(RefCell::take).unwrap_or_default()
    }

    /// The function that a call goes to, if it names one.
    #[inline]
    pub fn callee(&self, f: &Function, call: CallId) -> Option<SymbolId> {
        if let Op::SymbolAddress(symbol) = f[f.calls[call].callee].op { Some(symbol.id) } else { None }
    }

    pub fn effects_of_call(&self, f: &Function, call: CallId) -> Effects {
        let Some(callee) = self.callee(f, call) else { return Effects::UNKNOWN };
        match self.facts[callee].routine {
            Some(routine) => routine.effects(),
            None => self.program.effects_of(callee, self.height),
        }
    }

    pub fn routine(&self, f: &Function, call: Value) -> Option<Routine> {
        let Op::Call(call) = f[call].op else { return None };
        self.facts[self.callee(f, call)?].routine
    }

    pub fn allocates(&self, f: &Function, call: Value) -> bool {
        self.routine(f, call) == Some(Routine::Allocate)
    }
}
