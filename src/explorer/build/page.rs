//! A view, laid out as lines.
//!
//! The lines are the very ones that `--dump-stage` prints. They lie end to end in one string, which takes a fraction
//! of the memory of the rows and is freed at once.

use std::ops::Range;
use std::sync::Arc;

use rcc_source::{Id, Origin, SourceMap, UnitId};
use rcc_view::{Role, Row, Shape, Style, View, ViewInfo};

use super::boxes::{self, Drawn, Piece};
use crate::render::printable;
use crate::render::text;
use crate::views::{self, Extent, Trace};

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
    /// The bytes of every extent of every line, with that line. Scanning these spares tracing a million rows.
    extents: Vec<(Range<u32>, u32)>,
    /// By unit.
    sources: Arc<[SourceMap]>,
}

impl Page {
    pub(super) fn new(view: &View, sources: Arc<[SourceMap]>) -> Page {
        let (lines, steps, text, pieces, extents) = Default::default();
        let mut page = Page { info: view.info, unit: view.unit, lines, steps, text, pieces, extents, sources };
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
        for Extent { bytes, .. } in self.own_trace(index).iter().flat_map(Trace::extents) {
            self.extents.push((bytes.start as u32..bytes.end as u32, index as u32));
        }
    }

    fn push(&mut self, depth: u32, kind: Kind, origin: Option<Origin>, pieces: Vec<Piece>, reason: Option<&str>) {
        let (start, first_piece) = (self.text.len(), self.pieces.len());
        for (style, text) in pieces {
            self.text += &text;
            self.pieces.push((style, text.len() as u32));
        }
        let (text, pieces) = (start..self.text.len(), first_piece..self.pieces.len());
        self.text += &printable(reason.unwrap_or_default());
        self.lines.push(Line { depth, kind, origin, reason: text.end..self.text.len(), text, pieces });
    }

    pub fn text(&self, line: usize) -> &str {
        &self.text[self.lines[line].text.clone()]
    }

    pub fn pieces(&self, line: usize) -> impl Iterator<Item = (Style, &str)> {
        let mut rest = self.text(line);
        self.pieces[self.lines[line].pieces.clone()].iter().map(move |&(style, length)| {
            let piece;
            (piece, rest) = rest.split_at(length as usize);
            (style, piece)
        })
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

    /// The lines that `selection` is linked to, in order.
    pub fn linked(&self, selection: &Extent) -> Vec<usize> {
        let (start, end) = (selection.bytes.start as u32, selection.bytes.end as u32);
        let near = self.extents.iter().filter(|(bytes, _)| bytes.start < end && start < bytes.end);
        let mut near: Vec<usize> = near.map(|&(_, line)| line as usize).collect();
        near.dedup();
        let traces: Vec<_> = near.into_iter().filter_map(|line| Some((line, self.own_trace(line)?))).collect();
        views::linked(selection, traces.iter().map(|(line, trace)| (*line, trace)))
    }
}
