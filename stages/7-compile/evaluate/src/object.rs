//! Initializing objects, and reading those whose value never changes.

use std::ops::Range;

use rcc_diagnostics::limits::NESTING;
use rcc_source::{List, Span};
use rcc_tree::{Definition, Expr, ExprId, ExprKind, Image, Part, PartValue, Qualifiers, Target, Traits, Tree};

use crate::address::Base;
use crate::evaluator::Evaluator;
use crate::memory::{Memory, extent};
use crate::value::Value;
use crate::{NotConstant, Reason};

/// Where the value of an object is found.
enum Contents {
    Image(Image),
    Initializer(ExprId),
}

/// The node that `lvalue` is a member of, however deeply.
pub fn whole_object(tree: &Tree, mut lvalue: ExprId) -> ExprKind {
    while let ExprKind::Member { record, .. } = tree[lvalue].kind {
        lvalue = record;
    }
    tree[lvalue].kind
}

/// What `lvalue`, which lies in `base`, is sure to hold. A compound literal can be changed only through its address,
/// so it still has its first value in the expression that writes it.
fn contents(tree: &Tree, base: Base, lvalue: ExprId) -> Option<Contents> {
    match (base, whole_object(tree, lvalue)) {
        (_, ExprKind::CompoundLiteral { initializer, .. }) => Some(Contents::Initializer(initializer)),
        (Base::Automatic(id), _) => tree[id].constant.map(|constant| Contents::Initializer(constant.value)),
        (Base::Static(Target::Global(id)), named) => {
            let global = &tree[id];
            let is_literal = global.name.is_none() && matches!(named, ExprKind::Global(_));
            match global.definition {
                // Another unit may define a weak symbol differently.
                _ if global.traits.contains(Traits::WEAK) => None,
                Definition::Object { image, .. } if is_literal || global.constant.is_some() => {
                    Some(Contents::Image(image))
                }
                _ => global.constant.map(|constant| Contents::Initializer(constant.value)),
            }
        }
        (Base::Static(Target::String(string)), _) => {
            let bytes = string_bytes(tree, string).ok()?;
            Some(Contents::Image(Image { size: bytes.len() as u64, bytes, relocations: List::EMPTY }))
        }
        (Base::Static(Target::Label(_)), _) => None,
    }
}

fn string_bytes(tree: &Tree, string: ExprId) -> Result<List<u8>, Reason> {
    if let ExprKind::String(bytes) = tree[string].kind { Ok(bytes) } else { Err(Reason::AlreadyReported) }
}

impl Evaluator<'_> {
    /// Reads `lvalue`, which has evaluated to `place`.
    pub fn load(&mut self, place: Value, lvalue: ExprId) -> Result<Value, NotConstant> {
        let tree = self.tree;
        let Expr { ty, span, .. } = tree[lvalue];
        let here = |reason: Reason| reason.at(span);
        if ty.is(Qualifiers::VOLATILE) {
            return Err(here(Reason::Volatile));
        }
        let Value::Address(address) = place else { return Err(here(Reason::Variable)) };
        let contents = contents(tree, address.base, lvalue).ok_or(here(Reason::Variable))?;
        let bits = tree.bit_field(lvalue);
        let start = u64::try_from(address.offset).map_err(|_| here(Reason::OutOfBounds))?;
        let range: Range<u64> = start..start.saturating_add(extent(tree, ty, bits));
        let excerpt = match contents {
            Contents::Image(image) => Memory::excerpt_of_image(tree, image, range, span),
            Contents::Initializer(initializer) => self.object(initializer, span)?.excerpt(range),
        };
        excerpt.and_then(|memory| memory.load(tree, 0, ty, bits)).map_err(here)
    }

    /// The object that has `initializer` and is used at `span`. It is initialized once, however often it is read.
    pub fn object(&mut self, initializer: ExprId, span: Span) -> Result<&Memory, NotConstant> {
        if !self.objects.contains_key(&initializer) {
            if self.depth > NESTING {
                return Err(Reason::TooDeep.at(span));
            }
            self.objects.insert(initializer, None);
            // What happens in the initializer is no concern of the expression that uses the object.
            let before = (self.accuracy, self.has_met_comma);
            let memory = self.initialize(initializer)?;
            (self.accuracy, self.has_met_comma) = before;
            self.objects.insert(initializer, Some(memory));
        }
        self.objects[&initializer].as_ref().ok_or(Reason::Variable.at(span))
    }

    /// A new object that has the type and the value of `initializer`.
    pub fn initialize(&mut self, initializer: ExprId) -> Result<Memory, NotConstant> {
        let tree = self.tree;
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
        let tree = self.tree;
        let size = tree.size(ty);
        let (expr, stored) = match value {
            PartValue::Value(expr) => (expr, memory.store(offset, size, &self.value(expr)?)),
            PartValue::BitField(expr, bits) => (expr, memory.store_bit_field(offset, bits, self.number(expr)?.bits)),
            PartValue::String(expr) => {
                (expr, string_bytes(tree, expr).and_then(|bytes| memory.store_string(offset, size, &tree[bytes])))
            }
            PartValue::Zero => {
                memory.clear(offset, size);
                return Ok(());
            }
        };
        stored.map_err(|reason| reason.at(tree[expr].span))
    }
}
