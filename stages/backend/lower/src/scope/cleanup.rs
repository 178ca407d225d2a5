//! The things that a guard can do.

use rcc_ir::{self as ir, Access, Address, BlockId, Unwinding, Value};
use rcc_tree::{ExprId, GlobalId, Subobject, Type};

use crate::function::Lowerer;
use crate::operand::Typed;

#[derive(Clone)]
pub enum Cleanup {
    /// Sets the stack pointer back to the value at this address.
    RestoreStack(Address),
    Call(ExprId),
    /// A complete object, or an array of them.
    Destroy(Address, Type),
    /// A part of the object that the current constructor or destructor works on.
    DestroySubobject(Subobject),
    /// The elements from `start` to where the pointer at `cursor` has got.
    DestroyElements {
        start: Value,
        cursor: Address,
        element: Type,
    },
    /// Calls an `operator delete`.
    Deallocate(GlobalId, Vec<Typed>),
    /// Calls a function of the C++ runtime.
    Runtime(&'static str, Option<Value>, Unwinding),
    /// A `try` block: what its handlers take, with `None` for anything, and the block that chooses among them.
    Catch(Vec<Option<Type>>, BlockId),
    /// No exception may get further.
    Terminate,
    /// The guard only marks a place.
    Nothing,
}

impl Lowerer<'_> {
    pub fn clean_up(&mut self, cleanup: &Cleanup) {
        match *cleanup {
            Cleanup::RestoreStack(saved) => {
                let top = self.b.load(ir::Type::POINTER, saved, Access::Plain);
                self.b.stack_restore(top);
            }
            Cleanup::Call(call) => self.discard(call),
            Cleanup::Destroy(address, ty) => self.destroy(address, ty),
            Cleanup::DestroySubobject(subobject) => self.destroy_subobject(subobject),
            Cleanup::DestroyElements { start, cursor, element } => self.destroy_elements(start, cursor, element),
            Cleanup::Deallocate(function, ref arguments) => _ = self.call_function(function.into(), arguments, None),
            Cleanup::Runtime(name, argument, unwinding) => {
                _ = self.call_runtime(name, argument.as_slice(), None, unwinding)
            }
            Cleanup::Catch(..) | Cleanup::Terminate | Cleanup::Nothing => {}
        }
    }
}
