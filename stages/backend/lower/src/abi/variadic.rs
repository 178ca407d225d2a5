//! `va_arg` (psABI 3.5.7).
//!
//! A variadic function starts by saving its argument registers. A `va_list` says how far that save area has been
//! read, for each class of register, and where the arguments on the stack go on.

use rcc_ir::BinaryOp::{Add, And};
use rcc_ir::Type::{I32, I64};
use rcc_ir::{Access, Address, ArgumentRegisters, BlockId, Condition, Signedness, Value};
use rcc_tree::Type;

use super::piece::Piece;
use super::stack_align;
use crate::function::Lowerer;
use crate::operand::Operand;
use crate::place::Place;

const OVERFLOW_ARG_AREA: i64 = 8;
const REG_SAVE_AREA: i64 = 16;

/// The part of the save area that holds one class of register.
struct Bank {
    /// The member of `va_list` that holds the offset of the next register: `gp_offset` or `fp_offset`.
    cursor: i64,
    stride: i64,
    end: i64,
}

const INTEGER: Bank = Bank { cursor: 0, stride: 8, end: 8 * ArgumentRegisters::ALL.integer as i64 };
const SSE: Bank = Bank { cursor: 4, stride: 16, end: INTEGER.end + 16 * ArgumentRegisters::ALL.sse as i64 };

impl Lowerer<'_> {
    pub fn va_arg(&mut self, list: Address, ty: Type) -> Operand {
        let mut needed = ArgumentRegisters::default();
        let address = match self.classifier.argument(ty, &mut needed) {
            Some(pieces) if pieces.is_empty() => self.temporary(ty),
            Some(pieces) => {
                let (on_stack, end) = (self.b.new_block("va_arg.stack"), self.b.new_block("va_arg.end"));
                self.require_registers(list, &INTEGER, needed.integer, on_stack);
                self.require_registers(list, &SSE, needed.sse, on_stack);
                let saved = self.next_in_registers(list, ty, &pieces);
                let saved = self.arm(Operand::Memory(saved), end);
                self.b.switch_to(on_stack);
                let pushed = self.next_on_stack(list, ty);
                let pushed = self.arm(Operand::Memory(pushed), end);
                self.merge(end, saved, pushed).address()
            }
            None => self.next_on_stack(list, ty),
        };
        self.load(Place::plain(address, ty))
    }

    /// Goes to `otherwise` unless `bank` has `count` registers left.
    fn require_registers(&mut self, list: Address, bank: &Bank, count: u8, otherwise: BlockId) {
        if count > 0 {
            let offset = self.b.load(I32, list.plus(bank.cursor), Access::Plain);
            let last = self.b.integer(I32, bank.end - bank.stride * i64::from(count));
            let (fits, next) =
                (self.b.compare(Condition::BelowOrEqual, offset, last), self.b.new_block("va_arg.saved"));
            self.b.branch(fits, next, otherwise);
            self.b.switch_to(next);
        }
    }

    /// The pieces of an aggregate do not lie side by side in the save area, so they are gathered in a temporary.
    fn next_in_registers(&mut self, list: Address, ty: Type, pieces: &[Piece]) -> Address {
        if self.tree.scalar(ty).is_some() {
            return self.next_register(list, pieces[0]).into();
        }
        let gathered = self.temporary(ty);
        for &piece in pieces {
            let register = self.next_register(list, piece);
            let value = self.b.load(piece.ty, register, Access::Plain);
            self.store_piece(gathered, piece, value);
        }
        gathered
    }

    fn next_register(&mut self, list: Address, piece: Piece) -> Value {
        let bank = if piece.ty.is_float() { SSE } else { INTEGER };
        let offset = self.b.load(I32, list.plus(bank.cursor), Access::Plain);
        let next = self.b.binary_with(Add, offset, bank.stride.max(piece.ty.size().into()));
        self.b.store(list.plus(bank.cursor), next, Access::Plain);
        let area = self.b.load(I64, list.plus(REG_SAVE_AREA), Access::Plain);
        let offset = self.b.convert(I64, offset, Signedness::Unsigned);
        self.b.binary(Add, area, offset)
    }

    fn next_on_stack(&mut self, list: Address, ty: Type) -> Address {
        if self.classifier.is_hollow(ty) {
            return self.temporary(ty);
        }
        let mut argument = self.b.load(I64, list.plus(OVERFLOW_ARG_AREA), Access::Plain);
        let align = i64::from(stack_align(self.tree, ty));
        if align > 8 {
            let beyond = self.b.binary_with(Add, argument, align - 1);
            argument = self.b.binary_with(And, beyond, -align);
        }
        let next = self.b.binary_with(Add, argument, self.tree.size(ty).next_multiple_of(8) as i64);
        self.b.store(list.plus(OVERFLOW_ARG_AREA), next, Access::Plain);
        argument.into()
    }
}
