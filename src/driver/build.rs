//! Carries out a plan: compiles, links, shows the views, and writes the results.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use annotate_snippets::Level;
use rcc_link::{Input, MemoryObject};
use rcc_view::{Folding, Request, View};

use super::options::{Argument, Verbosity};
use super::output::{Content, Destination};
use super::plan::{Fate, Link, Plan};
use super::{Launcher, commands, kept, link_time, print, query, remark, report, tell};
use crate::error::{Error, Result};
use crate::pipeline::{self, Compiled, Goal, Role, Source};
use crate::render::{Units, diagnostic};
use crate::{roster, views};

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
    let shown = plan.dump.as_ref().map_or(Ok(()), |dump| dump.show(views, &compiled, &units, link_messages));
    report::after_build(&plan, &units, link_messages);
    shown?;

    let inputs = input_files(&compiled, link);
    write_unit_files(&plan, &compiled[..own_units], &inputs)?;
    plan.aside.costs.tell_times(&compiled, &plan.kept.bases, linking, &inputs)?;
    plan.aside.costs.tell_statistics(&plan.output_name(), start)?;
    if let Some(link) = link.filter(|_| !has_failed) {
        plan.aside.link_map.iter().try_for_each(|path| write_map(path, link, &compiled, &units, &inputs))?;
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

fn write_unit_files(plan: &Plan, compiled: &[Compiled], inputs: &[PathBuf]) -> Result<()> {
    plan.rules.iter().try_for_each(|rules| rules.write(compiled, inputs))?;
    plan.kept.write(&plan.sources, compiled, &plan.options, inputs)?;
    let outputs = plan.outputs.iter().zip(compiled).filter_map(|(place, unit)| Some((place, unit.output.as_ref()?)));
    outputs.into_iter().try_for_each(|((destination, content), output)| destination.write(*content, output, inputs))
}

/// `-Wl,-Map`: links once more, since only now is every row wanted.
fn write_map(path: &Path, link: &Link, compiled: &[Compiled], units: &Units, inputs: &[PathBuf]) -> Result<()> {
    let request =
        Request { views: views::select("map", |_| Ok(()))?, folding: Folding::Unfolded, ..Request::default() };
    let maps = run_linker(link, compiled, &request).views;
    maps.iter().try_for_each(|map| kept::write_text(map, &Destination::named(path), units, inputs))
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

/// The user's files that the build may have read: sources, headers, objects and libraries.
pub(super) fn input_files(compiled: &[Compiled], link: Option<&Link>) -> Vec<PathBuf> {
    let mut files: Vec<_> = compiled.iter().flat_map(|unit| unit.user_files()).collect();
    files.extend(link.into_iter().flat_map(Link::user_files));
    files.sort();
    files.dedup();
    files
}
