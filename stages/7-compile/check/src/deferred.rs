//! Code that is read later than it is written.
//!
//! Inside a class, bodies and default values may use members that are declared further down ([class.mem]), so they
//! wait as tokens for the closing brace. In the library's headers they wait until something needs them.

use std::collections::HashMap;
use std::rc::Rc;

use rcc_concat::StringLiteral;
use rcc_dialect::Keyword;
use rcc_encode::Encoding;
use rcc_lex::{PpKind, PpToken, Punct};
use rcc_source::{List, Name, PagedPool, PagedTable, Seeded, Span};
use rcc_tree::{ExprId, Formal, GlobalId, Initializer, LazyId};
use rcc_unit::Unit;
use serde::{Deserialize, Serialize};

use crate::{Checker, EnvironmentId, Surroundings, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    Keyword(Keyword),
    Identifier,
    Number,
    Character,
    String,
    Punct(Punct),
    /// In C++, `>>` is followed by this, so that it can also close two lists of template arguments.
    SecondAngle,
    End,
}

/// A token, as phase 7 makes it from a preprocessing token (C17 5.1.1.2p1, 6.4p3).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Token {
    pub kind: TokenKind,
    /// Means nothing for a punctuator.
    pub spelling: Name,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Unread {
    pub tokens: List<Token>,
    pub surroundings: Surroundings,
}

/// The parser's way back in. It keeps no state.
pub struct Reader {
    /// Reads `[: initializers] { ... }` or a function-try-block, as the definition of the function.
    pub body: fn(&mut Checker, List<Token>, GlobalId),
    /// Reads `= value` or `{values}`.
    pub initializer: fn(&mut Checker, List<Token>) -> Initializer,
}

/// A default argument, a default member initializer or the operand of `noexcept`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lazy {
    pub state: LazyState,
    pub surroundings: Surroundings,
    /// The parameters that it may name.
    pub formals: List<Formal>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum LazyState {
    Unread(List<Token>),
    /// Not yet converted. In a template it stays so.
    Read(Initializer),
    Instance(LazyId, EnvironmentId),
    InProgress,
    Ready(ExprId),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Deferred {
    pub tokens: PagedPool<Token>,
    pub lazies: PagedTable<LazyId, Lazy>,
    pub bodies: PagedTable<GlobalId, Option<Unread>>,
    /// The values of the string literals among the tokens, by their spellings.
    strings: HashMap<Name, KeptString, Seeded>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KeptString {
    encoding: Encoding,
    bytes: Rc<[u8]>,
    suffix: Option<Name>,
}

impl Deferred {
    pub fn has_body(&self, function: GlobalId) -> bool {
        self.bodies.get(function).is_some_and(Option::is_some)
    }

    pub fn keep_string(&mut self, spelling: Name, string: StringLiteral) {
        self.strings.entry(spelling).or_insert_with(|| KeptString {
            encoding: string.encoding,
            bytes: string.bytes.into(),
            suffix: string.suffix,
        });
    }
}

impl From<Keyword> for TokenKind {
    #[inline]
    fn from(keyword: Keyword) -> TokenKind {
        TokenKind::Keyword(keyword)
    }
}

impl From<Punct> for TokenKind {
    #[inline]
    fn from(punct: Punct) -> TokenKind {
        TokenKind::Punct(punct)
    }
}

impl Token {
    #[inline]
    pub fn is(self, kind: impl Into<TokenKind>) -> bool {
        self.kind == kind.into()
    }

    /// The preprocessing token that this literal was, which phases 5 and 6 can give a value.
    pub fn as_literal(self, kind: PpKind) -> PpToken {
        PpToken::new(kind, self.spelling, self.span)
    }

    pub fn text(self, unit: &Unit) -> &str {
        match self.kind {
            TokenKind::Punct(punct) => punct.spelling(),
            TokenKind::End | TokenKind::SecondAngle => "",
            _ => &unit.names[self.spelling],
        }
    }
}

impl Checker<'_> {
    /// Does `work` on the value of a string literal that has been put aside.
    pub fn with_kept_string<T>(&mut self, spelling: Name, work: impl FnOnce(&mut Self, StringLiteral) -> T) -> T {
        let KeptString { encoding, bytes, suffix } = self.deferred.strings[&spelling].clone();
        work(self, StringLiteral { encoding, bytes: &bytes, suffix })
    }

    /// Reads the body of `function` if that is waiting as tokens, and says whether it was.
    pub fn read_body(&mut self, function: GlobalId) -> bool {
        let Some(Unread { tokens, surroundings }) = self.deferred.bodies.entry(function).take() else { return false };
        self.elsewhere(surroundings, |checker| (checker.hooks.reader.body)(checker, tokens, function));
        true
    }

    /// What `lazy` says, in the words of its template if it has one.
    pub fn read_lazy(&mut self, lazy: LazyId) -> Option<Initializer> {
        let Lazy { state, surroundings, formals, span } = self.deferred.lazies[lazy];
        let tokens = match state {
            LazyState::Unread(tokens) => tokens,
            LazyState::Read(initializer) => return Some(initializer),
            _ => return None,
        };
        self.deferred.lazies[lazy].state = LazyState::InProgress;
        // A local class in the value ends with checks of its own, and must not run those that wait for the value.
        let waiting = std::mem::take(&mut self.classes.waiting);
        let initializer = self.elsewhere(surroundings, |checker| {
            checker.context.lazy = Some(lazy);
            checker.with_parameters(formals, span, |checker| (checker.hooks.reader.initializer)(checker, tokens))
        });
        let added = std::mem::replace(&mut self.classes.waiting, waiting);
        self.classes.waiting.extend(added);
        self.deferred.lazies[lazy].state = LazyState::Read(initializer);
        Some(initializer)
    }

    /// The value of `lazy`, which is needed at `span`. The first time, `convert` makes it from what was written.
    pub fn force(
        &mut self,
        lazy: LazyId,
        span: Span,
        convert: impl FnOnce(&mut Self, Initializer) -> ExprId,
    ) -> ExprId {
        let Lazy { state, surroundings, span: written, .. } = self.deferred.lazies[lazy];
        let read = match state {
            LazyState::Ready(value) => return value,
            LazyState::InProgress => {
                let circular = kinds::CIRCULAR.at(span, "this needs a value that is still being worked out");
                return self.fail(circular.note(written, "the value is written here"));
            }
            _ => self.read_lazy(lazy),
        };
        self.deferred.lazies[lazy].state = LazyState::InProgress;
        let value = self.elsewhere(surroundings, |checker| {
            checker.context.lazy = Some(lazy);
            let initializer = match state {
                LazyState::Instance(pattern, environment) => checker.instantiate_lazy(pattern, environment, span),
                _ => read,
            };
            match initializer {
                Some(initializer) => convert(checker, initializer),
                None => checker.error_node(written),
            }
        });
        self.deferred.lazies[lazy].state = LazyState::Ready(value);
        value
    }
}
