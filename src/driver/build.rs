//! Carries out a plan: compiles, links, shows the views, and writes the results.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use annotate_snippets::Level;
use rcc_view::{Folding, Request, View};

use super::options::Verbosity;
use super::output::{Content, Destination};
use super::plan::{Fate, Link, Plan};
use super::{Launcher, commands, kept, linking, print, query, remark, report, tell};
use crate::error::{Error, Result};
use crate::pipeline::{self, Compiled, Goal, Role, Source};
use crate::render::{Units, diagnostic};
use crate::views;

pub fn carry_out(mut plan: Plan) -> Result<ExitCode> {
    let start = Instant::now();
    announce(&plan)?;
    if plan.aside.verbosity == Verbosity::DryRun {
        return Ok(ExitCode::SUCCESS);
    }

    let trace_files = plan.aside.costs.trace_files(&plan.kept.bases, plan.output_files())?;
    if !write_prefix(&plan)? {
        return Ok(ExitCode::FAILURE);
    }

    // The process ends next, and the kernel frees memory faster than we could.
    let sources = if plan.kept.is_wanted() { plan.sources.clone() } else { std::mem::take(&mut plan.sources) };
    let mut compiled = ManuallyDrop::new(pipeline::compile(sources, plan.goal, &plan.options)?);
    let own_units = compiled.len();
    let mut linked = ManuallyDrop::new(linking::link(&mut plan, &mut compiled)?);
    let mut views: Vec<View> = compiled.iter_mut().flat_map(|unit| std::mem::take(&mut unit.views)).collect();
    views.extend(linked.iter_mut().flat_map(|linked| std::mem::take(&mut linked.outcome.views)));
    let units = Compiled::units(&compiled);
    let outcome = linked.as_ref().map(|linked| &linked.outcome);

    // Diagnostics follow the views, so that they are what stays on the screen.
    let link_messages = outcome.map_or(&[][..], |outcome| &outcome.messages);
    let shown = plan.dump.as_ref().map_or(Ok(()), |dump| dump.show(views, &compiled, &units, link_messages));
    report::after_build(&plan, &units, link_messages);
    shown?;

    let inputs = input_files(&compiled, plan.link.as_ref());
    write_unit_files(&plan, &compiled[..own_units], &inputs)?;
    plan.aside.costs.tell_times(&compiled, &trace_files, linked.as_ref().map(|it| it.time), &inputs)?;
    plan.aside.costs.tell_statistics(&plan.output_name(), start)?;
    if units.iter().any(|unit| unit.diagnostics.has_errors()) || outcome.is_some_and(|it| it.executable.is_none()) {
        return Ok(ExitCode::FAILURE);
    }
    if let Some(link) = &plan.link {
        plan.aside.link_map.iter().try_for_each(|path| write_map(path, link, &compiled, &units, &inputs))?;
        let foreign = link.flags.program.as_ref().map(|program| commands::run_other_linker(program, link, &compiled));
        let foreign = foreign.transpose()?.flatten();
        if let Some(executable) = outcome.map_or(&foreign, |outcome| &outcome.executable) {
            deliver(executable, &link.executable, &compiled, &inputs)?;
        }
    }
    Ok(ExitCode::SUCCESS)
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
    let maps = linking::run_linker(link, compiled, &request).views;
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

/// The user's files that the build may have read: sources, headers, objects and libraries.
pub(super) fn input_files(compiled: &[Compiled], link: Option<&Link>) -> Vec<PathBuf> {
    let mut files: Vec<_> = compiled.iter().flat_map(|unit| unit.user_files()).collect();
    files.extend(link.into_iter().flat_map(Link::user_files));
    files.sort();
    files.dedup();
    files
}
