//! What constructors and destructors do besides their own statements ([class.base.init], [class.dtor]).
//!
//! Each is lowered once for a complete object and, if the class has virtual bases, again for a base subobject, which
//! leaves those bases alone. While one runs, the vtable pointers say that the object is of its class and no more.

use rcc_ir::{self as ir, Access, Address, ArgumentRegisters, Value};
use rcc_source::List;
use rcc_tree::*;

use crate::function::Lowerer;
use crate::mangle::Linked;
use crate::operand::Typed;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Keeper};

/// The object that the current member function works on.
#[derive(Clone, Copy)]
pub struct Receiver {
    class: RecordId,
    entry: EntryPoint,
    /// Where the pointer is kept.
    pub this: Address,
    vtt: Option<Value>,
}

impl Lowerer<'_> {
    /// Receives `this`, moved by `adjustment` in a thunk, and the VTT if there is one.
    pub fn receive_this(
        &mut self,
        Callee { function, entry }: Callee,
        adjustment: Adjustment,
        registers: &mut ArgumentRegisters,
    ) {
        let global = &self.tree[function];
        let Some(class) = global.owner.class().filter(|_| global.function.is(FunctionFlags::TAKES_THIS)) else {
            return;
        };
        let mut pointer = || {
            registers.take(&[ir::Type::POINTER]);
            self.b.parameter(ir::Type::POINTER)
        };
        let given = pointer();
        let vtt = (entry == EntryPoint::Base && self.tree.class_is(class, ClassFlags::HAS_VIRTUAL_BASE)).then(pointer);
        let object = self.adjusted_this(given, adjustment);
        let this = self.pointer_slot(self.symbols.names.find("this"));
        self.b.store(this, object, Access::Plain);
        self.receiver = Some(Receiver { class, entry, this, vtt });
    }

    fn receiver(&self) -> Receiver {
        self.receiver.expect("the function is a member")
    }

    pub fn this(&mut self) -> Value {
        match self.objects.this {
            Some(object) => self.b.pointer(object),
            None => self.b.load(ir::Type::POINTER, self.receiver().this, Access::Plain),
        }
    }

    pub fn initialize_subobjects(&mut self, parts: List<Initialization>) {
        let (tree, Receiver { class, entry, .. }) = (self.tree, self.receiver());
        let parts = &tree[parts];
        let (bases, members) =
            parts.split_at(parts.partition_point(|part| !matches!(part.subobject, Subobject::Field(_))));
        let initialize = |this: &mut Self, &Initialization { subobject, value }: &Initialization| {
            if entry == EntryPoint::Complete || !matches!(subobject, Subobject::VirtualBase(_)) {
                this.b.at(tree[value].span);
                let object = this.this().into();
                this.full_expression(|this| this.initialize_subobject(object, class, subobject, value));
                this.guard_subobject(subobject, Exits::OnlyExceptions);
            }
        };
        bases.iter().for_each(|base| initialize(self, base));
        if !matches!(bases, [Initialization { subobject: Subobject::Whole, .. }]) {
            self.set_vtable_pointers();
        }
        members.iter().for_each(|member| initialize(self, member));
    }

    /// The guards come in the order of construction, and so run in the reverse.
    pub fn destroy_subobjects(&mut self) {
        let (tree, Receiver { class, entry, .. }) = (self.tree, self.receiver());
        self.set_vtable_pointers();
        let virtual_bases = if entry == EntryPoint::Complete { tree.virtual_bases(class) } else { Vec::new() };
        let bases =
            tree.base_classes(class).filter(|(direct, _)| !direct.is_virtual).map(|(_, base)| Subobject::Base(base));
        virtual_bases
            .into_iter()
            .map(Subobject::VirtualBase)
            .chain(bases)
            .for_each(|base| self.guard_subobject(base, Exits::All));
        tree[tree[class].fields].iter().for_each(|&field| self.guard_subobject(Subobject::Field(field), Exits::All));
    }

    /// Nothing knows which member of a union is alive, so none is destroyed.
    fn guard_subobject(&mut self, subobject: Subobject, exits: Exits) {
        let (tree, (_, ty)) = (self.tree, self.subobject_place(self.receiver().class, subobject));
        let is_union = |class: RecordId| tree[class].kind == RecordKind::Union;
        let is_variant = matches!(subobject, Subobject::Field(field)
            if is_union(tree[field].record) || tree.record_of(ty).is_some_and(|it| tree[it].class.held_by.is_some()));
        if tree.destructor(ty).is_some() && !is_variant {
            self.scopes.guard(Keeper::Function, Cleanup::DestroySubobject(subobject), exits);
        }
    }

    pub fn destroy_subobject(&mut self, subobject: Subobject) {
        let Receiver { class, this, .. } = self.receiver();
        let (offset, ty) = self.subobject_place(class, subobject);
        let address = Address::from(self.b.load(ir::Type::POINTER, this, Access::Plain)).plus(offset);
        let Some(function) = self.tree.destructor(ty).filter(|_| !matches!(subobject, Subobject::Field(_))) else {
            return self.destroy(address, ty);
        };
        let (entry, vtt) = self.entry_for(subobject);
        let arguments: Vec<_> = [Some(self.b.pointer(address)), vtt].into_iter().flatten().map(Typed::word).collect();
        self.call_function(Callee { function, entry }, &arguments, None);
    }

    /// How to call the constructor or the destructor of a base, or the one that is delegated to, and with which VTT.
    pub fn entry_for(&mut self, subobject: Subobject) -> (EntryPoint, Option<Value>) {
        let base = match subobject {
            Subobject::Base(base) => BaseClass::fixed(base),
            Subobject::VirtualBase(base) => BaseClass::shared(base),
            _ => return (self.receiver().entry, self.receiver().vtt),
        };
        // In an aggregate, which has no VTT, such a base is made as a complete object.
        let owner = self.receiver.filter(|_| self.tree.class_is(base.class, ClassFlags::HAS_VIRTUAL_BASE));
        let vtt = owner.map(|Receiver { class, vtt, .. }| {
            let parts = &self.symbols.tables.vtt(class).parts;
            let &(_, entry) = parts.iter().find(|&&(it, _)| it == base).expect("the VTT has a part for the base");
            let whole = vtt.unwrap_or_else(|| self.linked_address(Linked::Vtt(class)));
            self.b.pointer(Address::from(whole).plus(8 * entry as i64))
        });
        (EntryPoint::Base, vtt)
    }

    fn set_vtable_pointers(&mut self) {
        let Receiver { class, vtt, .. } = self.receiver();
        if !self.tree.is_dynamic(class) {
            return;
        }
        let object = Address::from(self.this());
        let from_vtt = vtt.map_or(Vec::new(), |vtt| self.set_pointers_from_vtt(object, class, vtt));
        let group = self.symbols.tables.vtable(class);
        for &(offset, _, entry) in group.address_points.iter().filter(|(offset, ..)| !from_vtt.contains(offset)) {
            let vtable = Address::from(self.linked_address(Linked::Vtable(class)));
            let address_point = self.b.pointer(vtable.plus(8 * entry as i64));
            self.b.store(object.plus(offset as i64), address_point, Access::Plain);
        }
    }

    /// The class's own pointer comes first, and tells where the virtual bases are. Gives the offsets that the
    /// pointers would have in a complete object.
    fn set_pointers_from_vtt(&mut self, object: Address, class: RecordId, vtt: Value) -> Vec<u64> {
        let (graph, table) = (Subobjects::of(self.tree, class), self.symbols.tables.vtt(class));
        for &(id, entry) in &table.pointers {
            let (node, base) = (&graph.nodes[id], graph.nodes[id].virtual_base.map(|base| &graph.nodes[base]));
            let place = base.map(|base| self.symbols.tables.place_of_base_offset(class, base.class));
            let subobject =
                self.moved_by_vtable(object, place).plus((node.offset - base.map_or(0, |it| it.offset)) as i64);
            let address_point =
                self.b.load(ir::Type::POINTER, Address::from(vtt).plus(8 * entry as i64), Access::Plain);
            self.b.store(subobject, address_point, Access::Plain);
        }
        table.pointers.iter().map(|&(id, _)| graph.nodes[id].offset).collect()
    }

    /// What a virtual `delete` calls, since only the most derived class knows the size and its `operator delete`.
    pub fn deleting_destructor(&mut self, destructor: GlobalId) {
        let (tree, object) = (self.tree, self.b.parameter(ir::Type::POINTER));
        let class = &tree[tree[destructor].owner.class().expect("a destructor is a member")];
        let deallocator = class.class.deallocator.expect("the checker finds one for each virtual destructor");
        let size = self.size_constant(tree.size(class.ty));
        self.free_after(deallocator, object, size, class.ty, |this| {
            _ = this.call_function(destructor.into(), &[Typed::word(object)], None)
        });
    }
}
