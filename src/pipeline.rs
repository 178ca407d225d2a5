//! Translation units, through every stage up to the linker.

mod compiled;
mod shortcuts;
mod task;

use std::sync::Arc;

use rcc_concat::Tokens;
use rcc_instantiate::Inlining;
use rcc_lex::PpKind;
use rcc_preprocess::{FileCache, Form};
use rcc_source::UnitId;
use rcc_view::Stage;

pub use self::compiled::Compiled;
pub(crate) use self::shortcuts::compile_merged;
pub use self::task::{Goal, Options, Role, Source};
pub(crate) use crate::backend::carried::read as carried_ir;
use crate::error::Result;
use crate::precompiled::{self, Start};
use crate::views::definitions_of;
use crate::{backend, feeding, notes, parallel};

/// What the units that are compiled together have in common.
#[derive(Clone)]
struct Job<'a> {
    goal: Goal,
    options: &'a Options,
    units: usize,
    headers: Arc<FileCache>,
}

/// Compiles the units in parallel. The results are in the order of `sources`, and the same on every run.
pub fn compile(sources: Vec<Source>, goal: Goal, options: &Options) -> Result<Vec<Compiled>> {
    let job = Job { goal, options, units: sources.len(), headers: Arc::default() };
    parallel::map(sources, |index, source| {
        let mut compiled = Compiled::new(UnitId::at(index), &source, options);
        let (started, output) = (compiled.unit.timeline.start(), compiled.translate(source, job.clone()));
        compiled.unit.timeline.end(started, "start and finish the unit", || compiled.name.clone());
        Compiled { output: output.filter(|_| !compiled.unit.diagnostics.has_errors()), ..compiled }
    })
}

impl Compiled {
    fn translate(&mut self, source: Source, Job { goal, options, units, headers }: Job) -> Option<Vec<u8>> {
        let (unit, views, request) = (&mut self.unit, &mut self.views, &options.request);

        let (form, timeline) = (source.form, unit.timeline.clone());
        if matches!(source.role, Role::Header | Role::Prefix(_)) && goal.is_code() {
            let output;
            (self.files, output) = precompiled::precompile(source, options, headers, unit);
            return output;
        }

        // Phases 1 to 4: the preprocessor decodes, splices and splits each file that it reads.
        let Start { preprocessor, checker, share, view } = precompiled::start(source, goal, options, headers, unit)?;
        match form {
            Form::Ir => return self.read_ir(preprocessor, goal, options),
            _ if !goal.reaches(Stage::Encode) => return self.only_preprocess(preprocessor, goal),
            Form::Assembly | Form::PlainAssembly => return self.assemble(preprocessor, form, goal, options),
            _ => {}
        }

        // Phases 5 to 7: the parser pulls each token through the phases before it, and calls the checker.
        let mut tokens = Tokens::new(feeding::feed(preprocessor, units, options, unit), request);
        let mut checker = rcc_parse::checker(unit, checker, &rcc_instantiate::Phase8, request);
        let parse = || rcc_parse::parse(&mut checker, &mut tokens, request);
        let grammar = goal.reaches(Stage::Compile).then(|| timeline.during("read the main file", String::new, parse));
        while tokens.next(checker.unit).kind != PpKind::End {}
        self.files = tokens.feed().files_read().to_vec();
        views.extend(tokens.finish(checker.unit));
        views.extend(grammar?);
        let options = &*options.narrowed(checker.unit);
        let request = &options.request;

        // Phase 8: the parser has called on it for classes and deductions, and now it defines what has been used.
        let inlining = if options.optimize.is_some() { Inlining::Wanted } else { Inlining::Unwanted };
        let instantiations = rcc_instantiate::instantiate(&mut checker, inlining, request);
        let (mut tree, meanings) = checker.finish(request);
        views.extend(meanings.into_iter().chain(view).chain(instantiations));
        timeline.during("look for warnings", String::new, || rcc_warn::warn(&tree, unit));
        share.iter().for_each(|share| share.apply(&mut tree));
        self.definitions = request.function.iter().flat_map(|name| definitions_of(name, &tree, unit)).collect();
        if unit.diagnostics.has_errors() || !goal.reaches(Stage::Backend) {
            return None;
        }

        // The back end: each function becomes IR and then machine code, and the unit an object file.
        let mut output = backend::from_tree(&tree, goal, options, unit)?;
        if goal == Goal::Object {
            notes::attach(&mut output.bytes, &output.origins, &tree, unit, options);
        }
        self.keep(output, goal)
    }
}
