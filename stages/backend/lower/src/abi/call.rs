//! The caller's side of a call.

use rcc_ir::{self as ir, Address, Argument, ArgumentRegisters, Arity, Unwinding, Value};
use rcc_tree::{Conversion, Expr, ExprId, ExprKind, GlobalId, Intrinsic, Traits, Tree, Type};
use smallvec::{SmallVec, smallvec};

use super::piece::{Piece, types_of};
use super::{arity_of_call, stack_align};
use crate::function::Lowerer;
use crate::operand::{Operand, Typed, signedness};
use crate::place::Place;

type Arguments = SmallVec<[Argument; 8]>;

impl Lowerer<'_> {
    /// The call `id`, to the address `callee`. A structure or union is returned in `destination`, if there is one.
    pub fn call(&mut self, id: ExprId, callee: Value, destination: Option<Address>) -> Operand {
        let tree = self.tree;
        let Expr { kind: ExprKind::Call { callee: pointer, arguments }, ty, span, .. } = tree[id] else {
            unreachable!("the node is a call")
        };
        let signature = tree.pointee(tree[pointer].ty).and_then(|function| tree.signature(function));
        let arity = arity_of_call(signature.expect("the callee points to a function"));
        let (ids, forwarded) = match (&tree[arguments], self.expansions.last()) {
            ([own @ .., last], Some(wrapper))
                if matches!(tree[*last].kind, ExprKind::Intrinsic(Intrinsic::ForwardedArguments, _)) =>
            {
                (own, wrapper.forwarded.clone())
            }
            (all, _) => (all, Vec::new()),
        };
        let mut arguments = self.evaluate_arguments(ids);
        arguments.extend(forwarded);
        self.b.at(span);
        let function = function_of(tree, pointer);
        if let Some(result) =
            function.filter(|_| destination.is_none()).and_then(|it| self.expand_wrapper(it, ids, &arguments, ty))
        {
            return result;
        }
        let traits = function.map_or(Traits::empty(), |function| tree[function].traits);
        let unwinding = if traits.contains(Traits::NO_THROW) { Unwinding::Never } else { Unwinding::Possible };
        let result = self.emit_call(callee, &arguments, ty, arity, unwinding, destination);
        if traits.contains(Traits::RETURNS_TWICE) {
            self.b.calls_returns_twice();
        }
        if traits.contains(Traits::NO_RETURN) {
            self.b.unreachable();
        }
        result
    }

    /// From right to left, as GCC does. An aggregate is copied if an argument still to come might change it.
    fn evaluate_arguments(&mut self, ids: &[ExprId]) -> SmallVec<[Typed; 8]> {
        let tree = self.tree;
        let has_aggregate = ids.iter().any(|&id| tree.record_of(tree[id].ty).is_some());
        let harmless =
            if has_aggregate { ids.iter().take_while(|&&id| only_reads(tree, id)).count() } else { ids.len() };
        let mut arguments: SmallVec<_> = smallvec![Typed { operand: Operand::Void, ty: Type::VOID }; ids.len()];
        for (index, &id) in ids.iter().enumerate().rev() {
            let operand = if index > harmless { self.detached(id) } else { self.expression(id) };
            arguments[index] = Typed { operand, ty: tree[id].ty };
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
        match unwinding {
            Unwinding::Possible => self.may_throw(),
            Unwinding::Never => self.b.cannot_unwind(),
        }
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
                    self.b.convert(piece.ty.max(ir::Type::I32), loaded, ir::Signedness::Unsigned)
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

fn function_of(tree: &Tree, mut callee: ExprId) -> Option<GlobalId> {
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
