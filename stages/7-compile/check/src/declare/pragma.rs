//! The pragmas that phase 4 leaves to the compiler. An unknown one is ignored (C17 6.10.6).

use rcc_diagnostics::{Pragma, Setting};
use rcc_lex::number::{self, Number};
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::{Name, Span};
use rcc_tree::{Align, NamespaceId, Owner, Visibility};
use serde::{Deserialize, Serialize};

use crate::{Checker, Identifier, kinds};

/// What the pragmas so far say about the declarations to come.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pragmas {
    /// No member is aligned more strictly.
    pub packing: Option<Align>,
    pushed_packings: Vec<(Option<Name>, Option<Align>)>,
    /// Innermost last.
    pub visibilities: Vec<Visibility>,
    /// From the attribute on each namespace's latest opening, which acts as a pragma inside it.
    pub of_namespaces: rcc_source::Table<NamespaceId, Visibility>,
}

impl Checker<'_> {
    /// The visibility that a new member of `owner` has with no attribute of its own. A class's members follow the class.
    pub(crate) fn visibility_in(&self, owner: Owner) -> Visibility {
        let (pragmas, Owner::Namespace(_)) = (&self.file.pragmas, owner) else { return Visibility::Unstated };
        let of_namespace = |owner| if let Owner::Namespace(id) = owner { pragmas.of_namespaces.get(id) } else { None };
        let mut stated =
            pragmas.visibilities.last().into_iter().chain(self.tree.owners(owner).filter_map(of_namespace));
        stated.find(|&&it| it != Visibility::Unstated).copied().unwrap_or_default()
    }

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
            ["weak", _] if is_name(1) => self.file.aliases.weak_names.push((identifier(1), None)),
            ["weak", _, "=", _] if is_name(1) && is_name(3) => {
                self.file.aliases.weak_names.push((identifier(1), Some(identifier(3))))
            }
            ["GCC", "visibility", "push", "(", _, ")"] if is_name(4) => {
                let visibility = self.visibility(identifier(4))?;
                self.file.pragmas.visibilities.push(visibility);
            }
            ["GCC", "visibility", "pop"] => self.file.pragmas.visibilities.pop().map(drop)?,
            ["GCC", "optimize", ref options @ ..] => self.tree.waivers.heed(&options.join(" "), span),
            ["GCC", "diagnostic", ref rest @ ..] => self.diagnostic_pragma(rest, span)?,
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
        let action = arguments.first().and_then(|token| token.identifier()).map(|name| &self.unit.names[name]);
        let label = arguments.get(1).and_then(|token| token.identifier());
        let number = arguments.last().filter(|token| token.kind == PpKind::Number);
        let pragmas = &mut self.file.pragmas;
        match (action, number) {
            (None, _) if arguments.len() == usize::from(number.is_some()) => pragmas.packing = None,
            (Some("push"), _) => pragmas.pushed_packings.push((label, pragmas.packing)),
            (Some("pop"), None) => {
                let index =
                    pragmas.pushed_packings.iter().rposition(|&(pushed, _)| label.is_none() || pushed == label)?;
                pragmas.packing = pragmas.pushed_packings.drain(index..).next()?.1;
            }
            _ => return None,
        }
        match number.map(|token| number::read(&self.unit.names[token.spelling])) {
            None => {}
            Some(Ok(Number::Integer(bytes))) if matches!(bytes.value, 0 | 1 | 2 | 4 | 8 | 16) => {
                pragmas.packing = Align::new(bytes.value as u64);
            }
            Some(_) => return None,
        }
        Some(())
    }

    fn diagnostic_pragma(&mut self, words: &[&str], span: Span) -> Option<()> {
        let mut obey = |pragma| self.unit.diagnostics.obey(span.start, pragma);
        match *words {
            ["push"] => obey(Pragma::Push),
            ["pop"] => obey(Pragma::Pop),
            [level, option] => {
                let name = option.strip_prefix("\"-W")?.strip_suffix('"')?;
                let settings: &[Setting] = match level {
                    "ignored" => &[Setting::Off],
                    "warning" => &[Setting::On, Setting::NeverError],
                    "error" => &[Setting::Error],
                    _ => return None,
                };
                settings.iter().for_each(|&setting| obey(Pragma::Set(name.into(), setting)));
            }
            _ => return None,
        }
        Some(())
    }
}
