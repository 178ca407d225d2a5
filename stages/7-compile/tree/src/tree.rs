//! The tables that make up a unit's tree.

use std::ops::Index;

use rcc_dialect::{CharSign, Dialect, Language};
use rcc_source::{List, Name, PagedPool, PagedTable, Pool, Pos, Span, Table};
use serde::{Deserialize, Serialize};

use crate::*;

/// Index it with any of its ids or lists: `tree[expr].ty`, `tree[arguments].iter()`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tree {
    pub language: Language,
    pub char_sign: CharSign,
    pub waivers: crate::Waivers,
    /// The declarations at file scope, in order.
    pub items: Vec<Item>,
    /// The variables outside functions that need code to initialize or to destroy them, in order.
    pub startup: Vec<GlobalId>,
    /// The classes whose vtables this unit may have to emit, so that all the functions in them are marked as used.
    pub vtables: Vec<RecordId>,
    /// Where the names are declared whose attribute says that they may go unused.
    pub maybe_unused: Vec<Pos>,
    /// Where the classes and enumerations are declared that have the `nodiscard` attribute.
    pub not_to_discard: Vec<Pos>,
    /// For each of the user's inline functions and templates, where its body ends and a hash of its tokens.
    pub fingerprints: Vec<(Pos, u64)>,

    pub types: Types,
    pub typedefs: PagedTable<TypedefId, Typedef>,
    pub records: Table<RecordId, Record>,
    pub fields: Table<FieldId, Field>,
    pub enums: Table<EnumId, Enum>,
    pub enumerators: Table<EnumeratorId, Enumerator>,
    pub globals: Table<GlobalId, Global>,
    pub locals: PagedTable<LocalId, Local>,
    pub labels: Table<LabelId, Label>,
    pub statements: Table<StmtId, Stmt>,
    pub expressions: Table<ExprId, Expr>,
    pub assemblies: Table<AssemblyId, Assembly>,
    /// The bits of floating constants, each in the format of its node's type.
    pub floats: Table<FloatId, u128>,
    pub namespaces: Table<NamespaceId, Namespace>,
    pub aliases: Table<AliasId, Alias>,
    pub templates: PagedTable<TemplateId, Template>,
    pub template_parameters: PagedTable<TemplateParameterId, TemplateParameter>,
    pub forms: PagedTable<FormId, Form>,
    pub written_names: Table<WrittenNameId, WrittenName>,
    pub allocations: Table<AllocationId, Allocation>,

    pub bytes: Pool<u8>,
    pub field_lists: Pool<FieldId>,
    pub enumerator_lists: Pool<EnumeratorId>,
    pub parameters: Pool<Parameter>,
    pub label_lists: Pool<LabelId>,
    pub statement_lists: Pool<StmtId>,
    pub expression_lists: Pool<ExprId>,
    pub assembly_parts: Pool<AssemblyPart>,
    pub parts: Pool<Part>,
    pub relocations: Pool<Relocation>,
    pub name_lists: Pool<Name>,
    pub global_lists: Pool<GlobalId>,
    pub template_parameter_lists: Pool<TemplateParameterId>,
    pub argument_lists: Pool<Argument>,
    pub denotations: PagedPool<Denotation>,
    pub formals: Pool<Formal>,
    pub bases: Pool<Base>,
    pub placed_bases: Pool<PlacedBase>,
    pub initializations: Pool<Initialization>,
    pub handlers: Pool<Handler>,
}

impl Tree {
    /// One that holds only the global namespace.
    pub fn new(dialect: Dialect) -> Tree {
        let mut tree = Tree { language: dialect.language(), char_sign: dialect.char_sign, ..Tree::default() };
        tree.namespaces.push(Namespace {
            name: None,
            parent: None,
            is_inline: false,
            abi_tags: List::EMPTY,
            span: Span::NONE,
        });
        tree
    }

    /// Whether there is any `asm`, be it in code that is never emitted.
    pub fn has_assembly(&self) -> bool {
        !self.assemblies.is_empty() || self.items.iter().any(|item| matches!(item.declared, Declared::Assembly(_)))
    }

    /// The bits that `expr` designates, if it is a bit-field member.
    #[inline]
    pub fn bit_field(&self, mut expr: ExprId) -> Option<Bits> {
        loop {
            expr = match self[expr].kind {
                ExprKind::Member { field, .. } => return self[field].bits,
                // In C++ these may be lvalues.
                _ if self[expr].category == Category::Rvalue => return None,
                ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } | ExprKind::Step { target, .. } => {
                    target
                }
                ExprKind::Comma(_, last) => last,
                _ => return None,
            }
        }
    }
}

macro_rules! indexed_by {
    ($($index:ty => $table:ident: $row:ty,)*) => {$(
        impl Index<$index> for Tree {
            type Output = $row;

            #[inline]
            fn index(&self, index: $index) -> &$row {
                &self.$table[index]
            }
        }
    )*};
}

indexed_by! {
    TypedefId => typedefs: Typedef,
    RecordId => records: Record,
    FieldId => fields: Field,
    EnumId => enums: Enum,
    EnumeratorId => enumerators: Enumerator,
    GlobalId => globals: Global,
    LocalId => locals: Local,
    LabelId => labels: Label,
    StmtId => statements: Stmt,
    ExprId => expressions: Expr,
    AssemblyId => assemblies: Assembly,
    List<AssemblyPart> => assembly_parts: [AssemblyPart],
    FloatId => floats: u128,
    List<u8> => bytes: [u8],
    List<FieldId> => field_lists: [FieldId],
    List<EnumeratorId> => enumerator_lists: [EnumeratorId],
    List<Parameter> => parameters: [Parameter],
    List<LabelId> => label_lists: [LabelId],
    List<StmtId> => statement_lists: [StmtId],
    List<ExprId> => expression_lists: [ExprId],
    List<Part> => parts: [Part],
    List<Relocation> => relocations: [Relocation],
    NamespaceId => namespaces: Namespace,
    AliasId => aliases: Alias,
    TemplateId => templates: Template,
    TemplateParameterId => template_parameters: TemplateParameter,
    FormId => forms: Form,
    WrittenNameId => written_names: WrittenName,
    AllocationId => allocations: Allocation,
    List<Name> => name_lists: [Name],
    List<GlobalId> => global_lists: [GlobalId],
    List<TemplateParameterId> => template_parameter_lists: [TemplateParameterId],
    List<Argument> => argument_lists: [Argument],
    List<Denotation> => denotations: [Denotation],
    List<Formal> => formals: [Formal],
    List<Base> => bases: [Base],
    List<PlacedBase> => placed_bases: [PlacedBase],
    List<Initialization> => initializations: [Initialization],
    List<Handler> => handlers: [Handler],
    Arguments => types: [Argument],
}
