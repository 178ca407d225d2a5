//! C++'s compound types, with the rules for building them ([dcl.meaning]). Each takes dependent types too.

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, kinds};

impl Checker<'_> {
    fn no_such_type(&mut self, what: &str, part: Type, span: Span) -> Type {
        if self.tree.is_error(part) {
            return part;
        }
        self.fail_type(kinds::BAD_DECLARATOR.at(span, format!("there cannot be {what} {}", self.quoted(part))))
    }

    /// [dcl.fct]: one with `const` or `&` after its parameters, which only a member function can have.
    pub fn is_qualified_function(&self, ty: Type) -> bool {
        self.tree.signature(ty).is_some_and(|it| !it.suffix.qualifiers.is_empty() || it.suffix.reference.is_some())
    }

    pub fn pointer_to(&mut self, pointee: Type, span: Span) -> Type {
        if self.tree.referee(pointee).is_some() || self.is_qualified_function(pointee) || self.tree.is_error(pointee) {
            return self.no_such_type("a pointer to", pointee, span);
        }
        let pointer = self.tree.types.pointer(pointee);
        self.within_extent_limits(pointer, span)
    }

    pub fn reference_to(&mut self, referee: Type, kind: ReferenceKind, span: Span) -> Type {
        if self.tree.is_void(referee) || self.is_qualified_function(referee) || self.tree.is_error(referee) {
            return self.no_such_type("a reference to", referee, span);
        }
        self.tree.types.reference(referee, kind)
    }

    pub fn member_pointer_to(&mut self, class: Type, member: Type, span: Span) -> Type {
        if self.tree.record_of(class).is_none() && !self.tree.is_dependent(class) {
            return self.no_such_type("a pointer to a member of", class, span);
        }
        if self.tree.is_void(member) || self.tree.referee(member).is_some() || self.tree.is_error(member) {
            return self.no_such_type("a pointer to a member of type", member, span);
        }
        self.tree.types.intern(TypeKind::MemberPointer { class: class.unqualified(), member })
    }

    /// `element[length]`, where the length is a constant or dependent. For a known length there is `array_of`. In a block
    /// GNU C++ takes any length, which is evaluated on the spot.
    pub fn array_with_length(&mut self, element: Type, length: ExprId, span: Span) -> Type {
        let may_vary = self.function.is_some() && self.scopes.is_in_block() && !self.is_in_trial();
        let may_vary = may_vary && self.scopes.kind() != crate::ScopeKind::Prototype;
        let value = self
            .settled(length)
            .map(|it| self.outside_template(|checker| checker.contextual_value(it, Tree::is_unscoped_integer)));
        let length = match value {
            Some(value) if self.is_faulty(value) => None,
            Some(value) if !self.tree.is_unscoped_integer(self.type_of(value)) => {
                let message = format!(
                    "an array's length must be an integer, but this has type {}",
                    self.quoted(self.type_of(value))
                );
                return self.fail_type(kinds::BAD_ARRAY.at(span, message));
            }
            Some(value) if !may_vary || self.known_number(value).is_some() => {
                self.integer_constant(value, "an array's length").and_then(|it| self.fixed_length(it, span))
            }
            Some(value) if !self.is_in_template() => {
                self.extension(span, "a variable length array");
                let length = self.convert(value, Type::SIZE, Cause::Index);
                let (variable, assignment) = self.save(length);
                self.evaluate_lengths(Some(assignment));
                Some(ArrayLength::Variable(variable))
            }
            _ => {
                let term = self.term(length);
                Some(ArrayLength::Dependent(Term { dependence: term.dependence | Dependence::TEMPLATE, ..term }))
            }
        };
        length.map_or(Type::ERROR, |length| self.array_of(element, length, span))
    }

    /// [dcl.array]. The element may be a class that is not yet complete.
    pub(crate) fn cxx_array_of(&mut self, element: Type, length: ArrayLength, span: Span) -> Type {
        use TypeKind::*;
        if matches!(
            self.tree.kind(element),
            Error | Void | Function(_) | Reference(..) | Array(_, ArrayLength::Unknown) | Placeholder(_)
        ) {
            return self.no_such_type("an array of", element, span);
        }
        if length == ArrayLength::Fixed(0) && self.is_in_trial() {
            return self.fail_type(kinds::BAD_ARRAY.at(span, "an array cannot have the length zero"));
        }
        let array = self.tree.types.array(element, length);
        self.within_size_limit(array, span)
    }

    /// The type of a parameter that is declared as `ty`: an array or a function is a pointer. It keeps its qualifiers.
    pub fn parameter_type(&mut self, ty: Type, span: Span) -> Type {
        match self.tree.kind(ty) {
            TypeKind::Array(element, _) => self.tree.types.pointer(element),
            TypeKind::Function(_) => self.pointer_to(ty, span),
            TypeKind::Void => self.no_such_type("a parameter of type", ty, span),
            TypeKind::Expansion(pattern) => {
                let pattern = self.parameter_type(pattern, span);
                self.tree.types.intern(TypeKind::Expansion(pattern))
            }
            _ => ty,
        }
    }

    /// Adjusts the parameters, and checks them and the result.
    pub fn function_type(
        &mut self,
        result: Type,
        parameters: &[Type],
        prototype: Prototype,
        suffix: Suffix,
        span: Span,
    ) -> Type {
        if matches!(self.tree.kind(result), TypeKind::Array(..) | TypeKind::Function(_) | TypeKind::Error) {
            return self.no_such_type("a function that returns", result, span);
        }
        let adjust = |&declared: &Type| {
            let ty = self.parameter_type(declared, span);
            match self.tree.kind(ty) {
                TypeKind::Expansion(pattern) => self.tree.types.intern(TypeKind::Expansion(pattern.unqualified())),
                _ => ty.unqualified(),
            }
        };
        let parameters: SmallVec<[Type; 8]> = parameters.iter().map(adjust).collect();
        if parameters.iter().any(|&it| self.tree.is_error(it)) {
            return Type::ERROR;
        }
        let function = self.tree.types.suffixed_function(result, &parameters, prototype, suffix);
        self.within_extent_limits(function, span)
    }

    pub fn underlying_type(&mut self, ty: Type, span: Span) -> Type {
        match self.tree.enum_of(ty) {
            _ if self.tree.is_dependent(ty) => self.tree.types.intern(TypeKind::Underlying(ty)),
            Some(enumeration) if self.tree[enumeration].is_complete => Type::integer(self.tree[enumeration].base),
            _ => self.no_such_type("an underlying type of", ty, span),
        }
    }

    /// Applies a rule, inside a template, to what is not dependent. Nothing that it names is used by that.
    pub fn outside_template<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let change = |it: &mut crate::Context| {
            (it.is_discarded, it.is_in_template) = (it.is_discarded || it.is_in_template, false)
        };
        self.in_context(change, work)
    }
}
