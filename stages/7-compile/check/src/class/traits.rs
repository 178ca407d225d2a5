//! The questions about types that the library's `<type_traits>` leaves to the compiler ([meta.unary], [meta.rel]).

use foldhash::HashMap;
use rcc_dialect::TypeTrait;
use rcc_source::Span;
use rcc_tree::*;

use super::special::SpecialSet;
use crate::{Checker, Purpose};

impl Checker<'_> {
    /// The value of `__is_class(T)` or another trait, for types that are not dependent.
    pub fn type_trait(&mut self, question: TypeTrait, operands: &[Type], span: Span) -> ExprId {
        let is_faulty = operands.iter().any(|&ty| self.tree.is_error(ty));
        let Some((&ty, rest)) = operands.split_first().filter(|_| !is_faulty) else { return self.error_node(span) };
        let is_unrelated = |checker: &Self| {
            rest.iter().any(|&other| {
                checker.tree.types.are_alike(ty, other) || !checker.is_class_type(ty) || !checker.is_class_type(other)
            })
        };
        let needed = match question {
            TypeTrait::IsClass | TypeTrait::IsUnion | TypeTrait::IsEnum | TypeTrait::IsSame => None,
            TypeTrait::IsBaseOf => rest.first().copied().filter(|_| !is_unrelated(self)),
            _ => Some(self.tree.innermost_element(ty)).filter(|&it| self.tree.record_of(it).is_some()),
        };
        if needed.is_some_and(|ty| !self.require_complete(ty, span, "the operand of this type trait")) {
            return self.error_node(span);
        }
        let answer = self.answer_trait(question, ty, rest, span);
        self.rvalue(ExprKind::Integer(answer.into(), IntegerSource::Builtin), Type::BOOL, span)
    }

    fn is_class_type(&self, ty: Type) -> bool {
        self.tree.record_of(ty).is_some_and(|class| self.tree[class].kind == RecordKind::Struct)
    }

    fn answer_trait(&mut self, question: TypeTrait, ty: Type, rest: &[Type], span: Span) -> bool {
        use TypeTrait::*;
        let (class, element) = (self.tree.record_of(ty), self.class_in(ty));
        let is_scalar = self.tree.is_scalar(self.tree.innermost_element(ty));
        let is_reference = self.tree.referee(ty).is_some();
        let class_is = |flag| class.is_some_and(|class| self.tree.class_is(class, flag));
        let object_is = |flag| is_scalar || element.is_some_and(|class| self.tree.class_is(class, flag));
        let has_trivial = |set| is_scalar || element.is_some_and(|it| !self.specials(it).nontrivial.intersects(set));
        match question {
            IsClass => self.is_class_type(ty),
            IsUnion => class.is_some() && !self.is_class_type(ty),
            IsEnum => self.tree.enum_of(ty).is_some(),
            IsSame => rest.iter().all(|&other| self.tree.are_same(ty, other)),
            IsBaseOf => {
                let derived = rest.first().and_then(|&derived| self.tree.record_of(derived));
                self.is_class_type(ty) && derived.zip(class).is_some_and(|(it, base)| self.is_or_derives_from(it, base))
            }
            IsAbstract => class_is(ClassFlags::ABSTRACT),
            IsAggregate => self.tree.is_array(ty) || class_is(ClassFlags::AGGREGATE),
            IsEmpty => self.is_class_type(ty) && class_is(ClassFlags::EMPTY),
            IsFinal => class_is(ClassFlags::FINAL),
            IsPolymorphic => class_is(ClassFlags::POLYMORPHIC),
            IsLiteralType => object_is(ClassFlags::LITERAL) || is_reference || self.tree.is_void(ty),
            IsStandardLayout => object_is(ClassFlags::STANDARD_LAYOUT),
            IsTriviallyCopyable => object_is(ClassFlags::TRIVIALLY_COPYABLE),
            IsTrivial => has_trivial(SpecialSet::all()),
            IsPod => has_trivial(SpecialSet::all()) && object_is(ClassFlags::STANDARD_LAYOUT),
            HasTrivialConstructor => has_trivial(SpecialSet::DEFAULT_CONSTRUCTOR),
            HasTrivialCopy => is_reference || has_trivial(SpecialSet::COPY_CONSTRUCTOR),
            HasTrivialAssign => !ty.is(Qualifiers::CONST) && has_trivial(SpecialSet::COPY_ASSIGNMENT),
            HasTrivialDestructor => is_reference || has_trivial(SpecialSet::DESTRUCTOR),
            HasVirtualDestructor => {
                let destructor = class.and_then(|class| self.tree[class].class.destructor);
                destructor.is_some_and(|it| self.tree[it].function.is(FunctionFlags::VIRTUAL))
            }
            HasUniqueObjectRepresentations => object_is(ClassFlags::TRIVIALLY_COPYABLE) && self.has_no_padding(ty),
            HasNothrowConstructor | HasNothrowCopy | HasNothrowAssign => self.has_nothrow(question, ty, span),
            IsAssignable | IsNothrowAssignable | IsTriviallyAssignable => {
                self.can_be_done(question, |it| it.supposed_assignment(ty, rest, span))
            }
            IsConstructible | IsNothrowConstructible | IsTriviallyConstructible => {
                self.can_be_done(question, |it| it.supposed_construction(ty, rest, span))
            }
        }
    }

    /// GCC's older spellings of the questions about `noexcept`.
    fn has_nothrow(&mut self, question: TypeTrait, ty: Type, span: Span) -> bool {
        let ty = self.tree.innermost_element(ty);
        let constant = self.tree.types.qualify(ty, Qualifiers::CONST);
        let [target, source] = [ty, constant].map(|it| self.tree.types.reference(it, ReferenceKind::Lvalue));
        match question {
            TypeTrait::HasNothrowAssign => self.answer_trait(TypeTrait::IsNothrowAssignable, target, &[source], span),
            TypeTrait::HasNothrowCopy => self.answer_trait(TypeTrait::IsNothrowConstructible, ty, &[source], span),
            _ => self.answer_trait(TypeTrait::IsNothrowConstructible, ty, &[], span),
        }
    }

    /// Whether the expression that `work` builds with no class's rights is well-formed, and is what `question` asks.
    fn can_be_done(&mut self, question: TypeTrait, work: impl FnOnce(&mut Self) -> Option<ExprId>) -> bool {
        let mut surroundings = self.surroundings_in(Owner::GLOBAL);
        surroundings.context.is_unevaluated = true;
        let built = self.visiting(surroundings, |checker| checker.trial(work));
        let Some(operation) = built.ok().flatten().filter(|&expr| !self.is_faulty(expr)) else { return false };
        match question {
            TypeTrait::IsNothrowAssignable | TypeTrait::IsNothrowConstructible => !self.may_throw(operation),
            TypeTrait::IsTriviallyAssignable | TypeTrait::IsTriviallyConstructible => {
                self.is_trivial_operation(operation)
            }
            _ => true,
        }
    }

    /// `std::declval<T>()`
    fn supposed_value(&mut self, ty: Type, span: Span) -> Option<ExprId> {
        let can_be_referred_to = match self.tree.kind(ty) {
            TypeKind::Function(Signature { suffix, .. }) => suffix.qualifiers.is_empty() && suffix.reference.is_none(),
            kind => kind != TypeKind::Void,
        };
        let reference = can_be_referred_to.then(|| self.tree.types.reference(ty, ReferenceKind::Rvalue))?;
        Some(self.invented(reference, span))
    }

    fn supposed_assignment(&mut self, target: Type, source: &[Type], span: Span) -> Option<ExprId> {
        let (target, source) = (self.supposed_value(target, span)?, self.supposed_value(*source.first()?, span)?);
        Some(self.build(Form::Binary(Operator::Assign, target, source), span))
    }

    /// `T variable(std::declval<Arguments>()...);`
    fn supposed_construction(&mut self, ty: Type, arguments: &[Type], span: Span) -> Option<ExprId> {
        let is_abstract = self.class_in(ty).is_some_and(|class| self.tree.class_is(class, ClassFlags::ABSTRACT));
        let takes_so_many = match self.tree.kind(ty) {
            TypeKind::Reference(..) => arguments.len() == 1,
            TypeKind::Array(..) => arguments.is_empty(),
            _ => true,
        };
        if !self.tree.is_complete(ty) || is_abstract || !takes_so_many {
            return None;
        }
        let values: Option<Vec<ExprId>> = arguments.iter().map(|&it| self.supposed_value(it, span)).collect();
        let values = self.tree.expression_lists.add(values?);
        let written = self.rvalue(ExprKind::Parentheses(values), Type::UNRESOLVED, span);
        let value = self.initialize(ty, Initializer::Direct(written), Purpose::Initializer, span);
        self.require_destructor(ty, span).then_some(value)
    }

    /// Whether every bit of an object counts towards its value.
    fn has_no_padding(&self, ty: Type) -> bool {
        self.value_bits(ty, &mut HashMap::default()) == Some(8 * u128::from(self.tree.size(ty)))
    }

    /// How many bits hold the value, unless equal values can differ in them.
    fn value_bits(&self, ty: Type, known: &mut HashMap<RecordId, Option<u128>>) -> Option<u128> {
        match self.tree.kind(ty) {
            TypeKind::Array(element, ArrayLength::Fixed(length)) => {
                Some(self.value_bits(element, known)? * u128::from(length))
            }
            TypeKind::Array(element, _) => self.has_no_padding(element).then_some(0),
            TypeKind::Record(class) => known.get(&class).copied().unwrap_or_else(|| {
                let bits = self.value_bits_of_class(class, known);
                *known.entry(class).or_insert(bits)
            }),
            TypeKind::Integer(_)
            | TypeKind::Enum(_)
            | TypeKind::Pointer(_)
            | TypeKind::MemberPointer { .. }
            | TypeKind::Reference(..) => Some(8 * u128::from(self.tree.size(ty))),
            _ => None,
        }
    }

    fn value_bits_of_class(&self, class: RecordId, known: &mut HashMap<RecordId, Option<u128>>) -> Option<u128> {
        let bases = self.tree.base_classes(class).map(|(base, _)| (base.ty, None));
        let members = self.data_members(class).map(|field| (self.tree[field].ty, self.tree[field].bits));
        let parts = bases.chain(members).map(|(ty, bits)| match bits {
            Some(bits) => Some(bits.width.into()),
            None => self.value_bits(ty, known),
        });
        match self.tree[class].kind {
            // What the smallest member leaves is padding while that has the value.
            RecordKind::Union => parts.min()?,
            RecordKind::Struct => parts.sum(),
        }
    }
}
