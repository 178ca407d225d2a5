//! Takes facts out of a command's output, and compares them with a student's.

use regex_lite::{Regex, RegexBuilder};
use serde::Deserialize;

/// A regular expression, in which `^` and `$` match at the ends of each line.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(text: String) -> Result<Pattern, Self::Error> {
        RegexBuilder::new(&text).multi_line(true).build().map(Pattern)
    }
}

impl Pattern {
    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    pub fn count(&self, text: &str) -> usize {
        self.0.find_iter(text).count()
    }

    /// A line for each match, which holds the groups that took part in it.
    pub fn pick(&self, text: &str) -> String {
        let lines = self.0.captures_iter(text).map(|groups| {
            groups.iter().skip(1).flatten().map(|group| group.as_str()).collect::<Vec<_>>().join(" ") + "\n"
        });
        lines.collect()
    }
}

/// Commands, and which parts of their output matter.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probe {
    pub run: String,
    pub pick: Option<Pattern>,
}

/// The differences that do not make an answer wrong.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    /// How much space there is between two words.
    #[default]
    Words,
    /// Whether there is any.
    Unspaced,
    /// Also the case of letters, and `0x`.
    Hex,
    /// The order of words, and commas between them.
    Set,
    /// The case of letters, and all punctuation.
    Name,
    /// Any words beside the number, such as its unit.
    Number,
}

impl Comparison {
    /// Two texts agree if they have the same normal form.
    pub fn normal_form(self, text: &str) -> String {
        let words = text.split_whitespace();
        match self {
            Comparison::Words => words.collect::<Vec<_>>().join(" "),
            Comparison::Unspaced => words.collect(),
            Comparison::Hex => words.collect::<String>().to_lowercase().replace("0x", "").replace(',', ""),
            Comparison::Name => text.to_lowercase().replace(|character: char| !character.is_alphanumeric(), ""),
            Comparison::Number => {
                let numbers = words.filter(|word| word.contains(|character: char| character.is_ascii_digit()));
                numbers.map(|number| number.trim_end_matches('.')).collect::<Vec<_>>().join(" ")
            }
            Comparison::Set => {
                let mut words: Vec<_> = words.flat_map(|word| word.split(',')).filter(|it| !it.is_empty()).collect();
                words.sort_unstable();
                words.join(" ")
            }
        }
    }

    /// The first pair of lines that disagree, where `None` is the end of a text. Blank lines do not count, and a set
    /// may be spread over its lines in any way.
    pub fn first_difference<'a>(self, ours: &'a str, theirs: &'a str) -> Option<[Option<&'a str>; 2]> {
        let parts = |text: &'a str| {
            let parts = text.split(move |character| character == '\n' && !matches!(self, Comparison::Set));
            parts.map(str::trim).filter(|part| !part.is_empty())
        };
        let (mut ours, mut theirs) = (parts(ours), parts(theirs));
        let pairs = std::iter::repeat_with(|| [ours.next(), theirs.next()]);
        let normal_form = |line: &Option<&str>| line.map(|line| self.normal_form(line));
        pairs.take_while(|pair| *pair != [None, None]).find(|[ours, theirs]| normal_form(ours) != normal_form(theirs))
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison::*;

    #[test]
    fn each_comparison_forgives_only_what_it_says() {
        for (comparison, truth, right, wrong) in [
            (Words, "a ++ b", " a  ++ b", "a++ b"),
            (Unspaced, "a + 1", "a+1", "A+1"),
            (Hex, "c3 a9", "0xC3, 0xA9", "a9 c3"),
            (Set, "brew grind", "grind, brew", "brew"),
            (Name, "edi", "`%EDI`", "rdi"),
            (Number, "12", "12 bytes.", "-12"),
        ] {
            assert_eq!(comparison.first_difference(truth, right), None);
            assert_eq!(comparison.first_difference(truth, wrong), Some([Some(truth), Some(wrong)]));
        }
    }
}
