//! Instruction selection: covers each tree of IR values with x86 instructions on virtual registers.
//!
//! The selector walks the instructions that must stand where they are. Each asks for its operands in the cheapest
//! form that it can take (an immediate, memory, a register, an address or the flags), and only what does not fit
//! such a form becomes an instruction of its own.
//!
//! One rule keeps this simple: an instruction gets all its operands before it touches a real register or the
//! flags, because getting an operand may emit anything, even a call.

mod address;
mod arguments;
mod call;
mod canary;
mod compare;
mod control;
mod convert;
mod divide;
mod emit;
mod float;
mod integer;
mod memory;
mod operand;
mod phi;
mod switch;
mod unwind;
mod vector;
mod wide;
mod x87;

use rcc_dialect::Processor;
use rcc_ir::{Function, Op, Type, Value};
use rcc_source::Span;
use rcc_x86::{Label, Mem, Opcode, Reg, Size};

use crate::frame::Frame;
use crate::machine::VirtualCode;
use crate::plan::{Place, Plan};
use crate::{Allocation, MachineFunction};

pub(crate) fn function(
    ir: &Function,
    processor: Processor,
    plan: &mut Plan,
    frame: &mut Frame,
    code: &mut VirtualCode,
    machine: &mut MachineFunction,
) {
    code.lines.clear();
    code.registers.clear();
    code.computed_jumps.clear();
    machine.referents.clear();
    machine.jump_tables.clear();
    machine.handlers.clear();
    machine.label_count = ir.layout.len();
    Selector {
        ir,
        processor,
        plan,
        frame,
        code,
        machine,
        span: ir.span,
        scratch: None,
        exit: None,
        smashed: None,
        varargs: None,
        detours: Vec::new(),
    }
    .body();
}

/// Where a value that has just been computed is.
#[derive(Clone, Copy)]
enum Held {
    Reg(Reg),
    Pair([Reg; 2]),
    /// On top of the x87's stack.
    X87,
}

struct Selector<'a> {
    ir: &'a Function,
    processor: Processor,
    plan: &'a mut Plan,
    frame: &'a mut Frame,
    code: &'a mut VirtualCode,
    machine: &'a mut MachineFunction,
    span: Span,
    scratch: Option<Mem>,
    /// The label of the epilogue, and the span of the last `return`.
    exit: Option<(Label, Span)>,
    /// Where a changed canary leads.
    smashed: Option<Label>,
    varargs: Option<arguments::Varargs>,
    detours: Vec<unwind::Detour>,
}

fn size_of(ty: Type) -> Size {
    match ty {
        Type::I8 => Size::Byte,
        Type::I16 => Size::Word,
        Type::I32 | Type::F32 => Size::Dword,
        Type::I64 | Type::F64 => Size::Qword,
        Type::F80 => Size::Tbyte,
        Type::I128 | Type::F128 | Type::V128 => Size::Xmmword,
    }
}

fn fits_immediate(number: i64) -> bool {
    i32::try_from(number).is_ok()
}

impl Selector<'_> {
    #[inline]
    fn is_global(&self) -> bool {
        self.plan.allocation == Allocation::Global
    }

    /// Runs `select` with the span of `value`, if that is an instruction.
    #[inline]
    fn at<T>(&mut self, value: Value, select: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, inst) = (self.span, &self.ir[value]);
        if !inst.op.is_floating() {
            self.span = inst.span;
        }
        let result = select(self);
        self.span = outer;
        result
    }

    /// Works a value out, into registers that nothing else uses.
    fn compute(&mut self, value: Value) -> Held {
        let (op, ty) = (self.ir[value].op, self.ir.type_of(value));
        self.at(value, |this| match (op, ty) {
            (Op::Load { base, offset, .. }, _) => {
                let location = this.location(base, offset);
                this.load(ty, location)
            }
            (Op::Convert(signedness, from), _) => this.convert(from, ty, signedness),
            (Op::Bitcast(from), _) => this.bitcast(from, ty),
            (Op::Compare(condition, left, right), _) => Held::Reg(this.truth_value(condition, left, right)),
            (Op::Select { condition, then, otherwise }, _) => Held::Reg(this.select(condition, then, otherwise)),
            (_, Type::I128) => Held::Pair(this.wide(op)),
            (_, Type::V128) => Held::Reg(this.vector(op)),
            (_, Type::F80) => this.x87(op),
            (_, Type::F32 | Type::F64 | Type::F128) => Held::Reg(this.float(op, ty)),
            (Op::Constant(number), _) => Held::Reg(this.copy(ty, number)),
            (Op::Unary(op, operand), _) => Held::Reg(this.unary(op, ty, operand)),
            (Op::Binary(op, left, right), _) => Held::Reg(this.binary(op, ty, left, right)),
            _ => Held::Reg(this.fixed_address(op)),
        })
    }

    /// Puts a value where its users will look for it.
    fn define(&mut self, value: Value, held: Held) {
        match (self.plan.places[value], held) {
            (Place::Home(offset), _) => self.put(self.ir.type_of(value), Mem::at(Reg::RBP, offset), held),
            (place @ (Place::Reg(_) | Place::Pair(_)), _) => self.fill(self.ir.type_of(value), place, held),
            (_, Held::Reg(reg)) => self.plan.places[value] = Place::Reg(reg),
            (_, Held::Pair(pair)) => self.plan.places[value] = Place::Pair(pair),
            (_, Held::X87) => unreachable!("every `F80` has a home"),
        }
    }

    /// Selects an instruction where it stands.
    fn instruction(&mut self, value: Value) {
        self.span = self.ir[value].span;
        let reg = match self.ir[value].op {
            Op::Parameter | Op::SecondResult(_) | Op::Barrier => return,
            Op::Phi(_) => return self.phi(value),
            Op::Call(_) => return self.call(value, None),
            Op::LandingPad(_) => return self.receive_exception(value),
            Op::Selector => return self.receive_selector(value),
            Op::SelectorOf(type_info) => self.selector_of(type_info),
            Op::Store { base, offset, value, access } => return self.store(base, offset, value, access),
            Op::Copy { to, from, size } => return self.copy_memory(to, from, size),
            Op::Zero { to, size } => return self.zero_memory(to, size),
            Op::Fence => return self.emit_bare(Opcode::Mfence),
            Op::VaStart(list) => return self.va_start(list),
            Op::StackRestore(saved) => return self.restore_stack(saved),
            Op::Atomic { op, address, value } => self.atomic(op, address, 0, value),
            Op::CompareExchange { address, expected, desired } => self.compare_exchange(address, expected, desired),
            Op::Alloca { size, align } => self.alloca(size, align),
            Op::StackSave => self.copy(Type::POINTER, Reg::RSP),
            Op::FrameAddress => self.copy(Type::POINTER, Reg::RBP),
            _ => {
                let held = self.compute(value);
                return self.define(value, held);
            }
        };
        self.define(value, Held::Reg(reg));
    }
}

impl Held {
    fn reg(self) -> Reg {
        let Held::Reg(reg) = self else { unreachable!("the type fits one register") };
        reg
    }

    fn pair(self) -> [Reg; 2] {
        let Held::Pair(pair) = self else { unreachable!("the type is `I128`") };
        pair
    }
}
