//! When the preprocessor gets a thread of its own.

use std::sync::mpsc;

use rcc_preprocess::{Feed, Preprocessor, Producer};
use rcc_unit::Unit;
use rcc_view::Stage;

use crate::parallel;
use crate::pipeline::Options;

/// In bytes. A shorter C file is read, with its usual headers, in about the time that a thread takes to pay off.
const LONG_FILE: usize = 50_000;

/// `units` are compiled at once, of which this is one.
pub fn feed(preprocessor: Preprocessor, units: usize, options: &Options, unit: &Unit) -> Feed {
    // A timeline puts the parser's work inside the header that it is for.
    let is_watched =
        options.shortest_event.is_some() || options.request.views.iter().any(|view| view.stage <= Stage::Preprocess);
    let is_precompiled = unit.main_file != unit.sources.files().ids().next();
    let is_long = unit.main_file.is_some_and(|main| unit.sources[main].text.logical().len() >= LONG_FILE);
    let shares = if is_long || unit.dialect.is_cxx() { 2 * units } else { 1 };
    if is_watched || is_precompiled || parallel::threads_for(shares) < 2 * units {
        return preprocessor.into();
    }
    let (sender, job) = mpsc::channel();
    if parallel::builder().spawn(move || job.recv().map(Producer::run)).is_err() {
        return preprocessor.into();
    }
    let (feed, producer) = Feed::ahead(preprocessor, unit);
    sender.send(producer).expect("the thread waits for it");
    feed
}
