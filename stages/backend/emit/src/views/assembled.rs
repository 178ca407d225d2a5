//! The views of what the assembler has read: its statements, its jumps and its bytes.

use object::ObjectSection;
use rcc_assemble::{Jump, Listed, Listing};
use rcc_source::SourceMap;
use rcc_view::{Role, Row, Style, ViewBuilder, counted};

use super::object::{Contents, Elf};
use crate::assembled::listed_sections;

/// The longest instruction has 15.
const MOST_BYTES_SHOWN: u64 = 15;

fn is_label(listed: &Listed) -> bool {
    listed.statement.text.ends_with(':')
}

fn with_statement(row: Row, listed: &Listed) -> Row {
    let (word, rest) = listed.statement.first_word();
    match is_label(listed) {
        true => row.column(Style::Label, &listed.statement.text),
        false => row.column(Style::Keyword, word).column(Style::Plain, rest),
    }
}

/// Each statement that ran. Those that a macro or a repetition made stand below its use.
pub(super) fn statements(view: &mut ViewBuilder, listing: &Listing, sources: &SourceMap) {
    for run in listing.chunk_by(|a, b| a.statement.is_expanded && a.statement.span == b.statement.span) {
        let (span, is_expanded) = (run[0].statement.span, run[0].statement.is_expanded);
        if is_expanded {
            view.push(Row::new(1).at(span).text(Style::Faint, format_args!("# {}", sources.text(span))));
        }
        for listed in run {
            view.push(with_statement(
                Row::new(usize::from(!is_label(listed)) + usize::from(is_expanded)).at(span),
                listed,
            ));
        }
    }
}

pub(super) fn relaxation(view: &mut ViewBuilder, listing: &Listing) {
    for (listed, jump) in listing.iter().filter_map(|listed| Some((listed, listed.jump?))) {
        let row = with_statement(Row::new(0).at(listed.statement.span), listed);
        let size = counted(listed.bytes.end - listed.bytes.start, "byte");
        view.push(match jump {
            Jump::Short => row.column(Style::Good, size).because("its target is within -128 to +127 bytes"),
            Jump::LongFromTheStart => row.column(Style::Plain, size).because("it never had the short form"),
            Jump::Grown { round } => {
                row.column(Style::Bad, size).because(format_args!("in round {round}, its target was out of reach"))
            }
        });
    }
}

pub(super) fn object<'a>(view: &mut ViewBuilder, file: &'a Elf<'a>, listing: &Listing) {
    let mut shown: Vec<_> = listing.iter().filter(|listed| !listed.bytes.is_empty() || is_label(listed)).collect();
    shown.sort_by_key(|listed| listed.section);
    let sections: Vec<_> = listed_sections(file).collect();
    for run in shown.chunk_by(|a, b| a.section == b.section) {
        let section = &sections[run[0].section];
        let heading = Row::new(0).role(Role::Heading).text(Style::Keyword, "section");
        let heading = heading.word(Style::Label, section.name().unwrap_or_default());
        view.push(heading.text(Style::Faint, format_args!(", {}", counted(section.size(), "byte"))));
        let contents = Contents::new(file, section);
        for listed in run {
            let (bytes, span) = (listed.bytes.clone(), listed.statement.span);
            let count = if contents.is_stored() { (bytes.end - bytes.start).min(MOST_BYTES_SHOWN) } else { 0 };
            let row = contents.row(bytes.start..bytes.start + count, span);
            let row = if bytes.start + count < bytes.end { row.word(Style::Faint, '…') } else { row };
            view.push(with_statement(row, listed));
            contents.add_relocations(view, bytes, span);
        }
    }
}
