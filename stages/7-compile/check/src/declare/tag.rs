//! Which type a tag names, and when it makes a new one (C17 6.7.2.3).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{Entity, Identity, Owner, RecordKind, Type, TypeKind};

use super::specifiers::TypeSource;
use crate::lookup::Namespace;
use crate::{Checker, Identifier, Specifiers, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagKind {
    Record(RecordKind),
    Enum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TagUse {
    /// `struct s *p`: the type in sight, if there is one.
    Reference,
    /// `struct s;`: a type of this scope.
    Declaration,
    /// `struct s { ... }`: a type of this scope, which is not yet complete.
    Definition,
}

impl Checker<'_> {
    pub fn tag(&mut self, kind: TagKind, tag: Option<Identifier>, usage: TagUse, span: Span) -> Type {
        let earlier = tag.and_then(|tag| match usage {
            TagUse::Reference => self.scopes.find(tag.name, Namespace::Tag).copied(),
            _ => self.scopes.find_here(tag.name, Namespace::Tag).copied(),
        });
        let ty = match (tag, earlier) {
            (Some(tag), Some(earlier)) if self.tag_kind(earlier.ty) != Some(kind) => {
                let message = format!("`{}` is already the tag of {}", self.text(tag.name), self.quoted(earlier.ty));
                self.report(kinds::CONFLICT.at(span, message).note(earlier.span, "declared here"));
                if usage == TagUse::Definition { self.new_tag(kind, Some(tag), span) } else { Type::ERROR }
            }
            (_, Some(earlier)) if usage == TagUse::Definition && self.has_definition(earlier.ty) => {
                let repeated =
                    if self.has(Standard::C23) { ", and repeating a definition is not supported" } else { "" };
                let message = format!("{} is already defined{repeated}", self.quoted(earlier.ty));
                self.report(kinds::REDEFINITION.at(span, message).note(earlier.span, "first declared here"));
                self.new_tag(kind, tag, span)
            }
            (Some(tag), Some(earlier)) if usage == TagUse::Reference => {
                self.check_deprecation(earlier.meaning, tag.span);
                earlier.ty
            }
            (_, Some(earlier)) => earlier.ty,
            (_, None) => {
                if kind == TagKind::Enum && usage == TagUse::Reference {
                    self.extension(span, "an enumeration to be named before it is defined");
                }
                self.new_tag(kind, tag, span)
            }
        };
        if usage == TagUse::Definition {
            self.file.being_defined.push(ty);
        }
        ty
    }

    fn tag_kind(&self, ty: Type) -> Option<TagKind> {
        match self.tree.kind(ty) {
            TypeKind::Record(record) => Some(TagKind::Record(self.tree[record].kind)),
            TypeKind::Enum(_) => Some(TagKind::Enum),
            _ => None,
        }
    }

    fn has_definition(&self, ty: Type) -> bool {
        self.file.being_defined.contains(&ty)
            || match self.tree.kind(ty) {
                TypeKind::Enum(id) => !self.tree[id].enumerators.is_empty(),
                _ => self.tree.is_complete(ty),
            }
    }

    pub(super) fn new_tag(&mut self, kind: TagKind, identifier: Option<Identifier>, span: Span) -> Type {
        let tag = identifier.map(|it| it.name);
        let (meaning, ty) = match kind {
            TagKind::Record(kind) => {
                let id = self.tree.add_record(kind, tag, Owner::GLOBAL, Identity::default(), span);
                (Entity::Record(id), self.tree[id].ty)
            }
            TagKind::Enum => {
                let id = self.tree.add_enum(tag, Owner::GLOBAL, Identity::default(), span);
                (Entity::Enum(id), self.tree[id].ty)
            }
        };
        if let Some(identifier) = identifier {
            self.bind(identifier, meaning, ty);
        }
        ty
    }

    /// C17 6.7p2: a declaration with no declarator must declare a tag or enumerators.
    pub fn empty_declaration(&mut self, specifiers: &Specifiers) {
        let is_typedef_name = self.tree.types.typedef(specifiers.ty).is_some();
        let declares_something = match self.tree.kind(specifiers.ty) {
            TypeKind::Error => true,
            TypeKind::Record(record) => !is_typedef_name && self.tree[record].tag.is_some(),
            TypeKind::Enum(_) => !is_typedef_name,
            _ => false,
        };
        let said = specifiers.said;
        self.forbid(&[said.inline, said.noreturn, said.constexpr], "a declaration with no declarator");
        if !declares_something || specifiers.source != TypeSource::Written {
            self.report(kinds::EMPTY_DECLARATION.at(specifiers.span, "this declaration declares nothing"));
        }
    }
}
