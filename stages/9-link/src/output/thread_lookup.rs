//! Code for a library asks the loader where its thread-local variables are. A static program has no loader, and only
//! one block of them, so two short functions answer in its place: the GOT holds each variable's distance from the
//! thread pointer.

use object::elf;

use crate::input::relocatable::Section;
use crate::program::{InputSection, Object, Owner, Program};
use crate::symbol::{Definition, Symbol};

/// What a TLS descriptor calls.
pub const FROM_DESCRIPTOR: &[u8] = b"__tls_get_offset";

const FUNCTIONS: [(&[u8], &[u8]); 2] = [
    // mov %fs:0, %rax; add 8(%rdi), %rax; ret
    (b"__tls_get_addr", b"\x64\x48\x8b\x04\x25\0\0\0\0\x48\x03\x47\x08\xc3"),
    // mov 8(%rax), %rax; ret
    (FROM_DESCRIPTOR, b"\x48\x8b\x40\x08\xc3"),
];

pub fn provide(program: &mut Program) {
    let object = program.objects.push(Object::new("the linker".to_owned(), Owner::System));
    for (name, bytes) in FUNCTIONS {
        let id = program.symbols.intern(name);
        if program.symbols[id].is_undefined() {
            let (kind, flags, size) =
                (elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_EXECINSTR | elf::SHF_GNU_RETAIN, bytes.len() as u64);
            let contents = Section { name: b".text", kind, flags, alignment: 1, size, bytes, relocations: &[] };
            let section = program.sections.push(InputSection { object, index: None, contents });
            let (definition, visibility) = (Definition::Section { section, offset: 0 }, elf::STV_HIDDEN);
            program.symbols[id] = Symbol { definition, size, kind: elf::STT_FUNC, visibility, ..program.symbols[id] };
        }
    }
}
