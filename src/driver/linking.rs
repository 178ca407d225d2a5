//! From compiled units to the result of rcc's own linker.

use std::time::{Duration, Instant};

use rcc_link::{Input, MemoryObject, Outcome};
use rcc_view::Request;

use super::link_time;
use super::options::Argument;
use super::plan::{Link, Plan};
use crate::error::Result;
use crate::pipeline::Compiled;

pub struct Linked {
    pub outcome: Outcome,
    pub time: Duration,
}

/// `None` if the plan stops short of linking or names another linker, or a unit has an error. Under `-flto`, `compiled`
/// gains the merged unit.
pub fn link(plan: &mut Plan, compiled: &mut Vec<Compiled>) -> Result<Option<Linked>> {
    let Some(link) = &mut plan.link else { return Ok(None) };
    link_time::optimize(link, compiled, &plan.options)?;
    if link.flags.program.is_some() || compiled.iter().any(|it| it.unit.diagnostics.has_errors()) {
        return Ok(None);
    }
    let start = Instant::now();
    let outcome = run_linker(link, compiled, &plan.options.request);
    Ok(Some(Linked { outcome, time: start.elapsed() }))
}

/// The objects go to the linker in memory, each in its source file's place on the command line.
pub fn run_linker(link: &Link, compiled: &[Compiled], request: &Request) -> Outcome {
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
