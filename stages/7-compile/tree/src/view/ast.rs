//! The `ast` view: the typed tree, one node to a row.

use rcc_dialect::Language;
use rcc_source::Name;
use rcc_unit::Unit;
use rcc_view::{Request, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::*;

pub static AST: ViewInfo = ViewInfo {
    name: "ast",
    stage: Stage::Compile,
    shape: Shape::Tree,
    summary: "the typed tree, with implicit conversions",
    when_empty: "The file declares nothing.",
};

pub fn ast(tree: &Tree, unit: &Unit, request: &Request) -> View {
    let mut view = ViewBuilder::new(&AST, unit.id, request.folding);
    let mut outline = Outline { tree, unit, depth: 0, unseen: Vec::new() };
    for &item in &tree.items {
        if !view.folds(&unit.sources, item.span.start, 0, "declaration") && may_be_kept(item, tree, unit, request) {
            outline.walk(item, &mut view);
        }
    }
    super::finish(view, unit, "Nothing was declared before the error.")
}

/// A function of C holds only its own text. One of C++ may hold other functions, and default arguments and member
/// initializers that are written elsewhere.
fn may_be_kept(item: Item, tree: &Tree, unit: &Unit, request: &Request) -> bool {
    match item.declared {
        _ if tree.language == Language::Cxx => true,
        Declared::Definition(id)
            if let Global { name: Some(name), definition: Definition::Function(body), .. } = tree[id] =>
        {
            request.wants_function(&unit.names[name]) && request.wants_any([unit.sources.in_file(body.span)])
        }
        _ => request.function.is_none(),
    }
}

/// Whatever has a row.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Item(Item),
    Field(FieldId),
    Enumerator(EnumeratorId),
    Parameter(Parameter),
    Statement(StmtId),
    Expression(ExprId),
    /// One part of an initializer for an object of the given type.
    Part(Type, Part),
    Base(Base),
    Initialization(Initialization),
    Handler(Handler),
}

struct Child {
    node: Node,
    depth: usize,
    /// What the node is to its parent, where its place does not tell.
    role: Option<&'static str>,
}

/// A walk with a stack of its own, since a long sum is a tree as deep as the sum is long. Describing a node means
/// finishing its row and naming its children.
pub(super) struct Outline<'a> {
    pub tree: &'a Tree,
    pub unit: &'a Unit,
    /// That of the node being described.
    depth: usize,
    unseen: Vec<Child>,
}

impl Outline<'_> {
    fn walk(&mut self, item: Item, view: &mut ViewBuilder) {
        self.unseen.push(Child { node: Node::Item(item), depth: 0, role: None });
        while let Some(Child { node, depth, role }) = self.unseen.pop() {
            self.depth = depth;
            let first_child = self.unseen.len();
            let row = role.into_iter().fold(Row::new(depth), |row, role| row.word(Style::Faint, format!("{role}:")));
            view.push(match node {
                Node::Item(item) => self.declaration(row.at(item.span), item.declared),
                Node::Field(id) => self.field(row, id),
                Node::Enumerator(id) => self.enumerator(row, id),
                Node::Parameter(parameter) => self.parameter(row, parameter),
                Node::Statement(id) => self.statement(row, id),
                Node::Expression(id) => self.expression(row, id),
                Node::Part(whole, part) => self.part(row, whole, part),
                Node::Base(base) => self.base(row, base),
                Node::Initialization(part) => self.initialization(row, part),
                Node::Handler(handler) => self.handler(row, handler),
            });
            self.unseen[first_child..].reverse();
        }
    }

    pub fn children(&mut self, nodes: impl IntoIterator<Item = Node>) {
        let depth = self.depth + 1;
        self.unseen.extend(nodes.into_iter().map(|node| Child { node, depth, role: None }));
    }

    pub fn operands(&mut self, operands: impl IntoIterator<Item = ExprId>) {
        self.children(operands.into_iter().map(Node::Expression));
    }

    pub fn child_as(&mut self, role: &'static str, node: impl Into<Option<Node>>) {
        let depth = self.depth + 1;
        self.unseen.extend(node.into().map(|node| Child { node, depth, role: Some(role) }));
    }

    pub fn type_name(&self, ty: Type) -> String {
        self.tree.type_name(ty, &self.unit.names)
    }

    pub fn named(&self, row: Row, name: impl Into<Option<Name>>) -> Row {
        match name.into() {
            Some(name) => row.word(Style::Name, &self.unit.names[name]),
            None => row.word(Style::Faint, "<unnamed>"),
        }
    }

    pub fn typed(&self, row: Row, ty: Type) -> Row {
        row.word(Style::Faint, ':').word(Style::Type, self.type_name(ty))
    }
}
