//! What one pass changed, as lines that went and lines that came.

use std::hash::Hash;

use hashbrown::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use rcc_ir::{BlockId, Module, Op};
use rcc_unit::Unit;
use rcc_view::{Row, Style};

use super::Snapshot;
use crate::context::Subject;

pub(super) struct Line {
    subject: Subject,
    block: Option<BlockId>,
    row: Row,
}

pub(super) fn lines(snapshot: &Snapshot, module: &Module, unit: &Unit) -> Vec<Line> {
    let (f, printer) = (&snapshot.function, snapshot.printer(module, unit));
    let slot = |slot| Line { subject: Subject::Slot(slot), block: None, row: printer.slot(Row::new(2), slot) };
    let mut lines: Vec<Line> = snapshot.used_slots().map(slot).collect();
    for &block in &f.layout {
        let indented = || Row::new(2).text(Style::Plain, "  ");
        let mut add = |subject, row| lines.push(Line { subject, block: Some(block), row });
        add(Subject::Block(block), printer.label(Row::new(2), block));
        for &value in f.insts_of(block).iter().filter(|&&value| f[value].op != Op::Parameter) {
            add(Subject::Value(value), printer.instruction(indented(), value));
        }
        add(Subject::Terminator(block), printer.terminator(indented(), block));
    }
    lines
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Kept,
    Added,
    Removed,
}

impl Line {
    fn marked(&self, change: Change) -> Row {
        let (style, mark) = match change {
            Change::Kept => (Style::Plain, "  "),
            Change::Removed => (Style::Bad, "- "),
            Change::Added => (Style::Good, "+ "),
        };
        self.row.clone().prefixed(style, mark)
    }
}

/// A line can only stay within its block, so blocks are matched first.
fn changes<'a>(old: &'a [Line], new: &'a [Line]) -> Vec<(Change, &'a Line)> {
    let [old, new] = [old, new].map(|lines| Vec::from_iter(lines.chunk_by(|a, b| a.block == b.block)));
    let mut changes = Vec::new();
    for (before, after) in matched(&old, &new, |lines| lines[0].block) {
        let (before, after) = (before.copied().unwrap_or_default(), after.copied().unwrap_or_default());
        changes.extend(matched(before, after, |line| line.row.joined()).into_iter().filter_map(|pair| match pair {
            (Some(_), Some(kept)) => Some((Change::Kept, kept)),
            (None, Some(added)) => Some((Change::Added, added)),
            (removed, None) => Some((Change::Removed, removed?)),
        }));
    }
    changes
}

/// The items of both sequences in order, in pairs where one has stayed.
fn matched<'a, T, K: Hash + Eq>(
    old: &'a [T],
    new: &'a [T],
    key: fn(&'a T) -> K,
) -> Vec<(Option<&'a T>, Option<&'a T>)> {
    if old.iter().map(key).eq(new.iter().map(key)) {
        return old.iter().map(Some).zip(new.iter().map(Some)).collect();
    }
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(old.len()) };
    input.update_before(old.iter().map(key));
    input.update_after(new.iter().map(key));
    let diff = Diff::compute(Algorithm::Myers, &input);
    let (mut old, mut new) = ((0..).zip(old).peekable(), (0..).zip(new).peekable());
    let next = || {
        let pair = if let Some(removed) = old.next_if(|&(at, _)| diff.is_removed(at)) {
            (Some(removed), None)
        } else if let Some(added) = new.next_if(|&(at, _)| diff.is_added(at)) {
            (None, Some(added))
        } else {
            (Some(old.next()?), new.next())
        };
        Some((pair.0.map(|(_, item)| item), pair.1.map(|(_, item)| item)))
    };
    std::iter::from_fn(next).collect()
}

/// Unchanged lines are left out, but for the label of each block in which something has changed. A reason stands beside
/// the new line, or the old one if there is no new.
pub(super) fn rows(old: &[Line], new: &[Line], given: &[(Subject, String)]) -> Vec<Row> {
    let changes = changes(old, new);

    let mut reasons: HashMap<Subject, (Vec<&str>, Change)> = HashMap::new();
    for (subject, reason) in given {
        let (own, _) = reasons.entry(*subject).or_insert((Vec::new(), Change::Removed));
        own.extend((!own.contains(&reason.as_str())).then_some(reason.as_str()));
    }
    for &(tag, line) in changes.iter().filter(|(tag, _)| *tag != Change::Removed) {
        reasons.entry(line.subject).and_modify(|(_, beside)| *beside = tag);
    }

    let (mut rows, mut label) = (Vec::new(), None);
    for (tag, line) in changes {
        let reason = reasons.get(&line.subject).filter(|(_, beside)| *beside == tag).map(|(own, _)| own.join("; "));
        let is_news = tag != Change::Kept || reason.is_some();
        if matches!(line.subject, Subject::Block(_)) {
            label = (!is_news).then_some(line);
        }
        if is_news {
            rows.extend(label.take().map(|label| label.marked(Change::Kept)));
            rows.push(reason.into_iter().fold(line.marked(tag), Row::because));
        }
    }
    rows
}
