//! From a lambda's brackets to its closure object ([expr.prim.lambda.closure]).

use std::rc::Rc;

use rcc_source::{Name, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::{CaptureMode, Captured, Closure};
use crate::declare::Counted;
use crate::{
    Attributes, Checker, Context, Declarator, Description, Identifier, ParameterList, Preamble, Purpose, Said,
    ScopeKind, Sequel, Specifiers, TemplateHead, kinds,
};

/// One item between a lambda's brackets.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WrittenCapture {
    pub mode: CaptureMode,
    pub taken: Taken,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Taken {
    This,
    /// In a template this may be a pack.
    Named(Entity),
    /// `name = value`
    Value(Name, Initializer),
}

#[derive(Clone, Copy, Default)]
pub struct LambdaSpecifiers {
    pub is_mutable: bool,
    pub constexpr: Option<Span>,
}

/// A lambda whose closing brace is still to come.
pub struct OpenLambda {
    pub closure: RecordId,
    /// The variables that its `name = value` captures declare, in order.
    pub values: Vec<LocalId>,
    captures: Rc<[WrittenCapture]>,
    outside: Context,
    /// The first variable that is its own.
    first_local: LocalId,
    first_loose_pack: usize,
    /// A template parameter for each `auto` among its parameters.
    invented: Vec<TemplateParameterId>,
    operator: Option<(Description, Entity)>,
}

/// A lambda inside a template.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LambdaPattern {
    pub default: Option<CaptureMode>,
    pub captures: Rc<[WrittenCapture]>,
    pub values: Rc<[LocalId]>,
    pub description: Description,
    /// Its `operator()`: a function or a template.
    pub operator: Entity,
    /// The variables and, as `None`, the `this` that its body names.
    pub wanted: Rc<[(Option<Entity>, Span)]>,
    /// Its parts that name packs which it does not expand itself.
    pub with_packs: Rc<[Argument]>,
}

impl Checker<'_> {
    /// Makes the closure type, and opens the scope of the names that the captures declare.
    pub fn begin_lambda(
        &mut self,
        default: Option<CaptureMode>,
        captures: &[WrittenCapture],
        span: Span,
    ) -> OpenLambda {
        if self.context.is_unevaluated {
            self.report(
                kinds::BAD_CAPTURE.at(span, "before C++20, a lambda cannot stand in an operand that is not evaluated"),
            );
        }
        if default.is_some() && matches!(self.scopes.owner(), Owner::Namespace(_) | Owner::Variable(_)) {
            self.report(kinds::BAD_CAPTURE.at(span, "a lambda outside any function has nothing to capture by default"));
        }
        let provenance = if self.is_in_template() { Provenance::Pattern } else { Provenance::Written };
        let closure = self.tree.add_record(
            RecordKind::Struct,
            None,
            self.scopes.owner(),
            Identity { provenance, ..Identity::default() },
            span,
        );
        self.tree.records[closure].class.flags = ClassFlags::CLOSURE | ClassFlags::BEING_DEFINED;
        self.lambdas.closures.insert(
            closure,
            Closure { default, captures: Vec::new(), outer_this: self.context.this, wanted: Vec::new() },
        );
        let values: Vec<LocalId> = captures.iter().filter_map(|it| self.explicit_capture(closure, it)).collect();
        self.scopes.open(ScopeKind::Block, span);
        for &local in &values {
            if let Local { name: Some(name), span, .. } = self.tree[local] {
                self.declare_name(Identifier { name, span }, Entity::Local(local));
            }
        }
        self.lambdas.open.push(closure);
        let first_loose_pack = self.templates.loose_packs.len();
        for capture in captures {
            if let Taken::Value(_, Initializer::Copy(value) | Initializer::Direct(value)) = capture.taken {
                self.check_written(value);
            }
        }
        let (outside, first_local) = (self.context, self.tree.locals.next_id());
        OpenLambda {
            closure,
            values,
            captures: captures.into(),
            outside,
            first_local,
            first_loose_pack,
            invented: Vec::new(),
            operator: None,
        }
    }

    /// Gives the variable that the capture declares, if it does.
    fn explicit_capture(
        &mut self,
        closure: RecordId,
        &WrittenCapture { mode, taken, span }: &WrittenCapture,
    ) -> Option<LocalId> {
        let captured = match taken {
            Taken::Value(name, initializer) => return Some(self.value_capture(closure, name, mode, initializer, span)),
            Taken::This if self.context.this.is_some() => Captured::This,
            Taken::This => return self.refuse_capture(span, "there is no `this` here to capture"),
            Taken::Named(Entity::Local(local)) => Captured::Variable(local),
            Taken::Named(Entity::Alias(_)) if self.is_in_template() => return self.note_named_capture(taken, span),
            Taken::Named(Entity::Alias(alias)) if let Some((Entity::Local(local), _)) = self.tree[alias].part => {
                let is_known =
                    self.lambdas.closures[&closure].captures.iter().any(|it| it.captured == Captured::Variable(local));
                return (!is_known).then(|| self.add_capture(closure, Captured::Variable(local), mode, span)).and(None);
            }
            Taken::Named(_) => {
                return self
                    .refuse_capture(span, "only a local variable can be captured; a member is reached through `this`");
            }
        };
        let known = &self.lambdas.closures[&closure];
        if known.captures.iter().any(|it| it.captured == captured)
            || (captured != Captured::This && known.default == Some(mode))
        {
            return self.refuse_capture(span, "this is already captured");
        }
        self.add_capture(closure, captured, mode, span);
        self.note_named_capture(taken, span)
    }

    /// The lambdas around this one must have what it captures.
    fn note_named_capture(&mut self, taken: Taken, span: Span) -> Option<LocalId> {
        self.note_wanted(if let Taken::Named(entity) = taken { Some(entity) } else { None }, span);
        None
    }

    fn refuse_capture(&mut self, span: Span, message: &str) -> Option<LocalId> {
        self.report(kinds::BAD_CAPTURE.at(span, message));
        None
    }

    /// `name = value` is `auto name = value`, for a variable that lives in the closure.
    fn value_capture(
        &mut self,
        closure: RecordId,
        name: Name,
        mode: CaptureMode,
        initializer: Initializer,
        span: Span,
    ) -> LocalId {
        let declared = if mode == CaptureMode::Copy {
            Type::AUTO
        } else {
            self.tree.types.reference(Type::AUTO, ReferenceKind::Lvalue)
        };
        if self.is_in_template() {
            return self.tree.locals.push(Local { is_dependent: true, ..Local::new(Some(name), declared, span) });
        }
        let ty = self.deduce_placeholder(declared, initializer, span);
        let (local, value) = (
            self.tree.locals.push(Local::new(Some(name), ty, span)),
            self.initialize(ty, initializer, Purpose::Initializer, span),
        );
        self.add_capture(closure, Captured::Variable(local), mode, span);
        if let Some(capture) = self.lambdas.closures.get_mut(&closure).and_then(|it| it.captures.last_mut()) {
            capture.value = Some(value);
        }
        local
    }

    /// An `auto` among the parameters makes `operator()` a template, and stands for one of its parameters.
    pub fn invent_parameter(&mut self, lambda: &mut OpenLambda, specifiers: &mut Specifiers, declarator: &Declarator) {
        if specifiers.ty.unqualified() != Type::AUTO {
            return;
        }
        let (depth, index) = (lambda.outside.template_depth, lambda.invented.len() as u16);
        let name = Some(self.unit.names.intern(&format!("auto:{}:{}", depth, index + 1)));
        let position = Position { depth, index, is_pack: declarator.ellipsis.is_some() };
        let parameter = TemplateParameter {
            name,
            position,
            kind: ParameterKind::Type(Type::ERROR),
            default: None,
            span: specifiers.span,
        };
        let parameter = self.template_parameter(parameter);
        self.context.template_depth = depth + 1;
        lambda.invented.push(parameter);
        let ty = self.type_named(Entity::Parameter(parameter)).unwrap_or(Type::ERROR);
        specifiers.ty = self.tree.types.qualify(ty, specifiers.ty.qualifiers());
    }

    pub fn describe_call_operator(
        &mut self,
        lambda: &OpenLambda,
        list: &ParameterList,
        specifiers: LambdaSpecifiers,
        attributes: Attributes,
    ) -> Description {
        let span = self.tree[lambda.closure].span;
        let qualifiers = if specifiers.is_mutable { Qualifiers::empty() } else { Qualifiers::CONST };
        let ty = self.function_type(
            list.trailing.unwrap_or(Type::AUTO),
            list.types(),
            list.prototype(),
            Suffix { qualifiers, ..list.suffix },
            span,
        );
        let parameters = self.tree.template_parameter_lists.add(lambda.invented.iter().copied());
        let head = TemplateHead { parameters, depth: lambda.outside.template_depth, span };
        Description {
            preamble: if parameters.is_empty() { Preamble::None } else { Preamble::Template(head) },
            said: Said { constexpr: specifiers.constexpr, ..Said::default() },
            attributes,
            function: crate::FunctionDetails { has_trailing_result: true, ..list.details },
            sequel: Sequel::Body,
            ..Description::of(Unqualified::Operator(Operator::Call), ty, span)
        }
    }

    /// Gives the function that takes the body.
    pub fn declare_call_operator(&mut self, lambda: &mut OpenLambda, description: &Description) -> GlobalId {
        let (owner, name) = (Owner::Class(lambda.closure), self.key(Unqualified::Operator(Operator::Call)));
        let operator = match description.preamble {
            Preamble::Template(head) => Entity::Template(self.new_function_template(description, name, owner, head)),
            _ => Entity::Global(self.new_function(description, owner, self.tree[lambda.closure].identity)),
        };
        self.check_parameters_against_captures(lambda, description);
        self.adopt_call_operator(lambda, description, operator);
        self.definition_of(operator, description).expect("a lambda has a body")
    }

    /// [expr.prim.lambda.capture]
    fn check_parameters_against_captures(&mut self, lambda: &OpenLambda, description: &Description) {
        let captured = |capture: &WrittenCapture| match capture.taken {
            Taken::Value(name, _) => Some(name),
            Taken::Named(Entity::Local(local)) => self.tree[local].name,
            _ => None,
        };
        let mut parameters = self.tree[description.function.formals].iter().map(|formal| self.tree[formal.local]);
        if let Some(clash) =
            parameters.find(|it| it.name.is_some() && lambda.captures.iter().any(|c| captured(c) == it.name))
        {
            self.report(
                kinds::BAD_CAPTURE.at(clash.span, "this parameter has the name of one of the lambda's captures"),
            );
        }
    }

    /// Makes a function or a template the closure's `operator()`, which is `constexpr` whenever it can be.
    pub fn adopt_call_operator(&mut self, lambda: &mut OpenLambda, description: &Description, operator: Entity) {
        let (name, function) = (self.key(Unqualified::Operator(Operator::Call)), self.tree.function_of(operator));
        self.add_member(Owner::Class(lambda.closure), name, operator, Access::Public);
        self.tree.records[lambda.closure].class.call_operator = function;
        if let Some(function) = function.filter(|_| self.has(rcc_dialect::Standard::Cxx17)) {
            self.tree.globals[function].function.flags |= FunctionFlags::CONSTEXPR;
        }
        let ordinal = self.next_ordinal(self.tree[lambda.closure].owner, Counted::Closure);
        self.tree.records[lambda.closure].identity.ordinal = ordinal;
        lambda.operator = Some((*description, operator));
    }

    /// Gives the closure object.
    pub fn end_lambda(&mut self, lambda: OpenLambda, span: Span) -> ExprId {
        self.scopes.close();
        self.context = lambda.outside;
        if let Some((description, _)) = &lambda.operator {
            self.require_expanded(Argument::Type(description.ty), span);
        }
        self.lambdas.open.pop();
        let with_packs = self.take_loose_packs(lambda.first_loose_pack, lambda.first_local).into();
        let Some((description, operator)) = lambda.operator else { return self.error_node(span) };
        let Closure { default, mut wanted, .. } = self.lambdas.closures[&lambda.closure].clone();
        wanted.retain(|&(it, _)| !matches!(it, Some(Entity::Local(own)) if own >= lambda.first_local));
        if self.is_in_template() {
            let pattern = LambdaPattern {
                default,
                captures: lambda.captures,
                values: lambda.values.into(),
                description,
                operator,
                wanted: wanted.into(),
                with_packs,
            };
            let pattern = self.lambdas.patterns.push(pattern);
            return self.build(Form::Lambda(pattern), span);
        }
        if let Entity::Template(_) = operator {
            wanted.into_iter().for_each(|(wanted, span)| self.capture_for_instances(lambda.closure, wanted, span));
        }
        let captures = self.lambdas.closures[&lambda.closure].captures.clone();
        let parts: Vec<_> = captures
            .iter()
            .map(|it| Initialization { subobject: Subobject::Field(it.field), value: self.captured_value(it) })
            .collect();
        self.complete_closure(lambda.closure, &captures.iter().map(|it| it.field).collect::<Vec<_>>());
        if default.is_none() && captures.is_empty() {
            self.declare_pointer_conversion(lambda.closure, operator);
        }
        let parts = self.tree.initializations.add(parts);
        self.rvalue(ExprKind::Elements { parts, rest: None }, self.tree[lambda.closure].ty, span)
    }

    /// A generic lambda's members are fixed before its body is instantiated, so it takes all that it might use.
    fn capture_for_instances(&mut self, closure: RecordId, wanted: Option<Entity>, span: Span) {
        let variable = match wanted {
            Some(Entity::Alias(alias)) => self.tree[alias].part.map(|it| it.0),
            other => other,
        };
        let captured = match variable {
            None if wanted.is_none() => Captured::This,
            Some(Entity::Local(local)) if !self.is_plain_constant(local) => Captured::Variable(local),
            _ => return,
        };
        self.capture_if_possible(closure, captured, span);
    }

    fn is_plain_constant(&mut self, local: LocalId) -> bool {
        let Local { ty, constant, .. } = self.tree[local];
        self.tree.is_scalar(ty) && constant.is_some_and(|it| self.constant_local(local, it.value).is_ok())
    }

    /// What initializes a member of the closure, where the lambda stands.
    fn captured_value(&mut self, capture: &super::Capture) -> ExprId {
        let Field { ty, span, .. } = self.tree[capture.field];
        if !self.require_complete(ty, span, "what this captures") {
            self.tree.fields[capture.field].ty = Type::ERROR;
            return self.error_node(span);
        }
        self.require_destructor(ty, span);
        capture.value.unwrap_or_else(|| {
            let source = match (capture.captured, capture.mode) {
                (Captured::Variable(local), _) => self.local_variable(local, span),
                (Captured::This, CaptureMode::Reference) => return self.this_pointer(span),
                (Captured::This, CaptureMode::Copy) => {
                    let this = self.this_pointer(span);
                    self.dereference(this, span)
                }
            };
            // A lambda inside another may see as `const` what the outer one has copied.
            let ty = self
                .tree
                .referee(ty)
                .map_or(ty, |_| self.tree.types.reference(self.tree[source].ty, ReferenceKind::Lvalue));
            self.initialize_copy(ty, source, span)
        })
    }

    /// After a syntax error.
    pub(crate) fn abandon_lambdas(&mut self, keep: usize) {
        self.lambdas.open.truncate(keep);
    }

    pub(crate) fn open_lambdas(&self) -> usize {
        self.lambdas.open.len()
    }
}
