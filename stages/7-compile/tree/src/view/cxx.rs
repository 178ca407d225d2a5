//! The rows of the `ast` view for what only C++ has.

use rcc_view::{Row, Style};

use super::ast::{Node, Outline};
use crate::*;

impl Outline<'_> {
    pub(super) fn entity(&self, row: Row, entity: Entity) -> Row {
        row.word(Style::Name, self.tree.entity_name(entity, &self.unit.names))
    }

    pub(super) fn cxx_expression(&mut self, row: Row, id: ExprId) -> Row {
        let tree = self.tree;
        let implicit = |row: Row| row.word(Style::Faint, "implicit");
        match tree[id].kind {
            ExprKind::This => row.word(Style::Keyword, "this"),
            ExprKind::MemberCall { object, method, arguments } => {
                self.child_as("this", Node::Expression(object));
                self.operands(tree[arguments].iter().copied());
                self.method(row, method)
            }
            ExprKind::RightToLeft(call) => {
                self.operator(row, "assignment", [call]).because("its right operand comes first")
            }
            ExprKind::Construct { constructor, arguments } => {
                let row = self.operator(row, "construct", tree[arguments].iter().copied());
                self.entity(row, Entity::Global(constructor))
            }
            ExprKind::Zero(then) => self.operator(row, "zero-initialize", then),
            ExprKind::Uninitialized => row.word(Style::Faint, "uninitialized"),
            ExprKind::Elements { parts, rest } => {
                self.children(tree[parts].iter().copied().map(Node::Initialization));
                self.child_as("each further element", rest.map(Node::Expression));
                row.word(Style::Keyword, "initializer list")
            }
            ExprKind::DefaultMember(value) => self.operator(implicit(row), "default member initializer", [value]),
            ExprKind::CopyElements { source, element } => {
                self.operator(implicit(row), "copy of each element", [source, element])
            }
            ExprKind::SourceElement => row.word(Style::Faint, "<the element that is copied>"),
            ExprKind::Materialize(value, lifetime) => {
                self.operator(implicit(row), "temporary", [value]).because(match lifetime {
                    Lifetime::FullExpression => "it lives to the end of the full-expression",
                    Lifetime::Variable | Lifetime::Static(_) => "it lives as long as the reference that is bound to it",
                })
            }
            ExprKind::FieldPointer(field) => {
                self.entity(row.word(Style::Keyword, "pointer to member"), Entity::Field(field))
            }
            ExprKind::MethodPointer(method) => {
                self.entity(row.word(Style::Keyword, "pointer to member"), Entity::Global(method))
            }
            ExprKind::MemberThrough { object, pointer } => self.operator(row, ".*", [object, pointer]),
            ExprKind::DynamicCast(operand) => {
                self.operator(row, "dynamic_cast", [operand]).because("checked at run time")
            }
            ExprKind::TypeInfo(ty) => row.word(Style::Keyword, "typeid").word(Style::Type, self.type_name(ty)),
            ExprKind::DynamicTypeInfo(object) => {
                self.operator(row, "typeid", [object]).because("read from the object's vtable")
            }
            ExprKind::New(allocation) => self.allocation(row, tree[allocation]),
            ExprKind::Delete(Deallocation { pointer, multiplicity, deallocator, .. }) => {
                let row = self.operator(
                    row,
                    if multiplicity == Multiplicity::Array { "delete[]" } else { "delete" },
                    [pointer],
                );
                row.because(format!(
                    "destroys, and then calls `{}`",
                    tree.entity_name(Entity::Global(deallocator), &self.unit.names)
                ))
            }
            ExprKind::Throw(object) => self.operator(row, if object.is_some() { "throw" } else { "rethrow" }, object),
            ExprKind::Caught => row.word(Style::Faint, "<the exception>"),
            _ => row.word(Style::Plain, tree.expression_text(id, &self.unit.names)).because("it has no meaning yet"),
        }
    }

    fn method(&mut self, row: Row, method: Method) -> Row {
        match method {
            Method::Direct(function) => self.entity(row.word(Style::Keyword, "call"), Entity::Global(function)),
            Method::Virtual(function) => self
                .entity(row.word(Style::Keyword, "virtual call"), Entity::Global(function))
                .because("the object's vtable chooses the function"),
            Method::Pointer(pointer) => {
                self.child_as("function", Node::Expression(pointer));
                row.word(Style::Keyword, "call through a pointer to a member")
            }
        }
    }

    fn allocation(&mut self, row: Row, allocation: Allocation) -> Row {
        for &argument in &self.tree[allocation.placement] {
            self.child_as("placement", Node::Expression(argument));
        }
        self.child_as("length", allocation.length.map(Node::Expression));
        let allocator = self.tree.entity_name(Entity::Global(allocation.allocator), &self.unit.names);
        self.operator(row, "new", [allocation.initializer]).because(format!("the memory comes from `{allocator}`"))
    }

    pub(super) fn initialization(&mut self, row: Row, Initialization { subobject, value }: Initialization) -> Row {
        let class = |class: RecordId| self.type_name(self.tree[class].ty);
        let part = match subobject {
            Subobject::Base(base) => format!("base {}", class(base)),
            Subobject::VirtualBase(base) => format!("virtual base {}", class(base)),
            Subobject::Field(field) => {
                format!(".{}", self.tree[field].name.map_or("<unnamed>", |name| &self.unit.names[name]))
            }
            Subobject::Element(index) => format!("[{index}]"),
            Subobject::Whole => "*this".to_owned(),
        };
        self.expression(row.word(Style::Name, part).word(Style::Plain, '='), value)
    }

    pub(super) fn cxx_statement(&mut self, row: Row, kind: StmtKind) -> Row {
        let tree = self.tree;
        match kind {
            StmtKind::DeclaringLoop { declaration, condition, step, body } => {
                self.child_as("each round", Node::Statement(declaration));
                self.child_as("condition", Node::Expression(condition));
                self.child_as("step", step.map(Node::Expression));
                self.child_as("body", Node::Statement(body));
                row.word(Style::Keyword, "loop")
            }
            StmtKind::InitializeStatic(variable) => self
                .entity(row.word(Style::Keyword, "initialize"), Entity::Global(variable))
                .because("only the first time that control passes"),
            StmtKind::Try { body, handlers } => {
                self.children(
                    [Node::Statement(body)].into_iter().chain(tree[handlers].iter().copied().map(Node::Handler)),
                );
                row.word(Style::Keyword, "try")
            }
            StmtKind::InitializeSubobjects(parts) => {
                self.children(tree[parts].iter().copied().map(Node::Initialization));
                row.word(Style::Keyword, "initialize bases and members").because("in the order of their declarations")
            }
            StmtKind::DestroySubobjects => {
                row.word(Style::Keyword, "destroy members and bases").because("on every way out, last first")
            }
            _ => row.word(Style::Faint, "<part of a template>"),
        }
    }

    pub(super) fn handler(&mut self, row: Row, handler: Handler) -> Row {
        self.children(handler.declaration.into_iter().chain([handler.body]).map(Node::Statement));
        let caught = handler.caught.map_or("...".to_owned(), |ty| self.type_name(ty));
        row.at(self.tree[handler.body].span).word(Style::Keyword, "catch").word(Style::Type, caught)
    }

    pub(super) fn base(&self, row: Row, base: Base) -> Row {
        let access = match base.access {
            Access::Public => "public",
            Access::Protected => "protected",
            Access::Private => "private",
        };
        let kind = format!("{access} {}base", if base.is_virtual { "virtual " } else { "" });
        row.at(base.span).word(Style::Keyword, kind).word(Style::Type, self.type_name(base.ty))
    }
}
