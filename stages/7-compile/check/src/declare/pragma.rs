//! The pragmas that phase 4 leaves to the compiler. An unknown one is ignored (C17 6.10.6).

use rcc_diagnostics::Setting;
use rcc_lex::number::{self, Number};
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::Span;
use rcc_tree::Align;

use crate::{Checker, Identifier, kinds};

impl Checker<'_> {
    /// Takes the tokens after `#pragma`.
    pub fn pragma(&mut self, tokens: &[PpToken], span: Span) {
        if self.obey(tokens, span).is_none() {
            self.report(kinds::BAD_PRAGMA.at(span, "this pragma is not well formed, and is ignored"));
        }
    }

    /// `None` if a known pragma is not well formed.
    fn obey(&mut self, tokens: &[PpToken], span: Span) -> Option<()> {
        let words: Vec<String> = tokens.iter().map(|token| token.text(&self.unit.names).to_owned()).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let identifier = |index: usize| Identifier { name: tokens[index].spelling, span: tokens[index].span };
        let is_name = |index: usize| tokens[index].kind == PpKind::Identifier;
        match words[..] {
            ["pack", "(", .., ")"] => self.pack(&tokens[2..tokens.len() - 1])?,
            ["weak", _] if is_name(1) => self.file.weak_names.push((identifier(1), None)),
            ["weak", _, "=", _] if is_name(1) && is_name(3) => {
                self.file.weak_names.push((identifier(1), Some(identifier(3))))
            }
            ["GCC", "visibility", "push", "(", _, ")"] if is_name(4) => {
                let visibility = self.visibility(identifier(4))?;
                self.file.visibilities.push(visibility);
            }
            ["GCC", "visibility", "pop"] => self.file.visibilities.pop().map(drop)?,
            ["GCC", "diagnostic", ref rest @ ..] => self.diagnostic_pragma(rest)?,
            [name @ ("redefine_extname" | "scalar_storage_order" | "ms_struct"), ..] => {
                self.refuse(span, &format!("`#pragma {name}`"));
            }
            ["pack" | "weak", ..] | ["GCC", "visibility", ..] => return None,
            _ => {}
        }
        Some(())
    }

    /// `pack ( )`, `pack ( n )`, `pack ( push [, name] [, n] )` or `pack ( pop [, name] )`
    fn pack(&mut self, arguments: &[PpToken]) -> Option<()> {
        let arguments: Vec<PpToken> = arguments.iter().copied().filter(|token| !token.is(Punct::Comma)).collect();
        let action = arguments.first().and_then(|token| token.identifier()).map(|name| self.text(name));
        let label = arguments.get(1).and_then(|token| token.identifier());
        let alignment = match arguments.last().filter(|token| token.kind == PpKind::Number) {
            Some(token) => Some(self.pack_alignment(*token)?),
            None => None,
        };
        match action {
            None if arguments.len() == usize::from(alignment.is_some()) => self.file.packing = alignment.flatten(),
            Some("push") => {
                self.file.pushed_packings.push((label, self.file.packing));
                self.file.packing = alignment.unwrap_or(self.file.packing);
            }
            Some("pop") if alignment.is_none() => {
                let index =
                    self.file.pushed_packings.iter().rposition(|&(pushed, _)| label.is_none() || pushed == label)?;
                self.file.packing = self.file.pushed_packings.drain(index..).next()?.1;
            }
            _ => return None,
        }
        Some(())
    }

    /// The ceiling that a number sets, where 0 is none.
    fn pack_alignment(&self, number: PpToken) -> Option<Option<Align>> {
        match number::read(self.text(number.spelling)) {
            Ok(Number::Integer(integer)) if integer.value == 0 => Some(None),
            Ok(Number::Integer(integer)) if integer.value <= 16 => Align::new(integer.value as u64).map(Some),
            _ => None,
        }
    }

    fn diagnostic_pragma(&mut self, words: &[&str]) -> Option<()> {
        let diagnostics = &mut self.unit.diagnostics;
        match *words {
            ["push"] => diagnostics.push_settings(),
            ["pop"] => diagnostics.pop_settings(),
            [level, option] => {
                let settings = [("ignored", Setting::Off), ("warning", Setting::NeverError), ("error", Setting::Error)];
                let (_, setting) = settings.into_iter().find(|&(word, _)| word == level)?;
                diagnostics.set(option.strip_prefix("\"-W")?.strip_suffix('"')?, setting);
            }
            _ => return None,
        }
        Some(())
    }
}
