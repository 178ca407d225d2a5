//! The `layout` view: where each member of a structure or union lies, and why there are gaps.

use std::collections::HashMap;

use rcc_source::{Name, Names};
use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, counted};

use super::byte_map::ByteMap;
use crate::{Align, Field, Layout, Placement, Record, RecordId, RecordKind, Tree};

pub static LAYOUT: ViewInfo = ViewInfo {
    name: "layout",
    stage: Stage::Compile,
    shape: Shape::Listing,
    summary: "offsets, padding and bit-field units of structures and unions",
    when_empty: "The file defines no structure or union.",
};

pub fn layout(tree: &Tree, unit: &Unit, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&LAYOUT, unit.id, folding);
    let typedefs = tree.typedefs.rows().iter().rev();
    let aliases: HashMap<RecordId, Name> = typedefs.filter_map(|it| Some((tree.record_of(it.ty)?, it.name))).collect();
    for (id, record) in tree.records.iter() {
        let Some(layout) = record.layout else { continue };
        let is_hidden_builtin = record.span.is_none() && folding == Folding::Folded;
        let has_error = tree[record.fields].iter().any(|&field| tree.is_error(tree[field].ty));
        if is_hidden_builtin || has_error || view.folds(&unit.sources, record.span.start, 0, "type") {
            continue;
        }
        let table = RecordTable { tree, names: &unit.names, record, layout, map: ByteMap::new(tree, record, layout) };
        view.push(table.heading(aliases.get(&id).copied()));
        for row in table.members().into_iter().chain(table.map.iter().flat_map(ByteMap::rows)) {
            view.push(row);
        }
    }
    super::finish(view, unit, "No structure or union was defined before the error.")
}

/// The rows for one record. Places and sizes are counted in bits.
struct RecordTable<'a> {
    tree: &'a Tree,
    names: &'a Names,
    record: &'a Record,
    layout: Layout,
    map: Option<ByteMap>,
}

impl RecordTable<'_> {
    fn heading(&self, alias: Option<Name>) -> Row {
        let row = Row::new(0).role(Role::Heading).word(Style::Keyword, self.record.kind.keyword());
        let row = match (self.record.tag, alias) {
            (Some(tag), _) => row.word(Style::Name, &self.names[tag]),
            (None, Some(alias)) => row.word(Style::Faint, "{…}").word(Style::Name, &self.names[alias]),
            (None, None) => row.word(Style::Faint, "<unnamed>"),
        };
        let (size, align) = (amount(8 * u128::from(self.layout.size)), self.layout.align.bytes());
        row.text(Style::Plain, format!(": {size}, aligned to {align}")).at(self.record.span)
    }

    fn members(&self) -> Vec<Row> {
        let has_bit_fields = self.tree[self.record.fields].iter().any(|&field| self.tree[field].bits.is_some());
        let titles = [if has_bit_fields { "byte.bit" } else { "offset" }, "size", "", "member", "type"];
        let titles = titles.iter().fold(Row::new(1).role(Role::Legend), |row, title| row.column(Style::Faint, title));
        let mut rows = vec![titles.at(self.record.span)];
        let mut free = 0;
        for (index, &field) in self.tree[self.record.fields].iter().enumerate() {
            let field = &self.tree[field];
            let bits = self.tree.bits_taken(field);
            if bits.start > free {
                rows.push(self.padding(free, bits.start).because(self.why_moved(field)).at(field.span));
            }
            rows.push(self.member(index, field));
            free = free.max(bits.end);
        }
        let end = 8 * u128::from(self.layout.size);
        if end > free {
            let reason = match self.layout.align.bytes() {
                1 => "the size is a whole number of bytes".to_owned(),
                align => format!("the size is a multiple of {align}, so that arrays stay aligned"),
            };
            rows.push(self.padding(free, end).because(reason).at(self.record.span));
        }
        rows
    }

    fn padding(&self, start: u128, end: u128) -> Row {
        let key = if self.map.is_some() { ByteMap::PADDING.to_string() } else { String::new() };
        let row = Row::new(1).column(Style::Faint, place(start, end - start)).column(Style::Faint, amount(end - start));
        row.column(Style::Faint, key).column(Style::Bad, "padding").column(Style::Faint, "(none)")
    }

    fn member(&self, index: usize, field: &Field) -> Row {
        let bits = self.tree.bits_taken(field);
        let size = bits.end - bits.start;
        let (start, size) = match field.bits {
            Some(bits) => (format!("{}.{}", field.offset, bits.shift), counted(size, "bit")),
            None => (field.offset.to_string(), amount(size)),
        };
        let key = self.map.as_ref().map_or(String::new(), |_| ByteMap::key(index).to_string());
        let row = Row::new(1).column(Style::Value, start).column(Style::Value, size).column(Style::Label, key);
        let name = field.name.map_or("<unnamed>", |name| &self.names[name]);
        let row = row.column(Style::Name, name).column(Style::Type, self.tree.type_name(field.ty, self.names));
        self.remark(field).into_iter().fold(row.at(field.span), Row::because)
    }

    fn remark(&self, field: &Field) -> Option<String> {
        let (size, natural) = (self.tree.size(field.ty), self.tree.align(field.ty).bytes());
        let unit = field.offset - field.offset % natural;
        Some(match field.bits {
            Some(bits) if bits.width == 0 => "takes no room, but closes the unit".to_owned(),
            Some(bits) if field.offset + u64::from(bits.bytes()) > unit + size => "packed across two units".to_owned(),
            Some(_) => format!("in the {size}-byte unit at offset {unit}"),
            None if !self.tree.is_complete(field.ty) => "a flexible array member adds nothing to the size".to_owned(),
            None if field.offset != unit => format!("packed, although its type is aligned to {natural}"),
            None if self.record.kind == RecordKind::Union && field.offset + size == self.layout.size => {
                "fills the union".to_owned()
            }
            None => return None,
        })
    }

    /// Why `field` has a gap before it.
    fn why_moved(&self, field: &Field) -> String {
        let name = field.name.map_or("the next member".to_owned(), |name| format!("`{}`", &self.names[name]));
        match field.placement {
            Placement::ClosesUnit(_) => "the rest of the unit is skipped".to_owned(),
            Placement::NextUnit(_) => format!("{name} would straddle two {}-byte units", self.tree.size(field.ty)),
            Placement::Aligned(align) if align > Align::BYTE => {
                format!("{name} must start at a multiple of {}", align.bytes())
            }
            _ => format!("{name} must start on a whole byte"),
        }
    }
}

/// The start of `size` bits, with the bit in its byte where that matters.
fn place(start: u128, size: u128) -> String {
    if (start | size).is_multiple_of(8) { (start / 8).to_string() } else { format!("{}.{}", start / 8, start % 8) }
}

fn amount(bits: u128) -> String {
    if bits.is_multiple_of(8) { counted(bits / 8, "byte") } else { counted(bits, "bit") }
}
