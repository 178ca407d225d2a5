//! The directives that define symbols, or say something about them.

use object::elf;

use super::up_to;
use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::Expr;
use crate::symbol::{Binding, Meaning, Symbol};
use crate::syntax::{arguments, unquoted};

impl Assembler<'_> {
    pub(super) fn each_symbol(&mut self, text: &str, change: impl Fn(&mut Symbol)) -> Outcome {
        for name in arguments(text)? {
            let id = self.symbol(&unquoted(name.text())?);
            change(&mut self.symbols[id]);
        }
        Ok(())
    }

    /// A weak symbol is global too, so `.globl` leaves it as it is.
    pub(super) fn bind(&mut self, text: &str, binding: Binding) -> Outcome {
        self.each_symbol(text, |symbol| {
            if !matches!((symbol.binding, binding), (Binding::Unique, _) | (Binding::Weak, Binding::Global)) {
                symbol.binding = binding;
            }
        })
    }

    /// `.type name, @function`
    pub(super) fn symbol_type(&mut self, text: &str) -> Outcome {
        let (name, kind) = text.rsplit_once([',', ' ']).ok_or("this needs a name and a type")?;
        let id = self.symbol(&unquoted(name.trim_end_matches([',', ' ']))?);
        let symbol = &mut self.symbols[id];
        symbol.kind = match kind.trim_matches(['@', '%', '"']) {
            "function" | "STT_FUNC" => elf::STT_FUNC,
            "object" | "STT_OBJECT" => elf::STT_OBJECT,
            "tls_object" | "STT_TLS" => elf::STT_TLS,
            "gnu_indirect_function" | "STT_GNU_IFUNC" => elf::STT_GNU_IFUNC,
            "notype" | "STT_NOTYPE" => elf::STT_NOTYPE,
            "gnu_unique_object" => {
                symbol.binding = Binding::Unique;
                elf::STT_OBJECT
            }
            other => return Err(format!("there is no symbol type `{other}`")),
        };
        Ok(())
    }

    /// `.directive name, expression`
    pub(super) fn symbol_value(&mut self, directive: &str, text: &str) -> Outcome {
        let (first, all) = up_to(2, text)?;
        let (name, value) =
            (unquoted(first.text())?, self.argument(all.get(1).ok_or("this needs a name and a value")?)?);
        if name == "." {
            return self.space(".org", all[1].text());
        }
        let (id, value) = (self.symbol(&name), self.constant(&value).map_or(value, Expr::Number));
        match (directive, &value) {
            (".size", _) => self.symbols[id].size = Some(value),
            (".equiv", _) => self.symbols.define(id, Meaning::Equal(value), self.span)?,
            (".weakref", &Expr::Symbol(target, _)) if matches!(self.symbols[target].meaning, Meaning::Undefined) => {
                self.symbols[target].direct_uses = self.symbols[target].direct_uses.saturating_sub(1);
                self.symbols.weakly_referred.push(target);
                self.symbols.assign(&name, value, self.span)?;
            }
            _ => self.symbols.assign(&name, value, self.span)?,
        }
        Ok(())
    }

    /// `.comm name, size [, alignment]`. Only a global one is left for the linker to place.
    pub(super) fn common(&mut self, directive: &str, text: &str) -> Outcome {
        let (first, all) = up_to(3, text)?;
        let size = self.optional(&all, 1)?.and_then(|size| u64::try_from(size).ok()).ok_or("this needs a size")?;
        let natural = size.clamp(1, 16).next_power_of_two();
        let align = self.optional(&all, 2)?.map_or(natural, |align| (align as u64).max(1));
        let id = self.symbol(&unquoted(first.text())?);
        if directive == ".comm" && self.symbols[id].binding != Binding::Local {
            return self.symbols.define(id, Meaning::Common { size, align }, self.span);
        }
        self.switch_section(".pushsection", ".bss")?;
        self.align(".balign", &align.to_string())?;
        self.symbols.define(id, Meaning::Label(self.sections.here()), self.span)?;
        (self.symbols[id].kind, self.symbols[id].size) = (elf::STT_OBJECT, Some(Expr::Number(size as i64)));
        self.space(".zero", &size.to_string())?;
        self.switch_section(".popsection", "")
    }

    /// `.symver name, name@VERSION`. What it means depends on whether the file defines `name`, perhaps later.
    pub(super) fn symbol_version(&mut self, text: &str) -> Outcome {
        let (name, versioned) = text.split_once(',').ok_or("this needs a name, and a name with a version")?;
        let id = self.symbol(&unquoted(name.trim())?);
        if versioned.contains(',') {
            return Err("a third argument of `.symver` is not supported".into());
        }
        let versioned = unquoted(versioned.trim())?;
        self.symbols.versions.push((id, versioned));
        Ok(())
    }
}
