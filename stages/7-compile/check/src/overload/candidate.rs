//! The candidates of a call, and which of them are viable ([over.match.funcs], [over.match.viable]).

use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::{Chosen, NoChoice, Selected, Verdict};
use crate::convert::{Latitude, Route, Sequence, Standard, Step};
use crate::{Checker, Evidence};

pub(crate) type Sequences = SmallVec<[Sequence; 2]>;

/// One overload resolution.
pub(crate) struct Contest {
    /// The object, if there is one, and then the arguments.
    pub operands: SmallVec<[ExprId; 4]>,
    /// Those in `f<int>(x)`.
    pub template_arguments: Option<Arguments>,
    /// The type in `x.operator T()`.
    pub conversion: Option<Type>,
    pub span: Span,
    pub viable: SmallVec<[Candidate; 2]>,
    pub rejected: SmallVec<[Rejected; 4]>,
    /// A function that is no template fits so well that no template could beat it.
    has_perfect_match: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Contender {
    Function(Selected),
    /// The function that an object leads to, once it is converted to this pointer or reference ([over.call.object]).
    Surrogate(Type),
    /// A built-in operator, with the types of its operands ([over.built]).
    BuiltIn(Type, Option<Type>),
}

pub(crate) struct Candidate {
    pub contender: Contender,
    /// The first operand is its object, and no argument.
    pub has_object: bool,
    /// One for each operand.
    pub sequences: Sequences,
    /// From the result of a conversion function to the type that is wanted.
    pub result: Option<Standard>,
}

#[derive(Clone, Copy)]
pub(crate) struct Rejected {
    pub entity: Entity,
    /// How many operands come before its first parameter: 1 if it is called on an object.
    pub first_argument: usize,
    pub why: Rejection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rejection {
    TooManyArguments,
    TooFewArguments,
    NoTemplate,
    Explicit,
    /// [class.copy.ctor]: a defaulted move that is deleted steps aside for the copy.
    DeletedMove,
    /// [over.match.funcs]p8, [class.copy.ctor]p5: it would do the work of the class's own copy constructor.
    NoCopyConstructor,
    /// [over.match.oper]: with no class among the operands, it must name one of their enumerations.
    NoEnumeration,
    Object,
    /// This operand cannot become that type.
    Operand(usize, Type),
    Deduction,
    NotNeeded,
}

/// What the kind of call says about a group of its candidates.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub place: FoundIn,
    /// The first operand is the object.
    pub has_object: bool,
    pub admits_explicit: bool,
    /// For the first argument.
    pub first: Latitude,
    /// For the only argument of a constructor, where the parameter is the class itself.
    pub copying: Latitude,
}

impl Terms {
    pub fn of_call(place: FoundIn, object: Option<ExprId>) -> Terms {
        let (first, copying) = (Latitude::Implicit, Latitude::Implicit);
        Terms { place, has_object: object.is_some(), admits_explicit: true, first, copying }
    }
}

impl Contest {
    pub fn new(operands: &[ExprId], span: Span) -> Contest {
        Contest::of_call(None, operands, span)
    }

    pub(super) fn of_call(object: Option<ExprId>, arguments: &[ExprId], span: Span) -> Contest {
        Contest {
            operands: object.into_iter().chain(arguments.iter().copied()).collect(),
            template_arguments: None,
            conversion: None,
            span,
            viable: SmallVec::new(),
            rejected: SmallVec::new(),
            has_perfect_match: false,
        }
    }

    /// What a template deduces from, where `first_argument` operands come before its arguments.
    pub(super) fn evidence(&self, first_argument: usize) -> Evidence<'_> {
        self.conversion.map_or(Evidence::Call(&self.operands[first_argument..]), Evidence::Conversion)
    }
}

impl Candidate {
    pub fn selected(&self) -> Option<Selected> {
        if let Contender::Function(selected) = self.contender { Some(selected) } else { None }
    }

    pub(super) fn template(&self) -> Option<TemplateId> {
        if let Entity::Template(template) = self.selected()?.chosen.found.entity { Some(template) } else { None }
    }
}

impl Checker<'_> {
    /// Chooses among the functions in `found` without reporting or using anything. `object` is the glvalue before `.`.
    pub fn choose_overload(
        &mut self,
        found: Found,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<Chosen, NoChoice> {
        let mut contest = Contest::of_call(object, arguments, span);
        self.enter_found(&mut contest, found, Terms::of_call(found.place, object));
        match self.verdict(&contest) {
            Verdict::Winner(index) => contest.viable[index].selected().map(|it| it.chosen).ok_or(NoChoice::NoneViable),
            Verdict::Tie(..) => Err(NoChoice::Ambiguous),
            Verdict::NoneViable => Err(NoChoice::NoneViable),
        }
    }

    pub(super) fn enter_found(&mut self, contest: &mut Contest, found: Found, terms: Terms) {
        let functions: SmallVec<[Denotation; 8]> = SmallVec::from_slice(&self.tree[found.entities]);
        self.enter_functions(contest, &functions, terms);
    }

    /// Templates come last, since deduction is slow and may be needless. GCC skips it too, and libraries rely on that.
    pub(super) fn enter_functions(&mut self, contest: &mut Contest, functions: &[Denotation], terms: Terms) {
        let is_template = |found: &&Denotation| matches!(found.entity, Entity::Template(_));
        for &found in functions.iter().filter(|it| !is_template(it)).chain(functions.iter().filter(is_template)) {
            let Some(function) = self.tree.function_of(found.entity) else { continue };
            match self.function_candidate(contest, found, function, terms) {
                Ok(candidate) => {
                    contest.has_perfect_match |= candidate.template().is_none() && self.is_perfect(contest, &candidate);
                    contest.viable.push(candidate);
                }
                Err(why) => {
                    contest.rejected.push(Rejected {
                        entity: found.entity,
                        first_argument: terms.has_object.into(),
                        why,
                    });
                }
            }
        }
    }

    fn function_candidate(
        &mut self,
        contest: &Contest,
        found: Denotation,
        mut function: GlobalId,
        terms: Terms,
    ) -> Result<Candidate, Rejection> {
        let first = usize::from(terms.has_object);
        let arguments = &contest.operands[first..];
        let mut signature = self.signature_for(function, arguments.len())?;
        self.admit(function, terms)?;
        let mut sequences = Sequences::new();
        if terms.has_object {
            sequences.push(self.receiver_sequence(contest.operands[0], function, signature, terms)?);
        }
        match found.entity {
            Entity::Template(_) if contest.has_perfect_match => return Err(Rejection::NotNeeded),
            Entity::Template(template) => {
                let deduced = self.deduce(template, contest.template_arguments, contest.evidence(first), contest.span);
                function = deduced.map_err(|_| Rejection::Deduction)?;
                signature = self.signature_for(function, arguments.len())?;
            }
            _ if contest.template_arguments.is_some() => return Err(Rejection::NoTemplate),
            _ => {}
        }
        let first_latitude = self.first_latitude(function, signature, arguments.len(), terms)?;
        for (index, &argument) in arguments.iter().enumerate() {
            let latitude = if index == 0 { first_latitude } else { Latitude::Implicit };
            sequences.push(
                self.parameter_sequence(argument, signature, index, latitude)
                    .map_err(|ty| Rejection::Operand(first + index, ty))?,
            );
        }
        let selected = Selected { chosen: Chosen { function, found }, place: terms.place };
        Ok(Candidate {
            contender: Contender::Function(selected),
            has_object: terms.has_object,
            sequences,
            result: None,
        })
    }

    /// Fails with the parameter's type, or with `void` for `...`.
    pub(super) fn parameter_sequence(
        &mut self,
        argument: ExprId,
        signature: Signature,
        index: usize,
        latitude: Latitude,
    ) -> Result<Sequence, Type> {
        match self.tree.types.parameters(signature).get(index) {
            Some(&parameter) => self.sequence(argument, parameter, latitude).ok_or(parameter),
            None if matches!(self.tree[argument].kind, ExprKind::Braces(_)) => Err(Type::VOID),
            None => Ok(Sequence::by(Route::Ellipsis, self.type_of(argument))),
        }
    }

    /// The signature of a function or a template's pattern, if it can take `count` arguments.
    fn signature_for(&self, function: GlobalId, count: usize) -> Result<Signature, Rejection> {
        let signature = self.tree.signature(self.tree[function].ty).ok_or(Rejection::Deduction)?;
        if count != signature.parameters.len() {
            match self.argument_counts(function, signature) {
                (least, _) if count < least => return Err(Rejection::TooFewArguments),
                (_, Some(most)) if count > most => return Err(Rejection::TooManyArguments),
                _ => {}
            }
        }
        Ok(signature)
    }

    /// The fewest arguments that it takes, and the most unless it has a pack or `...`.
    pub(super) fn argument_counts(&self, function: GlobalId, signature: Signature) -> (usize, Option<usize>) {
        let formals = &self.tree[self.tree[function].function.formals];
        let (mut least, mut is_open) = (0, signature.prototype == Prototype::Variadic);
        for (index, &parameter) in self.tree.types.parameters(signature).iter().enumerate() {
            let is_pack = matches!(self.tree.kind(parameter), TypeKind::Expansion(_));
            is_open |= is_pack;
            least += usize::from(!is_pack && formals.get(index).is_none_or(|formal| formal.default.is_none()));
        }
        (least, (!is_open).then_some(signature.parameters.len()))
    }

    fn admit(&self, function: GlobalId, terms: Terms) -> Result<(), Rejection> {
        let Global { function: details, ty, .. } = &self.tree[function];
        if details.is(FunctionFlags::EXPLICIT) && !terms.admits_explicit {
            return Err(Rejection::Explicit);
        }
        let first = || self.tree.types.parameters(self.tree.signature(*ty)?).first().map(|&it| self.tree.kind(it));
        let is_deleted_move = details.flags.contains(FunctionFlags::DEFAULTED | FunctionFlags::DELETED)
            && matches!(first(), Some(TypeKind::Reference(_, ReferenceKind::Rvalue)));
        if is_deleted_move { Err(Rejection::DeletedMove) } else { Ok(()) }
    }

    fn receiver_sequence(
        &mut self,
        object: ExprId,
        function: GlobalId,
        signature: Signature,
        terms: Terms,
    ) -> Result<Sequence, Rejection> {
        let details = &self.tree[function].function;
        let ignores_object = !details.is(FunctionFlags::TAKES_THIS) || details.role == FunctionRole::Destructor;
        match terms.place {
            // [over.match.funcs]p4: what a using-declaration brings in counts as a member of the class that has that.
            FoundIn::Class { declaring, .. } if !ignores_object => {
                self.object_sequence(object, declaring, signature.suffix).ok_or(Rejection::Object)
            }
            _ => Ok(Sequence::by(Route::Indifferent, self.type_of(object))),
        }
    }

    fn is_perfect(&self, contest: &Contest, candidate: &Candidate) -> bool {
        let is_ideal = |&Sequence { route, standard, .. }: &Sequence| match (route, standard.binding) {
            (Route::Indifferent, _) => true,
            (Route::Standard, _) if standard.step != Step::Identity || standard.adjusts => false,
            (Route::Standard, None) => true,
            (Route::Standard, Some(binding)) => {
                let wants_lvalue = binding.reference.map(|kind| kind == ReferenceKind::Lvalue);
                standard.from.qualifiers() == standard.to.qualifiers()
                    && wants_lvalue.is_none_or(|it| it == (binding.category == Category::Lvalue))
            }
            _ => false,
        };
        candidate.sequences.iter().all(is_ideal)
            && contest.operands.iter().all(|&it| self.type_of(it) != Type::UNRESOLVED)
    }
}
