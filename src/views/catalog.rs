//! Every view that a stage offers, and the lists that name them.

use std::fmt::Write;

use rcc_view::{Stage, ViewInfo};

use crate::error::{Error, Result};

/// Every view, in the order in which the stages run.
pub fn all() -> impl Iterator<Item = &'static ViewInfo> {
    let by_stage = [
        rcc_charset::VIEWS,
        rcc_splice::VIEWS,
        rcc_lex::VIEWS,
        rcc_preprocess::VIEWS,
        rcc_encode::VIEWS,
        rcc_concat::VIEWS,
        rcc_parse::VIEWS,
        crate::precompiled::VIEWS,
        rcc_instantiate::VIEWS,
        rcc_ir::views::VIEWS,
        rcc_optimize::views::VIEWS,
        rcc_emit::VIEWS,
        rcc_debug::VIEWS,
        rcc_link::VIEWS,
    ];
    by_stage.into_iter().flatten().copied()
}

/// The views that a list such as `1-4,ast` names, each once and in the order of the list. `check` refuses a view that
/// cannot be shown, and `all` stands for those that can.
pub fn select(list: &str, check: impl Fn(&ViewInfo) -> Result<()>) -> Result<Vec<&'static ViewInfo>> {
    let mut views = Vec::new();
    for item in list.split(',').map(str::trim) {
        let named = if item == "all" { all().filter(|view| check(view).is_ok()).collect() } else { views_of(item)? };
        for view in named {
            check(view)?;
            if !views.contains(&view) {
                views.push(view);
            }
        }
    }
    Ok(views)
}

fn views_of(item: &str) -> Result<Vec<&'static ViewInfo>> {
    if let Some(view) = all().find(|view| view.name == item) {
        return Ok(vec![view]);
    }
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    let (Ok(first), Ok(last)) = (first.parse::<u8>(), last.parse::<u8>()) else {
        let unknown = Error::new(format!("there is no view named `{item}`")).help("`rcc stages` lists the views");
        return Err(unknown.suggest(item, all().map(|view| view.name)));
    };
    let first_view = |phase| all().find(|view| view.stage.phase() == Some(phase));
    let views = (first..=last).map(first_view).collect::<Option<Vec<_>>>().filter(|views| !views.is_empty());
    views.ok_or_else(|| Error::new(format!("`{item}` names no phases")).help("the phases run from 1 to 9"))
}

/// What `rcc stages` prints: the phases and their views, a line each.
pub fn table_of_contents() -> String {
    let width = all().map(|view| view.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for stage in Stage::ALL {
        let number = stage.phase().map_or("-".into(), |phase| phase.to_string());
        _ = writeln!(text, "{number} {}", stage.title());
        for view in all().filter(|view| view.stage == stage) {
            _ = writeln!(text, "    {:width$}  {}", view.name, view.summary);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(list: &str) -> Vec<&'static str> {
        select(list, |_| Ok(())).unwrap().iter().map(|view| view.name).collect()
    }

    #[test]
    fn a_number_selects_its_phases_first_view() {
        assert_eq!(names("3-4,7,9"), ["pp-tokens", "preprocessed", "ast", "link"]);
    }

    #[test]
    fn a_view_is_selected_once() {
        assert_eq!(names("ast,parse-tree,7"), ["ast", "parse-tree"]);
    }

    #[test]
    fn lists_that_name_nothing_are_refused() {
        for list in ["", "0", "10", "4-2", "1-", "ast,,ir", "tree"] {
            assert!(select(list, |_| Ok(())).is_err(), "{list}");
        }
    }
}
