//! The `macros` view.

use rcc_lex::PpToken;
use rcc_source::{Name, Span};
use rcc_unit::Unit;
use rcc_view::{Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use super::{folds, place};
use crate::macros::{Macro, Macros};
use crate::printer::spell;

pub static MACROS: ViewInfo = ViewInfo {
    name: "macros",
    stage: Stage::Preprocess,
    shape: Shape::Tree,
    summary: "each expansion step: arguments, #, ##, rescans and names not expanded again",
    when_empty: "No macro is used.",
};

/// One thing that happens while a macro is replaced.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    /// `arguments` run from `(` to `)`.
    Use {
        name: PpToken,
        arguments: &'a [PpToken],
        definition: &'a Macro,
        /// The definition's place in this use, which leads to both.
        expansion: Span,
    },
    Builtin {
        name: PpToken,
        value: PpToken,
    },
    /// A function-like macro with no `(` after it.
    NoArguments(PpToken),
    /// A macro inside its own replacement.
    Painted(PpToken),
    /// An argument is about to be expanded.
    Argument {
        name: Name,
        tokens: &'a [PpToken],
    },
    Stringized {
        operand: &'a [PpToken],
        string: PpToken,
    },
    Pasted {
        operands: [PpToken; 2],
        pasted: PpToken,
    },
    /// `__VA_OPT__`
    Optional {
        is_kept: bool,
    },
    Substituted(&'a [PpToken]),
}

/// One use can take millions of steps, and nobody reads that many.
const MOST_STEPS: usize = 1000;
const MOST_TOKENS: usize = 200;

/// A use of a macro in a file.
#[derive(Default)]
struct Use {
    span: Span,
    expansion: Span,
    is_folded: bool,
    steps: usize,
    /// Whether rescanning replaced something, so that the result differs from the substitution.
    has_rescanned: bool,
    result: Vec<PpToken>,
}

pub struct MacrosView {
    view: ViewBuilder,
    current: Use,
}

impl MacrosView {
    pub(super) fn new(view: ViewBuilder) -> Self {
        MacrosView { view, current: Use::default() }
    }

    pub fn step(&mut self, depth: usize, span: Span, step: Step<'_>, macros: &Macros, unit: &Unit) {
        if depth == 0 {
            self.end_use(unit);
            let expansion = if let Step::Use { expansion, .. } = step { expansion } else { span };
            self.current = Use {
                span,
                expansion,
                is_folded: folds(&mut self.view, span.start, 0, "macro use", unit),
                ..Use::default()
            };
        }
        self.current.steps += 1;
        self.current.has_rescanned |= depth == 1 && matches!(step, Step::Use { .. } | Step::Builtin { .. });
        if self.current.is_folded || self.current.steps > MOST_STEPS {
            return;
        }
        let row = describe(step, Row::new(depth).role(Role::Step).at(span), unit);
        self.view.push(if depth == 0 { row.word(Style::Faint, format!("at {}", place(span, unit))) } else { row });
        if let Step::Use { definition, expansion, .. } = step {
            let text = macros.spell(definition, &unit.names);
            self.view
                .push(labelled(Row::new(depth + 1).at(expansion), "definition").column(Style::Faint, text.trim_end()));
        }
    }

    /// A token of the current use leaves phase 4.
    pub fn output(&mut self, token: PpToken) {
        if self.current.result.len() <= MOST_TOKENS {
            self.current.result.push(token);
        }
    }

    fn end_use(&mut self, unit: &Unit) {
        let Use { span, expansion, is_folded, steps, has_rescanned, result } = std::mem::take(&mut self.current);
        if !is_folded && steps > MOST_STEPS {
            self.view.push(
                Row::new(1).role(Role::Fold).text(Style::Faint, format!("{} more steps", steps - MOST_STEPS)).at(span),
            );
        }
        if !is_folded && has_rescanned && !result.is_empty() {
            self.view.push(
                labelled(Row::new(1).role(Role::Step).at(expansion), "result")
                    .column(Style::Good, abridged(&result, unit)),
            );
        }
    }

    pub(super) fn finish(mut self, unit: &Unit) -> View {
        self.end_use(unit);
        self.view.finish()
    }
}

fn describe(step: Step<'_>, row: Row, unit: &Unit) -> Row {
    let one = |token| abridged(&[token], unit);
    let verb = if row.depth == 0 { "expand" } else { "then expand" };
    match step {
        Step::Use { name, arguments, .. } => {
            let arguments = if arguments.is_empty() { String::new() } else { abridged(arguments, unit) };
            labelled(row, verb).column(Style::Name, one(name)).text(Style::Plain, arguments)
        }
        Step::Builtin { name, value } => {
            labelled(row, verb).column(Style::Name, one(name)).word(Style::Faint, "gives").word(Style::Good, one(value))
        }
        Step::NoArguments(name) => {
            labelled(row, "keep").column(Style::Name, one(name)).because("it takes arguments, and no ( follows")
        }
        Step::Painted(name) => labelled(row, "keep")
            .column(Style::Name, one(name))
            .because("a macro is not expanded inside its own replacement"),
        Step::Argument { name, tokens } => labelled(row, "argument")
            .column(Style::Name, &unit.names[name])
            .word(Style::Faint, "is")
            .word(Style::Plain, abridged(tokens, unit)),
        Step::Stringized { operand, string } => labelled(row, "stringize")
            .column(Style::Plain, format!("# {}", abridged(operand, unit)))
            .word(Style::Faint, "gives")
            .word(Style::Value, one(string))
            .because("an operand of # is not expanded"),
        Step::Pasted { operands: [left, right], pasted } => labelled(row, "paste")
            .column(Style::Plain, format!("{} ## {}", one(left), one(right)))
            .word(Style::Faint, "gives")
            .word(Style::Value, one(pasted))
            .because("the operands of ## are not expanded"),
        Step::Optional { is_kept: true } => {
            labelled(row, "use").column(Style::Name, "__VA_OPT__").because("there are variable arguments")
        }
        Step::Optional { is_kept: false } => {
            labelled(row, "drop").column(Style::Name, "__VA_OPT__").because("there are no variable arguments")
        }
        Step::Substituted(tokens) => labelled(row, "becomes").column(Style::Good, abridged(tokens, unit)),
    }
}

fn labelled(row: Row, label: &str) -> Row {
    row.column(Style::Keyword, label)
}

fn abridged(tokens: &[PpToken], unit: &Unit) -> String {
    match spell(tokens.iter().copied().take(MOST_TOKENS), &unit.names) {
        text if tokens.len() > MOST_TOKENS => text + " ...",
        text if text.is_empty() => "(nothing)".to_owned(),
        text => text,
    }
}
