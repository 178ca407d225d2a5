//! The expressions that are part of a dependent type, as in `decltype(a + b)`. The rarer kinds are written as `…`.

use rcc_source::{List, special_names};

use super::Writer;
use crate::*;

impl Writer<'_> {
    pub(super) fn expression(&mut self, expr: ExprId) {
        let Expr { kind, ty, .. } = self.tree[expr];
        match kind {
            _ if self.is_full() => self.put("…"),
            ExprKind::Written(form, _) => self.form(self.tree[form]),
            ExprKind::Integer(value, _) => self.integer(ty, value.into()),
            ExprKind::NullPointer => self.put("nullptr"),
            ExprKind::Enumerator(id) => self.entity(Entity::Enumerator(id)),
            ExprKind::Global(id) => self.entity(Entity::Global(id)),
            ExprKind::Convert(_, operand) => self.expression(operand),
            _ => self.put("…"),
        }
    }

    fn form(&mut self, form: Form) {
        match form {
            Form::Name(name) => self.written_name(name),
            Form::This(_) => self.put("this"),
            Form::Parenthesized(inner) => self.between("(", inner, ")"),
            Form::Prefix(operator, operand) => self.between(operator.spelling(), operand, ""),
            Form::Postfix(operator, operand) => self.between("", operand, operator.spelling()),
            Form::Expansion(pattern) => self.between("", pattern, "..."),
            Form::Binary(Operator::Subscript, array, index) => {
                self.expression(array);
                self.between("[", index, "]");
            }
            Form::Binary(operator, left, right) => {
                self.expression(left);
                self.between(&format!(" {} ", operator.spelling()), right, "");
            }
            Form::Conditional(condition, Some(then), otherwise) => {
                self.expression(condition);
                self.between(" ? ", then, " : ");
                self.expression(otherwise);
            }
            Form::Call(callee, arguments) => {
                self.expression(callee);
                self.expressions("(", arguments, ")");
            }
            Form::Member(object, access, name) => {
                self.between("", object, if access == MemberAccess::Dot { "." } else { "->" });
                self.written_name(name);
            }
            Form::Cast(_, ty, operand) => {
                self.applied("", TypeOrExpression::Type(ty));
                self.expression(operand);
            }
            Form::Construct(ty, values) => {
                self.ty(ty);
                self.expression(values);
            }
            Form::Braces(values) => self.expressions("{", values, "}"),
            Form::Parentheses(values) => self.expressions("(", values, ")"),
            Form::Measure(SizeQuery::Size, operand) => self.applied("sizeof", operand),
            Form::Measure(SizeQuery::Alignment, operand) => self.applied("alignof", operand),
            Form::Typeof(operand) => self.between("typeof(", operand, ")"),
            Form::Noexcept(operand) => self.between("noexcept(", operand, ")"),
            Form::Trait(question, types) => self.applied_to_all(question.spelling(), types),
            Form::PackSize(pack) => self.applied_to_all("sizeof...", pack),
            _ => self.put("…"),
        }
    }

    fn between(&mut self, before: &str, expr: ExprId, after: &str) {
        self.put(before);
        self.expression(expr);
        self.put(after);
    }

    fn expressions(&mut self, open: &str, list: List<ExprId>, close: &str) {
        self.put(open);
        self.with_commas(self.tree[list].iter().copied(), Self::expression);
        self.put(close);
    }

    /// `keyword(operand)`
    pub(super) fn applied(&mut self, keyword: &str, operand: TypeOrExpression) {
        self.put(keyword);
        self.put("(");
        match operand {
            TypeOrExpression::Type(ty) => self.ty(ty),
            TypeOrExpression::Expression(expr) => self.expression(expr),
        }
        self.put(")");
    }

    fn applied_to_all(&mut self, keyword: &str, operands: Arguments) {
        self.put(keyword);
        self.put("(");
        self.argument_list(&self.tree[operands]);
        self.put(")");
    }

    pub(super) fn written_name(&mut self, id: WrittenNameId) {
        let WrittenName { qualifier, name, arguments, .. } = self.tree[id];
        match qualifier {
            None | Some(Qualifier::Namespace(NamespaceId::GLOBAL)) => {}
            Some(Qualifier::Namespace(namespace)) => self.entity(Entity::Namespace(namespace)),
            Some(Qualifier::Type(ty)) => self.ty(ty),
        }
        self.put(if qualifier.is_some() { "::" } else { "" });
        self.unqualified(name);
        if let Some(arguments) = arguments {
            self.arguments(&self.tree[arguments]);
        }
    }

    pub(super) fn unqualified(&mut self, name: Unqualified) {
        let (prefix, name, ty) = match name {
            Unqualified::Identifier(name) => ("", Some(name), None),
            Unqualified::Operator(operator) => (operator.function_name(), None, None),
            Unqualified::Literal(suffix) => ("operator\"\"", Some(suffix), None),
            Unqualified::Conversion(ty) => ("operator", None, Some(ty)),
            Unqualified::Constructor => (special_names::CONSTRUCTOR, None, None),
            Unqualified::Destructor(ty) => ("~", None, Some(ty)),
            Unqualified::DestructorNamed(name) => ("~", Some(name), None),
        };
        self.put(prefix);
        self.put(name.map_or("", |name| &self.names[name]));
        ty.into_iter().for_each(|ty| self.ty(ty));
    }
}
