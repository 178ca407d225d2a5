//! Default arguments ([dcl.fct.default]).

use rcc_source::{List, Span};
use rcc_tree::*;

use super::WaitingCheck;
use crate::{Checker, Description, Purpose, kinds};

impl Checker<'_> {
    pub(crate) fn has_default_arguments(&self, formals: List<Formal>) -> bool {
        self.tree[formals].iter().any(|formal| formal.default.is_some())
    }

    /// After a parameter with a default, each one has a default or is a pack.
    pub(super) fn check_default_arguments(&mut self, function: GlobalId, span: Span) {
        let formals = &self.tree[self.tree[function].function.formals];
        let Some(first) = formals.iter().position(|formal| formal.default.is_some()) else { return };
        let is_pack = |formal: &Formal| matches!(self.tree.kind(self.tree[formal.local].ty), TypeKind::Expansion(_));
        let missing = formals[first..].iter().find(|formal| formal.default.is_none() && !is_pack(formal));
        let Global { identity, .. } = self.tree[function];
        if let Some(missing) = missing.filter(|_| identity.specialization.is_none()) {
            let message = "this parameter needs a default argument, since an earlier one has one";
            self.report(kinds::BAD_DEFAULT_ARGUMENT.at(self.tree[missing.local].span, message));
        } else if identity.provenance == Provenance::Written && identity.specialization.is_none() {
            self.check_later(WaitingCheck::DefaultArguments(function), span);
        }
    }

    /// The parameters are the definition's, and each default is that of whichever declaration gave it.
    pub(super) fn merge_default_arguments(&mut self, function: GlobalId, description: &Description) {
        let Global { function: details, identity, .. } = self.tree[function];
        let (earlier, later) = (self.tree[details.formals].to_vec(), &self.tree[description.function.formals]);
        let adds_defaults = later.iter().any(|formal| formal.default.is_some());
        let defines = description.sequel.defines_function();
        if earlier.len() != later.len() || !(adds_defaults || defines) {
            return;
        }
        let repeated = earlier.iter().zip(later).find_map(|(earlier, later)| earlier.default.zip(later.default));
        let merged = earlier.iter().zip(later).map(|(earlier, later)| Formal {
            local: if defines { later.local } else { earlier.local },
            default: earlier.default.or(later.default),
        });
        let merged: Vec<Formal> = merged.collect();
        self.tree.globals[function].function.formals = self.tree.formals.add(merged);
        if let Some((first, again)) = repeated {
            let report = kinds::BAD_DEFAULT_ARGUMENT
                .at(self.deferred.lazies[again].span, "this parameter already has a default argument");
            let report = report.help("give it only once, in the first declaration");
            self.report(report.note(self.deferred.lazies[first].span, "it is given here"));
        } else if adds_defaults && (identity.provenance != Provenance::Written || identity.specialization.is_some()) {
            let message = "a template or a member of one can have default arguments only in its first declaration";
            self.report(kinds::BAD_DEFAULT_ARGUMENT.at(description.span, message));
        } else if adds_defaults {
            self.check_default_arguments(function, description.span);
        }
    }

    /// The value for a parameter that a call leaves out, converted to the parameter's type.
    pub fn default_argument(&mut self, function: GlobalId, index: usize, span: Span) -> ExprId {
        let Global { ty, name, function: details, .. } = self.tree[function];
        let lazy = self.tree[details.formals].get(index).and_then(|formal| formal.default);
        let parameter = self.tree.signature(ty).and_then(|it| self.tree.types.parameters(it).get(index).copied());
        let (Some(lazy), Some(ty)) = (lazy, parameter) else { return self.error_node(span) };
        let written = self.deferred.lazies[lazy].span;
        let value = self.force(lazy, span, |checker, initializer| {
            if !checker.require_complete(ty, written, "this parameter") {
                return checker.error_node(written);
            }
            checker.require_destructor(ty, written);
            checker.initialize(ty, initializer, Purpose::Argument { index, function: name }, written)
        });
        self.place_closures(lazy, DefaultFor::Parameter { function, position: index as u16 });
        value
    }
}
