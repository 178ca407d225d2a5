//! `auto` and `decltype(auto)` ([dcl.type.auto.deduct]). `auto` is deduced as a template's parameter is in a call.

use rcc_check::{Checker, kinds};
use rcc_source::{List, Span};
use rcc_tree::*;

use super::record::is_watched;
use super::{Deduction, guide};

/// The template parameter that `auto` stands for. No real list is so deep.
pub(super) const INVENTED: Position = Position { depth: u16::MAX, index: 0, is_pack: false };

/// `declared`, with the type that its initializer gives to the placeholder in it.
pub(crate) fn placeholder(checker: &mut Checker, declared: Type, initializer: Initializer, span: Span) -> Type {
    if let TypeKind::Placeholder(Placeholder::Class(TemplateName::Template(template))) = checker.tree.kind(declared) {
        let class = guide::deduce_class(checker, template, initializer, span);
        return checker.tree.types.qualify(class, declared.qualifiers());
    }
    let value = match initializer {
        Initializer::Copy(value) => Ok(value),
        Initializer::Default => Err("its type is deduced from its initializer, but it has none"),
        Initializer::Direct(values) => match checker.tree[values].kind {
            ExprKind::Braces(list) | ExprKind::Parentheses(list)
                if let [only] = checker.tree[list]
                    && !is_list(checker, only) =>
            {
                Ok(only)
            }
            ExprKind::Error => Ok(values),
            _ => Err("a type is deduced from exactly one value in brackets"),
        },
    };
    match (value, checker.tree.kind(declared)) {
        (Err(message), _) => checker.fail_type(kinds::DEDUCTION_FAILED.at(span, message)),
        (Ok(value), _) if checker.is_faulty(value) => Type::ERROR,
        (Ok(value), TypeKind::Placeholder(Placeholder::DecltypeAuto)) => checker.declared_type(value),
        (Ok(value), _) => {
            let deduced = match checker.tree[value].kind {
                ExprKind::Braces(elements) => list_type(checker, elements, span),
                _ => deduce_auto(checker, declared, &[value], span),
            };
            replaced(checker, declared, deduced, span)
        }
    }
}

fn is_list(checker: &Checker, value: ExprId) -> bool {
    matches!(checker.tree[value].kind, ExprKind::Braces(_))
}

/// What `auto` is, if each of the values is passed for a parameter of the type `declared`.
fn deduce_auto(checker: &mut Checker, declared: Type, values: &[ExprId], span: Span) -> Type {
    let invented = match is_watched(checker, span) {
        true => {
            let name = checker.unit.names.intern("auto");
            checker.parameter_as_type(Some(name), INVENTED, span)
        }
        false => checker.tree.types.intern(TypeKind::Parameter(INVENTED)),
    };
    let p = replaced(checker, declared, invented, span);
    if checker.tree.is_error(p) || values.iter().any(|&value| checker.is_faulty(value)) {
        return Type::ERROR;
    }
    let mut deduction = Deduction::for_auto(checker, span).watched();
    let outcome =
        match (values.iter().try_for_each(|&value| deduction.call_pair(p, value)), deduction.values[0], values) {
            (Ok(()), Some(Argument::Type(deduced)), _) => Ok(deduced),
            (Ok(()), ..) => Err("the initializer has no one type".to_owned()),
            (Err(_), _, &[value]) => {
                Err(format!("the initializer has type {}", deduction.checker.quoted(deduction.checker.type_of(value))))
            }
            (Err(mismatch), ..) => Err(deduction.explain(mismatch)),
        };
    if let Some(notes) = deduction.take_notes(0) {
        let whole = outcome
            .clone()
            .map(|deduced| checker.trial(|checker| replaced(checker, declared, deduced, span)).unwrap_or(deduced));
        let name = |ty| checker.tree.type_name(ty, &checker.unit.names);
        let (subject, whole) = (name(declared), whole.map(name));
        notes.file(checker, subject, span, span, whole);
    }
    outcome.unwrap_or_else(|reason| {
        checker.fail_type(
            kinds::DEDUCTION_FAILED.at(span, format!("{} cannot be deduced: {reason}", checker.quoted(declared))),
        )
    })
}

/// `auto x = {1, 2}` is a `std::initializer_list`.
fn list_type(checker: &mut Checker, elements: List<ExprId>, span: Span) -> Type {
    let Some(Entity::Template(list)) = checker.standard_entity("initializer_list") else {
        let missing =
            kinds::DEDUCTION_FAILED.at(span, "`auto` makes this list a `std::initializer_list`, which is not declared");
        return checker.fail_type(missing.help("include <initializer_list>"));
    };
    let elements = checker.tree[elements].to_vec();
    let element = deduce_auto(checker, Type::AUTO, &elements, span);
    checker.specialize_type(TemplateName::Template(list), &[Argument::Type(element)], span)
}

/// `declared`, with `by` in place of its `auto`.
fn replaced(checker: &mut Checker, declared: Type, by: Type, span: Span) -> Type {
    let rebuilt = match checker.tree.kind(declared) {
        _ if checker.tree.is_error(by) => return Type::ERROR,
        TypeKind::Placeholder(Placeholder::Auto) => by,
        TypeKind::Pointer(pointee) => {
            let pointee = replaced(checker, pointee, by, span);
            checker.pointer_to(pointee, span)
        }
        TypeKind::Reference(referee, kind) => {
            let referee = replaced(checker, referee, by, span);
            checker.reference_to(referee, kind, span)
        }
        TypeKind::MemberPointer { class, member } => {
            let member = replaced(checker, member, by, span);
            checker.member_pointer_to(class, member, span)
        }
        TypeKind::Array(element, length) => {
            let element = replaced(checker, element, by, span);
            checker.array_of(element, length, span)
        }
        TypeKind::Function(signature) => {
            let result = replaced(checker, signature.result, by, span);
            checker.tree.types.with_signature(Signature { result, ..signature })
        }
        _ => {
            let message = format!("{} is deduced only as the whole of a type", checker.quoted(declared));
            return checker.fail_type(kinds::DEDUCTION_FAILED.at(span, message));
        }
    };
    checker.tree.types.qualify(rebuilt, declared.qualifiers())
}
