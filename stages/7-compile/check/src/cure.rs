//! What a beginner most likely meant, where a rule can only say that it is broken.
//!
//! Nothing here decides whether a program is valid. Each function runs after an error, and only adds to its message.

use rcc_diagnostics::Diagnostic;
use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::{Checker, Sought, kinds};

impl Checker<'_> {
    /// The rest of the file after `span`, which the parser has yet to reach or has long passed.
    pub(crate) fn text_after(&self, span: Span) -> Option<&str> {
        let sources = &self.unit.sources;
        let (file, end) = (&sources[sources.file_at(span.start)?], sources.in_file(span).end);
        Some(file.text.logical().get((end.0 - file.start.0) as usize..)?.trim_start())
    }

    fn is_c_string(&self, ty: Type) -> bool {
        let element = self.tree.pointee(ty).unwrap_or(self.tree.innermost_element(ty));
        element != ty && self.tree.integer_kind(element) == Some(IntegerKind::Char)
    }

    fn has_member(&mut self, ty: Type, name: Unqualified) -> bool {
        let class = self.tree.record_of(ty).filter(|&it| self.is_cxx() && self.tree[it].layout.is_some());
        class.is_some_and(|it| !self.look_up_member(it, name, Sought::Anything).is_empty())
    }

    fn has_member_named(&mut self, ty: Type, name: &str) -> bool {
        self.unit.names.find(name).is_some_and(|it| self.has_member(ty, Unqualified::Identifier(it)))
    }

    /// For a built-in binary operator that does not take its operands.
    pub(crate) fn cure_for_operands(&self, operator: &str, left: Type, right: Type) -> Option<&'static str> {
        let either = |test: &dyn Fn(Type) -> bool| test(left) || test(right);
        let has_fraction = either(&|it| matches!(self.tree.kind(it), TypeKind::Float(_)));
        let is_character = |it| self.tree.is_integer(it);
        Some(match operator.trim_end_matches('=') {
            "^" if has_fraction => "`^` is no power: write `x * x`, or `pow(x, y)` from `<math.h>`",
            "%" if has_fraction => "`%` is for integers: use `fmod(x, y)` from `<math.h>`, or an integer type",
            "+" if self.is_c_string(left) && self.is_c_string(right) => match self.is_cxx() {
                true => "`+` joins text only if one side is a `std::string`: write `std::string(a) + b`",
                false => "`+` does not join strings: use `strcat` or `snprintf`, into an array that has room",
            },
            "" | "!" if operator != "=" && either(&|it| self.is_c_string(it)) && either(&is_character) => {
                "double quotes make a string: one character is written in single quotes, as in `'y'`"
            }
            "" | "!" if operator != "=" && either(&|it| self.tree.record_of(it).is_some()) => {
                "structures are compared one member at a time"
            }
            _ if either(&|it| self.tree.is_void(it)) => "a `void` function gives no value to use",
            _ => return None,
        })
    }

    /// For `()`, `[]` or `.` after something that does not take it.
    pub(crate) fn cure_for_postfix(&self, operator: &str, operand: Type) -> Option<&'static str> {
        Some(match operator {
            "()" if self.tree.is_arithmetic(operand) => "a product needs its `*`, as in `2 * (a + b)`",
            "()" if self.tree.pointee(operand).is_some() => "an element of an array is chosen with `[]`",
            "." if self.tree.is_array(operand) => match self.is_cxx() {
                true => "an array has no members: `std::size(a)` is its length, and `a[i]` an element",
                false => "an array has no members: `sizeof a / sizeof a[0]` is its length, and `a[i]` an element",
            },
            _ => return None,
        })
    }

    /// For a `switch` over something that is no integer.
    pub(crate) fn cure_for_switch(&mut self, value: Type) -> Option<&'static str> {
        match self.is_c_string(value) {
            true => Some("a `switch` cannot compare text: use `if` and `else if`, with `strcmp(a, b) == 0`"),
            false => (!self.tree.is_error(value)).then_some("to choose among other values, use `if` and `else if`"),
        }
    }

    /// For an operator that no function of a library defines for these operands.
    pub(crate) fn cure_for_operator(&mut self, operator: Operator, left: Type, right: Type) -> Option<&'static str> {
        let has = |checker: &mut Self, operator| checker.has_member(left, Unqualified::Operator(operator));
        let is_text = |checker: &mut Self, ty| checker.has_member_named(ty, "c_str");
        let (shifts_left, shifts_right) = (has(self, Operator::ShiftLeft), has(self, Operator::ShiftRight));
        Some(match operator {
            _ if self.tree.is_void(right) => "a `void` function gives no value: call it in a statement of its own",
            Operator::ShiftLeft if shifts_right && !shifts_left => {
                "the arrows point the way the data goes: read with `>>`"
            }
            Operator::ShiftRight if shifts_left && !shifts_right => {
                "the arrows point the way the data goes: write with `<<`"
            }
            Operator::ShiftLeft | Operator::ShiftRight
                if self.has_member_named(right, "begin") && !is_text(self, right) =>
            {
                "a container is read and written one element at a time: use a loop, as in `for (auto &it : all)`"
            }
            Operator::Plus
                if (is_text(self, left) && self.tree.is_arithmetic(right))
                    || (is_text(self, right) && self.tree.is_arithmetic(left)) =>
            {
                "a number does not become text by itself: write `std::to_string(n)`"
            }
            Operator::Equal | Operator::NotEqual
                if is_text(self, left) && self.tree.integer_kind(right) == Some(IntegerKind::Char) =>
            {
                "single quotes make one character: a string is compared with one in double quotes"
            }
            Operator::Subscript if left.is(Qualifiers::CONST) && self.has_member_named(left, "at") => {
                "this `[]` may add an element, so it is not for a `const` object: use `.at(key)`"
            }
            Operator::Minus | Operator::Plus if has(self, Operator::Increment) && !has(self, Operator::Subscript) => {
                "this iterator only steps: use `std::next`, or the container's own function, such as a list's `.sort()`"
            }
            _ => return None,
        })
    }

    /// For a class that has no default constructor.
    pub(crate) fn cure_for_no_arguments(&self, class: Type) -> String {
        let name = self.tree.type_name(class.unqualified(), &self.unit.names);
        let constructor = self.function.as_ref().and_then(|it| it.global).map(|it| self.tree[it]);
        let own =
            constructor.filter(|it| it.function.role == FunctionRole::Constructor).and_then(|it| it.owner.class());
        match own.zip(self.tree.record_of(class)) {
            Some((own, base)) if self.tree.is_base_of(base, own) => {
                format!("a base is made before the constructor's body: pass its arguments with `: {name}(...)`")
            }
            Some(_) => {
                "a member is made before the constructor's body: pass its arguments with `: member(...)`".to_owned()
            }
            None => format!("give the arguments, or give `{name}` a constructor that takes none"),
        }
    }

    /// Adds where a variable of this name ended, if the current function has had one.
    pub(crate) fn with_ended_variable(&self, error: &Diagnostic, name: Name) -> Option<Diagnostic> {
        let function = self.function.as_ref().and_then(|it| it.global).map(|it| self.tree[it].span);
        let is_here = |it: &Local| function.is_some_and(|function| function.start < it.span.start);
        let local = self.tree.locals.ids().rev().map(|it| &self.tree[it]).find(|it| it.name == Some(name))?;
        (is_here(local) && !local.span.start.is_in_expansion()).then(|| {
            let error = error.clone().help("to use it afterwards, declare it before that block or loop");
            error.note(local.span, "this one has ended with the block or the loop that declares it")
        })
    }

    /// The class that has a member called `name` and one called like the current function, which is not a member.
    pub(crate) fn class_left_out(&mut self, name: Name) -> Option<(RecordId, Span)> {
        let function = self.tree[self.function.as_ref()?.global?];
        let is_namesake = |it: &&Global| it.name == function.name && !it.is_defined() && !self.is_in_library(it.span);
        let namesakes = self.tree.globals.ids().map(|it| &self.tree[it]).filter(|it| is_namesake(it));
        let classes: Vec<_> = namesakes.filter_map(|it| it.owner.class()).collect();
        let class = classes.into_iter().find(|&it| self.has_member(self.tree[it].ty, Unqualified::Identifier(name)))?;
        function.owner.class().is_none().then_some((class, function.span))
    }

    /// Adds the function of `class` that has the name of `pure`, and so was probably meant to override it.
    pub(crate) fn with_near_override(&mut self, error: Diagnostic, class: RecordId, pure: GlobalId) -> Diagnostic {
        let Some(name) = self.tree[pure].name.filter(|_| self.tree[pure].owner != Owner::Class(class)) else {
            return error;
        };
        let found = self.look_up_member(class, Unqualified::Identifier(name), Sought::Anything);
        match self.tree.only(found) {
            Some(near @ Entity::Global(it)) if self.tree[it].owner == Owner::Class(class) => error
                .note(
                    self.tree[it].span,
                    format!("{} is another function: its parameters or its `const` differ", self.quoted_entity(near)),
                )
                .help(
                    "write `override` after a function that is meant to override, and the compiler checks that it does",
                ),
            _ => error,
        }
    }

    /// The whole message, if `function` is deleted because its class is a disabled `std::hash` ([unord.hash]).
    pub(crate) fn missing_hash(&mut self, function: GlobalId, span: Span) -> Option<Diagnostic> {
        let Specialization { template, arguments } =
            self.tree[self.tree[function].owner.class()?].identity.specialization?;
        let &[Argument::Type(key)] = &self.tree[arguments] else { return None };
        (self.standard_entity("hash")? == Entity::Template(template)).then(|| {
            let key = self.tree.type_name(key, &self.unit.names);
            let message = format!("`{key}` has no hash, so it cannot be the key of an unordered container");
            kinds::DELETED_FUNCTION.at(span, message).help(format!(
                "define `std::hash<{key}>`, name a class of your own that hashes it, or use `std::set` or `std::map`"
            ))
        })
    }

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
}
