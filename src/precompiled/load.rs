//! Finding a precompiled header that suits a unit, and starting from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use bytes::Bytes;
use rcc_diagnostics::Diagnostic;
use rcc_preprocess::{Boundary, FileCache, Form, Input, Preprocessor};
use rcc_source::Span;
use rcc_unit::Unit;
use rcc_view::{Stage, View};

use super::container::{self, Parts, decode};
use super::manifest::{self, Manifest, Refusal};
use super::sharing::{Share, Side};
use super::{Place, Surroundings, UNUSABLE, view};
use crate::parallel;
use crate::pipeline::{Goal, Options, Role, Source};

/// In bytes. A smaller state is read before another thread would have started.
const WORTH_A_THREAD: usize = 200_000;

/// What a unit's front end starts from.
pub struct Start {
    pub preprocessor: Preprocessor,
    pub checker: Option<rcc_parse::State>,
    pub share: Option<Share>,
    pub view: Option<View>,
}

struct Loaded {
    manifest: Manifest,
    surroundings: Surroundings,
    checker: rcc_parse::State,
}

/// Each file that was tried, and why it would not do.
pub type Refusals = Vec<(String, Refusal)>;

/// What a file must agree with.
#[derive(Clone, Copy)]
struct Demands<'a> {
    options: &'a Options,
    dialect: rcc_dialect::Dialect,
    checks_flags: bool,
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
    let demands = Demands {
        options,
        dialect: unit.dialect,
        checks_flags: side == Side::User && !options.precompiled.trusts_flags,
    };
    let (found, refusals) = unit.timeline.during("read a precompiled header", String::new, || choose(&place, demands));
    let Some((name, Loaded { manifest, surroundings, checker })) = found else {
        unit.report(refusal(&place, refusals));
        return None;
    };
    let input =
        if side == Side::Header { Input::Bytes { name: source.name(), bytes: Vec::new() } } else { source.input };
    if !is_parsed {
        // The phases before the parser are wanted for their own sake, so they read the text.
        preprocess.forced_includes.splice(..0, manifest.includes.iter().map(|path| manifest.folder.join(path)));
        let preprocessor = Preprocessor::new(input, &preprocess, headers, request, unit);
        return Some(Start { preprocessor, checker: None, share: None, view: None });
    }

    let (mut suspended, overrides);
    (unit.names, unit.sources, suspended, overrides) = surroundings;
    unit.diagnostics.adopt(overrides);
    if side == Side::Header {
        unit.dialect = manifest.dialect;
    }
    if std::env::current_dir().is_ok_and(|folder| folder != manifest.folder) {
        suspended.anchor(&manifest.folder);
    }
    let view = view::of_choice((&name, &manifest), &refusals, unit, request);
    preprocess.macros.retain(|option| !manifest.macros.contains_key(manifest::macro_name(option)));
    preprocess.forced_includes.retain(|path| !manifest.includes.contains(path));
    preprocess.precompiled_includes = manifest.includes;
    let boundary = options.precompiled.boundary.as_ref();
    let (preprocessor, passed) = Preprocessor::after(suspended, (input, boundary), &preprocess, headers, request, unit);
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

fn choose(place: &Place, demands: Demands) -> (Option<(String, Loaded)>, Refusals) {
    let mut refusals = Vec::new();
    let mut judge = |name: String, outcome| match outcome {
        Ok(loaded) => Some((name, loaded)),
        Err(refusal) => {
            refusals.push((name, refusal));
            None
        }
    };
    let found = match place {
        Place::Memory(bytes) => judge(name_of(place), read(bytes, demands)),
        Place::Path(path) => candidates(path, demands).iter().find_map(|path| {
            let outcome = container::map(path).map_err(Refusal::Unreadable).and_then(|bytes| read(&bytes, demands));
            judge(path.display().to_string(), outcome)
        }),
    };
    (found, refusals)
}

/// Of a folder's files, those come first that were made with the fewest macros beyond this compile's.
fn candidates(path: &Path, demands: Demands) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let (mut paths, given): (Vec<_>, _) =
        (entries.flatten().map(|it| it.path()).collect(), manifest::macros(&demands.options.preprocess));
    let distance = |path: &Path| {
        let manifest: Manifest = decode(&Parts::split(&container::map(path).ok()?).ok()?.manifest).ok()?;
        Some(manifest.macros.iter().filter(|&(name, flag)| given.get(name) != Some(flag)).count())
    };
    paths.sort_by_cached_key(|path| (distance(path).unwrap_or(usize::MAX), path.clone()));
    paths
}

fn read(bytes: &Bytes, Demands { options, dialect, checks_flags }: Demands) -> Result<Loaded, Refusal> {
    let parts = Parts::split(bytes)?;
    let (manifest, given): (Manifest, _) = (decode(&parts.manifest)?, manifest::macros(&options.preprocess));
    if checks_flags {
        manifest.check_settings(dialect, &options.preprocess)?;
        manifest.check_macros(&given, None)?;
    } else if manifest.dialect.language() != dialect.language() && options.precompiled.trusts_flags {
        // One language's state makes no sense to the other's rules.
        manifest.check_settings(dialect, &options.preprocess)?;
    }
    let rest = || manifest.check_files().and_then(|()| decode::<Surroundings>(&parts.surroundings));
    let (checker, surroundings) = thread::scope(|scope| {
        let helper = (parts.checker.len() > WORTH_A_THREAD).then(|| parallel::spawn(scope, rest).ok()).flatten();
        (decode(&parts.checker), helper.map_or_else(rest, parallel::join))
    });
    let surroundings = surroundings?;
    if checks_flags {
        manifest.check_macros(&given, Some(&surroundings.0))?;
    }
    Ok(Loaded { manifest, surroundings, checker: checker? })
}

fn name_of(place: &Place) -> String {
    if let Place::Path(path) = place { path.display().to_string() } else { "<preamble>".into() }
}

fn refusal(place: &Place, refusals: Refusals) -> Diagnostic {
    let name = name_of(place);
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
