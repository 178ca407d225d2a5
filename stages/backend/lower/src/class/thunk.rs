//! Thunks: entries of a vtable that adjust `this`, call the overrider, and perhaps adjust its result.

use rcc_ir::{self as ir, Address, Arity, Unwinding, Value};
use rcc_tree::{Adjustment, Thunk};

use crate::function::Lowerer;

impl Lowerer<'_> {
    pub fn thunk(&mut self, Thunk { callee, this, result }: Thunk) {
        let signature = self.tree.signature(self.tree[callee.function].ty).expect("it is a function");
        let (arguments, results) = self.forwarded(signature, |lowerer, object| lowerer.adjusted_this(object, this));
        let function = self.function_address(callee);
        let mut returned = self.b.call(function, &arguments, &results, Arity::Fixed);
        self.after_call(Unwinding::Possible);
        returned[0] = returned[0].map(|first| match self.b.type_of(first) {
            ir::Type::POINTER => self.adjusted_unless_null(first, result),
            _ => first,
        });
        self.b.ret(&returned.into_iter().flatten().collect::<Vec<_>>());
    }

    /// To the virtual base first, whose vtable then has the rest of the way.
    pub fn adjusted_this(&mut self, object: Value, Adjustment { fixed, looked_up }: Adjustment) -> Value {
        let overrider = self.moved_by_vtable(Address::from(object).plus(fixed), looked_up);
        self.b.pointer(overrider)
    }
}
