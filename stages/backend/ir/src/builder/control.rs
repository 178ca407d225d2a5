//! Parameters, calls, and the ways from one block to another.

use rcc_source::Name;

use crate::{
    Address, Argument, Arity, BinaryOp, BlockId, Builder, Call, Case, Condition, Heuristic, Op, Parameter, Signedness,
    SlotId, SlotKind, Terminator, Type, Unwinding, Value,
};

impl Builder {
    /// The next parameter, passed as an [`Argument::Value`] is. Call it in the entry block, in the parameters'
    /// order; other instructions may come between.
    pub fn parameter(&mut self, ty: Type) -> Value {
        let value = self.append(Op::Parameter, Some(ty));
        self.function.parameters.push(Parameter::Value(value));
        value
    }

    /// The next parameter, passed as an [`Argument::Memory`] is. The slot is the caller's copy, which may be changed.
    pub fn memory_parameter(&mut self, name: Option<Name>, size: u64, align: u32) -> SlotId {
        let slot = self.slot(name, size, align);
        self.function.slots[slot].kind = SlotKind::Incoming;
        self.function.parameters.push(Parameter::Memory(slot));
        slot
    }

    /// Fills the 24 bytes of the `va_list` at `list`, in a variadic function.
    pub fn va_start(&mut self, list: impl Into<Address>) {
        let list = self.pointer(list);
        self.append(Op::VaStart(list), None);
    }

    /// Calls the function at the address `callee`, directly if that is a symbol's.
    ///
    /// There are at most two `results`, each in the next register of its class: `rax` and `rdx` (an `I128` takes
    /// both), `xmm0` and `xmm1`, or `st0` and `st1`. An `F80` result must be listed even if nothing uses it.
    pub fn call(
        &mut self,
        callee: Value,
        arguments: &[Argument],
        results: &[Type],
        arity: Arity,
    ) -> [Option<Value>; 2] {
        let arguments = self.function.arguments.add(arguments.iter().copied());
        let call = self.function.calls.push(Call {
            callee,
            arguments,
            arity,
            second_result: None,
            is_tail: false,
            unwinding: Unwinding::Possible,
        });
        let first = self.append(Op::Call(call), results.first().copied());
        let second = results.get(1).map(|&ty| self.append(Op::SecondResult(first), Some(ty)));
        self.function.calls[call].second_result = second;
        [results.first().map(|_| first), second]
    }

    /// Notes that the jump which comes next is one that the program spells out.
    pub fn begin_jump_statement(&mut self) {
        if let Some(block) = self.current {
            self.function.blocks[block].is_statement = true;
        }
    }

    /// Notes that the function calls something like `setjmp` or `vfork`.
    pub fn calls_returns_twice(&mut self) {
        self.function.calls_returns_twice = true;
    }

    /// Merges values, at the top of a block whose address is not taken. Each input is a block that jumps or
    /// branches here (take [`current_block`](Builder::current_block) just before the jump) and its value. Inputs from
    /// blocks that turn out never to come here are dropped.
    pub fn phi(&mut self, ty: Type, inputs: &[(BlockId, Value)]) -> Value {
        let inputs = self.function.phi_inputs.add(inputs.iter().copied());
        self.append(Op::Phi(inputs), Some(ty))
    }

    /// `&&block`. It keeps the block alive, and makes it a target of every indirect jump.
    pub fn block_address(&mut self, block: BlockId) -> Value {
        if !std::mem::replace(&mut self.drafts[block].is_indirect_target, true) {
            self.function.indirect_targets.push(block);
        }
        self.define(Op::BlockAddress(block), Some(Type::POINTER))
    }

    /// Ends the current block. Directly after another terminator it does nothing.
    pub(crate) fn terminate(&mut self, terminator: Terminator) {
        if let Some(block) = self.current.take() {
            self.drafts[block].is_terminated = true;
            let block = &mut self.function.blocks[block];
            (block.terminator, block.span) = (terminator, self.span);
        }
    }

    pub fn jump(&mut self, target: BlockId) {
        self.terminate(Terminator::Jump(target));
    }

    /// Goes to `then` if `condition`, an integer of any type, is not zero.
    pub fn branch(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        match self.constant(condition) {
            Some(0) => self.jump(otherwise),
            Some(_) => self.jump(then),
            None => self.terminate(Terminator::Branch { condition, then, otherwise }),
        }
    }

    /// Notes that the branches made since `first` became current seldom go to `rare`, as `__builtin_expect` says.
    pub fn expect_rarely(&mut self, first: BlockId, rare: BlockId) {
        let since = self.function.layout.iter().rev().position(|&block| block == first).map_or(0, |count| count + 1);
        for &block in self.function.layout.iter().rev().take(since) {
            let block = &mut self.function.blocks[block];
            if let Terminator::Branch { then, otherwise, .. } = block.terminator
                && (then == rare) != (otherwise == rare)
            {
                block.forecast = Some(Heuristic::Expect.forecast(otherwise == rare));
            }
        }
    }

    /// Switches on any integer. The `cases` come in any order, are not empty ranges, and do not overlap. Only the
    /// bits of a bound that the type holds matter, so signed and unsigned ranges both work.
    pub fn switch(&mut self, value: Value, cases: &[Case<i128>], default: BlockId) {
        let ty = self.type_of(value);
        if ty == Type::I128 {
            return self.compare_in_turn(value, cases, default);
        }
        let largest = i64::MAX >> (64 - ty.bits());
        let mut signed = Vec::with_capacity(cases.len());
        for &Case { low, high, target } in cases {
            let [low, high] = [low, high].map(|bound| ty.extend(bound as i64, Signedness::Signed));
            if low <= high {
                signed.push(Case { low, high, target });
            } else {
                signed.extend([Case { low, high: largest, target }, Case { low: !largest, high, target }]);
            }
        }
        if let Some(number) = self.constant(value) {
            let taken = signed.iter().find(|case| (case.low..=case.high).contains(&number));
            return self.jump(taken.map_or(default, |case| case.target));
        }
        signed.sort_unstable_by_key(|case| case.low);
        let cases = self.function.cases.add(signed);
        self.terminate(Terminator::Switch { value, cases, default });
    }

    fn compare_in_turn(&mut self, value: Value, cases: &[Case<i128>], default: BlockId) {
        for case in cases {
            let low = self.bits(Type::I128, case.low as u128);
            let width = self.bits(Type::I128, case.high.wrapping_sub(case.low) as u128);
            let distance = self.binary(BinaryOp::Sub, value, low);
            let is_inside = self.compare(Condition::BelowOrEqual, distance, width);
            let next = self.new_block("switch.next");
            self.branch(is_inside, case.target, next);
            self.switch_to(next);
        }
        self.jump(default);
    }

    /// `goto *address`
    pub fn indirect_jump(&mut self, address: Value) {
        self.terminate(Terminator::IndirectJump(address));
    }

    /// Returns at most two values, in the registers that [`call`](Builder::call) describes. A function whose result
    /// is an `F80` must return one on every path, as its callers pop it.
    pub fn ret(&mut self, values: &[Value]) {
        self.terminate(Terminator::Return([values.first().copied(), values.get(1).copied()]));
    }

    pub fn trap(&mut self) {
        self.terminate(Terminator::Trap);
    }

    pub fn unreachable(&mut self) {
        self.terminate(Terminator::Unreachable);
    }
}
