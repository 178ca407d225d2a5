//! From a function template to a specialization ([temp.deduct]): the explicit arguments, then deduction, then the
//! defaults, and last the substitution into its type. Whatever goes wrong only takes it out of the running.

use rcc_check::{Activity, ArgumentList, Checker, Evidence, Failure, kinds};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::record::{failure_text, perhaps_explaining};
use super::unify::Leeway;
use super::{Deduction, GivenPack, Mismatch, Outcome};
use crate::instance::specialize_function;
use crate::substitute::Substitution;

/// Stands in the key of a deduction for a parameter that has no value yet.
const UNDEDUCED: Argument = Argument::Type(Type::UNRESOLVED);

pub(crate) fn function(
    checker: &mut Checker,
    template: TemplateId,
    explicit: Option<Arguments>,
    evidence: Evidence,
    span: Span,
) -> Result<GlobalId, Failure> {
    let pattern = checker.prepare_template(template).ok_or_else(Failure::default)?;
    let mut notes = None;
    let run = |checker: &mut Checker| {
        let class_parameters = checker.templates.details[template].guide.map_or(0, |guide| guide.class_parameters);
        let deduction = Deduction {
            class_parameters,
            ..Deduction::new(checker, checker.tree[template].parameters, span).watched()
        };
        let mut run = FunctionDeduction { deduction, template, pattern, explicit: Arguments::EMPTY };
        let specialization = run.run(explicit.unwrap_or(Arguments::EMPTY), evidence);
        notes = run.deduction.take_notes(run.deduction.checker.tree[run.explicit].len());
        specialization
    };
    let specialization =
        perhaps_explaining(checker, span, |checker| checker.trial(run)).and_then(|it| it.ok_or_else(Failure::default));
    if let Some(mut notes) = notes {
        notes.function = specialization.as_ref().ok().copied();
        let name = |entity| checker.tree.entity_name(entity, &checker.unit.names);
        let outcome = specialization.as_ref().map(|&function| name(Entity::Global(function))).map_err(failure_text);
        notes.file(checker, name(Entity::Template(template)), checker.tree[template].span, span, outcome);
    }
    specialization
}

struct FunctionDeduction<'a, 'unit> {
    deduction: Deduction<'a, 'unit>,
    template: TemplateId,
    pattern: GlobalId,
    /// The arguments that were given for the parameters before any pack.
    explicit: Arguments,
}

impl FunctionDeduction<'_, '_> {
    fn run(&mut self, written: Arguments, evidence: Evidence) -> Option<GlobalId> {
        let checker = &self.deduction.checker;
        let signature = checker.tree.signature(checker.tree[self.pattern].ty)?;
        if written != Arguments::EMPTY {
            self.take_explicit(written)?;
        }
        if self.deduction.values.iter().any(Option::is_none) {
            let outcome = self.deduce(signature, evidence);
            (!self.deduction.checker.trial_has_failed()).then_some(())?;
            outcome.map_err(|mismatch| self.fail(|deduction| deduction.explain(mismatch))).ok()?;
        }
        let function = self.specialization(signature, evidence)?;
        match evidence {
            Evidence::Type(wanted) => self.has_type(function, wanted).then_some(function),
            _ => Some(function),
        }
    }

    fn fail(&mut self, words: impl FnOnce(&Deduction) -> String) {
        let message = if self.deduction.checker.is_mute() { String::new() } else { words(&self.deduction) };
        self.deduction.checker.report(kinds::DEDUCTION_FAILED.at(self.deduction.span, message));
    }

    /// [temp.arg.explicit]: a pack takes all that are left, and deduction may still lengthen it.
    fn take_explicit(&mut self, written: Arguments) -> Option<()> {
        let Deduction { ref mut checker, parameters, span, .. } = self.deduction;
        let (written, mut converted): (ArgumentList, _) =
            (checker.tree.flattened(written).collect(), ArgumentList::new());
        for (index, &argument) in written.iter().enumerate() {
            let Some(&parameter) = checker.tree[parameters].get(index) else {
                return checker.wrong_count(self.template, written.len(), "many", span);
            };
            if checker.tree[parameter].position.is_pack {
                let Argument::Pack(elements) =
                    checker.convert_pack(self.template, &converted, &written[index..], span)?
                else {
                    return None;
                };
                self.deduction.given = Some(GivenPack { index, elements });
                break;
            }
            converted.push(checker.convert_argument(self.template, &converted, argument, None, span)?);
            self.deduction.values[index] = converted.last().copied();
        }
        self.explicit = checker.tree.types.arguments(&converted);
        Some(())
    }

    /// A part of the function's type, with the explicit arguments in it.
    fn with_explicit(&mut self, ty: Type) -> Type {
        let Deduction { ref mut checker, depth, span, .. } = self.deduction;
        let count = checker.tree[self.explicit].len();
        if count == 0
            || !checker.mentions_parameter(Argument::Type(ty), |it| it.depth == depth && usize::from(it.index) < count)
        {
            return ty;
        }
        let (environment, mut surroundings) = (
            checker.environment_for(self.template, self.explicit),
            checker.templates.details[self.template].surroundings,
        );
        surroundings.context.is_in_template = true;
        let mut substituted = ty;
        checker.visiting(surroundings, |checker| {
            Substitution::new(checker, environment, span).types_into(ty, |ty| substituted = ty)
        });
        substituted
    }

    fn deduce(&mut self, signature: Signature, evidence: Evidence) -> Outcome {
        match evidence {
            Evidence::None => Ok(()),
            Evidence::Call(arguments) => {
                let mut parameters =
                    SmallVec::<[Type; 8]>::from_slice(self.deduction.checker.tree.types.parameters(signature));
                parameters.iter_mut().for_each(|parameter| *parameter = self.with_explicit(*parameter));
                self.deduction.call(&parameters, arguments)
            }
            Evidence::Conversion(wanted) => {
                let result = self.with_explicit(signature.result);
                self.deduction.conversion(result, wanted)
            }
            Evidence::Type(wanted) => {
                let tree = &mut self.deduction.checker.tree;
                let (wanted, ty) = (tree.signature(wanted).ok_or(Mismatch::Count)?, tree[self.pattern].ty);
                let is_deduced = tree.has_placeholder(signature.result);
                let wanted = tree.types.with_signature(Signature {
                    result: if is_deduced { signature.result } else { wanted.result },
                    ..wanted
                });
                let ty = self.with_explicit(ty);
                self.deduction.note_pair(
                    Argument::Type(ty),
                    Argument::Type(wanted),
                    Some("the function against the type that is wanted"),
                );
                self.deduction.types(ty, wanted, Leeway::NOEXCEPT)
            }
        }
    }

    /// The same values always give the same specialization, so the rest is done once for each set of them.
    fn specialization(&mut self, signature: Signature, evidence: Evidence) -> Option<GlobalId> {
        let Deduction { ref mut checker, ref mut values, given, span, .. } = self.deduction;
        if let Some(GivenPack { index, elements }) = given {
            values[index].get_or_insert(Argument::Pack(elements));
        }
        let key: ArgumentList =
            values.iter().map(|value| checker.tree.types.canonical_argument(value.unwrap_or(UNDEDUCED))).collect();
        let (template, arguments) = (self.template, checker.tree.types.arguments(&key));
        if let Some(&known) = checker.templates.instances.deductions.get(&(template, arguments)) {
            return Some(known);
        }
        self.require_values()?;
        if let Evidence::Call(arguments) = evidence {
            self.require_conversions(signature, arguments)?;
        }
        let substitute = |checker: &mut Checker| {
            let arguments = complete_arguments(checker, template, &key, span)?;
            specialize_function(checker, Specialization { template, arguments }, span)
        };
        let function = self.deduction.checker.instantiating(
            Activity::Substitution(Specialization { template, arguments }),
            span,
            substitute,
        )??;
        self.deduction.checker.templates.instances.deductions.insert((template, arguments), function);
        Some(function)
    }

    fn require_values(&mut self) -> Option<()> {
        let Deduction { checker, parameters, values, .. } = &self.deduction;
        let lacks_value = |(&parameter, value): (&TemplateParameterId, &Option<Argument>)| {
            value.is_none() && checker.tree[parameter].default.is_none() && !checker.tree[parameter].position.is_pack
        };
        let Some(index) = checker.tree[*parameters].iter().zip(values).position(lacks_value) else { return Some(()) };
        self.fail(|deduction| format!("nothing tells what {} is", deduction.parameter_name(index)));
        None
    }

    /// [temp.deduct.call]: an argument that cannot suit a parameter which is not dependent spares the substitution.
    fn require_conversions(&mut self, signature: Signature, arguments: &[ExprId]) -> Option<()> {
        for (index, &argument) in arguments.iter().enumerate().take(signature.parameters.len()) {
            let checker = &mut *self.deduction.checker;
            let p = checker.tree.types.parameters(signature)[index];
            if matches!(checker.tree.kind(p), TypeKind::Expansion(_)) {
                break;
            }
            // Only overload resolution knows whether a constructor's argument may be converted by another.
            let is_by_constructor =
                checker.tree[self.pattern].function.role == FunctionRole::Constructor && arguments.len() == 1;
            if !checker.tree.is_dependent(p) && !is_by_constructor && !checker.is_convertible(argument, p) {
                self.fail(|it| format!("argument {} cannot be converted to {}", index + 1, it.checker.quoted(p)));
                return None;
            }
        }
        Some(())
    }

    /// [temp.deduct.funcaddr]: also what was not deduced must come out as it is wanted.
    fn has_type(&mut self, function: GlobalId, wanted: Type) -> bool {
        let Deduction { ref mut checker, span, .. } = self.deduction;
        let placeholder = checker.tree[function].function.placeholder;
        let is_declaration = checker.tree.has_placeholder(wanted);
        if placeholder.is_some() && !is_declaration {
            checker.require_definition(function, span);
        }
        let mut has = checker.tree[function].ty;
        if let (Some(result), Some(signature), true) = (placeholder, checker.tree.signature(has), is_declaration) {
            has = checker.tree.types.with_signature(Signature { result, ..signature });
        }
        let (has, wanted) = (checker.without_throws(has), checker.without_throws(wanted));
        let is_same = checker.tree.are_same(has, wanted);
        if !is_same {
            self.fail(|it| format!("it would have the type {}", it.checker.quoted(has)));
        }
        is_same
    }
}

/// Checks the values that were found against their parameters, and fills in the defaults and the empty packs.
fn complete_arguments(
    checker: &mut Checker,
    template: TemplateId,
    values: &[Argument],
    span: Span,
) -> Option<Arguments> {
    let mut arguments = ArgumentList::new();
    for (index, &value) in values.iter().enumerate() {
        let parameter = checker.tree[checker.tree[checker.tree[template].parameters][index]];
        arguments.push(match value {
            UNDEDUCED if parameter.position.is_pack => Argument::Pack(Arguments::EMPTY),
            UNDEDUCED => checker.default_template_argument(template, &arguments, span)?,
            _ if matches!(parameter.kind, ParameterKind::Type(_)) => value,
            Argument::Pack(elements) => {
                let elements = ArgumentList::from_slice(&checker.tree[elements]);
                checker.convert_pack(template, &arguments, &elements, span)?
            }
            _ => checker.convert_argument(template, &arguments, value, None, span)?,
        });
    }
    let arguments = checker.tree.types.arguments(&arguments);
    Some(checker.tree.types.canonical_arguments(arguments))
}
