//! The macros that are defined.

use std::collections::BTreeMap;

use rcc_lex::{Flags, PpKind, PpToken};
use rcc_source::{List, Name, Names, Pool, Span, Table};
use serde::{Deserialize, Serialize};

use super::builtin::Builtin;
use crate::printer::spell;

rcc_source::id! {
    /// One definition. It never changes, so a call that is under way survives `#undef`.
    #[derive(Serialize, Deserialize)]
    pub struct MacroId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct ParameterId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroKind {
    Object,
    Function,
    /// Function-like, with a last parameter that takes all further arguments.
    Variadic,
    Builtin(Builtin),
}

/// A token of a replacement list.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BodyToken {
    pub token: PpToken,
    pub parameter: Option<ParameterId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Macro {
    pub name: Name,
    /// The name in the `#define`.
    pub defined_at: Span,
    pub kind: MacroKind,
    /// A plain `...` is the parameter `__VA_ARGS__`.
    pub parameters: List<Name>,
    pub body: List<BodyToken>,
}

impl Macro {
    pub fn takes_arguments(&self) -> bool {
        matches!(self.kind, MacroKind::Function | MacroKind::Variadic)
    }

    /// The parameter that takes the variable arguments.
    pub fn rest(&self) -> Option<ParameterId> {
        (self.kind == MacroKind::Variadic).then(|| ParameterId::at(self.parameters.len() - 1))
    }
}

/// Why a name may not appear in ordinary text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ban {
    /// `#pragma GCC poison`
    Poisoned,
    /// `__VA_ARGS__` and `__VA_OPT__`
    ForVariadicMacros,
}

/// All that phase 4 knows about a name, so that an identifier costs one look.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Binding {
    pub definition: Option<MacroId>,
    pub ban: Option<Ban>,
    /// The macro's own replacement is being rescanned, so it is not replaced again.
    pub is_active: bool,
}

/// The identifiers that phase 4 gives a meaning.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub defined: Name,
    pub va_args: Name,
    pub va_opt: Name,
}

impl Words {
    pub fn new(names: &mut Names) -> Self {
        Words {
            defined: names.intern("defined"),
            va_args: names.intern("__VA_ARGS__"),
            va_opt: names.intern("__VA_OPT__"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Macros {
    bindings: Table<Name, Binding>,
    pub definitions: Table<MacroId, Macro>,
    pub parameters: Pool<Name>,
    pub bodies: Pool<BodyToken>,
    /// What `#pragma push_macro` saved, oldest first.
    saved: BTreeMap<Name, Vec<Option<MacroId>>>,
}

impl Macros {
    pub fn reserve(&mut self, words: Words) {
        for name in [words.va_args, words.va_opt] {
            self.binding_mut(name).ban = Some(Ban::ForVariadicMacros);
        }
    }

    #[inline]
    pub fn binding(&self, name: Name) -> Binding {
        self.bindings.get(name).copied().unwrap_or_default()
    }

    #[inline]
    pub fn binding_mut(&mut self, name: Name) -> &mut Binding {
        self.bindings.entry(name)
    }

    pub fn get(&self, name: Name) -> Option<Macro> {
        self.binding(name).definition.map(|id| self.definitions[id])
    }

    pub fn is_defined(&self, name: Name) -> bool {
        self.binding(name).definition.is_some()
    }

    /// The macro that `token` names, if it may be replaced.
    #[inline]
    pub fn invoked_by(&self, token: PpToken) -> Option<MacroId> {
        if token.kind != PpKind::Identifier || token.flags.contains(Flags::NO_EXPAND) {
            return None;
        }
        self.bindings.get(token.spelling)?.definition
    }

    pub fn define(&mut self, definition: Macro) {
        self.binding_mut(definition.name).definition = Some(self.definitions.push(definition));
    }

    pub fn undefine(&mut self, name: Name) {
        self.binding_mut(name).definition = None;
    }

    pub fn save(&mut self, name: Name) {
        let definition = self.binding(name).definition;
        self.saved.entry(name).or_default().push(definition);
    }

    pub fn restore(&mut self, name: Name) {
        if let Some(definition) = self.saved.get_mut(&name).and_then(Vec::pop) {
            self.binding_mut(name).definition = definition;
        }
    }

    /// C17 6.10.3p1-2: the same parameters, and the same tokens with white space in the same places.
    pub fn are_identical(&self, a: &Macro, b: &Macro) -> bool {
        let essence = |&BodyToken { token, .. }: &BodyToken| (token.kind, token.flags, token.spelling);
        a.kind == b.kind
            && self.parameters[a.parameters] == self.parameters[b.parameters]
            && self.bodies[a.body].iter().map(essence).eq(self.bodies[b.body].iter().map(essence))
    }

    /// `#define NAME(a,b) body`
    pub fn spell(&self, definition: &Macro, names: &Names) -> String {
        let mut parameters: Vec<&str> =
            self.parameters[definition.parameters].iter().map(|&name| &names[name]).collect();
        // A plain `...` is written with no name before it.
        if let (MacroKind::Variadic, Some(rest @ &mut "__VA_ARGS__")) = (definition.kind, parameters.last_mut()) {
            *rest = "";
        }
        let parameters = match definition.kind {
            MacroKind::Function => format!("({})", parameters.join(",")),
            MacroKind::Variadic => format!("({}...)", parameters.join(",")),
            MacroKind::Object | MacroKind::Builtin(_) => String::new(),
        };
        let body = spell(self.bodies[definition.body].iter().map(|item| item.token), names);
        format!("#define {}{parameters} {body}", &names[definition.name])
    }

    /// What `-dM` prints: the definitions in force, oldest first.
    pub fn listing(&self, names: &Names) -> String {
        let in_force = self.definitions.iter().filter(|&(id, definition)| {
            self.binding(definition.name).definition == Some(id) && !matches!(definition.kind, MacroKind::Builtin(_))
        });
        in_force.map(|(_, definition)| self.spell(definition, names) + "\n").collect()
    }
}
