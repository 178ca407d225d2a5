//! One function, from the IR to bytes.

use rcc_codegen::{Cfi, Codegen, MachineFunction, Recording, Referent, Step, Trace};
use rcc_diagnostics::Diagnostic;
use rcc_ir::{BlockNumber, Function, SymbolId};
use rcc_source::Span;
use rcc_unit::Timeline;
use rcc_view::Request;
use rcc_x86::{Encoded, Modifier, Opcode, Operand, Target};

use crate::exception_table::{CallSite, ExceptionTable};
use crate::relax::{Growth, Mark, Relaxer};
use crate::{Allocation, Chart, Format, Options, chart, views};

/// A 32-bit field of a function's code that the linker fills.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relocation {
    pub offset: u32,
    pub referent: Referent,
    pub modifier: Modifier,
    pub addend: i32,
    pub span: Span,
}

/// The machine code of one function. All offsets count from its first byte.
#[derive(Debug)]
pub struct Code {
    pub(crate) symbol: SymbolId,
    pub(crate) span: Span,
    pub(crate) bytes: Vec<u8>,
    pub(crate) relocations: Vec<Relocation>,
    pub(crate) jump_tables: Vec<Vec<u32>>,
    /// The blocks whose address is taken, in the order of their numbers.
    pub(crate) blocks: Vec<(BlockNumber, u32)>,
    pub(crate) cfi: Vec<(u32, Cfi)>,
    pub(crate) exceptions: Option<Box<ExceptionTable>>,
    pub(crate) listing: Option<Box<Listing>>,
    pub(crate) chart: Option<Box<Chart>>,
}

/// What assembly text and the views need beyond the bytes.
#[derive(Debug)]
pub(crate) struct Listing {
    pub ir: Function,
    pub machine: MachineFunction,
    /// Present if a view of this function was requested.
    pub trace: Option<Trace>,
    /// Where each of the machine function's lines starts, and then where the last one ends.
    pub offsets: Vec<u32>,
    pub growth: Vec<Growth>,
}

impl Code {
    pub(crate) fn listing(&self) -> &Listing {
        self.listing.as_ref().expect("the generator had the same options and request")
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.trace.is_some())
    }

    pub(crate) fn block_offset(&self, block: BlockNumber) -> u32 {
        let found = self.blocks.binary_search_by_key(&block, |&(block, _)| block);
        self.blocks[found.expect("the block's address is taken")].1
    }
}

/// Generates code a function at a time, reusing its memory. Each thread needs its own.
pub struct Generator {
    codegen: Codegen,
    relaxer: Relaxer,
    format: Format,
    timeline: Timeline,
    keeps_charts: bool,
    /// For the chart of the function that is being encoded.
    marks: Vec<(Mark, Span)>,
    /// Whether charts say where arguments go.
    follows_arguments: bool,
    /// Where each of its lines starts, and then where the last one ends, if anything will ask.
    starts: Vec<Mark>,
    /// `None` if it asks for none of the back end's views.
    request: Option<Request>,
}

impl Generator {
    pub fn new(options: &Options, request: &Request, timeline: &Timeline) -> Generator {
        Generator {
            codegen: Codegen::new(options.codegen),
            relaxer: Relaxer::new(options.jumps),
            format: if options.may_need_text { Format::Assembly } else { options.format },
            timeline: timeline.clone(),
            keeps_charts: options.keeps_charts,
            marks: Vec::new(),
            follows_arguments: options.keeps_charts && options.codegen.allocation == Allocation::Global,
            starts: Vec::new(),
            request: rcc_ir::views::VIEWS
                .iter()
                .chain(views::VIEWS)
                .any(|view| request.wants(view))
                .then(|| request.clone()),
        }
    }

    /// Fails only if the function's frame is too large. Debug builds verify the IR first.
    pub fn compile(&mut self, function: Function) -> Result<Code, Diagnostic> {
        let kept = self.keeps_charts.then(|| (function.inlined.clone(), function.slots.clone()));
        let started = self.timeline.start();
        let (name, mut code) = (started.map(|_| function.name.clone()), self.encode(function)?);
        self.timeline.end(started, "generate code", || name.unwrap_or_default());
        code.chart = kept.map(|(inlined, slots)| {
            let marks = self.marks.drain(..).map(|(mark, span)| (self.relaxer.offset(mark), span)).collect();
            let (size, slots) = (code.bytes.len() as u32, chart::slots_as_lowered(&slots, self.codegen.slots()));
            let starts: Vec<_> = self.starts.iter().map(|&mark| self.relaxer.offset(mark)).collect();
            let arguments = self.codegen.trails().into_iter().flat_map(|trail| chart::stays(trail, &starts)).collect();
            let epilogue_size = self.codegen.epilogue().map_or(0, |label| size - self.relaxer.label_offset(label));
            Box::new(Chart { symbol: code.symbol, size, marks, epilogue_size, slots, arguments, inlined })
        });
        Ok(code)
    }

    fn encode(&mut self, function: Function) -> Result<Code, Diagnostic> {
        debug_assert_eq!(rcc_ir::verify(&function).map_err(|flaw| flaw.to_string()), Ok(()));
        let is_watched = self.request.as_ref().is_some_and(|request| rcc_ir::views::may_be_kept(&function, request));
        let keeps_listing = is_watched || self.format == Format::Assembly;
        let (machine, trace) =
            self.codegen.compile(&function, if is_watched { Recording::On } else { Recording::Off })?;
        let relaxer = &mut self.relaxer;
        relaxer.begin(machine.label_count);
        let (starts, keeps_starts) = (&mut self.starts, keeps_listing || self.follows_arguments);
        starts.clear();
        let (mut relocations, mut cfi) = (Vec::new(), Vec::new());
        let (has_pads, mut calls) = (!machine.handlers.pads.is_empty(), Vec::new());
        for (index, line) in machine.lines.iter().enumerate() {
            if keeps_starts {
                starts.push(relaxer.here());
            }
            if self.keeps_charts
                && matches!(line.step, Step::Inst(_))
                && self.marks.last().is_none_or(|last| last.1 != line.span)
            {
                self.marks.push((relaxer.here(), line.span));
            }
            match &line.step {
                Step::Label(label) => relaxer.place(*label),
                Step::Cfi(rule) => cfi.push((relaxer.here(), *rule)),
                Step::Inst(inst) => match (inst.opcode, inst.operands[0]) {
                    (Opcode::Jmp, Operand::Label(label)) => relaxer.jump(None, label),
                    (Opcode::J(condition), Operand::Label(label)) => relaxer.jump(Some(condition), label),
                    _ => {
                        let encoded = inst.encode();
                        if let Some(relocation) = refer(&encoded, machine, relaxer, line.span) {
                            relocations.push((relaxer.here(), relocation));
                        }
                        relaxer.append(&encoded);
                        if has_pads && inst.opcode == Opcode::Call {
                            calls.push((index, relaxer.here()));
                        }
                    }
                },
            }
        }
        starts.extend(keeps_starts.then(|| relaxer.here()));

        let mut growth = Vec::new();
        let bytes = relaxer.finish(trace.is_some().then_some(&mut growth));
        let placed =
            |(start, field): (_, Relocation)| Relocation { offset: relaxer.offset(start) + field.offset, ..field };
        let label = |&label: &_| relaxer.label_offset(label);
        let taken = function.indirect_targets.iter().map(|&block| function.number_of(block));
        let mut blocks: Vec<_> = taken.map(|block| (block, label(&MachineFunction::label_of(block)))).collect();
        blocks.sort_unstable();
        let call_site = |(line, end): (usize, _)| {
            let pad = machine.lines[line].unwinds_to.map(|pad| (pad, label(&pad)));
            CallSite { line, end: relaxer.offset(end), pad }
        };
        Ok(Code {
            exceptions: has_pads
                .then(|| ExceptionTable::new(&machine.handlers, calls.into_iter().map(call_site)).into()),
            symbol: function.symbol,
            span: function.span,
            bytes,
            relocations: relocations.into_iter().map(placed).collect(),
            jump_tables: machine.jump_tables.iter().map(|table| table.iter().map(label).collect()).collect(),
            blocks,
            cfi: cfi.into_iter().map(|(mark, rule)| (relaxer.offset(mark), rule)).collect(),
            chart: None,
            listing: keeps_listing.then(|| {
                let offsets = starts.iter().map(|&mark| relaxer.offset(mark)).collect();
                Box::new(Listing { ir: function, machine: machine.clone(), trace, offsets, growth })
            }),
        })
    }
}

/// The relocation that the next instruction needs, with its offset within that instruction. A reference to one of
/// the function's own labels needs none, and is left to the relaxer.
#[inline]
fn refer(encoded: &Encoded, machine: &MachineFunction, relaxer: &mut Relaxer, span: Span) -> Option<Relocation> {
    let field = encoded.field?;
    match field.target {
        Target::Label(label) => {
            relaxer.refer(field, label);
            None
        }
        Target::Symbol(symbol, modifier) => {
            let (offset, addend) = (field.offset.into(), field.addend);
            Some(Relocation { offset, referent: machine.referents[symbol], modifier, addend, span })
        }
    }
}
