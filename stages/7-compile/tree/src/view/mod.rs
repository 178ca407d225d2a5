//! The views of a finished tree. They need no recording, as the tree is the record.

mod assembly;
mod ast;
mod byte_map;
mod coverage;
mod cxx;
mod declaration;
mod designator;
mod desugared;
mod expression;
mod intrinsic;
mod layout;
mod literal;
mod parts;
mod statement;
mod vtable;

pub use ast::{AST, ast};
pub use desugared::{Bindings, DESUGARED, desugared, desugared_definition};
pub use layout::{LAYOUT, layout};
use rcc_unit::Unit;
use rcc_view::{Row, Style, View, ViewBuilder};

/// An empty view speaks for the whole file, which it cannot do if an error stopped the reading. Then it says `instead`.
fn finish(view: ViewBuilder, unit: &Unit, instead: &str) -> View {
    let mut view = view.finish();
    if view.rows.is_empty() && unit.diagnostics.has_stopped() {
        view.rows.push(Row::new(0).text(Style::Faint, instead));
    }
    view
}
