//! A view on the screen, which may have no rows to show yet.

use std::sync::Arc;

use rcc_view::ViewInfo;

use super::ViewPane;
use crate::explorer::build::Build;

#[derive(Clone)]
pub struct Slot {
    pub info: &'static ViewInfo,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Awaited,
    /// The compile ended before the view was made.
    Unreached,
    Empty,
    Rows(ViewPane),
}

impl Slot {
    pub(super) fn new(info: &'static ViewInfo) -> Slot {
        Slot { info, content: Content::Awaited }
    }

    pub fn pane(&self) -> Option<&ViewPane> {
        if let Content::Rows(pane) = &self.content { Some(pane) } else { None }
    }

    pub(super) fn pane_mut(&mut self) -> Option<&mut ViewPane> {
        if let Content::Rows(pane) = &mut self.content { Some(pane) } else { None }
    }

    /// Takes its page from `build`. Returns whether there was no place in an earlier one to keep.
    pub(super) fn fill(&mut self, build: &Build) -> bool {
        let page = build.pages.iter().find(|page| page.info == self.info).map(Arc::clone);
        self.content = match (page, &mut self.content) {
            _ if !build.order.views.contains(&self.info) => Content::Awaited,
            (None, _) => Content::Unreached,
            (Some(page), _) if page.lines.is_empty() => Content::Empty,
            (Some(page), Content::Rows(pane)) => {
                pane.reload(page);
                // A page that an error cut short may have lacked the selected rows.
                return pane.linked.is_empty();
            }
            (Some(page), _) => Content::Rows(ViewPane::new(page)),
        };
        true
    }
}
