//! A view, laid out as lines.
//!
//! The lines are the very ones that `--dump-stage` prints. They lie end to end in one string, which takes a fraction
//! of the memory of the rows and is freed at once.

use std::ops::Range;
use std::sync::Arc;

use rcc_source::{Id, Origin, SourceMap, UnitId};
use rcc_view::{Role, Row, Shape, Style, View, ViewInfo};
use unicode_width::UnicodeWidthStr;

use super::boxes::{self, Drawn, Piece};
use crate::render::printable;
use crate::render::text;
use crate::views::{Extent, Links, MacroName, Reach, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Row,
    Step,
    SystemFold,
    /// A border or an arrow, which the cursor passes over.
    Drawing,
}

pub struct Line {
    pub depth: u32,
    pub kind: Kind,
    origin: Option<Origin>,
    text: Range<usize>,
    /// Its part of [`Page::pieces`].
    pieces: Range<usize>,
    reason: Range<usize>,
    /// Its part of [`Page::gaps`].
    gaps: Range<usize>,
}

pub struct Page {
    pub info: &'static ViewInfo,
    /// `None` for a view of the whole program.
    pub unit: Option<UnitId>,
    pub lines: Vec<Line>,
    /// The lines that are steps, in order. In a sequence, a fold stands for steps and is one itself.
    pub steps: Vec<usize>,
    text: String,
    /// The style and the length of each piece of each line.
    pieces: Vec<(Style, u32)>,
    /// The padding before each column and reason of each line, in bytes from the start of that line.
    gaps: Vec<Range<u32>>,
    /// The bytes of every extent of every line, with that line. Scanning these spares tracing a million rows.
    extents: Vec<(Range<u32>, u32)>,
    /// By unit.
    sources: Arc<[SourceMap]>,
}

impl Page {
    pub(super) fn new(view: &View, sources: Arc<[SourceMap]>) -> Page {
        let (lines, steps, text, pieces, gaps, extents) = Default::default();
        let mut page = Page { info: view.info, unit: view.unit, lines, steps, text, pieces, gaps, extents, sources };
        if view.info.shape == Shape::Graph {
            for line in boxes::draw(view) {
                match line {
                    (Drawn::Row(row), pieces) => page.push_row(&view.rows[row], pieces),
                    (Drawn::Below(row), pieces) => page.push(view.rows[row].depth, Kind::Drawing, None, pieces, None),
                }
            }
        } else {
            view.rows.iter().zip(text::lines(view)).for_each(|(row, line)| page.push_row(row, boxes::pieces_of(line)));
        }
        if page.lines.iter().any(|line| line.kind == Kind::Step) {
            let is_step = |&line: &usize| matches!(page.lines[line].kind, Kind::Step | Kind::SystemFold);
            page.steps = (0..page.lines.len()).filter(is_step).collect();
        }
        page
    }

    fn push_row(&mut self, row: &Row, pieces: Vec<Piece>) {
        let index = self.lines.len();
        let kind = match row.role {
            Role::Step => Kind::Step,
            Role::Fold => Kind::SystemFold,
            _ => Kind::Row,
        };
        self.push(row.depth, kind, row.origin, pieces, row.reason.as_deref());
        if self.info.shape != Shape::Graph {
            self.find_gaps(index, row);
        }
        for Extent { bytes, .. } in self.own_trace(index).iter().flat_map(Trace::extents) {
            self.extents.push((bytes.start as u32..bytes.end as u32, index as u32));
        }
    }

    /// Only the row can tell the padding in its line from spaces that the user wrote.
    fn find_gaps(&mut self, index: usize, row: &Row) {
        let line = &mut self.lines[index];
        let (text, mut end, mut is_new_column) = (&self.text[line.text.clone()], 0, false);
        let cells = row.cells().map(|cell| (printable(cell.text), cell.starts_column));
        for (piece, starts_column) in cells.chain(row.reason.as_ref().map(|_| ("←".into(), true))) {
            is_new_column |= starts_column;
            let piece = piece.trim_matches(' ');
            let Some(gap) = piece.chars().next().and_then(|first| text[end..].find(first)) else { continue };
            if std::mem::take(&mut is_new_column) && end > 0 {
                self.gaps.push(end as u32..(end + gap) as u32);
            }
            end = text.floor_char_boundary(end + gap + piece.len());
        }
        line.gaps.end = self.gaps.len();
    }

    fn push(&mut self, depth: u32, kind: Kind, origin: Option<Origin>, pieces: Vec<Piece>, reason: Option<&str>) {
        let (start, first_piece) = (self.text.len(), self.pieces.len());
        for (style, text) in pieces {
            self.text += &text;
            self.pieces.push((style, text.len() as u32));
        }
        let (text, pieces) = (start..self.text.len(), first_piece..self.pieces.len());
        self.text += &printable(reason.unwrap_or_default());
        let gaps = self.gaps.len()..self.gaps.len();
        self.lines.push(Line { depth, kind, origin, reason: text.end..self.text.len(), text, pieces, gaps });
    }

    pub fn text(&self, line: usize) -> &str {
        &self.text[self.lines[line].text.clone()]
    }

    /// A line in its styles, with at most `widest_gap` spaces between its columns.
    pub fn pieces(&self, line: usize, widest_gap: u32) -> impl Iterator<Item = (Style, String)> {
        let (text, gaps, mut end) = (self.text(line), &self.gaps[self.lines[line].gaps.clone()], 0);
        let is_spare = move |at: u32| gaps.iter().any(|gap| gap.contains(&at) && at - gap.start >= widest_gap);
        self.pieces[self.lines[line].pieces.clone()].iter().map(move |&(style, length)| {
            let start = end;
            end += length;
            let characters = text[start as usize..end as usize].char_indices();
            (style, characters.filter(|&(at, _)| !is_spare(start + at as u32)).map(|(_, kept)| kept).collect())
        })
    }

    /// The columns that [`Page::pieces`] takes before the line's reason.
    pub fn width(&self, line: usize, widest_gap: u32) -> usize {
        let (mut text, mut gaps) = (self.text(line), &self.gaps[self.lines[line].gaps.clone()]);
        if let Some((last, others)) = gaps.split_last().filter(|_| self.reason(line).is_some()) {
            (text, gaps) = (&text[..last.start as usize], others);
        }
        text.width().saturating_sub(gaps.iter().map(|gap| gap.len().saturating_sub(widest_gap as usize)).sum())
    }

    pub fn reason(&self, line: usize) -> Option<&str> {
        Some(&self.text[self.lines[line].reason.clone()]).filter(|reason| !reason.is_empty())
    }

    pub fn has_children(&self, line: usize) -> bool {
        self.lines.get(line + 1).is_some_and(|next| next.depth > self.lines[line].depth)
    }

    /// The line after the last descendant of `line`.
    pub fn end_of(&self, line: usize) -> usize {
        line + 1 + self.lines[line + 1..].iter().take_while(|below| below.depth > self.lines[line].depth).count()
    }

    pub fn parent(&self, line: usize) -> Option<usize> {
        let depth = Some(self.lines[line].depth).filter(|&depth| depth > 0)?;
        self.lines[..line].iter().rposition(|above| above.depth < depth)
    }

    /// Where a line comes from. One that only adds detail comes from where its parent does.
    pub fn trace(&self, line: usize) -> Option<Trace> {
        std::iter::successors(Some(line), |&line| self.parent(line)).find_map(|line| self.own_trace(line))
    }

    fn own_trace(&self, line: usize) -> Option<Trace> {
        let origin = self.lines[line].origin?;
        Trace::of(origin.span, &self.sources[origin.unit.index()])
    }

    /// The lines that `selection` is linked to.
    pub fn links(&self, selection: &Extent, names: &[MacroName]) -> Links {
        let reach = Reach::new(selection, if MacroName::matters_in(self.info.stage) { names } else { &[] });
        let near = self.extents.iter().filter(|(bytes, _)| reach.is_near(&(bytes.start as usize..bytes.end as usize)));
        let mut near: Vec<usize> = near.map(|&(_, line)| line as usize).collect();
        near.dedup();
        let traces: Vec<_> = near.into_iter().filter_map(|line| Some((line, self.own_trace(line)?))).collect();
        reach.links(traces.iter().map(|(line, trace)| (*line, trace)))
    }
}
