//! `new` ([expr.new]).

use rcc_dialect::Standard;
use rcc_source::{List, Span};
use rcc_tree::*;

use super::Operands;
use crate::{Checker, Chosen, Purpose, Sought, kinds};

/// The parts of [`Form::New`].
#[derive(Clone, Copy)]
pub(super) struct New {
    pub allocator: Allocator,
    pub placement: List<ExprId>,
    pub ty: Type,
    pub length: Option<ExprId>,
    pub initializer: Option<ExprId>,
}

impl New {
    fn multiplicity(self) -> Multiplicity {
        if self.length.is_some() { Multiplicity::Array } else { Multiplicity::One }
    }
}

/// The call of `operator new`, without its size.
struct AllocatorCall {
    function: GlobalId,
    passes_alignment: bool,
    placement: List<ExprId>,
}

impl Checker<'_> {
    pub(super) fn new_expression(&mut self, written: New, span: Span) -> ExprId {
        let Some(allocation) = self.allocation(written, span) else { return self.error_node(span) };
        let (pointer, allocation) = (self.tree.types.pointer(allocation.ty), self.tree.allocations.push(allocation));
        self.rvalue(ExprKind::New(allocation), pointer, span)
    }

    /// `None` after an error.
    fn allocation(&mut self, written: New, span: Span) -> Option<Allocation> {
        let initializer = written.initializer.map_or(Initializer::Default, Initializer::Direct);
        let new = self.with_allocated_type(written, initializer, span)?;
        let New { ty, length, .. } = new;
        let call = self.allocator_call(new, span)?;
        let initializer = match length {
            None => self.initialize(ty, initializer, Purpose::Initializer, span),
            Some(length) => self.array_initializer(ty, length, initializer, span)?,
        };
        let is_placement = !call.placement.is_empty();
        let deallocator = match is_placement {
            true => self.placement_deallocator(new.allocator, new.multiplicity(), ty, call.function, span),
            false => self.deallocator_after_new(new.allocator, new.multiplicity(), ty, span),
        };
        let has_cookie = length.is_some() && !self.only_places(call.function) && self.needs_cookie(ty);
        (!self.is_faulty(initializer)).then_some(Allocation {
            allocator: call.function,
            passes_alignment: call.passes_alignment,
            placement: call.placement,
            deallocator,
            ty,
            length,
            has_cookie,
            initializer,
        })
    }

    /// `new`, with its type deduced and checked, and with an array's length as a value beside its element.
    fn with_allocated_type(&mut self, mut new: New, initializer: Initializer, span: Span) -> Option<New> {
        if self.tree.has_placeholder(new.ty) {
            new.ty = self.deduce_placeholder(new.ty, initializer, span);
        }
        if let (None, TypeKind::Array(element, length)) = (new.length, self.tree.kind(new.ty)) {
            let length = match (length, new.initializer.map(|values| self.tree[values].kind)) {
                (ArrayLength::Fixed(length), _) => length,
                (ArrayLength::Unknown, Some(ExprKind::Braces(_))) => {
                    let array = self.initialize(new.ty, initializer, Purpose::Initializer, span);
                    self.tree.size(self.type_of(array)) / self.tree.size(element).max(1)
                }
                _ => return self.bad_new("`new` needs the length of this array", span),
            };
            new.length = Some(self.rvalue(ExprKind::Integer(length, IntegerSource::Implied), Type::SIZE, span));
            new.ty = element;
        }
        if self.tree.referee(new.ty).is_some() {
            return self.bad_new("`new` cannot make a reference, which is no object", span);
        }
        if self.tree.has_variable_size(new.ty) {
            return self.bad_new("only the first length of an array from `new` can be a variable", span);
        }
        let what = "what `new` makes";
        let is_sound = self.require_complete(new.ty, span, what) && self.require_concrete(new.ty, span, what);
        new.length = new.length.map(|length| self.contextual_value(length, Tree::is_unscoped_integer));
        match new.length.map(|length| self.type_of(length)) {
            _ if !is_sound || self.tree.is_error(new.ty) => None,
            Some(ty) if self.tree.is_error(ty) => None,
            Some(ty) if !self.tree.is_unscoped_integer(ty) => {
                self.bad_new("the length of an array must be an integer", span)
            }
            _ => Some(new),
        }
    }

    fn bad_new<T>(&mut self, message: &str, span: Span) -> Option<T> {
        self.report(kinds::BAD_NEW.at(span, message));
        None
    }

    fn array_initializer(&mut self, element: Type, length: ExprId, written: Initializer, span: Span) -> Option<ExprId> {
        self.require_destructor(element, span).then_some(())?;
        let elements = self.initialize_new_array(element, written, span);
        let given = if let ExprKind::Elements { parts, .. } = self.tree[elements].kind { parts.len() } else { 0 };
        let most = i128::from(i64::MAX) / i128::from(self.tree.size(element).max(1));
        match self.known_number(length).map(|length| length.bits) {
            Some(..0) => self.bad_new("the length of this array is negative", span),
            Some(length) if length > most => self.bad_new("this array is larger than any object can be", span),
            Some(length) if length < given as i128 => self.bad_new("this array has fewer elements than values", span),
            _ => Some(elements),
        }
    }

    fn allocator_call(&mut self, new: New, span: Span) -> Option<AllocatorCall> {
        let operator = if new.length.is_some() { Operator::NewArray } else { Operator::New };
        let name = self.memory_functions(operator, new.allocator, new.ty, span)?;
        let size = self.rvalue(ExprKind::Integer(self.tree.size(new.ty), IntegerSource::SizeOf), Type::SIZE, span);
        let mut arguments: Operands = [size].into_iter().chain(self.tree[new.placement].iter().copied()).collect();
        arguments.iter().all(|&argument| !self.is_faulty(argument)).then_some(())?;
        if self.is_over_aligned(new.ty) && (new.placement.is_empty() || self.alignment_type().is_some()) {
            let Some(ty) = self.alignment_type() else {
                return self.bad_new("`new` of a type with so large an alignment needs `#include <new>`", span);
            };
            let bytes = self.tree.align(new.ty).bytes();
            arguments.insert(1, self.rvalue(ExprKind::Integer(bytes, IntegerSource::AlignOf), ty, span));
            if let Ok(chosen) = self.choose_overload(name.found, None, &arguments, span) {
                return self.called_allocator(chosen, name.found.place, &arguments, 2, span);
            }
            arguments.remove(1);
        }
        match self.choose_overload(name.found, None, &arguments, span) {
            Ok(chosen) => self.called_allocator(chosen, name.found.place, &arguments, 1, span),
            Err(_) => {
                // The same call, written out, gets the message that says why.
                let name = self.tree.written_names.push(name);
                let callee = self.overload_set(name, None, OverloadUse::Parenthesized, span);
                self.cxx_call(callee, &arguments, span);
                None
            }
        }
    }

    /// The first `implied` arguments are the size and the alignment.
    fn called_allocator(
        &mut self,
        chosen: Chosen,
        place: FoundIn,
        arguments: &[ExprId],
        implied: usize,
        span: Span,
    ) -> Option<AllocatorCall> {
        let call = self.call_chosen(chosen, place, None, arguments, span);
        let ExprKind::Call { arguments, .. } = self.tree[call].kind else { return None };
        let placement = Operands::from_slice(&self.tree[arguments][implied..]);
        let placement = self.tree.expression_lists.add(placement);
        self.is_noexcept(chosen.function, span);
        Some(AllocatorCall { function: chosen.function, passes_alignment: implied > 1, placement })
    }

    /// The functions for `operator` that serve objects of type `ty`: its class's if it has any, else the global ones.
    pub(super) fn memory_functions(
        &mut self,
        operator: Operator,
        allocator: Allocator,
        ty: Type,
        span: Span,
    ) -> Option<WrittenName> {
        let (name, class) = (Unqualified::Operator(operator), self.tree.innermost_element(ty));
        let has_members = allocator == Allocator::ClassFirst && self.tree.is_complete(class);
        let members = self.tree.record_of(class).filter(|_| has_members);
        let members = members.map(|class| self.look_up_member(class, name, Sought::Anything));
        let (scope, found) = match members.filter(|found| !found.is_empty()) {
            Some(found) => (Qualifier::Type(class), found),
            None => {
                let global = Qualifier::Namespace(NamespaceId::GLOBAL);
                (global, self.seeing_all(|checker| checker.look_up_in(global, name, Sought::Anything, span)))
            }
        };
        let name = WrittenName { qualifier: Some(scope), name, arguments: None, found, span };
        (!found.is_ambiguous || self.require_found(&name, Some(scope))).then_some(name)
    }

    /// Whether `operator new` must be told the alignment.
    pub(super) fn is_over_aligned(&self, ty: Type) -> bool {
        self.has(Standard::Cxx17) && self.tree.align(ty) > Align::FUNDAMENTAL
    }

    pub(super) fn alignment_type(&mut self) -> Option<Type> {
        self.standard_entity("align_val_t").and_then(|entity| self.type_named(entity))
    }

    /// Whether `allocator` is `::operator new[](size_t, void *)`, which leaves no room for a cookie.
    fn only_places(&self, allocator: GlobalId) -> bool {
        let is_memory = |ty| self.tree.pointee(ty).is_some_and(|pointee| self.tree.are_same(pointee, Type::VOID));
        self.tree[allocator].owner == Owner::GLOBAL
            && matches!(*self.parameter_types_of(allocator), [_, it] if is_memory(it))
    }

    pub(super) fn parameter_types_of(&self, function: GlobalId) -> &[Type] {
        self.tree.signature(self.tree[function].ty).map_or(&[], |signature| self.tree.types.parameters(signature))
    }
}
