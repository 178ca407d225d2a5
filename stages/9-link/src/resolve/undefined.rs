//! Words the errors for symbols that nothing defines, and works out the likely cause of each.

use foldhash::HashMap;
use object::elf;
use rcc_view::counted;

use super::Resolver;
use super::history::History;
use super::libraries::Dependencies;
use crate::input::storage::Storage;
use crate::message::{Message, UNDEFINED_SYMBOL};
use crate::program::{Owner, Place, Program, Standing};
use crate::symbol::{Definition, SymbolId, Wanter};
use crate::{Input, Options};

/// The parts of the standard libraries that a link has to ask for, with what each is.
const OPTIONAL_LIBRARIES: [(&str, &str); 3] =
    [("m", "the math library"), ("stdc++", "the C++ library"), ("atomic", "the library of atomic operations")];

/// An undefined symbol that cannot stay so.
pub struct Missing {
    pub symbol: SymbolId,
    /// The first place in the program that uses it, and how many do.
    pub uses: Option<(Place, usize)>,
}

/// Adds to the symbols that the program's code misses those that its libraries and the kernel will.
pub fn report(
    program: &Program,
    mut missing: Vec<Missing>,
    dependencies: Dependencies,
    options: &Options,
) -> Vec<Message> {
    let is_somewhere = |name| program.loaded_libraries().any(|(_, library)| library.shared.find(name).is_some());
    for (id, symbol) in program.symbols.iter().filter(|(_, symbol)| symbol.is_undefined()) {
        let is_missed = match symbol.wanted_by {
            Some(Wanter::Library(_)) if options.allows(options.undefined_in_libraries) => false,
            Some(Wanter::Library(_)) => dependencies == Dependencies::AllFound && !is_somewhere(symbol.name),
            _ => options.entry().is_some_and(|entry| symbol.name == entry.as_bytes()),
        };
        if is_missed {
            missing.push(Missing { symbol: id, uses: None });
        }
    }
    if missing.is_empty() {
        return Vec::new();
    }
    let causes = Causes::new(program, &missing, options);
    let mut reported = foldhash::HashSet::default();
    missing.iter().filter(|missing| reported.insert(missing.symbol)).map(|missing| causes.message(missing)).collect()
}

struct Causes<'p, 'a> {
    program: &'p Program<'a>,
    statics: HashMap<&'a [u8], Definition<'a>>,
    /// The functions outside any namespace, by their names before mangling.
    functions: HashMap<&'a [u8], SymbolId>,
    /// The cure for each symbol that an optional library has.
    in_optional_library: HashMap<&'a [u8], String>,
}

impl<'p, 'a> Causes<'p, 'a> {
    fn new(program: &'p Program<'a>, missing: &[Missing], options: &Options) -> Self {
        let statics = program.symbols.iter().filter(|(_, symbol)| {
            symbol.is_local() && matches!(symbol.kind, elf::STT_FUNC | elf::STT_OBJECT | elf::STT_TLS)
        });
        let statics = statics.map(|(_, symbol)| (symbol.name, symbol.definition)).collect();
        let names = || missing.iter().map(|missing| program.symbols[missing.symbol].name);
        let mut in_optional_library = HashMap::default();
        for (library, title) in OPTIONAL_LIBRARIES {
            let storage = Storage::default();
            let mut trial = Resolver::new(options, &storage, History::ignored());
            let wanted = names().map(|name| storage.keep(name.to_vec()));
            if trial.resolve(wanted, &[Input::Library(library.into())]).is_ok() {
                let symbols = &trial.program.symbols;
                for name in names().filter(|name| symbols.find(name).is_some_and(|id| !symbols[id].is_undefined())) {
                    in_optional_library.insert(name, format!("it is in {title}: add `-l{library}` after your files"));
                }
            }
        }
        let functions =
            program.symbols.iter().filter(|(_, it)| it.kind == elf::STT_FUNC && !it.is_local() && !it.is_undefined());
        let functions = functions.map(|(id, symbol)| (unmangled(symbol.name), id)).collect();
        Causes { program, statics, functions, in_optional_library }
    }

    fn message(&self, &Missing { symbol, uses }: &Missing) -> Message {
        let program = self.program;
        let name = program.name_of(symbol);
        let is_for_start_files = uses.is_some_and(|(first, _)| program.object_of(first.section).owner == Owner::System);
        let (origin, text) = match (uses, program.symbols[symbol].wanted_by) {
            _ if name == "main" && is_for_start_files => (None, "the program has no `main` function".to_owned()),
            (Some((first, count)), _) => {
                let others =
                    if count > 1 { format!(" (and {})", counted(count - 1, "other use")) } else { String::new() };
                let user = program.describe(first);
                (program.origin_at(first), format!("undefined reference to `{name}`, from {user}{others}"))
            }
            (None, Some(wanter @ Wanter::Library(_))) => {
                (None, format!("undefined reference to `{name}`, from `{}`", program.name_of_wanter(wanter)))
            }
            (None, _) => (None, format!("the program has no `{name}` to begin at")),
        };
        self.explain(Message { missing: Some(name), ..Message::at(UNDEFINED_SYMBOL, origin, text) }, symbol)
    }

    fn explain(&self, message: Message, id: SymbolId) -> Message {
        let (program, symbol) = (self.program, &self.program.symbols[id]);
        let too_early = |file: String| {
            let wanter = symbol.wanted_by.map(|wanter| program.name_of_wanter(wanter)).unwrap_or_default();
            format!("`{file}` has it, but a library serves only the files before it: put it after `{wanter}`")
        };
        let archive = program.archives.rows().iter().find(|it| it.contents.positions_of(symbol.name).next().is_some());
        let library = program.libraries.rows().iter().find(|library| library.shared.find(symbol.name).is_some());
        if let Some(archive) = archive {
            message.help(too_early(archive.file.name()))
        } else if let Some(library) = library {
            let file = library.file.name();
            message.help(match library.standing {
                _ if symbol.is_private() => {
                    format!("`{file}` has it, but a hidden symbol cannot come from a shared library")
                }
                Standing::Indirect => format!("`{file}` has it: name that library after your files"),
                Standing::Unused | Standing::Needed => too_early(file),
            })
        } else if let Some(cure) = self.in_optional_library.get(symbol.name) {
            message.help(cure)
        } else if let Some(&definition) = self.statics.get(symbol.name) {
            let file = program.name_of_definer(definition);
            let message = message.related(program.origin_of(definition), "this one is `static`");
            message.help(format!("`{file}` has one, but `static` keeps it from other files"))
        } else if let Some(cure) = self.mismatched_linkage(symbol.name) {
            message.help(cure)
        } else if symbol.name.starts_with(b"_ZTV") {
            message.help("a vtable goes with its class's first virtual function that is not inline: define that one")
        } else if is_instance(&program.name_of(id)) {
            message.help("a template's body must be seen where it is used: move it from its source file to the header")
        } else if symbol.name == b"main" {
            message.help("define `int main(void)`, or use `-c` to compile without linking")
        } else {
            message.help("define it, or name the file or the library that does")
        }
    }

    /// The cure, if the function `name` is defined under the other language's form of its name.
    fn mismatched_linkage(&self, name: &[u8]) -> Option<String> {
        let twin = &self.program.symbols[*self.functions.get(unmangled(name))?];
        if twin.name.starts_with(b"_Z") == name.starts_with(b"_Z") {
            return None;
        }
        let (file, language) =
            (self.program.name_of_definer(twin.definition), if twin.name.starts_with(b"_Z") { "C++" } else { "C" });
        Some(format!("`{file}` has it as a {language} function: declare it `extern \"C\"` in the C++ code"))
    }
}

/// Whether a demangled name is that of an instance of a template, or of a member of one.
fn is_instance(name: &str) -> bool {
    let Some((before_parameters, _)) = name.split_once('(') else { return false };
    let own_name = before_parameters.split("operator").next().unwrap_or_default();
    own_name.contains('<') && !own_name.starts_with("std::")
}

/// `area` for `_Z4areai`. Any other kind of name stays as it is.
fn unmangled(name: &[u8]) -> &[u8] {
    let counted = || {
        let rest = name.strip_prefix(b"_Z")?;
        let (digits, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        rest.get(..str::from_utf8(digits).ok()?.parse().ok()?)
    };
    counted().unwrap_or(name)
}
