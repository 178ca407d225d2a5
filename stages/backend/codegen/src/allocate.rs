//! A local register allocator, which reads the code once, from the last instruction to the first.
//!
//! Going backward, a value's range opens at its last use and closes at its definition, so no pass has to find the
//! ranges first. A value also meets the register that it must end up in, such as an argument's, before the
//! instruction that computes it, and so is computed in that register.
//!
//! When a value must give up its register at some instruction, the code below already expects it there. So it is
//! reloaded just after that instruction, and stored when the walk reaches its definition.

use rcc_x86::{Class, Implicit, Inst, Mem, Opcode, Reg, RegSet, Role};

use crate::frame::{Frame, Temporary};
use crate::machine::{VirtualCode, VirtualRegister, move_whole};
use crate::{Cause, Decision, Event, Line, Step};

#[derive(Clone, Copy, Default)]
struct Whereabouts {
    register: Option<Reg>,
    /// Set while code below reloads the value and no store of it has been placed yet.
    spill: Option<(Temporary, Cause)>,
}

pub(crate) struct Allocator {
    allowed: RegSet,
    values: Vec<Whereabouts>,
    /// The moves to add, last first, each with the index of the line that it follows.
    insertions: Vec<(usize, Inst)>,
}

impl Allocator {
    pub fn new(limit: Option<usize>) -> Allocator {
        let first = |set: RegSet| set.iter().take(limit.unwrap_or(usize::MAX));
        let allowed = first(RegSet::CALLER_SAVED - RegSet::SSE).chain(first(RegSet::SSE)).collect();
        Allocator { allowed, values: Vec::new(), insertions: Vec::new() }
    }

    /// Replaces the virtual registers of `code` by real ones.
    pub fn allocate(&mut self, code: &mut VirtualCode, frame: &mut Frame, decisions: Option<&mut Vec<Decision>>) {
        self.values.clear();
        self.values.resize(code.registers.len(), Whereabouts::default());
        self.insertions.clear();
        let mut walk = Walk {
            allowed: self.allowed,
            registers: &code.registers,
            values: &mut self.values,
            holders: [0; Reg::REAL_COUNT],
            held: RegSet::EMPTY,
            fixed: RegSet::EMPTY,
            frame,
            insertions: &mut self.insertions,
            line: 0,
            decisions,
        };
        let mut unread = &mut code.lines[..];
        while let [before @ .., line] = unread {
            walk.line = before.len();
            walk.visit(line, before.last());
            unread = before;
        }
        if let Some(decisions) = walk.decisions {
            decisions.reverse();
        }
    }

    /// Appends the allocated `code` to `lines`, with the moves that it needs and without those that do nothing.
    pub fn write(&mut self, code: &VirtualCode, lines: &mut Vec<Line>) {
        for (index, line) in code.lines.iter().enumerate() {
            if !matches!(&line.step, Step::Inst(inst) if is_idle(inst)) {
                lines.push(*line);
            }
            while let Some((_, inst)) = self.insertions.pop_if(|(after, _)| *after == index) {
                lines.push(Line::new(Step::Inst(inst), line.span));
            }
        }
    }
}

/// The state between two instructions. Virtual registers go by their numbers.
struct Walk<'a> {
    allowed: RegSet,
    registers: &'a [VirtualRegister],
    values: &'a mut [Whereabouts],
    /// For each register in `held`, the value that it holds.
    holders: [usize; Reg::REAL_COUNT],
    held: RegSet,
    /// The real registers that code below reads by name.
    fixed: RegSet,
    frame: &'a mut Frame,
    insertions: &'a mut Vec<(usize, Inst)>,
    /// The index of the current line.
    line: usize,
    decisions: Option<&'a mut Vec<Decision>>,
}

impl Walk<'_> {
    #[inline]
    fn visit(&mut self, line: &mut Line, previous: Option<&Line>) {
        let Step::Inst(inst) = &mut line.step else {
            debug_assert_eq!(self.held, RegSet::EMPTY, "a virtual register is live across a label");
            self.fixed |= line.passes;
            return self.record(Event::Kept);
        };
        let (Implicit { reads, writes }, result) = inst.survey();
        let (reads, writes) = ((reads | line.passes) & RegSet::CALLER_SAVED, writes & RegSet::CALLER_SAVED);
        if (reads | writes) & self.held != RegSet::EMPTY {
            let is_at_call = inst.opcode == Opcode::Call || previous.is_some_and(is_call);
            self.vacate(reads | writes, result, is_at_call.then_some(Cause::Call));
        }

        let mut pinned = RegSet::EMPTY;
        let mut destination = inst.as_copy().map(|(to, _)| to);
        let result = result.map(|(value, role)| (value, role, self.define(value, role, reads)));
        let holders = self.snapshot();
        let recorded = self.decisions.as_ref().map_or(0, |decisions| decisions.len());
        match result {
            Some((_, Role::Tied, reg)) => pinned = RegSet::of(reg),
            Some((_, _, reg)) => {
                self.free(reg);
                destination = Some(reg);
            }
            None => {}
        }
        self.fixed = (self.fixed - writes) | reads;

        inst.visit_registers(|reg, role| {
            let Some(value) = reg.virtual_number() else { return };
            *reg = match result {
                Some((.., register)) if role != Role::Read => register,
                _ => self.register_of(value, destination, pinned),
            };
            pinned |= if role == Role::Write { RegSet::EMPTY } else { RegSet::of(*reg) };
        });
        if let (Some(decisions), Some(mut holders)) = (&mut self.decisions, holders) {
            // The values that made room for the operands are reloaded after the instruction, so it does not see them.
            for reload in &mut decisions[recorded..] {
                reload.holders.clone_from(&holders);
                holders.retain(|&(_, held)| !matches!(reload.event, Event::Reload { value, .. } if value == held));
            }
            let event = if is_idle(inst) { Event::Coalesced } else { Event::Kept };
            decisions.push(Decision { line: self.line, event, holders });
        }
    }

    /// Clears the `claimed` registers of the values that live across the current instruction. They move to other
    /// registers if they can, unless there is a `compulsion` to spill them anyway.
    fn vacate(&mut self, claimed: RegSet, result: Option<(usize, Role)>, compulsion: Option<Cause>) {
        for reg in (claimed & self.held).iter() {
            let value = self.holders[reg.index()];
            if result == Some((value, Role::Write)) {
                continue;
            }
            match ((self.free_in_class(value) & (self.allowed - claimed)).first(), compulsion) {
                (Some(refuge), None) => {
                    let copy = move_whole(self.registers[value].class, reg, refuge);
                    self.insert(copy, Event::Move { value: Reg::virtual_at(value), to: reg });
                    self.free(reg);
                    self.assign(value, refuge);
                }
                _ => self.evict(reg, compulsion.unwrap_or(Cause::Claimed(reg))),
            }
        }
    }

    /// The register for an instruction's result, which is stored if code below reloads it.
    #[inline]
    fn define(&mut self, value: usize, role: Role, reads: RegSet) -> Reg {
        let is_read_from_register = self.values[value].register.is_some();
        let reg = self.register_of(value, None, if role == Role::Tied { reads } else { RegSet::EMPTY });
        if let Some((room, cause)) = self.values[value].spill.take() {
            let store = move_whole(self.registers[value].class, Mem::at(Reg::RBP, room.offset), reg);
            self.insert(
                store,
                Event::Spill { value: Reg::virtual_at(value), home: Mem::at(Reg::RBP, room.offset), cause },
            );
            self.frame.release(room);
            if let Some(spill) = self.decisions.as_mut().and_then(|decisions| decisions.last_mut()) {
                spill.holders.retain(|&(real, _)| real != reg || is_read_from_register);
            }
        }
        reg
    }

    /// The register that holds `value`. If there is none yet, it takes one that is not `pinned`, at best `wish`.
    #[inline]
    fn register_of(&mut self, value: usize, wish: Option<Reg>, pinned: RegSet) -> Reg {
        if let Some(reg) = self.values[value].register {
            return reg;
        }
        let free = self.free_in_class(value) & (self.allowed - pinned);
        let is_free = |reg: &Reg| free.contains(*reg);
        let choice = wish.filter(is_free).or(self.registers[value].hint.filter(is_free)).or(free.first());
        let reg = choice.unwrap_or_else(|| self.make_room(value, pinned));
        self.assign(value, reg);
        reg
    }

    /// Evicts the oldest value, whose definition is the furthest away.
    #[cold]
    fn make_room(&mut self, value: usize, pinned: RegSet) -> Reg {
        let evictable = (self.class_of(value) & self.held) - pinned;
        let oldest = |set: RegSet| set.iter().min_by_key(|reg| self.holders[reg.index()]);
        let beyond_limit = (self.free_in_class(value) - pinned).first();
        let reg = oldest(evictable & self.allowed).or(beyond_limit).or(oldest(evictable));
        let reg = reg.expect("no instruction needs every register");
        if self.held.contains(reg) {
            self.evict(reg, Cause::Pressure);
        }
        reg
    }

    fn evict(&mut self, reg: Reg, cause: Cause) {
        let value = self.holders[reg.index()];
        let class = self.registers[value].class;
        let size = if class == Class::Wide { 16 } else { 8 };
        let (room, _) = *self.values[value].spill.get_or_insert_with(|| (self.frame.temporary(size), cause));
        let reload = move_whole(class, reg, Mem::at(Reg::RBP, room.offset));
        self.insert(reload, Event::Reload { value: Reg::virtual_at(value), home: Mem::at(Reg::RBP, room.offset) });
        self.free(reg);
    }

    #[inline]
    fn class_of(&self, value: usize) -> RegSet {
        self.registers[value].class.registers() & RegSet::CALLER_SAVED
    }

    #[inline]
    fn free_in_class(&self, value: usize) -> RegSet {
        self.class_of(value) - self.held - self.fixed
    }

    #[inline]
    fn assign(&mut self, value: usize, reg: Reg) {
        self.values[value].register = Some(reg);
        self.holders[reg.index()] = value;
        self.held |= RegSet::of(reg);
    }

    #[inline]
    fn free(&mut self, reg: Reg) {
        self.values[self.holders[reg.index()]].register = None;
        self.held -= RegSet::of(reg);
    }

    /// Adds an instruction directly after the current one. It is a move, so it leaves the flags alone.
    fn insert(&mut self, inst: Inst, event: Event) {
        self.insertions.push((self.line, inst));
        self.record(event);
    }

    #[inline]
    fn record(&mut self, event: Event) {
        let holders = self.snapshot();
        if let (Some(decisions), Some(holders)) = (&mut self.decisions, holders) {
            decisions.push(Decision { line: self.line, event, holders });
        }
    }

    /// Who holds what, if anyone is looking.
    #[inline]
    fn snapshot(&self) -> Option<Vec<(Reg, Reg)>> {
        let holder = |reg: Reg| (reg, Reg::virtual_at(self.holders[reg.index()]));
        self.decisions.is_some().then(|| self.held.iter().map(holder).collect())
    }
}

#[inline]
fn is_idle(inst: &Inst) -> bool {
    inst.as_copy().is_some_and(|(to, from)| to == from)
}

fn is_call(line: &Line) -> bool {
    matches!(line.step, Step::Inst(Inst { opcode: Opcode::Call, .. }))
}
