//! Source file inclusion (C17 6.10.2).

use rcc_diagnostics::limits::{FILES_ENTERED, NESTED_INCLUDES};
use rcc_lex::{PpKind, PpToken, Punct, Reach};
use rcc_source::Span;
use rcc_unit::Unit;

use super::{Obeyed, expected, report_extra};
use crate::files::{Delimiter, Header, SkipRule, Source, Start};
use crate::{Preprocessor, State, kinds};

impl Preprocessor {
    /// `# include header-name`
    pub(super) fn include_directive(&mut self, start: Start, unit: &mut Unit) -> Obeyed {
        let header = self.header(unit)?;
        report_extra(&self.collect(Self::expanded_out_of_line, unit), kinds::EXTRA_TOKENS, unit);
        self.include(&header, start, unit);
        Ok(())
    }

    /// `# include_next header-name` goes on with the search that found the current file.
    pub(super) fn include_next(&mut self, span: Span, unit: &mut Unit) -> Obeyed {
        if self.files.include_level() == 0 {
            unit.report(kinds::IGNORED_IN_MAIN_FILE.at(span, "in the main file, `#include_next` is just `#include`"));
        }
        self.include_directive(self.files.current().next, unit)
    }

    /// `<name>`, `"name"`, or macros that expand to one of them.
    pub(crate) fn header(&mut self, unit: &mut Unit) -> Obeyed<Header> {
        let is_from_file = self.rescan.peek(&mut self.state.macros).is_none() && self.reach == Reach::Line;
        let first = is_from_file
            .then(|| self.lexer.header_name(unit))
            .flatten()
            .unwrap_or_else(|| self.expanded_out_of_line(unit));
        let (written, span) = match first.kind {
            PpKind::HeaderName | PpKind::String => (first.text(&unit.names).to_owned(), first.span),
            PpKind::Punct(Punct::Less) => self.glue_header_name(first, unit)?,
            PpKind::Punct(Punct::Amp) if matches!(self.expanded_out_of_line(unit).text(&unit.names), "lt" | "quot") => {
                let error = kinds::MISSING_FILE.at(first.span, "this is HTML's way to write `<` or `\"`");
                return Err(error
                    .help("copy the code from the page as a browser shows it, not from its source")
                    .into());
            }
            // Without its header, the rest of the file would get advice to include it.
            _ if let Some(name) = first.text(&unit.names).strip_prefix('“').and_then(|it| it.strip_suffix('”')) => {
                let header = Header { name: name.into(), delimiter: Delimiter::Quotes, span: first.span };
                let error = expected("`\"file\"`", first, unit);
                if !self.files.finds(&header, Start::Usual) {
                    return Err(error);
                }
                unit.report(*error);
                return Ok(header);
            }
            _ => (String::new(), first.span),
        };
        let delimiter = match written.as_bytes() {
            [b'"', b'"'] | [b'<', b'>'] => {
                return Err(kinds::BAD_DIRECTIVE.at(span, "the name of the file is empty").into());
            }
            [b'"', ..] => Delimiter::Quotes,
            [b'<', ..] => Delimiter::Angles,
            _ => return Err(expected("`<file>` or `\"file\"`", first, unit)),
        };
        Ok(Header { name: written[1..written.len() - 1].into(), delimiter, span })
    }

    /// C17 6.10.2p4: the tokens from `<` to `>`, as one name.
    fn glue_header_name(&mut self, opening: PpToken, unit: &mut Unit) -> Obeyed<(String, Span)> {
        let mut name = String::from('<');
        loop {
            let token = self.expanded_out_of_line(unit);
            if token.is(Punct::Greater) {
                return Ok((name + ">", opening.span.to(token.span)));
            }
            if token.is_end() {
                return Err(expected("`>` after the name of the file", token, unit));
            }
            name.extend([if token.has_space_before() { " " } else { "" }, token.text(&unit.names)]);
        }
    }

    /// Finds `header` and starts to read it, unless it is known to have nothing more to give.
    pub(crate) fn include(&mut self, header: &Header, start: Start, unit: &mut Unit) {
        let mut view =
            self.record.includes.as_mut().and_then(|view| view.directive(header, self.files.header_depth(), unit));
        let found = self.files.find(header, start, |attempt| {
            if let Some(view) = &mut view {
                view.attempt(attempt);
            }
        });
        let Some(found) = found else { return self.files.note_missing(header, unit) };
        let source = match &found.outcome {
            Ok(source) => source.clone(),
            Err(error) => return unit.report(error.about(&found.path, header.span)),
        };
        let rule = reason_to_skip(&source, &self.state);
        if let (Some(rule), Some(view)) = (rule, view) {
            view.skipped(rule, unit);
        }
        self.check_layering(header, &found.path, unit);
        if rule.is_some() {
            return;
        }
        if self.files.header_depth() >= NESTED_INCLUDES {
            let error =
                kinds::LIMIT.at(header.span, format!("includes are nested deeper than the limit of {NESTED_INCLUDES}"));
            unit.report(error.help("a file that includes itself, directly or not, needs an include guard"));
        } else if unit.sources.files().len() >= FILES_ENTERED {
            unit.report(
                kinds::LIMIT
                    .at(header.span, format!("this unit includes files more often than the limit of {FILES_ENTERED}")),
            );
        } else {
            self.enter_header(header, found, source, unit);
        }
    }
}

fn reason_to_skip(source: &Source, state: &State) -> Option<SkipRule> {
    state.skip_rules.get(&source.identity?).copied().filter(|&rule| match rule {
        SkipRule::Once => true,
        SkipRule::Guard(name) => state.macros.is_defined(name),
    })
}
