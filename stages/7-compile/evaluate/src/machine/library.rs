//! The builtins that stand for the C library's functions, and that GCC lets a constant expression call.

use rcc_source::{List, Span};
use rcc_tree::*;

use super::mathematics::Mathematical;
use super::{Evaluated, Machine};
use crate::address::Address;
use crate::value::Value;
use crate::{Number, Reason, float};

impl Machine<'_> {
    /// The result of `call`, if `function` is one of those builtins.
    pub(super) fn library_call(
        &mut self,
        function: GlobalId,
        arguments: List<ExprId>,
        call: ExprId,
    ) -> Option<Evaluated> {
        let tree = self.tree();
        let Global { name, label, language: rcc_dialect::Language::C, definition: Definition::None, .. } =
            tree[function]
        else {
            return None;
        };
        let name = self.world.program.text(label.or(name)?).to_owned();
        let (Expr { ty, span, .. }, arguments) = (tree[call], tree[arguments].to_vec());
        let number = match (name.as_str(), &arguments[..]) {
            ("strlen", &[text]) => self
                .search(text, 0, None, span)
                .map(|(_, index)| Number::integer(Scalar::Pointer, index.unwrap_or(0).into())),
            ("strcmp", &[a, b]) => self.compare_bytes(a, b, None, Some(0), span),
            ("strncmp", &[a, b, limit]) => self.compare_bytes(a, b, Some(limit), Some(0), span),
            ("memcmp", &[a, b, limit]) => self.compare_bytes(a, b, Some(limit), None, span),
            ("memchr", &[text, byte, limit]) => {
                let found = self.number(byte).and_then(|byte| self.search(text, byte.bits as u8, Some(limit), span));
                let null = Value::Number(Number::zero(Scalar::Pointer));
                return Some(found.map(|(start, index)| index.map_or(null, |index| Value::Address(start.part(index)))));
            }
            ("abs" | "labs" | "llabs", &[x]) => {
                self.number(x).map(|x| if x.is_negative() { x.unary(UnaryOp::Negate).number } else { x })
            }
            (name, &[x]) if let Some(function) = float::exact_function(name) => {
                self.number(x).and_then(|x| function(x).ok_or(Reason::Overflow.at(span)))
            }
            (name, operands) if let Some(function) = Mathematical::named(name) => {
                let operands: Evaluated<Vec<Number>> = operands.iter().map(|&it| self.number(it)).collect();
                operands.and_then(|operands| function.apply(&operands).ok_or(Reason::Overflow.at(span)))
            }
            _ => return None,
        };
        Some(number.and_then(|number| self.convert(Value::Number(number), ty).map_err(|reason| reason.at(span))))
    }

    fn byte_at(&mut self, start: Address, index: u64, span: Span) -> Evaluated<u8> {
        self.step(span)?;
        let place = Address { offset: start.offset.wrapping_add(index as i64), ..start };
        let byte = self.read_at(place, Type::CHAR, None, span)?;
        Ok(byte.number().map_err(|reason| reason.at(span))?.bits as u8)
    }

    fn start_and_limit(&mut self, text: ExprId, limit: Option<ExprId>, span: Span) -> Evaluated<(Address, u64)> {
        let start = self.value(text).and_then(|start| self.place(start, span))?;
        Ok((start, limit.map_or(Ok(u64::MAX), |limit| self.number(limit).map(|limit| limit.bits as u64))?))
    }

    /// Where `text` starts, and the index of the first `sought` in it.
    fn search(
        &mut self,
        text: ExprId,
        sought: u8,
        limit: Option<ExprId>,
        span: Span,
    ) -> Evaluated<(Address, Option<u64>)> {
        let (start, limit) = self.start_and_limit(text, limit, span)?;
        for index in 0..limit {
            if self.byte_at(start, index, span)? == sought {
                return Ok((start, Some(index)));
            }
        }
        Ok((start, None))
    }

    fn compare_bytes(
        &mut self,
        a: ExprId,
        b: ExprId,
        limit: Option<ExprId>,
        end: Option<u8>,
        span: Span,
    ) -> Evaluated<Number> {
        let ((a, _), (b, limit)) = (self.start_and_limit(a, None, span)?, self.start_and_limit(b, limit, span)?);
        for index in 0..limit {
            let (x, y) = (self.byte_at(a, index, span)?, self.byte_at(b, index, span)?);
            if x != y || Some(x) == end {
                return Ok(Number::int(x.cmp(&y) as i8));
            }
        }
        Ok(Number::int(0))
    }
}
