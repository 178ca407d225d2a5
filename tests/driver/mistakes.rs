//! Mistakes that take several files to make, and the forms in which a diagnostic can be had.

use crate::folder::{Folder, assert_has, assert_lacks};

#[test]
fn a_missing_header_is_named_before_any_has_been_included() {
    let said = Folder::with(&[("a.cpp", "std::vector<int> v;")]).refused("-c a.cpp");
    assert_has(&said, "#include <vector>");
}

#[test]
fn a_hidden_standard_header_is_named_only_beside_an_error() {
    let files = [("time.h", ""), ("a.c", "#include <time.h>\ntime_t now;"), ("b.c", "#include <time.h>\nint now;")];
    let folder = Folder::with(&files);
    assert_has(&folder.refused("-I. -c a.c"), "hides the standard header `<time.h>`");
    assert_eq!(folder.ends_with(0, "-I. -c b.c").1, "");
}

#[test]
fn the_linker_names_what_cxx_lacks() {
    let folder = Folder::with(&[
        ("template.cpp", "template <class T> T box(T);\nint main() { return box(0); }"),
        ("virtual.cpp", "struct Pet { virtual void speak(); };\nint main() { Pet pet; }"),
        ("one.cpp", "int one() { return 1; }\nint main() {}"),
        ("two.cpp", "int one() { return 1; }"),
    ]);
    assert_has(&folder.refused("template.cpp"), "to the header");
    assert_has(&folder.refused("virtual.cpp"), "`Pet::speak()` is declared here, but has no body");
    assert_has(&folder.refused("one.cpp two.cpp"), "make it `inline`");
}

#[test]
fn inline_functions_are_compared_by_their_tokens() {
    let folder = Folder::with(&[
        ("a.cpp", "inline int k() { return 1; }\nint main() { return k(); }"),
        ("same.cpp", "inline int k() {\n    return 1; // one\n}\nint same() { return k(); }"),
        ("other.cpp", "inline int k() { return 2; }\nint other() { return k(); }"),
    ]);
    assert_eq!(folder.ends_with(0, "a.cpp same.cpp").1, "");
    assert_has(&folder.ends_with(0, "a.cpp other.cpp").1, "`k()` has a different body at a.cpp:1:12");
}

#[test]
fn an_editor_gets_a_line_for_each_message() {
    let said = Folder::with(&[("a.c", "int n;\nlong n;")]).refused("-fno-diagnostics-show-caret -c a.c");
    let places: Vec<_> = said.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(places, ["a.c:2:6: error:", "a.c:1:5: note:"]);
}

#[test]
fn json_gives_the_place_the_phase_and_the_flag() {
    let folder = Folder::with(&[("a.c", "int f(int);\nint main(void) { return f(1 / 0); }")]);
    let said: serde_json::Value = serde_json::from_str(&folder.refused("-fdiagnostics-format=json a.c")).unwrap();
    assert_eq!(said[0]["option"], "-Wdiv-by-zero");
    assert_eq!(said[0]["phase"], 7);
    assert_eq!(said[0]["locations"][0]["caret"]["column"], 31);
    assert_eq!(said[1]["name"], "undefined-symbol");
    assert_eq!(said[1]["phase"], 9);
}

#[test]
fn a_lesson_is_found_by_its_name_or_its_flag() {
    let folder = Folder::with(&[]);
    let lesson = folder.rcc("--explain format");
    assert_has(&lesson, "`scanf` stores");
    assert_lacks(&lesson, "###");
    assert_eq!(folder.rcc("--explain -Wformat"), lesson);
    assert_has(&folder.refused("--explain nothing"), "undefined-symbol");
}

#[test]
fn a_deleted_function_is_explained_without_the_private_classes_of_a_library() {
    let library = "#pragma GCC system_header
        struct Hash { Hash() = delete; };
        struct _Inner : Hash {};
        struct _Outer : _Inner {};
        struct Table : _Outer {};";
    let said =
        Folder::with(&[("library.h", library), ("a.cpp", "#include \"library.h\"\nTable table;")]).refused("-c a.cpp");
    assert_has(&said, "`Hash::Hash()` is deleted here");
    assert_lacks(&said, "_Outer");
}
