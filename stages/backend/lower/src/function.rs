//! One function at a time, and the state that lowering it needs.

use rcc_diagnostics::Diagnostic;
use rcc_ir::{Arity, Builder, Function, SymbolId, Unwinding};
use rcc_source::Span;
use rcc_tree::{Adjustment, Callee, Definition, ExprId, GlobalId, Prototype, Thunk, Traits, Tree};

use crate::abi::{self, Classifier, Returning};
use crate::class::Receiver;
use crate::constant::Constants;
use crate::frame::Frame;
use crate::label::Labels;
use crate::mention::Mentions;
use crate::object::Objects;
use crate::scope::Scopes;
use crate::scope::unwind::InFlight;
use crate::symbols::linkage::{Helper, Startup};
use crate::symbols::{Job, Symbols};
use crate::wrapper::Expansion;

/// Lives as long as the unit, so that its memory serves every function.
pub struct Lowerer<'a> {
    pub tree: &'a Tree,
    pub symbols: Symbols<'a>,
    pub b: Builder,
    pub frame: Frame,
    pub scopes: Scopes,
    pub is_cxx: bool,
    /// Some class of the unit has a destructor that may throw.
    pub destructors_throw: bool,
    pub receiver: Option<Receiver>,
    pub objects: Objects,
    pub in_flight: Option<InFlight>,
    pub constants: Constants,
    pub classifier: Classifier<'a>,
    pub returning: Returning,
    /// The nodes that wait for the value of their leading operand, innermost last.
    pub spine: Vec<ExprId>,
    /// Innermost last.
    pub expansions: Vec<Expansion>,
    pub labels: Labels,
    pub mentions: Mentions,
}

impl<'a> Lowerer<'a> {
    pub fn new(tree: &'a Tree, symbols: Symbols<'a>) -> Self {
        Lowerer {
            tree,
            is_cxx: symbols.dialect.is_cxx(),
            symbols,
            b: Builder::default(),
            frame: Frame::default(),
            scopes: Scopes::default(),
            destructors_throw: tree
                .records
                .rows()
                .iter()
                .filter_map(|it| tree.destructor(it.ty))
                .any(|it| abi::unwinding_of(tree, it) == Unwinding::Possible),
            receiver: None,
            objects: Objects::default(),
            in_flight: None,
            constants: Constants::default(),
            classifier: Classifier::new(tree),
            returning: Returning::default(),
            spine: Vec::new(),
            expansions: Vec::new(),
            labels: Labels::default(),
            mentions: Mentions::default(),
        }
    }

    pub fn function(&mut self, symbol: SymbolId, job: Job) -> Result<Function, Diagnostic> {
        self.constants.clear();
        self.frame.clear();
        (self.labels.blocks, self.in_flight, self.receiver) = Default::default();
        match job {
            Job::Body(callee) => self.body(symbol, callee, Adjustment::default()),
            Job::Helper(helper) => self.helper(symbol, helper)?,
        }
        let mut function = self.b.finish();
        let refuses_protector = |it: Callee| self.tree[it.function].traits.contains(Traits::NO_STACK_PROTECTOR);
        if !matches!(job, Job::Body(callee) if refuses_protector(callee)) {
            function.protector = self.symbols.options.protector;
        }
        self.enter_in_ledger(&function, job);
        self.place_addressed_labels(symbol, &function);
        self.settle_mentions(&function).map(|()| function)
    }

    /// Starts the function `symbol`, which the views know by the name of `source`.
    fn begin(&mut self, symbol: SymbolId, source: Option<GlobalId>, arity: Arity) {
        let (source, symbols) = (source.map(|id| &self.tree[id]), &self.symbols);
        let name = source.and_then(|it| it.name).map_or(symbols.module[symbol].name(), |name| &symbols.names[name]);
        self.b.begin(symbol, name, arity, source.map_or(Span::NONE, |it| it.span));
    }

    pub(super) fn body(&mut self, symbol: SymbolId, callee: Callee, this: Adjustment) {
        let (tree, global) = (self.tree, &self.tree[callee.function]);
        let Definition::Function(body) = global.definition else { unreachable!("only a defined function is queued") };
        let signature = tree.signature(global.ty).expect("a function has a function type");
        self.begin(symbol, Some(callee.function), abi::arity_of_definition(signature));
        self.receive_arguments(callee, this, signature.result, &body);
        if self.is_cxx && abi::unwinding_of(tree, callee.function) == Unwinding::Never {
            self.without_escape(|this| this.statement(body.block));
        } else if !global.function.throws.is_empty() {
            self.body_that_throws_only(&tree[global.function.throws], body.block);
        } else {
            self.statement(body.block);
        }
        self.end_function(body.span);
    }

    fn helper(&mut self, symbol: SymbolId, helper: Helper) -> Result<(), Diagnostic> {
        let tree = self.tree;
        let source = match helper {
            Helper::Thunk(Thunk { callee, .. }) => Some(callee.function),
            Helper::DeletingDestructor(global) | Helper::DestroyArray(global) => Some(global),
            Helper::Startup(startup) => {
                tree.startup.iter().copied().find(|&it| Startup::of(&tree[it]) == Some(startup))
            }
        };
        self.begin(symbol, source, Arity::Fixed);
        match helper {
            // What `...` stands for cannot be passed on, so the thunk is a copy of the function.
            Helper::Thunk(Thunk { callee, this, result })
                if tree.signature(tree[callee.function].ty).is_some_and(|it| it.prototype == Prototype::Variadic) =>
            {
                if result != Adjustment::default() {
                    let message = "an overrider with `...` whose result must be adjusted is not supported";
                    return Err(crate::kinds::MISSING_FEATURE.at(tree[callee.function].span, message));
                }
                self.body(symbol, callee, this);
            }
            Helper::Thunk(thunk) => self.thunk(thunk),
            Helper::DeletingDestructor(destructor) => self.deleting_destructor(destructor),
            Helper::Startup(startup) => self.startup(startup),
            Helper::DestroyArray(variable) => {
                let array = self.global_address(variable);
                self.destroy(array, tree[variable].ty);
            }
        }
        self.b.ret(&[]);
        Ok(())
    }
}
