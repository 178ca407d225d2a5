//! Parameter lists (C17 6.7.6.3).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{Entity, ExprId, Formal, Local, LocalId, LocalStorage, Prototype, Suffix, Type, TypeKind};

use super::attributes::Site;
use super::declarator::Role;
use super::specifiers::StorageClass;
use crate::lookup::Binding;
use crate::{
    Checker, Declarator, Derivation, FunctionDetails, Identifier, ScopeKind, Specifiers, WrittenLength, kinds,
};

/// What stands between a function declarator's parentheses, with all that a body would need of it.
pub struct ParameterList {
    pub(super) types: Vec<Type>,
    pub(super) locals: Vec<LocalId>,
    pub(super) prototype: Prototype,
    /// Those of an old-style definition, whose types follow the parentheses.
    pub(super) names: Vec<Identifier>,
    /// All that was declared in the prototype's scope, tags included.
    pub(super) bindings: Vec<Binding>,
    pub(super) lengths: Option<ExprId>,
    /// A `[*]`, which a definition cannot have.
    pub(super) star: Option<Span>,
    pub span: Span,
    /// The rest are C++'s.
    pub formals: Vec<Formal>,
    pub suffix: Suffix,
    pub details: FunctionDetails,
    /// The type after `->`.
    pub trailing: Option<Type>,
}

impl ParameterList {
    pub fn types(&self) -> &[Type] {
        &self.types
    }

    pub fn prototype(&self) -> Prototype {
        self.prototype
    }

    pub fn is_old_style(&self) -> bool {
        !self.names.is_empty()
    }
}

impl Checker<'_> {
    pub fn begin_parameters(&mut self, at: Span) -> Box<ParameterList> {
        self.scopes.open(ScopeKind::Prototype, at);
        Box::new(ParameterList {
            types: Vec::new(),
            locals: Vec::new(),
            prototype: Prototype::Fixed,
            names: Vec::new(),
            bindings: Vec::new(),
            lengths: None,
            star: None,
            span: at,
            formals: Vec::new(),
            suffix: Suffix::default(),
            details: FunctionDetails::default(),
            trailing: None,
        })
    }

    pub fn parameter(&mut self, list: &mut ParameterList, mut specifiers: Specifiers, declarator: &Declarator) {
        let local = self.parameter_variable(list, &mut specifiers, declarator);
        list.types.push(self.as_passed(self.tree[local].ty));
        list.locals.push(local);
    }

    /// C17 6.7.6.3p7, p8: a parameter that is declared as an array or a function is a pointer.
    pub(super) fn parameter_variable(
        &mut self,
        list: &mut ParameterList,
        specifiers: &mut Specifiers,
        declarator: &Declarator,
    ) -> LocalId {
        let said = specifiers.said;
        let is_register = specifiers.storage() == Some(StorageClass::Register);
        let storage = said.storage.filter(|_| !is_register).map(|(_, span)| span);
        self.forbid(
            &[storage, said.thread_local, said.constexpr, said.inline, said.noreturn, said.alignas],
            "a parameter",
        );
        self.check_site(&specifiers.attributes.and(declarator.attributes), Site::Parameter, declarator.name_span());
        let declared = self.derive(specifiers, declarator, Role::Parameter);
        if let Some(lengths) = declared.lengths {
            list.lengths = Some(self.after(list.lengths, lengths));
        }
        let mut suffixes =
            declarator.derivations.iter().filter_map(|it| if let Derivation::Array(it) = it { Some(it) } else { None });
        list.star =
            list.star.or(suffixes.clone().find(|it| matches!(it.length, WrittenLength::Star)).map(|it| it.span));
        let ty = match self.tree.kind(declared.ty) {
            TypeKind::Array(element, _) => {
                let pointer = self.tree.types.pointer(element);
                suffixes.next().map_or(pointer, |suffix| self.qualified(pointer, suffix.qualifiers, suffix.span))
            }
            TypeKind::Function(_) => self.tree.types.pointer(declared.ty),
            _ => declared.ty,
        };
        let span = declarator.name.map_or(specifiers.span.to(declarator.span), |it| it.span);
        let storage = if is_register { LocalStorage::Register } else { LocalStorage::Automatic };
        let local = self.tree.locals.push(Local { storage, ..Local::new(declarator.name.map(|it| it.name), ty, span) });
        if let Some(name) = declarator.name {
            self.bind_once(name, Entity::Local(local), ty);
        }
        local
    }

    /// One name in an old-style list.
    pub fn parameter_name(&mut self, list: &mut ParameterList, name: Identifier) {
        list.names.push(name);
    }

    /// `...`
    pub fn variadic_parameters(&mut self, list: &mut ParameterList, span: Span) {
        if list.types.is_empty() && self.predates(Standard::C23) {
            self.report(kinds::BAD_PARAMETER.at(span, "before C23, `...` needs a named parameter before it"));
        }
        list.prototype = Prototype::Variadic;
    }

    pub fn end_parameters(&mut self, mut list: Box<ParameterList>, span: Span) -> Derivation {
        list.span = span;
        let is_empty = list.types.is_empty() && list.prototype == Prototype::Fixed;
        if list.is_old_style() || (is_empty && self.predates(Standard::C23)) {
            list.prototype = Prototype::Missing;
        }
        self.settle_void(&mut list);
        list.bindings = self.scopes.bindings().collect();
        self.scopes.close();
        for tag in list.bindings.iter().filter(|binding| matches!(binding.meaning, Entity::Record(_) | Entity::Enum(_)))
        {
            let message =
                format!("{} is declared in this parameter list, and is unknown outside it", self.quoted(tag.ty));
            self.report(kinds::TAG_IN_PROTOTYPE.at(tag.span, message).help("declare it before the function"));
        }
        Derivation::Function(list)
    }

    /// C17 6.7.6.3p10: `(void)` means no parameters, and no parameter has that type.
    fn settle_void(&mut self, list: &mut ParameterList) {
        let Some(index) = list.types.iter().position(|&ty| self.tree.is_void(ty)) else { return };
        let Local { name, ty, span, storage, .. } = self.tree[list.locals[index]];
        let is_plain = name.is_none() && ty.qualifiers().is_empty() && storage == LocalStorage::Automatic;
        if is_plain && list.types.len() == 1 && list.prototype == Prototype::Fixed {
            list.types.clear();
            list.locals.clear();
        } else if name.is_some() {
            self.report(
                kinds::VOID_PARAMETER.at(span, "this parameter has type `void`, so nothing can be passed for it"),
            );
        } else {
            let void = kinds::BAD_PARAMETER.at(span, "a parameter cannot have type `void`");
            list.types[index] = self.fail_type(void.help("`(void)` by itself says that there are no parameters"));
            self.tree.locals[list.locals[index]].ty = Type::ERROR;
        }
    }
}
