//! Addresses that lead to no living object.

use rcc_source::Span;
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{constant, written};

/// The whole object that an address leads into.
pub enum Home {
    Local(LocalId),
    Global(GlobalId),
    Temporary,
    String,
}

impl Inspector<'_> {
    /// Follows a pointer or a reference for as long as the expression itself shows where it leads.
    pub fn home_of(&self, mut expr: ExprId) -> Option<Home> {
        let tree = self.tree;
        let mut is_address = true;
        loop {
            (expr, is_address) = match (tree[expr].kind, is_address) {
                (ExprKind::AddressOf(it) | ExprKind::Convert(Conversion::ArrayDecay, it), true) => (it, false),
                (ExprKind::Offset { pointer, .. }, true) => (pointer, true),
                (ExprKind::Convert(Conversion::Value(_), it), true) if tree.pointee(tree[it].ty).is_some() => {
                    (it, true)
                }
                (ExprKind::Convert(Conversion::ToBase | Conversion::Relabel, it), _) => (it, is_address),
                (ExprKind::Member { record, .. }, false) => (record, false),
                (ExprKind::Subscript { pointer, .. } | ExprKind::Dereference(pointer), false) => (pointer, true),
                (ExprKind::Local(local), false) => return Some(Home::Local(local)),
                (ExprKind::Global(global), false) => return Some(Home::Global(global)),
                (ExprKind::String(_), false) => return Some(Home::String),
                (ExprKind::Materialize(..) | ExprKind::CompoundLiteral { .. }, false) => return Some(Home::Temporary),
                _ => return None,
            };
        }
    }

    /// C17 6.2.4p2
    pub fn returned_address(&mut self, value: ExprId) {
        let Expr { ty, span, .. } = self.tree[value];
        let what = match self.tree.kind(ty) {
            TypeKind::Pointer(_) => "the address of",
            TypeKind::Reference(..) => "a reference to",
            _ => return,
        };
        let (object, declared) = match self.home_of(value) {
            Some(Home::Local(local)) if self.tree[local].name.is_some() => {
                (format!("`{}`", self.name(self.tree[local].name)), self.tree[local].span)
            }
            Some(Home::Temporary) => ("a temporary object".to_owned(), Span::NONE),
            _ => return,
        };
        let message = format!("this returns {what} {object}, which ends when the function returns");
        let help = "return the value itself, or use storage that the caller gives or that comes from the heap";
        self.report(kinds::LOCAL_ADDRESS.at(span, message).help(help).note(declared, "declared here"));
    }

    /// The length of the array that `pointer` is written as, if that can be believed.
    pub fn length_of(&self, pointer: ExprId) -> Option<u64> {
        let (tree, array) = (self.tree, written(self.tree, pointer));
        let TypeKind::Array(_, ArrayLength::Fixed(length)) = tree.kind(tree[array].ty) else { return None };
        // A structure's last array often stands for more elements than it declares.
        let is_open = matches!(tree[array].kind, ExprKind::Member { field, .. }
            if tree[tree[tree[field].record].fields].last() == Some(&field) && self.home_of(pointer).is_none());
        (!is_open && length > 0).then_some(length)
    }

    /// C17 6.5.6p8, for an element that is read or written.
    pub fn element_access(&mut self, element: ExprId) {
        if let Expr { kind: ExprKind::Subscript { pointer, index }, span, .. } = self.tree[element]
            && let Some(length) = self.length_of(pointer)
            && let Some(index) = constant(self.tree, index).filter(|it| !(0..length.into()).contains(it))
        {
            let message = format!("the index {index} is outside this array, whose elements are 0 to {}", length - 1);
            self.report(kinds::OUT_OF_BOUNDS.at(span, message));
        }
    }
}
