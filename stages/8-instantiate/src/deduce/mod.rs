//! Template argument deduction ([temp.deduct]), and the orderings that are built on it.

mod arguments;
mod call;
mod function;
mod guide;
mod partial_ordering;
mod partial_specialization;
mod placeholder;
mod record;
mod unify;

pub(crate) use function::function;
pub(crate) use partial_ordering::compare_functions;
pub(crate) use partial_specialization::{check_partial, choose_pattern};
pub(crate) use placeholder::placeholder;
use rcc_check::{ArgumentList, Checker};
use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

/// Why no arguments make a parameter's type equal to its argument's.
#[derive(Clone, Copy)]
enum Mismatch {
    /// A part of the pattern, and what stands in its place.
    Shape(Argument, Argument),
    /// A template parameter, by its index, would be both of these.
    Conflict(usize, Argument, Argument),
    Count,
}

type Outcome = Result<(), Mismatch>;
type Values = SmallVec<[Option<Argument>; 6]>;

/// A pack whose first elements were given explicitly ([temp.arg.explicit]).
#[derive(Clone, Copy)]
struct GivenPack {
    /// Among the template's parameters.
    index: usize,
    elements: Arguments,
}

/// Looks for the arguments of one list of template parameters.
struct Deduction<'a, 'unit> {
    checker: &'a mut Checker<'unit>,
    parameters: List<TemplateParameterId>,
    depth: u16,
    /// One for each parameter. Inside an expansion, a pack has here the element that is being matched.
    values: Values,
    given: Option<GivenPack>,
    /// How many of the parameters are a class's, in a guide that stands for its constructor.
    class_parameters: u16,
    /// Some part was passed over as a non-deduced context, so a match is not yet sure.
    has_skipped: bool,
    span: Span,
    /// Only while the `deduction` view is looking.
    notes: Option<Box<record::Notes>>,
}

impl<'a, 'unit> Deduction<'a, 'unit> {
    fn new(checker: &'a mut Checker<'unit>, parameters: List<TemplateParameterId>, span: Span) -> Self {
        let depth = checker.tree.depth_of(parameters);
        Deduction {
            parameters,
            depth,
            values: SmallVec::from_elem(None, parameters.len()),
            ..Deduction::for_auto(checker, span)
        }
    }

    /// One whose only parameter is [`placeholder::INVENTED`].
    fn for_auto(checker: &'a mut Checker<'unit>, span: Span) -> Self {
        let (parameters, depth, values) = (List::EMPTY, placeholder::INVENTED.depth, SmallVec::from_elem(None, 1));
        Deduction {
            checker,
            parameters,
            depth,
            values,
            given: None,
            class_parameters: 0,
            has_skipped: false,
            span,
            notes: None,
        }
    }

    /// One that takes notes, if the `deduction` view wants them.
    fn watched(self) -> Self {
        Deduction { notes: record::is_watched(self.checker, self.span).then(Box::default), ..self }
    }

    /// The index of the parameter at `position`, if it is one of those that are sought.
    fn index_of(&self, position: Position) -> Option<usize> {
        Some(usize::from(position.index)).filter(|&index| position.depth == self.depth && index < self.values.len())
    }

    fn deduced(&mut self, index: usize, value: Argument) -> Outcome {
        let types = &self.checker.tree.types;
        match *self.values[index].get_or_insert(value) {
            earlier if types.canonical_argument(earlier) == types.canonical_argument(value) => Ok(()),
            earlier => Err(Mismatch::Conflict(index, earlier, value)),
        }
    }

    fn skip(&mut self) -> Outcome {
        self.has_skipped = true;
        Ok(())
    }

    /// What would be deduced if `work` succeeds. The deduction itself stays as it was.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Result<Values, Mismatch> {
        let before = self.values.clone();
        let outcome = work(self);
        let after = std::mem::replace(&mut self.values, before);
        outcome.map(|()| after)
    }

    /// [temp.deduct.type]: matches `pattern...` with `count` things, each of which gives its packs one more element.
    /// `matches` says whether that thing is an expansion itself.
    fn expansion(
        &mut self,
        pattern: Argument,
        count: usize,
        mut matches: impl FnMut(&mut Self, usize) -> Result<bool, Mismatch>,
    ) -> Outcome {
        let own = |pack| if let rcc_check::Pack::Template(position) = pack { self.index_of(position) } else { None };
        let indices: SmallVec<[usize; 2]> =
            self.checker.unexpanded_packs(pattern).into_iter().filter_map(own).collect();
        let mut packs: SmallVec<[_; 2]> =
            indices.into_iter().map(|index| (index, self.values[index].take(), ArgumentList::new())).collect();
        self.has_skipped |= packs.is_empty();
        for element in 0..count {
            for &(index, ..) in &packs {
                self.values[index] = self.given_element(index, element);
            }
            let is_expansion = matches(self, element)?;
            for (index, _, elements) in &mut packs {
                let value = self.values[*index].take();
                elements.extend(value.map(|value| if is_expansion { self.as_expansion(value) } else { value }));
            }
        }
        for (index, earlier, elements) in packs {
            self.values[index] = earlier;
            if elements.len() == count && self.given_element(index, count).is_none() {
                let elements = self.checker.tree.types.arguments(&elements);
                self.deduced(index, Argument::Pack(elements))?;
            }
        }
        Ok(())
    }

    fn given_element(&self, index: usize, element: usize) -> Option<Argument> {
        self.checker.tree[self.given.filter(|pack| pack.index == index)?.elements].get(element).copied()
    }

    fn as_expansion(&mut self, pattern: Argument) -> Argument {
        let has_pack = self.checker.tree.types.argument_dependence(pattern).contains(Dependence::UNEXPANDED_PACK);
        if has_pack { self.checker.expansion(pattern, self.span) } else { pattern }
    }

    /// As a message quotes it.
    fn parameter_name(&self, index: usize) -> String {
        match self.checker.tree[self.parameters].get(index).map(|&parameter| self.checker.tree[parameter].name) {
            Some(Some(name)) => format!("`{}`", self.checker.text(name)),
            Some(None) => format!("template parameter {}", index + 1),
            None => "`auto`".to_owned(),
        }
    }

    fn explain(&self, mismatch: Mismatch) -> String {
        match mismatch {
            Mismatch::Shape(p, a) => format!("`{}` does not have the form `{}`", self.text(a), self.text(p)),
            Mismatch::Conflict(index, first, second) => {
                format!(
                    "{} cannot be both `{}` and `{}`",
                    self.parameter_name(index),
                    self.text(first),
                    self.text(second)
                )
            }
            Mismatch::Count => "the number of arguments does not fit".to_owned(),
        }
    }
}
