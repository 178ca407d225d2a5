//! The statements whose grammar is C++'s own ([stmt.stmt]).

use rcc_check::{Description, Identifier, Pattern, Sequel, TryKind};
use rcc_dialect::Keyword;
use rcc_lex::Punct;
use rcc_tree::*;

use super::Heads;
use super::specifier::Specified;
use crate::cursor::Mark;
use crate::grammar::declarator::Naming;
use crate::parser::{Parse, Parser};
use crate::token::Kind;

/// What a condition or a range-based `for` declares, before its initializer.
enum Variable {
    Named(Description),
    Bindings(Description, Vec<Identifier>),
}

impl Parser<'_, '_> {
    /// The first `;` or `:` between the parentheses that are open, but for the `:` of a `?`.
    fn separator_ahead(&mut self) -> Option<Punct> {
        self.look_ahead(|parser| {
            let mut questions = 0;
            loop {
                match parser.token().kind {
                    Kind::Punct(Punct::LeftParen | Punct::LeftBracket | Punct::LeftBrace) => {
                        parser.skip_brackets();
                        continue;
                    }
                    Kind::Punct(Punct::Question) => questions += 1,
                    Kind::Punct(Punct::Colon) if questions > 0 => questions -= 1,
                    Kind::Punct(separator @ (Punct::Semicolon | Punct::Colon)) => return Some(separator),
                    Kind::Punct(Punct::RightParen | Punct::RightBrace) | Kind::End => return None,
                    _ => {}
                }
                parser.bump();
            }
        })
    }

    /// `simple-declaration` or `expression-statement`
    fn init_statement(&mut self) -> Parse<()> {
        if self.at_block_declaration() {
            return self.cxx_declaration(&Heads::default());
        }
        let statement = self.expression_statement()?;
        if !matches!(self.checker.tree[statement].kind, StmtKind::Empty) {
            self.checker.append(statement);
        }
        Ok(())
    }

    /// `[init-statement] condition`, between the parentheses of an `if` or a `switch`.
    pub fn selection_head(&mut self) -> Parse<ExprId> {
        if self.separator_ahead() == Some(Punct::Semicolon) {
            self.init_statement()?;
        }
        self.cxx_condition().map(|it| it.0)
    }

    /// `expression` or `specifiers declarator brace-or-equal-initializer`. Also says whether it declares.
    fn cxx_condition(&mut self) -> Parse<(ExprId, bool)> {
        if !self.at_condition_declaration() {
            return Ok((self.expression()?, false));
        }
        let (start, variable) = (self.mark(), self.variable()?);
        let Variable::Named(description) = variable else { return Err(self.expected("a name")) };
        let kind = self.checker.tree.kind(description.ty);
        if matches!(kind, TypeKind::Array(..) | TypeKind::Function(_)) || description.said.storage.is_some() {
            return Err(self
                .mistake(description.span, "a condition can declare only an automatic variable that is not an array"));
        }
        if !self.at(Punct::Equal) && !self.at(Punct::LeftBrace) {
            return Err(self.expected("`=` and a value"));
        }
        let entity = self.checker.declare_described(&description);
        let initializer = self.initializer_after_declarator()?;
        self.checker.finish_declarator(&description, entity, initializer);
        self.matched("condition", start);
        Ok((self.checker.declared_name(&description, entity), true))
    }

    /// `specifiers declarator` or `auto [&] '[' names ']'`
    fn variable(&mut self) -> Parse<Variable> {
        let specifiers = self.cxx_specifiers(Specified::Use)?;
        if self.at_bindings(&specifiers) {
            return self.binding_names(&specifiers).map(|(description, names)| Variable::Bindings(description, names));
        }
        let mut declarator = self.cxx_declarator(Naming::Named, &specifiers)?;
        self.attributes(&mut declarator.attributes)?;
        Ok(Variable::Named(Description {
            sequel: Sequel::Initializer,
            ..self.checker.describe_declared(&specifiers, &declarator, &[], None)
        }))
    }

    /// `if constexpr ( [init-statement] condition ) statement [else statement]`
    pub fn constexpr_if(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        self.bump();
        let condition = self.parenthesized(Self::selection_head)?;
        let is_kept = self.checker.is_in_template();
        let value =
            if is_kept { None } else { self.checker.constant_condition(condition, "the condition of `if constexpr`") };
        let branch = |parser: &mut Self, taken: bool| -> Parse<StmtId> {
            let (first, block) = (parser.token().span, parser.checker.open_block(parser.token().span));
            parser.checker.bar_jumps_into_branch(first);
            let statement = parser.in_context(|it| it.is_discarded |= value == Some(!taken), Self::substatement)?;
            parser.checker.append(statement);
            Ok(parser.checker.close_implied_block(block, first))
        };
        let then = branch(self, true)?;
        let otherwise = if self.eat(Keyword::Else) { Some(self.nested(|parser| branch(parser, false))?) } else { None };
        let span = self.matched("selection-statement", start);
        Ok(match (value, otherwise) {
            _ if is_kept => self.checker.pattern_statement(Pattern::ConstexprIf(condition, then, otherwise), span),
            (Some(true), _) => then,
            (_, Some(otherwise)) => otherwise,
            (_, None) => self.checker.statement(StmtKind::Empty, span),
        })
    }

    /// `while ( condition ) statement`
    pub fn cxx_while(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        let (condition, declaration) = self.parenthesized(Self::loop_condition)?;
        let body = self.loop_body()?;
        let kind = match declaration {
            Some(declaration) => StmtKind::DeclaringLoop { declaration, condition, step: None, body },
            None => StmtKind::While { condition, body },
        };
        let span = self.matched("iteration-statement", start);
        Ok(self.checker.statement(kind, span))
    }

    fn loop_condition(&mut self) -> Parse<(ExprId, Option<StmtId>)> {
        let (value, declares) = self.cxx_condition()?;
        let declaration =
            if declares && !self.checker.is_faulty(value) { self.checker.take_last_statement() } else { None };
        Ok((self.checker.controlling_expression(value), declaration))
    }

    /// `for ( init-statement [condition] ; [expression] ) statement`, or a range-based one
    pub fn cxx_for(&mut self) -> Parse<StmtId> {
        let start = self.mark();
        self.bump();
        self.expect(Punct::LeftParen)?;
        if self.separator_ahead() == Some(Punct::Colon) {
            return self.range_for(start);
        }
        self.init_statement()?;
        if self.separator_ahead() == Some(Punct::Colon) {
            self.checker.extension(self.cursor.previous(), "a statement before the variable of a range-based `for`");
            return self.range_for(start);
        }
        let condition = if self.at(Punct::Semicolon) { None } else { Some(self.loop_condition()?) };
        self.expect(Punct::Semicolon)?;
        let step = self.expression_before(Punct::RightParen)?.map(|it| self.checker.for_its_effects(it));
        let body = self.loop_body()?;
        let kind = match condition {
            Some((condition, Some(declaration))) => StmtKind::DeclaringLoop { declaration, condition, step, body },
            _ => StmtKind::For { start: None, condition: condition.map(|it| it.0), step, body },
        };
        let span = self.matched("iteration-statement", start);
        Ok(self.checker.statement(kind, span))
    }

    /// `for-range-declaration : for-range-initializer ) statement`
    fn range_for(&mut self, start: Mark) -> Parse<StmtId> {
        let variable = self.variable()?;
        self.expect(Punct::Colon)?;
        let range = self.expression_or_braces()?;
        self.expect(Punct::RightParen)?;
        let open = self.checker.begin_range_for(range);
        match &variable {
            Variable::Named(description) => {
                self.checker.forbid(
                    &[description.said.storage.map(|it| it.1), description.said.thread_local],
                    "a loop's variable",
                );
                let entity = self.checker.declare_described(description);
                self.checker.finish_declarator(description, entity, Initializer::Copy(open.element));
            }
            Variable::Bindings(description, names) => {
                drop(self.checker.structured_binding(description, names, Initializer::Copy(open.element)))
            }
        }
        let body = self.loop_body()?;
        let span = self.matched("iteration-statement", start);
        Ok(self.checker.end_range_for(open, body, span))
    }

    /// `compound-statement handler {handler}`, after `try`. `prologue` reads what stands before the first brace.
    pub fn try_block(
        &mut self,
        kind: TryKind,
        start: Mark,
        prologue: impl FnOnce(&mut Self) -> Parse<()>,
    ) -> Parse<StmtId> {
        let block = self.checker.open_try_block(self.cursor.previous());
        prologue(self)?;
        let braces = self.block_items()?;
        let (body, mut handlers) = (self.checker.close_block(block, braces), Vec::new());
        while handlers.is_empty() || self.at(Keyword::Catch) {
            let (start, keyword) = (self.mark(), self.token().span);
            if !self.eat(Keyword::Catch) {
                return Err(self.expected("`catch`"));
            }
            let description = self.parenthesized(Self::exception_declaration)?;
            let open = self.checker.begin_handler(description.as_ref(), kind, keyword);
            let body = self.governed_block()?;
            handlers.push(self.checker.end_handler(open, body));
            self.matched("handler", start);
        }
        let span = self.matched("try-block", start);
        Ok(self.checker.try_statement(body, &handlers, kind, span))
    }

    /// `type-specifiers [declarator]` or `...`
    fn exception_declaration(&mut self) -> Parse<Option<Description>> {
        if self.eat(Punct::Ellipsis) {
            return Ok(None);
        }
        let specifiers = self.cxx_specifiers(Specified::Use)?;
        let declarator = self.cxx_declarator(Naming::Either, &specifiers)?;
        self.checker.forbid(&[specifiers.said.storage.map(|it| it.1)], "what a handler catches");
        Ok(Some(self.checker.describe_declared(&specifiers, &declarator, &[], None)))
    }

    /// A compound statement that cannot declare again what the scope around it has.
    pub fn governed_block(&mut self) -> Parse<StmtId> {
        let block = self.checker.open_governed_block(self.token().span);
        let span = self.block_items()?;
        Ok(self.checker.close_block(block, span))
    }
}
