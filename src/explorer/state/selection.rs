//! Keeps the panes on one selection: some text of the file in the source pane, whether or not that pane is in sight.
//!
//! Moving in a view selects the text that the row comes from, and every view marks the rows that the selection is
//! linked to.

use rcc_source::{Id, UnitId};

use super::{Content, Explorer, Side, Slot, SourcePane};
use crate::explorer::build::Build;
use crate::views::Extent;

impl Explorer {
    /// `None` if only blanks are selected, such as the place of a missing `;`. Nothing comes from those.
    pub fn source_with_selection(&self) -> Option<&SourcePane> {
        self.source.as_ref().filter(|source| !source.selected_text().trim().is_empty())
    }

    /// Marks the linked rows in each view, and moves to them on the sides that `follows` accepts.
    pub(super) fn link(&mut self, follows: impl Fn(Side) -> bool) {
        let selection = self.source_with_selection().and_then(SourcePane::selection);
        let names = self.build.as_ref().map(|build| build.macro_names.clone()).unwrap_or_default();
        for side in Side::BOTH {
            if let Some(pane) = self.pane_mut(side) {
                pane.link(selection.as_ref().map(|selection| pane.page.links(selection, &names)).unwrap_or_default());
                if follows(side) {
                    pane.go_to_linked();
                }
            }
        }
    }

    /// Takes the source from a new build. A file that is missing or empty may be in the middle of a save, so the place
    /// in it is put aside. Returns whether such a place has come back.
    pub(super) fn reload_source(&mut self, build: &Build) -> bool {
        let unit = self.unit;
        let newer = |source: &SourcePane| build.file(&source.file.name, unit).cloned();
        let is_there = |source: &SourcePane| newer(source).is_some_and(|file| !file.text.physical().is_empty());
        let found = self.lost_place.take_if(|lost| is_there(lost));
        let has_come_back = found.is_some();
        let mut source = found.or(self.source.take());
        if self.lost_place.is_none() {
            self.lost_place = source.take_if(|source| !is_there(source));
        }
        self.source = match (source.as_ref().and_then(newer), source) {
            (Some(file), Some(mut source)) => {
                source.reload(file);
                Some(source)
            }
            _ => {
                let main = || build.file(build.units.get(unit.index())?, unit).cloned();
                self.lost_place.as_ref().and_then(newer).or_else(main).map(SourcePane::new)
            }
        };
        has_come_back
    }

    /// After the selection has moved in the source.
    pub(super) fn source_moved(&mut self) {
        self.lost_place.take_if(|_| self.source.as_ref().is_some_and(|source| !source.selected.is_empty()));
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
        self.lost_place = None;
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
        (self.source, self.lost_place) = (Some(SourcePane::new(file)), None);
        self.fit();
    }
}
