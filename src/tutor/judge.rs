//! Decides whether a student's work solves an exercise, by compiling and running it.
//!
//! Only the files that the student is meant to change are taken from the work. They go with the rest of the handout
//! into a scratch folder, so that changing a test proves nothing and the student's folder stays clean. A lab alone
//! runs where it lies, since it may be a project in any language.

use std::path::Path;
use std::{fs, io};

use super::exercise::{Check, LAB_SCRIPT, Lab, Question};
use super::files::text_of;
use super::probe::{Comparison, Pattern, Probe};
use super::{Ending, Exercise, Files, Run, Shell, answers};
use crate::error::{Error, Result};
use crate::render::abridged;

/// How much of a command's output a student is shown. A compiler's first message is the one to read.
const OUTPUT_LINES: usize = 24;
const MESSAGE_LINES: usize = 11;
/// In bytes.
const LONGEST_LINE: usize = 400;

#[derive(Debug)]
pub struct Verdict {
    /// Never empty. Checks and a lab's cases end at the first that fails.
    pub findings: Vec<Finding>,
}

#[derive(Debug)]
pub struct Finding {
    pub goal: String,
    /// What happened instead, if the goal was missed.
    pub miss: Option<String>,
}

impl Verdict {
    pub fn has_passed(&self) -> bool {
        self.findings.iter().all(|finding| finding.miss.is_none())
    }

    fn add(&mut self, goal: impl Into<String>, miss: Option<String>) {
        self.findings.push(Finding { goal: goal.into(), miss });
    }
}

pub struct Judge(pub Shell);

impl Judge {
    /// `work` is the student's folder for the exercise. An error is a fault of the exercise or the machine.
    pub fn verdict(&self, exercise: &Exercise, work: &Path) -> Result<Verdict> {
        let mut verdict = Verdict { findings: Vec::new() };
        match submission(exercise, work) {
            Ok(files) => self.examine(exercise, &files, work, &mut verdict).map_err(|error| Error {
                message: format!("cannot check `{}`: {}", exercise.name, error.message),
                ..error
            })?,
            Err(unreadable) => verdict.add("the exercise's files are in place", Some(unreadable)),
        }
        Ok(verdict)
    }

    /// What keeps an exercise from being fair: it must fail as handed out, and pass with its solution.
    pub fn flaw(&self, exercise: &Exercise) -> Result<Option<Finding>> {
        let handed_out = exercise.handout.in_scratch_folder()?;
        if self.verdict(exercise, handed_out.path())?.has_passed() {
            return Ok(Some(Finding { goal: "it fails as handed out".into(), miss: Some("It passes.".into()) }));
        }
        let solved = exercise.solution.in_scratch_folder()?;
        exercise.handout.add_to(solved.path())?;
        let missed = self.verdict(exercise, solved.path())?.findings.into_iter().find(|it| it.miss.is_some());
        Ok(missed.map(|finding| Finding { goal: format!("with the solution, {}", finding.goal), ..finding }))
    }

    fn examine(&self, exercise: &Exercise, files: &Files, work: &Path, verdict: &mut Verdict) -> Result<()> {
        let (manifest, scratch) = (&exercise.manifest, files.in_scratch_folder()?);
        let text = |name| String::from_utf8_lossy(files.get(name).unwrap_or_default());
        for check in &manifest.checks {
            verdict.add(&check.goal, shortfall(check, &self.0.run(&check.run, scratch.path(), b"")?));
            if !verdict.has_passed() {
                return Ok(());
            }
        }
        let answers = answers::read(&text(answers::SHEET), manifest.questions.len());
        for ((question, answer), number) in manifest.questions.iter().zip(answers).zip(1..) {
            let miss = self.mistake(question, answer.trim(), scratch.path())?;
            verdict.add(format!("{number}: {}", question.ask.trim()), miss);
        }
        let Some(lab) = &manifest.lab else { return Ok(()) };
        for (name, case) in exercise.cases() {
            verdict.add(name.display().to_string(), self.disagreement(lab, &case, &text(LAB_SCRIPT), work)?);
            if !verdict.has_passed() {
                break;
            }
        }
        Ok(())
    }

    /// Says that an answer is wrong, and not what the right one is.
    fn mistake(&self, question: &Question, answer: &str, folder: &Path) -> Result<Option<String>> {
        if answer.is_empty() {
            return Ok(Some(format!("No answer yet: write one after its number and colon in {}.", answers::SHEET)));
        }
        let picked = self.consult(&question.run, question.pick.as_ref(), folder)?;
        let truth = question.count.as_ref().map_or_else(|| picked.clone(), |it| it.count(&picked).to_string());
        let is_right = question.compare.normal_form(answer) == question.compare.normal_form(&truth);
        Ok((!is_right).then(|| format!("It is not `{}`.", abridged(answer, LONGEST_LINE))))
    }

    fn disagreement(&self, lab: &Lab, case: &Files, script: &str, work: &Path) -> Result<Option<String>> {
        let scratch = case.in_scratch_folder()?;
        let consult = |probe: &Probe| self.consult(&probe.run, probe.pick.as_ref(), scratch.path());
        let (input, expected) = (consult(&lab.input)?, consult(&lab.expected)?);
        let run = self.0.run(script, work, input.as_bytes())?;
        let miss = crash(&run).or_else(|| difference(lab.compare, &expected, &run.stdout));
        Ok(miss.map(|miss| format!("Given this input:\n{}{miss}", quoted(&input, OUTPUT_LINES))))
    }

    /// Runs commands that do not depend on the student, and so must succeed.
    fn consult(&self, script: &str, pick: Option<&Pattern>, folder: &Path) -> Result<String> {
        let Run { ending, stdout, stderr } = self.0.run(script, folder, b"")?;
        if ending != Ending::Success {
            let error = Error::new(format!("`{}` {ending}", script.trim().replace('\n', "; ")));
            return Err(Error { help: stderr.lines().next().map(String::from), ..error });
        }
        Ok(pick.map_or_else(|| stdout.clone(), |pattern| pattern.pick(&stdout)))
    }
}

/// The handout, with the student's version of each file that is the student's to change.
fn submission(exercise: &Exercise, work: &Path) -> std::result::Result<Files, String> {
    let mut files = exercise.handout.clone();
    let lab_script = exercise.manifest.lab.as_ref().map(|_| Path::new(LAB_SCRIPT));
    for name in lab_script.map_or_else(|| exercise.editable().collect(), |script| vec![script]) {
        let bytes = read_work(&work.join(name)).map_err(|error| {
            format!(
                "Cannot read `{}`: {error}.\n`rcc tutor reset {}` hands it out again.",
                name.display(),
                exercise.name
            )
        })?;
        files.insert(name, bytes);
    }
    Ok(files)
}

/// Source files reach the compiler byte for byte. `sh` knows no byte-order marks or CRLF, so scripts and notes are
/// decoded first.
fn read_work(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let bytes = fs::read(path)?;
    let is_decoded = path.extension().is_some_and(|suffix| suffix == "sh" || suffix == "txt");
    if is_decoded { text_of(&bytes).map(String::into_bytes) } else { Ok(bytes) }
}

fn shortfall(check: &Check, run: &Run) -> Option<String> {
    let output = &run.stdout;
    let is_alike = check.has.iter().all(|it| it.is_in(output)) && !check.lacks.iter().any(|it| it.is_in(output));
    let miss = crash(run)
        .or_else(|| {
            difference(Comparison::Words, check.prints.as_ref()?, output)
                .map(|it| quoted(&run.stderr, MESSAGE_LINES) + &it)
        })
        .or_else(|| (!is_alike).then(|| quoted(output, OUTPUT_LINES)))?;
    let commands: String = check.run.lines().map(|line| format!("$ {line}\n")).collect();
    Some(commands + &miss)
}

fn crash(run: &Run) -> Option<String> {
    let Run { ending, stdout, stderr } = run;
    (*ending != Ending::Success)
        .then(|| format!("{}{}It {ending}.", quoted(stdout, OUTPUT_LINES), quoted(stderr, MESSAGE_LINES)))
}

fn difference(comparison: Comparison, expected: &str, output: &str) -> Option<String> {
    let lines = comparison.first_difference(expected, output)?;
    let [expected, found] =
        lines.map(|line| line.map_or("(no more output)".into(), |it| abridged(it, LONGEST_LINE).replace('\n', " ")));
    Some(format!("expected: {expected}\n but got: {found}"))
}

fn quoted(output: &str, most_lines: usize) -> String {
    let mut lines = output.trim_end().lines();
    let shown: String =
        lines.by_ref().take(most_lines).map(|it| format!("  {}\n", abridged(it, LONGEST_LINE))).collect();
    if lines.next().is_some() { shown + "  (and more)\n" } else { shown }
}
