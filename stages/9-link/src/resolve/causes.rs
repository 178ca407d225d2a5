//! Why nothing defines a symbol. Each question here is one that a teacher would ask, and the first that has an answer is told.

use foldhash::HashMap;
use object::elf;

use super::Resolver;
use super::history::History;
use super::name::Name;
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

/// Something that the user's objects or archives define.
struct Offer<'a> {
    name: Name<'a>,
    /// The object or the archive.
    file: String,
    /// `None` in a member of an archive that was not taken.
    symbol: Option<SymbolId>,
    is_local: bool,
    is_used: bool,
}

pub struct Causes<'p, 'a> {
    program: &'p Program<'a>,
    offers: Vec<Offer<'a>>,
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
        let notes = program.objects.rows().iter().flat_map(|it| it.notes.iter());
        let notes =
            notes.filter(|it| !matches!(it.fact, Fact::Defined | Fact::Used)).map(|it| (it.subject, it)).collect();
        Causes { program, offers: offers(program), notes, in_optional_library }
    }

    pub fn explain(&self, message: Message, id: SymbolId) -> Message {
        let name = Name::of(self.program.symbols[id].name);
        let questions = [Self::in_notes, Self::of_template, Self::namesake, Self::kept_private, Self::misspelt];
        let cause = self.in_library(id, &name).or_else(|| questions.iter().find_map(|ask| ask(self, &name)));
        let cause = cause.unwrap_or_else(|| Cause::new(usual_cure(&name)));
        Message { related: cause.evidence, ..message.help(cause.cure) }
    }

    fn in_library(&self, id: SymbolId, name: &Name) -> Option<Cause> {
        let (program, symbol) = (self.program, &self.program.symbols[id]);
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
            .or_else(|| self.in_optional_library.get(&id).cloned())
            .map(Cause::new)
    }

    fn in_library_as_c(&self, name: &Name) -> Option<String> {
        let plain = Some(name.path.as_bytes()).filter(|_| name.is_mangled())?;
        let library = self
            .program
            .libraries
            .rows()
            .iter()
            .find(|it| it.file.owner == Owner::User && it.shared.find(plain).is_some())?;
        Some(other_language(&library.file.name(), "C"))
    }

    fn in_notes(&self, name: &Name) -> Option<Cause> {
        // A class's `type_info` goes where its vtable does.
        let vtable = name.raw.strip_prefix(b"_ZTI").map(|class| [b"_ZTV", class].concat());
        let note = self.notes.get(vtable.as_deref().unwrap_or(name.raw))?;
        let site = Some(Site::Noted(note.place()));
        Some(match note.fact {
            Fact::KeyFunction(key) => {
                Cause::new(VTABLE_CURE).shown_at(site, format!("`{key}` is declared here, but has no body"))
            }
            Fact::Private | Fact::TemplateBody => return None,
            _ if name.is_instance() => return None,
            _ if name.is_mangled() => {
                Cause::new("an `inline` body must be seen where it is used: move it to the header, or drop `inline`")
                    .shown_at(site, "it is defined `inline` here")
            }
            _ => Cause::new("in C, plain `inline` makes no function to call: write `static inline`")
                .shown_at(site, "it is defined `inline` here"),
        })
    }

    /// The line that a note gives for the name alone, whatever its parameters.
    fn noted(&self, name: &Name, fact: Fact) -> Option<Site> {
        self.notes.get(name.path.as_bytes()).filter(|it| it.fact == fact).map(|it| Site::Noted(it.place()))
    }

    fn of_template(&self, name: &Name) -> Option<Cause> {
        let body = self.noted(name, Fact::TemplateBody);
        if name.is_instance() {
            let cure = "a template's body must be seen where it is used: move it from its source file to the header";
            return Some(Cause::new(cure).shown_at(body, "the body is here, where other files cannot see it"));
        }
        let cure = "an ordinary function is declared, and only a template is defined: \
            if it is a `friend` in a class template, give it its body there";
        body.is_some().then(|| Cause::new(cure).shown_at(body, "the template is here"))
    }

    fn offered(&self, offer: &Offer, cure: String) -> Cause {
        let site =
            offer.symbol.and_then(|it| self.program.site_of(it)).or_else(|| self.noted(&offer.name, Fact::Private));
        Cause::new(cure).shown_at(site, "that one is here")
    }

    /// Something of the same name, which differs in what only its symbol shows.
    fn namesake(&self, name: &Name) -> Option<Cause> {
        let is_namesake =
            |it: &&Offer| it.name.path == name.path || (it.name.path == name.last() && name.whole.contains('('));
        let twin = self.offers.iter().filter(is_namesake).min_by_key(|it| (it.name.whole != name.whole, it.is_used))?;
        let Offer { name: other, file, .. } = twin;
        let cure = if twin.is_local && other.path == name.path {
            format!("`{file}` has one, but {}", why_private(other.is_mangled()))
        } else if other.path != name.path {
            let scope = name.path.strip_suffix(name.last()).filter(|_| !twin.is_used)?;
            format!("`{file}` has `{}`, which is outside `{scope}`: write that before its name", other.whole)
        } else if other.is_mangled() != name.is_mangled() {
            other_language(file, if other.is_mangled() { "C++" } else { "C" })
        } else if !twin.is_used {
            format!("`{file}` has `{}`: if that was meant, its declaration and its definition must agree", other.whole)
        } else {
            return None;
        };
        Some(self.offered(twin, cure))
    }

    /// What only its own unit can use has no symbol once it is inlined or folded.
    fn kept_private(&self, name: &Name) -> Option<Cause> {
        let note = self.notes.get(name.path.as_bytes()).filter(|it| it.fact == Fact::Private)?.place();
        let cure = format!("`{}` has one, but {}", note.file, why_private(!note.file.ends_with(".c")));
        Some(Cause::new(cure).shown_at(Some(Site::Noted(note)), "that one is here"))
    }

    fn misspelt(&self, name: &Name) -> Option<Cause> {
        let wanted = name.path.to_lowercase();
        let is_near = |path: &str| {
            path.len().abs_diff(wanted.len()) <= 1
                && path != name.path
                && strsim::osa_distance(&path.to_lowercase(), &wanted) <= usize::from(name.last().len() > 3)
        };
        let near = self.offers.iter().find(|it| !it.is_used && !it.is_local && is_near(&it.name.path))?;
        let (file, other) = (&near.file, &near.name.whole);
        Some(
            self.offered(
                near,
                format!("`{file}` has `{other}`, which no other file uses: is one of the two misspelt?"),
            ),
        )
    }
}

fn why_private(is_cxx: bool) -> &'static str {
    match is_cxx {
        true => "`static`, `const` or an unnamed namespace keeps it from other files",
        false => "`static` keeps it from other files",
    }
}

fn offers<'a>(program: &Program<'a>) -> Vec<Offer<'a>> {
    let is_users = |symbol: &Symbol| {
        matches!(symbol.kind, elf::STT_FUNC | elf::STT_OBJECT | elf::STT_TLS)
            && matches!(symbol.definition, Definition::Section { section, .. } if program.object_of(section).owner == Owner::User)
    };
    let taken = program.symbols.iter().filter(|it| is_users(it.1)).map(|(id, symbol)| Offer {
        name: Name::of(symbol.name),
        file: program.name_of_definer(symbol.definition),
        symbol: Some(id),
        is_local: symbol.is_local(),
        is_used: symbol.demand != Demand::None,
    });
    let archives = program.archives.rows().iter().filter(|it| it.file.owner == Owner::User);
    let left = archives.flat_map(|archive| {
        let names = archive.contents.names().filter(|it| program.symbols.find(it).is_none());
        names.map(|it| Offer {
            name: Name::of(it),
            file: archive.file.name(),
            symbol: None,
            is_local: false,
            is_used: false,
        })
    });
    // Itanium C++ ABI 5.1.4: vtables, `type_info` objects, thunks and guards have no name of their own.
    taken.chain(left).filter(|it| !it.name.raw.starts_with(b"_ZT") && !it.name.raw.starts_with(b"_ZG")).collect()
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
            format!(
                "a `static` member or an `extern` variable is only declared: define `{it}` in one source file, or make it `inline`"
            )
        }
        it if it.contains("::~") => {
            "a destructor that is declared needs a body, even if it is pure: `{}` will do".to_owned()
        }
        it if name.path.contains("::") && !it.starts_with("std::") => {
            let is_constructor = name.path.rsplit("::").nth(1) == Some(name.last());
            let pure = if is_constructor { "" } else { "; a virtual function that is to have none ends in `= 0`" };
            format!("`{}` is declared, but has no body: write one, or name the file that has it{pure}", name.path)
        }
        _ => "define it, or name the file or the library that does".to_owned(),
    }
}
