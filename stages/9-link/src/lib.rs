//! Phase 9: the linker.
//!
//! Takes object files, archives, shared libraries and linker scripts for x86-64, and gives the bytes of a program
//! or a shared library. It knows nothing of C.
//!
//! The same inputs always give the same bytes. A file that is damaged, or that asks for something this linker lacks,
//! gives an error that names it.

mod command;
mod input;
mod message;
pub mod notes;
mod output;
mod program;
mod relocate;
mod resolve;
mod symbol;
mod views;

use rcc_diagnostics::Severity;
use rcc_view::{Request, View};

pub use command::{
    Assignment, Binding, Exports, Input, Loader, MemoryObject, Options, Origins, OwnSymbols, Product, Strip, Switch,
    Tolerance,
};
pub use message::{Message, Site};
pub use views::VIEWS;

use crate::input::storage::Storage;
use crate::message::Fallible;
use crate::output::sections::Outputs;
use crate::output::{Linked, boundary, constructors, copies, thread_lookup, unwind};
use crate::relocate::scan::Scan;
use crate::resolve::history::History;
use crate::resolve::{Resolver, inline, scope, undefined, unused};

pub struct Outcome {
    /// The file's bytes; `None` after an error.
    pub executable: Option<Vec<u8>>,
    pub messages: Vec<Message>,
    /// Those requested, as far as the link got.
    pub views: Vec<View>,
}

/// Links `inputs` into the [`Product`] that `options` ask for.
pub fn link(inputs: &[Input], options: &Options, request: &Request) -> Outcome {
    let storage = Storage::default();
    let history = if request.wants(&views::LINK) { History::recording() } else { History::ignored() };
    let mut resolver = Resolver::new(options, &storage, history);
    let mut views = Vec::new();
    let executable = build(&mut resolver, inputs, |linked| views = views::of_executable(linked, request));
    let Resolver { program, history, errors: mut messages, .. } = resolver;
    let executable = executable.unwrap_or_else(|fatal| {
        messages.push(*fatal);
        None
    });
    views.splice(..0, history.steps().map(|steps| views::link(steps, &program, request.folding)));
    messages.splice(..0, inline::compare(&program, options));
    let is_sound = messages.iter().all(|it| it.diagnostic.severity == Severity::Warning);
    Outcome { executable: executable.filter(|_| is_sound), messages, views }
}

/// Gives `None` if errors were reported before there was a layout to `inspect`.
fn build<'a>(
    resolver: &mut Resolver<'a>,
    inputs: &[Input<'a>],
    inspect: impl FnOnce(&Linked),
) -> Fallible<Option<Vec<u8>>> {
    let (options, storage) = (resolver.options, resolver.storage);

    // Which objects are in the program, and which definition does each name stand for?
    let wanted = options.entry().into_iter().chain(options.wanted.iter().map(String::as_str));
    resolver.reserve_assigned();
    resolver.resolve(wanted.map(str::as_bytes), inputs)?;
    resolver.define_assigned()?;
    let dependencies = resolver.open_dependencies();
    let Resolver { program, history, errors, .. } = resolver;
    if options.loader == Loader::None {
        thread_lookup::provide(program);
    }

    // Which symbols can be seen from outside, and which sections are needed?
    scope::decide(program, options, storage)?;
    if options.drops_unused_sections {
        unused::drop_sections(program, options, history);
    }

    // Which sections go together?
    let mut outputs = Outputs::gather(program, options);
    constructors::order(program, &mut outputs, storage);
    let frames = unwind::join(program, &outputs, storage)?;
    boundary::define(program, &outputs, options, history);

    // What must be left to the loader?
    let Scan { mut indirections, to_copy, missing, .. } = Scan::run(program, &outputs, errors);
    errors.extend(undefined::report(program, missing, dependencies, options));
    if !errors.is_empty() {
        return Ok(None);
    }
    indirections.copies = copies::allocate(program, &mut outputs, &to_copy)?;

    // Where does everything go, and so what does each relocation come to?
    let linked = Linked::lay_out(program, outputs, frames, indirections, options)?;
    inspect(&linked);
    Ok(Some(linked.write(errors)))
}
