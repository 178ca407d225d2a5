//! The declarations that need their values before the program runs.

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{Declared, Definition, ExprId, GlobalId, Qualifiers, Type};

use crate::{Checker, kinds};

impl Checker<'_> {
    /// Gives an object with static storage its contents, which must be known before the program runs (C17 6.7.9p4).
    pub(crate) fn define_object(&mut self, global: GlobalId, initializer: ExprId, span: Span) {
        self.check_overflow(initializer);
        if self.unit.diagnostics.is_enabled(kinds::EXTENSION) && self.predates(Standard::C23) {
            let copied = self.values_of(initializer).find(|&value| self.tree.record_of(self.type_of(value)).is_some());
            if let Some(copied) = copied {
                self.extension(self.span_of(copied), "a static object to be initialized from a whole structure");
            }
        }
        let definition = match rcc_evaluate::image(&mut self.tree, initializer) {
            Ok(image) => Definition::Object { initializer, image },
            Err(why) => {
                self.not_constant(why, self.span_of(initializer), "the initializer of a static object");
                Definition::Zero
            }
        };
        self.set_definition(global, definition, span);
    }

    /// C23 6.7.2p5, p6
    pub(super) fn check_constexpr(&mut self, initializer: ExprId, ty: Type, span: Span) {
        let complaint = match rcc_evaluate::image(&mut self.tree, initializer) {
            Err(why) => return self.not_constant(why, span, "the initializer of a `constexpr` variable"),
            Ok(_) if ty.qualifiers() != Qualifiers::CONST => "be `volatile`, `restrict` or `_Atomic`",
            Ok(image) if !image.relocations.is_empty() => "hold any pointer but a null one",
            Ok(_) if !self.values_of(initializer).all(|value| rcc_evaluate::is_exact(&self.tree, value)) => {
                "be given a value that its type does not hold exactly"
            }
            Ok(_) => return,
        };
        self.report(kinds::BAD_INITIALIZER.at(span, format!("a `constexpr` variable cannot {complaint}")));
    }

    /// C17 6.7.10
    pub fn static_assertion(&mut self, condition: ExprId, message: Option<ExprId>, span: Span) {
        if self.is_in_template() {
            self.remember(crate::Pattern::StaticAssert(condition, message), span);
        }
        let Some(condition) = self.settled(condition) else { return };
        if message.is_none() {
            self.since(Standard::C23, span, "a static assertion with no message");
        }
        let what = "the condition of a static assertion";
        let holds = match self.is_cxx() {
            true => self.outside_template(|checker| checker.constant_condition(condition, what)),
            false => self.integer_constant(condition, what).map(|value| value != 0),
        };
        if holds == Some(false) {
            let reason = message.and_then(|message| self.string_text(message)).map(|text| format!(": {text}"));
            let message = format!("static assertion failed{}", reason.unwrap_or_default());
            self.report(kinds::STATIC_ASSERTION.at(self.span_of(condition), message));
        }
        match self.is_cxx() {
            true => self.note_declared(Declared::StaticAssert(condition), span),
            false => self.note(Declared::StaticAssert(condition), span),
        }
    }
}
