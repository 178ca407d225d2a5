//! The driver as other programs call it: flags and one file in, and results in memory out.

use std::ffi::OsString;
use std::path::Path;

use rcc_preprocess::Input;
use rcc_source::Location;
use rcc_view::{Row, View};

use super::options::{Aside, Options, Product};
use super::plan::{Mode, Plan};
use super::query;
use crate::error::{Error, Result};
use crate::pipeline::{self, Compiled};
use crate::render::{Colour, diagnostic, text};

/// Compiles files with one set of flags. It writes no file and prints nothing, and threads may share it.
#[derive(Clone, Debug, Default)]
pub struct Compiler {
    flags: Vec<OsString>,
}

/// What has become of one file.
pub struct Compilation {
    compiled: Compiled,
    views: Vec<View>,
    /// What the flags ask for in vain.
    remarks: Vec<Error>,
}

impl Compiler {
    /// Takes flags as the `rcc` command does, with `-c` implied. `--dump-stage` asks for views in place of an output.
    ///
    /// # Errors
    ///
    /// If a flag is unknown, names an input, or asks for something to be written or printed, as `-o` and `-MD` do.
    pub fn new(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Compiler> {
        let compiler = Compiler { flags: flags.into_iter().map(Into::into).collect() };
        let options = compiler.options()?;
        if !options.arguments.is_empty() || options.program_arguments.is_some() {
            return Err(Error::new("a `Compiler` links nothing, and is given its files one at a time"));
        }
        let has_files = options.output.is_some() || options.own.dump_dir.is_some();
        let has_text = options.own.dump_format.is_some() || query::answer(&options).is_some();
        if has_files || has_text || options.aside != Aside::default() {
            return Err(Error::new("a `Compiler` writes and prints nothing, so it takes no flag that would"));
        }
        Ok(compiler)
    }

    /// Compiles the file at `path`. Its suffix gives the language, unless the flags have `-x`.
    ///
    /// # Errors
    ///
    /// If the flags do not suit the file. A mistake in the program is no error here: see [`Compilation::has_errors`].
    pub fn compile_file(&self, path: impl AsRef<Path>) -> Result<Compilation> {
        Compilation::of(self.plan(path.as_ref())?)
    }

    /// Compiles `text` as if it were a file called `name`.
    ///
    /// # Errors
    ///
    /// As for [`Compiler::compile_file`].
    pub fn compile_text(&self, name: &str, text: impl Into<Vec<u8>>) -> Result<Compilation> {
        let mut plan = self.plan(name.as_ref())?;
        plan.sources[0].input = Input::Bytes { name: name.into(), bytes: text.into() };
        Compilation::of(plan)
    }

    fn options(&self) -> Result<Options> {
        let mut options = Options::read(self.flags.iter().cloned())?;
        options.stop_at(Product::Objects);
        Ok(options)
    }

    fn plan(&self, path: &Path) -> Result<Plan> {
        let mut options = self.options()?;
        options.add_file(path.into());
        if path == Path::new("-") || options.source_files().next().is_none() {
            let unknown = Error::new(format!("`{}` is not named as a source file is", path.display()));
            return Err(unknown.help("C ends in `.c` and C++ in `.cpp`, unless the flags have `-x c` or `-x c++`"));
        }
        Plan::new(options, Mode::Build)
    }
}

impl Compilation {
    fn of(plan: Plan) -> Result<Compilation> {
        let mut all = pipeline::compile(plan.sources, plan.goal, &plan.options)?;
        let mut views = std::mem::take(&mut all[0].views);
        if let Some(dump) = &plan.dump {
            dump.arrange(&mut views, &all, &Compiled::units(&all[..1]))?;
        }
        Ok(Compilation { compiled: all.remove(0), views, remarks: plan.warnings })
    }

    /// Whether the file could not be read, or the program in it was rejected.
    pub fn has_errors(&self) -> bool {
        self.compiled.unit.diagnostics.has_errors()
    }

    /// The errors and warnings, as the `rcc` command would print them.
    pub fn diagnostics(&self) -> String {
        let warning = |it: &Error| {
            diagnostic::of_remark(annotate_snippets::Level::WARNING, &it.message, it.help.as_deref(), Colour::Plain)
        };
        self.remarks.iter().map(warning).chain([diagnostic::of_unit(&self.compiled.unit, Colour::Plain)]).collect()
    }

    /// The object file, or the text that `-E`, `-S` or `--emit-ir` asks for. There is none after an error, or with
    /// `-fsyntax-only` or `--dump-stage`.
    pub fn output(&self) -> Option<&[u8]> {
        self.compiled.output.as_deref()
    }

    /// Those that `--dump-stage` names, in its order, as far as the compile got. `--follow` and `--dump-function` narrow them.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// One of those views, as the `rcc` command would print it.
    pub fn text_of(&self, view: &View) -> String {
        let units = Compiled::units(std::slice::from_ref(&self.compiled));
        String::from_utf8_lossy(&text::plain(view, &units)).into_owned()
    }

    /// Where a row of one of those views comes from. For what a macro has made, that is the place of use.
    pub fn location_of(&self, row: &Row) -> Option<Location<'_>> {
        self.compiled.unit.sources.location(row.origin?.span.start)
    }
}
