//! `for (declaration : range)`, which is short for an ordinary loop over `begin` and `end` ([stmt.ranged]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Block, Checker, Pattern, Purpose, Sought, kinds};

/// A range-based loop whose declaration and body are still to come.
pub struct RangeFor {
    /// What initializes the loop's variable. In a template it is the range as written, which only stands in.
    pub element: ExprId,
    /// The condition and the step, outside a template.
    control: Option<(ExprId, ExprId)>,
    round: Block,
}

impl Checker<'_> {
    /// Declares the loop's hidden variables in the current block, and opens the block of one round.
    pub fn begin_range_for(&mut self, range: ExprId) -> RangeFor {
        let span = self.span_of(range);
        if self.is_in_template() {
            self.check_written(range);
            let element = self.written(Form::RangeElement(range), span);
            return RangeFor { element, control: None, round: self.open_block(span) };
        }
        let forwarding = self.tree.types.reference(Type::AUTO, ReferenceKind::Rvalue);
        let range = self.hidden_variable("__range", forwarding, range);
        let [begin, end] = self.bounds(range, span);
        let (begin, end) =
            (self.hidden_variable("__begin", Type::AUTO, begin), self.hidden_variable("__end", Type::AUTO, end));
        let [here, last, moving, pointing] = [begin, end, begin, begin].map(|it| self.local_variable(it, span));
        let condition = self.build(Form::Binary(Operator::NotEqual, here, last), span);
        let step = self.build(Form::Prefix(Operator::Increment, moving), span);
        let control = Some((self.contextual_bool(condition), self.discarded(step)));
        let element = self.build(Form::Prefix(Operator::Star, pointing), span);
        RangeFor { element, control, round: self.open_block(span) }
    }

    /// An expression with the type of the elements of `range`, which is not to be evaluated.
    pub(crate) fn example_element(&mut self, range: ExprId) -> ExprId {
        let Expr { ty, span, .. } = self.tree[range];
        let range = self.unnamed_local(ty, span);
        let [begin, _] = self.bounds(range, span);
        self.build(Form::Prefix(Operator::Star, begin), span)
    }

    fn hidden_variable(&mut self, name: &str, declared: Type, value: ExprId) -> LocalId {
        let (span, initializer) = (self.span_of(value), Initializer::Copy(value));
        let ty = self.deduce_placeholder(declared, initializer, span);
        let local = Local::new(Some(self.unit.names.intern(name)), ty, span);
        let local = self.tree.locals.push(Local { function: self.enclosing_function(), ..local });
        let value = self.initialize(ty, initializer, Purpose::Initializer, span);
        self.bring_to_life(local, value);
        local
    }

    /// An array's ends, or else the class's own `begin()` and `end()`, or else the free functions that go with it.
    fn bounds(&mut self, range: LocalId, span: Span) -> [ExprId; 2] {
        let whole = self.local_variable(range, span);
        let ty = self.type_of(whole);
        let length = match self.tree.kind(ty) {
            TypeKind::Array(_, ArrayLength::Fixed(length)) => {
                Some(self.rvalue(ExprKind::Integer(length, IntegerSource::Implied), Type::LONG, span))
            }
            TypeKind::Array(_, ArrayLength::Variable(length)) => Some(self.read_local(length, span)),
            _ => None,
        };
        if let Some(length) = length {
            return [whole, self.build(Form::Binary(Operator::Plus, whole, length), span)];
        }
        if self.tree.is_error(ty) || !self.require_complete(ty, span, "this range") {
            return [self.error_node(span); 2];
        }
        let names = ["begin", "end"].map(|it| Unqualified::Identifier(self.unit.names.intern(it)));
        let has_members =
            names.iter().all(|&it| !self.look_up_in(Qualifier::Type(ty), it, Sought::Anything, span).is_empty());
        let mut free = Vec::new();
        self.look_up_by_arguments(names[0], &[whole], &mut free);
        if !has_members && free.is_empty() {
            let no_range =
                kinds::BAD_OPERAND.at(span, format!("{} is not a range: it has no `begin` and `end`", self.quoted(ty)));
            let help =
                "a pointer does not know how many elements follow it, even as a parameter that looks like an array";
            return [self.fail(if self.tree.pointee(ty).is_some() { no_range.help(help) } else { no_range }); 2];
        }
        let bound = |checker: &mut Self, name| {
            let name = WrittenName { qualifier: None, name, arguments: None, found: Found::default(), span };
            if has_members {
                checker.call_named(name, Some(whole), &[])
            } else {
                checker.call_named(name, None, &[whole])
            }
        };
        let begin = bound(self, names[0]);
        [begin, if self.is_faulty(begin) { begin } else { bound(self, names[1]) }]
    }

    pub fn end_range_for(&mut self, open: RangeFor, body: StmtId, span: Span) -> StmtId {
        let Some((condition, step)) = open.control else {
            let declaration = self.take_last_statement().unwrap_or(body);
            self.close_block(open.round, span);
            let Some(Form::RangeElement(range)) = self.tree.form_of(open.element) else { return body };
            return self.pattern_statement(Pattern::RangeFor { range, declaration, body }, span);
        };
        self.append(body);
        let body = self.close_block(open.round, span);
        self.statement(StmtKind::For { start: None, condition: Some(condition), step: Some(step), body }, span)
    }
}
