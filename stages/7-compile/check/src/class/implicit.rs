//! The special members that the compiler declares, when they are first looked up ([special]).

use rcc_dialect::Language;
use rcc_source::{List, Span};
use rcc_tree::*;

use super::Special;
use super::special::SpecialSet;
use crate::{Checker, kinds};

impl Checker<'_> {
    /// Lookup calls this before it searches a class for its constructors, its destructor or its `operator=`.
    #[inline]
    pub(crate) fn declare_implicit_members(&mut self, class: RecordId, name: Unqualified) {
        let group: &[Special] = match name {
            Unqualified::Constructor => {
                &[Special::DefaultConstructor, Special::CopyConstructor, Special::MoveConstructor]
            }
            Unqualified::Operator(Operator::Assign) => &[Special::CopyAssignment, Special::MoveAssignment],
            Unqualified::Destructor(_) | Unqualified::DestructorNamed(_) => &[Special::Destructor],
            _ => return,
        };
        let is_complete = self.tree[class].layout.is_some() && !self.is_pattern_class(class);
        if is_complete && !self.specials(class).settled.contains(group[0].bit()) {
            self.settle_special_members(class, name, group);
        }
    }

    fn settle_special_members(&mut self, class: RecordId, name: Unqualified, group: &[Special]) {
        for &special in group {
            self.classes.specials.entry(class).settled |= special.bit();
            self.declare_if_implicit(class, special);
        }
        if name == Unqualified::Constructor {
            self.declare_inherited_constructors(class);
        }
        for (function, special) in self.special_members(class, name) {
            let flags = self.tree[function].function.flags;
            if flags & (FunctionFlags::DEFAULTED | FunctionFlags::USER_PROVIDED) == FunctionFlags::DEFAULTED {
                self.settle_defaulted(function, special);
            }
        }
    }

    /// Declares `special` if the class has it implicitly and it has not been declared yet.
    pub(super) fn declare_if_implicit(&mut self, class: RecordId, special: Special) -> Option<GlobalId> {
        if !self.specials(class).undeclared.contains(special.bit()) {
            return None;
        }
        self.classes.specials.entry(class).undeclared -= special.bit();
        let ty = self.implicit_type(class, special, self.specials(class).copies_const.contains(special.bit()));
        let function = self.implicit_member(class, special.name(self.tree[class].ty), ty);
        self.tree.globals[function].function.flags |= FunctionFlags::DEFAULTED;
        if special == Special::Destructor {
            self.tree.records[class].class.destructor = Some(function);
        }
        self.add_member(Owner::Class(class), self.tree[function].name?, Entity::Global(function), Access::Public);
        Some(function)
    }

    fn implicit_type(&mut self, class: RecordId, special: Special, copies_const: bool) -> Type {
        let (ty, types) = (self.tree[class].ty, &mut self.tree.types);
        let source = if copies_const { types.qualify(ty, Qualifiers::CONST) } else { ty };
        let parameter = special.source().map(|kind| types.reference(source, kind));
        let result = if special.assigns() { types.reference(ty, ReferenceKind::Lvalue) } else { Type::VOID };
        types.function(result, parameter.as_slice(), Prototype::Fixed)
    }

    /// The row of a member function that nobody wrote.
    pub(super) fn implicit_member(&mut self, class: RecordId, name: Unqualified, ty: Type) -> GlobalId {
        let (key, Record { span, identity, .. }) = (self.key(name), self.tree[class]);
        let id = self.tree.globals.next_id();
        let parameters = self.tree.signature(ty).map_or(&[][..], |it| self.tree.types.parameters(it)).to_vec();
        let formals = (0..).zip(parameters).map(|(position, ty)| {
            let local = Local { position: Some(position), function: Some(id), ..Local::new(None, ty, span) };
            Formal { local: self.tree.locals.push(local), default: None }
        });
        let formals: List<Formal> = self.tree.formals.add(formals);
        let flags = FunctionFlags::TAKES_THIS | FunctionFlags::IMPLICIT | FunctionFlags::NOEXCEPT_PENDING;
        let provenance = match identity.provenance {
            Provenance::Written => Provenance::Written,
            _ => Provenance::Instantiated,
        };
        self.tree.globals.push(Global {
            traits: Traits::INLINE,
            language: Language::Cxx,
            owner: Owner::Class(class),
            identity: Identity { provenance, ..Identity::default() },
            function: Function { role: crate::function::role_of(name), flags, formals, ..Function::default() },
            ..Global::new(Some(key), ty, span, GlobalKind::Function, Linkage::External)
        })
    }

    /// [dcl.fct.def.default]: only a special member with the type that it would have implicitly can be defaulted.
    pub(crate) fn check_defaultable(&mut self, function: GlobalId, span: Span) -> bool {
        let Global { ty, owner, function: details, .. } = self.tree[function];
        let has_defaults = self.has_default_arguments(details.formals);
        let problem = match (owner.class(), self.special_kind(function), self.tree.signature(ty)) {
            (_, Some(_), _) if has_defaults => "a defaulted function cannot have default arguments",
            (Some(class), Some(special), Some(signature)) => {
                let is_const = self.source_type(function).is_some_and(|it| it.is(Qualifiers::CONST));
                let expected =
                    self.implicit_type(class, special, is_const && SpecialSet::COPIES.contains(special.bit()));
                let suffix = Suffix { qualifiers: signature.suffix.qualifiers, ..Suffix::default() };
                let written = self.tree.types.with_signature(Signature { suffix, ..signature });
                if self.tree.are_same(written, expected) {
                    return true;
                }
                "a defaulted function must have the type that the compiler would give it"
            }
            _ => "only a default constructor, a copy, a move or a destructor can be defaulted",
        };
        self.report(kinds::BAD_DEFAULTED.at(span, problem));
        false
    }

    /// The destructor of a complete class.
    pub fn destructor_of(&mut self, class: RecordId) -> Option<GlobalId> {
        self.declare_implicit_members(class, Unqualified::Destructor(self.tree[class].ty));
        self.tree[class].class.destructor
    }

    /// An object of type `ty`, which may be any type, may be destroyed here: checks and uses its destructor.
    pub fn require_destructor(&mut self, ty: Type, span: Span) -> bool {
        let class = self.class_in(ty).filter(|&class| self.specials(class).has_written_destructor);
        let Some((class, destructor)) = class.and_then(|it| Some((it, self.destructor_of(it)?))) else { return true };
        let Global { access, function, .. } = self.tree[destructor];
        let member = Denotation { entity: Entity::Global(destructor), access, sequence: 0 };
        let has_no_work = function.is(FunctionFlags::TRIVIAL) && !function.is(FunctionFlags::DELETED);
        self.check_access(FoundIn::Class { naming: class, declaring: class }, member, Some(class), span)
            && (has_no_work || self.use_function(destructor, span))
    }
}
