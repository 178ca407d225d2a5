//! The `symbols` view: the symbol table in the columns of `objdump -t`.

use object::{Object, ObjectSection, ObjectSymbol, SymbolKind, SymbolSection};
use rcc_codegen::Referent;
use rcc_demangle::Piece;
use rcc_ir::SymbolId;
use rcc_source::{Span, Table};
use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Style, ViewBuilder};

use super::Subject;
use super::object::{Elf, symbol_name};
use crate::Origins;

impl Subject<'_> {
    pub(super) fn symbols(&self, view: &mut ViewBuilder, file: &Elf, origins: &Origins) {
        let first_uses = self.first_uses();
        let mention = |name: &str| self.module.find(name).map(|id| first_uses[id].unwrap_or(self.module[id].span));
        table(view, file, origins, self.unit, mention);
    }

    /// An undefined symbol is in the table because of its uses, and not of its declaration.
    fn first_uses(&self) -> Table<SymbolId, Option<Span>> {
        let mut uses: Table<SymbolId, _> = vec![None; self.module.symbols().len()].into();
        for field in self.functions.iter().flat_map(|code| &code.relocations) {
            if let Referent::Symbol(id) = field.referent {
                uses[id].get_or_insert(field.span);
            }
        }
        uses
    }
}

/// `mention` gives the source of a symbol that lies in no section.
pub(super) fn table(
    view: &mut ViewBuilder,
    file: &Elf,
    origins: &Origins,
    unit: &Unit,
    mention: impl Fn(&str) -> Option<Span>,
) {
    let titles = ["value", "flags", "section", "size", "name"];
    view.push(titles.into_iter().fold(Row::new(0).role(Role::Legend), |row, title| row.column(Style::Faint, title)));
    for symbol in file.symbols() {
        let name = symbol_name(file, &symbol);
        let span = match symbol.section() {
            // A section that holds one function or variable comes from there.
            _ if matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section) && name.matches('.').count() < 2 => {
                None
            }
            SymbolSection::Section(index) => origins.span_at(index.0, symbol.address()),
            _ => mention(name),
        };
        let span = span.unwrap_or(Span::NONE);
        if !symbol.is_undefined() && view.folds(&unit.sources, span.start, 0, "symbol") {
            continue;
        }
        let (section, style) = match symbol.section() {
            SymbolSection::Section(index) => {
                (file.section_by_index(index).and_then(|it| it.name()).unwrap_or_default(), Style::Label)
            }
            SymbolSection::Undefined => ("*UND*", Style::Bad),
            SymbolSection::Common => ("*COM*", Style::Label),
            _ => ("*ABS*", Style::Faint),
        };
        let row = Row::new(0)
            .at(span)
            .column(Style::Value, format_args!("{:08x}", symbol.address()))
            .column(Style::Keyword, flags(&symbol));
        let row = row
            .column(style, section)
            .column(Style::Value, format_args!("{:08x}", symbol.size()))
            .column(Style::Name, name);
        view.push(row.because(meaning(&symbol)));
        explain_mangling(view, name, span);
    }
}

/// What a C++ name stands for, and each of its codes. The library's long names are not taken apart unasked.
fn explain_mangling(view: &mut ViewBuilder, name: &str, span: Span) {
    let Some(declared) = rcc_demangle::demangled(name) else { return };
    let is_folded = view.folding() == Folding::Folded && declared.contains("std::");
    view.push(Row::new(1).at(span).text(Style::Type, declared));
    if !is_folded {
        for Piece { text, meaning } in rcc_demangle::pieces(name) {
            view.push(Row::new(2).at(span).column(Style::Name, text).column(Style::Faint, meaning));
        }
    }
}

/// The binding (local, global, weak) and the type (file, section, function, object).
fn flags<'a>(symbol: &impl ObjectSymbol<'a>) -> String {
    let binding = match () {
        () if symbol.is_weak() => "w",
        () if symbol.is_undefined() => "",
        () if symbol.is_local() => "l",
        () => "g",
    };
    let kind = match symbol.kind() {
        SymbolKind::File => "df",
        SymbolKind::Section => "d",
        SymbolKind::Text => "F",
        SymbolKind::Data => "O",
        _ => "",
    };
    format!("{binding} {kind}").trim_end().to_owned()
}

fn meaning<'a>(symbol: &impl ObjectSymbol<'a>) -> &'static str {
    match symbol.kind() {
        SymbolKind::File => "the source file",
        SymbolKind::Section => "relocations name what has no symbol by this",
        _ if symbol.is_undefined() && symbol.is_weak() => "null if the linker finds no definition",
        _ if symbol.is_undefined() => "the linker must find it elsewhere",
        _ if symbol.is_common() => "the linker merges it with others of its name",
        _ if symbol.is_local() => "`static`: other units cannot see it",
        _ if symbol.is_weak() => "another unit's definition may replace it",
        _ if symbol.scope() == object::SymbolScope::Linkage => {
            "hidden: other units may use it, but not other libraries"
        }
        _ => "other units may use it",
    }
}
