//! What a template's classes and bodies declare and do, kept so that each instance can do the same.
//!
//! Each variant names the checker's function that remembered it. Instantiation calls that function again.

use std::rc::Rc;

use rcc_source::{PagedTable, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::Map;
use crate::{
    Attributes, Checker, ClassHead, Defines, Description, EnumHead, Identifier, MemberInitializer, Surroundings, TagUse,
};

/// All that is kept of the insides of templates.
#[derive(Default, Serialize, Deserialize)]
pub struct Patterns {
    pub rows: PagedTable<PatternId, Pattern>,
    /// What the classes that are being defined have declared so far.
    open_members: Map<RecordId, Vec<(PatternId, Span)>>,
    pub classes: Map<RecordId, ClassPattern>,
    pub enums: Map<EnumId, Pattern>,
    pub variables: Map<GlobalId, VariablePattern>,
    /// The initializer of each `auto` variable whose type has not been deduced, since it mentions a parameter.
    pub undeduced: Map<LocalId, Initializer>,
    /// Where the body of each function in a template is written.
    pub bodies: PagedTable<GlobalId, Option<Surroundings>>,
}

/// With the value after its `=`.
pub type WrittenEnumerator = (EnumeratorId, Option<ExprId>);
/// What it catches, unless that is `...`, and its block.
pub type WrittenHandler = (Option<(Description, LocalId)>, StmtId);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pattern {
    /// `declare_described`, which gave the entity, and then `finish_declarator`.
    Declarator(Rc<Description>, Option<Entity>, Initializer),
    /// `declare_class`. A definition's bases are the record's, and `end_class` took the attributes.
    Class(Rc<ClassHead>, TagUse, RecordId, Attributes),
    /// `access_specifier`
    Access(Access),
    /// `befriend_class`
    FriendClass(Rc<ClassHead>),
    /// `befriend_type`
    FriendType(Type),
    /// `declare_enum` and, for a definition, `begin_enumerators`, `cxx_enumerator` for each, and `end_enumerators`.
    Enum(Rc<EnumHead>, EnumId, Option<Rc<[WrittenEnumerator]>>),
    /// `using_declaration`, which gave the entity if the qualifier is dependent. That may be an `Expansion`.
    Using(WrittenName, Option<Entity>),
    /// `using_directive`
    Directive(NamespaceId),
    /// `static_assertion`
    StaticAssert(ExprId, Option<ExprId>),
    /// `structured_binding`, which gave the aliases.
    Bindings(Rc<Description>, Rc<[(Identifier, AliasId)]>, Initializer),
    /// `member_initializers`
    MemberInitializers(Rc<[MemberInitializer]>),
    /// `if constexpr`: `constant_condition`, and then only the chosen branch.
    ConstexprIf(ExprId, StmtId, Option<StmtId>),
    /// `case_label`
    Case(ExprId, Option<ExprId>),
    /// `begin_range_for`, which gave the element that initializes what `declaration` declares, and `end_range_for`.
    /// The declaration is a `Declarator` or `Bindings`.
    RangeFor { range: ExprId, declaration: StmtId, body: StmtId },
    /// `begin_handler`, which gave the variable, the handler's block, and `end_handler`; then `try_statement`.
    Try(StmtId, Rc<[WrittenHandler]>, crate::TryKind),
}

/// What stands between the braces of a class in a template, and around them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassPattern {
    pub head: Rc<ClassHead>,
    pub attributes: Attributes,
    pub members: Rc<[(PatternId, Span)]>,
    pub surroundings: Surroundings,
}

/// One declaration's initializer for a variable in a template.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct KeptInitializer {
    pub initializer: Initializer,
    pub surroundings: Surroundings,
}

/// A static member may have its value inside its class, and its definition outside.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct VariablePattern {
    pub declaration: Option<KeptInitializer>,
    pub definition: Option<KeptInitializer>,
}

impl Checker<'_> {
    /// Keeps something that has just been declared or done, if the innermost class or function is a pattern.
    pub fn remember(&mut self, pattern: Pattern, span: Span) {
        let owner = self.scopes.owner();
        if let Pattern::Class(ref head, TagUse::Definition, class, attributes) = pattern {
            let members = self.templates.patterns.open_members.remove(&class).unwrap_or_default().into();
            let kept = ClassPattern { head: head.clone(), attributes, members, surroundings: self.surroundings() };
            self.templates.patterns.classes.insert(class, kept);
        }
        if let Pattern::Enum(_, id, Some(_)) = pattern {
            self.templates.patterns.enums.insert(id, pattern.clone());
        }
        match owner {
            Owner::Class(class)
                if self.tree.class_is(class, ClassFlags::BEING_DEFINED) && self.tree.is_pattern(owner) =>
            {
                let pattern = self.templates.patterns.rows.push(pattern);
                self.templates.patterns.open_members.entry(class).or_default().push((pattern, span));
            }
            Owner::Function(_) if self.function.is_some() && self.is_in_template() => {
                let pattern = self.templates.patterns.rows.push(pattern);
                let statement = self.statement(StmtKind::Pattern(pattern), span);
                self.append(statement);
            }
            _ => {}
        }
    }

    /// Keeps the initializer of a variable that is a pattern: a variable template, or a class template's static member.
    pub fn keep_initializer(&mut self, pattern: GlobalId, initializer: Initializer, defines: Defines) {
        let kept = Some(KeptInitializer { initializer, surroundings: self.surroundings() });
        self.settle_member_constant(pattern, initializer);
        let variable = self.templates.patterns.variables.entry(pattern).or_default();
        match defines {
            Defines::Yes => {
                if std::mem::replace(&mut variable.definition, kept).is_some() {
                    let message = format!("{} is defined twice", self.quoted_entity(Entity::Global(pattern)));
                    self.report(crate::kinds::REDEFINITION.at(self.tree[pattern].span, message));
                }
            }
            Defines::No if initializer != Initializer::Default => variable.declaration = kept,
            Defines::No => {}
        }
    }

    /// [temp.dep.constexpr]: a static member that is the same integer in every instance is a constant in the template.
    fn settle_member_constant(&mut self, pattern: GlobalId, initializer: Initializer) {
        let (Global { name: Some(name), ty, owner, span, .. }, Initializer::Copy(value)) =
            (self.tree[pattern], initializer)
        else {
            return;
        };
        let is_constant =
            ty.qualifiers() == Qualifiers::CONST && self.tree.is_integer(ty) && !self.tree.is_dependent(ty);
        let is_plain_member = |checker: &Self| {
            owner.class().is_some_and(|class| checker.tree.class_is(class, ClassFlags::BEING_DEFINED))
                && checker.tree[checker.members_named(owner, name)]
                    .iter()
                    .any(|it| it.entity == Entity::Global(pattern))
        };
        if is_constant
            && is_plain_member(self)
            && let Some(value) = self.settled(value)
        {
            self.outside_template(|checker| {
                checker.initialize_global(pattern, Initializer::Copy(value), Defines::No, span)
            });
        }
    }
}
