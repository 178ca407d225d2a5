//! Rebuilding expressions: each form goes to the checker again, with its parts replaced.

use rcc_check::Identifier;
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Substitution;

impl Substitution<'_, '_> {
    pub fn initializer(&mut self, initializer: Initializer) -> Initializer {
        match initializer {
            Initializer::Default => Initializer::Default,
            Initializer::Copy(value) => Initializer::Copy(self.expression(value)),
            Initializer::Direct(values) => Initializer::Direct(self.expression(values)),
        }
    }

    pub fn expression(&mut self, expr: ExprId) -> ExprId {
        let Expr { kind, span, .. } = self.checker.tree[expr];
        match kind {
            _ if self.checker.trial_has_failed() => self.checker.error_node(span),
            ExprKind::Written(form, _) => self.at(span, |this| this.form(this.checker.tree[form], span)),
            ExprKind::LabelAddress(label) if let Some(label) = self.label_name(label, span) => {
                self.checker.label_address(label, span)
            }
            _ => expr,
        }
    }

    pub(super) fn label_name(&self, label: LabelId, span: Span) -> Option<Identifier> {
        if let LabelKind::Named { name, .. } = self.checker.tree[label].kind {
            Some(Identifier { name, span })
        } else {
            None
        }
    }

    fn form(&mut self, form: Form, span: Span) -> ExprId {
        let form = match form {
            Form::Name(name) if let Some(value) = self.value_parameter(name, span) => return value,
            Form::Binary(operator, left, right) => return self.binary(operator, left, right, span),
            Form::PackSize(arguments) => return self.pack_size(arguments, span),
            Form::Fold(operator, left, right) => return self.fold(operator, left, right, span),
            Form::Lambda(lambda) => return self.lambda(lambda, span),
            Form::Statements(block) => return self.statement_expression(block, span),
            Form::Measure(..) | Form::Noexcept(_) => self.unevaluated(|this| this.parts(form)),
            Form::TypeId(TypeOrExpression::Expression(operand)) => {
                Form::TypeId(TypeOrExpression::Expression(self.type_id_operand(operand)))
            }
            _ => self.parts(form),
        };
        if self.checker.trial_has_failed() { self.checker.error_node(span) } else { self.checker.build(form, span) }
    }

    fn parts(&mut self, mut form: Form) -> Form {
        form.each_part(|part| match part {
            FormPart::Expression(operand) => *operand = self.expression(*operand),
            FormPart::List(list) => {
                let rebuilt = self.expressions(*list);
                *list = self.checker.tree.expression_lists.add(rebuilt);
            }
            FormPart::Type(ty) => *ty = self.ty(*ty),
            FormPart::Name(name) => *name = self.name(*name),
            FormPart::Arguments(arguments) => *arguments = self.arguments(*arguments),
        });
        form
    }

    /// A long sum is a deep tree, so this walks down its left side with a loop.
    fn binary(&mut self, operator: Operator, mut left: ExprId, right: ExprId, span: Span) -> ExprId {
        let mut spine = SmallVec::<[(Operator, ExprId, Span); 4]>::from_slice(&[(operator, right, span)]);
        while let Some(Form::Binary(operator, inner, right)) = self.checker.tree.form_of(left) {
            spine.push((operator, right, self.checker.span_of(left)));
            left = inner;
        }
        let first = self.expression(left);
        spine.into_iter().rev().fold(first, |left, (operator, right, span)| {
            let right = self.expression(right);
            if self.checker.trial_has_failed() {
                right
            } else {
                self.checker.build(Form::Binary(operator, left, right), span)
            }
        })
    }

    /// [expr.typeid]: only the operand's type can tell whether it is evaluated.
    fn type_id_operand(&mut self, operand: ExprId) -> ExprId {
        let tried = self.unevaluated(|this| this.expression(operand));
        let Expr { ty, category, span, .. } = self.checker.tree[tried];
        let class =
            self.checker.tree.record_of(ty).filter(|_| category != Category::Rvalue && self.checker.complete(ty, span));
        let is_evaluated = class.is_some_and(|class| self.checker.tree.class_is(class, ClassFlags::POLYMORPHIC));
        if is_evaluated || self.checker.is_in_template() { self.expression(operand) } else { tried }
    }
}
