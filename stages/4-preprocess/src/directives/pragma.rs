//! `#pragma` and `_Pragma` (C17 6.10.6, 6.10.9). Those that are not about preprocessing go on to the parser.

use rcc_diagnostics::Kind;
use rcc_lex::{Flags, PpKind, PpToken, Punct, Reach, tokenize};
use rcc_source::{Name, Provenance, Span};
use rcc_unit::Unit;

use super::line::string_value;
use super::{Obeyed, expected, report_extra};
use crate::files::SkipRule;
use crate::macros::{Ban, destringize};
use crate::preprocessor::span_of;
use crate::printer::Change;
use crate::{Preprocessor, kinds};

impl Preprocessor {
    /// `_Pragma ( string )`. Returns `name` where the operator has to wait.
    pub(crate) fn pragma_operator(&mut self, name: PpToken, unit: &mut Unit) -> Obeyed<Option<PpToken>> {
        // In an argument it takes effect on rescanning, as often as the body uses it.
        if self.rescan.nesting > 1 || self.reach == Reach::Line {
            return Ok(Some(name));
        }
        self.expect(Punct::LeftParen, unit)?;
        let string = self.expanded_out_of_line(unit);
        if string.kind != PpKind::String {
            return Err(expected("a string", string, unit));
        }
        self.expect(Punct::RightParen, unit)?;
        let tokens = tokenize(destringize(string.text(&unit.names)), name.span, unit);
        self.pragma(tokens, name.span, unit).map(|()| None)
    }

    /// Obeys the pragma that is introduced at `span`.
    pub(super) fn pragma(&mut self, tokens: Vec<PpToken>, span: Span, unit: &mut Unit) -> Obeyed {
        let word = |index: usize| tokens.get(index).map_or("", |token| token.text(&unit.names));
        match (word(0), word(1)) {
            ("once", _) => self.once(span, &tokens[1..], unit),
            ("push_macro", _) => self.state.macros.save(named_macro(&tokens, unit)?),
            ("pop_macro", _) => self.state.macros.restore(named_macro(&tokens, unit)?),
            ("GCC", "system_header") => self.system_header(span, unit),
            ("GCC", "poison") => self.poison(&tokens[2..], unit)?,
            ("GCC", "warning") => message(kinds::WARNING_DIRECTIVE, &tokens[1..], unit)?,
            ("GCC", "error") => message(kinds::ERROR_DIRECTIVE, &tokens[1..], unit)?,
            _ => self.pass_on(tokens, span),
        }
        Ok(())
    }

    fn pass_on(&mut self, mut tokens: Vec<PpToken>, span: Span) {
        let end = PpToken::unspelled(PpKind::PragmaEnd, span_of(&tokens, span).end.span());
        if let Some(first) = tokens.first_mut() {
            *first = first.spaced(Flags::SPACE_BEFORE);
        }
        tokens.insert(0, PpToken::unspelled(PpKind::PragmaStart, span));
        tokens.push(end);
        self.rescan.push_final(tokens);
    }

    fn once(&mut self, span: Span, extra: &[PpToken], unit: &mut Unit) {
        if self.files.include_level() == 0 {
            unit.report(
                kinds::IGNORED_IN_MAIN_FILE.at(span, "`#pragma once` belongs in a header, not in the main file"),
            );
        }
        report_extra(extra, kinds::EXTRA_TOKENS, unit);
        self.state.skip_rules.extend(self.files.current().source.identity.map(|identity| (identity, SkipRule::Once)));
    }

    fn system_header(&mut self, span: Span, unit: &mut Unit) {
        if self.files.include_level() == 0 {
            return unit.report(
                kinds::IGNORED_IN_MAIN_FILE.at(span, "`#pragma GCC system_header` is ignored in the main file"),
            );
        }
        let (_, line) = unit.sources[self.files.current().id].presumed(self.next_line());
        self.mark(line, None, Some(Provenance::System), Change::Rename, unit);
    }

    fn poison(&mut self, names: &[PpToken], unit: &Unit) -> Obeyed {
        for &token in names {
            let name = token.identifier().ok_or_else(|| expected("an identifier", token, unit))?;
            self.state.macros.undefine(name);
            self.state.macros.binding_mut(name).ban = Some(Ban::Poisoned);
        }
        Ok(())
    }
}

/// The string in `word "string"` or `word ( "string" )`.
fn string_operand(tokens: &[PpToken], unit: &mut Unit) -> Obeyed<String> {
    let string = match *tokens {
        [_, string] => Some(string),
        [_, opening, string, closing] if opening.is(Punct::LeftParen) && closing.is(Punct::RightParen) => Some(string),
        _ => None,
    };
    match string {
        Some(string) if string.kind == PpKind::String => Ok(string_value(string, unit)),
        _ => {
            let message = format!("`{0}` takes one string, as in `{0}(\"text\")`", tokens[0].text(&unit.names));
            Err(kinds::BAD_DIRECTIVE.at(span_of(tokens, Span::NONE), message).into())
        }
    }
}

fn named_macro(tokens: &[PpToken], unit: &mut Unit) -> Obeyed<Name> {
    string_operand(tokens, unit).map(|name| unit.names.intern(&name))
}

fn message(kind: &'static Kind, tokens: &[PpToken], unit: &mut Unit) -> Obeyed {
    string_operand(tokens, unit).map(|text| unit.report(kind.at(span_of(tokens, Span::NONE), text)))
}
