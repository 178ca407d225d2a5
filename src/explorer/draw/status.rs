//! The lines above and below the panes.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use rcc_diagnostics::Severity;

use super::theme::Hue;
use super::view::GUIDES;
use super::{Painter, after};
use crate::explorer::state::{Purpose, Topic};
use crate::render::printable;
use crate::views::{self, Closeness};

/// In characters: how much of the selection a sentence quotes.
const LONGEST_QUOTE: usize = 24;
/// In bytes, and more than two lines hold.
const LONGEST_DETAIL: usize = 1000;
const MARGIN: Margin = Margin::new(1, 0);

/// A key, and what it does.
type Hint = (&'static str, &'static str);

impl Painter<'_> {
    /// The stages: where the user is, where an error was found, and which never ran.
    pub(super) fn bar(&mut self) {
        let (explorer, theme) = (self.explorer, self.theme);
        let failed = explorer.failed_stage();
        for (index, label) in self.areas.stages(failed).into_iter().enumerate() {
            let stage = label.target;
            let mut style = match failed {
                Some(failed) if stage == failed => theme.severity(Severity::Error),
                _ if stage == explorer.active().info.stage => theme.accent(),
                _ if stage > failed.unwrap_or(explorer.last_stage) => theme.faint(),
                _ => Style::new(),
            };
            if stage == explorer.active().info.stage {
                style = style.reversed().bold();
            } else if explorer.slots().any(|slot| slot.info.stage == stage) {
                style = style.underlined();
            }
            self.put(Span::styled(label.text, style), label.area);
            if index > 0 {
                self.put(Span::styled("›", theme.faint()), Rect { x: label.area.x - 1, width: 1, ..label.area });
            }
        }
    }

    pub(super) fn lesson(&mut self) {
        self.prose(views::lesson(self.explorer.active().info.stage).text, self.areas.lesson.inner(MARGIN));
    }

    /// The answer to the last key, or else the most useful thing to say about the view.
    pub(super) fn detail(&mut self) {
        let (explorer, slot) = (self.explorer, self.explorer.active());
        let is_in_view = explorer.slot(explorer.focus).is_some();
        let pane = slot.pane();
        let at_row = pane.filter(|pane| is_in_view || pane.linked.contains(&pane.cursor));
        let source = explorer.source_with_selection();
        let line = if let Some(notice) = &explorer.notice {
            Line::styled(printable(notice), self.theme.ink(Hue::Yellow).bold())
        } else if let Some(source) = source.filter(|_| pane.is_some_and(|pane| pane.closeness == Closeness::Around)) {
            let text = quoted(source.selected_text());
            format!("Nothing here comes from `{text}` alone. The rows marked ┆ come from the text around it.").into()
        } else if let Some(pane) = at_row.filter(|pane| pane.is_cursor_cut()) {
            let text: String = pane.page.pieces(pane.cursor, 2).map(|(_, text)| text).collect();
            let text = text.trim_start_matches(GUIDES);
            text[..text.floor_char_boundary(LONGEST_DETAIL)].to_string().into()
        } else if let Some(reason) = at_row.and_then(|pane| pane.page.reason(pane.cursor)) {
            Span::styled("← ", self.theme.accent().bold()) + reason.into()
        } else {
            let summary = format!(": {}.", slot.info.summary);
            let mut line = Span::styled(slot.info.name, self.theme.accent().bold()) + summary.into();
            if let Some(source) = source.filter(|_| pane.is_some_and(|pane| pane.linked.is_empty())) {
                line += format!(" Nothing here comes from `{}`.", quoted(source.selected_text())).dim();
            }
            line
        };
        self.prose(line, self.areas.detail.inner(MARGIN));
    }

    pub(super) fn problem(&mut self) {
        let (problems, index) = (self.explorer.problems(), self.explorer.current_problem());
        let Some(problem) = problems.get(index) else { return };
        let word = if problem.severity == Severity::Error { "error" } else { "warning" };
        let count = if problems.len() > 1 { format!(" {}/{}", index + 1, problems.len()) } else { String::new() };
        let title = Span::styled(format!("{word}{count}: "), self.theme.severity(problem.severity));
        self.clipped(title + printable(&problem.message).into(), 0, self.areas.problem.inner(MARGIN));
    }

    /// The way to the help, as many other keys as fit, and the flags in force.
    pub(super) fn footer(&mut self) {
        let (explorer, theme, area) = (self.explorer, self.theme, self.areas.footer.inner(MARGIN));
        let hint = |(key, what): Hint| [Span::styled(key, theme.accent().bold()), format!(" {what}  ").into()];
        // To a running program, `?` is input like any other character.
        let mut line = Line::from_iter(hint(if explorer.awaits_program() { ("Esc", "stop") } else { ("?", "help") }));
        if let Some(prompt) = &explorer.prompt {
            let label = if prompt.purpose == Purpose::Search { "search: " } else { "input (^D ends it): " };
            line.extend([label.bold(), printable(&prompt.text).into(), " ".reversed()]);
            let overflow = line.width().saturating_sub(area.width.into());
            return self.clipped(line, overflow, area);
        }
        let state = if explorer.is_up_to_date() { explorer.switches.flags().join(" ") } else { "compiling…".into() };
        let state = Span::styled(printable(&state), theme.faint());
        let room = usize::from(area.width).saturating_sub(state.width());
        for spans in self.hints().into_iter().map(hint) {
            if line.width() + spans.iter().map(Span::width).sum::<usize>() <= room {
                line.extend(spans);
            }
        }
        if line.width() <= room {
            self.put(state, after(area, room));
        }
        self.put(line, area);
    }

    /// The keys that matter most just now, first.
    fn hints(&self) -> Vec<Hint> {
        let explorer = self.explorer;
        match explorer.dialog.as_ref().map(|dialog| &dialog.topic) {
            Some(_) if explorer.awaits_program() => {
                return vec![("Type", "its input"), ("^D", "end the input"), ("↑↓", "scroll")];
            }
            Some(Topic::Files { .. }) => return vec![("Esc", "close"), ("↑↓", "choose"), ("Enter", "open")],
            Some(_) => return vec![("Esc", "close"), ("↑↓", "scroll")],
            None => {}
        }
        let (pane, is_in_view) = (explorer.active().pane(), explorer.slot(explorer.focus).is_some());
        let hints = [
            (true, ("q", "quit")),
            (true, ("1-9 b", "stage")),
            (!explorer.problems().is_empty(), ("d", "details")),
            (pane.is_some_and(|pane| !pane.page.steps.is_empty()), (", .", "step")),
            (!is_in_view, ("↑↓←→", "select")),
            (is_in_view, ("←→", "view")),
            (true, ("Tab", "pane")),
            (true, ("z", if explorer.is_zoomed { "unzoom" } else { "zoom" })),
            (true, ("r", "run")),
            (is_in_view, ("Enter", "fold")),
            (true, ("e", "edit")),
            (true, ("f", "files")),
            (true, ("s", if explorer.pinned.is_some() { "source" } else { "side by side" })),
            (true, ("/", "search")),
        ];
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
    }
}

fn quoted(text: &str) -> String {
    match text.char_indices().enumerate().find(|&(count, (_, character))| count == LONGEST_QUOTE || character == '\n') {
        Some((_, (cut, _))) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into(),
    }
}
