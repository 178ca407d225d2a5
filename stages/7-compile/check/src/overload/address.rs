//! The name of an overloaded function where it is not called ([over.over]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Chosen;
use crate::convert::Operand;
use crate::{Checker, Evidence, Ordering, kinds};

/// An `Overloads` node.
#[derive(Clone, Copy)]
struct OverloadSet {
    name: WrittenName,
    object: Option<ExprId>,
    usage: OverloadUse,
    span: Span,
}

impl Checker<'_> {
    /// `expr` where nothing helps to choose: `Overloads` must be one function, and a list in brackets is an error.
    pub fn resolved(&mut self, expr: ExprId) -> ExprId {
        let Expr { kind, ty, span, .. } = self.tree[expr];
        let complaint = match kind {
            _ if ty != Type::UNRESOLVED => return expr,
            ExprKind::Overloads { name, object, usage } => {
                return self.resolved_alone(OverloadSet { name: self.tree[name], object, usage, span });
            }
            ExprKind::BoundPointer { .. } | ExprKind::PseudoDestructor(_) => "this member function can only be called",
            ExprKind::Braces(_) | ExprKind::Parentheses(_) | ExprKind::Designated(..) => {
                "a list is not an expression, so it can stand only where the type that it initializes is known"
            }
            _ => return expr,
        };
        self.fail(kinds::BAD_OPERAND.at(span, complaint))
    }

    fn resolved_alone(&mut self, set: OverloadSet) -> ExprId {
        if let Some((_, identifier)) = self.builtin_named(&set.name) {
            let function = self.unbound_name(identifier);
            let is_address = matches!(set.usage, OverloadUse::Address | OverloadUse::QualifiedAddress);
            return if is_address { self.address_of(function, set.span) } else { function };
        }
        if set.name.found.is_empty() {
            self.require_found(&set.name, set.name.qualifier);
            return self.error_node(set.span);
        }
        if let Some(chosen) = self.sole_function(set) {
            return self.designate(set, chosen);
        }
        let name = self.unqualified_text(set.name.name);
        let message = format!("`{name}` stands for several functions, and nothing here says which one is meant");
        let unclear = kinds::AMBIGUOUS_CALL.at(set.span, message);
        self.fail(unclear.help("call it, give its template arguments, or cast it to the type of the one that you want"))
    }

    /// [over.over]: the function in `Overloads` that suits the target type, as a function lvalue, a pointer or a pointer
    /// to a member, as it was written. `None`, with nothing reported, if there is not exactly one.
    pub fn resolved_for(&mut self, overloads: ExprId, target: Type) -> Option<ExprId> {
        let set = self.set_behind(overloads)?;
        let chosen = self.function_for(set, target)?;
        Some(self.designate(set, chosen))
    }

    /// What `overloads` would be, on its way to the type `target`.
    pub(crate) fn overload_operand(&mut self, overloads: ExprId, target: Type) -> Option<Operand> {
        let set = self.set_behind(overloads)?;
        let chosen = self.function_for(set, target).or_else(|| self.sole_function(set))?;
        let (ty, category) = self.designation(chosen.function, set.usage, set.span)?;
        Some(Operand { ty, category, expr: None, span: set.span })
    }

    fn set_behind(&self, expr: ExprId) -> Option<OverloadSet> {
        let Expr { kind: ExprKind::Overloads { name, object, usage }, span, .. } = self.tree[expr] else { return None };
        Some(OverloadSet { name: self.tree[name], object, usage, span })
    }

    /// The functions in the set, with each template's specialization if the evidence gives one.
    fn members_of_set(&mut self, set: OverloadSet, evidence: Evidence) -> SmallVec<[Chosen; 4]> {
        let denotations = self.functions_named(&set.name);
        let evidence =
            if let Unqualified::Conversion(ty) = set.name.name { Evidence::Conversion(ty) } else { evidence };
        let function = |found: Denotation| {
            let function = match found.entity {
                Entity::Template(template) => self.deduce(template, set.name.arguments, evidence, set.span).ok()?,
                entity => self.tree.function_of(entity).filter(|_| set.name.arguments.is_none())?,
            };
            Some(Chosen { function, found })
        };
        denotations.into_iter().filter_map(function).collect()
    }

    /// The only function, or the only specialization that a list of template arguments names ([temp.arg.explicit]).
    fn sole_function(&mut self, set: OverloadSet) -> Option<Chosen> {
        let has_evidence = set.name.arguments.is_some() || matches!(set.name.name, Unqualified::Conversion(_));
        if !has_evidence && !matches!(self.tree.only(set.name.found)?, Entity::Global(_)) {
            return None;
        }
        if let [only] = self.members_of_set(set, Evidence::None)[..] { Some(only) } else { None }
    }

    fn function_for(&mut self, set: OverloadSet, target: Type) -> Option<Chosen> {
        let target = self.tree.without_reference(target);
        let (wanted, wants_member) = match self.tree.kind(target) {
            TypeKind::Pointer(function) => (function, false),
            TypeKind::MemberPointer { member, .. } => (member, true),
            _ => (target, false),
        };
        self.tree.signature(wanted)?;
        let mut matching = self.members_of_set(set, Evidence::Type(wanted));
        matching.retain(|it| {
            self.tree[it.function].function.is(FunctionFlags::TAKES_THIS) == wants_member
                && self.has_function_type(it.function, wanted, set.span)
        });
        let template = |chosen: &Chosen| if let Entity::Template(id) = chosen.found.entity { Some(id) } else { None };
        if matching.iter().any(|it| template(it).is_none()) {
            matching.retain(|it| template(it).is_none());
        }
        let mut beats = |a: &Chosen, b: &Chosen| {
            a.function == b.function
                || template(a)
                    .zip(template(b))
                    .is_some_and(|(a, b)| self.compare_templates(a, b, Ordering::Type, set.span).is_gt())
        };
        matching.iter().copied().find(|best| matching.iter().all(|other| beats(best, other)))
    }

    fn has_function_type(&mut self, function: GlobalId, wanted: Type, span: Span) -> bool {
        let Some((signature, target)) = self.settled_signature(function, span).zip(self.tree.signature(wanted)) else {
            return false;
        };
        self.differ_only_in_noexcept(signature, target)
            && (target.suffix.throws != Throws::Never || self.is_noexcept(function, span))
    }

    /// The type and the category of a name that means `function`. `None` for a member that is not named as `&C::f`.
    pub fn designation(&mut self, function: GlobalId, usage: OverloadUse, span: Span) -> Option<(Type, Category)> {
        self.settled_signature(function, span);
        self.is_noexcept(function, span);
        let Global { ty, owner, function: details, .. } = self.tree[function];
        Some(match (usage, details.is(FunctionFlags::TAKES_THIS)) {
            _ if matches!(details.role, FunctionRole::Constructor | FunctionRole::Destructor) => return None,
            (OverloadUse::QualifiedAddress, true) => {
                let class = self.tree[owner.class()?].ty;
                (self.tree.types.intern(TypeKind::MemberPointer { class, member: ty }), Category::Rvalue)
            }
            (_, true) => return None,
            (OverloadUse::Address | OverloadUse::QualifiedAddress, _) => {
                (self.tree.types.pointer(ty), Category::Rvalue)
            }
            (OverloadUse::Plain | OverloadUse::Parenthesized, _) => (ty, Category::Lvalue),
        })
    }

    fn designate(&mut self, set: OverloadSet, Chosen { function, found }: Chosen) -> ExprId {
        let (place, span) = (set.name.found.place, set.span);
        let Some((ty, category)) = self.designation(function, set.usage, span) else {
            let message = format!(
                "{} is a member function, which can only be called",
                self.quoted_entity(Entity::Global(function))
            );
            let misused = kinds::BAD_OPERAND.at(span, message);
            return self.fail(misused.help("add `()` to call it, or write `&Class::name` for a pointer to the member"));
        };
        let takes_this = self.tree[function].function.is(FunctionFlags::TAKES_THIS);
        let is_allowed = match place {
            FoundIn::Class { naming, .. } => self.check_access(place, found, Some(naming).filter(|_| takes_this), span),
            _ => true,
        };
        if !is_allowed || !self.use_function(function, span) {
            return self.error_node(span);
        }
        let kind = match category {
            _ if takes_this => ExprKind::MethodPointer(function),
            Category::Rvalue => {
                ExprKind::AddressOf(self.lvalue(ExprKind::Global(function), self.tree[function].ty, span))
            }
            _ => ExprKind::Global(function),
        };
        let designator = self.tree.expressions.push(Expr { kind, ty, category, span });
        let Some(object) = set.object else { return designator };
        let kind = ExprKind::Comma(self.discarded(object), designator);
        self.tree.expressions.push(Expr { kind, ty, category, span })
    }
}
