//! What the earlier phases do to a program without a word: a macro copies its argument, and strings are joined.

use rcc_source::{Pos, Span};
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{leftmost, operands};

/// How far down a macro's body is searched for the copies of an argument.
const DEEPEST_COPY: u32 = 24;
/// How many nodes may lie between an element and the string that it is made from.
const DEEPEST_STRING: usize = 6;
/// In a shorter list, one joined string is no odd one out.
const FEWEST_STRINGS: usize = 3;

impl Inspector<'_> {
    /// The tokens of an argument keep their place, so two nodes with one span are copies that a macro made.
    pub fn repeated_side_effect(&mut self, whole: ExprId) {
        self.steps.sort_unstable_by_key(|it| (it.start, it.end));
        let Some(&[span, _]) = self.steps.windows(2).find(|it| it[0] == it[1] && !it[0].is_from_macro()) else {
            return;
        };
        // An operator that the macro itself has written is its author's business.
        let has_operator = |it: &Span| {
            ["++", "--"].iter().any(|operator| {
                self.unit.sources.text(*it).matches(operator).count()
                    > self.unit.sources.text(span).matches(operator).count()
            })
        };
        let widened = [Span { end: span.end + 2, ..span }, Span { start: Pos(span.start.0.saturating_sub(2)), ..span }];
        if let Some(span) =
            widened.into_iter().find(has_operator).filter(|_| self.evaluations(whole, span, DEEPEST_COPY) > 1)
        {
            let message = format!("the macro evaluates `{}` more than once", self.unit.sources.text(span));
            let help = "a macro copies the text of its argument: change the variable in a statement of its own";
            self.report(kinds::REPEATED_SIDE_EFFECT.at(span, message).help(help));
        }
    }

    /// How often the `++` or `--` whose operand is at `step` can run in one evaluation of `expr`.
    fn evaluations(&self, expr: ExprId, step: Span, depth: u32) -> usize {
        let within = |it| self.evaluations(it, step, depth - 1);
        match self.tree[expr].kind {
            _ if depth == 0 => 0,
            ExprKind::Step { target, .. } if self.tree[target].span == step => 1,
            ExprKind::Conditional { condition, then, otherwise } => {
                within(condition) + within(then).max(within(otherwise))
            }
            _ => {
                let mut count = 0;
                operands(self.tree, expr, |it| count += within(it));
                count
            }
        }
    }

    /// In a list of strings, the only one that phase 6 has joined from two lines, in the middle of a word.
    pub fn missing_comma(&mut self, list: ExprId) {
        let tree = self.tree;
        let (mut strings, mut has_others) = (Vec::new(), !tree.is_array(tree[list].ty));
        operands(tree, list, |element| {
            let is_string = |&it: &ExprId| matches!(tree[it].kind, ExprKind::String(_));
            let is_row = matches!(tree[element].kind, ExprKind::Aggregate(_) | ExprKind::Elements { .. });
            match (!has_others && !is_row)
                .then(|| leftmost(tree, element).take(DEEPEST_STRING).find(is_string))
                .flatten()
            {
                Some(string) => strings.push(tree[string].span),
                None => has_others = true,
            }
        });
        if has_others || strings.len() < FEWEST_STRINGS {
            return;
        }
        let lines = |&span: &Span| {
            Some((span, self.unit.sources.text(span).split_once('\n')?)).filter(|_| !span.is_from_macro())
        };
        let mut joined = strings.iter().filter_map(lines);
        let (Some((span, (first, second))), None) = (joined.next(), joined.next()) else { return };
        let (first, second) = (first.trim_end_matches(|it| it != '"'), second.trim_start());
        let ends_in_word =
            first.strip_suffix('"').is_some_and(|it| it.ends_with(char::is_alphanumeric) && !it.ends_with("\\n"));
        if ends_in_word && second.strip_prefix('"').is_some_and(|it| it.starts_with(char::is_alphanumeric)) {
            let gap = (span.start + first.len() as u32).span();
            let warning = kinds::MISSING_COMMA.at(gap, "with no comma here, this string and the next are one element");
            self.report(warning.fix(gap, ","));
        }
    }
}
