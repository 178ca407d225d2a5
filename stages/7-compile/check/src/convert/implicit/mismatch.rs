//! Why there is no conversion, in words.

use rcc_tree::*;

use super::Latitude;
use super::reference::takes_rvalues;
use super::standard::keeps_qualifiers;
use crate::initialize::Destination;
use crate::{Checker, kinds};

/// The rule that stands in the way, and the way round it.
type Obstacle = (&'static str, Option<&'static str>);

impl Checker<'_> {
    #[cold]
    pub(crate) fn no_conversion(&mut self, expr: ExprId, to: Destination) -> ExprId {
        let span = self.span_of(expr);
        if self.is_mute() {
            return self.fail(kinds::INCOMPATIBLE_TYPES.at(span, ""));
        }
        let (complaint, cure) = self.mismatch(expr, to.ty);
        let diagnostic = kinds::INCOMPATIBLE_TYPES.at(span, format!("{} {complaint}", self.destination(to.purpose)));
        self.fail(cure.into_iter().fold(diagnostic, |diagnostic, cure| diagnostic.help(cure)))
    }

    /// "needs this, but is given that", and a cure if there is a usual one.
    pub(crate) fn mismatch(&mut self, expr: ExprId, to: Type) -> (String, Option<&'static str>) {
        let plain = format!("needs {}, but is given {}", self.quoted(to.unqualified()), self.described_operand(expr));
        match self.obstacle(expr, to) {
            Some((rule, cure)) => (format!("{plain}: {rule}"), cure),
            None => (plain, self.cure_for_conversion(self.type_of(expr), self.tree.without_reference(to))),
        }
    }

    /// Its type, or what it is if it has none.
    pub(crate) fn described_operand(&self, expr: ExprId) -> String {
        match self.tree[expr].kind {
            ExprKind::Braces(_) | ExprKind::Designated(..) => "a list in braces".to_owned(),
            ExprKind::Overloads { name, .. } => {
                format!("the function `{}`", self.unqualified_text(self.tree[name].name))
            }
            ExprKind::BoundPointer { .. } | ExprKind::PseudoDestructor(_) => "a member function".to_owned(),
            _ => self.quoted(self.type_of(expr)),
        }
    }

    fn obstacle(&mut self, expr: ExprId, to: Type) -> Option<Obstacle> {
        const CAST: Option<&str> = Some("write a `static_cast` if that is what you mean");
        let Expr { ty: from, span, .. } = self.tree[expr];
        match (self.tree.kind(from), self.tree.kind(to)) {
            (_, TypeKind::Reference(referee, kind)) => self.binding_obstacle(expr, referee, kind),
            _ if self.tree.is_arithmetic(to) && matches!(self.tree[expr].kind, ExprKind::Overloads { .. }) => {
                Some(("it is not called", Some("to call a function, write `()` after its name")))
            }
            (TypeKind::Enum(_), TypeKind::Integer(_) | TypeKind::Float(_)) => {
                Some(("an `enum class` does not become a number by itself", CAST))
            }
            (TypeKind::Integer(_) | TypeKind::Enum(_), TypeKind::Enum(_)) => {
                Some(("nothing else becomes an enumeration by itself", CAST))
            }
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) if self.tree.is_void(from) && !self.tree.is_void(to) => {
                Some(("unlike C, C++ does not convert from `void *` by itself", CAST))
            }
            (TypeKind::Pointer(from) | TypeKind::Array(from, _), TypeKind::Pointer(to)) => {
                if self.is_reference_related(to, from, span) && !keeps_qualifiers(from, to) {
                    return Some(("that would drop a qualifier", None));
                }
                self.is_reference_related(from, to, span)
                    .then_some(("not every object of a base is of this class", CAST))
            }
            (TypeKind::Pointer(pointee), _) if self.tree.types.are_alike(pointee, to) => {
                Some(match self.tree[expr].kind {
                    ExprKind::New(_) => {
                        ("`new` gives a pointer", Some("an object needs no `new`: write `T name;` or `T name(...);`"))
                    }
                    _ if self.string_text(expr).is_some() => {
                        ("that is a string", Some("one character is written in single quotes"))
                    }
                    _ => ("that is a pointer to one", Some("read what it points to with `*`")),
                })
            }
            (TypeKind::Record(_), _) | (_, TypeKind::Record(_)) if from != Type::UNRESOLVED => {
                let values = self.tree.expression_lists.add([expr]);
                let direct = Initializer::Direct(self.rvalue(ExprKind::Parentheses(values), Type::UNRESOLVED, span));
                let purpose = crate::Purpose::Initializer;
                self.unevaluated(|checker| {
                    checker.is_well_formed(|checker| checker.initialize(to, direct, purpose, span))
                })
                .then_some(("the conversion is `explicit` or takes two steps, so it must be written out", None))
            }
            _ => None,
        }
    }

    fn binding_obstacle(&mut self, expr: ExprId, referee: Type, kind: ReferenceKind) -> Option<Obstacle> {
        let Expr { ty: from, category, span, .. } = self.tree[expr];
        let is_related = self.is_reference_related(referee, from, span);
        if is_related && !keeps_qualifiers(from, referee) {
            return Some(("the reference would drop a qualifier", None));
        }
        if is_related && category == Category::Lvalue {
            return Some(("an rvalue reference cannot be bound to an lvalue", Some("`std::move` gives the object up")));
        }
        if !takes_rvalues(referee, kind) && self.sequence(expr, referee, Latitude::Implicit).is_some() {
            let cure = "make it a reference to `const`, or give it a variable of that very type";
            return Some(("only a reference to `const` can be bound to a temporary", Some(cure)));
        }
        self.obstacle(expr, referee)
    }

    #[cold]
    pub(super) fn ambiguous_conversion(&mut self, expr: ExprId, to: Type, functions: [GlobalId; 2]) -> ExprId {
        let (from, to) = (self.quoted(self.type_of(expr)), self.quoted(to));
        let mut ambiguous =
            kinds::AMBIGUOUS_CALL.at(self.span_of(expr), format!("the conversion from {from} to {to} is ambiguous"));
        for function in functions {
            let name = self.quoted_entity(Entity::Global(function));
            ambiguous = self.with_candidate(ambiguous, self.tree[function].span, format!("{name} could do it"));
        }
        self.fail(ambiguous)
    }
}
