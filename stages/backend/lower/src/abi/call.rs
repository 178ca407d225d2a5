//! The caller's side of a call.

use rcc_ir::{self as ir, Address, Argument, ArgumentRegisters, Arity, Unwinding, Value};
use rcc_tree::{Callee, Conversion, ExprId, ExprKind, FunctionRole, GlobalId, Lifetime, Throws, Traits, Tree, Type};
use smallvec::{SmallVec, smallvec};

use super::piece::{Piece, types_of};
use super::{arity_of_call, stack_align};
use crate::function::Lowerer;
use crate::operand::{Operand, Typed, signedness};
use crate::place::Place;

type Arguments = SmallVec<[Argument; 8]>;

pub type Values = SmallVec<[Typed; 8]>;

/// In which the arguments of a call are evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    LeftToRight,
    RightToLeft,
}

impl Order {
    /// An overloaded operator keeps the order of the built-in one ([over.match.oper]). Where the order is open, rcc
    /// does as GCC does.
    pub fn of_call(tree: &Tree, function: Option<GlobalId>) -> Order {
        match function.map(|function| tree[function].function.role) {
            Some(FunctionRole::Operator(operator)) if operator != rcc_tree::Operator::Call => Order::LeftToRight,
            _ => Order::RightToLeft,
        }
    }
}

pub fn unwinding_of(tree: &Tree, function: GlobalId) -> Unwinding {
    let is_noexcept = tree.signature(tree[function].ty).is_some_and(|it| it.suffix.throws == Throws::Never);
    if is_noexcept || tree[function].traits.contains(Traits::NO_THROW) { Unwinding::Never } else { Unwinding::Possible }
}

impl Lowerer<'_> {
    /// The call `id`, to the address `callee`. A structure or union is returned in `destination`, if there is one.
    #[inline]
    pub fn call(&mut self, id: ExprId, callee: Value, destination: Option<Address>) -> Operand {
        self.call_in_order(id, callee, destination, None)
    }

    pub fn call_in_order(
        &mut self,
        id: ExprId,
        callee: Value,
        destination: Option<Address>,
        order: Option<Order>,
    ) -> Operand {
        let tree = self.tree;
        let ExprKind::Call { callee: pointer, arguments } = tree[id].kind else { unreachable!("the node is a call") };
        let (function, ty) =
            (named_function(tree, pointer), tree.pointee(tree[pointer].ty).expect("the callee is a pointer"));
        let (ids, forwarded) = match (&tree[arguments], self.expansions.last()) {
            ([own @ .., last], Some(wrapper))
                if matches!(tree[*last].kind, ExprKind::Intrinsic(rcc_tree::Intrinsic::ForwardedArguments, _)) =>
            {
                (own, wrapper.forwarded.clone())
            }
            (all, _) => (all, Vec::new()),
        };
        let mut arguments = self.evaluate_arguments(ids, order.unwrap_or_else(|| Order::of_call(tree, function)));
        arguments.extend(forwarded);
        self.b.at(tree[id].span);
        let wrapper = function.filter(|_| destination.is_none());
        if let Some(result) = wrapper.and_then(|it| self.expand_wrapper(it, ids, &arguments, tree[id].ty)) {
            return result;
        }
        self.call_typed(callee, ty, function, &arguments, destination)
    }

    pub fn call_function(&mut self, callee: Callee, arguments: &[Typed], destination: Option<Address>) -> Operand {
        let address = self.function_address(callee);
        self.call_typed(address, self.tree[callee.function].ty, Some(callee.function), arguments, destination)
    }

    /// Calls a function of the type `ty`, about which the declaration `function` may say more.
    pub fn call_typed(
        &mut self,
        callee: Value,
        ty: Type,
        function: Option<GlobalId>,
        arguments: &[Typed],
        destination: Option<Address>,
    ) -> Operand {
        let tree = self.tree;
        let signature = tree.signature(ty).expect("the callee is a function");
        let unwinding = match function {
            _ if signature.suffix.throws == Throws::Never => Unwinding::Never,
            Some(function) => unwinding_of(tree, function),
            None => Unwinding::Possible,
        };
        let result =
            self.emit_call(callee, arguments, signature.result, arity_of_call(signature), unwinding, destination);
        let traits = function.map_or(Traits::empty(), |function| tree[function].traits);
        if traits.contains(Traits::RETURNS_TWICE) {
            self.b.calls_returns_twice();
        }
        if traits.contains(Traits::NO_RETURN) {
            self.b.unreachable();
        }
        result
    }

    /// Calls a function of the C++ runtime, whose arguments are all words.
    pub fn call_runtime(
        &mut self,
        name: &str,
        arguments: &[Value],
        result: Option<ir::Type>,
        unwinding: Unwinding,
    ) -> Option<Value> {
        let (callee, arguments) = (self.runtime_function(name), arguments.iter().copied().map(Argument::Value));
        let [result, _] = self.b.call(callee, &arguments.collect::<Arguments>(), result.as_slice(), Arity::Fixed);
        self.after_call(unwinding);
        result
    }

    /// The same, for one that has a result and never throws.
    pub fn ask_runtime(&mut self, name: &str, arguments: &[Value], result: ir::Type) -> Value {
        self.call_runtime(name, arguments, Some(result), Unwinding::Never).expect("the call has a result")
    }

    /// An aggregate is copied if an argument still to come might change it. One that is passed by its address is a
    /// temporary of the caller's.
    pub fn evaluate_arguments(&mut self, ids: &[ExprId], order: Order) -> Values {
        let tree = self.tree;
        let at_turn = |turn: usize| if order == Order::LeftToRight { turn } else { ids.len() - 1 - turn };
        let has_aggregate = ids.iter().any(|&id| self.is_aggregate(tree[id].ty));
        let last_effect =
            has_aggregate.then(|| (0..ids.len()).rfind(|&turn| !only_reads(tree, ids[at_turn(turn)]))).flatten();
        let mut arguments: Values = smallvec![Typed { operand: Operand::Void, ty: Type::VOID }; ids.len()];
        for turn in 0..ids.len() {
            let id = ids[at_turn(turn)];
            let ty = tree[id].ty;
            arguments[at_turn(turn)] = if has_aggregate && self.classifier.is_passed_by_address(ty) {
                Typed::word(match tree[id].category {
                    rcc_tree::Category::Rvalue => self.materialize(id, Lifetime::FullExpression).base,
                    // An inheriting constructor hands on its own parameter.
                    _ => self.expression(id).address().base,
                })
            } else {
                Typed { operand: if Some(turn) < last_effect { self.detached(id) } else { self.expression(id) }, ty }
            };
        }
        arguments
    }

    pub fn emit_call(
        &mut self,
        callee: Value,
        values: &[Typed],
        result: Type,
        arity: Arity,
        unwinding: Unwinding,
        destination: Option<Address>,
    ) -> Operand {
        let tree = self.tree;
        let (mut arguments, mut registers) = (Arguments::new(), ArgumentRegisters::default());
        let pieces = self.classifier.result(result);
        let is_direct = tree.is_void(result) || tree.scalar(result).is_some();
        let destination = (!is_direct).then(|| destination.unwrap_or_else(|| self.temporary(result)));
        if let (None, Some(address)) = (&pieces, destination) {
            registers.take(&[ir::Type::POINTER]);
            arguments.push(Argument::Value(self.b.pointer(address)));
        }
        values.iter().for_each(|&value| self.pass(value, &mut registers, &mut arguments));

        let pieces = pieces.unwrap_or_default();
        let returned = self.b.call(callee, &arguments, &types_of(&pieces), arity);
        self.after_call(unwinding);
        let Some(address) = destination else { return returned[0].map_or(Operand::Void, Operand::Scalar) };
        for (&piece, value) in pieces.iter().zip(returned.into_iter().flatten()) {
            self.store_piece(address, piece, value);
        }
        self.load(Place::plain(address, result))
    }

    fn pass(&mut self, value: Typed, registers: &mut ArgumentRegisters, arguments: &mut Arguments) {
        if let Operand::Scalar(scalar) = value.operand {
            registers.take(&[self.b.type_of(scalar)]);
            arguments.push(Argument::Value(self.widened(scalar, value.ty)));
        } else if let Some(pieces) = self.classifier.argument(value.ty, registers) {
            arguments.extend(self.take_apart(value, &pieces).into_iter().map(Argument::Value));
        } else {
            let (address, size) = (self.in_memory(value), self.tree.size(value.ty));
            let (address, align) = (self.b.pointer(address), stack_align(self.tree, value.ty));
            arguments.push(Argument::Memory { address, size, align });
        }
    }

    /// The contents of the registers that carry `value`.
    pub(super) fn take_apart(&mut self, value: Typed, pieces: &[Piece]) -> SmallVec<[Value; 2]> {
        match value.operand {
            Operand::Void => SmallVec::new(),
            Operand::Scalar(scalar) => smallvec![self.widened(scalar, value.ty)],
            Operand::Complex(real, imaginary) if pieces.len() == 2 => smallvec![real, imaginary],
            _ => {
                let address = self.in_memory(value);
                let register = |&piece: &Piece| {
                    let loaded = self.load_piece(address, piece);
                    self.b.convert(piece.register_type(), loaded, ir::Signedness::Unsigned)
                };
                pieces.iter().map(register).collect()
            }
        }
    }

    /// The psABI does not ask for small integers to be extended to 32 bits, but Clang's code relies on it.
    fn widened(&mut self, value: Value, ty: Type) -> Value {
        if self.b.type_of(value) >= ir::Type::I32 {
            return value;
        }
        self.b.convert(ir::Type::I32, value, signedness(self.scalar_of(ty)))
    }
}

fn named_function(tree: &Tree, mut callee: ExprId) -> Option<GlobalId> {
    loop {
        callee = match tree[callee].kind {
            ExprKind::Convert(Conversion::FunctionDecay, inner) | ExprKind::AddressOf(inner) => inner,
            ExprKind::Dereference(inner) => inner,
            ExprKind::Global(function) => return Some(function),
            _ => return None,
        }
    }
}

/// Whether `id` is a constant or a plain path to an object. Anything else may have side effects.
fn only_reads(tree: &Tree, mut id: ExprId) -> bool {
    loop {
        id = match tree[id].kind {
            ExprKind::Convert(_, inner) | ExprKind::AddressOf(inner) | ExprKind::Dereference(inner) => inner,
            ExprKind::Member { record, .. } => record,
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::String(_) => return true,
            ExprKind::Integer(..) | ExprKind::Float(_) | ExprKind::Enumerator(_) | ExprKind::NullPointer => {
                return true;
            }
            _ => return false,
        }
    }
}
