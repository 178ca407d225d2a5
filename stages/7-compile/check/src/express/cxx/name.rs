//! Names as expressions ([expr.prim.id]), and what `decltype` says of them.

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Sought, kinds};

/// The type with which each name and member access was declared, in the order of their nodes.
#[derive(Default)]
pub struct DeclaredTypes(Vec<(ExprId, Type)>);

impl Checker<'_> {
    pub(super) fn id_expression(&mut self, id: WrittenNameId, span: Span) -> ExprId {
        let Some(id) = self.looked_up(id) else { return self.error_node(span) };
        let name = self.tree[id];
        match self.only_value(name.found) {
            None => self.overload_set(id, None, OverloadUse::Plain, span),
            Some(denotation @ Denotation { entity: Entity::Field(field), .. }) => {
                match self.implicit_object(&name, field, span) {
                    Some(object) => self.data_member(object, &name, denotation, field, span),
                    None => self.error_node(span),
                }
            }
            Some(denotation) => self.free_value(&name, denotation, span),
        }
    }

    /// `id` with its meaning, which a qualifier that was dependent leaves open. `None` after an error. A plain name
    /// that means nothing may yet be a function that its arguments find.
    pub(super) fn looked_up(&mut self, id: WrittenNameId) -> Option<WrittenNameId> {
        let mut name = self.tree[id];
        match name.qualifier {
            Some(Qualifier::Type(ty)) if self.tree.is_error(ty) => None,
            _ if self.builtin_named(&name).is_some() => Some(id),
            Some(scope) if name.found.is_empty() => {
                name.found = self.look_up_in(scope, name.name, Sought::Anything, name.span);
                self.require_found(&name, Some(scope)).then(|| self.tree.written_names.push(name))
            }
            scope => (!name.found.is_ambiguous || self.require_found(&name, scope)).then_some(id),
        }
    }

    /// What `found` holds, unless that is functions or nothing.
    pub(super) fn only_value(&self, found: Found) -> Option<Denotation> {
        self.tree[found.entities].first().copied().filter(|first| self.tree.function_of(first.entity).is_none())
    }

    pub(super) fn overload_set(
        &mut self,
        name: WrittenNameId,
        object: Option<ExprId>,
        usage: OverloadUse,
        span: Span,
    ) -> ExprId {
        let is_address = matches!(usage, OverloadUse::Address | OverloadUse::QualifiedAddress);
        let category = if is_address { Category::Rvalue } else { Category::Lvalue };
        let kind = ExprKind::Overloads { name, object, usage };
        self.tree.expressions.push(Expr { kind, ty: Type::UNRESOLVED, category, span })
    }

    /// What needs no object: a variable, a structured binding or an enumerator.
    pub(super) fn free_value(&mut self, name: &WrittenName, denotation: Denotation, span: Span) -> ExprId {
        if matches!(name.found.place, FoundIn::Class { .. }) {
            self.check_access(name.found.place, denotation, None, name.span);
        }
        let (value, declared) = match (denotation.entity, name.arguments) {
            (Entity::Template(template), Some(arguments))
                if matches!(self.tree[template].pattern, Templated::Variable(_)) =>
            {
                let Some(global) = self.template_variable(template, arguments, span) else {
                    return self.error_node(span);
                };
                (self.static_variable(global, span), self.tree[global].ty)
            }
            (Entity::Local(local), None) => (self.local_variable(local, span), self.tree[local].ty),
            (Entity::Global(global), None) => (self.static_variable(global, span), self.tree[global].ty),
            (Entity::Alias(alias), None) => (self.alias_value(alias, span), self.tree[alias].ty),
            (Entity::Enumerator(id), None) => {
                self.check_deprecation(Entity::Enumerator(id), span);
                return self.rvalue(ExprKind::Enumerator(id), self.tree[id].ty, span);
            }
            (entity, _) => return self.names_no_value(name, entity, span),
        };
        if self.tree.has_placeholder(declared) {
            let message = format!("`{}` is used before its type has been deduced", self.unqualified_text(name.name));
            return self.fail(kinds::CIRCULAR.at(span, message));
        }
        self.declared_as(value, declared, span)
    }

    pub(super) fn names_no_value(&mut self, name: &WrittenName, entity: Entity, span: Span) -> ExprId {
        let complaint = match entity {
            Entity::Local(_) | Entity::Global(_) | Entity::Alias(_) | Entity::Enumerator(_) | Entity::Field(_) => {
                "is not a template, so it takes no arguments in `<>`"
            }
            Entity::Template(template) if matches!(self.tree[template].pattern, Templated::Variable(_)) => {
                "is a variable template, so it needs arguments in `<>`"
            }
            Entity::Namespace(_) => "names a namespace, but a value is needed here",
            _ if name.qualifier.is_some() => "names a type, but a value is needed here; `typename` may be missing",
            _ => "names a type, but a value is needed here",
        };
        let message = format!("`{}` {complaint}", self.unqualified_text(name.name));
        self.fail(kinds::BAD_OPERAND.at(span, message).note(self.tree.span_of(entity), "declared here"))
    }

    /// A variable with static or thread storage.
    pub(crate) fn static_variable(&mut self, global: GlobalId, span: Span) -> ExprId {
        let ty = self.tree[global].ty;
        // [temp.inst]: the initializer has a say in these types.
        if self.tree.has_placeholder(ty) || matches!(self.tree.kind(ty), TypeKind::Array(_, ArrayLength::Unknown)) {
            self.require_definition(global, span);
        }
        self.mark_used(global, span);
        self.check_deprecation(Entity::Global(global), span);
        let variable = self.lvalue(ExprKind::Global(global), self.tree[global].ty, span);
        self.through_reference(variable)
    }

    /// [class.mfct.non-static]: the object whose member a bare name means.
    fn implicit_object(&mut self, name: &WrittenName, field: FieldId, span: Span) -> Option<ExprId> {
        let holder = self.class_holding(field);
        let naming = if let FoundIn::Class { naming, .. } = name.found.place { naming } else { holder };
        let own = self.context.this.and_then(|this| self.tree.record_of(self.tree.pointee(this)?));
        if own.is_some_and(|own| own == holder || self.tree.is_base_of(holder, own)) {
            let this = self.this_pointer(span);
            return Some(self.dereference(this, span));
        }
        // [expr.prim.id]: `sizeof(C::m)` needs no object.
        if self.context.is_unevaluated {
            let reference = self.tree.types.reference(self.tree[naming].ty, ReferenceKind::Lvalue);
            return Some(self.invented(reference, span));
        }
        let (member, class) = (self.unqualified_text(name.name), self.quoted(self.tree[holder].ty));
        let message = format!("`{member}` is a member of each object of {class}, and here there is no such object");
        self.report(kinds::BAD_OPERAND.at(span, message).note(self.tree[field].span, "it is not `static`"));
        None
    }

    /// `&C::m` ([expr.unary.op])
    pub(super) fn qualified_address(&mut self, id: WrittenNameId, span: Span) -> ExprId {
        let Some(id) = self.looked_up(id) else { return self.error_node(span) };
        let name = self.tree[id];
        let denotation = match self.only_value(name.found) {
            None if matches!(name.name, Unqualified::Constructor | Unqualified::Destructor(_)) => {
                return self.fail(kinds::BAD_OPERAND.at(span, "a constructor or a destructor has no address"));
            }
            None => return self.overload_set(id, None, OverloadUse::QualifiedAddress, span),
            Some(denotation) => denotation,
        };
        let Entity::Field(id) = denotation.entity else {
            let operand = self.free_value(&name, denotation, name.span);
            return self.prefix_operator(Operator::Amp, operand, span);
        };
        let field = self.tree[id];
        let naming = if let FoundIn::Class { naming, .. } = name.found.place { Some(naming) } else { None };
        self.check_access(name.found.place, denotation, naming, name.span);
        if field.bits.is_some() || self.tree.referee(field.ty).is_some() {
            let what = if field.bits.is_some() { "a bit-field" } else { "a reference" };
            return self.fail(kinds::BAD_OPERAND.at(span, format!("a pointer to a member cannot point to {what}")));
        }
        let class = self.tree[self.class_holding(id)].ty;
        let ty = self.tree.types.intern(TypeKind::MemberPointer { class, member: field.ty });
        self.rvalue(ExprKind::FieldPointer(id), ty, span)
    }

    /// `value`, as a name of something that is declared with the type `declared`.
    pub(crate) fn declared_as(&mut self, mut value: ExprId, declared: Type, span: Span) -> ExprId {
        if self.is_faulty(value) {
            return value;
        }
        // A node that is not the newest may stand in other places too.
        if self.tree.expressions.next_id() != ExprId::at(rcc_source::Id::index(value) + 1) {
            value = self.tree.expressions.push(Expr { span, ..self.tree[value] });
        }
        match self.declared_types.0.last_mut() {
            Some((last, ty)) if *last == value => *ty = declared,
            _ => self.declared_types.0.push((value, declared)),
        }
        value
    }

    /// [dcl.type.simple]: the type that `decltype` gives for a typed expression.
    pub fn declared_type(&mut self, expr: ExprId) -> Type {
        let names = &self.declared_types.0;
        if let Ok(index) = names.binary_search_by_key(&expr, |&(name, _)| name) {
            return names[index].1;
        }
        let is_name = matches!(self.tree[expr].kind, ExprKind::Overloads { usage: OverloadUse::Plain, .. });
        let expr = self.with_a_type(expr);
        let Expr { ty, category, .. } = self.tree[expr];
        match category {
            _ if is_name || self.tree.is_error(ty) => ty,
            Category::Lvalue => self.tree.types.reference(ty, ReferenceKind::Lvalue),
            Category::Xvalue => self.tree.types.reference(ty, ReferenceKind::Rvalue),
            Category::Rvalue => ty,
        }
    }

    /// `__func__` ([dcl.fct.def.general])
    pub(crate) fn plain_function_name(&mut self, span: Span) -> ExprId {
        let text = self.enclosing_function().map(|id| {
            let function = self.tree[id];
            let class = function.owner.class().and_then(|class| self.tree[class].tag).map_or("", |tag| self.text(tag));
            match (function.function.role, self.tree.signature(function.ty)) {
                (FunctionRole::Constructor, _) => class.to_owned(),
                (FunctionRole::Destructor, _) => format!("~{class}"),
                (FunctionRole::Conversion, Some(it)) => self.unqualified_text(Unqualified::Conversion(it.result)),
                _ => function.name.map_or("", |name| self.text(name)).to_owned(),
            }
        });
        self.text_constant(&text.unwrap_or_default(), span)
    }

    /// `__PRETTY_FUNCTION__`
    pub(super) fn pretty_function_name(&mut self, span: Span) -> ExprId {
        let text = self.enclosing_function().map(|id| self.tree.function_signature(id, &self.unit.names));
        self.text_constant(text.as_deref().unwrap_or("top level"), span)
    }
}
