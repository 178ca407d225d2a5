//! Writes out the code with the registers that were assigned, and with the moves between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rcc_source::{Id, Table};
use rcc_x86::{Class, Inst, Label, Mem, Opcode, Operand, RegSet, Size};

use super::assign::Assignment;
use super::flow::{BlockId, Flow};
use super::liveness::Value;
use super::moves::{self, Location, Move, Moves, Phase, Site};
use super::record;
use crate::frame::Frame;
use crate::machine::VirtualCode;
use crate::{Line, MachineFunction, Step, Trace};

/// Where in the frame the values lie that are not always in a register.
pub(super) struct Homes {
    offsets: Table<Value, i32>,
    scratch: i32,
    base: Mem,
}

impl Homes {
    pub fn of(&self, value: Value) -> Mem {
        self.base.plus(self.offsets[value])
    }

    fn operand(&self, value: Value, location: Location) -> Operand {
        match location {
            Location::Reg(reg) => reg.into(),
            Location::Frame => self.of(value).into(),
            Location::Scratch => self.base.plus(self.scratch).into(),
        }
    }
}

pub(super) fn rewrite(
    code: &mut VirtualCode,
    flow: &Flow,
    assignment: &Assignment,
    frame: &mut Frame,
    machine: &mut MachineFunction,
    trace: Option<&mut Trace>,
) -> Vec<Line> {
    let mut moves = moves::find(flow, assignment);
    let stubs = place_on_edges(code, flow, machine, &mut moves);
    let offsets = share_frame(code, assignment, frame);
    let is_in_circle = |it: &Move| it.to == Location::Scratch;
    let has_circle = moves.values().chain(stubs.iter().map(|stub| &stub.moves)).flatten().any(is_in_circle);
    let scratch = if has_circle { frame.reserve(16, 16) } else { 0 };
    frame.settle(assignment.used - RegSet::CALLER_SAVED, &mut code.lines);
    let homes = Homes { offsets, scratch, base: frame.base() };
    if let Some(trace) = trace {
        frame.rebase(&mut trace.selected);
        trace.base = homes.base;
        record::record(trace, code, flow, assignment, &moves, &stubs, &homes);
    }
    substitute(code, assignment, &homes);

    let mut lines = Vec::with_capacity(code.lines.len());
    let line_of = |it: &Move, span| Line::new(Step::Inst(instruction(code, &homes, it)), span);
    let mut sites = moves.iter().peekable();
    for (line, index) in code.lines.iter().zip(0..) {
        while let Some((_, moves)) = sites.next_if(|&(&site, _)| site <= Site::Before(index, Phase::Reload)) {
            lines.extend(moves.iter().map(|it| line_of(it, line.span)));
        }
        if !matches!(line.step, Step::Inst(inst) if inst.as_copy().is_some_and(|(to, from)| to == from)) {
            lines.push(*line);
        }
    }
    for Stub { label, line, moves, target } in stubs {
        let span = code.lines[line as usize].span;
        lines.push(Line::new(Step::Label(label), span));
        lines.extend(moves.iter().map(|it| line_of(it, span)));
        lines.push(Line::new(Step::Inst(Inst::unary(Opcode::Jmp, Size::Qword, target)), span));
    }
    lines
}

/// A new block on an edge whose moves fit neither end. The edge leaves from `line`.
pub(super) struct Stub {
    label: Label,
    pub line: u32,
    pub moves: Vec<Move>,
    target: Label,
}

/// Takes the moves off the edges, and puts each where only its own edge passes.
fn place_on_edges(code: &mut VirtualCode, flow: &Flow, machine: &mut MachineFunction, moves: &mut Moves) -> Vec<Stub> {
    let mut stubs = Vec::new();
    for (site, group) in moves.split_off(&Site::Edge(BlockId::at(0), BlockId::at(0))) {
        let Site::Edge(from, to) = site else { unreachable!("edges come last") };
        let (source, first) = (&flow.blocks[from], flow.blocks[to].first);
        let jump = code.lines[source.last as usize];
        let is_fallen_into = source.falls_through && source.last + 1 == first;
        if is_fallen_into {
            moves.insert(Site::Before(first, Phase::Arrive), group.clone());
        }
        let Step::Label(target) = code.lines[first as usize].step else { continue };
        if is_fallen_into && jump.target() != Some(target) {
            continue;
        } else if matches!(jump.as_jump(), Some((Opcode::Jmp, _))) {
            moves.insert(Site::Before(source.last, Phase::Depart), group);
        } else if flow.predecessors(to).len() == 1 && !is_fallen_into {
            moves.insert(Site::Before(first + 1, Phase::Enter), group);
        } else {
            let label = machine.new_label();
            let entries = source.table.map(|table| &mut machine.jump_tables[table]).into_iter().flatten();
            entries.filter(|entry| **entry == target).for_each(|entry| *entry = label);
            if jump.unwinds_to.is_some() {
                machine.handlers.pads.insert(label, machine.handlers.pads[&target].clone());
            }
            code.lines[source.last as usize].retarget(label);
            stubs.push(Stub { label, line: source.last, moves: group, target });
        }
    }
    stubs
}

/// Gives each value that needs one a place in the frame. Two share it if one is dead for good before the other starts.
fn share_frame(code: &VirtualCode, assignment: &Assignment, frame: &mut Frame) -> Table<Value, i32> {
    let mut lives = Vec::new();
    for (value, pieces) in assignment.of_value.iter() {
        let pieces = pieces.iter().map(|&id| &assignment.pieces[id]);
        if pieces.clone().any(|piece| piece.reg.is_none()) {
            let segments = pieces.flat_map(|piece| &piece.range.0);
            let (start, end) = segments.fold((u32::MAX, 0), |(start, end), it| (start.min(it.from), end.max(it.to)));
            lives.push((start, end, value));
        }
    }
    lives.sort_unstable();
    let (mut offsets, mut occupied): (Table<Value, _>, _) = (vec![0; code.registers.len()].into(), BinaryHeap::new());
    for (start, end, value) in lives {
        while let Some(&Reverse((_, room))) = occupied.peek().filter(|Reverse((end, _))| *end < start) {
            frame.release(room);
            occupied.pop();
        }
        let room = frame.temporary(if code.registers[value.index()].class == Class::Wide { 16 } else { 8 });
        occupied.push(Reverse((end, room)));
        offsets[value] = room.offset;
    }
    offsets
}

fn substitute(code: &mut VirtualCode, assignment: &Assignment, homes: &Homes) {
    for piece in assignment.pieces.rows() {
        let name = piece.value.reg();
        for it in &piece.uses {
            let Step::Inst(inst) = &mut code.lines[it.line as usize].step else { continue };
            if let Some(real) = piece.reg {
                inst.visit_registers(|reg, _| *reg = if *reg == name { real } else { *reg });
            } else if assignment.in_memory[it.line as usize] == Some(piece.value) {
                inst.use_memory(name, code.registers[piece.value.index()].size, homes.of(piece.value));
            }
        }
    }
}

/// It is a plain move, so it leaves the flags alone.
fn instruction(code: &VirtualCode, homes: &Homes, &Move { value, from, to }: &Move) -> Inst {
    let register = code.registers[value.index()];
    let opcode = if register.class == Class::Integer { Opcode::Mov } else { Opcode::MovFloat };
    Inst::new(opcode, register.size, homes.operand(value, to), homes.operand(value, from))
}
