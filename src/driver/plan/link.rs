//! The part of a plan that concerns the linker.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::driver::language::Language;
use crate::driver::options::{Argument, LinkerFlags, Options};
use crate::driver::output::Destination;
use crate::error::Result;
use crate::system::Runtime;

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

impl Link {
    pub(super) fn new(options: Options, executable: Fate) -> Result<Link> {
        let Options { mut arguments, link, linker: mut flags, uses_threads, system, compile, .. } = options;
        for list in [&mut arguments, &mut flags.as_typed] {
            list.extend(uses_threads.then(|| Argument::Library("pthread".into())));
        }
        // The C++ library's package brings the C library's with it.
        let runtime = system.runtime().or_else(|lack| {
            if arguments.iter().any(|it| matches!(it, Argument::Source(_, Language::Cxx))) {
                system.check_cxx_library()?;
            }
            Err(lack)
        })?;
        let program_folder = match &executable {
            Fate::Written(destination) => destination.folder(),
            Fate::Run(_) | Fate::Dropped => PathBuf::new(),
        };
        let (system_folders, system_root) = (runtime.library_folders(), system.root);
        let warnings_are_errors = link.warnings.warnings_are_errors;
        let warnings = rcc_diagnostics::Policy { warnings_are_errors, ..compile.warnings };
        let options = rcc_link::Options { system_folders, system_root, program_folder, warnings, ..link };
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
