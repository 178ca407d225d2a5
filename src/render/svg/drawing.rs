//! One figure as SVG elements.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use rcc_view::{Row, Style};

use super::geometry::{Link, Point, Route, Size};
use super::{graph_layout, tree_layout};
use crate::render::figure::{Figure, LONGEST_LINE};
use crate::render::json;
use crate::render::markup::Escaped;
use crate::render::printable::abridged;
use crate::render::text::{self, Line};

/// Past these, nobody could find their way in a drawing.
pub const MOST_ROWS: usize = 5000;
const MOST_BOXES_IN_GRAPH: usize = 200;
/// In bytes.
const LONGEST_EDGE_LABEL: usize = 32;

/// As `style.css` sets it. A character of a monospaced font is at most about 0.6 times as wide.
pub const FONT_SIZE: f64 = 14.0;
const CHARACTER_WIDTH: f64 = 8.45;
const LINE_HEIGHT: f64 = 19.0;
const BASELINE: f64 = 14.0;
const PADDING: Size = Size { width: 8.0, height: 4.0 };
/// Of a box's later rows under its first.
const INDENT: f64 = 2.0 * CHARACTER_WIDTH;

/// Elements that lie between the origin and `size`.
pub struct Drawing {
    pub size: Size,
    pub elements: String,
}

/// Why a figure is not drawn: the end of a sentence that starts with its name.
pub type Refusal = String;

impl Drawing {
    pub fn of_text(style: Style, text: &str) -> Drawing {
        let line = Line::of_text(style, text);
        let mut drawing = Drawing { size: size_of(&line), elements: String::new() };
        drawing.text(Point::default(), &line);
        drawing
    }

    /// Each row's element has the row's index as its `data-row`.
    pub fn of_figure(figure: &Figure, rows: &[Row]) -> Result<Drawing, Refusal> {
        check_size(figure)?;
        let lines_of = |rows_in_box: &Range<usize>| rows[rows_in_box.clone()].iter().map(line_of).collect();
        let contents: Vec<Vec<Line>> = figure.boxes.iter().map(lines_of).collect();
        let sizes: Vec<Size> = contents.iter().map(|lines| size_of_box(lines)).collect();
        let (links, labels): (Vec<Link>, Vec<Line>) = links_of(figure).unzip();
        let layout = match figure.heading {
            None => tree_layout::lay_out(&sizes, &links),
            Some(_) => graph_layout::lay_out(&sizes, &links).ok_or("has too many long edges to draw")?,
        };

        let mut drawing = Drawing { size: layout.size, elements: String::new() };
        for ((link, route), label) in links.iter().zip(&layout.routes).zip(&labels) {
            let closes_loop = layout.corners[link.to].y <= layout.corners[link.from].y;
            match figure.heading {
                None => drawing.branch(route),
                Some(_) if closes_loop => drawing.arrow("edge back", route, label),
                Some(_) => drawing.arrow("edge", route, label),
            }
        }
        for (index, rows_in_box) in figure.boxes.iter().enumerate() {
            let contents = rows_in_box.clone().zip(&contents[index]).map(|(row, line)| (row, &rows[row], line));
            drawing.frame(layout.corners[index], sizes[index], contents);
        }
        Ok(drawing)
    }

    /// A box, with a strip behind each row that a page can light up.
    fn frame<'a>(&mut self, corner: Point, size: Size, contents: impl Iterator<Item = (usize, &'a Row, &'a Line)>) {
        self.rectangle("box", corner, size);
        for (place, (index, row, line)) in contents.enumerate() {
            _ = write!(self.elements, r#"<g data-row="{index}">"#);
            if let Some(reason) = &row.reason {
                _ = write!(self.elements, "<title>{}</title>", Escaped(reason));
            }
            let y = corner.y + PADDING.height + place as f64 * LINE_HEIGHT;
            let strip = Size { width: size.width - 4.0, height: LINE_HEIGHT };
            self.rectangle("strip", Point { x: corner.x + 2.0, y }, strip);
            self.text(Point { x: corner.x + PADDING.width + indent_of(place), y }, line);
            self.elements += "</g>\n";
        }
    }

    fn branch(&mut self, route: &Route) {
        _ = writeln!(self.elements, r#"<path class="edge line" d="{}"/>"#, curve(&route.points));
    }

    fn arrow(&mut self, class: &str, route: &Route, label: &Line) {
        _ = write!(self.elements, r#"<g class="{class}"><path class="line" d="{}"/>"#, curve(&route.points));
        if let [.., before, end] = route.points[..] {
            let (cosine, sine) = before.direction_to(end);
            let place = format!("matrix({cosine:.3},{sine:.3},{:.3},{cosine:.3},{end})", -sine);
            _ = write!(self.elements, r#"<path class="tip" d="M0,0 L-9,4 L-9,-4 Z" transform="{place}"/>"#);
        }
        if label.width > 0 {
            let corner = route.label_centre.corner_of(size_of(label));
            self.rectangle("paper", corner, size_of(label));
            self.text(corner, label);
        }
        self.elements += "</g>\n";
    }

    fn rectangle(&mut self, class: &str, Point { x, y }: Point, Size { width, height }: Size) {
        let shape = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="4""#);
        _ = write!(self.elements, r#"<rect class="{class}" {shape}/>"#);
    }

    fn text(&mut self, corner: Point, line: &Line) {
        _ = write!(self.elements, r#"<text x="{:.1}" y="{:.1}" xml:space="preserve">"#, corner.x, corner.y + BASELINE);
        for (part, text) in line.pieces() {
            _ = match part.style() {
                Style::Plain => write!(self.elements, "{}", Escaped(text)),
                style => write!(self.elements, r#"<tspan class="{}">{}</tspan>"#, json::name_of(style), Escaped(text)),
            };
        }
        self.elements += "</text>";
    }
}

fn check_size(figure: &Figure) -> Result<(), Refusal> {
    let (boxes, rows) = (figure.boxes.len(), figure.boxes.iter().map(Range::len).sum::<usize>());
    if figure.heading.is_some() && boxes > MOST_BOXES_IN_GRAPH {
        Err(format!("has {boxes} boxes, and a drawn graph has at most {MOST_BOXES_IN_GRAPH}"))
    } else if rows > MOST_ROWS {
        Err(format!("has {rows} rows, and a drawing has at most {MOST_ROWS}"))
    } else {
        Ok(())
    }
}

/// The edges with their labels. Those with the same ends, such as several cases of a switch, become one.
fn links_of(figure: &Figure) -> impl Iterator<Item = (Link, Line)> {
    let place_of = |row| figure.boxes.binary_search_by_key(&row, |rows| rows.start).ok();
    let mut labels: BTreeMap<(usize, usize), Vec<&str>> = BTreeMap::new();
    for edge in &figure.edges {
        if let Some(ends) = place_of(edge.from).zip(place_of(edge.to)) {
            labels.entry(ends).or_default().extend(Some(edge.label.as_str()).filter(|label| !label.is_empty()));
        }
    }
    labels.into_iter().map(|((from, to), labels)| {
        let line = Line::of_text(Style::Plain, &abridged(&labels.join(", "), LONGEST_EDGE_LABEL));
        (Link { from, to, label: if labels.is_empty() { Size::default() } else { size_of(&line) } }, line)
    })
}

fn line_of(row: &Row) -> Line {
    let text = text::of_row(row);
    if text.len() > LONGEST_LINE { Line::of_text(Style::Plain, &abridged(&text, LONGEST_LINE)) } else { Line::of(row) }
}

fn size_of(line: &Line) -> Size {
    Size { width: line.width as f64 * CHARACTER_WIDTH, height: LINE_HEIGHT }
}

fn size_of_box(lines: &[Line]) -> Size {
    let widths = lines.iter().enumerate().map(|(place, line)| indent_of(place) + size_of(line).width);
    Size {
        width: widths.fold(0.0, f64::max) + 2.0 * PADDING.width,
        height: lines.len() as f64 * LINE_HEIGHT + 2.0 * PADDING.height,
    }
}

fn indent_of(place: usize) -> f64 {
    if place == 0 { 0.0 } else { INDENT }
}

/// Path data that runs from the first point to the last, and rounds the corner at each point between.
fn curve(points: &[Point]) -> String {
    let [first, .., last] = points else { return String::new() };
    let mut path = format!("M{first}");
    for bend in points.windows(3) {
        _ = write!(path, " L{} Q{} {}", bend[0].halfway_to(bend[1]), bend[1], bend[1].halfway_to(bend[2]));
    }
    format!("{path} L{last}")
}
