//! Which definition a specialization of a class or a variable template takes ([temp.class.spec.match],
//! [temp.class.order]).

use rcc_check::{ArgumentList, Checker, EnvironmentId, Failure, Matched, Partial, Source, kinds};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Deduction;
use super::record::{failure_text, perhaps_explaining};
use crate::substitute::{Substitution, surroundings_of};

/// A partial specialization, with the arguments of the instance that its template is a member of.
#[derive(Clone, Copy)]
struct Candidate {
    template: TemplateId,
    partial: Partial,
    outer: EnvironmentId,
}

/// Whether parameters will be left after a substitution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Dependent,
    Concrete,
}

/// The most specialized partial specialization that matches, or else the primary template.
pub(crate) fn choose_pattern(checker: &mut Checker, wanted: Specialization, span: Span) -> Option<Source> {
    let (template, details) = (wanted.template, checker.templates.details[wanted.template]);
    let mut matches = SmallVec::<[(Candidate, EnvironmentId); 2]>::new();
    for (holder, outer) in
        details.origin.map(|origin| (origin, details.outer)).into_iter().chain([(template, EnvironmentId::EMPTY)])
    {
        let mut index = 0;
        while let Some(&partial) = checker.templates.partials.get(&holder).and_then(|all| all.get(index)) {
            let candidate = Candidate { template, partial, outer };
            matches
                .extend(candidate.matches(checker, wanted.arguments, span).map(|environment| (candidate, environment)));
            index += 1;
        }
    }
    if matches.is_empty() {
        // A member template may have been defined outside its class since this instance was made.
        let pattern = match checker.tree[details.origin.unwrap_or(template)].pattern {
            Templated::Class(class) => Entity::Record(class),
            Templated::Variable(variable) => Entity::Global(variable),
            Templated::Function(_) | Templated::Alias(_) => return None,
        };
        return Some(Source { pattern, environment: checker.environment_for(template, wanted.arguments) });
    }
    let mut beats = |a: usize, b: usize| a == b || matches[a].0.is_more_specialized(checker, matches[b].0, span);
    let best = (1..matches.len()).fold(0, |best, next| if beats(next, best) { next } else { best });
    if let Some(rival) = (0..matches.len()).find(|&other| !beats(best, other)) {
        let (name, arguments) = (
            checker.text(checker.tree[template].name),
            checker.tree.arguments_name(wanted.arguments, &checker.unit.names),
        );
        let message =
            format!("`{name}{arguments}` matches two partial specializations, and neither is the more specialized");
        let [first, second] = [best, rival].map(|index| checker.tree.span_of(matches[index].0.partial.pattern));
        let ambiguous =
            kinds::BAD_SPECIALIZATION.at(span, message).note(first, "this is one").note(second, "this is the other");
        checker.elsewhere(details.surroundings, |checker| checker.report(ambiguous));
    }
    Some(Source { pattern: matches[best].0.partial.pattern, environment: matches[best].1 })
}

impl Candidate {
    /// Does `work` where the partial specialization is written.
    fn visit<T>(self, checker: &mut Checker, result: Expected, work: impl FnOnce(&mut Checker) -> T) -> T {
        let mut surroundings = self.partial.surroundings;
        if self.outer != EnvironmentId::EMPTY {
            surroundings = surroundings_of(checker, surroundings, checker.tree[self.template].owner);
        }
        surroundings.context.is_in_template = result == Expected::Dependent;
        checker.visiting(surroundings, work)
    }

    /// Its arguments, with only its own parameters left in them.
    fn arguments(self, checker: &mut Checker, span: Span) -> Option<Arguments> {
        if self.outer == EnvironmentId::EMPTY {
            return Some(self.partial.arguments);
        }
        self.substituted(checker, self.outer, Expected::Dependent, span).ok()
    }

    fn substituted(
        self,
        checker: &mut Checker,
        environment: EnvironmentId,
        result: Expected,
        span: Span,
    ) -> Result<Arguments, Failure> {
        let substitute = |checker: &mut Checker| {
            let written = Substitution::new(checker, environment, span).argument_list(self.partial.arguments);
            (!checker.trial_has_failed()).then(|| checker.match_arguments(self.template, &written, span))?
        };
        let matched = checker.trial(|checker| self.visit(checker, result, substitute))?;
        matched.map(|(Matched::Fully(arguments) | Matched::NotYet(arguments))| arguments).ok_or_else(Failure::default)
    }

    /// The environment in which its arguments are `wanted`, if there is one.
    fn matches(self, checker: &mut Checker, wanted: Arguments, span: Span) -> Option<EnvironmentId> {
        let own = self.arguments(checker, span)?;
        let (ps, arguments): (ArgumentList, ArgumentList) =
            (checker.tree.flattened(own).collect(), checker.tree.flattened(wanted).collect());
        let is_shown = checker.templates.attempts.is_some() && checker.tree.types.dependence_of(wanted).is_empty();
        let mut deduction = Deduction::new(checker, self.partial.parameters, span);
        if is_shown {
            deduction = deduction.watched();
            deduction.note_pair(Argument::Pack(own), Argument::Pack(wanted), None);
        }
        let outcome = match deduction.lists(&ps, &arguments) {
            Ok(()) => self.confirm(&mut deduction, wanted),
            Err(mismatch) => Err(deduction.notes.as_ref().map(|_| deduction.explain(mismatch))),
        };
        if let Some(notes) = deduction.take_notes(0) {
            let name = |entity| checker.tree.entity_name(entity, &checker.unit.names);
            let said = outcome.clone().map(|_| "a match".to_owned()).map_err(Option::unwrap_or_default);
            notes.file(checker, name(self.partial.pattern), checker.tree.span_of(self.partial.pattern), span, said);
        }
        outcome.ok()
    }

    /// Checks the parts that deduction passed over. This is where `enable_if` and `void_t` have their say. The reason
    /// for a failure is only for the view.
    fn confirm(self, deduction: &mut Deduction, wanted: Arguments) -> Result<EnvironmentId, Option<String>> {
        let Deduction { ref mut checker, ref values, has_skipped, depth, span, ref notes, .. } = *deduction;
        let values: ArgumentList = values.iter().copied().collect::<Option<_>>().ok_or(None)?;
        let values = checker.tree.types.arguments(&values);
        let (values, expected) = match checker.tree.types.dependence_of(wanted).contains(Dependence::TEMPLATE) {
            true => (values, Expected::Dependent),
            false => (checker.tree.types.canonical_arguments(values), Expected::Concrete),
        };
        let environment = checker.templates.environments.level(self.outer, depth, values);
        if !has_skipped {
            return Ok(environment);
        }
        let has = perhaps_explaining(checker, span, |checker| self.substituted(checker, environment, expected, span));
        match has {
            Ok(has) if are_same_arguments(checker, has, wanted, span) => Ok(environment),
            _ if notes.is_none() => Err(None),
            Ok(has) => {
                Err(Some(format!("its arguments come to `{}`", checker.tree.arguments_name(has, &checker.unit.names))))
            }
            Err(failure) => Err(Some(failure_text(&failure))),
        }
    }

    fn is_more_specialized(self, checker: &mut Checker, other: Candidate, span: Span) -> bool {
        let mut covers = |general: Candidate, special: Candidate| {
            special.arguments(checker, span).and_then(|arguments| general.matches(checker, arguments, span)).is_some()
        };
        // A member that is specialized for one instance replaces the same one in the class template.
        covers(other, self) && (!covers(self, other) || self.outer == EnvironmentId::EMPTY && other.outer != self.outer)
    }
}

/// Whether two lists are the same once aliases like `void_t<...>` have their meanings.
fn are_same_arguments(checker: &mut Checker, a: Arguments, b: Arguments, span: Span) -> bool {
    if checker.tree.types.canonical_arguments(a) == checker.tree.types.canonical_arguments(b) {
        return true;
    }
    let [a, b]: [ArgumentList; 2] = [a, b].map(|list| checker.tree.flattened(list).collect());
    let mut deduction = Deduction::for_auto(checker, span);
    let mut meaning = |argument| {
        let argument = if let Argument::Type(ty) = argument {
            Argument::Type(deduction.alias_meaning(ty).unwrap_or(ty))
        } else {
            argument
        };
        deduction.checker.tree.types.canonical_argument(argument)
    };
    a.len() == b.len() && a.into_iter().zip(b).all(|(a, b)| meaning(a) == meaning(b))
}

/// [temp.class.spec]: each parameter can be deduced, and the arguments say more than the primary template's do.
pub(crate) fn check_partial(checker: &mut Checker, template: TemplateId, partial: Partial, span: Span) {
    let arguments: ArgumentList = checker.tree.flattened(partial.arguments).collect();
    let mut deduction = Deduction::new(checker, partial.parameters, span);
    let is_matched = deduction.lists(&arguments, &arguments).is_ok();
    if let Some(index) = deduction.values.iter().position(Option::is_none).filter(|_| is_matched) {
        let message = format!("nothing in these arguments can tell what {} is", deduction.parameter_name(index));
        return checker.report(kinds::BAD_SPECIALIZATION.at(span, message));
    }
    let primary = checker.parameters_as_arguments(checker.tree[template].parameters);
    if (Candidate { template, partial, outer: EnvironmentId::EMPTY }).matches(checker, primary, span).is_some() {
        let general =
            kinds::BAD_SPECIALIZATION.at(span, "this partial specialization is no more specialized than its template");
        checker.report(general.help("to define the template itself, leave out the `<...>` after its name"));
    }
}
