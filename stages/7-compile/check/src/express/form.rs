//! From a C++ expression as it is written to its meaning.

use rcc_source::Span;
use rcc_tree::*;

use crate::Checker;

impl Checker<'_> {
    /// Applies the rule for `form`, whose operands are typed and whose types are not dependent. Only `build` calls it.
    pub(crate) fn apply(&mut self, _form: Form, _span: Span) -> ExprId {
        todo!("constexpr")
    }

    /// [dcl.type.simple]: the type that `decltype` gives for the typed expression that has just been built.
    pub fn declared_type(&mut self, _expr: ExprId) -> Type {
        todo!("constexpr")
    }

    /// [expr]: a discarded-value expression, as a prvalue with no class: a temporary is materialized, and only a
    /// volatile is read.
    pub fn discarded(&mut self, _expr: ExprId) -> ExprId {
        todo!("constexpr")
    }

    /// If `value` has a reference type, the lvalue or xvalue that it refers to. Anything else stays as it is. A variable
    /// or a member is read first, and always gives an lvalue.
    pub fn through_reference(&mut self, _value: ExprId) -> ExprId {
        todo!("constexpr")
    }

    /// `object.field`, where the object is a glvalue of the class that holds the field or its anonymous union. It
    /// checks nothing, and goes through a reference.
    pub fn field_of(&mut self, _object: ExprId, _field: FieldId, _span: Span) -> ExprId {
        todo!("constexpr")
    }

    /// `static_cast<T &&>(glvalue)`
    pub fn expiring(&mut self, _glvalue: ExprId) -> ExprId {
        todo!("constexpr")
    }

    /// The usual `operator delete` for one object of a class, for its deleting destructor.
    pub fn deallocator_for(&mut self, _class: RecordId, _span: Span) -> Option<GlobalId> {
        todo!("constexpr")
    }

    /// Declares the forms of `operator new` and `operator delete` that every unit has ([basic.stc.dynamic]).
    pub(crate) fn declare_allocation_functions(&mut self) {}

    /// [expr.const]: the value of a converted constant expression of type `ty`, which serves as `what`.
    pub fn converted_constant(&mut self, _expr: ExprId, _ty: Type, _what: &str) -> Option<ArgumentValue> {
        todo!("constexpr")
    }

    /// The value of a condition that must be a constant, which serves as `what`.
    pub fn constant_condition(&mut self, _expr: ExprId, _what: &str) -> Option<bool> {
        todo!("constexpr")
    }

    /// The expression for a template's argument: what the name of its parameter means in the instance.
    pub fn argument_expression(&mut self, _ty: Type, _value: ArgumentValue, _span: Span) -> ExprId {
        todo!("constexpr")
    }

    /// The value of an arithmetic prvalue if it is a constant. It reports nothing.
    pub fn known_number(&mut self, _value: ExprId) -> Option<rcc_evaluate::Number> {
        todo!("constexpr")
    }

    /// [basic.start.static]: the contents of `variable` if `initializer` is a constant initializer for it.
    pub fn constant_image(
        &mut self,
        _variable: GlobalId,
        _initializer: ExprId,
    ) -> Result<Image, rcc_evaluate::NotConstant> {
        todo!("constexpr")
    }

    /// Whether `initializer` is a constant expression for the automatic variable.
    pub fn constant_local(
        &mut self,
        _variable: LocalId,
        _initializer: ExprId,
    ) -> Result<(), rcc_evaluate::NotConstant> {
        todo!("constexpr")
    }
}
