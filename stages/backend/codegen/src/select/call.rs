//! Calls and returns.

use rcc_ir::{Argument, Arity, BlockId, Op, Reach, Type, Value};
use rcc_x86::{Alu, Inst, Mem, Modifier, Opcode, Operand, Reg, RegSet, Size};
use smallvec::SmallVec;

use super::arguments::{Route, Router};
use super::{Held, Selector};
use crate::frame::STACK_ALIGN;
use crate::{Line, Referent, Step};

/// An argument or a result, ready to be moved into place by instructions that call nothing.
#[derive(Clone, Copy)]
pub(super) enum Outgoing {
    Scalar(Type, Operand),
    Pair([Reg; 2]),
    X87(Value),
    Memory { from: Mem, size: u64, align: u32 },
}

/// Most calls have few arguments.
type Few<T> = SmallVec<[T; 8]>;

fn route(arguments: &[Outgoing]) -> (Router, Few<Route>) {
    let mut router = Router::default();
    let route = |argument: &Outgoing| match *argument {
        Outgoing::Scalar(ty, _) => router.value(ty),
        Outgoing::Pair(_) => router.value(Type::I128),
        Outgoing::X87(_) => router.value(Type::F80),
        Outgoing::Memory { size, align, .. } => Route::Stack(router.memory(size, align)),
    };
    let routes = arguments.iter().map(route).collect();
    (router, routes)
}

impl Selector<'_> {
    pub(super) fn outgoing(&mut self, value: Value) -> Outgoing {
        match self.ir.type_of(value) {
            Type::I128 => Outgoing::Pair(self.pair(value)),
            Type::F80 => Outgoing::X87(value),
            ty => Outgoing::Scalar(ty, self.operand(value)),
        }
    }

    /// An exception from the call leads to `pad`, if there is one.
    pub(super) fn call(&mut self, value: Value, pad: Option<BlockId>) {
        let Op::Call(call) = self.ir[value].op else { unreachable!("the instruction is a call") };
        let call = self.ir.calls[call];
        self.span = self.ir[value].span;
        let mut arguments = Few::new();
        for &argument in &self.ir.arguments[call.arguments] {
            arguments.push(match argument {
                Argument::Value(value) => self.outgoing(value),
                Argument::Memory { address, size, align } => {
                    Outgoing::Memory { from: self.address(address, 0), size, align }
                }
            });
        }
        let callee = match self.ir[call.callee].op {
            Op::SymbolAddress(symbol) if matches!(symbol.reach, Reach::Direct | Reach::Got) => {
                let modifier = if symbol.reach == Reach::Got { Modifier::Plt } else { Modifier::None };
                Operand::Function(self.symbol(Referent::Symbol(symbol.id)), modifier)
            }
            _ => self.register_or_memory(call.callee),
        };
        if call.is_tail
            && self.is_global()
            && self.frame.canary.is_none()
            && self.jump_to(callee, &arguments, call.arity)
        {
            return;
        }
        self.invoke(callee, &arguments, call.arity, pad);

        let mut router = Router::default();
        for result in self.ir[value].ty.map(|_| value).into_iter().chain(call.second_result) {
            let ty = self.ir.type_of(result);
            let real = router.result(ty);
            if self.plan.facts[result].uses > 0 || ty == Type::F80 {
                let held = self.receive(ty, real);
                self.define(result, held);
            }
        }
    }

    pub(super) fn routine(&mut self, name: &'static str) -> Operand {
        Operand::Function(self.symbol(Referent::Routine(name)), Modifier::Plt)
    }

    pub(super) fn call_routine(&mut self, name: &'static str, arguments: &[Outgoing], result: Type) -> Held {
        let callee = self.routine(name);
        self.invoke(callee, arguments, Arity::Fixed, None);
        self.receive(result, Router::default().result(result))
    }

    pub(super) fn call_routine_on(&mut self, name: &'static str, values: &[Value], result: Type) -> Held {
        let arguments: Few<_> = values.iter().map(|&value| self.outgoing(value)).collect();
        self.call_routine(name, &arguments, result)
    }

    /// Makes a tail call, unless some argument would go on the stack, where there is no room for it.
    fn jump_to(&mut self, callee: Operand, arguments: &[Outgoing], arity: Arity) -> bool {
        let (router, routes) = route(arguments);
        if router.stack_size > 0 {
            return false;
        }
        let mut passes = self.fill_registers(arguments, &routes, &router, arity);
        let target = if let Operand::Function(..) = callee {
            callee
        } else {
            // The epilogue comes between, and leaves this register alone.
            self.mov(Type::POINTER, Reg::R11, callee);
            passes |= RegSet::of(Reg::R11);
            Reg::R11.into()
        };
        self.emit_passing(Inst::unary(Opcode::TailCall, Size::Qword, target), passes);
        true
    }

    /// Passes the arguments that go in registers, and gives those registers.
    fn fill_registers(&mut self, arguments: &[Outgoing], routes: &[Route], router: &Router, arity: Arity) -> RegSet {
        let mut passes = RegSet::EMPTY;
        for (&argument, route) in arguments.iter().zip(routes) {
            if let Route::Registers(real) = *route {
                passes |= self.pass_in_registers(real, argument);
            }
        }
        if arity == Arity::Variadic {
            self.mov(Type::I32, Reg::RAX, i64::from(router.registers.sse));
            passes |= RegSet::of(Reg::RAX);
        }
        passes
    }

    pub(super) fn invoke(&mut self, callee: Operand, arguments: &[Outgoing], arity: Arity, pad: Option<BlockId>) {
        let (router, routes) = route(arguments);
        let room = i64::from(self.frame.room_for_arguments(router.stack_size.next_multiple_of(STACK_ALIGN.into())));
        let unwinds_to = pad.map(|pad| self.landing(pad, room));
        let saved_stack = (router.stack_align > STACK_ALIGN).then(|| self.copy(Type::POINTER, Reg::RSP));
        match saved_stack {
            Some(_) => self.grow_stack(room.into(), router.stack_align),
            None if room > 0 => self.alu(Alu::Sub, Type::POINTER, Reg::RSP, room),
            None => {}
        }

        // The stack comes first, since a block copy uses argument registers.
        for (&argument, route) in arguments.iter().zip(&routes) {
            if let Route::Stack(offset) = *route {
                let to = Mem::at(Reg::RSP, self.frame.offset(offset));
                self.pass_on_stack(to, argument);
            }
        }
        let passes = self.fill_registers(arguments, &routes, &router, arity);
        let step = Step::Inst(Inst::unary(Opcode::Call, Size::Qword, callee));
        self.code.lines.push(Line { passes, unwinds_to, ..Line::new(step, self.span) });

        match saved_stack {
            Some(saved) => self.mov(Type::POINTER, Reg::RSP, saved),
            None if room > 0 => self.alu(Alu::Add, Type::POINTER, Reg::RSP, room),
            None => {}
        }
    }

    fn pass_on_stack(&mut self, to: Mem, argument: Outgoing) {
        match argument {
            Outgoing::Scalar(ty, memory @ Operand::Mem(_)) => {
                let reg = self.copy(ty, memory);
                self.mov(ty, to, reg);
            }
            Outgoing::Scalar(ty, source) => self.mov(ty, to, source),
            Outgoing::Pair(pair) => self.put(Type::I128, to, Held::Pair(pair)),
            Outgoing::X87(value) => self.put_value(to, value),
            Outgoing::Memory { from, size, .. } => self.copy_bytes(to, from, Operand::Imm(size as i64)),
        }
    }

    /// Gives the registers that it filled.
    pub(super) fn pass_in_registers(&mut self, real: Held, argument: Outgoing) -> RegSet {
        match argument {
            Outgoing::Scalar(ty, source) => {
                self.mov(ty, real.reg(), source);
                RegSet::of(real.reg())
            }
            Outgoing::Pair(pair) => {
                real.pair().into_iter().zip(pair).for_each(|(to, from)| self.mov(Type::I64, to, from));
                real.pair().into_iter().collect()
            }
            Outgoing::X87(value) => {
                self.push_x87(value);
                RegSet::EMPTY
            }
            Outgoing::Memory { .. } => unreachable!("it goes on the stack"),
        }
    }

    /// In unoptimized code, every `return` jumps to one epilogue at the function's end.
    pub(super) fn ret(&mut self, values: [Option<Value>; 2]) {
        let mut router = Router::default();
        let results =
            values.map(|value| value.map(|value| (router.result(self.ir.type_of(value)), self.outgoing(value))));
        self.check_canary();
        // The last comes first, which leaves the first on top of the x87's stack.
        let mut passes = RegSet::EMPTY;
        for (real, result) in results.into_iter().rev().flatten() {
            passes |= self.pass_in_registers(real, result);
        }
        if self.is_global() {
            return self.emit_passing(Inst::bare(Opcode::Ret), passes);
        }
        let exit = self.exit.map(|(label, _)| label).unwrap_or_else(|| self.machine.new_label());
        self.exit = Some((exit, self.span));
        self.jump(exit, passes);
    }
}
