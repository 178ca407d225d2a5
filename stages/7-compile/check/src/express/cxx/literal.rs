//! User-defined literals ([lex.ext]), each of which is a call of an `operator""`, and `NULL`.

use rcc_lex::number::{self, Number};
use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::{Checker, Sought, kinds};

impl Checker<'_> {
    /// `__null`, which is what `NULL` stands for: a null pointer constant with the size of a pointer.
    pub fn gnu_null(&mut self, span: Span) -> ExprId {
        self.rvalue(ExprKind::Integer(0, IntegerSource::Null), Type::LONG, span)
    }

    /// A string literal with this text.
    pub(crate) fn text_constant(&mut self, text: &str, span: Span) -> ExprId {
        let element = self.tree.types.qualify(Type::CHAR, Qualifiers::CONST);
        self.string_of(element, format!("{text}\0").as_bytes(), span)
    }

    /// The call for a number such as `12_km`. `None` for a number that has no such suffix.
    pub(crate) fn user_defined_number(&mut self, spelling: Name, span: Span) -> Option<ExprId> {
        let (digits, suffix) = number::split_user_suffix(self.text(spelling), self.unit.dialect)?;
        let (digits, suffix) = (digits.to_owned(), suffix.to_owned());
        let suffix = self.unit.names.intern(&suffix);
        let mut name = self.literal_operator(suffix, span);
        if name.found.is_empty() && number::read(self.text(spelling)).is_ok() {
            return None;
        }
        let read = number::read(&digits);
        let cooked = match read {
            Ok(Number::Floating(_)) => Type::float(FloatKind::LongDouble),
            _ => Type::integer(IntegerKind::UnsignedLongLong),
        };
        let takes = |is_it: &dyn Fn(Type) -> bool| {
            self.tree[name.found.entities].iter().any(|denotation| match denotation.entity {
                Entity::Global(function) => matches!(*self.parameter_types_of(function), [only] if is_it(only)),
                _ => false,
            })
        };
        let argument = if takes(&|ty| self.tree.are_same(ty, cooked)) {
            let suffix = if self.tree.is_integer(cooked) { "ull" } else { "l" };
            let spelling = self.unit.names.intern(&format!("{digits}{suffix}"));
            Some(self.number(spelling, span))
        } else if takes(&|ty| self.tree.pointee(ty).is_some()) {
            Some(self.text_constant(&digits, span))
        } else if self.tree[name.found.entities].iter().any(|it| matches!(it.entity, Entity::Template(_))) {
            let characters = digits.bytes().map(|it| Argument::Value(Type::CHAR, ArgumentValue::Integer(it.into())));
            name.arguments = Some(self.tree.types.arguments(&characters.collect::<Vec<_>>()));
            None
        } else {
            return Some(self.no_literal_operator(suffix, "this kind of number", span));
        };
        Some(self.literal_call(name, argument.as_slice(), span))
    }

    /// The call for a character or a string, `value`, that is followed by `suffix`.
    pub(crate) fn user_defined_literal(&mut self, value: ExprId, suffix: Name, span: Span) -> ExprId {
        let name = self.literal_operator(suffix, span);
        let (arguments, ty, what) = match self.tree.kind(self.type_of(value)) {
            TypeKind::Array(unit, ArrayLength::Fixed(units)) => {
                let length = self.rvalue(ExprKind::Integer(units - 1, IntegerSource::Implied), Type::SIZE, span);
                (vec![value, length], self.tree.types.pointer(unit), "this kind of string")
            }
            _ => (vec![value], self.type_of(value), "this kind of character"),
        };
        let fits = |denotation: &Denotation| {
            let parameters = self.tree.function_of(denotation.entity).map_or(&[][..], |it| self.parameter_types_of(it));
            parameters.len() == arguments.len() && self.tree.are_same(parameters[0], ty)
        };
        match self.tree[name.found.entities].iter().any(fits) {
            true => self.literal_call(name, &arguments, span),
            false => self.no_literal_operator(suffix, what, span),
        }
    }

    fn literal_operator(&mut self, suffix: Name, span: Span) -> WrittenName {
        let name = Unqualified::Literal(suffix);
        WrittenName { qualifier: None, name, arguments: None, found: self.look_up(name, Sought::Anything), span }
    }

    fn literal_call(&mut self, name: WrittenName, arguments: &[ExprId], span: Span) -> ExprId {
        let name = self.tree.written_names.push(name);
        let callee = self.build(Form::Name(name), span);
        let arguments = self.tree.expression_lists.add(arguments.iter().copied());
        self.build(Form::Call(callee, arguments), span)
    }

    fn no_literal_operator(&mut self, suffix: Name, what: &str, span: Span) -> ExprId {
        let suffix = self.text(suffix);
        let missing = kinds::UNDECLARED.at(span, format!("no `operator\"\"{suffix}` is declared for {what}"));
        let is_the_librarys = !suffix.starts_with('_');
        self.fail(match is_the_librarys {
            true => missing.help("the library's suffixes need their header and `using namespace std::literals;`"),
            false => missing,
        })
    }
}
