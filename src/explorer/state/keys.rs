//! What each key does. The help screen is printed from the same table.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Direction::{self, Back, Forward};
use crate::views;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    GoTo(rcc_view::Stage),
    Stage(Direction),
    View(Direction),
    /// A word in the source, and a view elsewhere.
    Sideways(Direction),
    Move(Direction, Stride),
    Pan(Direction),
    OtherPane,
    Pin,
    Zoom,
    Stack,
    Toggle,
    ToggleAll,
    ToggleSystem,
    Step(Direction),
    Search,
    Match(Direction),
    Files,
    Edit,
    Diagnostics,
    NextProblem,
    Optimization,
    Passes,
    Syntax,
    Run,
    Help,
    Close,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Line,
    Page,
    All,
}

pub struct Binding {
    pub keys: &'static str,
    pub help: &'static str,
    actions: &'static [(KeyCode, Action)],
}

const fn bind(keys: &'static str, help: &'static str, actions: &'static [(KeyCode, Action)]) -> Binding {
    Binding { keys, help, actions }
}

/// Under their headings. The first two groups are the longer column of the help.
#[rustfmt::skip]
pub static BINDINGS: [(&str, &[Binding]); 4] = {
    use Action::*;
    use KeyCode::{BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up};
    [
        ("Walk through the compile", &[
            bind("1-9", "a phase; again, its next view", &[]),
            bind("b", "the back end", &[]),
            bind("[ ]", "previous, next view", &[(Char('['), View(Back)), (Char(']'), View(Forward))]),
            bind("H L", "previous, next stage", &[(Char('H'), Stage(Back)), (Char('L'), Stage(Forward))]),
            bind(", .", "step back, forward", &[(Char(','), Step(Back)), (Char('.'), Step(Forward))]),
            bind("s", "keep this view on the left", &[(Char('s'), Pin)]),
            bind("z v", "zoom a pane; stack the panes", &[(Char('z'), Zoom), (Char('v'), Stack)]),
        ]),
        ("Select", &[
            bind("Tab", "the other pane", &[(Tab, OtherPane), (BackTab, OtherPane)]),
            bind("↑↓ k j", "a line or a row", &[
                (Up, Move(Back, Stride::Line)), (Char('k'), Move(Back, Stride::Line)),
                (Down, Move(Forward, Stride::Line)), (Char('j'), Move(Forward, Stride::Line)),
            ]),
            bind("←→ h l", "a word; in a view, a view", &[
                (Left, Sideways(Back)), (Char('h'), Sideways(Back)),
                (Right, Sideways(Forward)), (Char('l'), Sideways(Forward)),
            ]),
            bind("^U ^D", "a page (also PgUp, PgDn)", &[
                (PageUp, Move(Back, Stride::Page)), (PageDown, Move(Forward, Stride::Page)),
            ]),
            bind("g G", "the top, the bottom", &[
                (Char('g'), Move(Back, Stride::All)), (Home, Move(Back, Stride::All)),
                (Char('G'), Move(Forward, Stride::All)), (End, Move(Forward, Stride::All)),
            ]),
            bind("< >", "scroll sideways", &[(Char('<'), Pan(Back)), (Char('>'), Pan(Forward))]),
            bind("/ n N", "search, next, previous", &[
                (Char('/'), Search), (Char('n'), Match(Forward)), (Char('N'), Match(Back)),
            ]),
        ]),
        ("Open and close", &[
            bind("Enter", "a branch or a fold", &[(Enter, Toggle), (Char(' '), Toggle)]),
            bind("-", "all branches", &[(Char('-'), ToggleAll)]),
            bind("u", "the system's headers", &[(Char('u'), ToggleSystem)]),
            bind("f", "files and examples", &[(Char('f'), Files)]),
            bind("d", "errors and warnings", &[(Char('d'), Diagnostics)]),
            bind("? Esc", "this help; close it", &[(Char('?'), Help), (Esc, Close)]),
            bind("q ^Z", "quit; suspend", &[(Char('q'), Quit)]),
        ]),
        ("Change and run", &[
            bind("e", "edit this line in $EDITOR", &[(Char('e'), Edit)]),
            bind("!", "go to the next error", &[(Char('!'), NextProblem)]),
            bind("o p", "optimization level; passes", &[(Char('o'), Optimization), (Char('p'), Passes)]),
            bind("a", "AT&T or Intel assembly", &[(Char('a'), Syntax)]),
            bind("r", "run; Esc stops it", &[(Char('r'), Run)]),
        ]),
    ]
};

pub fn action(key: KeyEvent) -> Option<Action> {
    let code = match (key.code, key.modifiers) {
        (KeyCode::Char('u' | 'b'), KeyModifiers::CONTROL) => KeyCode::PageUp,
        (KeyCode::Char('d' | 'f'), KeyModifiers::CONTROL) => KeyCode::PageDown,
        (KeyCode::Char('c'), KeyModifiers::CONTROL) => KeyCode::Char('q'),
        (KeyCode::Char('z'), KeyModifiers::CONTROL) => return Some(Action::Suspend),
        (KeyCode::Left, KeyModifiers::SHIFT) => KeyCode::Char('H'),
        (KeyCode::Right, KeyModifiers::SHIFT) => KeyCode::Char('L'),
        (_, modifiers) if modifiers.contains(KeyModifiers::CONTROL) => return None,
        (code, _) => code,
    };
    let stage = rcc_view::Stage::ALL.into_iter().find(|&stage| code == KeyCode::Char(views::lesson(stage).key));
    stage.map(Action::GoTo).or_else(|| all().find(|&&(bound, _)| bound == code).map(|&(_, action)| action))
}

fn all() -> impl Iterator<Item = &'static (KeyCode, Action)> {
    BINDINGS.iter().flat_map(|(_, bindings)| *bindings).flat_map(|binding| binding.actions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        all().for_each(|&(code, bound)| assert_eq!(action(code.into()), Some(bound), "{code}"));
    }
}
