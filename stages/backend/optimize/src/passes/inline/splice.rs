//! Puts copies of callees in the place of calls.

use hashbrown::HashMap;
use rcc_ir::Signedness::Signed;
use rcc_ir::{
    Access, Argument, Block, BlockId, CallId, Clause, Function, Op, Parameter, Slot, SlotId, SlotKind, Terminator,
    Type, Unwinding, Value,
};
use rcc_source::{List, Table};

use super::lineage;
use crate::Options;
use crate::analysis::{for_blocks, for_values};
use crate::edit::copy::{connect, import, import_terminator};
use crate::edit::{Code, add_slot, add_temporary, demote, graph, promote};

pub struct Site<'a> {
    pub block: BlockId,
    pub value: Value,
    pub call: CallId,
    pub callee: &'a Function,
}

/// A landing pad of the caller, made so that inlined code can both throw to it and resume into it.
#[derive(Clone, Copy)]
struct Handler {
    pad: BlockId,
    clauses: List<Clause>,
    /// The pad's code, which finds the exception and the selector in `slots`.
    body: BlockId,
    slots: [Value; 2],
}

/// The `sites` are in the order of the code.
pub fn all(f: &mut Function, sites: &[Site], options: &Options) {
    if sites.is_empty() {
        return;
    }
    let (first_slot, old_layout, mut ends) = (f.slots.next_id(), f.layout.clone(), for_blocks(f, None));
    let pads: Vec<_> =
        sites.iter().map(|site| f.unwind_edge(site.block).filter(|it| it.0 == site.value).map(|it| it.1)).collect();
    let mut handlers = HashMap::new();
    demote::phis(f, pads.iter().flatten().copied());
    for &pad in pads.iter().flatten() {
        handlers.entry(pad).or_insert_with(|| open_pad(f, pad));
    }
    handlers.values().for_each(|handler| ends[handler.pad] = Some(handler.body));

    let mut site_handlers = pads.iter().map(|pad| pad.map(|pad| handlers[&pad]));
    for sites in sites.chunk_by(|a, b| a.block == b.block) {
        let mut current = ends[sites[0].block].unwrap_or(sites[0].block);
        let (mut sites, original, mut code) = (sites.iter().peekable(), sites[0].block, Code::default());
        for value in f.insts_of(current).to_vec() {
            if let Some(site) = sites.next_if(|site| site.value == value) {
                let handler = site_handlers.next().flatten();
                current = Splicer::new(f, site, handler).splice(&mut code, current, options);
            }
            code.insts.extend((f[value].ty.is_some() || !is_inlined(f, value)).then_some(value));
        }
        code.finish(f, current);
        ends[original] = Some(current);
    }
    for block in old_layout {
        graph::rename_sources(f, block, |from| ends.get(from).copied().flatten().unwrap_or(from));
    }
    graph::settle(f);
    if !handlers.is_empty() {
        promote::slots_from(f, first_slot);
    }
}

/// The results of an inlined call have become phis, and so has a call that had none.
fn is_inlined(f: &Function, value: Value) -> bool {
    matches!(f[value].op, Op::Phi(_))
}

/// Leaves the pad nothing to do but to receive the exception. It has no phis by now.
fn open_pad(f: &mut Function, pad: BlockId) -> Handler {
    let (clauses, mut rest) = (f.clauses_of(pad).expect("it is a pad"), f.insts_of(pad).to_vec());
    let body = f.blocks.push(Block { purpose: "handler", number: None, ..f.blocks[pad] });
    let mut code = Code::at(f[rest[0]].span);
    let slots = [Type::POINTER, Type::I32].map(|ty| add_temporary(f, ty, code.span));
    let received = [code.emit(f, Op::LandingPad(clauses), Type::POINTER), code.emit(f, Op::Selector, Type::I32)];
    (0..2).for_each(|index| code.store(f, slots[index], 0, received[index]));
    for (index, &old) in rest.iter().enumerate().take(demote::top_of(f, pad)) {
        f.insts[old].op = Op::Load { base: slots[index], offset: 0, access: Access::Plain };
    }
    code.finish(f, pad);
    f.set_insts(body, rest.drain(..));
    f.blocks[pad].terminator = Terminator::Jump(body);
    Handler { pad, clauses, body, slots }
}

struct Splicer<'a> {
    f: &'a mut Function,
    site: &'a Site<'a>,
    handler: Option<Handler>,
    values: Table<Value, Option<Value>>,
    slots: Table<SlotId, Option<Value>>,
    /// The first and the last of the blocks that each of the callee's becomes.
    blocks: Table<BlockId, (BlockId, BlockId)>,
    /// For each of the two results, the blocks that return and what they give.
    results: [Vec<(BlockId, Value)>; 2],
}

impl<'a> Splicer<'a> {
    fn new(f: &'a mut Function, site: &'a Site<'a>, handler: Option<Handler>) -> Splicer<'a> {
        let (values, blocks) = (for_values(site.callee, None), for_blocks(site.callee, (site.block, site.block)));
        Splicer {
            f,
            site,
            handler,
            values,
            slots: vec![None; site.callee.slots.len()].into(),
            blocks,
            results: Default::default(),
        }
    }

    /// Ends `current`, whose instructions so far are `code`, with a jump into the copy. Gives the block that goes on.
    fn splice(mut self, code: &mut Code, current: BlockId, options: &Options) -> BlockId {
        let (callee, call) = (self.site.callee, self.site.value);
        code.span = self.f[call].span;
        self.pass_arguments(code);
        code.finish(self.f, current);
        let rest = self.f.blocks.push(Block { purpose: "inlined.end", number: None, ..self.f.blocks[current] });
        if let (Terminator::Unwind { next, .. }, Some(_)) = (self.f.blocks[rest].terminator, self.handler) {
            self.f.blocks[rest].terminator = Terminator::Jump(next);
        }
        let (first_value, first_block) = (self.f.insts.next_id(), self.f.blocks.next_id());
        for &block in &callee.layout {
            let copy = self.f.blocks.push(Block { number: None, ..callee.blocks[block] });
            self.blocks[block] = (copy, copy);
        }
        self.f.blocks[current].terminator = Terminator::Jump(self.blocks[Function::ENTRY].0);
        self.copy_values();
        callee.layout.iter().for_each(|&block| self.copy_block(block, rest));
        for &block in &callee.layout {
            graph::rename_sources(self.f, self.blocks[block].0, |from| self.blocks[from].1);
        }
        if options.marks_inlined_code {
            lineage::mark(self.f, callee, code.span, first_value, first_block);
        }
        let results = [Some(call), self.f.calls[self.site.call].second_result];
        results
            .into_iter()
            .zip(self.results)
            .for_each(|(phi, inputs)| phi.into_iter().for_each(|phi| self.f.set_phi_inputs(phi, inputs.clone())));
        rest
    }

    fn pass_arguments(&mut self, code: &mut Code) {
        let (f, callee) = (&mut *self.f, self.site.callee);
        for (index, &parameter) in callee.parameters.iter().enumerate() {
            match (f.arguments[f.calls[self.site.call].arguments][index], parameter) {
                (Argument::Value(argument), Parameter::Value(parameter)) => {
                    self.values[parameter] = Some(code.resize(f, argument, callee.type_of(parameter), Signed))
                }
                (Argument::Memory { address: from, size, .. }, Parameter::Memory(slot)) => {
                    let to = add_slot(f, Slot { kind: SlotKind::Local, ..callee.slots[slot] });
                    let size = f.add_constant(Type::I64, size as i64);
                    code.perform(f, Op::Copy { to, from, size });
                    self.slots[slot] = Some(to);
                }
                _ => unreachable!("the call fits the callee"),
            }
        }
    }

    /// The callee is compact, so all of its values are in use.
    fn copy_values(&mut self) {
        let (f, callee) = (&mut *self.f, self.site.callee);
        for (value, inst) in callee.insts.iter().filter(|(_, inst)| inst.op != Op::Parameter) {
            self.values[value] = Some(match inst.op {
                Op::SlotAddress(slot) => *self.slots[slot].get_or_insert_with(|| add_slot(f, callee.slots[slot])),
                _ => import(f, callee, value),
            });
        }
        let copy_of = |value: Value| self.values[value].expect("each value has been copied");
        for (value, _) in callee.insts.iter().filter(|(_, inst)| inst.op != Op::Parameter) {
            connect(f, copy_of(value), copy_of);
        }
    }

    fn copy_block(&mut self, block: BlockId, rest: BlockId) {
        let (callee, mut code) = (self.site.callee, Code::at(self.site.callee.blocks[block].span));
        let (mut current, own_edge) = (self.blocks[block].0, callee.unwind_edge(block).map(|(call, _)| call));
        for &value in callee.insts_of(block).iter().filter(|&&value| callee[value].op != Op::Parameter) {
            let copy = self.values[value].expect("each value has been copied");
            code.insts.push(copy);
            self.add_outer_clauses(copy);
            let call = if let Op::SecondResult(first) = callee[value].op { first } else { value };
            if Some(call) != own_edge
                && let Some(pad) = self.pad_after(copy)
            {
                let next = self.f.blocks.push(Block { purpose: "returned", ..self.f.blocks[current] });
                self.f.blocks[current].terminator = Terminator::Unwind { next, pad };
                code.finish(self.f, std::mem::replace(&mut current, next));
            }
        }
        self.blocks[block].1 = current;
        self.f.blocks[current].terminator = import_terminator(self.f, callee, block);
        self.f.map_targets(current, |target| self.blocks[target].0);
        self.f.map_terminator_operands(current, |value| self.values[value].expect("each value has been copied"));
        self.leave(&mut code, current, rest);
        code.finish(self.f, current);
    }

    /// The unwinder must learn of the caller's handlers at the callee's pads too.
    fn add_outer_clauses(&mut self, value: Value) {
        if let (Op::LandingPad(own), Some(handler)) = (self.f[value].op, self.handler) {
            let mut clauses = self.f.clauses[own].to_vec();
            for &outer in &self.f.clauses[handler.clauses] {
                clauses.extend((!clauses.contains(&outer) && !clauses.contains(&Clause::CatchAll)).then_some(outer));
            }
            self.f.insts[value].op = Op::LandingPad(self.f.clauses.add(clauses));
        }
    }

    /// The caller's pad, if `value` is the last part of a call that may throw to it.
    fn pad_after(&mut self, value: Value) -> Option<BlockId> {
        let f = &mut *self.f;
        let Op::Call(call) = f[if let Op::SecondResult(first) = f[value].op { first } else { value }].op else {
            return None;
        };
        if f.calls[self.site.call].unwinding == Unwinding::Never {
            f.calls[call].unwinding = Unwinding::Never;
        }
        let is_last_part = f.calls[call].second_result.is_none_or(|second| second == value);
        self.handler
            .filter(|_| is_last_part && f.calls[call].unwinding == Unwinding::Possible)
            .map(|handler| handler.pad)
    }

    /// Turns the ways out of the callee into jumps.
    fn leave(&mut self, code: &mut Code, block: BlockId, rest: BlockId) {
        let f = &mut *self.f;
        match (f.blocks[block].terminator, self.handler) {
            (Terminator::Return(given), _) => {
                let wanted = [f[self.site.value].ty, f.calls[self.site.call].second_result.map(|it| f.type_of(it))];
                for ((inputs, given), wanted) in self.results.iter_mut().zip(given).zip(wanted) {
                    inputs.extend(
                        given.zip(wanted).map(|(given, wanted)| (block, code.resize(f, given, wanted, Signed))),
                    );
                }
                f.blocks[block].terminator = Terminator::Jump(rest);
            }
            (Terminator::Resume { exception, selector }, Some(Handler { body, slots, .. })) => {
                code.store(f, slots[0], 0, exception);
                code.store(f, slots[1], 0, selector);
                f.blocks[block].terminator = Terminator::Jump(body);
            }
            _ => {}
        }
    }
}
