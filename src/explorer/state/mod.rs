//! What the user is looking at. Events and finished builds change it, and it says which build it needs next.

mod actions;
mod areas;
mod dialog;
mod drift;
mod keys;
mod mouse;
mod picker;
mod prompt;
mod selection;
mod slot;
mod source_pane;
mod transcript;
mod view_pane;
mod viewport;

use std::path::PathBuf;

use ratatui::crossterm::event::{Event, KeyEventKind};
use ratatui::layout::{self, Margin, Rect};
use rcc_source::UnitId;
use rcc_view::{Folding, Stage};

pub use areas::Areas;
pub use dialog::{Dialog, Topic};
pub use keys::BINDINGS;
pub use prompt::Purpose;
pub use slot::{Content, Slot};
pub use source_pane::SourcePane;
pub use view_pane::{GUTTER, ViewPane};

use super::build::{Build, Order, Problem, ReportLine};
use crate::driver::{Recipe, Subject, Switches};
use crate::views::{self, Extent};
use prompt::Prompt;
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
    Suspend,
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

pub struct Explorer {
    pub screen: Rect,
    pub build: Option<Build>,
    pub source: Option<SourcePane>,
    /// Where the user was in a file that is now missing or empty.
    lost_place: Option<SourcePane>,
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

impl Explorer {
    pub fn new(recipe: &Recipe, subject: Subject) -> Explorer {
        Explorer {
            screen: Rect::ZERO,
            build: None,
            source: None,
            lost_place: None,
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
        let mut views: Vec<_> = self.slots().map(|slot| slot.info).collect();
        views.dedup();
        let (subject, switches) = (self.subject.clone(), self.switches.clone());
        Order { subject, switches, views, unit: self.unit, folding: self.folding, edition: self.edition }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.build.as_ref().is_some_and(|build| build.fills(&self.order()))
    }

    pub fn files_changed(&mut self) {
        self.edition += 1;
    }

    pub fn accept(&mut self, mut build: Build) {
        if (&build.order.subject, build.order.unit) != (&self.subject, self.unit) {
            return;
        }
        self.build.iter().for_each(|older| build.inherit(older));
        self.compare_code(&build);
        self.compare_program(&build);
        let has_come_back = self.reload_source(&build);
        if self.build.as_ref().is_some_and(|old| old.order.edition != build.order.edition) {
            self.definitions.clear();
        }
        let fresh = Side::BOTH.map(|side| self.slot_mut(side).is_some_and(|slot| slot.fill(&build)));
        self.build = Some(build);
        self.fit();
        self.link(|side| has_come_back || fresh[side as usize]);
    }

    /// Says what a new optimization level did, by comparing the code itself.
    fn compare_code(&mut self, new: &Build) {
        let Some(old) = &self.build else { return };
        let (before, after) = (&old.order.switches.optimization, &new.order.switches.optimization);
        if before != after && old.code.is_some() && old.code == new.code {
            let same = format!("{after} gives the same code as {before}, byte for byte.");
            self.notice = Some(same);
        }
    }

    pub fn handle(&mut self, event: &Event) -> Option<Effect> {
        let effect = match *event {
            Event::Key(key) if keys::action(key) == Some(keys::Action::Suspend) => Some(Effect::Suspend),
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                self.direct_to_program(key);
                match (&self.prompt, &self.dialog) {
                    (Some(_), _) => self.type_in_prompt(key),
                    (None, Some(_)) => self.act_in_dialog(keys::action(key)?),
                    (None, None) => self.act(keys::action(key)?),
                }
            }
            Event::Paste(ref text) => self.paste(text),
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
        self.slots_mut().filter_map(Slot::pane_mut).for_each(ViewPane::show_cursor);
        self.scroll_dialog(0);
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

    /// The views on the screen, from left to right.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.pinned.iter().chain([&self.current])
    }

    fn slots_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.pinned.iter_mut().chain([&mut self.current])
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

    pub fn report(&self) -> &[ReportLine] {
        self.build.as_ref().map_or(&[], |build| &build.problems.report)
    }

    pub fn failed_stage(&self) -> Option<Stage> {
        self.build.as_ref()?.problems.failed_stage()
    }

    pub fn change_subject(&mut self, subject: Subject) {
        if subject != self.subject {
            (self.subject, self.unit, self.build, self.source) = (subject, UnitId::at(0), None, None);
            self.lost_place = None;
            self.definitions.clear();
            self.slots_mut().for_each(|slot| slot.content = Content::Awaited);
        }
    }
}
