//! GNU C's `asm` statements.
//!
//! One with no instructions is an idiom: it only hides values, or memory, from an optimizer. Any other is refused, but
//! only if its function is emitted, because system headers hold many in functions that nobody calls.

use rcc_source::Span;
use rcc_tree::{ExprId, Intrinsic, StmtId, Type};

use crate::{Checker, Identifier, TypeName};

/// `"constraint" (expression)`
#[derive(Clone, Copy)]
pub struct AssemblyOperand {
    pub constraint: ExprId,
    pub expression: ExprId,
}

pub struct Assembly {
    pub template: ExprId,
    pub outputs: Vec<AssemblyOperand>,
    pub inputs: Vec<AssemblyOperand>,
    /// Where `asm goto` may go.
    pub labels: Vec<Identifier>,
}

impl Checker<'_> {
    pub fn assembly_statement(&mut self, assembly: &Assembly, span: Span) -> StmtId {
        for &label in &assembly.labels {
            self.mention_label(label);
        }
        let is_blank = self.string_text(assembly.template).is_some_and(|text| text.trim().is_empty());
        let effect = match is_blank.then(|| self.pass_operands_through(assembly)).flatten() {
            Some(effects) => {
                let barrier = self.intrinsic(Intrinsic::Barrier, &[], Type::VOID, span);
                self.after_all(effects, barrier)
            }
            None => self.intrinsic(Intrinsic::Assembly, &[], Type::VOID, span),
        };
        self.expression_statement(effect, span)
    }

    /// `register int n asm("eax")` has a meaning only together with assembly, and is refused as that is.
    pub(crate) fn named_register(&mut self, span: Span) {
        let assembly = self.intrinsic(Intrinsic::Assembly, &[], Type::VOID, span);
        let statement = self.expression_statement(assembly, span);
        self.append(statement);
    }

    /// With no instructions, each operand is only evaluated, and an output gets the input that shares its place. All
    /// inputs are read before any output is written. `None` if an output would depend on which registers are used.
    fn pass_operands_through(&mut self, assembly: &Assembly) -> Option<Vec<ExprId>> {
        let (mut effects, mut sources) = (Vec::new(), vec![None; assembly.outputs.len()]);
        for input in &assembly.inputs {
            let (constraint, value) = (self.string_text(input.constraint)?, self.value(input.expression));
            match constraint.parse::<usize>() {
                Ok(output) => {
                    let (saved, assignment) = self.save(value);
                    *sources.get_mut(output)? = Some(saved);
                    effects.push(assignment);
                }
                Err(_) if constraint.contains('[') => return None,
                Err(_) => effects.push(value),
            }
        }
        for (output, source) in assembly.outputs.iter().zip(sources) {
            let (target, span) = (output.expression, self.span_of(output.expression));
            if !self.tree.is_array(self.type_of(target)) && self.modifiable(target).is_none() {
                continue;
            }
            let constraint = self.string_text(output.constraint)?;
            effects.push(match source {
                Some(saved) => {
                    let value = self.read_local(saved, span);
                    let value = self.cast(TypeName::plain(self.type_of(target), span), value, span);
                    self.assign(target, value)
                }
                None if constraint.starts_with('+') || constraint == "=m" => self.value(target),
                None => return None,
            });
        }
        Some(effects)
    }
}
