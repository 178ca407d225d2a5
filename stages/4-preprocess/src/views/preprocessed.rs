//! The `preprocessed` view.

use rcc_unit::Unit;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use super::is_hidden;
use crate::printer::{LineKind, Marker, Printer};

pub static PREPROCESSED: ViewInfo = ViewInfo {
    name: "preprocessed",
    stage: Stage::Preprocess,
    shape: Shape::Listing,
    summary: "the text that remains, with linemarkers, as -E prints it",
    when_empty: "No text remains.",
};

pub fn preprocessed_view(mut printer: Printer, folding: Folding, unit: &Unit) -> View {
    let mut view = ViewBuilder::new(&PREPROCESSED, unit.id, folding);
    let (mut is_folding, mut last_shown) = (false, "");
    for (text, kind, span) in printer.lines() {
        let (text, pos) = (text.trim_end(), span.start);
        // The linemarker that leads from the user's code into a system header stays, to show its flags.
        let is_doorway = matches!(kind, LineKind::Marker(_)) && !is_folding;
        is_folding = match kind {
            LineKind::Blank => is_folding,
            _ => folding == Folding::Folded && (unit.sources.is_system(pos) || span.is_none()),
        };
        let is_left_out = match kind {
            LineKind::Blank => is_folding,
            _ if is_hidden(pos, folding, unit) => true,
            LineKind::Marker(_) => text == last_shown || (is_folding && !is_doorway),
            LineKind::Tokens => view.folds(&unit.sources, pos, 0, "line"),
        };
        if is_left_out {
            continue;
        }
        last_shown = text;
        view.push(match kind {
            LineKind::Marker(marker) => explained(Row::new(0).text(Style::Faint, text).at(span), marker),
            _ => Row::new(0).text(Style::Plain, text).at(span),
        });
    }
    view.finish()
}

fn explained(row: Row, marker: Marker) -> Row {
    let reason = marker.flags().map(|(flag, meaning)| format!("{flag}: {meaning}")).collect::<Vec<_>>().join("; ");
    if reason.is_empty() { row } else { row.because(reason) }
}
