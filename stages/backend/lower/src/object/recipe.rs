//! Following a prvalue's recipe, at the address of the object that it initializes.

use rcc_ir::Address;
use rcc_source::List;
use rcc_tree::*;

use crate::abi::Order;
use crate::function::Lowerer;
use crate::operand::Operand;
use crate::place::Place;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Exits, Keeper};

impl Lowerer<'_> {
    /// Whether `id` cannot be evaluated without an object to initialize.
    pub fn is_recipe(&self, id: ExprId) -> bool {
        let (tree, expr) = (self.tree, &self.tree[id]);
        match expr.kind {
            ExprKind::Construct { .. } | ExprKind::Elements { .. } | ExprKind::CopyElements { .. } => true,
            ExprKind::Zero(_) | ExprKind::Uninitialized => !tree.is_void(expr.ty),
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::RightToLeft(_) => {
                tree.destructor(expr.ty).is_some()
            }
            ExprKind::Convert(Conversion::Load, _) | ExprKind::Aggregate(_) => tree.destructor(expr.ty).is_some(),
            ExprKind::Statements { .. } | ExprKind::Conditional { .. } => {
                expr.category == Category::Rvalue && tree.record_of(expr.ty).is_some()
            }
            _ => false,
        }
    }

    /// Gives `false` if `id` is a plain value, which is yet to be computed and stored.
    pub fn follow_recipe(&mut self, address: Address, ty: Type, id: ExprId) -> bool {
        let Expr { kind, span, .. } = self.tree[id];
        self.b.at(span);
        match kind {
            ExprKind::Construct { constructor, arguments } => {
                self.construct(constructor.into(), address, None, arguments)
            }
            ExprKind::Zero(then) => {
                self.zero_initialize(address, ty);
                if let Some(then) = then {
                    self.initialize(address, ty, then);
                }
            }
            ExprKind::Uninitialized => {}
            ExprKind::Elements { parts, rest } => match self.tree.kind(ty) {
                TypeKind::Array(element, _) => {
                    let size = self.size_of(ty);
                    self.initialize_elements(address, size, element, parts, rest);
                }
                _ => self.initialize_members(address, ty, parts),
            },
            ExprKind::CopyElements { source, element } => self.copy_elements(address, ty, source, element),
            ExprKind::DefaultMember(value) => self.as_default_member(|this| this.initialize(address, ty, value)),
            ExprKind::Throw(operand) => self.throw(operand, span),
            _ if self.tree.record_of(ty).is_none() => return false,
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } => _ = self.whole_call(id, Some(address), None),
            ExprKind::RightToLeft(call) if self.is_call(call) => {
                _ = self.whole_call(call, Some(address), Some(Order::RightToLeft))
            }
            ExprKind::Convert(Conversion::Load, source) => {
                let source = self.expression(source);
                self.b.at(span);
                self.store(Place::plain(address, ty), source);
            }
            ExprKind::Convert(Conversion::Value(_), value) if self.tree.types.are_alike(self.tree[value].ty, ty) => {
                self.initialize(address, ty, value)
            }
            ExprKind::Comma(first, value) => {
                self.discard(first);
                self.initialize(address, ty, value);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, span, |this, holds| {
                    this.initialize(address, ty, if holds { then } else { otherwise });
                    Operand::Void
                });
            }
            ExprKind::Statements { statements, value } => {
                self.scope_in_expression(statements, span, |this, _| {
                    value.map(|value| this.initialize(address, ty, value))
                });
            }
            _ => return false,
        }
        true
    }

    pub fn as_default_member<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.objects.this;
        self.objects.this = self.objects.aggregate.or(outer);
        let result = lower(self);
        self.objects.this = outer;
        result
    }

    /// The bases and members of an aggregate or a closure.
    fn initialize_members(&mut self, object: Address, ty: Type, parts: List<Initialization>) {
        let (tree, depth, outer) = (self.tree, self.scopes.depth(), self.objects.aggregate);
        let class = tree.record_of(ty).expect("only a class has members");
        if tree[class].class.held_by.is_none() || outer.is_none() {
            self.objects.aggregate = Some(object);
        }
        for (index, &Initialization { subobject, value }) in tree[parts].iter().enumerate() {
            let (offset, ty) = self.subobject_place(class, subobject);
            self.initialize_subobject(object, class, subobject, value);
            if tree.destructor(ty).is_some() && index + 1 < parts.len() {
                let cleanup = Cleanup::Destroy(object.plus(offset), ty);
                self.scopes.guard(Keeper::Expression, cleanup, Exits::OnlyExceptions);
            }
        }
        self.objects.aggregate = outer;
        self.commit(depth);
    }

    /// Where a part lies in a complete object of `class`, and its type.
    pub fn subobject_place(&self, class: RecordId, subobject: Subobject) -> (i64, Type) {
        let tree = self.tree;
        let (offset, ty) = match subobject {
            Subobject::Base(base) => (tree.offset_of_base(class, BaseClass::fixed(base)), tree[base].ty),
            Subobject::VirtualBase(base) => (tree.offset_of_base(class, BaseClass::shared(base)), tree[base].ty),
            Subobject::Field(field) => {
                let holder =
                    |&inner: &FieldId| tree[tree[inner].record].class.held_by.filter(|_| tree[inner].record != class);
                (std::iter::successors(Some(field), holder).map(|field| tree[field].offset).sum(), tree[field].ty)
            }
            Subobject::Whole => (0, tree[class].ty),
            Subobject::Element(_) => unreachable!("a class has no elements"),
        };
        (offset as i64, ty)
    }

    pub fn initialize_subobject(&mut self, object: Address, class: RecordId, subobject: Subobject, value: ExprId) {
        let (offset, ty) = self.subobject_place(class, subobject);
        let address = object.plus(offset);
        match (subobject, self.tree[value].kind) {
            (Subobject::Field(_), ExprKind::Uninitialized) => {}
            (Subobject::Field(field), _) if let bits @ Some(_) = self.tree[field].bits => {
                self.initialize_place(Place { bits, ..Place::plain(address, ty) }, value)
            }
            (Subobject::Field(_), _) => self.initialize(address, ty, value),
            (_, ExprKind::Construct { constructor, arguments }) => {
                let (entry, vtt) = self.entry_for(subobject);
                self.b.at(self.tree[value].span);
                self.construct(Callee { function: constructor, entry }, address, vtt, arguments);
            }
            (_, ExprKind::Zero(then)) => {
                self.zero_initialize_base(address, self.tree.record_of(ty).expect("a base is a class"));
                if let Some(then) = then {
                    self.initialize_subobject(object, class, subobject, then);
                }
            }
            _ => self.initialize(address, ty, value),
        }
    }
}
