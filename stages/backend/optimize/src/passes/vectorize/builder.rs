//! Writes the loop of vectors that a [`Plan`] describes, and the tests that guard it.

use hashbrown::HashMap;
use rcc_ir::BinaryOp::{self, *};
use rcc_ir::Signedness::{Signed, Unsigned};
use rcc_ir::{Access, BlockId, Condition, Function, Inst, Op, Promise, Terminator, Type, Value};

use super::survey::{Doubt, Plan, Reduction, VECTOR_BYTES, accessed_type, lane_type, stored_by};
use crate::analysis::counters::{Counter, Test};
use crate::analysis::input_from;
use crate::edit::{Code, add_temporary, copy};

pub struct Builder<'a> {
    f: &'a mut Function,
    plan: &'a Plan,
    /// For the block that is being filled.
    code: Code,
    /// For `vector.setup`.
    setup: Code,
    /// What the loop's values are in its first round.
    firsts: HashMap<Value, Value>,
    vectors: HashMap<Value, Value>,
}

impl<'a> Builder<'a> {
    pub fn new(f: &'a mut Function, plan: &'a Plan) -> Builder<'a> {
        let [code, setup] = [(); 2].map(|()| Code::at(f.blocks[plan.body].span));
        let firsts = plan.counters.iter().map(|counter| (counter.phi, counter.start)).collect();
        Builder { f, plan, code, setup, firsts, vectors: HashMap::new() }
    }

    pub fn build(mut self) {
        let (&Plan { preheader, body: scalar, lane, .. }, span) = (self.plan, self.code.span);
        let skip = self.f.add_block("vector.skip", Terminator::Jump(scalar), span);
        let end = self.f.add_block("vector.end", Terminator::Jump(skip), span);
        let body = self.f.add_block("vector.body", Terminator::Unreachable, span);
        let setup = self.f.add_block("vector.setup", Terminator::Jump(body), span);

        let rounds = self.rounds_to_come();
        let rounds = self.with_constant(And, rounds, -self.plan.lanes());
        let bytes = self.with_constant(Mul, rounds, lane.size().into());
        self.plan.standing.iter().chain(&self.plan.walking).for_each(|&access| _ = self.first_address(access));
        let is_worthwhile = self.compare_with(Condition::NotEqual, bytes, 0);
        let condition = self.plan.doubts.iter().fold(is_worthwhile, |all, &doubt| {
            let are_apart = self.are_apart(doubt, bytes);
            self.binary(And, all, are_apart)
        });
        self.code.append_to(self.f, preheader);
        self.f.blocks[preheader].terminator = Terminator::Branch { condition, then: setup, otherwise: skip };

        let condition = self.fill_body(setup, body, bytes);
        self.f.blocks[body].terminator = Terminator::Branch { condition, then: body, otherwise: end };
        self.setup.finish(self.f, setup);
        self.hand_over(rounds, end, skip);
    }

    fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        self.code.emit(self.f, Op::Binary(op, a, b), self.f.type_of(a))
    }

    fn with_constant(&mut self, op: BinaryOp, a: Value, number: i64) -> Value {
        let b = self.f.add_constant(self.f.type_of(a), number);
        self.binary(op, a, b)
    }

    fn compare_with(&mut self, condition: Condition, a: Value, number: i64) -> Value {
        let b = self.f.add_constant(self.f.type_of(a), number);
        self.code.emit(self.f, Op::Compare(condition, a, b), Type::I32)
    }

    /// How many rounds, at least, will pass the loop's test.
    fn rounds_to_come(&mut self) -> Value {
        let Test { counter: Counter { start, step, .. }, offset, stays_while, limit } = self.plan.test;
        let (ty, first) = (self.f.type_of(start), self.with_constant(Add, start, offset));
        let zero = self.f.add_constant(ty, 0);
        let limit = limit.unwrap_or(zero);
        let distance = if step > 0 { self.binary(Sub, limit, first) } else { self.binary(Sub, first, limit) };
        let mut rounds = self.with_constant(UnsignedShiftRight, distance, step.unsigned_abs().ilog2().into());
        if stays_while != Condition::NotEqual {
            let condition = self.code.emit(self.f, Op::Compare(stays_while, first, limit), Type::I32);
            rounds = self.code.emit(self.f, Op::Select { condition, then: rounds, otherwise: zero }, ty);
        }
        self.code.resize(self.f, rounds, Type::I64, Unsigned)
    }

    /// For a counter, or for what is computed from counters alone.
    fn in_first_round(&mut self, value: Value) -> Value {
        if self.f.insts_of(self.plan.body).contains(&value) && !self.firsts.contains_key(&value) {
            let mut operands = Vec::new();
            self.f.for_each_operand(self.f[value].op, |operand| operands.push(operand));
            operands.into_iter().for_each(|operand| _ = self.in_first_round(operand));
            self.code.insts.push(copy::duplicate(self.f, value, &mut self.firsts));
        }
        *self.firsts.get(&value).unwrap_or(&value)
    }

    fn first_address(&mut self, access: Value) -> (Value, i32) {
        let (Op::Load { base, offset, .. } | Op::Store { base, offset, .. }) = self.f[access].op else {
            unreachable!("the plan lists only loads and stores")
        };
        (self.in_first_round(base), offset)
    }

    /// Vectors make the earlier access for several rounds before the later one for any. That goes wrong only if the later
    /// one is a little way ahead. A load from one place is made once, so no store at all may reach that place.
    fn are_apart(&mut self, Doubt { earlier, later }: Doubt, bytes: Value) -> Value {
        let ((a, a_offset), (b, b_offset)) = (self.first_address(earlier), self.first_address(later));
        let ahead = i64::from(b_offset) - i64::from(a_offset);
        if self.plan.standing.contains(&earlier) {
            let last_byte = i64::from(accessed_type(self.f, earlier).size()) - 1;
            let behind = self.binary(Sub, a, b);
            let reached = self.with_constant(Add, behind, last_byte - ahead);
            let span = self.with_constant(Add, bytes, last_byte);
            return self.code.emit(self.f, Op::Compare(Condition::AboveOrEqual, reached, span), Type::I32);
        }
        let distance = self.binary(Sub, b, a);
        let distance = self.with_constant(Add, distance, ahead - 1);
        self.compare_with(Condition::AboveOrEqual, distance, VECTOR_BYTES - 1)
    }

    /// Gives the condition for another round.
    fn fill_body(&mut self, setup: BlockId, body: BlockId, bytes: Value) -> Value {
        let (plan, position) = (self.plan, self.code.phi(self.f, Type::I64));
        let counters = plan.counters.iter().filter(|it| lane_type(self.f.type_of(it.phi), plan.lane).is_some());
        let counters: Vec<Counter> = counters.copied().collect();
        for phi in counters.iter().map(|it| it.phi).chain(plan.reductions.iter().map(|it| it.phi)) {
            self.vectors.insert(phi, self.code.phi(self.f, Type::V128));
        }
        plan.walking.iter().for_each(|&access| self.access(access, position));
        for Counter { phi, start, step, .. } in counters {
            let stride = self.f.add_constant(plan.lane, step.wrapping_mul(plan.lanes()));
            let start = self.splat(start);
            let steps = self.constant(|lane| step.wrapping_mul(lane));
            let stride = self.splat(stride);
            let first = self.setup.emit(self.f, Op::Lanes(Add, plan.lane, start, steps), Type::V128);
            let next = self.code.emit(self.f, Op::Lanes(Add, plan.lane, self.vectors[&phi], stride), Type::V128);
            self.f.set_phi_inputs(self.vectors[&phi], [(setup, first), (body, next)]);
        }
        for &Reduction { phi, op } in &plan.reductions {
            let neutral = self.constant(|_| op.identity().expect("it is commutative"));
            let next = self.vector(input_from(self.f, phi, plan.body));
            self.f.set_phi_inputs(self.vectors[&phi], [(setup, neutral), (body, next)]);
        }
        let (zero, next) = (self.f.add_constant(Type::I64, 0), self.with_constant(Add, position, VECTOR_BYTES));
        self.f.set_phi_inputs(position, [(setup, zero), (body, next)]);
        let goes_on = self.code.emit(self.f, Op::Compare(Condition::NotEqual, next, bytes), Type::I32);
        self.code.finish(self.f, body);
        goes_on
    }

    fn access(&mut self, scalar: Value, position: Value) {
        let (first, offset) = self.first_address(scalar);
        let stored = stored_by(self.f, scalar).map(|value| self.vector(value));
        let outer = std::mem::replace(&mut self.code.span, self.f[scalar].span);
        let base = self.binary(Add, first, position);
        self.f.insts[base].promise = Promise::SameObject;
        match stored {
            Some(vector) => self.code.store(self.f, base, offset, vector),
            None => _ = self.vectors.insert(scalar, self.code.load(self.f, Type::V128, base, offset)),
        }
        self.code.span = outer;
    }

    /// The vector whose lanes are what `value` is in each of several rounds.
    fn vector(&mut self, value: Value) -> Value {
        if let Some(&known) = self.vectors.get(&value) {
            return known;
        }
        let vector = match self.f[value].op {
            _ if !self.f.insts_of(self.plan.body).contains(&value) => self.splat(value),
            Op::Load { .. } => {
                let (base, offset) = self.first_address(value);
                let once =
                    self.f.insts.push(Inst { op: Op::Load { base, offset, access: Access::Plain }, ..self.f[value] });
                self.setup.insts.push(once);
                self.splat(once)
            }
            Op::Convert(_, operand) => self.vector(operand),
            Op::Binary(op, a, b) => {
                let lane = lane_type(self.f.type_of(value), self.plan.lane).expect("the value has lanes");
                let (a, b) = (self.vector(a), if op.is_shift() { b } else { self.vector(b) });
                let result = self.f.add_inst(Op::Lanes(op, lane, a, b), Some(Type::V128), self.f[value].span);
                self.code.insts.push(result);
                result
            }
            op => unreachable!("{op:?} has no lanes"),
        };
        self.vectors.insert(value, vector);
        vector
    }

    fn splat(&mut self, scalar: Value) -> Value {
        let lane = lane_type(self.f.type_of(scalar), self.plan.lane).expect("the value has lanes");
        let narrow = self.setup.resize(self.f, scalar, lane, Signed);
        self.setup.emit(self.f, Op::Splat(narrow), Type::V128)
    }

    fn constant(&mut self, of_lane: impl Fn(i64) -> i64) -> Value {
        let (lane, lanes) = (self.plan.lane, 0..self.plan.lanes());
        let bits =
            lanes.rev().fold(0, |bits, at| bits << lane.bits() | u128::from(lane.extend(of_lane(at), Unsigned) as u64));
        let id = self.f.wide_constants.push(bits);
        self.f.add_inst(Op::WideConstant(id), Some(Type::V128), self.code.span)
    }

    /// Lets the loop itself go on from where the vectors have got to after `rounds`, if they have run.
    fn hand_over(&mut self, rounds: Value, end: BlockId, skip: BlockId) {
        let (plan, mut arrivals) = (self.plan, Vec::new());
        for &Counter { phi, start, step, .. } in &plan.counters {
            let rounds = self.code.resize(self.f, rounds, self.f.type_of(phi), Signed);
            let distance = self.with_constant(Mul, rounds, step);
            arrivals.push((phi, self.binary(Add, start, distance)));
        }
        for &Reduction { phi, op } in &plan.reductions {
            let lanes = add_temporary(self.f, Type::V128, self.code.span);
            let last = self.vector(input_from(self.f, phi, plan.body));
            self.code.store(self.f, lanes, 0, last);
            let offsets = (0..VECTOR_BYTES as i32).step_by(plan.lane.size() as usize);
            let total = offsets.fold(input_from(self.f, phi, plan.preheader), |total, offset| {
                let part = self.code.load(self.f, plan.lane, lanes, offset);
                self.binary(op, total, part)
            });
            arrivals.push((phi, total));
        }
        self.code.finish(self.f, end);
        for (phi, arrival) in arrivals {
            let merged = self.code.phi(self.f, self.f.type_of(phi));
            let [start, next] = [plan.preheader, plan.body].map(|from| input_from(self.f, phi, from));
            self.f.set_phi_inputs(merged, [(plan.preheader, start), (end, arrival)]);
            self.f.set_phi_inputs(phi, [(skip, merged), (plan.body, next)]);
        }
        self.code.finish(self.f, skip);
    }
}
