//! Pack expansions and folds ([temp.variadic]): the pattern is substituted once for each element.

use rcc_check::{Bound, Pack, kinds};
use rcc_diagnostics::limits::PACK_ELEMENTS;
use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use super::Substitution;

/// What one substitution of a pattern stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Yield {
    Element,
    /// A pack that is not yet known, so that the result is a pattern again.
    Pattern,
}

/// What is known of a pack's length.
#[derive(Clone, Copy)]
enum Length {
    Unknown,
    Variables(usize),
    /// Some of these may be expansions themselves.
    Arguments(Arguments),
}

pub(super) type Expressions = SmallVec<[ExprId; 8]>;

/// An expression where only its packs matter.
pub(super) fn as_pattern(tree: &Tree, expr: ExprId) -> Argument {
    Argument::Expression(Term { written: expr, canonical: expr, dependence: tree.expression_dependence(expr) })
}

impl Substitution<'_, '_> {
    fn lengths(&self, pattern: Argument, lengths: &mut SmallVec<[Length; 4]>) {
        let (tree, environments) = (&self.checker.tree, &self.checker.templates.environments);
        for pack in self.checker.unexpanded_packs(pattern) {
            match pack {
                Pack::Template(position) => {
                    lengths.push(match environments.argument(self.environment, position, &tree.types) {
                        Some(Argument::Pack(elements)) => Length::Arguments(elements),
                        _ => Length::Unknown,
                    })
                }
                Pack::Function(local) => {
                    match (environments.bound(self.environment, Entity::Local(local)), tree.kind(tree[local].ty)) {
                        (Some(Bound::Pack(variables)), _) => lengths.push(Length::Variables(variables.len())),
                        // Outside its function's body, a pack of parameters is as long as its type says.
                        (None, TypeKind::Expansion(ty)) => self.lengths(Argument::Type(ty), lengths),
                        _ => lengths.push(Length::Unknown),
                    }
                }
            }
        }
    }

    /// What each substitution of `pattern` yields. `None` if it must stay as it is.
    fn yields(&mut self, pattern: Argument) -> Option<SmallVec<[Yield; 16]>> {
        let mut lengths = SmallVec::new();
        self.lengths(pattern, &mut lengths);
        let tree = &self.checker.tree;
        let of_argument = |&it: &Argument| if tree.is_expansion(it) { Yield::Pattern } else { Yield::Element };
        let mut known = lengths.iter().filter_map(|&length| -> Option<SmallVec<[Yield; 16]>> {
            match length {
                Length::Unknown => None,
                Length::Variables(count) => Some(SmallVec::from_elem(Yield::Element, count)),
                Length::Arguments(elements) => Some(tree[elements].iter().map(of_argument).collect()),
            }
        });
        let first = known.next()?;
        let other = known.find(|other| *other != first);
        let has_unknown = lengths.iter().any(|length| matches!(length, Length::Unknown));
        match other {
            None if !has_unknown || first[..] == [Yield::Pattern] => Some(first),
            Some(other) if !first.contains(&Yield::Pattern) && !other.contains(&Yield::Pattern) => {
                self.checker.complain(kinds::BAD_PACK, self.span, |_| {
                    format!(
                        "packs that are expanded together must be equally long, but these have {} and {} elements",
                        first.len(),
                        other.len()
                    )
                });
                Some(SmallVec::new())
            }
            _ => {
                self.is_stuck = true;
                None
            }
        }
    }

    /// Calls `substitute` once for each element of the packs in `pattern`, with their names standing for that element.
    pub(super) fn expand(&mut self, pattern: Argument, mut substitute: impl FnMut(&mut Self, Yield)) {
        let outer = self.element.take();
        match self.yields(pattern) {
            None => substitute(self, Yield::Pattern),
            Some(yields) => {
                for (index, yields) in (0..).zip(yields) {
                    self.element = Some(index);
                    substitute(self, yields);
                }
            }
        }
        self.element = outer;
    }

    /// What a template argument becomes: one argument or, if it is an expansion, any number.
    pub(super) fn argument_into(&mut self, argument: Argument, mut push: impl FnMut(Argument)) {
        let Some(pattern) = self.checker.tree.expanded_pattern(argument) else { return push(self.argument(argument)) };
        if let Argument::Expression(term) = pattern
            && let Some(Form::IntegerPack(length)) = self.checker.tree.form_of(term.written)
        {
            return self.integer_pack(length, push);
        }
        self.expand(pattern, |this, yields| {
            let element = this.argument(pattern);
            push(if yields == Yield::Pattern { this.checker.expansion(element, this.span) } else { element });
        });
    }

    pub fn types_into(&mut self, ty: Type, mut push: impl FnMut(Type)) {
        self.argument_into(Argument::Type(ty), |element| {
            push(if let Argument::Type(ty) = element { ty } else { Type::ERROR })
        });
    }

    fn integer_pack(&mut self, length: ExprId, mut push: impl FnMut(Argument)) {
        let (length, span) = (self.expression(length), self.span);
        let Some(length) = self.checker.settled(length) else {
            let pack = self.checker.build(Form::IntegerPack(length), span);
            let pack = Argument::Expression(self.checker.term(pack));
            return push(self.checker.expansion(pack, span));
        };
        let ty = self.checker.type_of(length).unqualified();
        match self.checker.outside_template(|checker| checker.converted_constant(length, ty, "the length of a pack")) {
            Some(ArgumentValue::Integer(length)) if (0..=PACK_ELEMENTS as i128).contains(&length) => {
                (0..length).for_each(|index| push(Argument::Value(ty, ArgumentValue::Integer(index))));
            }
            Some(_) => self
                .checker
                .complain(kinds::BAD_PACK, span, |_| format!("a pack has from 0 to {PACK_ELEMENTS} elements")),
            None => {}
        }
    }

    pub(super) fn expressions(&mut self, list: List<ExprId>) -> Expressions {
        let mut rebuilt = Expressions::new();
        for index in 0..list.len() {
            let expr = self.checker.tree[list][index];
            let Some(Form::Expansion(pattern)) = self.checker.tree.form_of(expr) else {
                rebuilt.push(self.expression(expr));
                continue;
            };
            let span = self.checker.span_of(expr);
            self.expand(as_pattern(&self.checker.tree, pattern), |this, yields| {
                let element = this.expression(pattern);
                rebuilt.push(if yields == Yield::Pattern {
                    this.checker.build(Form::Expansion(element), span)
                } else {
                    element
                });
            });
        }
        rebuilt
    }

    /// `sizeof...`
    pub(super) fn pack_size(&mut self, arguments: Arguments, span: Span) -> ExprId {
        let (mut count, mut is_known) = (0, true);
        for index in 0..self.checker.tree[arguments].len() {
            match self.checker.tree.expanded_pattern(self.checker.tree[arguments][index]) {
                Some(pattern) => self
                    .expand(pattern, |_, yields| (count, is_known) = (count + 1, is_known && yields == Yield::Element)),
                None => count += 1,
            }
        }
        if is_known {
            return self.checker.rvalue(ExprKind::Integer(count, IntegerSource::SizeOf), Type::SIZE, span);
        }
        let arguments = self.arguments(arguments);
        self.checker.build(Form::PackSize(arguments), span)
    }

    /// `(left op ... op right)`
    pub(super) fn fold(
        &mut self,
        operator: Operator,
        left: Option<ExprId>,
        right: Option<ExprId>,
        span: Span,
    ) -> ExprId {
        let has_pack = |it: &ExprId| self.checker.tree.expression_dependence(*it).contains(Dependence::UNEXPANDED_PACK);
        let groups_right = left.as_ref().is_some_and(has_pack);
        let (Some(pattern), start) = (if groups_right { (left, right) } else { (right, left) }) else {
            return self.checker.error_node(span);
        };
        let (mut elements, mut is_known) = (Expressions::new(), true);
        self.expand(as_pattern(&self.checker.tree, pattern), |this, yields| {
            elements.push(this.expression(pattern));
            is_known &= yields == Yield::Element;
        });
        let start = start.map(|start| self.expression(start));
        if !is_known {
            self.is_stuck |= elements.len() > 1;
            let pattern = Some(if let [only] = elements[..] { only } else { pattern });
            let (left, right) = if groups_right { (pattern, start) } else { (start, pattern) };
            return self.checker.build(Form::Fold(operator, left, right), span);
        }
        if groups_right {
            elements.reverse();
        }
        let folded = start.into_iter().chain(elements).reduce(|so_far, next| {
            let (left, right) = if groups_right { (next, so_far) } else { (so_far, next) };
            self.checker.build(Form::Binary(operator, left, right), span)
        });
        let folded = folded.unwrap_or_else(|| self.empty_fold(operator, span));
        self.checker.build(Form::Parenthesized(folded), span)
    }

    fn empty_fold(&mut self, operator: Operator, span: Span) -> ExprId {
        match operator {
            Operator::And | Operator::Or => {
                let value = ExprKind::Integer(u64::from(operator == Operator::And), IntegerSource::Implied);
                self.checker.rvalue(value, Type::BOOL, span)
            }
            Operator::Comma => {
                let nothing = self.checker.build(Form::Parentheses(List::EMPTY), span);
                self.checker.build(Form::Construct(Type::VOID, nothing), span)
            }
            _ => {
                let empty = kinds::BAD_PACK
                    .at(span, format!("a fold over `{}` has no value for an empty pack", operator.spelling()));
                self.checker.fail(empty.help("give it a value to start from, as in `(0 + ... + values)`"))
            }
        }
    }
}
