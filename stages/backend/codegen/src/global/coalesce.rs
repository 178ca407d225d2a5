//! Coalescing: the two ends of a copy become one value if they are never live at once. The copy then does nothing.
//!
//! One merge can stand in the way of another, so the copies that run most often go first.

use rcc_source::{Id, Table};

use super::flow::Flow;
use super::liveness::{Range, Segment, Value};
use crate::Step;
use crate::machine::VirtualCode;

pub(super) fn merge_copies(code: &mut VirtualCode, flow: &Flow, ranges: &mut Table<Value, Range>) {
    let mut leaders: Table<Value, Value> = ranges.ids().collect::<Vec<_>>().into();
    for (_, to, from) in copies(code, flow) {
        let (a, b) = (leader(&mut leaders, from), leader(&mut leaders, to));
        let (large, small) = if ranges[a].0.len() >= ranges[b].0.len() { (a, b) } else { (b, a) };
        if a == b || ranges[small].0.iter().any(|&segment| ranges[large].overlaps(segment)) {
            continue;
        }
        std::mem::take(&mut ranges[small]).0.into_iter().for_each(|segment| insert(&mut ranges[large], segment));
        leaders[small] = large;
        let size = code.registers[small.index()].size;
        code.registers[large.index()].size = size.max(code.registers[large.index()].size);
    }
    for line in &mut code.lines {
        if let Step::Inst(inst) = &mut line.step {
            inst.visit_registers(|reg, _| *reg = Value::of(*reg).map_or(*reg, |it| leader(&mut leaders, it).reg()));
        }
    }
}

/// The copies between virtual registers, the most frequent first.
fn copies(code: &VirtualCode, flow: &Flow) -> Vec<(f32, Value, Value)> {
    let copy = |(line, index): (&crate::Line, u32)| {
        let Step::Inst(inst) = line.step else { return None };
        let (to, from) = inst.as_copy()?;
        Some((flow.frequency_at(index), Value::of(to)?, Value::of(from)?))
    };
    let mut copies: Vec<_> = code.lines.iter().zip(0..).filter_map(copy).collect();
    copies.sort_by(|a, b| b.0.total_cmp(&a.0));
    copies
}

/// The value that stands for all that `value` has been merged with. Halves the way there for the next search.
fn leader(leaders: &mut Table<Value, Value>, mut value: Value) -> Value {
    while leaders[value] != value {
        leaders[value] = leaders[leaders[value]];
        value = leaders[value];
    }
    value
}

/// Adds a segment that overlaps none of `range`, joining it to those that it touches.
fn insert(Range(segments): &mut Range, new: Segment) {
    let next = segments.partition_point(|segment| segment.to <= new.from);
    let touches_previous = next > 0 && segments[next - 1].to == new.from;
    let touches_next = segments.get(next).is_some_and(|segment| segment.from == new.to);
    match (touches_previous, touches_next) {
        (true, true) => segments[next - 1].to = segments.remove(next).to,
        (true, false) => segments[next - 1].to = new.to,
        (false, true) => segments[next].from = new.from,
        (false, false) => segments.insert(next, new),
    }
}
