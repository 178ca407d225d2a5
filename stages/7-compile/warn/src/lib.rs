//! Phase 7, the second look: what is valid, but is unlikely to be what was meant.
//!
//! Takes a finished tree, and gives warnings in the order of the text. It changes nothing, so no
//! warning can alter the program. It reads only the user's own definitions, in time that grows in step with them, and
//! a check that no flag or pragma has turned on does not run.
//!
//! Start reading at `inspector.rs`, the one walk over the tree. It calls what is in `checks/`, and `flow/` for each function.

mod checks;
mod flow;
mod inspector;
mod kinds;
mod text;
mod walk;

use rcc_tree::{Definition, FunctionFlags, Provenance, Tree};
use rcc_unit::Unit;

use crate::checks::headers;
use crate::inspector::Inspector;

/// Reports the warnings about `tree`. After an error it has holes, and is not read.
pub fn warn(tree: &Tree, unit: &mut Unit) {
    if unit.diagnostics.hides_warnings() {
        return;
    }
    if unit.diagnostics.has_errors() {
        return headers::hidden_headers(unit);
    }
    let mut inspector = Inspector::new(tree, unit);
    for (id, global) in tree.globals.iter() {
        let is_written = global.identity.provenance != Provenance::Pattern
            && !global.function.is(FunctionFlags::DEFAULTED | FunctionFlags::IMPLICIT);
        if !global.is_defined() || !is_written || !inspector.is_users(global.span) {
            continue;
        }
        match global.definition {
            Definition::Function(body) => inspector.function(id, body),
            Definition::Object { initializer, .. } | Definition::Dynamic { initializer } => {
                inspector.full_expression(initializer);
            }
            Definition::None | Definition::Zero | Definition::Alias(_) => {}
        }
        inspector.unused_global(id);
    }
    inspector.bases_without_virtual_destructors();
    let mut found = inspector.found;
    found.sort_by_key(|it| (unit.sources.used_at(it.span.start), it.kind.name));
    // The instances of a template share its text, and so do the uses of a macro's argument.
    found.dedup_by_key(|it| (unit.sources.used_at(it.span.start), it.kind.name));
    found.into_iter().for_each(|it| unit.diagnostics.report_late(it, unit.main_file, &unit.sources));
}
