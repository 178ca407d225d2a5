//! Calls of member functions. `this` is a first argument, after the address of a result that goes in memory.

use rcc_ir::{Address, Value};
use rcc_source::List;
use rcc_tree::*;

use crate::abi::{Order, Values};
use crate::function::Lowerer;
use crate::operand::{Operand, Typed};
use crate::place::Place;

impl Lowerer<'_> {
    pub fn is_call(&self, id: ExprId) -> bool {
        matches!(self.tree[id].kind, ExprKind::Call { .. } | ExprKind::MemberCall { .. })
    }

    /// Any call, of which nothing has been evaluated yet.
    pub fn whole_call(&mut self, id: ExprId, destination: Option<Address>, order: Option<Order>) -> Operand {
        match self.tree[id].kind {
            ExprKind::MemberCall { object, method, arguments } if order.is_some() => {
                let mut arguments = self.evaluate_arguments(&self.tree[arguments], Order::RightToLeft);
                arguments.insert(0, self.typed(object));
                self.b.at(self.tree[id].span);
                self.call_method(method, &arguments, destination)
            }
            ExprKind::MemberCall { object, .. } => {
                let object = self.scalar_value(object);
                self.member_call(id, object, destination)
            }
            ExprKind::Call { callee, .. } => {
                let callee = self.scalar_value(callee);
                self.call_in_order(id, callee, destination, order)
            }
            _ => self.expression(id),
        }
    }

    /// The call `id`, whose object has come to `object`.
    pub fn member_call(&mut self, id: ExprId, object: Value, destination: Option<Address>) -> Operand {
        let tree = self.tree;
        let ExprKind::MemberCall { method, arguments, .. } = tree[id].kind else {
            unreachable!("the node is a member call")
        };
        let with_this = |this: &mut Self, object, function| {
            let mut arguments = this.evaluate_arguments(&tree[arguments], Order::of_call(tree, function));
            arguments.insert(0, Typed::word(object));
            this.b.at(tree[id].span);
            arguments
        };
        match method {
            Method::Direct(function) | Method::Virtual(function) => {
                let arguments = with_this(self, object, Some(function));
                self.call_method(method, &arguments, destination)
            }
            Method::Pointer(pointer) => {
                let TypeKind::MemberPointer { member, .. } = tree.kind(tree[pointer].ty) else {
                    unreachable!("it points to a member")
                };
                let pointer = self.expression(pointer);
                let (function, object) = self.bind_method_pointer(object, pointer);
                let arguments = with_this(self, object, None);
                self.call_typed(function, member, None, &arguments, destination)
            }
        }
    }

    fn call_method(&mut self, method: Method, arguments: &[Typed], destination: Option<Address>) -> Operand {
        match method {
            Method::Direct(function) if self.tree[function].function.is(FunctionFlags::TRIVIAL) => {
                self.do_trivially(function, arguments)
            }
            Method::Direct(function) => self.call_function(function.into(), arguments, destination),
            Method::Virtual(function) => self.call_virtual(function.into(), arguments, destination),
            Method::Pointer(_) => unreachable!("no operator is called through a pointer"),
        }
    }

    pub fn call_virtual(&mut self, callee: Callee, arguments: &[Typed], destination: Option<Address>) -> Operand {
        let place = self.symbols.tables.slot_of(callee);
        let function = self.vtable_entry(arguments[0].operand.scalar(), place);
        self.call_typed(function, self.tree[callee.function].ty, Some(callee.function), arguments, destination)
    }

    /// A trivial special member function has no code. It copies the bytes of its argument, if it has one.
    fn do_trivially(&mut self, function: GlobalId, arguments: &[Typed]) -> Operand {
        let (tree, object) = (self.tree, arguments[0].operand);
        if let (Some(source), Owner::Class(class)) = (arguments.get(1), tree[function].owner) {
            self.store(
                Place::plain(object.scalar().into(), tree[class].ty),
                Operand::Memory(source.operand.scalar().into()),
            );
        }
        if matches!(tree[function].function.role, FunctionRole::Operator(_)) { object } else { Operand::Void }
    }

    /// The constructor of a base that has virtual bases takes a part of a VTT, after `this`.
    pub fn construct(&mut self, constructor: Callee, object: Address, vtt: Option<Value>, arguments: List<ExprId>) {
        let (span, mut all) = (self.b.span(), Values::new());
        let written = self.evaluate_arguments(&self.tree[arguments], Order::LeftToRight);
        all.extend([Some(self.b.at(span).pointer(object)), vtt].into_iter().flatten().map(Typed::word).chain(written));
        if self.tree[constructor.function].function.is(FunctionFlags::TRIVIAL) {
            self.do_trivially(constructor.function, &all);
        } else {
            self.call_function(constructor, &all, None);
        }
    }

    /// Destroys a complete object or an array, if there is anything to do.
    pub fn destroy(&mut self, object: Address, ty: Type) {
        let Some(destructor) = self.tree.destructor(ty) else { return };
        let object = self.b.pointer(object);
        if self.tree.is_array(ty) {
            let size = self.size_of(ty);
            return self.destroy_array(object, size, ty);
        }
        self.call_function(destructor.into(), &[Typed::word(object)], None);
    }
}
