//! Zero-initialization ([dcl.init]). That is all zero bytes, except that a null pointer to a data member is -1.

use std::rc::Rc;

use hashbrown::HashMap;
use rcc_ir::{self as ir, Access, Address};
use rcc_tree::{ClassFlags, RecordId, RecordKind, Tree, Type, TypeKind};

use crate::function::Lowerer;
use crate::operand::machine_type;

/// Finds the pointers to data members in an object.
#[derive(Default)]
pub struct NullMembers {
    /// For each class, without its virtual bases.
    known: HashMap<RecordId, Rc<[u64]>>,
}

impl NullMembers {
    pub fn offsets(&mut self, tree: &Tree, ty: Type) -> Vec<u64> {
        match tree.kind(ty) {
            TypeKind::MemberPointer { .. } if tree.scalar(ty).is_some() => vec![0],
            TypeKind::Array(element, _) => {
                let within = self.offsets(tree, element);
                let starts =
                    (0..if within.is_empty() { 0 } else { tree.size(ty) }).step_by(tree.size(element).max(1) as usize);
                starts.flat_map(|start| within.iter().map(move |offset| start + offset)).collect()
            }
            TypeKind::Record(class) => {
                let mut offsets = self.in_base(tree, class).to_vec();
                for placed in tree[tree[class].class.layout.bases].iter().filter(|placed| placed.base.is_virtual) {
                    offsets.extend(self.in_base(tree, placed.base.class).iter().map(|offset| placed.offset + offset));
                }
                offsets
            }
            _ => Vec::new(),
        }
    }

    fn in_base(&mut self, tree: &Tree, class: RecordId) -> Rc<[u64]> {
        if let Some(known) = self.known.get(&class) {
            return known.clone();
        }
        let mut offsets = Vec::new();
        for placed in tree[tree[class].class.layout.bases].iter().filter(|placed| !placed.base.is_virtual) {
            offsets.extend(self.in_base(tree, placed.base.class).iter().map(|offset| placed.offset + offset));
        }
        let initialized = if tree[class].kind == RecordKind::Union { 1 } else { usize::MAX };
        let fields = tree[tree[class].fields].iter().map(|&field| &tree[field]);
        for field in fields.filter(|field| !field.is_padding()).take(initialized) {
            offsets.extend(self.offsets(tree, field.ty).iter().map(|offset| field.offset + offset));
        }
        self.known.entry(class).or_insert(offsets.into()).clone()
    }
}

impl Lowerer<'_> {
    /// An empty class may share its byte with another object.
    pub fn zero_initialize(&mut self, address: Address, ty: Type) {
        let tree = self.tree;
        if let Some(scalar) = tree.scalar(ty) {
            let zero = self.b.integer(machine_type(scalar), 0);
            self.b.store(address, zero, Access::Plain);
        } else if tree.has_variable_size(ty) {
            let size = self.size_of(ty);
            self.b.zero(address, size);
        } else if !tree.record_of(ty).is_some_and(|class| tree.class_is(class, ClassFlags::EMPTY)) {
            self.zero(address, tree.size(ty));
        }
        if self.is_cxx {
            let offsets = self.symbols.null_members.offsets(tree, ty);
            self.store_null_members(address, &offsets);
        }
    }

    pub fn zero_initialize_base(&mut self, address: Address, class: RecordId) {
        self.zero(address, self.tree.data_size(class).min(self.tree.layout_as_base(class).size));
        let offsets = self.symbols.null_members.in_base(self.tree, class);
        self.store_null_members(address, &offsets);
    }

    fn store_null_members(&mut self, object: Address, offsets: &[u64]) {
        for &offset in offsets {
            let null = self.b.integer(ir::Type::I64, -1);
            self.b.store(object.plus(offset as i64), null, Access::Plain);
        }
    }
}
