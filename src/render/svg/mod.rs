//! Trees and graphs as SVG, laid out with no other tool.

mod drawing;
mod geometry;
mod graph_layout;
mod tree_layout;

use std::fmt::Write;

use rcc_view::{Row, Style, View};

use super::figure::{Figure, LONGEST_LINE};
use super::printable::abridged;
use super::{Units, text, too_large};
use crate::error::Result;
use drawing::{Drawing, FONT_SIZE, MOST_ROWS, Refusal};

pub(super) const STYLE: &str = include_str!("style.css");
const MARGIN: f64 = 14.0;

/// One document with the views from top to bottom, each under its title. `when_empty` stands for a view with no rows.
pub fn document(views: &[View], when_empty: &dyn Fn(&View) -> String, units: &Units) -> Result<String> {
    let rows: usize = views.iter().map(|view| view.rows.len()).sum();
    if rows > MOST_ROWS {
        return Err(too_large(format!("there are {rows} rows to draw, and a drawing has at most {MOST_ROWS}")));
    }
    let mut parts = Vec::new();
    for view in views {
        parts.push(Drawing::of_text(Style::Name, &units.title(view)));
        if view.rows.is_empty() {
            parts.push(Drawing::of_text(Style::Faint, &when_empty(view)));
            continue;
        }
        for figure in Figure::all_of(view) {
            let heading = figure.heading.map(|row| abridged(&text::of_row(&view.rows[row]), LONGEST_LINE).into_owned());
            let refuse = |why| too_large(format!("`{}` {why}", heading.as_deref().unwrap_or(view.info.name)));
            parts.extend(heading.as_deref().map(|heading| Drawing::of_text(Style::Plain, heading)));
            parts.push(Drawing::of_figure(&figure, &view.rows).map_err(refuse)?);
        }
    }
    let (width, height, elements) = stacked(&parts);
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="drawing" color="#1c2128"
     width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>
{STYLE}</style>
<rect class="paper" width="{width}" height="{height}"/>
{elements}</svg>
"##
    ))
}

/// One figure as an element of a page that has [`STYLE`]. It grows with the page's font.
pub(super) fn inline(figure: &Figure, rows: &[Row]) -> std::result::Result<String, Refusal> {
    let (width, height, elements) = stacked(&[Drawing::of_figure(figure, rows)?]);
    let style = format!("--width:{:.1}em", width / FONT_SIZE);
    Ok(format!(r#"<svg class="drawing" style="{style}" viewBox="0 0 {width} {height}">{elements}</svg>"#))
}

/// The width, the height and the elements of `parts`, one below another and with a margin around each.
fn stacked(parts: &[Drawing]) -> (f64, f64, String) {
    let (mut width, mut height, mut elements) = (0.0, MARGIN, String::new());
    for part in parts {
        _ = writeln!(elements, "<g transform=\"translate({MARGIN},{height})\">\n{}</g>", part.elements);
        width = part.size.width.ceil().max(width);
        height += part.size.height.ceil() + MARGIN;
    }
    (width + 2.0 * MARGIN, height, elements)
}
