//! Jump relaxation, ELF objects, unwind tables and assembly text.
