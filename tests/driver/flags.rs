//! What each flag does, and what happens to those that rcc does not have.

use std::fs::File;

use crate::folder::{Folder, HELLO, assert_has, assert_lacks, texts};

#[test]
fn headers_are_searched_in_gccs_order() {
    let folders = ["src", "quoted", "angled", "system", "after"];
    let folder = Folder::with(&[("src/main.c", "#include \"which.h\"\n")]);
    for name in folders.iter().rev() {
        std::fs::create_dir_all(folder.path(name)).unwrap();
        std::fs::write(folder.path(name).join("which.h"), name).unwrap();
        assert_eq!(
            folder.rcc("-E -P -idirafter after -isystem system -Iangled -iquote quoted src/main.c").trim(),
            *name
        );
    }
}

#[test]
fn macro_flags_apply_in_order_and_before_forced_includes() {
    let folder = Folder::with(&[("a.c", "A B C(1) D _REENTRANT"), ("first.h", "#if A\n#define D 4\n#endif\n")]);
    let text = folder.rcc("-E -P -include first.h -DA -D B=2 -UB -DC(x)=x+x -pthread a.c");
    assert_eq!(text.split_whitespace().collect::<String>(), "1B1+141");
}

#[test]
fn definitions_can_be_listed() {
    assert_has(&Folder::with(&[("a.c", "#define TWO 2\n")]).rcc("-E -dM a.c"), "#define TWO 2\n");
}

#[test]
fn nostdinc_hides_every_standard_header() {
    let folder = Folder::with(&[("a.c", HELLO), ("b.c", "#include <stddef.h>\n")]);
    assert_has(&folder.refused("-nostdinc -E a.c"), "stdio.h");
    assert_has(&folder.refused("-nostdinc -E b.c"), "stddef.h");
}

#[test]
fn std_selects_the_edition() {
    let folder = Folder::with(&[("a.c", "__STDC_VERSION__ __STRICT_ANSI__")]);
    for (flag, expected) in [
        ("", "201710L __STRICT_ANSI__"),
        ("-ansi", "__STDC_VERSION__ 1"),
        ("-std=gnu99", "199901L __STRICT_ANSI__"),
        ("-std=iso9899:2011", "201112L 1"),
        ("-std=c2x", "202311L 1"),
    ] {
        assert_eq!(folder.rcc(&format!("-E -P {flag} a.c")).trim(), expected);
    }
}

#[test]
fn the_sign_of_char_can_be_chosen() {
    let folder = Folder::with(&[("a.c", "int main(void) { return (char)200 < 0; }")]);
    folder.ends_with(1, "run a.c");
    folder.ends_with(0, "run -funsigned-char a.c");
}

#[test]
fn tentative_definitions_merge_only_under_fcommon() {
    let folder = Folder::with(&[("a.c", "int shared; int main(void) { return shared; }"), ("b.c", "int shared;")]);
    assert_has(&folder.refused("a.c b.c"), "`shared`");
    folder.rcc("run -fcommon a.c b.c");
}

#[test]
fn warnings_can_be_hidden_or_made_errors() {
    let folder = Folder::with(&[("a.c", "#warning careful\nint n;\n")]);
    assert_has(&folder.ends_with(0, "-fsyntax-only a.c").1, "[-Wcpp]");
    assert_has(&folder.refused("-fsyntax-only -Werror a.c"), "[-Werror=cpp]");
    folder.refused("-fsyntax-only -Werror=cpp a.c");
    folder.ends_with(0, "-fsyntax-only -Werror -Wno-error=cpp a.c");
    folder.rcc("-fsyntax-only -Wall -Wno-cpp a.c");
    folder.rcc("-fsyntax-only -Xclang -w a.c");
}

#[test]
fn the_error_limit_can_be_set() {
    let folder = Folder::with(&[("a.c", "#error one\n#error two\n#error three\n")]);
    assert_lacks(&folder.refused("-E -ferror-limit=2 a.c"), "three");
    assert_has(&folder.refused("-E -ferror-limit=0 a.c"), "three");
}

#[test]
fn flags_that_change_nothing_give_the_same_object() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    folder.rcc("-c a.c");
    folder.rcc("-c -O2 -O a.c -O0 -pipe -m64 -fwrapv -fno-strict-aliasing -fno-builtin-puts --param x=1 -o b.o");
    assert!(folder.read("a.o") == folder.read("b.o"));
}

#[test]
fn back_end_flags_reach_the_back_end() {
    let folder = Folder::with(&[("a.c", "int f(int n) { while (n > 9) n /= 2; return n; }")]);
    assert_has(&folder.rcc("-S -o - a.c"), "(%rbp)");
    assert_has(&folder.rcc("-S -o - -masm=intel a.c"), "[rbp");
    assert_ne!(folder.rcc("--dump-stage=symbols a.c"), folder.rcc("--dump-stage=symbols -mrelax-all a.c"));
}

#[test]
fn what_rcc_lacks_is_refused_by_name() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    for word in ["-fsanitize=address", "-r", "-fshort-enums", "-m32", "-Wa,-al", "-std=c++20", "b.h"] {
        let said = folder.refused(&format!("a.c {word}"));
        assert_has(&said, word);
        assert_has(&said, "is not supported");
    }
    assert_has(&folder.refused("a.c -Wl,--emit-relocs"), "`--emit-relocs` is not supported");
    assert_eq!(folder.listing("."), ["a.c"]);
}

#[test]
fn slips_get_a_suggestion() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    assert_has(&folder.refused("a.c -fsyntax-onyl"), "did you mean `-fsyntax-only`");
    assert_has(&folder.refused("a.c -sdt=c99"), "did you mean `-std=`");
    assert_has(&folder.refused("a.c --dump-stages=1"), "'--dump-stage'");
    assert_has(&folder.refused("a.c --dump-stage=macro"), "did you mean `macros`");
    assert_has(&folder.refused("a.c -o"), "`-o` must be followed by FILE");
    assert_has(&folder.refused("a.c -Wl,-rpath"), "`-rpath` must be followed by DIR");
    assert_has(&folder.refused(""), "no input files");
}

#[test]
fn linker_options_may_be_split_over_flags() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    folder.rcc("a.c -Wl,-z,now,-rpath -Xlinker /first -Wl,--rpath=/second");
    assert_has(&folder.read("a.out"), "/first:/second");
    assert_eq!(folder.run("a.out"), "hello\n");
}

#[test]
fn linker_inputs_with_nothing_to_link_get_a_warning() {
    assert_has(&Folder::with(&[("a.c", HELLO)]).ends_with(0, "-c a.c -lm").1, "`-lm` is unused");
}

#[test]
fn x_overrides_the_suffix_and_a_dash_is_standard_input() {
    let folder = Folder::with(&[("program.txt", HELLO)]);
    assert_eq!(folder.rcc("run -x c program.txt"), "hello\n");
    let piped = folder.command("run -").stdin(File::open(folder.path("program.txt")).unwrap()).output().unwrap();
    assert_eq!(texts(piped, 0).0, "hello\n");
}

#[test]
fn run_passes_arguments_and_status_and_leaves_nothing() {
    let source = "#include <stdio.h>\nint main(int count, char **words) { puts(words[2]); return count; }";
    let folder = Folder::with(&[("a.c", source)]);
    assert_eq!(folder.ends_with(3, "run a.c -- -c --help").0, "--help\n");
    assert_eq!(folder.listing("."), ["a.c"]);
}

#[test]
fn help_and_version_need_no_input() {
    let folder = Folder::with(&[]);
    assert_has(&folder.rcc("--version"), env!("CARGO_PKG_VERSION"));
    let help = folder.rcc("--help");
    ["rcc run", "--dump-stage", "-std=NAME", "-o FILE"].iter().for_each(|usage| assert_has(&help, usage));
}

#[test]
fn a_file_that_would_be_passed_over_is_an_error() {
    let folder = Folder::with(&[("gcd.c", HELLO), ("notes.txt", HELLO), ("saved.c.txt", HELLO)]);
    assert_has(&folder.refused("--dump-stage=ast gcd"), "there is a `gcd.c`");
    assert_has(&folder.refused("tutr"), "did you mean `tutor`?");
    assert_has(&folder.refused("-O2 run gcd.c"), "`rcc run ...`");
    assert_has(&folder.refused("-c absent"), "`absent`");
    assert_has(&folder.refused("--dump-stage=ast notes.txt"), "-x c");
    assert_has(&folder.refused("saved.c.txt"), "rename the file");
    assert_has(&folder.refused("run gcd.c 1 2"), "follow `--`");
}

#[test]
fn no_builtin_leaves_small_functions_to_the_library() {
    let folder = Folder::with(&[("a.c", "double fabs(double);\ndouble size(double x) { return fabs(x); }\n")]);
    assert_lacks(&folder.rcc("-S -o - a.c"), "fabs");
    assert_has(&folder.rcc("-fno-builtin -S -o - a.c"), "fabs");
}

#[test]
fn the_last_flag_about_addresses_decides_the_macros() {
    let folder = Folder::with(&[("a.c", "__PIC__ __PIE__")]);
    let cases = [
        ("", "2 2"),
        ("-fno-pie", "__PIC__ __PIE__"),
        ("-fPIC -fno-pic", "__PIC__ __PIE__"),
        ("-fno-pie -fPIC", "2 __PIE__"),
    ];
    for (flags, macros) in cases {
        assert_eq!(folder.rcc(&format!("{flags} -E -P a.c")).trim(), macros);
    }
}
