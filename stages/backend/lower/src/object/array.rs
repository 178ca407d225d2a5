//! Arrays of objects, which are built from the first element on and destroyed from the last.

use rcc_ir::BinaryOp::{Add, Sub};
use rcc_ir::{self as ir, Access, Address, Condition, Value};
use rcc_source::List;
use rcc_tree::{ExprId, ExprKind, Initialization, Subobject, Type, TypeKind};

use crate::function::Lowerer;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Keeper};

impl Lowerer<'_> {
    /// Initializes the first of the elements in `size` bytes from `parts`, and each further one with `rest`.
    pub fn initialize_elements(
        &mut self,
        array: Address,
        size: Value,
        element: Type,
        parts: List<Initialization>,
        rest: Option<ExprId>,
    ) {
        let (tree, depth, start) = (self.tree, self.scopes.depth(), self.b.pointer(array));
        let (stride, mut done) = (tree.size(element) as i64, 0);
        let cursor = tree.destructor(element).map(|_| self.guard_elements(start, start, element));
        for part in &tree[parts] {
            let Subobject::Element(index) = part.subobject else { unreachable!("an array has only elements") };
            self.initialize(array.plus(index as i64 * stride), element, part.value);
            done = (index as i64 + 1) * stride;
            if let Some(cursor) = cursor {
                let next = self.b.pointer(array.plus(done));
                self.b.store(cursor, next, Access::Plain);
            }
        }
        if let Some(rest) = rest.filter(|&rest| !matches!(tree[rest].kind, ExprKind::Uninitialized)) {
            let next = self.b.pointer(array.plus(done));
            if matches!(tree[rest].kind, ExprKind::Zero(None))
                && self.symbols.null_members.offsets(tree, element).is_empty()
            {
                let remaining = self.b.binary_with(Sub, size, done);
                self.b.zero(next, remaining);
            } else {
                let (cursor, end) = (cursor.unwrap_or_else(|| self.spill(next)), self.b.binary(Add, start, size));
                self.each_element(cursor, end, stride, |this, address| this.initialize(address.into(), element, rest));
            }
        }
        self.commit(depth);
    }

    pub fn copy_elements(&mut self, array: Address, ty: Type, source: ExprId, value: ExprId) {
        let TypeKind::Array(element, _) = self.tree.kind(ty) else { unreachable!("only an array has elements") };
        let source = self.expression(source).address();
        let (depth, outer) = (self.scopes.depth(), self.objects.source_element);
        let [source, start, end] = [source, array, array.plus(self.tree.size(ty) as i64)].map(|it| self.b.pointer(it));
        let cursor = self.guard_elements(start, start, element);
        self.each_element(cursor, end, self.tree.size(element) as i64, |this, address| {
            let offset = this.b.binary(Sub, address, start);
            this.objects.source_element = Some(this.b.binary(Add, source, offset).into());
            this.initialize(address.into(), element, value);
        });
        self.objects.source_element = outer;
        self.commit(depth);
    }

    /// Gives a cursor at `alive`. If an exception comes, the elements from `start` to the cursor are destroyed.
    fn guard_elements(&mut self, start: Value, alive: Value, element: Type) -> Address {
        let cursor = self.spill(alive);
        if self.tree.destructor(element).is_some() {
            let cleanup = Cleanup::DestroyElements { start, cursor, element: self.tree.innermost_element(element) };
            self.scopes.guard(Keeper::Expression, cleanup, Exits::OnlyExceptions);
        }
        cursor
    }

    /// Moves the pointer at `cursor` up to `end`. Each round's temporaries end with it ([class.temporary]).
    fn each_element(&mut self, cursor: Address, end: Value, stride: i64, body: impl FnOnce(&mut Self, Value)) {
        self.until_cursor(cursor, end, |this, address| {
            this.full_expression(|this| body(this, address));
            let next = this.b.binary_with(Add, address, stride);
            this.b.store(cursor, next, Access::Plain);
        });
    }

    fn until_cursor(&mut self, cursor: Address, end: Value, round: impl FnOnce(&mut Self, Value)) {
        let [test, body, done] = ["array.test", "array.element", "array.end"].map(|purpose| self.b.new_block(purpose));
        self.b.enter(test);
        let address = self.b.load(ir::Type::POINTER, cursor, Access::Plain);
        let is_done = self.b.compare(Condition::Equal, address, end);
        self.b.branch(is_done, done, body);
        self.b.switch_to(body);
        round(self, address);
        self.b.jump(test);
        self.b.switch_to(done);
    }

    /// Destroys the elements in `size` bytes. If one's destructor throws, the others are still destroyed.
    pub fn destroy_array(&mut self, start: Value, size: Value, element: Type) {
        let (depth, end) = (self.scopes.depth(), self.b.binary(Add, start, size));
        let cursor = self.guard_elements(start, end, element);
        self.destroy_elements(start, cursor, self.tree.innermost_element(element));
        self.commit(depth);
    }

    pub fn destroy_elements(&mut self, start: Value, cursor: Address, element: Type) {
        self.until_cursor(cursor, start, |this, end| {
            let last = this.b.binary_with(Sub, end, this.tree.size(element) as i64);
            this.b.store(cursor, last, Access::Plain);
            this.destroy(last.into(), element);
        });
    }
}
