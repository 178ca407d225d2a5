//! The `map` view: segments, the sections in each, the objects' pieces of those, and the symbols in each piece.

use object::elf;
use object::write::elf::ProgramHeader;
use rcc_view::{Folding, Role, Row, Style, ViewBuilder, counted};

use super::some_of;
use crate::message::shown;
use crate::output::Linked;
use crate::output::sections::{OutputId, Rank, Standard};
use crate::program::{Owner, Place, SectionId};

pub fn describe(linked: &Linked, view: &mut ViewBuilder) {
    let layout = &linked.layout;
    let is_loaded = |&id: &OutputId| linked.outputs[id].rank != Rank::Unloaded;
    let (loaded, unloaded): (Vec<OutputId>, Vec<OutputId>) = layout.present.iter().copied().partition(is_loaded);
    let loads: Vec<&ProgramHeader> = linked.segments.iter().filter(|segment| segment.p_type == elf::PT_LOAD).collect();
    let mut rest = &loaded[..];
    for (index, load) in loads.iter().enumerate() {
        let ends_before = |&id: &OutputId| match loads.get(index + 1) {
            Some(next) => linked.outputs[id].rank != Rank::ThreadLocal && layout.extents[id].address < next.p_vaddr,
            None => true,
        };
        let members;
        (members, rest) = rest.split_at(rest.iter().take_while(|id| ends_before(id)).count());
        view.push(segment(load));
        sections(linked, members, view);
    }
    if !unloaded.is_empty() {
        let names = some_of(unloaded.iter().map(|&id| shown(linked.outputs[id].name)));
        view.push(Row::new(0).role(Role::Fold).text(Style::Faint, "not loaded:").word(Style::Label, names));
    }
    for segment in &linked.segments {
        let note = match segment.p_type {
            elf::PT_GNU_RELRO => "becomes read-only once the loader has filled it in (RELRO)",
            elf::PT_TLS => "is the pattern for each thread's own variables",
            _ => continue,
        };
        view.push(Row::new(0).text(Style::Value, range(segment)).word(Style::Plain, note));
    }
}

fn segment(load: &ProgramHeader) -> Row {
    let permissions = match (load.p_flags.contains(elf::PF_W), load.p_flags.contains(elf::PF_X)) {
        (false, false) => "read",
        (false, true) => "read, execute",
        (true, false) => "read, write",
        (true, true) => "read, write, execute",
    };
    let row = Row::new(0).role(Role::Heading).text(Style::Keyword, "segment");
    row.word(Style::Value, range(load)).word(Style::Plain, format!("({permissions})"))
}

fn range(segment: &ProgramHeader) -> String {
    format!("{:#06x}..{:#06x}", segment.p_vaddr, segment.p_vaddr + segment.p_memsz)
}

fn sections(linked: &Linked, members: &[OutputId], view: &mut ViewBuilder) {
    let folding = view.folding();
    let is_folded = |id: OutputId| {
        let is_of_interest = matches!(Standard::with_id(id), Some(Standard::Plt | Standard::Got | Standard::GotPlt));
        !is_of_interest && folding == Folding::Folded && shown_pieces(linked, id, folding).next().is_none()
    };
    for run in members.chunk_by(|&a, &b| is_folded(a) && is_folded(b)) {
        let (first, last) = (linked.layout.extents[run[0]], linked.layout.extents[run[run.len() - 1]]);
        let row = entry(1, first.address, last.end().saturating_sub(first.address));
        let name = shown(linked.outputs[run[0]].name);
        if is_folded(run[0]) {
            let others = if run.len() > 1 { format!(" and {} more", run.len() - 1) } else { String::new() };
            view.push(row.role(Role::Fold).column(Style::Faint, name + &others).because("for the system's use"));
            continue;
        }
        let row = row.column(Style::Label, name);
        view.push(match Standard::with_id(run[0]) {
            Some(standard) => row.because(standard.purpose()),
            None => row,
        });
        if Standard::with_id(run[0]) != Some(Standard::EhFrame) || folding == Folding::Unfolded {
            shown_pieces(linked, run[0], folding).for_each(|section| piece(linked, section, view));
        }
    }
}

fn shown_pieces(linked: &Linked, id: OutputId, folding: Folding) -> impl Iterator<Item = SectionId> {
    linked.outputs[id].pieces.iter().copied().filter(move |&piece| {
        let is_shown = folding == Folding::Unfolded || linked.program.object_of(piece).owner == Owner::User;
        is_shown && linked.program.sections[piece].size > 0
    })
}

fn piece(linked: &Linked, id: SectionId, view: &mut ViewBuilder) {
    let (program, start) = (linked.program, Place { section: id, offset: 0 });
    let (section, object) = (&program.sections[id], &program.object_of(id).name);
    let row = entry(2, linked.layout.address_of(start), section.size).origin(program.origin_at(start));
    view.push(match section.index {
        Some(_) => row.column(Style::Plain, format!("{} of {object}", shown(section.name))),
        None => row.column(Style::Plain, format!("room for {object}")),
    });
    for &(place, symbol) in program.symbols_in(id) {
        let row = entry(3, linked.layout.address_of(place), program.symbols[symbol].size);
        let row = row.column(Style::Name, program.name_of(symbol)).origin(program.origin_at(place));
        let is_function = program.symbols[symbol].kind == elf::STT_FUNC;
        view.push(if is_function { row.role(Role::Function(program.name_of(symbol))) } else { row });
    }
}

fn entry(depth: usize, address: u64, size: u64) -> Row {
    Row::new(depth).column(Style::Value, format!("{address:#06x}")).column(Style::Faint, counted(size, "byte"))
}
