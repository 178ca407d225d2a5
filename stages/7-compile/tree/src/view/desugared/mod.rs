//! The `desugared` view: the typed tree written back as source, with all that C++ does unasked spelled out.

mod expression;
mod names;
mod statement;

use std::collections::BTreeMap;

use rcc_dialect::Language;
use rcc_source::{Name, Span};
use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

pub use self::names::Bindings;
use self::statement::Scope;
use crate::*;

pub static DESUGARED: ViewInfo = ViewInfo {
    name: "desugared",
    stage: Stage::Compile,
    shape: Shape::Listing,
    summary: "the source with constructors, destructors, conversions, lambdas and range-for spelled out",
    when_empty: "There is no C++ code here to spell out.",
};

pub fn desugared(tree: &Tree, unit: &Unit, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&DESUGARED, unit.id, folding);
    let (implicit, bindings) = (implicit_members(tree), Bindings::of(tree));
    for item in tree.items.iter().filter(|_| tree.language == Language::Cxx) {
        let globals = match &item.declared {
            Declared::Definition(global) => std::slice::from_ref(global),
            Declared::Record(class) => implicit.get(class).map_or(&[][..], Vec::as_slice),
            _ => &[],
        };
        for &global in globals.iter().filter(|&&global| tree[global].identity.provenance != Provenance::Pattern) {
            if !view.folds(&unit.sources, item.span.start, 0, "definition") {
                for row in desugared_definition(tree, unit, &bindings, global, 0) {
                    view.push(row);
                }
            }
        }
    }
    super::finish(view, unit, "Nothing was defined before the error.")
}

/// The members that the compiler has had to write for each class.
fn implicit_members(tree: &Tree) -> BTreeMap<RecordId, Vec<GlobalId>> {
    let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (id, global) in tree.globals.iter().filter(|(_, it)| it.function.is(FunctionFlags::IMPLICIT) && it.is_defined())
    {
        if let Owner::Class(class) = global.owner {
            members.entry(class).or_default().push(id);
        }
    }
    members
}

/// The rows for one function or variable, at `depth`.
pub fn desugared_definition(tree: &Tree, unit: &Unit, bindings: &Bindings, global: GlobalId, depth: usize) -> Vec<Row> {
    let mut listing = Listing {
        tree,
        unit,
        bindings,
        global,
        rows: Vec::new(),
        depth,
        nesting: 0,
        scopes: Vec::new(),
        temporaries: Vec::new(),
        made: 0,
        unnamed: BTreeMap::new(),
    };
    match tree[global].definition {
        Definition::Function(body) => listing.function(body),
        _ => listing.static_variable(global),
    }
    listing.rows
}

/// An object whose destructor is still to be called.
#[derive(Clone)]
struct Mortal {
    name: String,
    ty: Type,
}

struct Listing<'a> {
    tree: &'a Tree,
    unit: &'a Unit,
    bindings: &'a Bindings,
    /// What is being written.
    global: GlobalId,
    rows: Vec<Row>,
    depth: usize,
    /// How many expressions are being written inside one another.
    nesting: usize,
    /// The blocks and loops that are open, outermost first.
    scopes: Vec<Scope>,
    /// Those of the current full-expression, with their lifetimes.
    temporaries: Vec<(Mortal, Lifetime)>,
    /// How many temporaries have been given names.
    made: usize,
    /// The names made up for the parameters and variables that have none.
    unnamed: BTreeMap<LocalId, String>,
}

impl Listing<'_> {
    fn function(&mut self, body: Body) {
        let (tree, names) = (self.tree, &self.unit.names);
        let Global { name, owner, function, ty, span, .. } = tree[self.global];
        let class = owner.class().filter(|_| function.is(FunctionFlags::TAKES_THIS));
        if let Some(closure) = class.filter(|&class| tree.class_is(class, ClassFlags::CLOSURE)) {
            self.closure(closure);
        }
        let Some(signature) = tree.signature(ty) else { return };
        let constness = if signature.suffix.qualifiers.contains(Qualifiers::CONST) { "const " } else { "" };
        let this = class.map(|class| format!("{constness}{} *this", self.type_name(tree[class].ty)));
        let parameters = tree[body.parameters].iter().map(|it| self.local_declaration(it.local, "parameter"));
        let rest = (signature.prototype == Prototype::Variadic).then(|| "...".to_owned());
        let parameters: Vec<String> = this.into_iter().chain(parameters).chain(rest).collect();
        let head = format!("{}({})", tree.function_name(self.global, names), parameters.join(", "));
        let head = match function.role {
            FunctionRole::Constructor | FunctionRole::Destructor | FunctionRole::Conversion => head,
            _ => tree.declaration_text(signature.result, &head, names),
        };
        let role = Role::Function(name.map_or("", |name| &names[name]).to_owned());
        self.rows.push(Row::new(self.depth).at(span).role(role).text(Style::Name, head).word(Style::Plain, '{'));
        if function.is(FunctionFlags::DEFAULTED) {
            self.because("the compiler writes this function");
        }
        self.inside_braces(body.block, None);
        self.line(body.span.end.span(), "}");
    }

    /// [expr.prim.lambda]
    fn closure(&mut self, closure: RecordId) {
        let record = &self.tree[closure];
        let captures: String = self.tree[record.fields]
            .iter()
            .map(|&field| format!("{}; ", self.declaration(self.tree[field].ty, self.tree[field].name)))
            .collect();
        self.line(record.span, format!("struct {} {{ {captures}}};", self.type_name(record.ty)));
        self.because("a lambda is an object of a class, whose members are its captures");
    }

    fn static_variable(&mut self, id: GlobalId) {
        let Global { ty, span, definition, owner, .. } = self.tree[id];
        let name = self.tree.entity_name(Entity::Global(id), &self.unit.names);
        let is_local = matches!(owner, Owner::Function(_));
        let declared = format!(
            "{}{}",
            if is_local { "static " } else { "" },
            self.tree.declaration_text(ty, &name, &self.unit.names)
        );
        let (initializer, when) = match definition {
            Definition::Object { initializer, .. } => (Some(initializer), "computed while compiling"),
            Definition::Dynamic { initializer } if is_local => {
                (Some(initializer), "run the first time that control passes")
            }
            Definition::Dynamic { initializer } => (Some(initializer), "run before `main`"),
            _ => (None, "starts as zeros"),
        };
        let value = initializer.map(|value| format!(" = {}", self.operand(value))).unwrap_or_default();
        self.line(span, format!("{declared}{value};"));
        self.because(when);
        self.end_full_expression(span);
        if self.tree.destructor(ty).is_some() {
            let call = self.destructor_call(&Mortal { name, ty });
            self.added(span, format!("at_exit({call});"), "a static object is destroyed when the program ends");
        }
    }

    fn line(&mut self, span: Span, text: impl std::fmt::Display) {
        self.rows.push(Row::new(self.depth).at(span).text(Style::Plain, text));
    }

    /// A line that the programmer did not write.
    fn added(&mut self, span: Span, text: String, reason: &str) {
        self.rows.push(Row::new(self.depth).at(span).text(Style::Good, text).because(reason));
    }

    /// Gives the last line a reason.
    fn because(&mut self, reason: impl std::fmt::Display) {
        if let Some(row) = self.rows.pop() {
            self.rows.push(row.because(reason));
        }
    }

    fn type_name(&self, ty: Type) -> String {
        self.tree.type_name(ty, &self.unit.names)
    }

    fn name(&self, name: Option<Name>) -> &str {
        name.map_or("__unnamed", |name| &self.unit.names[name])
    }

    fn declaration(&self, ty: Type, name: Option<Name>) -> String {
        self.tree.declaration_text(ty, self.name(name), &self.unit.names)
    }

    /// `~Shape`
    fn destructor_name(&self, ty: Type) -> String {
        let tag = self.tree.record_of(self.tree.innermost_element(ty)).and_then(|class| self.tree[class].tag);
        format!("~{}", tag.map_or("<lambda>", |tag| &self.unit.names[tag]))
    }

    fn destructor_call(&self, Mortal { name, ty }: &Mortal) -> String {
        format!("{name}{}.{}()", if self.tree.is_array(*ty) { "[each]" } else { "" }, self.destructor_name(*ty))
    }
}
