//! The piece of a source line that a diagnostic quotes.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Patch, Snippet};
use rcc_source::{Location, SourceMap, Span};

use super::printable::is_unprintable;

/// How many bytes of a long line are kept before and after the marked text, and of that text itself.
const CONTEXT: usize = 120;

pub(super) struct Excerpt<'a> {
    pub location: Location<'a>,
    text: String,
    marked: Range<usize>,
    /// Whether the span ends on the line on which it starts, and none of it was cut.
    pub is_whole: bool,
}

impl<'a> Excerpt<'a> {
    /// The physical line on which `span` starts, under the name and number that `#line` gives it.
    pub fn of(span: Span, sources: &'a SourceMap) -> Option<Self> {
        let span = sources.in_file(span);
        let location = sources.location(span.start)?;
        let file = &sources[sources.file_at(span.start)?];
        let (physical, line) = (file.text.physical(), file.text.line_range(file.physical_line(span.start)));
        let within = |offset: usize| physical.floor_char_boundary(offset.clamp(line.start, line.end));
        let (start, whole_end) = (within(file.physical_offset(span.start)), file.physical_offset(span.end));
        let end = within(whole_end.min(start + CONTEXT));
        let (first, last) = (within(start.saturating_sub(CONTEXT)), within(end + CONTEXT));

        let mut text = String::from(if first > line.start { "..." } else { "" });
        let mut append = |range: Range<usize>| {
            // One character for one, so that columns stay right.
            let visible = |c| if c != '\t' && is_unprintable(c) { char::REPLACEMENT_CHARACTER } else { c };
            text.extend(physical[range].chars().map(visible));
            text.len()
        };
        let marked = append(first..start)..append(start..end);
        append(end..last);
        text += if last < line.end { "..." } else { "" };
        Some(Excerpt { location, text, marked, is_whole: end == whole_end })
    }

    /// Whether annotate-snippets, which counts from the start of the text, would report the right column.
    pub fn starts_its_line(&self) -> bool {
        self.text[..self.marked.start].chars().count() + 1 == self.location.column as usize
    }

    pub fn underlined(self) -> Snippet<'a, Annotation<'a>> {
        let annotation = AnnotationKind::Primary.span(self.marked.clone());
        self.snippet().annotation(annotation)
    }

    pub fn patched(self, replacement: String) -> Snippet<'a, Patch<'a>> {
        let patch = Patch::new(self.marked.clone(), replacement);
        self.snippet().patch(patch)
    }

    fn snippet<T: Clone>(self) -> Snippet<'a, T> {
        Snippet::source(self.text).line_start(self.location.line as usize)
    }
}
