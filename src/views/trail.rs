//! `--follow`: what in one unit comes from some places.

use std::ops::Range;

use rcc_source::{File, Pos, SourceMap, Span};
use rcc_view::Region;

use super::Place;
use super::trace::written_at;

pub struct Trail<'a> {
    places: &'a [Place],
    sources: &'a SourceMap,
    /// For each expansion, whether it or one around it is used at a place in another macro's definition. So no
    /// question walks a chain of macros.
    is_led_to: Vec<bool>,
}

impl<'a> Trail<'a> {
    pub fn new(places: &'a [Place], sources: &'a SourceMap) -> Trail<'a> {
        let mut trail = Trail { places, sources, is_led_to: Vec::new() };
        for expansion in sources.expansions() {
            let is_led_to = trail.is_in_definitions(expansion.used_at);
            trail.is_led_to.push(is_led_to);
        }
        trail
    }

    /// Whether what `span` covers was written at a place, directly or in the definition of a macro that produced it.
    pub fn holds(&self, span: Span) -> bool {
        self.starts_at_place(self.sources.in_file(span)) || self.is_in_definitions(span)
    }

    fn is_in_definitions(&self, span: Span) -> bool {
        let Some(innermost) = written_at(span, self.sources).nth(1) else { return false };
        let after = self.sources.expansions().partition_point(|expansion| expansion.start() <= span.start);
        self.is_led_to[after - 1] || self.starts_at_place(innermost)
    }

    fn starts_at_place(&self, span: Span) -> bool {
        self.places.iter().any(|place| place.is_start_of(span, self.sources))
    }

    /// The start of every span that the trail holds, with the macro uses and `#include` lines that lead there, and
    /// perhaps a little more.
    pub fn region(&self) -> Region {
        let (sources, expansions) = (self.sources, self.sources.expansions());
        let in_file = |file| self.places.iter().flat_map(move |place| lines_at(place, file));
        let mut ranges: Vec<Range<Pos>> = sources.files().rows().iter().flat_map(in_file).collect();
        let lines = Region::from_iter(ranges.clone());
        let ends = expansions.iter().skip(1).map(|next| next.start()).chain([Pos(u32::MAX)]);
        for ((expansion, end), &is_led_to) in expansions.iter().zip(ends).zip(&self.is_led_to) {
            let (start, used_at) = (expansion.start(), sources.used_at(expansion.start()));
            let body = Span { start: expansion.body(), end: expansion.in_definition(end) };
            if is_led_to || lines.meets(used_at.span()) || lines.meets(body) {
                ranges.extend([start..end, used_at..used_at + 1]);
            }
        }
        let includes = ranges.iter().flat_map(|range| sources.include_chain(range.start));
        includes.map(|include| include.start..include.end).chain(ranges.iter().cloned()).collect()
    }
}

/// The lines of `file` that go by the name and the number of `place`. After `#line` there may be several.
fn lines_at(place: &Place, file: &File) -> impl Iterator<Item = Range<Pos>> {
    let marks = file.line_marks().iter().map(|mark| (&mark.name, mark.line, file.physical_line(mark.from)));
    let numberings = marks.chain([(&file.name, 1, 1)]).filter(|(name, ..)| place.is_file(name));
    numberings.map(|(_, number, physical)| {
        let line = file.span_of_physical(file.text.line_range(physical.wrapping_add(place.line.wrapping_sub(number))));
        line.start..line.end + 1
    })
}
