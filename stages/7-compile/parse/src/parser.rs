//! The steps from which every grammar rule is built.

use rcc_check::{Checker, Context, Identifier};
use rcc_concat::Tokens;
use rcc_diagnostics::limits;
use rcc_lex::Punct;
use rcc_source::{List, Span};
use rcc_view::Request;

use crate::cursor::{Cursor, Keep, Mark};
use crate::grammar::Pending;
use crate::kinds;
use crate::token::{Kind, Token};
use crate::view::{Match, PARSE_TREE, TOKENS};

/// A syntax error, which has been reported. It travels up to the nearest statement or declaration.
pub struct Reported;

pub type Parse<T> = Result<T, Reported>;

pub struct Parser<'a, 'unit> {
    pub checker: &'a mut Checker<'unit>,
    pub cursor: Cursor<'a>,
    /// How many constructs enclose the current token.
    pub nesting: usize,
    /// How many `?:` operators wait for their last operand.
    pub open_arms: usize,
    /// The token at which the last syntax error was found.
    pub last_error: Option<Span>,
    /// The rules that have matched, each after its parts, if anyone is looking.
    pub matches: Option<Vec<Match>>,
    pub is_cxx: bool,
    /// False between the angle brackets of a template, unless other brackets have opened since.
    pub greater_is_operator: bool,
    /// How many classes are between their braces.
    pub open_classes: usize,
    pub pending: Vec<Pending>,
    /// The specifiers that are being read have defined a class or an enumeration.
    pub has_defined_type: bool,
}

impl<'a, 'unit> Parser<'a, 'unit> {
    pub fn new(checker: &'a mut Checker<'unit>, tokens: &'a mut Tokens, request: &Request) -> Self {
        let matches = request.wants(&PARSE_TREE).then(Vec::new);
        let keep =
            if matches.is_some() || request.wants(&TOKENS) { Keep::Everything } else { Keep::CurrentDeclaration };
        let cursor = Cursor::new(tokens, keep, checker.unit);
        Parser { matches, ..Parser::on(cursor, checker) }
    }

    /// One that reads tokens which were put aside.
    pub fn replaying(checker: &'a mut Checker<'unit>, tokens: List<Token>) -> Self {
        Parser::on(Cursor::replaying(&checker.deferred.tokens[tokens]), checker)
    }

    fn on(cursor: Cursor<'a>, checker: &'a mut Checker<'unit>) -> Self {
        Parser {
            is_cxx: checker.is_cxx(),
            checker,
            cursor,
            nesting: 0,
            open_arms: 0,
            last_error: None,
            matches: None,
            greater_is_operator: true,
            open_classes: 0,
            pending: Vec::new(),
            has_defined_type: false,
        }
    }

    pub fn text(&self, token: Token) -> &str {
        token.text(self.checker.unit)
    }

    #[inline]
    pub fn token(&self) -> Token {
        self.cursor.current()
    }

    #[inline]
    pub fn peek(&mut self) -> Token {
        self.cursor.peek(self.checker.unit)
    }

    #[inline]
    pub fn at(&self, kind: impl Into<Kind>) -> bool {
        self.token().is(kind)
    }

    #[inline]
    pub fn bump(&mut self) -> Token {
        let token = self.token();
        self.cursor.advance(self.checker.unit);
        token
    }

    #[inline]
    pub fn eat(&mut self, kind: impl Into<Kind>) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.bump();
        }
        is_there
    }

    #[inline]
    pub fn expect(&mut self, punct: Punct) -> Parse<Span> {
        if self.at(punct) { Ok(self.bump().span) } else { self.missing(punct) }
    }

    #[inline]
    pub fn identifier(&mut self) -> Parse<Identifier> {
        if self.at(Kind::Identifier) { Ok(self.word()) } else { Err(self.expected_name()) }
    }

    /// The current token as a name, even if it is a keyword.
    #[inline]
    pub fn word(&mut self) -> Identifier {
        let token = self.bump();
        Identifier { name: token.spelling, span: token.span }
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        self.cursor.mark()
    }

    /// Ends a grammar rule that began at `start`, and gives its span.
    #[inline]
    pub fn matched(&mut self, rule: &'static str, start: Mark) -> Span {
        if let Some(matches) = &mut self.matches {
            matches.push(Match { rule, start, end: self.cursor.mark() });
        }
        self.cursor.span_from(start)
    }

    /// Between two statements or declarations. Looking ahead may have read a pragma long before it is due.
    #[inline]
    pub fn obey_pragmas(&mut self) {
        while let Some(pragma) = self.cursor.take_pragma() {
            self.checker.pragma(&pragma.tokens, pragma.span);
        }
    }

    /// Reads ahead to answer a question, and then goes back. `question` may look names up, but declare nothing.
    pub fn look_ahead<T>(&mut self, question: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.mark();
        let answer = question(self);
        self.cursor.rewind(start);
        answer
    }

    /// Counts one more level of nesting, which the caller must take back.
    #[inline]
    pub fn deepen(&mut self) -> Parse<()> {
        self.nesting += 1;
        if self.nesting <= limits::NESTING { Ok(()) } else { Err(self.too_deep()) }
    }

    #[cold]
    fn too_deep(&mut self) -> Reported {
        let message = format!("this is nested too deeply: the limit is {} levels", limits::NESTING);
        self.checker.unit.report(kinds::NESTING.at(self.token().span, message));
        Reported
    }

    /// Parses something that can hold its own kind, and so could exhaust the stack.
    #[inline]
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.deepen()?;
        let result = rule(self)?;
        self.nesting -= 1;
        Ok(result)
    }

    /// `open rule close`
    #[inline]
    pub fn enclosed<T>(&mut self, open: Punct, close: Punct, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let opening = self.expect(open)?;
        let outer = std::mem::replace(&mut self.greater_is_operator, true);
        let result = self.nested(rule)?;
        self.greater_is_operator = outer;
        if self.eat(close) { Ok(result) } else { Err(self.unclosed(opening, close)) }
    }

    #[inline]
    pub fn parenthesized<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.enclosed(Punct::LeftParen, Punct::RightParen, rule)
    }

    #[inline]
    pub fn bracketed<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.enclosed(Punct::LeftBracket, Punct::RightBracket, rule)
    }

    #[inline]
    pub fn braced<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.enclosed(Punct::LeftBrace, Punct::RightBrace, rule)
    }

    /// Parses with a change to the checker's context.
    pub fn in_context<T>(&mut self, change: impl FnOnce(&mut Context), rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = *self.checker.context();
        change(self.checker.context());
        let result = rule(self);
        *self.checker.context() = outer;
        result
    }

    /// Parses an operand that is looked at but not evaluated.
    pub fn unevaluated<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(|context| context.is_unevaluated = true, rule)
    }

    /// `__extension__ rule`
    pub fn extended<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.bump();
        self.in_context(|context| context.allows_extensions = true, |parser| parser.nested(rule))
    }
}
