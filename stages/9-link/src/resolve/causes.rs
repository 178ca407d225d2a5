//! Why nothing defines a symbol. Each question here is one that a teacher would ask, and the first that has an answer is told.

use foldhash::HashMap;
use object::elf;

use super::Resolver;
use super::history::History;
use crate::input::storage::Storage;
use crate::message::{Message, Site};
use crate::notes::{Fact, Note};
use crate::program::{Owner, Program, Standing};
use crate::symbol::{Definition, Demand, Symbol, SymbolId};
use crate::{Input, Options};

/// The parts of the standard libraries that a link has to ask for, with what each is.
const OPTIONAL_LIBRARIES: [(&str, &str); 3] =
    [("m", "the math library"), ("stdc++", "the C++ library"), ("atomic", "the library of atomic operations")];

/// What to do, and perhaps a place that shows why.
struct Cause {
    cure: String,
    evidence: Option<(Site, String)>,
}

impl Cause {
    fn new(cure: impl Into<String>) -> Cause {
        Cause { cure: cure.into(), evidence: None }
    }

    fn shown_at(self, site: Option<Site>, text: impl Into<String>) -> Cause {
        Cause { evidence: site.map(|site| (site, text.into())), ..self }
    }
}

/// A symbol's name as it was declared, taken apart.
struct Name {
    id: SymbolId,
    whole: String,
    /// With no result, template arguments or parameters: `Stack::push`.
    path: String,
    is_mangled: bool,
}

impl Name {
    fn of(id: SymbolId, program: &Program) -> Name {
        let whole = program.name_of(id);
        let head = whole.replace("(anonymous namespace)::", "");
        let (head, operator) = head.split_at(head.find("operator").or(head.find('(')).unwrap_or(head.len()));
        let mut depth = 0;
        let is_outside = |&letter: &char| {
            depth += i32::from(matches!(letter, '<' | '[')) - i32::from(matches!(letter, '>' | ']'));
            depth == 0 && !matches!(letter, '>' | ']')
        };
        let head: String = head.chars().filter(is_outside).collect();
        let path =
            [head.rsplit(' ').next().unwrap_or_default(), operator.split('(').next().unwrap_or_default()].concat();
        Name { id, path, is_mangled: program.symbols[id].name.starts_with(b"_Z"), whole }
    }

    fn last(&self) -> &str {
        self.path.rsplit("::").next().unwrap_or_default()
    }

    /// Whether it is an instance of a template of the user's, or a member of one.
    fn is_instance(&self) -> bool {
        let before_parameters = self.whole.split_once('(').map_or("", |it| it.0);
        before_parameters.split("operator").next().is_some_and(|it| it.contains('<')) && !self.path.starts_with("std::")
    }
}

pub struct Causes<'p, 'a> {
    program: &'p Program<'a>,
    /// What the user's objects define.
    defined: Vec<Name>,
    notes: HashMap<&'a [u8], Note<'a>>,
    /// The cure for each symbol that an optional library has.
    in_optional_library: HashMap<SymbolId, String>,
}

impl<'p, 'a> Causes<'p, 'a> {
    pub fn new(program: &'p Program<'a>, missing: &[SymbolId], options: &Options) -> Self {
        let mut in_optional_library = HashMap::default();
        for (library, title) in OPTIONAL_LIBRARIES {
            let storage = Storage::default();
            let mut trial = Resolver::new(options, &storage, History::ignored());
            let wanted = missing.iter().map(|&it| storage.keep(program.symbols[it].name.to_vec()));
            if trial.resolve(wanted, &[Input::Library(library.into())]).is_ok() {
                let found = &trial.program.symbols;
                let is_there =
                    |&&it: &&SymbolId| found.find(program.symbols[it].name).is_some_and(|it| !found[it].is_undefined());
                let cure = format!("it is in {title}: add `-l{library}` after your files");
                in_optional_library.extend(missing.iter().filter(is_there).map(|&it| (it, cure.clone())));
            }
        }
        let is_users = |symbol: &Symbol| {
            matches!(symbol.kind, elf::STT_FUNC | elf::STT_OBJECT | elf::STT_TLS)
                && matches!(symbol.definition, Definition::Section { section, .. } if program.object_of(section).owner == Owner::User)
        };
        let defined = program.symbols.iter().filter(|it| is_users(it.1)).map(|(id, _)| Name::of(id, program)).collect();
        let notes = program.objects.rows().iter().flat_map(|it| it.notes.iter());
        let notes =
            notes.filter(|it| !matches!(it.fact, Fact::Defined | Fact::Used)).map(|it| (it.subject, it)).collect();
        Causes { program, defined, notes, in_optional_library }
    }

    pub fn explain(&self, message: Message, id: SymbolId) -> Message {
        let name = Name::of(id, self.program);
        let questions = [Self::in_library, Self::in_notes, Self::of_template, Self::namesake, Self::misspelt];
        let cause = questions.iter().find_map(|ask| ask(self, &name)).unwrap_or_else(|| Cause::new(usual_cure(&name)));
        Message { related: cause.evidence, ..message.help(cause.cure) }
    }

    fn in_library(&self, name: &Name) -> Option<Cause> {
        let (program, symbol) = (self.program, &self.program.symbols[name.id]);
        let too_early = |file: String| {
            let wanter = symbol.wanted_by.map(|wanter| program.name_of_wanter(wanter)).unwrap_or_default();
            format!("`{file}` has it, but a library serves only the files before it: put it after `{wanter}`")
        };
        let archive = program.archives.rows().iter().find(|it| it.contents.positions_of(symbol.name).next().is_some());
        let library = program.libraries.rows().iter().find(|library| library.shared.find(symbol.name).is_some());
        let of_library = library.map(|library| match (library.file.name(), library.standing) {
            (file, _) if symbol.is_private() => {
                format!("`{file}` has it, but a hidden symbol cannot come from a shared library")
            }
            (file, Standing::Indirect) => format!("`{file}` has it: name that library after your files"),
            (file, Standing::Unused | Standing::Needed) => too_early(file),
        });
        let of_archive = archive.map(|it| too_early(it.file.name()));
        let of_other_language = || self.in_library_as_c(name);
        of_archive
            .or(of_library)
            .or_else(of_other_language)
            .or_else(|| self.in_optional_library.get(&name.id).cloned())
            .map(Cause::new)
    }

    /// No member of an archive is taken for a name in the other language's form, so its symbols are not the program's.
    fn in_library_as_c(&self, name: &Name) -> Option<String> {
        let (program, plain) = (self.program, Some(name.path.as_bytes()).filter(|_| name.is_mangled)?);
        let archives = program.archives.rows().iter().filter(|it| it.contents.positions_of(plain).next().is_some());
        let libraries = program.libraries.rows().iter().filter(|it| it.shared.find(plain).is_some());
        let mut files = archives.map(|it| &it.file).chain(libraries.map(|it| &it.file));
        Some(other_language(&files.find(|it| it.owner == Owner::User)?.name(), "C"))
    }

    fn in_notes(&self, name: &Name) -> Option<Cause> {
        // A class's `type_info` goes where its vtable does.
        let symbol = self.program.symbols[name.id].name;
        let vtable = symbol.strip_prefix(b"_ZTI").map(|class| [b"_ZTV", class].concat());
        let note = self.notes.get(vtable.as_deref().unwrap_or(symbol))?;
        let site = Some(Site::Noted(note.place()));
        Some(match note.fact {
            Fact::KeyFunction(key) => {
                Cause::new(VTABLE_CURE).shown_at(site, format!("`{key}` is declared here, but has no body"))
            }
            _ if name.is_instance() => return None,
            _ if name.is_mangled => {
                Cause::new("an `inline` body must be seen where it is used: move it to the header, or drop `inline`")
                    .shown_at(site, "it is defined `inline` here")
            }
            _ => Cause::new("in C, plain `inline` makes no function to call: write `static inline`")
                .shown_at(site, "it is defined `inline` here"),
        })
    }

    fn of_template(&self, name: &Name) -> Option<Cause> {
        let body = self.notes.get(name.path.as_bytes()).map(|it| Site::Noted(it.place()));
        let cure = "a template's body must be seen where it is used: move it from its source file to the header";
        name.is_instance().then(|| Cause::new(cure).shown_at(body, "the body is here, where other files cannot see it"))
    }

    /// Something of the same name, which differs in what only its symbol shows.
    fn namesake(&self, name: &Name) -> Option<Cause> {
        let is_namesake = |it: &&Name| it.path == name.path || (it.path == name.last() && name.whole.contains('('));
        let symbols = &self.program.symbols;
        let twin =
            self.defined.iter().filter(is_namesake).min_by_key(|it| (it.whole != name.whole, symbols[it.id].demand))?;
        let file = self.program.name_of_definer(symbols[twin.id].definition);
        let cure = if symbols[twin.id].is_local() && twin.path == name.path {
            let reason = if twin.is_mangled { "`static`, `const` or an unnamed namespace" } else { "`static`" };
            format!("`{file}` has one, but {reason} keeps it from other files")
        } else if twin.path != name.path {
            let scope = name.path.strip_suffix(name.last())?;
            format!("`{file}` has `{}`, which is outside `{scope}`: write that before its name", twin.whole)
        } else if twin.is_mangled != name.is_mangled {
            other_language(&file, if twin.is_mangled { "C++" } else { "C" })
        } else if symbols[twin.id].demand == Demand::None {
            format!("`{file}` has `{}`: if that was meant, its declaration and its definition must agree", twin.whole)
        } else {
            return None;
        };
        Some(Cause::new(cure).shown_at(self.program.site_of(twin.id), "that one is here"))
    }

    fn misspelt(&self, name: &Name) -> Option<Cause> {
        let (symbols, wanted) = (&self.program.symbols, name.path.to_lowercase());
        let is_idle = |it: &&Name| symbols[it.id].demand == Demand::None && !symbols[it.id].is_local();
        let is_near = |it: &&Name| {
            it.path.len().abs_diff(wanted.len()) <= 1
                && it.path != name.path
                && strsim::osa_distance(&it.path.to_lowercase(), &wanted) <= usize::from(name.last().len() > 3)
        };
        let near = self.defined.iter().filter(is_idle).find(is_near)?;
        let file = self.program.name_of_definer(symbols[near.id].definition);
        let cure = format!("`{file}` has `{}`, which no other file uses: is one of the two misspelt?", near.whole);
        Some(Cause::new(cure).shown_at(self.program.site_of(near.id), "that one is here"))
    }
}

const VTABLE_CURE: &str = "a vtable goes with its class's first virtual function that is not inline: define that one";

fn other_language(file: &str, language: &str) -> String {
    format!("`{file}` has it as a {language} function: declare it `extern \"C\"` in the C++ code")
}

fn usual_cure(name: &Name) -> String {
    match &name.whole {
        it if it.starts_with("vtable for ") || it.starts_with("typeinfo for ") => VTABLE_CURE.to_owned(),
        it if it == "main" => "define `int main(void)`, or use `-c` to compile without linking".to_owned(),
        it if it.contains("::") && !it.contains('(') => {
            format!("a class only declares a `static` member: define `{it}` in one source file, or declare it `inline`")
        }
        _ => "define it, or name the file or the library that does".to_owned(),
    }
}
