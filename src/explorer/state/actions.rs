//! What the keys do to the panes.

use rcc_emit::Syntax;
use rcc_optimize::Pass;
use rcc_source::Provenance;
use rcc_view::{Folding, Stage, ViewInfo};

use super::keys::{Action, Stride};
use super::transcript::Transcript;
use super::{Direction, Effect, Explorer, PAN, Purpose, Side, Slot, SourcePane, Topic, ViewPane};
use crate::driver::Subject;
use crate::views;

const OPTIMIZATION_LEVELS: [&str; 3] = ["-O0", "-O1", "-O2"];

impl Stride {
    pub(super) fn lines(self, height: usize) -> isize {
        match self {
            Stride::Line => 1,
            Stride::Page => height.saturating_sub(1).max(1) as isize,
            Stride::All => isize::MAX,
        }
    }
}

impl Explorer {
    pub(super) fn act(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::GoTo(stage) => self.go_to_stage(stage),
            Action::Stage(direction) => self.go_to_stage(beside(&Stage::ALL, self.active().info.stage, direction)?),
            Action::Sideways(direction) if self.slot(self.focus).is_none() => {
                self.move_in_focus(|source| source.move_by_word(direction), |_| {});
            }
            Action::View(direction) | Action::Sideways(direction) => {
                self.show_view(beside(&views::all().collect::<Vec<_>>(), self.active().info, direction)?);
            }
            Action::Move(direction, stride) => self.move_in_focus(
                |source| source.move_by(direction.of(stride.lines(source.port.height))),
                |pane| pane.move_by(direction.of(stride.lines(pane.port.height))),
            ),
            Action::Pan(direction) => self.port_mut(self.focus)?.0.pan(direction.of(PAN)),
            Action::OtherPane => {
                self.focus = if self.focus == Side::Left { Side::Right } else { Side::Left };
                self.show_cursors();
            }
            Action::Pin => self.pin(),
            Action::Zoom => {
                self.is_zoomed = !self.is_zoomed;
                self.show_cursors();
            }
            Action::Stack => {
                self.split = self.split.perpendicular();
                self.show_cursors();
            }
            Action::Close => self.is_zoomed = false,
            Action::Toggle => self.toggle(),
            Action::ToggleAll => self.pane_mut(self.active_side())?.toggle_all(),
            Action::ToggleSystem => self.toggle_system(),
            Action::Step(direction) => self.step(direction),
            Action::Search => self.ask(Purpose::Search),
            Action::Match(direction) => self.find(direction),
            Action::Files => self.open_files(),
            Action::Diagnostics => self.open(Topic::Diagnostics),
            Action::NextProblem => self.go_to_problem(),
            Action::Help => self.open(Topic::Help),
            Action::Optimization => {
                let level = beside(&OPTIMIZATION_LEVELS, &self.switches.optimization, Direction::Forward);
                self.switches.optimization = level.unwrap_or(OPTIMIZATION_LEVELS[0]).into();
            }
            Action::Passes => self.open(Topic::Passes { cursor: 0 }),
            Action::Syntax => {
                let (syntax, name) = match self.switches.syntax {
                    Syntax::Att => (Syntax::Intel, "Intel"),
                    Syntax::Intel => (Syntax::Att, "AT&T"),
                };
                self.switches.syntax = syntax;
                self.say(format!("The back end's views (b) now write assembly in {name} syntax."));
            }
            Action::Edit => return self.edit(),
            Action::Run => return self.run(),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Quit => return Some(Effect::Quit),
        }
        None
    }

    /// Switches a pass off or on again. At `-O0` that would change nothing, so the optimizer is switched on too.
    pub(super) fn toggle_pass(&mut self, pass: &'static Pass) {
        let disabled = &mut self.switches.disabled_passes;
        if disabled.extract_if(.., |it| *it == pass).count() == 0 {
            disabled.push(pass);
        }
        if self.switches.optimization == OPTIMIZATION_LEVELS[0] {
            self.switches.optimization = "-O2".into();
        }
    }

    pub(super) fn say(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Shows a stage's first view or, from one of its views, the next.
    pub(super) fn go_to_stage(&mut self, stage: Stage) {
        let views: Vec<_> = views::all().filter(|view| view.stage == stage).collect();
        if let Some(view) = beside(&views, self.active().info, Direction::Forward).or(views.first().copied()) {
            self.show_view(view);
        }
    }

    pub(super) fn show_view(&mut self, info: &'static ViewInfo) {
        let side = self.active_side();
        if self.active().info == info {
            return;
        }
        let mut slot = Slot::new(info);
        if let Some(build) = self.build.as_ref().filter(|build| build.order.unit == self.unit) {
            slot.fill(build);
        }
        *self.slot_mut(side).expect("the active side has a view") = slot;
        if self.is_zoomed {
            self.focus = side;
        }
        self.fit();
        self.link(|other| other == side);
    }

    fn move_in_focus(&mut self, in_source: impl FnOnce(&mut SourcePane), in_view: impl FnOnce(&mut ViewPane)) {
        if let Some(pane) = self.pane_mut(self.focus) {
            in_view(pane);
            self.cursor_moved(self.focus);
        } else if let (Side::Left, None, Some(source)) = (self.focus, &self.pinned, &mut self.source) {
            in_source(source);
            self.source_moved();
        }
    }

    fn pin(&mut self) {
        if self.pinned.take().is_none() {
            (self.pinned, self.focus) = (Some(self.current.clone()), Side::Right);
            self.say("Now choose another view for the right. s brings the source back.");
        }
        self.is_zoomed = false;
        self.show_cursors();
    }

    pub(super) fn toggle(&mut self) {
        let side = self.focus;
        match self.pane_mut(side) {
            Some(pane) if pane.is_on_fold() => {
                if self.folding == Folding::Folded {
                    self.toggle_system();
                }
            }
            Some(pane) => {
                pane.toggle();
                self.cursor_moved(side);
            }
            None => self.focus = Side::Right,
        }
    }

    fn toggle_system(&mut self) {
        let (folding, notice) = match self.folding {
            Folding::Folded => (Folding::Unfolded, "The system's headers and libraries are unfolded. u folds them."),
            Folding::Unfolded => (Folding::Folded, "The system's headers and libraries are folded."),
        };
        self.folding = folding;
        self.say(notice);
    }

    fn step(&mut self, direction: Direction) {
        let side = self.active_side();
        let Some(pane) = self.pane_mut(side).filter(|pane| !pane.page.steps.is_empty()) else {
            return self.say("This view has no steps.");
        };
        match (pane.step(direction), direction) {
            (true, _) => {
                self.focus = side;
                self.cursor_moved(side);
            }
            (false, Direction::Forward) => self.say("No step comes after this."),
            (false, Direction::Back) => self.say("No step comes before this."),
        }
    }

    fn find(&mut self, direction: Direction) {
        let needle = self.search.clone();
        if needle.is_empty() {
            return self.ask(Purpose::Search);
        }
        let (mut in_source, mut in_view) = (false, false);
        self.move_in_focus(
            |source| in_source = source.find(&needle, direction),
            |pane| in_view = pane.find(&needle, direction),
        );
        if !in_source && !in_view {
            self.say(format!("There is no `{needle}` in this pane."));
        }
    }

    /// The problem at the selection, or else the first.
    pub fn current_problem(&self) -> usize {
        self.selected_problem().unwrap_or(0)
    }

    fn selected_problem(&self) -> Option<usize> {
        let source = self.source.as_ref()?;
        self.problems().iter().rposition(|problem| {
            let place = problem.place.as_ref().filter(|place| place.file == source.file.name);
            place.is_some_and(|place| place.bytes == source.selected)
        })
    }

    fn go_to_problem(&mut self) {
        let (before, after) = self.problems().split_at(self.selected_problem().map_or(0, |index| index + 1));
        match after.iter().chain(before).find_map(|problem| problem.place.clone()) {
            Some(place) => {
                self.select(&place);
                self.source_moved();
            }
            None => self.open(Topic::Diagnostics),
        }
    }

    fn edit(&mut self) -> Option<Effect> {
        let source = self.source.as_ref()?;
        let line = source.line() + 1;
        match self.subject {
            _ if source.file.provenance == Provenance::System => {
                self.say("This file is the system's. f lists yours.");
                None
            }
            Subject::Text { name, text } if name == &*source.file.name => Some(Effect::EditCopy { name, text, line }),
            _ => Some(Effect::Edit { path: (*source.file.name).into(), line }),
        }
    }

    fn run(&mut self) -> Option<Effect> {
        match &self.build {
            Some(build) if build.order.edition == self.edition && build.executable.is_some() => {
                self.open(Topic::Output(Transcript::default()));
                return Some(Effect::Run);
            }
            _ if !self.is_up_to_date() => self.say("The program is still being compiled."),
            _ if self.failed_stage().is_some() => self.say("There is no program to run until the errors are mended."),
            _ => self.say("There is no program to run: the command stops before linking."),
        }
        None
    }
}

/// The neighbour of `item` in `items`.
fn beside<T: Copy + PartialEq>(items: &[T], item: T, direction: Direction) -> Option<T> {
    let index = items.iter().position(|&other| other == item)?;
    items.get(index.checked_add_signed(direction.of(1))?).copied()
}
