//! `new` and `delete` ([expr.new], [expr.delete]).
//!
//! An array that `delete[]` must know the length of has a *cookie* before its first element, which ends in that length
//! (Itanium C++ ABI 2.7).

use rcc_ir::BinaryOp::{Add, Mul, Or, Sub};
use rcc_ir::{self as ir, Access, Address, Condition, Unwinding, Value};
use rcc_tree::*;

use crate::abi::{Order, unwinding_of};
use crate::function::Lowerer;
use crate::operand::{Operand, Typed, signedness};
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Keeper};

const LENGTH_SIZE: i64 = 8;

impl Lowerer<'_> {
    pub fn new_expression(&mut self, allocation: &Allocation) -> Value {
        let (tree, ty) = (self.tree, allocation.ty);
        let cookie = self.cookie_size(ty, allocation.has_cookie);
        let length = allocation.length.map(|length| self.checked_length(length, allocation, cookie));
        let each = self.size_constant(tree.size(ty));
        let objects = length.map_or(each, |length| self.b.binary(Mul, length, each));
        let size = self.b.binary_with(Add, objects, cookie);

        let mut arguments = vec![Typed::word(size)];
        arguments.extend(allocation.passes_alignment.then(|| Typed::word(self.size_constant(tree.align(ty).bytes()))));
        arguments.extend(self.evaluate_arguments(&tree[allocation.placement], Order::LeftToRight));
        if self.is_plain_placement(allocation.allocator) {
            let memory = arguments[1].operand.scalar();
            return self.initialize_allocated(memory, allocation, length, 0);
        }
        let memory = self.call_function(allocation.allocator.into(), &arguments, None).scalar();
        let initialize = |this: &mut Self| {
            let depth = this.scopes.depth();
            if let Some(function) = allocation.deallocator {
                let arguments = match allocation.placement.is_empty() {
                    true => this.deallocation_arguments(function, memory, size, ty),
                    false => [Typed::word(memory)].into_iter().chain(arguments[1..].iter().copied()).collect(),
                };
                this.scopes.guard(Keeper::Expression, Cleanup::Deallocate(function, arguments), Exits::OnlyExceptions);
            }
            let object = this.initialize_allocated(memory, allocation, length, cookie);
            this.commit(depth);
            object
        };
        match unwinding_of(tree, allocation.allocator) {
            Unwinding::Possible => initialize(self),
            Unwinding::Never => self.conditionally(|this| this.unless_null(memory, initialize)),
        }
    }

    /// `::operator new(size_t, void *)` only gives its argument back, and no program may replace it
    /// ([new.delete.placement]).
    fn is_plain_placement(&self, allocator: GlobalId) -> bool {
        let (tree, function) = (self.tree, &self.tree[allocator]);
        let parameters = tree.signature(function.ty).map(|it| (tree.types.parameters(it), it.prototype));
        let is_to_void = |pointer| tree.pointee(pointer).is_some_and(|it| tree.types.canonical(it) == Type::VOID);
        let is_global = function.owner == Owner::GLOBAL && function.identity.specialization.is_none();
        is_global && matches!(parameters, Some((&[_, pointer], Prototype::Fixed)) if is_to_void(pointer))
    }

    fn cookie_size(&self, element: Type, has_cookie: bool) -> i64 {
        if has_cookie { LENGTH_SIZE.max(self.tree.align(element).bytes() as i64) } else { 0 }
    }

    /// The length must leave room for the initializers, and give a size that `ptrdiff_t` can hold.
    fn checked_length(&mut self, length: ExprId, allocation: &Allocation, cookie: i64) -> Value {
        let (tree, given) = (self.tree, self.scalar_value(length));
        let wide = self.b.type_of(given).max(ir::Type::I64);
        let given = self.b.convert(wide, given, signedness(self.scalar_of(tree[length].ty)));
        let fewest = match tree[allocation.initializer].kind {
            ExprKind::Elements { parts, .. } => parts.len() as i64,
            ExprKind::String(bytes) => (bytes.len() as u64 / tree.size(allocation.ty)) as i64,
            _ => 0,
        };
        let most = self.b.integer(wide, (i64::MAX - cookie) / tree.size(allocation.ty).max(1) as i64);
        let mut is_bad = self.b.compare(Condition::Above, given, most);
        if fewest > 0 {
            let fewest = self.b.integer(wide, fewest);
            let is_short = self.b.compare(Condition::Below, given, fewest);
            is_bad = self.b.binary(Or, is_bad, is_short);
        }
        self.when(is_bad, "new.bad-length", |this| this.raise("__cxa_throw_bad_array_new_length", &[]));
        self.b.convert(ir::Type::I64, given, ir::Signedness::Unsigned)
    }

    fn initialize_allocated(
        &mut self,
        memory: Value,
        allocation: &Allocation,
        length: Option<Value>,
        cookie: i64,
    ) -> Value {
        let (tree, Allocation { ty, initializer, .. }) = (self.tree, *allocation);
        let object = self.b.pointer(Address::from(memory).plus(cookie));
        let Some(length) = length else {
            self.initialize(object.into(), ty, initializer);
            return object;
        };
        if cookie > 0 {
            let innermost = tree.size(ty) / tree.size(tree.innermost_element(ty)).max(1);
            let count = self.b.binary_with(Mul, length, innermost as i64);
            self.b.store(Address::from(object).plus(-LENGTH_SIZE), count, Access::Plain);
        }
        let size = self.b.binary_with(Mul, length, tree.size(ty) as i64);
        match tree[initializer].kind {
            ExprKind::Elements { parts, rest } => self.initialize_elements(object.into(), size, ty, parts, rest),
            ExprKind::Uninitialized | ExprKind::Zero(None) => {
                self.initialize_elements(object.into(), size, ty, Default::default(), Some(initializer))
            }
            _ => {
                self.b.zero(object, size);
                self.initialize(object.into(), tree[initializer].ty, initializer);
            }
        }
        object
    }

    /// A usual deallocation function may ask for the size, the alignment or both ([basic.stc.dynamic.deallocation]).
    fn deallocation_arguments(&mut self, function: GlobalId, memory: Value, size: Value, ty: Type) -> Vec<Typed> {
        let tree = self.tree;
        let parameters = tree.types.parameters(tree.signature(tree[function].ty).expect("it is a function"));
        let align = self.size_constant(tree.align(ty).bytes());
        let further =
            parameters[1..].iter().map(|&parameter| if tree.enum_of(parameter).is_some() { align } else { size });
        [memory].into_iter().chain(further).map(Typed::word).collect()
    }

    /// The memory is freed even if a destructor throws.
    pub fn free_after(
        &mut self,
        function: GlobalId,
        memory: Value,
        size: Value,
        ty: Type,
        destroy: impl FnOnce(&mut Self),
    ) {
        let (depth, arguments) = (self.scopes.depth(), self.deallocation_arguments(function, memory, size, ty));
        self.scopes.guard(Keeper::Expression, Cleanup::Deallocate(function, arguments), Exits::All);
        destroy(self);
        self.close_scope(depth);
    }

    pub fn delete_expression(&mut self, deallocation: Deallocation, span: rcc_source::Span) -> Operand {
        let object = self.scalar_value(deallocation.pointer);
        let ty = self.tree.pointee(self.tree[deallocation.pointer].ty).expect("the operand is a pointer");
        self.b.at(span);
        self.when(object, "delete", |this| match deallocation.multiplicity {
            Multiplicity::One => this.delete_one(object, ty, deallocation),
            Multiplicity::Array => this.delete_array(object, ty, deallocation),
        });
        Operand::Void
    }

    fn delete_one(&mut self, object: Value, ty: Type, Deallocation { deallocator, allocator, .. }: Deallocation) {
        let (tree, size) = (self.tree, self.size_constant(self.tree.size(ty)));
        let destructor = tree.record_of(ty).and_then(|class| tree[class].class.destructor);
        let destroy = |this: &mut Self, function, entry| {
            _ = this.call_virtual(Callee { function, entry }, &[Typed::word(object)], None)
        };
        match destructor.filter(|&it| tree[it].function.is(FunctionFlags::VIRTUAL)) {
            None => self.free_after(deallocator, object, size, ty, |this| this.destroy(object.into(), ty)),
            Some(function) if allocator == Allocator::ClassFirst => destroy(self, function, EntryPoint::Deleting),
            Some(function) => {
                let memory = self.complete_object(object);
                self.free_after(deallocator, memory, size, ty, |this| destroy(this, function, EntryPoint::Complete));
            }
        }
    }

    fn delete_array(&mut self, array: Value, ty: Type, Deallocation { deallocator, has_cookie, .. }: Deallocation) {
        let (element, cookie) = (self.tree.innermost_element(ty), self.cookie_size(ty, has_cookie));
        let count = match has_cookie {
            true => self.b.load(ir::Type::I64, Address::from(array).plus(-LENGTH_SIZE), Access::Plain),
            false => self.size_constant(1),
        };
        let objects = self.b.binary_with(Mul, count, self.tree.size(element) as i64);
        let (memory, size) = (self.b.binary_with(Sub, array, cookie), self.b.binary_with(Add, objects, cookie));
        self.free_after(deallocator, memory, size, ty, |this| {
            if this.tree.destructor(element).is_some() {
                this.destroy_array(array, objects, element);
            }
        });
    }
}
