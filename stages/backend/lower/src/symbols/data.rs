//! Objects with static or thread storage, and string literals.

use rcc_ir::{self as ir, Binding, Data, Mutability, SymbolId};
use rcc_source::Span;
use rcc_tree::{
    Align, ClassFlags, Definition, ExprId, ExprKind, Global, GlobalKind, Image, Qualifiers, Relocation, Target, Traits,
};

use crate::mangle::Linked;
use crate::symbols::Symbols;
use crate::{Tentative, abi};

/// Constant data that the compiler makes up.
#[derive(Default)]
pub struct Words {
    pub bytes: Vec<u8>,
    pub relocations: Vec<ir::Relocation>,
}

impl Words {
    pub fn number(&mut self, number: i64) {
        self.bytes.extend(number.to_le_bytes());
    }

    pub fn address(&mut self, symbol: SymbolId, addend: i64) {
        self.relocations.push(ir::Relocation {
            offset: self.bytes.len() as u64,
            target: ir::Target::Symbol(symbol),
            addend,
        });
        self.number(0);
    }
}

impl Symbols<'_> {
    /// Adds the symbols that the words point to to `needed`.
    pub fn define_words(&mut self, symbol: SymbolId, Words { bytes, relocations }: Words, needed: &mut Vec<SymbolId>) {
        needed.extend(
            relocations.iter().filter_map(|it| if let ir::Target::Symbol(to) = it.target { Some(to) } else { None }),
        );
        let symbol = &mut self.module[symbol];
        symbol.align = if relocations.is_empty() { 1 } else { 8 };
        symbol.definition = ir::Definition::Data(Data {
            size: bytes.len() as u64,
            bytes,
            relocations,
            mutability: Mutability::ReadOnly,
        });
    }

    pub fn fill_null_members(&mut self, symbol: SymbolId, ty: rcc_tree::Type) {
        let offsets = if self.dialect.is_cxx() { self.null_members.offsets(self.tree, ty) } else { Vec::new() };
        if let ir::Definition::Data(Data { bytes, .. }) = &mut self.module[symbol].definition {
            for offset in offsets.into_iter().map(|offset| offset as usize) {
                bytes.resize(bytes.len().max(offset + 8), 0);
                bytes[offset..][..8].fill(0xff);
            }
        }
    }

    /// The symbol of a target that may have a definition waiting to be needed.
    pub fn defined_target(&mut self, target: Target) -> Option<SymbolId> {
        match target {
            Target::Global(global) => Some(self.of(global)),
            Target::Vtable(class) => Some(self.linked(Linked::Vtable(class))),
            Target::TypeInfo(ty) => Some(self.type_info(ty)),
            Target::String(_) | Target::Label(_) => None,
        }
    }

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
                mutability: mutability(self.tree, global),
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
            Target::String(literal) => ir::Target::Symbol(self.string(literal)),
            Target::Global(_) | Target::Vtable(_) | Target::TypeInfo(_) => {
                ir::Target::Symbol(self.defined_target(target)?)
            }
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

/// A volatile object may change by itself, and reading a large atomic one may write to it. In C++ a constructor, a
/// destructor or a `mutable` member may write to a `const` object.
fn mutability(tree: &rcc_tree::Tree, global: &Global) -> Mutability {
    let class = tree.record_of(tree.innermost_element(global.ty));
    let is_written_later = matches!(global.definition, Definition::Dynamic { .. })
        || global.name.is_none()
            && tree.language == rcc_dialect::Language::Cxx
            && matches!(global.definition, Definition::Zero)
        || class
            .is_some_and(|class| tree.class_is(class, ClassFlags::HAS_MUTABLE_MEMBER | ClassFlags::NEEDS_DESTRUCTION));
    let is_fixed = global.ty.is(Qualifiers::CONST) && !global.ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC);
    if is_fixed && !is_written_later { Mutability::ReadOnly } else { Mutability::Writable }
}
