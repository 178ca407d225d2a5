//! Names as the parser meets them, and help with those that denote nothing.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::LibraryFunction;
use rcc_source::{Name, Span};
use rcc_tree::Type;

use super::{Binding, Meaning, Namespace, ScopeKind};
use crate::{Checker, Identifier, kinds};

/// The standard's commonest names that are not functions, by header.
const STANDARD_NAMES: &[(&str, &str)] = &[
    ("stdbool.h", "bool true false"),
    ("stddef.h", "NULL size_t ptrdiff_t wchar_t offsetof"),
    ("stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t"),
    ("stdio.h", "FILE EOF stdin stdout stderr"),
    ("stdlib.h", "EXIT_SUCCESS EXIT_FAILURE RAND_MAX"),
    ("limits.h", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN CHAR_BIT"),
    ("stdarg.h", "va_list va_start va_arg va_end"),
    ("assert.h", "assert"),
    ("errno.h", "errno"),
];

/// The candidate that is a slip of the fingers away from `written`.
pub fn closest<'a>(written: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (written.len() / 3).min(3);
    let distance = |candidate: &str| match candidate.eq_ignore_ascii_case(written) {
        true => 0,
        false => strsim::osa_distance(candidate, written),
    };
    candidates
        .filter(|&candidate| candidate != written && candidate.len().abs_diff(written.len()) <= tolerance)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

impl Checker<'_> {
    /// The type that `name` stands for, if it is a typedef name here. C cannot be parsed without asking this.
    #[inline]
    pub fn typedef_named(&self, name: Name) -> Option<Type> {
        let binding = self.scopes.find(name, Namespace::Ordinary)?;
        matches!(binding.meaning, Meaning::Typedef(_)).then_some(binding.ty)
    }

    pub fn is_declared(&self, name: Name) -> bool {
        self.scopes.find(name, Namespace::Ordinary).is_some()
    }

    pub fn open_scope(&mut self, kind: ScopeKind, at: Span) {
        self.scopes.open(kind, at);
    }

    pub(crate) fn bind(&mut self, identifier: Identifier, meaning: Meaning, ty: Type) {
        self.scopes.bind(Binding { name: identifier.name, meaning, ty, span: identifier.span });
    }

    /// Binds an ordinary name that has no linkage, and so may be declared only once in a scope (C17 6.7p3).
    pub(crate) fn bind_once(&mut self, identifier: Identifier, meaning: Meaning, ty: Type) {
        if let Some(earlier) = self.declared_here(identifier.name) {
            self.redeclared(identifier, earlier);
        }
        self.bind(identifier, meaning, ty);
    }

    pub(crate) fn declared_here(&self, name: Name) -> Option<Binding> {
        self.scopes.find_here(name, Namespace::Ordinary).copied()
    }

    pub(crate) fn redeclared(&mut self, identifier: Identifier, earlier: Binding) {
        let message = format!("`{}` is already declared in this scope", self.text(identifier.name));
        self.report(kinds::REDEFINITION.at(identifier.span, message).note(earlier.span, "first declared here"));
    }

    /// Reports a name that stands where only a type's can.
    pub fn unknown_type(&mut self, identifier: Identifier) -> Type {
        let name = self.text(identifier.name);
        let unknown = kinds::UNKNOWN_TYPE.at(identifier.span, format!("`{name}` is not the name of a type"));
        let keyword = self.scopes.find(identifier.name, Namespace::Tag).map(|tag| match tag.meaning {
            Meaning::Record(record) => self.tree[record].kind.keyword(),
            _ => "enum",
        });
        let diagnostic = match keyword {
            Some(keyword) => unknown
                .help(format!("in C, a tag needs its keyword: `{keyword} {name}`"))
                .fix(identifier.span.start.span(), format!("{keyword} ")),
            None => self.with_cure(unknown, identifier, |meaning| matches!(meaning, Meaning::Typedef(_))),
        };
        self.report_unknown(identifier, diagnostic);
        Type::ERROR
    }

    pub(crate) fn undeclared(&mut self, identifier: Identifier) {
        let message = format!("`{}` is not declared", self.text(identifier.name));
        let is_value = |meaning| matches!(meaning, Meaning::Local(_) | Meaning::Global(_) | Meaning::Enumerator(_));
        let diagnostic = self.with_cure(kinds::UNDECLARED.at(identifier.span, message), identifier, is_value);
        self.report_unknown(identifier, diagnostic);
    }

    /// Once in a unit is enough for each name.
    fn report_unknown(&mut self, identifier: Identifier, diagnostic: Diagnostic) {
        if !std::mem::replace(self.file.reported_unknown.entry(identifier.name), true) {
            self.report(diagnostic);
        }
    }

    /// Adds the header that declares a name or, failing that, a name like it whose meaning `suits`.
    pub(crate) fn with_cure(&self, it: Diagnostic, identifier: Identifier, suits: fn(Meaning) -> bool) -> Diagnostic {
        let name = self.text(identifier.name);
        let standard = STANDARD_NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
        if let Some(header) = standard.map(|it| it.0).or_else(|| LibraryFunction::find(name).map(|it| it.header)) {
            return it.help(format!("add `#include <{header}>`"));
        }
        let candidates = self.scopes.all_bindings().filter(|binding| suits(binding.meaning));
        match closest(name, candidates.map(|binding| self.text(binding.name))) {
            Some(meant) => it.help(format!("did you mean `{meant}`?")).fix(identifier.span, meant),
            None => it,
        }
    }
}
