//! Phase 7, the grammar.
//!
//! Takes phase 6's tokens and gives the typed tree. It is recursive descent, with precedence climbing for the binary
//! operators. It decides only what shape the program has: the checker says what each construct means as soon as it is
//! recognised, and which names are types. After a syntax error it skips one statement or declaration and goes on.

mod cursor;
mod grammar;
mod kinds;
mod mistakes;
mod parser;
mod recovery;
mod token;
mod view;

pub use rcc_check::{Hooks, Instantiator, State};
use rcc_concat::Tokens;
use rcc_tree::Tree;
use rcc_tree::view::{AST, DESUGARED, LAYOUT};
use rcc_unit::Unit;
use rcc_view::{Request, View, ViewInfo};

use crate::parser::Parser;

pub static VIEWS: &[&ViewInfo] = &[&AST, &view::TOKENS, &view::PARSE_TREE, &rcc_check::SCOPES, &LAYOUT, &DESUGARED];

static READER: rcc_check::Reader =
    rcc_check::Reader { body: |_, _, _| todo!("lead"), initializer: |_, _| todo!("lead") };

pub struct Parsed {
    pub tree: Tree,
    /// Those of [`VIEWS`] that were asked for.
    pub views: Vec<View>,
}

/// Reads a whole translation unit.
pub fn parse(
    unit: &mut Unit,
    tokens: &mut Tokens,
    instantiator: &'static dyn Instantiator,
    request: &Request,
) -> Parsed {
    parse_from(State::new(unit, Hooks { reader: &READER, instantiator }), unit, tokens, instantiator, request)
}

/// Reads the declarations at the start of a unit, such as a header's, and leaves the unit open.
pub fn parse_prefix(unit: &mut Unit, tokens: &mut Tokens, instantiator: &'static dyn Instantiator) -> State {
    let hooks = Hooks { reader: &READER, instantiator };
    let mut parser = Parser::new(State::new(unit, hooks), unit, tokens, hooks, &Request::default());
    parser.translation_unit();
    parser.checker.suspend()
}

/// Reads the rest of a unit whose start has led to `state`.
pub fn parse_from(
    state: State,
    unit: &mut Unit,
    tokens: &mut Tokens,
    instantiator: &'static dyn Instantiator,
    request: &Request,
) -> Parsed {
    let mut parser = Parser::new(state, unit, tokens, Hooks { reader: &READER, instantiator }, request);
    parser.translation_unit();
    let Parser { checker, cursor, matches, .. } = parser;
    let (tree, scopes) = checker.finish(request);
    let (read, folding) = (&cursor.into_tokens(), request.folding);
    let views = [
        request.wants(&AST).then(|| rcc_tree::view::ast(&tree, unit, folding)),
        request.wants(&view::TOKENS).then(|| view::tokens(read, unit, folding)),
        matches.map(|matches| view::parse_tree(matches, read, unit, folding)),
        scopes,
        request.wants(&LAYOUT).then(|| rcc_tree::view::layout(&tree, unit, folding)),
        request.wants(&DESUGARED).then(|| rcc_tree::view::desugared(&tree, unit, folding)),
    ];
    Parsed { tree, views: views.into_iter().flatten().collect() }
}
