//! Instructions as text that GNU as accepts.

use std::fmt::Display;

use rcc_view::Style;

use crate::{Base, Condition, FloatOp, Inst, Label, Mem, Modifier, Opcode, Operand, Reg, Size, Symbol, Target};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Syntax {
    /// `movl $1, -4(%rbp)`
    #[default]
    Att,
    /// `mov DWORD PTR [rbp-4], 1`
    Intel,
}

/// How the labels and symbols of one function are spelled.
pub trait Names {
    fn label(&self, label: Label) -> impl Display;
    fn symbol(&self, symbol: Symbol) -> impl Display;
}

impl Condition {
    fn suffix(self) -> &'static str {
        ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"][self as usize]
    }
}

impl Size {
    fn suffix(self) -> &'static str {
        ["b", "w", "l", "q", "t", ""][self as usize]
    }

    /// Scalar single or scalar double.
    fn precision(self) -> &'static str {
        if self == Size::Dword { "ss" } else { "sd" }
    }
}

impl Modifier {
    fn suffix(self) -> &'static str {
        ["", "@PLT", "@GOTPCREL", "@tpoff", "@gottpoff", "@tlsgd"][self as usize]
    }
}

impl Inst {
    pub fn mnemonic(&self, syntax: Syntax) -> String {
        use Opcode::*;
        let pick = |att, intel| if syntax == Syntax::Att { att } else { intel };
        let (size, is_qword) = (self.size, self.size == Size::Qword);
        let suffix = pick(size.suffix(), "");
        let arithmetic = |op| ["add", "sub", "mul", "div", "min", "max"][op as usize];
        let parts: &[&str] = match self.opcode {
            Mov if matches!(self.operands[1], Operand::Imm(n) if i32::try_from(n).is_err()) => &["movabs", suffix],
            Mov => &["mov", suffix],
            // Writing 32 bits clears the other 32.
            Movzx(Size::Dword) => &[pick("movl", "mov")],
            Movzx(from) => &["movz", pick(from.suffix(), "x"), suffix],
            Movsx(Size::Dword) => &[pick("movslq", "movsxd")],
            Movsx(from) => &["movs", pick(from.suffix(), "x"), suffix],
            Lea => &["lea", suffix],
            Cmov(condition) => &["cmov", condition.suffix()],
            Set(condition) => &["set", condition.suffix()],
            Alu(op) => &[["add", "or", "adc", "sbb", "and", "sub", "xor", "cmp"][op as usize], suffix],
            Test => &["test", suffix],
            Shift(op) => &[["rol", "shl", "shr", "sar"][op as usize], suffix],
            ShiftBy(op) => &[["rol", "shl", "shr", "sar"][op as usize], "x", suffix],
            Neg => &["neg", suffix],
            Not => &["not", suffix],
            Imul => &["imul", suffix],
            Mul => &["mul", suffix],
            Idiv => &["idiv", suffix],
            Div => &["div", suffix],
            SpreadSign => &[if is_qword { pick("cqto", "cqo") } else { pick("cltd", "cdq") }],
            Bsf => &["bsf", suffix],
            Bsr => &["bsr", suffix],
            Popcnt => &["popcnt", suffix],
            Lzcnt => &["lzcnt", suffix],
            Tzcnt => &["tzcnt", suffix],
            Bswap => &["bswap"],
            RepMovsb => &["rep movsb"],
            RepStosb => &["rep stosb"],
            Xchg => &["xchg", suffix],
            LockXadd => &["lock xadd", suffix],
            LockCmpxchg => &["lock cmpxchg", suffix],
            Mfence => &["mfence"],
            Jmp | TailCall => &["jmp"],
            J(condition) => &["j", condition.suffix()],
            Call => &["call"],
            Push => &["push", suffix],
            Pop => &["pop", suffix],
            Leave => &["leave"],
            Ret => &["ret"],
            Ud2 => &["ud2"],
            Endbr64 => &["endbr64"],
            Padding(_) => &[".byte"],
            MovFloat if size == Size::Xmmword || self.as_copy().is_some() => &["movups"],
            MovFloat => &["mov", size.precision()],
            MovBits => &[if is_qword { "movq" } else { "movd" }],
            Float(op) => &[arithmetic(op), size.precision()],
            Sqrt => &["sqrt", size.precision()],
            Ucomis => &["ucomi", size.precision()],
            IntToFloat(from) => &["cvtsi2", size.precision(), pick(from.suffix(), "")],
            FloatToInt(from) => &["cvtt", from.precision(), "2si"],
            FloatToFloat(from) => &["cvt", from.precision(), "2", size.precision()],
            Andps => &["andps"],
            Xorps => &["xorps"],
            Packed(op) => &[op.mnemonic()],
            Movlhps => &["movlhps"],
            Movhlps => &["movhlps"],
            Fld => &["fld", pick(["s", "l", "t"][size as usize - Size::Dword as usize], "")],
            Fstp => &["fstp", pick(["s", "l", "t"][size as usize - Size::Dword as usize], "")],
            Fild => &["fild", suffix],
            Fistp => &["fistp", suffix],
            // AT&T's assembler exchanged the plain and the reversed forms, and GNU as keeps to that.
            X87(op @ (FloatOp::Sub | FloatOp::Div)) => &["f", arithmetic(op), pick("rp", "p")],
            X87(op) => &["f", arithmetic(op), "p"],
            Fchs => &["fchs"],
            Fabs => &["fabs"],
            Fucomip => &["fucomip"],
            Fpop => &["fstp"],
            Fnstcw => &["fnstcw"],
            Fldcw => &["fldcw"],
        };
        parts.concat()
    }

    /// Hands the operands to `put`, a piece at a time.
    pub fn print_operands(&self, syntax: Syntax, names: &impl Names, put: impl FnMut(Style, &dyn Display)) {
        let mut printer = Printer { inst: self, syntax, names, put };
        let x87 = |att, intel| if syntax == Syntax::Att { att } else { intel };
        let mut sizes = self.operand_sizes();
        match self.opcode {
            Opcode::Padding(byte) => (printer.put)(Style::Value, &format_args!("{byte:#x}")),
            Opcode::X87(_) => (printer.put)(Style::Register, &x87("%st, %st(1)", "st(1), st")),
            Opcode::Fucomip => (printer.put)(Style::Register, &x87("%st(1), %st", "st, st(1)")),
            Opcode::Fpop => (printer.put)(Style::Register, &x87("%st(0)", "st(0)")),
            Opcode::Movzx(Size::Dword) => sizes[0] = Size::Dword,
            _ => {}
        }
        let order: &[usize] = match (self.opcode, syntax) {
            (Opcode::ShiftBy(_), Syntax::Att) => &[1, 0, 0],
            (Opcode::ShiftBy(_), Syntax::Intel) => &[0, 0, 1],
            (_, Syntax::Att) => &[1, 0],
            (_, Syntax::Intel) => &[0, 1],
        };
        for (count, position) in order.iter().copied().filter(|&at| self.operands[at] != Operand::None).enumerate() {
            if count > 0 {
                printer.plain(", ");
            }
            printer.operand(self.operands[position], sizes[position]);
        }
    }
}

struct Printer<'a, N, F> {
    inst: &'a Inst,
    syntax: Syntax,
    names: &'a N,
    put: F,
}

impl<N: Names, F: FnMut(Style, &dyn Display)> Printer<'_, N, F> {
    fn plain(&mut self, text: &str) {
        (self.put)(Style::Plain, &text);
    }

    fn att(&self, text: &'static str) -> &'static str {
        if self.syntax == Syntax::Att { text } else { "" }
    }

    fn operand(&mut self, operand: Operand, size: Size) {
        let is_indirect = matches!(self.inst.opcode, Opcode::Call | Opcode::Jmp | Opcode::TailCall);
        if is_indirect && self.syntax == Syntax::Att && matches!(operand, Operand::Reg(_) | Operand::Mem(_)) {
            self.plain("*");
        }
        match operand {
            Operand::None => {}
            Operand::Reg(reg) => self.register(reg, size),
            Operand::Imm(number) => {
                let sign = self.att("$");
                (self.put)(Style::Value, &format_args!("{sign}{number}"));
            }
            Operand::Mem(memory) if self.syntax == Syntax::Att => self.att_memory(memory),
            Operand::Mem(memory) => self.intel_memory(memory, size),
            Operand::Label(label) => self.target(Target::Label(label)),
            Operand::Function(symbol, modifier) => self.target(Target::Symbol(symbol, modifier)),
        }
    }

    fn register(&mut self, reg: Reg, size: Size) {
        let sign = self.att("%");
        (self.put)(Style::Register, &format_args!("{sign}{}", reg.name(size)));
    }

    fn target(&mut self, target: Target) {
        match target {
            Target::Label(label) => (self.put)(Style::Label, &self.names.label(label)),
            Target::Symbol(symbol, modifier) => {
                (self.put)(Style::Name, &format_args!("{}{}", self.names.symbol(symbol), modifier.suffix()));
            }
        }
    }

    fn signed(&mut self, displacement: i32) {
        if displacement != 0 {
            (self.put)(Style::Value, &format_args!("{displacement:+}"));
        }
    }

    /// `target+displacement(base,index,scale)`
    fn att_memory(&mut self, memory: Mem) {
        if memory.base == Base::Thread {
            return (self.put)(Style::Register, &format_args!("%fs:{}", memory.displacement));
        }
        if let Some(target) = memory.target {
            self.target(target);
            self.signed(memory.displacement);
        } else if memory.displacement != 0 {
            (self.put)(Style::Value, &memory.displacement);
        }
        self.plain("(");
        self.base_and_index(memory, ",", ",");
        self.plain(")");
    }

    /// `SIZE PTR target[base+index*scale+displacement]`
    fn intel_memory(&mut self, memory: Mem, size: Size) {
        if self.inst.opcode != Opcode::Lea {
            let size = ["BYTE", "WORD", "DWORD", "QWORD", "TBYTE", "XMMWORD"][size as usize];
            (self.put)(Style::Type, &format_args!("{size} PTR "));
        }
        if memory.base == Base::Thread {
            return (self.put)(Style::Register, &format_args!("fs:[{}]", memory.displacement));
        }
        if let Some(target) = memory.target {
            self.target(target);
        }
        self.plain("[");
        self.base_and_index(memory, "+", "*");
        self.signed(memory.displacement);
        self.plain("]");
    }

    fn base_and_index(&mut self, memory: Mem, before_index: &str, before_scale: &str) {
        if let Base::Reg(base) = memory.base {
            self.register(base, Size::Qword);
        } else {
            let sign = self.att("%");
            (self.put)(Style::Register, &format_args!("{sign}rip"));
        }
        if let Some(index) = memory.index {
            self.plain(before_index);
            self.register(index, Size::Qword);
            if memory.scale != 1 {
                self.plain(before_scale);
                (self.put)(Style::Value, &memory.scale);
            }
        }
    }
}

/// Whether Intel syntax may read `name` as a register or an operator, so that it cannot name that symbol.
pub fn is_intel_keyword(name: &str) -> bool {
    const WORDS: &str = "al cl dl bl ah ch dh bh spl bpl sil dil axl cxl dxl bxl ax cx dx bx sp bp si di \
        eax ecx edx ebx esp ebp esi edi eip eiz rax rcx rdx rbx rsp rbp rsi rdi rip riz cs ds es fs gs ss st flat \
        and eq ge gt le lt mod ne not offset or shl shr xor ptr short near far \
        byte word dword fword qword mmword tbyte oword xmmword ymmword zmmword";
    const NUMBERED: [&str; 11] = ["r", "k", "cr", "dr", "db", "mm", "xmm", "ymm", "zmm", "tmm", "bnd"];
    let name = name.to_ascii_lowercase();
    match name.find(|character: char| character.is_ascii_digit()) {
        Some(digit) => NUMBERED.contains(&&name[..digit]),
        None => WORDS.split(' ').any(|word| word == name),
    }
}
