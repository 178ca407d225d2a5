//! The `overloads` view: each call's candidates, how its arguments would be converted, and the rule that decided.

use std::collections::HashSet;

use rcc_source::Span;
use rcc_tree::*;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, counted};

use super::candidate::{Rejected, Rejection};
use super::{Contest, Subject, Verdict};
use crate::Checker;
use crate::convert::Sequence;

pub static OVERLOADS: ViewInfo = ViewInfo {
    name: "overloads",
    stage: Stage::Compile,
    shape: Shape::Tree,
    summary: "each call's candidates, the rank of each conversion, and the rule that chose the winner",
    when_empty: "No call has functions to choose from: only C++ has overloading.",
};

/// A library may offer a hundred candidates. So many of its losers are shown, and the rest are counted.
const LIBRARY_RIVALS_SHOWN: usize = 3;
const LONGEST_CALL: usize = 60;

/// One contest in the user's code.
struct Entry {
    /// The function that it is in.
    caller: Option<GlobalId>,
    span: Span,
    rows: Vec<Row>,
}

pub(super) struct Record {
    folding: Folding,
    entries: Vec<Entry>,
    /// Where the contests are that are only counted.
    folded: Vec<Span>,
}

impl Record {
    pub fn new(folding: Folding) -> Record {
        Record { folding, entries: Vec::new(), folded: Vec::new() }
    }
}

impl Checker<'_> {
    #[inline]
    pub(super) fn record_contest(&mut self, contest: &Contest, subject: Subject, verdict: Verdict) {
        if self.overloading.record.is_some() && !self.is_in_trial() {
            self.add_contest(contest, subject, verdict);
        }
    }

    /// Wording a reason may instantiate something, so the record is set aside meanwhile.
    fn add_contest(&mut self, contest: &Contest, subject: Subject, verdict: Verdict) {
        let caller = if let Owner::Function(function) = self.scopes.owner() { Some(function) } else { None };
        let is_written = caller.is_none_or(|it| !self.tree[it].function.is(FunctionFlags::DEFAULTED));
        let Some(mut record) = self.overloading.record.take_if(|_| is_written && !contest.span.is_none()) else {
            return;
        };
        if record.folding == Folding::Folded && !self.is_users(contest.span) {
            record.folded.push(contest.span);
        } else {
            let rows = self.contest_rows(contest, subject, verdict, record.folding);
            record.entries.push(Entry { caller, span: contest.span, rows });
        }
        self.overloading.record = Some(record);
    }

    fn contest_rows(&mut self, contest: &Contest, subject: Subject, verdict: Verdict, folding: Folding) -> Vec<Row> {
        let mut rows = vec![self.contest_heading(contest, subject)];
        let leaders = match verdict {
            Verdict::Winner(index) => vec![index],
            Verdict::Tie(a, b) => vec![a, b],
            Verdict::NoneViable => Vec::new(),
        };
        let (style, standing) = if leaders.len() == 1 { (Style::Good, "chosen") } else { (Style::Bad, "tied") };
        rows.extend(leaders.iter().map(|&index| self.viable_row(contest, subject, index, style, standing)));
        let (mut library_rivals, mut hidden) = (0, 0);
        let mut is_shown = |is_own: bool, is_close: bool| {
            library_rivals += usize::from(!is_own && is_close);
            let is_shown =
                is_own || folding == Folding::Unfolded || (is_close && library_rivals <= LIBRARY_RIVALS_SHOWN);
            hidden += usize::from(!is_shown);
            is_shown
        };
        let mut losers: Vec<usize> = (0..contest.viable.len()).filter(|index| !leaders.contains(index)).collect();
        losers.sort_by_key(|&index| contest.viable[index].sequences.iter().map(Sequence::remoteness).max());
        for index in losers {
            if is_shown(self.is_users(self.contender_span(contest.viable[index].contender)), true) {
                rows.push(self.loser_row(contest, subject, index, &leaders));
            }
        }
        for &rejected in &contest.rejected {
            // Every class has a copy and a move constructor, which would be in every list.
            let is_noise =
                self.is_implicit_function(rejected.entity) && folding == Folding::Folded && !leaders.is_empty();
            if !is_noise && is_shown(self.is_users(self.tree.span_of(rejected.entity)), leaders.is_empty()) {
                rows.push(self.rejected_row(contest, subject, rejected));
            }
        }
        if hidden > 0 {
            let summary = format!("{} folded", counted(hidden, "more candidate"));
            rows.push(Row::new(1).role(Role::Fold).at(contest.span).text(Style::Faint, summary));
        }
        rows
    }

    fn contest_heading(&self, contest: &Contest, subject: Subject) -> Row {
        let words: Vec<&str> = self.unit.sources.text(contest.span).split_whitespace().collect();
        let mut code = words.join(" ");
        if let Some((end, _)) = code.char_indices().nth(LONGEST_CALL) {
            code.replace_range(end.., "…");
        }
        let row = Row::new(0).at(contest.span).text(Style::Name, &code);
        let implied = match subject {
            Subject::Call(name) => Some(self.unqualified_text(name)).filter(|name| !code.contains(name)),
            Subject::Operator(it) => (!code.contains(&it.spelling()[..1])).then(|| it.function_name().to_owned()),
            _ => None,
        };
        let row = match subject {
            Subject::Constructor(class) => {
                row.word(Style::Keyword, "constructs").word(Style::Type, self.tree.type_name(class, &self.unit.names))
            }
            _ => implied.into_iter().fold(row, |row, name| row.word(Style::Keyword, "calls").word(Style::Name, name)),
        };
        let line = self.unit.sources.location(contest.span.start).map_or(0, |location| location.line);
        row.word(Style::Faint, format_args!("(line {line})"))
    }

    fn viable_row(&self, contest: &Contest, subject: Subject, index: usize, style: Style, standing: &str) -> Row {
        let candidate = &contest.viable[index];
        let conversions: Vec<String> = candidate.sequences.iter().map(|it| self.sequence_summary(it)).collect();
        Row::new(1)
            .at(contest.span)
            .column(style, standing)
            .column(Style::Name, self.candidate_name(contest, candidate, subject))
            .column(Style::Plain, conversions.join(", "))
    }

    fn loser_row(&mut self, contest: &Contest, subject: Subject, index: usize, leaders: &[usize]) -> Row {
        let row = self.viable_row(contest, subject, index, Style::Plain, "viable");
        for &leader in leaders {
            if let Some(preference) = self.preference(contest, leader, index).filter(|it| it.favours_first) {
                let (better, worse) = (&contest.viable[leader], &contest.viable[index]);
                return row.because(format_args!(
                    "loses: {}",
                    self.merit_words(contest, subject, preference.reason, better, worse)
                ));
            }
        }
        row
    }

    fn rejected_row(&mut self, contest: &Contest, subject: Subject, rejected: Rejected) -> Row {
        let name = self.tree.entity_name(rejected.entity, &self.unit.names);
        let (style, standing) =
            if rejected.why == Rejection::NotNeeded { (Style::Faint, "not tried") } else { (Style::Bad, "not viable") };
        let row =
            Row::new(1).at(contest.span).column(style, standing).column(Style::Name, name).column(Style::Plain, "");
        row.because(self.rejection_words(contest, subject, rejected).0)
    }

    /// The contests under their functions, in the order of the source. `None` if nobody asked.
    pub(crate) fn overloads_view(&mut self) -> Option<View> {
        let Record { folding, mut entries, folded } = self.overloading.record.take()?;
        let mut view = ViewBuilder::new(&OVERLOADS, self.unit.id, folding);
        for span in folded {
            view.folds(&self.unit.sources, span.start, 0, "call");
        }
        entries.sort_by_key(|entry| (entry.caller.map_or(entry.span, |it| self.tree[it].span).start, entry.caller));
        let (mut current, mut seen) = (None, HashSet::new());
        for Entry { caller, span, rows } in entries {
            // A default argument or a template's own check may have held the same contest before.
            if !seen.insert((caller, span, rows.iter().map(Row::joined).collect::<String>())) {
                continue;
            }
            if let Some(function) = caller.filter(|_| caller != current) {
                view.push(self.caller_heading(function));
            }
            current = caller;
            for mut row in rows {
                row.depth += u32::from(caller.is_some());
                view.push(row);
            }
        }
        Some(view.finish())
    }

    fn caller_heading(&self, function: GlobalId) -> Row {
        let Global { name, span, .. } = self.tree[function];
        let role = Role::Function(name.map_or("", |name| self.text(name)).to_owned());
        let full_name = self.tree.entity_name(Entity::Global(function), &self.unit.names);
        Row::new(0).role(role).at(span).text(Style::Keyword, "in").word(Style::Name, full_name)
    }
}
