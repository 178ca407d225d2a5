//! What a C++ unit defines and leaves undefined, in the source's own terms.
//!
//! An object file shows neither the text of an inline function nor which function a vtable waits for, so units that are
//! built by one command keep this much of their trees, to explain what the linker cannot.

use foldhash::HashMap;
use rcc_dialect::Language;
use rcc_source::{Origin, Span};
use rcc_tree::{ClassFlags, Definition, Entity, FunctionFlags, Global, Linkage, Owner, Provenance, Traits, Tree};
use rcc_unit::Unit;

use crate::pipeline::Compiled;

rcc_diagnostics::kinds! { Link:
    DIFFERENT_DEFINITIONS = Warning "odr";
}

#[derive(Default)]
pub struct Roster {
    inline_functions: Vec<InlineFunction>,
    key_functions: Vec<KeyFunction>,
}

/// One that the user has written, and the unit uses.
struct InlineFunction {
    name: String,
    named_at: Span,
    definition: Span,
}

/// The virtual function with which a class's vtable goes, where this unit only declares it (Itanium C++ ABI 5.2.3).
struct KeyFunction {
    vtable: String,
    name: String,
    declared_at: Span,
}

impl Roster {
    pub fn of(tree: &Tree, unit: &Unit) -> Roster {
        if tree.language != Language::Cxx {
            return Roster::default();
        }
        let is_users =
            |it: &Global| it.identity.provenance == Provenance::Written && !unit.sources.is_system(it.span.start);
        let has_own_name = |owner| match owner {
            Owner::Class(class) => tree[class].tag.is_some() && !tree.class_is(class, ClassFlags::CLOSURE),
            _ => matches!(owner, Owner::Namespace(_)),
        };
        let inline_functions = tree.globals.iter().filter_map(|(id, global)| {
            let Definition::Function(body) = global.definition else { return None };
            let is_shared = global.traits.contains(Traits::INLINE | Traits::NEEDED)
                && global.linkage == Linkage::External
                && !global.function.is(FunctionFlags::DEFAULTED);
            (is_shared && is_users(global) && tree.owners(global.owner).all(has_own_name)).then(|| InlineFunction {
                name: tree.entity_name(Entity::Global(id), &unit.names),
                named_at: global.span,
                definition: body.span,
            })
        });
        let key_functions = tree.records.iter().filter_map(|(class, record)| {
            let key = record.class.key_function.filter(|&it| !tree[it].is_defined() && is_users(&tree[it]))?;
            Some(KeyFunction {
                vtable: format!("vtable for {}", tree.entity_name(Entity::Record(class), &unit.names)),
                name: tree.entity_name(Entity::Global(key), &unit.names),
                declared_at: tree[key].span,
            })
        });
        Roster { inline_functions: inline_functions.collect(), key_functions: key_functions.collect() }
    }
}

/// [basic.def.odr]: every definition of an inline function has the same tokens, since the linker keeps only one.
pub fn compare_inline_functions(compiled: &mut [Compiled]) {
    let mut first_definitions: HashMap<String, (String, String)> = HashMap::default();
    for Compiled { roster, unit, .. } in compiled {
        for InlineFunction { name, named_at, definition } in std::mem::take(&mut roster.inline_functions) {
            let Some(place) = unit.sources.location(named_at.start).map(|it| it.to_string()) else { continue };
            let text = unit.sources.text(definition).to_owned();
            let (first_text, first_place) =
                first_definitions.entry(name.clone()).or_insert_with(|| (text.clone(), place));
            if *first_text != text && body_tokens(first_text, definition, unit) != body_tokens(&text, definition, unit)
            {
                let message =
                    format!("`{name}` has a different body at {first_place}, and the program will have only one");
                let help = "give the two different names, or put each in an unnamed namespace";
                unit.report(DIFFERENT_DEFINITIONS.at(named_at, message).help(help));
            }
        }
    }
}

/// From the opening brace on. They are read in a unit of their own, which keeps any complaint about them to itself.
fn body_tokens(definition: &str, span: Span, like: &Unit) -> Vec<String> {
    let mut scratch = Unit::new(like.id, like.dialect, rcc_diagnostics::Policy::default());
    let tokens = rcc_lex::tokenize(format!("{definition}\n"), span, &mut scratch);
    tokens.iter().map(|it| it.text(&scratch.names).to_owned()).skip_while(|it| it != "{").collect()
}

/// If the linker misses a vtable, points at the function whose definition would bring it.
pub fn name_key_function(message: &mut rcc_link::Message, compiled: &[Compiled]) {
    let mut keys = compiled.iter().flat_map(|it| it.roster.key_functions.iter().map(|key| (it.unit.id, key)));
    if let Some((unit, key)) = keys.find(|(_, key)| message.missing.as_ref() == Some(&key.vtable)) {
        let note = format!("`{}` is declared here, but has no body", key.name);
        message.related = Some((Origin { unit, span: key.declared_at }, note));
    }
}
