//! Dependent expressions in a template's signature, in prefix notation (5.1.6).

use rcc_source::List;
use rcc_tree::*;

use super::name::Named;
use super::{Mangler, OpenSignature, SignaturePart};

impl Mangler<'_> {
    /// `Dt` for a name or a member, whose declared type is meant, and `DT` for any other expression.
    pub(super) fn decltype(&mut self, id: ExprId) {
        let is_name = matches!(self.tree.form_of(id), Some(Form::Name(_) | Form::Member(..)));
        self.enclosed(if is_name { "Dt" } else { "DT" }, |this| this.expression(id));
    }

    /// Whether it is written as `L … E`, which needs no `X … E` around it as a template argument.
    pub(super) fn is_literal(&self, id: ExprId) -> bool {
        match self.tree.form_of(id) {
            Some(Form::Parenthesized(inner)) => self.is_literal(inner),
            Some(Form::Name(name)) => matches!(self.tree.only(self.tree[name].found), Some(Entity::Enumerator(_))),
            form => form.is_none(),
        }
    }

    pub(super) fn expression(&mut self, id: ExprId) {
        let tree = self.tree;
        let Expr { kind, ty, .. } = tree[id];
        match kind {
            ExprKind::Written(form, _) => self.form(tree[form]),
            ExprKind::Float(bits) => {
                self.put("L").ty(ty);
                let digits = if tree.size(ty) == 16 { 32 } else { 2 * tree.size(ty) as usize };
                self.show(format_args!("{:0digits$x}E", tree[bits]));
            }
            ExprKind::NullPointer => self.literal(ty, 0),
            ExprKind::Global(global) => self.external_name(global),
            ExprKind::FieldPointer(field) => self.enclosed("adL_Z", |this| this.name(Named::Field(field))),
            ExprKind::MethodPointer(method) => self.put("ad").external_name(method),
            ExprKind::AddressOf(inner) => self.put("ad").expression(inner),
            _ if let Ok(value) = rcc_evaluate::integer(tree, id) => self.literal(ty, value),
            ExprKind::Convert(_, inner) | ExprKind::Dereference(inner) => self.expression(inner),
            // A string is known by its type alone.
            _ => self.enclosed("L", |this| this.ty(ty)),
        }
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = ExprId>) {
        operands.into_iter().for_each(|operand| self.expression(operand));
    }

    /// The operands, and then `E`.
    fn operand_list(&mut self, operands: List<ExprId>) {
        self.operands(self.tree[operands].iter().copied());
        self.put("E");
    }

    fn form(&mut self, form: Form) {
        match form {
            Form::Name(name) => self.written_name(name),
            Form::QualifiedAddress(name) => self.put("ad").written_name(name),
            Form::This(_) => _ = self.put("fpT"),
            Form::Parenthesized(inner) => self.expression(inner),
            Form::Prefix(operator @ (Operator::Increment | Operator::Decrement), operand) => {
                self.operator(operator, 1).put("_").expression(operand)
            }
            Form::Prefix(Operator::Minus, operand)
                if let Expr { kind: ExprKind::Integer(value @ 1.., IntegerSource::Literal), ty, .. } =
                    self.tree[operand] =>
            {
                self.literal(ty, -i128::from(value))
            }
            Form::Prefix(operator, operand) | Form::Postfix(operator, operand) => {
                self.operator(operator, 1).expression(operand)
            }
            Form::Binary(operator, left, right) => self.operator(operator, 2).operands([left, right]),
            Form::Conditional(condition, then, otherwise) => {
                self.put("qu").operands([condition, then.unwrap_or(condition), otherwise])
            }
            Form::Call(callee, arguments) => {
                self.put("cl").expression(callee);
                self.operand_list(arguments);
            }
            Form::Member(object, access, name) => {
                self.put(if access == MemberAccess::Dot { "dt" } else { "pt" }).expression(object);
                self.unresolved_name(&self.tree[name]);
            }
            Form::Cast(kind, ty, operand) => self.typed_operation(cast_code(kind), ty, operand),
            Form::Construct(ty, values) | Form::CompoundLiteral(ty, values) => self.construction(ty, values),
            Form::Braces(values) => self.put("il").operand_list(values),
            Form::Parentheses(values) => self.put("pi").operand_list(values),
            Form::Designated(member, value) => {
                self.put("di").source_name(member);
                self.expression(value);
            }
            Form::Measure(SizeQuery::Size, operand) => self.type_or_expression(["st", "sz"], operand),
            Form::Measure(SizeQuery::Alignment, operand) => self.type_or_expression(["at", "az"], operand),
            Form::TypeId(operand) => self.type_or_expression(["ti", "te"], operand),
            Form::Typeof(operand) => self.put("v16typeof").expression(operand),
            Form::Noexcept(operand) => self.put("nx").expression(operand),
            Form::New { allocator, placement, ty, length, initializer } => {
                self.new_expression(allocator, placement, ty, length, initializer)
            }
            Form::Delete(allocator, multiplicity, operand) => self
                .allocator(allocator)
                .put(if multiplicity == Multiplicity::One { "dl" } else { "da" })
                .expression(operand),
            Form::Throw(operand) => self.put(if operand.is_some() { "tw" } else { "tr" }).operands(operand),
            Form::Expansion(pattern) => self.put("sp").expression(pattern),
            Form::PackSize(arguments) => self.pack_size(arguments),
            Form::Fold(operator, left, right) => self.fold(operator, left, right),
            _ => self.extension(form),
        }
    }

    /// `u name arguments E`, for what the ABI has no letters for.
    fn extension(&mut self, form: Form) {
        let (name, operand) = match form {
            Form::Trait(question, arguments) => {
                return self
                    .put("u")
                    .show(question.spelling().len())
                    .put(question.spelling())
                    .argument_list("", arguments);
            }
            Form::ComplexPart(part, operand) => (part.spelling(), Some(operand)),
            Form::IntegerPack(length) => ("__integer_pack", Some(length)),
            Form::OffsetOf(member) => ("__builtin_offsetof", Some(member)),
            Form::VaArg(list, _) => ("__builtin_va_arg", Some(list)),
            Form::FunctionName => ("__func__", None),
            Form::FunctionSignature => ("__PRETTY_FUNCTION__", None),
            // A lambda or a block is like no other expression, even in another unit.
            _ => {
                self.is_internal = true;
                ("__block", None)
            }
        };
        self.put("u").show(name.len()).put(name);
        if let Some(operand) = operand {
            self.enclosed("X", |this| this.expression(operand));
        }
        self.put("E");
    }

    fn typed_operation(&mut self, code: &str, ty: Type, operand: ExprId) {
        self.put(code).ty(ty);
        self.expression(operand);
    }

    fn type_or_expression(&mut self, [of_type, of_expression]: [&str; 2], operand: TypeOrExpression) {
        match operand {
            TypeOrExpression::Type(ty) => self.put(of_type).ty(ty),
            TypeOrExpression::Expression(operand) => self.put(of_expression).expression(operand),
        }
    }

    /// `tl type values E`, `cv type value` or `cv type _ values E`
    fn construction(&mut self, ty: Type, values: ExprId) {
        match self.tree.form_of(values) {
            Some(Form::Braces(values)) => {
                self.put("tl").ty(ty);
                self.operand_list(values);
            }
            Some(Form::Parentheses(values)) if let [only] = self.tree[values] => self.typed_operation("cv", ty, only),
            Some(Form::Parentheses(values)) => {
                self.put("cv").ty(ty);
                self.put("_").operand_list(values);
            }
            _ => self.typed_operation("cv", ty, values),
        }
    }

    fn allocator(&mut self, allocator: Allocator) -> &mut Self {
        self.put(if allocator == Allocator::Global { "gs" } else { "" })
    }

    /// `[gs] nw placement _ type (E | initializer)`
    fn new_expression(
        &mut self,
        allocator: Allocator,
        placement: List<ExprId>,
        ty: Type,
        length: Option<ExprId>,
        initializer: Option<ExprId>,
    ) {
        self.allocator(allocator).put(if length.is_some() { "na" } else { "nw" });
        self.operands(self.tree[placement].iter().copied());
        self.put("_");
        if let Some(length) = length {
            self.put("A").expression(length);
            self.put("_");
        }
        self.ty(ty);
        match initializer {
            Some(initializer) => self.expression(initializer),
            None => _ = self.put("E"),
        }
    }

    fn pack_size(&mut self, arguments: Arguments) {
        match self.tree[arguments] {
            [Argument::Type(ty)]
                if let TypeKind::Expansion(pack) = self.tree.kind(ty)
                    && let TypeKind::Parameter(position) = self.tree.kind(pack) =>
            {
                self.put("sZ").template_parameter(position)
            }
            [Argument::Expression(term)] if let Some(Form::Expansion(pack)) = self.tree.form_of(term.canonical) => {
                self.put("sZ").expression(pack)
            }
            _ => self.argument_list("sP", arguments),
        }
    }

    fn fold(&mut self, operator: Operator, left: Option<ExprId>, right: Option<ExprId>) {
        let has_pack = |id| self.tree.expression_dependence(id).contains(Dependence::UNEXPANDED_PACK);
        let code = match (left, right) {
            (None, _) => "fl",
            (_, None) => "fr",
            (Some(left), _) if has_pack(left) => "fR",
            _ => "fL",
        };
        self.put(code).operator(operator, 2).operands(left.into_iter().chain(right));
    }

    fn written_name(&mut self, id: WrittenNameId) {
        let (tree, name) = (self.tree, &self.tree[id]);
        match tree.only(name.found) {
            Some(Entity::Parameter(parameter)) => self.template_parameter(tree[parameter].position),
            Some(Entity::Local(local)) if let Some(position) = tree[local].position => {
                self.function_parameter(position, tree[local].ty)
            }
            Some(Entity::Field(field)) if !tree.is_pattern(Owner::Class(tree[field].record)) => {
                self.enclosed("L_Z", |this| this.name(Named::Field(field)))
            }
            Some(Entity::Enumerator(it)) if !tree.is_dependent(tree[it].ty) => {
                self.literal(tree[it].ty, tree[it].value)
            }
            Some(Entity::Global(global))
                if tree[global].kind != GlobalKind::Function
                    && tree[global].identity.provenance != Provenance::Pattern =>
            {
                self.external_name(global)
            }
            _ => self.unresolved_name(name),
        }
    }

    /// `fp ordinal`, or `fL lists p ordinal` from inside that many more parameter lists than the parameter's own.
    fn function_parameter(&mut self, position: u16, ty: Type) {
        let types = &self.tree.types;
        let declares = |it: &OpenSignature| {
            types.parameters(it.signature).get(usize::from(position)).is_some_and(|&own| types.are_alike(own, ty))
        };
        let declaring = self.signatures.iter().rposition(declares).unwrap_or(0);
        let has_seen_all = self.signatures.last().is_some_and(|it| it.part == SignaturePart::Result);
        match (self.signatures.len() - declaring).checked_sub(1 + usize::from(has_seen_all)) {
            Some(lists) => self.put("fL").show(lists).put("p"),
            None => self.put("fp"),
        }
        .ordinal(position.into());
    }

    /// `[sr type] name [arguments]`
    fn unresolved_name(&mut self, name: &WrittenName) {
        if let Some(Qualifier::Type(qualifier)) = name.qualifier {
            self.put("sr").ty(qualifier);
        }
        match name.name {
            Unqualified::Identifier(identifier) => self.source_name(identifier),
            Unqualified::Operator(operator) => _ = self.put("on").operator(operator, 2),
            Unqualified::Literal(suffix) => self.put("onli").source_name(suffix),
            Unqualified::Conversion(ty) => self.put("oncv").ty(ty),
            Unqualified::Destructor(ty) => self.put("dn").ty(ty),
            Unqualified::DestructorNamed(class) => self.put("dn").source_name(class),
            Unqualified::Constructor => unreachable!("no expression names a constructor"),
        }
        if let Some(arguments) = name.arguments {
            self.template_arguments(arguments);
        }
    }
}

fn cast_code(kind: CastKind) -> &'static str {
    match kind {
        CastKind::CStyle => "cv",
        CastKind::Static => "sc",
        CastKind::Dynamic => "dc",
        CastKind::Const => "cc",
        CastKind::Reinterpret => "rc",
        CastKind::Bits => "v218__builtin_bit_cast",
    }
}
