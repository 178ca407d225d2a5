//! The `ssa` and `passes` views, made from copies of each watched function that are taken around each pass.

mod difference;

use rcc_ir::views::{IR, heading, listing};
use rcc_ir::{Function, Module, Numbering, Op, Printer, SlotId, SymbolId, Value};
use rcc_source::Table;
use rcc_unit::Unit;
use rcc_view::{Request, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use crate::analysis::for_each_use;
use crate::context::Subject;
use crate::passes::{self, Pass};

pub static VIEWS: &[&ViewInfo] = &[&SSA, &PASSES];

pub static SSA: ViewInfo = ViewInfo {
    name: "ssa",
    stage: Stage::Backend,
    shape: Shape::Listing,
    summary: "static single assignment form, with phis where values meet",
    when_empty: "No function was put in SSA form. That takes -O1 or -O2.",
};

pub static PASSES: ViewInfo = ViewInfo {
    name: "passes",
    stage: Stage::Backend,
    shape: Shape::Listing,
    summary: "what each pass of the optimizer changed, and why it may",
    when_empty: "No function was optimized. That takes -O1, -O2 or --passes.",
};

/// A function at one moment, with the names that its values have had all along.
#[derive(Clone)]
struct Snapshot {
    function: Function,
    numbering: Numbering,
}

impl Snapshot {
    fn printer<'a>(&'a self, module: &'a Module, unit: &Unit) -> Printer<'a> {
        Printer::numbered(&self.function, module, &unit.names, self.numbering.clone())
    }

    fn used_slots(&self) -> impl Iterator<Item = SlotId> {
        let mut is_used: Table<SlotId, bool> = vec![false; self.function.slots.len()].into();
        for_each_use(&self.function, |value| {
            if let Op::SlotAddress(slot) = self.function[value].op {
                is_used[slot] = true;
            }
        });
        is_used.ids().filter(move |&slot| is_used[slot])
    }
}

/// One run of a pass that changed something.
struct Step {
    pass: &'static Pass,
    /// `None` if that is what the step before has left.
    before: Option<Snapshot>,
    after: Snapshot,
    reasons: Vec<(Subject, String)>,
}

pub(crate) struct Record {
    lowered: Function,
    numbering: Numbering,
    in_ssa_form: Option<Snapshot>,
    steps: Vec<Step>,
    /// Only the `passes` view needs them.
    keeps_steps: bool,
}

impl Record {
    /// `None` if no view that needs a record is wanted for `function`.
    pub fn start(function: &Function, request: &Request) -> Option<Record> {
        let is_wanted = [&IR, &SSA, &PASSES].iter().any(|view| request.wants(view));
        (is_wanted && request.wants_function(&function.name)).then(|| Record {
            lowered: function.clone(),
            numbering: Numbering::of(function),
            in_ssa_form: None,
            steps: Vec::new(),
            keeps_steps: request.wants(&PASSES),
        })
    }

    pub fn note(&mut self, pass: &'static Pass, before: Function, after: &Function, reasons: Vec<(Subject, String)>) {
        self.numbering.extend(&before);
        self.numbering.extend(after);
        let snapshot = |function| Snapshot { function, numbering: self.numbering.clone() };
        if pass == &passes::SSA && self.in_ssa_form.is_none() {
            self.in_ssa_form = Some(snapshot(after.clone()));
        }
        if self.keeps_steps && !reasons.is_empty() {
            let is_known = self.steps.last().is_some_and(|last| last.after.function == before);
            let before = (!is_known).then(|| snapshot(before));
            self.steps.push(Step { pass, before, after: snapshot(after.clone()), reasons });
        }
    }

    /// Inlining brings in code from other places.
    fn may_be_kept(&self, request: &Request) -> bool {
        let mut forms = self.steps.iter().map(|step| &step.after.function).chain([&self.lowered]);
        forms.any(|function| rcc_ir::views::may_be_kept(function, request))
    }

    /// Keeps the names of values whose ids have changed.
    pub fn follow(&mut self, new_ids: &Table<Value, Option<Value>>) {
        self.numbering.translate(new_ids);
    }
}

pub(crate) fn build(
    records: &[Record],
    is_needed: &Table<SymbolId, bool>,
    module: &Module,
    unit: &Unit,
    request: &Request,
) -> Vec<View> {
    let mut views = Vec::new();
    let mut add = |info: &'static ViewInfo, fill: &dyn Fn(&mut ViewBuilder, &Record)| {
        if request.wants(info) {
            let mut view = ViewBuilder::new(info, unit.id, request.folding);
            for record in records.iter().filter(|record| record.may_be_kept(request)) {
                if !view.folds(&unit.sources, record.lowered.span.start, 0, "function") {
                    fill(&mut view, record);
                }
            }
            views.push(view.finish());
        }
    };
    add(&IR, &|view, record| rcc_ir::views::ir(view, &record.lowered, module, unit));
    add(&SSA, &|view, record| {
        record.in_ssa_form.iter().for_each(|it| listing(view, &it.printer(module, unit), &it.function, it.used_slots()))
    });
    add(&PASSES, &|view, record| passes(view, record, is_needed[record.lowered.symbol], module, unit));
    views
}

/// The `ssa` and `passes` views of a unit that was not optimized.
pub fn unoptimized(unit: &Unit, request: &Request) -> impl Iterator<Item = View> {
    let wanted = VIEWS.iter().filter(|view| request.wants(view));
    wanted.map(|view| ViewBuilder::new(view, unit.id, request.folding).finish())
}

fn passes(view: &mut ViewBuilder, record: &Record, is_needed: bool, module: &Module, unit: &Unit) {
    let (function, span) = (&record.lowered, record.lowered.span);
    let title = heading(&Printer::new(function, module, &unit.names), function);
    view.push(match function.calls_returns_twice {
        true => {
            title.because("left as it is: it calls something like `setjmp`, which returns by a way that no pass sees")
        }
        false if record.steps.is_empty() => title.because("no pass found anything to change"),
        false => title,
    });
    let mut old = Vec::new();
    for step in &record.steps {
        let row = Row::new(1).role(Role::Step).at(span).text(Style::Keyword, step.pass.name);
        view.push(row.text(Style::Faint, format_args!(": {}", step.pass.summary)));
        if let Some(before) = &step.before {
            old = difference::lines(before, module, unit);
        }
        let new = difference::lines(&step.after, module, unit);
        difference::rows(&old, &new, &step.reasons).into_iter().for_each(|row| _ = view.push(row));
        old = new;
    }
    if !is_needed {
        let row = Row::new(1).role(Role::Step).at(span).text(Style::Bad, "removed");
        view.push(row.because("nothing refers to it any more, and no other unit needs this copy"));
    }
}
