//! The `deduction` view: each parameter against its argument, and what came of that.

use std::collections::HashSet;

use rcc_check::{Attempt, Checker};
use rcc_tree::Traits;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

pub static DEDUCTION: ViewInfo = ViewInfo {
    name: "deduction",
    stage: Stage::Instantiate,
    shape: Shape::Tree,
    summary: "how each template's arguments were deduced, or why they could not be",
    when_empty: "No template arguments were deduced.",
};

pub(crate) fn deduction(checker: &Checker, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&DEDUCTION, checker.unit.id, folding);
    let mut seen = HashSet::new();
    for attempt in checker.templates.attempts.iter().flat_map(|attempts| &attempts.list) {
        // A message or a second look at the same expression deduces the same again.
        let is_new = seen.insert((attempt.span, attempt.declared, &attempt.outcome));
        // Of a library's many candidates, only those that the program goes on to use are of interest.
        let is_unused = attempt.function.is_some_and(|it| !checker.tree[it].traits.contains(Traits::NEEDED));
        let is_foldable = (attempt.outcome.is_err() || is_unused) && checker.is_in_library(attempt.declared);
        if is_new
            && !(is_foldable && view.folds(&checker.unit.sources, attempt.declared.start, 0, "fruitless deduction"))
        {
            rows(attempt).for_each(|row| _ = view.push(row));
        }
    }
    view.finish()
}

fn rows(attempt: &Attempt) -> impl Iterator<Item = Row> {
    let inner = || Row::new(1).at(attempt.span);
    let with_reason =
        |row: Row, reason: Option<&str>| if let Some(reason) = reason { row.because(reason) } else { row };
    let pairs = attempt.pairs.iter().map(move |pair| {
        let row = inner().text(Style::Type, &pair.left).word(Style::Faint, "against").word(Style::Type, &pair.right);
        with_reason(row, pair.reason)
    });
    let values = attempt.values.iter().map(move |value| {
        with_reason(
            inner().text(Style::Name, &value.left).word(Style::Plain, '=').word(Style::Type, &value.right),
            value.reason,
        )
    });
    let outcome = match &attempt.outcome {
        Ok(result) => inner().text(Style::Good, "gives").word(Style::Name, result),
        Err(why) => inner().text(Style::Bad, "fails:").word(Style::Plain, why),
    };
    std::iter::once(Row::new(0).at(attempt.span).text(Style::Name, &attempt.subject))
        .chain(pairs)
        .chain(values)
        .chain([outcome])
}
