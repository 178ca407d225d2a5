//! Where the worklist starts: the definitions that the object file has whether or not the unit uses them.

use rcc_tree::{Declared, Emission};

use super::linkage::is_defined_here;
use super::{Symbols, is_mangled};
use crate::Reader;
use crate::assembly::in_syntax;

impl Symbols<'_> {
    pub(super) fn need_roots(&mut self) {
        let (tree, names) = (self.tree, self.names);
        // Definitions come first, so that a declaration with the same symbol finds its binding settled.
        let definitions = || tree.globals.iter().filter(|(_, it)| is_defined_here(it) && !is_mangled(it));
        definitions().for_each(|(id, _)| self.declare_definition(id));
        for (id, _) in definitions().filter(|(_, global)| global.emission == Emission::Always) {
            let symbol = self.of(id);
            self.need(symbol);
        }
        if self.dialect.is_cxx() {
            self.need_cxx_roots();
        }
        if self.options.reader == Reader::Optimizer {
            self.offer_inline_definitions();
        }
        for item in &tree.items {
            if let Declared::Assembly(text) = item.declared {
                self.need_named_in(&names[text]);
                self.module.assembly.push((in_syntax(self.options.syntax, names[text].to_owned()), item.span));
            }
        }
    }

    fn offer_inline_definitions(&mut self) {
        for (id, _) in self
            .tree
            .globals
            .iter()
            .filter(|(_, it)| it.emission == Emission::Never && it.is_defined() && !is_mangled(it))
        {
            let symbol = self.of(id);
            self.offer_inline_definition(symbol, id.into());
        }
    }
}
