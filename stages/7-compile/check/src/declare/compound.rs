//! C++'s compound types, with the rules for building them ([dcl.meaning]). Each takes dependent types too.

use rcc_source::Span;
use rcc_tree::*;

use crate::Checker;

impl Checker<'_> {
    pub fn pointer_to(&mut self, _pointee: Type, _span: Span) -> Type {
        todo!("lead")
    }

    pub fn reference_to(&mut self, _referee: Type, _kind: ReferenceKind, _span: Span) -> Type {
        todo!("lead")
    }

    pub fn member_pointer_to(&mut self, _class: Type, _member: Type, _span: Span) -> Type {
        todo!("lead")
    }

    /// `element[length]`, where the length is a constant or dependent. For a known length there is `array_of`.
    pub fn array_with_length(&mut self, _element: Type, _length: ExprId, _span: Span) -> Type {
        todo!("lead")
    }

    /// The type of a parameter that is declared as `ty`: an array or a function is a pointer. It keeps its qualifiers.
    pub fn parameter_type(&mut self, _ty: Type, _span: Span) -> Type {
        todo!("lead")
    }

    /// Adjusts the parameters, and checks them and the result.
    pub fn function_type(
        &mut self,
        _result: Type,
        _parameters: &[Type],
        _prototype: Prototype,
        _suffix: Suffix,
        _span: Span,
    ) -> Type {
        todo!("lead")
    }

    pub fn underlying_type(&mut self, _ty: Type, _span: Span) -> Type {
        todo!("lead")
    }
}
