//! The vtables of a class, in the `layout` view.

use rcc_source::Names;
use rcc_view::{Row, Style};

use crate::{Adjustment, Callee, Entity, Entry, EntryPoint, GlobalId, Owner, RecordId, Thunk, Tree};

/// A heading and a row for each entry, for each table of the group.
pub fn rows(tree: &Tree, names: &Names, class: RecordId) -> Vec<Row> {
    let (group, span, mut rows) = (tree.vtable(class), tree[class].span, Vec::new());
    let is_before =
        |entry: &Entry| matches!(entry, Entry::CallOffset(..) | Entry::BaseOffset(..) | Entry::OffsetToTop(_));
    let tables = group.entries.chunk_by(|entry, next| is_before(entry) || !is_before(next));
    for (entries, &(offset, base, _)) in tables.zip(&group.address_points) {
        let heading = Row::new(1).at(span).text(Style::Keyword, "vtable");
        let heading = if base == class {
            heading
        } else {
            heading.word(Style::Plain, "for the base").word(Style::Type, tree.type_name(tree[base].ty, names))
        };
        rows.push(heading.because(format!("the pointer at offset {offset} points to its entry 0")));
        let first = -1 - entries.iter().filter(|entry| is_before(entry)).count() as i64;
        let table = Table { tree, names, class };
        rows.extend(
            (first..)
                .zip(entries)
                .map(|(index, &entry)| table.entry(Row::new(2).at(span).column(Style::Value, index), entry)),
        );
    }
    rows
}

struct Table<'a> {
    tree: &'a Tree,
    names: &'a Names,
    class: RecordId,
}

impl Table<'_> {
    fn entry(&self, row: Row, entry: Entry) -> Row {
        let class = |class: RecordId| self.tree.type_name(self.tree[class].ty, self.names);
        let distance = |row: Row, bytes: i64, to: String| {
            row.column(Style::Value, format_args!("{bytes:+}")).because(format!("the distance to {to}"))
        };
        match entry {
            Entry::CallOffset(function, bytes) => {
                let name = self.tree[function].name.map_or("", |name| &self.names[name]);
                distance(row, bytes, format!("the class that overrides `{name}`"))
            }
            Entry::BaseOffset(base, bytes) => distance(row, bytes, format!("the virtual base `{}`", class(base))),
            Entry::OffsetToTop(bytes) => distance(row, bytes, "the start of the whole object".to_owned()),
            Entry::TypeInfo(whole) => {
                row.column(Style::Keyword, "typeid(").text(Style::Type, class(whole)).text(Style::Keyword, ")")
            }
            Entry::Function(Callee { function, entry }) => {
                let is_inherited = self.tree[function].owner != Owner::Class(self.class);
                let remark = (entry == EntryPoint::Deleting).then_some("then frees the memory, for `delete`");
                remark
                    .or(is_inherited.then_some("inherited"))
                    .into_iter()
                    .fold(self.function(row, function), Row::because)
            }
            Entry::Thunk(thunk) => self.function(row, thunk.callee.function).because(work_of(thunk)),
            Entry::Pure(function) => self.function(row, function).because("pure: a call ends the program"),
            Entry::Deleted(function) => self.function(row, function).because("deleted: a call ends the program"),
            Entry::Unused(function) => self.function(row, function).because("left null: no call can come this way"),
        }
    }

    fn function(&self, row: Row, function: GlobalId) -> Row {
        row.column(Style::Name, self.tree.entity_name(Entity::Global(function), self.names))
            .at(self.tree[function].span)
    }
}

fn work_of(Thunk { this, result, .. }: Thunk) -> String {
    let step = |what: &str, Adjustment { fixed, looked_up }: Adjustment| match (fixed, looked_up.map(|place| place / 8))
    {
        (0, None) => None,
        (_, None) => Some(format!("{what} by {fixed:+}")),
        (0, Some(entry)) => Some(format!("{what} by entry {entry}")),
        (_, Some(entry)) => Some(format!("{what} by {fixed:+} and entry {entry}")),
    };
    let steps: Vec<_> = [step("`this`", this), step("the result", result)].into_iter().flatten().collect();
    format!("a thunk moves {}", steps.join(" and "))
}
