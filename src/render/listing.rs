//! Diagnostics for programs to read: a line each, as editors expect, or JSON in the shape of GCC's.

use rcc_diagnostics::{Diagnostic, Note, Severity};
use rcc_link::Site;
use rcc_link::notes::SourceLine;
use rcc_source::{Location, Pos, SourceMap};
use serde_json::{Value, json};

use super::Units;
use super::diagnostic::{flag_of, tags_of, words};

/// A diagnostic with its places looked up.
pub struct Entry<'a> {
    diagnostic: &'a Diagnostic,
    sources: Option<&'a SourceMap>,
    place: Option<Location<'a>>,
    notes: Vec<(Option<Location<'a>>, &'a str)>,
}

/// All that the stages have said, in the order in which the user would see it.
pub fn entries<'a>(units: &Units<'a>, link_messages: &'a [rcc_link::Message]) -> Vec<Entry<'a>> {
    let of_units =
        units.iter().flat_map(|unit| unit.diagnostics.shown().iter().map(|it| Entry::new(it, Some(&unit.sources))));
    let of_link = link_messages.iter().map(|message| {
        let mut entry = Entry::new(&message.diagnostic, message.unit.map(|it| units.sources(it)));
        let noted = |it: &'a SourceLine| Location { file: &it.file, line: it.line, column: 1 };
        entry.place = entry.place.or(message.line.as_ref().map(noted));
        entry.notes.extend(message.related.iter().map(|(site, text)| match site {
            Site::Compiled(at) => (units.sources(at.unit).location(at.span.start), text.as_str()),
            Site::Noted(line) => (Some(noted(line)), text.as_str()),
        }));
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
    for entry @ &Entry { diagnostic, place, ref notes, .. } in entries {
        text += &line(place, entry.level(), &(diagnostic.message.clone() + &tags_of(diagnostic)));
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
        let place = sources.and_then(|it| it.location(diagnostic.span.start));
        Entry { diagnostic, sources, place, notes: notes.collect() }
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
        let Diagnostic { kind, stage, message, fixes, .. } = self.diagnostic;
        let point = |it: Location| json!({"file": it.file, "line": it.line, "column": it.column});
        let carets = |place: Option<Location>| Value::from_iter(place.map(|it| json!({"caret": point(it)})));
        let fixes = fixes.iter().filter(|it| !it.span.is_from_macro()).filter_map(|fix| {
            let (start, next) = (self.location(fix.span.start)?, self.location(fix.span.end)?);
            Some(json!({"start": point(start), "next": point(next), "string": fix.replacement}))
        });
        let notes =
            self.notes.iter().map(|&(at, text)| json!({"kind": "note", "message": text, "locations": carets(at)}));
        let mut value = json!({
            "kind": self.level(),
            "message": message,
            "name": kind.name,
            "phase": stage.phase(),
            "locations": carets(self.place),
            "children": Value::from_iter(notes),
            "fixits": Value::from_iter(fixes),
        });
        if let Some(option) = flag_of(self.diagnostic) {
            value["option"] = option.into();
        }
        value
    }
}
