//! Lists in braces. The parser hands over each brace, designator and expression, and each lands on a subobject.

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::*;

use super::Duration;
use super::cursor::{Braces, Cursor, Level, Subobject};
use super::designator::Range;
use super::step::{Step, parts_of};
use crate::convert::{CONST_IS_NO_CONSTANT, Purpose};
use crate::{Checker, Initialized, kinds};

pub struct InitializerList {
    pub(super) object: Initialized,
    pub(super) cursor: Cursor,
    pub(super) steps: Vec<Step>,
    /// GNU C's `[first ... last]` designators whose initializers are still being read.
    pub(super) ranges: Vec<Range>,
    has_excess: bool,
}

impl Checker<'_> {
    /// The outermost opening brace.
    pub fn begin_initializer(&mut self, object: Initialized) -> InitializerList {
        let cursor = Cursor::new(object.ty);
        InitializerList { object, cursor, steps: Vec::new(), ranges: Vec::new(), has_excess: false }
    }

    /// An inner opening brace, which starts its subobject afresh (C17 6.7.9p19).
    pub fn open_brace(&mut self, list: &mut InitializerList, span: Span) {
        let object = self.next_subobject(list, span);
        if object.bits.is_none() {
            list.steps.push(Step::Afresh(object));
        }
        self.descend(list, object, Braces::Written, span);
    }

    pub fn close_brace(&mut self, list: &mut InitializerList) {
        list.cursor.return_to_braces();
        list.cursor.leave(&self.tree);
        self.repeat_ranges(list);
    }

    /// `{}`, which C23 took from GNU C.
    pub fn empty_braces(&mut self, list: &mut InitializerList, span: Span) {
        self.since(Standard::C23, span, "an empty initializer");
        let object = list.cursor.top().object;
        if self.tree.is_scalar(object.ty) {
            let zero = self.zero(span);
            self.store(list, object, zero);
        }
    }

    pub fn initializer_element(&mut self, list: &mut InitializerList, expr: ExprId) {
        let span = self.span_of(expr);
        let level = *list.cursor.top();
        // C17 6.7.9p14: the string for a character array may stand in braces.
        if level.braces == Braces::Written && level.next == 0 && self.takes_string(level.object.ty, expr) {
            self.store_string(list, level.object, expr);
            list.cursor.top().next = Level::FULL;
            return;
        }
        loop {
            let object = self.next_subobject(list, span);
            if self.takes_string(object.ty, expr) {
                self.store_string(list, object, expr);
            } else if self.takes_whole(object.ty, expr) {
                self.store(list, object, expr);
            } else {
                self.descend(list, object, Braces::Elided, span);
                if list.cursor.here(&self.tree).is_some() {
                    continue;
                }
                self.excess(list, span);
            }
            break;
        }
        list.cursor.advance(&self.tree);
        self.repeat_ranges(list);
    }

    fn next_subobject(&mut self, list: &mut InitializerList, span: Span) -> Subobject {
        match list.cursor.next(&self.tree) {
            Some(object) => {
                self.switch_union_member(list);
                object
            }
            None => {
                self.excess(list, span);
                Subobject::NOWHERE
            }
        }
    }

    fn excess(&mut self, list: &mut InitializerList, span: Span) {
        if !std::mem::replace(&mut list.has_excess, true) {
            let message = format!("{} has no room for this initializer", self.quoted(list.cursor.top().object.ty));
            self.report(kinds::EXCESS_INITIALIZER.at(span, message));
        }
    }

    pub(super) fn descend(&mut self, list: &mut InitializerList, object: Subobject, braces: Braces, span: Span) {
        let object = if self.is_initializable(list, object.ty, span) { object } else { Subobject::NOWHERE };
        list.cursor.enter(object, braces);
    }

    /// GNU C lets a static structure grow to hold its flexible array member's elements.
    fn is_initializable(&mut self, list: &InitializerList, member: Type, span: Span) -> bool {
        if !self.is_flexible_array(member) {
            return true;
        }
        let is_allowed = list.object.duration == Duration::Static && !self.tree.is_array(list.object.ty);
        if is_allowed {
            self.extension(span, "a flexible array member to be initialized");
        } else {
            self.report(
                kinds::BAD_INITIALIZER.at(span, "only a static structure's flexible array member can be initialized"),
            );
        }
        is_allowed
    }

    /// Notes which member the innermost level holds, if it is a union.
    pub(super) fn switch_union_member(&mut self, list: &mut InitializerList) {
        let Level { object, next, .. } = *list.cursor.top();
        if self.tree.record_of(object.ty).is_some_and(|record| self.tree[record].kind == RecordKind::Union) {
            list.steps.push(Step::Choose { union: object, member: next });
        }
    }

    /// Whether `expr` initializes all of an object of type `ty`, and not just its first part (C17 6.7.9p13).
    fn takes_whole(&self, ty: Type, expr: ExprId) -> bool {
        match self.tree.kind(ty) {
            TypeKind::Array(..) => self.is_faulty(expr),
            TypeKind::Vector(_) => self.tree.vector(self.type_of(expr)).is_some() || self.is_faulty(expr),
            TypeKind::Record(_) => self.tree.types.are_alike(ty, self.type_of(expr)) || self.is_faulty(expr),
            _ => true,
        }
    }

    fn takes_string(&self, ty: Type, expr: ExprId) -> bool {
        matches!(self.tree[expr].kind, ExprKind::String(_))
            && matches!(self.tree.kind(ty), TypeKind::Array(element, _)
                if self.tree.integer_kind(element).is_some_and(|kind| kind != IntegerKind::Bool && kind.bytes() <= 4))
    }

    fn store(&mut self, list: &mut InitializerList, object: Subobject, expr: ExprId) {
        if !self.tree.is_error(object.ty) {
            let value = self.assigned(expr, object.ty, Purpose::Initializer);
            list.steps.push(Step::storing(object, value));
        }
    }

    /// C17 6.7.9p14, p15
    fn store_string(&mut self, list: &mut InitializerList, mut array: Subobject, string: ExprId) {
        let span = self.span_of(string);
        let (TypeKind::Array(element, room), TypeKind::Array(unit, ArrayLength::Fixed(length))) =
            (self.tree.kind(array.ty), self.tree.kind(self.type_of(string)))
        else {
            return;
        };
        let are_bytes = self.tree.size(element) == 1 && self.tree.size(unit) == 1;
        if !are_bytes && !self.are_compatible_unqualified(element, unit) {
            let message = format!(
                "an array of {} cannot be initialized with a string of {}",
                self.quoted(element),
                self.quoted(unit)
            );
            return self.report(kinds::BAD_INITIALIZER.at(span, message));
        }
        match room {
            ArrayLength::Fixed(room) if length - 1 > room => {
                let message = format!("this string has {} characters, but the array holds only {room}", length - 1);
                self.report(kinds::EXCESS_INITIALIZER.at(span, message));
            }
            ArrayLength::Unknown if array.offset == 0 && self.tree.is_array(list.object.ty) => {
                list.cursor.length = length
            }
            ArrayLength::Unknown if !self.is_initializable(list, array.ty, span) => return,
            _ => {}
        }
        if room == ArrayLength::Unknown {
            array.ty = self.tree.types.array(element, ArrayLength::Fixed(length));
        }
        list.steps.push(Step::Store(array, PartValue::String(string)));
    }

    /// The outermost closing brace. An array of unknown length now has one (C17 6.7.9p22).
    pub fn end_initializer(&mut self, list: InitializerList, span: Span) -> ExprId {
        let parts = parts_of(&list.steps, &self.tree);
        let ty = match self.tree.kind(list.object.ty) {
            TypeKind::Array(element, ArrayLength::Unknown) => {
                if list.cursor.length == 0 {
                    self.extension(span, "an array of length zero");
                }
                self.array_of(element, ArrayLength::Fixed(list.cursor.length), span)
            }
            TypeKind::Array(..) if self.tree.has_variable_size(list.object.ty) && !parts.is_empty() => {
                let variable =
                    kinds::BAD_INITIALIZER.at(span, "an array of variable length cannot be given initial values");
                return self.fail(variable.help(CONST_IS_NO_CONSTANT));
            }
            TypeKind::Array(..) => list.object.ty,
            TypeKind::Record(_) | TypeKind::Vector(_) => list.object.ty.unqualified(),
            _ => {
                return match parts.last().map(|part| part.value) {
                    Some(PartValue::Value(scalar)) => scalar,
                    _ => self.error_node(span),
                };
            }
        };
        let parts = self.tree.parts.add(parts);
        self.rvalue(ExprKind::Aggregate(parts), ty, span)
    }
}
