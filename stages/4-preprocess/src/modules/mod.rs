//! Layering checks: a module may include only the headers of the modules that its map says it uses.
//!
//! The maps change nothing else. Every header is still included as text.

mod map;

use std::path::{Path, PathBuf};

use rcc_diagnostics::Diagnostic;
use rcc_source::Span;
use rcc_unit::Unit;

use self::map::{Claim, Exposure, Maps, Module};
use crate::files::{Header, Identity, Reading};
use crate::kinds;

const IMPLICIT_MAP: &str = "module.modulemap";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strictness {
    /// Only private headers are guarded.
    #[default]
    Privacy,
    /// `-fmodules-decluse`
    DeclaredUses,
    /// `-fmodules-strict-decluse`: a header that is in no module may not be included either.
    OnlyModules,
}

#[derive(Clone, Debug, Default)]
pub struct ModuleOptions {
    /// `-fmodule-name`: the module that the unit belongs to.
    pub name: Option<String>,
    /// `-fmodule-map-file`
    pub maps: Vec<PathBuf>,
    /// `-fimplicit-module-maps`: a map is looked for beside each file, and in the folders above.
    pub finds_maps: bool,
    pub strictness: Strictness,
}

#[derive(Debug)]
pub struct Layering {
    options: ModuleOptions,
    maps: Maps,
    reading: Reading,
}

impl Layering {
    /// `None` if there is nothing to check. `folders` are those of the main file and the user's headers.
    pub fn new<'a>(
        options: &ModuleOptions,
        folders: impl Iterator<Item = &'a Path>,
        reading: Reading,
        unit: &mut Unit,
    ) -> Option<Self> {
        if options.maps.is_empty() && !options.finds_maps && options.strictness == Strictness::Privacy {
            return None;
        }
        let mut layering = Layering { options: options.clone(), maps: Maps::default(), reading };
        options.maps.iter().for_each(|path| layering.maps.load(path, Span::NONE, reading, unit));
        folders.for_each(|folder| layering.find_maps(folder, unit));
        if options.strictness > Strictness::Privacy && layering.own_modules().next().is_none() {
            let message = match &options.name {
                Some(name) => format!("no module map has a module `{name}`, so its uses cannot be checked"),
                None => "to check a module's uses, `-fmodule-name=NAME` must say which module this is".into(),
            };
            unit.report(kinds::BAD_MODULE_MAP.at(Span::NONE, message));
        }
        Some(layering)
    }

    fn find_maps(&mut self, folder: &Path, unit: &mut Unit) {
        let maps = folder.ancestors().filter(|_| self.options.finds_maps).map(|folder| folder.join(IMPLICIT_MAP));
        for path in maps.filter(|path| path.is_file()) {
            self.maps.load(&path, Span::NONE, self.reading, unit);
        }
    }

    fn is_own(&self, module: &Module) -> bool {
        self.options.name.as_ref().is_some_and(|name| name.split('.').next() == Some(&module.name[0]))
    }

    /// The unit's module, and its submodules.
    fn own_modules(&self) -> impl Iterator<Item = &Module> {
        self.maps.modules.rows().iter().filter(|module| self.is_own(module))
    }

    /// What the maps say of a header or, if nothing, of the nearest folder around it.
    fn claims_on(&self, path: &Path) -> &[Claim] {
        let on = |path: &Path| self.maps.claims.get(&Identity::of(&Path::new(".").join(path))?);
        path.ancestors().find_map(on).map_or(&[], Vec::as_slice)
    }

    /// The directive for `header` has led to `found`. `includer` is `None` in the main file. What other modules'
    /// headers include is checked when those modules are compiled.
    pub fn check(&mut self, header: &Header, found: &Path, includer: Option<&Path>, unit: &mut Unit) {
        self.find_maps(found.parent().unwrap_or(found), unit);
        let is_own =
            |claim: &Claim| claim.exposure != Exposure::Excluded && self.is_own(&self.maps.modules[claim.module]);
        if includer.is_none_or(|path| self.claims_on(path).iter().any(is_own))
            && let Some(objection) = self.objection(header, found)
        {
            unit.report(objection);
        }
    }

    fn objection(&self, header: &Header, found: &Path) -> Option<Diagnostic> {
        let (claims, strictness) = (self.claims_on(found), self.options.strictness);
        let is_used =
            |module: &Module| self.own_modules().flat_map(|own| &own.uses).any(|used| module.name.starts_with(used));
        let is_allowed = |claim: &Claim| {
            let module = &self.maps.modules[claim.module];
            let is_offered =
                claim.exposure == Exposure::Public && (strictness == Strictness::Privacy || is_used(module));
            claim.exposure == Exposure::Excluded || self.is_own(module) || is_offered
        };
        // rcc's own headers are on no disk, where a map could name them.
        let is_free = strictness < Strictness::OnlyModules || Identity::of(found).is_none();
        if claims.iter().any(is_allowed) || claims.is_empty() && is_free {
            return None;
        }
        let (own, file) = (self.options.name.as_deref().unwrap_or_default(), header.name.display());
        let Some(claim) = claims.iter().find(|it| it.exposure == Exposure::Public).or(claims.first()) else {
            let message = format!("`{file}` is in no module, so the module `{own}` may not include it");
            return Some(kinds::UNDECLARED_USE.at(header.span, message).help("list it as a `header` of a module"));
        };
        let owner = self.maps.modules[claim.module].name.join(".");
        if claim.exposure == Exposure::Private {
            let error = kinds::PRIVATE_HEADER.at(header.span, format!("`{file}` is private to the module `{owner}`"));
            return Some(
                error.note(claim.span, "its map says so here").help("include one of that module's public headers"),
            );
        }
        let message =
            format!("`{file}` belongs to the module `{owner}`, which the module `{own}` does not say that it uses");
        let error = kinds::UNDECLARED_USE.at(header.span, message);
        Some(error.note(self.own_modules().next()?.span, format!("if it should, add `use {owner}` to this module")))
    }
}
