//! The `object` view, read back from the bytes of the file.

use std::collections::BTreeMap;
use std::ops::Range;

use object::read::elf::{ElfFile64, ElfSection64};
use object::{Endianness, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags, RelocationTarget, elf};
use rcc_codegen::{Referent, Step};
use rcc_source::Span;
use rcc_view::{Role, Row, Style, ViewBuilder, counted};

use super::Subject;
use crate::Code;
use crate::assembly::targeted_labels;
use crate::section::{Content, Item, name_of};

pub(crate) type Elf<'a> = ElfFile64<'a, Endianness>;

const BYTES_PER_ROW: u64 = 8;
const MOST_ROWS_PER_OBJECT: u64 = 16;

/// The name that a symbol goes by. That of a section's own symbol is the section's.
pub(super) fn symbol_name<'a>(file: &Elf<'a>, symbol: &impl ObjectSymbol<'a>) -> &'a str {
    match symbol.section_index().filter(|_| symbol.kind() == object::SymbolKind::Section) {
        Some(index) => file.section_by_index(index).and_then(|section| section.name()),
        None => symbol.name(),
    }
    .unwrap_or_default()
}

/// One section's contents.
pub(super) struct Contents<'a> {
    file: &'a Elf<'a>,
    bytes: &'a [u8],
    relocations: BTreeMap<u64, Relocation>,
}

impl<'a> Contents<'a> {
    pub fn new(file: &'a Elf<'a>, section: &impl ObjectSection<'a>) -> Self {
        Contents { file, bytes: section.data().unwrap_or_default(), relocations: section.relocations().collect() }
    }

    pub fn is_stored(&self) -> bool {
        !self.bytes.is_empty()
    }

    pub fn row(&self, range: Range<u64>, span: Span) -> Row {
        let hex: Vec<_> = self
            .bytes
            .get(range.start as usize..range.end as usize)
            .unwrap_or_default()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Row::new(1).at(span).text(Style::Faint, format_args!("{:04x}", range.start)).column(Style::Value, hex.join(" "))
    }

    pub fn add_relocations(&self, view: &mut ViewBuilder, range: Range<u64>, span: Span) {
        for (offset, relocation) in self.relocations.range(range) {
            let (RelocationFlags::Elf { r_type }, RelocationTarget::Symbol(index)) =
                (relocation.flags(), relocation.target())
            else {
                continue;
            };
            let target = self.file.symbol_by_index(index).map_or("", |symbol| symbol_name(self.file, &symbol));
            let (name, meaning) = (elf::NAMES_R_X86_64.name(r_type).unwrap_or_default(), explain(r_type));
            let row = Row::new(2).at(span).text(Style::Faint, format_args!("{offset:04x}")).word(Style::Type, name);
            let row = row.word(Style::Name, target).text(Style::Value, format_args!("{:+}", relocation.addend()));
            view.push(row.because(format_args!("the linker fills in {meaning}")));
        }
    }
}

fn explain(r_type: elf::RelocationType) -> &'static str {
    match r_type {
        elf::R_X86_64_64 | elf::R_X86_64_32 | elf::R_X86_64_32S => "its address",
        elf::R_X86_64_PC32 => "the distance to it",
        elf::R_X86_64_PLT32 => "the distance to it, or to its PLT stub",
        elf::R_X86_64_REX_GOTPCRELX | elf::R_X86_64_GOTPCRELX | elf::R_X86_64_GOTPCREL => {
            "the distance to its GOT slot"
        }
        elf::R_X86_64_TPOFF32 => "its distance from the thread pointer",
        elf::R_X86_64_GOTTPOFF => "the distance to the GOT slot with its thread offset",
        elf::R_X86_64_TLSGD => "the distance to its argument for __tls_get_addr",
        _ => "what the psABI defines for this type",
    }
}

fn purpose(section: &ElfSection64<Endianness>) -> Option<&'static str> {
    if matches!(section.flags(), object::SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(elf::SHF_GROUP)) {
        return Some("other units may have the same, and the linker keeps one");
    }
    Some(match section.name().ok()? {
        ".text" => "machine code",
        ".data" => "variables with a first value",
        ".bss" => "variables that start as zero: they take no room in the file",
        ".rodata" => "constants",
        ".data.rel.ro" => "constants that hold addresses, which the loader must write",
        ".tdata" | ".tbss" => "the pattern for each thread's own variables",
        ".init_array" => "functions to run before main",
        ".fini_array" => "functions to run at exit",
        ".eh_frame" => "how to find each function's caller",
        ".gcc_except_table" => "for each call, where to land if it throws",
        ".note.gnu.property" => "says which kinds of control-flow protection the code is fit for",
        ".note.GNU-stack" => "says that the stack need not be executable",
        _ => return None,
    })
}

impl Subject<'_> {
    pub(super) fn object(&self, view: &mut ViewBuilder, file: &Elf) {
        if self.sections.is_empty() {
            return;
        }
        view.push(Row::new(0).role(Role::Heading).text(Style::Keyword, "sections"));
        let sections = || file.sections().filter(|section| section.kind() != object::SectionKind::Metadata);
        for section in sections() {
            let row = Row::new(1)
                .text(Style::Label, section.name().unwrap_or_default())
                .column(Style::Value, counted(section.size(), "byte"));
            view.push(purpose(&section).into_iter().fold(row, Row::because));
        }
        for (planned, section) in self.sections.iter().zip(sections()) {
            let contents = Contents::new(file, &section);
            for item in planned.items.iter().filter(|item| self.shows(item)) {
                if view.folds(&self.unit.sources, item.span.start, 0, "definition") {
                    continue;
                }
                let place = format!(" in {} at {:#x}, {}", planned.name, item.offset, counted(item.size, "byte"));
                view.push(self.item_heading(item).text(Style::Faint, place));
                match item.content {
                    Content::Code(code) => self.disassembly(view, &contents, code, item.offset),
                    _ if !contents.is_stored() => {}
                    _ => hex_dump(view, &contents, item),
                }
            }
        }
    }

    fn item_heading(&self, item: &Item) -> Row {
        let (what, symbol) = match item.content {
            Content::Code(code) => return self.heading(code),
            Content::Data { symbol, .. } => ("object", Referent::Symbol(symbol)),
            Content::JumpTable(code, _) => ("jump table of", Referent::Symbol(code.symbol)),
            Content::ExceptionTable(code, _) => ("exception table of", Referent::Symbol(code.symbol)),
            Content::Hook(function) => ("address of", Referent::Symbol(function)),
            Content::Pointer(pointee) => ("address of", pointee),
        };
        Row::new(0)
            .role(Role::Heading)
            .at(item.span)
            .text(Style::Keyword, what)
            .word(Style::Name, name_of(self.module, symbol))
    }

    fn disassembly(&self, view: &mut ViewBuilder, contents: &Contents, code: &Code, start: u64) {
        let (listing, targeted) = (code.listing(), targeted_labels(code));
        let mut label = None;
        for (line, bounds) in listing.machine.lines.iter().zip(listing.offsets.windows(2)) {
            let range = start + u64::from(bounds[0])..start + u64::from(bounds[1]);
            match line.step {
                Step::Label(here) if targeted[here] => label = Some(here),
                Step::Inst(inst) => {
                    let row = contents.row(range.clone(), line.span).column(Style::Plain, "");
                    let row = label.take().into_iter().fold(row, |row, label| self.label(row, code, label));
                    view.push(self.instruction(row, code, &inst));
                    contents.add_relocations(view, range, line.span);
                }
                _ => {}
            }
        }
    }
}

fn hex_dump(view: &mut ViewBuilder, contents: &Contents, item: &Item) {
    let shown = item.size.min(BYTES_PER_ROW * MOST_ROWS_PER_OBJECT);
    for start in (item.offset..item.offset + shown).step_by(BYTES_PER_ROW as usize) {
        let end = (start + BYTES_PER_ROW).min(item.offset + shown);
        let character = |&byte: &u8| if byte.is_ascii_graphic() || byte == b' ' { char::from(byte) } else { '.' };
        let text: String = contents.bytes[start as usize..end as usize].iter().map(character).collect();
        view.push(contents.row(start..end, item.span).column(Style::Faint, format_args!("|{text}|")));
        contents.add_relocations(view, start..end, item.span);
    }
    if shown < item.size {
        view.push(
            Row::new(1).at(item.span).text(Style::Faint, format_args!("… {}", counted(item.size - shown, "more byte"))),
        );
    }
}
