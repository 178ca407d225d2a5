//! Entering a file and leaving it again, which hands the lexer from one open file to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcc_diagnostics::Diagnostic;
use rcc_lex::{Lexer, Reach};
use rcc_source::{Pos, Provenance, Span};
use rcc_unit::Unit;

use super::cache::ReadError;
use super::stack::{OpenFile, Role};
use super::{Attempt, Delimiter, Header, Source, Start};
use crate::modules::Layering;
use crate::printer::Change;
use crate::{Environment, Input, Options, OwnHeaders, Preprocessor, kinds, predefined};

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
