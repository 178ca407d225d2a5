//! Where arguments and results travel (psABI 3.2.3), and how a function receives its own.

use rcc_ir::{ArgumentRegisters, Arity, Parameter, Type, Value};
use rcc_x86::{Mem, Opcode, Reg, Size};

use super::{Held, Selector, size_of};
use crate::SlotPlace;
use crate::frame::{FIRST_ARGUMENT, STACK_ALIGN};
use crate::plan::Place;
use crate::trail::Arrival;

const INTEGER_ARGUMENTS: [Reg; 6] = [Reg::RDI, Reg::RSI, Reg::RDX, Reg::RCX, Reg::at(8), Reg::at(9)];
const INTEGER_RESULTS: [Reg; 2] = [Reg::RAX, Reg::RDX];
/// In the register save area of a variadic function, the SSE registers follow the six general ones.
const FIRST_SAVED_SSE: i32 = 6 * 8;
const SAVE_AREA_SIZE: u64 = 6 * 8 + 8 * 16;

#[derive(Clone, Copy)]
pub(super) enum Route {
    Registers(Held),
    /// At this offset from the first argument on the stack.
    Stack(u64),
}

/// Hands out registers and stack positions to one call's arguments, in order.
#[derive(Default)]
pub(super) struct Router {
    pub registers: ArgumentRegisters,
    pub stack_size: u64,
    pub stack_align: u32,
}

impl Router {
    pub fn value(&mut self, ty: Type) -> Route {
        let before = self.registers;
        if self.registers.take(&[ty]) {
            Route::Registers(next_registers(&INTEGER_ARGUMENTS, before, ty))
        } else {
            Route::Stack(self.memory(ty.size().into(), ty.size()))
        }
    }

    pub fn memory(&mut self, size: u64, align: u32) -> u64 {
        // A frame is refused long before this, and the sums cannot overflow.
        const HUGE: u64 = 1 << 40;
        let offset = self.stack_size.next_multiple_of(align.max(8).into()).min(HUGE);
        self.stack_size = offset + size.min(HUGE).next_multiple_of(8);
        self.stack_align = self.stack_align.max(align);
        offset
    }

    pub fn result(&mut self, ty: Type) -> Held {
        let before = self.registers;
        if self.registers.take(&[ty]) { next_registers(&INTEGER_RESULTS, before, ty) } else { Held::X87 }
    }
}

fn next_registers(integers: &[Reg], taken: ArgumentRegisters, ty: Type) -> Held {
    let next = usize::from(taken.integer);
    match ty {
        Type::I128 => Held::Pair([integers[next], integers[next + 1]]),
        _ if ty.is_word() => Held::Reg(integers[next]),
        _ => Held::Reg(Reg::xmm(taken.sse.into())),
    }
}

/// What `va_start` writes into a `va_list` (psABI 3.5.7).
#[derive(Clone, Copy)]
pub(super) struct Varargs {
    next_integer: i32,
    next_sse: i32,
    overflow_area: Mem,
    save_area: Mem,
}

impl Selector<'_> {
    /// Copies a value out of the real registers that it arrived in.
    pub(super) fn receive(&mut self, ty: Type, real: Held) -> Held {
        match real {
            Held::Reg(reg) => Held::Reg(self.copy(ty, reg)),
            Held::Pair(pair) => Held::Pair(pair.map(|half| self.copy(Type::I64, half))),
            Held::X87 => Held::X87,
        }
    }

    pub(super) fn parameters(&mut self) {
        let mut router = Router::default();
        for (index, &parameter) in self.ir.parameters.iter().enumerate() {
            match parameter {
                Parameter::Value(value) => {
                    let route = router.value(self.ir.type_of(value));
                    if self.is_global() && !self.ir.restarts {
                        self.note_arrival(index, size_of(self.ir.type_of(value)), route);
                    }
                    self.parameter(value, route);
                }
                Parameter::Memory(id) => {
                    let slot = self.ir.slots[id];
                    self.frame.slots[id] = SlotPlace::Frame(self.incoming(router.memory(slot.size, slot.align)));
                }
            }
        }
        self.span = self.ir.span;
        let end = self.incoming(router.stack_size);
        if self.ir.arity == Arity::Variadic {
            self.save_unnamed(router.registers, end);
        }
    }

    fn note_arrival(&mut self, parameter: usize, size: Size, route: Route) {
        let place = match route {
            Route::Registers(Held::Reg(reg)) if size <= Size::Qword => SlotPlace::Register(reg),
            Route::Stack(offset) if size <= Size::Qword => SlotPlace::Frame(self.incoming(offset)),
            _ => return,
        };
        self.frame.arrivals.push(Arrival { parameter, place, size });
    }

    fn incoming(&mut self, offset: u64) -> i32 {
        FIRST_ARGUMENT + self.frame.offset(offset)
    }

    fn parameter(&mut self, value: Value, route: Route) {
        self.span = self.ir[value].span;
        match route {
            _ if self.plan.places[value] == Place::Dead => {}
            Route::Registers(real) => {
                let held = self.receive(self.ir.type_of(value), real);
                self.define(value, held);
            }
            Route::Stack(offset) => self.plan.places[value] = Place::Home(self.incoming(offset)),
        }
    }

    /// Stores the argument registers that the named parameters leave. It is always safe to store the SSE ones, so
    /// there is no need to look at the count in `al`.
    fn save_unnamed(&mut self, named: ArgumentRegisters, overflow: i32) {
        let save_area = Mem::at(Reg::RBP, self.frame.reserve(SAVE_AREA_SIZE, STACK_ALIGN));
        let integer_offset = |number: u8| 8 * i32::from(number);
        let sse_offset = |number: u8| FIRST_SAVED_SSE + 16 * i32::from(number);
        for number in named.integer..ArgumentRegisters::ALL.integer {
            self.mov(Type::I64, save_area.plus(integer_offset(number)), INTEGER_ARGUMENTS[usize::from(number)]);
        }
        for number in named.sse..ArgumentRegisters::ALL.sse {
            self.mov(Type::F128, save_area.plus(sse_offset(number)), Reg::xmm(number.into()));
        }
        let (next_integer, next_sse) = (integer_offset(named.integer), sse_offset(named.sse));
        self.varargs = Some(Varargs { next_integer, next_sse, overflow_area: Mem::at(Reg::RBP, overflow), save_area });
    }

    pub(super) fn va_start(&mut self, list: Value) {
        let (list, varargs) = (self.address(list, 0), self.varargs.expect("the function is variadic"));
        self.mov(Type::I32, list, i64::from(varargs.next_integer));
        self.mov(Type::I32, list.plus(4), i64::from(varargs.next_sse));
        for (offset, area) in [(8, varargs.overflow_area), (16, varargs.save_area)] {
            let pointer = self.emit_new(Opcode::Lea, Type::POINTER, area);
            self.mov(Type::POINTER, list.plus(offset), pointer);
        }
    }
}
