//! Global value numbering: what a dominating instruction has computed, loaded or stored is not worked out again.
//!
//! One walk down the dominator tree keeps a table from operations to their values. A branch adds what its outcome
//! proves. A load is only reused if nothing on any path since may have written to its place.

mod branches;

use hashbrown::HashMap;
use rcc_ir::{Access, Argument, BlockId, CallId, Dominance, Edges, Function, Op, Promise, SymbolId, Type, Value};
use rcc_source::{Groups, Table};
use smallvec::SmallVec;

use crate::analysis::alias::{Aliases, Apart};
use crate::analysis::places::{Place, Reach, written_by};
use crate::analysis::{Predecessors, dominator_order, for_blocks, predecessors};
use crate::context::{Context, Subject};
use crate::edit::Replacements;

/// How many blocks and writes one load may look back across.
const LONGEST_LOOK: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Result(Op, Type),
    Memory {
        base: Value,
        offset: i32,
        ty: Type,
    },
    /// A call that changes nothing.
    Call(SymbolId, [Option<Value>; 3], Type),
    /// The constant that a branch has shown this value to be.
    Proven(Value),
    /// A branch has shown it not to be zero.
    Nonzero(Value),
}

/// A place among the instructions.
#[derive(Clone, Copy)]
struct Point {
    block: BlockId,
    position: usize,
}

impl Point {
    fn start_of(block: BlockId) -> Point {
        Point { block, position: 0 }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    value: Value,
    /// From where on it holds.
    since: Point,
    /// The entry for the same key that this one hides.
    hidden: Option<u32>,
}

struct Numberer<'a> {
    cx: &'a Context<'a>,
    aliases: Aliases<'a>,
    dominance: Dominance,
    predecessors: Predecessors,
    /// The instructions of each block that may write to memory, with their positions.
    writers: Groups<BlockId, (usize, Value)>,
    table: HashMap<Key, u32>,
    entries: Vec<Entry>,
    replacements: Replacements,
    /// Whether a branch has proven anything about each value, which saves most lookups.
    is_tested: Table<Value, bool>,
    /// For each block, the last load whose search came by.
    searched: Table<BlockId, Option<Value>>,
}

pub fn run(f: &mut Function, cx: &Context) {
    let mut writers = Vec::new();
    for &block in &f.layout {
        let own = f.insts_of(block).iter().copied().enumerate();
        writers.extend(own.filter(|&(_, it)| !matches!(written_by(f, cx, it), Reach::Nothing)).map(|it| (block, it)));
    }
    let mut numberer = Numberer {
        cx,
        aliases: Aliases::of(f, cx),
        dominance: Dominance::of(f, Edges::All),
        predecessors: predecessors(f),
        writers: Groups::new(f.blocks.len(), &writers),
        table: HashMap::with_capacity(f.insts.len() / 2),
        entries: Vec::new(),
        replacements: Replacements::default(),
        is_tested: Table::default(),
        searched: for_blocks(f, None),
    };
    for block in dominator_order(f, &numberer.dominance) {
        numberer.learn_from_branch(f, block);
        (0..f.blocks[block].insts.len()).for_each(|position| numberer.visit(f, Point { block, position }));
        numberer.visit_terminator(f, block);
    }
    numberer.replacements.apply(f);
}

impl Numberer<'_> {
    /// An entry from a block that does not dominate this one dominates no later one either, and is dropped.
    fn look_up(&mut self, key: Key, block: BlockId) -> Option<Entry> {
        let latest = self.table.get_mut(&key)?;
        loop {
            let entry = self.entries[*latest as usize];
            if self.dominance.dominates(entry.since.block, block) {
                return Some(entry);
            }
            *latest = entry.hidden?;
        }
    }

    fn enter(&mut self, key: Key, value: Value, since: Point) {
        let hidden = self.table.insert(key, self.entries.len() as u32);
        self.entries.push(Entry { value, since, hidden });
    }

    /// One id for all copies of a constant, so that operations on them look alike.
    fn canonical(&mut self, f: &Function, value: Value) -> Value {
        if !f[value].op.is_floating() {
            return value;
        }
        let key = Key::Result(f[value].op, f.type_of(value));
        self.look_up(key, Function::ENTRY).map(|entry| entry.value).unwrap_or_else(|| {
            self.enter(key, value, Point::start_of(Function::ENTRY));
            value
        })
    }

    fn operand(&mut self, f: &Function, operand: Value, subject: Subject, block: BlockId) -> Value {
        let mut value = self.replacements.resolve(operand);
        if self.is_tested.get(value) == Some(&true)
            && let Some(proven) = self.look_up(Key::Proven(value), block)
        {
            self.cx.because(subject, "an earlier branch has shown an operand to be constant here");
            value = proven.value;
        }
        self.canonical(f, value)
    }

    fn visit(&mut self, f: &mut Function, here @ Point { block, position }: Point) {
        let value = f.insts_of(block)[position];
        if matches!(f[value].op, Op::Phi(_) | Op::SecondResult(_)) {
            return;
        }
        let mut operands = SmallVec::<[Value; 8]>::new();
        f.for_each_operand(f[value].op, |it| operands.push(self.operand(f, it, Subject::Value(value), block)));
        let mut operands = operands.into_iter();
        f.map_operands(value, |old| operands.next().unwrap_or(old));

        match f[value].op {
            Op::Load { base, offset, access: Access::Plain } => {
                let key = Key::Memory { base, offset, ty: f.type_of(value) };
                self.reuse_unless_changed(f, key, value, here, "the value at this address is already known")
            }
            Op::Store { base, offset, value: stored, access: Access::Plain } => {
                self.enter(Key::Memory { base, offset, ty: f.type_of(stored) }, stored, here)
            }
            op if op.is_arithmetic() => {
                self.number(f, Key::Result(in_standard_order(f[value].op), f.type_of(value)), value, here)
            }
            Op::Call(call) if let Some(key) = self.key_of_call(f, value, call, block) => {
                match self.cx.effects_of_call(f, call).reads {
                    true => self.reuse_unless_changed(
                        f,
                        key,
                        value,
                        here,
                        "the same call was made, and memory is as it was",
                    ),
                    false => self.number(f, key, value, here),
                }
            }
            _ => {}
        }
    }

    /// The result of a call with an unwind edge is not there in all that its block dominates.
    fn key_of_call(&self, f: &Function, value: Value, call: CallId, block: BlockId) -> Option<Key> {
        let (callee, ty, mut values) = (self.cx.callee(f, call)?, f[value].ty?, [None; 3]);
        let is_plain = f.calls[call].second_result.is_none() && f.unwind_edge(block).is_none_or(|edge| edge.0 != value);
        (is_plain && !self.cx.effects_of_call(f, call).writes).then_some(())?;
        for (position, argument) in f.arguments[f.calls[call].arguments].iter().enumerate() {
            let &Argument::Value(argument) = argument else { return None };
            *values.get_mut(position)? = Some(argument);
        }
        Some(Key::Call(callee, values, ty))
    }

    fn reuse_unless_changed(&mut self, f: &Function, key: Key, value: Value, here: Point, reason: &str) {
        match self.still_in_memory(f, key, value, here) {
            Some((known, apart)) => self.replace(value, known, apart, reason),
            None => self.enter(key, value, here),
        }
    }

    fn number(&mut self, f: &mut Function, key: Key, value: Value, here: Point) {
        match self.look_up(key, here.block) {
            Some(Entry { value: earlier, .. }) if f[earlier].op.is_floating() => {
                self.replace(value, earlier, Apart::ByAddress, "an earlier branch has already decided this")
            }
            Some(Entry { value: earlier, .. }) if may_share(f, earlier, value) => {
                if f[earlier].promise != f[value].promise {
                    f.insts[earlier].promise = Promise::None;
                }
                self.replace(
                    value,
                    earlier,
                    Apart::ByAddress,
                    "the same value has already been computed on every path to here",
                );
            }
            _ => self.enter(key, value, here),
        }
    }

    fn replace(&mut self, value: Value, by: Value, apart: Apart, reason: &str) {
        self.cx.because_apart(Subject::Value(value), apart, reason);
        self.replacements.set(value, by);
    }

    /// Walks back along all paths to the access or the call that left the entry, which dominates this one.
    fn still_in_memory(&mut self, f: &Function, key: Key, load: Value, here: Point) -> Option<(Value, Apart)> {
        let (Entry { value, since, .. }, place) = (self.look_up(key, here.block)?, Place::accessed_by(f, load));
        let (mut waiting, mut steps, mut proof) = (SmallVec::<[_; 16]>::from_elem(here, 1), 0, Apart::ByAddress);
        while let Some(Point { block, position: end }) = waiting.pop() {
            let start = if block == since.block { since.position + 1 } else { 0 };
            let writers = self.writers.of(block);
            let between =
                &writers[writers.partition_point(|it| it.0 < start)..writers.partition_point(|it| it.0 < end)];
            let before = if block == since.block { &[] } else { self.predecessors.of(block) };
            steps += between.len() + before.len();
            if steps > LONGEST_LOOK {
                return None;
            }
            for &(_, writer) in between.iter().rev() {
                proof = proof.max(self.aliases.spares_reader(f, &written_by(f, self.cx, writer), place.as_ref())?);
            }
            let unseen = before.iter().filter(|&&from| self.searched[from].replace(load) != Some(load));
            waiting.extend(unseen.map(|&from| Point { block: from, position: usize::MAX }));
        }
        Some((value, proof))
    }
}

/// `a + b` and `b + a` get one key, and so do `a < b` and `b > a`.
fn in_standard_order(op: Op) -> Op {
    match op {
        Op::Binary(op, a, b) if op.is_commutative() && a > b => Op::Binary(op, b, a),
        Op::Compare(condition, a, b) if a > b => Op::Compare(condition.swapped(), b, a),
        op => op,
    }
}

/// Alias analysis has relied on what a sum of pointers promises, so that promise cannot be forgotten now.
fn may_share(f: &Function, a: Value, b: Value) -> bool {
    let is_pointer = |value: Value| f[value].promise == Promise::SameObject;
    !is_pointer(a) && !is_pointer(b) || is_pointer(a) && is_pointer(b) && f[a].op == f[b].op
}
