//! The nodes of the tree that only C++ has, and those that it reads in its own way.

use rcc_ir::BinaryOp::Add;
use rcc_source::Span;
use rcc_tree::*;

use crate::abi::Order;
use crate::function::Lowerer;
use crate::operand::{Operand, Typed};
use crate::place::Place;

impl Lowerer<'_> {
    /// Whether the node `id` must see to its leading operand itself.
    pub fn takes_own_lead(&self, id: ExprId) -> bool {
        match self.tree[id].kind {
            ExprKind::Convert(Conversion::Load, lvalue) if self.tree.scalar(self.tree[id].ty).is_some() => {
                self.is_read_in_place(lvalue)
            }
            _ => self.is_recipe(id),
        }
    }

    /// Reading a constant, even through `?:`, needs no definition of it ([basic.def.odr]).
    fn is_read_in_place(&self, lvalue: ExprId) -> bool {
        match self.tree[lvalue].kind {
            ExprKind::Global(global) => self.tree[global].constant.is_some(),
            kind => matches!(kind, ExprKind::Conditional { .. }),
        }
    }

    fn read(&mut self, lvalue: ExprId) -> Operand {
        let tree = self.tree;
        let Expr { kind, ty, span, .. } = tree[lvalue];
        match kind {
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, span, |this, holds| this.read(if holds { then } else { otherwise }))
            }
            ExprKind::Convert(Conversion::Relabel, inner)
                if tree.types.are_alike(tree[inner].ty, ty) && self.is_read_in_place(inner) =>
            {
                self.read(inner)
            }
            ExprKind::Global(global)
                if let Some(Constant { value, .. }) =
                    tree[global].constant.filter(|_| tree.is_real(ty) && !ty.is(Qualifiers::VOLATILE))
                    && let Ok(number) = rcc_evaluate::number(tree, value) =>
            {
                Operand::Scalar(self.constant(self.scalar_of(ty), number.bits as u128))
            }
            _ => match self.expression(lvalue) {
                Operand::Void => Operand::Void,
                object => self.load(self.place(lvalue, object)),
            },
        }
    }

    /// Evaluates a node whose leading operand, if it has one, has not been evaluated.
    pub fn start_in_cxx(&mut self, id: ExprId) -> Operand {
        let tree = self.tree;
        let Expr { kind, ty, span, .. } = tree[id];
        self.b.at(span);
        match kind {
            ExprKind::Zero(None) | ExprKind::NullPointer if self.member_class(ty).is_some() => {
                self.null_member_pointer(ty)
            }
            ExprKind::Zero(None) | ExprKind::Uninitialized if let Some(scalar) = tree.scalar(ty) => {
                Operand::Scalar(self.constant(scalar, 0))
            }
            _ if self.is_recipe(id) => {
                let address = self.materialize(id, Lifetime::FullExpression);
                self.load(Place::plain(address, ty))
            }
            ExprKind::Zero(_) | ExprKind::Uninitialized => Operand::Void,
            ExprKind::Convert(Conversion::Load, lvalue) => self.read(lvalue),
            ExprKind::Materialize(value, lifetime) => Operand::Memory(self.materialize(value, lifetime)),
            // A lambda or a local class may use a constant of the function around it without a capture.
            ExprKind::Local(local) if let Some(constant) = tree[local].constant.filter(|_| !self.frame.has(local)) => {
                Operand::Memory(self.materialize(constant.value, Lifetime::FullExpression))
            }
            ExprKind::Global(global) if tree[global].kind == GlobalKind::ThreadLocal => {
                self.prepare_thread_local(global);
                self.start(id)
            }
            ExprKind::This => Operand::Scalar(self.this()),
            ExprKind::RightToLeft(call) => self.whole_call(call, None, Some(Order::RightToLeft)),
            ExprKind::DefaultMember(value) => self.as_default_member(|this| this.expression(value)),
            ExprKind::SourceElement => Operand::Memory(self.objects.source_element.expect("an array is being copied")),
            ExprKind::Caught => {
                let object = self.objects.caught.expect("a handler is starting");
                if tree[id].category == Category::Rvalue {
                    self.load(Place::plain(object, ty))
                } else {
                    Operand::Memory(object)
                }
            }
            ExprKind::FieldPointer(field) => {
                let class = self.member_class(ty).expect("it points to a member");
                Operand::Scalar(self.size_constant(self.subobject_place(class, Subobject::Field(field)).0 as u64))
            }
            ExprKind::MethodPointer(method) => self.method_pointer(method, ty),
            ExprKind::TypeInfo(of) => Operand::Memory(self.type_info(of).into()),
            ExprKind::New(allocation) => Operand::Scalar(self.new_expression(&tree[allocation])),
            ExprKind::Delete(deallocation) => self.delete_expression(deallocation, span),
            ExprKind::Throw(operand) => {
                self.throw(operand, span);
                Operand::Void
            }
            _ => self.start(id),
        }
    }

    /// Finishes the node `id`, whose leading operand `first_id` came to `first`.
    pub fn resume_in_cxx(&mut self, id: ExprId, first_id: ExprId, first: Typed) -> Operand {
        let Expr { kind, ty, span, .. } = self.tree[id];
        match kind {
            ExprKind::Convert(conversion @ (Conversion::ToBase | Conversion::ToDerived), _) => {
                self.convert_in_hierarchy(conversion, first_id, first.operand, ty)
            }
            ExprKind::Convert(Conversion::Reinterpret, _) if self.member_class(ty).is_none() => self.convert(first, ty),
            ExprKind::Convert(Conversion::Relabel | Conversion::Reinterpret, _) => first.operand,
            ExprKind::MemberCall { .. } => self.member_call(id, first.operand.scalar(), None),
            ExprKind::MemberThrough { pointer, .. } => {
                let offset = self.scalar_value(pointer);
                let object = self.b.at(span).pointer(first.operand.address());
                Operand::Memory(self.b.binary(Add, object, offset).into())
            }
            ExprKind::DynamicCast(_) => self.dynamic_cast(first, ty),
            ExprKind::DynamicTypeInfo(_) => self.dynamic_type_info(first_id, first.operand),
            _ => unreachable!("{kind:?} has no leading operand"),
        }
    }

    pub fn cxx_statement(&mut self, kind: StmtKind, span: Span) {
        match kind {
            StmtKind::DeclaringLoop { declaration, condition, step, body } => {
                self.declaring_loop(declaration, condition, step, body, span)
            }
            StmtKind::InitializeStatic(variable) => self.initialize_static(variable),
            StmtKind::Try { body, handlers } => self.try_block(body, handlers, span),
            StmtKind::InitializeSubobjects(parts) => self.initialize_subobjects(parts),
            StmtKind::DestroySubobjects => self.destroy_subobjects(),
            _ => unreachable!("{kind:?} is C's, or part of a template"),
        }
    }

    /// The variable lives for one round ([stmt.while]).
    fn declaring_loop(
        &mut self,
        declaration: StmtId,
        condition: ExprId,
        step: Option<ExprId>,
        body: StmtId,
        span: Span,
    ) {
        let [test, round, next, stop, end] =
            ["loop.test", "loop.body", "loop.step", "loop.stop", "loop.end"].map(|purpose| self.b.new_block(purpose));
        let exit = self.scopes.exit_to(end);
        self.b.enter(test);
        self.statement(declaration);
        self.branch_on_full_expression(condition, round, stop);
        self.b.switch_to(round);
        let outer = (self.scopes.on_break.replace(exit), self.scopes.on_continue.replace(self.scopes.exit_to(next)));
        self.statement(body);
        (self.scopes.on_break, self.scopes.on_continue) = outer;
        self.b.at(span).jump(next);
        self.b.switch_to(stop);
        self.leave(exit);
        self.b.switch_to(next);
        if let Some(step) = step {
            self.perform(step);
        }
        self.close_scope(exit.depth);
        self.b.at(span).jump(test);
        self.b.switch_to(end);
    }
}
