//! When the preprocessor gets a thread of its own.

use rcc_preprocess::{Feed, Preprocessor};
use rcc_unit::Unit;
use rcc_view::Stage;

use crate::parallel;
use crate::pipeline::Options;

/// In bytes. A shorter C file is read, with its usual headers, in about the time that a thread takes to pay off.
const LONG_FILE: usize = 50_000;

/// `units` are compiled at once, of which this is one.
pub fn feed(preprocessor: Preprocessor, units: usize, options: &Options, unit: &Unit) -> Feed {
    if !is_watched(options) && !is_precompiled(unit) && is_worth_a_thread(units, unit) {
        Feed::ahead(preprocessor, parallel::builder(), unit)
    } else {
        preprocessor.into()
    }
}

/// Whether the user would see that it had run ahead. A timeline puts the parser's work inside the header that it is for,
/// and `-H` lists no header beyond the place where the parser gives up.
fn is_watched(options: &Options) -> bool {
    options.shortest_event.is_some()
        || options.lists_headers
        || options.request.views.iter().any(|view| view.stage <= Stage::Preprocess)
}

/// Then little is left to read, and the thread would first need a copy of the header's names and files.
fn is_precompiled(unit: &Unit) -> bool {
    unit.main_file != unit.sources.files().ids().next()
}

/// There must be much to read, as there is in the headers of any C++ file, and a second processor for every unit.
fn is_worth_a_thread(units: usize, unit: &Unit) -> bool {
    let is_long = unit.main_file.is_some_and(|main| unit.sources[main].text.logical().len() >= LONG_FILE);
    let (two_each, has_much_to_read) = (2 * units, is_long || unit.dialect.is_cxx());
    // `--perturb` may grant threads that were not asked for.
    parallel::threads_for(if has_much_to_read { two_each } else { 1 }) >= two_each
}
