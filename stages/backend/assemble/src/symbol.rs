//! Names, and what the text has said about each.

use std::ops::{Index, IndexMut};

use hashbrown::HashMap;
use object::elf;
use rcc_source::{Span, Table};

use crate::Outcome;
use crate::expression::Expr;
use crate::section::Position;

rcc_source::id! {
    pub struct SymbolId;
}

#[derive(Clone)]
pub enum Meaning {
    Undefined,
    Label(Position),
    /// `.set`
    Equal(Expr),
    Common {
        size: u64,
        align: u64,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Local if it is defined, and otherwise global.
    Unstated,
    Local,
    Global,
    Weak,
    Unique,
}

#[derive(Clone)]
pub struct Symbol {
    pub name: Box<str>,
    pub meaning: Meaning,
    pub binding: Binding,
    pub visibility: elf::SymbolVisibility,
    pub kind: elf::SymbolType,
    pub size: Option<Expr>,
    /// How often it is named, other than as the target of `.weakref`.
    pub direct_uses: u32,
    /// The definition, or else the first mention.
    pub span: Span,
}

impl Symbol {
    /// Whether other files can refer to it.
    pub fn is_visible(&self) -> bool {
        !matches!(self.binding, Binding::Unstated | Binding::Local)
    }

    /// Whether it stays out of the symbol table unless a relocation needs it.
    pub fn is_temporary(&self) -> bool {
        (self.name.is_empty() || self.name.starts_with(".L")) && !self.is_visible()
    }
}

#[derive(Default)]
pub struct Symbols {
    pub table: Table<SymbolId, Symbol>,
    /// How often a symbol has been asked for.
    pub mentions: u64,
    /// What `.symver` has said.
    pub versions: Vec<(SymbolId, String)>,
    pub weakly_referred: Vec<SymbolId>,
    by_name: HashMap<Box<str>, SymbolId>,
    /// For a label that is a number: its latest definition, and the next one if something has referred to that.
    numbered: HashMap<u64, [Option<SymbolId>; 2]>,
}

impl Symbols {
    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.by_name.get(name).copied()
    }

    pub fn named(&mut self, name: &str, span: Span) -> SymbolId {
        self.mentions += 1;
        let id = self.find(name).unwrap_or_else(|| self.add(name, span));
        self.table[id].direct_uses += 1;
        id
    }

    /// What only `.weakref` names, and this file does not define, is weak.
    pub fn apply_weak_references(&mut self) {
        for &target in &self.weakly_referred {
            let symbol = &mut self.table[target];
            if symbol.direct_uses == 0 && matches!(symbol.meaning, Meaning::Undefined) {
                symbol.binding = Binding::Weak;
            }
        }
    }

    fn add(&mut self, name: &str, span: Span) -> SymbolId {
        let id = self.anonymous(Meaning::Undefined, span);
        self.table[id].name = name.into();
        self.by_name.insert(name.into(), id);
        id
    }

    pub fn anonymous(&mut self, meaning: Meaning, span: Span) -> SymbolId {
        self.mentions += 1;
        let (binding, visibility, kind) = (Binding::Unstated, elf::STV_DEFAULT, elf::STT_NOTYPE);
        self.table.push(Symbol {
            name: "".into(),
            meaning,
            binding,
            visibility,
            kind,
            size: None,
            direct_uses: 0,
            span,
        })
    }

    pub fn define(&mut self, id: SymbolId, meaning: Meaning, span: Span) -> Outcome {
        let symbol = &mut self.table[id];
        if !matches!(symbol.meaning, Meaning::Undefined) {
            return Err(format!("`{}` is already defined", symbol.name));
        }
        (symbol.meaning, symbol.span) = (meaning, span);
        Ok(())
    }

    /// `.set` may give a name a new value. What has referred to the old one keeps it.
    pub fn assign(&mut self, name: &str, value: Expr, span: Span) -> Outcome {
        let mut id = self.named(name, span);
        if matches!(self[id].meaning, Meaning::Equal(_)) {
            let binding = std::mem::replace(&mut self[id].binding, Binding::Local);
            self[id].name = "".into();
            id = self.add(name, span);
            self[id].binding = binding;
        }
        self.define(id, Meaning::Equal(value), span)
    }

    /// A versioned name is another name for a definition, or else takes the place of a reference.
    pub fn apply_versions(&mut self) {
        for (id, name) in std::mem::take(&mut self.versions) {
            if matches!(self[id].meaning, Meaning::Undefined) {
                self[id].name = name.replace("@@@", "@").into();
            } else {
                let (name, meaning) = (name.replace("@@@", "@@").into(), Meaning::Equal(Expr::of(id)));
                self.table.push(Symbol { name, meaning, ..self[id].clone() });
            }
        }
    }

    /// `1:`
    pub fn define_numbered(&mut self, number: u64, span: Span) -> SymbolId {
        let [_, awaited] = self.numbered.get(&number).copied().unwrap_or_default();
        let id = awaited.unwrap_or_else(|| self.anonymous(Meaning::Undefined, span));
        self.numbered.insert(number, [Some(id), None]);
        id
    }

    /// `1b` or `1f`
    pub fn numbered(&mut self, reference: &str, span: Span) -> Outcome<SymbolId> {
        self.mentions += 1;
        let (digits, direction) = reference.split_at(reference.len() - 1);
        let number = digits.parse().map_err(|_| format!("`{digits}` is too large for a label"))?;
        let [latest, awaited] = self.numbered.get(&number).copied().unwrap_or_default();
        if direction == "b" {
            return latest.ok_or_else(|| format!("no label `{number}:` comes before this"));
        }
        let id = awaited.unwrap_or_else(|| self.anonymous(Meaning::Undefined, span));
        self.numbered.insert(number, [latest, Some(id)]);
        Ok(id)
    }
}

impl Index<SymbolId> for Symbols {
    type Output = Symbol;

    fn index(&self, id: SymbolId) -> &Symbol {
        &self.table[id]
    }
}

impl IndexMut<SymbolId> for Symbols {
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.table[id]
    }
}
