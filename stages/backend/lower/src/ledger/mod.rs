//! What lowering has made of the tree's functions and variables. The IR forgets that, and a debugger must be told.

mod fixed;

use std::collections::HashMap;

use rcc_ir::{Address, Function, Op, SlotId, SymbolId};
use rcc_source::{List, Span, Table};
use rcc_tree::{Declared, Entity, GlobalId, GlobalKind, Linkage, LocalId, RecordId, Stmt, StmtId, StmtKind, Tree};

pub use self::fixed::Fixed;
use self::fixed::fixed_slots;
use crate::frame::Home;
use crate::function::Lowerer;
use crate::symbols::Job;

#[derive(Default)]
pub struct Ledger {
    pub functions: Vec<Lowered>,
    /// The variables with static storage that the unit defines, in the order of their declarations.
    pub objects: Vec<(GlobalId, SymbolId)>,
    /// The classes whose vtables it defines.
    pub vtables: Vec<RecordId>,
    /// Of the function that is being lowered.
    outline: Outline,
}

pub struct Lowered {
    pub symbol: SymbolId,
    /// `None` for a function that has no body in the source, such as a thunk.
    pub source: Option<GlobalId>,
    pub this: Option<Whereabouts>,
    /// In the order of their ids.
    pub locals: Vec<(LocalId, Whereabouts)>,
    pub outline: Outline,
    /// Empty until [`Ledger::note_fixed_slots`] is called.
    pub fixed: Table<SlotId, Option<Fixed>>,
}

/// The shape of a function's body.
#[derive(Default)]
pub struct Outline {
    /// Those that declare a variable.
    pub scopes: Vec<Scope>,
    pub blocks: Vec<Span>,
    /// The statements that choose or repeat.
    pub controls: Vec<Span>,
}

pub struct Scope {
    pub span: Span,
    pub variables: Vec<Entity>,
}

#[derive(Clone, Copy)]
pub enum Whereabouts {
    InSlot {
        slot: SlotId,
        align: u32,
    },
    /// The slot holds the variable's address.
    BehindSlot(SlotId),
}

impl Whereabouts {
    pub fn slot(self) -> SlotId {
        let (Whereabouts::InSlot { slot, .. } | Whereabouts::BehindSlot(slot)) = self;
        slot
    }
}

impl Ledger {
    /// For functions that are about to be optimized.
    pub fn note_fixed_slots(&mut self, functions: &[Function]) {
        let by_symbol: HashMap<_, _> = functions.iter().map(|function| (function.symbol, function)).collect();
        for lowered in &mut self.functions {
            lowered.fixed = by_symbol.get(&lowered.symbol).copied().map(fixed_slots).unwrap_or_default();
        }
    }

    #[cold]
    pub(crate) fn note_statement(&mut self, tree: &Tree, id: StmtId) {
        let Stmt { kind, span } = tree[id];
        match kind {
            StmtKind::Block(statements) => self.note_block(tree, statements, span),
            StmtKind::If { .. } => {
                let next =
                    |&id: &StmtId| if let StmtKind::If { otherwise, .. } = tree[id].kind { otherwise } else { None };
                let chain =
                    std::iter::successors(Some(id), next).filter(|&it| matches!(tree[it].kind, StmtKind::If { .. }));
                self.outline.controls.extend(chain.map(|it| tree[it].span));
            }
            StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. } | StmtKind::Switch { .. } => {
                self.outline.controls.push(span)
            }
            StmtKind::DeclaringLoop { declaration, .. } => {
                self.outline.controls.push(span);
                self.note_scope(tree, &[declaration], span);
            }
            StmtKind::Try { handlers, .. } => {
                self.outline.controls.push(span);
                for handler in &tree[handlers] {
                    self.note_scope(tree, handler.declaration.as_slice(), tree[handler.body].span);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn note_block(&mut self, tree: &Tree, statements: List<StmtId>, span: Span) {
        self.outline.blocks.push(span);
        self.note_scope(tree, &tree[statements], span);
    }

    fn note_scope(&mut self, tree: &Tree, statements: &[StmtId], span: Span) {
        let variable = |&id: &StmtId| match tree[id].kind {
            StmtKind::Declare(local, _) => Some(Entity::Local(local)),
            StmtKind::Declared(Declared::Global(id) | Declared::Definition(id)) | StmtKind::InitializeStatic(id) => {
                (tree[id].linkage == Linkage::None && tree[id].kind != GlobalKind::Function)
                    .then_some(Entity::Global(id))
            }
            _ => None,
        };
        let mut variables: Vec<_> = statements.iter().filter_map(variable).collect();
        variables.dedup();
        if !variables.is_empty() {
            self.outline.scopes.push(Scope { span, variables });
        }
    }
}

impl<'a> Lowerer<'a> {
    /// The ledger, if one is kept. A wrapper's body is not the function's own, and stays out of it.
    #[inline]
    pub fn ledger(&mut self) -> Option<&mut Ledger> {
        self.symbols.ledger.as_deref_mut().filter(|_| self.expansions.is_empty())
    }

    pub fn enter_in_ledger(&mut self, function: &Function, job: Job) {
        let Some(ledger) = &mut self.symbols.ledger else { return };
        let slot_at =
            |address: Address| if let Op::SlotAddress(slot) = function[address.base].op { Some(slot) } else { None };
        let in_slot = |slot| Whereabouts::InSlot { slot, align: function.slots[slot].align };
        let whereabouts = |(local, home)| match home {
            Home::Slot(slot) => Some((local, in_slot(slot))),
            Home::Behind(pointer) => Some((local, Whereabouts::BehindSlot(slot_at(pointer)?))),
        };
        let mut locals: Vec<_> = self.frame.homes().filter_map(whereabouts).collect();
        locals.sort_by_key(|&(local, _)| local);
        ledger.functions.push(Lowered {
            symbol: function.symbol,
            source: if let Job::Body(callee) = job { Some(callee.function) } else { None },
            this: self.receiver.and_then(|receiver| slot_at(receiver.this)).map(in_slot),
            locals,
            fixed: Table::default(),
            outline: std::mem::take(&mut ledger.outline),
        });
    }
}
