//! The built-in operators as candidates ([over.built]).
//!
//! The standard has one for every pair of types. Only those for types that the operands have, or can convert to, could
//! win, so only those are made.

use rcc_tree::*;
use smallvec::SmallVec;

use super::candidate::Sequences;
use super::operator::assigns;
use super::{Candidate, Contender, Contest};
use crate::Checker;
use crate::convert::{Latitude, Route, Sequence};

/// The types of one built-in candidate's operands.
type Shape = (Type, Option<Type>);

/// What an operand can be, sorted by what the operators want.
#[derive(Default)]
struct Offers {
    /// After promotion.
    numbers: SmallVec<[Type; 2]>,
    pointers: SmallVec<[Type; 2]>,
    enumerations: SmallVec<[Type; 2]>,
    /// Pointers to members and `nullptr_t`, which can only be equal or not.
    unordered: SmallVec<[Type; 2]>,
    /// References through which a number or a pointer can be changed.
    variables: SmallVec<[Type; 2]>,
}

fn pairs<'a>(left: &'a [Type], right: &'a [Type]) -> impl Iterator<Item = Shape> + 'a {
    left.iter().flat_map(move |&left| right.iter().map(move |&right| (left, Some(right))))
}

/// Both operands have one type, which either may have offered.
fn twins<'a>(left: &'a [Type], right: &'a [Type]) -> impl Iterator<Item = Shape> + 'a {
    left.iter().chain(right).map(|&ty| (ty, Some(ty)))
}

impl Checker<'_> {
    pub(super) fn enter_built_in_operators(&mut self, contest: &mut Contest, operator: Operator) {
        let is_logical = matches!(operator, Operator::Not | Operator::And | Operator::Or);
        let shapes = match contest.operands[..] {
            _ if is_logical => vec![(Type::BOOL, contest.operands.get(1).map(|_| Type::BOOL))],
            [operand] => self.unary_shapes(operator, operand),
            [left, right] => self.binary_shapes(operator, left, right),
            _ => return,
        };
        for (index, &(left, right)) in shapes.iter().enumerate() {
            let types: SmallVec<[Type; 2]> = std::iter::once(left).chain(right).collect();
            if shapes[..index].contains(&(left, right)) || self.is_replaced_by_function(contest, &types) {
                continue;
            }
            let convert = |(&operand, &ty): (&ExprId, &Type)| match self.tree.kind(self.type_of(operand)) {
                TypeKind::NullPointer if is_logical => Some(Sequence::by(Route::Standard, ty)),
                _ => self.sequence(operand, ty, if is_logical { Latitude::Explicit } else { Latitude::Implicit }),
            };
            if let Some(sequences) = contest.operands.iter().zip(&types).map(convert).collect::<Option<Sequences>>() {
                let contender = Contender::BuiltIn(left, right);
                contest.viable.push(Candidate { contender, has_object: false, sequences, result: None });
            }
        }
    }

    /// [over.match.oper]p3: a function that is no member and no template replaces the one with its parameters.
    fn is_replaced_by_function(&self, contest: &Contest, types: &[Type]) -> bool {
        let plain = contest.viable.iter().filter(|it| !it.has_object && it.template().is_none());
        let mut signatures = plain.filter_map(|it| self.tree.signature(self.tree[it.selected()?.chosen.function].ty));
        signatures.any(|signature| self.are_same_types(self.tree.types.parameters(signature), types))
    }

    fn unary_shapes(&mut self, operator: Operator, operand: ExprId) -> Vec<Shape> {
        let offers = self.offers(operand);
        let types = match operator {
            Operator::Increment | Operator::Decrement => offers.variables,
            Operator::Star => offers.pointers,
            Operator::Plus => offers.numbers.into_iter().chain(offers.pointers).collect(),
            Operator::Minus => offers.numbers,
            Operator::Tilde => self.integers_among(&offers.numbers),
            _ => SmallVec::new(),
        };
        types.into_iter().map(|ty| (ty, None)).collect()
    }

    fn binary_shapes(&mut self, operator: Operator, left: ExprId, right: ExprId) -> Vec<Shape> {
        use Operator::*;
        const DISTANCE: &[Type] = &[Type::LONG];
        let (span, left, right) = (self.span_of(left), self.offers(left), self.offers(right));
        let common = |(a, b): Shape| self.common_pointer_type(a, b?, span);
        let composites: Vec<Type> = pairs(&left.pointers, &right.pointers).filter_map(common).collect();
        let numbers = pairs(&left.numbers, &right.numbers);
        let offsets = pairs(&left.pointers, DISTANCE);
        let ordered = twins(&left.pointers, &right.pointers)
            .chain(twins(&composites, &[]))
            .chain(twins(&left.enumerations, &right.enumerations));
        match operator {
            Star | Slash => numbers.collect(),
            Percent | Caret | Amp | Pipe | ShiftLeft | ShiftRight => {
                pairs(&self.integers_among(&left.numbers), &self.integers_among(&right.numbers)).collect()
            }
            Plus => numbers.chain(offsets).chain(pairs(DISTANCE, &right.pointers)).collect(),
            Minus => numbers.chain(offsets).chain(twins(&left.pointers, &right.pointers)).collect(),
            Subscript => offsets.chain(pairs(DISTANCE, &right.pointers)).collect(),
            Less | Greater | LessOrEqual | GreaterOrEqual => numbers.chain(ordered).collect(),
            Equal | NotEqual => numbers.chain(ordered).chain(twins(&left.unordered, &right.unordered)).collect(),
            ArrowStar => pairs(&left.pointers, &right.unordered).collect(),
            Increment | Decrement => pairs(&left.variables, &[Type::INT]).collect(),
            _ if assigns(operator) && operator != Assign => {
                let steps = |&variable: &Type| match self.tree.pointee(self.tree.without_reference(variable)) {
                    Some(_) if matches!(operator, PlusAssign | MinusAssign) => DISTANCE,
                    Some(_) => &[],
                    None => &right.numbers[..],
                };
                left.variables.iter().flat_map(|it| pairs(std::slice::from_ref(it), steps(it))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn integers_among(&self, numbers: &[Type]) -> SmallVec<[Type; 2]> {
        numbers.iter().copied().filter(|&ty| self.tree.is_integer(ty)).collect()
    }

    fn offers(&mut self, operand: ExprId) -> Offers {
        let Expr { ty, category, span, .. } = self.tree[operand];
        let mut offers = Offers::default();
        match self.tree.record_of(ty) {
            Some(_) => {
                for target in self.implicit_conversion_targets(ty, span) {
                    let result = self.returned_operand(target, span);
                    self.offer(&mut offers, result.ty, result.category);
                }
            }
            None => self.offer(&mut offers, ty, category),
        }
        offers
    }

    fn offer(&mut self, offers: &mut Offers, ty: Type, category: Category) {
        let ty = self.tree.types.canonical(ty);
        let kind = self.tree.kind(ty);
        match kind {
            TypeKind::Array(element, _) => offers.pointers.push(self.tree.types.pointer(element)),
            TypeKind::Function(_) => offers.pointers.push(self.tree.types.pointer(ty)),
            TypeKind::Pointer(_) => offers.pointers.push(ty.unqualified()),
            TypeKind::MemberPointer { .. } | TypeKind::NullPointer => offers.unordered.push(ty.unqualified()),
            TypeKind::Enum(id) => {
                offers.enumerations.push(ty.unqualified());
                offers.numbers.extend((!self.tree[id].is_scoped).then(|| self.promoted_type(ty)));
            }
            TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Complex(_) => {
                offers.numbers.push(self.promoted_type(ty))
            }
            _ => {}
        }
        let can_change =
            matches!(kind, TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Complex(_) | TypeKind::Pointer(_));
        if can_change && category == Category::Lvalue && !ty.is(Qualifiers::CONST) {
            offers.variables.push(self.tree.types.reference(ty, ReferenceKind::Lvalue));
        }
    }
}
