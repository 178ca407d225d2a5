//! Precompiled headers: making them, finding them, and refusing those that would give another result.

use std::fs;

use crate::folder::{Folder, assert_has, assert_lacks, texts};

const HEADER: &str = "#pragma once
#include <stdio.h>
inline int answer() { return 42; }
template <class T> T same(T it) { return it; }
struct Pair { int first, second; };
constexpr int width = WIDTH;
";
const MAIN: &str = "#include \"common.hh\"\nint main() { Pair pair{same(answer()), width}; printf(\"%d %d\", pair.first, pair.second); }\n";
const USE: &str = "-c -include-pch common.pch main.cc";

fn precompiled(flags: &str) -> Folder {
    let folder = Folder::with(&[("common.hh", HEADER), ("main.cc", MAIN)]);
    folder.rcc(&format!("-DWIDTH=8 {flags} common.hh -o common.pch"));
    folder
}

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn the_object_is_the_same_as_without() {
    for level in ["-O0", "-O2"] {
        let folder = precompiled(level);
        folder.rcc(&format!("{level} {USE}"));
        folder.rcc(&format!("{level} -c -DWIDTH=8 main.cc -o plain.o"));
        assert!(bytes(&folder, "main.o") == bytes(&folder, "plain.o"));
    }
}

#[test]
fn include_finds_one_beside_its_header() {
    let folder =
        Folder::with(&[("sub/a.h", "enum { SEEN = GIVEN };\n"), ("a.c", "_Static_assert(SEEN == 3, \"\");\n")]);
    folder.rcc("-c -DGIVEN=3 sub/a.h");
    assert_eq!(folder.listing("sub"), ["a.h", "a.h.gch"]);
    folder.rcc("-c -MD -include sub/a.h a.c");
    assert_has(&folder.read("a.d"), "sub/a.h");
}

#[test]
fn preprocessing_alone_reads_the_header() {
    assert_has(&precompiled("").rcc("-E -include-pch common.pch -x c++ /dev/null"), "constexpr int width = 8;");
}

#[test]
fn a_flag_that_differs_is_named() {
    let folder = precompiled("");
    let cases = [
        ("-DWIDTH=9", "`-DWIDTH=8`"),
        ("-UWIDTH", "`-UWIDTH`"),
        ("-Danswer=x", "`answer`"),
        ("-std=c++11", "C++11"),
        ("-I.", "`-I`"),
        ("-fPIC", "`-fPIC`"),
        ("-O2", "differ in `-O`"),
        ("-fno-pie", "`-fno-pie`"),
        ("-fmacro-prefix-map=old=new", "made with none, and this compile has `old=new`"),
    ];
    for (flag, named) in cases {
        assert_has(&folder.refused(&format!("{flag} {USE}")), named);
        folder.rcc(&format!("{flag} -fno-validate-pch -fsyntax-only -include-pch common.pch -x c++ /dev/null"));
    }
    folder.rcc(&format!("-DNEVER_MET {USE}"));
}

#[test]
fn a_folder_offers_a_choice() {
    let folder = Folder::with(&[
        ("w.hh", "constexpr int width = WIDTH;\n"),
        ("a.cc", "static_assert(width == WIDTH);\n"),
        ("w.hh.pch/notes", ""),
    ]);
    folder.rcc("-DWIDTH=1 w.hh -o w.hh.pch/1");
    folder.rcc("-DWIDTH=2 w.hh -o w.hh.pch/2");
    assert_has(&folder.rcc("-DWIDTH=2 -include w.hh --dump-stage=precompiled a.cc"), "w.hh.pch/2 used");
    assert_has(&folder.refused("-DWIDTH=3 -c -include w.hh a.cc"), "no precompiled header in the folder `w.hh.pch`");
}

#[test]
fn a_changed_header_is_noticed_and_one_saved_again_is_not() {
    for flags in ["", "-fno-pch-timestamp"] {
        let folder = precompiled(flags);
        fs::write(folder.path("new"), HEADER).unwrap();
        fs::rename(folder.path("new"), folder.path("common.hh")).unwrap();
        folder.rcc(USE);
        fs::write(folder.path("common.hh"), HEADER.replace("42", "43")).unwrap();
        assert_has(&folder.refused(USE), "`common.hh` has changed");
    }
}

#[test]
fn a_search_that_would_end_elsewhere_is_noticed() {
    let header = "#include <lib/near.h>\n#if __has_include(\"extra.h\") || __has_include(\"there.h\") || \
        __has_embed(\"data\")\n#endif\n";
    for changed in ["first/lib/near.h", "later/lib/near.h", "extra.h", "data", "there.h"] {
        let files = [("a.h", header), ("a.c", ""), ("there.h", ""), ("first/other.h", ""), ("last/lib/near.h", "")];
        let folder = Folder::with(&files);
        let (flags, path) = ("-Ifirst -Ilater -Ilast", folder.path(changed));
        folder.rcc(&format!("{flags} a.h"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        folder.rcc(&format!("{flags} -c -include a.h a.c"));
        if path.exists() { fs::remove_file(path) } else { fs::write(path, "") }.unwrap();
        assert_has(&folder.refused(&format!("{flags} -c -include a.h a.c")), &format!("`{changed}`, which"));
    }
}

#[test]
fn a_copy_of_a_project_answers_for_its_own_header() {
    let folder =
        Folder::with(&[("old/a.h", "#define V 1\n"), ("new/a.h", "#define V 1\n"), ("new/a.c", "int v = V;\n")]);
    let rcc =
        |place, line, status| texts(folder.command(line).current_dir(folder.path(place)).output().unwrap(), status).1;
    rcc("old", "a.h", 0);
    fs::copy(folder.path("old/a.h.gch"), folder.path("new/a.h.gch")).unwrap();
    fs::write(folder.path("new/a.h"), "#define V 2\n").unwrap();
    assert_has(&rcc("new", "-c -include a.h a.c", 1), "`a.h` has changed");
    rcc("new", "-c -include-pch ../old/a.h.gch a.c", 0);
    fs::rename(folder.path("old/a.h"), folder.path("new/a.h")).unwrap();
    rcc("new", "-c -include a.h a.c", 0);
    assert_has(&rcc("new", "-c -include-pch ../old/a.h.gch a.c", 1), "`a.h`, which is no longer there");
}

#[test]
fn microsofts_flags_have_several_spellings() {
    let folder = Folder::with(&[
        ("pch.h", "int made(void) { return 1; }\n"),
        ("start.c", "#include \"pch.h\"\n"),
        ("user.c", "int use(void) { return made(); }\n"),
        ("named.c", "#pragma hdrstop(\"other.pch\")\n"),
        ("out/notes", ""),
    ]);
    folder.rcc("--driver-mode=cl /c /Ycpch.h /Fpout/ /Fo:out/start.obj -- start.c");
    folder.rcc("--driver-mode=cl /c /Yupch.h /FIpch.h /Fp:out/pch.pch user.c");
    assert_eq!(folder.listing("out"), ["notes", "pch.pch", "start.obj"]);
    assert_has(&folder.refused("--driver-mode=cl /c /Yc named.c"), "after `#pragma hdrstop` is not supported");
}

#[test]
fn the_main_files_name_is_unknown_to_the_header() {
    let folder = Folder::with(&[
        ("now.h", "static const char name[] = __BASE_FILE__;\n"),
        ("later.h", "#define NAME __BASE_FILE__\n"),
        ("a.c", "_Static_assert(sizeof NAME == sizeof \"a.c\", \"\");\n"),
    ]);
    assert_has(&folder.refused("now.h"), "`__BASE_FILE__` is not supported in a precompiled header");
    folder.rcc("later.h");
    folder.rcc("-c -include later.h a.c");
}

#[test]
fn pragmas_about_warnings_carry_on() {
    let header = "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wunused-variable\"\n\
        void f(void) { int quiet; }\n#pragma GCC diagnostic pop\n\
        #pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wunused-variable\"\n";
    let main = "void g(void) { int quiet; }\n#pragma GCC diagnostic pop\nvoid h(void) { int loud; }\n";
    let folder = Folder::with(&[("a.h", header), ("a.c", main)]);
    let warnings = || folder.ends_with(0, "-Wall -c -include a.h a.c").1;
    let plain = warnings();
    assert_has(&plain, "`loud`");
    assert_lacks(&plain, "`quiet`");
    folder.rcc("-Wno-unused-variable a.h");
    assert_eq!(warnings(), plain);
}

#[test]
fn without_times_the_file_is_reproducible() {
    let folder = precompiled("-fno-pch-timestamp");
    fs::write(folder.path("common.hh"), HEADER).unwrap();
    folder.rcc("-DWIDTH=8 -fno-pch-timestamp common.hh -o again.pch");
    assert!(bytes(&folder, "common.pch") == bytes(&folder, "again.pch"));
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let folder = precompiled("");
    let whole = bytes(&folder, "common.pch");
    let flipped = |at: usize| [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat();
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (flipped(whole.len() / 2), "damaged"),
        (flipped(10), "another build"),
        (Vec::new(), "not one that rcc"),
    ];
    for (content, why) in cases {
        fs::write(folder.path("common.pch"), content).unwrap();
        assert_has(&folder.refused(USE), why);
    }
}

#[test]
fn one_object_can_hold_the_code_and_the_types() {
    let folder = precompiled("-fpch-codegen -fpch-debuginfo");
    folder.rcc("-g -c common.pch");
    folder.rcc(&format!("-g {USE}"));
    assert_has(&folder.read("common.o"), "second");
    assert_lacks(&folder.read("main.o"), "second");
    assert_has(&folder.refused("main.o"), "answer");
    folder.rcc("main.o common.o");
    assert_eq!(folder.run("a.out"), "42 8");
}

#[test]
fn early_instantiation_moves_the_point_of_instantiation() {
    let header = "template <class T> int size() { return sizeof(T); }\nstruct Later;\ninline int use() { return size<Later>(); }\n";
    let folder = Folder::with(&[("a.hh", header)]);
    folder.rcc("a.hh");
    assert_has(&folder.refused("-fpch-instantiate-templates a.hh"), "incomplete");
}

#[test]
fn early_instantiation_leaves_what_is_defined_later() {
    let header = "template <class T> int later();\ninline int use() { return later<int>(); }\n";
    let folder = Folder::with(&[
        ("a.hh", header),
        ("a.cc", "template <class T> int later() { return 0; }\nint main() { return use(); }\n"),
    ]);
    folder.rcc("-fpch-instantiate-templates a.hh");
    folder.rcc("run -include a.hh a.cc");
}

#[test]
fn microsofts_flags_precompile_the_start_of_a_file() {
    for (line, name, file) in [
        ("#include \"common.hh\"", "common.hh", "common.pch"),
        ("#include \"common.hh\"\n#pragma hdrstop", "", "start.pch"),
    ] {
        let user = format!("this is passed over\n{line}\nint main() {{ printf(\"%d %d\", width, made); }}\n");
        let maker = format!("#define WIDTH 5\nextern int made;\n{line}\nint made = 6;\n");
        let folder = Folder::with(&[("common.hh", HEADER), ("start.cc", &maker), ("user.cc", &user), ("other.cc", "")]);
        folder.rcc(&format!("--driver-mode=cl /c /Yc{name} start.cc"));
        folder.rcc(&format!("--driver-mode=cl /c /Yu{name} /Fp{file} user.cc"));
        folder.rcc("start.obj user.obj");
        assert_eq!(folder.run("a.out"), "5 6");
        assert_has(&folder.refused(&format!("--driver-mode=cl /c /Yu{name} /Fp{file} other.cc")), "no such line");
    }
}

const C_HEADER: &str = r#"
#define SQUARE(x) ((x) * (x))
#pragma pack(push, 2)
typedef struct node { char tag; struct node *next; union { int n; float f; }; unsigned bits : 3; } node;
enum colour { RED = 2, GREEN };
extern int table[];
int apply(int (*)(const node *), ...);
static const double half = 0.5;
static inline int area(int side) { again: if (side < 0) { side = -side; goto again; } return SQUARE(side); }
enum { FIRST = __COUNTER__ };
"#;

const C_MAIN: &str = r#"
struct still_packed { char c; long l; };
_Static_assert(sizeof(struct still_packed) == 10 && sizeof(node) == 16, "layouts and pragmas");
_Static_assert(SQUARE(GREEN) == 9 && __COUNTER__ == FIRST + 1, "macros and enumerators");
_Static_assert(_Generic((struct node *)0, node *: 1), "a type that is built again is the same type");
int table[] = {half * 4, 2};
int apply(int (*visit)(const struct node *), ...) { node n = {.f = 1}; return visit(&n) + area(n.n); }
long area(int);
"#;

#[test]
fn pragmas_counters_and_places_carry_on() {
    let folder = Folder::with(&[("header.h", C_HEADER), ("main.c", C_MAIN)]);
    let plain = folder.refused("-c -include header.h main.c");
    assert_has(&plain, "header.h:9:19");
    assert_eq!(plain.matches("error").count(), 1, "{plain}");
    folder.rcc("header.h");
    assert_eq!(folder.refused("-c -include-pch header.h.gch main.c"), plain);
}
