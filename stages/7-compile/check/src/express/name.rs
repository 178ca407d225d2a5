//! Identifiers as expressions (C17 6.5.1).

use rcc_dialect::Builtin;
use rcc_source::Span;
use rcc_tree::{Entity, ExprId, ExprKind, GlobalId, Linkage, Qualifiers, Type};

use crate::lookup::Namespace;
use crate::{Checker, Identifier, kinds};

impl Checker<'_> {
    pub fn name(&mut self, identifier: Identifier) -> ExprId {
        let Identifier { name, span } = identifier;
        let Some(&binding) = self.scopes.find(name, Namespace::Ordinary) else { return self.unbound_name(identifier) };
        self.check_deprecation(binding.meaning, span);
        match binding.meaning {
            Entity::Local(local) => self.lvalue(ExprKind::Local(local), self.tree[local].ty, span),
            Entity::Global(global) => {
                self.note_use(global, span);
                self.lvalue(ExprKind::Global(global), binding.ty, span)
            }
            Entity::Enumerator(id) => self.rvalue(ExprKind::Enumerator(id), self.tree[id].ty, span),
            _ => {
                let message = format!("`{}` names a type, but a value is needed here", self.text(name));
                self.fail(kinds::BAD_OPERAND.at(span, message).note(binding.span, "declared here"))
            }
        }
    }

    pub(crate) fn unbound_name(&mut self, identifier: Identifier) -> ExprId {
        let Identifier { name, span } = identifier;
        match Builtin::find(self.text(name)) {
            Some(Builtin::Library(function)) => self.library_builtin(identifier, function),
            Some(_) => self.fail(kinds::BAD_BUILTIN.at(span, format!("`{}` can only be called", self.text(name)))),
            None => {
                self.undeclared(identifier);
                self.error_node(span)
            }
        }
    }

    fn note_use(&mut self, id: GlobalId, span: Span) {
        if self.tree[id].linkage == Linkage::Internal {
            self.note_static(span);
        }
        let global = &self.tree[id];
        if global.linkage == Linkage::Internal && !global.is_defined() && !self.context.is_unevaluated {
            self.file.first_early_use.entry(id).get_or_insert(span);
        }
    }

    /// `__func__` (C17 6.4.2.2)
    pub fn function_name(&mut self, span: Span) -> ExprId {
        let name = self.function.as_ref().map(|function| function.name);
        if name.is_none() {
            self.extension(span, "`__func__` outside a function");
        }
        let text = format!("{}\0", name.map_or("", |name| self.text(name)));
        let element = self.tree.types.qualify(Type::CHAR, Qualifiers::CONST);
        self.string_of(element, text.as_bytes(), span)
    }

    /// Parentheses change nothing but the span.
    pub fn parenthesized(&mut self, expr: ExprId, span: Span) -> ExprId {
        self.tree.expressions[expr].span = span;
        expr
    }
}
