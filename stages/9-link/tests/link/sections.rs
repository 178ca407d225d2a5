//! Where sections go, and the tables that are made from them.

use object::read::elf::ProgramHeader;
use object::{LittleEndian as LE, SectionKind, elf};
use rcc_link::Strip;

use crate::desk::Desk;
use crate::inputs::{Object, bytes, call, constant, load, pointer};

fn with_main() -> Desk {
    Desk::new().object("main.o", Object::new().function("main", &[]))
}

/// An object with a copy of the inline function `f`, and a function of its own.
fn with_inline(value: u8, own: &'static str) -> Object {
    Object::new().function("f", &[constant(value)]).group("f").function(own, &[call("f")]).unwind_table(&["f", own])
}

#[test]
fn the_first_copy_of_a_group_is_the_one_that_runs() {
    assert_eq!(Desk::new().object("a.o", with_inline(1, "a")).object("b.o", with_inline(2, "main")).exit_status(), 1);
}

#[test]
fn the_unwind_index_lists_each_kept_function_once_in_order() {
    let executable = Desk::new().object("a.o", with_inline(1, "a")).object("b.o", with_inline(2, "main")).executable();
    let ((base, index), (start, frames)) =
        (executable.section(".eh_frame_hdr").unwrap(), executable.section(".eh_frame").unwrap());
    assert_eq!((base + 4 + index[1] as u64, index[2]), (start, 3));
    for (name, pair) in ["f", "a", "main"].into_iter().zip(index[3..].chunks(2)) {
        let (function, entry) = (base + pair[0] as u64, base + pair[1] as u64);
        let word = |address: u64| frames[(address - start) as usize / 4] as u64;
        let cie = entry + 4 - word(entry + 4);
        assert_eq!(Some(function), executable.address(name));
        assert_eq!((entry + 8 + word(entry + 8), word(cie + 4)), (function, 0));
    }
}

#[test]
fn constructors_are_ordered_by_priority() {
    let sections = [(".init_array", 4), (".init_array.00200", 3), (".ctors.65385", 2), (".init_array.101", 1)];
    let add =
        |object: Object, (name, mark)| object.unnamed(name, SectionKind::Data, &[bytes(&[mark, 0, 0, 0, 0, 0, 0, 0])]);
    let executable = with_main().object("c.o", sections.into_iter().fold(Object::new(), add)).executable();
    assert_eq!(executable.section(".init_array").unwrap().1, [1, 0, 2, 0, 3, 0, 4, 0]);
}

#[test]
fn a_custom_section_is_joined_and_has_symbols_at_its_edges() {
    let entry = |value| Object::new().unnamed("table", SectionKind::Data, &[bytes(&[value, 0, 0, 0])]);
    let main = Object::new().function("main", &[load("__stop_table"), load("_end"), load("__start_table")]);
    let executable = Desk::new().object("main.o", main).object("a.o", entry(5)).object("b.o", entry(6)).executable();
    let (start, words) = executable.section("table").unwrap();
    assert_eq!(words, [5, 6]);
    assert_eq!(
        ["__start_table", "__stop_table", "_end"].map(|name| executable.address(name).unwrap()),
        [start, start + 8, start + 8]
    );
}

#[test]
fn constant_pointers_are_protected_and_nothing_is_both_writable_and_executable() {
    let data = Object::new().define(".data.rel.ro", SectionKind::Data, "fixed", &[pointer("main")]).variable("free", 0);
    let executable = with_main().object("data.o", data).executable();
    let segments = executable.elf().elf_program_headers();
    let of_type = |kind| segments.iter().find(|segment| segment.p_type(LE) == kind).unwrap();
    let relro = of_type(elf::PT_GNU_RELRO);
    let protected = relro.p_vaddr(LE)..(relro.p_vaddr(LE) + relro.p_memsz(LE)) / 4096 * 4096;
    assert_eq!(["fixed", "free"].map(|name| protected.contains(&executable.address(name).unwrap())), [true, false]);
    assert_eq!(of_type(elf::PT_GNU_STACK).p_flags(LE), elf::PF_R | elf::PF_W);
    assert!(segments.iter().all(|segment| !segment.p_flags(LE).contains(elf::PF_W | elf::PF_X)));
}

#[test]
fn debug_information_is_relocated_unless_it_is_stripped() {
    let mut desk =
        with_main().object("g.o", Object::new().unnamed(".debug_info", SectionKind::Debug, &[pointer("main")]));
    let executable = desk.executable();
    assert_eq!(executable.section(".debug_info").unwrap(), (0, vec![executable.address("main").unwrap() as i32, 0]));
    desk.options.strip = Strip::DebugInfo;
    assert!(desk.executable().section(".debug_info").is_none());
}
