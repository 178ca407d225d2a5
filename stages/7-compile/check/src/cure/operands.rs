//! Operands and values of a type that does not suit.

use rcc_tree::*;

use crate::Checker;

const CALL_IT: &str = "to call a function, write `()` after its name";

impl Checker<'_> {
    /// For an assignment to an array.
    pub(crate) fn cure_for_whole_array(&self, array: ExprId) -> &'static str {
        if let ExprKind::Subscript { mut index, .. } = self.tree[array].kind {
            while let ExprKind::Convert(_, operand) = self.tree[index].kind {
                index = operand;
            }
            if let ExprKind::Comma(..) = self.tree[index].kind {
                return "each index has its own brackets: write `a[i][j]`, and not `a[i, j]`";
            }
        }
        "`strcpy` copies a string, and `memcpy` any array"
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
                if self.has_member_named(right, "begin") && !self.is_text(right) =>
            {
                "a container is read and written one element at a time: use a loop, as in `for (auto &it : all)`"
            }
            Operator::ShiftRight if shifts_right && right == Type::UNRESOLVED => {
                "`>>` reads into a variable: `endl` is only for output, and `>>` skips line ends by itself"
            }
            Operator::ShiftLeft if shifts_left && right == Type::UNRESOLVED => CALL_IT,
            Operator::ShiftRight if shifts_right && self.is_c_string(right) => {
                "`>>` reads into a variable: a prompt is written first, with `std::cout <<`"
            }
            Operator::ShiftLeft if shifts_left && self.tree.enum_of(right).is_some() => {
                "an `enum class` is no number: write `static_cast<int>(value)`, or define `operator<<` for it"
            }
            Operator::Less | Operator::Greater if shifts_left != shifts_right => {
                "a stream takes two arrows, `<<` or `>>`; a comparison among them needs parentheses"
            }
            Operator::Equal | Operator::NotEqual | Operator::LessOrEqual | Operator::GreaterOrEqual if shifts_left => {
                "`<<` binds more tightly than a comparison, which needs parentheses: `<< (a == b)`"
            }
            Operator::Plus
                if (self.is_text(left) && self.tree.is_arithmetic(right))
                    || (self.is_text(right) && self.tree.is_arithmetic(left)) =>
            {
                "a number does not become text by itself: write `std::to_string(n)`"
            }
            Operator::Equal | Operator::NotEqual if self.is_text(left) && self.is_char(right) => {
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

    /// For a value of a type that does not convert to the one that is needed.
    pub(crate) fn cure_for_conversion(&mut self, from: Type, to: Type) -> Option<&'static str> {
        let (given, needed) = (self.tree.pointee(from), self.tree.pointee(to));
        let element = if let TypeKind::Array(element, _) = self.tree.kind(from) { Some(element) } else { given };
        let (is_text, needs_text) = (self.is_text(from), self.is_text(to));
        Some(match () {
            _ if self.tree.is_arithmetic(to) && self.tree.signature(given.unwrap_or(from)).is_some() => CALL_IT,
            _ if element.is_some_and(|it| self.tree.is_array(it)) && self.tree.pointee(needed?).is_some() => {
                "an array of rows is no array of pointers: declare what takes it as `T name[][COLUMNS]`"
            }
            _ if needs_text && self.is_char(from) => "single quotes make one character, and double quotes a string",
            _ if needs_text && self.tree.is_arithmetic(from) => "`std::to_string(n)` makes text of a number",
            _ if is_text && self.is_char(to) => "one character of a string is chosen with `[]`",
            _ if is_text && self.is_c_string(to) => "`.c_str()` gives a string's characters as a `const char *`",
            _ if (is_text || self.is_c_string(from)) && self.tree.is_arithmetic(to) && !self.is_char(to) => {
                match self.is_cxx() {
                    true => "text is no number, even if it spells one: `std::stoi` and `std::stod` read one from it",
                    false => "text is no number, even if it spells one: `atoi` and `atof` read one from it",
                }
            }
            _ => return None,
        })
    }
}
