//! Where automatic variables and temporaries live.

use rcc_ir::{self as ir, Access, Address, SlotId, Value};
use rcc_source::Table;
use rcc_tree::{Local, LocalId, LocalStorage, Qualifiers, Type};

use crate::abi;
use crate::function::Lowerer;

#[derive(Clone, Copy)]
pub enum Home {
    Slot(SlotId),
    /// The variable lies where the pointer at this address points: a variable length array, or the caller's object.
    Behind(Address),
}

#[derive(Default)]
pub struct Frame {
    homes: Table<LocalId, Option<Home>>,
    /// Those that have a home. A constructor may be lowered twice.
    housed: Vec<LocalId>,
}

impl Frame {
    /// Makes the caller's copy of an argument the parameter itself.
    pub fn adopt(&mut self, parameter: LocalId, slot: SlotId) {
        self.house(parameter, Home::Slot(slot));
    }

    /// Makes the caller's object, whose address is kept at `pointer`, the variable itself.
    pub fn borrow(&mut self, variable: LocalId, pointer: Address) {
        self.house(variable, Home::Behind(pointer));
    }

    fn house(&mut self, variable: LocalId, home: Home) {
        *self.homes.entry(variable) = Some(home);
        self.housed.push(variable);
    }

    pub fn has(&self, variable: LocalId) -> bool {
        self.homes.get(variable).is_some_and(Option::is_some)
    }

    pub fn homes(&self) -> impl Iterator<Item = (LocalId, Home)> {
        self.housed.iter().filter_map(|&variable| Some((variable, self.homes[variable]?)))
    }

    pub fn clear(&mut self) {
        self.housed.drain(..).for_each(|variable| self.homes[variable] = None);
    }
}

impl Lowerer<'_> {
    #[inline]
    pub fn local_address(&mut self, id: LocalId) -> Address {
        match self.home(id) {
            Home::Slot(slot) => self.b.slot_address(slot).into(),
            Home::Behind(pointer) => self.b.load(ir::Type::POINTER, pointer, Access::Plain).into(),
        }
    }

    /// Gives a variable its memory, at its declaration.
    pub fn allocate(&mut self, id: LocalId) {
        if let Home::Behind(pointer) = self.home(id)
            && self.tree.has_variable_size(self.tree[id].ty)
        {
            let local = &self.tree[id];
            self.guard_stack(id);
            let size = self.size_of(local.ty);
            let array = self.b.alloca(size, abi::variable_align(self.tree, local.ty, local.align));
            self.b.store(pointer, array, Access::Plain);
        }
    }

    /// The checker's own variables have no declaration, so a home is made on first mention.
    #[inline]
    fn home(&mut self, id: LocalId) -> Home {
        if let Some(home) = *self.frame.homes.entry(id) {
            return home;
        }
        let home = self.new_home(self.tree[id]);
        self.frame.house(id, home);
        home
    }

    fn new_home(&mut self, local: Local) -> Home {
        let tree = self.tree;
        if tree.has_variable_size(local.ty) {
            return Home::Behind(self.pointer_slot(local.name));
        }
        let slot = self.b.slot(local.name, tree.size(local.ty), abi::variable_align(tree, local.ty, local.align));
        if local.storage == LocalStorage::Register && !local.ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC) {
            self.b.prefer_register(slot);
        }
        Home::Slot(slot)
    }

    pub fn pointer_slot(&mut self, name: Option<rcc_source::Name>) -> Address {
        let slot = self.b.slot(name, ir::Type::POINTER.size().into(), ir::Type::POINTER.size());
        self.b.slot_address(slot).into()
    }

    /// Room for an object of type `ty` that the program cannot name.
    pub fn temporary(&mut self, ty: Type) -> Address {
        let slot = self.b.slot(None, self.tree.size(ty), self.tree.align(ty).bytes() as u32);
        self.b.slot_address(slot).into()
    }

    /// Room for one value of the IR.
    pub fn scratch(&mut self, ty: ir::Type) -> Address {
        let slot = self.b.slot(None, ty.size().into(), ty.size());
        self.b.slot_address(slot).into()
    }

    /// New room that holds `value`.
    pub fn spill(&mut self, value: Value) -> Address {
        let address = self.scratch(self.b.type_of(value));
        self.b.store(address, value, Access::Plain);
        address
    }
}
