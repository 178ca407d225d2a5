//! GNU C's `asm`, as a statement and at file scope.

use rcc_source::{Name, Span};
use rcc_tree::{
    Assembly, AssemblyForm, AssemblyOperand, AssemblyPart, Category, Conversion, Declared, Expr, ExprId, ExprKind,
    LocalId, Qualifiers, StmtId, StmtKind,
};

use crate::{Checker, Identifier, kinds};

impl Checker<'_> {
    pub fn assembly_statement(
        &mut self,
        template: ExprId,
        form: AssemblyForm,
        parts: &[AssemblyPart],
        span: Span,
    ) -> StmtId {
        let (template, parts) = (self.assembly_text(template), self.tree.assembly_parts.add(parts.iter().copied()));
        let assembly = self.tree.assemblies.push(Assembly { template, form, parts });
        self.statement(StmtKind::Assembly(assembly), span)
    }

    pub fn file_scope_assembly(&mut self, text: ExprId, span: Span) {
        let text = self.assembly_text(text);
        self.note(Declared::Assembly(text), span);
    }

    pub fn assembly_output(&mut self, name: Option<Identifier>, constraint: ExprId, target: ExprId) -> AssemblyPart {
        let written = self.written_operand(name, constraint, target);
        AssemblyPart::Output(self.output_operand(written))
    }

    pub fn assembly_input(&mut self, name: Option<Identifier>, constraint: ExprId, input: ExprId) -> AssemblyPart {
        let written = self.written_operand(name, constraint, input);
        AssemblyPart::Input(self.input_operand(written))
    }

    /// Checks an output as it is written. In a template that waits for an instance.
    pub fn output_operand(&mut self, written: AssemblyOperand) -> AssemblyOperand {
        let Expr { ty, category, .. } = self.tree[written.expression];
        let is_array = self.tree.is_array(ty) && category == Category::Lvalue && !ty.is(Qualifiers::CONST);
        if !self.is_in_template() && !is_array {
            self.modifiable(written.expression);
        }
        self.with_register(written)
    }

    pub fn input_operand(&mut self, written: AssemblyOperand) -> AssemblyOperand {
        if self.is_in_template() {
            return written;
        }
        let value = self.value(written.expression);
        self.require_complete(self.type_of(value), self.span_of(value), "this operand");
        self.with_register(AssemblyOperand { expression: value, ..written })
    }

    pub fn assembly_clobber(&mut self, register: ExprId) -> AssemblyPart {
        AssemblyPart::Clobber(self.assembly_text(register))
    }

    pub fn assembly_label(&mut self, label: Identifier) -> AssemblyPart {
        AssemblyPart::Label(label.name, self.goto(label, label.span))
    }

    /// `register long n asm("r10")` promises only where the variable is when it is an operand of `asm`.
    pub(crate) fn name_register(&mut self, variable: LocalId, register: Name) {
        if matches!(self.text(register).trim_start_matches(['%', 'r', 'e']), "sp" | "bp") {
            self.refuse(self.tree[variable].span, "a variable in the stack pointer or the frame pointer");
        }
        self.file.named_registers.insert(variable, register);
    }

    fn written_operand(&mut self, name: Option<Identifier>, constraint: ExprId, expression: ExprId) -> AssemblyOperand {
        AssemblyOperand {
            name: name.map(|it| it.name),
            constraint: self.assembly_text(constraint),
            expression,
            register: None,
        }
    }

    fn with_register(&self, operand: AssemblyOperand) -> AssemblyOperand {
        let object = match self.tree[operand.expression].kind {
            ExprKind::Convert(Conversion::Load, object) => self.tree[object].kind,
            other => other,
        };
        let register = match object {
            ExprKind::Local(variable) => self.file.named_registers.get(&variable).copied(),
            _ => None,
        };
        AssemblyOperand { register, ..operand }
    }

    fn assembly_text(&mut self, string: ExprId) -> Name {
        let text = self.string_text(string);
        if text.is_none() && !self.is_faulty(string) {
            self.report(kinds::BAD_OPERAND.at(self.span_of(string), "a string in `asm` cannot be a wide one"));
        }
        self.unit.names.intern(&text.unwrap_or_default())
    }
}
