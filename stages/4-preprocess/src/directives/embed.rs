//! `#embed`, which turns the bytes of a file into a list of numbers (C23 6.10.4).

use std::path::PathBuf;

use rcc_dialect::without_underscores;
use rcc_lex::{Flags, PpKind, PpToken, Punct};
use rcc_source::{Name, Provenance, Span};
use rcc_unit::Unit;

use super::{Obeyed, closing_parenthesis, condition, expected};
use crate::files::{Delimiter, Header, Presence, read_at_most};
use crate::preprocessor::span_of;
use crate::printer::spell;
use crate::{Preprocessor, kinds};

/// The value of `__has_embed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    NotFound = 0,
    Found = 1,
    Empty = 2,
}

/// The tokens for some bytes, with commas between.
#[derive(Debug)]
pub struct Embedding {
    bytes: Vec<u8>,
    /// The spelling of each value.
    numbers: [Name; 256],
    span: Span,
    tokens_given: usize,
}

impl Iterator for Embedding {
    type Item = PpToken;

    fn next(&mut self) -> Option<PpToken> {
        let &byte = self.bytes.get(self.tokens_given.div_ceil(2))?;
        let token = match self.tokens_given {
            0 => PpToken::new(PpKind::Number, self.numbers[usize::from(byte)], self.span).spaced(Flags::SPACE_BEFORE),
            even if even.is_multiple_of(2) => PpToken::new(PpKind::Number, self.numbers[usize::from(byte)], self.span),
            _ => PpToken::unspelled(PpKind::Punct(Punct::Comma), self.span),
        };
        self.tokens_given += 1;
        Some(token)
    }
}

#[derive(Default)]
struct Parameters<'a> {
    limit: Option<&'a [PpToken]>,
    prefix: Option<&'a [PpToken]>,
    suffix: Option<&'a [PpToken]>,
    if_empty: Option<&'a [PpToken]>,
    /// The name of the first that rcc does not know.
    unknown: Option<&'a [PpToken]>,
}

impl<'a> Parameters<'a> {
    /// Each is `name` or `prefix :: name`, and then perhaps `( tokens )`.
    fn parse(mut tokens: &'a [PpToken], unit: &Unit) -> Obeyed<Self> {
        let mut parameters = Parameters::default();
        while let Some(&first) = tokens.first() {
            let word =
                &unit.names[first.identifier().ok_or_else(|| expected("a parameter of `#embed`", first, unit))?];
            let colons =
                tokens[1..].iter().take_while(|token| token.is(Punct::Colon) || token.is(Punct::ColonColon)).count();
            let (name, rest) = tokens.split_at(if colons == 0 { 1 } else { tokens.len().min(colons + 2) });
            let closing = closing_parenthesis(rest.iter().copied());
            tokens = &rest[closing.map_or(0, |closing| closing + 1)..];
            let slot = match without_underscores(word) {
                "limit" if colons == 0 => &mut parameters.limit,
                "prefix" if colons == 0 => &mut parameters.prefix,
                "suffix" if colons == 0 => &mut parameters.suffix,
                "if_empty" if colons == 0 => &mut parameters.if_empty,
                _ => {
                    parameters.unknown.get_or_insert(name);
                    continue;
                }
            };
            let fault = |complaint| kinds::BAD_DIRECTIVE.at(first.span, format!("`{word}` {complaint}"));
            let closing = closing.ok_or_else(|| fault("needs `(` and a matching `)`"))?;
            if slot.replace(&rest[1..closing]).is_some() {
                return Err(fault("is given twice").into());
            }
        }
        Ok(parameters)
    }

    /// How many bytes may be taken.
    fn limit(&self, header: &Header, unit: &mut Unit) -> Obeyed<u64> {
        let Some(tokens) = self.limit else { return Ok(u64::MAX) };
        let span = span_of(tokens, header.span);
        let value = condition::evaluate(tokens, span.end.span(), unit)?.exact();
        u64::try_from(value).map_err(|_| kinds::BAD_DIRECTIVE.at(span, "the limit cannot be negative").into())
    }
}

impl Preprocessor {
    /// `# embed header-name parameters`
    pub(super) fn embed(&mut self, unit: &mut Unit) -> Obeyed {
        let header = self.header(unit)?;
        let tokens = self.collect(Self::expanded_out_of_line, unit);
        let parameters = Parameters::parse(&tokens, unit)?;
        if let Some(name) = parameters.unknown {
            let message =
                format!("the `#embed` parameter `{}` is not supported", spell(name.iter().copied(), &unit.names));
            return Err(kinds::BAD_DIRECTIVE.at(span_of(name, header.span), message).into());
        }
        let Some(bytes) = self.resource(&header, parameters.limit(&header, unit)?)? else {
            let error = kinds::MISSING_FILE.at(header.span, format!("cannot find the file `{header}`"));
            return Err(error.help("check the name, or give the folder that holds it with --embed-dir").into());
        };
        let listed = |tokens: Option<&[PpToken]>| tokens.unwrap_or_default().to_vec();
        if bytes.is_empty() {
            self.rescan.push_final(listed(parameters.if_empty));
        } else {
            let numbers = std::array::from_fn(|value| unit.names.intern(&value.to_string()));
            self.rescan.push_final(listed(parameters.suffix));
            self.rescan.push_embedding(Embedding { bytes, numbers, span: header.span, tokens_given: 0 });
            self.rescan.push_final(listed(parameters.prefix));
        }
        Ok(())
    }

    pub(crate) fn availability(
        &mut self,
        header: &Header,
        parameters: &[PpToken],
        unit: &mut Unit,
    ) -> Obeyed<Availability> {
        let parameters = Parameters::parse(parameters, unit)?;
        Ok(match self.resource(header, parameters.limit(header, unit)?.min(1))? {
            Some(bytes) if parameters.unknown.is_none() && bytes.is_empty() => Availability::Empty,
            Some(_) if parameters.unknown.is_none() => Availability::Found,
            _ => Availability::NotFound,
        })
    }

    /// At most `limit` bytes of the file that `header` names, if there is one.
    fn resource(&mut self, header: &Header, limit: u64) -> Obeyed<Option<Vec<u8>>> {
        let is_beside = header.delimiter == Delimiter::Quotes || header.name.is_absolute();
        let folders = is_beside
            .then(|| self.files.folder())
            .into_iter()
            .chain(self.files.embed_folders.iter().map(PathBuf::as_path));
        for path in folders.map(|folder| folder.join(&header.name)).collect::<Vec<_>>() {
            match read_at_most(&path, limit) {
                Ok((bytes, metadata)) => {
                    self.files.dependencies.note_read((&metadata).into(), &path, Provenance::User);
                    return Ok(Some(bytes));
                }
                Err(error) if error.is_absence() => self.files.dependencies.note_probe(&path, Presence::Absent),
                Err(error) => return Err(error.about(&path, header.span).into()),
            }
        }
        Ok(None)
    }
}
