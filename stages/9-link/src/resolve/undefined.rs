//! The errors for symbols that nothing defines.

use rcc_view::counted;

use super::causes::Causes;
use super::libraries::Dependencies;
use crate::Options;
use crate::message::{Message, UNDEFINED_SYMBOL};
use crate::program::{Owner, Place, Program};
use crate::symbol::{SymbolId, Wanter};

/// To find a cause reads every symbol, and nobody reads more explanations than this.
const MOST_EXPLAINED: usize = 50;

/// An undefined symbol that cannot stay so.
pub struct Missing {
    pub symbol: SymbolId,
    /// `None` if only a library or the command line wants it.
    pub uses: Option<Uses>,
}

/// The places in the program that use a symbol.
#[derive(Clone, Copy)]
pub struct Uses {
    pub first: Place,
    pub count: usize,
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
    let mut reported = foldhash::HashSet::default();
    missing.retain(|it| reported.insert(it.symbol));
    let explained: Vec<_> = missing.iter().take(MOST_EXPLAINED).map(|it| it.symbol).collect();
    let causes = Causes::new(program, &explained, options);
    let mut messages = missing.iter().map(|it| it.message(program));
    let explained: Vec<_> = explained.iter().zip(messages.by_ref()).map(|(&id, it)| causes.explain(it, id)).collect();
    explained.into_iter().chain(messages).collect()
}

impl Missing {
    fn message(&self, program: &Program) -> Message {
        let name = program.name_of(self.symbol);
        let is_for_start_files =
            self.uses.is_some_and(|uses| program.object_of(uses.first.section).owner == Owner::System);
        let (site, text) = match (self.uses, program.symbols[self.symbol].wanted_by) {
            _ if name == "main" && is_for_start_files => (None, "the program has no `main` function".to_owned()),
            (Some(Uses { first, count }), _) => {
                let others =
                    if count > 1 { format!(" (and {})", counted(count - 1, "other use")) } else { String::new() };
                let user = program.describe(first);
                (
                    program.site_of_use(first, self.symbol),
                    format!("undefined reference to `{name}`, from {user}{others}"),
                )
            }
            (None, Some(wanter @ Wanter::Library(_))) => {
                (None, format!("undefined reference to `{name}`, from `{}`", program.name_of_wanter(wanter)))
            }
            (None, _) => (None, format!("the program has no `{name}` to begin at")),
        };
        Message { missing: Some(name), ..Message::at(UNDEFINED_SYMBOL, site, text) }
    }
}
