//! Initializing objects, and reading those whose value never changes.

use rcc_diagnostics::limits::NESTING;
use rcc_source::{List, Span};
use rcc_tree::{
    Conversion, Definition, Expr, ExprId, ExprKind, Image, Part, PartValue, Qualifiers, Target, Traits, Tree,
};

use crate::address::Base;
use crate::evaluator::Evaluator;
use crate::memory::{Memory, extent};
use crate::value::Value;
use crate::{NotConstant, Number, Reason};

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
            let is_unchanged = match global.name {
                Some(_) => global.constant.is_some(),
                None => global.ty.is(Qualifiers::CONST) || matches!(named, ExprKind::Global(_)),
            };
            match global.definition {
                // Another unit may define a weak symbol differently.
                _ if !is_unchanged || global.traits.contains(Traits::WEAK) => None,
                Definition::Object { image, .. } => Some(Contents::Image(image)),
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

/// An integer constant, perhaps converted. The largest tables hold nothing else, and it needs no walk.
#[inline]
fn written_integer(tree: &Tree, expr: ExprId) -> Option<Number> {
    let written = if let ExprKind::Convert(Conversion::Value(_), operand) = tree[expr].kind { operand } else { expr };
    let ExprKind::Integer(bits, _) = tree[written].kind else { return None };
    Some(Number::integer(tree.scalar(tree[written].ty)?, bits.into()).convert(tree.scalar(tree[expr].ty)?).number)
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
        let range = start..start.saturating_add(extent(tree, ty, bits));
        let excerpt = match contents {
            Contents::Image(image) => Memory::excerpt_of_image(tree, image, range, span),
            Contents::Initializer(initializer) => match self.object(initializer, span) {
                Ok(memory) => memory.excerpt(range),
                Err(NotConstant { reason: reason @ (Reason::AlreadyReported | Reason::TooDeep), .. }) => Err(reason),
                // A `const` object that gets its value at run time is a variable like any other.
                Err(_) => Err(Reason::Variable),
            },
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
            let before = self.accuracy;
            let memory = self.initialize(initializer)?;
            self.accuracy = before;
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
}
