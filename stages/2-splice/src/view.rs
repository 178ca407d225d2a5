//! The `splices` view.

use std::ops::RangeInclusive;

use rcc_source::{File, FileId, SourceMap, UnitId};
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::{BLANKS, lacks_final_newline};

pub static SPLICES: ViewInfo = ViewInfo {
    name: "splices",
    stage: Stage::Splice,
    shape: Shape::Listing,
    summary: "physical lines joined into logical ones",
    when_empty: "No line ends in a backslash, so none are joined.",
};

pub static VIEWS: &[&ViewInfo] = &[&SPLICES];

pub fn splices_view(files: &[FileId], sources: &SourceMap, unit: UnitId, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&SPLICES, unit, folding);
    for file in files.iter().map(|&file| &sources[file]) {
        let mut runs = joined_lines(file);
        runs.retain(|_| !view.folds(sources, file.start, 0, "joined line"));
        let gains_newline =
            lacks_final_newline(file.text.physical()) && !view.folds(sources, file.start, 0, "joined line");
        if runs.is_empty() && !gains_newline {
            continue;
        }
        view.push(Row::new(0).role(Role::Heading).text(Style::Name, &file.name).at(file.start.span()));
        runs.into_iter().for_each(|lines| show_run(file, lines, &mut view));
        if gains_newline {
            let last = file.text.line_at(file.text.physical().len());
            view.push(physical_line(file, last, 1).because("the file ends here with no newline, so one is added"));
        }
    }
    view.finish()
}

/// The physical lines of each logical line that has several.
fn joined_lines(file: &File) -> Vec<RangeInclusive<u32>> {
    let mut runs: Vec<RangeInclusive<u32>> = Vec::new();
    for splice in file.text.splices() {
        let line = file.text.line_at(splice.physical as usize);
        let first = runs.pop_if(|run| run.end() + 1 == line).map_or(line - 1, |run| *run.start());
        runs.push(first..=line);
    }
    runs
}

fn show_run(file: &File, lines: RangeInclusive<u32>, view: &mut ViewBuilder) {
    let (first, last) = (*lines.start(), *lines.end());
    let span = file.span_of_physical(file.text.line_range(first).start..file.text.line_range(last).end);
    let logical = &file.text.logical()[(span.start.0 - file.start.0) as usize..(span.end.0 - file.start.0) as usize];
    let label = format!("lines {first}-{last}");
    view.push(Row::new(1).column(Style::Faint, label).column(Style::Good, logical.trim_end()).at(span));
    for line in lines {
        let row = physical_line(file, line, 2);
        let has_blanks = line != last && file.text.line(line).ends_with(BLANKS);
        view.push(if has_blanks { row.because("the blanks after the backslash are ignored") } else { row });
    }
}

fn physical_line(file: &File, line: u32, depth: usize) -> Row {
    let row = Row::new(depth).column(Style::Faint, format!("line {line}"));
    row.column(Style::Plain, file.text.line(line).trim_end()).at(file.span_of_physical(file.text.line_range(line)))
}
