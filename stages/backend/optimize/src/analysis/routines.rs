//! The functions of the standard library and of libgcc whose meaning the optimizer knows (C17 7.1.3).

use rcc_ir::{Argument, Function, Op, Value};

use super::effects::Effects;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Copy,
    Move,
    Fill,
    Length,
    Magnitude,
    SquareRoot,
    ComplexProduct,
    Logarithm,
    Power,
    Allocate,
    /// C++'s `operator new`, which may run a handler of the program's.
    New,
    /// Any other that only computes.
    Compute,
    /// Any other that only reads memory.
    Inspect,
}

impl Routine {
    pub fn named(name: &str) -> Option<Routine> {
        Some(match name {
            "memcpy" => Routine::Copy,
            "memmove" => Routine::Move,
            "memset" => Routine::Fill,
            "strlen" => Routine::Length,
            "abs" | "labs" | "llabs" => Routine::Magnitude,
            "sqrt" | "sqrtf" => Routine::SquareRoot,
            "__muldc3" => Routine::ComplexProduct,
            "log" | "logf" | "logl" => Routine::Logarithm,
            "pow" | "powf" => Routine::Power,
            "_Znwm" | "_Znam" => Routine::New,
            "floor" | "ceil" | "trunc" | "round" | "fmin" | "fmax" => Routine::Compute,
            "malloc" | "calloc" => Routine::Allocate,
            "memcmp" | "memchr" | "strcmp" | "strncmp" | "strchr" | "strrchr" | "strstr" | "strspn" | "strcspn"
            | "strpbrk" => Routine::Inspect,
            _ => return None,
        })
    }

    pub fn effects(self) -> Effects {
        match self {
            Routine::Magnitude | Routine::ComplexProduct | Routine::Compute => Effects::NONE,
            Routine::Length | Routine::Inspect => Effects::ONLY_READS,
            Routine::New => Effects::UNKNOWN,
            _ => Effects::ONLY_WRITES_AND_READS,
        }
    }
}

/// The arguments, if all are values.
pub fn arguments(f: &Function, call: Value) -> Option<Vec<Value>> {
    let Op::Call(call) = f[call].op else { return None };
    let value = |argument: &Argument| if let Argument::Value(value) = *argument { Some(value) } else { None };
    f.arguments[f.calls[call].arguments].iter().map(value).collect()
}

/// The call itself, and its second result if it has one.
pub fn results(f: &Function, call: Value) -> Vec<Value> {
    let second = if let Op::Call(id) = f[call].op { f.calls[id].second_result } else { None };
    [call].into_iter().chain(second).collect()
}
