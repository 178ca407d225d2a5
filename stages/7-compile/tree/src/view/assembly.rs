//! The rows of `asm` in the `ast` view.

use rcc_source::Name;
use rcc_view::{Row, Style};

use super::ast::{Node, Outline};
use crate::{Assembly, AssemblyPart};

impl Outline<'_> {
    pub(super) fn assembly(&mut self, row: Row, assembly: Assembly) -> Row {
        for &part in &self.tree[assembly.parts] {
            match part {
                AssemblyPart::Output(operand) => self.child_as("output", Node::Expression(operand.expression)),
                AssemblyPart::Input(operand) => self.child_as("input", Node::Expression(operand.expression)),
                AssemblyPart::Label(_, goto) => self.child_as("may", Node::Statement(goto)),
                AssemblyPart::Clobber(_) => {}
            }
        }
        self.assembly_text(row, assembly.template)
    }

    pub(super) fn assembly_text(&self, row: Row, text: Name) -> Row {
        row.word(Style::Keyword, "asm").word(Style::Value, format_args!("{:?}", &self.unit.names[text]))
    }
}
