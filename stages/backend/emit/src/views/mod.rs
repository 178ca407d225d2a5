//! The back end's views, built from what the generators recorded and from the object file itself.

mod asm;
mod assembled;
mod machine;
mod object;
mod regalloc;
mod relaxation;
mod symbols;

use rcc_assemble::Listing;
use rcc_ir::Module;
use rcc_ir::views::{CFG, IR};
use rcc_unit::Unit;
use rcc_view::{Request, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::elf::ObjectFile;
use crate::section::{Content, Item, Section};
use crate::{Code, Options};
pub(crate) use object::Elf;

pub static VIEWS: &[&ViewInfo] = &[&MIR, &REGALLOC, &ASM, &RELAXATION, &OBJECT, &SYMBOLS];

const NO_FUNCTION: &str = "This unit defines no function.";
const NOTHING: &str = "This unit defines nothing.";

static MIR: ViewInfo = listing("mir", "machine instructions on virtual registers, and the frame", NO_FUNCTION);
static REGALLOC: ViewInfo = listing("regalloc", "live ranges, the registers that they get, and spills", NO_FUNCTION);
static ASM: ViewInfo = listing("asm", "assembly beside its source lines", NOTHING);
static RELAXATION: ViewInfo = listing("relaxation", "each jump's size, round by round", NO_FUNCTION);
static OBJECT: ViewInfo = listing("object", "the object file's sections, bytes and relocations", NOTHING);
static SYMBOLS: ViewInfo = listing("symbols", "the object file's symbol table", NOTHING);

const fn listing(name: &'static str, summary: &'static str, when_empty: &'static str) -> ViewInfo {
    ViewInfo { name, stage: Stage::Backend, shape: Shape::Listing, summary, when_empty }
}

pub(crate) fn need_object(request: &Request) -> bool {
    request.wants(&OBJECT) || request.wants(&SYMBOLS)
}

fn requested(info: &'static ViewInfo, unit: &Unit, request: &Request, fill: &dyn Fn(&mut ViewBuilder)) -> Option<View> {
    request.wants(info).then(|| {
        let mut view = ViewBuilder::new(info, unit.id, request.folding);
        fill(&mut view);
        view.finish()
    })
}

pub(crate) fn of_assembly_file(object: &ObjectFile, listing: &Listing, unit: &Unit, request: &Request) -> Vec<View> {
    let file = Elf::parse(&object.bytes).expect("rcc has just written it");
    let views = [
        requested(&ASM, unit, request, &|view| assembled::statements(view, listing, &unit.sources)),
        requested(&RELAXATION, unit, request, &|view| assembled::relaxation(view, listing)),
        requested(&OBJECT, unit, request, &|view| assembled::object(view, &file, listing)),
        requested(&SYMBOLS, unit, request, &|view| symbols::table(view, &file, &object.origins, unit, |_| None)),
    ];
    views.into_iter().flatten().collect()
}

/// The unit that is being looked at.
pub(crate) struct Subject<'a> {
    pub module: &'a Module,
    pub functions: &'a [Code],
    pub sections: &'a [Section<'a>],
    pub options: &'a Options,
    pub unit: &'a Unit,
    pub request: &'a Request,
}

impl Subject<'_> {
    /// With a `listing`, the assembler made the object.
    pub fn views(&self, object: Option<&ObjectFile>, listing: Option<&Listing>) -> Vec<View> {
        let Subject { module, unit, request, .. } = *self;
        let mut views = Vec::new();
        let mut add = |info: &'static ViewInfo, fill: &dyn Fn(&mut ViewBuilder)| {
            views.extend(requested(info, unit, request, fill))
        };
        add(&IR, &|view| {
            self.each_function(view, |view, code| rcc_ir::views::ir(view, &code.listing().ir, module, unit))
        });
        add(&CFG, &|view| {
            self.each_function(view, |view, code| rcc_ir::views::cfg(view, &code.listing().ir, module, unit))
        });
        add(&MIR, &|view| self.each_function(view, |view, code| self.mir(view, code)));
        add(&REGALLOC, &|view| self.each_function(view, |view, code| self.regalloc(view, code)));
        add(&ASM, &|view| self.asm(view));
        add(&RELAXATION, &|view| match listing {
            Some(listing) => assembled::relaxation(view, listing),
            None => self.each_function(view, |view, code| self.relaxation(view, code)),
        });
        if let Some(object) = object.filter(|_| need_object(request)) {
            let file = object::Elf::parse(&object.bytes).expect("rcc has just written it");
            add(&OBJECT, &|view| match listing {
                Some(listing) => assembled::object(view, &file, listing),
                None => self.object(view, &file),
            });
            add(&SYMBOLS, &|view| self.symbols(view, &file, &object.origins));
        }
        views
    }

    fn each_function(&self, view: &mut ViewBuilder, mut add: impl FnMut(&mut ViewBuilder, &Code)) {
        for code in self.functions.iter().filter(|code| code.is_watched()) {
            if !view.folds(&self.unit.sources, code.span.start, 0, "function") {
                add(view, code);
            }
        }
    }

    /// Whether a view of whole sections is to make rows for `item`.
    fn shows(&self, item: &Item) -> bool {
        match item.content {
            Content::Code(code) => code.is_watched(),
            _ => self.request.function.is_none(),
        }
    }

    fn heading(&self, code: &Code) -> Row {
        rcc_ir::views::heading_up_to_symbol(&code.listing().ir, self.module)
            .at(code.span)
            .word(Style::Name, self.module[code.symbol].name())
    }
}
