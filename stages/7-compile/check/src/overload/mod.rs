//! Overload resolution ([over]).

use rcc_source::Span;
use rcc_tree::*;

use crate::Checker;
use crate::convert::Purpose;

/// What the `overloads` view has recorded, and any caches.
#[derive(Default)]
pub struct Overloading {}

/// The function that overload resolution prefers.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub function: GlobalId,
    /// As lookup found it or its template, for the access check.
    pub found: Denotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoChoice {
    NoneViable,
    Ambiguous,
}

/// What an operator means for its operands.
pub enum Operation {
    /// A call of an operator function, or an error that has been reported.
    Overloaded(ExprId),
    /// The built-in operator, on operands that are converted from their classes if a built-in candidate won. Those
    /// for which nothing is viable are left as they are, for the built-in rule to report.
    BuiltIn(ExprId, Option<ExprId>),
}

impl Checker<'_> {
    /// Chooses among the functions in `found` without reporting or using anything. `object` is the glvalue before `.`.
    pub fn choose_overload(
        &mut self,
        _found: Found,
        _object: Option<ExprId>,
        _arguments: &[ExprId],
        _span: Span,
    ) -> Result<Chosen, NoChoice> {
        todo!("overloads")
    }

    /// Checks access, uses the function, converts the arguments and adds the default ones.
    pub fn call_chosen(
        &mut self,
        _chosen: Chosen,
        _place: FoundIn,
        _object: Option<ExprId>,
        _arguments: &[ExprId],
        _span: Span,
    ) -> ExprId {
        todo!("overloads")
    }

    /// `callee(arguments)` for any callee: `Overloads` (with the lookup by arguments, builtins, and an implicit `this`),
    /// `BoundPointer`, `PseudoDestructor`, an object of a class, a function or a pointer to one.
    pub fn cxx_call(&mut self, _callee: ExprId, _arguments: &[ExprId], _span: Span) -> ExprId {
        todo!("overloads")
    }

    /// [over.match.oper], for all operators but `()`, `new` and `delete`. A postfix one has the right operand 0. For `->`
    /// it is one step.
    pub fn overloaded_operator(
        &mut self,
        _operator: Operator,
        _left: ExprId,
        _right: Option<ExprId>,
        _span: Span,
    ) -> Operation {
        todo!("overloads")
    }

    /// `expr` where nothing helps to choose: `Overloads` must be one function, and a list in brackets is an error.
    pub fn resolved(&mut self, _expr: ExprId) -> ExprId {
        todo!("overloads")
    }

    /// [over.over]: the function in `Overloads` that suits the target type, as a function lvalue, a pointer or a pointer
    /// to a member, as it was written. `None`, with nothing reported, if there is not exactly one.
    pub fn resolved_for(&mut self, _overloads: ExprId, _target: Type) -> Option<ExprId> {
        todo!("overloads")
    }

    /// [dcl.init]: the prvalue that initializes an object or a reference of type `ty`, which must be complete. An array
    /// of unknown length gets its length in the result's type. It does not check the object's own destructor.
    pub fn initialize(&mut self, _ty: Type, _initializer: Initializer, _purpose: Purpose, _span: Span) -> ExprId {
        todo!("overloads")
    }

    /// As `initialize`, for an array from `new` whose length is known only at run time.
    pub fn initialize_new_array(&mut self, _element: Type, _initializer: Initializer, _span: Span) -> ExprId {
        todo!("overloads")
    }

    /// As `initialize`, but an array is copied element by element from the glvalue `source`, as a capture, a structured
    /// binding or a defaulted constructor does.
    pub fn initialize_copy(&mut self, _ty: Type, _source: ExprId, _span: Span) -> ExprId {
        todo!("overloads")
    }

    /// [class.copy.elision]: copy-initializes `ty` from `value`, which names a local variable that may be moved from.
    pub fn initialize_by_move(&mut self, _ty: Type, _value: ExprId, _purpose: Purpose) -> ExprId {
        todo!("overloads")
    }

    /// [class.temporary]: makes the temporaries that a variable's initializer binds live as long as the variable, which
    /// is automatic or else is `global`. Says whether there were any.
    pub fn extend_temporaries(&mut self, _initializer: ExprId, _global: Option<GlobalId>) -> bool {
        todo!("overloads")
    }

    /// Whether there is an implicit conversion sequence. It reports nothing.
    pub fn is_convertible(&mut self, _expr: ExprId, _to: Type) -> bool {
        todo!("overloads")
    }

    /// [conv]: contextually converted to `bool`.
    pub fn contextual_bool(&mut self, _expr: ExprId) -> ExprId {
        todo!("overloads")
    }

    /// [conv]: the value of `expr`, by the one conversion function to a type that suits if it is of a class.
    pub fn contextual_value(&mut self, _expr: ExprId, _suits: fn(&Tree, Type) -> bool) -> ExprId {
        todo!("overloads")
    }

    /// [conv.rval]: an xvalue for a prvalue, with its destructor checked. A glvalue stays as it is.
    pub fn materialize(&mut self, _expr: ExprId) -> ExprId {
        todo!("overloads")
    }

    /// A glvalue or a pointer converted to the base class, with the same qualifiers. It checks nothing.
    pub fn to_base(&mut self, _expr: ExprId, _base: RecordId) -> ExprId {
        todo!("overloads")
    }

    /// What a call that returns `ty` would be, like `std::declval` with no `&&` added. It can never be evaluated.
    pub fn invented(&mut self, _ty: Type, _span: Span) -> ExprId {
        todo!("overloads")
    }
}
