//! Runs of string literals, and the arrays that they become (C17 6.4.5).

use foldhash::HashMap;
use rcc_diagnostics::Diagnostic;
use rcc_encode::{Encoding, Literal, encode};
use rcc_lex::{PpKind, PpToken};
use rcc_source::{List, Name, Pool};
use rcc_unit::Unit;

rcc_diagnostics::kinds! { Concat:
    MIXED_PREFIXES = Error "mixed-string-prefixes";
    MIXED_SUFFIXES = Error "mixed-string-suffixes";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StringLiteral<'a> {
    pub encoding: Encoding,
    /// Little-endian code units, the last of which is the terminator.
    pub bytes: &'a [u8],
    /// That of a user-defined literal.
    pub suffix: Option<Name>,
}

/// Every string of a unit, found by the spelling of its token, which is that of its parts with spaces between.
#[derive(Default)]
pub struct Strings {
    by_spelling: HashMap<Name, (Encoding, List<u8>, Option<Name>)>,
    bytes: Pool<u8>,
    scratch: Vec<u8>,
}

impl Strings {
    pub fn get(&self, token: PpToken) -> StringLiteral<'_> {
        let (encoding, bytes, suffix) = self.by_spelling[&token.spelling];
        StringLiteral { encoding, bytes: &self.bytes[bytes], suffix }
    }

    /// Makes one token of `parts`, of which there is at least one. Also returns what is wrong with them.
    pub fn join(&mut self, parts: &[PpToken], unit: &mut Unit) -> (PpToken, Vec<Diagnostic>) {
        let (encoding, mixed) = common_encoding(parts, unit);
        let (suffix, clash) = if unit.dialect.is_cxx() { common_suffix(parts, unit) } else { (None, None) };
        let mut faults = Vec::from_iter(mixed.into_iter().chain(clash));
        self.scratch.clear();
        for &part in parts {
            faults.extend(encode(part, encoding, &mut self.scratch, unit));
        }
        encoding.push_unit(0, &mut self.scratch);

        let (first, last) = (parts[0], parts[parts.len() - 1]);
        let spelling = if parts.len() == 1 {
            first.spelling
        } else {
            let spellings: Vec<&str> = parts.iter().map(|part| &unit.names[part.spelling]).collect();
            unit.names.intern(&spellings.join(" "))
        };
        self.by_spelling
            .entry(spelling)
            .or_insert_with(|| (encoding, self.bytes.add(self.scratch.iter().copied()), suffix));
        (PpToken { kind: PpKind::String, flags: first.flags, spelling, span: first.span.to(last.span) }, faults)
    }
}

/// C17 6.4.5p5: one prefix counts for the whole run.
fn common_encoding(parts: &[PpToken], unit: &Unit) -> (Encoding, Option<Diagnostic>) {
    let encodings = parts.iter().map(|part| (Literal::new(&unit.names[part.spelling]).encoding, part.span));
    let mut prefixed = encodings.filter(|&(encoding, _)| encoding != Encoding::Plain);
    let Some((encoding, first)) = prefixed.next() else { return (Encoding::Plain, None) };
    let mixed = prefixed.find(|&(other, _)| other != encoding).map(|(other, span)| {
        let (ours, theirs) = (other.prefix(), encoding.prefix());
        let message = format!("a string with the prefix `{ours}` cannot be joined to one with `{theirs}`");
        MIXED_PREFIXES.at(span, message).note(first, "the other string is here")
    });
    (encoding, mixed)
}

/// [lex.ext]: so does one suffix.
fn common_suffix(parts: &[PpToken], unit: &mut Unit) -> (Option<Name>, Option<Diagnostic>) {
    let suffixes = parts.iter().map(|part| (Literal::new(&unit.names[part.spelling]).suffix, part.span));
    let mut suffixed = suffixes.filter(|(suffix, _)| !suffix.is_empty());
    let Some((suffix, first)) = suffixed.next() else { return (None, None) };
    let mixed = suffixed.find(|&(other, _)| other != suffix).map(|(other, span)| {
        let message = format!("a string with the suffix `{other}` cannot be joined to one with `{suffix}`");
        MIXED_SUFFIXES.at(span, message).note(first, "the other string is here")
    });
    let suffix = suffix.to_owned();
    (Some(unit.names.intern(&suffix)), mixed)
}
