//! Fills in a chapter's fenced blocks. `book/src/writing.md` describes each kind.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use rcc::tutor::{Catalog, Files, Shell};

use crate::transcript::{self, Step};
use crate::{excerpt, html};

/// What every chapter can draw on.
pub struct Project {
    pub root: PathBuf,
    pub shell: Shell,
    /// The program that travels through the book. Each chapter's commands start in a folder that holds it.
    pub program: Files,
    pub catalog: Catalog,
    pub peers: Peers,
}

/// What becomes of the commands for other compilers, which a machine may lack and whose output changes by version.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Peers {
    Shown,
    Run,
}

pub struct Expander<'a> {
    project: &'a Project,
    /// Drawings and pages, by their paths in the site.
    figures: Vec<(PathBuf, Vec<u8>)>,
    /// The exercises that some chapter has listed.
    assigned: BTreeSet<&'a str>,
    faults: Vec<String>,
}

struct Block {
    range: Range<usize>,
    /// What follows the opening fence.
    info: String,
    body: String,
}

impl<'a> Expander<'a> {
    pub fn new(project: &'a Project) -> Self {
        Expander { project, figures: Vec::new(), assigned: BTreeSet::new(), faults: Vec::new() }
    }

    pub fn expand(&mut self, chapter: &Path, markdown: &str) -> String {
        let folder = self.project.program.in_scratch_folder();
        let (mut expanded, mut copied) = (String::new(), 0);
        for block in blocks(markdown) {
            let folder = folder.as_ref().map_err(|error| error.clone().into());
            match folder.and_then(|folder| self.fill(&block, chapter, folder.path())) {
                Ok(Some(filling)) => {
                    expanded.extend([&markdown[copied..block.range.start], &filling, "\n"]);
                    copied = block.range.end;
                }
                Ok(None) => {}
                Err(fault) => {
                    let line = markdown[..block.range.start].matches('\n').count() + 1;
                    self.faults.push(format!("book/src/{}:{line}: {fault:#}", chapter.display()));
                }
            }
        }
        expanded + &markdown[copied..]
    }

    /// The figures to put in the site, and the faults found.
    pub fn finish(mut self) -> (Files, Vec<String>) {
        for exercise in self.project.catalog.iter().filter(|it| !self.assigned.contains(it.name.as_str())) {
            self.faults.push(format!("no chapter lists the exercise `{}`", exercise.folder.display()));
        }
        (self.figures.into_iter().collect(), self.faults)
    }

    /// `None` for an ordinary block of code.
    fn fill(&mut self, block: &Block, chapter: &Path, folder: &Path) -> Result<Option<String>> {
        let (kind, rest) = block.info.split_once(' ').unwrap_or((&block.info, ""));
        let (body, shell) = (block.body.as_str(), &self.project.shell);
        Ok(Some(match (kind, rest.strip_prefix("file=")) {
            (language, Some(name)) => {
                let path = folder.join(name);
                fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, body))?;
                html::file(name, language, body)
            }
            ("show", _) => {
                let name = body.trim();
                let text = fs::read_to_string(folder.join(name)).with_context(|| format!("cannot read `{name}`"))?;
                html::file(name, name.rsplit('.').next().unwrap_or_default(), &text)
            }
            ("run", _) => {
                let steps = transcript::parse(body)?;
                let shown = steps.iter().map(|step| Ok(html::exchange(step.command, &step.run(shell, folder)?)));
                html::terminal(&shown.collect::<Result<String>>()?)
            }
            ("peer", _) => {
                let steps = transcript::parse(body)?;
                if self.project.peers == Peers::Run {
                    steps.iter().try_for_each(|step| step.run(shell, folder).map(drop))?;
                }
                html::terminal(&steps.iter().map(|step| html::exchange(step.command, "")).collect::<String>())
            }
            ("draw", _) => {
                self.figure(body, chapter, folder, "svg").map(|(step, url)| html::drawing(step, &url, rest))?
            }
            ("page", _) => {
                self.figure(body, chapter, folder, "html").map(|(step, url)| html::page(step, &url, rest))?
            }
            ("source", _) => {
                let excerpt = excerpt::quote(&self.project.root, body)?;
                html::excerpt(&excerpt.file.display().to_string(), &excerpt.text)
            }
            ("exercises", _) => self.exercises(body)?,
            _ => return Ok(None),
        }))
    }

    /// Keeps what a block's one command prints as a file beside the chapter. Gives the command, and the file's name.
    fn figure<'b>(&mut self, body: &'b str, chapter: &Path, folder: &Path, suffix: &str) -> Result<(&'b str, String)> {
        let [step]: [Step; 1] = transcript::parse(body)?.try_into().ok().context("a figure takes one command")?;
        let path = chapter.with_extension(format!("{}.{suffix}", self.figures.len() + 1));
        let name = path.file_name().unwrap_or_default().display().to_string();
        self.figures.push((path, step.run_for_file(&self.project.shell, folder)?.into()));
        Ok((step.command, name))
    }

    fn exercises(&mut self, names: &str) -> Result<String> {
        let mut table = String::from("| Exercise | Kind | |\n|---|---|---|\n");
        for name in names.split_whitespace() {
            for exercise in self.project.catalog.select(name)? {
                self.assigned.insert(&exercise.name);
                let title = exercise.title().replace('|', "\\|");
                table += &format!("| `{}` | {} | {title} |\n", exercise.name, exercise.kind().name());
            }
        }
        let first = names.split_whitespace().next().context("name a chapter of exercises")?;
        Ok(format!("{table}\nIn your course folder, `rcc tutor watch {first}` takes you there.\n"))
    }
}

fn blocks(markdown: &str) -> Vec<Block> {
    let mut events = Parser::new(markdown).into_offset_iter();
    let mut blocks = Vec::new();
    while let Some((event, range)) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let texts = events.by_ref().map_while(|(event, _)| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            blocks.push(Block { range, info: info.into_string(), body: texts.collect() });
        }
    }
    blocks
}
