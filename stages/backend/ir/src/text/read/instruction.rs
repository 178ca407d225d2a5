//! The instructions of a `.ir` file.

use super::function::Reader;
use super::node::Node;
use super::symbols::mentioned;
use super::{Read, Rule};
use crate::text::{BINARY, COMPARISONS, PROMISES, UNARY, conversion, meaning};
use crate::{
    Access, Argument, Arity, AtomicOp, Call, Clause, Definition, Op, Promise, Signedness, Type, Unwinding, Value,
};

/// The part of an instruction that says what it does.
fn operation<'a>(instruction: &Node<'a>) -> Node<'a> {
    instruction.children().find(|child| child.rule() != Rule::temporary).expect("the grammar requires an operation")
}

pub(super) fn result_type(instruction: &Node) -> Read<Option<Type>> {
    let node = operation(instruction);
    let written = node.all(Rule::ty).last().map(|ty| ty.ty());
    Ok(match (node.rule(), node.find(Rule::mnemonic).map(|mnemonic| mnemonic.text())) {
        (Rule::store, _) | (_, Some("copy" | "zero" | "fence" | "barrier" | "va-start" | "stack-restore")) => None,
        (Rule::landing_pad, _) | (_, Some("alloca" | "stack-save" | "frame-address")) => Some(Type::POINTER),
        (_, Some("selector" | "selector-of")) => Some(Type::I32),
        (_, Some(mnemonic)) if written.is_none() => {
            return Err(node.error(format!("a type such as `i32` must follow `{mnemonic}`")));
        }
        (_, Some(mnemonic)) if meaning(COMPARISONS, mnemonic).is_some() => Some(Type::I32),
        (_, Some(mnemonic)) if mnemonic == "splat" || mnemonic.starts_with("vector ") => Some(Type::V128),
        _ => written,
    })
}

impl Reader<'_, '_> {
    pub fn instruction(&mut self, instruction: &Node, value: Value) -> Read<()> {
        let node = operation(instruction);
        let op = match node.rule() {
            Rule::load | Rule::store => self.access(&node)?,
            Rule::conversion => self.conversion(&node, self.f.type_of(value))?,
            Rule::phi => {
                let ty = self.f.type_of(value);
                let input =
                    |it: Node| Ok((self.block(&it.part(Rule::label))?, self.operand(&it.part(Rule::operand), ty)?));
                let inputs: Vec<_> = node.all(Rule::input).map(input).collect::<Read<_>>()?;
                Op::Phi(self.f.phi_inputs.add(inputs))
            }
            Rule::call => self.call(&node)?,
            Rule::landing_pad => {
                let clause = |it: Node| match it.find(Rule::symbol) {
                    Some(symbol) => mentioned(self.module, &symbol).map(Clause::Catch),
                    None => Ok(if it.text() == "cleanup" { Clause::Cleanup } else { Clause::CatchAll }),
                };
                let clauses: Vec<_> = node.all(Rule::clause).map(clause).collect::<Read<_>>()?;
                Op::LandingPad(self.f.clauses.add(clauses))
            }
            _ => self.simple(&node, value)?,
        };
        let promise = instruction.find(Rule::promise).map_or(Ok(Promise::None), |it| {
            meaning(PROMISES, it.text()).ok_or_else(|| it.error(format!("there is no promise named `{}`", it.text())))
        });
        (self.f.insts[value].op, self.f.insts[value].promise) = (op, promise?);
        Ok(())
    }

    fn access(&mut self, node: &Node) -> Read<Op> {
        let access = match node.find(Rule::access).map(|access| access.text()) {
            None => Access::Plain,
            Some("volatile") => Access::Volatile,
            Some(_) => Access::Atomic,
        };
        let memory = node.part(Rule::memory);
        let (base, offset) = (self.operand(&memory.part(Rule::operand), Type::POINTER)?, memory.offset()?);
        Ok(match node.rule() {
            Rule::load => Op::Load { base, offset, access },
            _ => Op::Store { base, offset, value: self.typed_operand(node)?, access },
        })
    }

    fn conversion(&mut self, node: &Node, to: Type) -> Read<Op> {
        let (kind, operand) = (node.part(Rule::conversion_kind), self.typed_operand(node)?);
        let from = self.f.type_of(operand);
        match [Signedness::Signed, Signedness::Unsigned]
            .into_iter()
            .find(|&it| conversion(from, Some(to), it) == kind.text())
        {
            _ if kind.text() == "bitcast" => Ok(Op::Bitcast(operand)),
            Some(signedness) => Ok(Op::Convert(signedness, operand)),
            None => Err(kind.error(format!("`{}` does not lead from {from} to {to}", kind.text()))),
        }
    }

    fn call(&mut self, node: &Node) -> Read<Op> {
        let callee = self.operand(&node.part(Rule::operand), Type::POINTER)?;
        let arguments: Vec<Argument> = node.all(Rule::argument).map(|it| self.argument(&it)).collect::<Read<_>>()?;
        let says = |word| node.all(Rule::call_word).any(|it| it.text() == word);
        // To count the floats does any function no harm, and `printf` cannot do without it.
        let passes_floats =
            arguments.iter().any(|it| matches!(*it, Argument::Value(value) if self.f.type_of(value).is_float()));
        let is_own =
            matches!(self.f[callee].op, Op::SymbolAddress(it) if self.module[it.id].definition == Definition::Code);
        let arity = if says("variadic") || passes_floats && !is_own { Arity::Variadic } else { Arity::Fixed };
        let (arguments, unwinding) =
            (self.f.arguments.add(arguments), if says("nothrow") { Unwinding::Never } else { Unwinding::Possible });
        Ok(Op::Call(self.f.calls.push(Call {
            callee,
            arguments,
            arity,
            second_result: None,
            is_tail: false,
            unwinding,
        })))
    }

    fn argument(&mut self, node: &Node) -> Read<Argument> {
        let Some(memory) = node.find(Rule::memory) else { return self.typed_operand(node).map(Argument::Value) };
        if memory.offset::<i32>()? != 0 {
            return Err(memory.error("the address of an argument takes no offset"));
        }
        let align = if node.find(Rule::number).is_some() { node.alignment()? } else { 8 };
        Ok(Argument::Memory {
            address: self.operand(&memory.part(Rule::operand), Type::POINTER)?,
            size: node.size()?,
            align,
        })
    }

    /// A mnemonic, perhaps a type, and operands.
    fn simple(&mut self, node: &Node, value: Value) -> Read<Op> {
        let (mnemonic, operands) = (node.part(Rule::mnemonic), node.all(Rule::operand).collect::<Vec<_>>());
        let ty = node.find(Rule::ty).map_or(Type::POINTER, |ty| ty.ty());
        let mut align = 16;
        for (words, attribute) in node.attributes() {
            align = if (mnemonic.text(), words) == ("alloca", "align") {
                attribute.alignment()?
            } else {
                Err(attribute.unknown_attribute())?
            };
        }
        let word = Type::I64;
        Ok(match (mnemonic.text(), &operands[..]) {
            (name, [a]) if let Some(op) = meaning(UNARY, name) => Op::Unary(op, self.operand(a, ty)?),
            (name, [a, b]) if let Some(op) = meaning(BINARY, name) => Op::Binary(
                op,
                self.operand(a, ty)?,
                if op.is_shift() { self.any_operand(b, word)? } else { self.operand(b, ty)? },
            ),
            (name, [a, b]) if let Some(condition) = meaning(COMPARISONS, name) => {
                Op::Compare(condition, self.operand(a, ty)?, self.operand(b, ty)?)
            }
            (name, [a, b]) if let Some(op) = name.strip_prefix("vector ").and_then(|name| meaning(BINARY, name)) => {
                let b = if op.is_shift() { self.any_operand(b, word)? } else { self.operand(b, Type::V128)? };
                Op::Lanes(op, ty, self.operand(a, Type::V128)?, b)
            }
            ("splat", [a]) => Op::Splat(self.operand(a, ty)?),
            ("select", [a, b, c]) => Op::Select {
                condition: self.any_operand(a, word)?,
                then: self.operand(b, ty)?,
                otherwise: self.operand(c, ty)?,
            },
            ("copy", [a, b, c]) => {
                Op::Copy { to: self.operand(a, word)?, from: self.operand(b, word)?, size: self.operand(c, word)? }
            }
            ("zero", [a, b]) => Op::Zero { to: self.operand(a, word)?, size: self.operand(b, word)? },
            (name @ ("atomic exchange" | "atomic add"), [a, b]) => {
                let op = if name == "atomic add" { AtomicOp::Add } else { AtomicOp::Exchange };
                Op::Atomic { op, address: self.operand(a, word)?, value: self.operand(b, ty)? }
            }
            ("atomic compare-exchange", [a, b, c]) => Op::CompareExchange {
                address: self.operand(a, word)?,
                expected: self.operand(b, ty)?,
                desired: self.operand(c, ty)?,
            },
            ("second-result", [call]) => self.second_result(call, value)?,
            ("selector-of", [a]) if let Some(symbol) = a.find(Rule::symbol) => {
                Op::SelectorOf(mentioned(self.module, &symbol)?)
            }
            ("alloca", [a]) => Op::Alloca { size: self.operand(a, word)?, align },
            ("va-start", [a]) => Op::VaStart(self.operand(a, word)?),
            ("stack-restore", [a]) => Op::StackRestore(self.operand(a, word)?),
            ("stack-save", []) => Op::StackSave,
            ("frame-address", []) => Op::FrameAddress,
            ("selector", []) => Op::Selector,
            ("fence", []) => Op::Fence,
            ("barrier", []) => Op::Barrier,
            (name, _) => {
                return Err(mnemonic.error(format!(
                    "there is no instruction `{name}` with {}",
                    rcc_view::counted(operands.len(), "operand")
                )));
            }
        })
    }

    fn second_result(&mut self, operand: &Node, value: Value) -> Read<Op> {
        let first = self.any_operand(operand, Type::I64)?;
        let Op::Call(call) = self.f[first].op else { return Err(operand.error("this is not the call just before")) };
        self.f.calls[call].second_result = Some(value);
        Ok(Op::SecondResult(first))
    }
}
