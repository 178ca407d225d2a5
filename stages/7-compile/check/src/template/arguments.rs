//! Matching a template's arguments with its parameters ([temp.arg]).

use rcc_diagnostics::limits::PACK_ELEMENTS;
use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, kinds};

pub type ArgumentList = SmallVec<[Argument; 6]>;

#[derive(Clone, Copy)]
pub enum Matched {
    /// One for each parameter.
    Fully(Arguments),
    /// As written: an expansion stands where it is not yet known which parameters it covers.
    NotYet(Arguments),
}

impl Checker<'_> {
    /// Converts the arguments of a class, an alias or a variable, and adds the defaults. `None` after an error.
    pub fn match_arguments(&mut self, template: TemplateId, written: &[Argument], span: Span) -> Option<Matched> {
        let parameters = self.tree[template].parameters;
        let (mut converted, mut rest) = (ArgumentList::new(), written);
        for index in 0..parameters.len() {
            let parameter = self.tree[parameters][index];
            let argument = match rest.split_first() {
                _ if self.tree[parameter].position.is_pack => {
                    self.convert_pack(template, &converted, std::mem::take(&mut rest), span)?
                }
                Some((&first, _)) if self.tree.is_expansion(first) => {
                    let wants_type = matches!(self.tree[parameter].kind, ParameterKind::Type(_));
                    if wants_type != matches!(first, Argument::Type(_)) {
                        // Its elements are of the wrong kind, however many there turn out to be.
                        self.convert_argument(template, &converted, first, None, span)?;
                    }
                    return Some(Matched::NotYet(self.tree.types.arguments(written)));
                }
                Some((&first, others)) => {
                    rest = others;
                    self.convert_argument(template, &converted, first, None, span)?
                }
                None if self.tree[parameter].default.is_some() => {
                    self.default_template_argument(template, &converted, span)?
                }
                None => return self.wrong_count(template, written.len(), "few", span),
            };
            converted.push(argument);
        }
        match rest {
            [] => Some(Matched::Fully(self.tree.types.arguments(&converted))),
            _ if rest.iter().all(|&it| self.tree.is_expansion(it)) => {
                Some(Matched::NotYet(self.tree.types.arguments(written)))
            }
            _ => self.wrong_count(template, written.len(), "many", span),
        }
    }

    pub fn wrong_count<T>(&mut self, template: TemplateId, given: usize, too: &str, span: Span) -> Option<T> {
        self.complain(kinds::BAD_TEMPLATE_ARGUMENT, span, |checker| {
            let Template { name, parameters, .. } = checker.tree[template];
            let has = rcc_view::counted(parameters.len(), "parameter");
            format!("too {too} template arguments: `{}` has {has}, and is given {given}", checker.text(name))
        });
        None
    }

    /// The default for the parameter after those that have the arguments `earlier`.
    pub fn default_template_argument(
        &mut self,
        template: TemplateId,
        earlier: &[Argument],
        span: Span,
    ) -> Option<Argument> {
        let mut default = self.tree[self.tree[self.tree[template].parameters][earlier.len()]].default?;
        if self.tree.is_dependent_argument(default) {
            default = self.with_earlier(template, earlier, default, None, span)?;
        }
        self.convert_argument(template, earlier, default, None, span)
    }

    /// A part of a parameter's declaration, with the arguments of the parameters before it.
    fn with_earlier(
        &mut self,
        template: TemplateId,
        earlier: &[Argument],
        part: Argument,
        element: Option<u32>,
        span: Span,
    ) -> Option<Argument> {
        let earlier = self.tree.types.arguments(earlier);
        let mut environment = self.environment_for(template, earlier);
        if element.is_some() {
            environment = self.templates.environments.nested(environment, element);
        }
        let substituted = self.substitute_in(template, part, earlier, environment, span);
        if substituted.is_none() {
            self.refuse(span, "a template parameter that expands packs whose lengths are known only in part");
        }
        substituted.filter(|&it| !self.is_faulty_argument(it) && !self.trial_has_failed())
    }

    pub fn convert_pack(
        &mut self,
        template: TemplateId,
        earlier: &[Argument],
        elements: &[Argument],
        span: Span,
    ) -> Option<Argument> {
        if elements.len() > PACK_ELEMENTS {
            self.report(
                kinds::TYPE_LIMIT.at(span, format!("this pack has too many elements: the limit is {PACK_ELEMENTS}")),
            );
            return None;
        }
        let convert = |(index, &element)| self.convert_argument(template, earlier, element, Some(index), span);
        let elements: ArgumentList = (0..).zip(elements).map(convert).collect::<Option<_>>()?;
        Some(Argument::Pack(self.tree.types.arguments(&elements)))
    }

    pub fn is_faulty_argument(&self, argument: Argument) -> bool {
        match argument {
            Argument::Type(ty) | Argument::Value(ty, _) => self.tree.is_error(ty),
            Argument::Expression(term) => self.is_faulty(term.written),
            _ => false,
        }
    }

    /// `argument` for the parameter after those that have the arguments `earlier`, or for that element of it.
    pub fn convert_argument(
        &mut self,
        template: TemplateId,
        earlier: &[Argument],
        argument: Argument,
        element: Option<u32>,
        span: Span,
    ) -> Option<Argument> {
        if self.is_faulty_argument(argument) {
            return None;
        }
        let kind = self.tree[self.tree[self.tree[template].parameters][earlier.len()]].kind;
        let wanted = match (kind, argument) {
            (ParameterKind::Type(_), Argument::Type(ty)) => {
                if !self.tree.has_placeholder(ty) && !self.tree.is_variably_modified(ty) {
                    return Some(argument);
                }
                "a type that is fully known at compile time"
            }
            (ParameterKind::Type(_), _) => "a type",
            (ParameterKind::Value(mut ty), Argument::Value(..) | Argument::Expression(_)) => {
                if self.tree.is_dependent(ty) {
                    let Argument::Type(known) =
                        self.with_earlier(template, earlier, Argument::Type(ty), element, span)?
                    else {
                        return None;
                    };
                    ty = self.value_parameter_type(known, span);
                }
                return self.convert_value_argument(argument, ty, span);
            }
            (ParameterKind::Value(_), _) => "a value",
            (ParameterKind::Template(parameters), _) => match self.as_template_argument(argument) {
                Some(named) if self.fits_template_parameter(named, parameters) => return Some(named),
                Some(_) => "a template with other parameters than this one has",
                None => "a class template or an alias template",
            },
        };
        self.complain(kinds::BAD_TEMPLATE_ARGUMENT, span, |checker| {
            let (name, place) = (checker.text(checker.tree[template].name), earlier.len() + 1);
            let is_dependent_name = matches!(argument, Argument::Expression(term) if !term.dependence.is_empty());
            let hint = if is_dependent_name && wanted == "a type" { "; is `typename` missing?" } else { "" };
            format!("template argument {place} of `{name}` must be {wanted}{hint}")
        });
        None
    }

    /// [temp.arg.nontype]
    fn convert_value_argument(&mut self, argument: Argument, ty: Type, span: Span) -> Option<Argument> {
        if self.tree.is_dependent(ty) || self.tree.is_dependent_argument(argument) {
            return Some(argument);
        }
        self.in_context(
            |context| (context.is_in_template, context.is_unevaluated) = (false, true),
            |checker| checker.constant_argument(argument, ty, span),
        )
    }

    fn constant_argument(&mut self, argument: Argument, mut ty: Type, span: Span) -> Option<Argument> {
        let expr = match argument {
            Argument::Value(has, _) if self.tree.are_same(has, ty) => return Some(argument),
            Argument::Value(has, value) => self.argument_expression(has, value, span),
            Argument::Expression(term) => self.settled(term.written)?,
            _ => return None,
        };
        if self.tree.has_placeholder(ty) {
            ty = self.deduce_placeholder(ty, Initializer::Copy(expr), span);
            ty = self.value_parameter_type(ty, span);
        }
        if self.tree.is_error(ty) || self.is_faulty(expr) {
            return None;
        }
        let is_pointer =
            matches!(self.tree.kind(ty), TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::NullPointer);
        if is_pointer && self.tree.is_integer(self.type_of(expr)) {
            let zero = kinds::BAD_TEMPLATE_ARGUMENT
                .at(span, "an integer is no pointer as a template argument, even if it is zero");
            self.report(zero.help("write `nullptr`"));
            return None;
        }
        match (self.converted_constant(expr, ty, "a template argument")?, argument) {
            // A member's value may be the same in every instance, but its address is not.
            (ArgumentValue::Global(member), Argument::Expression(term))
                if self.tree.is_pattern(Owner::Variable(member)) =>
            {
                Some(Argument::Expression(Term { dependence: Dependence::TEMPLATE, ..term }))
            }
            (value, _) => Some(Argument::Value(ty, value)),
        }
    }

    /// [temp.local]: inside a class template, its name can also stand for the template.
    fn as_template_argument(&self, argument: Argument) -> Option<Argument> {
        let name = match argument {
            Argument::Template(_) | Argument::TemplateExpansion(_) => return Some(argument),
            Argument::Type(ty) => match self.tree.kind(ty) {
                TypeKind::Placeholder(Placeholder::Class(name)) => name,
                _ => {
                    let class = self.class_denoted(ty)?;
                    let is_inside = |it: Owner| {
                        it == Owner::Class(class) || it.class().is_some_and(|it| self.tree.is_base_of(class, it))
                    };
                    self.scopes.entered().any(is_inside).then(|| self.template_named(Entity::Record(class)))??
                }
            },
            _ => return None,
        };
        Some(Argument::Template(name))
    }

    /// [temp.arg.template]: whether the template takes every list of arguments that suits `wanted`.
    fn fits_template_parameter(&self, argument: Argument, wanted: List<TemplateParameterId>) -> bool {
        let Argument::Template(TemplateName::Template(template)) = argument else { return true };
        matches!(self.tree[template].pattern, Templated::Class(_) | Templated::Alias(_))
            && self.takes_arguments_of(&self.tree[self.tree[template].parameters], &self.tree[wanted])
    }

    fn takes_arguments_of(&self, has: &[TemplateParameterId], wanted: &[TemplateParameterId]) -> bool {
        let tree = &self.tree;
        let are_alike = |&a: &TemplateParameterId, &b: &TemplateParameterId| match (tree[a].kind, tree[b].kind) {
            (ParameterKind::Type(_), ParameterKind::Type(_))
            | (ParameterKind::Template(_), ParameterKind::Template(_)) => true,
            (ParameterKind::Value(a), ParameterKind::Value(b)) => {
                let converts = tree.is_integer(a) && tree.is_integer(b) && self.has(rcc_dialect::Standard::Cxx17);
                tree.are_same(a, b) || converts || [a, b].iter().any(|&ty| !tree.types.extent(ty).dependence.is_empty())
            }
            _ => false,
        };
        match (has.split_first(), wanted.split_first()) {
            (Some((a, _)), _) if tree[*a].position.is_pack => wanted.iter().all(|b| are_alike(a, b)),
            (_, Some((b, _))) if tree[*b].position.is_pack => has.iter().all(|a| are_alike(a, b)),
            (Some((a, has)), Some((b, wanted))) => are_alike(a, b) && self.takes_arguments_of(has, wanted),
            (Some((&a, _)), None) => tree[a].default.is_some() && self.has(rcc_dialect::Standard::Cxx17),
            (None, more) => more.is_none(),
        }
    }
}
