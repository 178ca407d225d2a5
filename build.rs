//! Lists the files under `tutorials/`, so that `rcc tutor` can carry them in the binary.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tutorials");
    let mut table = String::from("&[\n");
    for entry in walkdir::WalkDir::new("tutorials").sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix("tutorials")?;
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/tutorials/\", {name:?})");
            writeln!(table, "({name:?}, include_bytes!({path})),")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("tutorials.rs"), table + "]")?)
}
