//! Lists the files under `tutorials/`, so that `rcc tutor` can carry them in the binary, names the build and fixes
//! its address.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // The loader would otherwise adjust the 20,000 pointers in rcc's tables at each start.
    if env::var("TARGET")? == "x86_64-unknown-linux-gnu"
        && !env::var("CARGO_CFG_TARGET_FEATURE")?.contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    name_the_build()?;
    list_tutorials()
}

/// A precompiled header is good only for the source that wrote it. In a published package, the versions of the stages
/// stand for their source.
fn name_the_build() -> Result<(), Box<dyn Error>> {
    let mut hasher = DefaultHasher::new();
    for root in ["Cargo.lock", "src/precompiled", "stages"].into_iter().filter(|root| Path::new(root).exists()) {
        println!("cargo::rerun-if-changed={root}");
        for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=RCC_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn list_tutorials() -> Result<(), Box<dyn Error>> {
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
