//! The bytes that an initializer gives an object: all of them, or just those that are read.

use std::ops::Range;

use rcc_source::List;
use rcc_tree::{Conversion, Expr, ExprId, ExprKind, Image, Part, PartValue, Tree};

use crate::evaluator::Evaluator;
use crate::folding::Folding;
use crate::memory::{Memory, extent};
use crate::value::Value;
use crate::{NotConstant, Number, Reason};

pub fn string_bytes(tree: &Tree, string: ExprId) -> Result<List<u8>, Reason> {
    if let ExprKind::String(bytes) = tree[string].kind { Ok(bytes) } else { Err(Reason::AlreadyReported) }
}

pub fn string_image(tree: &Tree, string: ExprId) -> Result<Image, Reason> {
    string_bytes(tree, string).map(|bytes| Image { size: bytes.len() as u64, bytes, relocations: List::EMPTY })
}

/// An integer constant, perhaps converted. The largest tables hold nothing else, and it needs no walk.
#[inline]
fn written_integer(tree: &Tree, expr: ExprId) -> Option<Number> {
    let written = if let ExprKind::Convert(Conversion::Value(_), operand) = tree[expr].kind { operand } else { expr };
    let ExprKind::Integer(bits, _) = tree[written].kind else { return None };
    Some(Number::integer(tree.scalar(tree[written].ty)?, bits.into()).convert(tree.scalar(tree[expr].ty)?).number)
}

/// The bytes that `part` touches.
fn bytes_of(tree: &Tree, part: &Part) -> Range<u64> {
    let bits = if let PartValue::BitField(_, bits) = part.value { Some(bits) } else { None };
    part.offset..part.offset.saturating_add(extent(tree, part.ty, bits))
}

/// The parts that decide the bytes in `range`, last first. One that fills the range overrides all before it.
fn deciding_parts(tree: &Tree, parts: &[Part], range: &Range<u64>) -> Vec<Part> {
    let mut deciding = Vec::new();
    for part in parts.iter().rev().filter(|part| part.offset < range.end) {
        let bytes = bytes_of(tree, part);
        if bytes.end > range.start {
            deciding.push(*part);
        }
        if bytes.start <= range.start && range.end <= bytes.end && !matches!(part.value, PartValue::BitField(..)) {
            break;
        }
    }
    deciding
}

impl Evaluator<Folding<'_>> {
    /// A new object that has the type and the value of `initializer`.
    pub fn initialize(&mut self, initializer: ExprId) -> Result<Memory, NotConstant> {
        let tree = self.world.tree;
        let Expr { kind, ty, .. } = tree[initializer];
        let mut memory = Memory::zeroed(tree.size(ty));
        let whole = |value| Part { offset: 0, ty, value };
        match kind {
            ExprKind::Aggregate(parts) => tree[parts].iter().try_for_each(|&part| self.fill(&mut memory, part))?,
            ExprKind::String(_) => self.fill(&mut memory, whole(PartValue::String(initializer)))?,
            _ => self.fill(&mut memory, whole(PartValue::Value(initializer)))?,
        }
        Ok(memory)
    }

    #[inline]
    fn fill(&mut self, memory: &mut Memory, Part { offset, ty, value }: Part) -> Result<(), NotConstant> {
        let tree = self.world.tree;
        let (expr, stored) = match value {
            PartValue::Value(expr) => match written_integer(tree, expr) {
                Some(number) => (expr, memory.store_number(offset, number)),
                None => (expr, memory.store(offset, tree.size(ty), &self.value(expr)?)),
            },
            PartValue::BitField(expr, bits) => (expr, memory.store_bit_field(offset, bits, self.number(expr)?.bits)),
            PartValue::String(expr) => (
                expr,
                string_bytes(tree, expr).and_then(|bytes| memory.store_bytes(offset, tree.size(ty), &tree[bytes])),
            ),
            PartValue::Zero => {
                memory.clear(offset, tree.size(ty));
                return Ok(());
            }
        };
        stored.map_err(|reason| reason.at(tree[expr].span))
    }

    /// The bytes in `range` of an object that has `initializer`. The rest, which may be huge, are never made.
    pub fn initialize_excerpt(&mut self, initializer: ExprId, range: Range<u64>) -> Result<Memory, NotConstant> {
        let tree = self.world.tree;
        let Expr { kind, ty, span, .. } = tree[initializer];
        let excerpt = match kind {
            ExprKind::Aggregate(parts) => return self.excerpt_of_parts(&tree[parts], range, initializer),
            ExprKind::Convert(Conversion::Load, lvalue) if tree.record_of(ty).is_some() => {
                let place = self.value(lvalue)?;
                return self.read(place, lvalue, range);
            }
            ExprKind::String(bytes) => {
                let (mut memory, length) = (Memory::zeroed(0), range.end - range.start);
                memory.store_bytes(0, length, tree[bytes].get(range.start as usize..).unwrap_or(&[])).map(|()| memory)
            }
            _ => self.initialize(initializer)?.excerpt(range),
        };
        excerpt.map_err(|reason| reason.at(span))
    }

    fn excerpt_of_parts(&mut self, parts: &[Part], range: Range<u64>, list: ExprId) -> Result<Memory, NotConstant> {
        let tree = self.world.tree;
        let here = |reason: Reason| reason.at(tree[list].span);
        let parts = deciding_parts(tree, parts, &range);
        // A bit-field is stored whole, so there must be room for one that starts before the range.
        let bit_fields = parts.iter().filter(|part| matches!(part.value, PartValue::BitField(..)));
        let origin = bit_fields.map(|part| part.offset).fold(range.start, u64::min);
        let mut memory = Memory::zeroed(range.end - origin);
        for part in parts.into_iter().rev() {
            let (start, end) = (part.offset.max(range.start), bytes_of(tree, &part).end.min(range.end));
            match part.value {
                PartValue::BitField(..) => self.fill(&mut memory, Part { offset: part.offset - origin, ..part })?,
                PartValue::Zero => memory.clear(start - origin, end - start),
                PartValue::Value(expr) | PartValue::String(expr) => {
                    let piece = self.initialize_excerpt(expr, start - part.offset..end - part.offset)?;
                    memory.store(start - origin, end - start, &Value::Aggregate(Box::new(piece))).map_err(here)?;
                }
            }
        }
        memory.excerpt(range.start - origin..range.end - origin).map_err(here)
    }

    /// Makes sure that all the values in `initializer` are constants, without storing them.
    pub fn check_constant(&mut self, initializer: ExprId) -> Result<(), NotConstant> {
        let tree = self.world.tree;
        let ExprKind::Aggregate(parts) = tree[initializer].kind else { return self.value(initializer).map(drop) };
        tree[parts].iter().try_for_each(|part| match part.value {
            PartValue::Value(expr) | PartValue::BitField(expr, _) => self.value(expr).map(drop),
            PartValue::String(_) | PartValue::Zero => Ok(()),
        })
    }
}
