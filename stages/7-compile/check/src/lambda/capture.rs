//! What a lambda keeps of the function around it ([expr.prim.lambda.capture]).
//!
//! Each use of an outer variable becomes a use of the closure's member. The first use adds that member.

use foldhash::HashSet;
use rcc_source::{Id, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, Defines, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CaptureMode {
    Copy,
    /// Also plain `this`.
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Captured {
    This,
    Variable(LocalId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Capture {
    pub captured: Captured,
    pub mode: CaptureMode,
    pub field: FieldId,
    /// That of `[name = value]`.
    pub value: Option<ExprId>,
}

impl Checker<'_> {
    /// The closure whose `operator()` is being checked.
    pub(super) fn current_closure(&self) -> Option<RecordId> {
        // The closure's other members, such as its copy constructor, are like any class's.
        let function = &self.tree[self.enclosing_function()?];
        let class = function.owner.class().filter(|_| !function.function.is(FunctionFlags::DEFAULTED))?;
        self.lambdas.closures.contains_key(&class).then_some(class)
    }

    pub(crate) fn is_in_lambda(&self) -> bool {
        self.current_closure().is_some()
            || self.lambdas.open.last().is_some_and(|&it| self.tree[it].owner == self.scopes.owner())
    }

    /// Whether the code here will never run, so that naming a variable captures nothing.
    fn is_only_examined(&self) -> bool {
        let is_pattern = |it: GlobalId| self.tree[it].identity.provenance == Provenance::Pattern;
        self.context.is_unevaluated || self.enclosing_function().is_some_and(is_pattern)
    }

    /// The lvalue that a local variable's name means here: through its reference, and through any lambda's capture.
    #[inline]
    pub fn local_variable(&mut self, local: LocalId, span: Span) -> ExprId {
        if self.context.is_default_argument && !self.context.is_unevaluated && self.tree[local].constant.is_none() {
            return self
                .fail(kinds::BAD_OPERAND.at(span, "a default argument cannot use a parameter or a local variable"));
        }
        if self.tree[local].function != self.enclosing_function() {
            return self.outer_variable(local, span);
        }
        let variable = self.local(local, span);
        self.through_reference(variable)
    }

    fn outer_variable(&mut self, local: LocalId, span: Span) -> ExprId {
        let variable = self.local(local, span);
        if self.is_only_examined() {
            self.require_lengths(self.tree[local].ty, span);
            let is_copied = self
                .current_closure()
                .is_some_and(|it| self.capture_mode(it, Captured::Variable(local)) == Some(CaptureMode::Copy));
            let (value, closure) = (self.through_reference(variable), self.closure_object(span));
            let added = closure.filter(|_| is_copied).map_or(Qualifiers::empty(), |it| self.type_of(it).qualifiers());
            self.tree.expressions[value].ty = self.tree.types.qualify(self.type_of(value), added);
            return value;
        }
        let is_constant = self.tree[local].constant.is_some_and(|it| self.constant_local(local, it.value).is_ok());
        if is_constant
            && self.tree.referee(self.tree[local].ty).is_none()
            && let Some(function) = self.function.as_mut()
        {
            function.outer_constants.push((variable, local));
            return variable;
        }
        match self.captured_member(Captured::Variable(local), span) {
            Some(member) => member,
            None if is_constant => self.stand_in(local, span),
            None => self.not_captured(local, span),
        }
    }

    fn not_captured(&mut self, local: LocalId, span: Span) -> ExprId {
        let name = self.quoted_entity(Entity::Local(local));
        let diagnostic = match self.current_closure() {
            Some(_) if self.tree.has_placeholder(self.tree[local].ty) => kinds::BAD_CAPTURE
                .at(span, format!("this lambda cannot use {name}, whose type is not known until the lambda has ended"))
                .help("for recursion write a function, or declare a `std::function` and capture that by reference"),
            Some(_) => kinds::BAD_CAPTURE
                .at(span, format!("this lambda does not capture {name}"))
                .help("name it between the brackets, or write `[&]` or `[=]` to capture all that the lambda uses"),
            None => {
                kinds::BAD_CAPTURE.at(span, format!("{name} belongs to the function around, and cannot be used here"))
            }
        };
        self.fail(diagnostic.note(self.tree[local].span, "declared here"))
    }

    /// [basic.def.odr]: merely reading a constant captures nothing. Which uses only read is known at the function's end.
    pub(crate) fn settle_outer_constants(&mut self) {
        let uses = std::mem::take(&mut self.current_function().outer_constants);
        let Some(&(first, _)) = uses.first() else { return };
        let read = self.tree.expressions.rows()[first.index()..].iter().filter_map(|it| match it.kind {
            ExprKind::Convert(Conversion::Load, operand) => Some(operand),
            _ => None,
        });
        let read: HashSet<ExprId> = read.collect();
        for (node, local) in uses {
            let span = self.span_of(node);
            let member =
                if read.contains(&node) { None } else { self.captured_member(Captured::Variable(local), span) };
            let meaning = member.unwrap_or_else(|| self.stand_in(local, span));
            self.tree.expressions[node] = self.tree[meaning];
        }
    }

    /// A static object with the value of a constant that is not captured.
    fn stand_in(&mut self, local: LocalId, span: Span) -> ExprId {
        let Local { ty, constant: Some(constant), .. } = self.tree[local] else { return self.error_node(span) };
        let global = self.tree.globals.push(Global::new(None, ty, span, GlobalKind::Object, Linkage::None));
        self.define_with(global, constant.value, Defines::Yes, span);
        self.tree.globals[global].constant = Some(constant);
        let object = self.lvalue(ExprKind::Global(global), ty, span);
        self.through_reference(object)
    }

    /// `*this` of the closure itself.
    fn closure_object(&mut self, span: Span) -> Option<ExprId> {
        let (closure, function) = (self.current_closure()?, self.enclosing_function()?);
        let object = self
            .tree
            .types
            .qualify(self.tree[closure].ty, self.tree.signature(self.tree[function].ty)?.suffix.qualifiers);
        let pointer = self.tree.types.pointer(object);
        let this = self.rvalue(ExprKind::This, pointer, span);
        Some(self.lvalue(ExprKind::Dereference(this), object, span))
    }

    /// How `closure` has `captured`, or would take it.
    fn capture_mode(&self, closure: RecordId, captured: Captured) -> Option<CaptureMode> {
        let closure = &self.lambdas.closures[&closure];
        let default =
            closure.default.map(|mode| if captured == Captured::This { CaptureMode::Reference } else { mode });
        closure.captures.iter().find(|it| it.captured == captured).map(|it| it.mode).or(default)
    }

    pub(super) fn captured_member(&mut self, captured: Captured, span: Span) -> Option<ExprId> {
        let field = self.capture_if_possible(self.current_closure()?, captured, span)?;
        let closure = self.closure_object(span)?;
        Some(self.field_of(closure, field, span))
    }

    pub(super) fn capture_if_possible(&mut self, closure: RecordId, captured: Captured, span: Span) -> Option<FieldId> {
        let known =
            self.lambdas.closures[&closure].captures.iter().find(|it| it.captured == captured).map(|it| it.field);
        let mode = self.capture_mode(closure, captured).filter(|_| self.tree[closure].layout.is_none());
        known.or_else(|| self.add_capture(closure, captured, mode?, span))
    }

    pub(super) fn add_capture(
        &mut self,
        closure: RecordId,
        captured: Captured,
        mode: CaptureMode,
        span: Span,
    ) -> Option<FieldId> {
        let (name, ty) = match (captured, mode) {
            (Captured::This, CaptureMode::Reference) => {
                (self.unit.names.intern("this"), self.lambdas.closures[&closure].outer_this?)
            }
            (Captured::This, CaptureMode::Copy) => (
                self.unit.names.intern("this"),
                self.tree.pointee(self.lambdas.closures[&closure].outer_this?)?.unqualified(),
            ),
            (Captured::Variable(local), _) => {
                let (name, object) = (self.tree[local].name, self.tree.without_reference(self.tree[local].ty));
                if mode == CaptureMode::Copy && self.tree.has_variable_size(object) {
                    let copied = kinds::BAD_CAPTURE.at(span, "a closure has a fixed size, and cannot copy this array");
                    self.report(copied.help("capture it by reference with `&`, or use a `std::vector`"));
                }
                let is_copy = mode == CaptureMode::Copy && self.tree.signature(object).is_none();
                let name = name.unwrap_or_else(|| self.unit.names.intern("<unnamed>"));
                (name, if is_copy { object } else { self.tree.types.reference(object, ReferenceKind::Lvalue) })
            }
        };
        let field =
            self.tree.fields.push(Field { access: Access::Private, ..Field::new(closure, Some(name), ty, span) });
        self.lambdas.closures.get_mut(&closure)?.captures.push(Capture { captured, mode, field, value: None });
        self.capture_lengths(closure, ty, span);
        Some(field)
    }

    /// `this`, through any lambda's capture. It reports a place that has none.
    pub fn this_pointer(&mut self, span: Span) -> ExprId {
        let Some(ty) = self.context.this else {
            return self
                .fail(kinds::BAD_OPERAND.at(span, "there is a `this` only in a member function that is not static"));
        };
        let Some(closure) = self.current_closure().filter(|_| !self.is_only_examined()) else {
            return self.rvalue(ExprKind::This, ty, span);
        };
        match (self.captured_member(Captured::This, span), self.capture_mode(closure, Captured::This)) {
            (Some(copy), Some(CaptureMode::Copy)) => self.address(copy, span),
            (Some(pointer), _) => self.value(pointer),
            (None, _) => {
                self.fail(kinds::BAD_CAPTURE.at(span, "this lambda does not capture `this`").help("write `[this]`"))
            }
        }
    }

    /// The type of `this` in a closure's `operator()`. A copy of the object is as `const` as the closure is.
    pub(crate) fn this_in_lambda(&mut self, function: GlobalId, closure: RecordId) -> Option<Type> {
        let outer = self.lambdas.closures.get(&closure)?.outer_this?;
        if self.capture_mode(closure, Captured::This) != Some(CaptureMode::Copy) {
            return Some(outer);
        }
        let qualifiers = self.tree.signature(self.tree[function].ty)?.suffix.qualifiers;
        let object = self.tree.types.requalify(self.tree.pointee(outer)?, qualifiers);
        Some(self.tree.types.pointer(object))
    }

    /// A template has this form, which a generic lambda around it may have to capture for.
    #[inline]
    pub(crate) fn note_named(&mut self, form: Form, span: Span) {
        if self.lambdas.open.is_empty() || self.context.is_unevaluated {
            return;
        }
        let name = match form {
            Form::Name(name) | Form::QualifiedAddress(name) => name,
            Form::This(_) => return self.note_wanted(None, span),
            _ => return,
        };
        for denotation in self.copy_of(self.tree[name].found.entities) {
            match denotation.entity {
                Entity::Local(_) | Entity::Alias(_) => self.note_wanted(Some(denotation.entity), span),
                Entity::Dependent(_) => self.note_wanted(None, span),
                entity if self.needs_object(entity) => self.note_wanted(None, span),
                _ => {}
            }
        }
    }

    /// The open lambdas may need a variable or, with `None`, `this`.
    pub fn note_wanted(&mut self, wanted: Option<Entity>, span: Span) {
        for closure in &self.lambdas.open {
            let all = self.lambdas.closures.get_mut(closure).map(|it| &mut it.wanted);
            if let Some(all) = all.filter(|all| all.iter().all(|it| it.0 != wanted)) {
                all.push((wanted, span));
            }
        }
    }
}
