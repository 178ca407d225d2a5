//! Graphs as boxes and arrows.
//!
//! The boxes stand one below the other, in the order of their rows. An arrow to the next box drops straight down, and
//! any other runs along a lane on the left. A layered drawing would put the arms of an `if` side by side, and half of
//! an 80-column screen has no room for that. This one is as wide as one box, and keeps a line for each row, so the
//! cursor, searching and folding work as in any other view.
//!
//! ```text
//! ┌─▶┌ test ──┐
//! │  └┬───────┘
//! │   ▼ true
//! │  ┌ body ──┐
//! │  └┬───────┘
//! └───┘ to test
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use rcc_view::{Edge, Graph, Style, View};

use crate::render::{outline, printable, text};

/// An arrow that finds no lane ends in a stub, beside the name of its target.
const MOST_LANES: usize = 8;
/// Boxes are all of one width, up to this. One with longer rows is wider by itself.
const COMMON_WIDTH: usize = 28;
/// A still longer row pushes the side of its box out.
const WIDEST: usize = 100;
const BORDER: Style = Style::Faint;
const ARROW: Style = Style::Good;

/// The sides of a character cell that a line touches, as bits, and the character for each set of them.
const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
const JOINTS: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub type Piece = (Style, String);

/// What a line of the drawing shows.
pub enum Drawn {
    Row(usize),
    /// The bottom of this row's box, or an arrow that leaves it.
    Below(usize),
}

/// Reasons are left out: the arrows say most of what they would, and boxes are better narrow.
pub fn draw(view: &View) -> Vec<(Drawn, Vec<Piece>)> {
    let graphs: BTreeMap<usize, &Graph> = view.graphs.iter().map(|graph| (graph.root, graph)).collect();
    let (mut lines, mut row) = (Vec::new(), 0);
    while row < view.rows.len() {
        lines.push((Drawn::Row(row), pieces_of(text::Line::of(&view.rows[row]))));
        if let Some(graph) = graphs.get(&row) {
            lines.extend(Stack::of(view, graph).with_lanes());
            row = outline::descendants(&view.rows, row).end;
        } else {
            row += 1;
        }
    }
    lines
}

pub fn pieces_of(line: text::Line) -> Vec<Piece> {
    line.pieces().map(|(part, text)| (part.style(), text.to_owned())).collect()
}

/// The boxes of one graph, before the lanes are drawn.
#[derive(Default)]
struct Stack {
    lines: Vec<(Drawn, Vec<Piece>)>,
    /// The top line of each box, by its row.
    tops: BTreeMap<usize, usize>,
    /// By the row of a box, the lines at which arrows leave for it. They all share one lane.
    arrivals: BTreeMap<usize, Vec<usize>>,
}

impl Stack {
    fn of(view: &View, graph: &Graph) -> Stack {
        let rows = outline::descendants(&view.rows, graph.root);
        let widths = |rows: Range<usize>| view.rows[rows].iter().map(|row| text::Line::of(row).width);
        let common_width = widths(rows.clone()).filter(|&width| width <= COMMON_WIDTH).max().unwrap_or(0);
        let mut edges: BTreeMap<usize, Vec<&Edge>> = BTreeMap::new();
        graph.edges.iter().for_each(|edge| edges.entry(edge.from).or_default().push(edge));

        let (mut stack, mut head) = (Stack::default(), rows.start);
        while head < rows.end {
            let next = outline::descendants(&view.rows, head).end;
            stack.tops.insert(head, stack.lines.len());
            let width = widths(head..next).fold(common_width, usize::max).min(WIDEST);
            for row in head..next {
                let text = text::Line::of(&view.rows[row]);
                let (left, fill, right) = if row == head { ('┌', "─", '┐') } else { ('│', " ", '│') };
                let side = format!(" {}{right}", fill.repeat(width.saturating_sub(text.width)));
                let mut pieces = vec![(BORDER, format!("{left} "))];
                pieces.extend(pieces_of(text).into_iter().chain([(BORDER, side)]));
                stack.lines.push((Drawn::Row(row), pieces));
            }
            let leaving = edges.remove(&head).unwrap_or_default();
            let foot = if leaving.is_empty() { '─' } else { '┬' };
            stack.push_below(head, BORDER, format!("└{foot}{}┘", "─".repeat(width + 1)));
            stack.push_arrows(view, head, leaving, next);
            head = next;
        }
        stack
    }

    fn push_arrows(&mut self, view: &View, head: usize, mut leaving: Vec<&Edge>, next: usize) {
        leaving.sort_by_key(|edge| edge.to == next);
        for (index, edge) in leaving.iter().enumerate() {
            let (label, is_last) = (printable(&edge.label), index + 1 == leaving.len());
            let text = if edge.to == next {
                format!(" {} {label}", if is_last { '▼' } else { '│' })
            } else {
                self.arrivals.entry(edge.to).or_default().push(self.lines.len());
                let target = printable(view.rows[edge.to].cells().next().map_or("", |cell| cell.text));
                let words = format!("{label}: {} to {target}", if edge.to > head { "down" } else { "up" });
                format!("─{} {}", if is_last { '┘' } else { '┤' }, words.trim_matches([':', ' ']))
            };
            self.push_below(head, ARROW, text);
        }
    }

    fn push_below(&mut self, head: usize, style: Style, text: String) {
        self.lines.push((Drawn::Below(head), vec![(style, text)]));
    }

    fn with_lanes(mut self) -> Vec<(Drawn, Vec<Piece>)> {
        let (joints, lanes) = self.route();
        let heads: Vec<usize> = self.tops.values().copied().collect();
        for (index, ((_, pieces), joints)) in self.lines.iter_mut().zip(joints).enumerate() {
            let tip = match joints[0] & RIGHT {
                0 => ' ',
                _ if heads.binary_search(&index).is_ok() => '▶',
                _ => '─',
            };
            let margin: String = joints[..lanes].iter().rev().map(|&sides| JOINTS[usize::from(sides)]).collect();
            pieces.insert(0, (ARROW, format!("{margin}{tip}")));
        }
        self.lines
    }

    /// The joints of each line, from the innermost lane outwards, and the number of lanes in use. Short arrows choose
    /// first, so that nested loops nest.
    fn route(&self) -> (Vec<[u8; MOST_LANES]>, usize) {
        let stops_of = |(target, sources): (&usize, &Vec<usize>)| {
            let mut stops = [sources, &[*self.tops.get(target)?][..]].concat();
            stops.sort_unstable();
            Some(stops)
        };
        let mut arrows: Vec<Vec<usize>> = self.arrivals.iter().filter_map(stops_of).collect();
        arrows.sort_by_key(|stops| stops[stops.len() - 1] - stops[0]);

        let mut joints = vec![[0; MOST_LANES]; self.lines.len()];
        // For each lane, the last line of each arrow in it, by its first.
        let mut lanes: [BTreeMap<usize, usize>; MOST_LANES] = Default::default();
        for stops in arrows {
            let (first, last) = (stops[0], stops[stops.len() - 1]);
            let is_free = |lane: &BTreeMap<_, _>| lane.range(..=last).next_back().is_none_or(|(_, &end)| end < first);
            let Some(lane) = lanes.iter().position(is_free) else { continue };
            lanes[lane].insert(first, last);
            for line in first..last {
                joints[line][lane] |= DOWN;
                joints[line + 1][lane] |= UP;
            }
            for stop in stops {
                joints[stop][lane] |= RIGHT;
                joints[stop][..lane].iter_mut().for_each(|crossed| *crossed |= LEFT | RIGHT);
            }
        }
        (joints, lanes.iter().filter(|lane| !lane.is_empty()).count())
    }
}
