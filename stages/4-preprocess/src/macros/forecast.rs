//! The least that the waiting tokens will cost, worked out from the definitions without expanding them.
//!
//! A macro whose arguments have the same sizes costs the same each time, so forty macros that each use the one before
//! twice take forty sums. That holds only for plain macros, whose results name no macro. The forecast stops at
//! anything else, such as `##`, recursion, or a call that is put together from pieces, and so it is never too high.

use std::collections::{HashMap, HashSet};

use rcc_diagnostics::limits::NESTING;
use rcc_lex::{PpKind, Punct};
use rcc_source::{Id, Name};

use super::cost::Cost;
use super::rescan::{Producer, Rescan};
use super::table::{BodyToken, MacroKind};
use super::{MacroId, Macros, Words};
use crate::directives::nesting_change;

/// It looks at no more tokens than the use has taken steps, so forecasts stay in proportion to the real work.
#[cold]
pub fn forecast(rescan: &Rescan, macros: &Macros, words: Words) -> Cost {
    let active = rescan.pending().filter_map(|(producer, _)| match producer {
        Producer::Macro(name) => Some(*name),
        _ => None,
    });
    let (active, known) = (active.collect(), HashMap::new());
    let mut forecast = Forecast { macros, words, active, known, fuel: rescan.cost.steps, depth: 0 };
    let mut total = Cost::default();
    for (producer, tokens) in rescan.pending() {
        let tokens: Vec<_> = tokens.iter().rev().map(|&token| BodyToken { token, parameter: None }).collect();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let Some(next) = forecast.next(&mut rest, &[]) else { return total };
            total = total.plus(next.cost);
        }
        let Producer::Macro(name) = producer else { break };
        forecast.active.remove(name);
    }
    total
}

/// What some tokens will expand to.
#[derive(Clone, Copy)]
struct Expansion {
    cost: Cost,
    /// Its parentheses match and it has no comma outside them, so it stays one argument when it is passed on.
    is_one_argument: bool,
}

impl Expansion {
    fn of(tokens: usize) -> Expansion {
        Expansion { cost: Cost { tokens, steps: 0 }, is_one_argument: true }
    }
}

/// Each method gives `None` where it cannot be sure. `sizes` are those of the enclosing macro's expanded arguments.
struct Forecast<'a> {
    macros: &'a Macros,
    words: Words,
    /// The macros that would not be replaced again at this point.
    active: HashSet<Name>,
    /// By macro and the sizes of its arguments.
    known: HashMap<(MacroId, Vec<usize>), Expansion>,
    /// How many more tokens may be looked at.
    fuel: usize,
    depth: usize,
}

impl Forecast<'_> {
    fn sequence(&mut self, mut rest: &[BodyToken], sizes: &[usize]) -> Option<Expansion> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= NESTING)?;
        let (mut whole, mut open) = (Expansion::of(0), 0);
        while let Some(first) = rest.first() {
            open += nesting_change(first.token);
            let separates = open < 0 || (open == 0 && first.token.is(Punct::Comma));
            let next = self.next(&mut rest, sizes)?;
            whole.cost = whole.cost.plus(next.cost);
            whole.is_one_argument &= next.is_one_argument && !separates;
        }
        whole.is_one_argument &= open == 0;
        self.depth -= 1;
        Some(whole)
    }

    /// Takes one token, parameter or use of a macro from the front of `rest`.
    fn next(&mut self, rest: &mut &[BodyToken], sizes: &[usize]) -> Option<Expansion> {
        self.fuel = self.fuel.checked_sub(1)?;
        let &BodyToken { token, parameter } = rest.split_off_first()?;
        if let Some(parameter) = parameter {
            return Some(Expansion::of(sizes[parameter.index()]));
        }
        match token.kind {
            PpKind::Punct(Punct::Hash) => rest.split_off_first()?.parameter.map(|_| Expansion::of(1)),
            PpKind::Punct(Punct::HashHash) | PpKind::PragmaStart => None,
            PpKind::Identifier if [self.words.defined, self.words.va_opt].contains(&token.spelling) => None,
            _ => self.macros.invoked_by(token).map_or(Some(Expansion::of(1)), |id| self.call(id, rest, sizes)),
        }
    }

    fn call(&mut self, id: MacroId, rest: &mut &[BodyToken], sizes: &[usize]) -> Option<Expansion> {
        let definition = self.macros.definitions[id];
        let arguments = match definition.kind {
            MacroKind::Builtin(_) => return None,
            MacroKind::Object => Vec::new(),
            MacroKind::Function | MacroKind::Variadic => self.arguments(rest, sizes)?,
        };
        let fits =
            arguments.len() == definition.parameters.len() || arguments == [0] && definition.parameters.is_empty();
        if !fits || !self.active.insert(definition.name) {
            return None;
        }
        let key = (id, arguments);
        let expansion = match self.known.get(&key) {
            Some(&known) => known,
            None => {
                let body = &self.macros.bodies[definition.body];
                let inside = self.sequence(body, &key.1)?;
                Expansion { cost: inside.cost.plus(Cost { tokens: 0, steps: 1 + body.len() }), ..inside }
            }
        };
        self.known.insert(key, expansion);
        self.active.remove(&definition.name);
        Some(expansion)
    }

    /// Takes `( argument , ... )` from the front of `rest`, and gives the size of each.
    fn arguments(&mut self, rest: &mut &[BodyToken], sizes: &[usize]) -> Option<Vec<usize>> {
        rest.split_off_first().filter(|first| first.token.is(Punct::LeftParen))?;
        let mut arguments = Vec::new();
        loop {
            let mut open = 0;
            let length = rest.iter().position(|item| {
                open += nesting_change(item.token);
                open < 0 || (open == 0 && item.token.is(Punct::Comma))
            })?;
            self.fuel = self.fuel.checked_sub(length + 1)?;
            let argument = self.sequence(rest.split_off(..length)?, sizes).filter(|it| it.is_one_argument)?;
            arguments.push(argument.cost.tokens);
            if rest.split_off_first()?.token.is(Punct::RightParen) {
                return Some(arguments);
            }
        }
    }
}
