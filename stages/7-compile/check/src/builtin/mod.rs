//! Calls of the functions that the compiler provides. Each becomes a constant, an operator or an intrinsic.

mod atomic;
mod cxx;
mod float;
mod integer;
mod library;
mod variadic;
mod vector;
mod wrapper;

use std::ops::RangeInclusive;

use rcc_dialect::Builtin;
use rcc_source::Span;
use rcc_tree::{Cause, ExprId, ExprKind, Intrinsic, Qualifiers, RecordKind, Type, TypeKind};

use crate::convert::Purpose;
use crate::{Checker, Identifier, kinds};

/// One call of a builtin.
#[derive(Clone, Copy)]
struct Call<'a> {
    name: Identifier,
    arguments: &'a [ExprId],
    span: Span,
}

impl Checker<'_> {
    pub(crate) fn builtin_call(
        &mut self,
        builtin: Builtin,
        name: Identifier,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let is_sound = arguments.iter().all(|&argument| !self.is_faulty(argument));
        is_sound
            .then(|| self.builtin(builtin, Call { name, arguments, span }))
            .flatten()
            .unwrap_or_else(|| self.error_node(span))
    }

    /// `None` after an error.
    fn builtin(&mut self, builtin: Builtin, call: Call) -> Option<ExprId> {
        let (span, pointer) = (call.span, self.tree.types.pointer(Type::VOID));
        Some(match builtin {
            Builtin::VaStart => self.va_start(call)?,
            Builtin::VaEnd => self.va_end(call)?,
            Builtin::VaCopy => self.va_copy(call)?,
            Builtin::ForwardedArguments => self.forwarded(Intrinsic::ForwardedArguments, call)?,
            Builtin::ForwardedCount => self.forwarded(Intrinsic::ForwardedCount, call)?,
            Builtin::Alloca => self.typed_intrinsic(Intrinsic::Alloca, [Type::SIZE], pointer, call)?,
            Builtin::Trap => self.typed_intrinsic(Intrinsic::Trap, [], Type::VOID, call)?,
            Builtin::Unreachable => self.typed_intrinsic(Intrinsic::Unreachable, [], Type::VOID, call)?,
            Builtin::FrameAddress => self.walk_frames(Intrinsic::FrameAddress, pointer, call)?,
            Builtin::ReturnAddress => self.walk_frames(Intrinsic::ReturnAddress, pointer, call)?,
            Builtin::Expect => self.expectation(call)?,
            Builtin::SameAddress => {
                let read_only = self.tree.types.qualify(Type::VOID, Qualifiers::CONST | Qualifiers::VOLATILE);
                let any = self.tree.types.pointer(read_only);
                let address = self.first_argument(any, 1..=3, call)?;
                self.convert(address, pointer, Cause::Assignment)
            }
            Builtin::Hint => {
                self.takes(1..=3, call)?;
                let zero = self.zero(span);
                let effects = self.after_evaluating(call.arguments, zero);
                self.discard(effects, span)
            }
            Builtin::IsConstant => {
                let [argument] = self.exactly(call)?;
                self.answer(self.is_known(argument).into(), span)
            }
            Builtin::ClassifyType => {
                let [argument] = self.exactly(call)?;
                self.answer(self.type_class(self.type_of(argument)), span)
            }
            Builtin::Shuffle => self.shuffle(call)?,
            Builtin::ShuffleByConstants => self.shuffle_by_constants(call)?,
            Builtin::ObjectSize => self.object_size(call)?,
            Builtin::Line | Builtin::File | Builtin::Function => self.whereabouts(builtin, call)?,
            Builtin::Bits(count, suffix) => self.count_bits(count, suffix, call)?,
            Builtin::SwapBytes { bytes } => self.swap_bytes(bytes, call)?,
            Builtin::Overflow(op, result) => self.checked_arithmetic(op, result, call)?,
            Builtin::Float(what, kind) => self.float_builtin(what, kind, call)?,
            Builtin::FloatTest(question) => self.float_question(question, call)?,
            Builtin::Complex => self.make_complex(call)?,
            Builtin::TypeGenericMath => self.type_generic_call(call)?,
            Builtin::Atomic(operation, orders) => self.atomic_builtin(operation, orders, call)?,
            Builtin::StringLength => self.string_length(call)?,
            Builtin::Library(function) => self.library_call(function, call),
            Builtin::Cxx(builtin) if self.is_cxx() => self.cxx_builtin(builtin, call)?,
            Builtin::Cxx(_) | Builtin::Missing => {
                self.refuse(call.name.span, &format!("`{}`", self.text(call.name.name)));
                return None;
            }
        })
    }

    fn misuse<T>(&mut self, call: Call, span: Span, complaint: &str) -> Option<T> {
        self.report(kinds::BAD_BUILTIN.at(span, format!("`{}` {complaint}", self.text(call.name.name))));
        None
    }

    fn takes(&mut self, counts: RangeInclusive<usize>, call: Call) -> Option<()> {
        match call.arguments.get(*counts.end()) {
            Some(&extra) => self.misuse(call, self.span_of(extra), "is given too many arguments"),
            None if call.arguments.len() < *counts.start() => {
                self.misuse(call, call.span, "is given too few arguments")
            }
            None => Some(()),
        }
    }

    /// The values of the first `N` arguments, and the arguments after them.
    fn at_least<'a, const N: usize>(&mut self, call: Call<'a>) -> Option<([ExprId; N], &'a [ExprId])> {
        self.takes(N..=usize::MAX, call)?;
        let (first, rest) = call.arguments.split_first_chunk::<N>()?;
        Some((first.map(|argument| self.value(argument)), rest))
    }

    fn exactly<const N: usize>(&mut self, call: Call) -> Option<[ExprId; N]> {
        self.takes(N..=N, call)?;
        self.at_least(call).map(|(values, _)| values)
    }

    /// The argument at `index`, converted as for a parameter of type `ty`.
    fn passed_as(&mut self, argument: ExprId, ty: Type, index: usize, call: Call) -> ExprId {
        self.assigned(argument, ty, Purpose::Argument { index, function: Some(call.name.name) })
    }

    pub(crate) fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], ty: Type, span: Span) -> ExprId {
        let arguments = self.tree.expression_lists.add(arguments.iter().copied());
        self.rvalue(ExprKind::Intrinsic(intrinsic, arguments), ty, span)
    }

    /// An intrinsic that is called as a function with a prototype would be.
    fn typed_intrinsic<const N: usize>(
        &mut self,
        intrinsic: Intrinsic,
        parameters: [Type; N],
        result: Type,
        call: Call,
    ) -> Option<ExprId> {
        let values = self.exactly::<N>(call)?;
        let arguments: [ExprId; N] =
            std::array::from_fn(|index| self.passed_as(values[index], parameters[index], index, call));
        Some(self.intrinsic(intrinsic, &arguments, result, call.span))
    }

    /// `result`, after those of `arguments` that may have effects.
    fn after_evaluating(&mut self, arguments: &[ExprId], result: ExprId) -> ExprId {
        let mut effects: Vec<ExprId> = arguments.iter().map(|&argument| self.value(argument)).collect();
        effects.retain(|&value| !self.is_known(value));
        self.after_all(effects, result)
    }

    /// The line, the file or the function of the call.
    fn whereabouts(&mut self, builtin: Builtin, call: Call) -> Option<ExprId> {
        self.takes(0..=0, call)?;
        let place = self.unit.sources.location(call.span.start)?;
        let string = match builtin {
            Builtin::Line => return Some(self.answer(place.line as i32, call.span)),
            Builtin::File => self.string_of(Type::CHAR, format!("{}\0", place.file).as_bytes(), call.span),
            _ if self.is_cxx() => self.plain_function_name(call.span),
            _ => self.function_name(call.span),
        };
        Some(self.value(string))
    }

    fn first_argument(&mut self, ty: Type, counts: RangeInclusive<usize>, call: Call) -> Option<ExprId> {
        self.takes(counts, call)?;
        let ([first], hints) = self.at_least(call)?;
        let first = self.passed_as(first, ty, 0, call);
        Some(self.after_evaluating(hints, first))
    }

    /// `__builtin_expect(value, expected)`. With a probability as well, it is only `value`.
    fn expectation(&mut self, call: Call) -> Option<ExprId> {
        let value = self.first_argument(Type::LONG, 2..=3, call)?;
        Some(match *call.arguments {
            [_, expected] if let Ok(number) = rcc_evaluate::number(&self.tree, expected) => {
                self.intrinsic(Intrinsic::Expect { is_zero: number.bits == 0 }, &[value], Type::LONG, call.span)
            }
            _ => value,
        })
    }

    /// Whether `value` is a number that is known at compile time, or a string literal.
    fn is_known(&self, value: ExprId) -> bool {
        rcc_evaluate::number(&self.tree, value).is_ok() || self.string_text(value).is_some()
    }

    fn walk_frames(&mut self, intrinsic: Intrinsic, pointer: Type, call: Call) -> Option<ExprId> {
        let [level] = self.exactly(call)?;
        let Ok(level) = u8::try_from(self.integer_constant(level, "the number of frames to go up")?) else {
            return self.misuse(call, call.span, "can go up 0 to 255 frames");
        };
        let level = self.answer(level.into(), call.span);
        Some(self.intrinsic(intrinsic, &[level], pointer, call.span))
    }

    /// GCC's numbers for the classes of types.
    fn type_class(&self, ty: Type) -> i32 {
        match self.tree.kind(ty) {
            TypeKind::Error | TypeKind::Void => 0,
            TypeKind::Integer(_) | TypeKind::Enum(_) => 1,
            TypeKind::Pointer(_) | TypeKind::NullPointer | TypeKind::Array(..) | TypeKind::Function(_) => 5,
            TypeKind::Float(_) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(record) if self.tree[record].kind == RecordKind::Struct => 12,
            TypeKind::Record(_) => 13,
            TypeKind::MemberPointer { .. } => 7,
            _ => -1,
        }
    }
}
