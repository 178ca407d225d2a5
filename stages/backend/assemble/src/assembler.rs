//! The assembler's state, and the order of its work.

use hashbrown::HashMap;
use rcc_diagnostics::Diagnostic;
use rcc_source::Span;

use crate::expression::Expr;
use crate::listing::Record;
use crate::macros::Macros;
use crate::section::Sections;
use crate::statement::is_name_part;
use crate::symbol::{Meaning, SymbolId, Symbols};
use crate::syntax::{Syntax, unquoted};
use crate::unwind::Frames;
use crate::{ASSEMBLY_WARNING, Assembled, BAD_ASSEMBLY, Options, Outcome, Statement};

pub struct Assembler<'a> {
    pub options: &'a Options,
    pub syntax: Syntax,
    pub symbols: Symbols,
    pub sections: Sections,
    pub macros: Macros,
    pub frames: Frames,
    /// The bytes of the instructions that name no symbol, by their text. Compilers repeat themselves.
    pub encoded: HashMap<Box<str>, Box<[u8]>>,
    pub file_name: Option<String>,
    pub has_dropped_lines: bool,
    /// By `.include` and `.incbin`.
    pub files_read: Vec<std::path::PathBuf>,
    pub records: Vec<Record>,
    /// That of the present statement.
    pub span: Span,
    report: &'a mut dyn FnMut(Diagnostic),
    has_errors: bool,
}

impl<'a> Assembler<'a> {
    pub fn new(options: &'a Options, report: &'a mut dyn FnMut(Diagnostic)) -> Self {
        Assembler {
            options,
            syntax: Syntax::Att,
            symbols: Symbols::default(),
            sections: Sections::new(),
            macros: Macros::default(),
            frames: Frames::default(),
            encoded: HashMap::new(),
            file_name: None,
            has_dropped_lines: false,
            files_read: Vec::new(),
            records: Vec::new(),
            span: Span::NONE,
            report,
            has_errors: false,
        }
    }

    /// Carries out a label, an assignment, a directive or an instruction.
    pub fn execute(&mut self, statement: &Statement) -> Outcome {
        let (text, start) = (&*statement.text, self.sections.here());
        let (word, rest) = statement.first_word();
        let name = text.trim_start_matches(is_name_part);
        if let Some(label) = text.strip_suffix(':').filter(|label| !label.contains(' ') || label.starts_with('"')) {
            self.label(label.trim_end())?;
        } else if let Some(value) = name.trim_start().strip_prefix('=') {
            self.directive(".set", &format!("{},{value}", &text[..text.len() - name.len()]))?;
        } else if word.starts_with('.') {
            self.directive(&word.to_ascii_lowercase(), rest)?;
        } else {
            self.instruction(text)?;
        }
        self.records.push(Record { statement: statement.clone(), start, end: self.sections.here() });
        Ok(())
    }

    fn label(&mut self, name: &str) -> Outcome {
        let symbol = match name.parse() {
            Ok(number) => self.symbols.define_numbered(number, self.span),
            Err(_) => self.symbol(&unquoted(name)?),
        };
        self.symbols.define(symbol, Meaning::Label(self.sections.here()), self.span)
    }

    pub fn symbol(&mut self, name: &str) -> SymbolId {
        self.symbols.named(name, self.span)
    }

    /// A label with no name, at the present position.
    pub fn mark(&mut self) -> SymbolId {
        self.symbols.anonymous(Meaning::Label(self.sections.here()), self.span)
    }

    /// The value of an expression that must be known by now.
    pub fn constant(&self, expr: &Expr) -> Outcome<i64> {
        self.evaluate(expr)?.number().ok_or_else(|| "this must be a number that is known here".into())
    }

    pub fn fail(&mut self, span: Span, message: String) {
        self.has_errors = true;
        (self.report)(BAD_ASSEMBLY.at(span, message));
    }

    pub fn warn(&mut self, message: &str) {
        (self.report)(ASSEMBLY_WARNING.at(self.span, message));
    }

    /// Each step runs only if those before it found no error.
    pub fn finish(mut self) -> Option<Assembled> {
        self.symbols.apply_weak_references();
        self.symbols.apply_versions();
        let steps = [Self::check_frames, Self::lay_out, Self::add_unwind_table, Self::apply_fixups];
        for step in steps {
            (!self.has_errors).then(|| step(&mut self))?;
        }
        let object = (!self.has_errors).then(|| self.write_object())?;
        let object = object.map_err(|(span, message)| self.fail(span, message)).ok()?;
        let files_read = std::mem::take(&mut self.files_read);
        Some(Assembled { object, files_read, listing: self.into_listing() })
    }
}
