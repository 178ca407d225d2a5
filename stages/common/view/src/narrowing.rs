//! What a request says of the rows that will be dropped, so that a stage need not make them.

use std::convert::Infallible;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use rcc_source::special_names::{CONSTRUCTOR, CONVERSION, DESTRUCTOR};
use rcc_source::{Pos, Span};

/// A function as a user names it: `area`, `Shape::area` or `::geo::Shape::operator<<`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionName {
    /// The innermost of the scopes around it, outermost first. An empty one is the global namespace.
    pub scopes: Vec<String>,
    /// As scopes know it: all of a class's constructors share one name, as do its conversion functions.
    pub own: String,
    written: String,
}

impl FromStr for FunctionName {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<FunctionName, Infallible> {
        let (mut scopes, mut rest) = (Vec::new(), text);
        // The type in the name of a conversion function may have scopes of its own.
        while let Some((scope, inner)) = rest.split_once("::").filter(|_| !rest.starts_with("operator ")) {
            scopes.push(scope.to_owned());
            rest = inner;
        }
        let own = match (rest.strip_prefix('~'), rest.strip_prefix("operator ")) {
            (Some(class), _) => {
                scopes.extend(scopes.is_empty().then(|| class.to_owned()));
                DESTRUCTOR
            }
            (_, Some(word)) if !matches!(word.trim_end_matches("[]"), "new" | "delete") => CONVERSION,
            _ if scopes.last().is_some_and(|class| class == rest) => CONSTRUCTOR,
            _ => rest,
        };
        Ok(FunctionName { scopes, own: own.to_owned(), written: text.to_owned() })
    }
}

impl fmt::Display for FunctionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// Some of one unit's positions, as ranges that are in order and do not overlap.
#[derive(Clone, Debug)]
pub struct Region(Vec<Range<Pos>>);

impl Region {
    /// Whether it holds any position from the start of `span` to its end, both included.
    pub fn meets(&self, span: Span) -> bool {
        let next = self.0.get(self.0.partition_point(|range| range.end <= span.start));
        next.is_some_and(|range| range.start <= span.end)
    }
}

impl FromIterator<Range<Pos>> for Region {
    fn from_iter<I: IntoIterator<Item = Range<Pos>>>(ranges: I) -> Region {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup_by(|next, last| {
            let joins = next.start <= last.end;
            if joins {
                last.end = last.end.max(next.end);
            }
            joins
        });
        Region(ranges)
    }
}
