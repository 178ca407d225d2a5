//! What the caller asks for: the inputs in order, and the options.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use rcc_diagnostics::Policy;
use rcc_source::Origin;

use crate::input::loader::LOADER;

/// One word of the link's command line. Order matters: a library serves only the inputs before it.
#[derive(Clone)]
pub enum Input<'a> {
    /// An object file, an archive, a shared library or a linker script. Its contents say which.
    File(PathBuf),
    /// What follows `-l`: `m` searches for `libm.so` and `libm.a`, and `:name` for a file of exactly that name.
    Library(OsString),
    Object(MemoryObject<'a>),
    Switch(Switch),
    /// Inputs that are read only if one before them was compiled from C++.
    ForCxx(Vec<Input<'a>>),
}

/// An object file that was compiled a moment ago and never written out.
#[derive(Clone, Copy)]
pub struct MemoryObject<'a> {
    /// For views and messages, such as `main.c`.
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub origins: Option<Origins<'a>>,
}

/// Gives the source of the byte at an offset in a section, which is named by its index in the ELF section table.
/// The linker asks only for a view or an error: at a relocation's field, and at a symbol's first byte.
pub type Origins<'a> = &'a dyn Fn(usize, u64) -> Option<Origin>;

/// Changes how the inputs after it are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// `--as-needed`, the default: a shared library that supplies nothing is left out.
    AsNeeded,
    /// `--no-as-needed`
    NoAsNeeded,
    /// `--whole-archive`: every member of an archive is linked, wanted or not.
    WholeArchive,
    /// `--no-whole-archive`
    NoWholeArchive,
    /// `-Bstatic`: `-l` finds only archives.
    ArchivesOnly,
    /// `-Bdynamic`
    PreferShared,
    /// `--start-group`: the libraries up to the group's end are searched again until none adds anything.
    StartGroup,
    /// `--end-group`
    EndGroup,
    /// `--push-state`
    PushState,
    /// `--pop-state`
    PopState,
}

/// Which of the program's own symbols shared libraries can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Exports {
    /// Those that a linked library uses or also defines.
    #[default]
    Needed,
    /// `-rdynamic`: all that are not hidden, for libraries that are opened at run time.
    All,
}

/// What to leave out of the executable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strip {
    #[default]
    Nothing,
    /// `--strip-debug`
    DebugInfo,
    /// `-s`: the symbol table too.
    All,
}

/// When the loader looks up the functions of shared libraries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    /// `-z lazy`: each at its first call.
    #[default]
    Lazy,
    /// `-z now`: all at start-up, after which their table is read-only.
    Now,
}

/// What the link makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Product {
    /// `-pie`: a program that may be loaded at any address.
    #[default]
    Movable,
    /// `-no-pie`: a program for one address.
    Fixed,
    /// `-shared`
    Library,
}

/// Who starts a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Loader {
    #[default]
    System,
    /// `--dynamic-linker`
    Other(PathBuf),
    /// `-static`: the kernel alone, so the program can use no shared library. Not for [`Product::Library`].
    None,
}

/// Which of a library's uses of its own symbols stay with its own definitions, whatever else defines them at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnSymbols {
    #[default]
    Replaceable,
    /// `-Bsymbolic-functions`
    FunctionsBound,
    /// `-Bsymbolic`
    Bound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerance {
    Refused,
    Allowed,
}

/// `--defsym symbol=base+offset`
#[derive(Clone, Debug)]
pub struct Assignment {
    pub symbol: String,
    /// With none, the offset is the symbol's value.
    pub base: Option<String>,
    pub offset: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Here it is `--fatal-warnings` that makes them errors.
    pub warnings: Policy,
    pub assignments: Vec<Assignment>,
    /// The `-L` folders, in order.
    pub library_folders: Vec<PathBuf>,
    /// Searched after those. Views fold what comes from these folders, so include those of the start files.
    pub system_folders: Vec<PathBuf>,
    /// `--sysroot`: what `/` means in the linker scripts under it.
    pub system_root: Option<PathBuf>,
    /// `-rpath`: where the loader looks for shared libraries first.
    pub run_path: Vec<OsString>,
    /// The folder that the program will be written to, which `$ORIGIN` in the run path stands for.
    pub program_folder: PathBuf,
    /// `-u`: symbols to take from archives even if nothing uses them.
    pub wanted: Vec<String>,
    pub exports: Exports,
    pub strip: Strip,
    pub binding: Binding,
    pub product: Product,
    pub loader: Loader,
    /// `-e`: where the program begins, if not at `_start`.
    pub entry: Option<String>,
    /// `-soname`: the name by which programs will ask for the library.
    pub soname: Option<OsString>,
    pub own_symbols: OwnSymbols,
    /// Of undefined symbols that the objects use. Unless this says, only a library may have them.
    pub undefined: Option<Tolerance>,
    /// The same for those that the shared libraries among the inputs use.
    pub undefined_in_libraries: Option<Tolerance>,
    /// `-z muldefs`: of two definitions, the first is used.
    pub allows_duplicates: bool,
    pub version_scripts: Vec<PathBuf>,
    /// `--dynamic-list`: files that list what a program exports, or all that may be replaced in a library.
    pub dynamic_lists: Vec<PathBuf>,
    /// `--exclude-libs`: the archives whose symbols are not exported, or `ALL`.
    pub hidden_archives: Vec<String>,
    /// `--wrap`: a use of one of these means `__wrap_NAME`, and `__real_NAME` means the symbol itself.
    pub wrapped: Vec<String>,
    /// `--gc-sections`
    pub drops_unused_sections: bool,
    pub has_build_id: bool,
    pub has_executable_stack: bool,
    /// `--disable-new-dtags`: the run path comes before `LD_LIBRARY_PATH`, and serves the libraries too.
    pub has_inherited_run_path: bool,
    /// `-z nodelete`: `dlclose` leaves the library loaded.
    pub stays_loaded: bool,
}

impl Options {
    pub(crate) fn entry(&self) -> Option<&str> {
        self.entry.as_deref().or((self.product != Product::Library).then_some("_start"))
    }

    pub(crate) fn allows(&self, tolerance: Option<Tolerance>) -> bool {
        tolerance.map_or(self.product == Product::Library, |tolerance| tolerance == Tolerance::Allowed)
    }

    /// A movable program needs `.dynamic` even with no loader, as it then relocates itself.
    pub(crate) fn has_dynamic_section(&self) -> bool {
        self.product != Product::Fixed || self.loader != Loader::None
    }

    pub fn loader_path(&self) -> Option<&Path> {
        match &self.loader {
            Loader::System if self.product != Product::Library => Some(LOADER.as_ref()),
            Loader::Other(path) => Some(path),
            Loader::System | Loader::None => None,
        }
    }

    /// As the loader reads it.
    pub(crate) fn joined_run_path(&self) -> Vec<u8> {
        self.run_path.join(OsStr::new(":")).into_encoded_bytes()
    }
}
