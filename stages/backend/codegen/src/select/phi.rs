//! Out of SSA: a phi becomes a copy at the end of each block that leads to it, by way of a *mailbox*.

use rcc_ir::{BlockId, Op, Terminator, Type, Value};
use rcc_x86::{Mem, Operand, Reg, RegSet};
use smallvec::SmallVec;

use super::arguments::Router;
use super::{Held, Selector};
use crate::plan::{Mailbox, Place};

type Copies = SmallVec<[(Type, Reg, Operand); 8]>;

impl Selector<'_> {
    /// For the global allocator, gives registers to the values that code mentions before it defines them.
    pub(super) fn name_registers_ahead(&mut self) {
        for (value, inst) in self.ir.insts.iter() {
            let (facts, Some(ty)) = (self.plan.facts[value], inst.ty) else { continue };
            if self.plan.places[value] != Place::Pending {
                continue;
            }
            if let Op::Phi(inputs) = inst.op {
                let own = self.new_place(ty);
                // A block with another way out may still need the phi's old value there.
                let only_jumps = |&(from, _): &(BlockId, Value)| match self.ir.blocks[from].terminator {
                    Terminator::Unwind { next, .. } => facts.defined.is_some_and(|(block, _)| block == next),
                    terminator => matches!(terminator, Terminator::Jump(_)),
                };
                let mailbox = if self.ir.phi_inputs[inputs].iter().all(only_jumps) { own } else { self.new_place(ty) };
                (self.plan.places[value], *self.plan.mailboxes.entry(value)) = (own, Mailbox::Virtual(mailbox));
            } else if facts.defined.is_some_and(|(_, epoch)| facts.used.first < epoch) {
                self.plan.places[value] = self.new_place(ty);
            }
        }
    }

    fn new_place(&mut self, ty: Type) -> Place {
        match ty {
            Type::I128 => Place::Pair([(); 2].map(|()| self.new_register(Type::I64))),
            _ => Place::Reg(self.new_register(ty)),
        }
    }

    /// Copies a value to the registers of `place`.
    pub(super) fn fill(&mut self, ty: Type, place: Place, held: Held) {
        match place {
            Place::Pair(pair) => pair.into_iter().zip(held.pair()).for_each(|(to, from)| self.mov(Type::I64, to, from)),
            Place::Reg(reg) => self.mov(ty, reg, held.reg()),
            _ => unreachable!("{place:?} is no registers"),
        }
    }

    /// Works out a phi's input, and notes the copies that will take it to `mailbox`.
    fn post(&mut self, mailbox: Place, input: Value, copies: &mut Copies) {
        match mailbox {
            Place::Reg(to) => copies.push((self.ir.type_of(input), to, self.register_or_immediate(input))),
            Place::Pair(to) => {
                copies.extend(to.into_iter().zip(self.pair(input)).map(|(to, from)| (Type::I64, to, from.into())))
            }
            _ => unreachable!("{mailbox:?} is no registers"),
        }
    }

    /// All phis take their inputs at once, so one that is another's input is set aside first.
    fn copy_at_once(&mut self, mut copies: Copies) {
        let mut targets: SmallVec<[Reg; 8]> = copies.iter().map(|&(_, to, _)| to).collect();
        targets.sort_unstable();
        for (ty, to, from) in &mut copies {
            if matches!(from, Operand::Reg(reg) if reg != to && targets.binary_search(reg).is_ok()) {
                *from = self.copy(*ty, *from).into();
            }
        }
        copies.into_iter().for_each(|(ty, to, from)| self.mov(ty, to, from));
    }

    /// Hands this block's values to the phis of the `chosen` successors, and gives the register that carries one.
    pub(super) fn deliver(&mut self, block: BlockId, chosen: impl Fn(BlockId) -> bool) -> RegSet {
        let (mut passes, mut copies) = (RegSet::EMPTY, Copies::new());
        for index in self.plan.deliveries_from(block) {
            let delivery = self.plan.deliveries[index];
            self.span = self.ir[delivery.phi].span;
            match *self.plan.mailboxes.entry(delivery.phi) {
                _ if self.plan.places[delivery.phi] == Place::Dead || !chosen(delivery.to) => {}
                Mailbox::Frame(offset) => self.put_value(Mem::at(Reg::RBP, offset), delivery.value),
                Mailbox::Virtual(mailbox) => self.post(mailbox, delivery.value, &mut copies),
                Mailbox::Register => {
                    let (real, value) = (carrier(self.ir.type_of(delivery.phi)), self.outgoing(delivery.value));
                    passes = self.pass_in_registers(real, value);
                }
            }
        }
        if !copies.is_empty() {
            self.copy_at_once(copies);
        }
        passes
    }

    pub(super) fn phi(&mut self, phi: Value) {
        let ty = self.ir.type_of(phi);
        let held = match *self.plan.mailboxes.entry(phi) {
            Mailbox::Frame(offset) => self.load(ty, Mem::at(Reg::RBP, offset).into()),
            Mailbox::Register => self.receive(ty, carrier(ty)),
            Mailbox::Virtual(mailbox) if mailbox == self.plan.places[phi] => return,
            Mailbox::Virtual(Place::Reg(reg)) => Held::Reg(reg),
            Mailbox::Virtual(Place::Pair(pair)) => Held::Pair(pair),
            Mailbox::Virtual(place) => unreachable!("{place:?} is no registers"),
        };
        self.define(phi, held);
    }
}

/// The register that carries a phi's input is the one that would carry a result.
fn carrier(ty: Type) -> Held {
    Router::default().result(ty)
}
