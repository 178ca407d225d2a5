//! Building a value in the object that it initializes.
//!
//! The object's life is only beginning, so the initializer cannot be reading it, and no copy is needed.

use rcc_ir::{Access, Address};
use rcc_tree::{Conversion, Expr, ExprId, ExprKind, Part, PartValue, Qualifiers, Type};

use crate::function::Lowerer;
use crate::place::Place;

impl Lowerer<'_> {
    /// Gives the new object of type `ty` at `address` the value of `id`.
    pub fn initialize(&mut self, address: Address, ty: Type, id: ExprId) {
        let tree = self.tree;
        let Expr { ref kind, span, .. } = tree[id];
        match *kind {
            ExprKind::Aggregate(parts) => {
                self.b.at(span);
                self.initialize_parts(address, ty, &tree[parts]);
            }
            ExprKind::String(bytes) => {
                let (literal, size) = (self.expression(id).address(), tree.size(ty));
                let copied = size.min(bytes.len() as u64);
                self.copy(address, literal, copied);
                self.zero(address.plus(copied as i64), size - copied);
            }
            ExprKind::Call { callee, .. } if tree.record_of(ty).is_some() => {
                let callee = self.scalar_value(callee);
                self.call(id, callee, Some(address));
            }
            // Nothing can point to a compound literal that is only read.
            ExprKind::Convert(Conversion::Load, read)
                if let ExprKind::CompoundLiteral { initializer, .. } = tree[read].kind =>
            {
                self.initialize(address, ty, initializer);
            }
            _ => self.initialize_place(Place::plain(address, ty), id),
        }
    }

    fn initialize_place(&mut self, place: Place, id: ExprId) {
        let value = self.expression(id);
        let access = if place.ty.is(Qualifiers::VOLATILE) { Access::Volatile } else { Access::Plain };
        self.b.at(self.tree[id].span);
        self.store(Place { access, ..place }, value);
    }

    fn initialize_parts(&mut self, object: Address, ty: Type, parts: &[Part]) {
        if self.tree.has_variable_size(ty) {
            let size = self.size_of(ty);
            self.b.zero(object, size);
        } else if self.bytes_covered(parts) != Some(self.tree.size(ty)) {
            self.zero(object, self.tree.size(ty));
        }
        for &Part { offset, ty, value } in parts {
            let address = object.plus(offset as i64);
            match value {
                PartValue::Value(id) | PartValue::String(id) => self.initialize(address, ty, id),
                PartValue::BitField(id, bits) => {
                    self.initialize_place(Place { bits: Some(bits), ..Place::plain(address, ty) }, id);
                }
                PartValue::Zero => self.zero(address, self.tree.size(ty)),
            }
        }
    }

    /// How many bytes the parts write, if they do so from the start and leave no gap.
    fn bytes_covered(&self, parts: &[Part]) -> Option<u64> {
        parts.iter().try_fold(0, |end, part| {
            let is_whole_bytes = !matches!(part.value, PartValue::BitField(..));
            (is_whole_bytes && part.offset == end).then(|| end + self.tree.size(part.ty))
        })
    }
}
