//! The rows of expressions and initializers in the `ast` view.

use rcc_view::{Row, Style};

use super::ast::{Node, Outline};
use super::{coverage, designator, intrinsic, literal};
use crate::*;

impl Outline<'_> {
    pub(super) fn expression(&mut self, row: Row, id: ExprId) -> Row {
        let expr = &self.tree[id];
        let row = self.describe(row.at(expr.span), id);
        if expr.ty == Type::UNRESOLVED {
            return row;
        }
        let row = self.typed(row, expr.ty);
        match expr.category {
            Category::Lvalue if self.tree.signature(expr.ty).is_none() => row.word(Style::Faint, "lvalue"),
            Category::Xvalue => row.word(Style::Faint, "xvalue"),
            _ => row,
        }
    }

    fn describe(&mut self, row: Row, id: ExprId) -> Row {
        let (tree, expr) = (self.tree, &self.tree[id]);
        let keyword = Style::Keyword;
        match expr.kind {
            ExprKind::Error => row.word(Style::Bad, "error"),
            ExprKind::Integer(bits, source) => self.integer(row, bits, source, expr.ty),
            ExprKind::Float(id) => row.word(Style::Value, literal::float(tree, tree[id], expr, &self.unit.sources)),
            ExprKind::String(bytes) => row.word(Style::Value, literal::string(tree, &tree[bytes], expr.ty)),
            ExprKind::NullPointer => row.word(Style::Value, "nullptr"),
            ExprKind::Local(id) if tree[id].name.is_none() => row.word(Style::Faint, "<temporary>"),
            ExprKind::Local(id) => self.named(row, tree[id].name),
            ExprKind::Global(id) => match (tree[id].name, tree[id].definition) {
                (None, Definition::Object { initializer, .. }) => {
                    self.operator(row, "static compound literal", [initializer])
                }
                (Some(_), _) if tree.language == rcc_dialect::Language::Cxx => self.entity(row, Entity::Global(id)),
                (name, _) => self.named(row, name),
            },
            ExprKind::Enumerator(id) => self.enumerator(row, id).at(expr.span),
            ExprKind::LabelAddress(label) => self.label(row, "&&", label),
            ExprKind::Convert(conversion, operand) => self.conversion(row, conversion, operand),
            ExprKind::Complex { real, imaginary } => self.operator(row, "complex", [real, imaginary]),
            ExprKind::Unary(op, operand) => self.operator(row, op.spelling(), [operand]),
            ExprKind::ComplexPart(ComplexPart::Real, operand) => self.operator(row, "__real__", [operand]),
            ExprKind::ComplexPart(ComplexPart::Imaginary, operand) => self.operator(row, "__imag__", [operand]),
            ExprKind::AddressOf(operand) if tree.referee(expr.ty).is_some() => {
                self.operator(row, "bind a reference to", [operand])
            }
            ExprKind::Dereference(operand) if tree.referee(tree[operand].ty).is_some() => {
                self.operator(row, "through a reference", [operand])
            }
            ExprKind::AddressOf(operand) => self.operator(row, "address of", [operand]),
            ExprKind::Dereference(operand) => self.operator(row, "dereference", [operand]),
            ExprKind::Subscript { pointer, index } => self.operator(row, "subscript", [pointer, index]),
            ExprKind::Member { record, field } => {
                let row = self.operator(row, "member", [record]);
                self.named(row, tree[field].name)
            }
            ExprKind::Binary(op, left, right) => self.operator(row, op.spelling(), [left, right]),
            ExprKind::Offset { direction, pointer, index } => {
                let sign = if direction == Direction::Up { "+" } else { "-" };
                self.operator(row, sign, [pointer, index]).because(self.stride(pointer))
            }
            ExprKind::Distance(left, right) => self.operator(row, "-", [left, right]).because(self.stride(left)),
            ExprKind::Logical(op, left, right) => self.operator(row, op.spelling(), [left, right]),
            ExprKind::Conditional { condition, then, otherwise } => {
                for (role, operand) in [("condition", condition), ("then", then), ("else", otherwise)] {
                    self.child_as(role, Node::Expression(operand));
                }
                row.word(keyword, "operator ?:")
            }
            ExprKind::OrElse(first, second) => self.operator(row, "?:", [first, second]),
            ExprKind::Comma(left, right) => self.operator(row, ",", [left, right]),
            ExprKind::Assign { target, value } => self.operator(row, "=", [target, value]),
            ExprKind::Update { op, target, value, computed_in } => {
                let row = self.operator(row, &format!("{}=", op.spelling()), [target, value]);
                match tree.types.are_alike(computed_in, expr.ty) {
                    true => row,
                    false => row.because(format!("computed in `{}`, and converted back", self.type_name(computed_in))),
                }
            }
            ExprKind::Step { direction, yields, target } => {
                let place = if yields == Yields::Old { "postfix" } else { "prefix" };
                let sign = if direction == Direction::Up { "++" } else { "--" };
                self.operator(row, &format!("{place} {sign}"), [target])
            }
            ExprKind::Call { callee, arguments } => {
                self.operator(row, "call", [callee].into_iter().chain(tree[arguments].iter().copied()))
            }
            ExprKind::Intrinsic(which, arguments) => self
                .operator(row, "builtin", tree[arguments].iter().copied())
                .word(Style::Name, intrinsic::describe(which)),
            ExprKind::VariableSize(ty) => {
                row.word(keyword, "sizeof").word(Style::Type, self.type_name(ty)).because("computed at run time")
            }
            ExprKind::Aggregate(parts) => {
                self.children(tree[parts].iter().map(|&part| Node::Part(expr.ty, part)));
                let row = row.word(keyword, "initializer list");
                let is_complete = coverage::is_complete(tree, expr.ty, &tree[parts]);
                if is_complete { row } else { row.because("whatever it leaves out is zero") }
            }
            ExprKind::CompoundLiteral { initializer, .. } => self.operator(row, "compound literal", [initializer]),
            ExprKind::Statements { statements, value } => {
                self.children(tree[statements].iter().copied().map(Node::Statement));
                self.child_as("value", value.map(Node::Expression));
                row.word(keyword, "statement expression")
            }
            _ => self.cxx_expression(row, id),
        }
    }

    pub(super) fn operator(&mut self, row: Row, name: &str, operands: impl IntoIterator<Item = ExprId>) -> Row {
        self.operands(operands);
        let is_symbol = name.starts_with(|first: char| first.is_ascii_punctuation() && first != '_');
        if is_symbol { row.word(Style::Keyword, "operator") } else { row }.word(Style::Keyword, name)
    }

    fn integer(&self, row: Row, bits: u64, source: IntegerSource, ty: Type) -> Row {
        let row = row.word(Style::Value, literal::integer(self.tree, bits.into(), ty));
        match source {
            IntegerSource::Literal => row,
            IntegerSource::Character => {
                literal::character(bits).into_iter().fold(row, |row, it| row.word(Style::Faint, it))
            }
            IntegerSource::SizeOf => row.because("`sizeof` is answered at compile time"),
            IntegerSource::AlignOf => row.because("`_Alignof` is answered at compile time"),
            IntegerSource::OffsetOf => row.because("`offsetof` is answered at compile time"),
            IntegerSource::Builtin => row.because("the builtin is answered at compile time"),
            IntegerSource::Null => row.because("`NULL`"),
            IntegerSource::Constant => row.because("a constant's name stands for its value"),
            IntegerSource::Evaluation => row.because("true only in a constant expression"),
            IntegerSource::Width => row.because("arithmetic on a wide bit-field wraps at its width"),
            IntegerSource::Implied => row.because("the language supplies it"),
        }
    }

    fn conversion(&mut self, row: Row, conversion: Conversion, operand: ExprId) -> Row {
        let (name, reason) = match conversion {
            Conversion::Value(Cause::Cast) => return self.operator(row, "cast", [operand]),
            Conversion::Discard => return self.operator(row, "discard", [operand]),
            Conversion::Load => ("load", "the lvalue is read"),
            Conversion::ArrayDecay => ("decay", "an array becomes a pointer to its first element"),
            Conversion::FunctionDecay => ("decay", "a function becomes a pointer to it"),
            Conversion::Value(Cause::IntegerPromotion) => ("convert", "integer promotion"),
            Conversion::Value(Cause::CommonType) => ("convert", "the operands are brought to a common type"),
            Conversion::Value(Cause::Assignment) => ("convert", "to the destination's type, as by assignment"),
            Conversion::Value(Cause::DefaultArgument) => ("convert", "default argument promotion"),
            Conversion::Value(Cause::Index) => ("convert", "indices and lengths are as wide as a pointer"),
            Conversion::ToDerived => return self.operator(row, "cast to a derived class", [operand]),
            Conversion::Reinterpret => return self.operator(row, "reinterpret_cast", [operand]),
            Conversion::ToBase => ("convert", "a derived class converts to its base"),
            Conversion::Relabel => ("relabel", "the same object, with another type or category"),
        };
        self.operator(row.word(Style::Faint, "implicit"), name, [operand]).because(reason)
    }

    fn stride(&self, pointer: ExprId) -> String {
        let element = self.tree.pointee(self.tree[pointer].ty).filter(|&ty| !self.tree.has_variable_size(ty));
        match element.map(|ty| self.tree.size(ty)) {
            Some(size) => format!("counts in {size}-byte elements"),
            None => "counts in elements of a size known at run time".to_owned(),
        }
    }

    pub(super) fn part(&mut self, row: Row, whole: Type, part: Part) -> Row {
        let path = designator::of(self.tree, &self.unit.names, whole, &part);
        let row = if path.is_empty() { row } else { row.word(Style::Name, path).word(Style::Plain, '=') };
        match part.value {
            PartValue::Value(value) | PartValue::BitField(value, _) | PartValue::String(value) => {
                self.expression(row, value)
            }
            PartValue::Zero => {
                self.typed(row.word(Style::Value, "{}"), part.ty).because("earlier values are overridden")
            }
        }
    }
}
