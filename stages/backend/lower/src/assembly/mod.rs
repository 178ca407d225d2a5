//! GNU C's `asm` statement.
//!
//! To the rest of the back end it is a call, to a symbol that is defined as text and written out in place of the
//! `call` instruction. So no pass and no register allocator needs a rule for it: a call may already read and write
//! memory and change most registers. The operands travel in a block of the frame, whose address is the only
//! argument, and moves around the user's text bring them to the places that their constraints ask for.

mod constraint;
mod exchange;
mod placement;
mod template;

use rcc_ir::{self as ir, Access, Address, Argument, Arity, Case};
use rcc_source::Span;
use rcc_tree::{Assembly, AssemblyForm, AssemblyOperand, AssemblyPart, Category, Conversion, ExprId, ExprKind, StmtId};
use rcc_x86::{Reg, RegSet, Syntax};

use crate::function::Lowerer;
use crate::kinds;
use crate::operand::{Operand, Typed};
use crate::place::Place;
use constraint::{Constraint, Flow};
use exchange::{CELL, Exchange};
use placement::{Constant, Location, Wish};
use template::Template;

/// As in GCC.
const MOST_OPERANDS: usize = 30;

/// The lists after the template.
#[derive(Default)]
struct Lists<'a> {
    expressions: Vec<ExprId>,
    wishes: Vec<Wish<'a>>,
    clobbered: RegSet,
    popped: usize,
    labels: Vec<&'a str>,
    gotos: Vec<StmtId>,
}

impl<'a> Lowerer<'a> {
    pub fn assembly(&mut self, assembly: Assembly, span: Span) {
        if let Err(message) = self.try_assembly(assembly, span) {
            self.fail_if_reached(kinds::INLINE_ASSEMBLY.at(span, message));
        }
    }

    fn try_assembly(&mut self, assembly: Assembly, span: Span) -> Result<(), String> {
        let Lists { expressions, wishes, clobbered, popped, labels, gotos } = self.lists(assembly)?;
        let placement = placement::place(&wishes, clobbered)?;
        let (written, syntax) = (&self.symbols.names[assembly.template], self.symbols.options.syntax);
        let template = Template { syntax, wishes: &wishes, locations: &placement.locations, labels: &labels };
        let instructions = match assembly.form {
            AssemblyForm::Basic => written.to_owned(),
            AssemblyForm::Extended => template.expand(written)?,
        };
        self.symbols.need_named_in(&instructions);
        let exchange = Exchange { wishes: &wishes, placement: &placement, labels: labels.len(), popped };
        let text = exchange.around(&in_syntax(syntax, instructions));

        if text.trim().is_empty() {
            self.b.barrier();
            return Ok(());
        }

        let slot = self.b.slot(None, exchange.size(), CELL as u32);
        let block = self.b.slot_address(slot);
        let cell = |index: usize| Address::from(block).plus((CELL * index) as i64);
        let mut outputs = Vec::new();
        for (index, &expression) in expressions.iter().enumerate() {
            let (flow, location) = (wishes[index].constraint.flow, &placement.locations[index]);
            outputs.extend(self.hand_over(expression, flow, location, cell(index))?.map(|place| (place, cell(index))));
        }
        self.b.at(span);
        if !gotos.is_empty() {
            self.zero(cell(wishes.len()), 4);
        }
        let symbol = self.symbols.module.add_assembly(text, span);
        let (callee, arguments) = (self.symbol_address(symbol), [Argument::Value(block)]);
        self.b.call(callee, if exchange.size() == 0 { &[] } else { &arguments }, &[], Arity::Fixed);
        for (place, cell) in outputs {
            let value = self.load(Place::plain(cell, place.ty));
            self.store(place, value);
        }
        self.take_exit(cell(wishes.len()), &gotos);
        Ok(())
    }

    fn lists(&mut self, assembly: Assembly) -> Result<Lists<'a>, String> {
        let (tree, names, mut lists) = (self.tree, self.symbols.names, Lists::default());
        for &part in &tree[assembly.parts] {
            match part {
                AssemblyPart::Output(operand) | AssemblyPart::Input(operand) => {
                    let wish = self.wish(operand)?;
                    if (wish.constraint.flow == Flow::In) != matches!(part, AssemblyPart::Input(_)) {
                        return Err("the constraint of each output, and of no input, starts with `=` or `+`".into());
                    }
                    lists.wishes.push(wish);
                    lists.expressions.push(operand.expression);
                }
                AssemblyPart::Clobber(name) => match names[name].trim_start_matches('%') {
                    "memory" | "cc" | "flags" | "dirflag" | "fpsr" | "rsp" | "esp" | "sp" => {}
                    name if name == "st" || name.starts_with("st(") => lists.popped += 1,
                    name if name.starts_with("mm") => {}
                    name => lists.clobbered |= RegSet::of(register_called(name)?),
                },
                AssemblyPart::Label(name, goto) => {
                    lists.labels.push(&names[name]);
                    lists.gotos.push(goto);
                }
            }
        }
        if lists.wishes.len() + lists.labels.len() > MOST_OPERANDS {
            return Err(format!("this `asm` passes the limit of {MOST_OPERANDS} operands"));
        }
        Ok(lists)
    }

    fn wish(&mut self, operand: AssemblyOperand) -> Result<Wish<'a>, String> {
        let names = self.symbols.names;
        let mut constraint = Constraint::parse(&names[operand.constraint])?;
        if let Some(register) = operand.register.filter(|_| constraint.registers != RegSet::EMPTY) {
            constraint.registers = RegSet::of(register_called(names[register].trim_start_matches('%'))?);
        }
        let constant = constraint.immediates.and_then(|_| self.assembly_constant(operand.expression));
        let size = self.tree.size(self.tree[operand.expression].ty);
        Ok(Wish { name: operand.name.map(|name| &names[name]), constraint, size, constant })
    }

    fn assembly_constant(&mut self, id: ExprId) -> Option<Constant> {
        let symbol = match (rcc_evaluate::integer(self.tree, id), self.tree[id].kind) {
            (Ok(number), _) => return Some(Constant::Number(number)),
            (_, ExprKind::Convert(Conversion::Load, _)) => return None,
            (_, ExprKind::Convert(_, inner) | ExprKind::AddressOf(inner)) => return self.assembly_constant(inner),
            (_, ExprKind::Global(global)) => self.symbols.of(global),
            (_, ExprKind::String(_)) => self.symbols.string(id),
            _ => return None,
        };
        Some(Constant::Symbol(self.symbols.module[symbol].name().to_owned()))
    }

    /// Evaluates an operand into its `cell`. Gives the object that the cell must be copied to afterwards.
    fn hand_over(
        &mut self,
        id: ExprId,
        flow: Flow,
        location: &Location,
        cell: Address,
    ) -> Result<Option<Place>, String> {
        let ty = self.tree[id].ty;
        match (location, flow) {
            (Location::Immediate(_), _) => {}
            (Location::Memory(_), _) => {
                let address = self.memory_operand(id)?;
                let address = self.b.pointer(address);
                self.b.store(cell, address, Access::Plain);
            }
            (_, Flow::In) => self.initialize(cell, ty, id),
            (_, Flow::Out | Flow::Both) => {
                let object = self.expression(id);
                let place = self.place(id, object);
                let old = if flow == Flow::Both { self.load(place) } else { Operand::Void };
                self.store(Place::plain(cell, ty), old);
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// The object that `id` designates or reads, or else a temporary with its value.
    fn memory_operand(&mut self, id: ExprId) -> Result<Address, String> {
        match self.tree[id].kind {
            ExprKind::Convert(Conversion::Load | Conversion::ArrayDecay, object) => self.memory_operand(object),
            _ if self.tree[id].category == Category::Rvalue => {
                let value: Typed = self.typed(id);
                Ok(self.in_memory(value))
            }
            _ if self.tree.bit_field(id).is_some() => Err("a bit-field cannot be a memory operand".into()),
            _ => Ok(self.expression(id).address()),
        }
    }

    /// After `asm goto`, goes to the label whose number is in `cell`.
    fn take_exit(&mut self, cell: Address, gotos: &[StmtId]) {
        if gotos.is_empty() {
            return;
        }
        let case = |number| Case { low: number, high: number, target: self.b.new_block("asm.goto") };
        let cases: Vec<_> = (1..=gotos.len() as i128).map(case).collect();
        let (taken, end) = (self.b.load(ir::Type::I32, cell, Access::Plain), self.b.new_block("asm.end"));
        self.b.switch(taken, &cases, end);
        for (case, &goto) in cases.iter().zip(gotos) {
            self.b.switch_to(case.target);
            self.statement(goto);
        }
        self.b.switch_to(end);
    }
}

/// Under `-masm=intel` the user's text is in that syntax, and the text around it is not.
pub fn in_syntax(syntax: Syntax, text: String) -> String {
    match syntax {
        Syntax::Intel if !text.trim().is_empty() => format!(".intel_syntax noprefix\n\t{text}\n\t.att_syntax"),
        _ => text,
    }
}

fn register_called(name: &str) -> Result<Reg, String> {
    Reg::named(&name.replace("ymm", "xmm")).ok_or_else(|| format!("there is no register `{name}`"))
}
