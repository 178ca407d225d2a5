//! Making a precompiled header.

use std::sync::Arc;
use std::time::SystemTime;

use rcc_concat::Tokens;
use rcc_parse::Checker;
use rcc_preprocess::{FileCache, FileRead, Input, Preprocessor, Purpose};
use rcc_source::Span;
use rcc_unit::Unit;
use rcc_view::Request;

use super::UNUSABLE;
use super::container::{Parts, encode};
use super::disk::Disk;
use super::manifest::Manifest;
use super::refusal::Refusal;
use super::settings::{macros, settings};
use super::sharing::Sharing;
use crate::pipeline::{Options, Role, Source};

/// Runs phases 1 to 7 on a header, or on the start of a main file. Gives the files that it read, and unless there is an
/// error the result.
pub fn precompile(
    source: Source,
    options: &Options,
    headers: Arc<FileCache>,
    unit: &mut Unit,
) -> (Vec<FileRead>, Option<Vec<u8>>) {
    let (start, request, mut preprocess) = (SystemTime::now(), Request::default(), options.preprocess.clone());
    preprocess.purpose = Purpose::Precompiling;
    let preprocessor = match (&source.role, source.input) {
        (Role::Prefix(boundary), input) => {
            preprocess.precompiled_includes.clone_from(&preprocess.forced_includes);
            Preprocessor::up_to(boundary, input, &preprocess, headers, unit)
        }
        // A header means something else as a main file, where `#pragma once` and `#include_next` make no sense.
        (_, Input::Path(path)) if path.is_file() => {
            preprocess.forced_includes.push(path);
            let nothing = Input::Bytes { name: "<precompiled>".into(), bytes: Vec::new() };
            Preprocessor::new(nothing, &preprocess, headers, &request, unit)
        }
        (_, input) => Preprocessor::new(input, &preprocess, headers, &request, unit),
    };
    let mut tokens = Tokens::new(preprocessor, &request);
    let mut checker = rcc_parse::checker(unit, None, &rcc_instantiate::Phase8, &request);
    rcc_parse::parse(&mut checker, &mut tokens, &request);
    if options.precompiled.instantiates {
        checker.meet_demands_early();
    }
    let preprocessor = tokens.feed().preprocessor().expect("it was given no other thread");
    let files = preprocessor.files_read().to_vec();
    if checker.unit.diagnostics.has_errors() {
        return (files, None);
    }
    let timeline = checker.unit.timeline.clone();
    let write = || write(checker, preprocessor, &preprocess, &options.precompiled, start);
    let written = timeline.during("write a precompiled header", String::new, write);
    let refuse = |why| unit.report(UNUSABLE.at(Span::NONE, format!("cannot precompile the header: {why}")));
    (files, written.map_err(refuse).ok())
}

fn write(
    mut checker: Checker,
    preprocessor: &Preprocessor,
    preprocess: &rcc_preprocess::Options,
    options: &super::Options,
    start: SystemTime,
) -> Result<Vec<u8>, Refusal> {
    let sharing = Sharing::choose(&mut checker, options);
    let unit = &*checker.unit;
    let main = unit.main_file.map(|main| &unit.sources[main]);
    // The rest of a main file may change freely.
    let read = preprocessor.files_read().iter().map(|file| file.path.as_path());
    let headers: Vec<_> = read.filter(|path| main.is_none_or(|main| path.to_string_lossy() != *main.name)).collect();
    let mut disk = Disk::survey(&headers, preprocessor.probes(), start)?;
    if options.omits_times {
        disk.forget_times();
    }
    let manifest = encode(&Manifest {
        dialect: unit.dialect,
        folder: std::env::current_dir().map_err(Refusal::Unreadable)?,
        includes: preprocess.forced_includes.clone(),
        prefix: main.map_or("", |main| main.text.logical().trim_end()).into(),
        settings: settings(unit.dialect, preprocess),
        macros: macros(preprocess),
        disk,
        sharing,
    })?;
    let surroundings = encode(&(&unit.names, &unit.sources, preprocessor.suspend(), unit.diagnostics.pragmas()))?;
    Ok(Parts { manifest, surroundings, checker: encode(&checker.suspend())? }.join())
}
