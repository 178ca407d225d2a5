use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, Block, Checker, Identifier, Preamble};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TryKind {
    Statement,
    /// Around a whole function's body.
    Function,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EnumHead {
    pub preamble: Preamble,
    pub qualifier: Option<Qualifier>,
    pub name: Option<Identifier>,
    pub is_scoped: bool,
    pub base: Option<Type>,
    pub attributes: Attributes,
    pub span: Span,
}

impl Checker<'_> {
    /// Enters a C++ function, with the formals that its row has, and opens its outermost block. In a constructor the
    /// caller goes on with `member_initializers`, and in a destructor with `destroy_subobjects`.
    pub fn begin_function(&mut self, _function: GlobalId, _span: Span) -> Block {
        todo!("lead")
    }

    /// Gives the function its `Definition::Function`, and leaves it.
    pub fn finish_function(&mut self, _block: Block, _span: Span) {
        todo!("lead")
    }

    /// The function whose body is being checked.
    pub fn enclosing_function(&self) -> Option<GlobalId> {
        todo!("lead")
    }

    /// The lvalue that a local variable's name means here: through its reference, and through any lambda's capture.
    pub fn local_variable(&mut self, _local: LocalId, _span: Span) -> ExprId {
        todo!("lead")
    }

    /// The lvalue that a structured binding or a member of an anonymous union means here.
    pub fn alias_value(&mut self, _alias: AliasId, _span: Span) -> ExprId {
        todo!("lead")
    }

    /// `this`, through any lambda's capture. It reports a place that has none.
    pub fn this_pointer(&mut self, _span: Span) -> ExprId {
        todo!("lead")
    }

    /// A template has this form, which a generic lambda around it may have to capture for.
    pub(crate) fn note_named(&mut self, _form: Form, _span: Span) {
        todo!("lead")
    }

    /// Does `work` in a scope that holds these parameters.
    pub fn with_parameters<T>(
        &mut self,
        _formals: rcc_source::List<Formal>,
        _span: Span,
        _work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        todo!("lead")
    }
}
