//! The words after `rcc tutor`, and what each command does.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

use super::course::{Course, shown};
use super::judge::{Finding, Judge};
use super::lesson::Lesson;
use super::report::{self, Report};
use super::{Catalog, Exercise, Shell};
use crate::driver::print;
use crate::error::{Error, Result};
use crate::parallel;

/// Exercises that check themselves. With no command, watches the current one.
#[derive(Parser)]
#[command(bin_name = "rcc tutor", no_binary_name = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Take an instructor's exercises from DIR, in place of the course's `extra` folder
    #[arg(long, global = true, value_name = "DIR")]
    extra: Option<PathBuf>,
    /// Stop a command that runs for longer than this
    #[arg(long, global = true, value_name = "SECONDS", default_value = "10")]
    time_limit: NonZeroU32,
}

#[derive(Subcommand)]
enum Command {
    /// Lay out the exercises in a folder. Files that are already there stay as they are
    Init { folder: PathBuf },
    /// Show an exercise, and check it at each save
    Watch { name: Option<String> },
    /// List the exercises, and mark those that are solved
    List,
    /// Check the named exercises or chapters, or else all of them
    Check {
        names: Vec<String>,
        /// Print the verdicts as JSON
        #[arg(long)]
        json: bool,
    },
    /// Show one more hint
    Hint { name: Option<String> },
    /// Show the solution and its explanation. No file is changed
    Solution { name: Option<String> },
    /// Start an exercise afresh, and keep a copy of your work on it
    Reset { name: Option<String> },
    /// For authors: prove that each exercise in a folder fails as handed out and passes with its solution
    Verify { folder: Option<PathBuf> },
}

/// Its commands and flags, for the man page and for completions.
pub(crate) fn interface() -> clap::Command {
    Arguments::command()
}

/// Those of the built-in exercises and their chapters.
pub(crate) fn names() -> BTreeSet<String> {
    Catalog::built_in().unwrap_or_default().names()
}

/// Carries out `rcc tutor`, given the words after that.
pub fn run(words: impl Iterator<Item = OsString>) -> Result<ExitCode> {
    let Arguments { command, extra, time_limit } = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => return print(&help.to_string()),
        Err(error) => return Err(Error::of_usage(&error, "`rcc tutor --help` lists the commands")),
    };
    let judge = || {
        let rcc = std::env::current_exe().map_err(|error| Error::io("find", Path::new("rcc"), error))?;
        Ok::<_, Error>(Judge(Shell::new(rcc, Duration::from_secs(time_limit.get().into()))))
    };
    let lesson = || Ok(Lesson { course: Course::find(extra.as_deref())?, judge: judge()? });
    match command.unwrap_or(Command::Watch { name: None }) {
        Command::Init { folder } => init(&Course::at(&folder, extra.as_deref())?)?,
        Command::Watch { name } => lesson()?.watch(name.as_deref())?,
        Command::List => lesson()?.list()?,
        Command::Check { names, json: true } => return grade(&lesson()?, &names),
        Command::Check { names, json: false } => return check(&lesson()?, &names),
        Command::Hint { name } => with_current(&lesson()?, name, hint)?,
        Command::Solution { name } => with_current(&lesson()?, name, |_, it| Report::new().solution(it).print())?,
        Command::Reset { name } => with_current(&lesson()?, name, reset)?,
        Command::Verify { folder } => return verify(&judge()?, folder.as_deref()),
    }
    Ok(ExitCode::SUCCESS)
}

fn init(course: &Course) -> Result<()> {
    let (added, count, root) = (course.lay_out()?, course.catalog.iter().len(), shown(&course.root));
    let summary = format!("`{root}` holds {count} exercises. Wrote {added} new files, and replaced none.");
    Report::new().say(&summary).say("To begin, go into that folder and run `rcc tutor`.").print()
}

fn with_current(lesson: &Lesson, name: Option<String>, act: impl Fn(&Course, &Exercise) -> Result<()>) -> Result<()> {
    let all_solved =
        || Error::new("every exercise is solved, so none is the current one").help("name the one you mean");
    act(&lesson.course, lesson.current(name.as_deref())?.ok_or_else(all_solved)?)
}

fn hint(course: &Course, exercise: &Exercise) -> Result<()> {
    Report::new().hints(exercise, course.next_hints(exercise)?).print()
}

fn reset(course: &Course, exercise: &Exercise) -> Result<()> {
    let kept = course.reset(exercise)?.map(|folder| format!(" Your work is kept in `{}`.", shown(&folder)));
    Report::new().say(&format!("`{}` is as it was handed out.{}", exercise.name, kept.unwrap_or_default())).print()
}

fn selection<'a>(catalog: &'a Catalog, names: &[String]) -> Result<Vec<&'a Exercise>> {
    let named = names.iter().map(|name| catalog.select(name)).collect::<Result<Vec<_>>>()?.concat();
    Ok(catalog.iter().filter(|it| names.is_empty() || named.iter().any(|named| named.name == it.name)).collect())
}

/// The status is 0 whatever the verdicts, so that a grader can tell a failing student from a failure to grade.
fn grade(lesson: &Lesson, names: &[String]) -> Result<ExitCode> {
    print(&report::json(&lesson.verdicts(selection(&lesson.course.catalog, names)?)?))
}

/// Tells one exercise's verdict in full, and a line for each of several.
fn check(lesson: &Lesson, names: &[String]) -> Result<ExitCode> {
    let exercises = match lesson.course.visited() {
        Some(visited) if names.is_empty() => vec![visited],
        _ => selection(&lesson.course.catalog, names)?,
    };
    let verdicts = lesson.verdicts(exercises)?;
    match &verdicts[..] {
        [(exercise, verdict)] => {
            let work = lesson.course.folder_of(exercise);
            Report::new().task(exercise, &work).gap().verdict(&lesson.course, exercise, verdict).print()?;
        }
        several => {
            let marks: Vec<_> = several.iter().map(|(exercise, verdict)| (*exercise, verdict.has_passed())).collect();
            Report::new().table(&marks).print()?;
        }
    }
    Ok(status(verdicts.iter().all(|(_, verdict)| verdict.has_passed())))
}

fn verify(judge: &Judge, folder: Option<&Path>) -> Result<ExitCode> {
    let catalog = folder.map_or_else(Catalog::built_in, |folder| Catalog::default().with_folder(folder))?;
    let count = catalog.iter().len();
    if count == 0 {
        return Err(Error::new("no folder in there has an `exercise.toml`"));
    }
    let flaws = parallel::map(catalog.iter().collect(), |_, exercise| judge.flaw(exercise))?;
    let (mut report, mut sound) = (Report::new(), 0);
    for (exercise, flaw) in catalog.iter().zip(flaws) {
        match flaw? {
            Some(flaw) => _ = report.finding(&Finding { goal: format!("{}: {}", exercise.name, flaw.goal), ..flaw }),
            None => sound += 1,
        }
    }
    report.say(&format!("{sound} of {count} exercises fail as handed out and pass with their solutions.")).print()?;
    Ok(status(sound == count))
}

fn status(is_success: bool) -> ExitCode {
    if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
