//! Instructions as bytes, through dynasm.
//!
//! dynasm wants each form of an instruction spelled out, so a few macros spell them for each size and each kind of
//! operand. A form that the machine lacks is a bug in whoever made the instruction.

use dynasmrt::dynasm;

use crate::shorten::{NO_BASE, NO_INDEX};
use crate::{Alu, Base, Condition, Encoded, Field, FloatOp, Inst, Modifier, Opcode, Operand, Reg, Shift, Size, Target};

macro_rules! asm {
    ($out:ident; $($text:tt)*) => { dynasm!($out; .arch x64; $($text)*) };
}

/// An instruction with a memory operand of `$width` between the tokens in the two brackets.
macro_rules! with_memory {
    ($out:ident, $memory:expr; [$($before:tt)*] $($width:ident)? [$($after:tt)*]) => {{
        let base: u8 = if let Base::Reg(base) = $memory.base { base.into() } else { NO_BASE };
        let (index, displacement) = ($memory.index.map_or(NO_INDEX, u8::from), $memory.displacement);
        asm!($out; $($before)* $($width)? [Rq(base) + Rq(index) * 1 + displacement] $($after)*)
    }};
}

/// The same, for an operand that is either memory or a register of `$family`.
macro_rules! with_either {
    ($out:ident, $operand:expr; [$($before:tt)*] $family:ident $($width:ident)? [$($after:tt)*]) => {
        match $operand {
            Operand::Mem(memory) => with_memory!($out, memory; [$($before)*] $($width)? [$($after)*]),
            operand => {
                let reg = register(operand);
                asm!($out; $($before)* $family(reg) $($after)*)
            }
        }
    };
}

/// Calls `$form!` with the words for `$size`: a register family, a width, the accumulator, and an immediate's width
/// and type.
macro_rules! sized {
    ($size:expr, $form:ident!($($argument:tt)*)) => {
        match $size {
            Size::Byte => $form!(Rb BYTE al BYTE i8, $($argument)*),
            Size::Word => $form!(Rw WORD ax WORD i16, $($argument)*),
            size => long_sized!(size, $form!($($argument)*)),
        }
    };
}

macro_rules! long_sized {
    ($size:expr, $form:ident!($($argument:tt)*)) => {
        match $size {
            Size::Dword => $form!(Rd DWORD eax DWORD i32, $($argument)*),
            _ => $form!(Rq QWORD rax DWORD i32, $($argument)*),
        }
    };
}

/// `op r/m`, with any further operands in the brackets.
macro_rules! on_first {
    ($r:ident $w:ident $_a:ident $_i:ident $_t:ident, $out:ident, $inst:ident, $op:ident [$($rest:tt)*]) => {
        with_either!($out, &$inst.operands[0]; [$op] $r $w [$($rest)*])
    };
}

/// `op reg, r/m`, where the source may have a family and a width of its own.
macro_rules! into_register {
    ($r:ident $w:ident $a:ident $i:ident $t:ident, $out:ident, $inst:ident, $op:ident) => {
        into_register!($r $w $a $i $t, $out, $inst, $op $r $w)
    };
    ($r:ident $_w:ident $_a:ident $_i:ident $_t:ident, $out:ident, $inst:ident, $op:ident $($source:ident)+) => {{
        let to = register(&$inst.operands[0]);
        with_either!($out, &$inst.operands[1]; [$op $r(to),] $($source)+ [])
    }};
}

/// `op xmm, r/m`
macro_rules! into_sse {
    ($out:ident, $inst:ident, $op:ident $($source:ident)+) => { into_register!(Rx OWORD x x x, $out, $inst, $op $($source)+) };
}

/// `op mem, reg`
macro_rules! into_memory {
    ($r:ident $w:ident $_a:ident $_i:ident $_t:ident, $out:ident, $inst:ident, $($op:ident)+) => {{
        let (Operand::Mem(memory), from) = (&$inst.operands[0], register(&$inst.operands[1])) else { unreachable!("{:?}", $inst) };
        with_memory!($out, memory; [$($op)+] $w [, $r(from)])
    }};
}

/// `op r/m, imm`, `op reg, mem` and `op r/m, reg`.
macro_rules! two_operands {
    ($r:ident $w:ident $a:ident $i:ident $t:ident, $out:ident, $inst:ident, $op:ident) => {
        match &$inst.operands[1] {
            &Operand::Imm(number) => on_first!($r $w $a $i $t, $out, $inst, $op [, $i number as $t]),
            Operand::Mem(memory) => {
                let to = register(&$inst.operands[0]);
                with_memory!($out, memory; [$op $r(to),] $w [])
            }
            from => {
                let from = register(from);
                on_first!($r $w $a $i $t, $out, $inst, $op [, $r(from)])
            }
        }
    };
}

/// The same, and the shorter `op accumulator, imm`.
macro_rules! with_accumulator {
    ($r:ident $w:ident $a:ident $i:ident $t:ident, $out:ident, $inst:ident, $op:ident) => {
        match $inst.operands {
            [Operand::Reg(Reg::RAX), Operand::Imm(number)] if !has_short_immediate($inst) => {
                asm!($out; $op $a, $i number as $t)
            }
            _ => two_operands!($r $w $a $i $t, $out, $inst, $op),
        }
    };
}

macro_rules! shift {
    ($out:ident, $inst:ident, $op:ident) => {
        match $inst.operands[1] {
            Operand::Imm(count) if count != 1 => sized!($inst.size, on_first!($out, $inst, $op [, BYTE count as i8])),
            count => {
                sized!($inst.size, on_first!($out, $inst, $op [, cl]));
                // dynasm lacks the shift by one, whose opcode is two less than that of the shift by `cl`.
                $out.add_to_opcode(if count == Operand::Imm(1) { -2 } else { 0 });
            }
        }
    };
}

macro_rules! shift_by {
    ($r:ident $_w:ident $_a:ident $_i:ident $_t:ident, $out:ident, $inst:ident, $op:ident) => {{
        let [shifted, count] = $inst.operands.each_ref().map(register);
        asm!($out; $op $r(shifted), $r(shifted), $r(count))
    }};
}

/// `op xmm, xmm/mem` in single or double precision.
macro_rules! scalar {
    ($out:ident, $inst:ident, $single:ident, $double:ident) => {
        match $inst.size {
            Size::Dword => into_sse!($out, $inst, $single Rx DWORD),
            _ => into_sse!($out, $inst, $double Rx QWORD),
        }
    };
}

#[inline]
fn register(operand: &Operand) -> Reg {
    match operand {
        Operand::Reg(reg) => *reg,
        _ => unreachable!("{operand:?} is not a register"),
    }
}

#[inline]
fn small_immediate(inst: &Inst) -> Option<i8> {
    if let Operand::Imm(number) = inst.operands[1] { number.try_into().ok() } else { None }
}

#[inline]
fn has_short_immediate(inst: &Inst) -> bool {
    matches!(inst.opcode, Opcode::Alu(_)) && inst.size != Size::Byte && small_immediate(inst).is_some()
}

impl Inst {
    /// Encodes an instruction on real registers. A jump to a label needs [`encode_jump`].
    #[inline]
    pub fn encode(&self) -> Encoded {
        let mut out = Encoded::default();
        match self.opcode {
            Opcode::Mov | Opcode::Movzx(_) | Opcode::Movsx(_) | Opcode::Lea => moves(&mut out, self),
            Opcode::Alu(op) => arithmetic(&mut out, self, op),
            _ => other_integer(&mut out, self),
        }
        if let [Operand::Mem(memory), _] | [_, Operand::Mem(memory)] = &self.operands {
            out.shorten_address(memory);
        }
        if !self.names_new_byte_register() {
            out.drop_empty_rex();
        }
        out
    }

    /// With no REX prefix, the numbers of `spl`, `bpl`, `sil` and `dil` mean `ah`, `ch`, `dh` and `bh`.
    #[inline]
    fn names_new_byte_register(&self) -> bool {
        let is_new = |operand: &Operand| matches!(operand, Operand::Reg(reg) if (Reg::RSP..=Reg::RDI).contains(reg));
        self.operands.iter().zip(self.operand_sizes()).any(|(operand, size)| size == Size::Byte && is_new(operand))
    }
}

fn moves(out: &mut Encoded, inst: &Inst) {
    match (inst.opcode, &inst.operands) {
        (Opcode::Mov, &[Operand::Reg(to), Operand::Imm(number)]) if i32::try_from(number).is_err() => {
            asm!(out; mov Rq(to), QWORD number)
        }
        (Opcode::Movzx(Size::Byte), _) => long_sized!(inst.size, into_register!(out, inst, movzx Rb BYTE)),
        (Opcode::Movzx(Size::Word), _) => long_sized!(inst.size, into_register!(out, inst, movzx Rw WORD)),
        (Opcode::Movzx(_), _) => two_operands!(Rd DWORD eax DWORD i32, out, inst, mov),
        (Opcode::Movsx(Size::Byte), _) => long_sized!(inst.size, into_register!(out, inst, movsx Rb BYTE)),
        (Opcode::Movsx(Size::Word), _) => long_sized!(inst.size, into_register!(out, inst, movsx Rw WORD)),
        (Opcode::Movsx(_), _) => into_register!(Rq QWORD rax DWORD i32, out, inst, movsxd Rd DWORD),
        (Opcode::Lea, [to, Operand::Mem(memory)]) if inst.size == Size::Dword => {
            with_memory!(out, memory; [lea Rd(register(to)),] [])
        }
        (Opcode::Lea, [to, Operand::Mem(memory)]) => with_memory!(out, memory; [lea Rq(register(to)),] []),
        _ => sized!(inst.size, two_operands!(out, inst, mov)),
    }
}

fn arithmetic(out: &mut Encoded, inst: &Inst, op: Alu) {
    match op {
        Alu::Add => sized!(inst.size, with_accumulator!(out, inst, add)),
        Alu::Or => sized!(inst.size, with_accumulator!(out, inst, or)),
        Alu::Adc => sized!(inst.size, with_accumulator!(out, inst, adc)),
        Alu::Sbb => sized!(inst.size, with_accumulator!(out, inst, sbb)),
        Alu::And => sized!(inst.size, with_accumulator!(out, inst, and)),
        Alu::Sub => sized!(inst.size, with_accumulator!(out, inst, sub)),
        Alu::Xor => sized!(inst.size, with_accumulator!(out, inst, xor)),
        Alu::Cmp => sized!(inst.size, with_accumulator!(out, inst, cmp)),
    }
    // dynasm never picks the form with a one-byte immediate for memory. Its opcode is two more.
    if has_short_immediate(inst) {
        out.add_to_opcode(2);
        out.drop_last(if inst.size == Size::Word { 1 } else { 3 });
    }
}

fn other_integer(out: &mut Encoded, inst: &Inst) {
    let [first, second] = &inst.operands;
    let is_qword = inst.size == Size::Qword;
    match inst.opcode {
        Opcode::Cmov(condition) => {
            long_sized!(inst.size, into_register!(out, inst, cmovo));
            out.add_to_opcode(condition as i8);
        }
        Opcode::Set(condition) => {
            with_either!(out, first; [seto] Rb BYTE []);
            out.add_to_opcode(condition as i8);
        }
        Opcode::Test => sized!(inst.size, with_accumulator!(out, inst, test)),
        Opcode::Shift(Shift::Rol) => shift!(out, inst, rol),
        Opcode::Shift(Shift::Shl) => shift!(out, inst, shl),
        Opcode::Shift(Shift::Shr) => shift!(out, inst, shr),
        Opcode::Shift(Shift::Sar) => shift!(out, inst, sar),
        Opcode::ShiftBy(Shift::Shl) => long_sized!(inst.size, shift_by!(out, inst, shlx)),
        Opcode::ShiftBy(Shift::Shr) => long_sized!(inst.size, shift_by!(out, inst, shrx)),
        Opcode::ShiftBy(Shift::Sar) => long_sized!(inst.size, shift_by!(out, inst, sarx)),
        Opcode::Neg => sized!(inst.size, on_first!(out, inst, neg [])),
        Opcode::Not => sized!(inst.size, on_first!(out, inst, not [])),
        Opcode::Imul => match (second, small_immediate(inst)) {
            (Operand::None, _) => long_sized!(inst.size, on_first!(out, inst, imul [])),
            (_, Some(number)) if is_qword => asm!(out; imul Rq(register(first)), Rq(register(first)), BYTE number),
            (_, Some(number)) => asm!(out; imul Rd(register(first)), Rd(register(first)), BYTE number),
            (&Operand::Imm(number), _) if is_qword => {
                asm!(out; imul Rq(register(first)), Rq(register(first)), number as i32)
            }
            (&Operand::Imm(number), _) => asm!(out; imul Rd(register(first)), Rd(register(first)), number as i32),
            _ => long_sized!(inst.size, into_register!(out, inst, imul)),
        },
        Opcode::Mul => long_sized!(inst.size, on_first!(out, inst, mul [])),
        Opcode::Idiv => long_sized!(inst.size, on_first!(out, inst, idiv [])),
        Opcode::Div => long_sized!(inst.size, on_first!(out, inst, div [])),
        Opcode::SpreadSign if is_qword => asm!(out; cqo),
        Opcode::SpreadSign => asm!(out; cdq),
        Opcode::Bsf => long_sized!(inst.size, into_register!(out, inst, bsf)),
        Opcode::Bsr => long_sized!(inst.size, into_register!(out, inst, bsr)),
        Opcode::Popcnt => long_sized!(inst.size, into_register!(out, inst, popcnt)),
        Opcode::Lzcnt => long_sized!(inst.size, into_register!(out, inst, lzcnt)),
        Opcode::Tzcnt => long_sized!(inst.size, into_register!(out, inst, tzcnt)),
        Opcode::Bswap if is_qword => asm!(out; bswap Rq(register(first))),
        Opcode::Bswap => asm!(out; bswap Rd(register(first))),
        Opcode::RepMovsb => asm!(out; rep movsb),
        Opcode::RepStosb => asm!(out; rep stosb),
        Opcode::Xchg => sized!(inst.size, into_memory!(out, inst, xchg)),
        Opcode::LockXadd => sized!(inst.size, into_memory!(out, inst, lock xadd)),
        Opcode::LockCmpxchg => sized!(inst.size, into_memory!(out, inst, lock cmpxchg)),
        Opcode::Mfence => asm!(out; mfence),
        _ => control(out, inst),
    }
}

fn control(out: &mut Encoded, inst: &Inst) {
    match (inst.opcode, &inst.operands[0]) {
        (opcode, &Operand::Function(symbol, _)) => {
            if opcode == Opcode::Call {
                asm!(out; call 0)
            } else {
                asm!(out; jmp DWORD 0)
            }
            // As in GNU as, every call lets the linker send it through the PLT.
            out.field = Some(Field { offset: 1, target: Target::Symbol(symbol, Modifier::Plt), addend: -4 });
        }
        (Opcode::Call, target) => with_either!(out, target; [call] Rq QWORD []),
        (Opcode::Jmp | Opcode::TailCall, target) => with_either!(out, target; [jmp] Rq QWORD []),
        (Opcode::Push, reg) => asm!(out; push Rq(register(reg))),
        (Opcode::Pop, reg) => asm!(out; pop Rq(register(reg))),
        (Opcode::Leave, _) => asm!(out; leave),
        (Opcode::Ret, _) => asm!(out; ret),
        (Opcode::Ud2, _) => asm!(out; ud2),
        // dynasm's tables lack it.
        (Opcode::Endbr64, _) => [0xf3, 0x0f, 0x1e, 0xfa].into_iter().for_each(|byte| out.push(byte)),
        (Opcode::Padding(byte), _) => out.push(byte),
        _ => sse(out, inst),
    }
}

fn sse(out: &mut Encoded, inst: &Inst) {
    let [first, second] = &inst.operands;
    match (inst.opcode, inst.size) {
        (Opcode::MovFloat, size) => match (first, second, size) {
            (Operand::Mem(_), _, Size::Dword) => into_memory!(Rx DWORD x x x, out, inst, movss),
            (Operand::Mem(_), _, Size::Qword) => into_memory!(Rx QWORD x x x, out, inst, movsd),
            (Operand::Mem(_), ..) => into_memory!(Rx OWORD x x x, out, inst, movups),
            (_, Operand::Mem(_), Size::Dword | Size::Qword) => scalar!(out, inst, movss, movsd),
            _ => into_sse!(out, inst, movups Rx OWORD),
        },
        (Opcode::MovBits, size) => match (matches!(first, Operand::Reg(to) if to.is_sse()), size) {
            (true, Size::Dword) => asm!(out; movd Rx(register(first)), Rd(register(second))),
            (true, _) => asm!(out; movq Rx(register(first)), Rq(register(second))),
            (false, Size::Dword) => asm!(out; movd Rd(register(first)), Rx(register(second))),
            (false, _) => asm!(out; movq Rq(register(first)), Rx(register(second))),
        },
        (Opcode::Float(FloatOp::Add), _) => scalar!(out, inst, addss, addsd),
        (Opcode::Float(FloatOp::Sub), _) => scalar!(out, inst, subss, subsd),
        (Opcode::Float(FloatOp::Mul), _) => scalar!(out, inst, mulss, mulsd),
        (Opcode::Float(FloatOp::Div), _) => scalar!(out, inst, divss, divsd),
        (Opcode::Float(FloatOp::Min), _) => scalar!(out, inst, minss, minsd),
        (Opcode::Float(FloatOp::Max), _) => scalar!(out, inst, maxss, maxsd),
        (Opcode::Packed(op), _) => op.encode(out, register(first), *second),
        (Opcode::Sqrt, _) => scalar!(out, inst, sqrtss, sqrtsd),
        (Opcode::Ucomis, _) => scalar!(out, inst, ucomiss, ucomisd),
        (Opcode::IntToFloat(Size::Dword), Size::Dword) => into_sse!(out, inst, cvtsi2ss Rd DWORD),
        (Opcode::IntToFloat(Size::Dword), _) => into_sse!(out, inst, cvtsi2sd Rd DWORD),
        (Opcode::IntToFloat(_), Size::Dword) => into_sse!(out, inst, cvtsi2ss Rq QWORD),
        (Opcode::IntToFloat(_), _) => into_sse!(out, inst, cvtsi2sd Rq QWORD),
        (Opcode::FloatToInt(Size::Dword), size) => long_sized!(size, into_register!(out, inst, cvttss2si Rx DWORD)),
        (Opcode::FloatToInt(_), size) => long_sized!(size, into_register!(out, inst, cvttsd2si Rx QWORD)),
        (Opcode::FloatToFloat(Size::Dword), _) => into_sse!(out, inst, cvtss2sd Rx DWORD),
        (Opcode::FloatToFloat(_), _) => into_sse!(out, inst, cvtsd2ss Rx QWORD),
        (Opcode::Andps, _) => asm!(out; andps Rx(register(first)), Rx(register(second))),
        (Opcode::Xorps, _) => asm!(out; xorps Rx(register(first)), Rx(register(second))),
        (Opcode::Movlhps, _) => asm!(out; movlhps Rx(register(first)), Rx(register(second))),
        (Opcode::Movhlps, _) => asm!(out; movhlps Rx(register(first)), Rx(register(second))),
        _ => x87(out, inst),
    }
}

fn x87(out: &mut Encoded, inst: &Inst) {
    match (inst.opcode, inst.size, &inst.operands[0]) {
        (Opcode::Fld, Size::Dword, Operand::Mem(memory)) => with_memory!(out, memory; [fld] DWORD []),
        (Opcode::Fld, Size::Qword, Operand::Mem(memory)) => with_memory!(out, memory; [fld] QWORD []),
        (Opcode::Fld, _, Operand::Mem(memory)) => with_memory!(out, memory; [fld] TWORD []),
        (Opcode::Fstp, Size::Dword, Operand::Mem(memory)) => with_memory!(out, memory; [fstp] DWORD []),
        (Opcode::Fstp, Size::Qword, Operand::Mem(memory)) => with_memory!(out, memory; [fstp] QWORD []),
        (Opcode::Fstp, _, Operand::Mem(memory)) => with_memory!(out, memory; [fstp] TWORD []),
        (Opcode::Fild, Size::Qword, Operand::Mem(memory)) => with_memory!(out, memory; [fild] QWORD []),
        (Opcode::Fistp, Size::Qword, Operand::Mem(memory)) => with_memory!(out, memory; [fistp] QWORD []),
        (Opcode::Fnstcw, _, Operand::Mem(memory)) => with_memory!(out, memory; [fnstcw] WORD []),
        (Opcode::Fldcw, _, Operand::Mem(memory)) => with_memory!(out, memory; [fldcw] WORD []),
        (Opcode::X87(FloatOp::Add), ..) => asm!(out; faddp st1, st0),
        (Opcode::X87(FloatOp::Sub), ..) => asm!(out; fsubp st1, st0),
        (Opcode::X87(FloatOp::Mul), ..) => asm!(out; fmulp st1, st0),
        (Opcode::X87(FloatOp::Div), ..) => asm!(out; fdivp st1, st0),
        (Opcode::Fchs, ..) => asm!(out; fchs),
        (Opcode::Fabs, ..) => asm!(out; fabs),
        (Opcode::Fucomip, ..) => asm!(out; fucomip st0, st1),
        (Opcode::Fpop, ..) => asm!(out; fstp st0),
        _ => unreachable!("{inst:?} has no encoding"),
    }
}

/// How far a jump can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpForm {
    /// From -128 to 127 bytes.
    Short,
    Long,
}

impl JumpForm {
    /// The size of a jump in this form, which has a `condition` or is always taken.
    #[inline]
    pub fn size(self, condition: Option<Condition>) -> u32 {
        match (self, condition) {
            (JumpForm::Short, _) => 2,
            (JumpForm::Long, None) => 5,
            (JumpForm::Long, Some(_)) => 6,
        }
    }
}

/// A jump to `distance` bytes after its own end.
#[inline]
pub fn encode_jump(condition: Option<Condition>, form: JumpForm, distance: i32) -> Encoded {
    let mut out = Encoded::default();
    match (condition, form) {
        (None, JumpForm::Short) => asm!(out; jmp BYTE distance as i8),
        (None, JumpForm::Long) => asm!(out; jmp distance),
        (Some(_), JumpForm::Short) => asm!(out; jo BYTE distance as i8),
        (Some(_), JumpForm::Long) => asm!(out; jo distance),
    }
    out.add_to_opcode(condition.map_or(0, |condition| condition as i8));
    out
}
