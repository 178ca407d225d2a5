//! What the user is looking at. Events and finished builds change it, and it says which build it needs next.
//!
//! There is one selection: some text of the file in the source pane, whether or not that pane is in sight. Moving in a
//! view selects the text that the row comes from, and every view marks the rows that the selection is linked to.

mod actions;
mod areas;
mod dialog;
mod drift;
mod keys;
mod mouse;
mod source_pane;
mod view_pane;
mod viewport;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::crossterm::event::{Event, KeyEventKind};
use ratatui::layout::{self, Margin, Rect};
use rcc_source::{Id, UnitId};
use rcc_view::{Folding, Stage, ViewInfo};

pub use areas::Areas;
pub use dialog::{Dialog, Purpose, Topic};
pub use keys::BINDINGS;
pub use source_pane::SourcePane;
pub use view_pane::{GUTTER, ViewPane};

use super::build::{Build, Order, Problem};
use crate::driver::{Recipe, Subject, Switches};
use crate::views::{self, Extent};
use dialog::Prompt;
use viewport::Viewport;

/// In columns.
const PAN: isize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// What only the world outside can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Edit {
        path: PathBuf,
        line: usize,
    },
    /// Save an example in the current folder, and edit that.
    EditCopy {
        name: &'static str,
        text: &'static str,
        line: usize,
    },
    Run,
    /// Type this into the running program.
    Feed(String),
}

/// A view that has a place on the screen.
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

pub struct Explorer {
    pub screen: Rect,
    pub build: Option<Build>,
    pub source: Option<SourcePane>,
    /// For a selected row that a macro produced, its text in the definitions.
    pub definitions: Vec<Extent>,
    /// On the right.
    pub current: Slot,
    /// On the left, in place of the source.
    pub pinned: Option<Slot>,
    pub focus: Side,
    pub is_zoomed: bool,
    split: layout::Direction,
    pub dialog: Option<Dialog>,
    pub prompt: Option<Prompt>,
    /// The answer to the last key.
    pub notice: Option<String>,
    pub subject: Subject,
    pub switches: Switches,
    pub last_stage: Stage,
    has_own_files: bool,
    folding: Folding,
    unit: UnitId,
    edition: u64,
    search: String,
}

impl Direction {
    fn of(self, distance: isize) -> isize {
        if self == Direction::Forward { distance } else { -distance }
    }
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];
}

impl Slot {
    fn new(info: &'static ViewInfo) -> Slot {
        Slot { info, content: Content::Awaited }
    }

    pub fn pane(&self) -> Option<&ViewPane> {
        if let Content::Rows(pane) = &self.content { Some(pane) } else { None }
    }

    fn pane_mut(&mut self) -> Option<&mut ViewPane> {
        if let Content::Rows(pane) = &mut self.content { Some(pane) } else { None }
    }

    /// Takes its page from `build`. Returns whether there was no place in an earlier one to keep.
    fn fill(&mut self, build: &Build) -> bool {
        let page = build.pages.iter().find(|page| page.info == self.info).map(Arc::clone);
        self.content = match (page, &mut self.content) {
            _ if !build.order.views.contains(&self.info) => Content::Awaited,
            (None, _) => Content::Unreached,
            (Some(page), _) if page.lines.is_empty() => Content::Empty,
            (Some(page), Content::Rows(pane)) => {
                pane.reload(page);
                return false;
            }
            (Some(page), _) => Content::Rows(ViewPane::new(page)),
        };
        true
    }
}

impl Explorer {
    pub fn new(recipe: &Recipe, subject: Subject) -> Explorer {
        Explorer {
            screen: Rect::ZERO,
            build: None,
            source: None,
            definitions: Vec::new(),
            current: Slot::new(views::all().next().expect("the first phase has a view")),
            pinned: None,
            focus: Side::Left,
            is_zoomed: false,
            split: layout::Direction::Horizontal,
            dialog: None,
            prompt: None,
            notice: None,
            subject,
            switches: recipe.switches.clone(),
            last_stage: recipe.last_stage,
            has_own_files: recipe.has_inputs,
            folding: Folding::Folded,
            unit: UnitId::at(0),
            edition: 0,
            search: String::new(),
        }
    }

    /// What the screen needs, which is only the views that are on it.
    pub fn order(&self) -> Order {
        let mut views: Vec<_> = self.pinned.iter().chain([&self.current]).map(|slot| slot.info).collect();
        views.dedup();
        let (subject, switches) = (self.subject.clone(), self.switches.clone());
        Order { subject, switches, views, unit: self.unit, folding: self.folding, edition: self.edition }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.build.as_ref().is_some_and(|build| build.order == self.order())
    }

    pub fn files_changed(&mut self) {
        self.edition += 1;
    }

    pub fn accept(&mut self, build: Build) {
        if (&build.order.subject, build.order.unit) != (&self.subject, self.unit) {
            return;
        }
        self.compare_code(&build);
        let shown = self.source.as_ref().and_then(|source| build.file(&source.file.name, self.unit));
        let main = || build.file(build.units.get(self.unit.index())?, self.unit);
        match (&mut self.source, shown.cloned()) {
            (Some(source), Some(file)) => source.reload(file),
            _ => self.source = main().cloned().map(SourcePane::new),
        }
        if self.build.as_ref().is_some_and(|old| old.order.edition != build.order.edition) {
            self.definitions.clear();
        }
        let fresh = Side::BOTH.map(|side| self.slot_mut(side).is_some_and(|slot| slot.fill(&build)));
        self.build = Some(build);
        self.fit();
        self.link(|side| fresh[side as usize]);
    }

    /// Says what a new optimization level did, by comparing the code itself.
    fn compare_code(&mut self, new: &Build) {
        let Some(old) = &self.build else { return };
        let (before, after) = (&old.order.switches.optimization, &new.order.switches.optimization);
        if before != after && old.code.is_some() && old.code == new.code {
            let same = format!("{after} gives the same code as {before}, byte for byte: rcc does not optimize.");
            self.notice = Some(same);
        }
    }

    pub fn handle(&mut self, event: &Event) -> Option<Effect> {
        let effect = match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                if self.prompt.is_none() && self.is_for_program(key) {
                    self.ask(Purpose::ProgramInput);
                }
                match (&self.prompt, &self.dialog) {
                    (Some(_), _) => self.type_in_prompt(key),
                    (None, Some(_)) => self.act_in_dialog(keys::action(key)?),
                    (None, None) => self.act(keys::action(key)?),
                }
            }
            Event::Mouse(mouse) => {
                self.point(mouse);
                None
            }
            _ => None,
        };
        self.fit();
        effect
    }

    pub fn resize(&mut self, screen: Rect) {
        if self.screen != screen {
            self.screen = screen;
            self.show_cursors();
        }
    }

    fn show_cursors(&mut self) {
        self.fit();
        self.source.iter_mut().for_each(SourcePane::show_selection);
        for side in Side::BOTH {
            self.pane_mut(side).into_iter().for_each(ViewPane::show_cursor);
        }
    }

    /// Tells each pane its size. A hidden one keeps up with the selection as if it filled the screen.
    fn fit(&mut self) {
        let areas = Areas::of(self);
        let size = |port: &mut Viewport, area: Rect| {
            let inside = if area.is_empty() { areas.body } else { area }.inner(Margin::new(1, 1));
            (port.width, port.height) = (inside.width.into(), inside.height.into());
        };
        self.source.iter_mut().for_each(|source| size(&mut source.port, areas.pane(Side::Left)));
        for side in Side::BOTH {
            self.pane_mut(side).into_iter().for_each(|pane| size(&mut pane.port, areas.pane(side)));
        }
        let area = self.dialog_area();
        self.dialog.iter_mut().for_each(|dialog| size(&mut dialog.port, area));
    }

    /// `None` for the source.
    pub fn slot(&self, side: Side) -> Option<&Slot> {
        if side == Side::Left { self.pinned.as_ref() } else { Some(&self.current) }
    }

    fn slot_mut(&mut self, side: Side) -> Option<&mut Slot> {
        if side == Side::Left { self.pinned.as_mut() } else { Some(&mut self.current) }
    }

    fn pane_mut(&mut self, side: Side) -> Option<&mut ViewPane> {
        self.slot_mut(side)?.pane_mut()
    }

    /// The side that keys for views act on: the one in focus, unless that is the source.
    fn active_side(&self) -> Side {
        if self.pinned.is_some() { self.focus } else { Side::Right }
    }

    pub fn active(&self) -> &Slot {
        self.slot(self.focus).unwrap_or(&self.current)
    }

    pub fn problems(&self) -> &[Problem] {
        self.build.as_ref().map_or(&[], |build| &build.problems.list)
    }

    pub fn report(&self) -> &[String] {
        self.build.as_ref().map_or(&[], |build| &build.problems.report)
    }

    pub fn failed_stage(&self) -> Option<Stage> {
        self.build.as_ref()?.problems.failed_stage()
    }

    /// Marks the linked rows in each view, and moves to them on the sides that `follows` accepts.
    fn link(&mut self, follows: impl Fn(Side) -> bool) {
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
    fn source_moved(&mut self) {
        self.definitions.clear();
        self.link(|_| true);
    }

    /// After the cursor has moved in a view: selects the text that its row comes from.
    fn cursor_moved(&mut self, side: Side) {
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

    fn select(&mut self, extent: &Extent) {
        if self.source.as_ref().is_none_or(|source| source.file.name != extent.file) {
            self.show_file(&extent.file, self.unit);
        }
        self.source.iter_mut().for_each(|source| source.select(extent.bytes.clone()));
    }

    fn open_file(&mut self, name: &str, unit: UnitId) {
        self.show_file(name, unit);
        self.source_moved();
    }

    /// The views of one unit give way to those of the unit that reads the file.
    fn show_file(&mut self, name: &str, unit: UnitId) {
        let Some(build) = &self.build else { return };
        let Some(file) = build.file(name, unit) else { return };
        if std::mem::replace(&mut self.unit, file.unit) != file.unit {
            let is_of_unit = |slot: &&mut Slot| slot.pane().is_none_or(|pane| pane.page.unit.is_some());
            let slots = self.pinned.iter_mut().chain([&mut self.current]);
            slots.filter(is_of_unit).for_each(|slot| slot.content = Content::Awaited);
        }
        self.source = Some(SourcePane::new(file.clone()));
        self.fit();
    }

    pub fn change_subject(&mut self, subject: Subject) {
        if subject != self.subject {
            (self.subject, self.unit, self.build, self.source) = (subject, UnitId::at(0), None, None);
            self.definitions.clear();
            self.pinned.iter_mut().chain([&mut self.current]).for_each(|slot| slot.content = Content::Awaited);
        }
    }
}
