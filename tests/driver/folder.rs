//! An empty folder in which one test writes files and runs commands.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// The names in a subfolder, sorted.
    pub fn listing(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// rcc with the words of `line` as its arguments, and with no other tool to be found.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rcc"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("PATH", "").stdin(Stdio::null());
        command
    }

    /// The standard output of a command that must succeed and say nothing.
    #[track_caller]
    pub fn rcc(&self, line: &str) -> String {
        let (stdout, stderr) = self.ends_with(0, line);
        assert_eq!(stderr, "", "rcc {line}");
        stdout
    }

    /// The standard error of a command that must be refused.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        self.ends_with(1, line).1
    }

    /// Standard output and standard error.
    #[track_caller]
    pub fn ends_with(&self, status: i32, line: &str) -> (String, String) {
        texts(self.command(line).output().unwrap(), status)
    }

    /// What a program that rcc has built prints.
    #[track_caller]
    pub fn run(&self, program: &str) -> String {
        texts(Command::new(self.path(program)).output().unwrap(), 0).0
    }
}

#[track_caller]
pub fn texts(output: Output, status: i32) -> (String, String) {
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(output.status.code(), Some(status), "{stderr}");
    (stdout, stderr)
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "`{part}` is in:\n{text}");
}

pub const HELLO: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";
