//! What is recorded while phases 1 to 4 run, if anyone is looking.

mod conditionals;
mod includes;
mod macros;
mod preprocessed;

use std::sync::Arc;

pub use conditionals::Decision;
pub use macros::Step;
use rcc_lex::{Lexeme, Lexer};
use rcc_source::{FileId, Pos, Span, UnitId};
use rcc_unit::Unit;
use rcc_view::{Folding, Request, View, ViewBuilder, ViewInfo};

use self::conditionals::{CONDITIONALS, ConditionalsView};
use self::includes::{INCLUDES, IncludesView};
use self::macros::{MACROS, MacrosView};
use self::preprocessed::{PREPROCESSED, preprocessed_view};
use crate::files::Source;
use crate::macros::Emitted;
use crate::printer::{Change, Printer};

pub static VIEWS: &[&ViewInfo] = &[&PREPROCESSED, &MACROS, &INCLUDES, &CONDITIONALS];

pub struct Record {
    request: Request,
    /// For phases 1 and 2, each at its first reading.
    files: Option<Vec<(FileId, Arc<Source>)>>,
    lexemes: Option<Vec<(FileId, Vec<Lexeme>)>>,
    pub printer: Option<Printer>,
    pub macros: Option<MacrosView>,
    pub includes: Option<IncludesView>,
    pub conditionals: Option<ConditionalsView>,
    /// Whether [`Record::output`] has anything to do.
    pub follows_output: bool,
}

impl Record {
    pub fn new(request: &Request, unit: UnitId) -> Self {
        let builder = |info| request.wants(info).then(|| ViewBuilder::new(info, unit, request.folding));
        Record {
            request: request.clone(),
            files: (request.wants(&rcc_charset::CHARS) || request.wants(&rcc_splice::SPLICES)).then(Vec::new),
            lexemes: request.wants(&rcc_lex::PP_TOKENS).then(Vec::new),
            printer: None,
            macros: builder(&MACROS).map(MacrosView::new),
            includes: builder(&INCLUDES).map(IncludesView),
            conditionals: builder(&CONDITIONALS).map(ConditionalsView),
            follows_output: request.wants(&MACROS),
        }
    }

    pub fn main_file(&mut self, main: FileId, unit: &Unit) {
        if self.request.wants(&PREPROCESSED) {
            self.start_printing(Some(main), unit);
        }
        if let Some(includes) = &mut self.includes {
            includes.main_file(&unit.sources[main]);
        }
    }

    pub fn start_printing(&mut self, main: Option<FileId>, unit: &Unit) {
        if let (None, Some(main)) = (&self.printer, main) {
            self.printer.insert(Printer::default()).change(Change::Rename, unit.sources[main].start, unit);
            self.follows_output = true;
        }
    }

    /// A file is opened, and `lexer` is about to read it.
    pub fn file(&mut self, id: FileId, source: &Arc<Source>, lexer: &mut Lexer, unit: &Unit) {
        let is_shown = || !is_hidden(unit.sources[id].start, self.request.folding, unit);
        if let Some(files) = &mut self.files
            && is_shown()
            && !files.iter().any(|(_, earlier)| Arc::ptr_eq(earlier, source))
        {
            files.push((id, source.clone()));
        }
        if self.lexemes.is_some() && is_shown() {
            lexer.start_recording();
        }
    }

    pub fn lexemes(&mut self, id: FileId, lexemes: Vec<Lexeme>) {
        if let Some(files) = &mut self.lexemes {
            files.push((id, lexemes));
        }
    }

    pub fn change(&mut self, change: Change, pos: Pos, unit: &Unit) {
        if let Some(printer) = &mut self.printer {
            printer.change(change, pos, unit);
        }
    }

    pub fn output(&mut self, Emitted { token, site }: Emitted, unit: &Unit) {
        if let Some(printer) = &mut self.printer {
            printer.token(token, site, unit);
        }
        if let (Some(macros), Some(_)) = (&mut self.macros, site) {
            macros.output(token);
        }
    }

    pub fn finish(self, unit: &Unit) -> Vec<View> {
        let Record { request, files, lexemes, printer, macros, includes, conditionals, .. } = self;
        let (files, folding) = (files.unwrap_or_default(), request.folding);
        let chars = request.wants(&rcc_charset::CHARS).then(|| {
            let decodings: Vec<_> = files.iter().map(|(id, source)| (*id, &source.decoding)).collect();
            rcc_charset::chars_view(&decodings, &unit.sources, unit.id, folding)
        });
        let splices = request.wants(&rcc_splice::SPLICES).then(|| {
            let ids: Vec<_> = files.iter().map(|&(id, _)| id).collect();
            rcc_splice::splices_view(&ids, &unit.sources, unit.id, folding)
        });
        let pp_tokens = lexemes.map(|mut files| {
            files.sort_by_key(|&(id, _)| id);
            rcc_lex::pp_tokens_view(&files, folding, unit)
        });
        let preprocessed =
            request.wants(&PREPROCESSED).then(|| preprocessed_view(printer.unwrap_or_default(), folding, unit));
        let macros = macros.map(|macros| macros.finish(unit));
        let (includes, conditionals) = (includes.map(|view| view.0.finish()), conditionals.map(|view| view.0.finish()));
        [chars, splices, pp_tokens, preprocessed, macros, includes, conditionals].into_iter().flatten().collect()
    }
}

/// What the system puts before every program is not even worth a summary line, unless the system is unfolded.
fn is_hidden(pos: Pos, folding: Folding, unit: &Unit) -> bool {
    let sources = &unit.sources;
    let is_the_systems = pos.span().is_none() || sources.is_system(pos);
    let is_before_main = || {
        sources.file_at(pos) != Some(FileId::at(0))
            && sources.include_chain(pos).all(|span| sources.is_system(span.start))
    };
    folding == Folding::Folded && is_the_systems && is_before_main()
}

/// Whether the thing at `pos` gets no rows in `view`, though it may be counted as a `noun`.
fn folds(view: &mut ViewBuilder, pos: Pos, depth: usize, noun: &'static str, unit: &Unit) -> bool {
    is_hidden(pos, view.folding(), unit) || view.folds(&unit.sources, pos, depth, noun)
}

/// `file.c:12`
fn place(span: Span, unit: &Unit) -> String {
    unit.sources
        .location(span.start)
        .map_or_else(String::new, |location| format!("{}:{}", location.file, location.line))
}
