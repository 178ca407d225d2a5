//! A class from its head to its closing brace ([class.mem]).

use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, Checker, ClassHead, ClassKey, Identifier, Pattern, RegionId, TagUse, kinds};

#[derive(Serialize, Deserialize)]
pub(super) struct OpenClass {
    pub class: RecordId,
    head: ClassHead,
    /// The scope to go back to.
    outside: RegionId,
    access: Access,
    #[serde(skip)]
    pub fields: Vec<(FieldId, MemberRequest)>,
    pub virtual_functions: Vec<GlobalId>,
}

impl Checker<'_> {
    /// Before the base clause. Enters the class's scope, which for a qualified name is inside its owner's.
    pub fn begin_class(&mut self, class: RecordId, head: &ClassHead) {
        let outside = self.scopes.region();
        if head.name.is_some_and(|name| name.qualifier.is_some()) {
            self.enter_qualified(self.tree[class].owner);
        }
        self.note_advice_on_type(&head.attributes, head.name.map_or(head.span, |name| name.span));
        self.scopes.enter(Owner::Class(class));
        let visibility = head.attributes.visibility.unwrap_or_else(|| self.visibility_in(self.tree[class].owner));
        let record = &mut self.tree.records[class];
        record.class.visibility = visibility;
        record.span = head.name.map_or(head.span, |name| name.span);
        record.class.flags |= ClassFlags::BEING_DEFINED;
        record.class.flags.set(ClassFlags::FINAL, head.is_final);
        record.class.flags.set(ClassFlags::STANDALONE_DEBUG, head.attributes.stands_alone);
        record.class.flags.set(ClassFlags::HAS_CLASS_KEY, head.key == ClassKey::Class);
        if !head.attributes.abi_tags.is_empty() {
            record.identity.abi_tags = head.attributes.abi_tags;
        }
        let access = if head.key == ClassKey::Class { Access::Private } else { Access::Public };
        let (fields, virtual_functions) = Default::default();
        self.classes.open.push(OpenClass { class, head: *head, outside, access, fields, virtual_functions });
    }

    /// The opening brace, with all the bases. In a template a base's type may be dependent, or an `Expansion`.
    pub fn begin_members(&mut self, bases: &[Base]) {
        let Some(class) = self.innermost_open_class() else { return };
        self.attach_bases(class, bases);
        // [class]: the injected class name.
        if let Some(tag) = self.tree[class].tag {
            self.add_member(Owner::Class(class), tag, Entity::Record(class), Access::Public);
        }
    }

    /// `public:` and the like. Remembered in a template.
    pub fn access_specifier(&mut self, access: Access, span: Span) {
        self.open_class().access = access;
        if self.is_in_pattern_class() {
            self.remember(Pattern::Access(access), span);
        }
    }

    /// The access that a member declared now has: `Public` outside a class.
    pub fn current_access(&self) -> Access {
        let open = self.classes.open.last().filter(|open| self.scopes.owner() == Owner::Class(open.class));
        open.map_or(Access::Public, |open| open.access)
    }

    /// [class.mem], [class.static.data]: the rules for declaring `member` by this name in `class`.
    pub(crate) fn check_member_name(&mut self, class: RecordId, name: Identifier, member: Entity) {
        if !matches!(member, Entity::Field(_)) {
            self.classes.specials.entry(class).other_member.get_or_insert(name.span);
        }
        let problem = match member {
            Entity::Field(field) if self.tree[field].record == class => return,
            _ if self.tree[class].tag == Some(name.name) => "only a plain data member can have the name of its class",
            Entity::Global(id) if self.tree[id].kind != GlobalKind::Function && self.tree[class].tag.is_none() => {
                "a class with no name cannot have a `static` data member"
            }
            _ => return,
        };
        self.report(kinds::BAD_MEMBER.at(name.span, problem));
    }

    pub(super) fn open_class(&mut self) -> &mut OpenClass {
        self.classes.open.last_mut().expect("members are declared only between a class's braces")
    }

    pub(crate) fn innermost_open_class(&self) -> Option<RecordId> {
        self.classes.open.last().map(|open| open.class)
    }

    pub(super) fn is_in_pattern_class(&self) -> bool {
        self.innermost_open_class().is_some_and(|class| self.is_pattern_class(class))
    }

    /// The closing brace, with the attributes after it. Leaves the class's scope. A pattern is remembered whole.
    pub fn end_class(&mut self, trailing: &Attributes, span: Span) {
        let Some(class) = self.innermost_open_class() else { return };
        let fields = std::mem::take(&mut self.open_class().fields);
        let head = self.open_class().head;
        self.tree.records[class].fields = self.tree.field_lists.add(fields.iter().map(|&(field, _)| field));
        self.check_fields(class);
        if self.is_pattern_class(class) {
            self.tree.records[class].layout = Some(Layout { size: 1, align: Align::BYTE });
        } else {
            self.complete_class(class, &fields, &head.attributes.and(*trailing));
        }
        self.tree.records[class].class.flags -= ClassFlags::BEING_DEFINED;
        if let Some(open) = self.classes.open.pop() {
            self.scopes.leave(open.outside);
        }
        self.remember_class(class, &head, TagUse::Definition, trailing);
        if self.tree[class].identity.provenance == Provenance::Written {
            self.note(Declared::Record(class), head.span.to(span));
        }
    }

    fn complete_class(&mut self, class: RecordId, fields: &[(FieldId, MemberRequest)], attributes: &Attributes) {
        self.survey_special_members(class);
        self.settle_virtual_functions(class);
        self.settle_triviality(class);
        self.settle_properties(class);
        self.place_members(class, fields, attributes);
        self.excuse_aliasing_union(class, attributes);
        self.settle_abstractness(class);
        self.settle_virtual_destructor(class);
    }

    fn place_members(&mut self, class: RecordId, fields: &[(FieldId, MemberRequest)], attributes: &Attributes) {
        let request =
            RecordRequest { align: attributes.align, packing: attributes.packing, ceiling: self.file.pragmas.packing };
        self.tree.lay_out_class(class, fields, request);
        self.within_size_limit(self.tree[class].ty, self.tree[class].span);
    }

    /// How many classes are being defined, so that the parser can give up on those after it.
    pub(crate) fn open_classes(&self) -> usize {
        self.classes.open.len()
    }

    /// Closes the classes that a syntax error cut short, with the members that they have.
    pub(crate) fn abandon_classes(&mut self, keep: usize) {
        while self.classes.open.len() > keep {
            self.end_class(&Attributes::default(), Span::NONE);
        }
    }

    /// Gives a class that the compiler has made the special members and the properties that its fields call for.
    pub(crate) fn settle_made_class(&mut self, class: RecordId) {
        self.survey_special_members(class);
        self.settle_triviality(class);
        self.settle_properties(class);
    }

    /// Gives a closure, whose fields are these, its flags and its layout. Its `operator()` is already a member.
    pub fn complete_closure(&mut self, closure: RecordId, captures: &[FieldId]) {
        self.tree.records[closure].fields = self.tree.field_lists.add(captures.iter().copied());
        self.tree.records[closure].class.flags |= ClassFlags::CLOSURE;
        self.tree.records[closure].class.flags -= ClassFlags::BEING_DEFINED;
        let request = |&field: &FieldId| {
            let Field { name, ty, span, .. } = self.tree[field];
            (
                field,
                MemberRequest {
                    name,
                    ty,
                    span,
                    width: None,
                    align: None,
                    packing: Packing::Natural,
                    may_overlap: false,
                },
            )
        };
        let fields: Vec<_> = captures.iter().map(request).collect();
        self.settle_made_class(closure);
        self.place_members(closure, &fields, &Attributes::default());
    }

    /// Reports a type that is an abstract class or an array of one, where `what` would be an object of it.
    pub fn require_concrete(&mut self, ty: Type, span: Span, what: &str) -> bool {
        let class = self.tree.record_of(self.tree.innermost_element(ty));
        let is_refused = |&class: &RecordId| {
            self.tree.class_is(class, ClassFlags::ABSTRACT) && self.context.base_subobject != Some(class)
        };
        let Some(class) = class.filter(is_refused) else { return true };
        let message = format!("{what} cannot have the type {}, which is abstract", self.quoted(self.tree[class].ty));
        let mut report = kinds::ABSTRACT_CLASS.at(span, message);
        if !self.is_mute() {
            for pure in self.pure_functions(class).into_iter().take(3) {
                let name = self.quoted_entity(Entity::Global(pure));
                report = report.note(self.tree[pure].span, format!("{name} is pure, and nothing overrides it"));
                report = self.with_near_override(report, class, pure);
            }
        }
        self.report(report);
        false
    }
}
