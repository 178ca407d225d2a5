//! Runs every file under `tests/run`, `tests/reject` and `tests/passes` as a test named after it.
//!
//! A file under `run` is built and run, with and without the optimizer. One under `reject` is only compiled, and must
//! expect a diagnostic. What is expected stands in the file's own comments: see [`expectation`], and [`passes`] for files
//! of IR. A file whose name starts with `_` is no case but a part of one, which names it among its flags.

mod expectation;
mod passes;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::Duration;

use libtest_mimic::{Arguments, Failed, Trial};
use wait_timeout::ChildExt;
use walkdir::WalkDir;

use expectation::Expectation;

/// Only ends a case that would never end by itself.
const PATIENCE: Duration = Duration::from_secs(120);

type Check = fn(&Path, &Expectation, &Path) -> Result<(), Failed>;

fn main() -> ExitCode {
    let trials = [
        trials_in("run", builds_and_runs),
        trials_in("reject", is_diagnosed),
        trials_in("passes", |case, _, scratch| passes::is_rewritten(case, scratch)),
    ]
    .into_iter()
    .flatten()
    .collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_in(folder: &str, check: Check) -> Vec<Trial> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let files = WalkDir::new(tests.join(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    let is_case =
        |name: &str| [".c", ".cpp", ".ir"].iter().any(|suffix| name.ends_with(suffix)) && !name.starts_with('_');
    let cases = files.filter(|file| file.file_name().to_str().is_some_and(is_case));
    let trial = |case: walkdir::DirEntry| {
        let name = case.path().strip_prefix(&tests).unwrap().display().to_string();
        Trial::test(name, move || {
            let expectation = Expectation::read(&String::from_utf8_lossy(&fs::read(case.path())?))?;
            check(case.path(), &expectation, tempfile::tempdir()?.path())
        })
    };
    cases.map(trial).collect()
}

fn builds_and_runs(case: &Path, expected: &Expectation, scratch: &Path) -> Result<(), Failed> {
    ["-O0", "-O2"].into_iter().try_for_each(|level| runs_at(level, case, expected, scratch))
}

fn runs_at(level: &str, case: &Path, expected: &Expectation, scratch: &Path) -> Result<(), Failed> {
    let program = scratch.join("program");
    compile(case, expected, &[level], &program, scratch)?;
    let ran = finish(Command::new(program).current_dir(scratch), scratch)?;
    if ran.status.code() != Some(expected.status) || ran.stdout != expected.stdout {
        let Finished { status, stdout, stderr } = ran;
        let wanted = format!("at {level}, expected exit status: {}, and:\n{}", expected.status, expected.stdout);
        return Err(format!("{wanted}\ngot {status}, and:\n{stdout}{stderr}").into());
    }
    Ok(())
}

fn is_diagnosed(case: &Path, expected: &Expectation, scratch: &Path) -> Result<(), Failed> {
    if expected.diagnostics.is_empty() {
        return Err("the case expects no error and no warning".into());
    }
    compile(case, expected, &["-c", "-ferror-limit=0"], &scratch.join("case.o"), scratch)
}

/// Runs rcc, which must say just what is expected, and leave an output only if that holds no error.
fn compile(case: &Path, expected: &Expectation, flags: &[&str], output: &Path, scratch: &Path) -> Result<(), Failed> {
    let name = case.file_name().unwrap().to_str().unwrap();
    let mut rcc = Command::new(env!("CARGO_BIN_EXE_rcc"));
    rcc.current_dir(case.parent().unwrap()).arg(name).args(flags).args(&expected.flags).arg("-o").arg(output);
    let done = finish(&mut rcc, scratch)?;
    let mut faults = expected.faults_in(&done.stderr, name);
    if done.status.code() != Some(expected.has_error().into()) {
        faults.push(format!("rcc ended with {}", done.status));
    } else if output.exists() == expected.has_error() {
        faults.push("there must be an output exactly when there is no error".into());
    }
    if faults.is_empty() { Ok(()) } else { Err(format!("{}\n\n{}", faults.join("\n"), done.stderr).into()) }
}

struct Finished {
    status: ExitStatus,
    stdout: String,
    stderr: String,
}

fn finish(command: &mut Command, scratch: &Path) -> Result<Finished, Failed> {
    let (stdout, stderr) = (scratch.join("stdout"), scratch.join("stderr"));
    let mut child =
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?).spawn()?;
    let Some(status) = child.wait_timeout(PATIENCE)? else {
        child.kill()?;
        return Err(format!("{command:?} does not end").into());
    };
    let text = |path| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Finished { status, stdout: text(stdout)?, stderr: text(stderr)? })
}
