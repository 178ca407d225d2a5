//! What operator functions must look like ([over.oper], [over.literal], [basic.stc.dynamic]).

use std::ops::RangeInclusive;

use rcc_tree::*;

use crate::{Checker, kinds};

/// How many operands it can have, counting a member's object.
fn operand_counts(operator: Operator) -> RangeInclusive<usize> {
    use Operator::*;
    match operator {
        Not | Tilde | Arrow => 1..=1,
        Plus | Minus | Star | Amp | Increment | Decrement => 1..=2,
        _ => 2..=2,
    }
}

impl Checker<'_> {
    pub(super) fn check_operator(&mut self, function: GlobalId, operator: Operator, signature: Signature) {
        let problem = match operator.manages_memory() {
            true => self.allocation_function_problem(function, operator, signature),
            false => self.operator_problem(function, operator, signature),
        };
        if let Some(problem) = problem {
            let message = format!("`{}` {problem}", operator.function_name());
            let has_object_too = self.tree[function].function.is(FunctionFlags::TAKES_THIS)
                && signature.parameters.len() == *operand_counts(operator).end();
            let cure = "a member's object is its left operand: drop a parameter, or make the function a `friend`";
            let error = kinds::BAD_OPERATOR.at(self.tree[function].span, message);
            self.report(error.help_if_any((has_object_too && problem.contains("operand")).then_some(cure)));
        }
    }

    /// [over.oper]: a specialization of type `ty` cannot give an operator a new meaning for the built-in types.
    pub fn may_specialize_operator(&mut self, pattern: &Global, ty: Type, span: rcc_source::Span) -> bool {
        let FunctionRole::Operator(operator) = pattern.function.role else { return true };
        let is_users = |&ty: &Type| {
            matches!(self.tree.kind(self.tree.without_reference(ty)), TypeKind::Record(_) | TypeKind::Enum(_))
        };
        let is_allowed = pattern.owner.class().is_some()
            || operator.manages_memory()
            || self.tree.signature(ty).is_some_and(|it| self.tree.types.parameters(it).iter().any(is_users));
        if !is_allowed {
            self.complain(kinds::BAD_OPERATOR, span, |_| {
                format!("`{}` must take a class or an enumeration", operator.function_name())
            });
        }
        is_allowed
    }

    fn operator_problem(&self, function: GlobalId, operator: Operator, signature: Signature) -> Option<&'static str> {
        let Global { owner, function: details, .. } = self.tree[function];
        let (parameters, is_member) = (self.tree.types.parameters(signature), details.is(FunctionFlags::TAKES_THIS));
        let (count, allowed) = (parameters.len() + usize::from(is_member), operand_counts(operator));
        let may_be_users = |&ty: &Type| {
            let ty = self.tree.without_reference(ty);
            matches!(self.tree.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_) | TypeKind::Error)
                || self.tree.is_dependent(ty)
        };
        let may_be_int = |&ty: &Type| self.tree.are_same(ty, Type::INT) || self.tree.is_dependent(ty);
        Some(match operator {
            _ if !is_member && owner.class().is_some() => "cannot be a `static` member",
            Operator::Assign | Operator::Call | Operator::Subscript | Operator::Arrow if !is_member => {
                "must be a member of a class"
            }
            Operator::Call => return None,
            _ if parameters.iter().any(|&ty| matches!(self.tree.kind(ty), TypeKind::Expansion(_))) => return None,
            _ if !allowed.contains(&count) || signature.prototype == Prototype::Variadic => {
                match allowed.into_inner() {
                    (1, 1) => "must take exactly one operand, counting a member's object",
                    (1, _) => "must take one or two operands, counting a member's object",
                    _ => "must take exactly two operands, counting a member's object",
                }
            }
            _ if !is_member && !parameters.iter().any(may_be_users) => "must take a class or an enumeration",
            Operator::Increment | Operator::Decrement if count == 2 && !parameters.last().is_some_and(may_be_int) => {
                "is made postfix by a last parameter of type `int`, and can have no other"
            }
            _ if self.has_default_arguments(details.formals) => "cannot have default arguments",
            _ => return None,
        })
    }

    fn allocation_function_problem(
        &self,
        function: GlobalId,
        operator: Operator,
        signature: Signature,
    ) -> Option<&'static str> {
        let Global { owner, linkage, function: details, .. } = self.tree[function];
        let is_untyped_pointer = |ty| self.tree.pointee(ty).is_some_and(|it| self.tree.are_same(it, Type::VOID));
        let first = self.tree.types.parameters(signature).first().copied().unwrap_or(Type::VOID);
        let has_default = self.tree[details.formals].first().is_some_and(|formal| formal.default.is_some());
        let allocates = matches!(operator, Operator::New | Operator::NewArray);
        Some(match allocates {
            _ if owner.class().is_none() && (owner != Owner::GLOBAL || linkage == Linkage::Internal) => {
                "must be a member of a class, or be in the global namespace and not `static`"
            }
            _ if self.tree.is_dependent(first) || self.tree.is_dependent(signature.result) => return None,
            true if !is_untyped_pointer(signature.result) => "must return `void *`",
            true if !self.tree.are_same(first, Type::SIZE) || has_default => {
                "must take a `std::size_t` with no default as its first parameter"
            }
            false if !self.tree.is_void(signature.result) => "must return `void`",
            false if !is_untyped_pointer(first) => "must take a `void *` as its first parameter",
            _ => return None,
        })
    }

    pub(super) fn check_literal_operator(&mut self, function: GlobalId, signature: Signature) {
        use IntegerKind::*;
        let Global { owner, identity, span, .. } = self.tree[function];
        let integer = |ty| if let TypeKind::Integer(kind) = self.tree.kind(ty) { Some(kind) } else { None };
        let is_character = |ty| matches!(integer(ty), Some(Char | Wchar | Char16 | Char32));
        let text_unit = |ty| self.tree.pointee(ty).filter(|it: &Type| it.qualifiers() == Qualifiers::CONST);
        let has_allowed_parameters = match *self.tree.types.parameters(signature) {
            [] => identity.provenance == Provenance::Pattern || identity.specialization.is_some(),
            [only] => {
                is_character(only)
                    || integer(only) == Some(UnsignedLongLong)
                    || self.tree.kind(only) == TypeKind::Float(FloatKind::LongDouble)
                    || text_unit(only).and_then(integer) == Some(Char)
            }
            [text, length] => text_unit(text).is_some_and(is_character) && self.tree.are_same(length, Type::SIZE),
            _ => false,
        };
        let problem = if owner.class().is_some() {
            "a literal operator cannot be a member of a class"
        } else if self.context.linkage_language == Some(rcc_dialect::Language::C) {
            "a literal operator cannot have C's linkage"
        } else if !has_allowed_parameters || signature.prototype == Prototype::Variadic {
            "a literal operator takes `unsigned long long`, `long double`, a character, `const char *`, or a string \
             and its length"
        } else {
            return;
        };
        self.report(kinds::BAD_OPERATOR.at(span, problem));
    }
}
