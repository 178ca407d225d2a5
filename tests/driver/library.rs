//! The library gives what the command does.

use rcc::Compiler;

use crate::folder::{Folder, assert_has};

const SOURCE: &str = "int one() { return 1; }\nint two() { int unused; return 2; }\n";

#[test]
fn its_output_views_and_diagnostics_are_the_commands() {
    let folder = Folder::with(&[("a.cpp", SOURCE)]);
    let compile = |flags: &str| Compiler::new(flags.split(' ')).unwrap().compile_text("a.cpp", SOURCE).unwrap();

    let (assembly, warnings) = folder.ends_with(0, "-S -O2 -Wall -Wnonsense a.cpp -o -");
    let compilation = compile("-S -O2 -Wall -Wnonsense");
    assert_eq!((compilation.output(), compilation.diagnostics()), (Some(assembly.as_bytes()), warnings));

    let flags = "--dump-stage=ir,ast --dump-function=two";
    let compilation = compile(flags);
    let views: Vec<_> = compilation.views().iter().map(|view| compilation.text_of(view)).collect();
    assert_eq!(views.join("\n"), folder.rcc(&format!("{flags} a.cpp")));
    assert_eq!(compilation.location_of(&compilation.views()[1].rows[0]).map(|place| place.line), Some(2));
}

#[test]
fn a_mistake_in_the_program_is_a_diagnostic() {
    let compilation = Compiler::default().compile_text("a.c", "int n = m;").unwrap();
    assert!(compilation.has_errors() && compilation.output().is_none());
    assert_has(&compilation.diagnostics(), "a.c:1:9");
}

#[test]
fn what_it_cannot_carry_out_is_refused() {
    for flag in ["-oa.o", "-MD", "-save-temps", "--dump-format=json", "--help", "b.c", "-lm", "-fnonsense"] {
        assert!(Compiler::new([flag]).is_err(), "{flag}");
    }
    assert!(Compiler::default().compile_text("notes", "").is_err());
    assert!(Compiler::new(["--dump-stage=link"]).unwrap().compile_text("a.c", "").is_err());
}
