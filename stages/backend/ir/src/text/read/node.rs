//! A part of the parsed text, and the small things that it may spell.

use std::ops::Range;

use pest::iterators::Pair;
use rcc_diagnostics::Diagnostic;
use rcc_source::Span;

use super::{BAD_IR, Read, Rule};
use crate::Type;

#[derive(Clone)]
pub(super) struct Node<'a> {
    pair: Pair<'a, Rule>,
    locate: &'a dyn Fn(Range<usize>) -> Span,
}

impl<'a> Node<'a> {
    pub fn new(pair: Pair<'a, Rule>, locate: &'a dyn Fn(Range<usize>) -> Span) -> Node<'a> {
        Node { pair, locate }
    }

    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    /// A rule that ends in something optional also takes the blanks and the comment after it, which are left out.
    pub fn text(&self) -> &'a str {
        let text = self.pair.as_str();
        if text.contains('"') { text } else { text.split('#').next().unwrap_or(text) }.trim_end()
    }

    pub fn span(&self) -> Span {
        let start = self.pair.as_span().start();
        (self.locate)(start..start + self.text().len())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        BAD_IR.at(self.span(), message.into())
    }

    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let locate = self.locate;
        self.pair.clone().into_inner().map(move |pair| Node { pair, locate })
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Node<'a>> {
        self.all(rule).next()
    }

    /// The first `N` children of a kind, which the grammar requires.
    pub fn parts<const N: usize>(&self, rule: Rule) -> [Node<'a>; N] {
        let mut all = self.all(rule);
        std::array::from_fn(|_| all.next().expect("the grammar requires it"))
    }

    pub fn part(&self, rule: Rule) -> Node<'a> {
        self.find(rule).expect("the grammar requires it")
    }

    /// The one of several alternatives that the text has.
    pub fn choice(&self) -> Node<'a> {
        self.children().next().expect("the grammar requires one")
    }

    pub fn ty(&self) -> Type {
        Type::ALL.into_iter().find(|ty| ty.to_string() == self.text()).expect("the grammar lists the types")
    }

    pub fn number<T: TryFrom<i128>>(&self) -> Read<T> {
        let number = match self.text().strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16).map(u128::cast_signed),
            None => self.text().parse(),
        };
        number.ok().and_then(|number| number.try_into().ok()).ok_or_else(|| self.error("this number is out of range"))
    }

    /// The `+8` or `-8` among the children, or zero.
    pub fn offset<T: TryFrom<i128>>(&self) -> Read<T> {
        let offset = self.find(Rule::offset).map_or(Ok(0), |offset| {
            let size: i128 = offset.part(Rule::number).number()?;
            Ok(if offset.part(Rule::sign).text() == "-" { size.wrapping_neg() } else { size })
        });
        offset?.try_into().map_err(|_| self.error("this offset is out of range"))
    }

    /// The `8 bytes` among the children.
    pub fn size(&self) -> Read<u64> {
        self.part(Rule::bytes)
            .part(Rule::number)
            .number::<i64>()
            .and_then(|size| size.try_into().map_err(|_| self.part(Rule::bytes).error("a size cannot be negative")))
    }

    pub fn alignment(&self) -> Read<u32> {
        const GREATEST: u32 = 1 << 28;
        let align: u32 = self.find(Rule::number).ok_or_else(|| self.error("`align` needs a number"))?.number()?;
        let is_possible = align.is_power_of_two() && align <= GREATEST;
        is_possible
            .then_some(align)
            .ok_or_else(|| self.error(format!("an alignment is a power of two up to {GREATEST}")))
    }

    /// Each attribute among the children, with its words.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> + use<'a> {
        self.part(Rule::attributes).children().map(|attribute| (attribute.part(Rule::words).text(), attribute))
    }

    pub fn unknown_attribute(&self) -> Diagnostic {
        self.error(format!("`{}` is no attribute of this", self.text()))
    }

    /// The bytes of the string among the children.
    pub fn bytes(&self) -> Read<Vec<u8>> {
        let quoted = self.find(Rule::string).ok_or_else(|| self.error("this needs a string"))?.text();
        let mut runs = quoted[1..quoted.len() - 1].split('\\');
        let mut bytes = runs.next().unwrap_or_default().as_bytes().to_vec();
        for (digits, rest) in runs.map(|run| run.split_at(2)) {
            bytes.extend(u8::from_str_radix(digits, 16).into_iter().chain(rest.bytes()));
        }
        Ok(bytes)
    }

    pub fn string(&self) -> Read<String> {
        String::from_utf8(self.bytes()?).map_err(|_| self.error("this string must be UTF-8 text"))
    }

    /// The string among the children, which must be fit for an object file's table of names.
    pub fn quoted_name(&self) -> Read<String> {
        let name = Some(self.string()?).filter(|name| !name.is_empty() && !name.contains('\0'));
        name.ok_or_else(|| self.error("a name cannot be empty or hold a zero byte"))
    }

    /// The name among the children.
    pub fn name(&self) -> Read<String> {
        let name = self.part(Rule::name);
        name.find(Rule::plain_name).map_or_else(|| name.quoted_name(), |plain| Ok(plain.text().into()))
    }
}
