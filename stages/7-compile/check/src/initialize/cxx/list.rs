//! List-initialization ([dcl.init.list]).

use rcc_dialect::Standard;
use rcc_source::List;
use rcc_tree::*;

use super::{Destination, Manner};
use crate::convert::Latitude;
use crate::overload::Subject;
use crate::{Checker, kinds};

impl Checker<'_> {
    /// The cases of [dcl.init.list]p3.
    pub(crate) fn list_initialize(&mut self, to: Destination, list: ExprId, elements: List<ExprId>) -> ExprId {
        if self.tree[elements].iter().any(|&element| self.is_faulty(element)) {
            return self.error_node(to.span);
        }
        let only = self.only_expression(elements);
        match self.tree.kind(to.ty) {
            TypeKind::Reference(referee, kind) => self.bind_to_list(to, referee, kind, list, elements),
            TypeKind::Array(..) => match only.filter(|&only| self.is_string_for(to.ty, only)) {
                Some(string) => self.initialize_array_from(to, string),
                None => self.initialize_aggregate(to.ty, elements, self.span_of(list)),
            },
            TypeKind::Record(_) if !self.require_complete(to.ty, to.span, "this object") => self.error_node(to.span),
            TypeKind::Record(class) => {
                let is_aggregate = self.tree.class_is(class, ClassFlags::AGGREGATE);
                let copied = only.filter(|&only| self.is_kind_of(self.type_of(only), class, to.span));
                match (copied, self.initializer_list_element(to.ty)) {
                    (Some(only), element) if is_aggregate || element.is_some() => self.initialize_from(to, only),
                    (_, Some(element)) => self.make_initializer_list(to, class, element, elements),
                    _ if is_aggregate => self.initialize_aggregate(to.ty, elements, self.span_of(list)),
                    _ => self.construct_from_list(to, class, list, elements),
                }
            }
            _ if elements.is_empty() => self.value_initialize(to),
            TypeKind::Vector(vector) if only.is_none_or(|only| self.tree.vector(self.type_of(only)).is_none()) => {
                self.vector_from_list(to, vector, elements)
            }
            _ => self.scalar_from_list(to, list, elements),
        }
    }

    /// An initializer in braces, which may not narrow its value.
    pub(super) fn initialize_element(&mut self, to: Destination, element: ExprId) -> ExprId {
        let value = self.initialize_from(to, element);
        self.check_narrowing(element, value);
        value
    }

    fn bind_to_list(
        &mut self,
        to: Destination,
        referee: Type,
        kind: ReferenceKind,
        list: ExprId,
        elements: List<ExprId>,
    ) -> ExprId {
        let needs_lvalue = kind == ReferenceKind::Lvalue && !referee.is(Qualifiers::CONST);
        match self.only_expression(elements) {
            Some(only) if needs_lvalue || self.is_reference_related(referee, self.type_of(only), to.span) => {
                self.initialize_from(to, only)
            }
            _ if needs_lvalue => self.no_conversion(list, to),
            _ => {
                let temporary = self.list_initialize(Destination { ty: referee, ..to }, list, elements);
                self.bind_reference(to.ty, temporary)
            }
        }
    }

    /// GNU's vectors are initialized as arrays are.
    fn vector_from_list(&mut self, to: Destination, vector: Vector, elements: List<ExprId>) -> ExprId {
        if elements.len() as u64 > vector.lanes.into() {
            let message = format!("{} has only {} elements", self.quoted(to.ty), vector.lanes);
            return self.fail(kinds::BAD_INITIALIZER.at(to.span, message));
        }
        let (ty, size) = (vector.element, self.tree.size(vector.element));
        let part = |index: usize| {
            let value = self.initialize_element(Destination::part(ty, to.span), self.tree[elements][index]);
            Part { offset: index as u64 * size, ty, value: PartValue::Value(value) }
        };
        let parts: Vec<Part> = (0..elements.len()).map(part).collect();
        let parts = self.tree.parts.add(parts);
        self.rvalue(ExprKind::Aggregate(parts), to.ty.unqualified(), to.span)
    }

    fn scalar_from_list(&mut self, to: Destination, list: ExprId, elements: List<ExprId>) -> ExprId {
        match (self.tree.kind(to.ty), self.only_expression(elements), &self.tree[elements]) {
            (TypeKind::Error, ..) => self.error_node(to.span),
            // GNU C++ takes the two parts of a complex number.
            (TypeKind::Complex(part), _, &[real, imaginary]) => {
                let [real, imaginary] =
                    [real, imaginary].map(|it| self.initialize_element(Destination::part(part, to.span), it));
                self.rvalue(ExprKind::Complex { real, imaginary }, to.ty.unqualified(), to.span)
            }
            // [dcl.init.list]p3.7: `std::byte{42}`
            (TypeKind::Enum(id), Some(only), _)
                if to.manner == Manner::Direct
                    && (self.tree[id].has_fixed_base || self.tree[id].is_scoped)
                    && self.has(Standard::Cxx17)
                    && self.tree.is_arithmetic(self.type_of(only))
                    && !self.tree.types.are_alike(self.type_of(only), to.ty) =>
            {
                let number = self.initialize_element(Destination { ty: Type::integer(self.tree[id].base), ..to }, only);
                self.convert(number, to.ty, Cause::Cast)
            }
            (_, Some(only), _) => self.initialize_element(to, only),
            (_, None, elements) => {
                let fault = if elements.len() > 1 { "takes only one value" } else { "takes only one pair of braces" };
                let message = format!("{} is not a class or an array, so it {fault}", self.quoted(to.ty));
                self.fail(kinds::BAD_INITIALIZER.at(self.span_of(list), message))
            }
        }
    }

    fn construct_from_list(
        &mut self,
        to: Destination,
        class: RecordId,
        list: ExprId,
        elements: List<ExprId>,
    ) -> ExprId {
        if let Some(&designated) =
            self.tree[elements].iter().find(|&&it| matches!(self.tree[it].kind, ExprKind::Designated(..)))
        {
            let message = format!("{} is not an aggregate, so its members cannot be designated", self.quoted(to.ty));
            return self.fail(kinds::BAD_INITIALIZER.at(self.span_of(designated), message));
        }
        let copying = if to.manner == Manner::Direct { Latitude::Explicit } else { Latitude::Implicit };
        let contest = self.list_contest(class, list, elements, copying, to.span);
        // As in GCC, `T{T()}` copies nothing unless a constructor takes the list.
        if let &[only] = &contest.operands[..]
            && only != list
            && self.is_recipe_for(only, class)
        {
            return only;
        }
        let Some(index) = self.decide(&contest, Subject::Constructor(to.ty)) else { return self.error_node(to.span) };
        if let Some(function) = contest.viable[index].selected().map(|it| it.chosen.function)
            && to.manner == Manner::Copy
            && self.tree[function].function.is(FunctionFlags::EXPLICIT)
        {
            let message = format!(
                "{} is `explicit`, so the class's name must stand before the braces",
                self.quoted_entity(Entity::Global(function))
            );
            return self.fail(
                kinds::BAD_INITIALIZER.at(self.span_of(list), message).note(self.tree[function].span, "declared here"),
            );
        }
        let constructed = self.construct_by(class, &contest, index);
        if let ExprKind::Construct { arguments, .. } = self.tree[constructed].kind {
            for (index, &element) in contest.operands.iter().enumerate() {
                self.check_narrowing(element, self.tree[arguments][index]);
            }
        }
        if contest.operands.is_empty() { self.zeroed_first(constructed) } else { constructed }
    }

    /// `E`, if `ty` is `std::initializer_list<E>`, dependent or not.
    pub fn initializer_list_element(&self, ty: Type) -> Option<Type> {
        let (template, arguments) = match self.tree.kind(ty) {
            TypeKind::Record(class) => {
                self.tree[class].identity.specialization.map(|it| (it.template, it.arguments))?
            }
            TypeKind::Specialization(TemplateName::Template(template), arguments) => (template, arguments),
            _ => return None,
        };
        let Template { name, owner, .. } = self.tree[template];
        let [Argument::Type(element)] = self.tree[arguments] else { return None };
        let is_standard = || {
            let mut homes =
                self.tree.owners(owner).filter(|&it| !matches!(it, Owner::Namespace(id) if self.tree[id].is_inline));
            matches!((homes.next(), homes.next()), (Some(Owner::Namespace(home)), Some(Owner::GLOBAL))
                if self.tree[home].name.is_some_and(|name| self.text(name) == "std"))
        };
        (self.text(name) == "initializer_list" && is_standard()).then_some(element)
    }

    /// [dcl.init.list]p5: the object holds the address and the length of a temporary array.
    fn make_initializer_list(
        &mut self,
        to: Destination,
        class: RecordId,
        element: Type,
        elements: List<ExprId>,
    ) -> ExprId {
        let span = to.span;
        let (start, length) = match self.tree[self.tree[class].fields] {
            [start, length]
                if self.tree.pointee(self.tree[start].ty).is_some() && self.tree.is_integer(self.tree[length].ty) =>
            {
                (start, length)
            }
            _ => {
                return self.fail(
                    kinds::BAD_INITIALIZER.at(span, "`std::initializer_list` must hold a pointer and then a length"),
                );
            }
        };
        if elements.is_empty() {
            return self.rvalue(ExprKind::Zero(None), to.ty.unqualified(), span);
        }
        let element = self.tree.types.qualify(element, Qualifiers::CONST);
        let array = self.tree.types.array(element, ArrayLength::Fixed(elements.len() as u64));
        let parts: Vec<Initialization> = (0..elements.len())
            .map(|index| {
                let given = self.tree[elements][index];
                let value = self.initialize_element(Destination::part(element, self.span_of(given)), given);
                Initialization { subobject: Subobject::Element(index as u64), value }
            })
            .collect();
        let array = self.elements_node(array, parts, None, span);
        let array = self.materialize(array);
        let count =
            self.rvalue(ExprKind::Integer(elements.len() as u64, IntegerSource::Implied), self.tree[length].ty, span);
        let parts = [(start, self.value(array)), (length, count)];
        let parts = parts.map(|(field, value)| Initialization { subobject: Subobject::Field(field), value });
        self.elements_node(to.ty.unqualified(), parts.into(), None, span)
    }
}
