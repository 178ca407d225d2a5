//! The IR as text: one row for each instruction.
//!
//! Values and blocks are numbered in the order of the code. Constants and fixed addresses are written where they
//! are used: `&x` is a slot's address and `@x` a symbol's.

mod numbering;
mod read;
mod words;
mod write;

use std::borrow::Cow;
use std::collections::HashMap;

use petgraph::visit::IntoNeighbors;
use rcc_source::{Name, Names, Table};
use rcc_view::{Row, Style, counted};

use crate::graph::Cfg;
use crate::{
    Access, Argument, Arity, AtomicOp, BlockId, Call, Clause, Forecast, Function, Heuristic, Module, Op, Parameter,
    Signedness, Slot, SlotId, SlotKind, SymbolId, Terminator, Type, Unwinding, Value,
};

pub use numbering::Numbering;
pub use read::read;
use words::*;
pub use write::write;

pub struct Printer<'a> {
    function: &'a Function,
    pub(crate) module: &'a Module,
    pub numbering: Numbering,
    slot_names: Table<SlotId, String>,
    /// Whether to say all that reading the text back needs, and not only what a student does.
    is_exact: bool,
}

/// A name for each slot that tells it from all others: `i`, then `i.2` for a second `i`, and `tmp.1` for a temporary.
pub fn slot_names(function: &Function, names: &Names) -> Table<SlotId, String> {
    let mut counts: HashMap<Option<Name>, usize> = HashMap::new();
    let name_of = |slot: &Slot| match (slot.name, *counts.entry(slot.name).and_modify(|n| *n += 1).or_insert(1)) {
        (Some(name), 1) => names[name].to_owned(),
        (name, count) => format!("{}.{count}", name.map_or("tmp", |name| &names[name])),
    };
    function.slots.rows().iter().map(name_of).collect::<Vec<_>>().into()
}

impl<'a> Printer<'a> {
    pub fn new(function: &'a Function, module: &'a Module, names: &Names) -> Self {
        Printer::numbered(function, module, names, Numbering::of(function))
    }

    pub fn numbered(function: &'a Function, module: &'a Module, names: &Names, numbering: Numbering) -> Self {
        Printer { function, module, numbering, slot_names: slot_names(function, names), is_exact: false }
    }

    fn name<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.is_exact { spelled(name) } else { name.into() }
    }

    pub fn slot(&self, row: Row, id: SlotId) -> Row {
        let slot = &self.function.slots[id];
        let row = row.at(slot.span).text(Style::Keyword, "slot").word(Style::Name, self.name(&self.slot_names[id]));
        let row = row.text(Style::Faint, format_args!(": {}, align {}", counted(slot.size, "byte"), slot.align));
        match slot.kind {
            SlotKind::Local => row,
            SlotKind::Register => row.text(Style::Faint, ", register"),
            SlotKind::Incoming => row.text(Style::Faint, ", passed on the stack"),
        }
    }

    /// `name(i32 %0, &big, ...)`
    pub fn signature(&self, row: Row) -> Row {
        let row = row.at(self.function.span).word(Style::Name, self.name(self.module[self.function.symbol].name()));
        let row =
            self.list(row.text(Style::Plain, "("), &self.function.parameters, |row, &parameter| match parameter {
                Parameter::Value(value) => self.typed(row, value),
                Parameter::Memory(slot) => {
                    row.text(Style::Name, format_args!("&{}", self.name(&self.slot_names[slot])))
                }
            });
        row.text(Style::Plain, if self.function.arity == Arity::Variadic { ", ...)" } else { ")" })
    }

    pub fn label(&self, row: Row, block: BlockId) -> Row {
        let first = self.function.insts_of(block).first();
        let span = first.map_or(self.function.blocks[block].span, |&first| self.function[first].span);
        self.block(row.at(span), block).text(Style::Plain, ":").word(Style::Faint, self.function.blocks[block].purpose)
    }

    fn block(&self, row: Row, block: BlockId) -> Row {
        row.text(Style::Label, self.numbering.block(block))
    }

    fn list<T>(&self, row: Row, items: &[T], item: impl Fn(Row, &T) -> Row) -> Row {
        let next = |row: Row, (index, it)| item(if index > 0 { row.text(Style::Plain, ", ") } else { row }, it);
        items.iter().enumerate().fold(row, next)
    }

    fn values(&self, row: Row, values: &[Value]) -> Row {
        self.list(row.text(Style::Plain, " "), values, |row, &value| self.value(row, value))
    }

    fn typed(&self, row: Row, value: Value) -> Row {
        self.value(row.text(Style::Type, self.function.type_of(value)).text(Style::Plain, " "), value)
    }

    fn value(&self, row: Row, value: Value) -> Row {
        match (self.function[value].op, self.function.type_of(value)) {
            (Op::Constant(bits), ty) if is_nan(ty, bits) => {
                row.text(Style::Value, format_args!("{:#x}", ty.extend(bits, Signedness::Unsigned)))
            }
            (Op::Constant(bits), Type::F32) => {
                row.text(Style::Value, format_args!("{:?}", f32::from_bits(bits as u32)))
            }
            (Op::Constant(bits), Type::F64) => {
                row.text(Style::Value, format_args!("{:?}", f64::from_bits(bits as u64)))
            }
            (Op::Constant(number), _) => row.text(Style::Value, number),
            (Op::WideConstant(id), Type::I128) => row.text(Style::Value, self.function.wide_constants[id] as i128),
            (Op::WideConstant(id), _) => {
                row.text(Style::Value, format_args!("{:#x}", self.function.wide_constants[id]))
            }
            (Op::SlotAddress(slot), _) => row.text(Style::Name, format_args!("&{}", self.name(&self.slot_names[slot]))),
            (Op::SymbolAddress(symbol), _) => self.symbol(row, symbol.id),
            (Op::BlockAddress(block), _) => self.block(row.text(Style::Label, "&&"), block),
            _ => row.text(Style::Register, self.numbering.value(value)),
        }
    }

    fn symbol(&self, row: Row, symbol: SymbolId) -> Row {
        row.text(Style::Name, format_args!("@{}", self.name(self.module[symbol].name())))
    }

    fn clause(&self, row: Row, clause: Clause) -> Row {
        match clause {
            Clause::Catch(type_info) => self.symbol(row.text(Style::Keyword, "catch "), type_info),
            Clause::CatchAll => row.text(Style::Keyword, "catch-all"),
            Clause::Cleanup => row.text(Style::Keyword, "cleanup"),
        }
    }

    fn memory(&self, row: Row, base: Value, offset: i32) -> Row {
        let row = self.value(row.text(Style::Plain, " ["), base);
        if offset == 0 { row } else { row.text(Style::Value, format_args!("{offset:+}")) }.text(Style::Plain, "]")
    }

    pub fn instruction(&self, row: Row, value: Value) -> Row {
        let promise = spelling(PROMISES, self.function[value].promise);
        promise.into_iter().fold(self.operation(row, value), |row, promise| row.word(Style::Faint, promise))
    }

    fn operation(&self, row: Row, value: Value) -> Row {
        let (f, inst) = (self.function, self.function[value]);
        let row = if inst.ty.is_some() { self.value(row, value).text(Style::Plain, " = ") } else { row }.at(inst.span);
        let row = if let Op::Lanes(..) = inst.op { row.text(Style::Keyword, "vector ") } else { row };
        let row = row.text(Style::Keyword, self.mnemonic(inst.op, inst.ty));
        let shown_type = match inst.op {
            Op::Compare(_, operand, _) | Op::Convert(_, operand) | Op::Bitcast(operand) | Op::Splat(operand) => {
                f[operand].ty
            }
            Op::Lanes(_, lane, ..) => Some(lane),
            Op::Store { value, .. } => f[value].ty,
            _ => inst.ty,
        };
        let row = shown_type.into_iter().fold(row, |row, ty| row.word(Style::Type, ty));
        match inst.op {
            Op::Load { base, offset, .. } => self.memory(row, base, offset),
            Op::Store { base, offset, value, .. } => {
                self.values(self.memory(row, base, offset).text(Style::Plain, ","), &[value])
            }
            Op::Convert(_, operand) | Op::Bitcast(operand) => {
                self.values(row, &[operand]).word(Style::Keyword, "to").word(Style::Type, f.type_of(value))
            }
            Op::Phi(inputs) => self.list(row.text(Style::Plain, " "), &f.phi_inputs[inputs], |row, &(from, input)| {
                self.value(self.block(row.text(Style::Plain, "["), from).text(Style::Plain, ": "), input)
                    .text(Style::Plain, "]")
            }),
            Op::Call(call) => self.call(row, f.calls[call]),
            Op::LandingPad(clauses) => {
                self.list(row.text(Style::Plain, " "), &f.clauses[clauses], |row, &clause| self.clause(row, clause))
            }
            Op::SelectorOf(type_info) => self.symbol(row.text(Style::Plain, " "), type_info),
            Op::SecondResult(call) => self.values(row, &[call]),
            Op::Alloca { size, align } => self.values(row, &[size]).text(Style::Faint, format_args!(", align {align}")),
            op => {
                let mut operands = Vec::new();
                f.for_each_operand(op, |operand| operands.push(operand));
                if operands.is_empty() { row } else { self.values(row, &operands) }
            }
        }
    }

    fn call(&self, row: Row, call: Call) -> Row {
        let row = self.values(row, &[call.callee]).text(Style::Plain, "(");
        let row = self.list(row, &self.function.arguments[call.arguments], |row, &argument| match argument {
            Argument::Value(value) => self.typed(row, value),
            Argument::Memory { address, size, align } => {
                let row = self.memory(row.text(Style::Type, format_args!("{size} bytes")), address, 0);
                if self.is_exact { row.word(Style::Faint, format_args!("align {align}")) } else { row }
            }
        });
        let row = row.text(Style::Plain, ")");
        let row = if self.is_exact && call.arity == Arity::Variadic { row.word(Style::Faint, "variadic") } else { row };
        let matters =
            call.unwinding == Unwinding::Never && (self.is_exact || !self.function.clauses.items().is_empty());
        if matters { row.word(Style::Faint, "nothrow") } else { row }
    }

    fn mnemonic(&self, op: Op, result: Option<Type>) -> &'static str {
        match op {
            Op::Unary(op, _) => spelling(UNARY, op).unwrap_or_default(),
            Op::Binary(op, ..) | Op::Lanes(op, ..) => spelling(BINARY, op).unwrap_or_default(),
            Op::Compare(condition, ..) => spelling(COMPARISONS, condition).unwrap_or_default(),
            Op::Convert(signedness, operand) => conversion(self.function.type_of(operand), result, signedness),
            Op::Bitcast(_) => "bitcast",
            Op::Splat(_) => "splat",
            Op::Phi(_) => "phi",
            Op::Load { access: Access::Plain, .. } => "load",
            Op::Load { access: Access::Volatile, .. } => "volatile load",
            Op::Load { access: Access::Atomic, .. } => "atomic load",
            Op::Store { access: Access::Plain, .. } => "store",
            Op::Store { access: Access::Volatile, .. } => "volatile store",
            Op::Store { access: Access::Atomic, .. } => "atomic store",
            Op::Copy { .. } => "copy",
            Op::Zero { .. } => "zero",
            Op::Atomic { op: AtomicOp::Exchange, .. } => "atomic exchange",
            Op::Atomic { op: AtomicOp::Add, .. } => "atomic add",
            Op::CompareExchange { .. } => "atomic compare-exchange",
            Op::Fence => "fence",
            Op::Barrier => "barrier",
            Op::Select { .. } => "select",
            Op::Call(call) if self.function.calls[call].is_tail => "tail call",
            Op::Call(_) => "call",
            Op::SecondResult(_) => "second-result",
            Op::LandingPad(_) => "landing-pad",
            Op::Selector => "selector",
            Op::SelectorOf(_) => "selector-of",
            Op::VaStart(_) => "va-start",
            Op::Alloca { .. } => "alloca",
            Op::StackSave => "stack-save",
            Op::StackRestore(_) => "stack-restore",
            Op::FrameAddress => "frame-address",
            Op::Parameter => "parameter",
            Op::Constant(_) | Op::WideConstant(_) => "constant",
            Op::SlotAddress(_) | Op::SymbolAddress(_) | Op::BlockAddress(_) => "address",
        }
    }

    /// The ways out of a block, each with the condition under which it is taken.
    pub fn edges(&self, block: BlockId) -> Vec<(String, BlockId)> {
        match self.function.blocks[block].terminator {
            Terminator::Branch { then, otherwise, .. } => vec![("true".into(), then), ("false".into(), otherwise)],
            Terminator::Unwind { next, pad } => vec![("returns".into(), next), ("throws".into(), pad)],
            Terminator::Switch { cases, default, .. } => {
                let range = |low, high| if low == high { format!("{low}") } else { format!("{low}...{high}") };
                let cases = self.function.cases[cases].iter().map(|case| (range(case.low, case.high), case.target));
                cases.chain([("default".into(), default)]).collect()
            }
            _ => Cfg(self.function).neighbors(block).map(|next| (String::new(), next)).collect(),
        }
    }

    pub fn terminator(&self, row: Row, block: BlockId) -> Row {
        let start = |mnemonic| row.at(self.function.blocks[block].span).text(Style::Keyword, mnemonic);
        match self.function.blocks[block].terminator {
            Terminator::Jump(target) => self.block(start("jump "), target),
            Terminator::Branch { condition, then, otherwise } => {
                let row = self.values(start("branch"), &[condition]).text(Style::Plain, " ? ");
                let row = self.block(self.block(row, then).text(Style::Plain, " : "), otherwise);
                match self.function.blocks[block].forecast {
                    Some(Forecast { heuristic: Heuristic::Expect, percent }) => {
                        row.word(Style::Faint, if percent > 50 { "likely" } else { "unlikely" })
                    }
                    _ => row,
                }
            }
            Terminator::Switch { value, .. } => {
                let row = self.typed(start("switch "), value).text(Style::Plain, " [");
                let case = |row: Row, (when, target): &(String, _)| {
                    self.block(row.text(Style::Value, when).text(Style::Plain, ": "), *target)
                };
                self.list(row, &self.edges(block), case).text(Style::Plain, "]")
            }
            Terminator::IndirectJump(address) => self.value(start("jump *"), address),
            Terminator::Unwind { next, pad } => {
                self.block(self.block(start("returned ? "), next).text(Style::Keyword, " : unwind "), pad)
            }
            Terminator::Resume { exception, selector } => self.values(start("resume"), &[exception, selector]),
            Terminator::Return([None, _]) => start("return"),
            terminator @ Terminator::Return(_) => {
                self.list(start("return "), &terminator.operands().collect::<Vec<_>>(), |row, &value| {
                    self.typed(row, value)
                })
            }
            Terminator::Trap => start("trap"),
            Terminator::Unreachable => start("unreachable"),
        }
    }
}

/// There are many NaNs, so one is written as its bits.
fn is_nan(ty: Type, bits: i64) -> bool {
    ty == Type::F32 && f32::from_bits(bits as u32).is_nan() || ty == Type::F64 && f64::from_bits(bits as u64).is_nan()
}
