//! Where results go, and what they may never replace.

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, symlink};

use crate::folder::{Folder, HELLO, assert_has, texts};

#[test]
fn results_are_named_after_their_sources() {
    let folder = Folder::with(&[("src/hello.v2.c", HELLO)]);
    for flag in ["-c", "-S", "", "-fsyntax-only"] {
        folder.rcc(&format!("{flag} src/hello.v2.c"));
    }
    assert_eq!(folder.listing("."), ["a.out", "hello.v2.o", "hello.v2.s", "src"]);
    assert_eq!(folder.run("a.out"), "hello\n");
}

#[test]
fn preprocessed_text_and_objects_are_inputs_too() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    folder.rcc("-E a.c -o b.i");
    folder.rcc("-c b.i");
    assert_eq!(folder.rcc("run b.o"), "hello\n");
}

#[test]
fn the_same_inputs_give_the_same_bytes() {
    let many: String =
        (0..3000).map(|n| format!("int f{n}(int x) {{ return x ? x * {n} : \"s{n}\"[1]; }}\n")).collect();
    let folder = Folder::with(&[("a.c", HELLO), ("b.c", &many), ("c.c", "int c = 1;")]);
    folder.rcc("a.c b.c c.c -o first");
    folder.rcc("a.c b.c c.c -o second");
    assert!(fs::read(folder.path("first")).unwrap() == fs::read(folder.path("second")).unwrap());
}

#[test]
fn an_input_is_never_replaced() {
    let folder = Folder::with(&[("a.c", "#include \"table.inc\"\nint main(void) {}"), ("table.inc", "int n;")]);
    symlink("a.c", folder.path("alias")).unwrap();
    for line in ["a.c -o ./a.c", "-E a.c -o a.c", "a.c -o alias", "-c a.c -o table.inc"] {
        assert_has(&folder.refused(line), "would replace the input file");
    }
    assert_eq!(folder.read("table.inc"), "int n;");
    assert_has(&folder.read("a.c"), "main");
}

#[test]
fn embedded_files_and_libraries_are_inputs() {
    let source = "char data[] = {\n#embed \"data\"\n};\nint main(void) {}";
    let folder = Folder::with(&[("a.c", source), ("data", "kept"), ("libempty.a", "!<arch>\n")]);
    for line in ["-std=c23 a.c -o data", "-std=c23 a.c -L. -lempty -o libempty.a"] {
        assert_has(&folder.refused(line), "would replace the input file");
    }
}

#[test]
fn a_source_file_is_replaced_only_by_text_of_its_language() {
    let folder = Folder::with(&[("a.c", HELLO), ("work.c", "int work;"), ("old.s", "")]);
    for line in ["-o work.c a.c", "-c -o work.c a.c", "-S -o work.c a.c", "-c -o old.s a.c"] {
        assert_has(&folder.refused(line), "would replace the source file");
    }
    assert_eq!(folder.read("work.c"), "int work;");
    folder.rcc("-S a.c -o old.s");
}

#[test]
fn two_results_never_share_a_file() {
    let folder = Folder::with(&[("x/a.c", "int x;"), ("y/a.c", "int y;"), ("b.c", "int b;")]);
    assert_has(&folder.refused("-c x/a.c y/a.c"), "`a.o`");
    assert_has(&folder.refused("-c x/a.c b.c -o both.o"), "`both.o`");
}

#[test]
fn an_error_leaves_the_old_result_and_spares_other_units() {
    let folder = Folder::with(&[("bad.c", "int n = ;"), ("bad.o", "old"), ("good.c", "int n;")]);
    folder.refused("-c bad.c good.c");
    folder.refused("good.c");
    assert_eq!(folder.listing("."), ["bad.c", "bad.o", "good.c", "good.o"]);
    assert_eq!(folder.read("bad.o"), "old");
}

#[test]
fn pipes_and_links_are_written_through() {
    let folder = Folder::with(&[("a.c", "int n;")]);
    symlink("real.i", folder.path("link.i")).unwrap();
    folder.rcc("-E -P a.c -o link.i");
    assert!(folder.path("link.i").is_symlink());
    assert_eq!(folder.read("real.i"), "int n;\n");

    let pipe = folder.path("pipe");
    rustix::fs::mkfifoat(rustix::fs::CWD, &pipe, 0o600.into()).unwrap();
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    folder.rcc("-E -P a.c -o pipe");
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), "int n;\n");
}

#[test]
fn failures_to_read_and_write_are_errors() {
    let folder = Folder::with(&[("a.c", HELLO), ("folder.c/inside", "")]);
    assert_has(&folder.refused("missing.c"), "missing.c");
    assert_has(&folder.refused("folder.c"), "is a folder");
    assert_has(&folder.refused("a.c -o nowhere/a"), "cannot write `nowhere/a`");
    let full = File::options().write(true).open("/dev/full").unwrap();
    assert_has(&texts(folder.command("-E a.c").stdout(full).output().unwrap(), 1).1, "space");
}

#[test]
fn a_reader_that_has_left_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::with(&[("a.c", HELLO)]);
    assert_eq!(texts(folder.command("--dump-stage=all a.c").stdout(writer).output().unwrap(), 0).1, "");
}
