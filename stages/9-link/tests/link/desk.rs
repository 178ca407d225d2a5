//! A folder to link in, and ways to look at what came out.

use std::path::{Path, PathBuf};
use std::process::Command;

use object::read::elf::ElfFile64;
use object::{LittleEndian, Object as _, ObjectSection, ObjectSymbol};
use rcc_diagnostics::Note;
use rcc_link::{Input, Options, Outcome, Switch};
use rcc_view::Request;
use tempfile::TempDir;

use crate::inputs::Object;

pub const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";

pub struct Desk {
    folder: TempDir,
    pub inputs: Vec<Input<'static>>,
    pub options: Options,
    pub request: Request,
}

impl Desk {
    /// Begins with an object that calls `main`.
    pub fn new() -> Desk {
        let folder = TempDir::new().unwrap();
        let system = Path::new(LOADER).canonicalize().unwrap().parent().unwrap().to_owned();
        let options =
            Options { library_folders: vec![folder.path().into()], system_folders: vec![system], ..Options::default() };
        Desk { folder, inputs: Vec::new(), options, request: Request::default() }.object("start.o", Object::start())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file without naming it as an input.
    pub fn beside(self, name: &str, bytes: impl AsRef<[u8]>) -> Desk {
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn file(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Desk {
        self.inputs.push(Input::File(self.path(name)));
        self.beside(name, bytes)
    }

    pub fn object(self, name: &str, object: Object) -> Desk {
        self.file(name, object.finish())
    }

    pub fn library(mut self, name: &str) -> Desk {
        self.inputs.push(Input::Library(name.into()));
        self
    }

    pub fn libc(self) -> Desk {
        self.library(":libc.so.6")
    }

    pub fn switch(mut self, switch: Switch) -> Desk {
        self.inputs.push(Input::Switch(switch));
        self
    }

    pub fn link(&self) -> Outcome {
        rcc_link::link(&self.inputs, &self.options, &self.request)
    }

    pub fn executable(&self) -> Executable {
        let outcome = self.link();
        Executable(outcome.executable.unwrap_or_else(|| panic!("{:#?}", outcome.messages)))
    }

    /// Goes through the loader, since Linux will not start a file that another test's child still has open.
    pub fn exit_status(&self) -> i32 {
        std::fs::write(self.path("program"), self.executable().0).unwrap();
        Command::new(LOADER).arg(self.path("program")).status().unwrap().code().expect("killed by a signal")
    }

    /// Each error and its advice on a line, with the desk's folder left out.
    pub fn errors(&self) -> String {
        let outcome = self.link();
        assert!(outcome.executable.is_none(), "the link succeeded");
        let lines = outcome.messages.iter().map(|message| match &message.diagnostic.notes[..] {
            [Note::Help(help)] => format!("{}; {help}", message.diagnostic.message),
            _ => message.diagnostic.message.clone(),
        });
        self.without_folder(&lines.collect::<Vec<_>>().join("\n"))
    }

    pub fn without_folder(&self, text: &str) -> String {
        text.replace(self.path("").to_str().unwrap(), "")
    }
}

pub struct Executable(pub Vec<u8>);

impl Executable {
    pub fn elf(&self) -> ElfFile64<'_, LittleEndian> {
        ElfFile64::parse(&self.0[..]).unwrap()
    }

    pub fn address(&self, symbol: &str) -> Option<u64> {
        Some(self.elf().symbol_by_name(symbol)?.address())
    }

    /// Its address and its contents as 32-bit words.
    pub fn section(&self, name: &str) -> Option<(u64, Vec<i32>)> {
        let elf = self.elf();
        let section = elf.section_by_name(name)?;
        Some((
            section.address(),
            section.data().unwrap().as_chunks().0.iter().copied().map(i32::from_le_bytes).collect(),
        ))
    }

    pub fn exports(&self) -> Vec<String> {
        let elf = self.elf();
        let defined = elf.dynamic_symbols().filter(|symbol| !symbol.is_undefined());
        let mut names: Vec<String> = defined.map(|symbol| symbol.name().unwrap().to_owned()).collect();
        names.sort();
        names
    }

    /// The strings that `.dynamic` has under `tag`.
    pub fn dynamic_strings(&self, tag: object::elf::DynamicTag) -> Vec<String> {
        let table = self.elf().elf_dynamic_table().unwrap();
        let strings = table.iter().filter(|entry| entry.tag == tag).map(|entry| table.string(entry).unwrap());
        strings.map(|string| String::from_utf8_lossy(string).into_owned()).collect()
    }
}

#[track_caller]
pub fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
