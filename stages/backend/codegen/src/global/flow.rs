//! The control-flow graph of machine code, and positions in it.
//!
//! A block ends at the first line that can go somewhere other than to the next, so it has at most one such line.

use rcc_source::{Groups, Id, List, Pool, Table};
use rcc_x86::{Inst, Label, Opcode, Operand};

use crate::machine::VirtualCode;
use crate::{Line, MachineFunction, Step};

rcc_source::id! {
    pub(super) struct BlockId;
}

/// Each line has two positions: it reads its operands at the first, and writes its result at the second. So a
/// result may take the register of an operand that is not needed again.
pub(super) type Position = u32;

pub(super) fn reading(line: u32) -> Position {
    2 * line
}

pub(super) fn writing(line: u32) -> Position {
    2 * line + 1
}

pub(super) fn line_at(position: Position) -> u32 {
    position / 2
}

pub(super) struct Block {
    pub first: u32,
    pub last: u32,
    pub frequency: f32,
    /// Whether control can run on into the next block.
    pub falls_through: bool,
    /// The jump table that its last line goes through.
    pub table: Option<usize>,
    successors: List<BlockId>,
}

impl Block {
    pub fn start(&self) -> Position {
        reading(self.first)
    }

    pub fn end(&self) -> Position {
        reading(self.last + 1)
    }
}

pub(super) struct Flow {
    pub blocks: Table<BlockId, Block>,
    of_line: Vec<BlockId>,
    of_label: Table<Label, Option<BlockId>>,
    successors: Pool<BlockId>,
    predecessors: Groups<BlockId, BlockId>,
}

impl Flow {
    pub fn of(code: &VirtualCode, machine: &MachineFunction) -> Flow {
        let (blocks, of_line, successors, predecessors) = Default::default();
        let of_label = vec![None; machine.label_count].into();
        let mut flow = Flow { blocks, of_line, of_label, successors, predecessors };
        flow.find_blocks(code);
        flow.find_edges(code, machine);
        flow
    }

    fn find_blocks(&mut self, code: &VirtualCode) {
        let (mut frequency, mut is_open) = (1.0, false);
        for (line, index) in code.lines.iter().zip(0..) {
            if let Step::Label(label) = line.step {
                self.of_label[label] = Some(self.blocks.next_id());
                frequency = code.frequencies.get(label).copied().unwrap_or(frequency);
                is_open = false;
            }
            if !is_open {
                let (first, last, successors) = (index, index, List::EMPTY);
                self.blocks.push(Block { first, last, frequency, falls_through: true, table: None, successors });
            }
            let block = BlockId::at(self.blocks.len() - 1);
            self.of_line.push(block);
            (self.blocks[block].last, self.blocks[block].falls_through) = (index, !line.never_goes_on());
            is_open = !line.never_goes_on() && line.target().is_none();
        }
    }

    fn find_edges(&mut self, code: &VirtualCode, machine: &MachineFunction) {
        let (mut tables, mut targets, mut edges) = (code.computed_jumps.iter(), Vec::new(), Vec::new());
        for block in self.blocks.ids() {
            let last = &code.lines[self.blocks[block].last as usize];
            targets.extend(last.target().map(|label| self.at_label(label)));
            if is_computed_jump(last) {
                let table = *tables.next().expect("each computed jump is listed");
                let labels = table.map_or(&code.addressed, |table| &machine.jump_tables[table]);
                targets.extend(labels.iter().map(|&label| self.at_label(label)));
                self.blocks[block].table = table;
            }
            if self.blocks[block].falls_through {
                targets.extend(self.of_line.get(self.blocks[block].last as usize + 1));
            }
            targets.sort_unstable();
            targets.dedup();
            edges.extend(targets.iter().map(|&target| (target, block)));
            self.blocks[block].successors = self.successors.add(targets.drain(..));
        }
        self.predecessors = Groups::new(self.blocks.len(), &edges);
    }

    pub fn at_label(&self, label: Label) -> BlockId {
        self.of_label[label].expect("a label that is jumped to is placed")
    }

    pub fn at_line(&self, line: u32) -> BlockId {
        self.of_line[line as usize]
    }

    pub fn frequency_at(&self, line: u32) -> f32 {
        self.blocks[self.at_line(line)].frequency
    }

    /// An edge is taken no more often than the block at either end runs.
    pub fn frequency_of_edge(&self, from: BlockId, to: BlockId) -> f32 {
        self.blocks[from].frequency.min(self.blocks[to].frequency)
    }

    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self.successors[self.blocks[block].successors]
    }

    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    /// The blocks that start at a position from `from` up to `to`.
    pub fn starting_within(&self, from: Position, to: Position) -> impl Iterator<Item = BlockId> {
        let (first, last) = (self.at_line(line_at(from)), self.at_line(line_at(to - 1)));
        (first.index() + usize::from(self.blocks[first].start() < from)..=last.index()).map(BlockId::at)
    }

    pub fn end(&self) -> Position {
        reading(self.of_line.len() as u32)
    }
}

fn is_computed_jump(line: &Line) -> bool {
    matches!(line.step, Step::Inst(Inst { opcode: Opcode::Jmp, operands: [Operand::Reg(_) | Operand::Mem(_), _], .. }))
}
