//! Sparse conditional constant propagation (Wegman and Zadeck, 1991).
//!
//! It starts from the hope that no block runs and every value is constant, and gives up only as much as it must. So it
//! finds what folding alone cannot: a variable that a loop would change only in a branch that its value rules out.

use rcc_ir::{BlockId, Function, Terminator, Value};
use rcc_source::{Groups, Table};

use crate::analysis::fold::{bits_of, decider, destination, evaluate};
use crate::analysis::{for_blocks, for_values, instructions};
use crate::context::{Context, Subject};
use crate::edit::{Replacements, graph};

/// Each value only ever moves down this list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Guess {
    Unreached,
    Constant(i64),
    Varying,
}

/// Where control has been seen to go from a block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exits {
    None,
    One(BlockId),
    All,
}

#[derive(Clone, Copy)]
enum Use {
    Inst(BlockId, Value),
    Input { phi: Value, input: Value, from: BlockId, to: BlockId },
    Terminator(BlockId),
}

struct Solver<'a> {
    f: &'a Function,
    guesses: Table<Value, Guess>,
    exits: Table<BlockId, Exits>,
    runs: Table<BlockId, bool>,
    uses: Groups<Value, Use>,
    /// The inputs that each block gives to phis.
    inputs: Groups<BlockId, Use>,
    waiting: Vec<Use>,
}

pub fn run(f: &mut Function, cx: &Context) {
    let Solver { guesses, exits, .. } = Solver::new(f).solve();
    let (mut replacements, changes) = (Replacements::default(), cx.changes());
    for block in f.blocks.ids() {
        if let Exits::One(target) = exits[block] {
            cx.because(Subject::Terminator(block), "its condition is constant, so it always goes one way");
            f.blocks[block].terminator = Terminator::Jump(target);
        }
    }
    let has_lost_edges = cx.changes() > changes;
    for value in instructions(f).collect::<Vec<_>>() {
        if let Guess::Constant(bits) = guesses[value] {
            cx.because(Subject::Value(value), "it is the same constant on every path that can run");
            replacements.set(value, f.add_constant(f.type_of(value), bits));
        }
    }
    replacements.apply(f);
    if has_lost_edges {
        graph::settle(f);
    }
}

impl<'a> Solver<'a> {
    fn new(f: &'a Function) -> Solver<'a> {
        let (mut uses, mut inputs, mut guesses) = (Vec::new(), Vec::new(), for_values(f, Guess::Unreached));
        for value in f.insts.ids().filter(|&value| f[value].op.is_floating()) {
            guesses[value] = bits_of(f, value).map_or(Guess::Varying, Guess::Constant);
        }
        for &to in &f.layout {
            for &value in f.insts_of(to) {
                for &(from, input) in f.inputs_of(value) {
                    uses.push((input, Use::Input { phi: value, input, from, to }));
                    inputs.push((from, Use::Input { phi: value, input, from, to }));
                }
                if f[value].op.is_arithmetic() {
                    f.for_each_operand(f[value].op, |operand| uses.push((operand, Use::Inst(to, value))));
                }
            }
            uses.extend(decider(f.blocks[to].terminator).map(|operand| (operand, Use::Terminator(to))));
        }
        let (uses, inputs) = (Groups::new(f.insts.len(), &uses), Groups::new(f.blocks.len(), &inputs));
        Solver {
            f,
            guesses,
            exits: for_blocks(f, Exits::None),
            runs: for_blocks(f, false),
            uses,
            inputs,
            waiting: Vec::new(),
        }
    }

    fn solve(mut self) -> Self {
        self.reach(Function::ENTRY);
        while let Some(next) = self.waiting.pop() {
            match next {
                Use::Inst(block, value) if self.runs[block] => self.lower(value, self.guess(value)),
                Use::Input { phi, input, from, to } if [Exits::One(to), Exits::All].contains(&self.exits[from]) => {
                    self.lower(phi, self.guesses[input])
                }
                Use::Terminator(block) if self.runs[block] => self.follow(block),
                _ => {}
            }
        }
        self
    }

    fn reach(&mut self, block: BlockId) {
        if !std::mem::replace(&mut self.runs[block], true) {
            let insts = &self.f.insts_of(block)[self.f.phis_of(block).len()..];
            self.waiting.push(Use::Terminator(block));
            self.waiting.extend(insts.iter().rev().map(|&value| Use::Inst(block, value)));
        }
    }

    fn guess(&self, value: Value) -> Guess {
        let known = |operand| if let Guess::Constant(bits) = self.guesses[operand] { Some(bits) } else { None };
        let mut must_wait = false;
        if self.f[value].op.is_arithmetic() {
            self.f.for_each_operand(self.f[value].op, |operand| must_wait |= self.guesses[operand] == Guess::Unreached);
        }
        if must_wait {
            Guess::Unreached
        } else {
            evaluate(self.f, value, known).map_or(Guess::Varying, Guess::Constant)
        }
    }

    fn lower(&mut self, value: Value, guess: Guess) {
        let new = match (self.guesses[value], guess) {
            (old, Guess::Unreached) => old,
            (old, new) if old == Guess::Unreached || old == new => new,
            _ => Guess::Varying,
        };
        if std::mem::replace(&mut self.guesses[value], new) != new {
            self.waiting.extend(self.uses.of(value));
        }
    }

    fn follow(&mut self, block: BlockId) {
        let (f, terminator) = (self.f, self.f.blocks[block].terminator);
        let exits = match decider(terminator).map(|operand| self.guesses[operand]) {
            Some(Guess::Unreached) => Exits::None,
            Some(Guess::Constant(number)) => destination(f, terminator, number).map_or(Exits::All, Exits::One),
            _ => Exits::All,
        };
        if std::mem::replace(&mut self.exits[block], exits) != exits {
            f.successors(block)
                .filter(|&next| exits == Exits::All || exits == Exits::One(next))
                .for_each(|next| self.reach(next));
            self.waiting.extend(self.inputs.of(block));
        }
    }
}
