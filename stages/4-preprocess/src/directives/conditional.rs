//! Conditional inclusion (C17 6.10.1), and the include guards that are made of it.

use rcc_diagnostics::Class;
use rcc_lex::{PpKind, PpToken, Punct, Reach};
use rcc_source::{Name, Span};
use rcc_unit::Unit;

use super::{Directive, Obeyed, Test, condition, expected};
use crate::files::SkipRule;
use crate::views::Decision;
use crate::{Preprocessor, kinds};

/// An `#if` whose `#endif` is still to come.
#[derive(Debug)]
pub struct Conditional {
    opened_at: Span,
    else_at: Option<Span>,
    /// One of its groups is being read, or has been.
    is_decided: bool,
    /// The macro that guards the file, if the `#endif` turns out to be its last line.
    guard: Option<Name>,
}

/// What a test found.
struct Outcome {
    is_true: bool,
    /// The macro whose absence was all that it asked for.
    wanted_absent: Option<Name>,
}

impl Preprocessor {
    /// `# if condition`, `# ifdef name` or `# ifndef name`
    pub(super) fn open_conditional(&mut self, test: Test, span: Span, unit: &mut Unit) {
        let Outcome { is_true, wanted_absent } = self.test(test, span, self.conditionals.len(), unit);
        let guard = wanted_absent.filter(|_| span.start == self.files.current().first_token);
        self.conditionals.push(Conditional { opened_at: span, else_at: None, is_decided: is_true, guard });
        if !is_true {
            self.skip_groups(unit);
        }
    }

    /// An `#elif`, `#else` or `#endif` after lines that were not skipped.
    pub(super) fn end_taken_group(&mut self, directive: Directive, span: Span, unit: &mut Unit) -> Obeyed {
        if self.conditionals.len() == self.files.current().outer_conditionals {
            let message = format!("`{}` has no `#if` before it in this file", unit.sources.text(span));
            return Err(kinds::UNBALANCED_CONDITIONAL.at(span, message).into());
        }
        if !self.starts_taken_lines(directive, span, unit) {
            self.skip_groups(unit);
        }
        Ok(())
    }

    /// Passes over lines until the innermost conditional has a group to take, or ends.
    fn skip_groups(&mut self, unit: &mut Unit) {
        let mut depth = 0usize;
        while !unit.diagnostics.has_stopped() {
            self.lexer.skip_to_directive(unit);
            let hash = self.lexer.next(Reach::File, unit);
            if hash.is_end() {
                return;
            }
            let name = self.on_line(unit);
            match Directive::named(name, unit) {
                Some(Directive::If(_)) => depth += 1,
                Some(Directive::Endif) if depth > 0 => depth -= 1,
                Some(directive @ (Directive::Elif(_) | Directive::Else | Directive::Endif))
                    if depth == 0 && self.starts_taken_lines(directive, hash.span.to(name.span), unit) =>
                {
                    return;
                }
                _ => {}
            }
        }
    }

    /// Obeys an `#elif`, `#else` or `#endif` of the innermost conditional. Returns whether the next line is read.
    fn starts_taken_lines(&mut self, directive: Directive, span: Span, unit: &mut Unit) -> bool {
        if directive == Directive::Endif {
            self.close_conditional(unit);
            return true;
        }
        let depth = self.conditionals.len() - 1;
        let Conditional { else_at, is_decided, .. } = self.conditionals[depth];
        if let Some(else_at) = else_at {
            let error =
                kinds::UNBALANCED_CONDITIONAL.at(span, format!("`{}` cannot follow `#else`", unit.sources.text(span)));
            unit.report(error.note(else_at, "the `#else` is here"));
        }
        if directive == Directive::Else {
            self.conditionals[depth].else_at = Some(span);
            self.expect_line_end(kinds::ENDIF_LABELS, unit);
        }
        let is_taken = match directive {
            _ if is_decided => {
                self.drop_line(unit);
                self.decide(span, depth, Decision::TooLate, unit)
            }
            Directive::Elif(test) => self.test(test, span, depth, unit).is_true,
            _ => self.decide(span, depth, Decision::Otherwise, unit),
        };
        let conditional = &mut self.conditionals[depth];
        (conditional.is_decided, conditional.guard) = (is_decided || is_taken, None);
        is_taken
    }

    fn close_conditional(&mut self, unit: &mut Unit) {
        self.expect_line_end(kinds::ENDIF_LABELS, unit);
        let guard = self.conditionals.pop().and_then(|conditional| conditional.guard);
        if let Some((guard, identity)) = guard.zip(self.files.current().source.identity)
            && self.lexer.peek(Reach::File, unit).is_none()
        {
            self.state.skip_rules.entry(identity).or_insert(SkipRule::Guard(guard));
        }
    }

    /// Reports the conditionals that are still open at the end of their file.
    pub(crate) fn close_conditionals(&mut self, unit: &mut Unit) {
        for conditional in self.conditionals.drain(self.files.current().outer_conditionals..) {
            let message = format!("this `{}` is not closed by `#endif`", unit.sources.text(conditional.opened_at));
            unit.report(kinds::UNBALANCED_CONDITIONAL.at(conditional.opened_at, message));
        }
    }

    /// Reads the rest of the line. A test with an error is false.
    fn test(&mut self, test: Test, span: Span, depth: usize, unit: &mut Unit) -> Outcome {
        let outcome = match test {
            Test::Condition => self.test_condition(span, depth, unit),
            Test::Defined | Test::Undefined => self.test_name(test, span, depth, unit),
        };
        outcome.unwrap_or_else(|error| {
            unit.report(*error);
            self.drop_line(unit);
            Outcome { is_true: false, wanted_absent: None }
        })
    }

    fn test_name(&mut self, test: Test, span: Span, depth: usize, unit: &mut Unit) -> Obeyed<Outcome> {
        let name = self.macro_name(unit)?.spelling;
        self.expect_line_end(kinds::EXTRA_TOKENS, unit);
        let is_defined = self.state.macros.is_defined(name);
        let is_true = is_defined == (test == Test::Defined);
        self.decide(span, depth, Decision::Name { name, is_defined, is_true }, unit);
        Ok(Outcome { is_true, wanted_absent: (test == Test::Undefined).then_some(name) })
    }

    fn test_condition(&mut self, span: Span, depth: usize, unit: &mut Unit) -> Obeyed<Outcome> {
        let (mut tokens, mut asked) = (Vec::with_capacity(32), None);
        let said = unit.diagnostics.shown().len();
        let end = loop {
            match self.expanded_out_of_line(unit) {
                end if end.is_end() => break end.span,
                operator if operator.identifier() == Some(self.words.defined) => {
                    let name = self.defined_operand(unit)?;
                    let value = unit.names.intern(if self.state.macros.is_defined(name) { "1" } else { "0" });
                    tokens.push(PpToken::new(PpKind::Number, value, operator.span).spaced(operator.flags));
                    asked = Some(name);
                }
                token => tokens.push(token),
            }
        };
        // What is left of a condition after an error would only cause another.
        let is_sound =
            unit.diagnostics.shown()[said..].iter().all(|said| !matches!(said.kind.class, Class::Error | Class::Fatal));
        let is_true = is_sound && condition::evaluate(&tokens, end, unit)?.is_true();
        self.decide(span, depth, Decision::Condition { expanded: &tokens, is_true }, unit);
        // `!defined NAME` guards a file too, unless some macro had a part in it, which may be another next time.
        let is_plain_negation =
            matches!(tokens[..], [not, _] if not.is(Punct::Bang)) && self.rescan.site.start < span.start;
        Ok(Outcome { is_true, wanted_absent: asked.filter(|_| is_plain_negation) })
    }

    /// `name` or `( name )`
    fn defined_operand(&mut self, unit: &mut Unit) -> Obeyed<Name> {
        let first = self.unexpanded_out_of_line(unit);
        if !first.is(Punct::LeftParen) {
            return first.identifier().ok_or_else(|| expected("the name of a macro after `defined`", first, unit));
        }
        let name = self.macro_name(unit)?;
        self.expect(Punct::RightParen, unit)?;
        Ok(name.spelling)
    }

    /// Records the decision about the directive whose name is at `span`, and returns whether its group is taken.
    fn decide(&mut self, span: Span, depth: usize, decision: Decision<'_>, unit: &Unit) -> bool {
        if let Some(view) = &mut self.record.conditionals {
            let depth = depth - self.files.current().outer_conditionals;
            view.decision(Span { start: span.start, end: self.lexer.last_token_end() }, depth, decision, unit);
        }
        decision.takes_group()
    }
}
