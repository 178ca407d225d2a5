//! The declaration that a symbol belongs to, which gives it its place in the source and its visibility.

use rcc_source::Span;
use rcc_tree::{Identity, Owner, Templated, Thunk, Tree, Visibility};

use crate::mangle::Linked;

/// A function or a variable stands as the [`Owner`] of what is local to it.
fn subject(tree: &Tree, linked: Linked) -> Option<Owner> {
    Some(match linked {
        Linked::Global(callee) | Linked::Thunk(Thunk { callee, .. }) => Owner::Function(callee.function),
        Linked::Guard(variable) | Linked::ThreadInitializer(variable) => Owner::Variable(variable),
        Linked::Vtable(class) | Linked::Vtt(class) | Linked::ConstructionVtable { class, .. } => Owner::Class(class),
        Linked::TypeInfo(ty) | Linked::TypeName(ty) => Owner::Class(tree.record_of(ty)?),
        Linked::ThrowingTypeInfo(_) | Linked::ThrowingTypeName(_) => return None,
    })
}

pub fn span_of(tree: &Tree, linked: Linked) -> Span {
    match subject(tree, linked) {
        Some(Owner::Class(class)) => tree[class].span,
        Some(Owner::Function(global) | Owner::Variable(global)) => tree[global].span,
        _ => Span::NONE,
    }
}

/// What the program says about the declaration, its template, or the nearest class or function around it.
pub fn stated_visibility(tree: &Tree, linked: Linked) -> Visibility {
    let of_template = |identity: Identity| match identity.specialization.map(|it| tree[it.template].pattern) {
        Some(Templated::Class(pattern)) => tree[pattern].class.visibility,
        Some(Templated::Function(pattern) | Templated::Variable(pattern)) => tree[pattern].visibility,
        _ => Visibility::Unstated,
    };
    let stated = |owner| match owner {
        Owner::Class(class) => [of_template(tree[class].identity), tree[class].class.visibility],
        Owner::Function(global) | Owner::Variable(global) => {
            [of_template(tree[global].identity), tree[global].visibility]
        }
        Owner::Namespace(_) | Owner::Enum(_) => [Visibility::Unstated; 2],
    };
    let owners = subject(tree, linked).into_iter().flat_map(|innermost| tree.owners(innermost));
    owners.flat_map(stated).find(|&it| it != Visibility::Unstated).unwrap_or_default()
}
