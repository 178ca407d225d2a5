//! Diagnostics for programs to read: a line each, as editors expect, or JSON in the shape of GCC's.

use rcc_diagnostics::{Diagnostic, Note, Severity};
use rcc_source::{Location, Pos, SourceMap, Span};
use serde_json::{Value, json};

use super::Units;
use super::diagnostic::{flag_of, words};

/// A diagnostic with its places looked up.
pub struct Entry<'a> {
    diagnostic: &'a Diagnostic,
    sources: Option<&'a SourceMap>,
    notes: Vec<(Option<Location<'a>>, &'a str)>,
}

/// All that the stages have said, in the order in which the user would see it.
pub fn entries<'a>(units: &Units<'a>, link_messages: &'a [rcc_link::Message]) -> Vec<Entry<'a>> {
    let of_units =
        units.iter().flat_map(|unit| unit.diagnostics.shown().iter().map(|it| Entry::new(it, Some(&unit.sources))));
    let of_link = link_messages.iter().map(|message| {
        let mut entry = Entry::new(&message.diagnostic, message.unit.map(|it| units.sources(it)));
        let related = message.related.iter();
        entry.notes.extend(related.map(|(at, text)| (units.sources(at.unit).location(at.span.start), text.as_str())));
        entry
    });
    of_units.chain(of_link).collect()
}

/// `file:line:column: error: message`, and the same for each note.
pub fn lines(entries: &[Entry]) -> String {
    let line = |place: Option<Location>, level: &str, text: &str| {
        format!("{}: {level}: {}\n", words(&place.map_or("rcc".to_owned(), |it| it.to_string())), words(text))
    };
    let mut text = String::new();
    for entry @ Entry { diagnostic, notes, .. } in entries {
        let place = entry.location(diagnostic.span.start);
        text += &line(place, entry.level(), &(diagnostic.message.clone() + &flag_of(diagnostic)));
        text.extend(notes.iter().map(|&(at, note)| line(at.or(place), "note", note)));
    }
    text
}

/// One array, on one line.
pub fn json(entries: &[Entry]) -> String {
    format!("{}\n", Value::from_iter(entries.iter().map(Entry::json)))
}

impl<'a> Entry<'a> {
    fn new(diagnostic: &'a Diagnostic, sources: Option<&'a SourceMap>) -> Self {
        let notes = diagnostic.notes.iter().map(|note| match note {
            Note::At(span, text) => (sources.and_then(|it| it.location(span.start)), text.as_str()),
            Note::Help(text) => (None, text.as_str()),
        });
        Entry { diagnostic, sources, notes: notes.collect() }
    }

    fn location(&self, pos: Pos) -> Option<Location<'a>> {
        self.sources?.location(pos)
    }

    fn level(&self) -> &'static str {
        match self.diagnostic.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }

    fn json(&self) -> Value {
        let Diagnostic { kind, span, message, fixes, .. } = self.diagnostic;
        let point = |it: Location| json!({"file": it.file, "line": it.line, "column": it.column});
        let carets = |place: Option<Location>| Value::from_iter(place.map(|it| json!({"caret": point(it)})));
        let is_in_file = |span: Span| !span.start.is_in_expansion() && !span.end.is_in_expansion();
        let fixes = fixes.iter().filter(|it| is_in_file(it.span)).filter_map(|fix| {
            let (start, next) = (self.location(fix.span.start)?, self.location(fix.span.end)?);
            Some(json!({"start": point(start), "next": point(next), "string": fix.replacement}))
        });
        let notes =
            self.notes.iter().map(|&(at, text)| json!({"kind": "note", "message": text, "locations": carets(at)}));
        let mut value = json!({
            "kind": self.level(),
            "message": message,
            "name": kind.name,
            "phase": kind.stage.phase(),
            "locations": carets(self.location(span.start)),
            "children": Value::from_iter(notes),
            "fixits": Value::from_iter(fixes),
        });
        if let Some(option) = flag_of(self.diagnostic).strip_prefix(" [").and_then(|it| it.strip_suffix(']')) {
            value["option"] = option.into();
        }
        value
    }
}
