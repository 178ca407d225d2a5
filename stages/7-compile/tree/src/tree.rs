//! The tables that make up a unit's tree.

use std::ops::Index;

use rcc_dialect::CharSign;
use rcc_source::{List, Name, Pool, Span, Table};
use serde::{Deserialize, Serialize};

use crate::*;

/// Index it with any of its ids or lists: `tree[expr].ty`, `tree[arguments].iter()`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tree {
    pub char_sign: CharSign,
    /// Some type has the `may_alias` attribute, so no access is known to reach only objects of its own type.
    pub mentions_may_alias: bool,
    /// The declarations at file scope, in order.
    pub items: Vec<Item>,

    pub types: Types,
    pub typedefs: Table<TypedefId, Typedef>,
    pub records: Table<RecordId, Record>,
    pub fields: Table<FieldId, Field>,
    pub enums: Table<EnumId, Enum>,
    pub enumerators: Table<EnumeratorId, Enumerator>,
    pub globals: Table<GlobalId, Global>,
    pub locals: Table<LocalId, Local>,
    pub labels: Table<LabelId, Label>,
    pub statements: Table<StmtId, Stmt>,
    pub expressions: Table<ExprId, Expr>,
    pub assemblies: Table<AssemblyId, Assembly>,
    /// The bits of floating constants, each in the format of its node's type.
    pub floats: Table<FloatId, u128>,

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
}

impl Tree {
    /// The whole definition of the function called `name`.
    pub fn function_span(&self, name: Name) -> Option<Span> {
        self.globals.rows().iter().find_map(|global| match global.definition {
            Definition::Function(body) if global.name == Some(name) => Some(body.span),
            _ => None,
        })
    }

    /// Whether there is any `asm`, be it in code that is never emitted.
    pub fn has_assembly(&self) -> bool {
        !self.assemblies.is_empty() || self.items.iter().any(|item| matches!(item.declared, Declared::Assembly(_)))
    }

    /// The bits that `expr` designates, if it is a bit-field member.
    #[inline]
    pub fn bit_field(&self, expr: ExprId) -> Option<Bits> {
        if let ExprKind::Member { field, .. } = self[expr].kind { self[field].bits } else { None }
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
}
