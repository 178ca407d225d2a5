//! The `precompiled` view: which precompiled header a unit starts from, and why not from the others.

use rcc_unit::Unit;
use rcc_view::{Request, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, counted};

use super::manifest::Manifest;
use super::refusal::Refusals;
use super::settings::flag_of;

pub static VIEWS: &[&ViewInfo] = &[&PRECOMPILED];

static PRECOMPILED: ViewInfo = ViewInfo {
    name: "precompiled",
    stage: Stage::Compile,
    shape: Shape::Listing,
    summary: "the precompiled header that was chosen, and what it stands for",
    when_empty: "This unit uses no precompiled header.",
};

fn builder(unit: &Unit, request: &Request) -> Option<ViewBuilder> {
    request.wants(&PRECOMPILED).then(|| ViewBuilder::new(&PRECOMPILED, unit.id, request.folding))
}

pub fn of_none(unit: &Unit, request: &Request) -> Option<View> {
    builder(unit, request).map(ViewBuilder::finish)
}

pub fn of_choice(name: &str, manifest: &Manifest, refusals: &Refusals, unit: &Unit, request: &Request) -> Option<View> {
    let mut view = builder(unit, request)?;
    for (name, why) in refusals {
        view.push(Row::new(0).text(Style::Name, name).word(Style::Bad, "refused").because(why));
    }
    view.push(Row::new(0).text(Style::Name, name).word(Style::Good, "used"));
    let (functions, classes) = (manifest.sharing.functions.len(), manifest.sharing.classes.len());
    let headers = manifest.includes.iter().map(|path| ("stands for", path.display().to_string()));
    let macros = manifest.macros.values().map(|flag| ("made with", flag_of(flag)));
    let shared = [(functions, "function"), (classes, "type")].into_iter().filter(|&(count, _)| count > 0);
    let shared = shared.map(|(count, noun)| ("shares", counted(count, noun)));
    for (fact, value) in
        headers.chain(macros).chain([("unchanged", counted(manifest.disk.file_count(), "file"))]).chain(shared)
    {
        view.push(Row::new(1).text(Style::Faint, fact).column(Style::Value, value));
    }
    Some(view.finish())
}
