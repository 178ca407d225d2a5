//! C++ objects that are never made, or only half destroyed.

use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;

impl Inspector<'_> {
    /// [expr.delete]: through a base, only a virtual destructor reaches the whole object.
    pub fn delete(&mut self, expr: ExprId, deallocation: Deallocation) {
        let tree = self.tree;
        self.released_address(deallocation.pointer, "delete", "new");
        let Some(class) = tree.pointee(tree[deallocation.pointer].ty).and_then(|it| tree.record_of(it)) else { return };
        let is_virtual = tree[class].class.destructor.is_some_and(|it| tree[it].function.is(FunctionFlags::VIRTUAL));
        let may_be_base = tree.class_is(class, ClassFlags::POLYMORPHIC) && !tree.class_is(class, ClassFlags::FINAL);
        if may_be_base && !is_virtual && deallocation.multiplicity == Multiplicity::One {
            let (name, tag) = (self.type_name(tree[class].ty), self.name(tree[class].tag));
            let message = format!("the destructor of `{name}` is not virtual, so this would not run a derived class's");
            let warning = kinds::NON_VIRTUAL_DELETE.at(tree[expr].span, message);
            self.report(warning.note(tree[class].span, format!("give it `virtual ~{tag}() = default;`")));
        }
    }

    /// [dcl.ambig.res]: what can be read as the declaration of a function is one.
    pub fn vexing_parse(&mut self, declared: GlobalId, statement: StmtId) {
        let (tree, span) = (self.tree, self.tree[statement].span);
        if let Some(signature) = tree.signature(tree[declared].ty)
            && signature.parameters.is_empty()
            && tree.record_of(signature.result).is_some()
            && self.line_before(span.start).is_some_and(|it| !it.contains("extern"))
            && !tree[declared].is_defined()
        {
            let (name, class) = (self.name(tree[declared].name), self.type_name(signature.result));
            let warning =
                kinds::VEXING_PARSE.at(span, format!("this declares a function `{name}`, and makes no object"));
            self.report(warning.help(format!("for an object, leave out the parentheses: `{class} {name};`")));
        }
    }
}
