//! Names that denote nothing, and what may have been meant.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::{Dialect, Keyword, LibraryFunction, Standard};
use rcc_source::{Name, Table};
use rcc_tree::{Entity, Type};
use serde::{Deserialize, Serialize};

use super::Namespace;
use crate::{Checker, Identifier, kinds};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Unknowns {
    /// The names that need no report: one has been made, or their declaration may have been skipped.
    is_excused: Table<Name, bool>,
    searches: usize,
}

/// A search for a similar name reads every binding, and nobody reads more suggestions than this.
const MOST_SEARCHES: usize = 50;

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

/// Names that other languages have, or that C once had.
const FOREIGN_NAMES: &[(&str, &str)] = &[
    ("gets", "C11 removed `gets`, which cannot be used safely; write `fgets(line, sizeof line, stdin)`"),
    ("elif elsif elseif", "to test another condition, write `else if`"),
    ("null nil None", "the null pointer is `NULL` in C, and `nullptr` in C++"),
    ("boolean Boolean", "the type is `bool`, which C before C23 has in `<stdbool.h>`"),
    ("True False", "write `true` and `false`, which C before C23 has in `<stdbool.h>`"),
    ("string String", "C keeps text in an array of `char`, and C++ in a `std::string`"),
    ("super", "a base is called by its own name: `: Base(...)` before a constructor's body, or `Base::f()`"),
    ("cout cin endl class namespace using new", "that is C++: its files have names that end in `.cpp`"),
];

/// Letters that come with text from a PDF or from another keyboard, and the ASCII that they look like.
const LOOKALIKE_LETTERS: &str = "ﬀff ﬁfi ﬂfl ﬃffi ﬄffl аa сc еe оo рp хx уy іi АA ВB СC ЕE НH КK МM ОO РP ТT ХX οo ıi";

/// The first letter of `name` that only looks like ASCII, and what the whole looks like.
fn disguise(name: &str) -> Option<(char, String)> {
    let ascii = |letter: char| LOOKALIKE_LETTERS.split(' ').find_map(|it| it.strip_prefix(letter));
    let plain = name.chars().map(|it| if it.is_ascii() { Some(it.to_string()) } else { ascii(it).map(String::from) });
    Some((name.chars().find(|it| !it.is_ascii())?, plain.collect::<Option<_>>()?))
}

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
    /// Notes a name in code that was skipped after a syntax error, and may have declared it.
    pub fn excuse(&mut self, name: Name) {
        *self.file.unknowns.is_excused.entry(name) = true;
    }

    /// Reports a name that stands where only a type's can.
    pub fn unknown_type(&mut self, identifier: Identifier) -> Type {
        let name = self.text(identifier.name);
        let unknown = kinds::UNKNOWN_TYPE.at(identifier.span, format!("`{name}` is not the name of a type"));
        let keyword = self.scopes.find(identifier.name, Namespace::Tag).map(|tag| match tag.meaning {
            Entity::Record(record) => self.tree[record].kind.keyword(),
            _ => "enum",
        });
        let diagnostic = match keyword {
            Some(keyword) => unknown
                .help(format!("in C, a tag needs its keyword: `{keyword} {name}`"))
                .help(format!("after `typedef {keyword} {name} {name};` the name would do alone"))
                .fix(identifier.span.start.span(), format!("{keyword} ")),
            None if self
                .file
                .being_defined
                .last()
                .and_then(|&it| self.tree.record_of(it))
                .is_some_and(|it| self.tree[it].tag.is_none()) =>
            {
                let unknown = self.with_cure(unknown, identifier, |meaning| matches!(meaning, Entity::Typedef(_)));
                let by_tag =
                    "a structure can refer to itself only by a tag, as in `struct node { struct node *next; }`";
                if unknown.notes.is_empty() { unknown.help(by_tag) } else { unknown }
            }
            None => self.with_cure(unknown, identifier, |meaning| matches!(meaning, Entity::Typedef(_))),
        };
        self.report_unknown(identifier, diagnostic);
        Type::ERROR
    }

    pub(crate) fn undeclared(&mut self, identifier: Identifier) {
        let message = format!("`{}` is not declared", self.text(identifier.name));
        let is_value = |meaning| matches!(meaning, Entity::Local(_) | Entity::Global(_) | Entity::Enumerator(_));
        let diagnostic = self.with_cure(kinds::UNDECLARED.at(identifier.span, message), identifier, is_value);
        self.report_unknown(identifier, diagnostic);
    }

    /// Once in a unit is enough for each name.
    pub(super) fn report_unknown(&mut self, identifier: Identifier, diagnostic: Diagnostic) {
        if !std::mem::replace(self.file.unknowns.is_excused.entry(identifier.name), true) {
            self.report(diagnostic);
        }
    }

    pub(super) fn may_search_for_similar(&mut self) -> bool {
        self.file.unknowns.searches += 1;
        self.file.unknowns.searches <= MOST_SEARCHES
    }

    /// Adds the header that declares a name or, failing that, a name like it whose meaning `suits`.
    pub(crate) fn with_cure(
        &mut self,
        it: Diagnostic,
        identifier: Identifier,
        suits: fn(Entity) -> bool,
    ) -> Diagnostic {
        let name = &self.unit.names[identifier.name];
        let only_looks = |name: &str, letter: char| {
            format!("`{name}` has `{letter}` (U+{:04X}), which only looks like ASCII: type it again", u32::from(letter))
        };
        if let Some((letter, plain)) = disguise(name) {
            return it.help(only_looks(name, letter)).fix(identifier.span, plain);
        }
        let standard = STANDARD_NAMES.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
        if let Some(header) = standard.map(|it| it.0).or_else(|| LibraryFunction::find(name).map(|it| it.header)) {
            return it.help(format!("add `#include <{header}>`"));
        }
        if !self.is_cxx()
            && Keyword::all(Dialect { standard: Standard::C23, ..self.unit.dialect })
                .any(|(keyword, _)| keyword == name)
        {
            return it.help(format!("`{name}` is a keyword of C23, which `-std=c23` selects"));
        }
        if let Some(&(_, cure)) = FOREIGN_NAMES.iter().find(|(names, _)| names.split(' ').any(|known| known == name)) {
            return it.help(cure);
        }
        if let Some((keyword, _)) =
            Keyword::all(self.unit.dialect).find(|(keyword, _)| keyword.eq_ignore_ascii_case(name))
        {
            return it.help(format!("did you mean `{keyword}`? Capitals matter")).fix(identifier.span, keyword);
        }
        if !self.may_search_for_similar() {
            return it;
        }
        if let Some(misplaced) = self.with_misplaced(&it, identifier) {
            return misplaced;
        }
        let name = self.text(identifier.name);
        let bound = || self.scopes.all_bindings().map(|it| self.text(it.name));
        if let Some((twin, letter)) = bound().find_map(|it| Some((it, disguise(it).filter(|it| it.1 == name)?.0))) {
            return it.help(format!("the declared {}", only_looks(twin, letter)));
        }
        let candidates = self.scopes.all_bindings().filter(|binding| suits(binding.meaning));
        match closest(name, candidates.map(|binding| self.text(binding.name))) {
            Some(meant) => it.help(format!("did you mean `{meant}`?")).fix(identifier.span, meant),
            None if self.is_cxx() => it,
            None => self.with_similar_keyword(it, identifier),
        }
    }

    /// The last resort. Too many short names are one slip away from a keyword.
    pub(super) fn with_similar_keyword(&self, it: Diagnostic, Identifier { name, span }: Identifier) -> Diagnostic {
        let (name, keywords) = (self.text(name), Keyword::all(self.unit.dialect).map(|it| it.0));
        match closest(name, keywords).filter(|meant| name.len() > 4 && strsim::osa_distance(name, meant) == 1) {
            Some(meant) => it.help(format!("did you mean `{meant}`?")).fix(span, meant),
            None => it,
        }
    }
}
