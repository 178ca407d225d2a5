//! Deducing from the arguments of a call ([temp.deduct.call]), or from the type that a conversion must give
//! ([temp.deduct.conv]).

use rcc_check::Evidence;
use rcc_source::List;
use rcc_tree::*;

use super::unify::Leeway;
use super::{Deduction, Mismatch, Outcome};

impl Deduction<'_, '_> {
    pub(super) fn call(&mut self, parameters: &[Type], mut arguments: &[ExprId]) -> Outcome {
        for (index, &p) in parameters.iter().enumerate() {
            let TypeKind::Expansion(pattern) = self.checker.tree.kind(p) else {
                let Some((&argument, rest)) = arguments.split_first() else { break };
                self.call_pair(p, argument)?;
                arguments = rest;
                continue;
            };
            let given = self.given.filter(|pack| {
                self.checker.mentions_parameter(Argument::Type(pattern), |it| self.index_of(it) == Some(pack.index))
            });
            let given = given.map_or(0, |pack| self.checker.tree[pack.elements].len());
            if index + 1 < parameters.len() {
                // A pack that is not the last parameter is never deduced.
                arguments = arguments.get(given..).ok_or(Mismatch::Count)?;
                continue;
            }
            return self.expansion(Argument::Type(pattern), arguments.len(), |this, element| {
                // An argument whose type is given explicitly is converted to it, and need not match.
                this.call_pair(pattern, arguments[element])
                    .or_else(|mismatch| if element < given { Ok(()) } else { Err(mismatch) })?;
                Ok(false)
            });
        }
        Ok(())
    }

    pub(super) fn call_pair(&mut self, p: Type, argument: ExprId) -> Outcome {
        if !self.checker.tree.is_dependent(p) {
            return Ok(());
        }
        let Expr { kind, ty, category, .. } = self.checker.tree[argument];
        match kind {
            ExprKind::Braces(elements) => self.list(self.checker.tree.without_reference(p), elements),
            ExprKind::Overloads { name, usage, .. } => self.overloads(p, name, usage),
            _ if ty == Type::UNRESOLVED => self.skip(),
            // A parameter with nothing to deduce takes whatever converts to it.
            _ => self
                .typed_pair(p, ty, category)
                .or_else(|mismatch| if self.can_deduce(Argument::Type(p)) { Err(mismatch) } else { Ok(()) }),
        }
    }

    fn typed_pair(&mut self, p: Type, a: Type, category: Category) -> Outcome {
        let leeway = Leeway::POINTEE_MORE_QUALIFIED | Leeway::DERIVED | Leeway::NOEXCEPT;
        let (adjusted_p, adjusted_a, leeway, reason) = match self.checker.tree.referee(p) {
            Some(referee) if category == Category::Lvalue && self.is_forwarding(p) => {
                let a = self.checker.tree.types.reference(a, ReferenceKind::Lvalue);
                (referee, a, Leeway::EXACT, Some("a forwarding reference makes an lvalue deduce a reference"))
            }
            Some(referee) => (referee, a, leeway | Leeway::MORE_QUALIFIED, None),
            None => {
                let decayed = self.checker.type_of_value(a);
                let reason = if a.qualifiers().is_empty() || self.checker.tree.is_array(a) {
                    "passed by value, it decays to a pointer"
                } else {
                    "a copy drops the qualifiers"
                };
                (p.unqualified(), decayed, leeway, (decayed != a).then_some(reason))
            }
        };
        self.note_pair(Argument::Type(p), Argument::Type(a), reason);
        self.types(adjusted_p, adjusted_a, leeway)
    }

    /// `T &&`, where `T` is one of the function's own parameters.
    pub(super) fn is_forwarding(&self, p: Type) -> bool {
        let tree = &self.checker.tree;
        let TypeKind::Reference(referee, ReferenceKind::Rvalue) = tree.kind(p) else { return false };
        referee.qualifiers().is_empty()
            && matches!(tree.kind(referee), TypeKind::Parameter(it)
                if it.depth == self.depth && it.index >= self.class_parameters)
    }

    /// A list in braces has no type. It tells something only about an array or a `std::initializer_list`.
    fn list(&mut self, p: Type, elements: List<ExprId>) -> Outcome {
        let element = match self.checker.tree.kind(p) {
            _ if elements.is_empty() => return self.skip(),
            TypeKind::Array(element, length) => {
                if let ArrayLength::Dependent(_) = length {
                    self.lengths(length, ArrayLength::Fixed(elements.len() as u64)).unwrap_or(Ok(()))?;
                }
                element
            }
            _ => match self.checker.initializer_list_element(p) {
                Some(element) => element,
                None => return self.skip(),
            },
        };
        (0..elements.len()).try_for_each(|index| self.call_pair(element, self.checker.tree[elements][index]))
    }

    /// A set of overloads tells something only if it has no templates, and exactly one of its functions matches.
    fn overloads(&mut self, p: Type, name: WrittenNameId, usage: OverloadUse) -> Outcome {
        let WrittenName { found, arguments, span, .. } = self.checker.tree[name];
        let mut only = None;
        for index in 0..found.entities.len() {
            let function = match (self.checker.tree[found.entities][index].entity, arguments) {
                (Entity::Global(function), None) => function,
                (Entity::Template(_), None) => return self.skip(),
                (Entity::Template(template), Some(_))
                    if let Ok(function) = self.checker.deduce(template, arguments, Evidence::None, span) =>
                {
                    function
                }
                _ => continue,
            };
            let Some((a, category)) = self.checker.designation(function, usage, self.span) else { continue };
            if let Ok(values) = self.attempt(|this| this.typed_pair(p, a, category))
                && only.replace(values).is_some()
            {
                return self.skip();
            }
        }
        match only {
            Some(values) => self.values = values,
            None => self.has_skipped = true,
        }
        Ok(())
    }

    /// `p` is the result of a conversion function, and `a` the type that is wanted.
    pub(super) fn conversion(&mut self, p: Type, a: Type) -> Outcome {
        self.note_pair(Argument::Type(p), Argument::Type(a), Some("the result against the type that is wanted"));
        let leeway = Leeway::POINTEE_LESS_QUALIFIED | Leeway::NOEXCEPT;
        match (self.checker.tree.referee(p), self.checker.tree.referee(a)) {
            (Some(p), Some(a)) => self.types(p, a, leeway | Leeway::LESS_QUALIFIED),
            // The result is a temporary, whatever the reference that is bound to it says.
            (None, Some(a)) => self.types(p.unqualified(), a.unqualified(), leeway),
            (referee, None) => {
                let p = self.checker.type_of_value(referee.unwrap_or(p));
                self.types(p, a.unqualified(), leeway)
            }
        }
    }
}
