//! Choosing the precompiled header that suits a unit, and reading it.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use rcc_dialect::Dialect;

use super::container::{self, Parts, decode};
use super::manifest::Manifest;
use super::refusal::{Refusal, Refusals};
use super::{Place, Surroundings, Validation, settings};
use crate::parallel;

/// In bytes. A smaller state is read before another thread would have started.
const WORTH_A_THREAD: usize = 200_000;

/// What a file must agree with.
#[derive(Clone, Copy)]
pub struct Demands<'a> {
    pub options: &'a rcc_preprocess::Options,
    pub dialect: Dialect,
    pub validation: Validation,
}

pub struct Loaded {
    pub name: String,
    pub manifest: Manifest,
    pub surroundings: Surroundings,
    pub checker: rcc_parse::State,
}

/// The first file at `place` that suits, and those before it that did not.
pub fn choose(place: &Place, demands: Demands) -> (Option<Loaded>, Refusals) {
    let mut refusals = Vec::new();
    let mut judge = |place: &Place| read(place, demands).map_err(|refusal| refusals.push((place.name(), refusal))).ok();
    let found = match place {
        Place::Memory(_) => judge(place),
        Place::Path(path) => candidates(path, demands).into_iter().find_map(|path| judge(&Place::Path(path))),
    };
    (found, refusals)
}

/// Of a folder's files, those come first that were made with the fewest macros beyond this compile's.
fn candidates(path: &Path, demands: Demands) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let (mut paths, given): (Vec<_>, _) =
        (entries.flatten().map(|it| it.path()).collect(), settings::macros(demands.options));
    let distance = |path: &Path| {
        let manifest: Manifest = decode(&Parts::split(&container::map(path).ok()?).ok()?.manifest).ok()?;
        Some(manifest.macros.iter().filter(|&(name, flag)| given.get(name) != Some(flag)).count())
    };
    paths.sort_by_cached_key(|path| (distance(path).unwrap_or(usize::MAX), path.clone()));
    paths
}

fn read(place: &Place, Demands { options, dialect, validation }: Demands) -> Result<Loaded, Refusal> {
    let parts = match place {
        Place::Memory(bytes) => Parts::split(bytes)?,
        Place::Path(path) => Parts::split(&container::map(path).map_err(Refusal::Unreadable)?)?,
    };
    let (mut manifest, given): (Manifest, _) = (decode(&parts.manifest)?, settings::macros(options));
    if let Place::Path(path) = place {
        manifest.follow_project(path);
    }
    match validation {
        Validation::Flags => {
            manifest.check_settings(dialect, options)?;
            manifest.check_macros(&given, None)?;
        }
        Validation::Language if manifest.dialect.language() != dialect.language() => {
            manifest.check_settings(dialect, options)?;
        }
        Validation::Language | Validation::Nothing => {}
    }
    let rest = || manifest.check_files().and_then(|()| decode::<Surroundings>(&parts.surroundings));
    let (checker, surroundings) = thread::scope(|scope| {
        let helper = (parts.checker.len() > WORTH_A_THREAD).then(|| parallel::spawn(scope, rest).ok()).flatten();
        (decode(&parts.checker), helper.map_or_else(rest, parallel::join))
    });
    let surroundings = surroundings?;
    if validation == Validation::Flags {
        manifest.check_macros(&given, Some(&surroundings.0))?;
    }
    Ok(Loaded { name: place.name(), manifest, surroundings, checker: checker? })
}
