//! Compiles a C or C++ file to an object: `cargo run --example object -- tutorials/examples/gcd.c gcd.o`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    match &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] {
        [source, object] if object.extension().is_some_and(|suffix| suffix == "o") => compile(source, object),
        _ => Err("give a source file, and the name of the object, which ends in `.o`".into()),
    }
}

fn compile(source: &Path, object: &Path) -> Result<(), Box<dyn Error>> {
    let compilation = rcc::Compiler::new(["-O2", "-Wall"])?.compile_file(source)?;
    eprint!("{}", compilation.diagnostics());
    fs::write(object, compilation.output().ok_or("the file has errors")?)?;
    Ok(())
}

#[test]
fn it_writes_an_object_that_defines_the_functions() {
    use object::Object;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gcd.o");
    assert!(compile("absent.c".as_ref(), &path).is_err() && !path.exists());
    compile("tutorials/examples/gcd.c".as_ref(), &path).unwrap();
    assert!(object::File::parse(&*fs::read(path).unwrap()).unwrap().symbol_by_name("main").is_some());
}
