//! One declarator of an ordinary declaration: a typedef name, a variable, or a function without its body (C17 6.7).

use rcc_dialect::Standard;
use rcc_tree::{
    Constant, Declared, Entity, ExprId, Global, GlobalId, Linkage, Local, LocalId, LocalStorage, Qualifiers, StmtKind,
    Type, Typedef,
};

use super::attributes::Site;
use super::declarator::Role;
use super::linkage::Defines;
use super::specifiers::{StorageClass, TypeSource};
use crate::initialize::Duration;
use crate::{Attributes, Checker, Declarator, Identifier, Initialized, ScopeKind, Specifiers, kinds};

/// What a declarator has brought into scope, before its initializer, which can already name it (C17 6.2.1p7).
#[derive(Clone, Copy)]
pub struct Declaration {
    pub initialized: Initialized,
    object: Option<Object>,
    name: Identifier,
    is_constexpr: bool,
}

#[derive(Clone, Copy)]
enum Object {
    Local(LocalId),
    Global(GlobalId),
}

/// A declarator with its specifiers applied.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub name: Identifier,
    pub ty: Type,
    pub specifiers: &'a Specifiers,
    pub attributes: Attributes,
}

impl Checker<'_> {
    /// Declares a name that has no initializer.
    pub fn declare(&mut self, specifiers: &mut Specifiers, name: Identifier, declarator: &Declarator) {
        let declaration = self.introduce(specifiers, name, declarator, Defines::No);
        if declaration.is_constexpr {
            self.report(kinds::BAD_INITIALIZER.at(name.span, "a `constexpr` variable needs an initializer"));
        }
        match declaration.object {
            Some(Object::Local(local)) => self.complete_local(local, None),
            Some(Object::Global(global)) => {
                let is_tentative = self.tree.signature(self.tree[global].ty).is_none()
                    && specifiers.storage() != Some(StorageClass::Extern);
                if is_tentative {
                    self.define_as_zero(global, name);
                }
                self.note(Declared::Global(global), name.span);
            }
            None => {}
        }
    }

    /// Declares a name whose initializer follows, and goes to [`Checker::define`].
    pub fn declare_initialized(
        &mut self,
        specifiers: &mut Specifiers,
        name: Identifier,
        declarator: &Declarator,
    ) -> Declaration {
        let mut declaration = self.introduce(specifiers, name, declarator, Defines::Yes);
        let ty = declaration.initialized.ty;
        let obstacle = match specifiers.storage() {
            Some(StorageClass::Typedef) => Some("a typedef name"),
            _ if self.tree.signature(ty).is_some() => Some("a function"),
            Some(StorageClass::Extern) if self.scopes.kind() != ScopeKind::File => {
                Some("an `extern` variable in a block")
            }
            Some(StorageClass::Extern) if !ty.is(Qualifiers::CONST) => {
                self.report(
                    kinds::INITIALIZED_EXTERN.at(name.span, "this initializer defines the variable, despite `extern`"),
                );
                None
            }
            _ => None,
        };
        if let Some(what) = obstacle {
            self.report(kinds::BAD_INITIALIZER.at(name.span, format!("{what} cannot have an initializer")));
        }
        let what = format!("`{}`", self.text(name.name));
        if obstacle.is_some() || !(self.is_flexible_array(ty) || self.require_complete(ty, name.span, &what)) {
            (declaration.object, declaration.initialized.ty) = (None, Type::ERROR);
        }
        declaration
    }

    /// `auto name = value`, where the name comes into scope after the value.
    pub fn declare_inferred(
        &mut self,
        specifiers: &Specifiers,
        name: Identifier,
        declarator: &Declarator,
        value: ExprId,
    ) {
        let value = self.value(value);
        let ty = self.qualified(self.type_of(value), specifiers.ty.qualifiers(), name.span);
        let mut specifiers = Specifiers { ty, source: TypeSource::Written, ..*specifiers };
        let declaration = self.declare_initialized(&mut specifiers, name, declarator);
        let initializer = self.initializer(declaration.initialized, value);
        self.define(declaration, initializer);
    }

    fn introduce(
        &mut self,
        specifiers: &mut Specifiers,
        name: Identifier,
        declarator: &Declarator,
        defines: Defines,
    ) -> Declaration {
        let declared = self.derive(specifiers, declarator, Role::Ordinary);
        self.evaluate_lengths(declared.lengths);
        let is_constexpr = specifiers.said.constexpr.is_some();
        let ty = if is_constexpr { self.tree.types.qualify(declared.ty, Qualifiers::CONST) } else { declared.ty };
        let named = Named { name, ty, specifiers, attributes: specifiers.attributes.and(declarator.attributes) };
        let object = if specifiers.storage() == Some(StorageClass::Typedef) {
            self.declare_typedef(&named);
            None
        } else if self.tree.signature(ty).is_some() {
            self.declare_function(&named, Defines::No).map(Object::Global)
        } else {
            self.declare_object(&named, defines)
        };
        let (ty, duration) = match object {
            Some(Object::Global(global)) => (self.tree[global].ty, Duration::Static),
            Some(Object::Local(local)) => (self.tree[local].ty, Duration::Automatic),
            None => (Type::ERROR, Duration::Automatic),
        };
        Declaration { initialized: Initialized { ty, duration }, object, name, is_constexpr }
    }

    /// C17 6.7.8. A typedef name may be declared again as the same type (C17 6.7p3).
    fn declare_typedef(&mut self, named: &Named) {
        let (said, Named { name, ty, .. }) = (named.specifiers.said, *named);
        self.forbid(&[said.thread_local, said.constexpr, said.inline, said.noreturn, said.alignas], "a typedef name");
        self.check_site(&named.attributes, Site::Typedef, name.span);
        if named.attributes.is_transparent {
            self.make_transparent(ty, name.span);
        }
        let inherited = self.tree.types.typedef(ty).and_then(|typedef| self.tree[typedef].align);
        let align = named.attributes.align.or(inherited);
        let typedef = self.tree.typedefs.push(Typedef {
            name: name.name,
            ty,
            span: name.span,
            align,
            owner: self.scopes.owner(),
        });
        let written = self.tree.types.named(ty, typedef);
        match self.declared_here(name.name).filter(|earlier| matches!(earlier.meaning, Entity::Typedef(_))) {
            Some(earlier) if self.tree.types.canonical(earlier.ty) == self.tree.types.canonical(ty) => {
                self.since(Standard::C11, name.span, "a typedef name to be declared twice");
                if align.is_some_and(|align| align > self.tree.align(earlier.ty)) {
                    self.bind(name, Entity::Typedef(typedef), written);
                }
            }
            Some(earlier) => self.conflicting_types(name, ty, earlier.ty, earlier.span),
            None => self.bind_once(name, Entity::Typedef(typedef), written),
        }
        self.guard_scope(name, ty, None);
        self.note(Declared::Typedef(typedef), name.span);
    }

    fn declare_object(&mut self, named: &Named, defines: Defines) -> Option<Object> {
        let said = named.specifiers.said;
        for span in [said.inline, said.noreturn].into_iter().flatten() {
            self.report(kinds::MISPLACED_SPECIFIER.at(span, "this specifier is for functions, and does nothing here"));
        }
        self.check_alignas(named.specifiers, named.ty);
        let is_at_file_scope = self.scopes.kind() == ScopeKind::File;
        match said.storage {
            Some((StorageClass::Register, span)) if is_at_file_scope && named.attributes.label.is_some() => {
                self.refuse(span, "a global register variable");
            }
            Some((StorageClass::Auto | StorageClass::Register, span)) if is_at_file_scope => {
                self.forbid(&[Some(span)], "a variable outside a function");
            }
            Some((StorageClass::Extern, _)) => self.forbid(&[said.constexpr], "an `extern` variable"),
            Some((StorageClass::Static, _)) if !is_at_file_scope => {
                return Some(Object::Global(self.declare_static(named)));
            }
            _ if !is_at_file_scope => return Some(Object::Local(self.declare_local(named))),
            _ => {}
        }
        self.declare_linked(named, defines).map(Object::Global)
    }

    fn declare_local(&mut self, named: &Named) -> LocalId {
        let Named { name, ty, specifiers, attributes } = *named;
        let is_register = specifiers.storage() == Some(StorageClass::Register);
        self.forbid(
            &[specifiers.said.thread_local, specifiers.said.alignas.filter(|_| is_register)],
            "this automatic variable",
        );
        self.check_site(&attributes, Site::Automatic, name.span);
        let storage = if is_register { LocalStorage::Register } else { LocalStorage::Automatic };
        let local = Local { storage, align: attributes.align, ..Local::new(Some(name.name), ty, name.span) };
        let local = self.tree.locals.push(local);
        self.bind_once(name, Entity::Local(local), ty);
        if let Some(register) = attributes.label.filter(|_| is_register) {
            self.name_register(local, register);
        }
        if let Some(function) = attributes.cleanup {
            self.attach_cleanup(local, function, name.span);
        }
        local
    }

    /// A `static` variable in a block, which has no linkage.
    fn declare_static(&mut self, named: &Named) -> GlobalId {
        let Named { name, mut ty, .. } = *named;
        if self.tree.has_variable_size(ty) {
            ty = self.fail_type(kinds::BAD_ARRAY.at(name.span, "the length of a `static` array must be a constant"));
        }
        let global = self.tree.globals.push(Global::new(
            Some(name.name),
            ty,
            name.span,
            self.kind_of_global(named),
            Linkage::None,
        ));
        if !ty.is(Qualifiers::CONST) {
            self.note_static(name.span);
        }
        self.apply_attributes(global, &named.attributes, name);
        self.bind_once(name, Entity::Global(global), ty);
        self.guard_scope(name, ty, None);
        global
    }

    /// Ends a declaration with its checked initializer, whose type may complete the variable's.
    pub fn define(&mut self, declaration: Declaration, initializer: ExprId) {
        let Declaration { object, name, is_constexpr, initialized } = declaration;
        let Some(object) = object else { return };
        let completed = self.tree.types.qualify(self.type_of(initializer), initialized.ty.qualifiers());
        let ty = if self.is_flexible_array(initialized.ty) { completed } else { initialized.ty };
        self.scopes.complete(name.name, ty);
        if is_constexpr {
            self.check_constexpr(initializer, ty, name.span);
        }
        let is_fixed = ty.qualifiers() & (Qualifiers::CONST | Qualifiers::VOLATILE) == Qualifiers::CONST;
        let constant = is_fixed.then_some(Constant { value: initializer, is_constexpr });
        match object {
            Object::Local(local) => {
                (self.tree.locals[local].ty, self.tree.locals[local].constant) = (ty, constant);
                self.complete_local(local, Some(initializer));
            }
            Object::Global(global) => {
                self.tree.globals[global].ty = ty;
                self.define_object(global, initializer, name.span);
                self.tree.globals[global].constant = constant;
                self.note(Declared::Definition(global), name.span);
            }
        }
    }

    fn complete_local(&mut self, local: LocalId, initializer: Option<ExprId>) {
        let Local { name: Some(name), ty, span, cleanup, .. } = self.tree[local] else { return };
        if !self.tree.is_complete(ty) {
            self.require_complete(ty, span, &format!("`{}`", self.text(name)));
            self.tree.locals[local].ty = Type::ERROR;
        }
        let statement = self.statement(StmtKind::Declare(local, initializer), span);
        self.append(statement);
        let is_guard = cleanup.is_some() || self.tree.has_variable_size(ty);
        self.guard_scope(Identifier { name, span }, ty, is_guard.then_some(local));
    }
}
