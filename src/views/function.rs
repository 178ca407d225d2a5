//! `--dump-function`: the functions that a name stands for, and their rows.

use std::ops::Range;

use rcc_source::{Origin, Pos};
use rcc_tree::{Definition, Owner, Tree};
use rcc_unit::Unit;
use rcc_view::{FunctionName, Region, Row};

use crate::error::{Error, Result};

/// A name, and the definitions of all the overloads and instances that have it.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: FunctionName,
    pub definitions: Vec<Origin>,
}

impl Function {
    pub(super) fn check(&self) -> Result<()> {
        if !self.definitions.is_empty() {
            return Ok(());
        }
        let name = self.name.to_string();
        let unknown = Error::new(format!("no input defines a function named `{name}`"));
        Err(if name.contains(['<', '(']) && !name.contains("operator") {
            unknown.help("leave out template arguments and parameters: a name stands for every instance and overload")
        } else {
            unknown
        })
    }

    /// The text of the definitions in `unit`.
    pub(super) fn region(&self, unit: &Unit) -> Region {
        let text = |definition: &Origin| -> Range<Pos> {
            let span = unit.sources.in_file(definition.span);
            span.start..span.end
        };
        self.definitions.iter().filter(|definition| definition.unit == unit.id).map(text).collect()
    }

    /// Whether `heading` starts the rows of such a function. It gives no scopes, so the function's text tells them.
    pub(super) fn is_headed_by(&self, heading: &Row, own_name: &str, is_in_text: impl Fn(Origin) -> bool) -> bool {
        own_name == self.name.own && (self.name.scopes.is_empty() || heading.origin.is_some_and(is_in_text))
    }
}

/// Where the functions called `name` are defined, and where they are declared, which is where views head them.
pub fn definitions_of(name: &FunctionName, tree: &Tree, unit: &Unit) -> Vec<Origin> {
    let Some(own) = unit.names.find(&name.own) else { return Vec::new() };
    let named = tree.globals.rows().iter().filter(|global| global.name == Some(own));
    let spans = named.filter_map(|global| match global.definition {
        Definition::Function(body) if lies_in(global.owner, &name.scopes, tree, unit) => Some([body.span, global.span]),
        _ => None,
    });
    spans.flatten().map(|span| Origin { unit: unit.id, span }).collect()
}

/// Whether `scopes` name `owner` and those around it. An inline or unnamed namespace may be left out.
fn lies_in(owner: Owner, scopes: &[String], tree: &Tree, unit: &Unit) -> bool {
    let Some((last, outer)) = scopes.split_last() else { return true };
    let (name, around, is_optional) = match owner {
        Owner::Namespace(id) => match tree[id].parent {
            Some(parent) => (tree[id].name, Owner::Namespace(parent), tree[id].is_inline || tree[id].name.is_none()),
            None => return last.is_empty() && outer.is_empty(),
        },
        Owner::Class(id) => (tree[id].tag, tree[id].owner, false),
        Owner::Function(id) | Owner::Variable(id) => (tree[id].name, tree[id].owner, false),
        Owner::Enum(_) => return false,
    };
    if name.is_some_and(|name| unit.names[name] == **last) {
        return lies_in(around, outer, tree, unit);
    }
    is_optional && lies_in(around, scopes, tree, unit)
}
