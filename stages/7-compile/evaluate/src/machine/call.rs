//! Calls of `constexpr` functions and constructors ([dcl.constexpr], [expr.call]).

use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use super::statement::Flow;
use super::storage::{Mark, Transient};
use super::{Evaluated, Machine};
use crate::Reason;
use crate::address::{Address, Base};
use crate::value::Value;

/// The bits of a call's arguments.
pub(super) type Numbers = SmallVec<[i128; 2]>;
type Parameters = SmallVec<[Transient; 4]>;

/// So that remembering results never takes much memory.
const MOST_RESULTS: usize = 1 << 18;

/// One call that is under way.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub function: Option<GlobalId>,
    /// Its variables are those made after this.
    pub start: Mark,
    pub this: Option<Address>,
    /// The object that a `return` of a class initializes.
    pub result: Option<Address>,
    /// What [`ExprKind::SourceElement`] means.
    pub source: Option<Address>,
    depth: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    LeftToRight,
    RightToLeft,
}

impl Machine<'_> {
    /// Evaluates a call of any kind. A constructor, or a function that returns a class, initializes `destination`.
    pub(super) fn call(&mut self, expr: ExprId, destination: Option<Address>) -> Evaluated {
        let Expr { kind, span, .. } = self.tree()[expr];
        let (kind, order) = match kind {
            ExprKind::RightToLeft(call) => (self.tree()[call].kind, Order::RightToLeft),
            _ => (kind, Order::LeftToRight),
        };
        let (function, this, parameters) = match kind {
            ExprKind::Construct { constructor, arguments } => {
                (self.callable(constructor, span)?, destination, self.parameters(arguments, order)?)
            }
            ExprKind::Call { callee, arguments } => {
                let callee = self.value(callee)?;
                let Base::Static(Target::Global(function)) = self.place(callee, span)?.base else {
                    return Err(Reason::Call.at(span));
                };
                if let Some(result) = self.library_call(function, arguments, expr) {
                    return result;
                }
                (self.callable(function, span)?, None, self.parameters(arguments, order)?)
            }
            ExprKind::MemberCall { object, method, arguments } => {
                let early = (order == Order::RightToLeft).then(|| self.parameters(arguments, order)).transpose()?;
                let (function, this) = self.bound_method(object, method, span)?;
                (function, Some(this), early.map_or_else(|| self.parameters(arguments, order), Ok)?)
            }
            // An assignment that is trivial has become a plain one.
            _ if let ExprKind::RightToLeft(inner) = self.tree()[expr].kind => return self.value(inner),
            _ => return Err(Reason::Call.at(span)),
        };
        let depth = self.world.frame.depth + 1;
        if depth > self.world.limits.constexpr_depth {
            return Err(Reason::CallDepth(self.world.limits.constexpr_depth).at(span));
        }
        let start = self.world.storage.mark();
        let frame = Frame { function: Some(function), start, this, result: destination, source: None, depth };
        self.remembered_call(function, frame, parameters, span)
    }

    fn callable(&mut self, function: GlobalId, span: Span) -> Evaluated<GlobalId> {
        let is_constexpr = |tree: &Tree| tree[function].function.is(FunctionFlags::CONSTEXPR);
        // Whether a lambda is `constexpr` depends on its body.
        let class = self.tree()[function].owner.class();
        if !is_constexpr(self.tree()) && class.is_some_and(|class| self.tree().class_is(class, ClassFlags::CLOSURE)) {
            self.world.program.require_definition(function, span);
        }
        if is_constexpr(self.tree()) { Ok(function) } else { Err(Reason::NotConstexpr(function).at(span)) }
    }

    fn bound_method(&mut self, object: ExprId, method: Method, span: Span) -> Evaluated<(GlobalId, Address)> {
        if let Method::Direct(function) | Method::Virtual(function) = method {
            self.callable(function, span)?;
        }
        let this = self.value(object)?;
        let this = self.place(this, span)?;
        match method {
            Method::Direct(function) | Method::Virtual(function) => Ok((function, this)),
            Method::Pointer(pointer) => {
                let (function, this) = self.method_through(this, pointer, span)?;
                Ok((self.callable(function, span)?, this))
            }
        }
    }

    /// A new object for each argument.
    fn parameters(&mut self, arguments: List<ExprId>, order: Order) -> Evaluated<Parameters> {
        let mut parameters = Parameters::new();
        for step in 0..arguments.len() {
            let index = if order == Order::LeftToRight { step } else { arguments.len() - 1 - step };
            let argument = self.tree()[arguments][index];
            let Expr { ty, span, .. } = self.tree()[argument];
            let size = self.tree().size(ty);
            let object = self.world.storage.allocate(size);
            self.construct(Address::of(Base::Transient(object), span), argument)?;
            parameters.push(object);
        }
        if order == Order::RightToLeft {
            parameters.reverse();
        }
        Ok(parameters)
    }

    fn remembered_call(&mut self, function: GlobalId, frame: Frame, parameters: Parameters, span: Span) -> Evaluated {
        let key = self.numbers_in(function, &parameters).filter(|_| frame.this.is_none()).map(|it| (function, it));
        if let Some(&result) = key.as_ref().and_then(|key| self.world.results.get(key)) {
            parameters.into_iter().for_each(|object| self.world.storage.release(object));
            return Ok(Value::Number(result));
        }
        let result = self.run_body(function, frame, parameters, span)?;
        if let (Some(key), &Value::Number(number)) = (key, &result)
            && self.world.results.len() < MOST_RESULTS
        {
            self.world.results.insert(key, number);
        }
        Ok(result)
    }

    /// The values of the parameters, if they are all numbers.
    fn numbers_in(&self, function: GlobalId, parameters: &[Transient]) -> Option<Numbers> {
        let tree = self.tree();
        let types = tree.types.parameters(tree.signature(tree[function].ty)?);
        let number = |(&ty, &object): (&Type, &Transient)| {
            let memory = self.world.storage.memory(Base::Transient(object)).filter(|_| tree.is_real(ty))?;
            Some(memory.load(tree, 0, ty, None).ok()?.number().ok()?.bits)
        };
        types.iter().zip(parameters).map(number).collect()
    }

    fn run_body(&mut self, function: GlobalId, frame: Frame, parameters: Parameters, span: Span) -> Evaluated {
        if !self.tree()[function].is_defined() {
            self.world.program.require_definition(function, span);
        }
        let Definition::Function(body) = self.tree()[function].definition else {
            return Err(Reason::Undefined(function).at(span));
        };
        for (index, object) in parameters.into_iter().enumerate() {
            match self.tree()[body.parameters].get(index).copied() {
                Some(parameter) => self.world.storage.name(parameter.local, object),
                None => self.world.storage.release(object),
            }
        }
        let caller = std::mem::replace(&mut self.world.frame, frame);
        let flow = self.run(body.block, &mut None)?;
        self.world.frame = caller;
        self.world.storage.end_block(frame.start);
        let tree = self.tree();
        match flow {
            Flow::Return(value) => Ok(value),
            _ if tree.signature(tree[function].ty).is_some_and(|it| tree.is_void(it.result)) => Ok(Value::Void),
            _ => Err(Reason::NoReturn.at(body.span.end.span())),
        }
    }
}
