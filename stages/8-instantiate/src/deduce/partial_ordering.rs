//! Which of two function templates is the more specialized ([temp.func.order], [temp.deduct.partial]).
//!
//! One is at least as specialized as the other if the other's parameters can be deduced from its own, taken as they are.

use std::cmp::Ordering::{Equal, Greater, Less};

use rcc_check::{ArgumentList, Checker, Ordering};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Deduction;

type Compared = SmallVec<[Type; 6]>;

/// `Greater` if `a` is the more specialized, and `Equal` if neither is.
pub(crate) fn compare_functions(
    checker: &mut Checker,
    a: TemplateId,
    b: TemplateId,
    by: Ordering,
    span: Span,
) -> std::cmp::Ordering {
    if let Some(known) = checker.templates.instances.orderings.get(&(a, b, by)) {
        return known.cmp(&0);
    }
    let rank = |template: TemplateId| checker.templates.details[template].guide.map(|guide| guide.rank);
    let by_rank = rank(a).cmp(&rank(b));
    let order = compare(checker, a, b, by, span).unwrap_or(Equal).then(by_rank);
    checker.templates.instances.orderings.extend([((a, b, by), order as i8), ((b, a, by), order.reverse() as i8)]);
    order
}

fn compare(
    checker: &mut Checker,
    a: TemplateId,
    b: TemplateId,
    by: Ordering,
    span: Span,
) -> Option<std::cmp::Ordering> {
    let (a_function, b_function) = (checker.prepare_template(a)?, checker.prepare_template(b)?);
    let (a_types, b_types) =
        (compared_types(checker, a_function, b_function, by)?, compared_types(checker, b_function, a_function, by)?);
    Some(
        match (is_deducible(checker, b, &b_types, &a_types, span), is_deducible(checker, a, &a_types, &b_types, span)) {
            (true, false) => Greater,
            (false, true) => Less,
            (false, false) => Equal,
            (true, true) => by_references(&checker.tree, &a_types, &b_types)?
                .then_with(|| by_packs(&checker.tree, a_function, b_function)),
        },
    )
}

/// The types of `function` that take part when it is compared with `other`.
fn compared_types(checker: &mut Checker, function: GlobalId, other: GlobalId, by: Ordering) -> Option<Compared> {
    let (Global { ty, owner, function: details, .. }, other) = (checker.tree[function], checker.tree[other].function);
    let signature = checker.tree.signature(ty)?;
    let mut types = Compared::from_slice(checker.tree.types.parameters(signature));
    let takes_this = details.is(FunctionFlags::TAKES_THIS);
    match by {
        Ordering::Conversion => types = Compared::from_slice(&[signature.result]),
        Ordering::Type => types.insert(0, signature.result),
        // When an operator is a member in only one of the two, its object is its first operand.
        Ordering::Call(_)
            if takes_this != other.is(FunctionFlags::TAKES_THIS)
                && matches!(details.role, FunctionRole::Operator(_)) =>
        {
            if let Some(class) = owner.class().filter(|_| takes_this) {
                let object = checker.tree.types.qualify(checker.tree[class].ty, signature.suffix.qualifiers);
                types.insert(
                    0,
                    checker.tree.types.reference(object, signature.suffix.reference.unwrap_or(ReferenceKind::Lvalue)),
                );
            }
        }
        Ordering::Call(count) => types.truncate(count),
    }
    Some(types)
}

fn without_expansion(tree: &Tree, ty: Type) -> Type {
    if let TypeKind::Expansion(pattern) = tree.kind(ty) { pattern } else { ty }
}

/// Whether the parameters of `template`, which has the types `ps`, can be deduced from `arguments`.
fn is_deducible(checker: &mut Checker, template: TemplateId, ps: &[Type], arguments: &[Type], span: Span) -> bool {
    let tree = &mut checker.tree;
    let mut bare = |&ty: &Type| {
        let inner = without_expansion(tree, ty);
        let bare = tree.types.requalify(tree.without_reference(inner), Qualifiers::empty());
        Argument::Type(if inner == ty { bare } else { tree.types.intern(TypeKind::Expansion(bare)) })
    };
    let (mut ps, arguments): (ArgumentList, ArgumentList) =
        (ps.iter().map(&mut bare).collect(), arguments.iter().map(&mut bare).collect());
    // Two types with no parameters in them have already been judged, as conversions.
    for (p, &a) in ps
        .iter_mut()
        .zip(&arguments)
        .filter(|(p, a)| !tree.is_dependent_argument(**p) && !tree.is_dependent_argument(**a))
    {
        *p = a;
    }
    let mut deduction = Deduction::new(checker, checker.tree[template].parameters, span);
    let lacks_value = |deduction: &Deduction, position| {
        deduction.index_of(position).is_some_and(|index| deduction.values[index].is_none())
    };
    deduction.lists(&ps, &arguments).is_ok()
        && !ps.iter().any(|&p| deduction.checker.mentions_parameter(p, |it| lacks_value(&deduction, it)))
}

/// Between types that deduce each other: an lvalue reference beats an rvalue one, and then more qualifiers win. `None`
/// if each template wins somewhere.
fn by_references(tree: &Tree, a: &[Type], b: &[Type]) -> Option<std::cmp::Ordering> {
    let pair =
        |(&a, &b): (&Type, &Type)| match (tree.kind(without_expansion(tree, a)), tree.kind(without_expansion(tree, b)))
        {
            _ if !tree.is_dependent(a) && !tree.is_dependent(b) => Equal,
            (TypeKind::Reference(a, a_kind), TypeKind::Reference(b, b_kind)) => {
                let by_kind = (a_kind == ReferenceKind::Lvalue).cmp(&(b_kind == ReferenceKind::Lvalue));
                by_kind.then(a.qualifiers().contains(b.qualifiers()).cmp(&b.qualifiers().contains(a.qualifiers())))
            }
            _ => Equal,
        };
    let mut decided = a.iter().zip(b).map(pair).filter(|order| order.is_ne());
    let first = decided.next().unwrap_or(Equal);
    decided.all(|order| order == first).then_some(first)
}

/// A function that ends in a pack loses to one that has no parameter in its place.
fn by_packs(tree: &Tree, a: GlobalId, b: GlobalId) -> std::cmp::Ordering {
    let parameters =
        |function: GlobalId| tree.signature(tree[function].ty).map_or(&[][..], |it| tree.types.parameters(it));
    let loses = |own: &[Type], other: &[Type]| {
        let ends_in_pack =
            |types: &[Type]| types.last().is_some_and(|&last| matches!(tree.kind(last), TypeKind::Expansion(_)));
        ends_in_pack(own) && (!ends_in_pack(other) || own.len() < other.len())
    };
    loses(parameters(b), parameters(a)).cmp(&loses(parameters(a), parameters(b)))
}
