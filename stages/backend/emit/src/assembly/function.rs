//! A function as assembly text.

use rcc_codegen::{Cfi, Line, MachineFunction, Referent, Step};
use rcc_ir::{Definition, UNIQUE_NUMBER};
use rcc_source::{Id, Table};
use rcc_x86::{Inst, Label, Mem, Opcode, Operand, Size, Syntax, Target, is_intel_keyword};

use super::{LineKind, Page, Printer, Spelling};
use crate::{Code, Jumps};

/// Which labels something refers to. The others are only ever fallen into.
pub(crate) fn targeted_labels(code: &Code) -> Table<Label, bool> {
    let machine = &code.listing().machine;
    let jumped_to = machine.lines.iter().filter_map(Line::target);
    let taken = code.blocks.iter().map(|&(block, _)| MachineFunction::label_of(block));
    let mut targeted: Table<Label, bool> = vec![false; machine.label_count].into();
    for label in jumped_to.chain(taken).chain(machine.jump_tables.iter().flatten().copied()) {
        targeted[label] = true;
    }
    targeted
}

impl<'a, P: Page> Printer<'a, P> {
    pub(super) fn function(&mut self, code: &Code) {
        let (targeted, mut syntax) = (targeted_labels(code), Syntax::Att);
        self.page.line(LineKind::Bookkeeping, &".cfi_startproc", self.span);
        code.exceptions.iter().for_each(|table| self.personality(code, table));
        let mut sites = code.exceptions.iter().flat_map(|table| table.sites.iter().enumerate()).peekable();
        for (index, line) in code.listing().machine.lines.iter().enumerate() {
            self.span = line.span;
            match &line.step {
                Step::Inst(inst) if let Some(text) = self.inline_assembly(code, inst) => {
                    self.switch_syntax(&mut syntax, Syntax::Att);
                    self.verbatim(&text.replace(UNIQUE_NUMBER, &format!("{}{index:06}", code.symbol.index())));
                    if inst.opcode == Opcode::Jmp {
                        self.instruction(code, line, &Inst::bare(Opcode::Ret), Syntax::Att);
                    }
                }
                Step::Inst(inst) => {
                    self.switch_syntax(&mut syntax, self.syntax_for(code, inst));
                    self.instruction(code, line, inst, syntax);
                }
                Step::Label(label) if targeted[*label] => self.label(P::LABELS.label(code.symbol, *label)),
                Step::Label(_) => {}
                Step::Cfi(rule) => {
                    let (name, reg, offset) = match *rule {
                        Cfi::FrameAddress(reg, offset) => (".cfi_def_cfa", reg, offset),
                        Cfi::Saved(reg, offset) => (".cfi_offset", reg, offset),
                    };
                    self.bookkeeping(name, format_args!("%{}, {offset}", reg.name(Size::Qword)));
                }
            }
            if let Some((site, _)) = sites.next_if(|(_, site)| site.line == index) {
                self.label(P::LABELS.call_site(code.symbol, site + 1));
            }
        }
        self.switch_syntax(&mut syntax, Syntax::Att);
        self.page.line(LineKind::Bookkeeping, &".cfi_endproc", self.span);
    }

    /// The text that stands in place of `inst`, if that calls an `asm` statement.
    fn inline_assembly(&self, code: &Code, inst: &Inst) -> Option<&'a str> {
        let Operand::Function(symbol, _) = inst.operands[0] else { return None };
        match code.listing().machine.referents[symbol] {
            Referent::Symbol(id) if let Definition::Assembly(text) = &self.module[id].definition => Some(text),
            _ => None,
        }
    }

    fn instruction(&mut self, code: &Code, line: &Line, inst: &Inst, syntax: Syntax) {
        let prefix = if self.options.jumps == Jumps::AlwaysLong && line.as_jump().is_some() { "{disp32} " } else { "" };
        self.page.line(LineKind::Instruction(inst), &format_args!("{prefix}{}", inst.mnemonic(syntax)), line.span);
        let names = Spelling { module: self.module, code, scope: P::LABELS };
        inst.print_operands(syntax, &names, |style, text| self.page.operand(style, text));
    }

    /// Intel syntax cannot name a variable called `si` or `offset`. So it is used only for instructions, and only
    /// for those that mention no such name.
    fn syntax_for(&self, code: &Code, inst: &Inst) -> Syntax {
        let is_ambiguous = |operand: &Operand| match *operand {
            Operand::Function(symbol, _) | Operand::Mem(Mem { target: Some(Target::Symbol(symbol, _)), .. }) => {
                matches!(code.listing().machine.referents[symbol], Referent::Symbol(id) if is_intel_keyword(self.module[id].name()))
            }
            _ => false,
        };
        if self.options.syntax == Syntax::Intel && !inst.operands.iter().any(is_ambiguous) {
            Syntax::Intel
        } else {
            Syntax::Att
        }
    }

    fn switch_syntax(&mut self, current: &mut Syntax, wanted: Syntax) {
        match std::mem::replace(current, wanted) {
            previous if previous == wanted => {}
            Syntax::Att => self.bookkeeping(".intel_syntax", "noprefix"),
            Syntax::Intel => self.bookkeeping(".att_syntax", "prefix"),
        }
    }

    pub(super) fn jump_table(&mut self, code: &Code, table: usize) {
        let name = P::LABELS.jump_table(code.symbol, table);
        self.label(&name);
        for &label in &code.listing().machine.jump_tables[table] {
            self.directive(".long", format_args!("{}-{name}", P::LABELS.label(code.symbol, label)));
        }
    }
}
