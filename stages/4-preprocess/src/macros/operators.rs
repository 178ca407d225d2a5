//! `#`, which makes a string of tokens (C17 6.10.3.2), and `##`, which makes one token of two (6.10.3.3).

use rcc_encode::Literal;
use rcc_lex::{PpKind, PpToken, single_token, stray};
use rcc_source::Span;
use rcc_unit::Unit;

use super::is_placemarker;
use crate::directives::Obeyed;
use crate::views::Step;
use crate::{Preprocessor, kinds};

impl Preprocessor {
    pub(super) fn stringize(&mut self, tokens: &[PpToken], span: Span, unit: &mut Unit) -> Obeyed<PpToken> {
        self.charge(tokens.iter().map(|token| token.text(&unit.names).len()).sum())?;
        let text = &mut self.scratch.text;
        text.clear();
        text.push('"');
        let mut has_space = false;
        for &token in tokens {
            has_space |= token.has_space_before();
            if is_placemarker(token) {
                continue;
            }
            if std::mem::take(&mut has_space) && text.len() > 1 {
                text.push(' ');
            }
            let spelling = token.text(&unit.names);
            if matches!(token.kind, PpKind::String | PpKind::Character) || stray::open_quote(token, unit).is_some() {
                push_escaped(text, spelling);
            } else {
                text.push_str(spelling);
            }
        }
        text.push('"');
        single_token(text, span, unit).ok_or_else(|| {
            kinds::BAD_OPERAND
                .at(span, "`#` cannot make a string of this argument, because of a stray `\\` or `\"` in it")
                .into()
        })
    }

    /// Joins `tokens[right]` to the token before it.
    pub(super) fn paste(
        &mut self,
        tokens: &mut Vec<PpToken>,
        right: usize,
        operator: Span,
        depth: usize,
        unit: &mut Unit,
    ) -> Obeyed {
        let operands = [tokens[right - 1], tokens[right]];
        let pasted = match operands {
            [empty, other] | [other, empty] if is_placemarker(empty) => other,
            [first, second] => {
                self.scratch.text.clear();
                self.scratch.text.extend([first.text(&unit.names), second.text(&unit.names)]);
                self.charge(self.scratch.text.len())?;
                let Some(pasted) = single_token(&self.scratch.text, operator, unit) else {
                    // The assembler has tokens of its own, such as `.L1`.
                    if self.form == crate::Form::Assembly {
                        tokens[right].flags -= rcc_lex::Flags::SPACING;
                        return Ok(());
                    }
                    let (left, right) = (first.text(&unit.names), second.text(&unit.names));
                    let error = kinds::BAD_PASTE
                        .at(operator, format!("pasting `{left}` and `{right}` does not give one token"));
                    unit.report(error.help("tokens that only stand side by side need no `##`"));
                    return Ok(());
                };
                pasted
            }
        };
        self.trace(depth, operator, Step::Pasted { operands, pasted }, unit);
        tokens.remove(right);
        tokens[right - 1] = pasted.spaced(operands[0].flags);
        Ok(())
    }
}

fn push_escaped(literal: &mut String, text: &str) {
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\n' => literal.push_str("\\n"),
            '\r' => literal.push_str("\\r"),
            _ => literal.push(character),
        }
    }
}

/// The string literal whose value is `text`.
pub fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    push_escaped(&mut literal, text);
    literal + "\""
}

/// C17 6.10.9: the text of a string literal with only `\"` and `\\` undone.
pub fn destringize(literal: &str) -> String {
    Literal::new(literal)
        .map(|(_, written)| if matches!(written, "\\\"" | "\\\\") { &written[1..] } else { written })
        .collect()
}
