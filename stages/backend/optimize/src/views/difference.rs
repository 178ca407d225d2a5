//! What one pass changed, as lines that went and lines that came.

use hashbrown::HashMap;
use rcc_ir::{BlockId, Module, Op};
use rcc_unit::Unit;
use rcc_view::{Row, Style};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::{Snapshot, Step};
use crate::context::Subject;

struct Line {
    subject: Subject,
    block: Option<BlockId>,
    row: Row,
}

fn lines(snapshot: &Snapshot, module: &Module, unit: &Unit) -> Vec<Line> {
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

/// Unchanged lines are left out, but for the label of each block in which something has changed. A reason stands beside
/// the new line, or the old one if there is no new.
pub(super) fn rows(step: &Step, module: &Module, unit: &Unit) -> Vec<Row> {
    let (old, new) = (lines(&step.before, module, unit), lines(&step.after, module, unit));
    let [old_text, new_text] =
        [&old, &new].map(|lines| Vec::from_iter(lines.iter().map(|it| (it.block, it.row.joined()))));
    let operations = capture_diff_slices(Algorithm::Patience, &old_text, &new_text);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(&old_text, &new_text));
    let line = |change: similar::Change<_>| match (change.old_index(), change.new_index()) {
        (_, Some(index)) => Some((change.tag(), &new[index])),
        (index, None) => Some((change.tag(), &old[index?])),
    };
    let changes: Vec<_> = changes.filter_map(line).collect();

    let mut reasons: HashMap<Subject, (Vec<&str>, ChangeTag)> = HashMap::new();
    for (subject, reason) in &step.reasons {
        let (own, _) = reasons.entry(*subject).or_insert((Vec::new(), ChangeTag::Delete));
        own.extend((!own.contains(&reason.as_str())).then_some(reason.as_str()));
    }
    for &(tag, line) in changes.iter().filter(|(tag, _)| *tag != ChangeTag::Delete) {
        reasons.entry(line.subject).and_modify(|(_, beside)| *beside = tag);
    }

    let (mut rows, mut label) = (Vec::new(), None);
    for (tag, line) in changes {
        let reason = reasons.get(&line.subject).filter(|(_, beside)| *beside == tag).map(|(own, _)| own.join("; "));
        let row = match tag {
            ChangeTag::Equal => line.row.clone().prefixed(Style::Plain, "  "),
            ChangeTag::Delete => line.row.clone().prefixed(Style::Bad, "- "),
            ChangeTag::Insert => line.row.clone().prefixed(Style::Good, "+ "),
        };
        let (is_label, is_news) =
            (matches!(line.subject, Subject::Block(_)), tag != ChangeTag::Equal || reason.is_some());
        if is_label {
            label = (!is_news).then(|| row.clone());
        }
        if is_news {
            rows.extend(label.take().into_iter().chain([reason.into_iter().fold(row, Row::because)]));
        }
    }
    rows
}
