//! Designators, which move a list's cursor (C17 6.7.9p6, p7, p18).

use rcc_diagnostics::limits;
use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{ArrayLength, ExprId, Layout, PartValue, TypeKind};

use super::Duration;
use super::cursor::{Braces, Subobject};
use super::step::Step;
use crate::{Checker, Identifier, InitializerList, kinds};

/// A `[first ... last]` designator. The cursor stands at `last`, and the elements before it get copies afterwards.
pub struct Range {
    /// How many levels the cursor had.
    depth: usize,
    first_step: usize,
    copies: u64,
    stride: u64,
    span: Span,
}

impl Checker<'_> {
    /// Before a designation's first designator, which counts from the innermost braces.
    pub fn begin_designation(&mut self, list: &mut InitializerList, span: Span) {
        self.since(Standard::C99, span, "a designator");
        list.cursor.return_to_braces();
    }

    /// Before each further designator, which counts from the subobject that the last one chose.
    pub fn enter_designated(&mut self, list: &mut InitializerList, span: Span) {
        if let Some(object) = list.cursor.here(&self.tree) {
            self.switch_union_member(list);
            self.descend(list, object, Braces::Elided, span);
        }
    }

    /// `.member`
    pub fn designate_member(&mut self, list: &mut InitializerList, member: Identifier) {
        let ty = list.cursor.top().object.ty;
        let Some(record) = self.tree.record_of(ty) else {
            return self.misdirected(list, "a structure or a union", member.span);
        };
        let Some(path) = self.required_member(record, ty, member) else { return self.abandon(list) };
        for (step, field) in path.into_iter().enumerate() {
            if step > 0 {
                self.enter_designated(list, member.span);
            }
            let holder =
                self.tree.record_of(list.cursor.top().object.ty).map(|it| self.tree[it].fields).unwrap_or_default();
            list.cursor.top().next = self.tree[holder].partition_point(|&other| other < field) as u64;
        }
    }

    /// `[first]`, or `[first ... last]`
    pub fn designate_element(&mut self, list: &mut InitializerList, first: ExprId, last: Option<ExprId>, span: Span) {
        let TypeKind::Array(element, length) = self.tree.kind(list.cursor.top().object.ty) else {
            return self.misdirected(list, "an array", span);
        };
        let stride = self.tree.size(element);
        let length =
            if let ArrayLength::Fixed(length) = length { length } else { Layout::LARGEST_SIZE / stride.max(1) };
        let Some(first) = self.element_index(first, length) else { return self.abandon(list) };
        let Some(last) = last.map_or(Some(first), |last| self.element_index(last, length)) else {
            return self.abandon(list);
        };
        if last < first {
            self.report(kinds::BAD_INITIALIZER.at(span, "this range is empty"));
            return self.abandon(list);
        }
        list.cursor.top().next = last;
        if last > first {
            self.extension(span, "a range in a designator");
            list.ranges.push(Range {
                depth: list.cursor.levels.len(),
                first_step: list.steps.len(),
                copies: last - first,
                stride,
                span,
            });
        }
    }

    fn element_index(&mut self, index: ExprId, length: u64) -> Option<u64> {
        let value = self.integer_constant(index, "an index in an initializer")?;
        let within = u64::try_from(value).ok().filter(|&value| value < length);
        if within.is_none() {
            self.report(kinds::BAD_INITIALIZER.at(self.span_of(index), format!("the array has no element {value}")));
        }
        within
    }

    fn misdirected(&mut self, list: &mut InitializerList, needed: &str, span: Span) {
        let ty = list.cursor.top().object.ty;
        if !self.tree.is_error(ty) {
            self.report(
                kinds::BAD_INITIALIZER
                    .at(span, format!("this designator is for {needed}, but the object has type {}", self.quoted(ty))),
            );
        }
        self.abandon(list);
    }

    /// After a faulty designator, what follows it goes nowhere.
    fn abandon(&mut self, list: &mut InitializerList) {
        list.cursor.enter(Subobject::NOWHERE, Braces::Elided);
    }

    /// Copies the initializer that has just ended to the other elements of the ranges that designated it.
    pub(super) fn repeat_ranges(&mut self, list: &mut InitializerList) {
        let levels = &list.cursor.levels;
        let has_ended = |range: &Range| levels.iter().skip(range.depth).all(|level| level.braces == Braces::Elided);
        let ended = list.ranges.iter().rev().take_while(|range| has_ended(range)).count();
        for range in list.ranges.split_off(list.ranges.len() - ended).into_iter().rev() {
            self.repeat(list, &range);
        }
    }

    fn repeat(&mut self, list: &mut InitializerList, range: &Range) {
        let originals = range.first_step..list.steps.len();
        let added = range.copies.saturating_mul(originals.len() as u64);
        if added.saturating_add(list.steps.len() as u64) > limits::REPEATED_INITIALIZERS {
            let message =
                format!("this range is too large: the limit is {} initializers", limits::REPEATED_INITIALIZERS);
            return self.report(kinds::TOO_LARGE.at(range.span, message));
        }
        let template: Vec<Step> = originals.map(|index| self.repeatable(list, index)).collect();
        let copies = if template.is_empty() { 0 } else { range.copies };
        for distance in (1..=copies).rev().map(|copy| copy * range.stride) {
            list.steps.extend(template.iter().map(|step| step.moved_back(distance)));
        }
    }

    /// A step that does what the one at `index` does, without evaluating its expression again.
    fn repeatable(&mut self, list: &mut InitializerList, index: usize) -> Step {
        let step = list.steps[index];
        let Step::Store(object, PartValue::Value(value) | PartValue::BitField(value, _)) = step else { return step };
        if list.object.duration == Duration::Static || rcc_evaluate::truth(&self.tree, value).is_ok() {
            return step;
        }
        let (saved, assignment) = self.save(value);
        list.steps[index] = Step::storing(object, assignment);
        Step::storing(object, self.read_local(saved, self.span_of(value)))
    }
}
