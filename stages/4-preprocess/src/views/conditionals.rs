//! The `conditionals` view.

use rcc_lex::{PpKind, PpToken};
use rcc_source::{Name, Span};
use rcc_unit::Unit;
use rcc_view::{Row, Shape, Stage, Style, ViewBuilder, ViewInfo};

use super::{folds, place};
use crate::printer::spell;

pub static CONDITIONALS: ViewInfo = ViewInfo {
    name: "conditionals",
    stage: Stage::Preprocess,
    shape: Shape::Listing,
    summary: "each #if, its expanded condition and the branch taken",
    when_empty: "There is no #if, #ifdef or #ifndef.",
};

/// Why a group of lines is taken or skipped.
#[derive(Clone, Copy, Debug)]
pub enum Decision<'a> {
    Condition {
        expanded: &'a [PpToken],
        is_true: bool,
    },
    Name {
        name: Name,
        is_defined: bool,
        is_true: bool,
    },
    /// An `#else`, when no group was taken.
    Otherwise,
    /// An earlier group was taken.
    TooLate,
}

impl Decision<'_> {
    pub fn takes_group(self) -> bool {
        match self {
            Decision::Condition { is_true, .. } | Decision::Name { is_true, .. } => is_true,
            Decision::Otherwise => true,
            Decision::TooLate => false,
        }
    }

    fn reason(self, unit: &Unit) -> String {
        match self {
            Decision::Condition { expanded, is_true } => {
                let condition = spell(expanded.iter().copied(), &unit.names);
                let is_unknown =
                    |token: &&PpToken| token.kind == PpKind::Identifier && token.text(&unit.names) != "true";
                let unknown = expanded
                    .iter()
                    .find(is_unknown)
                    .map(|name| format!("; {} is no macro, so it is 0", name.text(&unit.names)));
                format!("{condition} is {is_true}{}", unknown.unwrap_or_default())
            }
            Decision::Name { name, is_defined, .. } => {
                format!("{} is {}defined", &unit.names[name], if is_defined { "" } else { "not " })
            }
            Decision::Otherwise => "no earlier branch was taken".to_owned(),
            Decision::TooLate => "an earlier branch was taken".to_owned(),
        }
    }
}

pub struct ConditionalsView(pub(super) ViewBuilder);

impl ConditionalsView {
    /// `directive` runs from its `#` to its last token, inside `depth` conditionals of its file.
    pub fn decision(&mut self, directive: Span, depth: usize, decision: Decision<'_>, unit: &Unit) {
        if folds(&mut self.0, directive.start, 0, "branch test", unit) {
            return;
        }
        let (style, outcome) = if decision.takes_group() { (Style::Good, "taken") } else { (Style::Bad, "skipped") };
        let written = unit.sources.text(directive).split_whitespace().collect::<Vec<_>>().join(" ");
        let row = Row::new(depth)
            .column(style, outcome)
            .column(Style::Keyword, written)
            .word(Style::Faint, format!("at {}", place(directive, unit)));
        self.0.push(row.because(decision.reason(unit)).at(directive));
    }
}
