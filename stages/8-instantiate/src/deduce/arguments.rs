//! Deducing from the arguments of a specialization, and so from values and templates too ([temp.deduct.type]).

use rcc_check::ArgumentList;
use rcc_tree::*;
use smallvec::SmallVec;

use super::unify::Leeway;
use super::{Deduction, Mismatch, Outcome, Values};

impl Deduction<'_, '_> {
    /// `None` if `a` is no specialization of the template.
    fn specialization(&mut self, name: TemplateName, arguments: Arguments, a: Type, leeway: Leeway) -> Option<Outcome> {
        let tree = &self.checker.tree;
        let (a_name, a_arguments) = match tree.kind(a) {
            TypeKind::Record(class) => {
                tree[class].identity.specialization.map(|it| (TemplateName::Template(it.template), it.arguments))?
            }
            TypeKind::Specialization(name, arguments) => (name, arguments),
            _ => return None,
        };
        (name == a_name || matches!(name, TemplateName::Parameter(_))).then_some(())?;
        let (ps, mut arguments): (ArgumentList, ArgumentList) =
            (tree.flattened(arguments).collect(), tree.flattened(a_arguments).collect());
        // [temp.arg.template]: in a call, `C<T>` takes a `vector<int>` whose allocator is the default one.
        let may_omit =
            leeway.contains(Leeway::DERIVED) && name != a_name && self.checker.has(rcc_dialect::Standard::Cxx17);
        if may_omit && ps.len() < arguments.len() && !ps.iter().any(|&p| tree.is_expansion(p)) {
            let span = self.span;
            let defaulted = self.checker.trial(|checker| checker.specialize_type(a_name, &arguments[..ps.len()], span));
            if defaulted.is_ok_and(|it| self.checker.tree.types.are_alike(it, a)) {
                arguments.truncate(ps.len());
            }
        }
        Some(
            self.argument(Argument::Template(name), Argument::Template(a_name))
                .and_then(|()| self.lists(&ps, &arguments)),
        )
    }

    /// [temp.deduct.call]: if the class itself does not match, exactly one of its bases may. A base of another that
    /// matches does not count.
    pub(super) fn class_or_base(
        &mut self,
        name: TemplateName,
        arguments: Arguments,
        a: Type,
        leeway: Leeway,
    ) -> Option<Outcome> {
        let Some(class) = self.checker.tree.record_of(a).filter(|_| leeway.contains(Leeway::DERIVED)) else {
            return self.specialization(name, arguments, a, leeway);
        };
        let matches = |this: &mut Self, ty: Type| {
            let mut is_related = true;
            let values = this.attempt(|this| {
                this.specialization(name, arguments, ty, leeway).unwrap_or_else(|| {
                    is_related = false;
                    Err(Mismatch::Count)
                })
            });
            is_related.then_some(values)
        };
        let own = matches(self, a);
        let mut found = SmallVec::<[(RecordId, Values); 1]>::new();
        if !matches!(own, Some(Ok(_))) {
            self.checker.complete(a, self.span);
            let (mut seen, mut next) = (SmallVec::<[RecordId; 8]>::from_slice(&[class]), 0);
            while let Some(&derived) = seen.get(next) {
                next += 1;
                if derived != class
                    && let Some(Ok(values)) = matches(self, self.checker.tree[derived].ty)
                {
                    found.push((derived, values));
                    continue;
                }
                for (_, base) in self.checker.tree.base_classes(derived) {
                    seen.extend((!seen.contains(&base)).then_some(base));
                }
            }
        }
        let tree = &self.checker.tree;
        let mut nearest =
            found.iter().filter(|(base, _)| !found.iter().any(|(other, _)| tree.is_base_of(*base, *other)));
        let values = match (nearest.next(), nearest.next()) {
            (Some((_, values)), None) => Ok(values.clone()),
            _ => own?,
        };
        Some(values.map(|values| self.values = values))
    }

    /// Template arguments, or the parameters of function types. An expansion in P takes all that is left of A.
    pub(super) fn lists(&mut self, ps: &[Argument], arguments: &[Argument]) -> Outcome {
        if ps.iter().rev().skip(1).any(|&p| self.checker.tree.is_expansion(p)) {
            return self.skip();
        }
        for (index, &p) in ps.iter().enumerate() {
            if let Some(pattern) = self.checker.tree.expanded_pattern(p) {
                return self.expansion(pattern, arguments.len() - index, |this, element| {
                    let a = arguments[index + element];
                    let repeated = this.checker.tree.expanded_pattern(a);
                    this.argument(pattern, repeated.unwrap_or(a)).map(|()| repeated.is_some())
                });
            }
            let a = arguments.get(index).filter(|&&a| !self.checker.tree.is_expansion(a));
            self.argument(p, *a.ok_or(Mismatch::Count)?)?;
        }
        if ps.len() == arguments.len() { Ok(()) } else { Err(Mismatch::Count) }
    }

    fn argument(&mut self, p: Argument, a: Argument) -> Outcome {
        let tree = &self.checker.tree;
        match (p, a) {
            (Argument::Type(p), Argument::Type(a)) => self.types(p, a, Leeway::EXACT),
            (Argument::Template(TemplateName::Parameter(position)), Argument::Template(_))
                if let Some(index) = self.index_of(position) =>
            {
                self.deduced(index, a)
            }
            (Argument::Template(TemplateName::Parameter(_) | TemplateName::Member(..)), Argument::Template(_)) => {
                self.skip()
            }
            (Argument::Expression(p), Argument::Value(ty, _)) => self.value(p, a, Some(ty)),
            (Argument::Expression(p), Argument::Expression(term)) => self.value(p, a, type_of_parameter(tree, term)),
            _ if tree.types.canonical_argument(p) == tree.types.canonical_argument(a) => Ok(()),
            _ => Err(Mismatch::Shape(p, a)),
        }
    }

    /// Only a parameter's bare name is deduced. It must have the value's type, or else its type is deduced too.
    pub(super) fn value(&mut self, p: Term, a: Argument, a_type: Option<Type>) -> Outcome {
        let Some(parameter) = self.checker.tree.parameter_named(p.written) else { return self.skip() };
        let TemplateParameter { position, kind: ParameterKind::Value(declared), .. } = self.checker.tree[parameter]
        else {
            return self.skip();
        };
        let Some(index) = self.index_of(position) else { return self.skip() };
        if let Some(ty) = a_type.filter(|_| !self.checker.tree.has_placeholder(declared)) {
            self.types(declared, ty, Leeway::EXACT)?;
        }
        self.deduced(index, a)
    }

    /// An array's length or a function's `noexcept`, which suits a parameter of any type that can hold it.
    pub(super) fn number(&mut self, p: Term, ty: Type, number: i128) -> Outcome {
        let tree = &self.checker.tree;
        let declared = type_of_parameter(tree, p);
        let holds = |&declared: &Type| {
            !tree.is_dependent(declared) && tree.scalar(declared).is_some_and(|it| it.wrap(number) == number)
        };
        let ty = declared.filter(holds).unwrap_or(ty);
        self.value(p, Argument::Value(ty, ArgumentValue::Integer(number)), Some(ty))
    }
}

/// The declared type of the template parameter that `term` is the bare name of.
fn type_of_parameter(tree: &Tree, term: Term) -> Option<Type> {
    if let ParameterKind::Value(ty) = tree[tree.parameter_named(term.written)?].kind { Some(ty) } else { None }
}
