//! What a mnemonic may mean. `movq` is an SSE instruction and also `mov` on 8 bytes; only the operands can tell.

use std::sync::LazyLock;

use hashbrown::HashMap;
use iced_x86::{Code, EncodingKind, Mnemonic, Register};

use super::operand::Operand;
use crate::expression::Expr;
use crate::syntax::Syntax;

/// The forms of each instruction in 64-bit mode, by the name in Intel's manuals.
static FORMS: LazyLock<HashMap<String, Vec<Code>>> = LazyLock::new(|| {
    let mut forms: HashMap<Mnemonic, Vec<Code>> = HashMap::new();
    for code in
        Code::values().filter(|&code| code.op_code().is_instruction() && code.op_code().mode64() && !is_late_form(code))
    {
        forms.entry(code.mnemonic()).or_default().push(code);
    }
    forms.into_iter().map(|(mnemonic, codes)| (format!("{mnemonic:?}").to_ascii_lowercase(), codes)).collect()
});

/// These began as AVX-512 instructions, and many processors that run them lack the shorter form that came later.
fn is_late_form(code: Code) -> bool {
    use Mnemonic::{Vcvtneps2bf16, Vpdpbusd, Vpdpbusds, Vpdpwssd, Vpdpwssds, Vpmadd52huq, Vpmadd52luq};
    matches!(code.mnemonic(), Vcvtneps2bf16 | Vpdpbusd | Vpdpbusds | Vpdpwssd | Vpdpwssds | Vpmadd52huq | Vpmadd52luq)
        && code.op_code().encoding() == EncodingKind::VEX
}

/// In the order of their encodings. The first name of each is the manuals'.
const CONDITIONS: [&str; 16] = [
    "o", "no", "b c nae", "ae nb nc", "e z", "ne nz", "be na", "a nbe", "s", "ns", "p pe", "np po", "l nge", "ge nl",
    "le ng", "g nle",
];

/// The predicates of `cmpps` and its kin, in the order of their numbers.
const PREDICATES: &str = "eq lt le unord neq nlt nle ord eq_uq nge ngt false neq_oq ge gt true eq_os lt_oq le_oq unord_s \
    neq_us nlt_uq nle_uq ord_s eq_us nge_uq ngt_uq false_os neq_os ge_oq gt_oq true_us";

const SYNONYMS: &[(&str, &str)] = &[
    ("cbtw", "cbw"),
    ("cwtl", "cwde"),
    ("cltq", "cdqe"),
    ("cwtd", "cwd"),
    ("cltd", "cdq"),
    ("cqto", "cqo"),
    ("sal", "shl"),
    ("movabs", "mov"),
    ("fwait", "wait"),
    ("pushf", "pushfq"),
    ("popf", "popfq"),
    ("loopz", "loope"),
    ("loopnz", "loopne"),
    ("ud2a", "ud2"),
];

/// One thing that a mnemonic may mean.
#[derive(Clone)]
pub struct Reading {
    pub name: &'static str,
    pub forms: &'static [Code],
    /// The bytes that a suffix gives to the operation.
    pub size: Option<usize>,
    /// The bytes that a suffix gives to the source, or to an x87 instruction's memory.
    pub source_size: Option<usize>,
    /// An immediate that the name stands for, such as the `lt` of `cmpltsd`.
    pub implied: Option<i64>,
    /// `movabs`
    pub is_wide: bool,
}

fn condition(name: &str) -> Option<usize> {
    CONDITIONS.iter().position(|names| names.split(' ').any(|it| it == name))
}

/// For a jump that has a short and a long form: its condition's number, if it has one.
pub fn jump_condition(word: &str) -> Option<Option<u8>> {
    if matches!(word, "jmp" | "jmpq") {
        Some(None)
    } else {
        condition(word.strip_prefix('j')?).map(|it| Some(it as u8))
    }
}

pub fn is_branch(word: &str) -> bool {
    ["j", "call", "loop", "xbegin"].iter().any(|start| word.starts_with(start))
}

fn suffix_size(suffix: &str) -> Option<usize> {
    ["b", "w", "l", "q"].iter().position(|&it| it == suffix).map(|index| 1 << index)
}

fn plain(word: &str) -> Option<Reading> {
    let conditional = ["j", "set", "cmov"].iter().find_map(|stem| {
        Some(format!("{stem}{}", CONDITIONS[condition(word.strip_prefix(stem)?)?].split(' ').next()?))
    });
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == word).map(|&(_, name)| name);
    let (name, forms) = FORMS.get_key_value(conditional.as_deref().or(synonym).unwrap_or(word))?;
    Some(Reading { name, forms, size: None, source_size: None, implied: None, is_wide: word == "movabs" })
}

pub fn readings(word: &str) -> Vec<Reading> {
    let (stem, last) = word.split_at(word.floor_char_boundary(word.len() - 1));
    let suffixed = || match (word.starts_with('f'), last) {
        (true, _) => x87_with_suffix(word),
        (_, "x" | "y") if word.starts_with("vcvt") => {
            Some(Reading { source_size: Some(if last == "x" { 16 } else { 32 }), ..plain(stem)? })
        }
        _ => Some(Reading { size: Some(suffix_size(last)?), ..plain(stem)? }),
    };
    // GNU as takes `movd` for 64 bits too, and `movsx` for `movsxd`.
    let wider = [("movd", "movq"), ("vmovd", "vmovq"), ("movsx", "movsxd")]
        .iter()
        .find(|it| it.0 == word)
        .and_then(|it| plain(it.1));
    [plain(word), suffixed(), extension(word), with_predicate(word), wider].into_iter().flatten().collect()
}

/// `flds`, `fldl` and `fldt` load 4, 8 and 10 bytes, but `filds`, `fildl` and `fildq` load 2, 4 and 8.
fn x87_with_suffix(word: &str) -> Option<Reading> {
    let sizes: &[_] = if word.starts_with("fi") {
        &[("ll", 8), ("q", 8), ("s", 2), ("l", 4)]
    } else {
        &[("s", 4), ("l", 8), ("t", 10)]
    };
    sizes
        .iter()
        .find_map(|&(suffix, size)| Some(Reading { source_size: Some(size), ..plain(word.strip_suffix(suffix)?)? }))
}

/// `movzbl` and `movslq` name both sizes.
fn extension(word: &str) -> Option<Reading> {
    let (stem, sizes) = word.split_at_checked(4).filter(|(stem, _)| matches!(*stem, "movz" | "movs"))?;
    let (from, to) = sizes.trim_start_matches('x').split_at_checked(1)?;
    let (from, size) = (suffix_size(from)?, if to.is_empty() { None } else { Some(suffix_size(to)?) });
    Some(Reading { source_size: Some(from), size, ..plain(&format!("{stem}{}", if from == 4 { "xd" } else { "x" }))? })
}

/// `cmpltsd` is `cmpsd $1`, and `pclmulhqlqdq` is `pclmulqdq $1`.
fn with_predicate(word: &str) -> Option<Reading> {
    let (vex, rest) = word.split_at(usize::from(word.starts_with('v')));
    let (name, number) = match rest.strip_prefix("pclmul") {
        Some(halves) => (
            "pclmulqdq".into(),
            ["lqlqdq", "hqlqdq", "lqhqdq", "hqhqdq"]
                .iter()
                .position(|&it| it == halves)
                .map(|it| [0, 1, 16, 17][it])?,
        ),
        None if let Some(rest) = rest.strip_prefix("pcmp") => {
            let mut predicates = PREDICATES.split(' ').take(7).enumerate();
            predicates
                .find_map(|(number, predicate)| Some((format!("pcmp{}", rest.strip_prefix(predicate)?), number)))?
        }
        None => {
            let rest = rest.strip_prefix("cmp")?;
            let (predicate, kind) = rest.split_at_checked(rest.len().checked_sub(2)?)?;
            (format!("cmp{kind}"), PREDICATES.split(' ').position(|it| it == predicate)?)
        }
    };
    Some(Reading { implied: Some(number as i64), ..plain(&format!("{vex}{name}"))? })
}

/// The bytes of `movsb`, `stosq` and their kin. Any operands only repeat what the instruction always uses.
pub fn string_instruction(word: &str, operands: &[Operand]) -> Option<Vec<u8>> {
    let stems =
        [("movs", 0xa4), ("cmps", 0xa6), ("stos", 0xaa), ("lods", 0xac), ("scas", 0xae), ("ins", 0x6c), ("outs", 0x6e)];
    let (suffix, opcode) = stems.iter().find_map(|&(stem, opcode)| Some((word.strip_prefix(stem)?, opcode)))?;
    let is_usual = |operand: &Operand| match operand {
        Operand::Memory(it) => {
            matches!(it.base, Register::RSI | Register::RDI)
                && it.segment < Register::FS
                && it.displacement.as_number() == Some(0)
        }
        Operand::Register(it) => {
            opcode >= 0xaa && matches!(it, Register::AL | Register::AX | Register::EAX | Register::RAX)
        }
        _ => false,
    };
    let size_of = |operand: &Operand| match operand {
        Operand::Register(register) => Some(super::forms::general_size(*register)?),
        Operand::Memory(memory) => memory.width,
        _ => None,
    };
    let size =
        if suffix.is_empty() { operands.iter().find_map(size_of) } else { suffix_size(&suffix.replace('d', "l")) };
    Some(match size.filter(|_| operands.iter().all(is_usual))? {
        1 => vec![opcode],
        2 => vec![0x66, opcode + 1],
        4 => vec![opcode + 1],
        _ => vec![0x48, opcode + 1],
    })
}

impl Reading {
    /// The operand lists that `written` may be short for, the likeliest first.
    pub fn completions(&self, written: &[Operand]) -> Vec<Vec<Operand>> {
        let (register, number) = (Operand::Register, |number| Operand::Immediate(Expr::Number(number)));
        let with = |last: Operand| written.iter().cloned().chain([last]).collect();
        let (top, second) = (register(Register::ST0), register(Register::ST1));
        let others: Vec<Vec<_>> = match (self.name, written) {
            _ if let Some(implied) = self.implied => return vec![with(number(implied))],
            ("shl" | "shr" | "sar" | "rol" | "ror" | "rcl" | "rcr", [_]) => vec![with(number(1))],
            ("shld" | "shrd", [_, _]) => vec![with(register(Register::CL))],
            ("imul", [to, by @ Operand::Immediate(_)]) => vec![vec![to.clone(), to.clone(), by.clone()]],
            ("test" | "xchg", [a, b]) => vec![vec![b.clone(), a.clone()]],
            ("div" | "idiv", [Operand::Register(Register::AL | Register::AX | Register::EAX | Register::RAX), by]) => {
                vec![vec![by.clone()]]
            }
            ("blendvps" | "blendvpd" | "pblendvb" | "sha256rnds2", [rest @ .., Operand::Register(Register::XMM0)]) => {
                vec![rest.to_vec()]
            }
            ("fnstsw" | "fstsw", []) => vec![with(register(Register::AX))],
            (name, []) if name.starts_with('f') => vec![vec![top.clone(), second.clone()], vec![second, top]],
            (name, [only]) if name.starts_with('f') => vec![vec![top.clone(), only.clone()], with(top)],
            _ => Vec::new(),
        };
        [vec![written.to_vec()], others].concat()
    }

    /// Where the result goes below the top of the x87's stack, AT&T's assembler exchanged the plain and the reversed
    /// subtraction and division, and GNU as keeps to that.
    pub fn in_syntax(&self, syntax: Syntax, operands: &[Operand]) -> Option<Reading> {
        let (stem, rest) = self.name.split_at_checked(4).filter(|(stem, _)| matches!(*stem, "fsub" | "fdiv"))?;
        let is_below = rest.ends_with('p') || matches!(operands, [Operand::Register(to), _] if *to != Register::ST0);
        let reversed = rest.strip_prefix('r').map_or_else(|| format!("r{rest}"), String::from);
        plain(&format!("{stem}{reversed}")).filter(|_| syntax == Syntax::Att && is_below)
    }
}
