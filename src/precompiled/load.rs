//! Starting a unit, from a precompiled header if it has one.

use std::sync::Arc;

use rcc_diagnostics::Diagnostic;
use rcc_preprocess::{Boundary, FileCache, Form, Input, Preprocessor};
use rcc_source::Span;
use rcc_unit::Unit;
use rcc_view::{Stage, View};

use super::choice::{Demands, Loaded, choose};
use super::refusal::{Refusal, Refusals};
use super::settings::macro_name;
use super::sharing::{Share, Side};
use super::{Place, UNUSABLE, Validation, view};
use crate::pipeline::{Goal, Options, Role, Source};

/// What a unit's front end starts from.
pub struct Start {
    pub preprocessor: Preprocessor,
    pub checker: Option<rcc_parse::State>,
    pub share: Option<Share>,
    pub view: Option<View>,
}

/// Opens the main file, after a precompiled header if there is one to use. `None` after an error.
pub fn start(source: Source, goal: Goal, options: &Options, headers: Arc<FileCache>, unit: &mut Unit) -> Option<Start> {
    let (mut preprocess, request) =
        (rcc_preprocess::Options { form: source.form, ..options.preprocess.clone() }, &options.request);
    let is_parsed = goal.reaches(Stage::Compile);
    let Some(place) = place_for(&source, is_parsed, options, &mut preprocess) else {
        let preprocessor = Preprocessor::new(source.input, &preprocess, headers, request, unit);
        return Some(Start { preprocessor, checker: None, share: None, view: view::of_none(unit, request) });
    };
    let side = if source.role == Role::Precompiled { Side::Header } else { Side::User };
    let validation = if side == Side::Header { Validation::Nothing } else { options.precompiled.validation };
    let demands = Demands { options: &options.preprocess, dialect: unit.dialect, validation };
    let (found, refusals) = unit.timeline.during("read a precompiled header", String::new, || choose(&place, demands));
    let Some(Loaded { name, manifest, surroundings, checker }) = found else {
        unit.report(refusal(&place, refusals));
        return None;
    };
    let input =
        if side == Side::Header { Input::Bytes { name: source.name(), bytes: Vec::new() } } else { source.input };
    if !is_parsed {
        // The phases before the parser are wanted for their own sake, so they read the text.
        preprocess.macros.splice(..0, manifest.macros.into_values());
        preprocess.forced_includes.splice(..0, manifest.includes.iter().map(|path| manifest.folder.join(path)));
        let preprocessor = Preprocessor::new(input, &preprocess, headers, request, unit);
        return Some(Start { preprocessor, checker: None, share: None, view: None });
    }

    let (mut suspended, pragmas);
    (unit.names, unit.sources, suspended, pragmas) = surroundings;
    pragmas.into_iter().for_each(|(pos, pragma)| unit.diagnostics.obey(pos, pragma));
    if side == Side::Header {
        unit.dialect = manifest.dialect;
    }
    if std::env::current_dir().is_ok_and(|folder| folder != manifest.folder) {
        suspended.anchor(&manifest.folder);
    }
    let view = view::of_choice(&name, &manifest, &refusals, unit, request);
    preprocess.macros.retain(|option| !manifest.macros.contains_key(macro_name(option)));
    let mut boundary = options.precompiled.boundary.as_ref();
    // `/FI` stands for a first line, so with the header of `/Yu` it is the boundary.
    if let Some(Boundary::Include(header)) = boundary
        && let Some(last) = preprocess.forced_includes.iter().position(|forced| forced == header)
    {
        preprocess.forced_includes.drain(..=last);
        boundary = None;
    }
    preprocess.forced_includes.retain(|path| !manifest.includes.contains(path));
    preprocess.precompiled_includes = manifest.includes;
    let (preprocessor, passed) = Preprocessor::after(suspended, input, boundary, &preprocess, headers, request, unit);
    // As in Microsoft's compiler, the other boundaries pass over whatever stands before them.
    if boundary == Some(&Boundary::LeadingIncludes) && unit.sources.text(passed).trim_end() != manifest.prefix {
        unit.report(refusal(&place, vec![(name, Refusal::OtherPrefix)]));
    }
    Some(Start { preprocessor, checker: Some(checker), share: Some(Share { sharing: manifest.sharing, side }), view })
}

/// If it is found beside the first forced header, that one is taken out of `preprocess`.
fn place_for(
    source: &Source,
    is_parsed: bool,
    options: &Options,
    preprocess: &mut rcc_preprocess::Options,
) -> Option<Place> {
    match (&source.role, &options.precompiled.included) {
        (Role::Precompiled, _) if let Input::Path(path) = &source.input => Some(Place::Path(path.clone())),
        _ if source.form != Form::Source => None,
        (_, Some(place)) => (is_parsed || options.precompiled.boundary.is_none()).then(|| place.clone()),
        (Role::Unit, None) if is_parsed => {
            let header = preprocess.forced_includes.first()?;
            let found =
                ["pch", "gch"].map(|suffix| header.with_added_extension(suffix)).into_iter().find(|it| it.exists())?;
            preprocess.forced_includes.remove(0);
            Some(Place::Path(found))
        }
        _ => None,
    }
}

fn refusal(place: &Place, refusals: Refusals) -> Diagnostic {
    let name = place.name();
    match &refusals[..] {
        [(only, why)] if *only == name => UNUSABLE
            .at(Span::NONE, format!("cannot use the precompiled header `{name}`: {why}"))
            .help("compile the header again, with this rcc and the flags of the files that use it"),
        _ => {
            let error =
                UNUSABLE.at(Span::NONE, format!("no precompiled header in the folder `{name}` suits this compile"));
            refusals.iter().fold(error, |error, (name, why)| error.help(format!("`{name}`: {why}")))
        }
    }
}
