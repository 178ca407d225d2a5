//! Declaring again what a pattern's class or block declares ([temp.inst]).

use rcc_check::{ClassHead, Description, EnumHead, Identifier, Pattern, Preamble, Sequel, Source, TagUse};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Substitution;

impl Substitution<'_, '_> {
    /// Does in the instance what `pattern` did in the template.
    pub fn replay(&mut self, pattern: PatternId, span: Span) {
        self.span = span;
        match self.checker.templates.patterns.rows[pattern].clone() {
            Pattern::Declarator(description, entity, initializer) => {
                self.declarator(&description, entity, |this| this.initializer(initializer));
            }
            Pattern::Bindings(description, names, initializer) => {
                let initializer = self.initializer(initializer);
                self.bindings(&description, &names, initializer);
            }
            Pattern::Class(head, usage, class, _) => self.inner_class(&head, usage, class),
            Pattern::Access(access) => self.checker.access_specifier(access, span),
            Pattern::FriendClass(head) => {
                let head = self.class_head(&head);
                self.checker.befriend_class(&head);
            }
            Pattern::FriendType(ty) => {
                let ty = self.ty(ty);
                self.checker.befriend_type(ty, span);
            }
            Pattern::Enum(head, pattern, enumerators) => self.enumeration(&head, pattern, enumerators.as_deref()),
            Pattern::Using(name, _) => self.using_declaration(name),
            Pattern::Directive(nominated) => self.checker.using_directive(nominated, span),
            Pattern::StaticAssert(condition, message) => {
                // One that depends on nothing has been judged in the template.
                if !self.checker.tree.expression_dependence(condition).is_empty() {
                    let condition = self.unevaluated(|this| this.expression(condition));
                    self.checker.static_assertion(condition, message, span);
                }
            }
            statement => self.pattern_statement(&statement, span),
        }
    }

    /// `initializer` is asked for only once the name has been declared, and not at all for a static member.
    pub(super) fn declarator(
        &mut self,
        pattern: &Description,
        declared: Option<Entity>,
        initializer: impl FnOnce(&mut Self) -> Initializer,
    ) {
        let Some(declared) = declared else { return };
        if !matches!(pattern.preamble, Preamble::None) {
            // A partial specialization stays with the pattern's template, where instances look for it.
            return if let Entity::Template(template) = declared {
                self.member_template(template, pattern)
            };
        }
        let description = self.description(pattern);
        let instance = self.checker.declare_described(&description);
        if let Some(instance) = instance {
            self.bind(declared, instance);
        }
        let is_in_class = self.checker.scopes.owner().class().is_some();
        let is_defined_here = pattern.said.friend.is_none() || pattern.sequel == Sequel::Body;
        match instance {
            Some(Entity::Global(member)) if is_in_class && is_defined_here => {
                self.defer(Entity::Global(member), declared);
                // The members of a local class are instantiated with their function, used or not.
                if pattern.sequel == Sequel::Body && self.is_in_function() {
                    self.checker.mark_used(member, pattern.span);
                }
            }
            _ if is_in_class => {}
            _ => {
                let initializer = initializer(self);
                self.checker.finish_declarator(&description, instance, initializer);
            }
        }
    }

    fn is_in_function(&self) -> bool {
        self.checker.tree.is_in_function(self.checker.scopes.owner())
    }

    /// Notes where the definition of a member is to come from, if it is ever needed.
    fn defer(&mut self, member: Entity, pattern: Entity) {
        self.checker.templates.instances.sources.insert(member, Source { pattern, environment: self.environment });
        match member {
            Entity::Global(member) => self.checker.tree.globals[member].identity.provenance = Provenance::Instantiated,
            Entity::Record(member) => self.checker.tree.records[member].identity.provenance = Provenance::Instantiated,
            _ => {}
        }
    }

    pub(super) fn bindings(
        &mut self,
        pattern: &Description,
        names: &[(Identifier, AliasId)],
        initializer: Initializer,
    ) {
        let description = self.description(pattern);
        let identifiers: SmallVec<[Identifier; 4]> = names.iter().map(|&(name, _)| name).collect();
        let aliases = self.checker.structured_binding(&description, &identifiers, initializer);
        for (&(_, pattern), instance) in names.iter().zip(aliases) {
            self.bind(Entity::Alias(pattern), Entity::Alias(instance));
        }
    }

    pub fn class_head(&mut self, pattern: &ClassHead) -> ClassHead {
        let name = pattern.name.map(|name| {
            let mut name = self.written_name(name);
            if let (Some(scope @ Qualifier::Type(_)), Some(_), true) =
                (name.qualifier, name.arguments, name.found.is_empty())
            {
                name.found = self.checker.look_up_in(scope, name.name, rcc_check::Sought::Type, name.span);
            }
            name
        });
        ClassHead { name, attributes: self.attributes(pattern.attributes), ..*pattern }
    }

    /// A class inside a class is only declared, unless nothing could name it later. One in a function is defined.
    fn inner_class(&mut self, head: &ClassHead, usage: TagUse, pattern: RecordId) {
        if !matches!(head.preamble, Preamble::None) {
            return self.member_class_template(head, pattern);
        }
        let is_local = self.is_in_function();
        let is_eager = usage == TagUse::Definition && (is_local || head.name.is_none());
        let head = self.class_head(&ClassHead { attributes: Default::default(), ..*head });
        let (_, Some(class)) = self.checker.declare_class(&head, if is_eager { usage } else { TagUse::Declaration })
        else {
            return;
        };
        self.bind(Entity::Record(pattern), Entity::Record(class));
        if is_eager {
            let environment = self.checker.templates.environments.nested(self.environment, self.element);
            Substitution::new(self.checker, environment, head.span).define_class(class, pattern);
        } else if !is_local {
            self.defer(Entity::Record(class), Entity::Record(pattern));
        }
    }

    fn enumeration(&mut self, head: &EnumHead, pattern: EnumId, enumerators: Option<&[rcc_check::WrittenEnumerator]>) {
        let (base, attributes) = (head.base.map(|base| self.ty(base)), self.attributes(head.attributes));
        let head = EnumHead { qualifier: None, base, attributes, ..*head };
        // The constants of a member may have been written outside its class.
        let outside = match self.checker.templates.patterns.enums.get(&pattern) {
            Some(Pattern::Enum(definition, _, constants)) if definition.qualifier.is_some() => constants.clone(),
            _ => None,
        };
        let enumerators = enumerators.or(outside.as_deref());
        let id = self
            .checker
            .declare_enum(&head, if enumerators.is_some() { TagUse::Definition } else { TagUse::Declaration });
        self.bind(Entity::Enum(pattern), Entity::Enum(id));
        let Some(enumerators) = enumerators else { return };
        let mut open = self.checker.begin_enumerators(id);
        for &(pattern, value) in enumerators {
            let Enumerator { name, span, .. } = self.checker.tree[pattern];
            let value = value.map(|value| self.unevaluated(|this| this.expression(value)));
            let instance = self.checker.cxx_enumerator(&mut open, Identifier { name, span }, value);
            self.bind(Entity::Enumerator(pattern), Entity::Enumerator(instance));
        }
        self.checker.end_enumerators(open, &head);
    }

    fn using_declaration(&mut self, pattern: WrittenName) {
        let declare = |this: &mut Self, qualifier: Option<Qualifier>| {
            let qualifier = qualifier.map(|qualifier| this.qualifier(qualifier));
            let name = match (qualifier, this.unqualified(pattern.name)) {
                // [class.qual]: `using T::T` names constructors, as does the class's own name after it.
                (Some(Qualifier::Type(ty)), Unqualified::Identifier(word))
                    if this
                        .checker
                        .tree
                        .record_of(ty)
                        .is_some_and(|base| this.checker.tree[base].tag == Some(word)) =>
                {
                    Unqualified::Constructor
                }
                (_, name) => name,
            };
            this.checker.using_declaration(WrittenName { qualifier, name, found: Found::default(), ..pattern });
        };
        match pattern.qualifier {
            Some(Qualifier::Type(ty)) if let TypeKind::Expansion(base) = self.checker.tree.kind(ty) => {
                self.expand(Argument::Type(base), |this, _| declare(this, Some(Qualifier::Type(base))));
            }
            qualifier => declare(self, qualifier),
        }
    }
}
