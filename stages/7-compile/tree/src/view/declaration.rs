//! The rows of declarations in the `ast` view.

use rcc_view::{Role, Row, Style};

use super::ast::{Node, Outline};
use super::literal;
use crate::*;

impl Outline<'_> {
    pub(super) fn declaration(&mut self, row: Row, declared: Declared) -> Row {
        let tree = self.tree;
        match declared {
            Declared::Global(id) if matches!(tree[id].definition, Definition::Zero) => self.definition(row, id),
            Declared::Global(id) => self.global(row.word(Style::Keyword, "declare"), id),
            Declared::Definition(id) => self.definition(row, id),
            Declared::Typedef(id) => {
                self.typed(self.named(row.word(Style::Keyword, "typedef"), tree[id].name), tree[id].ty)
            }
            Declared::Record(id) => {
                self.children(tree[tree[id].class.bases].iter().copied().map(Node::Base));
                self.children(tree[tree[id].fields].iter().copied().map(Node::Field));
                let keyword =
                    if tree.class_is(id, ClassFlags::HAS_CLASS_KEY) { "class" } else { tree[id].kind.keyword() };
                self.named(row.word(Style::Keyword, keyword), tree[id].tag)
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
            Declared::Template(id) => self.entity(row.word(Style::Keyword, "template"), Entity::Template(id)),
        }
    }

    fn global(&self, row: Row, id: GlobalId) -> Row {
        let global = &self.tree[id];
        let storage = if global.linkage == Linkage::External { "" } else { "static " };
        let kind = match global.kind {
            GlobalKind::Function => "function",
            GlobalKind::Object => "variable",
            GlobalKind::ThreadLocal => "thread-local variable",
        };
        let name = self.tree.function_name(id, &self.unit.names);
        self.typed(row.word(Style::Keyword, format!("{storage}{kind}")).word(Style::Name, name), global.ty)
    }

    fn definition(&mut self, row: Row, id: GlobalId) -> Row {
        let (row, global) = (self.global(row, id), &self.tree[id]);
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
            (Definition::Dynamic { initializer }, _) => {
                self.operands([initializer]);
                row.because("its initializer is no constant, so it runs with the program")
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
