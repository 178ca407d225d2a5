//! Reads module maps, which say what headers each module has and what other modules it may use.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;
use rcc_source::{Pos, Provenance, Span, Table};
use rcc_unit::Unit;

use crate::files::{Identity, Reading, Source};
use crate::kinds;

#[derive(pest_derive::Parser)]
#[grammar = "modules/map.pest"]
struct Grammar;

rcc_source::id! {
    pub struct ModuleId;
}

#[derive(Debug)]
pub struct Module {
    /// The outermost module first: `Store.Index` is a submodule of `Store`.
    pub name: Vec<String>,
    pub uses: Vec<Vec<String>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    Public,
    Private,
    /// `exclude header`: anyone may include it.
    Excluded,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub module: ModuleId,
    pub exposure: Exposure,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Maps {
    pub modules: Table<ModuleId, Module>,
    /// On headers, and on the folders that an `umbrella` covers.
    pub claims: HashMap<Identity, Vec<Claim>>,
    loaded: HashSet<Identity>,
    defined_at: HashMap<Vec<String>, Span>,
}

/// The map that is being read.
#[derive(Clone, Copy)]
struct Origin<'a> {
    folder: &'a Path,
    start: Pos,
    reading: Reading,
}

impl Origin<'_> {
    fn span(self, start: usize, end: usize) -> Span {
        Span { start: self.start + start as u32, end: self.start + end as u32 }
    }

    fn span_of(self, pair: &Pair<Rule>) -> Span {
        let text = pair.as_span();
        self.span(text.start(), text.start() + text.as_str().trim_end().len())
    }
}

fn part<'i>(pair: &Pair<'i, Rule>, rule: Rule) -> Option<Pair<'i, Rule>> {
    pair.clone().into_inner().find(|inner| inner.as_rule() == rule)
}

fn unquoted<'i>(pair: &Pair<'i, Rule>) -> &'i str {
    pair.as_str().trim_matches('"')
}

fn names(id: Pair<Rule>) -> Vec<String> {
    id.into_inner().map(|name| unquoted(&name).to_owned()).collect()
}

impl Maps {
    /// Reads each file once, so maps may name each other.
    pub fn load(&mut self, path: &Path, named_at: Span, reading: Reading, unit: &mut Unit) {
        if Identity::of(path).is_some_and(|identity| !self.loaded.insert(identity)) {
            return;
        }
        let text = match Source::of_file(path, reading) {
            Ok(source) => source.text,
            Err(error) => return unit.report(error.about(path, named_at)),
        };
        let Some(file) = unit.sources.add_file(path.to_string_lossy().into(), text.clone(), None, Provenance::User)
        else {
            return unit
                .report(kinds::LIMIT.at(named_at, "the files of this unit are larger than the limit of 2 GiB in all"));
        };
        let origin = Origin { folder: path.parent().unwrap_or(path), start: unit.sources[file].start, reading };
        match Grammar::parse(Rule::map, text.logical()) {
            Ok(map) => map.flat_map(Pair::into_inner).for_each(|item| self.item(item, None, origin, unit)),
            Err(error) => {
                let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
                let error = match text.logical()[at..].trim() {
                    "" => {
                        let end = text.logical().trim_end().len();
                        kinds::BAD_MODULE_MAP
                            .at(origin.span(end, end), "the module map ends too soon: is a `}` missing?")
                    }
                    _ => kinds::BAD_MODULE_MAP.at(origin.span(at, at), "this does not belong here in a module map"),
                };
                unit.report(error.help("a module is written `module Name { header \"name.h\" use Other }`"));
            }
        }
    }

    fn item(&mut self, item: Pair<Rule>, within: Option<ModuleId>, origin: Origin, unit: &mut Unit) {
        let (path, span) =
            (part(&item, Rule::string).map(|name| origin.folder.join(unquoted(&name))), origin.span_of(&item));
        let has = |rule| part(&item, rule).is_some();
        match (item.as_rule(), within, path) {
            // `module *` only splits an umbrella up.
            (Rule::module, ..) if let Some(id) = part(&item, Rule::id) => {
                let (outer, span) =
                    (within.map_or(Vec::new(), |it| self.modules[it].name.clone()), origin.span_of(&id));
                let name = [outer, names(id)].concat();
                if let Some(first) = self.defined_at.insert(name.clone(), span) {
                    let message = format!("the module `{}` is defined again", name.join("."));
                    unit.report(kinds::SUSPECT_MODULE_MAP.at(span, message).note(first, "it was defined here"));
                }
                let module = self.modules.push(Module { name, uses: Vec::new(), span });
                item.into_inner().for_each(|member| self.item(member, Some(module), origin, unit));
            }
            (Rule::external, _, Some(path)) => self.load(&path, span, origin.reading, unit),
            (Rule::used, Some(module), _) => self.modules[module].uses.extend(part(&item, Rule::id).map(names)),
            (Rule::header | Rule::umbrella, Some(module), Some(path)) => {
                let exposure = match (has(Rule::private), has(Rule::excluded)) {
                    (_, true) => Exposure::Excluded,
                    (true, _) => Exposure::Private,
                    _ => Exposure::Public,
                };
                if exposure != Exposure::Excluded && !path.exists() {
                    let message = format!("there is no `{}`, so this line guards nothing", path.display());
                    unit.report(kinds::SUSPECT_MODULE_MAP.at(span, message));
                }
                let covered = has(Rule::covering).then(|| Path::new(".").join(&path).with_file_name("."));
                for identity in [Some(path), covered].iter().flatten().filter_map(|path| Identity::of(path)) {
                    self.claims.entry(identity).or_default().push(Claim { module, exposure, span });
                }
            }
            _ => {}
        }
    }
}
