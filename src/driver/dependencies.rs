//! Rules for Make that say which files each object depends on.

use std::collections::BTreeMap;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rcc_source::Provenance;

use super::options::{Dependencies, Headers, Options, Product};
use super::output::{Content, Destination};
use crate::error::{Error, Result};
use crate::pipeline::Compiled;

pub struct Rules {
    flags: Dependencies,
    /// For each source: the file that its rule goes to, and the target if no flag names one.
    places: Vec<(PathBuf, PathBuf)>,
}

/// Where a name stands in a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Target,
    Prerequisite,
}

impl Rules {
    pub fn new<'a>(options: &Options, sources: impl Iterator<Item = &'a Path>) -> Result<Option<Rules>> {
        let flags = options.aside.dependencies.clone();
        if options.compile.preprocess.awaits_generated_headers && !flags.is_result {
            return Err(Error::new("`-MG` goes only with `-M` or `-MM`"));
        }
        let place = |source: &Path| {
            let object = Path::new(source.file_name().unwrap_or_default()).with_extension("o");
            let (output, is_text) = (options.output.clone(), options.product == Product::Preprocessed);
            let file = match &flags.file {
                Some(file) => file.clone(),
                None if flags.is_result => output.clone().unwrap_or("-".into()),
                None => output.as_ref().unwrap_or(&object).with_extension("d"),
            };
            (file, output.filter(|_| !is_text).unwrap_or(object))
        };
        let places = sources.map(place).collect();
        Ok(flags.headers.is_some().then_some(Rules { flags, places }))
    }

    /// Rules that go to one file follow each other there.
    pub fn write(&self, compiled: &[Compiled], inputs: &[PathBuf]) -> Result<()> {
        let mut texts: BTreeMap<&Path, Vec<u8>> = BTreeMap::new();
        for ((file, object), unit) in
            self.places.iter().zip(compiled).filter(|(_, it)| !it.unit.diagnostics.has_errors())
        {
            texts.entry(file).or_default().extend(self.rule(object, unit)?);
        }
        texts.iter().try_for_each(|(file, text)| Destination::named(file).write(Content::View, text, inputs))
    }

    fn rule(&self, object: &Path, unit: &Compiled) -> Result<Vec<u8>> {
        let Dependencies { headers, written_targets, targets, .. } = &self.flags;
        let unnamed = (written_targets.is_empty() && targets.is_empty()).then_some(object);
        let quoted_targets = targets.iter().map(PathBuf::as_path).chain(unnamed).map(|path| quoted(path, Side::Target));
        let targets = written_targets.iter().map(|text| Ok(text.as_bytes().to_vec())).chain(quoted_targets);
        let mut rule = [targets.collect::<Result<Vec<_>>>()?.join(&b' '), b":".into()].concat();
        let files =
            || unit.files.iter().filter(|file| *headers == Some(Headers::All) || file.provenance == Provenance::User);
        for (index, file) in files().enumerate() {
            rule.extend(if index == 0 { &b" "[..] } else { b" \\\n " });
            rule.extend(quoted(&file.path, Side::Prerequisite)?);
        }
        rule.push(b'\n');
        for header in files().filter(|file| self.flags.has_rules_for_headers && file.path != Path::new(&unit.name)) {
            rule.extend([quoted(&header.path, Side::Target)?, b":\n".into()].concat());
        }
        Ok(rule)
    }
}

/// `path` as one word in which nothing means anything to Make.
fn quoted(path: &Path, side: Side) -> Result<Vec<u8>> {
    let name = path.strip_prefix(".").unwrap_or(path).as_os_str().as_bytes();
    // A `;` starts a command however it is quoted, if it comes from a variable or stands in a target.
    if name.iter().any(|byte| b"\n\r\t;".contains(byte)) || name.ends_with(b"\\") {
        return Err(Error::new(format!("a rule for Make cannot name the file {path:?}")).help("rename the file"));
    }
    let mut word = Vec::new();
    for &byte in name {
        match (byte, side) {
            (b'$', _) => word.push(b'$'),
            (b'=', _) => {
                word.extend(b"$(or =)");
                continue;
            }
            (b' ' | b'#' | b':' | b'*' | b'?' | b'[', _) | (b'%', Side::Target) | (b'|', Side::Prerequisite) => {
                let backslashes = word.iter().rev().take_while(|&&byte| byte == b'\\').count();
                word.extend(std::iter::repeat_n(b'\\', backslashes + 1));
            }
            _ => {}
        }
        word.push(byte);
    }
    Ok(word)
}
