//! One function at a time, and the state that lowering it needs.

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Dialect;
use rcc_ir::{BlockId, Builder, Function, SymbolId, SymbolKind, Value};
use rcc_source::Table;
use rcc_tree::{Body, ExprId, GlobalId, LabelId, LabelKind, Traits, Tree};

use crate::abi::{self, Classifier, Returning};
use crate::constant::Constants;
use crate::frame::Frame;
use crate::scope::Scopes;
use crate::symbols::Symbols;
use crate::unwind::InFlight;
use crate::wrapper::Expansion;

/// Lives as long as the unit, so that its memory serves every function.
pub struct Lowerer<'a> {
    pub tree: &'a Tree,
    pub symbols: Symbols<'a>,
    pub b: Builder,
    pub frame: Frame,
    pub scopes: Scopes,
    pub dialect: Dialect,
    pub in_flight: Option<InFlight>,
    pub constants: Constants,
    pub classifier: Classifier<'a>,
    pub returning: Returning,
    /// The nodes that wait for the value of their leading operand, innermost last.
    pub spine: Vec<ExprId>,
    /// The mistakes in inline assembly, which count only in code that can run.
    pub faults: Vec<(BlockId, Diagnostic)>,
    /// Innermost last.
    pub expansions: Vec<Expansion>,
    pub labels: Table<LabelId, Option<BlockId>>,
    addressed_labels: Vec<LabelId>,
    /// Where the function refers to definitions that nothing has needed yet.
    mentions: Vec<(BlockId, SymbolId)>,
}

impl<'a> Lowerer<'a> {
    pub fn new(tree: &'a Tree, symbols: Symbols<'a>, dialect: Dialect) -> Self {
        Lowerer {
            tree,
            symbols,
            b: Builder::default(),
            frame: Frame::default(),
            scopes: Scopes::default(),
            dialect,
            in_flight: None,
            constants: Constants::default(),
            classifier: Classifier::new(tree),
            returning: Returning::default(),
            spine: Vec::new(),
            faults: Vec::new(),
            expansions: Vec::new(),
            labels: Table::default(),
            addressed_labels: Vec::new(),
            mentions: Vec::new(),
        }
    }

    pub fn function(&mut self, id: GlobalId, body: Body) -> Result<Function, Diagnostic> {
        let (global, symbol) = (&self.tree[id], self.symbols.of(id));
        let signature = self.tree.signature(global.ty).expect("a function has a function type");
        let name = &self.symbols.names[global.name.expect("a function has a name")];
        self.b.begin(symbol, name, abi::arity_of_definition(signature), global.span);
        self.constants.clear();
        self.in_flight = None;
        self.receive_arguments(signature.result, body.parameters);
        self.statement(body.block);
        self.end_function(body.span);

        let mut function = self.b.finish();
        if !global.traits.contains(Traits::NO_STACK_PROTECTOR) {
            function.protector = self.symbols.options.protector;
        }
        self.need_what_can_run(&function);
        for label in std::mem::take(&mut self.addressed_labels) {
            let block = self.label_block(label);
            self.symbols.labels.insert(label, (symbol, function.number_of(block)));
        }
        let fault = self.faults.drain(..).find(|&(block, _)| function.can_run(block));
        fault.map_or(Ok(function), |(_, error)| Err(error))
    }

    /// What only dead code mentions is left out, along with whatever it refers to.
    fn need_what_can_run(&mut self, function: &Function) {
        for (_, symbol) in self.mentions.drain(..).filter(|&(block, _)| function.can_run(block)) {
            self.symbols.need(symbol);
        }
    }

    pub fn symbol_address(&mut self, symbol: SymbolId) -> Value {
        if self.symbols.is_unneeded(symbol) {
            self.mentions.push((self.b.current_block(), symbol));
        }
        self.b.symbol_address(self.symbols.module.reference(symbol))
    }

    /// The address of a function of libgcc or libatomic.
    pub fn runtime_function(&mut self, name: &str) -> Value {
        let symbol = self.symbols.module.declare(name, SymbolKind::Function);
        self.symbol_address(symbol)
    }

    pub fn label_block(&mut self, label: LabelId) -> BlockId {
        let purpose = match self.tree[label].kind {
            LabelKind::Named { .. } => "label",
            LabelKind::Case { .. } => "switch.case",
            LabelKind::Default => "switch.default",
        };
        *self.labels.entry(label).get_or_insert_with(|| self.b.new_block(purpose))
    }

    /// `&&label`, for code or for data.
    pub fn label_address(&mut self, label: LabelId) -> Value {
        let block = self.label_block(label);
        self.addressed_labels.push(label);
        self.b.block_address(block)
    }
}
