//! Objects with static or thread storage, and string literals.

use rcc_diagnostics::{Diagnostic, limits};
use rcc_ir::{self as ir, Binding, Data, Mutability, SymbolId};
use rcc_source::Span;
use rcc_tree::{
    Align, Definition, ExprId, ExprKind, Global, GlobalId, GlobalKind, Image, Qualifiers, Relocation, Target, Traits,
};

use crate::symbols::Symbols;
use crate::{Tentative, abi, kinds};

impl Symbols<'_> {
    /// Defines an object as all zeros, for [`fill_objects`](Symbols::fill_objects) to complete.
    pub fn reserve_object(&mut self, symbol: SymbolId, global: &Global, size: u64) {
        let symbol = &mut self.module[symbol];
        let may_be_common = matches!(global.definition, Definition::Zero)
            && global.kind == GlobalKind::Object
            && global.section.is_none()
            && !global.traits.contains(Traits::NOT_COMMON)
            && symbol.binding == Binding::Global;
        let wants_common = self.tentative == Tentative::Common || global.traits.contains(Traits::COMMON);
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

    pub fn fill_objects(&mut self, objects: &[(SymbolId, GlobalId)]) -> Result<(), Diagnostic> {
        let mut total: u64 = 0;
        for &(symbol, id) in objects {
            let global = &self.tree[id];
            if let Definition::Object { image, .. } = global.definition {
                self.fill_object(symbol, image);
            }
            total = total.saturating_add(bytes_in_file(&self.module[symbol]));
            if total > limits::INITIALIZED_DATA {
                let limit = limits::INITIALIZED_DATA >> 30;
                let message = format!("this object takes the file's initialized data past the limit of {limit} GiB");
                let help = "leave out its initializer and any `const`, or get its memory from `calloc`";
                return Err(kinds::DATA_TOO_LARGE.at(global.span, message).help(help));
            }
        }
        Ok(())
    }

    fn fill_object(&mut self, symbol: SymbolId, image: Image) {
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

/// Writable zeros go to `.bss`, which the file only gives a size.
fn bytes_in_file(symbol: &ir::Symbol) -> u64 {
    let ir::Definition::Data(data) = &symbol.definition else { return 0 };
    let is_zero = data.relocations.is_empty() && data.bytes.iter().all(|&byte| byte == 0);
    if is_zero && data.mutability == Mutability::Writable && symbol.section.is_none() { 0 } else { data.size }
}
