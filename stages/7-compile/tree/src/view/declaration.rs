//! The rows of declarations in the `ast` view.

use rcc_view::{Role, Row, Style};

use super::ast::{Node, Outline};
use super::literal;
use crate::{Declared, Definition, EnumeratorId, FieldId, Global, GlobalKind, Linkage, LocalId, Parameter, Type};

impl Outline<'_> {
    pub(super) fn declaration(&mut self, row: Row, declared: Declared) -> Row {
        let tree = self.tree;
        match declared {
            Declared::Global(id) if matches!(tree[id].definition, Definition::Zero) => self.definition(row, &tree[id]),
            Declared::Global(id) => self.global(row.word(Style::Keyword, "declare"), &tree[id]),
            Declared::Definition(id) => self.definition(row, &tree[id]),
            Declared::Typedef(id) => {
                self.typed(self.named(row.word(Style::Keyword, "typedef"), tree[id].name), tree[id].ty)
            }
            Declared::Record(id) => {
                self.children(tree[tree[id].fields].iter().copied().map(Node::Field));
                self.named(row.word(Style::Keyword, tree[id].kind.keyword()), tree[id].tag)
            }
            Declared::Enum(id) => {
                self.children(tree[tree[id].enumerators].iter().copied().map(Node::Enumerator));
                self.typed(self.named(row.word(Style::Keyword, "enum"), tree[id].tag), Type::integer(tree[id].base))
            }
            Declared::Assembly(text) => self.assembly_text(row, text),
            Declared::StaticAssert(condition) => {
                self.operands([condition]);
                row.word(Style::Keyword, "static_assert")
            }
            _ => todo!("views"),
        }
    }

    fn global(&self, row: Row, global: &Global) -> Row {
        let storage = if global.linkage == Linkage::External { "" } else { "static " };
        let kind = match global.kind {
            GlobalKind::Function => "function",
            GlobalKind::Object => "variable",
            GlobalKind::ThreadLocal => "thread-local variable",
        };
        self.typed(self.named(row.word(Style::Keyword, format!("{storage}{kind}")), global.name), global.ty)
    }

    fn definition(&mut self, row: Row, global: &Global) -> Row {
        let row = self.global(row, global);
        match (global.definition, global.name) {
            (Definition::Function(body), Some(name)) => {
                self.children(self.tree[body.parameters].iter().copied().map(Node::Parameter));
                self.children([Node::Statement(body.block)]);
                row.role(Role::Function(self.unit.names[name].to_owned()))
            }
            (Definition::Object { initializer, .. }, _) => {
                self.operands([initializer]);
                row
            }
            (Definition::Zero, _) => row.because("it has no initializer, so it starts as zeros"),
            (Definition::Alias(target), _) => self.named(row.word(Style::Keyword, "alias of"), self.tree[target].name),
            _ => row,
        }
    }

    pub(super) fn local(&self, row: Row, keyword: &str, id: LocalId) -> Row {
        self.typed(self.named(row.word(Style::Keyword, keyword), self.tree[id].name), self.tree[id].ty)
    }

    pub(super) fn parameter(&self, row: Row, Parameter { local, passed_as }: Parameter) -> Row {
        let row = self.local(row, "parameter", local).at(self.tree[local].span);
        if self.tree.types.are_alike(passed_as, self.tree[local].ty) {
            return row;
        }
        row.because(format!("with no prototype, it arrives as `{}`", self.type_name(passed_as)))
    }

    pub(super) fn field(&self, row: Row, id: FieldId) -> Row {
        let field = &self.tree[id];
        let row = self.typed(self.named(row.word(Style::Keyword, "member"), field.name), field.ty).at(field.span);
        field.bits.into_iter().fold(row, |row, bits| row.word(Style::Faint, format!("(width {})", bits.width)))
    }

    pub(super) fn enumerator(&self, row: Row, id: EnumeratorId) -> Row {
        let enumerator = &self.tree[id];
        let value = literal::integer(self.tree, enumerator.value, enumerator.ty);
        self.named(row, enumerator.name).word(Style::Plain, '=').word(Style::Value, value).at(enumerator.span)
    }
}
