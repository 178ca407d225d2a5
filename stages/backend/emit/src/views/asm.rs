//! The `asm` view: the text of `-S`, with each source line above the instructions that come from it.

use std::fmt::Display;

use rcc_source::{FileId, SourceMap, Span};
use rcc_view::{Role, Row, Style, ViewBuilder};

use super::Subject;
use super::machine::{Variables, commented};
use crate::assembly::{LabelScope, LineKind, Page, Printer};
use crate::section::Content;

const LONGEST_QUOTE: usize = 100;

struct Rows<'a> {
    view: &'a mut ViewBuilder,
    sources: &'a SourceMap,
    variables: Variables,
    /// The row that is being written, with its comment.
    open: Option<(Row, Option<String>)>,
    quoted: Option<(FileId, u32)>,
}

impl Rows<'_> {
    fn close(&mut self) {
        if let Some((row, comment)) = self.open.take() {
            self.view.push(commented(row, comment));
        }
    }

    fn quote_source(&mut self, span: Span) {
        let pos = self.sources.used_at(span.start);
        let Some(file) = self.sources.file_at(pos) else { return };
        let line = self.sources[file].physical_line(pos);
        if self.quoted.replace((file, line)) != Some((file, line)) {
            let text = self.sources[file].text.line(line).trim();
            let (shown, rest) = text.split_at(text.floor_char_boundary(LONGEST_QUOTE));
            let row = Row::new(1).at(span).text(Style::Faint, format_args!("# {line}:")).word(Style::Plain, shown);
            self.view.push(if rest.is_empty() { row } else { row.text(Style::Faint, "…") });
        }
    }
}

impl Page for Rows<'_> {
    const LABELS: LabelScope = LabelScope::Function;

    fn line(&mut self, kind: LineKind, head: &dyn Display, span: Span) {
        self.close();
        let indented = Row::new(2).at(span).text(Style::Keyword, head).column(Style::Plain, "");
        self.open = match kind {
            LineKind::Label => Some((Row::new(1).at(span).text(Style::Label, format_args!("{head}:")), None)),
            LineKind::Instruction(inst) => {
                self.quote_source(span);
                Some((indented, self.variables.touched_by(inst)))
            }
            LineKind::Directive => Some((indented, None)),
            LineKind::Bookkeeping => None,
        };
    }

    fn operand(&mut self, style: Style, text: &dyn Display) {
        if let Some((row, _)) = &mut self.open {
            *row = std::mem::take(row).text(style, text);
        }
    }
}

impl Subject<'_> {
    pub(super) fn asm(&self, view: &mut ViewBuilder) {
        let sources = &self.unit.sources;
        let page = Rows { view, sources, variables: Variables::default(), open: None, quoted: None };
        let mut printer = Printer { module: self.module, options: self.options, page, span: Span::NONE };
        if self.request.function.is_none() {
            printer.file_scope_assembly();
            printer.page.close();
        }
        for section in self.sections {
            // Functions have their own headings, and everyone knows where they go.
            if section.name != ".text" && section.group.is_none() {
                printer.page.view.push(
                    Row::new(0).role(Role::Heading).text(Style::Keyword, "section").word(Style::Label, &section.name),
                );
            }
            for item in section.items.iter().filter(|item| self.shows(item)) {
                if printer.page.view.folds(sources, item.span.start, 0, "definition") {
                    continue;
                }
                if let Content::Code(code) = item.content {
                    printer.page.view.push(self.heading(code));
                    (printer.page.variables, printer.page.quoted) = (self.variables(code), None);
                }
                printer.item(item);
                printer.page.close();
            }
        }
        if self.request.function.is_none() {
            printer.unplaced_symbols(self.sections);
            printer.page.close();
        }
    }
}
