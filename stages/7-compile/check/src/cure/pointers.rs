//! Warnings about a pointer that looks like an array or a string, and is used as if it were one.

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, kinds};

impl Checker<'_> {
    /// C17 6.7.6.3p7: however it is written, a parameter is never an array.
    pub(crate) fn check_measured_parameter(&mut self, operand: ExprId, span: Span) {
        if let ExprKind::Local(local) = self.tree[operand].kind
            && let Local { name: Some(name), ty, span: declared, .. } = self.tree[local]
            && self.tree.pointee(ty).is_some()
            && !declared.start.is_in_expansion()
            && self.text_after(declared).is_some_and(|it| it.starts_with('[') && !it.starts_with("[["))
        {
            let message =
                format!("this is the size of a pointer, which is all that the parameter `{}` is", self.text(name));
            let warning = kinds::MEASURED_PARAMETER.at(span, message).note(declared, "it only looks like an array");
            self.report(warning.help("pass the array's length as another parameter"));
        }
    }

    /// `"score: " + n`. A row of spaces, or a choice between two endings, is skipped into on purpose.
    pub(crate) fn check_added_string(&mut self, pointer: ExprId, mut number: ExprId, span: Span) {
        let Some(bytes) = self.string_text(pointer) else { return };
        while let ExprKind::Convert(_, inner) = self.tree[number].kind {
            number = inner;
        }
        let is_quantity = match self.tree[number].kind {
            ExprKind::Integer(value, _) => value > bytes.len() as u64,
            ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::Conditional { .. } | ExprKind::Enumerator(_) => {
                false
            }
            _ => self.tree.integer_kind(self.type_of(number)) != Some(IntegerKind::Bool),
        };
        let written = self.unit.sources.text(self.span_of(pointer)).strip_suffix('"').unwrap_or_default();
        if is_quantity
            && written.contains(char::is_alphabetic)
            && written.ends_with([' ', ':', '=', '$', '#'])
            && self.text_after(self.span_of(pointer)).is_some_and(|it| it.starts_with('+'))
        {
            let message = "this skips characters of the string, and does not add to its end";
            self.report(kinds::STRING_PLUS_NUMBER.at(span, message).help(match self.is_cxx() {
                true => {
                    "to join them, write `std::to_string(n)` for a number, or `std::string(text)` before a character"
                }
                false => "to join them, use a format: `printf(\"text %d\", n)`",
            }));
        }
    }
}
