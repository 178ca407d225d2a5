//! A C++ variable gets its value, and the promise of its destruction ([dcl.init], [basic.start]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Defines, Description, Identifier, Purpose, kinds};

const CONSTEXPR_INITIALIZER: &str = "the initializer of a `constexpr` variable";

impl Checker<'_> {
    /// The type that a variable declared as `declared` turns out to have, and what initializes it.
    fn typed_initializer(&mut self, declared: Type, initializer: Initializer, span: Span) -> (Type, ExprId) {
        let ty = if self.tree.has_placeholder(declared) {
            self.deduce_placeholder(declared, initializer, span)
        } else {
            declared
        };
        let is_open = self.is_flexible_array(ty) && initializer != Initializer::Default;
        let object = if is_open { self.tree.innermost_element(ty) } else { ty };
        if self.tree.is_error(ty)
            || !self.require_complete(object, span, "this variable")
            || !self.require_concrete(ty, span, "this variable")
        {
            return (Type::ERROR, self.error_node(span));
        }
        let value = self.initialize(ty, initializer, Purpose::Initializer, span);
        (if is_open { self.tree.types.qualify(self.type_of(value), ty.qualifiers()) } else { ty }, value)
    }

    /// [expr.const]: whether constant expressions may use such a variable, even if it is not `constexpr`.
    fn may_be_constant(&self, ty: Type) -> bool {
        let is_fixed = ty.qualifiers() & (Qualifiers::CONST | Qualifiers::VOLATILE) == Qualifiers::CONST;
        self.tree.referee(ty).is_some() || (is_fixed && self.tree.is_integer(ty))
    }

    fn require_literal(&mut self, ty: Type, span: Span) -> bool {
        if !self.is_literal_type(ty) {
            let message =
                format!("a `constexpr` variable must have a literal type, and {} is not one", self.quoted(ty));
            self.report(kinds::NOT_CONSTANT.at(span, message));
        }
        self.is_literal_type(ty)
    }

    pub(crate) fn initialize_local(&mut self, local: LocalId, description: &Description, initializer: Initializer) {
        if self.is_in_template() {
            return self.initialize_pattern_local(local, description, initializer);
        }
        let value = self.give_value(local, description, initializer);
        if let Some(function) = description.attributes.cleanup {
            self.attach_cleanup(local, function, description.span);
        }
        self.bring_to_life(local, value);
    }

    fn give_value(&mut self, local: LocalId, description: &Description, initializer: Initializer) -> ExprId {
        let (span, is_constexpr) = (description.span, description.said.constexpr.is_some());
        let (ty, value) = self.typed_initializer(self.tree[local].ty, initializer, span);
        self.tree.locals[local].ty = ty;
        if is_constexpr
            && self.require_literal(ty, span)
            && let Err(why) = self.constant_local(local, value)
        {
            self.not_constant(why, span, CONSTEXPR_INITIALIZER);
        }
        self.tree.locals[local].constant =
            (is_constexpr || self.may_be_constant(ty)).then_some(Constant { value, is_constexpr });
        value
    }

    /// A variable in a template that depends on nothing can be a constant there, or have its type deduced.
    fn initialize_pattern_local(&mut self, local: LocalId, description: &Description, initializer: Initializer) {
        let ty = self.tree[local].ty;
        let matters = description.said.constexpr.is_some() || self.may_be_constant(ty) || self.tree.has_placeholder(ty);
        let is_worth_it =
            !self.tree.is_dependent(ty) && (matters || !self.unit.sources.is_system(description.span.start));
        let settled = match initializer {
            _ if !is_worth_it => None,
            Initializer::Default => Some(initializer),
            Initializer::Copy(value) => self.settled(value).map(Initializer::Copy),
            Initializer::Direct(values) => self.settled(values).map(Initializer::Direct),
        };
        let is_known =
            settled.map(|it| self.outside_template(|checker| checker.give_value(local, description, it))).is_some();
        if !is_known && self.tree.has_placeholder(ty) {
            self.templates.patterns.undeduced.insert(local, initializer);
        }
        self.tree.locals[local].is_dependent =
            !is_known && (matters || self.tree.is_dependent(ty) || self.is_flexible_array(ty));
    }

    /// Declares an automatic variable in its block, with the value that initializes it.
    pub(crate) fn bring_to_life(&mut self, local: LocalId, value: ExprId) {
        let Local { name, ty, span, cleanup, .. } = self.tree[local];
        let keeps_temporaries = self.extend_temporaries(value, None);
        self.require_destructor(ty, span);
        let is_initialized = !matches!(self.tree[value].kind, ExprKind::Uninitialized);
        if !is_initialized || !self.is_literal_type(ty) {
            self.forbid_in_constexpr(
                span,
                if is_initialized { "a variable whose type is not literal" } else { "a variable with no initializer" },
            );
        }
        let statement = self.statement(StmtKind::Declare(local, is_initialized.then_some(value)), span);
        self.append(statement);
        let is_guard = keeps_temporaries
            || cleanup.is_some()
            || self.tree.destructor(ty).is_some()
            || self.tree.has_variable_size(ty);
        if is_guard || is_initialized {
            self.bar_jumps_past(name, span, is_guard.then_some(local));
        }
        self.note_outermost(local);
    }

    /// Gives a variable that is no pattern its type, if that is deduced, and its value. It is also defined, unless it
    /// is a static member that is not `inline` and `defines` says no.
    pub fn initialize_global(&mut self, variable: GlobalId, initializer: Initializer, defines: Defines, span: Span) {
        let Global { ty, constant, traits, .. } = self.tree[variable];
        if self.tree[variable].is_defined() || (constant.is_some() && initializer != Initializer::Default) {
            return self.redefined(variable, span);
        }
        let value = constant.map(|it| it.value).unwrap_or_else(|| {
            let (ty, value) = self.typed_initializer(ty, initializer, span);
            self.tree.globals[variable].ty = ty;
            self.extend_temporaries(value, Some(variable));
            value
        });
        let (ty, is_constexpr) = (self.tree[variable].ty, traits.contains(Traits::CONSTEXPR));
        if defines == Defines::No
            && !is_constexpr
            && (!self.may_be_constant(ty) || self.tree.referee(ty).is_some())
            && !self.tree.is_error(ty)
        {
            let message = "only a static member that is `inline`, `constexpr` or a `const` integer can be \
                           initialized in its class";
            self.report(kinds::BAD_INITIALIZER.at(span, message));
        }
        self.define_with(variable, value, defines, span);
    }

    /// [basic.start.static]: a constant value is in the program's file, and any other is computed when it runs.
    pub(crate) fn define_with(&mut self, variable: GlobalId, value: ExprId, defines: Defines, span: Span) {
        let Global { ty, traits, .. } = self.tree[variable];
        let is_constexpr = traits.contains(Traits::CONSTEXPR) && self.require_literal(ty, span);
        let value = match self.tree[value].kind {
            ExprKind::Uninitialized => self.rvalue(ExprKind::Zero(None), ty, span),
            _ => value,
        };
        let definition = match self.constant_image(variable, value) {
            Ok(image) => {
                self.tree.globals[variable].constant =
                    (is_constexpr || self.may_be_constant(ty)).then_some(Constant { value, is_constexpr });
                Definition::Object { initializer: value, image }
            }
            Err(why) if is_constexpr || defines == Defines::No || traits.contains(Traits::PLAIN_THREAD_LOCAL) => {
                self.not_constant(why, span, if is_constexpr { CONSTEXPR_INITIALIZER } else { "this initializer" });
                Definition::Zero
            }
            Err(_) => Definition::Dynamic { initializer: value },
        };
        if defines == Defines::Yes {
            (self.tree.globals[variable].definition, self.tree.globals[variable].span) = (definition, span);
            self.schedule(variable, span);
        }
    }

    /// Arranges for the code that initializes or destroys a static variable, if it needs any.
    fn schedule(&mut self, variable: GlobalId, span: Span) {
        let Global { ty, definition, owner, name, .. } = self.tree[variable];
        self.require_destructor(ty, span);
        let needs_code = matches!(definition, Definition::Dynamic { .. }) || self.tree.destructor(ty).is_some();
        if let Owner::Function(_) = owner {
            self.note(Declared::Definition(variable), span);
            if needs_code {
                let statement = self.statement(StmtKind::InitializeStatic(variable), span);
                self.append(statement);
            }
            return;
        }
        self.tree.startup.extend(needs_code.then_some(variable));
        if name.is_some() && self.tree[variable].identity.provenance == Provenance::Written {
            self.tree.items.push(Item { declared: Declared::Definition(variable), span });
        }
    }

    /// [basic.def.odr]: every unit that uses an inline or instantiated variable has a copy, and so it is with the static
    /// variables of such a function.
    pub(crate) fn variable_emission(&self, variable: GlobalId) -> Emission {
        let Global { traits, linkage, identity, owner, span, ty, .. } = self.tree[variable];
        let is_shared = |id: GlobalId| {
            let Global { traits, linkage, identity, .. } = self.tree[id];
            linkage == Linkage::External
                && (traits.contains(Traits::INLINE) || identity.provenance != Provenance::Written)
        };
        let outermost = self
            .tree
            .owners(owner)
            .filter_map(|it| if let Owner::Function(id) | Owner::Variable(id) = it { Some(id) } else { None })
            .last();
        match identity.provenance {
            Provenance::InstantiatedElsewhere => Emission::Never,
            Provenance::ExplicitlyInstantiated => Emission::AlwaysShared,
            _ if is_shared(outermost.unwrap_or(variable)) => Emission::Shared,
            _ if linkage == Linkage::External || traits.contains(Traits::USED) => Emission::Always,
            _ if linkage == Linkage::Internal
                && !ty.is(Qualifiers::CONST)
                && !self.unit.sources.is_system(span.start) =>
            {
                Emission::Always
            }
            _ => Emission::IfUsed,
        }
    }

    /// GNU C's `cleanup` attribute.
    pub(crate) fn attach_cleanup(&mut self, local: LocalId, function: Identifier, span: Span) {
        let variable = self.local(local, span);
        let address = self.address_of(variable, span);
        let call = if self.is_cxx() {
            let name = Unqualified::Identifier(function.name);
            let found = self.look_up(name, crate::Sought::Anything);
            self.call_named(
                WrittenName { qualifier: None, name, arguments: None, found, span: function.span },
                None,
                &[address],
            )
        } else {
            let function = self.name(function);
            self.function_call(function, &[address], span)
        };
        self.tree.locals[local].cleanup = Some(call);
    }

    /// `name(arguments)` or `object.name(arguments)`, as the language sometimes writes for itself.
    pub(crate) fn call_named(&mut self, name: WrittenName, object: Option<ExprId>, arguments: &[ExprId]) -> ExprId {
        let (span, name) = (name.span, self.tree.written_names.push(name));
        let callee =
            self.build(object.map_or(Form::Name(name), |object| Form::Member(object, MemberAccess::Dot, name)), span);
        let arguments = self.tree.expression_lists.add(arguments.iter().copied());
        self.build(Form::Call(callee, arguments), span)
    }
}
