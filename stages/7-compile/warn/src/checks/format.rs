//! The formats of `printf` and `scanf`, against the arguments that follow them (C17 7.21.6.1, 7.21.6.2).

use rcc_tree::{FormatFamily as Family, *};

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::written;

/// The library's headers do not give these the `format` attribute, since compilers know them.
pub fn library_format(function: &str) -> Option<Family> {
    match function {
        "printf" | "fprintf" | "sprintf" | "snprintf" | "dprintf" => Some(Family::Print),
        "scanf" | "fscanf" | "sscanf" => Some(Family::Scan),
        _ => None,
    }
}

/// Why nothing is known of a format's arguments.
enum Doubt<'a> {
    /// It uses one that is glibc's or C23's, such as numbered arguments.
    Extension,
    NoDirective(&'a str),
    /// In a format for `scanf`.
    Precision(&'a str),
}

const EXTENSIONS: &str = "$mCSIqZbBwHD";

/// What one argument must be.
#[derive(Clone, Copy)]
enum Need {
    Value(Type),
    PointerTo(Type),
    AnyPointer,
}

/// Each length modifier, with the integer that it stands for. A longer one comes before its prefix.
const LENGTHS: [(&str, IntegerKind); 8] = [
    ("hh", IntegerKind::SignedChar),
    ("h", IntegerKind::Short),
    ("ll", IntegerKind::LongLong),
    ("l", IntegerKind::Long),
    ("j", IntegerKind::Long),
    ("z", IntegerKind::Long),
    ("t", IntegerKind::Long),
    ("L", IntegerKind::LongLong),
];

/// What each argument must be, with the directive that says so.
fn needs(family: Family, format: &str) -> Result<Vec<(&str, Need)>, Doubt<'_>> {
    let (mut needs, mut rest) = (Vec::new(), format);
    while let Some(start) = rest.find('%') {
        let directive = &rest[start..];
        let after_flags = directive[1..].trim_start_matches(|it: char| it.is_ascii_digit() || "-+ #'.*".contains(it));
        let stars = directive[..directive.len() - after_flags.len()].matches('*').count();
        let length = LENGTHS.into_iter().find(|(length, _)| after_flags.starts_with(length));
        let (length, integer) = length.unwrap_or(("", IntegerKind::Int));
        let mut letters = after_flags[length.len()..].chars();
        let letter = letters.next().ok_or(Doubt::NoDirective(directive))?;
        rest = letters.as_str();
        if letter == '[' {
            // A `]` that comes first is a member of the set.
            let set = rest.strip_prefix('^').unwrap_or(rest).get(1..).and_then(|it| it.split_once(']'));
            rest = set.ok_or(Doubt::NoDirective(directive))?.1;
        }
        let directive = &directive[..directive.len() - rest.len()];
        if family == Family::Scan && letter != '[' && directive.contains('.') {
            return Err(Doubt::Precision(directive));
        }
        if letter == '%' || (family == Family::Scan && stars > 0) {
            continue;
        }
        let doubt = if EXTENSIONS.contains(letter) { Doubt::Extension } else { Doubt::NoDirective(directive) };
        needs.extend(std::iter::repeat_n((directive, Need::Value(Type::INT)), stars));
        needs.push((directive, need(family, letter, length, integer).ok_or(doubt)?));
    }
    Ok(needs)
}

fn need(family: Family, letter: char, length: &str, integer: IntegerKind) -> Option<Need> {
    let ty = match (letter, length) {
        ('d' | 'i' | 'n', _) => Type::integer(integer),
        ('u' | 'o' | 'x' | 'X', _) => Type::integer(integer.unsigned()),
        ('a' | 'e' | 'f' | 'g' | 'A' | 'E' | 'F' | 'G', _) => match (length, family) {
            ("L", _) => Type::float(FloatKind::LongDouble),
            ("", Family::Scan) => Type::float(FloatKind::Float),
            _ => Type::DOUBLE,
        },
        ('c' | 's' | '[', "") => Type::integer(IntegerKind::Char),
        ('c' | 's' | '[', "l") => Type::INT,
        ('p', _) => return Some(Need::AnyPointer),
        _ => return None,
    };
    Some(if family == Family::Scan || matches!(letter, 's' | 'n') { Need::PointerTo(ty) } else { Need::Value(ty) })
}

impl Inspector<'_> {
    pub fn formatted_call(&mut self, family: Family, format: ExprId, arguments: &[ExprId]) {
        let tree = self.tree;
        let Expr { kind: ExprKind::String(bytes), span, .. } = tree[written(tree, format)] else { return };
        let text = String::from_utf8_lossy(tree[bytes].split(|&it| it == 0).next().unwrap_or_default());
        let is_forwarded =
            |&it: &ExprId| matches!(tree[it].kind, ExprKind::Intrinsic(Intrinsic::ForwardedArguments, _));
        let needs = match needs(family, &text) {
            Ok(needs) if !arguments.iter().any(is_forwarded) => needs,
            Err(Doubt::NoDirective(written)) => {
                let warning = kinds::FORMAT.at(span, format!("`{}` is no directive", written.trim_end()));
                return self.report(warning.help("a percent sign is written `%%`"));
            }
            Err(Doubt::Precision(written)) => {
                let warning =
                    kinds::FORMAT.at(span, format!("`{written}` has a precision, which is only for printing"));
                return self.report(warning.help("leave out the `.` and the digits after it"));
            }
            _ => return,
        };
        for (&(directive, need), &argument) in needs.iter().zip(arguments) {
            if !self.satisfies(tree[argument].ty, need) && !self.is_passed_by_address(tree[argument].ty) {
                self.wrong_argument(family, directive, need, argument);
            }
        }
        if let Some((directive, _)) = needs.get(arguments.len()) {
            self.report(kinds::FORMAT.at(span, format!("no argument is left for `{directive}`")));
        } else if let Some(&extra) = arguments.get(needs.len()) {
            self.report(
                kinds::EXTRA_FORMAT_ARGUMENTS.at(tree[extra].span, "the format has no `%` left for this argument"),
            );
        }
    }

    /// Integers of one size stand in for each other, since they are passed and stored alike.
    fn satisfies(&self, given: Type, need: Need) -> bool {
        let tree = self.tree;
        let is_like = |given, needed, least: u8| match (tree.integer_kind(given), tree.integer_kind(needed)) {
            (Some(given), Some(needed)) => given.bytes().max(least) == needed.bytes().max(least),
            _ => tree.types.are_alike(given, needed),
        };
        match need {
            Need::Value(ty) => is_like(given, ty, IntegerKind::Int.bytes()),
            Need::PointerTo(ty) => tree.pointee(given).is_some_and(|it| tree.is_void(it) || is_like(it, ty, 1)),
            Need::AnyPointer => matches!(tree.kind(given), TypeKind::Pointer(_) | TypeKind::NullPointer),
        }
    }

    fn wrong_argument(&mut self, family: Family, directive: &str, need: Need, argument: ExprId) {
        let tree = self.tree;
        let Expr { ty, span, category, .. } = tree[written(tree, argument)];
        let needed = match need {
            Need::Value(ty) => format!("`{}`", self.type_name(ty)),
            Need::PointerTo(ty) => format!("`{} *`", self.type_name(ty)),
            Need::AnyPointer => "a pointer".to_owned(),
        };
        let warning =
            kinds::FORMAT.at(span, format!("`{directive}` needs {needed}, but this is `{}`", self.type_name(ty)));
        let passed = tree[argument].ty;
        self.report(if family == Family::Scan && tree.is_arithmetic(ty) && category == Category::Lvalue {
            warning.help("to store into a variable, the function needs its address").fix(span.start.span(), "&")
        } else if let ExprKind::AddressOf(array) = tree[written(tree, argument)].kind
            && tree.is_array(tree[array].ty)
        {
            warning.help("an array's name already gives the address of its first element: leave out the `&`")
        } else if family == Family::Print && tree.integer_kind(ty) == Some(IntegerKind::Char) {
            warning.help("the directive for one character is `%c`")
        } else if let Some(suitable) = self.directive_for(family, passed) {
            warning.help(format!("the directive for that type is `{suitable}`"))
        } else {
            warning
        });
    }

    fn directive_for(&self, family: Family, passed: Type) -> Option<&'static str> {
        let is_signed = self.tree.scalar(self.tree.pointee(passed).unwrap_or(passed)).is_some_and(|it| it.is_signed());
        let integers = if is_signed { ["%d", "%ld", "%hd"] } else { ["%u", "%lu", "%hu"] };
        let suits = |&it: &&str| needs(family, it).is_ok_and(|needs| self.satisfies(passed, needs[0].1));
        integers.into_iter().chain(["%f", "%lf", "%Lf", "%s"]).find(suits)
    }
}
