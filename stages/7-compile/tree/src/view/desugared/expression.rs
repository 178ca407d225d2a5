//! Expressions, with each conversion as a cast and each overloaded operator as the call that it is.

use rcc_source::List;

use super::{Listing, Mortal};
use crate::view::literal;
use crate::*;

/// A deeper operand is left out, as no line could show it.
const DEEPEST: usize = 100;

/// How tightly an expression holds together, from loose to tight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Comma,
    Assignment,
    Logical,
    Bitwise,
    Comparison,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

fn binding_of(op: BinaryOp) -> Binding {
    match op {
        BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder => Binding::Product,
        BinaryOp::Add | BinaryOp::Subtract => Binding::Sum,
        BinaryOp::And | BinaryOp::Xor | BinaryOp::Or => Binding::Bitwise,
        _ if op.is_shift() => Binding::Shift,
        _ => Binding::Comparison,
    }
}

type Written = (String, Binding);

impl Listing<'_> {
    /// `expr`, where an argument or an initializer may stand.
    pub(super) fn operand(&mut self, expr: ExprId) -> String {
        self.bound(expr, |binding| binding > Binding::Comma)
    }

    fn at_least(&mut self, expr: ExprId, needed: Binding) -> String {
        self.bound(expr, |binding| binding >= needed)
    }

    /// `expr`, in parentheses unless its binding `suffices`.
    fn bound(&mut self, expr: ExprId, suffices: impl Fn(Binding) -> bool) -> String {
        let (text, binding) = self.written(expr);
        if suffices(binding) { text } else { format!("({text})") }
    }

    fn written(&mut self, expr: ExprId) -> Written {
        self.nesting += 1;
        let node = self.tree[expr];
        let written = match self.nesting > DEEPEST {
            true => ("…".to_owned(), Binding::Postfix),
            false => self.operation(node).unwrap_or_else(|| (self.primary(node), Binding::Postfix)),
        };
        self.nesting -= 1;
        written
    }

    /// The nodes that may need parentheses, and those that show only their operand.
    fn operation(&mut self, node: Expr) -> Option<Written> {
        let is_reference = |ty| self.tree.referee(ty).is_some();
        let sign = |direction| if direction == Direction::Up { "+" } else { "-" };
        Some(match node.kind {
            ExprKind::AddressOf(object) if is_reference(node.ty) => self.written(object),
            ExprKind::Dereference(reference) if is_reference(self.tree[reference].ty) => self.written(reference),
            ExprKind::RightToLeft(inner) | ExprKind::DefaultMember(inner) | ExprKind::Zero(Some(inner)) => {
                self.written(inner)
            }
            ExprKind::Convert(conversion, operand) => self.conversion(node, conversion, operand),
            ExprKind::Materialize(value, lifetime) => self.temporary(value, lifetime),
            ExprKind::AddressOf(object) => self.prefixed("&", object),
            ExprKind::Dereference(pointer) => self.prefixed("*", pointer),
            ExprKind::Unary(op, operand) => self.prefixed(op.spelling(), operand),
            ExprKind::Step { direction, yields: Yields::New, target } => self.prefixed(direction.spelling(), target),
            ExprKind::Binary(op, left, right) => self.infix(left, op.spelling(), right, binding_of(op)),
            ExprKind::Offset { direction, pointer, index } => self.infix(pointer, sign(direction), index, Binding::Sum),
            ExprKind::Distance(left, right) => self.infix(left, "-", right, Binding::Sum),
            ExprKind::Logical(op, left, right) => self.infix(left, op.spelling(), right, Binding::Logical),
            ExprKind::Assign { target, value } => self.infix(target, "=", value, Binding::Assignment),
            ExprKind::Update { op, target, value, .. } => {
                self.infix(target, &format!("{}=", op.spelling()), value, Binding::Assignment)
            }
            ExprKind::Comma(left, right) => {
                (format!("{}, {}", self.operand(left), self.operand(right)), Binding::Comma)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|it| self.at_least(it, Binding::Logical));
                (format!("{condition} ? {then} : {otherwise}"), Binding::Assignment)
            }
            ExprKind::Throw(Some(value)) => (format!("throw {}", self.operand(value)), Binding::Assignment),
            ExprKind::New(allocation) => (self.allocation(self.tree[allocation]), Binding::Prefix),
            ExprKind::Delete(Deallocation { pointer, multiplicity, .. }) => {
                self.prefixed(if multiplicity == Multiplicity::Array { "delete[] " } else { "delete " }, pointer)
            }
            _ => return None,
        })
    }

    fn prefixed(&mut self, operator: &str, operand: ExprId) -> Written {
        (format!("{operator}{}", self.at_least(operand, Binding::Prefix)), Binding::Prefix)
    }

    /// Operators that differ in precedence but share a binding here, such as `&` and `|`, keep their parentheses.
    fn infix(&mut self, left: ExprId, operator: &str, right: ExprId, own: Binding) -> Written {
        let chains = matches!(own, Binding::Shift | Binding::Sum | Binding::Product);
        let left = self.bound(left, |binding| binding > own || (chains && binding == own));
        let right = self.bound(right, |binding| binding > own || (own == Binding::Assignment && binding == own));
        (format!("{left} {operator} {right}"), own)
    }

    fn conversion(&mut self, node: Expr, conversion: Conversion, operand: ExprId) -> Written {
        let (name, from) = (self.type_name(node.ty), self.tree[operand]);
        let cast = match (conversion, node.category) {
            (Conversion::Load | Conversion::ArrayDecay | Conversion::FunctionDecay | Conversion::Discard, _)
            | (Conversion::Value(Cause::Index), _) => return self.written(operand),
            (Conversion::Relabel, Category::Xvalue) if from.category == Category::Lvalue => {
                format!("static_cast<{name} &&>")
            }
            (Conversion::Relabel | Conversion::Value(_), _) if self.only_adds_qualifiers(from.ty, node.ty) => {
                return self.written(operand);
            }
            (Conversion::Reinterpret, _) => format!("reinterpret_cast<{name}>"),
            (Conversion::Relabel, _) => format!("reinterpret_cast<{name} &>"),
            (_, Category::Rvalue) => format!("static_cast<{name}>"),
            _ => format!("static_cast<{name} &>"),
        };
        (format!("{cast}({})", self.operand(operand)), Binding::Postfix)
    }

    fn only_adds_qualifiers(&self, from: Type, to: Type) -> bool {
        let (from, to) = self.tree.pointee(from).zip(self.tree.pointee(to)).unwrap_or((from, to));
        self.tree.types.are_alike(self.tree.innermost_element(from), self.tree.innermost_element(to))
    }

    /// A temporary gets a name if its destructor will need one.
    fn temporary(&mut self, value: ExprId, lifetime: Lifetime) -> Written {
        let ty = self.tree[value].ty;
        if self.tree.destructor(ty).is_none() {
            return self.written(value);
        }
        let value = self.operand(value);
        self.made += 1;
        let name = format!("__temp{}", self.made);
        let text = format!("({name} = {value})");
        self.temporaries.push((Mortal { name, ty }, lifetime));
        (text, Binding::Postfix)
    }

    fn primary(&mut self, node: Expr) -> String {
        let (tree, names) = (self.tree, &self.unit.names);
        match node.kind {
            ExprKind::Integer(bits, source) => self.integer(bits, source, node),
            ExprKind::Float(id) => literal::float(tree, tree[id], &node, &self.unit.sources),
            ExprKind::String(bytes) => literal::string(tree, &tree[bytes], node.ty),
            ExprKind::This => "this".to_owned(),
            ExprKind::Local(local) => self.local_name(local).to_owned(),
            ExprKind::Global(global) => tree.function_name(global, names),
            ExprKind::Enumerator(id) => tree.entity_name(Entity::Enumerator(id), names),
            ExprKind::Member { record, field } if tree[field].name.is_none() => self.at_least(record, Binding::Postfix),
            ExprKind::Member { record, field } => {
                format!("{}{}", self.before_member(record), self.name(tree[field].name))
            }
            ExprKind::MemberThrough { object, pointer } => {
                format!("({}*{})", self.before_member(object), self.at_least(pointer, Binding::Prefix))
            }
            ExprKind::Subscript { pointer, index } => {
                format!("{}[{}]", self.at_least(pointer, Binding::Postfix), self.operand(index))
            }
            ExprKind::Step { direction, target, .. } => self.at_least(target, Binding::Postfix) + direction.spelling(),
            ExprKind::Call { callee, arguments } => {
                self.at_least(callee, Binding::Postfix) + &self.arguments(None, arguments)
            }
            ExprKind::MemberCall { object, method, arguments } => self.member_call(object, method, arguments),
            ExprKind::Construct { arguments, .. } => {
                self.type_name(node.ty.unqualified()) + &self.arguments(None, arguments)
            }
            ExprKind::Zero(_) => format!("{}{{}}", self.type_name(node.ty.unqualified())),
            ExprKind::Uninitialized => self.type_name(node.ty.unqualified()),
            ExprKind::Elements { parts, rest } => self.elements(node.ty, parts, rest),
            ExprKind::CopyElements { source, .. } => self.at_least(source, Binding::Postfix),
            ExprKind::DynamicCast(operand) => {
                let reference = if node.category == Category::Rvalue { "" } else { " &" };
                format!("dynamic_cast<{}{reference}>({})", self.type_name(node.ty), self.operand(operand))
            }
            ExprKind::TypeInfo(ty) => format!("typeid({})", self.type_name(ty)),
            _ => self.source_text(node),
        }
    }

    fn source_text(&self, node: Expr) -> String {
        let text = self.unit.sources.text(self.unit.sources.in_file(node.span));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn integer(&self, bits: u64, source: IntegerSource, node: Expr) -> String {
        match (source, self.tree.kind(node.ty), literal::character(bits)) {
            (IntegerSource::Null, ..) => "NULL".to_owned(),
            (_, TypeKind::Integer(IntegerKind::Char), Some(character)) => character,
            (_, TypeKind::Integer(IntegerKind::Bool), _) => (bits != 0).to_string(),
            (_, TypeKind::Enum(_), _) => {
                let value = ArgumentValue::Integer(self.tree.scalar(node.ty).map_or(0, |it| it.wrap(bits.into())));
                self.tree.argument_name(Argument::Value(node.ty, value), &self.unit.names)
            }
            _ => literal::integer(self.tree, bits.into(), node.ty),
        }
    }

    /// `object.` or `pointer->`
    fn before_member(&mut self, object: ExprId) -> String {
        match self.tree[object].kind {
            ExprKind::Member { record, field } if self.tree[field].name.is_none() => self.before_member(record),
            ExprKind::Dereference(pointer) if self.tree.pointee(self.tree[pointer].ty).is_some() => {
                self.at_least(pointer, Binding::Postfix) + "->"
            }
            _ => self.at_least(object, Binding::Postfix) + ".",
        }
    }

    fn arguments(&mut self, this: Option<ExprId>, list: List<ExprId>) -> String {
        let all = this.into_iter().chain(self.tree[list].iter().copied());
        format!("({})", all.map(|argument| self.operand(argument)).collect::<Vec<_>>().join(", "))
    }

    /// The object is an argument like the others.
    fn member_call(&mut self, object: ExprId, method: Method, arguments: List<ExprId>) -> String {
        let function = match method {
            Method::Direct(function) => self.tree.function_name(function, &self.unit.names),
            Method::Virtual(function) => format!("__vptr[{}]", self.tree.function_name(function, &self.unit.names)),
            Method::Pointer(pointer) => format!("(*{})", self.at_least(pointer, Binding::Prefix)),
        };
        function + &self.arguments(Some(object), arguments)
    }

    fn elements(&mut self, ty: Type, parts: List<Initialization>, rest: Option<ExprId>) -> String {
        const MOST_SHOWN: usize = 16;
        let tree = self.tree;
        let mut texts: Vec<String> = Vec::new();
        for part in tree[parts].iter().take(MOST_SHOWN) {
            let value = self.operand(part.value);
            texts.push(match part.subobject {
                Subobject::Field(field) if tree[field].name.is_some() => {
                    format!(".{} = {value}", self.name(tree[field].name))
                }
                _ => value,
            });
        }
        texts.extend(if parts.len() > MOST_SHOWN {
            Some("…".to_owned())
        } else {
            rest.map(|it| self.operand(it) + "…")
        });
        let name = if tree.is_array(ty) { String::new() } else { self.type_name(ty.unqualified()) };
        format!("{name}{{{}}}", texts.join(", "))
    }

    /// [expr.new]: a call that finds memory, and then an initialization there.
    fn allocation(&mut self, allocation: Allocation) -> String {
        let length = allocation.length.map(|length| format!(" * {}", self.at_least(length, Binding::Prefix)));
        let size = format!("sizeof({}){}", self.type_name(allocation.ty), length.unwrap_or_default());
        let placement: String =
            self.tree[allocation.placement].iter().map(|&it| format!(", {}", self.operand(it))).collect();
        let allocator = self.tree.function_name(allocation.allocator, &self.unit.names);
        let value = self.operand(allocation.initializer);
        let is_bare = self.tree.is_scalar(allocation.ty)
            && allocation.length.is_none()
            && !matches!(self.tree[allocation.initializer].kind, ExprKind::Uninitialized | ExprKind::Zero(_));
        let value = if is_bare { format!("{}({value})", self.type_name(allocation.ty)) } else { value };
        format!("new ({allocator}({size}{placement})) {value}")
    }
}
