//! C's constants (C17 6.6), and whatever else can be folded without running anything.

use rcc_tree::{Conversion, ExprId, ExprKind, Tree};

use crate::address::{Address, Base};
use crate::evaluator::{Evaluator, World, base_distance, is_member_pointer};
use crate::object::Objects;
use crate::value::Value;
use crate::{NotConstant, Reason};

/// A world in which nothing changes, and nothing is called.
pub struct Folding<'a> {
    pub tree: &'a Tree,
    pub objects: Objects,
}

impl<'a> Folding<'a> {
    pub fn start(tree: &'a Tree) -> Evaluator<Self> {
        Evaluator::new(Folding { tree, objects: Objects::default() })
    }
}

impl World for Folding<'_> {
    #[inline]
    fn tree(&self) -> &Tree {
        self.tree
    }

    #[inline]
    fn operand(evaluator: &mut Evaluator<Self>, expr: ExprId) -> Result<Value, NotConstant> {
        let node = &evaluator.world.tree[expr];
        match node.kind {
            ExprKind::CompoundLiteral { object, initializer } => {
                evaluator.compound_literal(initializer)?;
                Ok(Value::Address(Address::of(Base::Automatic(object), node.span)))
            }
            ExprKind::Aggregate(_) => Ok(Value::Aggregate(Box::new(evaluator.initialize(expr)?))),
            _ => evaluator.plain_operand(expr),
        }
    }

    #[inline]
    fn operator(evaluator: &mut Evaluator<Self>, expr: ExprId, first: Value) -> Result<Value, NotConstant> {
        let tree = evaluator.world.tree;
        let node = &tree[expr];
        let ExprKind::Convert(conversion, operand) = node.kind else { return evaluator.plain_operator(node, first) };
        match conversion {
            Conversion::Load => evaluator.load(first, operand),
            // `offsetof` goes this way, on an object at address zero. A null pointer would have to stay null.
            Conversion::ToBase | Conversion::ToDerived if tree.pointee(node.ty).is_none() => {
                let distance = base_distance(tree, conversion, tree[operand].ty, node.ty);
                distance.and_then(|bytes| first.displaced(bytes.into())).map_err(|reason| reason.at(node.span))
            }
            Conversion::ToBase | Conversion::ToDerived => Err(Reason::RunTime.at(node.span)),
            _ if is_member_pointer(tree, node.ty) || is_member_pointer(tree, tree[operand].ty) => {
                Err(Reason::RunTime.at(node.span))
            }
            _ => evaluator.plain_operator(node, first),
        }
    }
}
