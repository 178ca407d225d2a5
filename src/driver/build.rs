//! Carries out a plan: compiles, links, shows the views, and writes the results.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use annotate_snippets::Level;
use rcc_link::{Input, MemoryObject};
use rcc_unit::Unit;
use rcc_view::{Folding, Request, Stage, View};

use super::dump::Dump;
use super::options::{Argument, DiagnosticFormat, Verbosity};
use super::output::{Content, Destination};
use super::plan::{Fate, Link, Plan};
use super::{Launcher, commands, kept, link_time, print, query, remark, tell};
use crate::error::{Error, Result};
use crate::pipeline::{self, Compiled, Goal, Role, Source};
use crate::render::{Units, diagnostic, listing};
use crate::roster;
use crate::system::System;
use crate::views::{self, Focus, Function};

pub fn carry_out(mut plan: Plan) -> Result<ExitCode> {
    let start = Instant::now();
    announce(&plan)?;
    if plan.aside.verbosity == Verbosity::DryRun {
        return Ok(ExitCode::SUCCESS);
    }

    if !write_prefix(&plan)? {
        return Ok(ExitCode::FAILURE);
    }

    // The process ends next, and the kernel frees memory faster than we could.
    let sources = if plan.kept.is_wanted() { plan.sources.clone() } else { std::mem::take(&mut plan.sources) };
    let mut compiled = ManuallyDrop::new(pipeline::compile(sources, plan.goal, &plan.options)?);
    let own_units = compiled.len();
    if plan.link.is_some() && own_units > 1 {
        roster::compare_inline_functions(&mut compiled);
    }
    plan.link.iter_mut().try_for_each(|link| link_time::optimize(link, &mut compiled, &plan.options))?;
    let mut views: Vec<View> = compiled.iter_mut().flat_map(|unit| std::mem::take(&mut unit.views)).collect();
    let units: Units = compiled.iter().map(|compiled| (compiled.name.as_str(), &compiled.unit)).collect();
    let mut has_failed = units.iter().any(|unit| unit.diagnostics.has_errors());

    let link = plan.link.as_ref().filter(|_| !has_failed);
    let own_link = link.filter(|link| link.flags.program.is_none());
    let linking = Instant::now();
    let mut linked = ManuallyDrop::new(own_link.map(|link| run_linker(link, &compiled, &plan.options.request)));
    let linking = own_link.map(|_| linking.elapsed());
    views.extend(linked.iter_mut().flat_map(|linked| std::mem::take(&mut linked.views)));
    linked.iter_mut().flat_map(|linked| &mut linked.messages).for_each(|it| roster::name_key_function(it, &compiled));
    has_failed |= linked.as_ref().is_some_and(|linked| linked.executable.is_none());

    // Diagnostics follow the views, so that they are what stays on the screen.
    let link_messages = linked.as_ref().map_or(&[][..], |linked| &linked.messages);
    let shown = plan.dump.as_ref().map_or(Ok(()), |dump| show(dump, views, &compiled, &units, link_messages));
    units.iter().filter(|_| plan.aside.lists_headers).for_each(|unit| tell(|_| header_tree(unit)));
    match plan.aside.diagnostic_format {
        DiagnosticFormat::Quoting => report(&units, link_messages, &plan.system),
        DiagnosticFormat::Lines => tell(|_| listing::lines(&listing::entries(&units, link_messages))),
        DiagnosticFormat::Json => tell(|_| listing::json(&listing::entries(&units, link_messages))),
    }
    shown?;

    let inputs = input_files(&compiled, link);
    write_unit_files(&plan, &compiled[..own_units], &inputs)?;
    plan.aside.costs.tell_times(&compiled, &plan.kept.bases, linking, &inputs)?;
    plan.aside.costs.tell_statistics(&plan.output_name(), start)?;
    if let Some(link) = link.filter(|_| !has_failed) {
        if let Some(path) = &plan.aside.link_map {
            let request =
                Request { views: views::select("map", |_| Ok(()))?, folding: Folding::Unfolded, function: None };
            let maps = run_linker(link, &compiled, &request).views;
            maps.iter().try_for_each(|map| kept::write_text(map, &Destination::named(path), &units, &inputs))?;
        }
        let foreign = link.flags.program.as_ref().map(|program| commands::run_other_linker(program, link, &compiled));
        let foreign = foreign.transpose()?.flatten();
        if let Some(executable) = linked.as_ref().map_or(&foreign, |linked| &linked.executable) {
            deliver(executable, &link.executable, &compiled, &inputs)?;
        }
    }
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// `/Yc`. False after an error. Any warnings will come again with the whole file.
fn write_prefix(plan: &Plan) -> Result<bool> {
    let (Some((boundary, path)), [source]) = (&plan.aside.prefix, &plan.sources[..]) else { return Ok(true) };
    let prefix = Source { role: Role::Prefix(boundary.clone()), ..source.clone() };
    let compiled = pipeline::compile(vec![prefix], Goal::Object, &plan.options)?;
    match &compiled[0].output {
        Some(bytes) => Destination::named(path).write(Content::Precompiled, bytes, &input_files(&compiled, None))?,
        None => tell(|colour| diagnostic::of_unit(&compiled[0].unit, colour)),
    }
    Ok(compiled[0].output.is_some())
}

fn announce(plan: &Plan) -> Result<()> {
    plan.warnings.iter().for_each(|warning| remark(Level::WARNING, warning));
    if plan.aside.verbosity > Verbosity::Quiet {
        tell(|_| query::version() + &commands::description(plan));
    }
    if plan.aside.shows_linker_version {
        print(&query::linker_version())?;
    }
    Ok(())
}

/// `-H`: a line for each header that was entered, with a dot for each level.
fn header_tree(unit: &Unit) -> String {
    let headers = unit.sources.files().rows().iter().filter(|file| file.included_at.is_some());
    headers
        .map(|file| ".".repeat(unit.sources.include_chain(file.start).count()) + &commands::line([&*file.name]))
        .collect()
}

fn write_unit_files(plan: &Plan, compiled: &[Compiled], inputs: &[PathBuf]) -> Result<()> {
    plan.rules.iter().try_for_each(|rules| rules.write(compiled, inputs))?;
    plan.kept.write(&plan.sources, compiled, &plan.options, inputs)?;
    let outputs = plan.outputs.iter().zip(compiled).filter_map(|(place, unit)| Some((place, unit.output.as_ref()?)));
    outputs.into_iter().try_for_each(|((destination, content), output)| destination.write(*content, output, inputs))
}

fn deliver(executable: &[u8], fate: &Fate, compiled: &[Compiled], inputs: &[PathBuf]) -> Result<()> {
    match fate {
        Fate::Written(destination) => destination.write(Content::Executable, executable, inputs),
        Fate::Run(arguments) => {
            let source = compiled.first().map(|first| first.name.as_str());
            let Err(error) = Launcher::new(executable, source, arguments).and_then(Launcher::become_program);
            Err(Error::new(format!("cannot run the program: {error}")))
        }
        Fate::Dropped => Ok(()),
    }
}

/// The objects go to the linker in memory, each in its source file's place on the command line.
pub(super) fn run_linker(link: &Link, compiled: &[Compiled], request: &Request) -> rcc_link::Outcome {
    let origins: Vec<_> = compiled.iter().map(|unit| |section, offset| unit.origin_of(section, offset)).collect();
    let mut objects = compiled.iter().zip(&origins).filter_map(|(unit, origins)| {
        Some(MemoryObject { name: &unit.name, bytes: unit.output.as_ref()?, origins: Some(origins) })
    });
    let mut merged = if link.merged.is_empty() { None } else { objects.next_back() };
    let program = link.arguments.iter().enumerate().filter_map(|(position, argument)| match argument {
        _ if link.merged.binary_search(&position).is_ok() => {
            _ = matches!(argument, Argument::Source(..)).then(|| objects.next());
            merged.take().map(Input::Object)
        }
        Argument::Source(..) => objects.next().map(Input::Object),
        Argument::LinkerFile(path) => Some(Input::File(path.clone())),
        Argument::Library(name) => Some(Input::Library(name.clone())),
        Argument::Switch(switch) => Some(Input::Switch(*switch)),
        Argument::LinkerWord(_) => None,
    });
    let [before, after] = link.surroundings();
    let inputs = [before, program.collect(), after].concat();
    rcc_link::link(&inputs, &link.options, request)
}

fn show(dump: &Dump, views: Vec<View>, compiled: &[Compiled], units: &Units, said: &[rcc_link::Message]) -> Result<()> {
    let definitions = compiled.iter().filter_map(|unit| unit.function).collect();
    let function = dump.request.function.clone().map(|name| Focus::Function(Function { name, definitions }));
    let places = (!dump.places.is_empty()).then(|| Focus::Places(dump.places.clone()));
    let foci: Vec<Focus> = function.into_iter().chain(places).collect();
    // After an error, the function or the file may just not have been reached.
    if !units.iter().any(|unit| unit.diagnostics.has_errors()) {
        foci.iter().try_for_each(|focus| focus.check(units))?;
    }
    dump.show(views, &foci, units, said)
}

fn report(units: &Units, link_messages: &[rcc_link::Message], system: &System) {
    for unit in units.iter().filter(|unit| !unit.diagnostics.shown().is_empty()) {
        tell(|colour| diagnostic::of_unit(unit, colour));
    }
    if !link_messages.is_empty() {
        tell(|colour| {
            link_messages.iter().map(|it| diagnostic::of_link(it, units, colour)).collect::<Vec<_>>().join("\n")
        });
    }
    let has_stopped_early = |unit: &&Unit| {
        unit.diagnostics.has_stopped()
            && unit.diagnostics.shown().last().is_some_and(|it| it.kind.stage == Stage::Preprocess)
    };
    let check_headers = |unit: &Unit| {
        system.check_headers().and_then(|()| if unit.dialect.is_cxx() { system.check_cxx_headers() } else { Ok(()) })
    };
    if let Err(missing) = units.iter().filter(has_stopped_early).try_for_each(check_headers) {
        remark(Level::NOTE, &missing);
    }
}

/// The user's files that the build may have read: sources, headers, objects and libraries.
pub(super) fn input_files(compiled: &[Compiled], link: Option<&Link>) -> Vec<PathBuf> {
    let mut files: Vec<_> = compiled.iter().flat_map(|unit| unit.user_files()).collect();
    files.extend(link.into_iter().flat_map(Link::user_files));
    files.sort();
    files.dedup();
    files
}
