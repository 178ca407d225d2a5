//! The `layout` view: where each base and member of a record lies, why there are gaps, and what its vtables hold.

use std::collections::HashMap;
use std::ops::Range;

use rcc_source::{Name, Names};
use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, counted};

use super::byte_map::ByteMap;
use super::parts::{Occupant, occupants};
use crate::{Align, BaseClass, ClassFlags, Field, Layout, Placement, Provenance, Record, RecordId, RecordKind, Tree};

pub static LAYOUT: ViewInfo = ViewInfo {
    name: "layout",
    stage: Stage::Compile,
    shape: Shape::Listing,
    summary: "offsets, padding, bit-field units, bases and vtables",
    when_empty: "The file defines no structure or union.",
};

const SAME_ADDRESS: &str = "two objects of one type may not share an address";

pub fn layout(tree: &Tree, unit: &Unit, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&LAYOUT, unit.id, folding);
    let typedefs = tree.typedefs.iter().rev().map(|(_, it)| it);
    let aliases: HashMap<RecordId, Name> = typedefs.filter_map(|it| Some((tree.record_of(it.ty)?, it.name))).collect();
    for (id, record) in tree.records.iter() {
        let Some(layout) = record.layout.filter(|_| record.identity.provenance != Provenance::Pattern) else {
            continue;
        };
        let is_hidden_builtin = record.span.is_none() && folding == Folding::Folded;
        let has_error = tree[record.fields].iter().any(|&field| tree.is_error(tree[field].ty));
        if is_hidden_builtin || has_error || view.folds(&unit.sources, record.span.start, 0, "type") {
            continue;
        }
        let occupants = occupants(tree, id);
        let map = ByteMap::new(tree, record, layout, &occupants);
        let table = RecordTable { tree, names: &unit.names, record, layout, occupants, map };
        let vtables = if tree.is_dynamic(id) { super::vtable::rows(tree, &unit.names, id) } else { Vec::new() };
        view.push(table.heading(aliases.get(&id).copied()));
        for row in table.members().into_iter().chain(table.map.iter().flat_map(ByteMap::rows)).chain(vtables) {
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
    occupants: Vec<(Occupant, Range<u128>)>,
    map: Option<ByteMap>,
}

impl RecordTable<'_> {
    fn heading(&self, alias: Option<Name>) -> Row {
        let flags = self.record.class.flags;
        let keyword = if flags.contains(ClassFlags::HAS_CLASS_KEY) { "class" } else { self.record.kind.keyword() };
        let row = Row::new(0).role(Role::Heading).word(Style::Keyword, keyword);
        let row = match (self.record.tag, alias) {
            (tag, _)
                if self.tree.language == rcc_dialect::Language::Cxx
                    && (tag.is_some() || flags.contains(ClassFlags::CLOSURE)) =>
            {
                row.word(Style::Name, self.tree.type_name(self.record.ty, self.names))
            }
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
        for (index, (occupant, bits)) in self.occupants.iter().enumerate() {
            let row = self.occupant(index, *occupant, bits);
            if bits.start > free {
                let (reason, span) = match *occupant {
                    Occupant::Member(field) => (self.why_moved(&self.tree[field]), self.tree[field].span),
                    Occupant::Base(base) => (self.why_base_moved(base), self.record.span),
                    Occupant::VtablePointer => unreachable!("it comes first"),
                };
                rows.push(self.padding(free, bits.start).because(reason).at(span));
            }
            rows.push(row);
            free = free.max(bits.end);
        }
        let end = 8 * u128::from(self.layout.size);
        if end > free {
            let reason = match self.layout.align.bytes() {
                _ if self.record.class.flags.contains(ClassFlags::EMPTY) => {
                    "even an empty object needs an address of its own".to_owned()
                }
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

    fn occupant(&self, index: usize, occupant: Occupant, bits: &Range<u128>) -> Row {
        let size = bits.end - bits.start;
        let (start, size) = match occupant {
            Occupant::Member(field) if self.tree[field].bits.is_some() => {
                (format!("{}.{}", bits.start / 8, bits.start % 8), counted(size, "bit"))
            }
            _ => ((bits.start / 8).to_string(), amount(size)),
        };
        let key = self.map.as_ref().map_or(String::new(), |_| ByteMap::key(index).to_string());
        let row = Row::new(1)
            .at(self.record.span)
            .column(Style::Value, start)
            .column(Style::Value, size)
            .column(Style::Label, key);
        let typed = |row: Row, ty| row.column(Style::Type, self.tree.type_name(ty, self.names));
        match occupant {
            Occupant::VtablePointer => row.column(Style::Keyword, "vtable pointer").column(Style::Faint, "(hidden)"),
            Occupant::Base(base) => {
                let row = typed(
                    row.column(Style::Keyword, if base.is_virtual { "virtual base" } else { "base" }),
                    self.tree[base.class].ty,
                );
                self.base_remark(base).into_iter().fold(row, Row::because)
            }
            Occupant::Member(field) => {
                let field = &self.tree[field];
                let row =
                    typed(row.column(Style::Name, field.name.map_or("<unnamed>", |name| &self.names[name])), field.ty);
                self.remark(field).into_iter().fold(row.at(field.span), Row::because)
            }
        }
    }

    fn base_remark(&self, base: BaseClass) -> Option<&'static str> {
        let (tree, class) = (self.tree, base.class);
        Some(match () {
            () if self.record.class.layout.primary == Some(base) => "the primary base: its vtable pointer serves both",
            () if tree.class_is(class, ClassFlags::EMPTY) => "an empty base takes no room",
            () if base.is_virtual => "shared, so it is found through the vtable",
            () if tree.class_is(class, ClassFlags::HAS_VIRTUAL_BASE) => "without its virtual bases",
            () if tree.layout_as_base(class).size < tree.size(tree[class].ty) => "without its padding at the end",
            () => return None,
        })
    }

    fn why_base_moved(&self, base: BaseClass) -> String {
        match self.tree.layout_as_base(base.class).align.bytes() {
            1 => SAME_ADDRESS.to_owned(),
            align => format!("the base must start at a multiple of {align}"),
        }
    }

    fn remark(&self, field: &Field) -> Option<String> {
        let (size, natural) = (self.tree.size(field.ty), self.tree.align(field.ty).bytes());
        let unit = field.offset - field.offset % natural;
        Some(match field.bits {
            Some(bits) if bits.width == 0 => "takes no room, but closes the unit".to_owned(),
            Some(bits) if field.offset + u64::from(bits.bytes()) > unit + size => "packed across two units".to_owned(),
            Some(_) => format!("in the {size}-byte unit at offset {unit}"),
            None if field.may_overlap => "`no_unique_address`: others may use its padding".to_owned(),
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
            _ if self.tree.record_of(field.ty).is_some() && self.tree.language == rcc_dialect::Language::Cxx => {
                SAME_ADDRESS.to_owned()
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
