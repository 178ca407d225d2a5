//! `typeid` and `dynamic_cast`, which find an object's type through its vtable (Itanium C++ ABI 2.9.6, 2.9.7).

use rcc_ir::{self as ir, Condition, SymbolId, Value};
use rcc_tree::{Access, ExprId, ExprKind, RecordId, Type};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed};

const TYPE_INFO: i64 = -8;
const NO_HINT: i64 = -1;

impl Lowerer<'_> {
    /// The symbol of the `std::type_info` object, which the current block refers to.
    pub fn mention_type_info(&mut self, ty: Type) -> SymbolId {
        let symbol = self.symbols.type_info(ty);
        self.mention(symbol)
    }

    pub fn type_info(&mut self, ty: Type) -> Value {
        let symbol = self.symbols.type_info(ty);
        self.symbol_address(symbol)
    }

    /// `typeid` of the polymorphic lvalue `id`, which came to `operand`.
    pub fn dynamic_type_info(&mut self, id: ExprId, operand: Operand) -> Operand {
        let object = self.b.pointer(operand.address());
        if matches!(self.tree[id].kind, ExprKind::Dereference(pointer) if self.tree.pointee(self.tree[pointer].ty).is_some())
        {
            self.raise_if_null(object, "__cxa_bad_typeid");
        }
        Operand::Memory(self.vtable_entry(object, TYPE_INFO).into())
    }

    pub fn dynamic_cast(&mut self, from: Typed, to: Type) -> Operand {
        let tree = self.tree;
        let (Some(source), Some(target)) = (tree.pointee(from.ty), tree.pointee(to)) else {
            let object = self.b.pointer(from.operand.address());
            let found = self.find_subobject(object, from.ty, to);
            self.raise_if_null(found, "__cxa_bad_cast");
            return Operand::Memory(found.into());
        };
        let object = from.operand.scalar();
        Operand::Scalar(self.unless_null(object, |this| this.find_subobject(object, source, target)))
    }

    fn find_subobject(&mut self, object: Value, source: Type, target: Type) -> Value {
        let (Some(base), Some(derived)) = (self.tree.record_of(source), self.tree.record_of(target)) else {
            return self.complete_object(object);
        };
        let hint =
            if self.is_plain_base(base, derived) { self.tree.base_path(derived, base).offset as i64 } else { NO_HINT };
        let arguments = [object, self.type_info(source), self.type_info(target), self.b.integer(ir::Type::I64, hint)];
        self.ask_runtime("__dynamic_cast", &arguments, ir::Type::POINTER)
    }

    /// Whether public, single inheritance leads from `derived` to `base`, so that the runtime need not search.
    fn is_plain_base(&self, base: RecordId, derived: RecordId) -> bool {
        let only_base = |&class: &RecordId| match self.tree[self.tree[class].class.bases] {
            [only] if only.access == Access::Public && !only.is_virtual => self.tree.record_of(only.ty),
            _ => None,
        };
        std::iter::successors(Some(derived), only_base).any(|class| class == base)
    }

    fn raise_if_null(&mut self, pointer: Value, thrower: &str) {
        let null = self.size_constant(0);
        let is_null = self.b.compare(Condition::Equal, pointer, null);
        self.when(is_null, "failed", |this| this.raise(thrower, &[]));
    }
}
