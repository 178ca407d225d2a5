//! Deduction guides ([temp.deduct.guide]).

use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::Map;
use crate::Checker;
use crate::{Description, Preamble, Sequel, Sought, kinds};

/// The guides of each class template.
#[derive(Default, Serialize, Deserialize)]
pub struct Guides {
    pub declared: Map<TemplateId, Vec<Entity>>,
    /// Those that follow from its constructors, once they have been needed.
    pub implicit: Map<TemplateId, Vec<Entity>>,
}

/// A function template that stands for a constructor when a class's arguments are deduced.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Guide {
    pub rank: GuideRank,
    /// How many of its parameters are the class's. With those, `T &&` forwards nothing ([temp.deduct.call]).
    pub class_parameters: u16,
}

/// [over.match.best]: of two guides that are otherwise alike, the greater wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GuideRank {
    ConstructorTemplate,
    Constructor,
    Copy,
    Declared,
}

impl Checker<'_> {
    /// `C(parameters) -> C<arguments>;`, as a template or not.
    pub fn declare_guide(&mut self, description: &Description) -> Option<Entity> {
        let (name, span) = (description.name?, description.span);
        let (found, signature) = (self.look_up(name, Sought::Type), self.tree.signature(description.ty)?);
        let template = self.tree.only(found).and_then(|entity| self.template_of(entity))?;
        let result = match self.tree.kind(signature.result) {
            TypeKind::Specialization(TemplateName::Template(result), _) => Some(result),
            TypeKind::Record(class) => self.template_of(Entity::Record(class)),
            TypeKind::Error => return None,
            _ => None,
        };
        let problem = match description.sequel {
            _ if result != Some(template) => "a deduction guide must give a specialization of its own class template",
            _ if self.tree[template].owner != self.scopes.owner() => {
                "a deduction guide belongs in the scope of its class template"
            }
            Sequel::Nothing => return Some(self.add_guide(template, description)),
            _ => "a deduction guide is never called, so it cannot be defined",
        };
        self.report(kinds::BAD_TEMPLATE.at(span, problem));
        None
    }

    fn add_guide(&mut self, template: TemplateId, description: &Description) -> Entity {
        let span = description.span;
        let Template { name, owner, .. } = self.tree[template];
        let provenance = if self.is_in_template() { Provenance::Pattern } else { Provenance::Written };
        let mut row = Global::new(Some(name), description.ty, span, GlobalKind::Function, Linkage::External);
        (row.owner, row.language, row.identity.provenance) = (owner, rcc_dialect::Language::Cxx, provenance);
        (row.function.role, row.function.formals) = (FunctionRole::DeductionGuide, description.function.formals);
        row.function.flags.set(FunctionFlags::EXPLICIT, description.said.explicit.is_some());
        let function = self.tree.globals.push(row);
        let guide = match description.preamble {
            Preamble::Template(head) if !head.parameters.is_empty() => {
                let guide = self.new_template(name, owner, head.parameters, Templated::Function(function), span);
                self.templates.details[guide].guide = Some(Guide { rank: GuideRank::Declared, class_parameters: 0 });
                Entity::Template(guide)
            }
            _ => Entity::Global(function),
        };
        self.templates.guides.declared.entry(template).or_default().push(guide);
        guide
    }
}
