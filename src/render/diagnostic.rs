//! Diagnostics as text: the message, the source line, and how the compiler came to be reading that line.

use annotate_snippets::renderer::DEFAULT_LINE_NUM_STYLE;
use annotate_snippets::{Element, Group, Level, Origin, Renderer};
use rcc_diagnostics::{Class, Diagnostic, Fix, Note, Severity};
use rcc_link::Site;
use rcc_link::notes::SourceLine;
use rcc_source::{Location, SourceMap, Span};
use rcc_unit::Unit;

use super::excerpt::Excerpt;
use super::printable::abridged;
use super::{Colour, Units, printable, speaker};

/// A longer chain of macros or includes shows its two ends.
const LONGEST_MACRO_CHAIN: usize = 3;
const LONGEST_INCLUDE_CHAIN: usize = 6;
/// In bytes. A message may quote a name of any length.
const LONGEST_MESSAGE: usize = 600;

/// All that the stages have said about `unit`.
pub fn of_unit(unit: &Unit, colour: Colour) -> String {
    unit.diagnostics.shown().iter().map(|diagnostic| of_one(diagnostic, unit, colour)).collect::<Vec<_>>().join("\n")
}

pub(crate) fn of_one(diagnostic: &Diagnostic, unit: &Unit, colour: Colour) -> String {
    Report::of(diagnostic, Some(unit), Vec::new()).render(colour)
}

/// What the linker has said, at the places in `units` that it concerns.
pub fn of_link(message: &rcc_link::Message, units: &Units, colour: Colour) -> String {
    let place = message.line.iter().flat_map(|line| quote_noted(line, units)).collect();
    let mut report = Report::of(&message.diagnostic, message.unit.map(|unit| units.get(unit)), place);
    match &message.related {
        Some((Site::Compiled(origin), text)) => report.note(origin.span, text, units.sources(origin.unit)),
        Some((Site::Noted(line), text)) => report.note_at(quote_noted(line, units), text),
        None => {}
    }
    report.render(colour)
}

/// A message about no place in the source, such as one about the command line.
pub(crate) fn of_remark(level: Level, message: &str, help: Option<&str>, colour: Colour) -> String {
    let help = help.map(|help| Level::HELP.message(words(help)));
    Report { groups: vec![Group::with_title(level.primary_title(words(message))).elements(help)] }.render(colour)
}

/// The message first, then each note and each fix as a group of its own.
struct Report<'a> {
    groups: Vec<Group<'a>>,
}

impl<'a> Report<'a> {
    /// `place` stands in for a span that no unit has.
    fn of(diagnostic: &Diagnostic, unit: Option<&'a Unit>, place: Vec<Element<'a>>) -> Self {
        let level = match diagnostic.severity {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut main =
            Group::with_title(level.primary_title(words(&diagnostic.message) + &tags_of(diagnostic))).elements(place);
        if let Some(unit) = unit {
            main = main.elements(quote(diagnostic.span, &unit.sources));
            main = main.elements(include_chain(diagnostic.span, &unit.sources));
        }
        for note in &diagnostic.notes {
            if let Note::Help(help) = note {
                main = main.element(Level::HELP.message(words(help)));
            }
        }
        let mut report = Report { groups: vec![main] };
        if let Some(unit) = unit {
            report.macro_chain(diagnostic.span, unit);
            for note in &diagnostic.notes {
                if let Note::At(span, text) = note {
                    report.note(*span, text, &unit.sources);
                }
            }
            diagnostic.fixes.iter().for_each(|fix| report.fix(fix, &unit.sources));
        }
        report
    }

    fn note(&mut self, span: Span, text: &str, sources: &'a SourceMap) {
        self.note_at(quote(span, sources), text);
    }

    fn note_at(&mut self, place: Vec<Element<'a>>, text: &str) {
        self.groups.push(Group::with_title(Level::NOTE.secondary_title(words(text))).elements(place));
    }

    /// The quoted line is the user's own, so the macros are listed from there inwards.
    fn macro_chain(&mut self, span: Span, unit: &'a Unit) {
        let mut chain = Vec::new();
        let mut inner = span;
        for (expansion, start) in unit.sources.macro_chain(span.start) {
            let ends_here = unit.sources.expansion_at(inner.end).is_some_and(|other| std::ptr::eq(other, expansion));
            let end = if ends_here { expansion.in_definition(inner.end) } else { start };
            chain.push((expansion.name, Span { start, end }));
            inner = expansion.used_at;
        }
        chain.reverse();
        for link in ends_of(&chain, LONGEST_MACRO_CHAIN) {
            match link {
                Link::Shown(&(name, span)) => {
                    self.note(span, &format!("in the expansion of the macro `{}`", &unit.names[name]), &unit.sources);
                }
                Link::LeftOut(count) => self.note(Span::NONE, &format!("through {count} more macros"), &unit.sources),
            }
        }
    }

    /// An edit inside a macro's expansion has no one place in the file, so it is not offered.
    fn fix(&mut self, fix: &Fix, sources: &'a SourceMap) {
        let is_in_file = !fix.span.is_from_macro();
        let Some(excerpt) = Excerpt::of(fix.span, sources).filter(|excerpt| is_in_file && excerpt.is_whole) else {
            return;
        };
        let title = match fix.replacement.trim() {
            "" if fix.span.start != fix.span.end => "remove this".into(),
            text if fix.span.start == fix.span.end => format!("insert `{text}`"),
            text => format!("write `{text}`"),
        };
        let replacement = fix.replacement.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        self.groups.push(Level::HELP.secondary_title(words(&title)).element(excerpt.patched(replacement)));
    }

    fn render(&self, colour: Colour) -> String {
        let (renderer, gutter) = match colour {
            Colour::Plain => (Renderer::plain(), anstyle::Style::new()),
            Colour::Ansi => (Renderer::styled(), DEFAULT_LINE_NUM_STYLE),
        };
        // A trimmed line is quoted apart from its place, and annotate-snippets gives it a header that says nothing.
        let empty_header = format!("{gutter}::: {gutter:#}");
        let text = renderer.render(&self.groups) + "\n";
        // It also starts a gutter under a message that quotes nothing.
        let empty_gutter = format!("{gutter}|{gutter:#}");
        let says_something = |&(number, line): &(usize, &str)| {
            line.trim() != empty_header.trim() && (number != 1 || line.trim() != empty_gutter)
        };
        text.split_inclusive('\n').enumerate().filter(says_something).map(|(_, line)| line).collect()
    }
}

pub(super) fn words(text: &str) -> String {
    printable(&abridged(text, LONGEST_MESSAGE)).into_owned()
}

/// The flag that controls a warning, as GCC shows it.
pub(super) fn flag_of(diagnostic: &Diagnostic) -> Option<String> {
    match (diagnostic.kind.class, diagnostic.severity) {
        (Class::Fatal | Class::Error, _) => None,
        (_, Severity::Warning) => Some(format!("-W{}", diagnostic.kind.name)),
        (_, Severity::Error) => Some(format!("-Werror={}", diagnostic.kind.name)),
    }
}

/// What follows the message: who is speaking, and the name that `--explain` takes.
pub(super) fn tags_of(diagnostic: &Diagnostic) -> String {
    let speaker = speaker(diagnostic.stage);
    match flag_of(diagnostic) {
        Some(flag) => format!(" [{speaker}] [{flag}]"),
        None => format!(" [{speaker}: {}]", diagnostic.kind.name),
    }
}

/// The place of `span`, and its line with the span underlined.
fn quote<'a>(span: Span, sources: &'a SourceMap) -> Vec<Element<'a>> {
    let Some(excerpt) = Excerpt::of(span, sources) else { return Vec::new() };
    let (location, path) = (excerpt.location, printable(excerpt.location.file));
    if excerpt.starts_its_line() {
        return vec![excerpt.underlined().path(path).into()];
    }
    let origin = Origin::path(path).line(location.line as usize).char_column(location.column as usize);
    vec![origin.into(), excerpt.underlined().into()]
}

/// A line that an object names is quoted only if this command has read its file.
fn quote_noted<'a>(SourceLine { file, line }: &SourceLine, units: &Units<'a>) -> Vec<Element<'a>> {
    let quoted = units.iter().find_map(|unit| {
        let read = unit.sources.files().rows().iter().find(|it| *it.name == **file && it.line_marks().is_empty())?;
        let (end, text) = (read.text.line_range(*line).end, read.text.line(*line));
        Some(quote(read.span_of_physical(end - text.trim_start().len()..end), &unit.sources))
    });
    quoted.unwrap_or_else(|| vec![Origin::path(words(file)).line(*line as usize).char_column(1).into()])
}

fn include_chain<'a>(span: Span, sources: &SourceMap) -> Vec<Element<'a>> {
    let chain: Vec<_> =
        sources.include_chain(span.start).filter_map(|include| sources.location(include.start)).collect();
    let describe = |link: Link<_>| match link {
        Link::Shown(&Location { file, line, .. }) => format!("included from {file}:{line}"),
        Link::LeftOut(count) => format!("through {count} more files"),
    };
    ends_of(&chain, LONGEST_INCLUDE_CHAIN).map(|link| Level::NOTE.message(words(&describe(link))).into()).collect()
}

enum Link<'a, T> {
    Shown(&'a T),
    LeftOut(usize),
}

/// At most `limit` links: all of `chain`, or its start and its end with a count of what lies between.
fn ends_of<T>(chain: &[T], limit: usize) -> impl Iterator<Item = Link<'_, T>> {
    let left_out = if chain.len() > limit { chain.len() - (limit - 1) } else { 0 };
    let (head, rest) = chain.split_at((chain.len() - left_out) / 2);
    let middle = (left_out > 0).then_some(Link::LeftOut(left_out));
    head.iter().map(Link::Shown).chain(middle).chain(rest[left_out..].iter().map(Link::Shown))
}
