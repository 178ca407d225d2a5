//! The debugger's sections as assembly text. They are finished bytes, with labels for what the linker fills in.

use rcc_ir::{SymbolId, SymbolKind};
use rcc_source::{Id, Span};

use super::spelling::spell;
use super::{Page, Printer};
use crate::section::{Content, Item};
use crate::{DebugField, DebugSection, DebugTarget};

const BYTES_PER_LINE: usize = 16;

fn code_label(function: SymbolId) -> String {
    format!(".L.code.{}", function.index())
}

impl<P: Page> Printer<'_, P> {
    pub(super) fn label_for_debugger(&mut self, item: &Item) {
        if let Content::Code(code) = item.content {
            self.bookkeeping(".balign", item.align);
            self.label(code_label(code.symbol));
        }
    }

    pub(super) fn debug_section(&mut self, section: &DebugSection) {
        self.span = Span::NONE;
        self.bookkeeping(".section", format_args!("{},\"\",@progbits", section.name));
        self.label(format_args!(".L{}", section.name));
        let mut done = 0;
        for &field in &section.fields {
            self.plain_bytes(&section.bytes[done..field.offset]);
            self.debug_field(field);
            done = field.offset + field.target.size();
        }
        self.plain_bytes(&section.bytes[done..]);
    }

    fn plain_bytes(&mut self, bytes: &[u8]) {
        bytes.chunks(BYTES_PER_LINE).for_each(|line| self.numbers(".byte", line.iter().map(|&byte| byte.into())));
    }

    fn debug_field(&mut self, DebugField { target, addend, .. }: DebugField) {
        match target {
            DebugTarget::Code(id) => self.directive(".quad", format_args!("{}{addend:+}", code_label(id))),
            DebugTarget::Object(id) => {
                let modifier = if self.module[id].kind == SymbolKind::ThreadLocal { "@dtpoff" } else { "" };
                self.directive(".quad", format_args!("{}{modifier}{addend:+}", spell(self.module[id].name())))
            }
            DebugTarget::Section(name) => self.directive(".long", format_args!(".L{name}{addend:+}")),
        }
    }
}
