//! A build as the commands that separate tools would be given: what `-v` and `-###` show, and what `-fuse-ld=` runs.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rcc_link::{Input, Loader, Product};
use rcc_view::Stage;

use super::options::{Argument, spelling_of};
use super::output::Destination;
use super::plan::{Fate, Link, Plan};
use crate::error::{Error, Result};
use crate::pipeline::{Compiled, Goal};

/// CMake and libtool read the list of folders and the linker's command, in the form that GCC gives them.
pub fn description(plan: &Plan) -> String {
    let (mut text, folders) = (String::new(), &plan.options.preprocess.folders);
    let list = |lists: &[&Vec<PathBuf>]| -> String {
        lists.iter().copied().flatten().filter(|folder| folder.is_dir()).map(|folder| line([folder])).collect()
    };
    if !plan.sources.is_empty() {
        let angled = list(&[&folders.user, &folders.system, &folders.cxx_library, &folders.standard, &folders.after]);
        _ = write!(text, "#include \"...\" search starts here:\n{}", list(&[&folders.quote]));
        _ = writeln!(text, "#include <...> search starts here:\n{angled}End of search list.");
    }
    text += "These steps are all taken within rcc";
    text +=
        if plan.link.as_ref().is_some_and(|link| link.flags.program.is_some()) { ", but the last:\n" } else { ":\n" };
    let flag = match plan.goal {
        Goal::Through(Stage::Preprocess) | Goal::Preprocessed(_) => "-E",
        Goal::Through(_) => "-fsyntax-only",
        Goal::Assembly => "-S",
        Goal::Ir => "--emit-ir",
        Goal::Object => "-c",
    };
    let mut objects = Vec::new();
    for (index, source) in plan.sources.iter().map(|source| PathBuf::from(source.name())).enumerate() {
        let output = match plan.outputs.get(index) {
            Some((destination, _)) => Some(name_of(destination).into()),
            None => plan.link.as_ref().and(source.file_name()).map(|name| Path::new(name).with_extension("o")),
        };
        let output_words = output.iter().flat_map(|output| ["-o".as_ref(), output.as_path()]);
        text += &line(["rcc".as_ref(), flag.as_ref(), source.as_path()].into_iter().chain(output_words));
        objects.extend(output);
    }
    if let Some(link) = &plan.link {
        let output =
            if let Fate::Written(destination) = &link.executable { name_of(destination) } else { "a.out".as_ref() };
        text += &line(
            [link.flags.program.clone().unwrap_or("ld".into())].into_iter().chain(linker_words(link, &objects, output)),
        );
    }
    text
}

fn name_of(destination: &Destination) -> &Path {
    match destination {
        Destination::File(path) => path,
        Destination::StandardOutput => "-".as_ref(),
    }
}

/// As a shell would read it.
pub fn line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let quoted = |word: &OsStr| {
        let word = word.to_string_lossy().replace(char::is_control, "\u{fffd}");
        let is_plain =
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-./:=@_,".contains(&byte));
        if is_plain { format!(" {word}") } else { format!(" '{}'", word.replace('\'', r"'\''")) }
    };
    words.into_iter().map(|word| quoted(word.as_ref())).chain(["\n".into()]).collect()
}

fn linker_words(link: &Link, objects: &[PathBuf], output: &Path) -> Vec<OsString> {
    let options = &link.options;
    let kind: &[&str] = match (options.product, &options.loader) {
        (Product::Library, _) => &["-shared"],
        (Product::Movable, Loader::None) => &["-static", "-pie", "--no-dynamic-linker"],
        (Product::Movable, _) => &["-pie"],
        (Product::Fixed, Loader::None) => &["-static"],
        (Product::Fixed, _) => &[],
    };
    let mut words: Vec<OsString> =
        kind.iter().chain(&["-m", "elf_x86_64", "--eh-frame-hdr", "--as-needed"]).map(Into::into).collect();
    words.extend(options.loader_path().into_iter().flat_map(|path| ["-dynamic-linker".into(), path.into()]));
    words.extend(options.system_root.iter().map(|root| joined("--sysroot=", root)));
    words.extend(["-o".into(), output.into()]);
    let ([before, after], mut objects) = (link.surroundings(), objects.iter());
    words.extend(before.iter().flat_map(words_of));
    words.extend(link.flags.as_typed.iter().filter_map(|argument| match argument {
        Argument::Source(..) => objects.next().map(Into::into),
        Argument::LinkerFile(path) => Some(path.into()),
        Argument::Library(name) => Some(joined("-l", name)),
        Argument::Switch(switch) => Some(spelling_of(*switch).into()),
        Argument::LinkerWord(word) => Some(word.clone()),
    }));
    words.extend(options.system_folders.iter().map(|folder| joined("-L", folder)));
    words.extend(after.iter().flat_map(words_of));
    words
}

fn words_of(input: &Input) -> Vec<OsString> {
    match input {
        Input::File(path) => vec![path.into()],
        Input::Library(name) => vec![joined("-l", name)],
        Input::Switch(switch) => vec![spelling_of(*switch).into()],
        Input::ForCxx(inputs) => inputs.iter().flat_map(words_of).collect(),
        Input::Object(object) => vec![object.name.into()],
    }
}

fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    OsStr::from_bytes(&[flag.as_bytes(), value.as_ref().as_bytes()].concat()).into()
}

/// Links with `program`, which speaks for itself. Gives `None` if it makes nothing, as for `--version`.
pub fn run_other_linker(program: &OsStr, link: &Link, compiled: &[Compiled]) -> Result<Option<Vec<u8>>> {
    let folder = tempfile::tempdir().map_err(|cause| Error::io("make a folder in", &std::env::temp_dir(), cause))?;
    let mut objects = Vec::new();
    for (index, unit) in compiled.iter().enumerate() {
        let path = folder
            .path()
            .join(format!("{index}-{}.o", Path::new(&unit.name).file_stem().unwrap_or_default().display()));
        fs::write(&path, unit.output.as_deref().unwrap_or_default())
            .map_err(|cause| Error::io("write", &path, cause))?;
        objects.push(path);
    }
    let output = folder.path().join("a.out");
    let status = Command::new(program).args(linker_words(link, &objects, &output)).status();
    match status.map_err(|cause| Error::io("run the linker", program.as_ref(), cause))? {
        status if status.success() => Ok(fs::read(output).ok()),
        status => Err(Error::new(format!("the linker `{}` failed ({status})", program.display()))),
    }
}
