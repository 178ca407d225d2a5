//! The source pane.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use rcc_diagnostics::Severity;

use super::{Painter, after};
use crate::explorer::state::{Side, SourcePane};
use crate::render::printable;
use crate::views::Extent;

impl Painter<'_> {
    pub(super) fn source(&mut self) {
        let (area, border) = (self.areas.pane(Side::Left), self.border(Side::Left));
        let Some(source) = &self.explorer.source else { return self.put(border, area) };
        let name = end_of(&printable(&source.file.name), usize::from(area.width).saturating_sub(6));
        let place = format!(" {}/{} ", source.line() + 1, source.line_count());
        let title = Span::styled(format!(" {name} "), Style::reset().bold());
        self.put(border.title(title).title_bottom(Line::from(place).right_aligned()), area);
        for (line, row) in source.port.lines(source.line_count()).zip(self.areas.inside(Side::Left).rows()) {
            self.source_line(source, line, row);
        }
    }

    fn source_line(&mut self, source: &SourcePane, line: usize, row: Rect) {
        let theme = self.theme;
        // With its newline, at which a missing `;` is reported.
        let bytes = source.bytes_of(line);
        let here = Extent { file: source.file.name.clone(), bytes: bytes.start..bytes.end + 1 };
        let mut marks: Vec<(&Range<usize>, Style)> = Vec::new();
        let mut sign = Span::raw(" ");
        for definition in self.explorer.definitions.iter().filter(|definition| definition.overlaps(&here)) {
            marks.push((&definition.bytes, theme.linked().underlined()));
            sign = Span::styled("▌", theme.accent());
        }
        let is_selected = line == source.line() || source.selection().is_some_and(|extent| extent.overlaps(&here));
        if is_selected {
            marks.push((&source.selected, theme.cursor()));
            sign = Span::styled("▌", theme.accent());
        }
        for problem in self.explorer.problems().iter().rev() {
            if let Some(place) = problem.place.as_ref().filter(|place| place.overlaps(&here)) {
                marks.push((&place.bytes, theme.severity(problem.severity).underlined()));
                let symbol = if problem.severity == Severity::Error { "✗" } else { "!" };
                sign = Span::styled(symbol, theme.severity(problem.severity));
            }
        }
        let number = format!("{:>1$} ", line + 1, source.gutter() - 2);
        self.put(sign + Span::styled(number, if is_selected { theme.accent() } else { theme.faint() }), row);

        let (area, left) = (after(row, source.gutter()), source.port.left);
        if left > 0 && !bytes.is_empty() {
            self.put(Span::styled("…", theme.faint()), after(row, source.gutter() - 1));
        }
        let glyphs = source.glyphs(line).skip_while(|glyph| glyph.columns.start < left);
        let mut spans: Vec<Span> = Vec::new();
        for glyph in glyphs.take_while(|glyph| glyph.columns.start <= left + usize::from(area.width)) {
            if spans.is_empty() {
                spans.push(" ".repeat(glyph.columns.start - left).into());
            }
            let on_it = marks.iter().filter(|(bytes, _)| bytes.contains(&glyph.offset));
            let style = on_it.fold(Style::new(), |style, &(_, mark)| style.patch(mark));
            // One span for a run, so that a combining accent stays with its letter.
            match spans.last_mut().filter(|last| last.style == style) {
                Some(last) => last.content.to_mut().push_str(&glyph.text),
                None => spans.push(Span::styled(glyph.text, style)),
            }
        }
        // A mark that starts at the end of the line has no character to show on.
        let at_end = marks.iter().filter(|(marked, _)| marked.start == bytes.end && !marked.is_empty());
        spans.extend(at_end.map(|&(_, mark)| mark).reduce(Style::patch).map(|style| Span::styled(" ", style)));
        self.clipped(spans.into(), 0, area);
    }
}

/// The last characters of a path, which tell it from others best.
fn end_of(path: &str, room: usize) -> String {
    match path.char_indices().nth_back(room) {
        Some((cut, _)) => format!("…{}", &path[path.ceil_char_boundary(cut + 2)..]),
        None => path.into(),
    }
}
