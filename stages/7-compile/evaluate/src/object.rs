//! Reading objects whose value never changes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rcc_diagnostics::limits::NESTING;
use rcc_tree::{Constant, Definition, Expr, ExprId, ExprKind, Image, Qualifiers, Target, Traits, Tree};

use crate::address::Base;
use crate::evaluator::Evaluator;
use crate::folding::Folding;
use crate::initializer::string_image;
use crate::memory::{Memory, extent};
use crate::value::Value;
use crate::{NotConstant, Reason};

/// Folding a `const` variable is a favour that C does not ask for. Each evaluation starts afresh, so a chain in which
/// each is initialized from the one before is followed only this far.
const LONGEST_CONST_CHAIN: usize = 64;

/// What one evaluation knows of the objects that it has met, so that none is worked out twice.
#[derive(Default)]
pub struct Objects {
    /// By initializer, start and end. An excerpt that is still being worked out is `None`.
    excerpts: BTreeMap<(ExprId, u64, u64), Option<Memory>>,
    /// The initializers of the compound literals.
    literals: BTreeSet<ExprId>,
    /// How many initializers are being evaluated inside one another.
    depth: usize,
    /// How many of those belong to variables that are merely `const`.
    const_chain: usize,
}

/// Where the value of an object is found.
enum Contents {
    Image(Image),
    /// Of a `constexpr` object or a compound literal.
    Initializer(ExprId),
    /// Of a variable that is merely `const`.
    ConstInitializer(ExprId),
}

impl Contents {
    fn of(Constant { value, is_constexpr }: Constant) -> Contents {
        if is_constexpr { Contents::Initializer(value) } else { Contents::ConstInitializer(value) }
    }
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
        (Base::Transient(_), _) => None,
        (Base::Automatic(id), _) => tree[id].constant.map(Contents::of),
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
                _ => global.constant.map(Contents::of),
            }
        }
        (Base::Static(Target::String(string)), _) => string_image(tree, string).ok().map(Contents::Image),
        (Base::Static(Target::Label(_) | Target::Vtable(_) | Target::TypeInfo(_)), _) => None,
    }
}

impl Evaluator<Folding<'_>> {
    /// Reads `lvalue`, which has evaluated to `place`.
    pub fn load(&mut self, place: Value, lvalue: ExprId) -> Result<Value, NotConstant> {
        let tree = self.world.tree;
        let (Expr { ty, span, .. }, bits) = (tree[lvalue], tree.bit_field(lvalue));
        let memory = self.read(place, lvalue, 0..extent(tree, ty, bits))?;
        memory.load(tree, 0, ty, bits).map_err(|reason| reason.at(span))
    }

    /// The bytes in `range` of `lvalue`, which has evaluated to `place`.
    pub fn read(&mut self, place: Value, lvalue: ExprId, range: Range<u64>) -> Result<Memory, NotConstant> {
        let tree = self.world.tree;
        let Expr { ty, span, .. } = tree[lvalue];
        let here = |reason: Reason| reason.at(span);
        if ty.is(Qualifiers::VOLATILE) {
            return Err(here(Reason::Volatile));
        }
        let Value::Address(address) = place else { return Err(here(Reason::Variable)) };
        let contents = contents(tree, address.base, lvalue).ok_or(here(Reason::Variable))?;
        let offset = u64::try_from(address.offset).map_err(|_| here(Reason::OutOfBounds))?;
        let range = offset.saturating_add(range.start)..offset.saturating_add(range.end);
        let excerpt = match contents {
            Contents::Image(image) => Memory::excerpt_of_image(tree, image, range, span),
            Contents::Initializer(initializer) => self.read_initializer(initializer, range),
            Contents::ConstInitializer(_) if self.world.objects.const_chain == LONGEST_CONST_CHAIN => {
                Err(Reason::Variable)
            }
            Contents::ConstInitializer(initializer) => {
                self.world.objects.const_chain += 1;
                let excerpt = self.read_initializer(initializer, range);
                self.world.objects.const_chain -= 1;
                excerpt
            }
        };
        excerpt.map_err(here)
    }

    fn read_initializer(&mut self, initializer: ExprId, range: Range<u64>) -> Result<Memory, Reason> {
        if range.end > self.world.tree.size(self.world.tree[initializer].ty) {
            return Err(Reason::OutOfBounds);
        }
        let key = (initializer, range.start, range.end);
        if let Some(known) = self.world.objects.excerpts.get(&key) {
            return known.clone().ok_or(Reason::Variable);
        }
        self.world.objects.excerpts.insert(key, None);
        match self.inside(initializer, |this| this.initialize_excerpt(initializer, range)) {
            Ok(memory) => {
                self.world.objects.excerpts.insert(key, Some(memory.clone()));
                Ok(memory)
            }
            Err(NotConstant { reason: reason @ (Reason::AlreadyReported | Reason::TooDeep), .. }) => Err(reason),
            // A `const` object that gets its value at run time is a variable like any other.
            Err(_) => Err(Reason::Variable),
        }
    }

    /// A compound literal runs all of its initializer, whichever part is then read.
    pub fn compound_literal(&mut self, initializer: ExprId) -> Result<(), NotConstant> {
        let is_new = self.world.objects.literals.insert(initializer);
        if is_new { self.inside(initializer, |this| this.check_constant(initializer)) } else { Ok(()) }
    }

    /// What happens in an object's initializer is no concern of the expression that uses the object.
    fn inside<T>(
        &mut self,
        initializer: ExprId,
        evaluate: impl FnOnce(&mut Self) -> Result<T, NotConstant>,
    ) -> Result<T, NotConstant> {
        if self.depth > NESTING || self.world.objects.depth > NESTING {
            return Err(Reason::TooDeep.at(self.world.tree[initializer].span));
        }
        let before = self.accuracy;
        self.world.objects.depth += 1;
        let result = evaluate(self);
        self.world.objects.depth -= 1;
        self.accuracy = before;
        result
    }
}
