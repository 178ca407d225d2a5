//! Decides, from where each value is used, how the selector is to treat it.
//!
//! Time is counted in *epochs*. A new one starts with each block and after each instruction that has an effect, so
//! within an epoch memory does not change. A value that is used once, in its own epoch, can wait until its user asks
//! for it. Such values form trees, and one x86 instruction often covers several nodes of a tree.

mod roaming;

use rcc_ir::{BlockId, Function, Op, Terminator, Type, Value};
use rcc_source::Table;
use rcc_x86::Reg;

use crate::Allocation;

/// Bounds the selector's recursion, however long an expression is.
const TALLEST_TREE: u8 = 12;
/// Such trees are worked out on the x87's stack of eight.
const TALLEST_X87_TREE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Nothing needs it.
    Dead,
    /// Worked out where it is used.
    OnDemand,
    /// To be kept in virtual registers, once the selector gets to it.
    Pending,
    Reg(Reg),
    /// The low and the high half of an `I128`.
    Pair([Reg; 2]),
    /// At this offset from the frame pointer, because another block uses it or it is an `F80`.
    Home(i32),
}

/// The epochs from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub first: u32,
    pub last: u32,
}

impl Interval {
    pub const EMPTY: Interval = Interval { first: u32::MAX, last: 0 };
    pub const ALWAYS: Interval = Interval { first: 0, last: u32::MAX };

    #[inline]
    pub fn with(self, epoch: u32) -> Interval {
        Interval { first: self.first.min(epoch), last: self.last.max(epoch) }
    }

    #[inline]
    pub fn covers(self, other: Interval) -> bool {
        self.first <= other.first && other.last <= self.last
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub uses: u32,
    pub used: Interval,
    /// The block and the epoch. `None` if it stands in no block that can run.
    pub defined: Option<(BlockId, u32)>,
    /// Of the tree of values that wait for it, itself included.
    height: u8,
    /// It is worked out afresh at each use, wherever that is.
    roams: bool,
    /// It cannot wait to be asked for: a value that roams needs it, or its operands would crowd the registers.
    is_pinned: bool,
}

/// A phi's input, which the end of a predecessor delivers.
#[derive(Clone, Copy)]
pub(crate) struct Delivery {
    pub from: BlockId,
    pub to: BlockId,
    pub phi: Value,
    pub value: Value,
}

/// Where a phi's input waits while control passes from one block to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mailbox {
    /// `rax` or `xmm0`, for a block's first phi if only plain jumps lead to it.
    #[default]
    Register,
    Frame(i32),
    /// Virtual registers, for the global allocator. They are the phi's own if only plain jumps lead to it.
    Virtual(Place),
}

#[derive(Default)]
pub(crate) struct Plan {
    pub allocation: Allocation,
    pub facts: Table<Value, Facts>,
    pub places: Table<Value, Place>,
    pub epochs: Table<BlockId, Interval>,
    /// The values that need a [`Place::Home`].
    pub homeless: Vec<Value>,
    /// In the order of their blocks' ids.
    pub deliveries: Vec<Delivery>,
    /// Has a row for each phi.
    pub mailboxes: Table<Value, Mailbox>,
    /// Where a jump to each block really goes: past it, if it does nothing but jump.
    pub destinations: Table<BlockId, BlockId>,
}

impl Plan {
    pub fn analyze(&mut self, function: &Function, allocation: Allocation) {
        self.allocation = allocation;
        self.count_uses(function);
        if allocation == Allocation::Global {
            let absorbing = roaming::count_absorbing_uses(function);
            self.let_cheap_values_roam(function, &absorbing);
            self.pin_what_would_crowd(function, &absorbing);
        }
        self.places.clear();
        self.homeless.clear();
        for value in function.insts.ids() {
            let place = self.choose_place(function, value);
            self.places.push(place);
        }
        self.thread_jumps(function);
    }

    fn count_uses(&mut self, function: &Function) {
        self.facts.reset(
            function.insts.len(),
            Facts { uses: 0, used: Interval::EMPTY, defined: None, height: 0, roams: false, is_pinned: false },
        );
        self.epochs.reset(function.blocks.len(), Interval::EMPTY);
        self.deliveries.clear();
        let mut epoch = 0;
        for &block in &function.layout {
            let first = epoch;
            for &value in function.insts_of(block) {
                let op = function[value].op;
                self.facts[value].defined = Some((block, if matches!(op, Op::Parameter) { 0 } else { epoch }));
                if let Op::Phi(inputs) = op {
                    let delivery = |&(from, input)| Delivery { from, to: block, phi: value, value: input };
                    self.deliveries.extend(function.phi_inputs[inputs].iter().map(delivery));
                } else {
                    function.for_each_operand(op, |operand| self.facts[operand].note_use(epoch));
                    epoch += u32::from(op.has_effect());
                }
            }
            function.blocks[block].terminator.operands().for_each(|operand| self.facts[operand].note_use(epoch));
            self.epochs[block] = Interval { first, last: epoch };
            epoch += 1;
        }
        // The last phi of a block comes first, so that the one which travels in a register is delivered last.
        self.deliveries.sort_unstable_by_key(|delivery| (delivery.from, std::cmp::Reverse(delivery.phi)));
        for delivery in &self.deliveries {
            self.facts[delivery.value].note_use(self.epochs[delivery.from].last);
        }
    }

    /// While an operation waits, so do its operands. In `a*a + b*b + c*c` all of `a`, `b` and `c` would be made before
    /// any is used, so an operation on two registers does not wait past the making of a value that has several uses.
    fn pin_what_would_crowd(&mut self, function: &Function, absorbing: &Table<Value, u32>) {
        let takes_two_registers = |value: Value| match function[value].op {
            Op::Binary(_, left, right) => !function[left].op.is_floating() && !function[right].op.is_floating(),
            _ => false,
        };
        let mut last_shared = None;
        for &value in function.layout.iter().flat_map(|&block| function.insts_of(block)) {
            function.for_each_operand(function[value].op, |operand| {
                self.facts[operand].is_pinned |=
                    Some(operand) < last_shared && absorbing[operand] == 0 && takes_two_registers(operand);
            });
            if self.facts[value].uses > 1 && !self.facts[value].roams {
                last_shared = Some(value);
            }
        }
    }

    /// An instruction's operands have lower ids, so their places are known, unless it is a phi.
    fn choose_place(&mut self, function: &Function, value: Value) -> Place {
        let (inst, facts) = (&function[value], self.facts[value]);
        if inst.op.is_floating() || facts.roams {
            return Place::OnDemand;
        }
        let must_run = inst.op.has_effect() || matches!(inst.op, Op::SecondResult(_));
        if facts.uses == 0 && !(must_run && facts.defined.is_some()) {
            return Place::Dead;
        }
        if let Some((block, epoch)) = facts.defined {
            if facts.is_used_once_in(epoch) && !must_run && self.can_wait(function, value) {
                return Place::OnDemand;
            }
            let fits_register = self.allocation == Allocation::Global || self.epochs[block].covers(facts.used);
            if fits_register && inst.ty != Some(Type::F80) {
                return Place::Pending;
            }
        }
        self.homeless.push(value);
        Place::Pending
    }

    fn can_wait(&mut self, function: &Function, value: Value) -> bool {
        let op = function[value].op;
        // The x87's stack must be empty at a call, so its trees hold nothing that could become one.
        let tallest = match (op, function[value].ty) {
            (Op::Load { base, .. }, Some(Type::F80)) if matches!(function[base].op, Op::SlotAddress(_)) => 1,
            (Op::Unary(..) | Op::Binary(..), Some(Type::F80)) => TALLEST_X87_TREE,
            (_, Some(Type::F80)) => return false,
            (Op::Unary(..) | Op::Binary(..) | Op::Compare(..), _) => TALLEST_TREE,
            (Op::Convert(..) | Op::Bitcast(_) | Op::Select { .. } | Op::Load { .. } | Op::Lanes(..), _) => TALLEST_TREE,
            _ => return false,
        };
        let mut below = 0;
        function.for_each_operand(op, |operand| below = below.max(self.facts[operand].height));
        if below < tallest {
            self.facts[value].height = below + 1;
        }
        below < tallest
    }

    /// Goes backward, so that a chain of forward jumps is settled from its end.
    fn thread_jumps(&mut self, function: &Function) {
        self.destinations.clear();
        function.blocks.ids().for_each(|block| _ = self.destinations.push(block));
        let keeps_statements = self.allocation == Allocation::Local;
        let only_jumps_to = |block: BlockId| match function.blocks[block].terminator {
            _ if keeps_statements && function.blocks[block].is_statement => None,
            Terminator::Jump(target) if function.insts_of(block).is_empty() => Some(target),
            _ => None,
        };
        let has_phi =
            |block| function.insts_of(block).first().is_some_and(|&first| matches!(function[first].op, Op::Phi(_)));
        for &block in function.layout[1..].iter().rev() {
            if let Some(target) = only_jumps_to(block).filter(|&target| !has_phi(target))
                && (self.epochs[target].first > self.epochs[block].first || only_jumps_to(target).is_none())
            {
                self.destinations[block] = self.destinations[target];
            }
        }
        // Data may hold the address of these, so they keep their code.
        function.indirect_targets.iter().for_each(|&block| self.destinations[block] = block);
    }

    pub fn deliveries_from(&self, block: BlockId) -> std::ops::Range<usize> {
        let start = self.deliveries.partition_point(|delivery| delivery.from < block);
        start..start + self.deliveries[start..].iter().take_while(|delivery| delivery.from == block).count()
    }
}

impl Facts {
    #[inline]
    fn is_used_once_in(&self, epoch: u32) -> bool {
        self.uses == 1 && self.used.first == epoch && !self.is_pinned
    }

    #[inline]
    fn note_use(&mut self, epoch: u32) {
        self.uses += 1;
        self.used = self.used.with(epoch);
    }
}
