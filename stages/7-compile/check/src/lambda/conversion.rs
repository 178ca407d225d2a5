//! A lambda that captures nothing converts to a pointer to a plain function, which calls it.

use rcc_dialect::Language;
use rcc_source::{List, Span};
use rcc_tree::*;

use crate::{Checker, Description, Sequel, TemplateHead};

impl Checker<'_> {
    pub(super) fn declare_pointer_conversion(&mut self, closure: RecordId, operator: Entity) {
        let Some(function) = self.tree.function_of(operator) else { return };
        let (owner, span) = (Owner::Class(closure), self.tree[closure].span);
        let is_generic = matches!(operator, Entity::Template(_));
        let Some(pointer) =
            self.in_context(|it| it.is_in_template = is_generic, |checker| checker.plain_pointer(closure, operator))
        else {
            return;
        };
        let suffix = Suffix { qualifiers: Qualifiers::CONST, reference: None, throws: Throws::Never };
        let ty = self.tree.types.suffixed_function(pointer, &[], Prototype::Fixed, suffix);
        let description =
            Description { sequel: Sequel::Body, ..Description::of(Unqualified::Conversion(pointer), ty, span) };
        let name = self.key(Unqualified::Conversion(pointer));
        let conversion = match operator {
            Entity::Template(template) => {
                let parameters = self.tree[template].parameters;
                let head = TemplateHead { parameters, depth: self.tree.depth_of(parameters), span };
                Entity::Template(self.new_function_template(&description, name, owner, head))
            }
            _ => Entity::Global(self.new_function(&description, owner, Identity::default())),
        };
        if let Some(row) = self.tree.function_of(conversion) {
            let constexpr = self.tree[function].function.flags & FunctionFlags::CONSTEXPR;
            self.tree.globals[row].function.flags |= FunctionFlags::IMPLICIT | constexpr;
        }
        self.add_member(owner, name, conversion, Access::Public);
    }

    /// The type of a pointer to a function like `operator`. The result of a generic one is what a call of it would give.
    fn plain_pointer(&mut self, closure: RecordId, operator: Entity) -> Option<Type> {
        let function = match operator {
            Entity::Template(template) => self.prepare_template(template)?,
            _ => self.tree.function_of(operator)?,
        };
        let Global { ty, function: details, span, .. } = self.tree[function];
        let mut signature =
            self.tree.signature(ty).filter(|it| it.prototype == Prototype::Fixed && !self.tree.is_error(it.result))?;
        if self.tree.has_placeholder(signature.result) {
            signature.result = self.unevaluated(|checker| {
                let call = checker.forwarding_call(closure, details.formals, span);
                checker.decltype(call)
            });
        }
        signature.suffix = Suffix { throws: signature.suffix.throws, ..Suffix::default() };
        let plain = self.tree.types.with_signature(signature);
        Some(self.tree.types.pointer(plain))
    }

    /// `closure()(static_cast<T &&>(parameters)...)`
    fn forwarding_call(&mut self, closure: RecordId, formals: List<Formal>, span: Span) -> ExprId {
        let object = self.rvalue(ExprKind::Elements { parts: List::EMPTY, rest: None }, self.tree[closure].ty, span);
        let formals = self.tree[formals].to_vec();
        let forward = |Formal { local, .. }| {
            let (declared, found) = (self.tree[local].ty, self.found_only(Entity::Local(local), FoundIn::Block));
            let (element, is_pack) =
                if let TypeKind::Expansion(it) = self.tree.kind(declared) { (it, true) } else { (declared, false) };
            let name =
                Unqualified::Identifier(self.tree[local].name.unwrap_or_else(|| self.unit.names.intern("<unnamed>")));
            let name =
                self.tree.written_names.push(WrittenName { qualifier: None, name, arguments: None, found, span });
            let (value, ty) =
                (self.build(Form::Name(name), span), self.tree.types.reference(element, ReferenceKind::Rvalue));
            let value = self.build(Form::Cast(CastKind::Static, ty, value), span);
            if is_pack { self.build(Form::Expansion(value), span) } else { value }
        };
        let arguments: Vec<ExprId> = formals.into_iter().map(forward).collect();
        let arguments = self.tree.expression_lists.add(arguments);
        self.build(Form::Call(object, arguments), span)
    }

    /// Whether `function` is a closure's conversion, whose body the compiler writes.
    pub(crate) fn is_pointer_conversion(&self, function: GlobalId) -> bool {
        let Global { owner, function: Function { role, .. }, .. } = self.tree[function];
        role == FunctionRole::Conversion && owner.class().is_some_and(|it| self.tree.class_is(it, ClassFlags::CLOSURE))
    }

    /// Writes the conversion's body, and that of the function that it points to.
    pub(crate) fn define_pointer_conversion(&mut self, conversion: GlobalId) {
        let Global { ty, owner, span, function, .. } = self.tree[conversion];
        let plain = self.tree.signature(ty).and_then(|it| self.tree.pointee(it.result));
        let (Some(closure), Some(plain), Some(signature)) =
            (owner.class(), plain, plain.and_then(|it| self.tree.signature(it)))
        else {
            return;
        };
        let (formals, flags) = (
            self.unnamed_formals(signature, span),
            function.flags & (FunctionFlags::CONSTEXPR | FunctionFlags::IMPLICIT),
        );
        let row = Global::new(Some(self.unit.names.intern("_FUN")), plain, span, GlobalKind::Function, Linkage::None);
        let invoker = self.tree.globals.push(Global {
            owner,
            language: Language::C,
            traits: Traits::INLINE,
            function: Function { formals, flags, ..Function::default() },
            ..row
        });
        let surroundings = self.surroundings_in(owner);
        self.elsewhere(surroundings, |checker| {
            checker.define_as_returning(invoker, |checker| checker.forwarding_call(closure, formals, span));
            checker.define_as_returning(conversion, |checker| checker.lvalue(ExprKind::Global(invoker), plain, span));
        });
    }

    fn define_as_returning(&mut self, function: GlobalId, value: impl FnOnce(&mut Self) -> ExprId) {
        let span = self.tree[function].span;
        let block = self.begin_function(function, span);
        let value = value(self);
        let statement = self.return_statement(Some(value), span);
        self.append(statement);
        self.finish_function(block, span);
    }
}
