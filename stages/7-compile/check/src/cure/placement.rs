//! Declarations that are there, but in the wrong place: too deep, too late, or read twice.

use rcc_diagnostics::{Diagnostic, Note};
use rcc_source::{Name, Pos, Span};
use rcc_tree::*;

use crate::{Checker, Identifier, kinds};

/// In bytes. No more is read of a `for`'s head, or of a line that may be a declaration.
const LONGEST_HEAD: usize = 200;

const AGAIN: &str = "and again here";

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The offset of `name` in the first line of `text` that looks like its declaration at file scope.
fn declaration_in(text: &str, name: &str) -> Option<usize> {
    let declares = |line: &str| {
        let (before, after) = line.split_once(name)?;
        let starts_declaration = before.starts_with(|it| is_in_word(it) || it == '}')
            && !["return", "else", "goto", "case"].iter().any(|it| before.starts_with(it));
        let is_type = before.chars().skip(1).all(|it| is_in_word(it) || " \t*&:<>,".contains(it));
        let is_whole = before.ends_with([' ', '\t', '*', '&', '}'])
            && after.trim_start().chars().next().is_none_or(|it| "({[:;=,".contains(it))
            && !after.starts_with("::");
        (starts_declaration && is_type && is_whole && !before.contains("<<")).then_some(before.len())
    };
    let mut start = 0;
    text.split_inclusive('\n').enumerate().find_map(|(index, line)| {
        let here = start;
        start += line.len();
        Some(here + declares(line).filter(|&it| index > 0 && it < LONGEST_HEAD)?)
    })
}

impl Checker<'_> {
    /// Adds where a name is declared, if that is out of its sight.
    pub(crate) fn with_misplaced(&self, error: &Diagnostic, identifier: Identifier) -> Option<Diagnostic> {
        self.with_ended_variable(error, identifier.name)
            .or_else(|| self.with_scoped_enumerator(error, identifier))
            .or_else(|| self.with_later_declaration(error, identifier))
    }

    fn with_ended_variable(&self, error: &Diagnostic, name: Name) -> Option<Diagnostic> {
        let function = self.function.as_ref().and_then(|it| it.global).map(|it| self.tree[it].span)?;
        let local = self.tree.locals.ids().rev().map(|it| &self.tree[it]).find(|it| it.name == Some(name))?;
        (function.start < local.span.start && !local.span.start.is_in_expansion()).then(|| {
            match self.empty_body_after(local.span) {
                Some(body) => {
                    error.clone().note(body, "this `;` is the whole body of the loop that declares it").fix(body, "")
                }
                None => error
                    .clone()
                    .help("to use it afterwards, declare it before that block or loop")
                    .note(local.span, "this one has ended with the block or the loop that declares it"),
            }
        })
    }

    /// The `;` right after the parentheses that `declared` stands in.
    fn empty_body_after(&self, declared: Span) -> Option<Span> {
        let (start, rest) = self.rest_of_file(declared)?;
        let mut depth = 0;
        let close = rest.bytes().take(LONGEST_HEAD).take_while(|it| !b"{}".contains(it)).position(|it| {
            depth += i32::from(it == b'(') - i32::from(it == b')');
            depth < 0
        })?;
        let after = rest[close + 1..].trim_start_matches(' ').strip_prefix(';')?;
        let end = start + (rest.len() - after.len()) as u32;
        Some(Span { start: Pos(end.0 - 1), end })
    }

    fn with_scoped_enumerator(&self, error: &Diagnostic, Identifier { name, span }: Identifier) -> Option<Diagnostic> {
        let has_it =
            |it: &&Enum| it.is_scoped && self.tree[it.enumerators].iter().any(|&it| self.tree[it].name == name);
        let home = self.tree.enums.ids().map(|it| &self.tree[it]).find(has_it)?;
        let scope = self.tree.type_name(home.ty, &self.unit.names);
        let help = format!("the constants of an `enum class` are named with it: `{scope}::{}`", self.text(name));
        Some(error.clone().help(help).fix(span.start.span(), format!("{scope}::")))
    }

    /// Looks through what has yet to be read: the rest of this file, and of those that include it.
    fn with_later_declaration(&self, error: &Diagnostic, Identifier { name, span }: Identifier) -> Option<Diagnostic> {
        let (sources, name) = (&self.unit.sources, self.text(name));
        let places = std::iter::once(span).chain(sources.include_chain(span.start));
        let start = places.filter(|&it| !self.is_in_library(it)).find_map(|place| {
            let (start, rest) = self.rest_of_file(place)?;
            Some(start + declaration_in(rest, name)? as u32)
        })?;
        let (user, home) = (&sources[sources.file_at(span.start)?], &sources[sources.file_at(start)?]);
        let includes_home = || {
            let quoted = format!("{}\"", home.name.rsplit('/').next().unwrap_or_default());
            user.text.logical().lines().any(|it| it.contains("include") && it.contains(&quoted))
        };
        let cure = if user.start == home.start {
            "a file is read from the top: move that up, or declare it above its first use".to_owned()
        } else if includes_home() {
            let keyword = if self.is_cxx() { "class" } else { "struct" };
            format!(
                "`{}` and `{}` include each other, so one must be read first: \
                 where only a pointer is needed, write `{keyword} {name};` in place of the `#include`",
                home.name, user.name
            )
        } else {
            format!("`{}` is read where its `#include` stands: declare it before that", user.name)
        };
        let declared = Span { start, end: start + name.len() as u32 };
        Some(error.clone().help(cure).note(declared, "it is declared only later, here"))
    }

    /// Says so if a declaration clashes with itself, in a file that is read twice. `None` if that has been said.
    pub(crate) fn with_missing_guard(&self, mut error: Diagnostic) -> Option<Diagnostic> {
        let Some((first, again)) = self.two_readings(&error) else { return Some(error) };
        if self.unit.diagnostics.shown().last().is_some_and(|it| it.notes.contains(&Note::At(again, AGAIN.into()))) {
            return None;
        }
        error.notes.clear();
        let cure = "this file is read twice: begin it with `#pragma once`, or guard it with `#ifndef` and `#define`";
        Some(error.help(cure).note(first, "it is first included here").note(again, AGAIN))
    }

    /// The two `#include` lines, if `error` is a clash between one line and itself.
    fn two_readings(&self, error: &Diagnostic) -> Option<(Span, Span)> {
        let is_clash = [kinds::REDEFINITION, kinds::CONFLICT].contains(&error.kind);
        let &Note::At(earlier, _) = error.notes.first().filter(|_| is_clash)? else { return None };
        let sources = &self.unit.sources;
        let reading = |span: Span| {
            let file = &sources[sources.file_at(span.start)?];
            let place = (file.name.rsplit('/').next(), file.text.logical().len(), sources.location(span.start)?.line);
            Some((file.included_at?, place))
        };
        let ((first, place), (again, same_place)) = (reading(earlier)?, reading(error.span)?);
        (first != again && place == same_place).then_some((first, again))
    }
}
