//! The code that goes round the user's own: the start files, the default libraries and the end files.

use std::path::PathBuf;

use rcc_link::{Input, Loader, Options, Product, Switch};

#[derive(Debug)]
pub struct Runtime {
    pub(super) libc: PathBuf,
    pub(super) libgcc: PathBuf,
    pub(super) folders: Vec<PathBuf>,
    pub(super) has_libstdcxx: bool,
}

/// How the command line departs from the usual.
#[derive(Clone, Copy, Debug, Default)]
pub struct RuntimeParts {
    /// `-nostartfiles`
    pub lacks_start_files: bool,
    /// `-nodefaultlibs`
    pub lacks_libraries: bool,
    pub has_static_libgcc: bool,
    pub has_static_libstdcxx: bool,
}

impl Runtime {
    /// The folders that `-l` searches by default, in order.
    pub fn library_folders(&self) -> Vec<PathBuf> {
        self.folders.clone()
    }

    /// What comes before the user's inputs, and what after them.
    pub fn surroundings(&self, parts: RuntimeParts, options: &Options) -> [Vec<Input<'static>>; 2] {
        let is_static = options.loader == Loader::None;
        let (start, begin, end) = match (options.product, is_static) {
            (Product::Library, _) => (None, "crtbeginS.o", "crtendS.o"),
            (Product::Movable, false) => (Some("Scrt1.o"), "crtbeginS.o", "crtendS.o"),
            (Product::Movable, true) => (Some("rcrt1.o"), "crtbeginS.o", "crtendS.o"),
            (Product::Fixed, false) => (Some("crt1.o"), "crtbegin.o", "crtend.o"),
            (Product::Fixed, true) => (Some("crt1.o"), "crtbeginT.o", "crtend.o"),
        };
        let (libc, libgcc) = (|name| Input::File(self.libc.join(name)), |name| Input::File(self.libgcc.join(name)));
        let mut before = Vec::new();
        let mut after = if parts.lacks_libraries { Vec::new() } else { self.libraries(parts, &options.loader) };
        if !parts.lacks_start_files {
            before.extend(start.map(libc).into_iter().chain([libc("crti.o"), libgcc(begin)]));
            after.extend([libgcc(end), libc("crtn.o")]);
        }
        [before, after]
    }

    fn libraries(&self, parts: RuntimeParts, loader: &Loader) -> Vec<Input<'static>> {
        let is_static = *loader == Loader::None;
        let library = |name: &str| Input::Library(name.into());
        // The default libraries do not inherit the user's switches.
        let kind = if is_static { Switch::ArchivesOnly } else { Switch::PreferShared };
        let mut inputs = Vec::from([Switch::AsNeeded, Switch::NoWholeArchive, kind].map(Input::Switch));
        let libstdcxx = if parts.has_static_libstdcxx { ":libstdc++.a" } else { "stdc++" };
        inputs.push(Input::ForCxx(
            self.has_libstdcxx.then_some(libstdcxx).into_iter().chain(["m"]).map(library).collect(),
        ));
        let unwinder = if is_static || parts.has_static_libgcc { "gcc_eh" } else { "gcc_s" };
        // As archives, these three use each other.
        inputs.extend(is_static.then_some(Input::Switch(Switch::StartGroup)));
        inputs.extend(["gcc", unwinder, "c"].map(library));
        inputs.extend(is_static.then_some(Input::Switch(Switch::EndGroup)));
        inputs
    }
}
