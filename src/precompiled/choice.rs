//! Choosing the precompiled header that suits a unit, and reading it.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use bytes::Bytes;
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
    let mut judge = |name: String, bytes: Result<Bytes, Refusal>| {
        bytes.and_then(|bytes| read(&name, &bytes, demands)).map_err(|refusal| refusals.push((name, refusal))).ok()
    };
    let found = match place {
        Place::Memory(bytes) => judge(place.name(), Ok(bytes.clone())),
        Place::Path(path) => candidates(path, demands)
            .iter()
            .find_map(|path| judge(path.display().to_string(), container::map(path).map_err(Refusal::Unreadable))),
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

fn read(name: &str, bytes: &Bytes, Demands { options, dialect, validation }: Demands) -> Result<Loaded, Refusal> {
    let parts = Parts::split(bytes)?;
    let (manifest, given): (Manifest, _) = (decode(&parts.manifest)?, settings::macros(options));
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
    Ok(Loaded { name: name.into(), manifest, surroundings, checker: checker? })
}
