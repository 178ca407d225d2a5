//! Statements that are laid out as the body of an `if` or a loop, and are not.

use rcc_diagnostics::Diagnostic;
use rcc_source::Span;
use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;

impl Inspector<'_> {
    /// `body` is the last part of `statement`, which `keyword` governs.
    #[inline]
    pub fn governed(&mut self, statement: StmtId, keyword: &str, body: StmtId) {
        let (head, Stmt { kind, span }) = (self.tree[statement].span, self.tree[body]);
        let warning = match kind {
            StmtKind::Empty => self.empty_body(head, keyword, span),
            StmtKind::Block(_) | StmtKind::If { .. } => None,
            _ if self.wanted.conditions => self.second_body(head, keyword, span),
            _ => None,
        };
        self.found.extend(warning);
    }

    /// `if (a) if (b) x(); else y();`, where `outer` has no `else` and `body` is all that it governs.
    pub fn dangling_else(&mut self, outer: StmtId, mut body: StmtId) {
        let tree = self.tree;
        while let StmtKind::Block(statements) = tree[body].kind
            && let &[only] = &tree[statements]
            && tree[only].span.start == tree[body].span.start
        {
            body = only;
        }
        if let Stmt { kind: StmtKind::If { otherwise: Some(_), .. }, span } = tree[body]
            && !span.is_from_macro()
            && !tree[outer].span.is_from_macro()
        {
            let keyword = |Span { start, .. }| Span { start, end: start + "if".len() as u32 };
            let warning = kinds::DANGLING_ELSE.at(keyword(tree[outer].span), "the `else` below is not this `if`'s");
            let warning = warning.note(keyword(span), "it belongs to the nearest `if`, however it is indented");
            self.report(warning.help("braces show which is meant"));
        }
    }

    /// A loop may well have nothing to do, so its `;` is suspect only before what looks like its body.
    fn empty_body(&self, head: Span, keyword: &str, body: Span) -> Option<Diagnostic> {
        self.line_before(body.start).filter(|it| it.trim_end().ends_with(')'))?;
        let (own, (rest, next)) = (indentation(self.line_before(head.start)?), self.lines_after(body.end)?);
        let is_parted = match code_of(rest) {
            "" => next.trim_start().starts_with('{') || (is_code(next) && is_deeper(indentation(next), own)),
            rest => rest.starts_with('{'),
        };
        let kind = if is_parted { kinds::PARTED_BODY } else { (keyword == "if").then_some(kinds::EMPTY_BODY)? };
        let message = format!("this `;` is the whole body of the `{keyword}`, so what follows is no part of it");
        Some(kind.at(body, message).fix(body, ""))
    }

    fn second_body(&self, head: Span, keyword: &str, body: Span) -> Option<Diagnostic> {
        let inner = self.line_before(body.start).filter(|it| it.trim().is_empty())?;
        let (rest, next) = self.lines_after(body.end)?;
        let is_aligned = indentation(next) == inner && is_deeper(inner, indentation(self.line_before(head.start)?));
        let has_directive = || self.unit.sources.text(Span { end: body.start, ..head }).contains('#');
        (is_aligned && is_code(next) && code_of(rest).is_empty() && !has_directive()).then(|| {
            let start = body.end + (rest.len() + 1 + inner.len()) as u32;
            let stray = Span { start, end: start + code_of(next).len() as u32 };
            kinds::MISLEADING_INDENTATION
                .at(stray, format!("this is indented like a part of the `{keyword}`, but is not"))
                .help(format!("`{keyword}` governs one statement: put several in braces"))
        })
    }
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn code_of(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim()
}

/// Tabs have no one width, so only the same white space with more after it is surely deeper.
fn is_deeper(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|more| !more.is_empty())
}

/// Whether a statement that does some work begins `line`.
fn is_code(line: &str) -> bool {
    let line = code_of(line);
    let word = line.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
    line.starts_with(|it: char| it.is_alphabetic() || "_*(+-".contains(it))
        && !["else", "case", "default", "while"].contains(&word)
        && !line.ends_with(':')
}
