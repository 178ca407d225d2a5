//! Which of several definitions a name stands for, and the error when neither of two may give way.

use object::elf;

use super::Resolver;
use super::history::Event;
use crate::message::{DUPLICATE_SYMBOL, Message};
use crate::notes::SourceLine;
use crate::symbol::{Definition, Symbol, SymbolId};

pub const COMMON_GIVES_WAY: &str = "a common symbol gives way to a real definition";

/// Of two definitions, the stronger is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    None,
    Shared,
    Weak,
    Common,
    Strong,
}

impl Strength {
    fn of(definition: Definition, binding: elf::SymbolBind) -> Strength {
        match (definition, binding) {
            (Definition::Undefined, _) => Strength::None,
            (Definition::Shared { .. }, _) => Strength::Shared,
            (Definition::Common { .. }, _) => Strength::Common,
            (_, elf::STB_WEAK | elf::STB_GNU_UNIQUE) => Strength::Weak,
            _ => Strength::Strong,
        }
    }

    fn why_it_loses_to(self, winner: Strength) -> &'static str {
        match (self, winner) {
            (Strength::Shared, _) => "the program's own definition comes before a shared library's",
            (Strength::Weak, Strength::Weak) => "of two weak definitions, the first is used",
            (Strength::Weak, _) => "a weak definition gives way",
            (Strength::Strong, _) => "`-z muldefs` takes the first definition",
            (_, Strength::Common) => "common symbols are merged into the largest",
            _ => COMMON_GIVES_WAY,
        }
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn define(&mut self, id: SymbolId, new: Symbol<'a>) {
        let old = self.program.symbols[id];
        let (old_strength, new_strength) =
            (Strength::of(old.definition, old.binding), Strength::of(new.definition, new.binding));
        if old_strength == Strength::Strong && new_strength == Strength::Strong && !self.options.allows_duplicates {
            return self.report_duplicate(id, old.definition, new.definition);
        }
        let is_larger_common =
            (old_strength, new_strength) == (Strength::Common, Strength::Common) && new.size > old.size;
        let (mut winner, loser) = if new_strength > old_strength || is_larger_common { (new, old) } else { (old, new) };
        if let (Definition::Common { alignment, .. }, Definition::Common { alignment: other, .. }) =
            (&mut winner.definition, loser.definition)
        {
            *alignment = other.max(*alignment);
        }
        let Symbol { definition, size, kind, binding, .. } = winner;
        self.program.symbols[id] = Symbol { definition, size, kind, binding, ..old };
        if new_strength == Strength::Common && old_strength < Strength::Common {
            self.pending.push(id);
        }
        self.history.record(if old.is_undefined() {
            Event::Defines(id, definition)
        } else {
            let reason = old_strength.min(new_strength).why_it_loses_to(old_strength.max(new_strength));
            Event::Chooses { symbol: id, winner: definition, loser: loser.definition, reason }
        });
    }

    fn report_duplicate(&mut self, symbol: SymbolId, first: Definition<'a>, second: Definition<'a>) {
        self.history.record(Event::Clashes { symbol, first, second });
        let program = &self.program;
        let (name, one, other) =
            (program.name_of(symbol), program.name_of_definer(first), program.name_of_definer(second));
        let Symbol { name: raw, kind, .. } = program.symbols[symbol];
        // Two units may reach one file by different paths.
        let [line, other_line] = [first, second].map(|it| program.noted_line(it, raw));
        let file_name = |it: &SourceLine| it.file.rsplit('/').next().map(str::to_owned);
        let shared =
            line.zip(other_line).filter(|(a, b)| a.line == b.line && file_name(a) == file_name(b) && one != other);
        let is_source = |file: &str| [".c", ".cc", ".cpp", ".cxx"].iter().any(|it| file.ends_with(it));
        let [first, second] = [first, second].map(|it| program.site_of_definition(it, raw));
        let included_source = shared.as_ref().map(|it| &it.0.file).filter(|it| is_source(it));
        let help = match (kind == elf::STT_FUNC, raw.starts_with(b"_Z")) {
            _ if one == other => "name the file once",
            _ if raw == b"main" => "a program has one `main`: build these files as separate programs",
            (true, true) => {
                "keep one definition and only declare it elsewhere or, if it is in a header, make it `inline`"
            }
            (true, false) => "keep one definition and only declare it elsewhere, or make each `static`",
            (false, _) => "keep one definition and declare it `extern` elsewhere, or make each `static`",
        };
        let message = Message::at(
            DUPLICATE_SYMBOL,
            second.clone(),
            format!("`{name}` is defined twice, in `{one}` and in `{other}`"),
        );
        self.errors.push(match included_source {
            Some(file) => message.help(format!(
                "`{file}` is compiled twice: a source file is not for `#include`, so include a header that declares this"
            )),
            None if shared.is_some() => {
                message.help("both include this line, and a header's guard works only within one unit").help(help)
            }
            None => message.related(first, "the first definition is here").help(help),
        });
    }

    /// Gives each common symbol that met no real definition its zeros.
    pub(super) fn allocate_commons(&mut self) {
        for id in std::mem::take(&mut self.pending) {
            let Symbol { definition, size, kind, .. } = self.program.symbols[id];
            let Definition::Common { object, alignment } = definition else { continue };
            let section = self.program.reserve(object, b".bss", size, alignment);
            let symbol = &mut self.program.symbols[id];
            symbol.definition = Definition::Section { section, offset: 0 };
            if kind == elf::STT_TLS {
                self.program.sections[section].contents.flags |= elf::SHF_TLS;
            } else {
                symbol.kind = elf::STT_OBJECT;
            }
        }
    }
}
