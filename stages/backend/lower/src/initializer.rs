//! Building a value in the object that it initializes.
//!
//! The object's life is only beginning, so the initializer cannot be reading it, and no copy is needed.

use rcc_ir::{Access, Address};
use rcc_tree::{Conversion, Expr, ExprId, ExprKind, Part, PartValue, Qualifiers, Type};

use crate::function::Lowerer;
use crate::place::Place;

const FEWEST_PARTS_IN_TABLE: usize = 16;
const MOST_BYTES_PER_PART: usize = 32;

impl Lowerer<'_> {
    /// Gives the new object of type `ty` at `address` the value of `id`.
    pub fn initialize(&mut self, address: Address, ty: Type, id: ExprId) {
        if self.is_cxx && self.follow_recipe(address, ty, id) {
            return;
        }
        let tree = self.tree;
        let Expr { ref kind, span, .. } = tree[id];
        match *kind {
            ExprKind::Aggregate(parts) => {
                self.b.at(span);
                match self.constant_table(ty, &tree[parts]) {
                    Some(bytes) => {
                        let table = self.symbols.read_only("init", bytes, tree.align(ty), span);
                        let table = self.symbol_address(table);
                        self.copy(address, table.into(), tree.size(ty));
                    }
                    None => self.initialize_parts(address, ty, &tree[parts]),
                }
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

    pub fn initialize_place(&mut self, place: Place, id: ExprId) {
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
            self.zero_initialize(object, ty);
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

    /// The bytes of an object that consists mostly of many numbers, which one copy puts in place sooner than stores.
    fn constant_table(&self, ty: Type, parts: &[Part]) -> Option<Vec<u8>> {
        let size = self.tree.size(ty) as usize;
        if parts.len() < FEWEST_PARTS_IN_TABLE || size / parts.len() > MOST_BYTES_PER_PART {
            return None;
        }
        let mut bytes = vec![0; size];
        for part in parts {
            let PartValue::Value(id) = part.value else { return None };
            let number = rcc_evaluate::number(self.tree, id).ok()?;
            let length = number.scalar.bytes().into();
            bytes[part.offset as usize..][..length].copy_from_slice(&number.bits.to_le_bytes()[..length]);
        }
        Some(bytes)
    }

    /// How many bytes the parts write, if they do so from the start and leave no gap.
    fn bytes_covered(&self, parts: &[Part]) -> Option<u64> {
        parts.iter().try_fold(0, |end, part| {
            let is_whole_bytes = !matches!(part.value, PartValue::BitField(..));
            (is_whole_bytes && part.offset == end).then(|| end + self.tree.size(part.ty))
        })
    }
}
