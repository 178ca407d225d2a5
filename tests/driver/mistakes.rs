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
fn a_header_that_is_read_twice_gets_one_error() {
    for main in ["a.c", "a.cpp"] {
        let point = "struct point { int x; };\nenum side { LEFT };\nint origin(void) { return 0; }";
        let includes = "#include \"point.h\"\n#include \"sub/shape.h\"";
        let folder = Folder::with(&[("point.h", point), ("sub/shape.h", "#include \"../point.h\""), (main, includes)]);
        let said = folder.refused(&format!("-c {main}"));
        assert_has(&said, "`#pragma once`");
        assert_eq!(said.matches("error:").count(), 1, "{said}");
    }
}

#[test]
fn headers_that_include_each_other_are_named() {
    let folder = Folder::with(&[
        ("course.h", "#pragma once\n#include \"student.h\"\nstruct Course { Student *best; };"),
        ("student.h", "#pragma once\n#include \"course.h\"\nstruct Student { Course *favourite; };"),
        ("a.cpp", "#include \"course.h\""),
        ("old.cpp", "#include <iostream.h>"),
    ]);
    assert_has(&folder.refused("-c a.cpp"), "`course.h` and `student.h` include each other");
    assert_has(&folder.refused("-c old.cpp"), "have no `.h`");
}

#[test]
fn an_included_source_file_is_named() {
    let folder = Folder::with(&[("list.c", "int count = 1;"), ("a.c", "#include \"./list.c\"\nint main(void) {}")]);
    assert_has(&folder.refused("list.c a.c"), "`list.c` is compiled twice");
    folder.rcc("-c list.c a.c");
    assert_has(&folder.refused("list.o a.o"), "`list.c` is compiled twice");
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
    assert_has(&folder.ends_with(0, "a.cpp other.cpp").1, "`k()` has different bodies in `a.cpp` and in `other.cpp`");
    assert_has(&folder.ends_with(0, "-O2 -flto a.cpp other.cpp").1, "different bodies");
    assert_has(&folder.refused("a.cpp other.cpp -Wl,--fatal-warnings"), "[-Werror=odr]");
    folder.rcc("a.cpp other.cpp -Wno-odr");
}

#[test]
fn objects_are_compared_whatever_built_them() {
    let header = "#include <assert.h>
        struct Box { int size() { assert(this); return SIZE; } const char *home() { return __FILE__; } };";
    let user = |function| format!("#include \"box.h\"\nint {function}() {{ return Box().size() + !Box().home(); }}");
    let folder = Folder::with(&[("box.h", header), ("a.cpp", &user("main")), ("sub/b.cpp", &user("other"))]);
    folder.rcc("-c a.cpp -DSIZE=1");
    folder.rcc("-c sub/b.cpp -Isub/.. -DSIZE=1 -O2 -DNDEBUG");
    folder.rcc("a.o b.o");
    folder.rcc("-c sub/b.cpp -I. -DSIZE=2 -O2");
    let said = folder.ends_with(0, "a.o b.o").1;
    assert_has(&said, "`Box::size()` has different bodies");
    assert_has(&said, "box.h:2");
    assert_lacks(&folder.read("a.out"), ".rcc.notes");
}

#[test]
fn a_link_of_objects_names_the_line_and_the_cause() {
    let uses = "template <class T> struct Stack { void push(T); };
        struct Pet { virtual void speak(); void feed(); static int count; };
        int area(int), tiny(), total();
        extern int limit;
        int main() { Pet pet; pet.feed(); Stack<int>().push(area(limit) + tiny() + total() + Pet::count); }";
    let definitions = "template <class T> struct Stack { void push(T); };
        template <class T> void Stack<T>::push(T) {}
        void feed() {}
        int area(double) { return 0; }
        inline int tiny() { return 0; }
        int totla() { return 0; }
        static int limit = 1; int *at = &limit;";
    let folder = Folder::with(&[("a.cpp", uses), ("b.cpp", definitions)]);
    folder.rcc("-c a.cpp b.cpp");
    let said = folder.refused("-fno-diagnostics-show-caret a.o b.o");
    for expected in [
        "a.cpp:5:1: error: undefined reference to `area(int)`",
        "a.cpp:2:1: note: `Pet::speak()` is declared here, but has no body",
        "b.cpp:2:1: note: the body is here",
        "`feed()`, which is outside `Pet::`",
        "`b.o` has `area(double)`",
        "b.cpp:5:1: note: it is defined `inline` here",
        "`b.o` has `totla()`",
        "keeps it from other files",
        "define `Pet::count` in one source file",
    ] {
        assert_has(&said, expected);
    }
}

#[test]
fn a_member_of_an_archive_that_is_not_taken_may_be_what_was_meant() {
    let uses =
        "int area(int);\nextern \"C\" int scale(int);\nint totl();\nint main() { return area(1) + scale(1) + totl(); }";
    let library = "int area(double) { return 1; }\nint scale(int) { return 1; }\nint total() { return 1; }";
    let folder = Folder::with(&[("a.cpp", uses), ("shapes.cpp", library)]);
    folder.rcc("-c -O2 shapes.cpp");
    let archive = ["rcs", "libshapes.a", "shapes.o"];
    assert!(std::process::Command::new("ar").args(archive).current_dir(folder.path(".")).status().unwrap().success());
    let said = folder.refused("a.cpp libshapes.a");
    assert_has(&said, "`libshapes.a` has `area(double)`");
    assert_has(&said, "`libshapes.a` has it as a C++ function");
    assert_has(&said, "`libshapes.a` has `total()`");
}

#[test]
fn what_has_internal_linkage_is_named_even_if_it_leaves_no_symbol() {
    let folder = Folder::with(&[
        ("a.cpp", "extern const int most;\nint half(int);\nint main() { return half(most); }"),
        ("b.cpp", "const int most = 8;\nstatic int half(int n) { return n / 2; }\nint four() { return half(most); }"),
    ]);
    folder.rcc("-c -O2 a.cpp b.cpp");
    let said = folder.refused("a.o b.o");
    assert_eq!(said.matches("keeps it from other files").count(), 2, "{said}");
    assert_has(&said, "b.cpp:1");
    assert_has(&said, "b.cpp:2");
}

#[test]
fn a_member_with_no_body_gets_the_cure_for_its_kind() {
    let source =
        "struct Pet { Pet(); virtual ~Pet() = 0; };\nstruct Cat : Pet { virtual void purr(); virtual void eat(); };
        void Cat::purr() {}
        template <class T> struct Box { friend int open(Box); };\ntemplate <class T> int open(Box<T>) { return 0; }
        int main() { Cat().eat(); return open(Box<int>()); }";
    let said = Folder::with(&[("a.cpp", source)]).refused("a.cpp");
    assert_has(&said, "`Pet::Pet` is declared, but has no body: write one, or name the file that has it\n");
    assert_has(&said, "even if it is pure");
    assert_has(&said, "ends in `= 0`");
    assert_has(&said, "a `friend` in a class template");
}

#[test]
fn a_file_in_another_form_gets_one_error() {
    let folder = Folder::with(&[("rich.c", "{\\rtf1\\ansi{\\fonttbl\\f0 Menlo;}\n\\f0 int main() \\{\\}}")]);
    std::fs::write(folder.path("latin.c"), b"int main(void) {\n\xa0\xa0puts(\x93a\\n\x94);\n}").unwrap();
    for (file, cause) in [("rich.c", "rich text"), ("latin.c", "-finput-charset")] {
        let said = folder.refused(file);
        assert_has(&said, cause);
        assert_eq!(said.matches("error:").count(), 1, "{said}");
    }
}

#[test]
fn the_input_charset_leaves_the_systems_headers_readable() {
    let folder = Folder::with(&[]);
    let source = "#include <stdio.h>\nint main(void) { puts(\"é\"); }";
    std::fs::write(folder.path("a.c"), source.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_has(&folder.refused("a.c"), "UTF-16 with no byte-order mark");
    folder.rcc("-finput-charset=UTF-16LE a.c");
    assert_eq!(folder.run("a.out"), "é\n");
}

#[test]
fn objects_in_c_name_their_lines_too() {
    let header = "\nint count = 1;\ninline int one(void) { return 1; }";
    let main = "#include \"h.h\"\nint main(void) { return one(); }";
    let folder = Folder::with(&[("src/h.h", header), ("src/a.c", main), ("src/b.c", "#include \"h.h\"")]);
    folder.rcc("-c src/a.c src/b.c -ffile-prefix-map=src=top");
    let said = folder.refused("-fno-diagnostics-show-caret a.o b.o");
    assert_has(&said, "top/h.h:2:1: error: `count` is defined twice");
    assert_has(&said, "both include this line");
    assert_has(&said, "write `static inline`");
}

#[test]
fn the_command_line_can_define_a_symbol() {
    let text = "int puts(const char *), alias(void);
        int real(void) { return 0; }
        char text[] = \"no yes\"; extern char rest[];
        int main(void) { puts(rest); return alias(); }";
    let folder = Folder::with(&[("a.c", text)]);
    folder.rcc("a.c -Wl,--defsym,alias=real,--defsym=rest=text+0x3");
    assert_eq!(folder.run("a.out"), "yes\n");
    assert_has(&folder.refused("a.c -Wl,--defsym=alias=nothing"), "which no object defines");
    assert_has(&folder.refused("a.c -Wl,--defsym=alias=2*real"), "is not supported");
}

#[test]
fn a_message_names_its_phase() {
    let said =
        Folder::with(&[("a.cpp", "template <class T> T f(T t) { return *t; }\nint n = f('ab');")]).refused("-c a.cpp");
    assert_has(&said, "[phase 5] [-Wmultichar]");
    assert_has(&said, "[phase 8: bad-operand]");
}

/// A lesson ends in indented files, each after a comment with its name, and a command.
#[test]
fn the_example_of_each_lesson_gets_its_diagnostic() {
    let desk = Folder::with(&[]);
    assert_has(&desk.refused("--explain nothing"), "--explain list");
    let list = desk.rcc("--explain list");
    let names: Vec<_> = list.lines().collect();
    assert!(names.len() > 40, "{list}");
    for name in names {
        let lesson = desk.rcc(&format!("--explain {name}")).replace("\n    ", "\n");
        let (files, command) = lesson.rsplit_once("$ rcc ").unwrap();
        let files: Vec<_> = files.split("\n// ").skip(1).map(|it| it.split_once('\n').unwrap()).collect();
        let output = Folder::with(&files).command(&format!("{command} -fdiagnostics-format=json")).output().unwrap();
        let said: serde_json::Value = serde_json::from_slice(&output.stderr).unwrap();
        assert_eq!(said[0]["name"], name, "{said}");
    }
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
