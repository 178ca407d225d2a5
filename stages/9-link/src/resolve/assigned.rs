//! `--defsym`: symbols that the command line defines, over any object's definition.

use object::elf;

use super::Resolver;
use crate::Assignment;
use crate::message::{Fallible, Message, UNDEFINED_SYMBOL};
use crate::program::{Object, Owner};
use crate::symbol::{Definition, Wanter};

impl Resolver<'_> {
    /// Before the inputs, so that no library is searched for these symbols, and all are for those that they name.
    pub fn reserve_assigned(&mut self) {
        for Assignment { symbol, base, offset } in &self.options.assignments {
            let object = self.program.objects.push(Object::new("--defsym".to_owned(), Owner::User));
            let id = self.program.symbols.intern(symbol.as_bytes());
            let symbol = &mut self.program.symbols[id];
            (symbol.definition, symbol.binding) = (Definition::Absolute { object, value: *offset }, elf::STB_WEAK);
            self.assigned.push((id, object));
            if let Some(base) = base {
                let base = self.program.symbols.intern(base.as_bytes());
                self.want(base, Wanter::CommandLine);
            }
        }
    }

    pub fn define_assigned(&mut self) -> Fallible<()> {
        let symbols = &mut self.program.symbols;
        for (&(id, object), Assignment { symbol, base, offset }) in self.assigned.iter().zip(&self.options.assignments)
        {
            let like = base.as_ref().map(|it| symbols.intern(it.as_bytes())).map(|it| symbols[it]);
            symbols[id].definition = match like.map_or(Definition::Absolute { object, value: 0 }, |it| it.definition) {
                Definition::Absolute { value, .. } => {
                    Definition::Absolute { object, value: value.wrapping_add(*offset) }
                }
                Definition::Section { section, offset: start } => {
                    Definition::Section { section, offset: start.wrapping_add(*offset) }
                }
                _ => {
                    let base = base.as_deref().unwrap_or_default();
                    let text = format!("`--defsym` makes `{symbol}` of `{base}`, which no object defines");
                    return Err(Message::new(UNDEFINED_SYMBOL, text).into());
                }
            };
            let symbol = &mut symbols[id];
            (symbol.kind, symbol.binding, symbol.size) =
                (like.map_or(elf::STT_NOTYPE, |it| it.kind), elf::STB_GLOBAL, 0);
        }
        Ok(())
    }
}
