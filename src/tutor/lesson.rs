//! A student at work: which exercise is the current one, and checking it at each save.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use walkdir::{DirEntry, WalkDir};

use super::Exercise;
use super::course::Course;
use super::files::is_shown;
use super::judge::{Judge, Verdict};
use super::report::Report;
use crate::error::Result;
use crate::parallel;
use crate::watch::Watch;

/// How long to wait for a typed line before looking at the files again.
const PAUSE: Duration = Duration::from_millis(20);
const KEYS: &str = "Save to check. Or type h(int), n(ext), s(olution), l(ist) or q(uit), and Enter.";

pub struct Lesson {
    pub course: Course,
    pub judge: Judge,
}

/// Why watching an exercise has ended.
enum Leave {
    Next,
    Quit,
}

struct Checked {
    is_solved: bool,
    /// What the student's program wrote while it was checked. Watching those would check it again without end.
    by_products: BTreeSet<PathBuf>,
}

impl Lesson {
    pub fn verdict(&self, exercise: &Exercise) -> Result<Verdict> {
        self.judge.verdict(exercise, &self.course.folder_of(exercise))
    }

    pub fn verdicts<'a>(&self, exercises: Vec<&'a Exercise>) -> Result<Vec<(&'a Exercise, Verdict)>> {
        parallel::map(exercises, |_, exercise| Ok((exercise, self.verdict(exercise)?)))?.into_iter().collect()
    }

    /// Every exercise fails as it is handed out, so one that has not been touched needs no check.
    fn is_solved(&self, exercise: &Exercise) -> Result<bool> {
        Ok(self.course.changed_files(exercise).next().is_some() && self.verdict(exercise)?.has_passed())
    }

    pub fn list(&self) -> Result<()> {
        let marks = parallel::map(self.course.catalog.iter().collect(), |_, it| Ok((it, self.is_solved(it)?)))?;
        Report::new().table(&marks.into_iter().collect::<Result<Vec<_>>>()?).print()
    }

    /// The exercise that `name` selects, or whose folder the student is in, or else the first unsolved one from the
    /// bookmark on. `None` if all are solved.
    pub fn current(&self, name: Option<&str>) -> Result<Option<&Exercise>> {
        if let Some(name) = name {
            let named = self.course.catalog.select(name)?;
            return Ok(self.first_unsolved(named.iter().copied())?.or(named.first().copied()));
        }
        match self.course.visited() {
            Some(visited) => Ok(Some(visited)),
            None => self.first_unsolved(self.starting_at(self.course.bookmark().current.as_deref())),
        }
    }

    /// All the exercises, from the named one round to the one before it.
    fn starting_at(&self, name: Option<&str>) -> impl Iterator<Item = &Exercise> + use<'_> {
        let all = self.course.catalog.iter();
        let start = all.clone().position(|exercise| Some(exercise.name.as_str()) == name).unwrap_or_default();
        all.clone().skip(start).chain(all.take(start))
    }

    fn first_unsolved<'a>(&self, exercises: impl Iterator<Item = &'a Exercise>) -> Result<Option<&'a Exercise>> {
        for exercise in exercises {
            if !self.is_solved(exercise)? {
                return Ok(Some(exercise));
            }
        }
        Ok(None)
    }

    /// Goes from one exercise to the next until the student quits, the input ends, or all are solved.
    pub fn watch(&self, name: Option<&str>) -> Result<()> {
        let (sender, typed) = mpsc::channel();
        thread::spawn(move || io::stdin().lines().map_while(io::Result::ok).try_for_each(|line| sender.send(line)));
        let mut current = self.current(name)?;
        while let Some(exercise) = current {
            self.course.note(|bookmark| bookmark.current = Some(exercise.name.clone()))?;
            current = match self.attend(exercise, &typed)? {
                Leave::Next => self.first_unsolved(self.starting_at(Some(&exercise.name)).skip(1).chain([exercise]))?,
                Leave::Quit => return Ok(()),
            };
        }
        Report::new().say("Every exercise is solved. Well done.").print()
    }

    fn attend(&self, exercise: &Exercise, typed: &Receiver<String>) -> Result<Leave> {
        let work = self.course.folder_of(exercise);
        exercise.handout.add_to(&work)?;
        let mut watch = Watch::new();
        let mut last = self.show(exercise)?;
        loop {
            let own = lab_files(exercise, &work).filter(|file| !last.by_products.contains(file));
            watch.follow(&own.chain(exercise.editable().map(|name| work.join(name))).collect::<Vec<_>>());
            match typed.recv_timeout(PAUSE).as_deref().map(str::trim) {
                Ok("h" | "hint") => Report::new().hints(exercise, self.course.next_hints(exercise)?).print()?,
                Ok("s" | "solution") => Report::new().solution(exercise).print()?,
                Ok("l" | "list") => self.list()?,
                Ok("n" | "next") => return Ok(Leave::Next),
                Ok("") if last.is_solved => return Ok(Leave::Next),
                Ok("") => last = self.show(exercise)?,
                Ok("q" | "quit") | Err(RecvTimeoutError::Disconnected) => return Ok(Leave::Quit),
                Ok(_) => Report::new().aside(KEYS).print()?,
                Err(RecvTimeoutError::Timeout) if watch.has_news() => last = self.show(exercise)?,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Checks the exercise, and puts it on the screen.
    fn show(&self, exercise: &Exercise) -> Result<Checked> {
        let work = self.course.folder_of(exercise);
        let stamped = |file: PathBuf| (file.metadata().and_then(|it| it.modified()).ok(), file);
        let before: BTreeSet<_> = lab_files(exercise, &work).map(stamped).collect();
        let verdict = self.verdict(exercise)?;
        let written = lab_files(exercise, &work).map(stamped).filter(|it| !before.contains(it));
        let checked = Checked { is_solved: verdict.has_passed(), by_products: written.map(|(_, file)| file).collect() };

        let keys = if checked.is_solved { "Press Enter for the next exercise." } else { KEYS };
        let mut report = Report::on_new_screen();
        report.task(exercise, &work).gap().verdict(&self.course, exercise, &verdict).gap().aside(keys).print()?;
        Ok(checked)
    }
}

/// A lab's sources may have any names, so these are all the files near the top of its folder but an editor's hidden ones.
fn lab_files(exercise: &Exercise, work: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let depth = if exercise.manifest.lab.is_some() { 2 } else { 0 };
    let files = WalkDir::new(work).max_depth(depth).into_iter().filter_entry(is_shown).flatten();
    files.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}
