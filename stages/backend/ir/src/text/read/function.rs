//! One function of a `.ir` file. A first walk gives each name its id and its type, so that a use may come before it.

use std::collections::HashMap;

use rcc_source::Names;

use super::instruction::result_type;
use super::node::Node;
use super::symbols::{Labels, mentioned};
use super::{BAD_IR, Read, Rule};
use crate::{
    Arity, BlockId, BlockNumber, Case, Function, Heuristic, Module, Op, Parameter, Protector, Signedness, Slot,
    SlotKind, Terminator, Type, Value, verify,
};

pub(super) struct Reader<'a, 'm> {
    pub f: Function,
    pub module: &'m mut Module,
    values: HashMap<&'a str, Value>,
    blocks: HashMap<&'a str, BlockId>,
    /// Their addresses.
    slots: HashMap<String, Value>,
}

pub(super) fn read<'a>(
    item: &Node<'a>,
    module: &mut Module,
    names: &mut Names,
    labels: &mut Labels<'a>,
) -> Read<Function> {
    let (symbol, name) = (mentioned(module, item)?, item.name()?);
    let protector = Protector::WORDS.into_iter().find(|(_, said)| item.attributes().any(|(words, _)| words == *said));
    let f = Function {
        name,
        span: module[symbol].span,
        calls_returns_twice: item.attributes().any(|(words, _)| words == "calls setjmp"),
        protector: protector.map_or(Protector::None, |(level, _)| level),
        ..Function::empty(symbol)
    };
    let mut reader = Reader { f, module, values: HashMap::new(), blocks: HashMap::new(), slots: HashMap::new() };
    item.all(Rule::slot).try_for_each(|slot| reader.slot(&slot, names))?;
    let mut insts = reader.parameters(&item.part(Rule::parameters))?;
    for block in item.all(Rule::block) {
        reader.declare_block(&block, &mut insts, labels)?;
    }
    for (node, block) in item.all(Rule::block).zip(reader.f.layout.clone()) {
        let values = reader.f.insts_of(block).iter().copied().filter(|&value| reader.f[value].op != Op::Parameter);
        for (instruction, value) in node.all(Rule::instruction).zip(values.collect::<Vec<_>>()) {
            reader.instruction(&instruction, value)?;
        }
        reader.terminator(&node.part(Rule::terminator).choice(), block)?;
    }
    verify(&reader.f).map_err(|flaw| BAD_IR.at(flaw.span, flaw.problem))?;
    Ok(reader.f)
}

impl<'a> Reader<'a, '_> {
    fn slot(&mut self, node: &Node, names: &mut Names) -> Read<()> {
        let (name, span) = (node.name()?, node.span());
        // A number after a dot only tells slots of one name apart.
        let stem =
            name.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(&*name, |(stem, _)| stem);
        let own_name = (stem != "tmp" || stem == name).then(|| names.intern(stem));
        let mut slot = Slot { name: own_name, size: node.size()?, align: 1, kind: SlotKind::Local, span, origin: None };
        for (words, attribute) in node.attributes() {
            match words {
                "align" => slot.align = attribute.alignment()?,
                "register" => slot.kind = SlotKind::Register,
                "passed on the stack" => {}
                _ => return Err(attribute.unknown_attribute()),
            }
        }
        let id = self.f.slots.push(slot);
        match self.slots.insert(name, self.f.add_inst(Op::SlotAddress(id), Some(Type::POINTER), span)) {
            Some(_) => Err(node.error("there is already a slot of this name")),
            None => Ok(()),
        }
    }

    fn parameters(&mut self, list: &Node<'a>) -> Read<Vec<Value>> {
        self.f.arity = if list.find(Rule::ellipsis).is_some() { Arity::Variadic } else { Arity::Fixed };
        let mut values = Vec::new();
        for node in list.all(Rule::parameter) {
            let parameter = if let Some(ty) = node.find(Rule::ty) {
                let value = self.define(&node, Op::Parameter, Some(ty.ty()))?;
                values.push(value);
                Parameter::Value(value)
            } else {
                let address = self.slot_address(&node.choice())?;
                let Op::SlotAddress(slot) = self.f[address].op else { unreachable!("it is a slot's address") };
                if std::mem::replace(&mut self.f.slots[slot].kind, SlotKind::Incoming) == SlotKind::Incoming {
                    return Err(node.error("this slot is already a parameter"));
                }
                Parameter::Memory(slot)
            };
            self.f.parameters.push(parameter);
        }
        Ok(values)
    }

    fn define(&mut self, node: &Node<'a>, op: Op, ty: Option<Type>) -> Read<Value> {
        let value = self.f.add_inst(op, ty, node.span());
        match node.find(Rule::temporary) {
            Some(name) if ty.is_none() => Err(name.error("this instruction computes no value")),
            Some(name) if self.values.insert(name.text(), value).is_some() => Err(name
                .error(format!("`{}` is defined twice", name.text()))
                .help("a value never changes: give the new one a new name")),
            _ => Ok(value),
        }
    }

    /// Its instructions join `insts`, and stand as barriers until they are read.
    fn declare_block(&mut self, node: &Node<'a>, insts: &mut Vec<Value>, labels: &mut Labels<'a>) -> Read<()> {
        let (label, number) = (node.part(Rule::label), BlockNumber::at(self.f.layout.len()));
        let block = self.f.add_block("", Terminator::Unreachable, node.part(Rule::terminator).span());
        if self.blocks.insert(label.text(), block).is_some() {
            return Err(label.error(format!("there is already a block named `{}`", label.text())));
        }
        self.f.blocks[block].number = Some(number);
        self.f.layout.push(block);
        for (words, attribute) in node.attributes() {
            if words != "address taken"
                || block == Function::ENTRY
                || labels.insert((self.f.symbol, label.text()), number).is_some()
            {
                return Err(attribute.unknown_attribute());
            }
            self.f.indirect_targets.push(block);
        }
        for instruction in node.all(Rule::instruction) {
            insts.push(self.define(&instruction, Op::Barrier, result_type(&instruction)?)?);
        }
        self.f.set_insts(block, insts.drain(..));
        Ok(())
    }

    pub fn block(&self, label: &Node) -> Read<BlockId> {
        self.blocks
            .get(label.text())
            .copied()
            .ok_or_else(|| label.error(format!("there is no block named `{}`", label.text())))
    }

    fn slot_address(&self, node: &Node) -> Read<Value> {
        self.slots
            .get(&node.name()?)
            .copied()
            .ok_or_else(|| node.error(format!("there is no slot at `{}`", node.text())))
    }

    /// An operand of any type. A number is given the type `ty`.
    pub fn any_operand(&mut self, operand: &Node, ty: Type) -> Read<Value> {
        let node = operand.choice();
        let op = match node.rule() {
            Rule::temporary => {
                return self
                    .values
                    .get(node.text())
                    .copied()
                    .ok_or_else(|| node.error(format!("nothing defines `{}`", node.text())));
            }
            Rule::slot_address => return self.slot_address(&node),
            Rule::number | Rule::real => return self.constant(&node, ty),
            Rule::symbol => {
                let symbol = mentioned(self.module, &node)?;
                Op::SymbolAddress(self.module.reference(symbol))
            }
            _ => {
                let block =
                    Some(self.block(&node.part(Rule::label))?).filter(|block| self.f.indirect_targets.contains(block));
                Op::BlockAddress(block.ok_or_else(|| node.error("this block must be marked `address taken`"))?)
            }
        };
        Ok(self.f.add_inst(op, Some(Type::POINTER), node.span()))
    }

    pub fn operand(&mut self, operand: &Node, ty: Type) -> Read<Value> {
        let value = self.any_operand(operand, ty)?;
        match self.f.type_of(value) {
            actual if actual == ty => Ok(value),
            actual => {
                Err(operand.error(format!("`{}` has the type {actual}, but {ty} is needed here", operand.text())))
            }
        }
    }

    /// A hexadecimal number gives the bits of any type.
    fn constant(&mut self, node: &Node, ty: Type) -> Read<Value> {
        let (text, unfit) = (node.text(), || node.error(format!("this is no {ty}")));
        let bits = match ty {
            _ if text.starts_with("0x") || ty.is_integer() && node.rule() == Rule::number => node.number::<i128>()?,
            Type::F32 => text.parse::<f32>().map_err(|_| unfit())?.to_bits().into(),
            Type::F64 => text.parse::<f64>().map_err(|_| unfit())?.to_bits().into(),
            _ if ty.is_integer() => return Err(unfit()),
            _ => return Err(unfit().help("write its bits in hexadecimal")),
        };
        let op = match ty.size() {
            16 => Op::WideConstant(self.f.wide_constants.push(bits.cast_unsigned())),
            _ if !(-1 << (ty.bits() - 1)..1 << ty.bits()).contains(&bits) => return Err(unfit()),
            _ => Op::Constant(ty.extend(bits as i64, Signedness::Signed)),
        };
        Ok(self.f.add_inst(op, Some(ty), node.span()))
    }

    /// `i32 %1`
    pub fn typed_operand(&mut self, node: &Node) -> Read<Value> {
        self.operand(&node.part(Rule::operand), node.part(Rule::ty).ty())
    }

    fn terminator(&mut self, node: &Node, block: BlockId) -> Read<()> {
        let targets: Vec<BlockId> = node.all(Rule::label).map(|label| self.block(&label)).collect::<Read<_>>()?;
        self.f.blocks[block].forecast =
            node.find(Rule::expectation).map(|it| Heuristic::Expect.forecast(it.text() == "likely"));
        self.f.blocks[block].terminator = match node.rule() {
            Rule::jump => Terminator::Jump(targets[0]),
            Rule::indirect_jump => Terminator::IndirectJump(self.operand(&node.part(Rule::operand), Type::POINTER)?),
            Rule::branch => {
                let condition = self.any_operand(&node.part(Rule::operand), Type::I64)?;
                Terminator::Branch { condition, then: targets[0], otherwise: targets[1] }
            }
            Rule::switch => {
                let value = self.typed_operand(node)?;
                let mut cases: Vec<Case> =
                    node.all(Rule::case).map(|case| self.case(&case, self.f.type_of(value))).collect::<Read<_>>()?;
                cases.sort_unstable_by_key(|case| case.low);
                Terminator::Switch { value, cases: self.f.cases.add(cases), default: targets[0] }
            }
            Rule::unwind => Terminator::Unwind { next: targets[0], pad: targets[1] },
            Rule::resume => {
                let [exception, selector] = node.parts(Rule::operand);
                Terminator::Resume {
                    exception: self.operand(&exception, Type::POINTER)?,
                    selector: self.operand(&selector, Type::I32)?,
                }
            }
            Rule::ret => {
                let results: Vec<Value> =
                    node.all(Rule::result).map(|it| self.typed_operand(&it)).collect::<Read<_>>()?;
                Terminator::Return([results.first().copied(), results.get(1).copied()])
            }
            Rule::trap => Terminator::Trap,
            _ => Terminator::Unreachable,
        };
        Ok(())
    }

    fn case(&self, node: &Node, ty: Type) -> Read<Case> {
        let bounds: Vec<i64> = node.all(Rule::number).map(|bound| bound.number()).collect::<Read<_>>()?;
        let (low, high) = (bounds[0], bounds[bounds.len() - 1]);
        if !ty.is_word() || low > high || bounds.iter().any(|&bound| ty.extend(bound, Signedness::Signed) != bound) {
            return Err(node.error(format!("no {ty} that is read as signed has such a value")));
        }
        Ok(Case { low, high, target: self.block(&node.part(Rule::label))? })
    }
}
