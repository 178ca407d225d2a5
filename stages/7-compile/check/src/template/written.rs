//! Expressions inside a template, which are kept as they are written ([temp.dep.expr]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, EnvironmentId};

/// Only these pass from a part of an expression to the whole.
const INHERITED: Dependence = Dependence::TEMPLATE.union(Dependence::UNEXPANDED_PACK);

impl Checker<'_> {
    /// Every C++ expression but a literal starts here. Outside a template this is `apply`.
    pub fn build(&mut self, form: Form, span: Span) -> ExprId {
        if self.is_in_template() {
            self.note_named(form, span);
            self.check_pack_form(form, span);
            return self.written(form, span);
        }
        match form {
            Form::Expansion(_) | Form::Fold(..) | Form::PackSize(_) | Form::IntegerPack(_) => self.no_pack_in(span),
            _ => self.apply(form, span),
        }
    }

    /// The node that keeps `form`.
    pub fn written(&mut self, form: Form, span: Span) -> ExprId {
        let (dependence, ty) = (self.form_dependence(form), self.plain_type(form));
        let form = self.tree.forms.push(form);
        self.rvalue(ExprKind::Written(form, dependence), ty, span)
    }

    fn plain_type(&self, form: Form) -> Type {
        let ty = match form {
            Form::This(ty) => ty,
            Form::Name(name) => match self.tree.only(self.tree[name].found) {
                Some(Entity::Local(local)) => self.tree[local].ty,
                Some(Entity::Field(field)) => self.tree[field].ty,
                Some(Entity::Global(global)) if self.tree[global].kind != GlobalKind::Function => self.tree[global].ty,
                _ => Type::UNRESOLVED,
            },
            Form::Parenthesized(inner) => self.type_of(inner),
            Form::Prefix(Operator::Star, pointer) => {
                self.tree.pointee(self.type_of(pointer)).unwrap_or(Type::UNRESOLVED)
            }
            _ => Type::UNRESOLVED,
        };
        match self.tree.kind(ty) {
            TypeKind::Expansion(_) => Type::UNRESOLVED,
            _ if self.tree.has_placeholder(ty) => Type::UNRESOLVED,
            _ => self.tree.without_reference(ty),
        }
    }

    fn form_dependence(&self, mut form: Form) -> Dependence {
        let mut all = Dependence::empty();
        form.each_part(|part| {
            all |= match part {
                FormPart::Expression(&mut expr) => self.tree.expression_dependence(expr),
                FormPart::List(&mut list) => {
                    self.tree[list].iter().map(|&it| self.tree.expression_dependence(it)).collect()
                }
                FormPart::Type(&mut ty) => self.tree.types.extent(ty).dependence,
                FormPart::Name(&mut name) => self.written_name_dependence(&self.tree[name]),
                FormPart::Arguments(&mut arguments) => self.tree.types.dependence_of(arguments),
            }
        });
        match form {
            Form::Lambda(lambda) if !self.lambdas.patterns[lambda].with_packs.is_empty() => INHERITED,
            Form::IntegerPack(_) => INHERITED,
            Form::Expansion(_) | Form::Fold(..) | Form::PackSize(_) | Form::Lambda(_) | Form::Statements(_) => {
                Dependence::TEMPLATE
            }
            Form::FunctionName | Form::FunctionSignature | Form::RangeElement(_) => Dependence::TEMPLATE,
            _ => all & INHERITED,
        }
    }

    pub fn written_name_dependence(&self, name: &WrittenName) -> Dependence {
        let types = &self.tree.types;
        let mut all = name.arguments.map_or(Dependence::empty(), |arguments| types.dependence_of(arguments));
        if let Some(Qualifier::Type(ty)) = name.qualifier {
            all |= types.extent(ty).dependence;
        }
        if let Unqualified::Conversion(ty) | Unqualified::Destructor(ty) = name.name {
            all |= types.extent(ty).dependence;
        }
        // A set of overloads in a namespace can be long, and holds nothing that depends on a parameter.
        if name.found.place != FoundIn::Namespace || name.found.entities.len() == 1 {
            all |= self.tree[name.found.entities]
                .iter()
                .map(|it| self.entity_dependence(it.entity, name.found.place))
                .collect();
        }
        all & INHERITED
    }

    fn entity_dependence(&self, entity: Entity, place: FoundIn) -> Dependence {
        let tree = &self.tree;
        let needs_this = self.needs_object(entity);
        let is_dependent = match entity {
            Entity::Parameter(parameter) => return tree[parameter].position.dependence(),
            Entity::Local(local) if matches!(tree.kind(tree[local].ty), TypeKind::Expansion(_)) => return INHERITED,
            Entity::Local(local) => {
                tree[local].is_dependent || !tree.types.extent(tree[local].ty).dependence.is_empty()
            }
            Entity::Global(member) if tree[member].constant.is_some() && tree[member].owner.class().is_some() => false,
            _ if let FoundIn::Class { naming, declaring } = place => {
                let this_is_dependent = self.context.this.is_some_and(|this| tree.is_dependent(this));
                tree.is_pattern(Owner::Class(declaring))
                    || needs_this && (this_is_dependent || tree.is_pattern(Owner::Class(naming)))
            }
            Entity::Global(global) => tree.is_pattern(tree[global].owner) || tree.is_pattern(Owner::Variable(global)),
            Entity::Enumerator(enumerator) => tree.is_dependent(tree[enumerator].ty),
            Entity::Alias(alias) => tree[alias].part.is_none(),
            Entity::Dependent(_) | Entity::Field(_) => true,
            _ => false,
        };
        if is_dependent { Dependence::TEMPLATE } else { Dependence::empty() }
    }

    /// Whether `entity` is a member that is not static.
    pub(crate) fn needs_object(&self, entity: Entity) -> bool {
        let takes_this = |function: GlobalId| self.tree[function].function.is(FunctionFlags::TAKES_THIS);
        matches!(entity, Entity::Field(_)) || self.tree.function_of(entity).is_some_and(takes_this)
    }

    /// The typed expression for one that is `Written` but not dependent, or for a typed one. `None` if it is dependent.
    pub fn settled(&mut self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::Written(_, dependence) = self.tree[expr].kind else { return Some(expr) };
        if !dependence.is_empty() {
            return None;
        }
        let span = self.span_of(expr);
        let rebuilt = self.in_context(
            |context| (context.is_in_template, context.is_unevaluated) = (false, true),
            |checker| checker.hooks.instantiator.rebuild(checker, Initializer::Copy(expr), EnvironmentId::EMPTY, span),
        );
        if let Initializer::Copy(typed) = rebuilt { Some(typed) } else { None }
    }

    /// A full-expression in a template: reports an unexpanded pack. In the user's code it also tries the parts that
    /// are not dependent, since no instance could make them right ([temp.res]).
    pub fn check_written(&mut self, expr: ExprId) {
        let ExprKind::Written(_, dependence) = self.tree[expr].kind else { return };
        self.require_expanded(
            Argument::Expression(Term { written: expr, canonical: expr, dependence }),
            self.span_of(expr),
        );
        if self.is_in_library(self.span_of(expr)) {
            return;
        }
        let mut waiting = vec![expr];
        while let Some(expr) = waiting.pop() {
            let (Some(mut form), None) = (self.tree.form_of(expr), self.settled(expr)) else { continue };
            // What stands before `.` or `(` means something only together with the rest.
            let skipped = if let Form::Call(first, _) | Form::OffsetOf(first) = form { Some(first) } else { None };
            form.each_part(|part| match part {
                FormPart::Expression(&mut operand) if Some(operand) != skipped => waiting.push(operand),
                FormPart::List(&mut list) => waiting.extend(&self.tree[list]),
                _ => {}
            });
        }
    }

    /// `decltype(operand)`, dependent or not.
    pub fn decltype(&mut self, operand: ExprId) -> Type {
        match self.settled(operand) {
            Some(typed) => self.declared_type(typed),
            None => {
                let term = self.term(operand);
                self.tree.types.intern(TypeKind::Decltype(term))
            }
        }
    }
}
