//! The stack protector's code. The C library keeps the secret word at a fixed place in each thread's block.

use rcc_ir::{Arity, Type};
use rcc_x86::{Alu, Condition, Mem, Opcode, Reg};

use super::Selector;

const SECRET: Mem = Mem { displacement: 0x28, ..Mem::THREAD_POINTER };

impl Selector<'_> {
    pub(super) fn set_canary(&mut self) {
        if let Some(offset) = self.frame.canary {
            let secret = self.copy(Type::POINTER, SECRET);
            self.mov(Type::POINTER, Mem::at(Reg::RBP, offset), secret);
        }
    }

    pub(super) fn check_canary(&mut self) {
        if let Some(offset) = self.frame.canary {
            let canary = self.copy(Type::POINTER, Mem::at(Reg::RBP, offset));
            self.alu(Alu::Sub, Type::POINTER, canary, SECRET);
            let smashed = *self.smashed.get_or_insert_with(|| self.machine.new_label());
            self.jump_if(Condition::NotEqual, smashed);
        }
    }

    pub(super) fn place_canary_failure(&mut self) {
        if let Some(smashed) = self.smashed {
            self.place(smashed);
            let abort = self.routine("__stack_chk_fail");
            self.invoke(abort, &[], Arity::Fixed, None);
            self.emit_bare(Opcode::Ud2);
        }
    }
}
