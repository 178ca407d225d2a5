//! The line table (6.2): which line each instruction comes from, and so where a debugger stops.

use gimli::write::{FileId, LineProgram, LineString};
use gimli::{Encoding, LineEncoding};
use hashbrown::HashMap;
use rcc_emit::Chart;
use rcc_lower::Lowered;
use rcc_source::{CopyId, Pos, SourceMap, Span};
use rcc_tree::{Body, Tree};

use crate::Options;
use crate::entry::{Describer, without_nulls};
use crate::sections::address;

/// The code from `offset` up to the next stop comes from `pos`, which lies in a file.
#[derive(Clone, Copy)]
pub struct Stop {
    pub offset: u32,
    pub pos: Pos,
    pub copy: Option<CopyId>,
    /// The frame is not ready yet.
    is_in_prologue: bool,
}

/// The files that the table names.
pub struct Files<'a> {
    sources: &'a SourceMap,
    options: &'a Options,
    ids: HashMap<&'a str, FileId>,
    recent: Option<(&'a str, FileId)>,
}

/// Valgrind takes the file number 0, which DWARF 5 gives to the main file, for none. So that entry is spelled unlike
/// `name`, which then gets a number of its own.
pub fn program(encoding: Encoding, folder: &str, name: &str) -> LineProgram {
    let (own_folder, name) = match name.rsplit_once('/') {
        Some(("", name)) => (Some(path("/")), path(name)),
        Some((own_folder, name)) => (Some(path(own_folder)), path(name)),
        None => (None, path(&format!("./{name}"))),
    };
    LineProgram::new(encoding, LineEncoding::default(), path(folder), own_folder, name, None)
}

fn path(text: &str) -> LineString {
    let bytes = without_nulls(text);
    LineString::String(if bytes.is_empty() { b".".into() } else { bytes })
}

impl<'a> Files<'a> {
    pub fn new(sources: &'a SourceMap, options: &'a Options) -> Self {
        Files { sources, options, ids: HashMap::new(), recent: None }
    }

    pub fn mapped(&self, path: &str) -> String {
        let replaced = |(old, new): &(String, String)| Some(format!("{new}{}", path.strip_prefix(old)?));
        self.options.path_prefixes.iter().rev().find_map(replaced).unwrap_or_else(|| path.into())
    }

    /// What a macro produces counts as being where the macro is used.
    pub fn line_of(&mut self, pos: Pos, program: &mut LineProgram) -> Option<(FileId, u32)> {
        let pos = self.sources.used_at(pos);
        let (name, line) = self.sources[self.sources.file_at(pos)?].presumed(pos);
        let known = self.recent.filter(|&(recent, _)| std::ptr::eq(recent, name)).map(|(_, id)| id);
        let id = known.or_else(|| self.ids.get(name).copied()).unwrap_or_else(|| {
            let id = program.add_file(path(&self.mapped(name)), program.default_directory(), None);
            *self.ids.entry(name).or_insert(id)
        });
        self.recent = Some((name, id));
        Some((id, line))
    }
}

/// What code is for if it has the span of a whole statement that holds others.
#[derive(Clone, Copy, PartialEq)]
enum Glue {
    /// Leaving a block, which happens at its closing brace.
    Exit,
    /// Getting from one part of a loop or a choice to the next, which is not worth a stop.
    Jump,
}

/// Turns the spans of a function's instructions into the places where a person expects to stop.
pub fn stops(chart: &Chart, lowered: &Lowered, body: Option<Body>, tree: &Tree, sources: &SourceMap) -> Vec<Stop> {
    let exits = lowered.outline.blocks.iter().copied().chain(body.map(|it| it.span)).map(|span| (span, Glue::Exit));
    let glue: HashMap<Span, Glue> =
        exits.chain(lowered.outline.controls.iter().map(|&span| (span, Glue::Jump))).collect();
    let parameters = body.map_or(&[][..], |body| &tree[body.parameters]);
    let name = lowered.source.map(|id| tree[id].span);
    let is_arrival = |span| Some(span) == name || parameters.iter().any(|it| tree[it.local].span == span);

    let mut stops: Vec<Stop> = Vec::with_capacity(chart.marks.len());
    for &(offset, span) in chart.marks.iter().filter(|(_, span)| !span.is_none()) {
        let (start, previous) = (sources.used_at(span.start), stops.last());
        let is_in_prologue = previous.is_none_or(|it| it.is_in_prologue) && is_arrival(span);
        let pos = match glue.get(&span) {
            _ if is_in_prologue && previous.is_some() => continue,
            Some(Glue::Exit) => sources.in_file(span).last(),
            Some(Glue::Jump) if previous.is_some_and(|it| sources.in_file(span).contains(it.pos)) => continue,
            _ => start,
        };
        stops.push(Stop { offset, pos, copy: span.copy(), is_in_prologue });
    }
    // It has the span of the last `return`, which may not be the one that has run.
    if let Some(body) = body.filter(|_| chart.epilogue_size > 0) {
        let offset = chart.size - chart.epilogue_size;
        stops.truncate(stops.partition_point(|stop| stop.offset < offset));
        stops.push(Stop { offset, pos: sources.in_file(body.span).last(), copy: None, is_in_prologue: false });
    }
    stops
}

impl Describer<'_> {
    /// Each function is a sequence of its own, as the linker may move or drop it.
    pub fn line_sequence(&mut self, chart: &Chart, stops: &[Stop]) {
        if stops.is_empty() {
            return;
        }
        let (program, mut previous) = (&mut self.dwarf.unit.line_program, None);
        program.begin_sequence(Some(address(chart.symbol, 0)));
        for stop in stops {
            let Some((file, line)) = self.files.line_of(stop.pos, program) else { continue };
            let current = (file, line, stop.copy, stop.is_in_prologue);
            if previous != Some(current) {
                let row = program.row();
                (row.address_offset, row.file, row.line) = (stop.offset.into(), file, line.into());
                row.prologue_end = !stop.is_in_prologue && previous.is_none_or(|(.., was_in_prologue)| was_in_prologue);
                program.generate_row();
                previous = Some(current);
            }
        }
        program.end_sequence(chart.size.into());
    }
}
