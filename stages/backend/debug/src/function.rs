//! Functions (3.3), the blocks inside them (3.5), and the calls that were inlined into them (3.3.8).

use std::ops::Range;

use gimli::constants as dw;
use gimli::write::{self, Address, AttributeValue, Expression, RangeList};
use hashbrown::HashMap;
use rcc_emit::Chart;
use rcc_ir::{Binding, SymbolId};
use rcc_lower::{Lowered, Scope};
use rcc_source::{Span, Table};
use rcc_tree::{Body, Definition, Entity, FunctionFlags, GlobalId, Prototype, Traits, Tree};

use crate::entry::{Describer, Entry, text};
use crate::lines::{self, Stop};
use crate::location::Frame;
use crate::regions::{Kind, RegionId, Regions};
use crate::sections::address;

/// The functions that the optimizer may have inlined, each with its *abstract* entry once a copy has been met.
type Callees<'a> = HashMap<SymbolId, (&'a Lowered, Option<Entry>)>;

fn body_of(tree: &Tree, lowered: &Lowered) -> Option<Body> {
    if let Definition::Function(body) = tree[lowered.source?].definition { Some(body) } else { None }
}

impl<'a> Describer<'a> {
    pub fn functions(&mut self, charts: &[&Chart]) {
        let mut callees: Callees = self.subject.ledger.functions.iter().map(|it| (it.symbol, (it, None))).collect();
        for chart in charts {
            self.function(chart, callees[&chart.symbol].0, &mut callees);
        }
        if !charts.is_empty() {
            let whole =
                |it: &&Chart| write::Range::StartLength { begin: address(it.symbol, 0), length: it.size.into() };
            self.set(self.root(), dw::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
            self.set_ranges(self.root(), charts.iter().filter(|it| it.size > 0).map(whole).collect());
        }
    }

    fn function(&mut self, chart: &Chart, lowered: &'a Lowered, callees: &mut Callees<'a>) {
        let body = body_of(self.tree, lowered);
        let stops = lines::stops(chart, lowered, body, self.tree, &self.subject.unit.sources);
        self.line_sequence(chart, &stops);

        let entry = self.subprogram(lowered);
        self.set_bytes(entry, chart.symbol, &[Range { start: 0, end: chart.size }]);
        let mut base = Expression::new();
        base.op(dw::DW_OP_call_frame_cfa);
        self.set(entry, dw::DW_AT_frame_base, AttributeValue::Exprloc(base));

        let frame = Frame { lowered, chart: Some(chart) };
        self.note_lengths(frame);
        self.parameters(entry, frame);
        self.regions(entry, frame, chart, &stops, callees);
    }

    /// All that is said of a function apart from its code and its variables.
    fn subprogram(&mut self, lowered: &Lowered) -> Entry {
        let (symbol, root) = (&self.subject.module[lowered.symbol], self.root());
        let Some(id) = lowered.source else {
            let entry = self.add(root, dw::DW_TAG_subprogram);
            self.set(entry, dw::DW_AT_name, text(symbol.name()));
            self.set_linkage_name(entry, lowered.symbol);
            self.set_flag(entry, dw::DW_AT_artificial, true);
            return entry;
        };
        let entry = if self.tree[id].owner.class().is_some() {
            let (declaration, entry) =
                (self.member_function(id), self.add_declared(root, dw::DW_TAG_subprogram, None, self.tree[id].span));
            self.refer(entry, dw::DW_AT_specification, declaration);
            entry
        } else {
            let parent = self.entry_of_owner(self.tree[id].owner);
            let entry = self.function_head(parent, id);
            self.set_flag(entry, dw::DW_AT_external, symbol.binding != Binding::Local);
            entry
        };
        self.set_linkage_name(entry, lowered.symbol);
        entry
    }

    /// A function's name, place and result.
    pub fn function_head(&mut self, parent: Entry, id: GlobalId) -> Entry {
        let (global, names) = (&self.tree[id], &self.subject.unit.names);
        let signature = self.tree.signature(global.ty).expect("a function has a function type");
        let entry = self.add_declared(parent, dw::DW_TAG_subprogram, None, global.span);
        self.set(entry, dw::DW_AT_name, text(self.tree.exact_name(Entity::Global(id), names)));
        self.set_type(entry, signature.result);
        self.set_flag(entry, dw::DW_AT_prototyped, !self.is_cxx() && signature.prototype != Prototype::Missing);
        self.set_flag(entry, dw::DW_AT_noreturn, global.traits.contains(Traits::NO_RETURN));
        self.set_flag(entry, dw::DW_AT_artificial, global.function.is(FunctionFlags::IMPLICIT));
        self.template_arguments(entry, global.identity);
        entry
    }

    pub fn set_linkage_name(&mut self, entry: Entry, symbol: SymbolId) {
        let name = self.subject.module[symbol].name();
        if self.is_cxx() && name.starts_with("_Z") {
            self.set(entry, dw::DW_AT_linkage_name, text(name));
        }
    }

    fn parameters(&mut self, function: Entry, frame: Frame) {
        let (Some(id), Some(body)) = (frame.lowered.source, body_of(self.tree, frame.lowered)) else { return };
        if let Some(this) = self.this_parameter(function, id) {
            self.set(this, dw::DW_AT_name, text("this"));
            self.locate(this, frame.lowered.this, frame);
        }
        for parameter in &self.tree[body.parameters] {
            self.local(function, dw::DW_TAG_formal_parameter, parameter.local, frame);
        }
        if self.tree.signature(self.tree[id].ty).is_some_and(|it| it.prototype == Prototype::Variadic) {
            self.add(function, dw::DW_TAG_unspecified_parameters);
        }
    }

    fn regions(
        &mut self,
        function: Entry,
        frame: Frame<'a, '_>,
        chart: &Chart,
        stops: &[Stop],
        callees: &mut Callees<'a>,
    ) {
        let (sources, body) = (&self.subject.unit.sources, body_of(self.tree, frame.lowered));
        let is_outermost = |scope: &&Scope| body.is_some_and(|body| scope.span == self.tree[body.block].span);
        let (outermost, inner): (Vec<_>, Vec<_>) = frame.lowered.outline.scopes.iter().partition(is_outermost);
        outermost.into_iter().for_each(|scope| self.scope_variables(function, scope, frame));

        let mut regions = Regions::new(inner.into_iter(), chart, sources);
        regions.cover(stops, chart.size, body.map_or(Span::NONE, |body| sources.in_file(body.span)));
        let mut entries: Table<RegionId, Entry> = Table::default();
        for region in regions.all.rows() {
            let parent = region.parent.map_or(function, |parent| entries[parent]);
            if region.bytes.is_empty() {
                entries.push(parent);
                continue;
            }
            let entry = match region.kind {
                Kind::Scope(scope) => {
                    let entry = self.add(parent, dw::DW_TAG_lexical_block);
                    self.scope_variables(entry, scope, frame);
                    entry
                }
                Kind::Inlined(copy) => {
                    let (call, entry) = (chart.inlined[copy], self.add(parent, dw::DW_TAG_inlined_subroutine));
                    let (callee, origin) = callees.get_mut(&call.callee).expect("what is inlined has been lowered");
                    let origin = *origin.get_or_insert_with(|| self.abstract_function(callee));
                    self.refer(entry, dw::DW_AT_abstract_origin, origin);
                    self.set_place(entry, [dw::DW_AT_call_file, dw::DW_AT_call_line], call.at);
                    entry
                }
            };
            self.set_bytes(entry, chart.symbol, &region.bytes);
            entries.push(entry);
        }
    }

    /// What all the inlined copies of a function share. Its variables have no places, but they do hide other names.
    fn abstract_function(&mut self, lowered: &Lowered) -> Entry {
        let (entry, frame) = (self.subprogram(lowered), Frame { lowered, chart: None });
        self.set(entry, dw::DW_AT_inline, AttributeValue::Inline(dw::DW_INL_inlined));
        self.parameters(entry, frame);
        lowered.outline.scopes.iter().for_each(|scope| self.scope_variables(entry, scope, frame));
        entry
    }

    /// 2.17
    fn set_bytes(&mut self, entry: Entry, function: SymbolId, bytes: &[Range<u32>]) {
        if let [only] = bytes {
            self.set(entry, dw::DW_AT_low_pc, AttributeValue::Address(address(function, only.start)));
            return self.set_number(entry, dw::DW_AT_high_pc, only.end - only.start);
        }
        let pairs = bytes.iter().map(|it| write::Range::OffsetPair { begin: it.start.into(), end: it.end.into() });
        self.set_ranges(
            entry,
            [write::Range::BaseAddress { address: address(function, 0) }].into_iter().chain(pairs).collect(),
        );
    }

    fn set_ranges(&mut self, entry: Entry, ranges: Vec<write::Range>) {
        let list = self.dwarf.unit.ranges.add(RangeList(ranges));
        self.set(entry, dw::DW_AT_ranges, AttributeValue::RangeListRef(list));
    }
}
