//! The IR that an object carries beside its code under `-flto`, in a section that linkers leave out.
//!
//! It is the IR as lowered, under a [seal](crate::seal). Where that is broken, the object's own
//! code is used, which is always there.

use bytes::Bytes;
use object::{Object, ObjectSection};
use rcc_dialect::Library;
use rcc_ir::{Binding, Data, Definition, Mutability, SymbolKind, Whole};

use crate::seal::{seal, unseal};

/// Assembly text names symbols in ways that merging cannot follow, so a unit that has any carries nothing.
pub fn add_to(whole: &mut Whole, library: Library) {
    let Some(bytes) = (!whole.module.has_assembly()).then(|| seal(&(&*whole, library))).flatten() else { return };
    let id = whole.module.declare(".L.ir", SymbolKind::Object);
    let symbol = &mut whole.module[id];
    (symbol.binding, symbol.section) = (Binding::Private, Some(rcc_emit::IR_SECTION.into()));
    symbol.definition = Definition::Data(Data {
        size: bytes.len() as u64,
        bytes,
        relocations: Vec::new(),
        mutability: Mutability::ReadOnly,
    });
}

/// The IR in an object file, and what its unit assumed of the standard library.
pub fn read(object: &[u8]) -> Option<(Whole, Library)> {
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(object).ok()?;
    unseal(&Bytes::copy_from_slice(file.section_by_name(rcc_emit::IR_SECTION)?.data().ok()?))
}
