//! Copy relocations: code that reaches a library's variable by a fixed distance needs the variable in the program.
//!
//! So the program holds a copy, the loader fills it from the library, and the library is made to use the copy too.

use foldhash::HashMap;
use object::LittleEndian as LE;
use object::read::elf::Sym;

use super::sections::{Outputs, Standard};
use crate::message::Fallible;
use crate::program::{LibraryId, ObjectId, Program, SectionId};
use crate::symbol::{Definition, SymbolId};

/// Makes room for the variables that `requests` name, each with an object that uses it. Returns those to be filled.
pub fn allocate<'a>(
    program: &mut Program<'a>,
    outputs: &mut Outputs<'a>,
    requests: &[(SymbolId, ObjectId)],
) -> Fallible<Vec<SymbolId>> {
    let (mut copies, first_copy) = (Vec::new(), program.sections.next_id());
    let mut by_address: HashMap<(LibraryId, u64), SectionId> = HashMap::default();
    for &(id, user) in requests {
        let Definition::Shared { library, export, .. } = program.symbols[id].definition else { continue };
        let (address, size) = (export.entry.st_value(LE), export.entry.st_size(LE));
        let section = match by_address.get(&(library, address)) {
            Some(&section) => section,
            None => {
                let source = &program.libraries[library];
                let around =
                    source.shared.surroundings(export).map_err(|defect| defect.in_file(&source.file.name()))?;
                // A symbol does not say how it must be aligned, but it cannot need more than it had.
                let alignment = 1 << address.trailing_zeros().min(around.alignment.trailing_zeros());
                let name: &[u8] = if around.is_constant { b".data.rel.ro" } else { b".bss" };
                let section = program.reserve(user, name, size, alignment);
                outputs.add(&program.sections[section]);
                by_address.insert((library, address), section);
                copies.push(id);
                section
            }
        };
        program.symbols[id].definition = Definition::Shared { library, export, copy: Some(section) };
    }
    // Ahead of the program's own arrays, however large those are, the copies stay within the code's reach.
    outputs[Standard::Bss.id()].pieces.sort_by_key(|&piece| piece < first_copy);
    share_with_aliases(program, &by_address);
    Ok(copies)
}

/// libc changes `environ` under its other name, `__environ`, so every name for a variable must move with it.
fn share_with_aliases(program: &mut Program, copies: &HashMap<(LibraryId, u64), SectionId>) {
    for (library, source) in program.libraries.iter().filter(|(id, _)| copies.keys().any(|(from, _)| from == id)) {
        for (name, export) in source.shared.variables(|address| copies.contains_key(&(library, address))) {
            let id = program.symbols.intern(name);
            let alias = &mut program.symbols[id];
            let is_this_librarys = match alias.definition {
                Definition::Shared { library: definer, .. } => definer == library,
                _ => alias.is_imported(),
            };
            if is_this_librarys {
                let copy = copies.get(&(library, export.entry.st_value(LE))).copied();
                alias.definition = Definition::Shared { library, export, copy };
                (alias.size, alias.kind) = (export.entry.st_size(LE), export.entry.st_type());
            }
        }
    }
}
