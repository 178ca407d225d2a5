//! Decides what to compile, how far, and where each result goes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rcc_dialect::{InlineRules, Standard};
use rcc_ir::{CodeModel, Protector};
use rcc_link::{Loader, Product as Linked};
use rcc_preprocess::{Form, Input, MacroOption, OwnHeaders, PicLevel};
use rcc_view::Stage;

use super::dependencies::Rules;
use super::dump::Dump;
use super::kept::Kept;
use super::language::Language;
use super::options::{Argument, Aside, LinkerFlags, Options, Product};
use super::output::{Content, Destination};
use super::unused;
use crate::error::{Error, Result};
use crate::pipeline::{self, Goal, Role, Source};
use crate::system::{Runtime, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Build,
    /// `rcc run`
    Run,
}

pub struct Plan {
    pub sources: Vec<Source>,
    pub goal: Goal,
    pub options: pipeline::Options,
    /// One for each source, or none if no unit's own result is written.
    pub outputs: Vec<(Destination, Content)>,
    pub system: System,
    pub link: Option<Link>,
    pub dump: Option<Dump>,
    pub rules: Option<Rules>,
    pub kept: Kept,
    pub aside: Aside,
    /// What the command line asks for in vain.
    pub warnings: Vec<Error>,
}

pub struct Link {
    pub arguments: Vec<Argument>,
    pub options: rcc_link::Options,
    pub flags: LinkerFlags,
    runtime: Runtime,
    pub executable: Fate,
    /// Under `-flto`, the positions of the arguments that the last unit stands for.
    pub merged: Vec<usize>,
}

/// What becomes of the executable.
pub enum Fate {
    Written(Destination),
    Run(Vec<OsString>),
    /// It is made only for its views.
    Dropped,
}

impl Plan {
    pub fn new(mut options: Options, mode: Mode) -> Result<Plan> {
        check_arguments(&options, mode)?;
        options.system.check()?;
        // Headers alone leave nothing to link, so they need no `-c`.
        let is_header = |argument: &Argument| matches!(argument, Argument::Source(_, language) if language.is_header());
        if mode == Mode::Build && options.arguments.iter().all(is_header) {
            options.product = options.product.min(Product::Objects);
        }
        let dump = Dump::new(&options.own, last_stage_of(options.product))?;
        if let (Some(dump), Some(output)) = (&dump, &options.output) {
            dump.check_output(output)?;
        }
        let only_dumps = dump.as_ref().filter(|_| options.output.is_none() && mode == Mode::Build);
        let last_stage = only_dumps.map_or(last_stage_of(options.product), Dump::last_stage);
        check_linker_files(&options, mode, dump.as_ref())?;
        let goal = match options.product {
            _ if last_stage == Stage::Link => Goal::Object,
            _ if only_dumps.is_some() => Goal::Through(last_stage),
            Product::Preprocessed => Goal::Preprocessed(options.preprocessed),
            Product::Nothing => Goal::Through(last_stage),
            Product::Ir => Goal::Ir,
            Product::Assembly => Goal::Assembly,
            Product::Objects | Product::Executable => Goal::Object,
        };
        let outputs = if only_dumps.is_some() || options.aside.dependencies.is_result {
            Vec::new()
        } else {
            unit_outputs(&options)?
        };
        let executable = match mode {
            Mode::Run => Fate::Run(options.program_arguments.take().unwrap_or_default()),
            Mode::Build if only_dumps.is_some() => Fate::Dropped,
            Mode::Build => Fate::Written(Destination::named(options.output.as_deref().unwrap_or("a.out".as_ref()))),
        };
        Ok(Plan {
            sources: sources_of(&options, goal)?,
            goal,
            outputs,
            rules: Rules::new(&options, source_files(&options).map(|(path, _)| path))?,
            kept: Kept::new(&options, source_files(&options).map(|(path, _)| path))?,
            aside: options.aside.clone(),
            warnings: [
                options.optimization.remarks.clone(),
                options.unknown_warnings(),
                unused::warnings(&options, last_stage),
            ]
            .concat(),
            options: compile_options(&options, dump.as_ref())?,
            system: options.system.clone(),
            link: (last_stage == Stage::Link).then(|| Link::new(options, executable)).transpose()?,
            dump,
        })
    }

    /// That of the last file that it writes.
    pub fn output_name(&self) -> String {
        match (self.link.as_ref().map(|link| &link.executable), self.outputs.last()) {
            (Some(Fate::Written(Destination::File(path))), _) | (_, Some((Destination::File(path), _))) => {
                path.display().to_string()
            }
            _ => "-".into(),
        }
    }
}

impl Link {
    fn new(options: Options, executable: Fate) -> Result<Link> {
        let Options { mut arguments, link, linker: mut flags, uses_threads, system, .. } = options;
        for list in [&mut arguments, &mut flags.as_typed] {
            list.extend(uses_threads.then(|| Argument::Library("pthread".into())));
        }
        let runtime = system.runtime()?;
        let program_folder = match &executable {
            Fate::Written(destination) => destination.folder(),
            Fate::Run(_) | Fate::Dropped => PathBuf::new(),
        };
        let (system_folders, system_root) = (runtime.library_folders(), system.root);
        let options = rcc_link::Options { system_folders, system_root, program_folder, ..link };
        Ok(Link { arguments, options, flags, runtime, executable, merged: Vec::new() })
    }

    /// What comes before the user's inputs, and what after them.
    pub fn surroundings(&self) -> [Vec<rcc_link::Input<'static>>; 2] {
        self.runtime.surroundings(self.flags.runtime, &self.options)
    }

    /// The files that the command line names for the linker, and those in `-L` folders that its `-l` flags may mean.
    pub fn user_files(&self) -> Vec<PathBuf> {
        let mut files = [&self.options.version_scripts[..], &self.options.dynamic_lists].concat();
        for argument in &self.arguments {
            match argument {
                Argument::LinkerFile(path) => files.push(path.clone()),
                Argument::Library(name) => {
                    let name = name.to_string_lossy();
                    let names = [format!("lib{name}.so"), format!("lib{name}.a")];
                    let names = name.strip_prefix(':').map_or(names.to_vec(), |exact| vec![exact.into()]);
                    for folder in &self.options.library_folders {
                        files.extend(names.iter().map(|name| folder.join(name)));
                    }
                }
                Argument::Source(..) | Argument::Switch(_) | Argument::LinkerWord(_) => {}
            }
        }
        files
    }
}

pub fn last_stage_of(product: Product) -> Stage {
    match product {
        Product::Preprocessed => Stage::Preprocess,
        Product::Nothing => Stage::Instantiate,
        Product::Ir | Product::Assembly | Product::Objects => Stage::Backend,
        Product::Executable => Stage::Link,
    }
}

fn check_arguments(options: &Options, mode: Mode) -> Result<()> {
    let is_input = |argument: &Argument| !matches!(argument, Argument::Switch(_));
    match mode {
        _ if !options.arguments.iter().any(is_input) => {
            Err(Error::new("no input files").help("`rcc hello.c` compiles a file, and `rcc --help` lists the flags"))
        }
        _ if options.link.product == Linked::Library && options.link.loader == Loader::None => {
            Err(Error::new("`-static` makes a program, and `-shared` a library")
                .help("`-Wl,-Bstatic` links archives into a library"))
        }
        Mode::Run if options.link.product == Linked::Library => {
            Err(Error::new("`rcc run` cannot start a shared library"))
        }
        Mode::Build if options.program_arguments.is_some() => {
            Err(Error::new("arguments after `--` are for a program that `rcc run` starts"))
        }
        Mode::Run if options.product != Product::Executable || options.output.is_some() => {
            Err(Error::new("`rcc run` writes no file, so it takes none of `-o`, `-c`, `-S`, `-E` and `-fsyntax-only`"))
        }
        _ => Ok(()),
    }
}

/// A file with no suffix that rcc knows is the linker's, which may not be what was meant.
fn check_linker_files(options: &Options, mode: Mode, dump: Option<&Dump>) -> Result<()> {
    if options.linker.program.is_some() && dump.is_some_and(|dump| dump.last_stage() == Stage::Link) {
        return Err(Error::new("the views of phase 9 come from rcc's own linker").help("leave out `-fuse-ld=`"));
    }
    let compiles_objects = options.compile.carries_ir && options.output.is_some();
    let comes_of_linking = |stage| stage == Stage::Link || stage == Stage::Backend && compiles_objects;
    let needs_source = dump.is_some_and(|dump| !dump.request.views.iter().any(|view| comes_of_linking(view.stage)));
    for argument in &options.arguments {
        let Argument::LinkerFile(path) = argument else { continue };
        let name = path.display();
        if path.extension().is_some_and(|suffix| suffix == "pcm" || suffix == "cppm") {
            return Err(Error::unsupported(format_args!("`{name}`: a module that is built beforehand")));
        }
        let hidden = path.file_stem().and_then(|stem| Language::of_file(stem.as_ref()));
        let is_hidden_source = matches!(hidden, Some(Language::C | Language::Cxx));
        if let Err(cause) = path.metadata() {
            let missing = Error::io("read", path, cause);
            return Err(match mode {
                _ if path.with_extension("c").is_file() => {
                    missing.help(format!("there is a `{}`", path.with_extension("c").display()))
                }
                Mode::Run => missing.help("the program's own arguments follow `--`"),
                Mode::Build => missing,
            });
        }
        if (is_hidden_source && path.extension().is_some_and(|suffix| suffix == "txt"))
            || (needs_source && source_files(options).next().is_none())
        {
            let help = "C source ends in `.c` and C++ in `.cpp`; rename the file, or put `-x c` or `-x c++` before it";
            return Err(Error::new(format!("`{name}` is not named as C source is")).help(help));
        }
    }
    Ok(())
}

fn source_files(options: &Options) -> impl Iterator<Item = (&Path, Language)> {
    options.arguments.iter().filter_map(|argument| match argument {
        Argument::Source(path, language) => Some((path.as_path(), *language)),
        _ => None,
    })
}

fn sources_of(options: &Options, goal: Goal) -> Result<Vec<Source>> {
    let source = |(path, language): (&Path, Language)| {
        let refused = |what| Error::unsupported(format_args!("`{}`: {what}", path.display()));
        let form = match language {
            Language::Assembly | Language::AssemblyWithDirectives if matches!(goal, Goal::Ir | Goal::Assembly) => {
                return Err(Error::new(format!("`{}` is assembly already", path.display())).help("`-c` assembles it"));
            }
            Language::Ir if !goal.reaches(Stage::Encode) => {
                return Err(Error::new(format!("`{}` is IR, which is not preprocessed", path.display())));
            }
            Language::Ir => Form::Ir,
            Language::Assembly => Form::PlainAssembly,
            Language::AssemblyWithDirectives => Form::Assembly,
            _ if is_precompiled(language, goal) && options.product == Product::Executable => {
                return Err(refused("precompiling a header while linking")
                    .help("name only the source files: they include their headers"));
            }
            _ if is_precompiled(language, goal) && options.compile.precompiled.included.is_some() => {
                return Err(refused("precompiling a header on top of another"));
            }
            Language::Precompiled => Form::Source,
            _ if options.is_preprocessed => Form::Preprocessed,
            Language::C | Language::Header | Language::Cxx | Language::CxxHeader => Form::Source,
            Language::Preprocessed | Language::PreprocessedCxx => Form::Preprocessed,
        };
        let input = if path == Path::new("-") { standard_input()? } else { Input::Path(path.into()) };
        let role = match language {
            Language::Precompiled => Role::Precompiled,
            _ if language.is_header() => Role::Header,
            _ => Role::Unit,
        };
        let language = if language.is_cxx() { rcc_dialect::Language::Cxx } else { rcc_dialect::Language::C };
        Ok(Source { input, form, language, role })
    };
    source_files(options).map(source).collect()
}

fn is_precompiled(language: Language, goal: Goal) -> bool {
    language.is_header() && matches!(goal, Goal::Ir | Goal::Assembly | Goal::Object)
}

fn standard_input() -> Result<Input> {
    let (name, mut bytes) = ("<stdin>", Vec::new());
    // One byte more than a unit's positions can cover, so that endless input ends in an error.
    io::stdin().take((1 << 31) + 1).read_to_end(&mut bytes).map_err(|error| Error::io("read", name.as_ref(), error))?;
    Ok(Input::Bytes { name: name.into(), bytes })
}

/// As with GCC, `dir/name.c` gives `name.o` in the current folder, and `dir/name.h` gives `dir/name.h.gch`.
fn unit_outputs(options: &Options) -> Result<Vec<(Destination, Content)>> {
    let (content, suffix) = match options.product {
        Product::Nothing | Product::Executable => return Ok(Vec::new()),
        Product::Preprocessed => (Content::Preprocessed, None),
        Product::Ir => (Content::Ir, Some("ir")),
        Product::Assembly => (Content::Assembly, Some("s")),
        Product::Objects => (Content::Object, Some(options.object_suffix)),
    };
    let mut taken = HashSet::new();
    let output = |(source, language): (&Path, Language)| {
        let content = if language.is_header() && suffix.is_some() { Content::Precompiled } else { content };
        let by_default = || match content {
            Content::Precompiled => Some(source.with_added_extension("gch")),
            _ => Some(PathBuf::from(source.file_name().unwrap_or_default()).with_extension(suffix?)),
        };
        match options.output.clone().or_else(by_default) {
            None => Ok((Destination::StandardOutput, content)),
            Some(path) if taken.insert(path.clone()) => Ok((Destination::named(&path), content)),
            Some(path) => Err(Error::new(format!("several input files would all be written to `{}`", path.display()))
                .help("compile them one at a time, each with its own `-o`")),
        }
    };
    source_files(options).map(output).collect()
}

fn compile_options(options: &Options, dump: Option<&Dump>) -> Result<pipeline::Options> {
    let mut compile = options.compile.clone();
    let by_standard = if compile.dialect.predates(Standard::C99) { InlineRules::Gnu89 } else { InlineRules::C99 };
    compile.dialect.inline_rules = options.inline_rules.unwrap_or(by_standard);
    if compile.preprocess.folders.own_headers == OwnHeaders::Searched {
        compile.preprocess.folders.standard = options.system.header_folders();
        if !options.hides_cxx_headers && source_files(options).any(|(_, language)| language.is_cxx()) {
            compile.preprocess.folders.cxx_library = options.system.cxx_header_folders();
        }
    }
    compile.backend.codegen.registers = options.own.registers.map(usize::from);
    compile.shortest_event = options.aside.costs.shortest_event();
    compile.debug = options.debugger.options()?;
    options.optimization.apply(options.own.passes.as_deref(), &mut compile)?;
    compile.lower.syntax = compile.backend.syntax;
    // Code that goes straight into a library can only be meant for one.
    if options.link.product == Linked::Library {
        (compile.preprocess.pic, compile.lower.code_model) = (PicLevel::Library, CodeModel::Shared);
    }
    let protector = match compile.lower.protector {
        Protector::None => None,
        Protector::Buffers => Some("__SSP__=1"),
        Protector::All => Some("__SSP_ALL__=2"),
        Protector::Strong => Some("__SSP_STRONG__=3"),
    };
    let announced = protector.into_iter().chain(options.uses_threads.then_some("_REENTRANT"));
    compile.preprocess.macros.splice(..0, announced.map(|text| MacroOption::Define(text.into())));
    if let Some(dump) = dump {
        compile.request = dump.request.clone();
    }
    Ok(compile)
}
