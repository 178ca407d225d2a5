//! From a lambda's brackets to its closure object ([expr.prim.lambda.closure]).

use std::rc::Rc;

use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::{CaptureMode, Captured, Closure, Taken, WrittenCapture};
use crate::{
    Attributes, Checker, Context, Declarator, Description, Identifier, ParameterList, Preamble, Said, ScopeKind,
    Sequel, Specifiers, TemplateHead,
};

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
    pub(super) captures: Rc<[WrittenCapture]>,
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
        let closure = self.new_closure(default, span);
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

    fn new_closure(&mut self, default: Option<CaptureMode>, span: Span) -> RecordId {
        let owner = self.scopes.owner();
        if self.context.is_unevaluated {
            self.refuse_capture(span, "before C++20, a lambda cannot stand in an operand that is not evaluated");
        }
        if default.is_some() && matches!(owner, Owner::Namespace(_) | Owner::Variable(_)) {
            self.refuse_capture(span, "a lambda outside any function has nothing to capture by default");
        }
        let provenance = if self.is_in_template() { Provenance::Pattern } else { Provenance::Written };
        let identity = Identity { provenance, ..Identity::default() };
        let closure = self.tree.add_record(RecordKind::Struct, None, owner, identity, span);
        self.tree.records[closure].class.flags = ClassFlags::CLOSURE | ClassFlags::BEING_DEFINED;
        self.lambdas.closures.insert(closure, Closure { default, outer_this: self.context.this, ..Closure::default() });
        closure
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

    /// Makes a function or a template the closure's `operator()`, which is `constexpr` whenever it can be.
    pub fn adopt_call_operator(&mut self, lambda: &mut OpenLambda, description: &Description, operator: Entity) {
        let (name, function) = (self.key(Unqualified::Operator(Operator::Call)), self.tree.function_of(operator));
        self.add_member(Owner::Class(lambda.closure), name, operator, Access::Public);
        self.tree.records[lambda.closure].class.call_operator = function;
        if let Some(function) = function.filter(|_| self.has(rcc_dialect::Standard::Cxx17)) {
            self.tree.globals[function].function.flags |= FunctionFlags::CONSTEXPR;
        }
        self.number_closure(lambda.closure);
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
