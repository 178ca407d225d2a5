//! Damaged input of every kind gives a result or an error: never a panic, a signal or a hang.
//!
//! Each test changes sound input in a few places. The seed is fixed, and `RCC_MUTATIONS=N` tries N changes for each
//! kind of input in place of the usual few.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wait_timeout::ChildExt;
use walkdir::WalkDir;

use crate::folder::Folder;

const USUAL_MUTATIONS: u32 = 24;
const HANG: Duration = Duration::from_secs(120);

#[derive(Clone, Copy, Debug)]
enum Edit {
    Delete(Index),
    Swap(Index, Index),
    Repeat { from: Index, before: Index },
    Overwrite { from: Index, onto: Index },
    SetByte(Index, u8),
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let pair = any::<(Index, Index)>;
    let edit = prop_oneof![
        any::<Index>().prop_map(Edit::Delete),
        pair().prop_map(|(a, b)| Edit::Swap(a, b)),
        pair().prop_map(|(from, before)| Edit::Repeat { from, before }),
        pair().prop_map(|(from, onto)| Edit::Overwrite { from, onto }),
        any::<(Index, u8)>().prop_map(|(at, byte)| Edit::SetByte(at, byte)),
    ];
    vec(edit, 1..4)
}

/// Text is changed a word or a punctuator at a time. A binary file is changed a field at a time, and keeps its length.
fn mutated(sound: &[u8], edits: &[Edit]) -> Vec<u8> {
    let (is_text, is_in_word) = (!sound.contains(&0), |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_');
    let mut pieces: Vec<Vec<u8>> = match is_text {
        true => sound.chunk_by(|a, b| is_in_word(a) && is_in_word(b) || *b == b' ').map(Vec::from).collect(),
        false => sound.chunks(4).map(Vec::from).collect(),
    };
    for &edit in edits {
        let count = pieces.len();
        match edit {
            Edit::Delete(at) if is_text => at.get_mut(&mut pieces).clear(),
            Edit::Delete(at) => at.get_mut(&mut pieces).fill(0),
            Edit::Swap(a, b) => pieces.swap(a.index(count), b.index(count)),
            Edit::Repeat { from, before } if is_text => pieces.insert(before.index(count), from.get(&pieces).clone()),
            Edit::Repeat { from, before: onto } | Edit::Overwrite { from, onto } => {
                pieces[onto.index(count)] = from.get(&pieces).clone();
            }
            Edit::SetByte(at, byte) => at.get_mut(&mut pieces).iter_mut().take(1).for_each(|first| *first = byte),
        }
    }
    pieces.concat()
}

/// Writes changed copies of the `sound` inputs to `name`, and runs one of the `commands` on each.
fn survives(folder: &Folder, name: &str, sound: &[Vec<u8>], commands: &[&str]) {
    let cases = std::env::var("RCC_MUTATIONS").map_or(USUAL_MUTATIONS, |count| count.parse().unwrap());
    let config = Config { cases, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() };
    let outcome = TestRunner::new(config).run(&(any::<(Index, Index)>(), edits()), |((input, command), edits)| {
        let (bytes, line) = (mutated(&sound[input.index(sound.len())], &edits), command.get(commands));
        fs::write(folder.path(name), &bytes).unwrap();
        let mut rcc = folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        rcc.wait_timeout(HANG).unwrap();
        rcc.kill().unwrap();
        let status = rcc.wait().unwrap();
        prop_assert!(matches!(status.code(), Some(0 | 1)), "rcc {line}: {status}\n{}", String::from_utf8_lossy(&bytes));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// The project's own cases that end in `suffix`, but for those that would spend their time in headers.
fn cases(suffix: &str) -> Vec<Vec<u8>> {
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests")).sort_by_file_name().into_iter();
    let paths = files.map(|entry| entry.unwrap().into_path()).filter(|path| path.extension() == Some(suffix.as_ref()));
    let texts = paths.filter_map(|path| fs::read_to_string(path).ok());
    texts.filter(|text| !text.is_empty() && !text.contains("#include")).map(String::into_bytes).collect()
}

const LIBRARY: &str = "int one = 1; __thread int two; int three(int n) { return n ? one + three(n - 1) : two; }";
const MAIN: &str = "int three(int); extern int one; int main(void) { return three(one); }";

/// `name`, as the command `making` writes it.
fn made(folder: &Folder, making: &str, name: &str) -> [Vec<u8>; 1] {
    folder.rcc(&format!("{making} -o {name}"));
    [fs::read(folder.path(name)).unwrap()]
}

fn with_objects() -> Folder {
    let folder = Folder::with(&[("library.c", LIBRARY), ("main.c", MAIN)]);
    folder.rcc("-c -fPIC library.c main.c");
    folder
}

#[test]
fn c() {
    survives(&Folder::with(&[]), "a.c", &cases("c"), &["-c -O2 -g -Wall a.c", "-c --dump-stage=all a.c"]);
}

#[test]
fn cxx() {
    survives(&Folder::with(&[]), "a.cpp", &cases("cpp"), &["-c -O2 -g -Wall a.cpp", "-c --dump-stage=all a.cpp"]);
}

#[test]
fn ir() {
    survives(&Folder::with(&[]), "a.ir", &cases("ir"), &["-c a.ir", "-c -O2 a.ir"]);
}

#[test]
fn assembly() {
    let folder = with_objects();
    survives(&folder, "a.s", &made(&folder, "-S -g library.c", "a.s"), &["-c a.s"]);
}

#[test]
fn objects_that_carry_ir() {
    let folder = with_objects();
    survives(&folder, "a.o", &made(&folder, "-c -O2 -flto library.c", "a.o"), &["-O2 -flto main.c a.o"]);
}

#[test]
fn shared_libraries() {
    let folder = with_objects();
    let sound = made(&folder, "-shared library.o", "a.so");
    survives(&folder, "a.so", &sound, &["main.o a.so", "main.o a.so --dump-stage=dynamic"]);
}

#[test]
fn precompiled_headers() {
    let folder = with_objects();
    survives(&folder, "a.pch", &made(&folder, "-x c-header library.c", "a.pch"), &["-include-pch a.pch -c main.c"]);
}

/// The small languages, each with a command that its sound text must pass.
#[test]
fn scripts_maps_and_response_files() {
    let inputs = [
        (r#"/* both */ SEARCH_DIR(".") GROUP ( library.o AS_NEEDED ( -lm ) ) INPUT("main.o");"#, "text"),
        (
            r#"V1 { global: t*; extern "C++" { "f()"; }; local: *; }; V2 { on[e]; } V1;"#,
            "-shared library.o -Wl,--version-script=text",
        ),
        (
            r#"module A [system] { header "main.c" use B export * } module B { umbrella "." module * { } }"#,
            "-fsyntax-only -fmodule-map-file=text -fmodule-name=A -fmodules-decluse main.c",
        ),
        (r#"-fsyntax-only "main.c" -DX='a b' -std=c11 -Werror=format -ferror-limit=3 -march=skylake"#, "@text"),
    ];
    let folder = with_objects();
    for (text, command) in inputs {
        fs::write(folder.path("text"), text).unwrap();
        folder.rcc(command);
        survives(&folder, "text", &[text.into()], &[command]);
    }
}
