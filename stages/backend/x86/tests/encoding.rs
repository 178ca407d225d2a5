//! Every form of every instruction decodes, in iced-x86, to what our own printer says it is.

use std::fmt::Display;

use iced_x86::{Decoder, Formatter, IntelFormatter, MemorySizeOptions, NumberBase};
use rcc_x86::Size::{Byte, Dword, Qword, Tbyte, Word, Xmmword};
use rcc_x86::{
    Alu, Condition, Encoded, FloatOp, Inst, JumpForm, Label, Mem, Modifier, Names, Opcode, Operand, Reg, Shift, Size,
    Symbol, Syntax, Target, encode_jump,
};

struct Plain;

impl Names for Plain {
    fn label(&self, _: Label) -> impl Display {
        "label"
    }

    fn symbol(&self, _: Symbol) -> impl Display {
        "symbol"
    }
}

fn text(inst: &Inst, syntax: Syntax) -> String {
    let mut text = inst.mnemonic(syntax) + " ";
    inst.print_operands(syntax, &Plain, |_, piece| text += &piece.to_string());
    text.trim_end().to_owned()
}

fn bytes(encoded: Encoded) -> Vec<u8> {
    let mut bytes = Vec::new();
    encoded.append_to(&mut bytes);
    bytes
}

fn decode(bytes: &[u8]) -> String {
    let decoded = Decoder::new(64, bytes, 0).decode();
    assert_eq!(decoded.len(), bytes.len(), "{bytes:02x?} is not one instruction");
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_number_base(NumberBase::Decimal);
    options.set_signed_immediate_operands(true);
    options.set_space_after_operand_separator(true);
    options.set_memory_size_options(MemorySizeOptions::Always);
    options.set_rip_relative_addresses(true);
    options.set_show_branch_size(false);
    let mut text = String::new();
    formatter.format(&decoded, &mut text);
    text
}

/// Our text, in iced-x86's spelling.
fn expected(inst: &Inst) -> String {
    let text = text(inst, Syntax::Intel).to_lowercase().replace("movabs", "mov");
    match inst.opcode {
        Opcode::RepMovsb => text + " byte ptr [rdi], byte ptr [rsi]",
        Opcode::RepStosb => text + " byte ptr [rdi]",
        Opcode::Fld | Opcode::Fild => text.replacen(' ', " st, ", 1),
        Opcode::X87(_) => inst.mnemonic(Syntax::Intel),
        Opcode::Fpop | Opcode::Fstp | Opcode::Fistp => text + ", st",
        _ => text,
    }
}

fn operands<T: Into<Operand>>(items: impl IntoIterator<Item = T>) -> Vec<Operand> {
    items.into_iter().map(T::into).collect()
}

fn memory() -> Vec<Operand> {
    let mut all = vec![Mem::THREAD_POINTER];
    for base in [0, 4, 5, 7, 12, 13].map(Reg::at) {
        all.extend([0, -128, 127, 128, -70_000].map(|displacement| Mem::at(base, displacement)));
        all.extend([(1, 1), (5, 4), (12, 8)].map(|(index, scale)| Mem {
            index: Some(Reg::at(index)),
            scale,
            ..Mem::at(base, 0)
        }));
    }
    operands(all)
}

fn immediates(size: Size) -> Vec<Operand> {
    let count = [4, 6, 8, 8][size as usize];
    operands([0i64, 1, -128, 127, 128, -32_768, 32_768, i32::MIN.into()].into_iter().take(count))
}

#[derive(Default)]
struct Samples(Vec<Inst>);

impl Samples {
    fn add(&mut self, opcodes: &[Opcode], sizes: &[Size], firsts: &[Operand], seconds: &[Operand]) {
        for (&opcode, &size) in opcodes.iter().flat_map(|opcode| sizes.iter().map(move |size| (opcode, size))) {
            for &first in firsts {
                self.0.extend(seconds.iter().map(|&second| Inst::new(opcode, size, first, second)));
            }
        }
    }
}

fn samples() -> Vec<Inst> {
    use Opcode::*;
    let (general, sse) = (operands([0, 1, 4, 6, 8, 15].map(Reg::at)), operands([0, 7, 8, 15].map(Reg::xmm)));
    let (memory, none) = (memory(), [Operand::None]);
    let (either, sse_or_memory) = ([&general[..], &memory].concat(), [&sse[..], &memory].concat());
    let (all, long) = (&[Byte, Word, Dword, Qword], &[Dword, Qword]);
    let alu = [self::Alu::Add, self::Alu::Or, self::Alu::Adc, self::Alu::Sbb, self::Alu::And, self::Alu::Sub];
    let binary = [&alu.map(Alu)[..], &[Alu(self::Alu::Xor), Alu(self::Alu::Cmp), Mov]].concat();
    let floats = [FloatOp::Add, FloatOp::Sub, FloatOp::Mul, FloatOp::Div];
    let shifts = [self::Shift::Rol, self::Shift::Shl, self::Shift::Shr, self::Shift::Sar].map(Shift);

    let mut s = Samples::default();
    for &size in all {
        s.add(&[&binary[..], &[Test]].concat(), &[size], &either, &[&general[..], &immediates(size)].concat());
    }
    s.add(&binary, all, &general, &memory);
    s.add(&[Mov], &[Qword], &general, &operands([1i64 << 31, i64::MIN]));
    s.add(&[Movzx(Byte), Movzx(Word), Movsx(Byte), Movsx(Word), Imul, Bsf, Bsr], long, &general, &either);
    s.add(&[Movzx(Dword), Movsx(Dword)], &[Qword], &general, &either);
    s.add(&[Popcnt, Lzcnt, Tzcnt], long, &general, &either);
    s.add(&[Lea], long, &general, &memory[1..]);
    s.add(&Condition::ALL.map(Cmov), long, &general, &either);
    s.add(&Condition::ALL.map(Set), &[Byte], &either, &none);
    s.add(&shifts, all, &either, &[Reg::RCX.into(), 1.into(), 7.into()]);
    s.add(&[self::Shift::Shl, self::Shift::Shr, self::Shift::Sar].map(ShiftBy), long, &general, &general);
    s.add(&[Neg, Not], all, &either, &none);
    s.add(&[Imul, Mul, Idiv, Div], long, &either, &none);
    s.add(&[Imul], long, &general, &immediates(Dword));
    s.add(&[Bswap], long, &general, &none);
    s.add(&[SpreadSign], long, &none, &none);
    s.add(&[Xchg, LockXadd, LockCmpxchg], all, &memory, &general);
    s.add(&[Call, Jmp, TailCall], &[Qword], &either, &none);
    s.add(&[Push, Pop], &[Qword], &general, &none);
    s.add(&[RepMovsb, RepStosb, Mfence, Leave, Ret, Ud2, Endbr64, Fchs, Fabs, Fucomip, Fpop], &[Qword], &none, &none);

    s.add(&[MovFloat], &[Dword, Qword, Xmmword], &sse, &sse_or_memory);
    s.add(&[MovFloat], &[Dword, Qword, Xmmword], &memory, &sse);
    s.add(&[MovBits], long, &sse, &general);
    s.add(&[MovBits], long, &general, &sse);
    s.add(
        &[&floats.map(Float)[..], &[Float(FloatOp::Min), Float(FloatOp::Max), Sqrt, Ucomis]].concat(),
        long,
        &sse,
        &sse_or_memory,
    );
    s.add(&[IntToFloat(Dword), IntToFloat(Qword)], long, &sse, &either);
    s.add(&[FloatToInt(Dword), FloatToInt(Qword)], long, &general, &sse_or_memory);
    s.add(&[FloatToFloat(Dword)], &[Qword], &sse, &sse_or_memory);
    s.add(&[FloatToFloat(Qword)], &[Dword], &sse, &sse_or_memory);
    s.add(&[Andps, Xorps, Movlhps, Movhlps], &[Xmmword], &sse, &sse);
    let packed = |all: &[rcc_x86::Packed]| all.iter().copied().map(Packed).collect::<Vec<_>>();
    s.add(&packed(rcc_x86::Packed::ON_REGISTERS), &[Xmmword], &sse, &sse);
    s.add(&packed(rcc_x86::Packed::SHIFTS), &[Xmmword], &sse, &[Operand::Imm(1), Operand::Imm(15)]);
    s.add(&[Fld, Fstp], &[Dword, Qword, Tbyte], &memory, &none);
    s.add(&[Fild, Fistp], &[Qword], &memory, &none);
    s.add(&[Fnstcw, Fldcw], &[Word], &memory, &none);
    s.add(&floats.map(X87), &[Tbyte], &none, &none);
    s.0
}

#[test]
fn every_form_decodes_to_its_text() {
    for inst in samples() {
        assert_eq!(decode(&bytes(inst.encode())), expected(&inst));
    }
}

#[test]
fn the_shortest_form_is_chosen() {
    let add = Opcode::Alu(Alu::Add);
    let cases: [(Inst, &[u8]); 7] = [
        (Inst::new(Opcode::Mov, Dword, Reg::RAX, Mem::at(Reg::RBP, -4)), &[0x8b, 0x45, 0xfc]),
        (Inst::new(Opcode::Mov, Dword, Reg::RCX, 1), &[0xb9, 1, 0, 0, 0]),
        (Inst::new(Opcode::Mov, Byte, Mem::at(Reg::RAX, 0), Reg::RSI), &[0x40, 0x88, 0x30]),
        (Inst::new(add, Dword, Mem::at(Reg::RAX, 0), 1), &[0x83, 0x00, 1]),
        (Inst::new(add, Dword, Reg::RAX, 1), &[0x83, 0xc0, 1]),
        (Inst::new(add, Dword, Reg::RAX, 256), &[0x05, 0, 1, 0, 0]),
        (Inst::new(Opcode::Shift(Shift::Shl), Dword, Reg::RAX, 1), &[0xd1, 0xe0]),
    ];
    for (inst, wanted) in cases {
        assert_eq!(bytes(inst.encode()), wanted, "{}", text(&inst, Syntax::Att));
    }
}

#[test]
fn a_relative_field_allows_for_the_immediate_after_it() {
    let place = Mem::rip_relative(Target::Symbol(Symbol::at(0), Modifier::None)).plus(8);
    let inst = Inst::new(Opcode::Mov, Dword, place, 7);
    let field = inst.encode().field.unwrap();
    assert_eq!((field.offset, field.addend), (2, 8 - 4 - 4));
    assert_eq!(decode(&bytes(inst.encode())), "mov dword ptr [rip], 7");
    assert_eq!(text(&inst, Syntax::Att), "movl $7, symbol+8(%rip)");
}

#[test]
fn jumps_land_where_they_should() {
    for condition in Condition::ALL.map(Some).into_iter().chain([None]) {
        let mnemonic = Inst::bare(condition.map_or(Opcode::Jmp, Opcode::J)).mnemonic(Syntax::Intel);
        for form in [JumpForm::Short, JumpForm::Long] {
            let target = form.size(condition) + 100;
            assert_eq!(decode(&bytes(encode_jump(condition, form, 100))), format!("{mnemonic} {target}"));
        }
    }
}
