//! `rcc tutor`, as a student and an instructor use it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

use crate::folder::{Folder, HELLO, assert_has, assert_lacks, texts};

const GREET: &str = r#"
title = "Greet"
kind = "fix"
task = "Say hello."
hints = ["First.", "Second."]
explanation = "Because."

[[check]]
goal = "it greets"
run = "rcc run a.c"
prints = "hello"
"#;

const GUESS: &str = r#"
title = "Guess"
kind = "predict"
task = "Count."
hints = ["Think."]
explanation = "Padding."

[[question]]
ask = "How large?"
run = "rcc --dump-stage=layout s.c"
pick = 'struct s: (\d+) bytes'
solution = "8"
"#;

const WORK: &str = "exercises/00-own/1-greet/a.c";
const SHEET: &str = "exercises/00-own/2-guess/answers.txt";

/// A course in which two exercises of an instructor's come first.
fn course() -> Folder {
    let folder = Folder::with(&[
        ("extra/00-own/1-greet/exercise.toml", GREET),
        ("extra/00-own/1-greet/a.c", "int main(void) {}\n"),
        ("extra/00-own/1-greet/solution/a.c", HELLO),
        ("extra/00-own/2-guess/exercise.toml", GUESS),
        ("extra/00-own/2-guess/s.c", "struct s { char c; int n; };\n"),
    ]);
    folder.rcc("tutor init .");
    folder
}

/// The exercises need the system's tools, and a busy machine needs time.
fn tutor(folder: &Folder, line: &str) -> Command {
    let limit = if line.contains("--time-limit") { "" } else { "--time-limit=300" };
    let mut command = folder.command(&format!("tutor {line} {limit}"));
    command.env("PATH", env::var_os("PATH").unwrap());
    command
}

#[track_caller]
fn says(folder: &Folder, status: i32, line: &str) -> String {
    let output = tutor(folder, line).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(status), "{said}");
    said
}

#[test]
fn every_exercise_fails_as_handed_out_and_passes_with_its_solution() {
    assert_has(&says(&Folder::with(&[]), 0, "verify"), "pass with their solutions");
}

#[test]
fn an_unfair_exercise_is_found_out() {
    let folder = course();
    fs::write(folder.path("extra/00-own/1-greet/a.c"), HELLO).unwrap();
    fs::write(folder.path("extra/00-own/2-guess/s.c"), "struct s { char c; };").unwrap();
    let said = says(&folder, 1, "verify extra");
    ["greet: it fails as handed out", "It is not `8`", "0 of 2"].iter().for_each(|part| assert_has(&said, part));
}

#[test]
fn a_grader_gets_a_verdict_on_every_exercise() {
    let folder = course();
    fs::write(folder.path(WORK), HELLO).unwrap();
    let json = texts(tutor(&folder, "check --json").output().unwrap(), 0).0;
    let document: Value = serde_json::from_str(&json).unwrap();
    let exercises = document["exercises"].as_array().unwrap();
    let passed: Vec<_> = exercises.iter().filter(|it| it["passed"] != false).map(|it| &it["name"]).collect();
    assert_eq!(passed, ["greet"]);
    assert!(exercises.len() > 55 && exercises.iter().filter(|it| it["kind"] == "lab").count() >= 4);
}

#[test]
fn the_list_marks_only_work_that_passes() {
    let folder = course();
    for (work, mark) in [("int main(void) {}\n", "· greet"), (HELLO, "✓ greet"), ("int main(void);", "· greet")] {
        fs::write(folder.path(WORK), work).unwrap();
        assert_has(&says(&folder, 0, "list"), mark);
    }
}

#[test]
fn no_work_is_ever_lost() {
    let folder = course();
    for (work, kept) in [("first try", "kept/greet-1/a.c"), ("second try", "kept/greet-2/a.c")] {
        fs::write(folder.path(WORK), work).unwrap();
        assert_has(&says(&folder, 0, "init ."), "Wrote 0 new files");
        assert_has(&says(&folder, 0, "solution greet"), "puts");
        assert_eq!(folder.read(WORK), work);
        says(&folder, 0, "reset greet");
        assert_eq!((&*folder.read(WORK), &*folder.read(kept)), ("int main(void) {}\n", work));
    }
}

#[test]
fn hints_come_one_at_a_time_and_the_explanation_last() {
    let folder = course();
    assert_lacks(&says(&folder, 0, "hint"), "Second.");
    assert_has(&says(&folder, 0, "hint"), "Second.");
    assert_lacks(&says(&folder, 1, "check greet"), "Because.");
    fs::write(folder.path(WORK), HELLO).unwrap();
    assert_has(&says(&folder, 0, "check greet"), "Because.");
    assert_has(&says(&folder, 0, "hint"), "Think.");
}

#[test]
fn a_prediction_is_judged_by_the_program_as_handed_out() {
    let folder = course();
    fs::write(folder.path("exercises/00-own/2-guess/s.c"), "struct s { char c[5]; };").unwrap();
    fs::write(folder.path(SHEET), "1: 5").unwrap();
    assert_has(&says(&folder, 1, "check guess"), "You have changed s.c");
    let from_notepad: Vec<u8> =
        "\u{feff}# How large?\r\n1:\r\n 8\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path(SHEET), from_notepad).unwrap();
    says(&folder, 0, "check guess");
}

#[test]
fn a_program_that_misbehaves_is_stopped_and_described() {
    let folder = course();
    for (body, flags, description) in [
        ("for (;;);", "--time-limit=1", "stopped at the time limit"),
        ("static char page[1 << 20]; for (;;) write(1, page, sizeof page);", "", "stopped after writing 64 MiB"),
        ("return *(volatile int *)0;", "", "SIGSEGV"),
        (r#"puts("\33[2J");"#, "", r"but got: \u{1b}[2J"),
    ] {
        fs::write(folder.path(WORK), format!("int main(void) {{ {body} }}")).unwrap();
        assert_has(&says(&folder, 1, &format!("check greet {flags}")), description);
    }
}

#[test]
fn a_save_is_checked_and_enter_moves_on() {
    let folder = course();
    let mut child = tutor(&folder, "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut await_line = |part: &str| assert!(lines.any(|line| line.unwrap().contains(part)), "no `{part}`");
    await_line("✗ it greets");
    fs::write(folder.path(WORK), HELLO).unwrap();
    await_line("Solved.");
    child.stdin.take().unwrap().write_all(b"\nh\n").unwrap();
    await_line("guess: Guess");
    await_line("Think.");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_lab_in_another_language_is_compared_with_the_compiler() {
    let folder = course();
    let lab = |name: &str| folder.path(&format!("exercises/90-labs/4-calculator/{name}"));
    fs::write(lab("run.sh"), "sh mine.sh\r\n").unwrap();
    fs::write(lab("mine.sh"), "while read line; do echo 350; done").unwrap();
    assert_has(&says(&folder, 1, "check calculator"), "expected: 3\n");
    fs::write(lab("mine.sh"), "while read line; do echo $(($line)); done").unwrap();
    says(&folder, 0, "check calculator");
}

#[test]
fn mistakes_in_using_it_are_named() {
    assert_has(&says(&Folder::with(&[]), 1, "list"), "rcc tutor init");
    let folder = course();
    assert_has(&says(&folder, 1, "check gret"), "did you mean `greet`?");
    assert_has(&says(&folder, 1, "check macro"), "did you mean `macros`?");
    fs::remove_file(folder.path(WORK)).unwrap();
    assert_has(&says(&folder, 1, "check greet"), "rcc tutor reset greet");
    fs::write(folder.path("extra/00-own/1-greet/exercise.toml"), GREET.replace("prints", "print")).unwrap();
    assert_has(&says(&folder, 1, "list"), "1-greet/exercise.toml`: line 11: unknown field `print`");
}
