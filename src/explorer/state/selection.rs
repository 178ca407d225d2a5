//! Keeps the panes on one selection: some text of the file in the source pane, whether or not that pane is in sight.
//!
//! Moving in a view selects the text that the row comes from, and every view marks the rows that the selection is
//! linked to.

use rcc_source::UnitId;

use super::{Content, Explorer, Side, Slot, SourcePane};
use crate::views::Extent;

impl Explorer {
    /// Marks the linked rows in each view, and moves to them on the sides that `follows` accepts.
    pub(super) fn link(&mut self, follows: impl Fn(Side) -> bool) {
        let selection = self.source.as_ref().and_then(SourcePane::selection);
        for side in Side::BOTH {
            if let Some(pane) = self.pane_mut(side) {
                pane.link(selection.as_ref());
                if follows(side) {
                    pane.go_to_linked();
                }
            }
        }
    }

    /// After the selection has moved in the source.
    pub(super) fn source_moved(&mut self) {
        self.definitions.clear();
        self.link(|_| true);
    }

    /// After the cursor has moved in a view: selects the text that its row comes from.
    pub(super) fn cursor_moved(&mut self, side: Side) {
        let Some(pane) = self.pane_mut(side) else { return };
        match pane.page.trace(pane.cursor) {
            Some(trace) => {
                self.select(&trace.used);
                self.definitions = trace.defined;
            }
            None => {
                self.source.iter_mut().for_each(|source| source.selected.end = source.selected.start);
                self.definitions.clear();
            }
        }
        self.link(|other| other != side);
    }

    pub(super) fn select(&mut self, extent: &Extent) {
        if self.source.as_ref().is_none_or(|source| source.file.name != extent.file) {
            self.show_file(&extent.file, self.unit);
        }
        self.source.iter_mut().for_each(|source| source.select(extent.bytes.clone()));
    }

    pub(super) fn open_file(&mut self, name: &str, unit: UnitId) {
        self.show_file(name, unit);
        self.source_moved();
    }

    /// The views of one unit give way to those of the unit that reads the file.
    fn show_file(&mut self, name: &str, unit: UnitId) {
        let Some(build) = &self.build else { return };
        let Some(file) = build.file(name, unit).cloned() else { return };
        if std::mem::replace(&mut self.unit, file.unit) != file.unit {
            let is_of_unit = |slot: &&mut Slot| slot.pane().is_none_or(|pane| pane.page.unit.is_some());
            self.slots_mut().filter(is_of_unit).for_each(|slot| slot.content = Content::Awaited);
        }
        self.source = Some(SourcePane::new(file));
        self.fit();
    }
}
