//! The `strings` view.

use rcc_encode::{Encoding, Literal, spell_string};
use rcc_lex::PpToken;
use rcc_unit::Unit;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, hex_bytes};

use crate::strings::Strings;

pub static STRINGS: ViewInfo = ViewInfo {
    name: "strings",
    stage: Stage::Concat,
    shape: Shape::Listing,
    summary: "adjacent string literals joined, and the resulting prefix",
    when_empty: "No string literals stand side by side, so none are joined.",
};

pub static VIEWS: &[&ViewInfo] = &[&STRINGS];

/// Two or more literals that became one.
pub struct Joined {
    pub parts: Vec<PpToken>,
    pub result: PpToken,
}

const BYTES_IN_A_ROW: usize = 16;

pub fn strings_view(joins: &[Joined], strings: &Strings, folding: Folding, unit: &Unit) -> View {
    let mut view = ViewBuilder::new(&STRINGS, unit.id, folding);
    for Joined { parts, result } in joins {
        if view.folds(&unit.sources, result.span.start, 0, "joined string") {
            continue;
        }
        let string = strings.get(*result);
        let units = string.bytes.len() / string.encoding.unit_size();
        let size =
            format!("{units} {} units with the terminator", string.encoding.form(unit.dialect.execution_charset));
        let whole = spell_string(string.bytes, string.encoding, units) + string.suffix.map_or("", |it| &unit.names[it]);
        view.push(Row::new(0).text(Style::Value, whole).because(size).at(result.span));
        for part in parts {
            let spelling = &unit.names[part.spelling];
            let row = Row::new(1).column(Style::Faint, "part").column(Style::Value, spelling).at(part.span);
            let sets_prefix = Literal::new(spelling).encoding != Encoding::Plain;
            view.push(if sets_prefix { row.because("its prefix counts for the whole string") } else { row });
        }
        for (index, bytes) in string.bytes.chunks(BYTES_IN_A_ROW).enumerate() {
            let label = if index == 0 { "bytes" } else { "" };
            view.push(Row::new(1).column(Style::Faint, label).column(Style::Value, hex_bytes(bytes)).at(result.span));
        }
    }
    view.finish()
}
