//! The six special member functions, and what a class's closing brace can tell about them ([special]).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::Checker;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Special {
    pub(super) fn bit(self) -> SpecialSet {
        SpecialSet::from_bits_retain(1 << self as u8)
    }

    pub(super) fn name(self, class: Type) -> Unqualified {
        match self {
            Special::Destructor => Unqualified::Destructor(class),
            _ if self.assigns() => Unqualified::Operator(Operator::Assign),
            _ => Unqualified::Constructor,
        }
    }

    pub(super) fn assigns(self) -> bool {
        matches!(self, Special::CopyAssignment | Special::MoveAssignment)
    }

    /// How it refers to the object that it copies or moves from.
    pub(super) fn source(self) -> Option<ReferenceKind> {
        match self {
            Special::CopyConstructor | Special::CopyAssignment => Some(ReferenceKind::Lvalue),
            Special::MoveConstructor | Special::MoveAssignment => Some(ReferenceKind::Rvalue),
            Special::DefaultConstructor | Special::Destructor => None,
        }
    }
}

bitflags::bitflags! {
    /// In the order of [`Special`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(super) struct SpecialSet: u8 {
        const DEFAULT_CONSTRUCTOR = 1;
        const COPY_CONSTRUCTOR = 1 << 1;
        const MOVE_CONSTRUCTOR = 1 << 2;
        const COPY_ASSIGNMENT = 1 << 3;
        const MOVE_ASSIGNMENT = 1 << 4;
        const DESTRUCTOR = 1 << 5;
        const COPIES = Self::COPY_CONSTRUCTOR.bits() | Self::COPY_ASSIGNMENT.bits();
        const MOVES = Self::MOVE_CONSTRUCTOR.bits() | Self::MOVE_ASSIGNMENT.bits();
    }
}

/// What is known of a class's special members without overload resolution.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Specials {
    /// By the user.
    pub declared: SpecialSet,
    pub provided: SpecialSet,
    /// Declared, and not with `= delete`.
    pub undeleted: SpecialSet,
    /// The implicit ones that nothing has looked up yet.
    pub undeclared: SpecialSet,
    /// Those that it has, by the user's declaration or implicitly.
    pub present: SpecialSet,
    /// A move that is not present counts as the copy that serves for it.
    pub nontrivial: SpecialSet,
    /// The copies that take a `const` source.
    pub copies_const: SpecialSet,
    /// Those for which it has been worked out whether a defaulted one is deleted.
    pub settled: SpecialSet,
    /// This class or a part of it declares a destructor, which might then be deleted or private.
    pub has_written_destructor: bool,
    /// Every copy and move constructor is deleted.
    pub is_immovable: bool,
    /// Its default constructor leaves no part without a value.
    pub initializes_all: bool,
    /// The first member that it declares by name and that is no data member of each object.
    pub other_member: Option<Span>,
}

impl Checker<'_> {
    pub(super) fn specials(&self, class: RecordId) -> Specials {
        self.classes.specials.get(class).copied().unwrap_or_default()
    }

    /// Which special member `function` is, by its parameters. No specialization of a template is one.
    pub(crate) fn special_kind(&self, function: GlobalId) -> Option<Special> {
        let Global { ty, owner, function: details, identity, .. } = &self.tree[function];
        let class = self.tree[owner.class().filter(|_| identity.specialization.is_none())?].ty;
        let first = self.tree.types.parameters(self.tree.signature(*ty)?).first().copied();
        let source = first.filter(|&it| self.tree.types.are_alike(self.tree.without_reference(it), class));
        let has_defaults_from = |index| self.tree[details.formals].iter().skip(index).all(|it| it.default.is_some());
        match (details.role, source.map(|it| self.tree.kind(it))) {
            (FunctionRole::Destructor, _) => Some(Special::Destructor),
            (FunctionRole::Constructor, Some(TypeKind::Reference(_, kind))) if has_defaults_from(1) => {
                Some(if kind == ReferenceKind::Lvalue { Special::CopyConstructor } else { Special::MoveConstructor })
            }
            (FunctionRole::Constructor, _) => has_defaults_from(0).then_some(Special::DefaultConstructor),
            (FunctionRole::Operator(Operator::Assign), Some(TypeKind::Reference(_, ReferenceKind::Rvalue))) => {
                Some(Special::MoveAssignment)
            }
            (FunctionRole::Operator(Operator::Assign), Some(_)) => Some(Special::CopyAssignment),
            _ => None,
        }
    }

    /// The type of the object that a copy or a move reads, with its qualifiers.
    pub(super) fn source_type(&self, function: GlobalId) -> Option<Type> {
        let &parameter = self.tree.types.parameters(self.tree.signature(self.tree[function].ty)?).first()?;
        self.tree.referee(parameter)
    }

    /// The special members under `name` that `class` itself has so far.
    pub(super) fn special_members(&mut self, class: RecordId, name: Unqualified) -> Vec<(GlobalId, Special)> {
        let members = self.own_members(class, name);
        let special = |member: &Denotation| match member.entity {
            Entity::Global(id) if self.tree[id].owner == Owner::Class(class) => Some((id, self.special_kind(id)?)),
            _ => None,
        };
        self.tree[members].iter().filter_map(special).collect()
    }

    /// Finds which special members the user has declared, and so which are implicit ([class.ctor], [class.copy]).
    pub(super) fn survey_special_members(&mut self, class: RecordId) {
        let mut specials = self.specials(class);
        if specials.other_member.is_some() {
            let names = [Special::CopyConstructor, Special::CopyAssignment, Special::Destructor];
            for name in names.map(|special| special.name(self.tree[class].ty)) {
                for (function, special) in self.special_members(class, name) {
                    self.survey_declared(&mut specials, function, special);
                }
            }
        }
        let mut implicit = !specials.declared;
        if !self.own_members(class, Unqualified::Constructor).is_empty() {
            implicit -= SpecialSet::DEFAULT_CONSTRUCTOR;
        }
        if !(specials.declared - SpecialSet::DEFAULT_CONSTRUCTOR).is_empty() || self.predates(Standard::Cxx11) {
            implicit -= SpecialSet::MOVES;
        }
        // [expr.prim.lambda.closure]
        if self.tree.class_is(class, ClassFlags::CLOSURE) {
            implicit -= SpecialSet::DEFAULT_CONSTRUCTOR | SpecialSet::MOVE_ASSIGNMENT;
        }
        let parts = self.direct_classes(class).map(|part| self.specials(part).copies_const);
        specials.copies_const |= parts.fold(implicit & SpecialSet::COPIES, SpecialSet::intersection);
        (specials.undeclared, specials.present) = (implicit, implicit | specials.declared);
        *self.classes.specials.entry(class) = specials;
    }

    fn survey_declared(&self, specials: &mut Specials, function: GlobalId, special: Special) {
        let (details, bit) = (self.tree[function].function, special.bit());
        specials.declared |= bit;
        if details.is(FunctionFlags::USER_PROVIDED) {
            specials.provided |= bit;
        }
        if !details.is(FunctionFlags::DELETED) {
            specials.undeleted |= bit;
        }
        if self.source_type(function).is_none_or(|source| source.is(Qualifiers::CONST)) {
            specials.copies_const |= bit & SpecialSet::COPIES;
        }
    }

    /// A special member is trivial if the user has not written it, there is no vtable, and the same holds in each part.
    pub(super) fn settle_triviality(&mut self, class: RecordId) {
        let mut specials = self.specials(class);
        let Record { fields, class: Class { flags, destructor, .. }, .. } = self.tree[class];
        let mut nontrivial = specials.provided;
        specials.has_written_destructor = specials.declared.contains(SpecialSet::DESTRUCTOR);
        for part in self.direct_classes(class).map(|part| self.specials(part)) {
            nontrivial |= part.nontrivial;
            specials.has_written_destructor |= part.has_written_destructor;
        }
        if flags.intersects(ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE) {
            nontrivial |= !SpecialSet::DESTRUCTOR;
        }
        if destructor.is_some_and(|it| self.tree[it].function.is(FunctionFlags::VIRTUAL)) {
            nontrivial |= SpecialSet::DESTRUCTOR;
        }
        let has_defaults = self.tree[fields].iter().any(|&field| self.tree[field].default.is_some());
        if has_defaults || !specials.present.contains(SpecialSet::DEFAULT_CONSTRUCTOR) {
            nontrivial |= SpecialSet::DEFAULT_CONSTRUCTOR;
        }
        for (copy, moving) in [
            (SpecialSet::COPY_CONSTRUCTOR, SpecialSet::MOVE_CONSTRUCTOR),
            (SpecialSet::COPY_ASSIGNMENT, SpecialSet::MOVE_ASSIGNMENT),
        ] {
            if !specials.present.contains(moving) {
                nontrivial.set(moving, nontrivial.contains(copy));
            }
        }
        *self.classes.specials.entry(class) = Specials { nontrivial, ..specials };
    }

    /// [class]: it is trivially copyable, and has a trivial default constructor.
    pub(super) fn is_trivial_class(&self, class: RecordId) -> bool {
        self.specials(class).nontrivial.is_empty()
    }
}
