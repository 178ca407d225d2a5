//! Translation units, through every stage up to the linker.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rcc_concat::Tokens;
use rcc_diagnostics::Policy;
use rcc_diagnostics::limits::Limits;
use rcc_dialect::{Dialect, Flavour, InlineRules, Language, Library, Standard};
use rcc_emit::{Allocation, Origins};
use rcc_instantiate::Inlining;
use rcc_ir::Whole;
use rcc_lex::PpKind;
use rcc_preprocess::{Boundary, FileCache, FileRead, Form, Input, Output, Preprocessor};
use rcc_source::{Origin, Provenance, UnitId};
use rcc_unit::{Timeline, Unit};
use rcc_view::{Request, Stage, View};

pub(crate) use crate::backend::carried::read as carried_ir;
use crate::error::Result;
use crate::precompiled::{self, Start};
use crate::views::{Place, Trail, definitions_of};
use crate::{backend, feeding, notes, parallel};

/// A unit's main file.
#[derive(Clone, Debug)]
pub struct Source {
    pub input: Input,
    pub form: Form,
    pub language: Language,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Unit,
    /// It is precompiled, if the goal is to write something.
    Header,
    /// So is this file, as far as the boundary.
    Prefix(Boundary),
    /// A precompiled header, which gives the object that its users share.
    Precompiled,
}

/// How far a unit goes, and what its output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// No output: only the diagnostics and the views up to this stage.
    Through(Stage),
    Preprocessed(Output),
    /// The IR as text, after the optimizer if that runs.
    Ir,
    Assembly,
    Object,
}

/// What all the units of a build share. By default no folder is searched for the system's headers.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// That of the C units.
    pub dialect: Dialect,
    /// What the C++ units have in place of its edition, if not `gnu++17`.
    pub cxx_edition: Option<(Standard, Flavour)>,
    pub limits: Limits,
    pub warnings: Policy,
    pub preprocess: rcc_preprocess::Options,
    pub precompiled: precompiled::Options,
    pub lower: rcc_lower::Options,
    /// `None` for `-O0`.
    pub optimize: Option<rcc_optimize::Options>,
    /// `-flto`: optimized objects carry their IR beside their code.
    pub carries_ir: bool,
    pub backend: rcc_emit::Options,
    /// `-g`
    pub debug: Option<rcc_debug::Options>,
    pub request: Request,
    /// `--follow`: the views may leave out what comes from none of these, if there are any.
    pub followed: Vec<Place>,
    /// Each unit keeps a [`Timeline`], with an event for each piece of work that takes this long.
    pub shortest_event: Option<Duration>,
}

/// What has become of one unit.
pub struct Compiled {
    /// That of its main file.
    pub name: String,
    /// Its files, names and diagnostics.
    pub unit: Unit,
    /// What the [`Goal`] asks for. `None` after an error.
    pub output: Option<Vec<u8>>,
    /// Those requested, as far as the unit got.
    pub views: Vec<View>,
    /// Those of the functions that the request names.
    pub definitions: Vec<Origin>,
    /// The files that were read for it, each once, with the main file first.
    pub files: Vec<FileRead>,
    origins: Origins,
}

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

/// Compiles the IR that several objects carry as one unit, which gets the number `index`. `None` if two of them define the
/// same symbol.
pub(crate) fn compile_merged(
    units: Vec<(Whole, Library)>,
    index: usize,
    options: &Options,
) -> Result<Option<Compiled>> {
    let library =
        if units.iter().all(|&(_, it)| it == Library::Standard) { Library::Standard } else { Library::Unknown };
    let optimize = Some(rcc_optimize::Options { library, ..options.optimize.clone().unwrap_or_default() });
    let mut options = Options { optimize, carries_ir: false, ..options.clone() };
    options.backend.codegen.allocation = Allocation::Global;
    let merged = rcc_ir::merge(units.into_iter().map(|(whole, _)| whole).collect());
    let compiled = parallel::map(merged.into_iter().collect(), |_, whole| {
        let mut compiled = Compiled::new(UnitId::at(index), &Source::text("<link time>", ""), &options);
        let output = backend::from_ir(whole, Goal::Object, &options, &mut compiled.unit);
        Compiled { output: output.and_then(|output| compiled.keep(output, Goal::Object)), ..compiled }
    });
    Ok(compiled?.pop())
}

impl Compiled {
    fn translate(&mut self, source: Source, Job { goal, options, units, headers }: Job) -> Option<Vec<u8>> {
        let (unit, views, request) = (&mut self.unit, &mut self.views, &options.request);

        let (form, timeline) = (source.form, unit.timeline.clone());
        if matches!(source.role, Role::Header | Role::Prefix(_))
            && matches!(goal, Goal::Ir | Goal::Assembly | Goal::Object)
        {
            let output;
            (self.files, output) = precompiled::precompile(source, options, headers, unit);
            return output;
        }

        // Phases 1 to 4: the preprocessor decodes, splices and splits each file that it reads.
        let Start { mut preprocessor, checker, share, view } =
            precompiled::start(source, goal, options, headers, unit)?;
        if matches!(form, Form::Assembly | Form::PlainAssembly) && goal.reaches(Stage::Encode) {
            return self.assemble(preprocessor, form, goal, options);
        }
        if form == Form::Ir {
            return self.read_ir(preprocessor, goal, options);
        }
        if !goal.reaches(Stage::Encode) {
            let text = drain(&mut preprocessor, goal, unit);
            self.files = preprocessor.files_read().to_vec();
            views.extend(preprocessor.finish(unit));
            return text;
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
            notes::attach(&mut output.bytes, &output.origins, &tree, unit, &options.preprocess);
        }
        self.keep(output, goal)
    }

    /// A file of assembly goes from phase 4, or from no phase at all, straight to the assembler.
    fn assemble(
        &mut self,
        mut preprocessor: Preprocessor,
        form: Form,
        goal: Goal,
        options: &Options,
    ) -> Option<Vec<u8>> {
        let unit = &mut self.unit;
        let statements = if form == Form::Assembly {
            let mut lines = rcc_assemble::Lines::default();
            for (line, span) in preprocessor.lines(unit) {
                lines.start_line(span);
                lines.text += line;
            }
            lines.statements()
        } else {
            let file = unit.sources.files().rows().first()?;
            rcc_assemble::statements(file.text.physical(), |bytes| file.span_of_physical(bytes))
        };
        self.files = preprocessor.files_read().to_vec();
        self.views.extend(preprocessor.finish(unit));
        if unit.diagnostics.has_errors() {
            return None;
        }
        let output = rcc_emit::assemble(
            &statements,
            &options.preprocess.folders.user,
            &options.backend,
            unit,
            &options.request,
        )?;
        self.keep(output, goal)
    }

    /// A file of IR is only opened and decoded, and goes straight to the back end.
    fn read_ir(&mut self, preprocessor: Preprocessor, goal: Goal, options: &Options) -> Option<Vec<u8>> {
        let unit = &mut self.unit;
        self.files = preprocessor.files_read().to_vec();
        self.views.extend(preprocessor.finish(unit));
        let file = unit.sources.files().rows().first()?;
        let whole = rcc_ir::read(
            file.text.physical(),
            &|bytes| file.span_of_physical(bytes),
            options.lower.code_model,
            &mut unit.names,
        );
        let whole = whole.map_err(|error| unit.report(error)).ok().filter(|_| goal.reaches(Stage::Backend))?;
        let is_named = |own: &str| options.request.function.as_ref().is_some_and(|name| name.to_string() == own);
        let named = whole.functions.iter().filter(|it| is_named(&it.name));
        self.definitions = named.map(|it| Origin { unit: unit.id, span: it.span }).collect();
        let output = backend::from_ir(whole, goal, options, unit)?;
        self.keep(output, goal)
    }

    fn keep(&mut self, output: rcc_emit::Output, goal: Goal) -> Option<Vec<u8>> {
        output.warnings.into_iter().for_each(|warning| self.unit.report(warning));
        self.views.extend(output.views);
        self.origins = output.origins;
        self.files.extend(output.files_read.into_iter().map(|path| FileRead { path, provenance: Provenance::User }));
        matches!(goal, Goal::Ir | Goal::Assembly | Goal::Object).then_some(output.bytes)
    }

    fn new(id: UnitId, source: &Source, options: &Options) -> Compiled {
        let unit = Unit {
            limits: options.limits,
            timeline: options.shortest_event.map(Timeline::recording).unwrap_or_default(),
            ..Unit::new(id, options.dialect_of(source.language), options.warnings.clone())
        };
        Compiled {
            name: source.name(),
            unit,
            output: None,
            views: Vec::new(),
            definitions: Vec::new(),
            files: Vec::new(),
            origins: Origins::default(),
        }
    }

    /// The files that were read for it, apart from the system's.
    pub fn user_files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().filter(|file| file.provenance == Provenance::User).map(|file| file.path.clone())
    }

    /// Where a byte of the object file comes from, for the linker's views and errors.
    pub fn origin_of(&self, section: usize, offset: u64) -> Option<Origin> {
        self.origins.span_at(section, offset).map(|span| Origin { unit: self.unit.id, span })
    }
}

/// Runs the preprocessor to its end with no parser behind it, and gives the text if that is the goal.
fn drain(preprocessor: &mut Preprocessor, goal: Goal, unit: &mut Unit) -> Option<Vec<u8>> {
    let Goal::Preprocessed(output) = goal else {
        while preprocessor.next(unit).kind != PpKind::End {}
        return None;
    };
    let mut text = Vec::new();
    preprocessor.print(output, &mut text, unit).expect("writing to memory cannot fail");
    Some(text)
}

impl Options {
    /// With the region that `--follow` leads to in `unit`, which has been read to its end.
    fn narrowed(&self, unit: &Unit) -> Cow<'_, Options> {
        let mut options = Cow::Borrowed(self);
        if !self.followed.is_empty() {
            options.to_mut().request.region = Some(Trail::new(&self.followed, &unit.sources).region());
        }
        options
    }

    fn dialect_of(&self, language: Language) -> Dialect {
        if language == Language::C {
            return self.dialect;
        }
        let (standard, flavour) = self.cxx_edition.unwrap_or((Standard::Cxx17, Flavour::Gnu));
        Dialect { standard, flavour, inline_rules: InlineRules::C99, ..self.dialect }
    }
}

impl Goal {
    pub(crate) fn reaches(self, stage: Stage) -> bool {
        match self {
            Goal::Through(last) => stage <= last,
            Goal::Preprocessed(_) => stage <= Stage::Preprocess,
            Goal::Ir | Goal::Assembly | Goal::Object => stage <= Stage::Backend,
        }
    }
}

impl Source {
    pub fn name(&self) -> String {
        match &self.input {
            Input::Path(path) => path.display().to_string(),
            Input::Bytes { name, .. } => name.clone(),
        }
    }

    /// C source that a program holds in memory.
    pub fn text(name: &str, text: &str) -> Source {
        Source {
            input: Input::Bytes { name: name.into(), bytes: text.into() },
            form: Form::Source,
            language: Language::C,
            role: Role::Unit,
        }
    }
}
