//! A hash of the tokens of a definition that several units may have, which the linker compares ([basic.def.odr]).

use rcc_source::Pos;
use rcc_tree::{GlobalId, Provenance, Traits};
use rcc_unit::Unit;

use crate::cursor::Mark;
use crate::parser::Parser;
use crate::token::{Kind, Token};

/// FNV-1a, since the hash is kept in object files and so must be the same in every build of rcc.
fn hashed(hash: u64, text: impl Iterator<Item = u8>) -> u64 {
    text.chain([0]).fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

const EMPTY: u64 = 0xcbf2_9ce4_8422_2325;

impl Parser<'_, '_> {
    /// For the body of `function`, which began at `start` and has just ended.
    pub fn take_fingerprint(&mut self, function: GlobalId, start: Mark) {
        let (global, end) = (&self.checker.tree[function], self.cursor.previous());
        let is_shared = global.traits.contains(Traits::INLINE) || global.identity.provenance == Provenance::Pattern;
        if is_shared && !self.checker.is_in_library(end) {
            let fingerprint = fingerprint(self.cursor.since(start).0, self.checker.unit);
            self.checker.tree.fingerprints.push((end.end, fingerprint));
        }
    }
}

/// What differs between correct builds is left out: the path that `__FILE__` gives, and what the system's macros, such as
/// `assert`, become. Those count as they are written.
fn fingerprint(tokens: &[Token], unit: &Unit) -> u64 {
    let sources = &unit.sources;
    let (mut hash, mut counted_to) = (EMPTY, Pos(0));
    for token in tokens {
        let (start, text) = (token.span.start, token.text(unit));
        if counted_to > sources.used_at(start) {
            continue;
        }
        if start.is_in_expansion() && sources.is_system(sources.spelled_at(start)) {
            hash = hashed(hash, sources.text(token.span).bytes().filter(|it| !it.is_ascii_whitespace()));
            counted_to = sources.in_file(token.span).end;
        } else if token.is(Kind::String) {
            let path = sources.location(start).map_or("", |it| it.file);
            hash = hashed(hash, text.split(path).flat_map(str::bytes));
        } else {
            hash = hashed(hash, text.bytes());
        }
    }
    hash
}
