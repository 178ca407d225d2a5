//! A function's exception table as assembly text. Places in the code go by labels, so the text may be edited.

use std::fmt::Display;

use rcc_codegen::Referent;

use super::spelling::spell;
use super::{Page, Printer};
use crate::Code;
use crate::exception_table::{ExceptionTable, Field, NEARBY, THROUGH_POINTER};

impl<P: Page> Printer<'_, P> {
    /// The directives that lead from a function's entry in `.eh_frame` to its routine and its table.
    pub(super) fn personality(&mut self, code: &Code, table: &ExceptionTable) {
        let (routine, table) = (self.pointer_label(table.personality), P::LABELS.exception_table(code.symbol));
        self.bookkeeping(".cfi_personality", format_args!("{:#x}, {routine}", THROUGH_POINTER.0));
        self.bookkeeping(".cfi_lsda", format_args!("{:#x}, {table}", NEARBY.0));
        self.label(P::LABELS.call_site(code.symbol, 0));
    }

    pub(super) fn exception_table(&mut self, code: &Code, table: &ExceptionTable) {
        self.label(P::LABELS.exception_table(code.symbol));
        let site = |index| P::LABELS.call_site(code.symbol, index);
        for field in &table.fields {
            match *field {
                Field::Bytes(ref bytes) if bytes.is_empty() => {}
                Field::Bytes(ref bytes) => self.numbers(".byte", bytes.iter().map(|&byte| byte.into())),
                Field::CallSite(index) => {
                    let (entry, start, end) = (site(0), site(index), site(index + 1));
                    let pad = table.sites[index].pad.map(|(pad, _)| P::LABELS.label(code.symbol, pad));
                    let pad = pad.map_or("0".to_owned(), |pad| format!("{pad}-{entry}"));
                    self.directive(".long", format_args!("{start}-{entry}, {end}-{start}, {pad}"));
                }
                Field::Type(None) => self.directive(".long", 0),
                Field::Type(Some(type_info)) => {
                    self.directive(".long", format_args!("{}-.", self.pointer_label(Referent::Symbol(type_info))))
                }
            }
        }
    }

    pub(super) fn pointer(&mut self, pointee: Referent) {
        self.label(self.pointer_label(pointee));
        self.directive(".quad", spell(crate::section::name_of(self.module, pointee)));
    }

    fn pointer_label(&self, pointee: Referent) -> impl Display + use<P> {
        spell(&format!(".L.ref.{}", crate::section::name_of(self.module, pointee))).to_string()
    }
}
