//! What the driver does for C++: its suffixes, its editions, and finding its library.

use crate::folder::Folder;

const VERSION: &str = "#ifdef __cplusplus\n__cplusplus\n#else\n__STDC_VERSION__\n#endif\n";

#[test]
fn each_input_gets_the_edition_of_its_own_language() {
    let folder = Folder::with(&[("a.c", VERSION), ("b.cpp", VERSION), ("c.hpp", VERSION)]);
    let words = |flags: &str| folder.rcc(&format!("-E -P {flags}")).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words("a.c b.cpp c.hpp"), "201710L 201703L 201703L");
    assert_eq!(words("-std=c++11 -std=c99 a.c b.cpp"), "199901L 201103L");
    assert_eq!(words("-std=gnu++14 -x c++ a.c"), "201402L");
    assert!(folder.refused("-std=c++20 b.cpp").contains("`-std=c++20` is not supported"));
}

#[test]
fn flags_take_away_exceptions_and_rtti() {
    let folder = Folder::with(&[("a.cpp", "__cpp_exceptions __cpp_rtti")]);
    assert_eq!(folder.rcc("-E -P a.cpp").trim(), "199711L 199711L");
    assert_eq!(folder.rcc("-E -P -fno-exceptions -fno-rtti a.cpp").trim(), "__cpp_exceptions __cpp_rtti");
}

#[test]
fn only_cxx_sees_the_cxx_library() {
    let folder = Folder::with(&[("a.c", "#include <vector>\n"), ("a.cpp", "#include <vector>\n")]);
    assert!(folder.rcc("-E -P a.cpp").contains("class vector"));
    assert!(folder.refused("-E a.c").contains("vector"));
    assert!(folder.refused("-E -nostdinc++ a.cpp").contains("vector"));
}

#[test]
fn a_toolchain_or_a_root_supplies_the_newest_library_that_has_headers() {
    let folder = Folder::with(&[
        ("a.cpp", "#include <cstddef>\n"),
        ("root/usr/lib/gcc/x86_64-pc-linux-gnu/15/libgfortran.a", ""),
        ("root/usr/lib/gcc/x86_64-pc-linux-gnu/14.1.0/crtbeginS.o", ""),
        ("root/usr/include/c++/14.1.0/cstddef", "#include <bits/c++config.h>\n"),
        ("root/usr/include/c++/14.1.0/x86_64-pc-linux-gnu/bits/c++config.h", "fourteen\n"),
    ]);
    assert_eq!(folder.rcc("-E -P --gcc-toolchain=root/usr a.cpp").trim(), "fourteen");
    assert_eq!(folder.rcc("-E -P --sysroot root a.cpp").trim(), "fourteen");
    assert!(folder.refused("-E --gcc-toolchain=root a.cpp").contains("holds no GCC"));
}

#[test]
fn an_object_with_mangled_names_is_linked_with_the_cxx_library() {
    let source = "void *new(unsigned long) __asm__(\"_Znwm\");\nint main(void) { return !new(8); }";
    let folder = Folder::with(&[("a.c", source)]);
    folder.rcc("-c a.c");
    folder.rcc("a.o");
    folder.run("a.out");
}

#[test]
fn mangled_names_are_explained() {
    let source = "int area(int) __asm__(\"_ZN3geo4areaEi\");\nint main(void) { return area(1); }";
    let folder = Folder::with(&[("a.c", source)]);
    assert!(folder.refused("a.c").contains("undefined reference to `geo::area(int)`"));
    let symbols = folder.rcc("--dump-stage=symbols a.c");
    assert!(["geo::area(int)", "3geo", "parameter: int"].iter().all(|part| symbols.contains(part)), "{symbols}");
}

/// GNU ld merges entries of `.eh_frame` whose pointers to personality routines differ only in their addends.
#[test]
fn each_personality_routine_has_a_section_to_itself() {
    use object::{Object, ObjectSection};
    let text = "struct Guard { ~Guard(); }; void g(); void cleans() { Guard it; g(); } void catches() { try { g(); } catch (int) {} }";
    let folder = Folder::with(&[("a.cpp", text)]);
    folder.rcc("-c a.cpp");
    let bytes = std::fs::read(folder.path("a.o")).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    for routine in ["__gcc_personality_v0", "__gxx_personality_v0"] {
        assert_eq!(file.section_by_name(&format!(".data.rel.ro.{routine}")).unwrap().size(), 8);
    }
}
