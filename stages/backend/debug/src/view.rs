//! The `debug-info` view: which classes this object describes, which it only declares, and why.

use rcc_tree::RecordId;
use rcc_unit::Unit;
use rcc_view::{Request, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::Subject;
use crate::homing::Verdict;

pub static VIEWS: &[&ViewInfo] = &[&DEBUG_INFO];

static DEBUG_INFO: ViewInfo = ViewInfo {
    name: "debug-info",
    stage: Stage::Backend,
    shape: Shape::Listing,
    summary: "which types are described here or only declared, and why",
    when_empty: "No function or variable of this unit leads to a class, a structure or a union.",
};

pub fn of_classes(
    verdicts: &[(RecordId, Verdict)],
    Subject { tree, unit, .. }: Subject,
    request: &Request,
) -> Option<View> {
    let mut view = request.wants(&DEBUG_INFO).then(|| ViewBuilder::new(&DEBUG_INFO, unit.id, request.folding))?;
    let mut verdicts = verdicts.to_vec();
    verdicts.sort_by_key(|&(class, _)| class);
    for (class, verdict) in verdicts {
        let record = &tree[class];
        if !view.folds(&unit.sources, record.span.start, 0, "type") {
            let (style, fate) =
                if verdict.describes() { (Style::Good, "described") } else { (Style::Faint, "declared") };
            let row = Row::new(0).text(Style::Type, tree.type_name(record.ty, &unit.names)).column(style, fate);
            view.push(row.at(record.span).because(verdict.reason()));
        }
    }
    Some(view.finish())
}

pub fn of_nothing(unit: &Unit, request: &Request) -> Option<View> {
    let mut view = request.wants(&DEBUG_INFO).then(|| ViewBuilder::new(&DEBUG_INFO, unit.id, request.folding))?;
    view.push(Row::new(0).text(Style::Plain, "Without -g, nothing is described."));
    Some(view.finish())
}
