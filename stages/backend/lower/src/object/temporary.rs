//! Temporary objects, and the ends of the full-expressions at which they are destroyed ([class.temporary]).

use rcc_ir::{self as ir, Access, Address, BlockId};
use rcc_tree::{ExprId, Lifetime, LocalId, Type};

use crate::function::Lowerer;
use crate::operand::Operand;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Depth, Exits, Guard, Keeper};

impl Lowerer<'_> {
    #[inline]
    pub fn full_expression<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (depth, outer) = (self.scopes.depth(), self.objects.conditional.take());
        let result = lower(self);
        self.objects.conditional = outer;
        if self.scopes.depth() != depth {
            self.end_temporaries(depth);
        }
        result
    }

    fn end_temporaries(&mut self, depth: Depth) {
        self.close_scope_but(depth, |guard| matches!(guard.keeper, Keeper::Variable(_)));
    }

    /// As [`branch_on`](Lowerer::branch_on), for a full-expression. Whether that has temporaries shows only once it has
    /// branched, so it goes to two blocks of its own, which are cut out again if it has none.
    pub fn branch_on_full_expression(&mut self, condition: ExprId, yes: BlockId, no: BlockId) {
        if !self.is_cxx {
            return self.branch_on(condition, yes, no);
        }
        let (depth, start) = (self.scopes.depth(), self.b.bookmark());
        let outcomes = ["condition.true", "condition.false"].map(|purpose| self.b.new_block(purpose));
        let truth = self.full_expression(|this| {
            this.branch_on(condition, outcomes[0], outcomes[1]);
            let truth = |this: &mut Self, holds: bool| Operand::Scalar(this.b.integer(ir::Type::I32, holds.into()));
            (this.scopes.depth() != depth).then(|| this.either(outcomes, this.tree[condition].span, truth).scalar())
        });
        match truth {
            Some(truth) => self.b.branch(truth, yes, no),
            None => outcomes.into_iter().zip([yes, no]).for_each(|(old, new)| self.b.redirect(start, old, new)),
        }
    }

    /// Lowers an operator that evaluates only some of its operands.
    #[inline]
    pub fn conditionally<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.objects.conditional;
        if self.is_cxx && outer.is_none() {
            self.objects.conditional = Some(self.b.bookmark());
        }
        let result = lower(self);
        self.objects.conditional = outer;
        result
    }

    pub fn materialize(&mut self, value: ExprId, lifetime: Lifetime) -> Address {
        let ty = self.tree[value].ty;
        if let Lifetime::Static(global) = lifetime {
            let address = self.global_address(global);
            self.initialize(address, ty, value);
            self.destroy_at_exit(global);
            return address;
        }
        self.b.at(self.tree[value].span);
        let address = self.temporary(ty);
        self.initialize(address, ty, value);
        if self.tree.destructor(ty).is_some() {
            let variable = self.objects.variable.filter(|_| lifetime == Lifetime::Variable);
            self.guard_temporary(address, ty, variable.map_or(Keeper::Expression, Keeper::Variable));
        }
        address
    }

    /// One that control may have gone around gets a flag, which is cleared before the ways part.
    fn guard_temporary(&mut self, address: Address, ty: Type, keeper: Keeper) {
        let flag = self.objects.conditional.map(|start| {
            let (flag, no) = (self.raised_flag(), self.b.integer(ir::Type::I8, 0));
            self.b.store_back_at(start, flag.base, no);
            flag
        });
        self.scopes.push(Guard { flag, ..Guard::new(keeper, Cleanup::Destroy(address, ty), Exits::All) });
    }

    fn raised_flag(&mut self) -> Address {
        let yes = self.b.integer(ir::Type::I8, 1);
        self.spill(yes)
    }

    /// The variable is alive before its initializer's temporaries end.
    pub fn initialize_variable(&mut self, local: LocalId, initializer: Option<ExprId>) {
        let outer = self.objects.variable.replace(local);
        self.full_expression(|this| {
            if let Some(initializer) = initializer {
                let address = this.local_address(local);
                this.initialize(address, this.tree[local].ty, initializer);
            }
            if this.is_cxx {
                this.guard_variable(local);
            }
        });
        self.objects.variable = outer;
    }

    /// The variable that is the function's result is destroyed only if it is not returned.
    pub fn guard_variable(&mut self, local: LocalId) {
        let ty = self.tree[local].ty;
        if self.tree.destructor(ty).is_some() {
            let cleanup = Cleanup::Destroy(self.local_address(local), ty);
            let flag = (self.returning.named == Some(local)).then(|| self.raised_flag());
            self.returning.named_is_ours = flag.or(self.returning.named_is_ours);
            self.scopes.push(Guard { flag, ..Guard::new(Keeper::Variable(local), cleanup, Exits::All) });
        }
    }

    /// [except.ctor]: a result is destroyed if a destructor throws between the `return` and the function's end. Gives the
    /// flag that says that the result is there.
    pub fn guard_result(&mut self, result: Address, ty: Type) -> Option<Address> {
        self.tree.destructor(ty).filter(|_| self.destructors_throw)?;
        let no = self.b.integer(ir::Type::I8, 0);
        let flag = Some(self.spill(no));
        self.scopes
            .push(Guard { flag, ..Guard::new(Keeper::Function, Cleanup::Destroy(result, ty), Exits::OnlyExceptions) });
        flag
    }

    /// The result is complete, and no longer a variable's.
    pub fn hand_over_result(&mut self) {
        for (flag, value) in [(self.returning.named_is_ours, 0), (self.returning.is_complete, 1)] {
            if let Some(flag) = flag {
                let value = self.b.integer(ir::Type::I8, value);
                self.b.store(flag, value, Access::Plain);
            }
        }
    }
}
