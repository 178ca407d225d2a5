//! The bodies that the compiler writes ([class.copy.ctor], [class.copy.assign], [class.inhctor.init]).

use rcc_source::Span;
use rcc_tree::*;

use super::Special;
use super::part::Part;
use crate::{Checker, Sought};

/// The two objects of a copy or a move, as glvalues.
#[derive(Clone, Copy)]
struct Transfer {
    target: ExprId,
    source: ExprId,
    kind: ReferenceKind,
    span: Span,
}

impl Checker<'_> {
    /// Writes the body of a function that is defaulted or inherited, if it is one, and says whether it was.
    pub fn synthesize_body(&mut self, function: GlobalId) -> bool {
        let row = self.tree[function];
        let is_ours = row.function.is(FunctionFlags::DEFAULTED) || row.function.inherits.is_some();
        let Some(class) = row.owner.class().filter(|_| is_ours) else { return false };
        if row.is_defined() || row.function.is(FunctionFlags::DELETED) || self.is_pattern_class(class) {
            return true;
        }
        let surroundings = self.surroundings_in(row.owner);
        self.elsewhere(surroundings, |checker| {
            let block = checker.begin_function(function, row.span);
            let special = checker.special_kind(function).filter(|_| row.function.inherits.is_none());
            match (special, special.and_then(Special::source)) {
                (Some(Special::Destructor), _) => checker.destroy_subobjects(row.span),
                (Some(special), Some(kind)) => checker.transfer(function, class, special, kind),
                _ => checker.member_initializers(&[], row.span),
            }
            checker.finish_function(block, row.span);
        });
        true
    }

    fn transfer(&mut self, function: GlobalId, class: RecordId, special: Special, kind: ReferenceKind) {
        let Global { function: details, span, .. } = self.tree[function];
        let this = self.this_pointer(span);
        let target = self.lvalue(ExprKind::Dereference(this), self.tree[class].ty, span);
        let source = self.local_variable(self.tree[details.formals][0].local, span);
        let transfer = Transfer { target, source, kind, span };
        let mut parts = self.base_parts(class, special);
        match self.tree[class].kind {
            RecordKind::Struct => parts.extend(self.data_members(class).map(|field| self.field_part(field))),
            RecordKind::Union => {
                parts.push(Part { subobject: Subobject::Whole, ty: self.tree[class].ty, span, union: None })
            }
        }
        if special.assigns() {
            parts.into_iter().for_each(|part| self.assign_part(part, transfer));
            let statement = self.return_statement(Some(target), span);
            self.append(statement);
        } else {
            let parts = parts.into_iter().map(|part| self.copy_part(part, transfer)).collect();
            self.begin_with_initializations(class, parts, span);
        }
    }

    fn part_of(&mut self, object: ExprId, part: Part, span: Span) -> ExprId {
        match part.subobject {
            Subobject::Field(field) => self.field_of(object, field, span),
            Subobject::VirtualBase(base) => self.shared_base_of(object, base),
            _ => part.base().map_or(object, |base| self.to_base(object, base)),
        }
    }

    /// Goes by direct bases, since the object may also hold a `base` that is not virtual.
    fn shared_base_of(&mut self, mut object: ExprId, base: RecordId) -> ExprId {
        let leads_there = |tree: &Tree, (direct, class): (Base, RecordId)| {
            (direct.is_virtual && class == base) || tree.virtual_bases(class).contains(&base)
        };
        while let Some(class) = self.tree.record_of(self.type_of(object)).filter(|&class| class != base) {
            let next = self.tree.base_classes(class).find(|&direct| leads_there(&self.tree, direct));
            object = self.to_base(object, next.map_or(base, |(_, next)| next));
        }
        object
    }

    /// A union's bytes are copied, since nothing says which of its members has a value.
    fn bytes_of(&mut self, part: Part, source: ExprId, span: Span) -> Option<ExprId> {
        let is_union =
            part.subobject == Subobject::Whole || part.field().is_some_and(|it| self.anonymous_in(it).is_some());
        is_union.then(|| self.rvalue(ExprKind::Convert(Conversion::Load, source), part.ty.unqualified(), span))
    }

    fn copy_part(&mut self, part: Part, Transfer { source, kind, span, .. }: Transfer) -> Initialization {
        let source = self.part_of(source, part, span);
        let value = self.bytes_of(part, source, span).unwrap_or_else(|| {
            let is_moved = kind == ReferenceKind::Rvalue
                && (self.class_in(part.ty).is_some()
                    || matches!(self.tree.kind(part.ty), TypeKind::Reference(_, ReferenceKind::Rvalue)));
            let source = if is_moved { self.expiring(source) } else { source };
            self.on_part(part, |checker| {
                checker.require_destructor(part.ty, span);
                checker.initialize_copy(part.ty, source, span)
            })
        });
        Initialization { subobject: part.subobject, value }
    }

    fn assign_part(&mut self, part: Part, whole: Transfer) {
        let span = whole.span;
        let (target, source) = (self.part_of(whole.target, part, span), self.part_of(whole.source, part, span));
        let statement = match self.bytes_of(part, source, span) {
            Some(value) => {
                let assignment = self.lvalue(ExprKind::Assign { target, value }, part.ty, span);
                self.expression_statement(assignment, span)
            }
            None => self.on_part(part, |checker| checker.assign_object(Transfer { target, source, ..whole })),
        };
        self.append(statement);
    }

    fn assign_object(&mut self, transfer: Transfer) -> StmtId {
        let Transfer { target, source, kind, span } = transfer;
        let ty = self.type_of(target);
        let assignment = match self.tree.kind(ty) {
            TypeKind::Array(_, ArrayLength::Fixed(length)) => return self.assign_elements(transfer, length),
            // The name is qualified, so that the call is not virtual.
            TypeKind::Record(class) => {
                let name = Unqualified::Operator(Operator::Assign);
                let found = self.look_up_member(class, name, Sought::Anything);
                let qualifier = Some(Qualifier::Type(ty.unqualified()));
                let name = self.tree.written_names.push(WrittenName { qualifier, name, arguments: None, found, span });
                let callee = ExprKind::Overloads { name, object: Some(target), usage: OverloadUse::Plain };
                let callee = self.rvalue(callee, Type::UNRESOLVED, span);
                let source = if kind == ReferenceKind::Rvalue { self.expiring(source) } else { source };
                self.cxx_call(callee, &[source], span)
            }
            _ => self.build(Form::Binary(Operator::Assign, target, source), span),
        };
        self.expression_statement(assignment, span)
    }

    /// `for (size_t index = 0; index < length; ++index) target[index] = source[index];`
    fn assign_elements(&mut self, arrays: Transfer, length: u64) -> StmtId {
        let span = arrays.span;
        let counter = Local::new(Some(self.unit.names.intern("index")), Type::SIZE, span);
        let counter = self.tree.locals.push(Local { function: self.enclosing_function(), ..counter });
        let index = self.lvalue(ExprKind::Local(counter), Type::SIZE, span);
        let [zero, length] =
            [0, length].map(|it| self.rvalue(ExprKind::Integer(it, IntegerSource::Implied), Type::SIZE, span));
        let [target, source] = [arrays.target, arrays.source]
            .map(|array| self.build(Form::Binary(Operator::Subscript, array, index), span));
        let body = self.assign_object(Transfer { target, source, ..arrays });
        let condition = Some(self.build(Form::Binary(Operator::Less, index, length), span));
        let step = self.build(Form::Prefix(Operator::Increment, index), span);
        let step = Some(self.discarded(step));
        let statements = [StmtKind::Declare(counter, Some(zero)), StmtKind::For { start: None, condition, step, body }];
        let statements = statements.map(|kind| self.statement(kind, span));
        let statements = self.tree.statement_lists.add(statements);
        self.statement(StmtKind::Block(statements), span)
    }

    /// The call, in the inheriting constructor `function`, that constructs the base `part` from the same arguments.
    pub(super) fn pass_arguments_on(&mut self, function: GlobalId, inherited: GlobalId, part: Part) -> Option<ExprId> {
        let Global { ty, span, function: details, .. } = self.tree[function];
        if self.tree.signature(ty)?.prototype == Prototype::Variadic {
            self.refuse(span, "inheriting a constructor that ends in `...`");
        }
        let constructor = self.constructor_for(part.base()?, inherited);
        self.use_function(constructor, span);
        let arguments = (0..details.formals.len()).map(|index| {
            let local = self.tree[details.formals][index].local;
            let ty = self.tree[local].ty;
            let parameter = self.lvalue(ExprKind::Local(local), ty, span);
            // The caller made and will destroy an argument that is passed by address, so the very object goes on.
            match self.tree.record_of(ty).is_some_and(|it| self.tree.class_is(it, ClassFlags::PASSED_BY_ADDRESS)) {
                true => parameter,
                false => self.rvalue(ExprKind::Convert(Conversion::Load, parameter), ty, span),
            }
        });
        let arguments: Vec<ExprId> = arguments.collect();
        let arguments = self.tree.expression_lists.add(arguments);
        Some(self.rvalue(ExprKind::Construct { constructor, arguments }, part.ty, span))
    }
}
