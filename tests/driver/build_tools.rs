//! What Make, CMake and configure scripts ask of a compiler.

use crate::folder::{Folder, HELLO, assert_has, assert_lacks};

fn with_headers() -> Folder {
    Folder::with(&[
        ("src/a.c", "#include <stdio.h>\n#include \"b.h\"\nint main(void) {}"),
        ("src/b.h", "#include \"c d$#.h\""),
        ("src/c d$#.h", ""),
    ])
}

#[test]
fn a_rule_lists_the_files_that_were_read() {
    let folder = with_headers();
    assert_eq!(folder.rcc("-MM src/a.c"), "a.o: src/a.c \\\n src/b.h \\\n src/c\\ d$$\\#.h\n");
    assert_has(&folder.rcc("-M src/a.c"), "/stdio.h");
    assert_has(&folder.rcc("-MM -MT $(A) -MQ $(B) src/a.c"), "$(A) $$(B): src/a.c");
    assert_has(&folder.rcc("-MM -MP src/a.c"), "\nsrc/b.h:\n");
    assert_eq!(folder.listing("."), ["src"]);
}

#[test]
fn a_rule_is_written_beside_the_object() {
    let folder = with_headers();
    folder.rcc("-MMD -c src/a.c -o src/x.o");
    assert_has(&folder.read("src/x.d"), "src/x.o: src/a.c");
    folder.rcc("-MD -MF named -c src/a.c");
    folder.rcc("-Wp,-MD,passed -c src/a.c");
    assert_has(&folder.read("named"), "a.o: src/a.c");
    assert_eq!(folder.read("named"), folder.read("passed"));
    assert_has(&folder.refused("-MD -MF src/b.h -c src/a.c"), "would replace the input file");
}

#[test]
fn a_header_that_is_yet_to_be_made_can_be_listed() {
    let folder = Folder::with(&[("a.c", "#include \"made.h\""), ("b.c", "#include \"x;rm y\""), ("x;rm y", "")]);
    assert_has(&folder.refused("-MM a.c"), "made.h");
    assert_eq!(folder.rcc("-MM -MG a.c"), "a.o: a.c \\\n made.h\n");
    assert_has(&folder.refused("-MM b.c"), "cannot name the file");
}

#[test]
fn headers_are_listed_by_depth() {
    assert_has(&with_headers().ends_with(0, "-H -fsyntax-only src/a.c").1, "\n. src/b.h\n.. 'src/c d$#.h'\n");
}

#[test]
fn a_response_file_stands_for_its_words() {
    let folder = Folder::with(&[
        ("outer", "\u{feff}-E -P\r\n@inner 'a b.c'\r\n"),
        ("inner", r#"-DA="1 2" -DB=#\"x\""#),
        ("a b.c", "A B"),
        ("circle", "@circle"),
        ("open", "'a"),
    ]);
    assert_eq!(folder.rcc("@outer").trim(), "1 2 #\"x\"");
    assert_has(&folder.refused("@circle"), "limit");
    assert_has(&folder.refused("@open"), "does not end");
    assert_has(&folder.refused("@absent"), "cannot read the response file `absent`");
}

#[test]
fn a_dry_run_shows_the_steps_and_takes_none() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    let (_, said) = folder.ends_with(0, "-### a.c -lm -I. -Wl,-z,now");
    for part in ["<...> search starts here:\n .\n", " rcc -c a.c -o a.o\n ld -pie", "Scrt1.o", " a.o -lm -z now -L"] {
        assert_has(&said, part);
    }
    assert_eq!(folder.listing("."), ["a.c"]);
    assert_eq!(folder.ends_with(0, "-v a.c -lm -I. -Wl,-z,now").1, said);
    assert_eq!(folder.run("a.out"), "hello\n");
}

#[test]
fn questions_get_answers() {
    let folder = Folder::with(&[("a.c", "__GNUC__.__GNUC_MINOR__")]);
    let version = folder.rcc("-E -P a.c").replace(char::is_whitespace, "");
    assert!(folder.rcc("-dumpfullversion").starts_with(&version));
    assert_eq!(folder.rcc("-dumpmachine"), "x86_64-linux-gnu\n");
    assert!(std::path::Path::new(folder.rcc("--print-file-name=crti.o").trim()).is_file());
    assert_eq!(folder.rcc("-print-file-name=absent"), "absent\n");
    assert_has(&folder.rcc("-Wl,--version"), "GNU");
}

#[test]
fn intermediate_files_are_kept_on_request() {
    let folder = Folder::with(&[("a.c", HELLO), ("out/x", "")]);
    folder.rcc("-save-temps a.c -o out/p");
    assert_eq!(folder.listing("out"), ["a.i", "a.o", "a.s", "p", "x"]);
    for kept in ["out/a.i", "out/a.s", "out/a.o"] {
        folder.rcc(kept);
        assert_eq!(folder.run("a.out"), "hello\n");
    }
    folder.rcc("-c a.c -fdump-tree-gimple -fdump-tree-cfg-graph");
    assert_has(&folder.read("a.c.gimple"), "puts");
    assert_has(&folder.read("a.c.cfg.dot"), "digraph");
    assert_has(&folder.refused("-c a.c -fdump-ipa-cgraph"), "is not supported");
}

#[test]
fn an_unknown_warning_is_an_error_only_where_warnings_are() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    folder.rcc("-c a.c -W -Wall -Wformat=2 -Werror=shadow -Wassembly -Wno-such-thing");
    let (_, said) = folder.ends_with(0, "-c a.c -Wshaddow");
    assert_has(&said, "unknown warning option `-Wshaddow`");
    assert_has(&said, "`-Wshadow`");
    assert_has(&folder.refused("-c a.c -Werror -Wshaddow"), "unknown warning option");
    assert_has(&folder.refused("-c a.c -Werror=shaddow"), "unknown warning option");
    folder.rcc("-c a.c -Werror -Wno-shaddow");
}

#[test]
fn an_argument_with_no_effect_gets_a_warning() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    let (_, said) = folder.ends_with(0, "-c a.c -Llib -Wl,-soname,x -static -MP");
    for word in ["-Llib", "-soname", "-static", "-MP"] {
        assert_has(&said, &format!("`{word}` is unused"));
    }
    folder.rcc("-c a.c -Llib -w");
}

#[test]
fn a_prefix_map_keeps_the_build_folder_out_of_the_program() {
    let folder = Folder::with(&[("deep/a.c", "__FILE__")]);
    let text = folder.rcc("-E -P deep/a.c -ffile-prefix-map=deep=.");
    assert_has(&text, "\"./a.c\"");
    assert_lacks(&text, "deep");
}

#[test]
fn the_flags_that_distributions_build_with_are_taken() {
    let folder = Folder::with(&[("a.c", crate::folder::HELLO)]);
    folder.rcc(
        "-g -O2 -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -ffile-prefix-map=/build=. -flto=auto -ffat-lto-objects \
         -fstack-protector-strong -fstack-clash-protection -fcf-protection -Wformat -Werror=format-security -Wdate-time \
         -D_FORTIFY_SOURCE=3 -Wl,-Bsymbolic-functions -Wl,-z,relro -Wl,-z,now -mtls-dialect=gnu2 -fno-plt \
         --target=x86_64-pc-linux-gnu a.c",
    );
    assert_eq!(folder.run("a.out"), "hello\n");
    assert_has(&folder.refused("--target=aarch64-linux-gnu a.c"), "is not supported");
}
