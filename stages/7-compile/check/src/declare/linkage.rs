//! Declarations of one name that denote one function or object (C17 6.2.2, 6.9.2).

use rcc_dialect::Builtin;
use rcc_source::{Name, Span};
use rcc_tree::{Definition, Entity, Global, GlobalId, GlobalKind, Linkage, Prototype, Traits, Type};

use super::attributes::Site;
use super::specifiers::StorageClass;
use super::variable::Named;
use crate::lookup::Namespace;
use crate::{Attributes, Checker, Identifier, ScopeKind, kinds};

/// Whether a body or an initializer follows the declarator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Defines {
    No,
    Yes,
}

/// C17 7.13, and POSIX's likes of it. glibc leaves it to the compiler to know that these return twice.
const RETURNS_TWICE: &[&str] = &["setjmp", "sigsetjmp", "vfork", "getcontext"];

impl Checker<'_> {
    pub(super) fn declare_function(&mut self, named: &Named, defines: Defines) -> Option<GlobalId> {
        let said = named.specifiers.said;
        let is_at_file_scope = self.scopes.kind() == ScopeKind::File;
        let storage = said.storage.filter(|&(class, _)| {
            class != StorageClass::Extern && !(class == StorageClass::Static && is_at_file_scope)
        });
        let what = if is_at_file_scope { "a function" } else { "a function that is declared in a block" };
        self.forbid(&[storage.map(|(_, span)| span), said.thread_local, said.constexpr, said.alignas], what);
        let text = self.text(named.name.name);
        if defines == Defines::No && text.starts_with("__builtin_") && Builtin::find(text).is_some() {
            return None;
        }
        let global = self.declare_linked(named, defines)?;
        if let Some(span) = said.inline.or(said.noreturn).filter(|_| self.text(named.name.name) == "main") {
            self.report(kinds::MISPLACED_SPECIFIER.at(span, "`main` cannot have a function specifier"));
        }
        if said.noreturn.is_some() {
            self.tree.globals[global].traits |= Traits::NO_RETURN;
        }
        if is_at_file_scope {
            self.track_inline(global, named, defines);
        }
        Some(global)
    }

    pub(super) fn kind_of_global(&self, named: &Named) -> GlobalKind {
        match named.specifiers.said.thread_local {
            _ if self.tree.signature(named.ty).is_some() => GlobalKind::Function,
            Some(_) => GlobalKind::ThreadLocal,
            None => GlobalKind::Object,
        }
    }

    /// C17 6.2.2p3 to p5
    fn linkage_of(&self, named: &Named) -> Linkage {
        let visible = self.scopes.find(named.name.name, Namespace::Ordinary).map(|binding| binding.meaning);
        match (named.specifiers.storage(), visible) {
            (Some(StorageClass::Static), _) if !named.attributes.traits.contains(Traits::WEAK_REFERENCE) => {
                Linkage::Internal
            }
            _ if named.specifiers.said.constexpr.is_some() => Linkage::Internal,
            (None, _) if self.kind_of_global(named) != GlobalKind::Function => Linkage::External,
            (_, Some(Entity::Global(earlier))) if self.tree[earlier].linkage == Linkage::Internal => Linkage::Internal,
            _ => Linkage::External,
        }
    }

    /// Declares a function or an object with linkage, or finds it again. `None` after an error.
    pub(super) fn declare_linked(&mut self, named: &Named, defines: Defines) -> Option<GlobalId> {
        let Named { name, ty, .. } = *named;
        if self.tree.is_variably_modified(ty) {
            let message = "the type of a function or an `extern` variable cannot have a variable length";
            self.report(kinds::BAD_ARRAY.at(name.span, message));
        }
        let here = self.declared_here(name.name);
        let declared = Global::new(Some(name.name), ty, name.span, self.kind_of_global(named), self.linkage_of(named));
        let global = match self.scopes.linked(name.name) {
            Some(global) if self.redeclare(global, &declared, name, defines) => global,
            _ => self.add_linked(declared, name),
        };
        let visible =
            self.scopes.find(name.name, Namespace::Ordinary).filter(|it| it.meaning == Entity::Global(global));
        let ty = if visible.is_some() { self.tree[global].ty } else { ty };
        match here {
            Some(here) if here.meaning == Entity::Global(global) => self.scopes.complete(name.name, ty),
            Some(here) if !matches!(here.meaning, Entity::Global(other) if self.tree[other].linkage != Linkage::None) =>
            {
                self.redeclared(name, here);
                return None;
            }
            _ => self.bind(name, Entity::Global(global), ty),
        }
        self.apply_attributes(global, &named.attributes, name);
        Some(global)
    }

    fn add_linked(&mut self, global: Global, name: Identifier) -> GlobalId {
        let id = self.add_global(global, name.name);
        self.scopes.link(name.name, id);
        id
    }

    /// The row for a function or an object with linkage, with what its name and the pragmas imply.
    pub(crate) fn add_global(&mut self, mut global: Global, name: Name) -> GlobalId {
        let is_c_function = global.kind == GlobalKind::Function && global.language == rcc_dialect::Language::C;
        if is_c_function && RETURNS_TWICE.contains(&self.text(name).trim_start_matches('_')) {
            global.traits |= Traits::RETURNS_TWICE;
        }
        global.visibility = self.visibility_in(global.owner);
        self.tree.globals.push(global)
    }

    /// Merges a declaration into the earlier ones of its name. If they disagree, it stands alone from here on.
    fn redeclare(&mut self, id: GlobalId, declared: &Global, name: Identifier, defines: Defines) -> bool {
        let earlier = self.tree[id];
        let complaint = match (earlier.linkage, declared.linkage) {
            _ if self.tree.is_error(earlier.ty) || self.tree.is_error(declared.ty) => return false,
            (Linkage::External, Linkage::Internal) => "is `static` here, but its earlier declaration is not",
            (Linkage::Internal, Linkage::External) => "has external linkage here, but was declared `static`",
            _ if self.is_implicit(id)
                && declared.kind == GlobalKind::Function
                && self.corrects_guess(&earlier, declared, name) =>
            {
                self.tree.globals[id] =
                    Global { definition: earlier.definition, traits: earlier.traits - Traits::IMPLICIT, ..*declared };
                return true;
            }
            _ if !self.agree(&earlier, declared, defines) => {
                self.conflicting_types(name, declared.ty, earlier.ty, earlier.span);
                return false;
            }
            _ if earlier.kind != declared.kind => "is thread-local in only one of its declarations",
            _ => {
                self.tree.globals[id].ty = self.composite(earlier.ty, declared.ty);
                self.tree.globals[id].traits.remove(Traits::IMPLICIT);
                return true;
            }
        };
        let conflict = kinds::CONFLICT.at(name.span, format!("`{}` {complaint}", self.text(name.name)));
        self.report(conflict.note(earlier.span, self.how_declared(id)));
        false
    }

    fn how_declared(&self, global: GlobalId) -> &'static str {
        if self.is_implicit(global) { "this earlier call declared it" } else { "declared here" }
    }

    /// Whether the types are compatible, leaving an old-style definition's parameters to its body (C17 6.7.6.3p15).
    fn agree(&self, earlier: &Global, declared: &Global, defines: Defines) -> bool {
        match (self.tree.signature(earlier.ty), self.tree.signature(declared.ty), earlier.definition) {
            (Some(a), Some(b), _) if defines == Defines::Yes && b.prototype == Prototype::Missing => {
                self.are_compatible(a.result, b.result)
            }
            (Some(a), Some(b), Definition::Function(body))
                if a.prototype == Prototype::Missing && b.prototype != Prototype::Missing =>
            {
                let (defined, given) = (&self.tree[body.parameters], self.tree.types.parameters(b));
                self.are_compatible(a.result, b.result)
                    && defined.len() == given.len()
                    && defined.iter().zip(given).all(|(parameter, &ty)| self.are_compatible(parameter.passed_as, ty))
            }
            _ => self.are_compatible(earlier.ty, declared.ty),
        }
    }

    /// Whether a declaration simply replaces what an earlier call implied. As in GCC, one that returns `void` may.
    fn corrects_guess(&mut self, guessed: &Global, declared: &Global, name: Identifier) -> bool {
        let is_from_library = self.tree.signature(guessed.ty).is_some_and(|it| it.prototype != Prototype::Missing);
        let returns_void = self.tree.signature(declared.ty).is_some_and(|it| self.tree.is_void(it.result));
        if (is_from_library || returns_void) && !self.are_compatible(guessed.ty, declared.ty) {
            let message =
                format!("an earlier call took `{}` to have type {}", self.text(name.name), self.quoted(guessed.ty));
            self.report(kinds::LATE_DECLARATION.at(name.span, message).note(guessed.span, "the call is here"));
        }
        is_from_library || returns_void
    }

    pub(super) fn conflicting_types(&mut self, name: Identifier, ty: Type, earlier: Type, at: Span) {
        if self.tree.is_error(ty) || self.tree.is_error(earlier) {
            return;
        }
        let message = format!(
            "`{}` has type {} here, which conflicts with its earlier declaration",
            self.text(name.name),
            self.quoted(ty)
        );
        let how = self.scopes.linked(name.name).map_or("declared here", |global| self.how_declared(global));
        let conflict = kinds::CONFLICT.at(name.span, message).note(at, format!("{how} as {}", self.quoted(earlier)));
        let was_guessed = self.scopes.linked(name.name).is_some_and(|it| self.is_implicit(it));
        self.report(
            conflict.help_if_any(was_guessed.then_some("copy this head, with a `;` after it, to above that call")),
        );
    }

    pub(crate) fn is_implicit(&self, global: GlobalId) -> bool {
        self.tree[global].traits.contains(Traits::IMPLICIT)
    }

    /// Declares a function that is called with no declaration in sight.
    pub(crate) fn declare_implicitly(&mut self, name: Identifier, ty: Type) {
        let earlier = self.scopes.linked(name.name).filter(|&it| self.tree[it].kind == GlobalKind::Function);
        let global = earlier.unwrap_or_else(|| {
            let guess = Global::new(Some(name.name), ty, name.span, GlobalKind::Function, Linkage::External);
            self.add_linked(Global { traits: Traits::IMPLICIT, ..guess }, name)
        });
        self.bind(name, Entity::Global(global), self.tree[global].ty);
    }

    pub(crate) fn apply_attributes(&mut self, id: GlobalId, attributes: &Attributes, name: Identifier) {
        self.check_site(attributes, Site::Global, name.span);
        let differs = |earlier: Option<Name>, later: Option<Name>| earlier.zip(later).is_some_and(|(a, b)| a != b);
        if differs(self.tree[id].label, attributes.label) || differs(self.tree[id].section, attributes.section) {
            let message = "an earlier declaration has given this another symbol or section, which it keeps";
            self.report(kinds::IGNORED_ATTRIBUTE.at(name.span, message).note(self.tree[id].span, "declared here"));
        }
        let global = &mut self.tree.globals[id];
        global.traits |= attributes.traits;
        global.format = attributes.format.or(global.format);
        global.label = global.label.or(attributes.label);
        global.align = attributes.align.max(global.align);
        global.section = global.section.or(attributes.section);
        global.visibility = attributes.visibility.unwrap_or(global.visibility);
        global.constructor = attributes.constructor.or(global.constructor);
        global.init_priority = attributes.init_priority.or(global.init_priority);
        global.destructor = attributes.destructor.or(global.destructor);
        if !attributes.abi_tags.is_empty() {
            global.identity.abi_tags = attributes.abi_tags;
        }
        self.note_deprecated_global(attributes, id);
        self.note_alias(id, attributes, name);
    }

    /// C17 6.9.2p2: with no initializer anywhere, an object holds zeros.
    pub(super) fn define_as_zero(&mut self, global: GlobalId, name: Identifier) {
        let Global { ty, linkage, .. } = self.tree[global];
        if linkage == Linkage::None || self.tree.is_void(ty) {
            if !self.require_complete(ty, name.span, &format!("`{}`", self.text(name.name))) {
                self.tree.globals[global].ty = Type::ERROR;
            }
        } else if linkage == Linkage::Internal && self.is_flexible_array(ty) {
            self.extension(name.span, "a `static` array to be declared before its length is known");
        }
        if !self.tree[global].is_defined() && !self.tree[global].traits.contains(Traits::WEAK_REFERENCE) {
            self.set_definition(global, Definition::Zero, name.span);
        }
    }

    /// C17 6.9p3, p5: there is at most one definition.
    pub(super) fn set_definition(&mut self, id: GlobalId, definition: Definition, span: Span) {
        if matches!(self.tree[id].definition, Definition::Object { .. }) {
            self.redefined(id, span);
        }
        (self.tree.globals[id].definition, self.tree.globals[id].span) = (definition, span);
    }

    pub(crate) fn redefined(&mut self, global: GlobalId, span: Span) {
        let Global { name, span: first, .. } = self.tree[global];
        let message = format!("`{}` is already defined", name.map_or("", |name| self.text(name)));
        self.report(kinds::REDEFINITION.at(span, message).note(first, "first defined here"));
    }
}
