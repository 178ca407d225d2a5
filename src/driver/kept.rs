//! The files that `-save-temps` and GCC's `-fdump-` flags ask for.
//!
//! An ordinary compile never makes text on its way, so each kind of file takes a compile of its own.

use std::path::{Path, PathBuf};

use rcc_dialect::Language;
use rcc_preprocess::{Form, Output};
use rcc_view::{Request, Stage, View};

use super::options::{Format, Options, Product, Temporaries};
use super::output::{Content, Destination};
use crate::error::{Error, Result};
use crate::pipeline::{self, Compiled, Goal, Role, Source};
use crate::render::{Units, dot, text};
use crate::views;

/// GCC's family and pass, and the view that comes nearest to its dump.
const DUMPS: [(&str, &str, &str); 7] = [
    ("tree", "original", "ast"),
    ("tree", "gimple", "ir"),
    ("tree", "lower", "ir"),
    ("tree", "cfg", "cfg"),
    ("rtl", "expand", "mir"),
    ("rtl", "ira", "regalloc"),
    ("rtl", "final", "asm"),
];

struct GccDump {
    pass: &'static str,
    view: &'static str,
    format: Format,
}

pub struct Kept {
    /// For each source, the path that its files have but for their suffixes.
    pub bases: Vec<PathBuf>,
    has_temporaries: bool,
    dumps: Vec<GccDump>,
    product: Product,
}

impl Kept {
    pub fn new<'a>(options: &Options, sources: impl Iterator<Item = &'a Path>) -> Result<Kept> {
        let (temporaries, product) = (options.aside.temporaries, options.product);
        let output = options.output.as_ref().filter(|path| !path.starts_with("/dev") && *path != "-");
        let folder =
            output.and_then(|path| path.parent()).filter(|_| temporaries != Some(Temporaries::InWorkingFolder));
        let base = |source: &Path| {
            let namer = output.filter(|_| product != Product::Executable).map_or(source, PathBuf::as_path);
            let name = Path::new(namer.file_name().unwrap_or_default());
            folder.unwrap_or("".as_ref()).join(name.with_extension(source.extension().unwrap_or("c".as_ref())))
        };
        let dumps = options.aside.gcc_dumps.iter().map(|flag| dumps_of(flag)).collect::<Result<Vec<_>>>()?;
        let dumps = dumps.into_iter().flatten().collect();
        Ok(Kept { bases: sources.map(base).collect(), has_temporaries: temporaries.is_some(), dumps, product })
    }

    pub fn is_wanted(&self) -> bool {
        self.has_temporaries || !self.dumps.is_empty()
    }

    /// `compiled` is what the command itself made of `sources`.
    pub fn write(
        &self,
        sources: &[Source],
        compiled: &[Compiled],
        options: &pipeline::Options,
        inputs: &[PathBuf],
    ) -> Result<()> {
        for ((source, base), compiled) in sources.iter().zip(&self.bases).zip(compiled) {
            let steps = if self.has_temporaries && source.role == Role::Unit { self.steps(source) } else { Vec::new() };
            for (goal, suffix, content) in steps {
                for text in
                    pipeline::compile(vec![source.clone()], goal, options)?.into_iter().filter_map(|it| it.output)
                {
                    Destination::File(base.with_extension(suffix)).write(content, &text, inputs)?;
                }
            }
            if let Some(object) =
                compiled.output.as_ref().filter(|_| self.has_temporaries && self.product == Product::Executable)
            {
                Destination::File(base.with_extension("o")).write(Content::Object, object, inputs)?;
            }
            if !self.dumps.is_empty() {
                self.write_dumps(source, base, options, inputs)?;
            }
        }
        Ok(())
    }

    /// The texts that lie between `source` and the command's product.
    fn steps(&self, source: &Source) -> Vec<(Goal, &'static str, Content)> {
        let preprocessed = |suffix| (Goal::Preprocessed(Output::WithLinemarkers), suffix, Content::Preprocessed);
        let first = match source.form {
            _ if self.product == Product::Preprocessed => None,
            Form::Source => Some(preprocessed(if source.language == Language::Cxx { "ii" } else { "i" })),
            Form::Assembly => Some(preprocessed("s")),
            Form::Preprocessed | Form::PlainAssembly | Form::Ir => None,
        };
        let is_assembled = self.product > Product::Assembly && matches!(source.form, Form::Source | Form::Preprocessed);
        first.into_iter().chain(is_assembled.then_some((Goal::Assembly, "s", Content::Assembly))).collect()
    }

    fn write_dumps(&self, source: &Source, base: &Path, options: &pipeline::Options, inputs: &[PathBuf]) -> Result<()> {
        let views = views::all().filter(|view| self.dumps.iter().any(|dump| dump.view == view.name)).collect();
        let options = pipeline::Options { request: Request { views, ..Request::default() }, ..options.clone() };
        let compiled = pipeline::compile(vec![source.clone()], Goal::Through(Stage::Backend), &options)?;
        let units = Compiled::units(&compiled);
        for dump in &self.dumps {
            let path = base.with_added_extension(dump.pass);
            for view in compiled.iter().flat_map(|unit| &unit.views).filter(|view| view.info.name == dump.view) {
                match dump.format {
                    Format::Dot => {
                        let file = Destination::File(path.with_added_extension("dot"));
                        file.check(Content::View, inputs)?;
                        file.write_with(Content::View, |out| dot::write(out, view, view.info.when_empty, &units))?;
                    }
                    _ => write_text(view, &Destination::File(path.clone()), &units, inputs)?,
                }
            }
        }
        Ok(())
    }
}

pub fn write_text(view: &View, destination: &Destination, units: &Units, inputs: &[PathBuf]) -> Result<()> {
    destination.write(Content::View, &text::plain(view, units), inputs)
}

/// `tree-all-graph` is every dump of its family, and a drawing of the blocks.
fn dumps_of(flag: &str) -> Result<Vec<GccDump>> {
    let words: Vec<_> = flag.split('-').collect();
    let is_named = |&&(family, pass, _): &&(_, _, _)| matches!(words[..], [first, second, ..] if first == family && [pass, "all"].contains(&second));
    let mut dumps: Vec<_> =
        DUMPS.iter().filter(is_named).map(|&(_, pass, view)| GccDump { pass, view, format: Format::Text }).collect();
    if dumps.is_empty() || flag.contains('=') {
        let known = DUMPS.map(|(family, pass, _)| format!("{family}-{pass}")).join(", ");
        return Err(
            Error::unsupported(format_args!("`-fdump-{flag}`")).help(format!("rcc has {known}, and `--dump-stage`"))
        );
    }
    dumps.extend(words.contains(&"graph").then_some(GccDump { pass: "cfg", view: "cfg", format: Format::Dot }));
    Ok(dumps)
}
