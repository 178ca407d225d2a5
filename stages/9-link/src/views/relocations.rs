//! The `relocations` view: each sum, with its real numbers.

use object::elf;
use rcc_view::{Folding, Role, Row, Style, ViewBuilder, counted};

use crate::message::shown;
use crate::output::Linked;
use crate::output::indirection::Holds;
use crate::output::sections::{Rank, Standard};
use crate::program::{Owner, Program, SectionId};
use crate::relocate::formula::{Base, Operand, name_of};
use crate::relocate::plan::{Plan, Planner, Route};

const LEGEND: &str = "S symbol, L its PLT stub, G its GOT slot, A addend, P place, B load address";

pub fn describe(linked: &Linked, view: &mut ViewBuilder) {
    let program = linked.program;
    let relocated: Vec<SectionId> =
        program.sections.ids().filter(|&id| !program.sections[id].relocations.is_empty()).collect();
    if !relocated.is_empty() {
        view.push(Row::new(0).role(Role::Legend).text(Style::Faint, LEGEND));
    }
    let is_folding = view.folding() == Folding::Folded;
    let count = |sections: &[SectionId]| {
        counted(sections.iter().map(|&id| program.sections[id].relocations.len()).sum::<usize>(), "relocation")
    };
    for sections in relocated.chunk_by(|&a, &b| program.sections[a].object == program.sections[b].object) {
        let object = program.object_of(sections[0]);
        let title = Row::new(0).text(Style::Name, &object.name);
        if is_folding && object.owner == Owner::System {
            view.push(title.role(Role::Fold).text(Style::Faint, format!(": {} folded", count(sections))));
            continue;
        }
        view.push(title.role(Role::Heading));
        let is_table =
            |id| linked.outputs.rank_of(id) == Rank::Unloaded || linked.outputs.home_of(id) == Standard::EhFrame.id();
        let (tables, own): (Vec<SectionId>, Vec<SectionId>) =
            sections.iter().partition(|&&id| is_folding && is_table(id));
        own.into_iter().for_each(|id| section(linked, id, view));
        if !tables.is_empty() {
            let summary = format!("{} in unwind and debug tables folded", count(&tables));
            view.push(Row::new(1).role(Role::Fold).text(Style::Faint, summary));
        }
    }
}

fn section(linked: &Linked, id: SectionId, view: &mut ViewBuilder) {
    let program = linked.program;
    let mut heading = None;
    for plan in Planner::new(program, &linked.outputs, id).plans().flatten() {
        let within = program.symbol_around(plan.place);
        if heading.replace(within) != Some(within) {
            let row = Row::new(1).role(Role::Heading);
            view.push(match within.map(|symbol| (&program.symbols[symbol], program.name_of(symbol))) {
                None => row.text(Style::Label, shown(program.sections[id].name)),
                Some((symbol, name)) if symbol.kind == elf::STT_FUNC => {
                    row.text(Style::Name, &name).role(Role::Function(name)).origin(program.origin_at(plan.place))
                }
                Some((_, name)) => row.text(Style::Name, name),
            });
        }
        view.push(relocation(linked, &plan));
    }
}

fn relocation(linked: &Linked, plan: &Plan) -> Row {
    let (program, sum) = (linked.program, linked.sum(plan));
    let is_looked_up = plan.route == Route::Loader && program.symbols[plan.symbol].is_looked_up();
    let (letter, operand) = match plan.formula.operand {
        _ if is_looked_up => ("S", "S".to_owned()),
        Operand::Symbol if plan.route == Route::Loader => ("B + S", format!("B + {:#x}", sum.operand)),
        operand => (letter(operand), hex(sum.operand as i64)),
    };
    let addend = format!("{} {:#x}", if sum.addend < 0 { '-' } else { '+' }, sum.addend.unsigned_abs());
    let (formula, numbers) = match plan.formula.base {
        Base::Zero => (format!("{letter} + A"), format!("{operand} {addend}")),
        Base::Place => (format!("{letter} + A - P"), format!("{operand} {addend} - {:#x}", sum.base)),
        Base::Got => (format!("{letter} + A - GOT"), format!("{operand} {addend} - {:#x}", sum.base)),
    };
    let mut row = Row::new(2)
        .column(Style::Faint, format!("{:#06x}", linked.layout.address_of(plan.place)))
        .column(Style::Keyword, name_of(plan.kind).trim_start_matches("R_X86_64_"))
        .column(Style::Name, program.name_of(plan.symbol))
        .column(Style::Plain, format!("{formula} = {numbers}"))
        .origin(program.origin_at(plan.place));
    row.reason = reason(program, plan);
    match plan.route {
        Route::Loader => row,
        _ => row.word(Style::Plain, "=").word(Style::Value, hex(sum.value())),
    }
}

fn reason(program: &Program, plan: &Plan) -> Option<String> {
    let symbol = &program.symbols[plan.symbol];
    let definer = program.name_of_definer(symbol.definition);
    Some(match plan.route {
        _ if symbol.is_indirect_function() => "a stub, as its code is chosen at start-up".into(),
        _ if symbol.is_left_open && symbol.is_undefined() => "left for the loader to find".into(),
        _ if symbol.is_left_open => "another definition may replace it at run time".into(),
        _ if symbol.is_undefined() && !symbol.is_local() => "weak, and may be absent".into(),
        Route::Direct if plan.kind == elf::R_X86_64_PLT32 => "in the program, so no stub".into(),
        Route::Direct => return None,
        Route::ThroughStub | Route::ThroughSlot(Holds::Address) => format!("in {definer}"),
        Route::ThroughSlot(_) => "each thread has its own".into(),
        Route::Shortened(_) => "in the program, so the instruction skips the GOT".into(),
        Route::Copied => format!("copied from {definer}"),
        Route::CanonicalStub => "its stub stands for its address".into(),
        Route::Loader => "left to the loader".into(),
        Route::Tombstone(_) => "its section was discarded".into(),
    })
}

fn letter(operand: Operand) -> &'static str {
    match operand {
        Operand::Symbol => "S",
        Operand::Stub => "L",
        Operand::Slot(_) => "G",
        Operand::Got => "GOT",
        Operand::Size => "size",
        Operand::ThreadOffset => "(S - thread pointer)",
        Operand::OffsetInBlock => "(S - block)",
    }
}

fn hex(value: i64) -> String {
    format!("{}{:#x}", if value < 0 { "-" } else { "" }, value.unsigned_abs())
}
