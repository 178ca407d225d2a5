//! A student at work: which exercise is the current one, and checking it at each save.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use walkdir::WalkDir;

use super::Exercise;
use super::course::Course;
use super::judge::{Judge, Verdict};
use super::report::Report;
use crate::error::Result;
use crate::parallel;
use crate::watch::Watch;

/// How long to wait for a typed line before looking at the files again.
const PAUSE: Duration = Duration::from_millis(60);
const KEYS: &str = "Save to check again, or type a letter and Enter: h hint, n next, s solution, l list, q quit.";

pub struct Lesson {
    pub course: Course,
    pub judge: Judge,
}

/// Why watching an exercise has ended.
enum Leave {
    Next,
    Quit,
}

impl Lesson {
    pub fn verdict(&self, exercise: &Exercise) -> Result<Verdict> {
        self.judge.verdict(exercise, &self.course.folder_of(exercise))
    }

    pub fn verdicts<'a>(&self, exercises: Vec<&'a Exercise>) -> Result<Vec<(&'a Exercise, Verdict)>> {
        parallel::map(exercises, |_, exercise| Ok((exercise, self.verdict(exercise)?)))?.into_iter().collect()
    }

    pub fn list(&self) -> Result<()> {
        Report::new().table(&self.verdicts(self.course.catalog.iter().collect())?).print()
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
            if !self.verdict(exercise)?.has_passed() {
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
        watch.follow(&self.files_of(exercise));
        let mut is_solved = self.show(exercise)?;
        loop {
            match typed.recv_timeout(PAUSE).as_deref().map(str::trim) {
                Ok("h") => Report::new().hints(exercise, self.course.next_hints(exercise)?).print()?,
                Ok("s") => Report::new().solution(exercise).print()?,
                Ok("l") => self.list()?,
                Ok("n") => return Ok(Leave::Next),
                Ok("") if is_solved => return Ok(Leave::Next),
                Ok("") => is_solved = self.show(exercise)?,
                Ok("q") | Err(RecvTimeoutError::Disconnected) => return Ok(Leave::Quit),
                Ok(_) => Report::new().aside(KEYS).print()?,
                Err(RecvTimeoutError::Timeout) if watch.has_news() => {
                    watch.follow(&self.files_of(exercise));
                    is_solved = self.show(exercise)?;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// The handout's files, and those of the student's own near the top of the folder, where a lab's sources are.
    fn files_of(&self, exercise: &Exercise) -> Vec<PathBuf> {
        let work = self.course.folder_of(exercise);
        let own = WalkDir::new(&work).max_depth(2).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let own = own.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        own.map(|entry| entry.into_path()).chain(exercise.editable().map(|name| work.join(name))).collect()
    }

    /// Checks the exercise, and says whether it is solved.
    fn show(&self, exercise: &Exercise) -> Result<bool> {
        let (work, verdict) = (self.course.folder_of(exercise), self.verdict(exercise)?);
        let keys = if verdict.has_passed() { "Press Enter for the next exercise." } else { KEYS };
        let mut report = Report::on_new_screen();
        report.task(exercise, &work).gap().verdict(exercise, &work, &verdict).gap().aside(keys).print()?;
        Ok(verdict.has_passed())
    }
}
