//! What a pass is given beside its function: facts about the rest of the unit, and a place for its reasons.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

use rcc_ir::{BlockId, CallId, Definition, Function, Op, SlotId, SymbolId, Unwinding, Value};

use crate::analysis::alias::Apart;
use crate::analysis::effects::Effects;
use crate::analysis::routines::Routine;
use crate::facts::Facts;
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

    /// The same, for a change that relies on some accesses being `apart`.
    pub fn because_apart(&self, subject: Subject, apart: Apart, reason: &str) {
        match apart {
            Apart::ByAddress => self.because(subject, reason),
            Apart::ByType => self.because(
                subject,
                format_args!("{reason}: for a store of another type to change it {RELIES_ON_UNDEFINED}"),
            ),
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
        let effects = self.callee(f, call).map_or(Effects::UNKNOWN, |callee| {
            (self.facts[callee].routine.map(Routine::effects))
                .or_else(|| Effects::promised_by(self.facts.module[callee].purity))
                .unwrap_or_else(|| self.program.effects_of(callee, self.height))
        });
        if f.calls[call].unwinding == Unwinding::Never { effects.without_throwing() } else { effects }
    }

    /// Whether the call stands for an `asm` statement.
    pub fn is_assembly(&self, f: &Function, call: CallId) -> bool {
        self.callee(f, call)
            .is_some_and(|callee| matches!(self.facts.module[callee].definition, Definition::Assembly(_)))
    }

    pub fn routine(&self, f: &Function, call: Value) -> Option<Routine> {
        let Op::Call(call) = f[call].op else { return None };
        self.facts[self.callee(f, call)?].routine
    }

    pub fn allocates(&self, f: &Function, call: Value) -> bool {
        matches!(self.routine(f, call), Some(Routine::Allocate | Routine::New))
    }
}
