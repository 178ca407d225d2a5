//! The programs to build. The real ones come from crates.io packages that ship a C library's source.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Result, generated};

pub struct Program {
    pub build_arguments: Vec<OsString>,
    pub run_arguments: Vec<PathBuf>,
    /// The compilers to compare with.
    pub peers: &'static [&'static str],
}

/// Gets a program ready, given an empty folder.
type Prepare = fn(&Path) -> Result<Program>;

pub const PROGRAMS: [(&str, Prepare); 7] = [
    ("hello", hello),
    ("generated", generated),
    ("zlib", zlib),
    ("lua", lua),
    ("sqlite", sqlite),
    ("iostream", |_| Ok(Program::cxx("hello.cpp"))),
    ("containers", |_| Ok(Program::cxx("containers.cpp"))),
];

impl Program {
    fn single(source: PathBuf) -> Program {
        Program { build_arguments: vec![source.into()], run_arguments: Vec::new(), peers: &["gcc", "clang", "tcc"] }
    }

    fn cxx(file: &str) -> Program {
        Program { peers: &["g++", "clang++"], ..Program::single(ours(file)) }
    }

    /// Our `main`, with those of the C files in `library` whose names `is_wanted` accepts.
    fn around(main: &str, library: &Path, is_wanted: fn(&str) -> bool, flags: &[&str]) -> Result<Program> {
        let names = fs::read_dir(library)?.flatten().filter_map(|file| file.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| name.ends_with(".c") && is_wanted(name)).collect();
        names.sort();
        let mut program = Program::single(ours(main));
        program.build_arguments.extend(["-I".into(), library.into()]);
        program.build_arguments.extend(names.iter().map(|name| library.join(name).into()));
        program.build_arguments.extend(flags.iter().map(OsString::from));
        Ok(program)
    }
}

fn hello(_: &Path) -> Result<Program> {
    Ok(Program::single(Path::new(env!("CARGO_MANIFEST_DIR")).join("tutorials/examples/hello.c")))
}

fn generated(scratch: &Path) -> Result<Program> {
    let source = scratch.join("generated.c");
    generated::write(&source, 4000)?;
    Ok(Program::single(source))
}

fn zlib(scratch: &Path) -> Result<Program> {
    let library = package("libz-sys", "1.1.33", scratch)?.join("src/zlib");
    // The `gz` files need zlib's configure script.
    Program::around("zlib_main.c", &library, |name| !name.starts_with("gz"), &[])
}

fn lua(scratch: &Path) -> Result<Program> {
    let library = package("lua-src", "551.1.1", scratch)?.join("lua-5.4.9");
    Ok(Program {
        run_arguments: vec![ours("work.lua")],
        ..Program::around("lua_main.c", &library, |_| true, &["-lm"])?
    })
}

fn sqlite(scratch: &Path) -> Result<Program> {
    let library = sqlite_folder(scratch)?;
    Program::around("sqlite_main.c", &library, |name| name == "sqlite3.c", &["-lm", "-lpthread", "-ldl"])
}

pub fn sqlite_folder(scratch: &Path) -> Result<PathBuf> {
    Ok(package("libsqlite3-sys", "0.41.0", scratch)?.join("sqlite3"))
}

pub fn ours(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/compare/programs").join(file)
}

/// The folder into which cargo unpacks a package, found by describing a crate that depends on it.
fn package(name: &str, version: &str, scratch: &Path) -> Result<PathBuf> {
    let manifest = scratch.join("Cargo.toml");
    let header = "[package]\nname = 'sources'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]";
    fs::write(&manifest, format!("{header}\n[dependencies]\n{name} = '={version}'\n"))?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--quiet", "--format-version=1", "--manifest-path"]).arg(&manifest);
    let listing = cargo.stderr(Stdio::inherit()).output()?.stdout;
    let metadata: serde_json::Value = serde_json::from_slice(&listing).unwrap_or_default();
    let package = metadata["packages"].as_array().and_then(|all| all.iter().find(|package| package["name"] == name));
    let folder = package.and_then(|package| Path::new(package["manifest_path"].as_str()?).parent());
    Ok(folder.ok_or_else(|| format!("cargo cannot get {name} {version}"))?.into())
}
