//! `-flto`: the objects that carry IR are compiled again as one unit, which takes their place in the link.

use std::borrow::Cow;
use std::fs;

use rcc_link::notes::Notebook;

use super::options::Argument;
use super::plan::Link;
use crate::error::Result;
use crate::pipeline::{self, Compiled, Options};

/// Adds the merged unit to `compiled`, and notes in `link` which arguments it stands for. Members of archives keep their
/// own code, since only the linker knows which of them it needs.
pub fn optimize(link: &mut Link, compiled: &mut Vec<Compiled>, options: &Options) -> Result<()> {
    // `--wrap` applies to the calls between units, which merging would hide.
    let keeps_units = link.flags.program.is_some() || !link.options.wrapped.is_empty();
    if !options.carries_ir || keeps_units || compiled.iter().any(|unit| unit.output.is_none()) {
        return Ok(());
    }
    let mut objects = compiled.iter().filter_map(|unit| unit.output.as_deref());
    let mut notes = Notebook::default();
    let carried = |(position, argument): (usize, &Argument)| {
        let object = match argument {
            Argument::Source(..) => Cow::Borrowed(objects.next()?),
            Argument::LinkerFile(path) if path.is_file() => Cow::Owned(fs::read(path).ok()?),
            _ => return None,
        };
        let ir = pipeline::carried_ir(&object)?;
        notes.copy_from(&object);
        Some((position, ir))
    };
    let (positions, units): (Vec<_>, Vec<_>) = link.arguments.iter().enumerate().filter_map(carried).unzip();
    if units.len() > 1
        && let Some(mut merged) = pipeline::compile_merged(units, compiled.len(), options)?
    {
        merged.output.iter_mut().for_each(|object| notes.attach_to(object));
        compiled.push(merged);
        link.merged = positions;
    }
    Ok(())
}
