//! `--driver-mode=cl`: the flags of Microsoft's compiler, put in GCC's words. The objects are still ELF.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rcc_preprocess::Boundary;

use super::{Options, Product};
use crate::error::{Error, Result};
use crate::precompiled::Place;

pub const MODE: &str = "--driver-mode=cl";

/// Whole flags, without their `/` or `-`.
const SWITCHES: &[(&str, &[&str])] = &[
    ("c", &["-c"]),
    ("E", &["-E"]),
    ("Zs", &["-fsyntax-only"]),
    ("Zi", &["-g"]),
    ("Z7", &["-g"]),
    ("Od", &["-O0"]),
    ("O1", &["-O1"]),
    ("O2", &["-O2"]),
    ("TC", &["-xc"]),
    ("TP", &["-xc++"]),
    ("GR-", &["-fno-rtti"]),
    ("WX", &["-Werror"]),
    ("w", &["-w"]),
    ("GR", &[]),
    ("EHsc", &[]),
    ("nologo", &[]),
    ("W1", &[]),
    ("W2", &[]),
    ("W3", &[]),
    ("W4", &[]),
];

/// Flags with a value, which GCC takes in the same word.
const PREFIXES: &[(&str, &str)] =
    &[("FI", "-include"), ("Fo", "-o"), ("Fe", "-o"), ("std:", "-std="), ("D", "-D"), ("U", "-U"), ("I", "-I")];

/// `/Yc`, `/Yu` and `/Fp`, for which GCC has no words.
#[derive(Default)]
pub struct Precompiling {
    creates: Option<PathBuf>,
    uses: Option<PathBuf>,
    file: Option<PathBuf>,
}

/// A word with a `/` may also be a file, and one with a `-` a flag of GCC's.
pub fn translate(words: Vec<OsString>) -> Result<(Vec<OsString>, Precompiling)> {
    let (mut translated, mut precompiling) = (vec!["-fpch-instantiate-templates".into()], Precompiling::default());
    let mut words = words.into_iter().filter(|word| word != MODE);
    while let Some(word) = words.next() {
        // CMake puts this before the source, whose path might look like a flag.
        if word == "--" {
            translated.extend(words);
            break;
        }
        let is_file =
            Path::new(&word).is_absolute() && Path::new(&word).parent().is_some_and(|it| it != "/" && it.is_dir());
        let flag = word.as_bytes().strip_prefix(b"/").or(word.as_bytes().strip_prefix(b"-")).filter(|_| !is_file);
        let value = |name: &str| {
            let value = flag?.strip_prefix(name.as_bytes())?;
            let after_colon = value.strip_prefix(b":").filter(|_| matches!(name, "Fo" | "Fe" | "Fp"));
            Some(OsStr::from_bytes(after_colon.unwrap_or(value)))
        };
        let places =
            [("Yc", &mut precompiling.creates), ("Yu", &mut precompiling.uses), ("Fp", &mut precompiling.file)];
        if let Some((value, place)) = places.into_iter().find_map(|(name, place)| Some((value(name)?, place))) {
            *place = Some(value.into());
        } else if let Some((_, meaning)) = SWITCHES.iter().find(|(name, _)| flag == Some(name.as_bytes())) {
            // `/TC` and `/TP` hold for the files before them too.
            let at = if matches!(flag, Some(b"TC" | b"TP")) { 0 } else { translated.len() };
            translated.splice(at..at, meaning.iter().map(OsString::from));
        } else if let Some((value, meaning)) = PREFIXES.iter().find_map(|(name, meaning)| Some((value(name)?, meaning)))
        {
            translated.push([meaning.as_ref(), value].join(OsStr::new("")));
        } else if flag.is_some() && Path::new(&word).is_absolute() && !Path::new(&word).exists() {
            return Err(Error::unsupported(format_args!("the flag `{}`", word.display())));
        } else {
            translated.push(word);
        }
    }
    Ok((translated, precompiling))
}

impl Precompiling {
    pub fn apply(self, options: &mut Options) -> Result<()> {
        options.object_suffix = "obj";
        let Some(header) = self.creates.as_ref().or(self.uses.as_ref()) else { return Ok(()) };
        let sources: Vec<_> = options.source_files().map(|(path, _)| path.to_owned()).collect();
        let (boundary, namesake) = match header.as_os_str().is_empty() {
            true => (Boundary::Pragma, sources.first().unwrap_or(header)),
            false => (Boundary::Include(header.clone()), header),
        };
        let usual = Path::new(namesake.file_name().unwrap_or_default()).with_extension("pch");
        let file = match self.file {
            Some(folder) if folder.as_os_str().as_bytes().ends_with(b"/") => folder.join(usual),
            file => file.unwrap_or(usual),
        };
        if self.creates.is_none() {
            (options.compile.precompiled.included, options.compile.precompiled.boundary) =
                (Some(Place::Path(file)), Some(boundary));
        } else if sources.len() != 1 {
            return Err(Error::new("`/Yc` makes one precompiled header, so it takes one source file"));
        } else if options.product >= Product::Assembly {
            options.aside.prefix = Some((boundary, file));
        }
        Ok(())
    }
}
