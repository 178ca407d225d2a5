//! Arguments that the function will not understand.

use rcc_source::List;
use rcc_tree::*;

use super::format::library_format;
use super::heap::Manner;
use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{called, written};

impl Inspector<'_> {
    pub fn call(&mut self, call: ExprId, arguments: List<ExprId>) {
        let tree = self.tree;
        let Some((id, function)) = called(tree, call).map(|it| (it, &tree[it])) else { return };
        let Some(signature) = tree.signature(function.ty) else { return };
        let (named, further) = tree[arguments].split_at(signature.parameters.len().min(arguments.len()));
        if self.is_cxx() {
            named.iter().for_each(|&it| self.string_as_bool(it));
            further.iter().for_each(|&it| self.class_through_ellipsis(it));
        }
        if let Some(FormatUse { family, format, first_value }) = function.format {
            let skipped = 1 + usize::from(function.function.is(FunctionFlags::TAKES_THIS));
            let from = |place: u8| tree[arguments].get(usize::from(place).checked_sub(skipped)?..);
            if let (Some(&[format, ..]), Some(values)) = (from(format), from(first_value)) {
                self.formatted_call(family, format, values);
            }
        } else if self.is_librarys(id) {
            match (signature.prototype, named) {
                (Prototype::Variadic, &[.., format]) if let Some(family) = library_format(self.name(function.name)) => {
                    self.formatted_call(family, format, further);
                }
                (_, &[pointer]) if self.name(function.name) == "free" => self.release(pointer, Manner::Library),
                (_, &[array, text]) if self.name(function.name) == "strcpy" => self.copied_string(array, text),
                _ => {}
            }
        }
    }

    fn copied_string(&mut self, array: ExprId, text: ExprId) {
        let tree = self.tree;
        if let Expr { kind: ExprKind::String(bytes), span, .. } = tree[written(tree, text)]
            && let needed = tree[bytes].iter().take_while(|&&it| it != 0).count() as u64 + 1
            && let Some(length) = self.length_of(array).filter(|&it| it < needed)
            && tree.size(tree[written(tree, array)].ty) == length
        {
            let message = format!("with its null character this needs {needed} bytes, but the array has {length}");
            self.report(kinds::OVERFULL_ARRAY.at(span, message));
        }
    }

    /// [over.ics.rank]: this conversion is a standard one, and so beats any constructor that takes the string.
    fn string_as_bool(&mut self, argument: ExprId) {
        let Expr { ty, span, .. } = self.tree[argument];
        if self.tree.integer_kind(ty) == Some(IntegerKind::Bool)
            && matches!(self.tree[written(self.tree, argument)].kind, ExprKind::String(_))
        {
            let warning = kinds::STRING_AS_BOOL.at(span, "this string is passed as a `bool`, which is always `true`");
            self.report(warning.help("an overload for `bool` wins over one for a class: name the class that you mean"));
        }
    }

    /// [expr.call]: only a class that is copied as bytes is sure to survive.
    fn class_through_ellipsis(&mut self, argument: ExprId) {
        let Expr { ty, span, .. } = self.tree[argument];
        if self.is_passed_by_address(ty) {
            let message = format!("`...` is for plain data, but this passes an object of `{}`", self.type_name(ty));
            let help = "pass a number or a pointer that it holds, such as a string's `.c_str()`";
            self.report(kinds::CLASS_THROUGH_ELLIPSIS.at(span, message).help(help));
        }
    }

    pub fn is_passed_by_address(&self, ty: Type) -> bool {
        self.tree.record_of(ty).is_some_and(|it| self.tree.class_is(it, ClassFlags::PASSED_BY_ADDRESS))
    }
}
