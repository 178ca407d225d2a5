//! The tokens that wait to be scanned again (C17 6.10.3.4).
//!
//! All of them lie on one stack, last token lowest. A context marks where one replacement starts on it, and the
//! macro is active, so that its own name is left alone, until a token from below that mark is asked for.

use rcc_lex::{Flags, PpKind, PpToken};
use rcc_source::{Name, Span};

use super::cost::Cost;
use super::{Macros, is_placemarker};
use crate::directives::Embedding;

#[derive(Debug)]
pub enum Producer {
    Macro(Name),
    /// An argument that is being expanded on its own. Nothing below it can be read.
    Argument,
    /// A pragma, or the tokens that `#embed` puts around its data.
    Directive,
    /// Makes its tokens as they are asked for.
    Embedding(Box<Embedding>),
}

#[derive(Debug)]
struct Context {
    producer: Producer,
    /// How many tokens lie below this context's.
    floor: usize,
    /// The space that an empty ending leaves to the token that follows.
    trailing: Flags,
    /// How many macros and arguments led here, counting those whose contexts have ended.
    depth: usize,
}

/// A token that leaves phase 4.
#[derive(Clone, Copy, Debug)]
pub struct Emitted {
    pub token: PpToken,
    /// The use of the macro that produced it.
    pub site: Option<Span>,
}

#[derive(Debug, Default)]
pub struct Rescan {
    tokens: Vec<PpToken>,
    contexts: Vec<Context>,
    /// Left by something that came to nothing, for the next token.
    spacing: Flags,
    /// The latest macro name that came straight from a file.
    pub site: Span,
    pub cost: Cost,
    /// How many steps the use had taken when the rest of its cost was last forecast.
    pub forecast_at: usize,
    /// How many arguments and operands are being expanded inside one another, on the machine's stack.
    pub nesting: usize,
}

impl Rescan {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.contexts.is_empty()
    }

    #[inline]
    pub fn take_spacing(&mut self) -> Flags {
        std::mem::take(&mut self.spacing)
    }

    /// How many macros and arguments led to the token that was read last.
    pub fn depth(&self) -> usize {
        self.contexts.last().map_or(0, |context| context.depth)
    }

    /// Each context's producer and unread tokens, which are in reverse. The one that is read first comes first.
    pub fn pending(&self) -> impl Iterator<Item = (&Producer, &[PpToken])> {
        self.contexts.iter().rev().scan(self.tokens.len(), |ceiling, context| {
            Some((&context.producer, &self.tokens[context.floor..std::mem::replace(ceiling, context.floor)]))
        })
    }

    /// Says where `token`, which was read last, comes from.
    #[inline]
    pub fn emitted(&self, token: PpToken) -> Emitted {
        Emitted { token, site: (self.depth() > 0 || token.span.start.is_in_expansion()).then_some(self.site) }
    }

    /// Makes `tokens` the next to be read, with `spacing` before the first. A placemarker among them
    /// leaves only its spacing.
    #[inline]
    pub fn push(&mut self, producer: Producer, tokens: &[PpToken], spacing: Flags, depth: usize) {
        let (floor, mut trailing) = (self.tokens.len(), Flags::empty());
        for &token in tokens.iter().rev() {
            match self.tokens[floor..].last_mut() {
                Some(next) if is_placemarker(token) => next.flags |= token.flags,
                None if is_placemarker(token) => trailing |= token.flags,
                _ => self.tokens.push(token),
            }
        }
        self.spacing |= spacing & Flags::SPACING;
        self.contexts.push(Context { producer, floor, trailing, depth });
    }

    /// Queues what a directive gives, which is not searched for macros.
    pub fn push_final(&mut self, mut tokens: Vec<PpToken>) {
        tokens.iter_mut().for_each(|token| token.flags |= Flags::NO_EXPAND);
        self.push(Producer::Directive, &tokens, Flags::empty(), self.depth());
    }

    pub fn push_embedding(&mut self, embedding: Embedding) {
        self.push(Producer::Embedding(Box::new(embedding)), &[], Flags::empty(), self.depth());
    }

    /// The next token, which stays unread, or `None` if it is the lexer's. It is `End` at the end of an argument.
    #[inline(always)]
    pub fn peek(&mut self, macros: &mut Macros) -> Option<PpToken> {
        loop {
            let context = self.contexts.last_mut()?;
            if let Some(&token) = self.tokens[context.floor..].last() {
                return Some(token);
            }
            match &mut context.producer {
                Producer::Argument => return Some(PpToken::unspelled(PpKind::End, self.site)),
                Producer::Macro(name) => macros.binding_mut(*name).is_active = false,
                Producer::Embedding(embedding) => {
                    if let Some(token) = embedding.next() {
                        self.tokens.push(token);
                        continue;
                    }
                }
                Producer::Directive => {}
            }
            self.spacing |= context.trailing;
            self.contexts.pop();
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, macros: &mut Macros) -> Option<PpToken> {
        let mut token = self.peek(macros)?;
        if !token.is_end() {
            self.tokens.pop();
        }
        token.flags |= self.take_spacing();
        Some(token)
    }

    /// Begins the context of an argument, which has tokens. The space before it is not part of it.
    pub fn begin_argument(&mut self, tokens: &[PpToken], depth: usize) {
        self.push(Producer::Argument, tokens, Flags::empty(), depth);
        if let Some(first) = self.tokens.last_mut() {
            first.flags -= Flags::SPACING;
        }
    }

    /// Ends the context of an argument that has been read to its `End`.
    pub fn end_argument(&mut self) {
        self.contexts.pop();
    }
}
