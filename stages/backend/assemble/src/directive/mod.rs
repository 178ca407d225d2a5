//! The statements that start with a dot.

mod data;
mod sections;
mod symbols;

use object::elf;

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::Expr;
use crate::leb128::Leb128;
use crate::symbol::Binding;
use crate::syntax::{Argument, Syntax, arguments, unquoted};

impl Assembler<'_> {
    pub fn directive(&mut self, name: &str, text: &str) -> Outcome {
        match name {
            ".byte" => self.numbers(text, 1),
            ".short" | ".word" | ".value" | ".hword" | ".2byte" => self.numbers(text, 2),
            ".long" | ".int" | ".4byte" => self.numbers(text, 4),
            ".quad" | ".8byte" => self.numbers(text, 8),
            ".octa" | ".float" | ".single" | ".double" => self.literals(name, text),
            ".uleb128" => self.short_numbers(text, Leb128::Unsigned),
            ".sleb128" => self.short_numbers(text, Leb128::Signed),
            ".ascii" => self.strings(text, b""),
            ".asciz" | ".string" => self.strings(text, b"\0"),
            ".zero" | ".skip" | ".space" | ".org" => self.space(name, text),
            ".fill" => self.repeated_number(text),
            ".align" | ".balign" | ".p2align" => self.align(name, text),
            ".incbin" => self.binary_file(text),

            ".text" | ".data" | ".bss" if text.is_empty() || text == "0" => self.section(name),
            ".section" | ".pushsection" | ".popsection" | ".previous" => self.switch_section(name, text),

            ".globl" | ".global" => self.bind(text, Binding::Global),
            ".weak" => self.bind(text, Binding::Weak),
            ".local" => self.bind(text, Binding::Local),
            ".extern" => arguments(text).map(drop),
            ".hidden" => self.each_symbol(text, |symbol| symbol.visibility = elf::STV_HIDDEN),
            ".internal" => self.each_symbol(text, |symbol| symbol.visibility = elf::STV_INTERNAL),
            ".protected" => self.each_symbol(text, |symbol| symbol.visibility = elf::STV_PROTECTED),
            ".type" => self.symbol_type(text),
            ".size" | ".set" | ".equ" | ".equiv" | ".weakref" => self.symbol_value(name, text),
            ".comm" | ".lcomm" => self.common(name, text),
            ".symver" => self.symbol_version(text),

            ".intel_syntax" if text != "noprefix" => Err("Intel's syntax without `noprefix` is not supported".into()),
            ".att_syntax" | ".intel_syntax" if text != "noprefix" || name == ".intel_syntax" => {
                self.syntax = if name == ".att_syntax" { Syntax::Att } else { Syntax::Intel };
                self.encoded.clear();
                Ok(())
            }
            ".file" if text.starts_with('"') => unquoted(text).map(|name| self.file_name = Some(name)),
            ".file" | ".loc" => self.line_information(text),
            ".error" | ".err" => Err(unquoted(text).unwrap_or("`.err` was reached".into())),
            ".warning" | ".print" => unquoted(text).map(|message| self.warn(&message)),
            // These only describe the file, and change nothing in the program.
            ".ident" | ".code64" | ".arch" | ".addrsig" | ".addrsig_sym" | ".func" | ".endfunc" => Ok(()),
            _ if let Some(name) = name.strip_prefix(".cfi_") => self.frame_directive(name, text),
            ".text" | ".data" | ".bss" | ".subsection" => Err("a subsection is not supported".into()),
            _ => Err(format!("the directive `{name}` is not supported")),
        }
    }

    /// The table of lines is left out. GCC's other debugging sections use the symbols that `.loc` names as views.
    fn line_information(&mut self, text: &str) -> Outcome {
        if !std::mem::replace(&mut self.has_dropped_lines, true) {
            self.warn("line numbers for a debugger are left out");
        }
        match text.split_once(" view ") {
            Some((_, view)) if view.starts_with('.') => self.symbols.assign(view.trim(), Expr::Number(0), self.span),
            _ => Ok(()),
        }
    }

    /// The number at `index`, unless it is left out.
    fn optional(&mut self, arguments: &[Argument], index: usize) -> Outcome<Option<i64>> {
        arguments.get(index).filter(|argument| !argument.text().is_empty()).map(|it| self.number(it)).transpose()
    }
}

/// The first argument, and all of them, of a directive that takes from one to `most`.
fn up_to(most: usize, text: &str) -> Outcome<(Argument<'_>, Vec<Argument<'_>>)> {
    match arguments(text)? {
        all if (1..=most).contains(&all.len()) => Ok((all[0].clone(), all)),
        all => Err(format!("this directive is given too {} arguments", if all.is_empty() { "few" } else { "many" })),
    }
}
