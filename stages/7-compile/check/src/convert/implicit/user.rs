//! User-defined conversions: by a constructor, or by a conversion function ([over.ics.user], [class.conv]).

use std::rc::Rc;

use rcc_source::Span;
use rcc_tree::*;

use super::reference::takes_rvalues;
use super::{Latitude, Operand, Route, Sequence, Standard, Step};
use crate::overload::{Candidate, Constructors, Contender, Contest, Verdict};
use crate::{Checker, Chosen, Evidence, Selected};

/// Those that a class declares or inherits, each with the class in which it is found.
pub(crate) type ConversionFunctions = Rc<[(Denotation, RecordId)]>;

/// What a conversion function must give to be a candidate.
#[derive(Clone, Copy)]
pub(super) enum Yield {
    /// [over.match.copy], [over.match.conv]: something that initializes an object of this type.
    Value(Type),
    /// [over.match.ref]: something that a reference to this type can be bound to.
    Lvalue(Type, ReferenceKind),
    Rvalue(Type, ReferenceKind),
}

impl Checker<'_> {
    /// To a type that is no reference, where at least one of the two is a class.
    pub(super) fn user_sequence(&mut self, from: Operand, to: Type, latitude: Latitude) -> Option<Sequence> {
        let expr = from.expr.filter(|_| latitude != Latitude::Standard)?;
        let mut contest = Contest::new(&[expr], from.span);
        if let Some(class) = self.tree.record_of(to)
            && self.complete(to, from.span)
        {
            self.enter_constructors(&mut contest, class, Constructors::ForConversion);
        }
        self.enter_conversion_functions(&mut contest, Yield::Value(to), latitude);
        self.winning_conversion(&contest, to)
    }

    pub(super) fn converted_binding(&mut self, from: Operand, wanted: Yield, latitude: Latitude) -> Option<Sequence> {
        let referee = match wanted {
            Yield::Rvalue(referee, kind) if !takes_rvalues(referee, kind) => return None,
            Yield::Value(referee) | Yield::Lvalue(referee, _) | Yield::Rvalue(referee, _) => referee,
        };
        let mut contest = Contest::new(&[from.expr?], from.span);
        self.enter_conversion_functions(&mut contest, wanted, latitude);
        self.winning_conversion(&contest, referee)
    }

    pub(super) fn winning_conversion(&mut self, contest: &Contest, to: Type) -> Option<Sequence> {
        let selected = |index: usize| contest.viable[index].selected();
        Some(match self.verdict(contest) {
            Verdict::NoneViable => return None,
            Verdict::Tie(a, b) => {
                Sequence::by(Route::Ambiguous([selected(a)?.chosen.function, selected(b)?.chosen.function]), to)
            }
            Verdict::Winner(index) => {
                let standard = contest.viable[index].result.unwrap_or(Standard::new(Step::Identity, to, to));
                Sequence { route: Route::User(selected(index)?), standard, list: None }
            }
        })
    }

    fn enter_conversion_functions(&mut self, contest: &mut Contest, wanted: Yield, latitude: Latitude) {
        let object = contest.operands[0];
        let Some(class) = self.tree.record_of(self.type_of(object)) else { return };
        for &(found, declaring) in self.conversion_functions(class, contest.span).iter() {
            let place = FoundIn::Class { naming: class, declaring };
            contest.viable.extend(self.conversion_candidate(object, found, place, wanted, latitude));
        }
    }

    fn conversion_candidate(
        &mut self,
        object: ExprId,
        found: Denotation,
        place: FoundIn,
        wanted: Yield,
        latitude: Latitude,
    ) -> Option<Candidate> {
        let (mut function, span) = (self.tree.function_of(found.entity)?, self.span_of(object));
        let declared = self.tree.signature(self.tree[function].ty)?;
        let is_explicit = self.tree[function].function.is(FunctionFlags::EXPLICIT);
        if is_explicit && latitude != Latitude::Explicit {
            return None;
        }
        // [over.match.funcs]p4: it counts as a member of the object's own class.
        let sequence = self.object_sequence(object, self.tree.record_of(self.type_of(object))?, declared.suffix)?;
        if let Entity::Template(template) = found.entity {
            let goal = match wanted {
                Yield::Value(ty) => ty.unqualified(),
                Yield::Lvalue(..) if self.tree.referee(declared.result).is_none() => return None,
                Yield::Lvalue(referee, kind) | Yield::Rvalue(referee, kind) => self.tree.types.reference(referee, kind),
            };
            function = self.deduce(template, None, Evidence::Conversion(goal), span).ok()?;
        }
        let result = self.settled_signature(function, span)?.result;
        let result = self.yield_sequence(self.returned_operand(result, span), wanted)?;
        let selected = Selected { chosen: Chosen { function, found }, place };
        let is_exact = result.step == Step::Identity || self.tree.record_of(result.to).is_some();
        (!is_explicit || is_exact).then(|| Candidate {
            contender: Contender::Function(selected),
            has_object: true,
            sequences: [sequence].into_iter().collect(),
            result: Some(result),
        })
    }

    fn yield_sequence(&mut self, result: Operand, wanted: Yield) -> Option<Standard> {
        match (wanted, result.category) {
            (Yield::Value(ty), _) => Some(self.operand_sequence(result, ty, Latitude::Standard)?.standard),
            (Yield::Lvalue(referee, kind), Category::Lvalue)
            | (Yield::Rvalue(referee, kind), Category::Xvalue | Category::Rvalue) => {
                self.direct_binding(result, referee, kind)
            }
            _ => None,
        }
    }

    /// The signature of `function`, with an `auto` result deduced from its body.
    pub(crate) fn settled_signature(&mut self, function: GlobalId, span: Span) -> Option<Signature> {
        if self.tree.has_placeholder(self.tree[function].ty) {
            self.require_definition(function, span);
        }
        self.tree.signature(self.tree[function].ty)
    }

    /// [class.conv.fct]: one in a derived class hides only a base's that converts to the same type.
    pub(crate) fn conversion_functions(&mut self, class: RecordId, span: Span) -> ConversionFunctions {
        if let Some(Some(known)) = self.overloading.conversion_functions.get(class) {
            return known.clone();
        }
        let is_complete = self.complete(self.tree[class].ty, span);
        let key = self.key(Unqualified::Conversion(Type::VOID));
        let mut all: Vec<_> =
            self.tree[self.members_named(Owner::Class(class), key)].iter().map(|&it| (it, class)).collect();
        let own = all.len();
        for base in self.tree.base_classes(class).map(|(_, base)| base).collect::<Vec<_>>() {
            for &(found, declaring) in self.conversion_functions(base, span).iter() {
                let target = self.conversion_target(found);
                let hides = |&(other, holder): &(Denotation, RecordId), is_own: bool| {
                    other.entity == found.entity
                        || (self.conversion_target(other) == target
                            && (is_own || self.tree.is_base_of(declaring, holder)))
                };
                if !all.iter().enumerate().any(|(index, other)| hides(other, index < own)) {
                    all.push((found, declaring));
                }
            }
        }
        let all = ConversionFunctions::from(all);
        if is_complete {
            *self.overloading.conversion_functions.entry(class) = Some(all.clone());
        }
        all
    }

    fn conversion_target(&self, found: Denotation) -> Option<Type> {
        let signature = self.tree.signature(self.tree[self.tree.function_of(found.entity)?].ty)?;
        Some(self.tree.types.canonical(signature.result))
    }

    /// The distinct result types of the conversion functions of `ty` that are neither `explicit` nor templates.
    pub(crate) fn implicit_conversion_targets(&mut self, ty: Type, span: Span) -> Vec<Type> {
        let Some(class) = self.tree.record_of(ty) else { return Vec::new() };
        let mut targets = Vec::new();
        for &(found, _) in self.conversion_functions(class, span).iter() {
            if let Entity::Global(function) = found.entity
                && !self.tree[function].function.is(FunctionFlags::EXPLICIT)
                && let Some(Signature { result, .. }) = self.settled_signature(function, span)
                && !targets.iter().any(|&known| self.tree.are_same(known, result))
            {
                targets.push(result);
            }
        }
        targets
    }
}
