//! Stopping after the start of a unit, and going on from there in another run: phase 4's part in a precompiled header.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcc_lex::{Flags, Lexer, PpKind, Punct, Reach};
use rcc_source::{Pos, Span};
use rcc_unit::Unit;
use rcc_view::Request;
use serde::{Deserialize, Serialize};

use crate::files::{Identity, SkipRule};
use crate::{FileCache, FileRead, Input, Options, Preprocessor, Presence, State, kinds};

/// Where the part of a main file ends that a precompiled header stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Boundary {
    /// After the `#include` with this name.
    Include(PathBuf),
    /// After `#pragma hdrstop`.
    Pragma,
    /// After the `#include <...>` lines that the file starts with.
    LeadingIncludes,
}

/// A [`State`] that knows files by their paths, since an inode may change whenever its file is saved.
#[derive(Serialize, Deserialize)]
pub struct Suspended {
    state: State,
    files: Vec<(FileRead, Option<SkipRule>)>,
}

impl Suspended {
    /// Says what the relative paths are relative to, if that is no longer the current folder.
    pub fn anchor(&mut self, folder: &Path) {
        self.files.iter_mut().for_each(|(file, _)| file.path = folder.join(&file.path));
    }
}

impl Preprocessor {
    /// As [`Preprocessor::new`], but the main file ends at `boundary`.
    pub fn up_to(boundary: &Boundary, input: Input, options: &Options, cache: Arc<FileCache>, unit: &mut Unit) -> Self {
        let mut preprocessor = Preprocessor::resume(State::default(), input, options, cache, &Request::default(), unit);
        if let Some(end) = preprocessor.find(boundary, options, unit) {
            preprocessor.cut_main_file(end, unit);
            preprocessor.start(options, unit);
        }
        preprocessor
    }

    /// Each path at which a file has been looked for, if the [`Purpose`](crate::Purpose) is to precompile.
    pub fn probes(&self) -> impl Iterator<Item = (&Path, Presence)> {
        self.files.dependencies.probes()
    }

    pub fn suspend(&self) -> Suspended {
        let mut state = self.state.clone();
        let mut with_rule =
            |file: &FileRead| (file.clone(), Identity::of(&file.path).and_then(|it| state.skip_rules.remove(&it)));
        let files = self.files_read().iter().map(&mut with_rule).collect();
        Suspended { state, files }
    }

    /// Goes on with `input`, after its `boundary` if it has one. `options` hold only the macros and the forced headers that
    /// are new. Also gives the text that it has passed over.
    pub fn after(
        Suspended { state, files }: Suspended,
        input: Input,
        boundary: Option<&Boundary>,
        options: &Options,
        cache: Arc<FileCache>,
        request: &Request,
        unit: &mut Unit,
    ) -> (Self, Span) {
        let mut preprocessor = Preprocessor::resume(state, input, options, cache, request, unit);
        for (file, rule, identity) in
            files.iter().filter_map(|(file, rule)| Some((file, rule, Identity::of(&file.path)?)))
        {
            preprocessor.files.dependencies.note_read(identity, &file.path, file.provenance);
            preprocessor.state.skip_rules.extend(rule.map(|rule| (identity, rule)));
        }
        let mut passed = Span::NONE;
        if let Some(end) = boundary.and_then(|boundary| preprocessor.find(boundary, options, unit)) {
            passed = Span { start: unit.sources[preprocessor.files.current().id].start, end };
            while preprocessor.lexer.peek(Reach::File, unit).is_some() && preprocessor.lexer.pos() < end {
                preprocessor.lexer.next(Reach::File, unit);
            }
        }
        if !unit.diagnostics.has_stopped() {
            preprocessor.enter_prelude(String::new(), options, unit);
        }
        (preprocessor, passed)
    }

    /// The end of the boundary's line in the main file. `None` after an error.
    fn find(&self, boundary: &Boundary, options: &Options, unit: &mut Unit) -> Option<Pos> {
        let main = &unit.sources[self.files.main_file()?];
        let (mut lexer, mut end) = (Lexer::new(main, &self.files.current().source.decoding), main.start);
        if matches!(boundary, Boundary::Include(name) if options.precompiled_includes.contains(name)) {
            return Some(end);
        }
        while let Some(line) = next_line(&mut lexer, unit) {
            match (boundary, line) {
                (Boundary::Include(wanted), Line::Include(name)) if *wanted == Path::new(&name[1..name.len() - 1]) => {
                    return Some(lexer.pos());
                }
                (Boundary::Pragma, Line::StopWithName(span)) => {
                    let error =
                        kinds::MISSING_BOUNDARY.at(span, "a file's name after `#pragma hdrstop` is not supported");
                    unit.report(error.help("name the precompiled header with `/Fp`"));
                    return None;
                }
                (Boundary::Pragma, Line::Stop) => return Some(lexer.pos()),
                (Boundary::LeadingIncludes, Line::Include(name)) if name.starts_with('<') => end = lexer.pos(),
                (Boundary::LeadingIncludes, _) => break,
                _ => {}
            }
        }
        let missing = match boundary {
            Boundary::Include(name) => format!("#include \"{}\"", name.display()),
            Boundary::Pragma => "#pragma hdrstop".into(),
            Boundary::LeadingIncludes => return Some(end),
        };
        let message = format!("the precompiled part of this file is to end with `{missing}`, and it has no such line");
        unit.report(kinds::MISSING_BOUNDARY.at(end.span(), message));
        None
    }
}

enum Line {
    /// With its quotes or brackets.
    Include(String),
    Stop,
    StopWithName(Span),
    Other,
}

/// Reads a line without obeying it.
fn next_line(lexer: &mut Lexer, unit: &mut Unit) -> Option<Line> {
    let first = Some(lexer.next(Reach::File, unit)).filter(|token| token.kind != PpKind::End)?;
    let word = |lexer: &mut Lexer, unit: &mut Unit| {
        lexer.next(Reach::Line, unit).identifier().map(|it| unit.names[it].to_owned())
    };
    let is_directive = first.is(Punct::Hash) && first.flags.contains(Flags::LINE_START);
    let line = match is_directive.then(|| word(lexer, unit)).flatten().as_deref() {
        Some("include") => {
            lexer.header_name(unit).map_or(Line::Other, |name| Line::Include(name.text(&unit.names).into()))
        }
        Some("pragma") if word(lexer, unit).as_deref() == Some("hdrstop") => match lexer.next(Reach::Line, unit) {
            next if next.is_end() => Line::Stop,
            next => Line::StopWithName(next.span),
        },
        _ => Line::Other,
    };
    while !lexer.next(Reach::Line, unit).is_end() {}
    Some(line)
}
