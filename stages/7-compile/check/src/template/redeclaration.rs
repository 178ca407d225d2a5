//! When two declarations have the same template parameters ([temp.over.link]), and what the later adds to them.

use rcc_source::{List, Span};
use rcc_tree::*;

use crate::{Checker, EnvironmentId, TemplateHead, kinds};

/// One declaration's parameters, with the arguments of the instance that it is in.
#[derive(Clone, Copy)]
pub(super) struct Parameters {
    pub list: List<TemplateParameterId>,
    pub outer: EnvironmentId,
}

impl Parameters {
    pub fn of(head: TemplateHead) -> Parameters {
        Parameters { list: head.parameters, outer: EnvironmentId::EMPTY }
    }
}

impl Checker<'_> {
    pub(super) fn parameters_of(&self, template: TemplateId) -> Parameters {
        Parameters { list: self.tree[template].parameters, outer: self.templates.details[template].outer }
    }

    /// Whether `argument`, in terms of the parameters `from`, is `other` in terms of the parameters `to`.
    pub(super) fn is_same_renamed(
        &mut self,
        argument: Argument,
        from: Parameters,
        other: Argument,
        to: Parameters,
    ) -> bool {
        let depth = self.tree.depth_of(from.list);
        let is_plain = from.outer == EnvironmentId::EMPTY && to.outer == EnvironmentId::EMPTY;
        let pair = if is_plain && depth == self.tree.depth_of(to.list) {
            Some((argument, other))
        } else {
            let renamed = self.parameters_as_arguments(to.list);
            let renaming = self.templates.environments.level(from.outer, depth, renamed);
            let both = self.trial(|checker| {
                let argument = checker.substitute_partly(argument, renaming, Span::NONE)?;
                Some((argument, checker.substitute_partly(other, to.outer, Span::NONE)?))
            });
            both.ok().flatten()
        };
        pair.is_some_and(|(a, b)| self.tree.types.canonical_argument(a) == self.tree.types.canonical_argument(b))
    }

    /// [temp.over.link]
    pub(super) fn are_same_parameters(&mut self, a: Parameters, b: Parameters) -> bool {
        a.list.len() == b.list.len()
            && (0..a.list.len()).all(|index| {
                let (x, y) = (self.tree[self.tree[a.list][index]], self.tree[self.tree[b.list][index]]);
                x.position.is_pack == y.position.is_pack
                    && match (x.kind, y.kind) {
                        (ParameterKind::Type(_), ParameterKind::Type(_)) => true,
                        (ParameterKind::Value(x), ParameterKind::Value(y)) => {
                            self.is_same_renamed(Argument::Type(x), a, Argument::Type(y), b) || {
                                let y = self.in_current_instantiation(y, Span::NONE);
                                self.tree.are_same(x, y)
                            }
                        }
                        (ParameterKind::Template(x), ParameterKind::Template(y)) => self.have_same_kinds(x, y),
                        _ => false,
                    }
            })
    }

    /// For the lists of two template template parameters.
    fn have_same_kinds(&self, a: List<TemplateParameterId>, b: List<TemplateParameterId>) -> bool {
        let tree = &self.tree;
        let are_same = |(&a, &b): (&TemplateParameterId, &TemplateParameterId)| {
            tree[a].position.is_pack == tree[b].position.is_pack
                && match (tree[a].kind, tree[b].kind) {
                    (ParameterKind::Type(_), ParameterKind::Type(_)) => true,
                    (ParameterKind::Value(a), ParameterKind::Value(b)) => {
                        tree.are_same(a, b) || tree.is_dependent(a) && tree.is_dependent(b)
                    }
                    (ParameterKind::Template(a), ParameterKind::Template(b)) => self.have_same_kinds(a, b),
                    _ => false,
                }
        };
        a.len() == b.len() && tree[a].iter().zip(&tree[b]).all(are_same)
    }

    pub(super) fn require_same_parameters(&mut self, earlier: Parameters, head: TemplateHead, declared: Span) -> bool {
        let are_same = self.are_same_parameters(earlier, Parameters::of(head));
        if !are_same {
            let conflict =
                kinds::CONFLICT.at(head.span, "these template parameters differ from the earlier declaration's");
            self.report(conflict.note(declared, "it is here"));
        }
        are_same
    }

    /// [temp.param]: the defaults of all the declarations add up. Both lists get all of them.
    pub(super) fn merge_defaults(&mut self, earlier: List<TemplateParameterId>, later: List<TemplateParameterId>) {
        for index in 0..earlier.len() {
            let (old, new) = (self.tree[earlier][index], self.tree[later][index]);
            match (self.tree[old].default, self.tree[new].default) {
                (Some(_), Some(_)) if old != new => {
                    let twice =
                        kinds::REDEFINITION.at(self.tree[new].span, "this parameter already has a default argument");
                    self.report(twice.note(self.tree[old].span, "it is here"));
                }
                (Some(default), None) => self.copy_default(default, earlier, later, new),
                (None, Some(default)) => self.copy_default(default, later, earlier, old),
                _ => {}
            }
        }
    }

    fn copy_default(
        &mut self,
        default: Argument,
        from: List<TemplateParameterId>,
        to: List<TemplateParameterId>,
        parameter: TemplateParameterId,
    ) {
        let depth = self.tree.depth_of(from);
        self.tree.template_parameters[parameter].default = if depth == self.tree.depth_of(to) {
            Some(default)
        } else {
            let renamed = self.parameters_as_arguments(to);
            let renaming = self.templates.environments.level(EnvironmentId::EMPTY, depth, renamed);
            self.substitute_partly(default, renaming, self.tree[parameter].span)
        };
    }
}
