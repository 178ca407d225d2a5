//! The conversion of a list in braces, as overload resolution sees it ([over.ics.list]). Narrowing does not count.

use rcc_source::{List, Span};
use rcc_tree::*;

use super::reference::takes_rvalues;
use super::{Latitude, ListTarget, Route, Sequence};
use crate::Checker;

impl Checker<'_> {
    /// Every constructor that is tried on a list asks about the lists inside it, so the answers are kept.
    pub(super) fn list_sequence(
        &mut self,
        list: ExprId,
        elements: List<ExprId>,
        to: Type,
        latitude: Latitude,
    ) -> Option<Sequence> {
        let question = (list, self.tree.types.canonical(to), latitude);
        if let Some(&known) = self.overloading.list_sequences.get(&question) {
            return known;
        }
        let sequence = self.new_list_sequence(list, elements, to, latitude);
        self.overloading.list_sequences.insert(question, sequence);
        sequence
    }

    fn new_list_sequence(
        &mut self,
        list: ExprId,
        elements: List<ExprId>,
        to: Type,
        latitude: Latitude,
    ) -> Option<Sequence> {
        let (span, only) = (self.span_of(list), self.only_expression(elements));
        let identity = Sequence::by(Route::Standard, to);
        match self.tree.kind(to) {
            TypeKind::Reference(referee, kind) => {
                if let Some(only) = only.filter(|&it| self.is_reference_related(referee, self.type_of(it), span)) {
                    return self.sequence(only, to, latitude);
                }
                let is_bindable = takes_rvalues(referee, kind);
                let mut sequence = is_bindable.then(|| self.list_sequence(list, elements, referee, latitude))??;
                sequence.bind_to_temporary(referee, kind);
                Some(sequence)
            }
            TypeKind::Array(..) if only.is_some_and(|only| self.is_string_for(to, only)) => Some(identity),
            TypeKind::Array(element, ArrayLength::Fixed(_)) => {
                let worst =
                    self.worst_sequence(elements, element).filter(|_| self.fits_aggregate(to, elements, span))?;
                Some(Sequence { list: Some(ListTarget::Array(to)), ..worst })
            }
            TypeKind::Record(_) if let Some(element) = self.initializer_list_element(to) => {
                Some(Sequence { list: Some(ListTarget::InitializerList), ..self.worst_sequence(elements, element)? })
            }
            TypeKind::Record(class) if self.complete(to, span) => {
                self.class_list_sequence(list, elements, class, latitude)
            }
            TypeKind::Error => Some(identity),
            _ if !self.tree.is_scalar(to) => None,
            _ if elements.is_empty() => Some(identity),
            TypeKind::Complex(part) if elements.len() == 2 => {
                self.worst_sequence(elements, part).map(|_| Sequence::by(Route::Aggregate, to))
            }
            _ => self.sequence(only?, to, latitude),
        }
    }

    fn class_list_sequence(
        &mut self,
        list: ExprId,
        elements: List<ExprId>,
        class: RecordId,
        latitude: Latitude,
    ) -> Option<Sequence> {
        let (to, span) = (self.tree[class].ty, self.span_of(list));
        let copied = self.only_expression(elements).filter(|&only| self.is_kind_of(self.type_of(only), class, span));
        let is_aggregate = self.tree.class_is(class, ClassFlags::AGGREGATE);
        match copied {
            Some(only) if is_aggregate => self.sequence(only, to, latitude),
            _ if latitude == Latitude::Standard => None,
            _ if is_aggregate => self.fits_aggregate(to, elements, span).then(|| Sequence::by(Route::Aggregate, to)),
            _ => {
                let contest = self.list_contest(class, list, elements, Latitude::Implicit, span);
                let sequence = self.winning_conversion(&contest, to)?;
                match copied {
                    Some(only) if contest.operands[..] == [only] => self.sequence(only, to, latitude),
                    _ => Some(sequence),
                }
            }
        }
    }

    /// The worst of the conversions of the elements to `to`.
    fn worst_sequence(&mut self, elements: List<ExprId>, to: Type) -> Option<Sequence> {
        let mut worst = Sequence::by(Route::Standard, to);
        for index in 0..elements.len() {
            let next = self.sequence(self.tree[elements][index], to, Latitude::Implicit)?;
            let next = Sequence { list: None, ..next };
            if index == 0 || self.sequence_preference(&worst, &next).is_some_and(|it| it.favours_first) {
                worst = next;
            }
        }
        Some(worst)
    }

    /// The element of a list that has one, unless that is another list or has a designator.
    pub(crate) fn only_expression(&self, elements: List<ExprId>) -> Option<ExprId> {
        let &[only] = &self.tree[elements] else { return None };
        (!matches!(self.tree[only].kind, ExprKind::Braces(_) | ExprKind::Designated(..))).then_some(only)
    }

    /// Whether `{}` can initialize an object of type `ty`.
    pub(crate) fn takes_empty_braces(&mut self, ty: Type, span: Span) -> bool {
        self.tree.is_scalar(ty) || {
            let braces = self.overloading.omission.unwrap_or_else(|| self.empty_list(span));
            self.overloading.omission = Some(braces);
            self.tree.referee(ty).is_none() && self.is_convertible(braces, ty)
        }
    }

    pub(crate) fn empty_list(&mut self, span: Span) -> ExprId {
        self.rvalue(ExprKind::Braces(List::EMPTY), Type::UNRESOLVED, span)
    }
}
