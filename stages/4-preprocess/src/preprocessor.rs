//! The preprocessor's parts, and the loop that makes one token.

use std::io;
use std::sync::Arc;

use rcc_lex::{Flags, Lexer, PpKind, PpToken, Punct, Reach};
use rcc_source::Span;
use rcc_unit::Unit;
use rcc_view::{Request, View};
use serde::{Deserialize, Serialize};

use crate::directives::Conditional;
use crate::files::{Files, SkipRules};
use crate::macros::{Clock, Macros, Rescan, Scratch, Words};
use crate::printer::{LineKind, Printer};
use crate::views::Record;
use crate::{FileCache, FileRead, Form, Input, Options, Output, Purpose, predefined};

/// All that one file leaves behind for the next. With the unit's names and source map, it can be written out, read
/// back and given to [`Preprocessor::resume`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) macros: Macros,
    pub(crate) skip_rules: SkipRules,
    /// The next value of `__COUNTER__`.
    pub(crate) counter: u64,
}

pub struct Preprocessor {
    pub(crate) state: State,
    pub(crate) form: Form,
    pub(crate) purpose: Purpose,
    /// Reads the innermost open file.
    pub(crate) lexer: Lexer,
    /// `Line` while a directive is being obeyed.
    pub(crate) reach: Reach,
    pub(crate) files: Files,
    /// The `#if`s that are open, outermost first.
    pub(crate) conditionals: Vec<Conditional>,
    /// The tokens that come before the lexer's.
    pub(crate) rescan: Rescan,
    pub(crate) scratch: Scratch,
    pub(crate) words: Words,
    pub(crate) clock: Clock,
    pub(crate) record: Record,
}

impl Preprocessor {
    /// Opens the main file. If that fails, the error is reported to `unit` and there are no tokens.
    pub fn new(input: Input, options: &Options, cache: Arc<FileCache>, request: &Request, unit: &mut Unit) -> Self {
        let mut preprocessor = Preprocessor::resume(State::default(), input, options, cache, request, unit);
        preprocessor.start(options, unit);
        preprocessor
    }

    /// Defines what is there before the first line.
    pub(crate) fn start(&mut self, options: &Options, unit: &mut Unit) {
        if matches!(options.form, Form::Source | Form::Assembly) && !unit.diagnostics.has_stopped() {
            self.state.macros.define_builtins(&mut unit.names);
            self.enter_prelude(predefined::definitions(options, unit.dialect), options, unit);
        }
    }

    /// Goes on with `input` where an earlier preprocessor stopped, so nothing is predefined again.
    pub fn resume(
        state: State,
        input: Input,
        options: &Options,
        cache: Arc<FileCache>,
        request: &Request,
        unit: &mut Unit,
    ) -> Self {
        let mut preprocessor = Preprocessor {
            state,
            form: options.form,
            purpose: options.purpose,
            lexer: Lexer::default(),
            reach: Reach::File,
            files: Files::new(options, cache, unit.dialect),
            conditionals: Vec::new(),
            rescan: Rescan::default(),
            scratch: Scratch::default(),
            words: Words::new(&mut unit.names),
            clock: Clock::default(),
            record: Record::new(request, unit.id),
        };
        preprocessor.state.macros.reserve(preprocessor.words);
        preprocessor.enter_main_file(input, options, unit);
        preprocessor
    }

    /// The next token of the unit. After the last one, or a fatal error, it is `End` for ever.
    #[inline(always)]
    pub fn next(&mut self, unit: &mut Unit) -> PpToken {
        loop {
            let token = self.expanded(unit);
            if token.is_end() && self.leave_file(unit) {
                continue;
            }
            if self.record.follows_output {
                self.record.output(self.rescan.emitted(token), unit);
            }
            return token;
        }
    }

    /// Preprocesses the rest of the unit, and writes it as text.
    pub fn print(&mut self, output: Output, out: &mut dyn io::Write, unit: &mut Unit) -> io::Result<()> {
        if output != Output::Definitions {
            self.record.start_printing(self.files.main_file(), unit);
        }
        while !self.next(unit).is_end() {}
        match self.record.printer.as_mut().filter(|_| output != Output::Definitions) {
            Some(printer) => printer.write(output, out),
            None => out.write_all(self.state.macros.listing(&unit.names).as_bytes()),
        }
    }

    /// Preprocesses the rest of the unit, and gives each line that has tokens, with the source that it comes from.
    pub fn lines(&mut self, unit: &mut Unit) -> impl Iterator<Item = (&str, Span)> {
        self.record.start_printing(self.files.main_file(), unit);
        while !self.next(unit).is_end() {}
        let lines = self.record.printer.iter_mut().flat_map(Printer::lines);
        lines.filter(|&(_, kind, _)| kind == LineKind::Tokens).map(|(text, _, span)| (text.trim_end(), span))
    }

    /// The files on disk that have been read so far, each once, with the main file first.
    pub fn files_read(&self) -> &[FileRead] {
        self.files.dependencies.read()
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The requested views of phases 1 to 4.
    pub fn finish(mut self, unit: &Unit) -> Vec<View> {
        self.close_files();
        self.record.finish(unit)
    }

    /// The next token once macros are replaced. `End` ends a file, a directive or an argument.
    ///
    /// Calls from here and from [`Preprocessor::unexpanded`] get only parts of the token, so it can stay in registers.
    #[inline(always)]
    pub(crate) fn expanded(&mut self, unit: &mut Unit) -> PpToken {
        loop {
            let token = self.unexpanded(unit);
            let Some(id) = self.state.macros.invoked_by(token) else { return token };
            if let Some(token) = self.replace(id, token.span, token.flags, unit) {
                return token;
            }
        }
    }

    /// The next token once directives are obeyed.
    #[inline(always)]
    pub(crate) fn unexpanded(&mut self, unit: &mut Unit) -> PpToken {
        loop {
            if unit.diagnostics.has_stopped() {
                return PpToken::unspelled(PpKind::End, self.lexer.pos().span());
            }
            if !self.rescan.is_idle()
                && let Some(token) = self.reread(unit)
            {
                return token;
            }
            let mut token = self.lexer.next(self.reach, unit);
            if token.is(Punct::Hash) && token.flags.contains(Flags::LINE_START) {
                self.directive(token.span, unit);
                continue;
            }
            self.check_usable(token, unit);
            token.flags |= self.rescan.take_spacing();
            return token;
        }
    }

    /// [`Preprocessor::expanded`] for the callers that are too rare to deserve a copy of it.
    #[inline(never)]
    pub(crate) fn expanded_out_of_line(&mut self, unit: &mut Unit) -> PpToken {
        self.expanded(unit)
    }

    /// [`Preprocessor::unexpanded`], likewise.
    #[inline(never)]
    pub(crate) fn unexpanded_out_of_line(&mut self, unit: &mut Unit) -> PpToken {
        self.unexpanded(unit)
    }

    /// The next token of a directive, straight from the file.
    #[inline(never)]
    pub(crate) fn on_line(&mut self, unit: &mut Unit) -> PpToken {
        self.lexer.next(Reach::Line, unit)
    }

    /// All that `read` gives before `End`.
    pub(crate) fn collect(&mut self, read: fn(&mut Self, &mut Unit) -> PpToken, unit: &mut Unit) -> Vec<PpToken> {
        std::iter::repeat_with(|| read(self, unit)).take_while(|token| !token.is_end()).collect()
    }
}

/// From the first of `tokens` to the last, or `otherwise`.
pub(crate) fn span_of(tokens: &[PpToken], otherwise: Span) -> Span {
    tokens.first().zip(tokens.last()).map_or(otherwise, |(first, last)| first.span.to(last.span))
}
