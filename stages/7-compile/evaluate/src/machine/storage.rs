//! The objects whose lifetimes begin inside an evaluation, which are the only ones that it may change.

use std::collections::BTreeMap;

use rcc_tree::{Lifetime, LocalId, Target};

use super::Variable;
use crate::address::Base;
use crate::memory::Memory;

/// A parameter, a local variable or a temporary. Its slot is used again, but never its serial number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transient {
    slot: u32,
    serial: u32,
}

struct Slot {
    serial: u32,
    memory: Memory,
}

/// How many objects of each kind there were at some point.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    scoped: usize,
    temporaries: usize,
}

#[derive(Default)]
pub struct Storage {
    slots: Vec<Slot>,
    free: Vec<u32>,
    /// Those that end with their block, oldest first: variables, and the temporaries that they keep alive.
    scoped: Vec<(Option<LocalId>, Transient)>,
    /// Those that end with their full-expression.
    temporaries: Vec<Transient>,
    /// The variable that the evaluation initializes, and the temporaries that live as long as it does.
    pub lasting: BTreeMap<Variable, Memory>,
}

impl Storage {
    /// A new object of `size` zero bytes, which belongs to nothing yet.
    pub fn allocate(&mut self, size: u64) -> Transient {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { serial: 0, memory: Memory::zeroed(0) });
            self.slots.len() as u32 - 1
        });
        let Slot { serial, memory } = &mut self.slots[slot as usize];
        memory.reset(size);
        Transient { slot, serial: *serial }
    }

    pub fn name(&mut self, local: LocalId, object: Transient) {
        self.scoped.push((Some(local), object));
    }

    /// The base of a temporary of `size` bytes.
    pub fn temporary(&mut self, size: u64, lifetime: Lifetime) -> Base {
        if let Lifetime::Static(global) = lifetime {
            self.lasting.insert(Variable::Global(global), Memory::zeroed(size));
            return Base::Static(Target::Global(global));
        }
        let object = self.allocate(size);
        match lifetime {
            Lifetime::Variable => self.scoped.push((None, object)),
            _ => self.temporaries.push(object),
        }
        Base::Transient(object)
    }

    /// The object that `local` has become since `mark`.
    #[inline]
    pub fn find(&self, local: LocalId, mark: Mark) -> Option<Transient> {
        self.scoped[mark.scoped..].iter().rfind(|(name, _)| *name == Some(local)).map(|&(_, object)| object)
    }

    pub fn mark(&self) -> Mark {
        Mark { scoped: self.scoped.len(), temporaries: self.temporaries.len() }
    }

    pub fn end_full_expression(&mut self, start: Mark) {
        while self.temporaries.len() > start.temporaries
            && let Some(object) = self.temporaries.pop()
        {
            self.release(object);
        }
    }

    pub fn end_block(&mut self, start: Mark) {
        while self.scoped.len() > start.scoped
            && let Some((_, object)) = self.scoped.pop()
        {
            self.release(object);
        }
    }

    pub fn release(&mut self, object: Transient) {
        let serial = &mut self.slots[object.slot as usize].serial;
        *serial = serial.wrapping_add(1);
        self.free.push(object.slot);
    }

    /// The contents of `base`, if it is one of these objects and is still alive.
    #[inline]
    pub fn memory(&self, base: Base) -> Option<&Memory> {
        match base {
            Base::Transient(object) => self
                .slots
                .get(object.slot as usize)
                .filter(|slot| slot.serial == object.serial)
                .map(|slot| &slot.memory),
            _ => self.lasting.get(&Variable::at(base)?),
        }
    }

    #[inline]
    pub fn memory_mut(&mut self, base: Base) -> Option<&mut Memory> {
        match base {
            Base::Transient(object) => {
                let slot = self.slots.get_mut(object.slot as usize).filter(|slot| slot.serial == object.serial)?;
                Some(&mut slot.memory)
            }
            _ => self.lasting.get_mut(&Variable::at(base)?),
        }
    }
}
