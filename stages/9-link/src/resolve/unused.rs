//! `--gc-sections`: keeps the sections that relocations lead to from the roots, and drops the rest.

use foldhash::HashMap;
use object::elf;
use rcc_source::Table;

use super::history::{Event, History};
use crate::Options;
use crate::input::relocatable::Section;
use crate::output::sections::Standard;
use crate::output::unwind;
use crate::program::{Program, SectionId};
use crate::symbol::{Definition, Demand, SymbolId};

pub fn drop_sections(program: &mut Program, options: &Options, history: &mut History) {
    let (mut is_kept, mut is_used): (Table<SectionId, bool>, Table<SymbolId, bool>) = Default::default();
    is_kept.reset(program.sections.len(), false);
    is_used.reset(program.symbols.ids().count() + 1, false);
    // A function needs what its unwind entry names, such as its table of handlers, but not the other way round.
    let mut for_unwinding: HashMap<Option<SectionId>, Vec<SymbolId>> = HashMap::default();
    let mut sections = Vec::new();
    for (id, section) in program.sections.iter() {
        match Standard::of(section) {
            Some(Standard::EhFrame) => {
                is_kept[id] = true;
                unwind::needs(program, id, |function, symbol| for_unwinding.entry(function).or_default().push(symbol));
            }
            _ if !section.flags.contains(elf::SHF_ALLOC) => is_kept[id] = true,
            home if is_root(section, home, program) => sections.push(id),
            _ => {}
        }
    }
    let mut symbols = root_symbols(program, options);
    symbols.extend(for_unwinding.remove(&None).unwrap_or_default());
    loop {
        for symbol in symbols.drain(..).filter(|&symbol| !std::mem::replace(&mut is_used[symbol], true)) {
            if let Definition::Section { section, .. } = program.symbols[symbol].definition {
                sections.push(section);
            }
        }
        let Some(id) = sections.pop() else { break };
        if !std::mem::replace(&mut is_kept[id], true) {
            symbols.extend(program.sections[id].relocations.iter().filter_map(|it| program.target_of(id, it)));
            symbols.extend(for_unwinding.remove(&Some(id)).unwrap_or_default());
        }
    }
    sweep(program, &is_kept, &is_used, history);
}

/// Nothing refers to these: they are found by where they lie.
fn is_root(section: &Section, home: Option<Standard>, program: &Program) -> bool {
    let has_edge = |edge: &[u8]| program.symbols.find(&[edge, section.name].concat()).is_some();
    section.flags.contains(elf::SHF_GNU_RETAIN)
        || match home {
            None => section.kind == elf::SHT_NOTE || has_edge(b"__start_") || has_edge(b"__stop_"),
            Some(home) => {
                use Standard::{Fini, FiniArray, Init, InitArray, PreinitArray};
                matches!(home, Init | Fini | PreinitArray | InitArray | FiniArray)
            }
        }
}

fn root_symbols(program: &Program, options: &Options) -> Vec<SymbolId> {
    let names = options.entry().into_iter().chain(["_init", "_fini"]).chain(options.wanted.iter().map(String::as_str));
    let defined = program.symbols.iter().filter(|(_, symbol)| matches!(symbol.definition, Definition::Section { .. }));
    let exported = defined.map(|(id, _)| id).filter(|&id| program.exposure(id, options).is_some());
    names.filter_map(|name| program.symbols.find(name.as_bytes())).chain(exported).collect()
}

fn sweep(
    program: &mut Program,
    is_kept: &Table<SectionId, bool>,
    is_used: &Table<SymbolId, bool>,
    history: &mut History,
) {
    for id in is_kept.ids().filter(|&id| !is_kept[id]) {
        let section = &mut program.sections[id].contents;
        if section.size > 0 {
            history.record(Event::Drops(id));
        }
        *section = Section { alignment: 1, size: 0, bytes: &[], relocations: &[], ..*section };
    }
    for id in program.symbols.ids() {
        let symbol = &mut program.symbols[id];
        match symbol.definition {
            Definition::Section { section, .. } if !is_kept[section] => symbol.definition = Definition::Discarded,
            Definition::Undefined | Definition::Shared { .. } if !is_used[id] => {
                (symbol.demand, symbol.is_left_open) = (Demand::None, false);
            }
            _ => {}
        }
    }
}
