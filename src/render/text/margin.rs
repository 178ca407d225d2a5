//! What shows the depth of a row.

use std::borrow::Cow;

use rcc_view::{Row, Shape, View};

use super::INDENT;
use super::line::{Line, Part};
use crate::render::outline;

/// Deeper rows state their depth as a number, so that the text grows in step with the tree.
const DEEPEST_INDENT: usize = 40;

/// What stands to the left of each row: spaces in a listing, and guides in a tree.
pub(super) struct Margin {
    /// For each row of a tree, whether a sibling follows it. Empty for other shapes.
    is_followed: Vec<bool>,
    /// The guide at each level above the current row.
    guides: Vec<&'static str>,
}

impl Margin {
    pub(super) fn new(view: &View) -> Margin {
        let rows = if view.info.shape == Shape::Tree { &view.rows[..] } else { &[] };
        let (mut is_followed, mut last_child) = (vec![false; rows.len()], vec![None; rows.len()]);
        for (index, parent) in outline::parents(rows).into_iter().enumerate() {
            if let Some(sibling) = parent.and_then(|parent| last_child[parent].replace(index)) {
                is_followed[sibling] = true;
            }
        }
        Margin { is_followed, guides: Vec::new() }
    }

    pub(super) fn push_before(&mut self, index: usize, row: &Row, line: &mut Line) {
        let depth = row.depth as usize;
        if depth == 0 {
            return;
        }
        self.guides.resize((depth - 1).min(DEEPEST_INDENT), "  ");
        let (branch, guide) = match self.is_followed.get(index) {
            None => ("  ", "  "),
            Some(true) => ("├ ", "│ "),
            Some(false) => ("└ ", "  "),
        };
        line.text.extend(self.guides.iter().copied());
        line.width = INDENT * self.guides.len();
        line.push(
            Part::Margin,
            &if depth > DEEPEST_INDENT { Cow::Owned(format!("[{depth}] ")) } else { branch.into() },
        );
        self.guides.push(guide);
    }
}
