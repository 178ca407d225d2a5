//! Command lines whose words make sense one by one, and not together.

use std::path::Path;

use rcc_link::{Loader, Product as Linked};
use rcc_view::Stage;

use super::Mode;
use crate::driver::dump::Dump;
use crate::driver::help;
use crate::driver::language::Language;
use crate::driver::options::{Argument, Options, Product};
use crate::error::{Error, Result};

pub fn check_arguments(options: &Options, mode: Mode) -> Result<()> {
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
pub fn check_linker_files(options: &Options, mode: Mode, dump: Option<&Dump>) -> Result<()> {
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
            return Err(explain_missing(path, mode, Error::io("read", path, cause)));
        }
        let lacks_source = needs_source && options.source_files().next().is_none();
        if lacks_source && path.extension().is_some_and(|suffix| suffix == "o") {
            let help = "an object has only the views of phase 9, and with `-flto` and `-o` those of the back end";
            return Err(Error::new(format!("`{name}` is compiled already, so these views need its source")).help(help));
        }
        if lacks_source || (is_hidden_source && path.extension().is_some_and(|suffix| suffix == "txt")) {
            let help = "C source ends in `.c` and C++ in `.cpp`; rename the file, or put `-x c` or `-x c++` before it";
            return Err(Error::new(format!("`{name}` is not named as C source is")).help(help));
        }
    }
    Ok(())
}

/// A word that names no file may lack its suffix, or be meant as a command or for the program.
fn explain_missing(path: &Path, mode: Mode, missing: Error) -> Error {
    let word = path.to_string_lossy();
    let source = ["c", "cpp"].map(|suffix| path.with_extension(suffix)).into_iter().find(|source| source.is_file());
    match (source, mode) {
        (Some(source), _) => missing.help(format!("there is a `{}`", source.display())),
        _ if help::command_names().any(|name| name == word) => {
            missing.help(format!("a command comes before all else, as in `rcc {word} ...`"))
        }
        (None, Mode::Run) => missing.help("the program's own arguments follow `--`"),
        (None, Mode::Build) if word.contains(['.', '/']) => missing,
        (None, Mode::Build) => missing.help("`rcc --help` lists the commands").suggest(&word, help::command_names()),
    }
}
