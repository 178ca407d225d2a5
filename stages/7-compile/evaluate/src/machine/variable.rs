//! The variables that a constant expression may read, each worked out once for the whole unit.

use std::collections::BTreeMap;

use rcc_diagnostics::limits::NESTING;
use rcc_source::Span;
use rcc_tree::*;

use super::{Evaluated, Machine, Program, Strictness};
use crate::address::{Address, Base};
use crate::memory::Memory;
use crate::{NotConstant, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    Global(GlobalId),
    /// One outside all the calls of the evaluation.
    Local(LocalId),
}

impl Variable {
    pub(super) fn at(base: Base) -> Option<Variable> {
        match base {
            Base::Static(Target::Global(global)) => Some(Variable::Global(global)),
            Base::Automatic(local) => Some(Variable::Local(local)),
            _ => None,
        }
    }

    fn base(self) -> Base {
        match self {
            Variable::Global(global) => Base::Static(Target::Global(global)),
            Variable::Local(local) => Base::Automatic(local),
        }
    }

    fn declaration(self, tree: &Tree) -> (Type, Option<Constant>) {
        match self {
            Variable::Global(global) => (tree[global].ty, tree[global].constant),
            Variable::Local(local) => (tree[local].ty, tree[local].constant),
        }
    }

    fn keeps_its_value(self, tree: &Tree) -> bool {
        let (ty, _) = self.declaration(tree);
        let is_replaceable = matches!(self, Variable::Global(global) if tree[global].traits.contains(Traits::WEAK));
        (ty.qualifiers() - Qualifiers::RESTRICT == Qualifiers::CONST || tree.referee(ty).is_some()) && !is_replaceable
    }

    /// [expr.const]p2.7, for a variable that keeps a constant value.
    fn is_usable(self, tree: &Tree) -> bool {
        let (ty, constant) = self.declaration(tree);
        let is_temporary = matches!(self, Variable::Global(global) if tree[global].name.is_none());
        constant.is_some_and(|it| it.is_constexpr) || tree.is_integer(ty) || tree.referee(ty).is_some() || is_temporary
    }

    fn initializer(self, tree: &Tree) -> Option<ExprId> {
        match (self, self.declaration(tree)) {
            (_, (_, Some(constant))) => Some(constant.value),
            (Variable::Global(id), _) if let Definition::Object { initializer, .. } = tree[id].definition => {
                Some(initializer)
            }
            _ => None,
        }
    }
}

struct Known {
    memory: Memory,
    /// Its initializer is a constant expression, and not just something with a known value.
    is_standard: bool,
}

/// What has been found out about a unit's variables. It can always be found out again.
#[derive(Default)]
pub struct Constants {
    /// `None` for a variable that has no constant value, or whose initializer is being evaluated.
    values: BTreeMap<Variable, Option<Known>>,
    /// How many initializers are being evaluated inside one another.
    depth: usize,
}

impl Constants {
    pub(super) fn memory(&self, variable: Variable) -> Option<&Memory> {
        self.values.get(&variable)?.as_ref().map(|known| &known.memory)
    }
}

/// [basic.start.static]: the contents of `variable`, if `initializer` gives them before the program runs. The temporaries
/// that it keeps alive then get theirs too.
pub fn static_image(
    program: &mut dyn Program,
    variable: GlobalId,
    initializer: ExprId,
    strictness: Strictness,
) -> Result<Image, NotConstant> {
    let span = program.tree()[initializer].span;
    let mut objects = evaluate(program, Variable::Global(variable), initializer, strictness)?;
    let contents = objects.remove(&Variable::Global(variable)).ok_or(Reason::AlreadyReported.at(span))?;
    let tree = program.tree_mut();
    for (temporary, memory) in objects {
        if let Variable::Global(temporary) = temporary {
            tree.globals[temporary].definition =
                Definition::Object { initializer, image: memory.into_image(tree, span)? };
        }
    }
    contents.into_image(tree, span)
}

/// Whether `initializer` is a constant expression for the automatic variable.
pub fn initialize_local(program: &mut dyn Program, variable: LocalId, initializer: ExprId) -> Result<(), NotConstant> {
    evaluate(program, Variable::Local(variable), initializer, Strictness::Standard).map(drop)
}

/// Initializes `variable`, and gives it and the temporaries that last with it.
fn evaluate(
    program: &mut dyn Program,
    variable: Variable,
    initializer: ExprId,
    strictness: Strictness,
) -> Evaluated<BTreeMap<Variable, Memory>> {
    let Expr { ty, span, .. } = program.tree()[initializer];
    let size = program.tree().size(ty);
    let constants = program.constants_mut();
    if constants.depth > NESTING {
        return Err(Reason::TooDeep.at(span));
    }
    constants.depth += 1;
    constants.values.insert(variable, None);
    let mut machine = Machine::start(program, strictness);
    let outcome = machine.initialize_variable(variable, size, initializer, span);
    let (objects, is_standard) = (machine.world.storage.lasting, machine.world.is_standard);
    program.constants_mut().depth -= 1;
    outcome?;
    // [expr.const]p5: the result may point only to what outlasts it.
    objects.values().try_for_each(|memory| memory.check_addresses(program.tree()))?;
    for (&object, memory) in &objects {
        if object.keeps_its_value(program.tree()) {
            program.constants_mut().values.insert(object, Some(Known { memory: memory.clone(), is_standard }));
        }
    }
    Ok(objects)
}

impl Machine<'_> {
    fn initialize_variable(&mut self, variable: Variable, size: u64, initializer: ExprId, span: Span) -> Evaluated<()> {
        let place = Address::of(variable.base(), span);
        // A scalar has no value, and so cannot be read, until its initializer has given one.
        let ty = self.tree()[initializer].ty;
        let scalar = self.tree().scalar(ty).is_some().then(|| self.value(initializer)).transpose()?;
        self.world.storage.lasting.insert(variable, Memory::zeroed(size));
        match scalar {
            Some(value) => self.write(place, ty, None, &value, span),
            None => self.construct(place, initializer),
        }
    }

    /// Makes sure that [`Constants`] has the value of `variable`, and that this evaluation may use it.
    pub(super) fn require_constant(&mut self, variable: Variable, span: Span) -> Evaluated<()> {
        if !self.work_out(variable, span) {
            let is_faulty =
                variable.initializer(self.tree()).is_some_and(|it| self.tree().is_error(self.tree()[it].ty));
            return Err(if is_faulty { Reason::AlreadyReported } else { Reason::Variable }.at(span));
        }
        let known = self.world.program.constants().values.get(&variable).and_then(Option::as_ref);
        match known.is_some_and(|known| known.is_standard) {
            true if variable.is_usable(self.tree()) => Ok(()),
            true => self.object_to(Reason::OnlyConst, span),
            false => self.object_to(Reason::Variable, span),
        }
    }

    /// Says whether `variable` has a known value.
    pub(super) fn work_out(&mut self, variable: Variable, span: Span) -> bool {
        let program = &mut *self.world.program;
        let is_new = |program: &dyn Program| !program.constants().values.contains_key(&variable);
        if is_new(program) && variable.keeps_its_value(program.tree()) {
            if let (Variable::Global(global), None) = (variable, variable.initializer(program.tree())) {
                program.require_definition(global, span);
            }
            if let Some(initializer) = variable.initializer(program.tree()).filter(|_| is_new(program)) {
                // Why it fails is no concern of the expression that reads it.
                evaluate(program, variable, initializer, Strictness::Lenient).ok();
            }
        }
        program.constants().memory(variable).is_some()
    }
}
