//! From a function's first declaration to its row in the tree ([dcl.fct.spec], [dcl.fct.def], [basic.link]).

use rcc_dialect::{Language, Standard};
use rcc_tree::*;

use crate::{Checker, Description, Identifier, Sequel, StorageClass};

pub(crate) fn role_of(name: Unqualified) -> FunctionRole {
    match name {
        Unqualified::Identifier(_) => FunctionRole::Ordinary,
        Unqualified::Operator(operator) => FunctionRole::Operator(operator),
        Unqualified::Literal(suffix) => FunctionRole::Literal(suffix),
        Unqualified::Conversion(_) => FunctionRole::Conversion,
        Unqualified::Constructor => FunctionRole::Constructor,
        Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => FunctionRole::Destructor,
    }
}

impl Sequel {
    pub fn defines_function(self) -> bool {
        matches!(self, Sequel::Body | Sequel::Default | Sequel::Delete)
    }
}

impl Checker<'_> {
    /// Checks a function's declaration by itself, and makes its row, which no scope knows yet. Templates use it for
    /// patterns (under `Provenance::Pattern`) and for specializations.
    pub fn new_function(&mut self, description: &Description, owner: Owner, identity: Identity) -> GlobalId {
        let Description { said, span, .. } = *description;
        let name = description.name.unwrap_or(Unqualified::Constructor);
        let key = self.key(name);
        let function = self.function_details(description, name, owner, identity);
        let is_internal = said.is(StorageClass::Static) && owner.class().is_none();
        let linkage = if is_internal { Linkage::Internal } else { Linkage::External };
        let ty = self.implied_function_type(description, &function);
        let mut row =
            Global { owner, identity, function, ..Global::new(Some(key), ty, span, GlobalKind::Function, linkage) };
        row.language = self.language_of(&row);
        let id = self.add_global(row, key);
        self.take_over_specifiers(id, description);
        if description.sequel == Sequel::Default && !self.check_defaultable(id, span) {
            self.tree.globals[id].function.flags -= FunctionFlags::DEFAULTED;
        }
        // Such a friend only stands in for a function that is declared, and checked, in another scope.
        let is_stand_in = said.friend.is_some() && description.qualifier.is_some();
        if matches!(identity.provenance, Provenance::Written | Provenance::Pattern) && !is_stand_in {
            self.check_function_specifiers(id, description);
            self.check_function_role(id, description);
            self.check_default_arguments(id, span);
            self.check_exceptions_soon(id);
        }
        id
    }

    fn function_details(
        &self,
        description: &Description,
        name: Unqualified,
        owner: Owner,
        identity: Identity,
    ) -> Function {
        let Description { said, sequel, function: written, ty, .. } = *description;
        let role = if written.is_deduction_guide { FunctionRole::DeductionGuide } else { role_of(name) };
        // [class.free]: these are static, whether or not they say so.
        let manages_memory = matches!(role, FunctionRole::Operator(operator) if operator.manages_memory());
        let is_static = said.is(StorageClass::Static) || manages_memory || role == FunctionRole::DeductionGuide;
        let has_implied_exceptions = (role == FunctionRole::Destructor || sequel == Sequel::Default)
            && written.exceptions.is_none()
            && self.has(Standard::Cxx11);
        let is_instance = !matches!(identity.provenance, Provenance::Written | Provenance::Pattern);
        let flags = [
            (FunctionFlags::TAKES_THIS, owner.class().is_some() && !is_static),
            (FunctionFlags::VIRTUAL, said.is_virtual.is_some() && owner.class().is_some() && !is_static),
            (FunctionFlags::TRAILING_RESULT, written.has_trailing_result),
            (FunctionFlags::PURE, sequel == Sequel::Pure),
            (FunctionFlags::FINAL, written.is_final.is_some()),
            (FunctionFlags::EXPLICIT, said.explicit.is_some()),
            (FunctionFlags::CONSTEXPR, said.constexpr.is_some()),
            (FunctionFlags::DELETED, sequel == Sequel::Delete),
            (FunctionFlags::DEFAULTED, sequel == Sequel::Default),
            (FunctionFlags::USER_PROVIDED, !matches!(sequel, Sequel::Default | Sequel::Delete)),
            (FunctionFlags::NOEXCEPT_PENDING, written.noexcept.is_some() || has_implied_exceptions),
            (FunctionFlags::DEFINED, sequel.defines_function() && !is_instance),
        ];
        Function {
            role,
            flags: flags.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag).collect(),
            formals: written.formals,
            noexcept: written.noexcept,
            placeholder: self.tree.signature(ty).map(|it| it.result).filter(|&it| self.tree.has_placeholder(it)),
            throws: written.throws,
            inherits: None,
        }
    }

    /// The declared type, with what the language adds to it.
    fn implied_function_type(&mut self, description: &Description, function: &Function) -> Type {
        let Some(signature) = self.tree.signature(description.ty) else { return description.ty };
        let mut suffix = signature.suffix;
        if self.is_implicitly_const(description, function) {
            suffix.qualifiers |= Qualifiers::CONST;
        }
        // [except.spec]
        let deallocates = matches!(function.role, FunctionRole::Operator(Operator::Delete | Operator::DeleteArray));
        if deallocates && description.function.exceptions.is_none() {
            suffix.throws = Throws::Never;
        }
        if suffix == signature.suffix {
            description.ty
        } else {
            self.tree.types.with_signature(Signature { suffix, ..signature })
        }
    }

    /// In C++11 a `constexpr` member function is `const`.
    pub(super) fn is_implicitly_const(&self, description: &Description, function: &Function) -> bool {
        self.predates(Standard::Cxx14)
            && description.said.constexpr.is_some()
            && function.is(FunctionFlags::TAKES_THIS)
            && function.role != FunctionRole::Constructor
    }

    /// [dcl.link]. Only a plain name that other units can see has anything to gain from C's linkage.
    fn language_of(&self, function: &Global) -> Language {
        let can_be_c = matches!(function.owner, Owner::Namespace(_))
            && function.function.role == FunctionRole::Ordinary
            && function.linkage == Linkage::External
            && function.identity.provenance == Provenance::Written
            && function.identity.specialization.is_none();
        let is_c = self.context.linkage_language == Some(Language::C) || self.is_main_function(function);
        if can_be_c && is_c { Language::C } else { Language::Cxx }
    }

    pub(super) fn is_main_function(&self, function: &Global) -> bool {
        function.owner == Owner::GLOBAL && function.name.is_some_and(|name| self.text(name) == "main")
    }

    /// What any declaration of a function can add to it.
    pub(super) fn take_over_specifiers(&mut self, function: GlobalId, description: &Description) {
        let Description { said, sequel, span, .. } = *description;
        let Global { name, owner, identity, .. } = self.tree[function];
        // [class.mfct], [class.friend]: a function that is defined inside a class is inline.
        let is_in_class = said.friend.is_some() || (owner.class().is_some() && description.qualifier.is_none());
        let is_inline = said.inline.or(said.constexpr).is_some()
            || sequel == Sequel::Delete
            || (is_in_class && sequel.defines_function());
        let traits = &mut self.tree.globals[function].traits;
        traits.set(Traits::INLINE, is_inline || traits.contains(Traits::INLINE));
        traits.set(Traits::NO_RETURN, said.noreturn.is_some() || traits.contains(Traits::NO_RETURN));
        if let Some(name) = name {
            self.apply_attributes(function, &description.attributes, Identifier { name, span });
        }
        if sequel.defines_function() && said.constexpr.is_some() && identity.provenance == Provenance::Written {
            self.check_later(super::WaitingCheck::Constexpr(function), span);
        }
    }
}
