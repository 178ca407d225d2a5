//! The `chars` view.

use rcc_source::{File, FileId, SourceMap, UnitId};
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, hex_bytes};

use crate::trigraph::TRIGRAPHS;
use crate::{Charset, Decoding};

pub static CHARS: ViewInfo = ViewInfo {
    name: "chars",
    stage: Stage::Charset,
    shape: Shape::Listing,
    summary: "the encoding, byte-order mark and line ends, and each character outside ASCII",
    when_empty: "No file was read.",
};

pub static VIEWS: &[&ViewInfo] = &[&CHARS];

pub fn chars_view(files: &[(FileId, &Decoding)], sources: &SourceMap, unit: UnitId, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&CHARS, unit, folding);
    for &(file, decoding) in files {
        let file = &sources[file];
        if !view.folds(sources, file.start, 0, "file") {
            view.push(Row::new(0).role(Role::Heading).text(Style::Name, &file.name).at(file.start.span()));
            for row in facts(file, decoding).into_iter().chain(characters(file, decoding)) {
                view.push(row);
            }
        }
    }
    view.finish()
}

fn facts(file: &File, decoding: &Decoding) -> Vec<Row> {
    let fact =
        |name, value: &str| Row::new(1).column(Style::Faint, name).column(Style::Value, value).at(file.start.span());
    let (text, ends) = (file.text.physical(), decoding.line_ends);
    let encoding = match fact("encoding", decoding.charset.name()) {
        row if decoding.has_byte_order_mark => row.because("a byte-order mark says so, and is dropped"),
        row if decoding.charset != Charset::default() => row.because("-finput-charset says so"),
        row if text.is_ascii() => row.because("every character is ASCII"),
        row => row,
    };
    let lf = text.matches('\n').count().saturating_sub(ends.crlf + ends.cr);
    let kinds = [(lf, "LF"), (ends.crlf, "CRLF"), (ends.cr, "CR")].into_iter().filter(|&(count, _)| count > 0);
    let counts: Vec<String> = kinds.map(|(count, name)| format!("{count} {name}")).collect();
    let line_ends = match fact("line ends", &counts.join(", ")) {
        _ if counts.is_empty() => fact("line ends", "none"),
        row if ends.crlf + ends.cr > 0 => row.because("each becomes one newline"),
        row => row,
    };
    let ctrl_z =
        decoding.ends_in_ctrl_z.then(|| fact("last byte", "ctrl-Z").because("DOS's end-of-file mark is dropped"));
    [encoding, line_ends].into_iter().chain(ctrl_z).collect()
}

/// A row for each character that is not plain ASCII in the file.
fn characters<'a>(file: &'a File, decoding: &'a Decoding) -> impl Iterator<Item = Row> + 'a {
    file.text.physical().char_indices().filter_map(|(offset, character)| {
        let is_trigraph = decoding.trigraphs.binary_search(&offset).is_ok();
        if character.is_ascii() && !is_trigraph {
            return None;
        }
        let span = file.span_of_physical(offset..offset + character.len_utf8());
        let row = Row::new(1).column(Style::Faint, format!("line {}", file.text.line_at(offset))).at(span);
        Some(match TRIGRAPHS.iter().find(|&&(_, meaning)| meaning == character) {
            Some((last, _)) => {
                row.column(Style::Value, format!("??{last}")).because(format!("a trigraph for {character}"))
            }
            None if character == char::REPLACEMENT_CHARACTER && decoding.has_invalid_bytes => {
                row.column(Style::Bad, character).because(format!("these bytes are not {}", decoding.charset.name()))
            }
            None => row
                .column(Style::Value, character)
                .column(Style::Value, bytes_of(character, decoding.charset))
                .column(Style::Name, universal_name(character)),
        })
    })
}

fn bytes_of(character: char, Charset { encoding, .. }: Charset) -> String {
    let text = character.to_string();
    let bytes: Vec<u8> = match encoding.name() {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&text).0.into_owned(),
    };
    hex_bytes(&bytes)
}

/// C17 6.4.3
fn universal_name(character: char) -> String {
    match u32::from(character) {
        short @ ..=0xffff => format!("\\u{short:04x}"),
        long => format!("\\U{long:08x}"),
    }
}
