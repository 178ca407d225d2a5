//! Objects with static or thread storage, and string literals.

use rcc_ir::{self as ir, Binding, Data, Mutability, SymbolId};
use rcc_source::Span;
use rcc_tree::{
    Align, Definition, ExprId, ExprKind, Global, GlobalKind, Image, Qualifiers, Relocation, Target, Traits,
};

use crate::symbols::Symbols;
use crate::{Tentative, abi};

impl Symbols<'_> {
    /// Defines an object as all zeros, for [`fill_object`](Symbols::fill_object) to complete.
    pub fn reserve_object(&mut self, symbol: SymbolId, global: &Global, size: u64) {
        let symbol = &mut self.module[symbol];
        let may_be_common = matches!(global.definition, Definition::Zero)
            && global.kind == GlobalKind::Object
            && global.section.is_none()
            && !global.traits.contains(Traits::NOT_COMMON)
            && symbol.binding == Binding::Global;
        let wants_common = self.options.tentative == Tentative::Common || global.traits.contains(Traits::COMMON);
        symbol.align = abi::variable_align(self.tree, global.ty, global.align);
        symbol.definition = if may_be_common && wants_common {
            ir::Definition::Common { size }
        } else {
            ir::Definition::Data(Data {
                size,
                bytes: Vec::new(),
                relocations: Vec::new(),
                mutability: mutability(global),
            })
        };
    }

    pub fn fill_object(&mut self, symbol: SymbolId, image: Image) {
        let tree = self.tree;
        let relocations = tree[image.relocations].iter().filter_map(|&it| self.relocation(it)).collect();
        if let ir::Definition::Data(data) = &mut self.module[symbol].definition {
            (data.bytes, data.relocations) = (tree[image.bytes].to_vec(), relocations);
        }
    }

    /// `None` for a label in code that was left out, to which nothing can jump.
    fn relocation(&mut self, Relocation { offset, target, addend }: Relocation) -> Option<ir::Relocation> {
        let target = match target {
            Target::Global(global) => ir::Target::Symbol(self.of(global)),
            Target::String(literal) => ir::Target::Symbol(self.string(literal)),
            Target::Vtable(_) | Target::TypeInfo(_) => todo!("abi"),
            Target::Label(label) => {
                let &(function, block) = self.labels.get(&label)?;
                ir::Target::Block { function, block }
            }
        };
        Some(ir::Relocation { offset, target, addend })
    }

    /// The array of a string literal. Equal literals share one (C17 6.4.5p7).
    pub fn string(&mut self, literal: ExprId) -> SymbolId {
        let tree = self.tree;
        let literal = &tree[literal];
        let ExprKind::String(bytes) = literal.kind else { unreachable!("the node is a string literal") };
        let (bytes, align) = (&tree[bytes], tree.align(literal.ty));
        let key = (bytes, align.bytes());
        self.strings.get(&key).copied().unwrap_or_else(|| {
            let symbol = self.read_only("str", bytes.to_vec(), align, literal.span);
            self.strings.insert(key, symbol);
            symbol
        })
    }

    /// A new constant object that has no name. `purpose` is a word for its label.
    pub fn read_only(&mut self, purpose: &str, bytes: Vec<u8>, align: Align, span: Span) -> SymbolId {
        let data = Data { size: bytes.len() as u64, bytes, relocations: Vec::new(), mutability: Mutability::ReadOnly };
        self.module.add_private(purpose, data, align.bytes() as u32, span)
    }
}

/// A volatile object may change by itself, and reading a large atomic one may write to it.
fn mutability(global: &Global) -> Mutability {
    let is_fixed = global.ty.is(Qualifiers::CONST) && !global.ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC);
    if is_fixed { Mutability::ReadOnly } else { Mutability::Writable }
}
