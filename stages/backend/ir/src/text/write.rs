//! A whole unit as a `.ir` file: its functions as the `ir` view has them, with the details that the view leaves out,
//! and its symbols and data.

use std::fmt::{Display, Write};

use rcc_source::{Id, Names};
use rcc_view::{Row, counted};

use super::{BINDINGS, INLININGS, PURITIES, Printer, VISIBILITIES, quoted, spelled, spelling};
use crate::{Data, Definition, Function, Module, Mutability, Op, Symbol, SymbolId, SymbolKind, Target};

const BYTES_A_LINE: usize = 32;

pub fn write(module: &Module, functions: &[Function], names: &Names) -> String {
    let mut writer = Writer { text: String::new(), module };
    let mut has_body = vec![false; module.symbols().len()];
    functions.iter().for_each(|function| has_body[function.symbol.index()] = true);
    module.symbols().ids().filter(|id| !has_body[id.index()]).for_each(|id| writer.symbol(id));
    module.assembly.iter().for_each(|(text, _)| writer.line(format_args!("assembly {}", quoted(text.as_bytes()))));
    for (kind, hooks) in [("constructor", &module.constructors), ("destructor", &module.destructors)] {
        for hook in hooks {
            let priority = hook.priority.map_or(String::new(), |priority| format!(" {priority}"));
            writer.line(format_args!("{kind} @{}{priority}", spelled(module[hook.function].name())));
        }
    }
    functions.iter().for_each(|function| writer.function(function, names));
    writer.text
}

struct Writer<'a> {
    text: String,
    module: &'a Module,
}

fn flat(row: Row) -> String {
    row.joined().trim_end().into()
}

impl Writer<'_> {
    fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    fn attributes(&self, id: SymbolId) -> String {
        let Symbol { kind, binding, visibility, inlining, align, ref section, ref group, ref definition, .. } =
            self.module[id];
        let is_used = self.module[id].is_pinned || self.module.named_in_assembly.contains(&id);
        let is_data = matches!(definition, Definition::Data(_) | Definition::Common { .. });
        let words = [
            spelling(BINDINGS, binding),
            spelling(VISIBILITIES, visibility),
            spelling(INLININGS, inlining),
            spelling(PURITIES, self.module[id].purity),
            is_used.then_some("used"),
            (kind == SymbolKind::Object && !is_data).then_some("object"),
            (kind == SymbolKind::ThreadLocal).then_some("thread-local"),
            matches!(definition, Definition::Data(Data { mutability: Mutability::ReadOnly, .. })).then_some("constant"),
            matches!(definition, Definition::Common { .. }).then_some("common"),
        ];
        let named =
            |word, name: &Option<Box<str>>| name.as_ref().map(|name| format!("{word} {}", quoted(name.as_bytes())));
        let valued = [(align > 1).then(|| format!("align {align}")), named("section", section), named("group", group)];
        valued
            .into_iter()
            .flatten()
            .chain(words.into_iter().flatten().map(String::from))
            .map(|it| format!(", {it}"))
            .collect()
    }

    fn symbol(&mut self, id: SymbolId) {
        let (symbol, attributes) = (&self.module[id], self.attributes(id));
        let name = spelled(symbol.name());
        match &symbol.definition {
            Definition::External | Definition::Code if attributes.is_empty() || symbol.binding.is_local() => {}
            Definition::External | Definition::Code => self.line(format_args!("declare @{name}{attributes}")),
            Definition::Alias(target) => {
                self.line(format_args!("alias @{name} = @{}{attributes}", spelled(self.module[*target].name())))
            }
            Definition::Assembly(text) => self.line(format_args!("assembly @{name} {}", quoted(text.as_bytes()))),
            Definition::Data(Data { size, .. }) | Definition::Common { size } => {
                self.line(format_args!("object @{name}: {}{attributes}", counted(size, "byte")))
            }
        }
        if let Definition::Data(data) = &symbol.definition {
            self.contents(data);
        }
    }

    fn contents(&mut self, data: &Data) {
        let end = data.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        data.bytes[..end].chunks(BYTES_A_LINE).for_each(|bytes| self.line(format_args!("  bytes {}", quoted(bytes))));
        let mut relocations = data.relocations.clone();
        relocations.sort_unstable_by_key(|relocation| relocation.offset);
        for relocation in relocations {
            let (symbol, block) = match relocation.target {
                Target::Symbol(symbol) => (symbol, String::new()),
                Target::Block { function, block } => (function, format!(" &&b{}", block.index())),
            };
            let addend = if relocation.addend == 0 { String::new() } else { format!("{:+}", relocation.addend) };
            self.line(
                format_args!(
                    "  address at {}: @{}{block} {addend}",
                    relocation.offset,
                    spelled(self.module[symbol].name())
                )
                .to_string()
                .trim_end(),
            );
        }
    }

    fn function(&mut self, f: &Function, names: &Names) {
        let printer = Printer { is_exact: true, ..Printer::new(f, self.module, names) };
        let own = [
            (self.module[f.symbol].definition == Definition::External, "only to inline"),
            (f.calls_returns_twice, "calls setjmp"),
        ];
        let own = own.into_iter().chain(crate::Protector::WORDS.map(|(level, words)| (level == f.protector, words)));
        let own: String = own.filter(|&(holds, _)| holds).map(|(_, words)| format!(", {words}")).collect();
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.line(format_args!(
            "{gap}function {}{}{own}",
            flat(printer.signature(Row::new(0))),
            self.attributes(f.symbol)
        ));
        f.slots.ids().for_each(|slot| self.line(format_args!("  {}", flat(printer.slot(Row::new(0), slot)))));
        for &block in &f.layout {
            let taken = if f.indirect_targets.contains(&block) { ", address taken" } else { "" };
            self.line(format_args!("  {}{taken}", flat(printer.label(Row::new(0), block))));
            for &value in f.insts_of(block).iter().filter(|&&value| f[value].op != Op::Parameter) {
                self.line(format_args!("    {}", flat(printer.instruction(Row::new(0), value))));
            }
            self.line(format_args!("    {}", flat(printer.terminator(Row::new(0), block))));
        }
    }
}
