//! Checks that the user's declarations must pass even if nothing uses them. They wait until the classes around the
//! declarations are complete ([class.mem]).

use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, LazyState};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum WaitingCheck {
    DefaultMember(FieldId),
    DefaultArguments(GlobalId),
    Exceptions(GlobalId),
    Constexpr(GlobalId),
    Overrider { function: GlobalId, base: GlobalId },
}

impl Checker<'_> {
    pub(crate) fn check_later(&mut self, check: WaitingCheck, span: Span) {
        if !self.is_in_library(span) {
            self.classes.waiting.push(check);
        }
    }

    /// Between two declarations outside any class.
    pub fn run_waiting_checks(&mut self) {
        if self.open_classes() > 0 {
            return;
        }
        for check in std::mem::take(&mut self.classes.waiting) {
            match check {
                WaitingCheck::DefaultMember(field) => _ = self.default_member(field, self.tree[field].span),
                WaitingCheck::DefaultArguments(function) => self.convert_default_arguments(function),
                WaitingCheck::Exceptions(function) => _ = self.is_noexcept(function, self.tree[function].span),
                WaitingCheck::Constexpr(function) => self.check_constexpr_signature(function, self.tree[function].span),
                WaitingCheck::Overrider { function, base } => self.check_overrider_exceptions(function, base),
            }
        }
    }

    fn convert_default_arguments(&mut self, function: GlobalId) {
        let Global { function: details, span, .. } = self.tree[function];
        for index in 0..details.formals.len() {
            let Formal { local, default } = self.tree[details.formals][index];
            // [temp.inst]: an instance's is not instantiated until a call needs it.
            let is_written =
                default.is_some_and(|it| !matches!(self.deferred.lazies[it].state, LazyState::Instance(..)));
            if is_written && self.complete(self.tree[local].ty, span) {
                self.default_argument(function, index, span);
            }
        }
    }
}
