//! What a defaulted special member turns out to be: deleted, trivial, `constexpr` or `noexcept`. Each follows from the
//! functions that it would call for the bases and members ([class.ctor], [class.copy], [class.dtor], [except.spec]).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::*;

use super::Special;
use super::deletion::Obstacle;
use super::part::Part;
use super::special::SpecialSet;
use crate::{Checker, Chosen, NoChoice, Sought, kinds};

/// Which function does the work of `special` for an object of `class`?
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Question {
    class: RecordId,
    special: Special,
    object: Qualifiers,
    source: Qualifiers,
}

/// A special member of a class, or a constructor that it inherits.
#[derive(Clone, Copy)]
pub(super) struct Job {
    class: RecordId,
    special: Special,
    /// Those of the object that it copies or moves from.
    source: Qualifiers,
    inherits: Option<GlobalId>,
}

impl Checker<'_> {
    pub(super) fn job_of(&self, function: GlobalId) -> Option<Job> {
        let inherits = self.tree[function].function.inherits;
        let special = if inherits.is_some() { Special::DefaultConstructor } else { self.special_kind(function)? };
        let source = self.source_type(function).map_or(Qualifiers::empty(), Type::qualifiers);
        Some(Job { class: self.tree[function].owner.class()?, special, source, inherits })
    }

    /// Decides whether a defaulted or inherited function is deleted, trivial and `constexpr`.
    pub(super) fn settle_defaulted(&mut self, function: GlobalId, special: Special) {
        let Some(job) = self.job_of(function) else { return };
        let Global { function: details, span, identity, .. } = self.tree[function];
        let mut flags = match self.examine(function, job) {
            Ok(flags) => flags,
            Err(_) => FunctionFlags::DELETED,
        };
        if details.is(FunctionFlags::VIRTUAL) || job.inherits.is_some() {
            flags -= FunctionFlags::TRIVIAL;
        }
        let can_be_constexpr = flags.intersects(FunctionFlags::CONSTEXPR | FunctionFlags::DELETED);
        if details.is(FunctionFlags::CONSTEXPR) && !can_be_constexpr && identity.provenance == Provenance::Written {
            let message = "this cannot be `constexpr`, since the function that the compiler writes for it is not";
            self.report(kinds::BAD_DEFAULTED.at(span, message));
        }
        if special == Special::Destructor {
            flags -= FunctionFlags::CONSTEXPR;
        }
        let own = &mut self.tree.globals[function].function.flags;
        *own = (*own - FunctionFlags::CONSTEXPR) | flags;
    }

    /// Whether it is trivial and whether it is `constexpr`, unless it is deleted.
    pub(super) fn examine(&mut self, function: GlobalId, job: Job) -> Result<FunctionFlags, Obstacle> {
        let Job { class, special, .. } = job;
        let class_flags = self.tree[class].class.flags;
        let is_implicit_copy =
            self.tree[function].function.is(FunctionFlags::IMPLICIT) && SpecialSet::COPIES.contains(special.bit());
        if is_implicit_copy && self.specials(class).declared.intersects(SpecialSet::MOVES) {
            return Err(Obstacle::DeclaresMove);
        } else if special.assigns() && class_flags.contains(ClassFlags::CLOSURE) {
            return Err(Obstacle::Closure);
        }
        let mut flags = FunctionFlags::TRIVIAL | FunctionFlags::CONSTEXPR;
        if special != Special::Destructor
            && class_flags.intersects(ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE)
        {
            flags -= FunctionFlags::TRIVIAL;
        }
        let allows_constexpr_assignment = class_flags.contains(ClassFlags::LITERAL) && self.has(Standard::Cxx14);
        if class_flags.contains(ClassFlags::HAS_VIRTUAL_BASE) || (special.assigns() && !allows_constexpr_assignment) {
            flags -= FunctionFlags::CONSTEXPR;
        }
        let parts = self.parts(class, special);
        // [class.inhctor.init]: the arguments can go to only one subobject.
        if let Some((constructor, origin)) = job.inherits.and_then(|it| Some((it, self.tree[it].owner.class()?)))
            && self.tree.derivation(class, origin) == Derivation::Ambiguous
            && let Some(&second) = parts.iter().filter(|&&it| self.receives_inherited(class, it, constructor)).nth(1)
        {
            return Err(Obstacle::SecondReceiver(second));
        }
        for part in parts {
            flags &= self.examine_part(job, part)?;
            if special != Special::Destructor && !special.assigns() && part.union.is_none() {
                self.examine_destruction(job, part)?;
            }
        }
        Ok(flags)
    }

    fn examine_part(&mut self, job: Job, part: Part) -> Result<FunctionFlags, Obstacle> {
        let both = FunctionFlags::TRIVIAL | FunctionFlags::CONSTEXPR;
        let (kind, is_const) = (self.tree.kind(part.ty), part.ty.is(Qualifiers::CONST));
        let (is_reference, class) = (matches!(kind, TypeKind::Reference(..)), self.class_in(part.ty));
        match job.special {
            Special::DefaultConstructor if self.needs_no_default_constructor(job, part) => {
                return Ok(FunctionFlags::CONSTEXPR);
            }
            Special::DefaultConstructor if is_reference => return Err(Obstacle::Uninitialized(part)),
            Special::DefaultConstructor
                if is_const && part.union.is_none() && !self.is_const_default_constructible(part.ty) =>
            {
                return Err(Obstacle::Uninitialized(part));
            }
            Special::DefaultConstructor if class.is_none() => return Ok(FunctionFlags::TRIVIAL),
            Special::CopyConstructor if matches!(kind, TypeKind::Reference(_, ReferenceKind::Rvalue)) => {
                return Err(Obstacle::RvalueReference(part));
            }
            special if special.assigns() && (is_reference || (is_const && class.is_none())) => {
                return Err(Obstacle::Unassignable(part));
            }
            _ => {}
        }
        let Some(callee) = self.usable_callee(job, part)? else { return Ok(both) };
        let flags = self.tree[callee].function.flags & both;
        if part.union.is_some() && !flags.contains(FunctionFlags::TRIVIAL) {
            return Err(Obstacle::NontrivialVariant(part, callee));
        }
        Ok(flags)
    }

    /// It has a default member initializer, or shares a union with a member that does, or gets the arguments of an
    /// inherited constructor.
    fn needs_no_default_constructor(&self, job: Job, part: Part) -> bool {
        let has_default = |union: RecordId| self.data_members(union).any(|field| self.has_default_member(field));
        part.field().is_some_and(|field| self.tree[field].default.is_some())
            || part.union.is_some_and(has_default)
            || job.inherits.is_some_and(|constructor| self.receives_inherited(job.class, part, constructor))
    }

    /// A constructor that throws destroys what it has made.
    fn examine_destruction(&mut self, job: Job, part: Part) -> Result<(), Obstacle> {
        if self.class_in(part.ty).is_some_and(|class| self.specials(class).has_written_destructor) {
            self.usable_callee(Job { special: Special::Destructor, ..job }, part)?;
        }
        Ok(())
    }

    /// The function that `job` calls for `part`, if that is of a class.
    fn usable_callee(&mut self, job: Job, part: Part) -> Result<Option<GlobalId>, Obstacle> {
        let Some(class) = self.class_in(part.ty) else { return Ok(None) };
        let Chosen { function, found } = self.callee_for(job, part, class).map_err(|why| match why {
            NoChoice::NoneViable => Obstacle::Missing(part, job.special),
            NoChoice::Ambiguous => Obstacle::Ambiguous(part, job.special),
        })?;
        let place = FoundIn::Class { naming: class, declaring: class };
        if self.tree[function].function.is(FunctionFlags::DELETED) {
            Err(Obstacle::Deleted(part, function))
        } else if !self.on_part(part, |checker| checker.is_accessible_from(job.class, place, found, class)) {
            Err(Obstacle::Inaccessible(part, function))
        } else {
            Ok(Some(function))
        }
    }

    fn callee_for(&mut self, job: Job, part: Part, class: RecordId) -> Result<Chosen, NoChoice> {
        let is_mutable = part.field().is_some_and(|field| self.tree[field].is_mutable);
        let inherited = if is_mutable { job.source - Qualifiers::CONST } else { job.source };
        let object = if job.special.assigns() { part.ty.qualifiers() } else { Qualifiers::empty() };
        let source = job.special.source().map_or(Qualifiers::empty(), |_| inherited | part.ty.qualifiers());
        let question = Question { class, special: job.special, object, source };
        if let Some(&known) = self.classes.choices.get(&question) {
            return known;
        }
        let surroundings = self.surroundings_in(Owner::GLOBAL);
        let answer =
            self.elsewhere(surroundings, |checker| checker.unevaluated(|it| it.choose_special(question, part.span)));
        self.classes.choices.insert(question, answer);
        answer
    }

    fn choose_special(&mut self, question: Question, span: Span) -> Result<Chosen, NoChoice> {
        let Question { class, special, object, source } = question;
        let ty = self.tree[class].ty;
        let found = self.look_up_member(class, special.name(ty), Sought::Anything);
        if let (Special::Destructor, &[found @ Denotation { entity: Entity::Global(function), .. }]) =
            (special, &self.tree[found.entities])
        {
            return Ok(Chosen { function, found });
        }
        let mut operand = |qualifiers, kind| {
            let qualified = self.tree.types.qualify(ty, qualifiers);
            let reference = self.tree.types.reference(qualified, kind);
            self.invented(reference, span)
        };
        let object = special.assigns().then(|| operand(object, ReferenceKind::Lvalue));
        let argument = special.source().map(|kind| operand(source, kind));
        self.choose_overload(found, object, argument.as_slice(), span)
    }

    /// [except.spec]: whether a defaulted function, an inherited constructor or a destructor with no specification
    /// calls only what cannot throw.
    pub(crate) fn is_implicitly_noexcept(&mut self, function: GlobalId, span: Span) -> bool {
        let Some(job) = self.job_of(function) else { return false };
        job.inherits.is_none_or(|constructor| self.is_noexcept(constructor, span))
            && self.parts(job.class, job.special).into_iter().all(|part| self.is_noexcept_part(job, part, span))
    }

    fn is_noexcept_part(&mut self, job: Job, part: Part, span: Span) -> bool {
        if job.special == Special::DefaultConstructor && self.needs_no_default_constructor(job, part) {
            let field = part.field().filter(|&field| self.tree[field].default.is_some());
            let value = field.map(|field| self.default_member(field, span));
            return value.is_none_or(|value| !self.may_throw(value));
        }
        let class = self.class_in(part.ty).filter(|_| part.union.is_none());
        let Some(Ok(Chosen { function, .. })) = class.map(|class| self.callee_for(job, part, class)) else {
            return true;
        };
        let (given, formals) = (usize::from(job.special.source().is_some()), self.tree[function].function.formals);
        self.is_noexcept(function, span)
            && (given..formals.len()).all(|index| {
                let value = self.default_argument(function, index, span);
                !self.may_throw(value)
            })
    }

    /// Whether a function that is defaulted after its first declaration can be written. It cannot be deleted any more.
    pub(crate) fn check_late_default(&mut self, function: GlobalId, span: Span) -> bool {
        let is_possible = self.job_of(function).is_none_or(|job| self.examine(function, job).is_ok());
        if !is_possible {
            let message = format!("the compiler cannot write {}", self.quoted_entity(Entity::Global(function)));
            let report = self.with_reason_for_deletion(kinds::BAD_DEFAULTED.at(span, message), function);
            self.report(report);
        }
        is_possible
    }
}
