//! What the tutor says. Whatever a student's program or an instructor's file holds is shown as plain text.

use std::fmt::Write;
use std::io;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::course::{Course, shown};
use super::judge::{Finding, Verdict};
use super::{Exercise, Kind};
use crate::error::Result;
use crate::render::{Colour, printable};

const PLAIN: Style = Style::new();
const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

/// Text on its way to standard output.
pub struct Report {
    text: String,
    colour: Colour,
}

impl Report {
    pub fn new() -> Report {
        Report { text: String::new(), colour: Colour::of(&io::stdout()) }
    }

    /// Starts at the top of an empty screen, on a terminal that can do that.
    pub fn on_new_screen() -> Report {
        let mut report = Report::new();
        report.text += if report.colour == Colour::Ansi { "\x1b[H\x1b[2J" } else { "\n" };
        report
    }

    pub fn print(&self) -> Result<()> {
        crate::driver::print(&self.text).map(drop)
    }

    pub fn say(&mut self, text: &str) -> &mut Report {
        self.lines(PLAIN, "", text)
    }

    pub fn aside(&mut self, text: &str) -> &mut Report {
        self.lines(FAINT, "", text)
    }

    pub fn gap(&mut self) -> &mut Report {
        self.text.push('\n');
        self
    }

    /// The first line follows `lead`, and the others stand below it.
    fn lines(&mut self, style: Style, lead: &str, text: &str) -> &mut Report {
        let style = if self.colour == Colour::Ansi { style } else { PLAIN };
        let indent = " ".repeat(lead.chars().count());
        for (index, line) in text.trim_end().lines().enumerate() {
            let line = format!("{}{}", if index == 0 { lead } else { &indent }, printable(line));
            _ = writeln!(self.text, "{style}{}{style:#}", line.trim_end());
        }
        self
    }

    fn heading(&mut self, exercise: &Exercise) -> &mut Report {
        self.lines(HEADING, "", &format!("{}: {}", exercise.name, exercise.title()))
    }

    pub fn task(&mut self, exercise: &Exercise, work: &Path) -> &mut Report {
        self.heading(exercise).gap().say(&exercise.manifest.task).gap();
        exercise.editable().fold(self, |report, name| report.lines(HEADING, "Edit ", &shown(&work.join(name))))
    }

    pub fn verdict(&mut self, course: &Course, exercise: &Exercise, verdict: &Verdict) -> &mut Report {
        verdict.findings.iter().for_each(|finding| _ = self.finding(finding));
        if verdict.has_passed() {
            return self.gap().lines(GOOD, "", "Solved.").gap().say(&exercise.manifest.explanation);
        }
        let is_fixed = |name| exercise.kind() != Kind::Lab && exercise.solution.get(name).is_none();
        for name in course.changed_files(exercise).filter(|&name| is_fixed(name)) {
            self.aside(&format!("You have changed {}, but the check uses it as handed out.", name.display()));
        }
        self
    }

    pub fn finding(&mut self, finding: &Finding) -> &mut Report {
        match &finding.miss {
            None => self.lines(GOOD, "✓ ", &finding.goal),
            Some(miss) => self.lines(BAD, "✗ ", &finding.goal).lines(PLAIN, "  ", miss),
        }
    }

    pub fn hints(&mut self, exercise: &Exercise, hints: &[String]) -> &mut Report {
        let count = exercise.manifest.hints.len();
        for (hint, number) in hints.iter().zip(1..) {
            self.lines(HEADING, "", &format!("Hint {number} of {count} for {}", exercise.name)).say(hint);
        }
        self
    }

    pub fn solution(&mut self, exercise: &Exercise) -> &mut Report {
        self.heading(exercise);
        for (name, bytes) in exercise.solution.iter() {
            self.gap().aside(&format!("{}:", name.display())).lines(PLAIN, "    ", &String::from_utf8_lossy(bytes));
        }
        self.gap().say(&exercise.manifest.explanation)
    }

    /// A line for each exercise, under its chapter's name, that says whether it is solved.
    pub fn table(&mut self, marks: &[(&Exercise, bool)]) -> &mut Report {
        let width = marks.iter().map(|(exercise, _)| exercise.name.chars().count()).max().unwrap_or_default();
        for chapter in marks.chunk_by(|(a, _), (b, _)| a.chapter() == b.chapter()) {
            self.lines(HEADING, "", &chapter[0].0.chapter());
            for &(exercise, is_solved) in chapter {
                let (style, mark) = if is_solved { (GOOD, "  ✓ ") } else { (PLAIN, "  · ") };
                let (name, kind) = (&exercise.name, exercise.kind().name());
                self.lines(style, mark, &format!("{name:width$}  {kind:7}  {}", exercise.title()));
            }
        }
        let solved = marks.iter().filter(|&&(_, is_solved)| is_solved).count();
        self.gap().say(&format!("{solved} of {} solved.", marks.len()))
    }
}

/// The document that `check --json` prints.
pub fn json(verdicts: &[(&Exercise, Verdict)]) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        exercises: Vec<Entry<'a>>,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        name: &'a str,
        passed: bool,
        chapter: String,
        kind: Kind,
        missed: Vec<&'a str>,
    }
    let entries = verdicts.iter().map(|(exercise, verdict)| Entry {
        name: &exercise.name,
        passed: verdict.has_passed(),
        chapter: exercise.chapter(),
        kind: exercise.kind(),
        missed: verdict.findings.iter().filter(|it| it.miss.is_some()).map(|it| it.goal.as_str()).collect(),
    });
    serde_json::to_string_pretty(&Document { exercises: entries.collect() }).expect("text is always JSON") + "\n"
}
