//! Where things are on the screen. Drawing and the mouse both go by it.

use ratatui::layout::{Constraint, Direction, Layout, Margin, Rect};
use rcc_view::{Stage, ViewInfo};
use unicode_width::UnicodeWidthStr;

use super::{Explorer, Side};
use crate::views;

/// From this width on, a lesson fits one line.
const WIDE: u16 = 150;
/// Below this width, the pane in focus takes some room from the other.
const TIGHT: u16 = 100;
/// Below this width the panes do not fit side by side.
const NARROW: u16 = 60;
/// Below this height there is no room for the lesson.
const LOW: u16 = 16;
/// Below this height there is room for one pane only, and for nothing to be said about it.
const FLAT: u16 = 10;

pub struct Areas {
    pub bar: Rect,
    pub lesson: Rect,
    /// Both panes, and what a dialog may cover.
    pub body: Rect,
    /// With their borders. A hidden one is empty.
    panes: [Rect; 2],
    pub detail: Rect,
    pub problem: Rect,
    pub footer: Rect,
}

/// Something to click on.
pub struct Label<T> {
    pub target: T,
    pub text: String,
    pub area: Rect,
}

impl Areas {
    pub fn of(explorer: &Explorer) -> Areas {
        let screen = explorer.screen;
        let prose = if screen.width < WIDE { 2 } else { 1 };
        let lesson = if screen.height < LOW { 0 } else { prose };
        let detail = if screen.height < FLAT { 0 } else { prose };
        let problem = u16::from(!explorer.problems().is_empty());
        let [bar, lesson, body, detail, problem, footer] = {
            use Constraint::{Fill, Length};
            Layout::vertical([Length(1), Length(lesson), Fill(1), Length(detail), Length(problem), Length(1)])
        }
        .areas(screen);
        let direction = if screen.width < NARROW { Direction::Vertical } else { explorer.split };
        let is_tight = screen.width < TIGHT && direction == Direction::Horizontal;
        let has_one_pane = explorer.is_zoomed || (screen.height < FLAT && direction == Direction::Vertical);
        let left_percent = match (has_one_pane, explorer.focus) {
            (true, Side::Left) => 100,
            (true, Side::Right) => 0,
            (false, _) if explorer.pinned.is_some() => 50,
            (false, Side::Left) if is_tight => 50,
            (false, Side::Right) if is_tight => 36,
            (false, _) => 44,
        };
        let panes = Layout::new(direction, [Constraint::Percentage(left_percent), Constraint::Fill(1)]).areas(body);
        Areas { bar, lesson, body, panes, detail, problem, footer }
    }

    pub fn pane(&self, side: Side) -> Rect {
        self.panes[side as usize]
    }

    pub fn inside(&self, side: Side) -> Rect {
        self.pane(side).inner(Margin::new(1, 1))
    }

    /// The stages, by the longest names that fit, one column apart. A mark takes the place of the failed one's space.
    pub fn stages(&self, failed: Option<Stage>) -> Vec<Label<Stage>> {
        let forms: [fn(char, views::Lesson) -> String; 4] = [
            |mark, lesson| format!(" {}{mark}{} ", lesson.key, lesson.word),
            |mark, lesson| format!(" {}{mark}{} ", lesson.key, lesson.abbreviation),
            |mark, lesson| format!("{}{mark}{}", lesson.key, lesson.abbreviation),
            |mark, lesson| format!(" {}{mark}", lesson.key),
        ];
        let texts = forms.map(|form| {
            Stage::ALL.map(|stage| {
                let mark = if failed == Some(stage) { '✗' } else { ' ' };
                (stage, form(mark, views::lesson(stage)))
            })
        });
        let fitting = texts.iter().find(|texts| width_of(&texts[..]) <= self.bar.width.into());
        in_a_row(fitting.unwrap_or(&texts[3]), self.bar)
    }

    /// The views of the stage that `current` belongs to, along a pane's top border: as many around it as fit.
    pub fn tabs(&self, side: Side, current: &'static ViewInfo) -> Vec<Label<&'static ViewInfo>> {
        let border = Rect { height: 1, ..self.pane(side).inner(Margin::new(2, 0)) };
        let siblings = views::all().filter(|view| view.stage == current.stage);
        let texts: Vec<_> = siblings.map(|view| (view, format!(" {} ", view.name))).collect();
        let mut shown = &texts[..];
        while shown.len() > 1 && width_of(shown) > border.width.into() {
            let before = shown.iter().take_while(|(view, _)| *view != current).count();
            shown = if before * 2 >= shown.len() { &shown[1..] } else { &shown[..shown.len() - 1] };
        }
        in_a_row(shown, border)
    }
}

fn width_of<T>(texts: &[(T, String)]) -> usize {
    texts.iter().map(|(_, text)| text.width() + 1).sum::<usize>() - 1
}

fn in_a_row<T: Copy>(texts: &[(T, String)], row: Rect) -> Vec<Label<T>> {
    let mut x = row.x;
    let place = |(target, text): &(T, String)| {
        let area = Rect { x, width: text.width() as u16, ..row };
        x = area.right() + 1;
        Label { target: *target, text: text.clone(), area: area.intersection(row) }
    };
    texts.iter().map(place).filter(|label| !label.area.is_empty()).collect()
}
