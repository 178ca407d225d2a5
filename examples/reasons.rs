//! Reads the `passes` view, and lists what the optimizer did to each line of a file, and why:
//! `cargo run --example reasons -- tutorials/examples/gcd.c`

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let source = std::env::args_os().nth(1).ok_or("give a source file")?;
    reasons(source.as_ref())?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn reasons(source: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let compilation = rcc::Compiler::new(["-O2", "--dump-stage=passes"])?.compile_file(source)?;
    eprint!("{}", compilation.diagnostics());
    if compilation.has_errors() {
        return Err("the file has errors".into());
    }
    let rows = compilation.views().iter().flat_map(|view| &view.rows);
    let explained = rows.filter_map(|row| Some(format!("{}: {}", compilation.location_of(row)?, row.reason.as_ref()?)));
    Ok(explained.collect())
}

#[test]
fn it_gives_each_reason_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.c");
    std::fs::write(&path, "int has_room(int n) {\n    return n + 1 > n;\n}\n").unwrap();
    let lines = reasons(&path).unwrap();
    assert!(lines.iter().any(|line| line.contains("a.c:2:") && line.contains("signed overflow")), "{lines:?}");
}
