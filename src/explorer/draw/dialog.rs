//! The help, the diagnostics, the lists of files and of passes, and a program's output.

use ratatui::layout::Margin;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
use rcc_optimize::PASSES;

use super::Painter;
use crate::explorer::state::{BINDINGS, Dialog, Topic};
use crate::render::printable;

/// In columns, of each half of the help.
const KEYS: usize = 8;
const MEANING: usize = 31;

impl Painter<'_> {
    pub(super) fn dialog(&mut self, dialog: &Dialog) {
        let (explorer, theme) = (self.explorer, self.theme);
        let (area, count) = (explorer.dialog_area(), explorer.dialog_lines());
        let shown = dialog.port.lines(count);
        let (title, lines): (String, Vec<Line>) = match &dialog.topic {
            Topic::Help => ("Keys".into(), self.help().drain(shown.clone()).collect()),
            Topic::Diagnostics if count == 0 => ("Diagnostics".into(), vec!["There are no errors or warnings.".into()]),
            Topic::Diagnostics => (
                "Diagnostics".into(),
                explorer.report()[shown.clone()].iter().map(|line| theme.report_line(line)).collect(),
            ),
            Topic::Files { choices, cursor } => {
                let line = |index: usize| {
                    self.choice(&printable(&choices[index].name), &choices[index].about, index == *cursor)
                };
                ("Open".into(), shown.clone().map(line).collect())
            }
            Topic::Passes { cursor } => {
                let line = |index: usize| {
                    let mark = if explorer.switches.disabled_passes.contains(&PASSES[index]) { ' ' } else { 'x' };
                    self.choice(&format!("[{mark}] {}", PASSES[index].name), PASSES[index].summary, index == *cursor)
                };
                ("Passes: Enter switches one off or on".into(), shown.clone().map(line).collect())
            }
            Topic::Output(transcript) => {
                let subject = if transcript.is_stale { "The build from before your save" } else { "The program" };
                let title = format!("{subject} {}", transcript.ending.as_deref().unwrap_or("is running"));
                (title, transcript.lines.range(shown.clone()).map(|line| line.as_str().into()).collect())
            }
        };
        let mut border = self.heavy_border().title(Span::styled(format!(" {title} "), Style::reset().bold()));
        if shown.len() < count {
            border = border.title_bottom(Line::from(format!(" {}/{count} ", shown.end)).right_aligned());
        }
        self.put(Clear, area);
        self.put(border, area);
        for (line, row) in lines.into_iter().zip(area.inner(Margin::new(2, 1)).rows()) {
            self.clipped(line, dialog.port.left, row);
        }
    }

    fn choice(&self, name: &str, about: &str, is_chosen: bool) -> Line<'static> {
        let style = if is_chosen { self.theme.chosen() } else { Style::new() };
        Span::styled(format!(" {name:14} "), style) + Span::styled(format!(" {about}"), self.theme.faint())
    }

    /// The groups of keys, in two columns.
    fn help(&self) -> Vec<Line<'static>> {
        let mut lines = vec![Line::default(); self.explorer.dialog_lines()];
        for column in BINDINGS.chunks(2) {
            let mut rows = lines.iter_mut();
            for (heading, bindings) in column {
                let keys = bindings.iter().map(|binding| {
                    let keys = Span::styled(format!("{:KEYS$}", binding.keys), self.theme.accent().bold());
                    vec![keys, format!("{:MEANING$}", binding.help).into()]
                });
                let heading = vec![format!("{heading:0$}", KEYS + MEANING).bold()];
                std::iter::once(heading).chain(keys).zip(&mut rows).for_each(|(spans, line)| line.extend(spans));
            }
        }
        for last in lines.iter_mut().filter_map(|line| line.spans.last_mut()) {
            last.content = last.content.trim_end().to_string().into();
        }
        lines
    }
}
