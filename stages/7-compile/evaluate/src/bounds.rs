//! `__builtin_object_size`: how many bytes lie between a pointer and the end of what it points into, as far as the
//! expression itself shows.

use rcc_tree::{Conversion, Direction, ExprId, ExprKind, LocalId, RecordKind, Tree, Type};

/// Which end counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    /// That of the whole variable.
    Object,
    /// That of the nearest member that is an array.
    Member,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: u64,
    pub most: u64,
}

/// `None` if the pointer could lead anywhere.
pub fn bounds(tree: &Tree, pointer: ExprId, enclosure: Enclosure) -> Option<Bounds> {
    // From the start of `id`'s object to the pointer, if that is known.
    let (mut id, mut offset) = (pointer, Some(0_i128));
    let moved = |offset: Option<i128>, pointer: ExprId, index: ExprId, sign: i128| {
        let element = tree.pointee(tree[pointer].ty).filter(|&it| !tree.has_variable_size(it))?;
        offset?
            .checked_add(crate::integer(tree, index).ok()?.checked_mul(sign * i128::from(tree.size(element).max(1)))?)
    };
    let object = loop {
        (id, offset) = match tree[id].kind {
            ExprKind::Convert(Conversion::ArrayDecay, inner)
            | ExprKind::AddressOf(inner)
            | ExprKind::Dereference(inner) => (inner, offset),
            ExprKind::Convert(Conversion::Value(_), inner) if tree.pointee(tree[inner].ty).is_some() => (inner, offset),
            ExprKind::Subscript { pointer, index } | ExprKind::Offset { direction: Direction::Up, pointer, index } => {
                (pointer, moved(offset, pointer, index, 1))
            }
            ExprKind::Offset { pointer, index, .. } => (pointer, moved(offset, pointer, index, -1)),
            ExprKind::Member { record, field } => {
                let whole = &tree[tree.record_of(tree[record].ty)?];
                // Old code lets a last member run on past its declared length.
                let has_end = whole.kind == RecordKind::Struct && tree[whole.fields].last() != Some(&field);
                if enclosure == Enclosure::Member && has_end && tree.is_array(tree[id].ty) && tree.size(tree[id].ty) > 0
                {
                    break tree[id].ty;
                }
                (record, offset.and_then(|offset| offset.checked_add(tree[field].offset.into())))
            }
            ExprKind::Local(_) | ExprKind::String(_) | ExprKind::CompoundLiteral { .. } => break tree[id].ty,
            ExprKind::Global(global) if tree[global].is_defined() && !is_open_ended(tree, tree[id].ty) => {
                break tree[id].ty;
            }
            _ => return None,
        };
    };
    let size = Some(object)
        .filter(|&it| !tree.has_variable_size(it) && tree.signature(it).is_none())
        .map(|it| tree.size(it))?;
    match offset {
        _ if size == 0 => None,
        None => Some(Bounds { least: 0, most: size }),
        Some(offset) => {
            u64::try_from(offset).ok().map(|it| size.saturating_sub(it)).map(|it| Bounds { least: it, most: it })
        }
    }
}

/// An initializer can make a structure with a flexible member longer than its type.
fn is_open_ended(tree: &Tree, ty: Type) -> bool {
    tree.record_of(ty)
        .and_then(|record| tree[tree[record].fields].last())
        .is_some_and(|&last| tree.size(tree[last].ty) == 0)
}

/// The variable that `pointer` is read from, through any casts.
pub fn pointer_variable(tree: &Tree, mut pointer: ExprId) -> Option<LocalId> {
    loop {
        match tree[pointer].kind {
            ExprKind::Convert(Conversion::Load | Conversion::Value(_), inner) => pointer = inner,
            ExprKind::Local(local) => return Some(local),
            _ => return None,
        }
    }
}
