//! C++'s constant expressions ([expr.const]), which can call functions, loop and change their own objects.
//!
//! The operators mean what they mean in C. What this adds is a machine around them: objects with lifetimes, a stack of
//! calls, and statements. An operation whose behaviour would be undefined makes the expression no constant.

mod call;
mod change;
mod construct;
mod library;
mod mathematics;
mod member_pointer;
mod operation;
mod place;
mod statement;
mod storage;
mod variable;

use std::collections::HashMap;

use rcc_diagnostics::limits::Limits;
use rcc_source::Span;
use rcc_tree::*;
pub use storage::Transient;
pub use variable::{Constants, initialize_local, static_image};

use self::call::Frame;
use self::storage::Storage;
use self::variable::Variable;
use crate::address::{Address, Base};
use crate::evaluator::{Evaluator, World};
use crate::value::Value;
use crate::{NotConstant, Number, Reason};

/// The program whose expressions are evaluated. It may still grow, as a function is instantiated when it is first called.
pub trait Program {
    fn tree(&self) -> &Tree;
    fn tree_mut(&mut self) -> &mut Tree;
    fn text(&self, name: rcc_source::Name) -> &str;
    fn limits(&self) -> Limits;
    /// Gives `global` its body or its initializer now, if one is waiting.
    fn require_definition(&mut self, global: GlobalId, span: Span);
    fn constants(&self) -> &Constants;
    fn constants_mut(&mut self) -> &mut Constants;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Only what the standard calls a constant expression.
    Standard,
    /// Also what has a known value without being one, as a static initializer may ([basic.start.static]p3).
    Lenient,
}

/// The value of a scalar or a reference.
#[derive(Clone, Copy, Debug)]
pub enum ScalarValue {
    /// Also a null pointer, and a pointer to a data member.
    Number(Number),
    Address(Target, i64),
    /// A pointer to a member function: the function's address or its place in the vtable, and what to add to `this`.
    Method(MethodEntry, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodEntry {
    Null,
    Direct(GlobalId),
    /// In bytes.
    Slot(i64),
}

/// The value of the prvalue `expr`.
pub fn scalar_value(program: &mut dyn Program, expr: ExprId) -> Result<ScalarValue, NotConstant> {
    let span = program.tree()[expr].span;
    let mut machine = Machine::start(program, Strictness::Standard);
    let value = match machine.value(expr)? {
        Value::Address(address) => address.target(machine.tree()).map(|it| ScalarValue::Address(it, address.offset)),
        Value::Aggregate(pair) => {
            member_pointer::method_in(&pair, machine.tree()).map(|(it, by)| ScalarValue::Method(it, by))
        }
        other => other.number().map(ScalarValue::Number),
    };
    value.map_err(|reason| reason.at(span))
}

type Evaluated<T = Value> = Result<T, NotConstant>;

/// The evaluator, with the state that C++ needs.
type Machine<'a> = Evaluator<State<'a>>;

pub(crate) struct State<'a> {
    program: &'a mut dyn Program,
    limits: Limits,
    strictness: Strictness,
    /// Nothing has happened that only [`Strictness::Lenient`] allows.
    is_standard: bool,
    steps: u64,
    storage: Storage,
    frame: Frame,
    /// Innermost last.
    uninitialized: Vec<construct::Unbuilt>,
    /// The results of calls that take and give only numbers, which can depend on nothing else.
    results: HashMap<(GlobalId, call::Numbers), Number, rcc_source::Seeded>,
}

impl<'a> State<'a> {
    fn new(program: &'a mut dyn Program, strictness: Strictness) -> Self {
        let (limits, storage, frame) = (program.limits(), Storage::default(), Frame::default());
        State {
            program,
            limits,
            strictness,
            is_standard: true,
            steps: 0,
            storage,
            frame,
            uninitialized: Vec::new(),
            results: HashMap::default(),
        }
    }
}

impl World for State<'_> {
    #[inline]
    fn tree(&self) -> &Tree {
        self.program.tree()
    }

    fn operand(machine: &mut Evaluator<Self>, expr: ExprId) -> Evaluated {
        let Expr { kind, ty, span, .. } = machine.tree()[expr];
        machine.step(span)?;
        match kind {
            ExprKind::Integer(_, IntegerSource::Evaluation) => Ok(Value::of_bool(true)),
            ExprKind::Local(local) => Ok(Value::Address(machine.address_of_local(local, span))),
            ExprKind::This => machine.world.frame.this.map(Value::Address).ok_or(Reason::This.at(span)),
            ExprKind::SourceElement => machine.world.frame.source.map(Value::Address).ok_or(Reason::Variable.at(span)),
            ExprKind::TypeInfo(ty) => {
                let ty = machine.tree().types.canonical(ty);
                Ok(Value::Address(Address::of(Base::Static(Target::TypeInfo(ty)), span)))
            }
            ExprKind::Materialize(value, lifetime) => machine.temporary(value, lifetime).map(Value::Address),
            ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::Step { .. } => machine.change(expr),
            ExprKind::FieldPointer(field) => Ok(machine.field_pointer(field)),
            ExprKind::MethodPointer(method) => machine.method_pointer(method, span),
            ExprKind::MemberThrough { object, pointer } => machine.member_through(object, pointer, ty, span),
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::RightToLeft(_)
                if machine.tree().record_of(ty).is_none() =>
            {
                machine.call(expr, None)
            }
            _ if construct::is_recipe(kind) => machine.constructed_value(expr),
            ExprKind::Statements { statements, value } => machine.statement_expression(statements, value, span),
            ExprKind::Intrinsic(Intrinsic::Overflows(op), arguments) => machine.checked_arithmetic(op, arguments, expr),
            ExprKind::Throw(_) => Err(Reason::Throw.at(span)),
            ExprKind::New(_) | ExprKind::Delete(_) => Err(Reason::Allocation.at(span)),
            ExprKind::DynamicCast(_) | ExprKind::DynamicTypeInfo(_) => Err(Reason::RunTimeType.at(span)),
            _ => machine.plain_operand(expr),
        }
    }

    fn operator(machine: &mut Evaluator<Self>, expr: ExprId, first: Value) -> Evaluated {
        let node = machine.tree()[expr];
        let Expr { kind, ty, span, .. } = node;
        machine.step(span)?;
        match kind {
            ExprKind::Convert(Conversion::Load, lvalue) => machine.read(first, lvalue),
            ExprKind::Convert(Conversion::Value(_), operand) | ExprKind::Binary(_, operand, _)
                if [ty, machine.tree()[operand].ty].iter().any(|&ty| machine.tree().vector(ty).is_some()) =>
            {
                machine.plain_operator(&node, first)
            }
            ExprKind::Convert(conversion, operand) => {
                let from = machine.tree()[operand].ty;
                machine.conversion(conversion, first, from, ty, span)
            }
            ExprKind::Member { field, .. } => machine.member(first, field, ty, span),
            ExprKind::Subscript { pointer, index } | ExprKind::Offset { pointer, index, .. } => {
                let is_down = matches!(kind, ExprKind::Offset { direction: Direction::Down, .. });
                let count = machine.number(index)?.bits;
                machine.advanced(first, if is_down { -count } else { count }, pointer, span)
            }
            ExprKind::Dereference(_) if !matches!(first, Value::Address(_)) => {
                machine.object_to(Reason::NullPointer, span).map(|()| first)
            }
            ExprKind::Comma(_, last) => machine.descend(last),
            ExprKind::Binary(op, _, right) => {
                let right = machine.value(right)?;
                machine.checked_binary(op, first, right, ty, span)
            }
            ExprKind::Unary(..) => {
                let result = machine.plain_operator(&node, first)?;
                machine.if_defined(result, span)
            }
            _ => machine.plain_operator(&node, first),
        }
    }
}

/// Operators and statements inside one another, over all the calls under way. The thread's stack has room for them.
const DEEPEST: usize = 30_000;

/// Copying this many bytes counts as one step.
const BYTES_IN_A_STEP: u64 = 256;

impl<'a> Machine<'a> {
    fn start(program: &'a mut dyn Program, strictness: Strictness) -> Self {
        Evaluator::new(State::new(program, strictness))
    }

    #[inline]
    fn step(&mut self, span: Span) -> Evaluated<()> {
        self.world.steps += 1;
        if self.world.steps > self.world.limits.constexpr_steps {
            Err(Reason::Steps(self.world.limits.constexpr_steps).at(span))
        } else if self.depth > DEEPEST {
            Err(Reason::Nesting.at(span))
        } else {
            Ok(())
        }
    }

    /// Notes something that a constant expression may not do, but that has a known result all the same.
    fn object_to(&mut self, reason: Reason, span: Span) -> Evaluated<()> {
        self.world.is_standard = false;
        if self.world.strictness == Strictness::Standard { Err(reason.at(span)) } else { Ok(()) }
    }
}
