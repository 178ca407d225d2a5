//! The `link` view: the pass over the inputs, replayed from its history.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use rcc_view::{Folding, Role, Row, Style, View, ViewBuilder, counted};

use super::{LINK, first_uses, some_of};
use crate::message::{shown, shown_symbol};
use crate::program::{ObjectId, Owner, Place, Program};
use crate::resolve::history::{Event, Step, Visit};
use crate::symbol::{Demand, Symbol, SymbolId, Wanter};

struct Replay<'p> {
    program: &'p Program<'p>,
    view: ViewBuilder,
    uses: HashMap<(ObjectId, SymbolId), Place>,
    /// The symbols that the user's objects mention. While the system is folded, no others are named.
    users_symbols: HashSet<SymbolId>,
    /// The part of the undefined set that is named.
    undefined: BTreeSet<SymbolId>,
    /// Whether that has changed since it was last shown.
    has_changed: bool,
}

pub fn link(steps: &[Step], program: &Program, folding: Folding) -> View {
    let objects = program.objects.rows().iter().filter(|object| object.owner == Owner::User);
    let mut users_symbols: HashSet<_> = objects.flat_map(|object| object.symbols.iter().copied()).collect();
    users_symbols.extend(program.symbols.find(b"main"));
    let view = ViewBuilder::for_program(&LINK, folding);
    let mut replay = Replay {
        program,
        view,
        uses: first_uses(program),
        users_symbols,
        undefined: BTreeSet::new(),
        has_changed: false,
    };
    let mut rest = steps;
    while let [step, after @ ..] = rest {
        let decides_for_user = step.events.iter().any(|event| replay.is_choice_for_user(event));
        if step.owner == Owner::System && folding == Folding::Folded && !decides_for_user {
            let fold;
            (fold, rest) = rest.split_at(1 + after.iter().take_while(|inner| inner.depth > step.depth).count());
            replay.fold(fold);
        } else {
            replay.step(step, after.first());
            rest = after;
        }
    }
    // The linker's own second step comes after the last input.
    replay.view.push(match steps {
        [_, .., Step { visit: Visit::Linker, .. }] => replay.conclusion(),
        _ => Row::new(0).text(Style::Bad, "an input cannot be used, so the link stops here"),
    });
    replay.view.finish()
}

impl Replay<'_> {
    fn step(&mut self, step: &Step, next: Option<&Step>) {
        if matches!(step.visit, Visit::Linker) && step.events.is_empty() {
            return;
        }
        let title = self.title(step).role(Role::Step);
        self.view.push(match step.visit {
            Visit::Member(_, Some(symbol)) => title.because(format!("taken for {}", self.program.name_of(symbol))),
            Visit::Member(_, None) => title.because("taken because of --whole-archive"),
            Visit::UnusedLibrary => title.because("left out: it defines nothing that is undefined now"),
            Visit::Archive if next.is_none_or(|next| next.depth <= step.depth) => {
                title.because("nothing is taken: no member defines what is undefined now")
            }
            _ => title,
        });
        let mut folded = 0;
        for event in &step.events {
            if matches!(event, Event::Drops(_)) && !self.is_choice_for_user(event) {
                continue;
            }
            if self.is_library_copy(event) {
                folded += 1;
            } else {
                let row = self.event(step, event);
                self.view.push(row);
            }
            self.update(event);
        }
        if folded > 0 {
            let row = Row::new(step.depth + 1).role(Role::Fold).column(Style::Faint, "brings");
            self.view.push(row.column(
                Style::Faint,
                format!("{} from the C++ library's headers, folded", counted(folded, "definition")),
            ));
        }
        if std::mem::take(&mut self.has_changed) {
            let row = Row::new(step.depth + 1).column(Style::Faint, "undefined");
            self.view.push(row.column(Style::Faint, self.undefined_set()));
        }
    }

    fn title(&self, step: &Step) -> Row {
        let kind = match step.visit {
            Visit::Object(_) => "object",
            Visit::Member(..) => "member",
            Visit::Archive => "archive",
            Visit::NeededLibrary | Visit::UnusedLibrary => "shared library",
            Visit::Script => "script",
            Visit::Linker => return Row::new(step.depth).text(Style::Name, &step.name),
        };
        Row::new(step.depth).text(Style::Name, &step.name).word(Style::Faint, format!("({kind})"))
    }

    fn event(&self, step: &Step, event: &Event) -> Row {
        let program = self.program;
        let row = |style, verb, name: String| Row::new(step.depth + 1).column(style, verb).column(Style::Name, name);
        let file = |definition| program.name_of_definer(definition);
        let use_of = |symbol| match step.visit {
            Visit::Object(object) | Visit::Member(object, _) => program.origin_at(*self.uses.get(&(object, symbol))?),
            _ => None,
        };
        match *event {
            Event::Wants(symbol) => row(Style::Bad, "wants", program.name_of(symbol)).origin(use_of(symbol)),
            Event::Finds(symbol, definition) => row(Style::Keyword, "uses", program.name_of(symbol))
                .origin(use_of(symbol))
                .because(format!("already defined by {}", file(definition))),
            Event::Defines(symbol, definition) => {
                let row = row(Style::Good, "defines", program.name_of(symbol)).origin(program.origin_of(definition));
                match program.symbols[symbol].wanted_by.filter(|_| self.undefined.contains(&symbol)) {
                    Some(wanter) => row.because(format!("wanted by {}", program.name_of_wanter(wanter))),
                    None => row,
                }
            }
            Event::Chooses { symbol, winner, loser, reason } => row(Style::Keyword, "chooses", program.name_of(symbol))
                .word(Style::Plain, format!("of {} over that of {}", file(winner), file(loser)))
                .origin(program.origin_of(winner))
                .because(reason),
            Event::Clashes { symbol, first, second } => row(Style::Bad, "redefines", program.name_of(symbol))
                .origin(program.origin_of(second))
                .because(format!("an error: {} defines it too", file(first))),
            Event::Drops(section) => row(Style::Bad, "drops", shown(program.sections[section].name))
                .because(format!("of {}, and nothing leads to it", program.object_of(section).name)),
            Event::DiscardsGroup { signature, kept_from } => row(Style::Bad, "discards", shown_symbol(signature))
                .because(format!(
                    "{} has the same COMDAT group, and one copy is enough",
                    program.objects[kept_from].name
                )),
        }
    }

    /// One line for a system file and all that it led to.
    fn fold(&mut self, steps: &[Step]) {
        let mut parts = Vec::new();
        let mut did_anything = false;
        for step in steps {
            let (mut defined, mut wanted) = (Vec::new(), Vec::new());
            for event in &step.events {
                match *event {
                    Event::Defines(symbol, _) if self.undefined.contains(&symbol) => defined.push(symbol),
                    Event::Wants(symbol) if self.is_named(symbol) => wanted.push(symbol),
                    _ => {}
                }
                self.update(event);
            }
            did_anything |= matches!(step.visit, Visit::Object(_) | Visit::Member(..) | Visit::NeededLibrary);
            let subject = if step.depth > steps[0].depth { format!("{} ", step.name) } else { String::new() };
            for (verb, symbols) in [("defines", defined), ("wants", wanted)].iter().filter(|(_, it)| !it.is_empty()) {
                parts.push(format!("{subject}{verb} {}", some_of(symbols.iter().map(|&id| self.program.name_of(id)))));
            }
            if matches!(step.visit, Visit::NeededLibrary) && parts.is_empty() {
                parts.push(format!("{subject}will be loaded with the program"));
            }
        }
        let summary = match (parts.is_empty(), steps[0].visit) {
            (false, _) => parts.join("; "),
            (true, Visit::Linker) => return,
            (true, _) if did_anything => "linked in".to_owned(),
            (true, _) => "has nothing that is wanted".to_owned(),
        };
        self.view.push(self.title(&steps[0]).role(Role::Fold).text(Style::Faint, ":").word(Style::Plain, summary));
        self.has_changed = false;
    }

    /// An object has its own copy of each of the library's templates and inline functions that it uses.
    fn is_library_copy(&self, event: &Event) -> bool {
        let name = match *event {
            Event::Defines(symbol, _) => self.program.symbols[symbol].name,
            Event::DiscardsGroup { signature, .. } => signature,
            _ => return false,
        };
        self.view.folding() == Folding::Folded && rcc_demangle::belongs_to_library(name)
    }

    fn is_choice_for_user(&self, event: &Event) -> bool {
        match *event {
            Event::Chooses { symbol, .. } | Event::Clashes { symbol, .. } => self.is_named(symbol),
            Event::Drops(section) => {
                self.view.folding() == Folding::Unfolded || self.program.object_of(section).owner == Owner::User
            }
            _ => false,
        }
    }

    fn is_named(&self, symbol: SymbolId) -> bool {
        self.view.folding() == Folding::Unfolded || self.users_symbols.contains(&symbol)
    }

    fn update(&mut self, event: &Event) {
        self.has_changed |= match *event {
            Event::Wants(symbol) => self.is_named(symbol) && self.undefined.insert(symbol),
            Event::Defines(symbol, _) => self.undefined.remove(&symbol),
            _ => false,
        };
    }

    fn undefined_set(&self) -> String {
        format!("{{{}}}", some_of(self.undefined.iter().map(|&symbol| self.program.name_of(symbol))))
    }

    fn conclusion(&self) -> Row {
        let all = |holds: fn(&Symbol) -> bool| self.undefined.iter().all(|&id| holds(&self.program.symbols[id]));
        let harmless = |text| Row::new(0).text(Style::Good, text).word(Style::Name, self.undefined_set());
        match self.undefined.is_empty() {
            true => Row::new(0).text(Style::Good, "nothing is left undefined"),
            false if all(|symbol| symbol.is_left_open) => harmless("left for the loader to find:"),
            false if all(|it| it.demand == Demand::None && matches!(it.wanted_by, Some(Wanter::Object(_)))) => {
                harmless("wanted only by what was dropped:")
            }
            false => Row::new(0).text(Style::Bad, "left undefined:").word(Style::Name, self.undefined_set()),
        }
    }
}
