//! Assembly text for GNU as. `-S` and the `asm` view are the same lines, written to two kinds of [`Page`].

mod data;
mod debug;
mod exceptions;
mod function;
mod spelling;

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use object::elf;
use rcc_assemble::Lines;
use rcc_codegen::Referent;
use rcc_ir::{Binding, Definition, Module, SymbolId, SymbolKind, Target, Visibility};
use rcc_source::Span;
use rcc_view::Style;
use rcc_x86::Inst;

pub(crate) use function::targeted_labels;
pub(crate) use spelling::{LabelScope, Spelling};
use spelling::{quoted, spell};

use crate::section::{Content, Item, Section, common_size};
use crate::{DebugSection, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineKind<'a> {
    Label,
    Instruction(&'a Inst),
    Directive,
    /// A directive that matters only to tools, which a slide can do without.
    Bookkeeping,
}

pub(crate) trait Page {
    const LABELS: LabelScope;
    /// Starts a line with a label or a mnemonic.
    fn line(&mut self, kind: LineKind, head: &dyn Display, span: Span);
    fn operand(&mut self, style: Style, text: &dyn Display);
}

#[derive(Default)]
struct Text {
    lines: Lines,
    has_operand: bool,
}

impl Page for Text {
    const LABELS: LabelScope = LabelScope::File;

    fn line(&mut self, kind: LineKind, head: &dyn Display, span: Span) {
        let (indent, colon) = if kind == LineKind::Label { ("", ":") } else { ("\t", "") };
        self.lines.start_line(span);
        _ = write!(self.lines.text, "{indent}{head}{colon}");
        self.has_operand = false;
    }

    fn operand(&mut self, _: Style, text: &dyn Display) {
        let gap = if std::mem::replace(&mut self.has_operand, true) { "" } else { "\t" };
        _ = write!(self.lines.text, "{gap}{text}");
    }
}

pub(crate) fn write(
    module: &Module,
    sections: &[Section],
    debug: &[DebugSection],
    options: &Options,
    file_name: &str,
) -> Lines {
    let mut printer = Printer { module, options, page: Text::default(), span: Span::NONE };
    printer.bookkeeping(".file", quoted(file_name.as_bytes()));
    printer.file_scope_assembly();
    for section in sections {
        printer.section(section);
        for item in &section.items {
            if !debug.is_empty() {
                printer.label_for_debugger(item);
            }
            printer.item(item);
        }
    }
    printer.unplaced_symbols(sections);
    debug.iter().for_each(|section| printer.debug_section(section));
    if let Some(features) = crate::elf::protection_features(options.codegen.hardening) {
        printer.property(object::elf::GNU_PROPERTY_X86_FEATURE_1_AND.0, features);
    }
    printer.bookkeeping(".section", ".note.GNU-stack,\"\",@progbits");
    printer.page.lines.start_line(Span::NONE);
    printer.page.lines
}

pub(crate) struct Printer<'a, P> {
    pub module: &'a Module,
    pub options: &'a Options,
    pub page: P,
    pub span: Span,
}

impl<P: Page> Printer<'_, P> {
    fn directive(&mut self, name: &str, operands: impl Display) {
        self.page.line(LineKind::Directive, &name, self.span);
        self.page.operand(Style::Value, &operands);
    }

    fn bookkeeping(&mut self, name: &str, operands: impl Display) {
        self.page.line(LineKind::Bookkeeping, &name, self.span);
        self.page.operand(Style::Plain, &operands);
    }

    /// A note is the sizes of its owner and its contents, its type, and those two. A property is a type, a size and a value.
    fn property(&mut self, kind: u32, value: u32) {
        self.bookkeeping(".section", ".note.gnu.property,\"a\",@note");
        self.bookkeeping(".balign", 8);
        self.bookkeeping(".long", format_args!("4, 16, {}", object::elf::NT_GNU_PROPERTY_TYPE_0.0));
        self.bookkeeping(".string", "\"GNU\"");
        self.bookkeeping(".long", format_args!("{kind:#x}, 4, {value}, 0"));
    }

    /// The user's own assembly.
    fn verbatim(&mut self, text: &str) {
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            // The gap becomes a tab, which would change a string or a character that it is in.
            let parts = line.split_once([' ', '\t']).filter(|(head, _)| !head.contains(['"', '\'']));
            let (head, operands) = parts.unwrap_or((line, ""));
            self.page.line(LineKind::Directive, &head, self.span);
            if !operands.is_empty() {
                self.page.operand(Style::Plain, &operands.trim_start());
            }
        }
    }

    pub fn file_scope_assembly(&mut self) {
        for (text, span) in &self.module.assembly {
            self.span = *span;
            self.verbatim(text);
        }
    }

    fn label(&mut self, name: impl Display) {
        self.page.line(LineKind::Label, &name, self.span);
    }

    fn section(&mut self, section: &Section) {
        self.span = Span::NONE;
        if section.group.is_none() && matches!(&*section.name, ".text" | ".data" | ".bss") {
            return self.page.line(LineKind::Directive, &section.name, self.span);
        }
        let kind = match section.kind {
            elf::SHT_NOBITS => "nobits",
            elf::SHT_INIT_ARRAY => "init_array",
            elf::SHT_FINI_ARRAY => "fini_array",
            elf::SHT_PREINIT_ARRAY => "preinit_array",
            elf::SHT_NOTE => "note",
            _ => "progbits",
        };
        let letters = [(elf::SHF_ALLOC, 'a'), (elf::SHF_WRITE, 'w'), (elf::SHF_EXECINSTR, 'x'), (elf::SHF_TLS, 'T')];
        let flags: String =
            letters.iter().filter(|(flag, _)| section.flags.0 & flag.0 != 0).map(|(_, letter)| letter).collect();
        let name = spell(&section.name);
        match section.group.map(spell) {
            None => self.directive(".section", format_args!("{name},\"{flags}\",@{kind}")),
            Some(group) => self.directive(".section", format_args!("{name},\"{flags}G\",@{kind},{group},comdat")),
        }
    }

    pub fn item(&mut self, item: &Item) {
        self.span = item.span;
        if let Some(id) = item.symbol() {
            self.attributes(id);
        }
        if item.align > 1 {
            self.directive(".balign", item.align);
        }
        let name = item.symbol().map(|id| (spell(self.module[id].name()), self.module[id].binding));
        name.iter().for_each(|(name, _)| self.label(name));
        match item.content {
            Content::Code(code) => self.function(code),
            Content::Data { bytes, relocations, .. } => self.data(item, bytes, relocations),
            Content::JumpTable(code, table) => self.jump_table(code, table),
            Content::Hook(function) => self.directive(".quad", spell(self.module[function].name())),
            Content::ExceptionTable(code, table) => self.exception_table(code, table),
            Content::Pointer(pointee) => self.pointer(pointee),
        }
        if let Some((name, _)) = name.filter(|&(_, binding)| binding != Binding::Private) {
            self.bookkeeping(".size", format_args!("{name}, .-{name}"));
        }
    }

    fn attributes(&mut self, id: SymbolId) {
        let (symbol, name) = (&self.module[id], spell(self.module[id].name()));
        match symbol.binding {
            Binding::Private => return,
            Binding::Local => {}
            Binding::Global => self.directive(".globl", &name),
            Binding::Weak | Binding::LinkOnce | Binding::WeakOdr => self.directive(".weak", &name),
        }
        match symbol.visibility {
            Visibility::Default => {}
            Visibility::Protected => self.directive(".protected", &name),
            Visibility::Hidden => self.directive(".hidden", &name),
        }
        if symbol.definition != Definition::External {
            let kind = if symbol.kind == SymbolKind::Function { "function" } else { "object" };
            self.bookkeeping(".type", format_args!("{name}, @{kind}"));
        }
    }

    /// Aliases, common symbols, and what the linker must know about the external symbols that are used.
    pub fn unplaced_symbols(&mut self, sections: &[Section]) {
        let used = used_symbols(sections);
        for (id, symbol) in self.module.symbols().iter() {
            self.span = symbol.span;
            let name = spell(symbol.name());
            let is_plain = symbol.binding != Binding::Weak && symbol.visibility == Visibility::Default;
            if let Some(size) = common_size(symbol) {
                self.attributes(id);
                self.directive(".comm", format_args!("{name}, {size}, {}", symbol.align));
            } else if let Definition::Alias(target) = symbol.definition {
                self.attributes(id);
                self.directive(".set", format_args!("{name}, {}", spell(self.module[target].name())));
            } else if symbol.definition == Definition::External && !is_plain && used.contains(&id) {
                self.attributes(id);
            }
        }
    }
}

fn used_symbols(sections: &[Section]) -> BTreeSet<SymbolId> {
    let mut used = BTreeSet::new();
    for item in sections.iter().flat_map(|section| &section.items) {
        match item.content {
            Content::Code(code) => used.extend(code.relocations.iter().filter_map(|field| match field.referent {
                Referent::Symbol(id) => Some(id),
                _ => None,
            })),
            Content::Data { relocations, .. } => {
                used.extend(relocations.iter().filter_map(|field| match field.target {
                    Target::Symbol(id) => Some(id),
                    _ => None,
                }))
            }
            Content::Hook(id) | Content::Pointer(Referent::Symbol(id)) => used.extend([id]),
            Content::JumpTable(..) | Content::ExceptionTable(..) | Content::Pointer(_) => {}
        }
    }
    used
}
