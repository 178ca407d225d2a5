//! A declaration that ends after its specifiers, and so must declare a class or an enumeration ([dcl.dcl]).

use rcc_tree::*;

use crate::{Checker, Description, Specifiers, StorageClass, kinds};

impl Checker<'_> {
    pub fn declaration_without_declarator(&mut self, specifiers: &Specifiers) {
        let Specifiers { said, ty, span, .. } = *specifiers;
        self.forbid(&[said.inline, said.constexpr, said.is_virtual, said.explicit], "a declaration with no declarator");
        let is_blank = |it: EnumId| self.tree[it].tag.is_none() && self.tree[it].enumerators.is_empty();
        let is_typedef = said.is(StorageClass::Typedef);
        match self.tree.record_of(ty).filter(|&it| said.has_tag && self.tree[it].tag.is_none()) {
            _ if self.tree.is_error(ty) => {}
            _ if self.tree.enum_of(ty).is_some_and(is_blank) => {
                self.extension(span, "an enumeration with neither a name nor an enumerator");
            }
            _ if said.friend.is_some() && !self.tree.is_void(ty) => self.befriend_type(ty, span),
            Some(_) if is_typedef => {
                self.report(kinds::EMPTY_DECLARATION.at(span, "this `typedef` gives the class no name"));
            }
            Some(unnamed) => self.declare_anonymous(unnamed, specifiers),
            None if !said.has_tag => self.report(kinds::BAD_DECLARATOR.at(span, DECLARES_NOTHING)),
            None if !ty.qualifiers().is_empty() || (said.storage.is_some() && !is_typedef) => {
                let message = "these specifiers are for a variable or a function, and none is declared";
                self.report(kinds::BAD_SPECIFIER.at(span, message));
            }
            None => {}
        }
    }

    /// [class.union.anon]. GCC also lets a member be an anonymous structure.
    fn declare_anonymous(&mut self, unnamed: RecordId, specifiers: &Specifiers) {
        let Specifiers { said, ty, span, attributes, .. } = *specifiers;
        let description =
            Description { name: None, said, attributes, ..Description::of(Unqualified::Constructor, ty, span) };
        if self.scopes.owner().class().is_some() {
            let field = self.declare_described(&description);
            self.finish_declarator(&description, field, Initializer::Default);
        } else if self.tree[unnamed].kind == RecordKind::Union {
            self.anonymous_union(&description, unnamed);
        } else {
            self.report(kinds::BAD_DECLARATOR.at(span, DECLARES_NOTHING));
        }
    }
}

const DECLARES_NOTHING: &str = "this declaration declares nothing";
