//! The way back from a byte of an object file to the source.

use rcc_source::Span;

/// Knows where each symbol's first byte and each relocation's field come from.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// By index in the ELF section table, then in the order of the offsets.
    pub(crate) sections: Vec<Vec<(u64, Span)>>,
}

impl Origins {
    /// The source of the nearest symbol or relocation at or before `offset`. `section` is an index in the ELF
    /// section table.
    pub fn span_at(&self, section: usize, offset: u64) -> Option<Span> {
        let marks = self.sections.get(section)?;
        let &(_, span) = marks[..marks.partition_point(|&(start, _)| start <= offset)].last()?;
        (!span.is_none()).then_some(span)
    }
}
