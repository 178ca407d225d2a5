//! Which specifiers each kind of function may have ([dcl.fct.spec], [class.ctor], [basic.start.main]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Description, Preamble, Sequel, StorageClass, kinds};

impl Checker<'_> {
    /// The rules for every declaration of `function`, the first or a later one.
    pub(super) fn check_function_specifiers(&mut self, function: GlobalId, description: &Description) {
        let Description { said, function: written, sequel, span, .. } = *description;
        let Global { owner, function: details, .. } = self.tree[function];
        let (is_member, role) = (owner.class().is_some(), details.role);
        let is_in_class = is_member && description.qualifier.is_none() && said.friend.is_none();
        let allows_storage = |class| match class {
            _ if said.friend.is_some() => false,
            StorageClass::Static if is_member => {
                is_in_class && matches!(role, FunctionRole::Ordinary | FunctionRole::Operator(_))
            }
            StorageClass::Static => true,
            StorageClass::Extern => !is_member,
            _ => false,
        };
        let storage = said.storage.filter(|&(class, _)| !allows_storage(class)).map(|(_, span)| span);
        self.forbid(&[storage, said.thread_local], "this function");

        let can_be_virtual = details.is(FunctionFlags::TAKES_THIS) && role != FunctionRole::Constructor;
        let can_be_explicit = role == FunctionRole::DeductionGuide
            || (is_in_class && matches!(role, FunctionRole::Constructor | FunctionRole::Conversion));
        let is_template = matches!(description.preamble, Preamble::Template(head) if !head.parameters.is_empty());
        let about_virtual = said.is_virtual.or(written.overrides).or(written.is_final);
        let about_virtual = about_virtual.or((sequel == Sequel::Pure).then_some(span));
        let (span, problem) = match (about_virtual, said.explicit, said.constexpr) {
            (Some(span), _, _) if !is_in_class => {
                (span, "only a declaration inside its class can say that a function is virtual")
            }
            (Some(span), _, _) if !can_be_virtual => (span, "a constructor or a `static` member cannot be virtual"),
            (Some(span), _, _) if is_template => (span, "a template cannot be virtual"),
            _ if is_template && sequel == Sequel::Default => (span, "a template cannot be defaulted"),
            (_, Some(span), _) if !can_be_explicit => {
                (span, "only a constructor or a conversion function can be `explicit`, and only inside its class")
            }
            (_, _, Some(span)) if role == FunctionRole::Destructor => (span, "a destructor cannot be `constexpr`"),
            _ if sequel == Sequel::Initializer => (span, "a function cannot have an initializer"),
            _ => return self.check_main(function, description),
        };
        self.report(kinds::BAD_SPECIFIER.at(span, problem));
    }

    fn check_main(&mut self, function: GlobalId, description: &Description) {
        let row = self.tree[function];
        if !self.is_main_function(&row) {
            return;
        }
        let result = self.tree.signature(row.ty).map_or(Type::ERROR, |signature| signature.result);
        let problem = if !self.tree.are_same(result, Type::INT) && !self.tree.is_error(result) {
            "`main` must return `int`"
        } else if row.traits.contains(Traits::INLINE) || row.linkage == Linkage::Internal {
            "`main` cannot be `inline`, `static`, `constexpr` or deleted"
        } else if row.identity.provenance == Provenance::Pattern && description.said.friend.is_none() {
            "`main` cannot be a template"
        } else {
            return self.check_main_parameters(row.ty, description.span);
        };
        self.report(kinds::BAD_FUNCTION.at(description.span, problem));
    }

    fn check_main_parameters(&mut self, ty: Type, span: Span) {
        let is_strings = |&ty: &Type| {
            let character = self.tree.pointee(ty).and_then(|it| self.tree.pointee(it));
            character.is_some_and(|it| self.tree.types.are_alike(it, Type::CHAR))
        };
        let is_usual = match self.tree.signature(ty).map_or(&[][..], |it| self.tree.types.parameters(it)) {
            [] => true,
            [count, lists @ ..] => {
                self.tree.are_same(*count, Type::INT) && (1..=2).contains(&lists.len()) && lists.iter().all(is_strings)
            }
        };
        if !is_usual {
            self.report(kinds::UNUSUAL_MAIN.at(span, "`main` takes no parameters, or an `int` and a `char **`"));
        }
    }

    /// What a function's name demands of its type and its scope.
    pub(crate) fn check_function_role(&mut self, function: GlobalId, description: &Description) {
        let Global { ty, owner, function: details, span, .. } = self.tree[function];
        let Some(signature) = self.tree.signature(ty) else { return };
        let class = owner.class().map(|class| self.tree[class].ty);
        let is_own_class = |ty| class.is_some_and(|class| self.tree.types.are_alike(ty, class));
        let parameters = self.tree.types.parameters(signature);
        let has_parameters = !parameters.is_empty() || signature.prototype == Prototype::Variadic;
        let is_qualified = !signature.suffix.qualifiers.is_empty() || signature.suffix.reference.is_some();
        let needs_only_one = self.tree[details.formals].iter().skip(1).all(|formal| formal.default.is_some());
        let problem = match (details.role, description.name) {
            (FunctionRole::Constructor | FunctionRole::Destructor | FunctionRole::Conversion, _) if class.is_none() => {
                "a constructor, a destructor or a conversion function must be a member of a class"
            }
            (FunctionRole::Constructor | FunctionRole::Destructor, _) if is_qualified => {
                "a constructor or a destructor cannot have qualifiers after its parameters"
            }
            (FunctionRole::Constructor, _)
                if needs_only_one && parameters.first().is_some_and(|&it| is_own_class(it)) =>
            {
                "a constructor cannot take its own class by value, since passing that would need the constructor"
            }
            (FunctionRole::Destructor, Some(Unqualified::Destructor(named)))
                if !is_own_class(named)
                    || (self.tree.types.typedef(named).is_some() && description.qualifier.is_none()) =>
            {
                "a destructor must have the name of its class"
            }
            (FunctionRole::Destructor, _) if has_parameters => "a destructor cannot have parameters",
            (FunctionRole::Conversion, _) if has_parameters => "a conversion function cannot have parameters",
            _ if is_qualified && !details.is(FunctionFlags::TAKES_THIS) => {
                "only a member function that is not `static` can have qualifiers after its parameters"
            }
            (FunctionRole::Operator(operator), _) => return self.check_operator(function, operator, signature),
            (FunctionRole::Literal(_), _) => return self.check_literal_operator(function, signature),
            _ => return,
        };
        self.report(kinds::BAD_FUNCTION.at(span, problem));
    }
}
