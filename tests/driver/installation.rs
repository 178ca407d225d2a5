//! What is installed beside rcc, and what it says when the machine lacks something.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::folder::{Folder, HELLO, assert_has, assert_lacks, texts};

/// The words that are offered for the end of `line`.
fn offered(line: &str) -> Vec<String> {
    let output = Folder::with(&[]).command("--complete").args(line.split(' ')).output().unwrap();
    texts(output, 0).0.lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect()
}

#[test]
fn commands_flags_and_values_are_completed() {
    let cases: &[(&str, &[&str])] = &[
        ("ex", &["explore", ":files"]),
        ("a.c ex", &[":files"]),
        ("-fsyn", &["-fsyntax-only"]),
        ("--dump-st", &["--dump-stage="]),
        ("run --dump-stage=ast,mac", &["--dump-stage=ast,macros"]),
        ("--dump-format s", &["svg"]),
        ("-std=gnu++1", &["-std=gnu++11", "-std=gnu++14", "-std=gnu++17"]),
        ("-Wno-parenthese", &["-Wno-parentheses"]),
        ("-fno-lic", &["-fno-licm"]),
        ("-x assembler-", &["assembler-with-cpp"]),
        ("-o ", &[":files"]),
        ("run a.c -- -", &[":files"]),
        ("stages ", &[]),
    ];
    cases.iter().for_each(|&(line, words)| assert_eq!(offered(line), words, "{line}"));
}

#[test]
#[cfg(feature = "tutor")]
fn the_tutors_commands_and_exercises_are_completed() {
    assert_eq!(offered("tutor so"), ["solution"]);
    assert_eq!(offered("tutor check --j"), ["--json"]);
    assert_eq!(offered("tutor hint tokeniz"), ["tokenizer"]);
    assert_eq!(offered("tutor init "), [":files"]);
}

#[test]
fn each_value_that_is_offered_is_taken() {
    let folder = Folder::with(&[("a.c", "int main(void) { return 0; }")]);
    let flags =
        ["-std=", "-O", "-march=", "-mtune=", "-masm=", "-fvisibility=", "-Werror=", "--dump-stage="].map(offered);
    assert!(flags.iter().all(|values| values.len() > 1));
    folder.rcc(&format!("a.c {}", flags.concat().join(" ")));
}

#[test]
fn bash_replaces_only_what_follows_an_equals_sign() {
    let folder = Folder::with(&[("extra.c", "")]);
    let script = folder.rcc("--generate=bash")
        + r#"try() { COMP_LINE=$1 COMP_POINT=${#1}; _rcc "$RCC" "$2"; echo "${COMPREPLY[@]}"; }
             try 'rcc --dump-stage=ir,relax' ir,relax; try 'rcc ex' ex; try 'rcc -masm=' ''"#;
    let mut bash = Command::new("bash");
    bash.args(["-c", &script]).env("RCC", env!("CARGO_BIN_EXE_rcc")).current_dir(folder.path("."));
    assert_eq!(texts(bash.output().unwrap(), 0).0, "ir,relaxation\nexplore extra.c\natt intel\n");
}

#[test]
fn the_man_page_has_each_flag_of_the_help_and_each_view() {
    let folder = Folder::with(&[]);
    let page = folder.rcc("--generate=man").replace("\\-", "-");
    assert_has(&page, ".TH RCC 1");
    let help = folder.rcc("--help");
    let flags: Vec<_> = help.lines().filter(|line| line.starts_with("  -")).collect();
    assert!(flags.len() > 50);
    for line in flags {
        let word = line.split_whitespace().next().unwrap();
        assert_has(&page, &format!("\\fB{}", word.split(|it: char| it.is_ascii_uppercase()).next().unwrap()));
    }
    rcc::views::all().for_each(|view| assert_has(&page, &format!("\\fB{}\\fR", view.name)));
}

/// A root with the machine's own C library, but for its archive, and with no headers.
fn root_with_shared_libc(folder: &Folder) {
    let start = folder.rcc("-print-file-name=Scrt1.o");
    let libraries = std::path::Path::new(start.trim()).parent().unwrap();
    std::fs::create_dir_all(folder.path("root/usr/lib")).unwrap();
    for name in ["Scrt1.o", "crt1.o", "crti.o", "crtn.o"] {
        symlink(libraries.join(name), folder.path("root/usr/lib").join(name)).unwrap();
    }
    for name in ["libc", "libm", "libgcc_s"] {
        let version = if name == "libgcc_s" { 1 } else { 6 };
        let library = folder.rcc(&format!("-print-file-name={name}.so.{version}"));
        symlink(library.trim(), folder.path(&format!("root/usr/lib/{name}.so.{version}"))).unwrap();
        symlink(library.trim(), folder.path(&format!("root/usr/lib/{name}.so"))).unwrap();
    }
}

#[test]
fn what_the_machine_lacks_is_named_with_its_package() {
    let folder = Folder::with(&[
        ("hello.c", HELLO),
        ("bare.c", "int main(void) {}"),
        ("hello.cpp", "#include <iostream>"),
        ("bare.cpp", "int main() { delete new int; }"),
        ("empty/notes", ""),
    ]);
    root_with_shared_libc(&folder);
    for (line, lack, package) in [
        ("--sysroot=empty bare.c", "C start file", "`build-essential`"),
        ("--sysroot=empty hello.cpp", "C++ library", "`g++`"),
        ("--sysroot=root hello.c", "C library headers", "`build-essential`"),
        ("--sysroot=root hello.cpp", "C++ library", "`g++`"),
        ("--sysroot=root bare.cpp", "C++ library", "`g++`"),
        ("--sysroot=root -static bare.c", "`libc.a`", "`glibc-static`"),
    ] {
        let message = folder.refused(line);
        [&format!("has no {lack}"), package].iter().for_each(|part| assert_has(&message, part));
        assert_lacks(&message, "compiled as C");
    }
}
