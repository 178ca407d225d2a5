//! What each unit is read from, and where its result goes.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rcc_preprocess::{Form, Input};
use rcc_view::Stage;

use crate::driver::language::Language;
use crate::driver::options::{Options, Product};
use crate::driver::output::{Content, Destination};
use crate::error::{Error, Result};
use crate::pipeline::{Goal, Role, Source};

pub fn sources_of(options: &Options, goal: Goal) -> Result<Vec<Source>> {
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
    options.source_files().map(source).collect()
}

fn is_precompiled(language: Language, goal: Goal) -> bool {
    language.is_header() && goal.is_code()
}

fn standard_input() -> Result<Input> {
    let (name, mut bytes) = ("<stdin>", Vec::new());
    // One byte more than a unit's positions can cover, so that endless input ends in an error.
    io::stdin().take((1 << 31) + 1).read_to_end(&mut bytes).map_err(|error| Error::io("read", name.as_ref(), error))?;
    Ok(Input::Bytes { name: name.into(), bytes })
}

/// As with GCC, `dir/name.c` gives `name.o` in the current folder, and `dir/name.h` gives `dir/name.h.gch`.
pub fn unit_outputs(options: &Options) -> Result<Vec<(Destination, Content)>> {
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
    options.source_files().map(output).collect()
}
