//! Which vtables a unit needs (Itanium C++ ABI 5.2.3). A vtable uses all the functions in it ([basic.def.odr]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Context};

impl Checker<'_> {
    /// This unit may have to emit the vtable: adds the class to `Tree::vtables` and marks its functions as used.
    pub fn need_vtable(&mut self, class: RecordId, span: Span) {
        let Record { class: Class { flags, key_function, .. }, identity, layout, .. } = self.tree[class];
        let is_elsewhere = matches!(identity.provenance, Provenance::InstantiatedElsewhere | Provenance::Pattern)
            || key_function.is_some_and(|key| !self.tree[key].function.is(FunctionFlags::DEFINED));
        let is_dynamic = flags.intersects(ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE) && layout.is_some();
        if !is_dynamic || is_elsewhere || std::mem::replace(self.classes.has_vtable_here.entry(class), true) {
            return;
        }
        self.tree.vtables.push(class);
        // A base with virtual bases has a construction vtable, which holds the base's own overriders.
        let mut tables = self.all_bases(class);
        tables.retain(|base| self.tree.class_is(*base, ClassFlags::HAS_VIRTUAL_BASE));
        tables.push(class);
        for function in tables.into_iter().flat_map(|it| self.tree.final_overriders(it)).flatten().collect::<Vec<_>>() {
            if !self.tree[function].function.is(FunctionFlags::PURE | FunctionFlags::DELETED) {
                self.in_context(|context| *context = Context::default(), |checker| checker.mark_used(function, span));
            }
        }
    }
}
