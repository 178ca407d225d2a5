//! The symbols of a `.ir` file, and their data.

use std::collections::{HashMap, HashSet};

use super::node::Node;
use super::{Read, Rule};
use crate::text::{BINDINGS, INLININGS, PURITIES, VISIBILITIES, meaning};
use crate::{
    Binding, BlockNumber, Data, Definition, Hook, Module, Mutability, Relocation, Symbol, SymbolId, SymbolKind, Target,
};

/// The blocks whose address is taken, by their function and their name.
pub(super) type Labels<'a> = HashMap<(SymbolId, &'a str), BlockNumber>;

/// A symbol that the file only mentions is taken for a function of another unit.
pub(super) fn mentioned(module: &mut Module, symbol: &Node) -> Read<SymbolId> {
    Ok(module.declare(&symbol.name()?, SymbolKind::Function))
}

/// Settles all about each symbol but the addresses in its data.
pub(super) fn declare_all(module: &mut Module, items: &[Node]) -> Read<()> {
    let mut declared = HashSet::new();
    for item in items {
        let named = if item.rule() == Rule::function { Some(item.clone()) } else { item.find(Rule::symbol) };
        match (item.rule(), named) {
            (Rule::hook, Some(named)) => add_hook(module, item, &named)?,
            (_, Some(named)) => {
                let (id, name) = (mentioned(module, &named)?, named.part(Rule::name));
                if !declared.insert(id) {
                    return Err(name.error(format!("`{}` is defined twice", name.text())));
                }
                (module[id].span, module[id].definition) = (name.span(), definition(module, item)?);
                module[id].kind = if item.rule() == Rule::object { SymbolKind::Object } else { SymbolKind::Function };
                describe(&mut module[id], item)?;
            }
            (Rule::assembly, None) => module.assembly.push((item.string()?, item.span())),
            _ => {}
        }
    }
    Ok(())
}

fn add_hook(module: &mut Module, item: &Node, named: &Node) -> Read<()> {
    let priority = item.find(Rule::number).map(|number| number.number()).transpose()?;
    let hook = Hook { function: mentioned(module, named)?, priority };
    if item.part(Rule::hook_kind).text() == "constructor" { &mut module.constructors } else { &mut module.destructors }
        .push(hook);
    Ok(())
}

fn definition(module: &mut Module, item: &Node) -> Read<Definition> {
    Ok(match item.rule() {
        Rule::function => Definition::Code,
        Rule::alias => Definition::Alias(mentioned(module, &item.parts::<2>(Rule::symbol)[1])?),
        Rule::assembly => Definition::Assembly(item.string()?.into()),
        Rule::object => {
            let (size, bytes) =
                (item.size()?, item.all(Rule::contents).map(|line| line.bytes()).collect::<Read<Vec<_>>>()?.concat());
            if bytes.len() as u64 > size {
                return Err(item.part(Rule::bytes).error(format!("the contents take {} bytes", bytes.len())));
            }
            Definition::Data(Data { size, bytes, relocations: Vec::new(), mutability: Mutability::Writable })
        }
        _ => Definition::External,
    })
}

fn describe(symbol: &mut Symbol, item: &Node) -> Read<()> {
    if item.rule() == Rule::assembly {
        symbol.binding = Binding::Private;
        return Ok(());
    }
    for (words, attribute) in item.attributes() {
        match (words, &mut symbol.definition) {
            _ if let Some(binding) = meaning(BINDINGS, words) => symbol.binding = binding,
            _ if let Some(visibility) = meaning(VISIBILITIES, words) => symbol.visibility = visibility,
            _ if let Some(inlining) = meaning(INLININGS, words) => symbol.inlining = inlining,
            _ if let Some(purity) = meaning(PURITIES, words) => symbol.purity = purity,
            ("align", _) => symbol.align = attribute.alignment()?,
            ("section", _) => symbol.section = Some(attribute.quoted_name()?.into()),
            ("group", _) => symbol.group = Some(attribute.quoted_name()?.into()),
            ("used", _) => symbol.is_pinned = true,
            ("object", _) if item.rule() != Rule::function => symbol.kind = SymbolKind::Object,
            ("thread-local", _) if item.rule() != Rule::function => symbol.kind = SymbolKind::ThreadLocal,
            ("constant", Definition::Data(data)) => data.mutability = Mutability::ReadOnly,
            ("common", Definition::Data(data)) if data.bytes.is_empty() => {
                symbol.definition = Definition::Common { size: data.size }
            }
            ("only to inline", Definition::Code) => symbol.definition = Definition::External,
            ("calls setjmp", _) if item.rule() == Rule::function => {}
            (words, _) if item.rule() == Rule::function && crate::Protector::WORDS.iter().any(|it| it.1 == words) => {}
            _ => return Err(attribute.unknown_attribute()),
        }
    }
    match (&symbol.definition, symbol.binding) {
        (Definition::External, Binding::Private | Binding::Local) => {
            Err(super::BAD_IR.at(symbol.span, "no other unit can define what is local to this one"))
        }
        _ => Ok(()),
    }
}

pub(super) fn fill_all(module: &mut Module, items: &[Node], labels: &Labels) -> Read<()> {
    for item in items.iter().filter(|item| matches!(item.rule(), Rule::object | Rule::alias)) {
        let (id, mut end) = (mentioned(module, &item.part(Rule::symbol))?, 0);
        let target =
            |&id: &SymbolId| if let Definition::Alias(target) = module[id].definition { Some(target) } else { None };
        let original = std::iter::successors(Some(id), target).take(module.symbols().len() + 1).last().unwrap_or(id);
        if item.rule() == Rule::alias && !matches!(module[original].definition, Definition::Code | Definition::Data(_))
        {
            return Err(item.error("an alias must lead to a function or an object that this file defines"));
        }
        for line in item.all(Rule::address) {
            let relocation = relocation(module, &line, labels)?;
            match &mut module[id].definition {
                Definition::Data(data)
                    if relocation.offset >= end && relocation.offset.saturating_add(8) <= data.size =>
                {
                    data.relocations.push(relocation)
                }
                _ => return Err(line.error("each address takes 8 bytes of its object, after those of the one before")),
            }
            end = relocation.offset + 8;
        }
    }
    Ok(())
}

fn relocation(module: &mut Module, line: &Node, labels: &Labels) -> Read<Relocation> {
    let symbol = mentioned(module, &line.part(Rule::symbol))?;
    let target = match line.find(Rule::block_address).map(|address| address.part(Rule::label)) {
        None => Target::Symbol(symbol),
        Some(label) => {
            let block = labels.get(&(symbol, label.text())).filter(|_| module[symbol].definition == Definition::Code);
            let block = block.ok_or_else(|| label.error("that function has no such block marked `address taken`"))?;
            Target::Block { function: symbol, block: *block }
        }
    };
    Ok(Relocation { offset: line.part(Rule::number).number()?, target, addend: line.offset()? })
}
