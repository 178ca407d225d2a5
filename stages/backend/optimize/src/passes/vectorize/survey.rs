//! Whether several rounds of a loop can run side by side.

use hashbrown::{HashMap, HashSet};
use rcc_ir::Signedness::Unsigned;
use rcc_ir::{Access, BinaryOp, BlockId, Condition, Function, Op, Promise, Type, Value};

use crate::analysis::alias::{Aliases, Apart};
use crate::analysis::counters::{Counter, Test, extended_int};
use crate::analysis::loops::{LoopId, Loops};
use crate::analysis::places::{Place, Reach};
use crate::analysis::{are_same, input_from};

pub const VECTOR_BYTES: i64 = 16;
const LARGEST_BODY: usize = 60;
/// Each pair of accesses that may overlap costs a test before the loop.
const MOST_TESTS: usize = 6;

/// A phi into which each round folds further values by one operation, as a sum does.
pub struct Reduction {
    pub phi: Value,
    pub op: BinaryOp,
}

/// Two accesses that must be shown to be apart when the program runs.
#[derive(Clone, Copy)]
pub struct Doubt {
    pub earlier: Value,
    pub later: Value,
}

/// A loop of one block that can be vectorized.
pub struct Plan {
    pub preheader: BlockId,
    pub body: BlockId,
    pub test: Test,
    /// The integer type of the size of each element.
    pub lane: Type,
    pub counters: Vec<Counter>,
    pub reductions: Vec<Reduction>,
    /// The accesses that go from each element to the next, in order.
    pub walking: Vec<Value>,
    /// The loads from one place.
    pub standing: Vec<Value>,
    pub doubts: Vec<Doubt>,
    pub proof: Apart,
}

impl Plan {
    pub fn of(f: &Function, loops: &Loops, aliases: &Aliases, id: LoopId) -> Option<Plan> {
        let &[body] = loops.blocks(id) else { return None };
        let insts = Some(f.insts_of(body)).filter(|insts| insts.len() <= LARGEST_BODY)?;
        let test = Test::of(f, loops, id, body)
            .filter(|it| can_be_counted(it) && it.limit.is_none_or(|it| !insts.contains(&it)))?;
        let (preheader, lane, proof) = (loops.preheader(f, id)?, Type::I8, Apart::ByAddress);
        let (counters, reductions, walking, standing, doubts) = Default::default();
        let mut plan = Plan { preheader, body, test, lane, counters, reductions, walking, standing, doubts, proof };
        for &phi in f.phis_of(body) {
            match Counter::of(f, loops, id, phi) {
                Some(counter) => plan.counters.push(counter),
                None => plan.reductions.push(Reduction::of(f, body, phi)?),
            }
        }
        plan.sort_accesses(f)?;
        plan.has_lanes_throughout(f).then_some(())?;
        plan.find_doubts(f, aliases)?;
        Some(plan)
    }

    pub fn lanes(&self) -> i64 {
        VECTOR_BYTES / i64::from(self.lane.size())
    }

    fn sort_accesses(&mut self, f: &Function) -> Option<()> {
        let strides = self.strides(f);
        let stride = |base| if f.insts_of(self.body).contains(&base) { strides.get(&base).copied() } else { Some(0) };
        let mut sizes = HashSet::new();
        for &value in f.insts_of(self.body) {
            match f[value].op {
                Op::Load { base, access: Access::Plain, .. } if stride(base) == Some(0) => self.standing.push(value),
                Op::Load { base, access: Access::Plain, .. } | Op::Store { base, access: Access::Plain, .. } => {
                    sizes.insert(stride(base).filter(|&it| it == i64::from(accessed_type(f, value).size()))?);
                    self.walking.push(value);
                }
                op if op.has_effect() => return None,
                _ => {}
            }
        }
        let size = sizes.iter().next().filter(|_| sizes.len() == 1)?;
        self.lane = Type::integer(*size as u64).filter(|lane| lane.is_word())?;
        Some(())
    }

    /// By how much each integer grows from round to round, where that is constant and it does not wrap.
    fn strides(&self, f: &Function) -> HashMap<Value, i64> {
        let (mut strides, insts) = (HashMap::new(), f.insts_of(self.body));
        let is_exact = |it: Value| f[it].ty == Some(Type::I64) || f[it].promise == Promise::NoOverflow;
        let Test { counter: tested, offset, stays_while, .. } = self.test;
        // A counter that goes up by one from a constant, and stops at a limit, can neither wrap nor be negative.
        let is_bounded = matches!(stays_while, Condition::Below | Condition::Less)
            && (tested.step, offset) == (1, 1)
            && f.constant(tested.start).is_some_and(|start| (0..100).contains(&start));
        strides.extend(self.counters.iter().filter(|it| is_exact(it.next)).map(|it| (it.phi, it.step)));
        for &value in insts {
            let of = |operand| if insts.contains(&operand) { strides.get(&operand).copied() } else { Some(0_i64) };
            let stride = match f[value].op {
                Op::Convert(Unsigned, narrow)
                    if narrow == tested.phi && is_bounded && f[value].ty == Some(Type::I64) =>
                {
                    Some(1)
                }
                Op::Convert(..) => extended_int(f, value).and_then(of),
                Op::Binary(op, a, b) if is_exact(value) => match (op, of(a), f.constant(b)) {
                    (BinaryOp::Add, Some(a), _) => of(b).and_then(|b| a.checked_add(b)),
                    (BinaryOp::Sub, Some(a), _) => of(b).and_then(|b| a.checked_sub(b)),
                    (BinaryOp::ShiftLeft, Some(a), Some(count @ 0..31)) => a.checked_mul(1 << count),
                    _ => None,
                },
                _ => None,
            };
            strides.extend(stride.map(|stride| (value, stride)));
        }
        strides
    }

    /// Whether a vector can stand for each value that is stored or reduced.
    ///
    /// C works out a sum of bytes as an `int`. But the low bits of a sum or a product depend only on the low bits of its
    /// operands, so a lane may stand for the low bits of a wider integer.
    fn has_lanes_throughout(&self, f: &Function) -> bool {
        let (insts, mut has_lanes) = (f.insts_of(self.body), HashSet::new());
        let fits = |value: Value| lane_type(f.type_of(value), self.lane).is_some();
        let has = |has_lanes: &HashSet<Value>, it| fits(it) && (!insts.contains(&it) || has_lanes.contains(&it));
        for &value in insts.iter().filter(|&&value| f[value].ty.is_some() && fits(value)) {
            let ty = f.type_of(value);
            let is_possible = match f[value].op {
                Op::Phi(_) | Op::Load { .. } => true,
                Op::Convert(_, a) => ty.is_integer() && f.type_of(a).is_integer() && has(&has_lanes, a),
                Op::Binary(op, a, b) => {
                    let is_whole = ty.size() == self.lane.size() || !op.is_shift() || op == BinaryOp::ShiftLeft;
                    let is_count = f.constant(b).is_some_and(|count| (0..self.lane.bits().into()).contains(&count));
                    lane_type(ty, self.lane).is_some_and(|lane| op.works_on_lanes_of(lane))
                        && is_whole
                        && has(&has_lanes, a)
                        && if op.is_shift() { is_count } else { has(&has_lanes, b) }
                }
                _ => false,
            };
            has_lanes.extend(is_possible.then_some(value));
        }
        let stored = self.walking.iter().filter_map(|&it| stored_by(f, it));
        let mut results = stored.chain(self.reductions.iter().map(|it| input_from(f, it.phi, self.body))).peekable();
        results.peek().is_some()
            && results.all(|result| has(&has_lanes, result))
            && self.reductions.iter().all(|it| f.type_of(it.phi) == self.lane)
    }

    fn find_doubts(&mut self, f: &Function, aliases: &Aliases) -> Option<()> {
        let all: Vec<Value> = self.standing.iter().chain(&self.walking).copied().collect();
        for (position, &later) in all.iter().enumerate() {
            let is_store = |it: Value| f[it].ty.is_none();
            for &earlier in all[..position].iter().filter(|&&earlier| is_store(earlier) || is_store(later)) {
                // Over all the rounds, neither access has a known size.
                let [a, b] = [earlier, later].map(|it| Some(Place { size: None, ..Place::accessed_by(f, it)? }));
                let (a, b) = (a?, b?);
                match aliases.apart(f, &Reach::Place(a), &b) {
                    Some(apart) => self.proof = self.proof.max(apart),
                    None if are_same(f, a.base, b.base) => {
                        (!(1..VECTOR_BYTES).contains(&(b.offset - a.offset))).then_some(())?
                    }
                    None => self.doubts.push(Doubt { earlier, later }),
                }
            }
        }
        (self.doubts.len() <= MOST_TESTS).then_some(())
    }
}

impl Reduction {
    /// Nothing else in the loop may see a partial result. Floats do not qualify, as their sum depends on its order.
    fn of(f: &Function, body: BlockId, phi: Value) -> Option<Reduction> {
        let only_user = |used: Value| {
            let mut users = Vec::new();
            for &user in f.insts_of(body) {
                f.for_each_operand(f[user].op, |operand| users.extend((operand == used).then_some(user)));
            }
            if let [only] = users[..] { Some(only) } else { None }
        };
        let mut link = only_user(phi)?;
        let Op::Binary(op @ (BinaryOp::Add | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor), ..) = f[link].op else {
            return None;
        };
        while matches!(f[link].op, Op::Binary(same, ..) if same == op) {
            link = only_user(link)?;
        }
        (link == phi).then_some(Reduction { phi, op })
    }
}

/// Whether the distance to the limit, shifted, says how many rounds are sure to come.
fn can_be_counted(test: &Test) -> bool {
    use Condition::*;
    test.counter.step.unsigned_abs().is_power_of_two()
        && match test.stays_while {
            NotEqual => true,
            Less | LessOrEqual | Below | BelowOrEqual => test.counter.step > 0,
            Greater | GreaterOrEqual | Above | AboveOrEqual => test.counter.step < 0,
            Equal | Unordered => false,
        }
}

/// `None` for a load.
pub fn stored_by(f: &Function, access: Value) -> Option<Value> {
    if let Op::Store { value, .. } = f[access].op { Some(value) } else { None }
}

pub fn accessed_type(f: &Function, access: Value) -> Type {
    f.type_of(stored_by(f, access).unwrap_or(access))
}

/// The type of the lanes that stand for a value of type `ty`, where each has the size of `lane`.
pub fn lane_type(ty: Type, lane: Type) -> Option<Type> {
    if ty.is_word() { (ty >= lane).then_some(lane) } else { (ty.size() == lane.size()).then_some(ty) }
}
