//! Parameter packs and their expansions ([temp.variadic]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use crate::{Checker, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pack {
    Template(Position),
    Function(LocalId),
}

/// A search for the parameters that something names. It enters only the parts that have the `sought` dependence.
struct Search<'a, 'unit, F> {
    checker: &'a Checker<'unit>,
    sought: Dependence,
    found: F,
}

impl<F: FnMut(Pack)> Search<'_, '_, F> {
    fn argument(&mut self, argument: Argument) {
        if !self.checker.tree.types.argument_dependence(argument).contains(self.sought) {
            return;
        }
        match argument {
            Argument::Type(ty) | Argument::Value(ty, _) => self.parts_of(ty),
            Argument::Expression(term) => self.expression(term.written),
            Argument::Template(name) | Argument::TemplateExpansion(name) => match name {
                TemplateName::Parameter(position) => (self.found)(Pack::Template(position)),
                TemplateName::Member(qualifier, _) => self.ty(qualifier),
                TemplateName::Template(_) => {}
            },
            Argument::Pack(elements) => self.checker.tree[elements].iter().for_each(|&element| self.argument(element)),
        }
    }

    fn ty(&mut self, ty: Type) {
        self.argument(Argument::Type(ty));
    }

    fn parts_of(&mut self, ty: Type) {
        match self.checker.tree.kind(ty) {
            TypeKind::Parameter(position) => (self.found)(Pack::Template(position)),
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner, _)
            | TypeKind::Member(inner, _)
            | TypeKind::Underlying(inner)
            | TypeKind::Expansion(inner) => self.ty(inner),
            TypeKind::Array(element, length) => {
                self.ty(element);
                if let ArrayLength::Dependent(term) = length {
                    self.expression(term.written);
                }
            }
            TypeKind::Function(signature) => {
                self.ty(signature.result);
                self.checker.tree.types.parameters(signature).iter().for_each(|&parameter| self.ty(parameter));
                if let Throws::Dependent(term) = signature.suffix.throws {
                    self.expression(term.written);
                }
            }
            TypeKind::MemberPointer { class, member } => [class, member].into_iter().for_each(|ty| self.ty(ty)),
            TypeKind::Placeholder(Placeholder::Class(name)) => self.argument(Argument::Template(name)),
            TypeKind::Specialization(name, arguments) => {
                self.argument(Argument::Template(name));
                self.argument(Argument::Pack(arguments));
            }
            TypeKind::Decltype(term) => self.expression(term.written),
            _ => {}
        }
    }

    fn expression(&mut self, expr: ExprId) {
        let tree = &self.checker.tree;
        let mut waiting = SmallVec::<[ExprId; 8]>::from_slice(&[expr]);
        while let Some(expr) = waiting.pop() {
            let is_sought = tree.expression_dependence(expr).contains(self.sought);
            let Some(mut form) = tree.form_of(expr).filter(|_| is_sought) else { continue };
            if let Form::Lambda(lambda) = form {
                self.checker.lambdas.patterns[lambda].with_packs.iter().for_each(|&part| self.argument(part));
            }
            form.each_part(|part| match part {
                FormPart::Expression(&mut operand) => waiting.push(operand),
                FormPart::List(&mut list) => waiting.extend_from_slice(&tree[list]),
                FormPart::Type(&mut ty) => self.ty(ty),
                FormPart::Name(&mut name) => self.name(&tree[name]),
                FormPart::Arguments(&mut arguments) => self.argument(Argument::Pack(arguments)),
            });
        }
    }

    fn name(&mut self, name: &WrittenName) {
        let tree = &self.checker.tree;
        if let Some(Qualifier::Type(ty)) = name.qualifier {
            self.ty(ty);
        }
        if let Unqualified::Conversion(ty) | Unqualified::Destructor(ty) = name.name {
            self.ty(ty);
        }
        self.argument(Argument::Pack(name.arguments.unwrap_or(Arguments::EMPTY)));
        match tree.only(name.found) {
            Some(Entity::Parameter(parameter)) if tree[parameter].position.dependence().contains(self.sought) => {
                (self.found)(Pack::Template(tree[parameter].position));
            }
            Some(Entity::Local(local)) if matches!(tree.kind(tree[local].ty), TypeKind::Expansion(_)) => {
                (self.found)(Pack::Function(local));
            }
            _ => {}
        }
    }
}

impl Checker<'_> {
    /// The packs that an expansion of `pattern` would expand, each once.
    pub fn unexpanded_packs(&self, pattern: Argument) -> SmallVec<[Pack; 4]> {
        let mut packs = SmallVec::new();
        let found = |pack| {
            if !packs.contains(&pack) {
                packs.push(pack);
            }
        };
        Search { checker: self, sought: Dependence::UNEXPANDED_PACK, found }.argument(pattern);
        packs
    }

    /// Whether `argument` names, anywhere, a template parameter that passes the test.
    pub fn mentions_parameter(&self, argument: Argument, test: impl Fn(Position) -> bool) -> bool {
        let mut mentions = false;
        let found = |named| mentions |= matches!(named, Pack::Template(position) if test(position));
        Search { checker: self, sought: Dependence::TEMPLATE, found }.argument(argument);
        mentions
    }

    /// `pattern...`, for a type, an expression or a template. Reports one that names no pack.
    pub fn expansion(&mut self, pattern: Argument, span: Span) -> Argument {
        if !self.tree.types.argument_dependence(pattern).contains(Dependence::UNEXPANDED_PACK) {
            if !self.is_faulty_argument(pattern) {
                self.no_pack_in(span);
            }
            return pattern;
        }
        match pattern {
            Argument::Type(ty) => Argument::Type(self.tree.types.intern(TypeKind::Expansion(ty))),
            Argument::Template(name) => Argument::TemplateExpansion(name),
            Argument::Expression(term) => {
                let expansion = self.written(Form::Expansion(term.written), span);
                Argument::Expression(self.term(expansion))
            }
            Argument::Value(..) | Argument::TemplateExpansion(_) | Argument::Pack(_) => pattern,
        }
    }

    pub(super) fn no_pack_in(&mut self, span: Span) -> ExprId {
        self.fail(kinds::BAD_PACK.at(span, "`...` repeats this for each element of a pack, but it names no pack"))
    }

    /// [temp.variadic], [expr.prim.fold]: an expansion has a pack in it, and a fold has one on exactly one side.
    pub(super) fn check_pack_form(&mut self, form: Form, span: Span) {
        let operands = match form {
            Form::Expansion(pattern) => [Some(pattern), None],
            Form::Fold(_, left, right) => [left, right],
            _ => return,
        };
        let has_pack = |&it: &ExprId| self.tree.expression_dependence(it).contains(Dependence::UNEXPANDED_PACK);
        match operands.into_iter().flatten().filter(has_pack).count() {
            0 if !operands.into_iter().flatten().any(|operand| self.is_faulty(operand)) => _ = self.no_pack_in(span),
            2 => self.report(kinds::BAD_PACK.at(span, "only one side of a fold can name a pack")),
            _ => {}
        }
    }

    /// `sizeof...(name)`
    pub fn pack_size(&mut self, name: WrittenName, span: Span) -> ExprId {
        if !self.require_found(&name, None) {
            return self.error_node(span);
        }
        let pattern = match self.tree.only(name.found) {
            Some(Entity::Parameter(parameter)) => self.parameter_as_argument(parameter),
            _ => {
                let name = self.tree.written_names.push(name);
                let named = self.written(Form::Name(name), span);
                Argument::Expression(self.term(named))
            }
        };
        if !self.tree.types.argument_dependence(pattern).contains(Dependence::UNEXPANDED_PACK) {
            let message = format!("`sizeof...` counts a pack, but `{}` is none", self.unqualified_text(name.name));
            return self.fail(kinds::BAD_PACK.at(name.span, message));
        }
        let expansion = self.expansion(pattern, span);
        let arguments = self.tree.types.arguments(&[expansion]);
        self.written(Form::PackSize(arguments), span)
    }

    /// Reports what names a pack outside any `...`. A lambda may itself be the pattern of an expansion, so inside one
    /// that is judged with the expression around the lambda.
    pub fn require_expanded(&mut self, argument: Argument, span: Span) {
        if !self.tree.types.argument_dependence(argument).contains(Dependence::UNEXPANDED_PACK) {
            return;
        }
        match self.open_lambdas() {
            0 => self.unexpanded_pack(span),
            _ => self.templates.loose_packs.push((argument, span)),
        }
    }

    /// Takes the parts with unexpanded packs that a lambda has met, which are all from `first` on. Those that name its
    /// own packs are wrong whatever stands around it.
    pub(crate) fn take_loose_packs(&mut self, first: usize, first_local: LocalId) -> Vec<Argument> {
        let depth = self.context.template_depth;
        let is_own = |pack: &Pack| match *pack {
            Pack::Template(position) => position.depth >= depth,
            Pack::Function(local) => local >= first_local,
        };
        let loose = self.templates.loose_packs.split_off(first.min(self.templates.loose_packs.len()));
        let (wrong, kept): (Vec<_>, Vec<_>) =
            loose.into_iter().partition(|&(part, _)| self.unexpanded_packs(part).iter().any(is_own));
        wrong.into_iter().for_each(|(_, span)| self.unexpanded_pack(span));
        kept.into_iter().map(|(part, _)| part).collect()
    }

    fn unexpanded_pack(&mut self, span: Span) {
        let unexpanded = kinds::BAD_PACK.at(span, "this names a pack, which stands for any number of things");
        self.report(unexpanded.help("write `...` after the part that is to be repeated for each of them"));
    }
}
