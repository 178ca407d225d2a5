//! Views as one web page that needs no other file.
//!
//! The page is a fixed frame, style and script, and the compile as JSON. The script builds elements only for the lines
//! near the screen, and puts text into them as text.

mod data;
mod sources;

use std::io::{self, Write};

use rcc_view::{Folding, View};

use super::markup::Escaped;
use super::{Units, printable, svg, too_large};
use crate::error::Result;
use data::Data;
use sources::Sources;

const FRAME: &str = include_str!("frame.html");
const STYLE: &str = include_str!("page.css");
/// The parts of one module, each after those that it uses.
const SCRIPT: [&str; 7] = [
    include_str!("script/elements.js"),
    include_str!("script/selection.js"),
    include_str!("script/lines.js"),
    include_str!("script/source.js"),
    include_str!("script/view.js"),
    include_str!("script/pane.js"),
    include_str!("script/page.js"),
];

/// Browsers cannot scroll through much more than this in one view, nor hold a text of much more in all.
const MOST_ROWS: usize = 500_000;

pub struct Page<'a> {
    pub views: &'a [View],
    /// What stands for the rows of a view that has none.
    pub when_empty: &'a dyn Fn(&View) -> String,
    pub units: &'a Units<'a>,
    pub link_messages: &'a [rcc_link::Message],
    pub folding: Folding,
}

impl Page<'_> {
    /// Refuses a page that no browser would show.
    pub fn check(&self) -> Result<()> {
        match self.views.iter().map(|view| view.rows.len()).sum() {
            ..=MOST_ROWS => Ok(()),
            rows => Err(too_large(format!("the views have {rows} rows, and a page holds at most {MOST_ROWS}"))),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let title = self.unit_names().into_iter().chain(["rcc".into()]).collect::<Vec<_>>().join(" · ");
        writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(out, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        writeln!(out, "<title>{}</title>\n<style>\n{}\n{STYLE}</style>\n{FRAME}", Escaped(&title), svg::STYLE)?;
        write!(out, r#"<script id="compile" type="application/json">"#)?;
        let sources = Sources::of(self.units, self.folding);
        serde_json::to_writer(InScript(out), &Data::of(self, &sources))?;
        writeln!(out, "</script>\n<script type=\"module\">\n{}</script>\n</html>", SCRIPT.join("\n"))
    }

    fn unit_names(&self) -> Vec<String> {
        self.units.iter().map(|unit| printable(self.units.name(unit.id)).into_owned()).collect()
    }
}

/// Writes JSON inside a `script` element. Only a `<` can end that or start a comment in it (HTML, "Restrictions for
/// contents of script elements"), and JSON has one only in a string, where an escape means the same.
struct InScript<'a>(&'a mut dyn Write);

impl Write for InScript<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.iter().position(|&byte| byte == b'<') {
            Some(0) => self.0.write_all(br"\u003c").map(|()| 1),
            next => self.0.write(&bytes[..next.unwrap_or(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
