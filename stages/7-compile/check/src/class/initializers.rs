//! What a constructor does before its body, and a destructor after it ([class.base.init], [class.dtor]).

use foldhash::HashMap;
use rcc_source::{Name, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::Special;
use super::part::Part;
use crate::{Checker, Pattern, Purpose, Sought, kinds};

/// `name(values)` or `name{values}`, before a constructor's body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MemberInitializer {
    pub target: InitializerTarget,
    /// `Parentheses` or `Braces`.
    pub value: ExprId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum InitializerTarget {
    /// A plain name that lookup finds to be no type.
    Member(rcc_source::Name),
    /// A base or the class itself. In a template it may be an `Expansion`, which then covers the value too.
    Class(Type),
}

type Written = HashMap<Subobject, MemberInitializer>;

/// The initializers of one constructor.
struct Construction<'a> {
    constructor: GlobalId,
    written: &'a Written,
    done: Vec<Initialization>,
    span: Span,
}

impl Construction<'_> {
    fn written_for(&self, subobject: Subobject) -> Option<MemberInitializer> {
        self.written.get(&subobject).copied()
    }
}

impl Checker<'_> {
    /// Starts every constructor's block, with what is written after `:`. Remembered in a template.
    pub fn member_initializers(&mut self, written: &[MemberInitializer], span: Span) {
        let Some((constructor, class)) = self.enclosing_method() else { return };
        if self.is_in_template() {
            for initializer in written {
                if let InitializerTarget::Member(name) = initializer.target {
                    self.initialized_member(class, name, initializer.span);
                }
            }
            return self.remember(Pattern::MemberInitializers(written.into()), span);
        }
        let written = self.resolve_initializers(class, written);
        let mut construction = Construction { constructor, written: &written, done: Vec::new(), span };
        if let Some(delegation) = construction.written_for(Subobject::Whole) {
            self.delegate(class, delegation, &mut construction);
        } else {
            for part in self.base_parts(class, Special::DefaultConstructor) {
                self.construct_part(part, &mut construction);
            }
            self.construct_members(class, None, &mut construction);
        }
        self.begin_with_initializations(class, construction.done, span);
    }

    pub(super) fn begin_with_initializations(&mut self, class: RecordId, parts: Vec<Initialization>, span: Span) {
        self.need_vtable(class, span);
        let parts = self.tree.initializations.add(parts);
        let statement = self.statement(StmtKind::InitializeSubobjects(parts), span);
        self.append(statement);
    }

    fn enclosing_method(&self) -> Option<(GlobalId, RecordId)> {
        let function = self.enclosing_function()?;
        Some((function, self.tree[function].owner.class()?))
    }

    /// Finds what each initializer initializes, leaving out those that are wrong.
    fn resolve_initializers(&mut self, class: RecordId, written: &[MemberInitializer]) -> Written {
        let (mut resolved, mut active) = (Written::default(), HashMap::default());
        for &initializer in written {
            let target = match initializer.target {
                InitializerTarget::Member(name) => self.initialized_member(class, name, initializer.span),
                InitializerTarget::Class(ty) => self.initialized_class(class, ty, initializer.span),
            };
            let Some(target) = target else { continue };
            let problem = match target {
                _ if resolved.contains_key(&target) => "this is initialized twice",
                Subobject::Whole if written.len() > 1 => "a delegating constructor can have no other initializer",
                Subobject::Field(field) if !self.activates(field, &mut active) => {
                    "only one member of a union can be initialized"
                }
                _ => {
                    resolved.insert(target, initializer);
                    continue;
                }
            };
            self.report(kinds::BAD_MEMBER_INITIALIZER.at(initializer.span, problem));
        }
        resolved
    }

    /// Notes which member of each union around `field` holds it. False if one of them already has another.
    fn activates(&self, field: FieldId, active: &mut HashMap<RecordId, FieldId>) -> bool {
        let holders = std::iter::successors(Some(field), |&it| self.tree[self.tree[it].record].class.held_by);
        let mut variants = holders.filter(|&it| self.tree[self.tree[it].record].kind == RecordKind::Union);
        variants.all(|variant| *active.entry(self.tree[variant].record).or_insert(variant) == variant)
    }

    fn initialized_member(&mut self, class: RecordId, name: Name, span: Span) -> Option<Subobject> {
        let found = self.look_up_member(class, Unqualified::Identifier(name), Sought::Anything);
        let is_own = |field: FieldId| {
            let holder = |&it: &RecordId| self.tree[it].class.held_by.map(|field| self.tree[field].record);
            std::iter::successors(Some(self.tree[field].record), holder).any(|it| it == class)
        };
        let problem = match self.tree.only(found) {
            Some(Entity::Field(field)) if is_own(field) => return Some(Subobject::Field(field)),
            Some(Entity::Field(_)) => "belongs to a base, so only the constructor of that base can initialize it",
            Some(Entity::Dependent(_)) => return None,
            _ if found.is_empty() => "is neither a member nor a base of this class",
            _ => "is not a data member of each object, so a constructor cannot initialize it",
        };
        self.report(kinds::BAD_MEMBER_INITIALIZER.at(span, format!("`{}` {problem}", self.text(name))));
        None
    }

    fn initialized_class(&mut self, class: RecordId, ty: Type, span: Span) -> Option<Subobject> {
        let named = self.tree.record_of(ty);
        let is_direct = self.tree.base_classes(class).any(|(base, id)| Some(id) == named && !base.is_virtual);
        let is_virtual = self.tree.class_is(class, ClassFlags::HAS_VIRTUAL_BASE)
            && named.is_some_and(|base| self.tree.virtual_bases(class).contains(&base));
        let problem = match (is_direct, is_virtual) {
            _ if self.tree.is_error(ty) => return None,
            _ if named == Some(class) => return Some(Subobject::Whole),
            (true, false) => return named.map(Subobject::Base),
            (false, true) => return named.map(Subobject::VirtualBase),
            (true, true) => "is both a direct base and a virtual one, so it is ambiguous which is meant",
            (false, false) => "is neither a direct nor a virtual base of this class",
        };
        self.report(kinds::BAD_MEMBER_INITIALIZER.at(span, format!("{} {problem}", self.quoted(ty))));
        None
    }

    fn delegate(&mut self, class: RecordId, written: MemberInitializer, construction: &mut Construction) {
        let ty = self.tree[class].ty;
        let value = self.in_context(
            |context| context.base_subobject = Some(class),
            |checker| checker.initialize(ty, Initializer::Direct(written.value), Purpose::Initializer, written.span),
        );
        if let ExprKind::Construct { constructor, .. } = self.tree[value].kind
            && constructor == construction.constructor
        {
            self.report(kinds::BAD_MEMBER_INITIALIZER.at(written.span, "this constructor delegates to itself"));
        }
        self.require_destructor(ty, written.span);
        construction.done.push(Initialization { subobject: Subobject::Whole, value });
    }

    /// In a union only one member is initialized: the one that is written, or else the one with a default.
    fn construct_members(&mut self, class: RecordId, union: Option<RecordId>, construction: &mut Construction) {
        let mut members: Vec<FieldId> = self.data_members(class).collect();
        let is_union = self.tree[class].kind == RecordKind::Union;
        if is_union {
            let written = members.iter().copied().find(|&field| self.is_written_in(field, construction));
            let chosen = written.or_else(|| members.iter().copied().find(|&field| self.has_default_member(field)));
            if chosen.is_none() && !members.is_empty() && self.must_be_constexpr(construction.constructor) {
                let message = "a `constexpr` constructor must initialize one member of each union";
                self.report(kinds::BAD_MEMBER_INITIALIZER.at(construction.span, message));
            }
            members = chosen.into_iter().collect();
        }
        let union = union.or(is_union.then_some(class));
        for field in members {
            match self.anonymous_in(field) {
                Some(inner) => self.construct_members(inner, union, construction),
                None => self.construct_part(Part { union, ..self.field_part(field) }, construction),
            }
        }
    }

    fn is_written_in(&self, field: FieldId, construction: &Construction) -> bool {
        match self.anonymous_in(field) {
            Some(inner) => self.data_members(inner).any(|field| self.is_written_in(field, construction)),
            None => construction.written_for(Subobject::Field(field)).is_some(),
        }
    }

    fn construct_part(&mut self, part: Part, construction: &mut Construction) {
        let written = construction.written_for(part.subobject);
        let span = written.map_or(construction.span, |written| written.span);
        let inherited = self.tree[construction.constructor].function.inherits;
        let class = self.tree[construction.constructor].owner.class();
        let value = self.on_part(part, |checker| {
            let value = match (written, part.field(), inherited.zip(class)) {
                (Some(written), _, _) => {
                    Some(checker.initialize(part.ty, Initializer::Direct(written.value), Purpose::Initializer, span))
                }
                (None, Some(field), _) if checker.tree[field].default.is_some() => {
                    Some(checker.default_member(field, span))
                }
                (None, None, Some((inherited, class))) if checker.receives_inherited(class, part, inherited) => {
                    checker.pass_arguments_on(construction.constructor, inherited, part)
                }
                _ => checker.construct_by_default(part, construction.constructor, span),
            };
            checker.require_destructor(part.ty, span);
            value
        });
        if let Some(ExprKind::Construct { constructor, .. }) = value.map(|value| self.tree[value].kind)
            && !self.tree[constructor].function.is(FunctionFlags::CONSTEXPR)
            && self.must_be_constexpr(construction.constructor)
        {
            let needed = self.quoted_entity(Entity::Global(constructor));
            let message = format!("this constructor is `constexpr`, but needs {needed}, which is not");
            self.report(kinds::BAD_MEMBER_INITIALIZER.at(span, message));
        }
        construction.done.extend(value.map(|value| Initialization { subobject: part.subobject, value }));
    }

    /// [dcl.constexpr]: an instance's constructor that breaks a rule only fails to give a constant.
    fn must_be_constexpr(&self, constructor: GlobalId) -> bool {
        let Global { function, identity, .. } = &self.tree[constructor];
        function.flags.contains(FunctionFlags::CONSTEXPR | FunctionFlags::USER_PROVIDED)
            && identity.provenance == Provenance::Written
    }

    /// `None` for a member that is left with no value.
    fn construct_by_default(&mut self, part: Part, constructor: GlobalId, span: Span) -> Option<ExprId> {
        let is_declared_constexpr = self.must_be_constexpr(constructor);
        let reason = if self.tree.referee(part.ty).is_some() {
            "it is a reference"
        } else if part.ty.is(Qualifiers::CONST) && !self.is_const_default_constructible(part.ty) {
            "it is `const`"
        } else if is_declared_constexpr && !self.is_const_default_constructible(part.ty) {
            "the constructor is `constexpr`"
        } else {
            self.class_in(part.ty)?;
            return Some(self.initialize(part.ty, Initializer::Default, Purpose::Initializer, span));
        };
        let message = format!("this constructor must initialize {}, since {reason}", self.quoted_part(part));
        self.report(kinds::BAD_MEMBER_INITIALIZER.at(span, message).note(part.span, "declared here"));
        None
    }

    /// Starts every destructor's block, outside a template.
    pub fn destroy_subobjects(&mut self, span: Span) {
        let Some((destructor, class)) = self.enclosing_method().filter(|_| !self.is_in_template()) else { return };
        for part in self.parts(class, Special::Destructor).into_iter().filter(|part| part.union.is_none()) {
            self.on_part(part, |checker| checker.require_destructor(part.ty, span));
        }
        if self.tree[destructor].function.is(FunctionFlags::VIRTUAL) {
            self.tree.records[class].class.deallocator = self.deallocator_for(class, span);
        }
        self.need_vtable(class, span);
        let statement = self.statement(StmtKind::DestroySubobjects, span);
        self.append(statement);
    }
}
