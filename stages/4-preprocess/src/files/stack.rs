//! The open files: the main one, the prelude that is read before it, and the headers inside them.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcc_charset::Trigraphs;
use rcc_diagnostics::Diagnostic;
use rcc_dialect::{Dialect, Standard};
use rcc_lex::{Lexer, Reach};
use rcc_source::{FileId, Name, Pos, Provenance, Span};
use rcc_unit::{Started, Unit};
use serde::{Deserialize, Serialize};

use super::cache::{Identity, ReadError, Reading};
use super::dependencies::{Dependencies, Presence};
use super::search::{FolderKind, Place, SearchPath};
use super::{Attempt, Delimiter, FileCache, Header, Source, Start};
use crate::modules::Layering;
use crate::printer::Change;
use crate::{Environment, Form, Input, Options, OwnHeaders, Preprocessor, kinds, predefined};

/// Why a header need not be read again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum SkipRule {
    /// `#pragma once`
    Once,
    /// All of it is inside `#ifndef` of this macro.
    Guard(Name),
}

pub type SkipRules = BTreeMap<Identity, SkipRule>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Main,
    /// Definitions that rcc writes, from its tables or from the command line.
    Prelude,
    Header,
}

#[derive(Debug)]
pub struct OpenFile {
    pub id: FileId,
    pub source: Arc<Source>,
    /// Where `#include_next` starts.
    pub next: Start,
    /// An include guard can only start here.
    pub first_token: Pos,
    /// How many conditionals were open before this file.
    pub outer_conditionals: usize,
    path: PathBuf,
    role: Role,
    /// The lexer of the file before, which waits for this one to end.
    outer: Lexer,
    started: Option<Started>,
}

impl OpenFile {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// A file that is about to be opened.
struct Opening {
    path: PathBuf,
    source: Arc<Source>,
    role: Role,
    provenance: Provenance,
    included_at: Option<Span>,
    next: Start,
}

impl Opening {
    fn unsearched(path: PathBuf, source: Source, role: Role, provenance: Provenance) -> Self {
        Opening { path, source: Arc::new(source), role, provenance, included_at: None, next: Start::Usual }
    }
}

#[derive(Debug)]
pub struct Files {
    search: SearchPath,
    pub embed_folders: Vec<PathBuf>,
    awaits_generated_headers: bool,
    path_prefixes: Vec<(String, String)>,
    open: Vec<OpenFile>,
    /// The headers that follow the command line's definitions.
    forced: VecDeque<Header>,
    layering: Option<Box<Layering>>,
    pub dependencies: Dependencies,
}

impl Files {
    pub fn new(options: &Options, cache: Arc<FileCache>, dialect: Dialect) -> Self {
        let is_old = dialect.predates(Standard::C23) || dialect.predates(Standard::Cxx17);
        let has_trigraphs = is_old && !dialect.is_gnu() && options.form == Form::Source;
        let trigraphs = if has_trigraphs { Trigraphs::Replaced } else { Trigraphs::Kept };
        Files {
            search: SearchPath::new(
                options,
                dialect.language(),
                cache,
                Reading { charset: options.charset, trigraphs },
            ),
            embed_folders: options.embed_folders.clone(),
            awaits_generated_headers: options.awaits_generated_headers,
            path_prefixes: options.path_prefixes.clone(),
            open: Vec::new(),
            forced: VecDeque::new(),
            layering: None,
            dependencies: Dependencies::new(options.purpose),
        }
    }

    /// There is one whenever a token or a directive is being read.
    pub fn current(&self) -> &OpenFile {
        &self.open[self.include_level()]
    }

    /// 0 in the main file.
    pub fn include_level(&self) -> usize {
        self.open.len() - 1
    }

    /// How many of the open files are headers.
    pub fn header_depth(&self) -> usize {
        self.open.iter().filter(|file| file.role == Role::Header).count()
    }

    pub fn main_file(&self) -> Option<FileId> {
        self.open.first().map(|file| file.id)
    }

    /// The folder of the file that is being read.
    pub fn folder(&self) -> &Path {
        self.current().folder()
    }

    pub fn note_missing(&mut self, header: &Header, unit: &mut Unit) {
        if self.awaits_generated_headers {
            self.dependencies.note_awaited(&header.name);
        } else {
            unit.report(self.missing(header, unit.dialect));
        }
    }

    /// A file's name as the program is to see it.
    pub fn public_name(&self, name: &str) -> String {
        crate::public_name(name, &self.path_prefixes).into_owned()
    }

    pub(super) fn places(&self, header: &Header, start: Start) -> impl Iterator<Item = Place<'_>> {
        self.search.places(header, self.folder(), start)
    }

    /// Tries each folder in turn, and tells `watch` of each attempt.
    pub fn find(&mut self, header: &Header, start: Start, mut watch: impl FnMut(&Attempt)) -> Option<Attempt> {
        let places = self.search.places(header, self.open[self.open.len() - 1].folder(), start);
        places.map(|place| self.search.attempt(place, &header.name)).find(|attempt| {
            watch(attempt);
            if attempt.kind != FolderKind::Own {
                self.dependencies.note_probe(&attempt.path, attempt.presence());
            }
            attempt.presence() == Presence::Present
        })
    }

    pub fn finds(&mut self, header: &Header, start: Start) -> bool {
        self.find(header, start, |_| {}).is_some()
    }
}

impl ReadError {
    pub fn about(&self, path: &Path, span: Span) -> Diagnostic {
        kinds::UNREADABLE_FILE.at(span, format!("cannot read `{}`: {self}", path.display()))
    }
}

impl Preprocessor {
    pub(crate) fn enter_main_file(&mut self, input: Input, options: &Options, unit: &mut Unit) {
        let reading = self.files.search.reading;
        let (source, path) = match input {
            Input::Path(path) => (Source::of_file(&path, reading), path),
            Input::Bytes { name, bytes } => (Source::of_bytes(bytes, reading), name.into()),
        };
        match source {
            Ok(source) => self.enter(Opening::unsearched(path, source, Role::Main, Provenance::User), unit),
            Err(error) => unit.report(error.about(&path, Span::NONE)),
        }
        unit.main_file = self.files.main_file();
        if let Some(main) = unit.main_file {
            self.record.main_file(main, unit);
            let searched = [&options.folders.quote, &options.folders.user].into_iter().flatten().map(PathBuf::as_path);
            self.files.layering =
                Layering::new(&options.modules, searched.chain([self.files.folder()]), reading, unit).map(Box::new);
        }
    }

    /// Makes the main file, of which nothing has been read yet, stop at `end`.
    pub(crate) fn cut_main_file(&mut self, end: Pos, unit: &mut Unit) {
        let main = self.files.current();
        let file = &unit.sources[main.id];
        let start = Source::of_text(file.text.physical()[..file.physical_offset(end)].to_owned());
        unit.sources.cut_file(main.id, start.text);
        self.lexer = Lexer::new(&unit.sources[main.id], &main.source.decoding);
    }

    /// The directive for `header` has led to `found`.
    pub(crate) fn check_layering(&mut self, header: &Header, found: &Path, unit: &mut Unit) {
        if let (Some(layering), Some(includer)) = (&mut self.files.layering, self.files.open.last())
            && !header.span.is_none()
        {
            layering.check(header, found, (includer.role != Role::Main).then_some(&includer.path), unit);
        }
    }

    /// Puts what is read before the main file on top of it: `predefined`, then `-D` and `-U`, then forced headers.
    pub(crate) fn enter_prelude(&mut self, predefined: String, options: &Options, unit: &mut Unit) {
        let command_line = predefined::command_line(&options.macros);
        for (name, text, provenance) in
            [("<command-line>", command_line, Provenance::User), ("<built-in>", predefined, Provenance::System)]
        {
            self.enter(Opening::unsearched(name.into(), Source::of_text(text), Role::Prelude, provenance), unit);
        }
        // The C library says in this header what the implementation as a whole provides.
        let library = Header { name: "stdc-predef.h".into(), delimiter: Delimiter::Angles, span: Span::NONE };
        let has_library =
            options.environment == Environment::Hosted && options.folders.own_headers == OwnHeaders::Searched;
        let library = (has_library && self.files.finds(&library, Start::Usual)).then_some(library);
        let forced = options.forced_includes.iter().map(|name| Header {
            name: name.clone(),
            delimiter: Delimiter::Quotes,
            span: Span::NONE,
        });
        self.files.forced = library.into_iter().chain(forced).collect();
    }

    /// Opens the `source` that `found` holds.
    pub(crate) fn enter_header(&mut self, header: &Header, found: Attempt, source: Arc<Source>, unit: &mut Unit) {
        // What a system header includes is the system's, wherever it is found.
        let is_inherited = unit.sources.is_system(header.span.start);
        let provenance = if is_inherited { Provenance::System } else { found.kind.provenance() };
        let included_at = (!header.span.is_none()).then(|| unit.sources.in_file(header.span));
        self.enter(
            Opening { path: found.path, source, role: Role::Header, provenance, included_at, next: found.next },
            unit,
        );
        self.record.change(Change::Enter, unit.sources[self.files.current().id].start, unit);
    }

    fn enter(&mut self, Opening { path, source, role, provenance, included_at, next }: Opening, unit: &mut Unit) {
        let Some(id) =
            unit.sources.add_file(path.to_string_lossy().into(), source.text.clone(), included_at, provenance)
        else {
            let message = "the files of this unit are larger than the limit of 2 GiB in all";
            return unit.report(kinds::LIMIT.at(included_at.unwrap_or(Span::NONE), message));
        };
        if let Some(identity) = source.identity {
            self.files.dependencies.note_read(identity, &path, provenance);
        }
        let outer = std::mem::replace(&mut self.lexer, Lexer::new(&unit.sources[id], &source.decoding));
        self.lexer.keeps_dollar_apart = self.form == crate::Form::Assembly;
        if role != Role::Prelude {
            self.record.file(id, &source, &mut self.lexer, unit);
        }
        self.lexer.peek(Reach::File, unit);
        let (first_token, outer_conditionals) = (self.lexer.pos(), self.conditionals.len());
        let started = unit.timeline.start();
        self.files.open.push(OpenFile {
            id,
            source,
            next,
            first_token,
            outer_conditionals,
            path,
            role,
            outer,
            started,
        });
    }

    /// Moves on from a file that has ended. Returns whether there is more to read.
    #[cold]
    pub(crate) fn leave_file(&mut self, unit: &mut Unit) -> bool {
        if unit.diagnostics.has_stopped() {
            return false;
        }
        self.close_conditionals(unit);
        if self.files.current().role == Role::Main {
            return false;
        }
        if self.files.include_level() == 1
            && let Some(header) = self.files.forced.pop_front()
        {
            self.include(&header, Start::Usual, unit);
            return true;
        }
        if let OpenFile { role: Role::Header, started, path, .. } = self.files.current() {
            unit.timeline.end(*started, "read a header", || path.display().to_string());
        }
        let change = if self.close_file() == Some(Role::Header) { Change::Return } else { Change::Rename };
        match self.files.current().role {
            Role::Prelude => self.record.change(change, Span::NONE.start, unit),
            Role::Main if change == Change::Rename => {
                self.record.change(change, unit.sources[self.files.current().id].start, unit)
            }
            Role::Main | Role::Header => self.record.change(change, self.next_line(), unit),
        }
        true
    }

    /// Closes every file, which completes their records.
    pub(crate) fn close_files(&mut self) {
        while self.close_file().is_some() {}
    }

    fn close_file(&mut self) -> Option<Role> {
        let file = self.files.open.pop()?;
        self.record.lexemes(file.id, std::mem::replace(&mut self.lexer, file.outer).take_record());
        Some(file.role)
    }

    /// The start of the line after a directive that has been read to its end.
    pub(crate) fn next_line(&self) -> Pos {
        self.lexer.pos() + 1
    }
}
