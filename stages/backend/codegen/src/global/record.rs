//! The global allocator's decisions, as the `regalloc` view wants them.

use rcc_x86::{Inst, Opcode, Reg};

use super::assign::Assignment;
use super::flow::{Flow, Position, reading, writing};
use super::liveness::{Segment, Value};
use super::moves::{Location, Move, Moves, Phase, Site};
use super::rewrite::{Homes, Stub};
use crate::machine::VirtualCode;
use crate::{Cause, Decision, Event, Step, Trace};

struct Recorder<'a> {
    assignment: &'a Assignment,
    homes: &'a Homes,
    /// The positions at which calls overwrite registers.
    calls: Vec<Position>,
}

pub(super) fn record(
    trace: &mut Trace,
    code: &VirtualCode,
    flow: &Flow,
    assignment: &Assignment,
    moves: &Moves,
    stubs: &[Stub],
    homes: &Homes,
) {
    let calls = code
        .lines
        .iter()
        .zip(0..)
        .filter(|(line, _)| matches!(line.step, Step::Inst(Inst { opcode: Opcode::Call, .. })));
    let recorder = Recorder { assignment, homes, calls: calls.map(|(_, index)| writing(index)).collect() };
    trace.coalesced.clone_from(&code.lines);
    for index in 0..super::flow::line_at(flow.end()) {
        let line = index as usize;
        let before = moves.range(Site::Before(index, Phase::Enter)..=Site::Before(index, Phase::Reload));
        for event in before.flat_map(|(_, moves)| moves).filter_map(|it| recorder.transfer(it)) {
            let holders = recorder.holders(reading(index));
            trace.decisions.push(Decision { line: line.saturating_sub(1), event, holders });
        }
        let (event, holders) = (recorder.fate(code, index), recorder.holders(writing(index)));
        trace.decisions.push(Decision { line, event, holders: holders.clone() });
        let on_edges =
            stubs[stubs.partition_point(|stub| stub.line < index)..].iter().take_while(|stub| stub.line == index);
        let events = on_edges.flat_map(|stub| &stub.moves).filter_map(|it| recorder.transfer(it));
        trace.decisions.extend(events.map(|event| Decision { line, event, holders: holders.clone() }));
    }
}

impl Recorder<'_> {
    fn holders(&self, position: Position) -> Vec<(Reg, Reg)> {
        let here = Segment { from: position, to: position + 1 };
        let holder = |reg| Some((reg, self.assignment.pieces[self.assignment.holders(reg, here).next()?].value.reg()));
        self.assignment.used.iter().filter_map(holder).collect()
    }

    fn transfer(&self, &Move { value, from, to }: &Move) -> Option<Event> {
        let (home, cause, value) = (self.homes.of(value), self.cause(value), value.reg());
        match (from, to) {
            (_, Location::Frame) => Some(Event::Spill { value, home, cause }),
            (Location::Frame, _) => Some(Event::Reload { value, home }),
            (_, Location::Reg(to)) => Some(Event::Split { value, to }),
            (_, Location::Scratch) => None,
        }
    }

    fn fate(&self, code: &VirtualCode, line: u32) -> Event {
        if let Some(value) = self.assignment.in_memory[line as usize] {
            return Event::InFrame { value: value.reg(), home: self.homes.of(value), cause: self.cause(value) };
        }
        let Step::Inst(inst) = code.lines[line as usize].step else { return Event::Kept };
        let real = |reg, position| match Value::of(reg) {
            Some(value) => self.assignment.piece_at(value, position)?.reg,
            None => Some(reg),
        };
        let is_idle =
            |(to, from)| to == from || real(to, writing(line)).is_some_and(|to| Some(to) == real(from, reading(line)));
        if inst.as_copy().is_some_and(is_idle) { Event::Coalesced } else { Event::Kept }
    }

    fn cause(&self, value: Value) -> Cause {
        let pieces = self.assignment.of_value[value].iter().map(|&id| &self.assignment.pieces[id]);
        let mut in_frame = pieces.filter(|piece| piece.reg.is_none()).flat_map(|piece| &piece.range.0);
        let next_call = |from| self.calls.get(self.calls.partition_point(|&call| call < from));
        let crosses_call = in_frame.any(|segment| next_call(segment.from).is_some_and(|&call| call < segment.to));
        if crosses_call { Cause::Call } else { Cause::Pressure }
    }
}
