//! A unit's functions, optimized from the bottom of the call graph up, on any number of threads.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use hashbrown::HashMap;
use rcc_ir::{BlockNumber, Definition, Function, Module, SymbolId};
use rcc_source::{Id, Table};
use rcc_view::Request;

use crate::analysis::bulk::Bulk;
use crate::analysis::call_graph::{self, Standing};
use crate::analysis::effects::Effects;
use crate::context::Context;
use crate::edit::{compact, normal_form};
use crate::facts::{self, Facts};
use crate::schedule::Schedule;
use crate::views::Record;
use crate::{Options, Outcome};

rcc_source::id! {
    /// A function's place in the order in which they were handed over.
    pub struct FunctionId;
}

/// What callers need to know about a function, once the early passes are done with it.
struct Summary {
    function: Function,
    effects: Effects,
    bulk: Option<Bulk>,
}

struct Member {
    standing: Standing,
    waiting: Mutex<Option<Function>>,
    /// `None` after a panic, so that no thread waits for ever.
    summary: OnceLock<Option<Summary>>,
    record: Mutex<Option<Record>>,
    /// The numbers of the blocks whose addresses are taken, by which data refers to them.
    old_labels: Vec<BlockNumber>,
    new_labels: Mutex<Option<Vec<BlockNumber>>>,
}

/// The result depends only on the functions, since each sees just those of a lower height, however early others finish.
pub struct Program<'a> {
    pub(crate) options: &'a Options,
    pub(crate) facts: Facts<'a>,
    members: Table<FunctionId, Member>,
    of_symbol: Table<SymbolId, Option<FunctionId>>,
    by_height: Vec<FunctionId>,
    next: AtomicUsize,
    is_needed: OnceLock<Table<SymbolId, bool>>,
}

impl<'a> Program<'a> {
    /// The passes are recorded for each function that the `request` is to show.
    pub fn new(
        module: &'a Module,
        mut functions: Vec<Function>,
        options: &'a Options,
        request: &Request,
    ) -> Program<'a> {
        let records: Vec<_> = functions.iter().map(|it| (Record::start(it, request), label_numbers(it))).collect();
        functions.iter_mut().for_each(normal_form::establish);
        let (facts, mut of_symbol): (_, Table<_, _>) =
            (Facts::gather(module, &functions, options.library), vec![None; module.symbols().len()].into());
        functions.iter().enumerate().for_each(|(index, it)| of_symbol[it.symbol] = Some(FunctionId::at(index)));
        let standings = call_graph::standings(&functions, |symbol| Some(of_symbol[facts.resolve(symbol)]?.index()));
        let member = |((function, (record, old_labels)), standing)| Member {
            standing,
            waiting: Mutex::new(Some(function)),
            summary: OnceLock::new(),
            record: Mutex::new(record),
            old_labels,
            new_labels: Mutex::new(None),
        };
        let members: Table<_, _> =
            functions.into_iter().zip(records).zip(standings).map(member).collect::<Vec<_>>().into();
        let mut by_height: Vec<FunctionId> = members.ids().collect();
        by_height.sort_by_key(|&id| members[id].standing.height);
        Program { options, facts, members, of_symbol, by_height, next: AtomicUsize::new(0), is_needed: OnceLock::new() }
    }

    /// Runs the early passes over functions until none is left. Several threads may share the work.
    pub fn run_early_passes(&self) {
        while let Some(&id) = self.by_height.get(self.next.fetch_add(1, Ordering::Relaxed)) {
            let member = &self.members[id];
            let (_release, Some(mut function)) = (Release(&member.summary), taken(&member.waiting)) else { continue };
            let mut record = member.record.lock().unwrap_or_else(PoisonError::into_inner);
            let cx = Context::new(self, member.standing.height, record.is_some());
            let mut schedule = Schedule::new(&mut function, cx, record.as_mut());
            schedule.early();
            let effects =
                if schedule.f.calls_returns_twice { Effects::UNKNOWN } else { Effects::of(schedule.f, &schedule.cx) };
            _ = member.summary.set(Some(Summary { effects, bulk: Bulk::of(&function), function }));
        }
    }

    /// Waits for a function of a lower height, which some thread has taken by now.
    fn summary(&self, symbol: SymbolId, height: u32) -> Option<&Summary> {
        let member = &self.members[self.of_symbol[self.facts.resolve(symbol)]?];
        (member.standing.height < height).then(|| member.summary.wait().as_ref())?
    }

    pub(crate) fn is_recursive(&self, symbol: SymbolId) -> bool {
        self.of_symbol[symbol].is_some_and(|id| self.members[id].standing.is_recursive)
    }

    pub(crate) fn effects_of(&self, symbol: SymbolId, height: u32) -> Effects {
        let summary = self.facts[symbol].is_final.then(|| self.summary(symbol, height)).flatten();
        summary.map_or(Effects::UNKNOWN, |summary| summary.effects)
    }

    /// A body for a symbol that another unit defines is an inline definition, and is there to be inlined.
    pub(crate) fn body_to_inline(&self, symbol: SymbolId, height: u32) -> Option<(&Function, Bulk)> {
        let is_external = self.facts.module[symbol].definition == Definition::External;
        let summary = (self.facts[symbol].is_final || is_external).then(|| self.summary(symbol, height))??;
        // An inline definition that calls its own name means the other unit's.
        let mut calls_itself = false;
        if is_external {
            facts::for_each_mention(&summary.function, |mentioned| calls_itself |= mentioned == symbol);
        }
        Some((&summary.function, summary.bulk.filter(|_| !calls_itself)?))
    }

    /// After the early passes: which symbols something still refers to, or may from outside.
    fn is_needed(&self) -> &Table<SymbolId, bool> {
        self.is_needed.get_or_init(|| self.find_needed())
    }

    fn find_needed(&self) -> Table<SymbolId, bool> {
        let module = self.facts.module;
        let mut is_needed: Table<_, _> = vec![false; module.symbols().len()].into();
        let mut waiting: Vec<_> = module.symbols().ids().filter(|&symbol| !self.facts[symbol].is_discardable).collect();
        let mut groups: HashMap<&str, Vec<SymbolId>> = HashMap::new();
        for (id, symbol) in module.symbols().iter().filter(|(_, it)| it.group.is_some()) {
            symbol
                .signature()
                .into_iter()
                .for_each(|name| groups.entry(name).or_default().extend([id].into_iter().chain(module.find(name))));
        }
        while let Some(symbol) = waiting.pop() {
            if !std::mem::replace(&mut is_needed[symbol], true) {
                // The linker keeps one unit's copy of a group, so each copy must have all its members.
                waiting.extend(module[symbol].signature().and_then(|name| groups.remove(name)).unwrap_or_default());
                facts::for_each_in_definition(module, symbol, |target| waiting.push(target));
                if let (Definition::Code, Some(summary)) = (&module[symbol].definition, self.summary(symbol, u32::MAX))
                {
                    facts::for_each_mention(&summary.function, |target| waiting.push(target));
                }
            }
        }
        is_needed
    }

    /// The functions whose code the object file needs. The largest come first, so that no thread is left alone with one.
    pub fn needed_functions(&self) -> Vec<FunctionId> {
        let is_emitted = |&(symbol, _): &(SymbolId, _)| {
            self.is_needed()[symbol] && self.facts.module[symbol].definition == Definition::Code
        };
        let mut functions: Vec<_> = self.of_symbol.iter().filter(is_emitted).filter_map(|(_, &id)| id).collect();
        functions.sort_unstable_by_key(|&id| (Reverse(self.summary_of(id).function.insts.len()), id));
        functions
    }

    /// Runs the late passes over a function, after the early passes are done with all.
    pub fn finish(&self, id: FunctionId) -> Function {
        let member = &self.members[id];
        let mut function = self.summary_of(id).function.clone();
        let mut record = member.record.lock().unwrap_or_else(PoisonError::into_inner);
        let cx = Context::new(self, u32::MAX, record.is_some());
        Schedule::new(&mut function, cx, record.as_mut()).late();
        compact::slots(&mut function);
        *member.new_labels.lock().unwrap_or_else(PoisonError::into_inner) = Some(label_numbers(&function));
        function
    }

    /// Once each needed function is finished.
    pub fn into_outcome(self) -> Outcome {
        let mut labels = HashMap::new();
        for (id, member) in self.members.iter() {
            let (symbol, new) = (self.summary_of(id).function.symbol, taken(&member.new_labels));
            labels.extend(member.old_labels.iter().map(|&old| (symbol, old)).zip(new.into_iter().flatten()));
        }
        let records = self.members.rows().iter().filter_map(|member| taken(&member.record)).collect();
        Outcome { is_needed: self.is_needed().clone(), labels, records }
    }

    fn summary_of(&self, id: FunctionId) -> &Summary {
        self.members[id].summary.wait().as_ref().expect("the early passes did not panic")
    }
}

fn label_numbers(function: &Function) -> Vec<BlockNumber> {
    function.indirect_targets.iter().map(|&block| function.number_of(block)).collect()
}

fn taken<T>(place: &Mutex<Option<T>>) -> Option<T> {
    place.lock().unwrap_or_else(PoisonError::into_inner).take()
}

/// Lets waiting threads go on if the passes panic.
struct Release<'a>(&'a OnceLock<Option<Summary>>);

impl Drop for Release<'_> {
    fn drop(&mut self) {
        _ = self.0.set(None);
    }
}
