//! Where each register holds a value that some later line reads.

use rcc_source::{Groups, Id, Table};
use rcc_x86::{Reg, RegSet, Role};
use smallvec::{SmallVec, smallvec};

use super::STEPS_PER_LINE;
use super::flow::{BlockId, Flow, Position, reading, writing};
use crate::machine::VirtualCode;
use crate::{Line, Step};

rcc_source::id! {
    /// A virtual register.
    pub(super) struct Value;
}

impl Value {
    pub fn of(reg: Reg) -> Option<Value> {
        reg.virtual_number().map(Value::at)
    }

    pub fn reg(self) -> Reg {
        Reg::virtual_at(self.index())
    }
}

/// The positions from `from` up to, but not including, `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Segment {
    pub from: Position,
    pub to: Position,
}

/// Segments in order, with a gap between each and the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Range(pub SmallVec<[Segment; 2]>);

impl Range {
    /// Adds a segment that starts no earlier than the last one ends.
    pub fn push(&mut self, segment: Segment) {
        match self.0.last_mut() {
            Some(last) if last.to == segment.from => last.to = segment.to,
            _ => self.0.push(segment),
        }
    }

    pub fn overlaps(&self, segment: Segment) -> bool {
        self.0.get(self.0.partition_point(|own| own.to <= segment.from)).is_some_and(|own| own.from < segment.to)
    }

    pub fn covers(&self, position: Position) -> bool {
        self.overlaps(Segment { from: position, to: position + 1 })
    }

    pub fn length(&self) -> u32 {
        self.0.iter().map(|segment| segment.to - segment.from).sum()
    }
}

/// What one line does with one value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Use {
    pub line: u32,
    pub reads: bool,
    pub writes: bool,
}

impl Use {
    pub fn segment(self) -> Segment {
        let (from, to) = (writing(self.line) - u32::from(self.reads), writing(self.line) + u32::from(self.writes));
        Segment { from, to }
    }
}

/// Each value's uses, in order. A copy from a value to itself is none.
pub(super) struct Uses(Groups<Value, Use>);

impl Uses {
    pub fn of(code: &VirtualCode) -> Uses {
        let mut all: Vec<(Value, Use)> = Vec::with_capacity(2 * code.lines.len());
        for (Line { step, .. }, line) in code.lines.iter().zip(0..) {
            let Step::Inst(mut inst) = *step else { continue };
            let first = all.len();
            if inst.as_copy().is_some_and(|(to, from)| to == from) {
                continue;
            }
            inst.visit_registers(|&mut reg, role| {
                let Some(value) = Value::of(reg) else { return };
                let (reads, writes) = (role != Role::Write, role != Role::Read);
                match all[first..].iter_mut().find(|(other, _)| *other == value) {
                    Some((_, same)) => (same.reads, same.writes) = (same.reads || reads, same.writes || writes),
                    None => all.push((value, Use { line, reads, writes })),
                }
            });
        }
        Uses(Groups::new(code.registers.len(), &all))
    }

    pub fn of_value(&self, value: Value) -> &[Use] {
        self.0.of(value)
    }
}

/// A value whose search would take too long counts as live everywhere.
pub(super) fn ranges(code: &VirtualCode, flow: &Flow, uses: &Uses) -> Table<Value, Range> {
    let marks = vec![Marks::default(); flow.blocks.len()].into();
    let mut search = Search { flow, marks, touched: Vec::new(), steps_left: STEPS_PER_LINE * code.lines.len() };
    let everywhere = || Range(smallvec![Segment { from: 0, to: flow.end() }]);
    let range = |value| search.range(value, uses.of_value(value)).unwrap_or_else(everywhere);
    (0..code.registers.len()).map(Value::at).map(range).collect::<Vec<_>>().into()
}

/// The last value of which each thing was found to hold in a block, so that nothing needs clearing between values.
#[derive(Clone, Copy, Default)]
struct Marks {
    written: Option<Value>,
    live_in: Option<Value>,
    live_out: Option<Value>,
}

struct Search<'a> {
    flow: &'a Flow,
    marks: Table<BlockId, Marks>,
    /// The blocks in which the current value is live somewhere.
    touched: Vec<BlockId>,
    steps_left: usize,
}

impl Search<'_> {
    fn range(&mut self, value: Value, mut uses: &[Use]) -> Option<Range> {
        self.find_blocks(value, uses)?;
        self.touched.sort_unstable();
        self.touched.dedup();
        let mut range = Range::default();
        for &id in &self.touched {
            let (block, marks) = (&self.flow.blocks[id], self.marks[id]);
            let mut open = (marks.live_in == Some(value)).then(|| Segment { from: block.start(), to: block.start() });
            let own = uses.iter().take_while(|it| it.line <= block.last).count();
            for next in uses.split_off(..own).unwrap_or_default() {
                match &mut open {
                    Some(open) if next.reads => open.to = next.segment().to,
                    _ => open.replace(next.segment()).into_iter().for_each(|closed| range.push(closed)),
                }
            }
            let last = open.expect("a block is touched where the value comes in or is written");
            range.push(if marks.live_out == Some(value) { Segment { to: block.end(), ..last } } else { last });
        }
        Some(range)
    }

    /// Walks backward from each read that its own block does not feed, as far as the writes.
    fn find_blocks(&mut self, value: Value, uses: &[Use]) -> Option<()> {
        self.touched.clear();
        for &Use { line, reads, writes } in uses {
            let block = self.flow.at_line(line);
            let marks = &mut self.marks[block];
            if self.touched.last() != Some(&block) {
                self.touched.push(block);
                marks.live_in = reads.then_some(value);
            }
            marks.written = if writes { Some(value) } else { marks.written };
        }
        let mut next = 0;
        while let Some(&block) = self.touched.get(next) {
            next += 1;
            if self.marks[block].live_in != Some(value) {
                continue;
            }
            for &before in self.flow.predecessors(block) {
                self.steps_left = self.steps_left.checked_sub(1)?;
                let marks = &mut self.marks[before];
                marks.live_out = Some(value);
                if marks.written != Some(value) && marks.live_in.replace(value) != Some(value) {
                    self.touched.push(before);
                }
            }
        }
        Some(())
    }
}

/// For each real register, where instructions need it by name. No such stretch crosses from one block to another.
pub(super) fn fixed_ranges(code: &VirtualCode, flow: &Flow, wanted: RegSet) -> [Vec<Segment>; Reg::REAL_COUNT] {
    let mut ranges: [Vec<Segment>; Reg::REAL_COUNT] = Default::default();
    let mut read_until = [0; Reg::REAL_COUNT];
    for block in flow.blocks.rows().iter().rev() {
        let mut live = RegSet::EMPTY;
        for index in (block.first..=block.last).rev() {
            let line = &code.lines[index as usize];
            let Step::Inst(inst) = line.step else { continue };
            let (real, _) = inst.survey();
            for reg in (real.writes & wanted).iter() {
                let to = if live.contains(reg) { read_until[reg.index()] } else { reading(index + 1) };
                ranges[reg.index()].push(Segment { from: writing(index), to });
            }
            live -= real.writes;
            for reg in (((real.reads | line.passes) & wanted) - live).iter() {
                read_until[reg.index()] = writing(index);
                live |= RegSet::of(reg);
            }
        }
        for reg in live.iter() {
            ranges[reg.index()].push(Segment { from: block.start(), to: read_until[reg.index()] });
        }
    }
    ranges
}
