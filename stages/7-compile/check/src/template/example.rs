//! The type of an expression that mentions a template parameter, and yet is not type-dependent ([temp.dep.expr]).
//!
//! `rows[N].get<int>()` needs no `template`, since `rows[N]` has one type whatever `N` is. The rules know nothing of
//! templates, so they are asked about an *example*: the same expression with some value in place of `N`.

use rcc_source::Span;
use rcc_tree::*;

use crate::Checker;

/// The forms that one question may visit. Variables can be defined by one another, so that there are very many.
type Budget = std::ops::Range<u32>;

const BUDGET: Budget = 0..256;

impl Checker<'_> {
    /// A typed expression with the type that `expr` has in every instance, if there is such a type. It must be called
    /// in a trial, and its result cannot be evaluated.
    pub(crate) fn example_of(&mut self, expr: ExprId) -> Option<ExprId> {
        let mut budget = BUDGET;
        self.example(expr, &mut budget)
    }

    fn example(&mut self, expr: ExprId, budget: &mut Budget) -> Option<ExprId> {
        budget.next()?;
        if let Some(typed) = self.settled(expr) {
            return Some(typed);
        }
        let (form, Expr { ty, span, .. }) = (self.tree.form_of(expr)?, self.tree[expr]);
        match form {
            Form::Name(_) if ty != Type::UNRESOLVED => self.some_object(ty, span),
            Form::Name(name) => self.example_named(self.tree.only(self.tree[name].found)?, span, budget),
            Form::Measure(..) | Form::PackSize(_) | Form::OffsetOf(_) => self.some_value(Type::SIZE, span),
            Form::Noexcept(_) | Form::Trait(..) => self.some_value(Type::BOOL, span),
            Form::Cast(_, to, _) | Form::Construct(to, _) => self.some_value(to, span),
            Form::TypeId(_) => self.applied(Form::TypeId(TypeOrExpression::Type(Type::VOID)), span),
            Form::RangeElement(range) => {
                let range = self.example(range, budget)?;
                Some(self.outside_template(|checker| checker.example_element(range)))
            }
            Form::Expansion(_) | Form::IntegerPack(_) | Form::Fold(..) | Form::Lambda(_) | Form::Statements(_) => None,
            _ => {
                let form = self.with_example_parts(form, budget)?;
                self.applied(form, span)
            }
        }
    }

    fn example_named(&mut self, entity: Entity, span: Span, budget: &mut Budget) -> Option<ExprId> {
        match entity {
            Entity::Parameter(id) if let ParameterKind::Value(ty) = self.tree[id].kind => self.some_value(ty, span),
            Entity::Local(local) => {
                let initializer = match *self.templates.patterns.undeduced.get(&local)? {
                    Initializer::Copy(value) => Initializer::Copy(self.example(value, budget)?),
                    Initializer::Direct(values) => Initializer::Direct(self.example(values, budget)?),
                    Initializer::Default => return None,
                };
                let declared = Some(self.tree[local].ty).filter(|&it| !self.tree.is_dependent(it))?;
                let ty = self.outside_template(|checker| checker.deduce_placeholder(declared, initializer, span));
                self.some_object(self.tree.without_reference(ty), span)
            }
            _ => None,
        }
    }

    fn with_example_parts(&mut self, mut form: Form, budget: &mut Budget) -> Option<Form> {
        let mut found = Some(());
        form.each_part(|part| found = found.and_then(|()| self.replace_by_example(part, budget)));
        found.map(|()| form)
    }

    fn replace_by_example(&mut self, part: FormPart, budget: &mut Budget) -> Option<()> {
        match part {
            FormPart::Expression(operand) => *operand = self.example(*operand, budget)?,
            FormPart::List(list) => {
                let examples = self.copy_of(*list).into_iter().map(|it| self.example(it, budget));
                let examples: Vec<ExprId> = examples.collect::<Option<_>>()?;
                *list = self.tree.expression_lists.add(examples);
            }
            FormPart::Type(&mut ty) if !self.tree.is_dependent(ty) => {}
            FormPart::Name(&mut name) if self.written_name_dependence(&self.tree[name]).is_empty() => {}
            FormPart::Type(_) | FormPart::Name(_) | FormPart::Arguments(_) => return None,
        }
        Some(())
    }

    fn applied(&mut self, form: Form, span: Span) -> Option<ExprId> {
        (!self.trial_has_failed()).then(|| self.outside_template(|checker| checker.apply(form, span)))
    }

    fn some_value(&mut self, ty: Type, span: Span) -> Option<ExprId> {
        let is_known = !self.tree.is_dependent(ty) && !self.tree.has_placeholder(ty) && !self.tree.is_error(ty);
        is_known.then(|| self.invented(ty, span))
    }

    fn some_object(&mut self, ty: Type, span: Span) -> Option<ExprId> {
        let reference = self.tree.types.reference(ty, ReferenceKind::Lvalue);
        self.some_value(reference, span)
    }
}
