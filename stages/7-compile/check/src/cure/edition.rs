//! Errors that come of writing C++20. The first ends the unit, since those after it would only mislead.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::cxx20;
use rcc_source::Span;
use rcc_tree::*;

use super::first_word;
use crate::{Checker, kinds};

fn refusal(span: Span, feature: &str) -> Diagnostic {
    kinds::NEWER_EDITION.at(span, cxx20::refusal(feature)).help("rcc compiles C++ up to C++17")
}

impl Checker<'_> {
    /// Puts a refusal in the place of an error that a keyword or an operator of C++20 has caused.
    pub(crate) fn with_newer_syntax(&self, error: Diagnostic) -> Diagnostic {
        let is_about_words = [kinds::UNDECLARED, kinds::BAD_SPECIFIER].contains(&error.kind);
        let may_be_newer = self.is_cxx() && (is_about_words || error.kind.name == "syntax");
        match may_be_newer.then(|| self.newer_syntax(error.span)).flatten() {
            Some(feature) => refusal(error.span, feature),
            None => error,
        }
    }

    fn newer_syntax(&self, span: Span) -> Option<&str> {
        let (before, text) = (self.text_before(span)?, self.text_after(span.start.span())?);
        let word = first_word(text);
        let after = text[word.len()..].trim_start();
        let starts_line = before.trim_end_matches([' ', '\t']).ends_with('\n') || before.is_empty();
        let is_newer = match word {
            "" => return (before.ends_with("<=") && text.starts_with('>')).then_some("<=>"),
            "enum" => return before.trim_end().ends_with("using").then_some("using enum"),
            "export" => return (first_word(after) == "module").then_some("export module"),
            "import" | "module" => {
                starts_line
                    && !self.scopes.is_in_block()
                    && after.starts_with(|it: char| it.is_alphabetic() || "<\";".contains(it))
            }
            _ => cxx20::is_keyword(word),
        };
        let is_declared = |name| self.is_declared(name) || !self.members.homes(name).is_empty();
        (is_newer && !self.unit.names.find(word).is_some_and(is_declared)).then_some(word)
    }

    /// For a name that `std` lacks.
    pub(crate) fn newer_in_std(&self, name: &str, span: Span) -> Option<Diagnostic> {
        cxx20::header_of(name).map(|_| refusal(span, &format!("std::{name}")))
    }

    /// For an undeclared name. Before C++20 the library's new headers are empty, and do not even declare `std`.
    pub(crate) fn newer_by_header(&self, name: &str, span: Span) -> Option<Diagnostic> {
        let sources = &self.unit.sources;
        let written = sources.files().rows().iter().filter_map(|it| it.included_at).filter(|&it| self.is_users(it));
        let headers = written.filter_map(|it| sources.text(it).strip_prefix('<')?.strip_suffix('>'));
        let mut newer = headers.filter(|it| cxx20::is_header(it));
        match name {
            "std" => newer.next().map(|header| refusal(span, &format!("<{header}>"))),
            _ => newer.find(|&it| cxx20::header_of(name) == Some(it)).and_then(|_| self.newer_in_std(name, span)),
        }
    }

    /// For a member that a class of the library lacks.
    pub(crate) fn newer_member(&mut self, class: Type, name: &str, span: Span) -> Option<Diagnostic> {
        self.tree.record_of(class).filter(|&it| self.is_in_library(self.tree[it].span))?;
        let (sign, cure) = match name {
            "contains" => ("key_type", "write `.count(key) != 0`"),
            "starts_with" | "ends_with" => ("substr", "compare a part that `.substr` gives"),
            _ => return None,
        };
        self.has_member_named(class, sign).then(|| kinds::MISSING_FEATURE.at(span, cxx20::refusal(name)).help(cure))
    }
}
