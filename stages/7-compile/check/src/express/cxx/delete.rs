//! `delete`, and the choice of a function that frees memory ([expr.delete], [basic.stc.dynamic]).

use rcc_dialect::{Language, Standard};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, Evidence, kinds};

/// A function that `delete` may call, and what it takes after the pointer.
#[derive(Clone, Copy)]
struct Usual {
    function: GlobalId,
    found: Denotation,
    takes_size: bool,
    takes_alignment: bool,
}

fn operator_for(multiplicity: Multiplicity) -> Operator {
    if multiplicity == Multiplicity::One { Operator::Delete } else { Operator::DeleteArray }
}

impl Checker<'_> {
    pub(super) fn delete_expression(
        &mut self,
        allocator: Allocator,
        multiplicity: Multiplicity,
        operand: ExprId,
        span: Span,
    ) -> ExprId {
        let points_to_object = |tree: &Tree, ty| tree.pointee(ty).is_some_and(|it| tree.signature(it).is_none());
        let pointer = self.contextual_value(operand, points_to_object);
        let ty = self.type_of(pointer);
        let Some(ty) = self.tree.pointee(ty).filter(|_| points_to_object(&self.tree, ty)) else {
            return self.bad_operand("delete", "a pointer to an object", pointer, span);
        };
        if !self.complete(ty, span) {
            let message = format!("{} is incomplete here, so no destructor is run for it", self.quoted(ty));
            self.report(kinds::INCOMPLETE_DELETE.at(span, message));
        } else if !self.require_destructor(ty, span) {
            return self.error_node(span);
        }
        let Some(deallocator) = self.required_deallocator(allocator, multiplicity, ty, span) else {
            return self.error_node(span);
        };
        let has_cookie = multiplicity == Multiplicity::Array && self.needs_cookie(ty);
        let deallocation = Deallocation { pointer, multiplicity, deallocator, allocator, has_cookie };
        self.rvalue(ExprKind::Delete(deallocation), Type::VOID, span)
    }

    /// The usual `operator delete` for one object of a class, for its deleting destructor.
    pub fn deallocator_for(&mut self, class: RecordId, span: Span) -> Option<GlobalId> {
        self.required_deallocator(Allocator::ClassFirst, Multiplicity::One, self.tree[class].ty, span)
    }

    fn required_deallocator(
        &mut self,
        allocator: Allocator,
        multiplicity: Multiplicity,
        ty: Type,
        span: Span,
    ) -> Option<GlobalId> {
        let name = self.memory_functions(operator_for(multiplicity), allocator, ty, span)?;
        let Some(usual) = self.usual_deallocator(name.found, multiplicity, ty) else {
            let (ty, function) = (self.quoted(ty), self.unqualified_text(name.name));
            self.report(kinds::BAD_NEW.at(span, format!("{ty} has no `{function}` that takes only the pointer")));
            return None;
        };
        self.used_deallocator(usual.function, usual.found, name.found.place, span)
    }

    /// What frees the memory if the initializer of a plain `new` throws.
    pub(super) fn deallocator_after_new(
        &mut self,
        allocator: Allocator,
        multiplicity: Multiplicity,
        ty: Type,
        span: Span,
    ) -> Option<GlobalId> {
        let found = self.memory_functions(operator_for(multiplicity), allocator, ty, span)?.found;
        let usual = self.usual_deallocator(found, multiplicity, ty)?;
        self.used_deallocator(usual.function, usual.found, found.place, span)
    }

    /// [expr.new]: the same after a `new` with placement, which is the one with the parameters of `twin`.
    pub(super) fn placement_deallocator(
        &mut self,
        allocator: Allocator,
        multiplicity: Multiplicity,
        ty: Type,
        twin: GlobalId,
        span: Span,
    ) -> Option<GlobalId> {
        let found = self.memory_functions(operator_for(multiplicity), allocator, ty, span)?.found;
        let mut parameters: SmallVec<[Type; 4]> = self.parameter_types_of(twin).into();
        *parameters.first_mut()? = self.tree.types.pointer(Type::VOID);
        let candidates: SmallVec<[Denotation; 8]> = self.tree[found.entities].into();
        let (function, denotation) = candidates.into_iter().find_map(|denotation| {
            let function = match denotation.entity {
                Entity::Template(template) => {
                    let wanted = self.tree.types.function(Type::VOID, &parameters, Prototype::Fixed);
                    self.deduce(template, None, Evidence::Type(wanted), span).ok()?
                }
                entity => self.tree.function_of(entity)?,
            };
            let own = self.parameter_types_of(function);
            let is_twin =
                own.len() == parameters.len() && own.iter().zip(&parameters).all(|(&a, &b)| self.tree.are_same(a, b));
            is_twin.then_some((function, denotation))
        })?;
        let is_usual = self.usual_deallocator(found, multiplicity, ty).is_some_and(|usual| usual.function == function);
        if is_usual && self.as_usual(denotation).is_some_and(|usual| usual.takes_size) {
            let message =
                "if this initializer threw, its placement argument would be taken for the size that `delete` passes";
            self.report(
                kinds::BAD_NEW.at(span, message).note(self.tree[function].span, "this function would be called"),
            );
        }
        self.used_deallocator(function, denotation, found.place, span)
    }

    fn used_deallocator(
        &mut self,
        function: GlobalId,
        found: Denotation,
        place: FoundIn,
        span: Span,
    ) -> Option<GlobalId> {
        if matches!(place, FoundIn::Class { .. }) {
            self.check_access(place, found, None, span);
        }
        self.use_function(function, span).then_some(function)
    }

    /// [expr.delete]p10
    fn usual_deallocator(&self, found: Found, multiplicity: Multiplicity, ty: Type) -> Option<Usual> {
        let knows_size = self.tree.is_complete(ty)
            && (multiplicity == Multiplicity::One || self.tree.destructor(ty).is_some())
            && self.has(Standard::Cxx14);
        let wants_size = knows_size && !matches!(found.place, FoundIn::Class { .. });
        let wants_alignment = self.is_over_aligned(ty);
        let usual = self.tree[found.entities].iter().filter_map(|&denotation| self.as_usual(denotation));
        usual.min_by_key(|it| (it.takes_alignment != wants_alignment, it.takes_size != wants_size))
    }

    /// [basic.stc.dynamic.deallocation]
    fn as_usual(&self, found: Denotation) -> Option<Usual> {
        let Entity::Global(function) = found.entity else { return None };
        let rest = self.parameter_types_of(function).get(1..)?;
        let takes_size = rest.first().is_some_and(|&ty| self.tree.are_same(ty, Type::SIZE));
        let is_alignment = |ty| {
            self.tree.enum_of(ty).and_then(|id| self.tree[id].tag).is_some_and(|tag| self.text(tag) == "align_val_t")
        };
        match rest[usize::from(takes_size)..] {
            [] => Some(Usual { function, found, takes_size, takes_alignment: false }),
            [last] if is_alignment(last) => Some(Usual { function, found, takes_size, takes_alignment: true }),
            _ => None,
        }
    }

    /// Itanium C++ ABI 2.7: an array keeps its length if `delete[]` will need it.
    pub(super) fn needs_cookie(&mut self, element: Type) -> bool {
        let Some(class) = self.tree.record_of(self.tree.innermost_element(element)) else { return false };
        if self.tree.destructor(element).is_some() || !self.tree.is_complete(element) {
            return self.tree.is_complete(element);
        }
        let found = self.look_up_member(class, Unqualified::Operator(Operator::DeleteArray), crate::Sought::Anything);
        self.usual_deallocator(found, Multiplicity::Array, element).is_some_and(|usual| usual.takes_size)
    }

    /// Declares the forms of `operator new` and `operator delete` that every unit has ([basic.stc.dynamic]).
    pub(crate) fn declare_allocation_functions(&mut self) {
        let memory = self.tree.types.pointer(Type::VOID);
        for (new, delete) in [(Operator::New, Operator::Delete), (Operator::NewArray, Operator::DeleteArray)] {
            self.declare_memory_function(new, memory, &[Type::SIZE], Throws::Perhaps);
            self.declare_memory_function(delete, Type::VOID, &[memory], Throws::Never);
            if self.has(Standard::Cxx14) {
                self.declare_memory_function(delete, Type::VOID, &[memory, Type::SIZE], Throws::Never);
            }
        }
    }

    fn declare_memory_function(&mut self, operator: Operator, result: Type, parameters: &[Type], throws: Throws) {
        let suffix = Suffix { throws, ..Suffix::default() };
        let ty = self.tree.types.suffixed_function(result, parameters, Prototype::Fixed, suffix);
        let formal = |(position, &ty)| {
            let local = self.tree.locals.push(Local { position: Some(position), ..Local::new(None, ty, Span::NONE) });
            Formal { local, default: None }
        };
        let formals: SmallVec<[Formal; 2]> = (0..).zip(parameters).map(formal).collect();
        let formals = self.tree.formals.add(formals);
        let name = self.key(Unqualified::Operator(operator));
        let function = self.tree.globals.push(Global {
            language: Language::Cxx,
            function: Function { role: FunctionRole::Operator(operator), formals, ..Function::default() },
            ..Global::new(Some(name), ty, Span::NONE, GlobalKind::Function, Linkage::External)
        });
        self.add_member(Owner::GLOBAL, name, Entity::Global(function), Access::Public);
    }
}
