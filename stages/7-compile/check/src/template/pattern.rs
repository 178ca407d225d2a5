//! What a template's classes and bodies declare and do, kept so that each instance can do the same.
//!
//! Each variant names the checker's function that remembered it. Instantiation calls that function again.

use std::rc::Rc;

use rcc_source::List;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Attributes, ClassHead, Description, EnumHead, Identifier, MemberInitializer, TagUse};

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
    Enum(Rc<EnumHead>, EnumId, Option<Rc<[(EnumeratorId, Option<ExprId>)]>>),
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
    Try(StmtId, Rc<[(Option<(Description, LocalId)>, StmtId)]>, crate::TryKind),
    /// `assembly_statement`, with its operands as written.
    Assembly(List<ExprId>),
}
