//! A function as machine instructions.

use rcc_ir::{BlockNumber, SymbolId};
use rcc_source::{Id, Span, Table};
use rcc_x86::{Class, Inst, Label, Opcode, Operand, Reg, RegSet, Size, Symbol};

use crate::Handlers;

/// What a symbol in an instruction stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Referent {
    Symbol(SymbolId),
    /// A function of libgcc or the loader that the IR does not mention.
    Routine(&'static str),
    /// One of the function's [`jump_tables`](MachineFunction::jump_tables).
    JumpTable(usize),
}

/// Tells an unwinder what the instruction before did to the frame. The CFA, the canonical frame address, is what
/// the stack pointer was before the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cfi {
    /// The CFA is now this register plus this offset.
    FrameAddress(Reg, i32),
    /// The caller's value of this register is now at this offset from the CFA.
    Saved(Reg, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Inst(Inst),
    Label(Label),
    Cfi(Cfi),
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub step: Step,
    pub span: Span,
    /// The real registers whose values a call or a jump hands on.
    pub passes: RegSet,
    /// Where control goes if this line is a call that throws. Nothing that follows the call runs on the way.
    pub unwinds_to: Option<Label>,
}

impl Line {
    #[inline]
    pub(crate) fn new(step: Step, span: Span) -> Line {
        Line { step, span, passes: RegSet::EMPTY, unwinds_to: None }
    }

    /// The opcode and the target, if this is a jump to a label.
    #[inline]
    pub fn as_jump(&self) -> Option<(Opcode, Label)> {
        match self.step {
            Step::Inst(Inst { opcode, operands: [Operand::Label(label), _], .. }) => Some((opcode, label)),
            _ => None,
        }
    }

    /// The label that the line jumps to, or that an exception takes it to.
    #[inline]
    pub fn target(&self) -> Option<Label> {
        self.as_jump().map(|(_, label)| label).or(self.unwinds_to)
    }

    /// Replaces the [`target`](Line::target), if there is one.
    pub(crate) fn retarget(&mut self, label: Label) {
        match &mut self.step {
            Step::Inst(Inst { operands: [Operand::Label(target), _], .. }) => *target = label,
            _ => self.unwinds_to = self.unwinds_to.and(Some(label)),
        }
    }

    /// Whether control never passes from this line to the next.
    #[inline]
    pub(crate) fn never_goes_on(&self) -> bool {
        use Opcode::{Jmp, Ret, TailCall, Ud2};
        matches!(self.step, Step::Inst(Inst { opcode: Jmp | TailCall | Ret | Ud2, .. }))
    }
}

#[derive(Clone, Debug, Default)]
pub struct MachineFunction {
    pub lines: Vec<Line>,
    /// The labels of the IR's blocks come first.
    pub label_count: usize,
    pub referents: Table<Symbol, Referent>,
    /// Each entry holds, in 32 bits, the distance from its table to its label.
    pub jump_tables: Vec<Vec<Label>>,
    pub handlers: Handlers,
    /// Where every `return` leads in unoptimized code. Nothing follows it.
    pub epilogue: Option<Label>,
}

impl MachineFunction {
    #[inline]
    pub fn label_of(block: BlockNumber) -> Label {
        Label::at(block.index())
    }

    pub(crate) fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label::at(self.label_count - 1)
    }
}

/// What selection gives an allocator. For the local one, no virtual register is live across a label.
#[derive(Default)]
pub(crate) struct VirtualCode {
    pub lines: Vec<Line>,
    pub registers: Vec<VirtualRegister>,
    /// The labels whose address is taken.
    pub addressed: Vec<Label>,
    /// How often each of the IR's blocks is expected to run. Only the global allocator is told this and what follows.
    pub frequencies: Table<Label, f32>,
    /// For each jump to a computed address, in order, the jump table that it goes through.
    pub computed_jumps: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
pub(crate) struct VirtualRegister {
    pub class: Class,
    /// How much of it matters.
    pub size: Size,
    /// The real register that it is first copied from.
    pub hint: Option<Reg>,
}

/// Moves all that a register of `class` can hold.
pub(crate) fn move_whole(class: Class, to: impl Into<Operand>, from: impl Into<Operand>) -> Inst {
    match class {
        Class::Integer => Inst::new(Opcode::Mov, Size::Qword, to, from),
        Class::Float => Inst::new(Opcode::MovFloat, Size::Qword, to, from),
        Class::Wide => Inst::new(Opcode::MovFloat, Size::Xmmword, to, from),
    }
}
