//! The `parse-tree` view: the grammar rules that matched, with the tokens as leaves.
//!
//! A rule that only passes its one part along is left out, or each name would stand under seventeen of them.

use std::cmp::Reverse;

use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use super::tokens::style;
use crate::cursor::Mark;
use crate::token::Token;

pub static PARSE_TREE: ViewInfo = ViewInfo {
    name: "parse-tree",
    stage: Stage::Compile,
    shape: Shape::Tree,
    summary: "the grammar rules that matched, down to the tokens",
    when_empty: "There is nothing to parse.",
};

/// A rule, and the tokens from `start` up to `end` that it matched.
pub struct Match {
    pub rule: &'static str,
    pub start: Mark,
    pub end: Mark,
}

pub fn parse_tree(mut matches: Vec<Match>, read: &[Token], unit: &Unit, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&PARSE_TREE, unit.id, folding);
    if !read.is_empty() {
        view.push(Row::new(0).role(Role::Heading).text(Style::Label, "translation-unit"));
    }
    // A rule ends after its parts, so of two that begin together, the later is the outer.
    matches.reverse();
    matches.sort_by_key(|it| (it.start, Reverse(it.end)));
    let mut matches = matches.into_iter().peekable();
    let (mut open, mut is_folded) = (Vec::<Mark>::new(), false);
    for (index, &token) in read.iter().enumerate() {
        while open.pop_if(|end| *end <= Mark(index)).is_some() {}
        if open.is_empty() {
            is_folded = view.folds(&unit.sources, token.span.start, 1, "declaration");
        }
        while let Some(Match { rule, end, .. }) = matches.next_if(|it| it.start == Mark(index)) {
            open.push(end);
            if !is_folded {
                view.push(
                    Row::new(open.len())
                        .text(Style::Label, rule)
                        .at(token.span.to(read[end.0.clamp(index + 1, read.len()) - 1].span)),
                );
            }
        }
        if !is_folded {
            view.push(Row::new(open.len() + 1).text(style(token), token.text(unit)).at(token.span));
        }
    }
    view.finish()
}
