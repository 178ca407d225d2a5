//! What lowering promises that running a program cannot show.

use rcc_concat::Tokens;
use rcc_ir::{Access, Argument, Arity, Binding, Function, Module, Op, Parameter, Terminator, Type};
use rcc_preprocess::{Input, Preprocessor};
use rcc_source::UnitId;
use rcc_unit::Unit;

struct Lowered {
    module: Module,
    functions: Vec<Function>,
}

fn lower(source: &str) -> Lowered {
    let mut unit = Unit::new(UnitId::at(0), Default::default(), Default::default());
    let (input, request) = (Input::Bytes { name: "a.c".into(), bytes: source.into() }, Default::default());
    let preprocessor = Preprocessor::new(input, &Default::default(), Default::default(), &request, &mut unit);
    let mut tokens = Tokens::new(preprocessor, &request);
    let mut checker = rcc_parse::checker(&mut unit, None, &rcc_instantiate::Phase8, &request);
    rcc_parse::parse(&mut checker, &mut tokens, &request);
    let (tree, _) = checker.finish(&request);
    assert_eq!(unit.diagnostics.shown(), []);
    let mut functions = Vec::new();
    let module = rcc_lower::lower(&tree, &mut unit, Default::default(), None, &mut |function| functions.push(function));
    functions.iter().for_each(|function| assert_eq!(rcc_ir::verify(function), Ok(())));
    Lowered { module, functions }
}

fn only_function(source: &str) -> Function {
    let [function] = lower(source).functions.try_into().unwrap();
    function
}

fn ops(function: &Function) -> impl Iterator<Item = Op> {
    function.layout.iter().flat_map(|&block| function.insts_of(block)).map(|&value| function[value].op)
}

fn count(function: &Function, is_wanted: impl Fn(&Op) -> bool) -> usize {
    ops(function).filter(is_wanted).count()
}

/// The registers that a parameter of the type takes, or `None` if it is in memory.
fn registers_for(ty: &str) -> Option<Vec<Type>> {
    let function = only_function(&format!("typedef {ty} T; void f(T t) {{}}"));
    let register = |parameter: &Parameter| match *parameter {
        Parameter::Value(value) => Some(function.type_of(value)),
        Parameter::Memory(_) => None,
    };
    function.parameters.iter().map(register).collect()
}

#[test]
fn classifies_by_eightbytes() {
    use Type::{F32, F64, F128, I32, I64};
    let cases: &[(&str, Option<&[Type]>)] = &[
        ("struct { char c[3]; }", Some(&[I32])),
        ("struct { float f[3]; }", Some(&[F64, F32])),
        ("struct { float f; int i; double d; }", Some(&[I64, F64])),
        ("struct { _Alignas(16) double d; }", Some(&[F64])),
        ("struct { _Float128 q; }", Some(&[F128])),
        ("union { _Float128 q; long l; }", Some(&[I64, F64])),
        ("union { long double x; char c[16]; }", Some(&[I64, I64])),
        ("union { long double x; int i; }", None),
        ("struct { long double x; }", None),
        ("struct { char c[17]; }", None),
        ("struct __attribute__((packed)) { char c; int i; }", None),
        ("_Complex float", Some(&[F64])),
        ("struct {}", Some(&[])),
        ("struct { long : 64, : 64, : 64; }", Some(&[])),
        ("struct { float f; int : 0; }", Some(&[F32])),
        ("union { float f; int : 0; }", Some(&[I32])),
        ("struct { float f; int none[0]; }", Some(&[I32])),
    ];
    for &(ty, expected) in cases {
        assert_eq!(registers_for(ty).as_deref(), expected, "{ty}");
    }
}

#[test]
fn classifies_each_record_once() {
    let unions: String = (0..64).map(|level| format!("union u{} {{ union u{level} a, b; }};", level + 1)).collect();
    let function = only_function(&format!("union u0 {{ int i; }}; {unions} void f(union u64 u) {{}}"));
    assert!(matches!(function.parameters[..], [Parameter::Value(_)]));
}

#[test]
fn widens_small_arguments_and_expects_any_callee_without_a_prototype() {
    let function = only_function("void g(char), h(); void f(char c) { g(c); h(c); }");
    for (call, arity) in function.calls.rows().iter().zip([Arity::Fixed, Arity::Variadic]) {
        let [Argument::Value(argument)] = function.arguments[call.arguments] else { panic!("one argument") };
        assert_eq!((function.type_of(argument), call.arity), (Type::I32, arity));
    }
    assert_eq!(function.calls.len(), 2);
}

#[test]
fn emits_what_live_code_needs() {
    let Lowered { module, functions } = lower(
        "static inline void leaf(void) {}
         static inline void unused(void) {}
         static inline void dead(void) { unused(); }
         void first(void) { leaf(); if (0) dead(); }
         void second(void) {}",
    );
    let names: Vec<_> = functions.iter().map(|function| module[function.symbol].name()).collect();
    assert_eq!(names, ["first", "leaf", "second"]);
}

#[test]
fn keeps_a_private_copy_apart_from_the_function_that_it_wraps() {
    let Lowered { module, functions } = lower(
        r#"int real(void) __asm__("wrapped");
           extern inline __attribute__((always_inline, gnu_inline)) int wrapped(void) { return real(); }
           int f(void) { return wrapped(); }"#,
    );
    let (copy, real) = (functions[1].symbol, module.find("wrapped").unwrap());
    assert_eq!((module[copy].binding, module[real].binding), (Binding::Local, Binding::Global));
}

#[test]
fn folds_constants_but_not_exceptions() {
    let folded = only_function("double f(void) { return (char)257 + (1 << 4) / 2.0 - (3 > 2 && 1 ? -1 : 5); }");
    let Terminator::Return([Some(result), None]) = folded.blocks[Function::ENTRY].terminator else { panic!() };
    assert_eq!((ops(&folded).count(), folded[result].op), (0, Op::Constant(10f64.to_bits() as i64)));
    assert_eq!(count(&only_function("double f(void) { return 0.0 / 0.0; }"), |op| matches!(op, Op::Binary(..))), 1);
}

#[test]
fn branches_without_making_booleans() {
    let function = only_function("int f(int a, char *p) { if (!(a && (_Bool)p) || !*p) return 1; return 2; }");
    assert_eq!(count(&function, |op| matches!(op, Op::Phi(_) | Op::Compare(..) | Op::Convert(..))), 0);
}

#[test]
fn builds_an_aggregate_in_its_destination() {
    let function = only_function("struct s { long a[9]; } g(void); struct s f(void) { struct s x = g(); return g(); }");
    assert_eq!(count(&function, |op| matches!(op, Op::Copy { .. })), 0);
}

#[test]
fn reads_a_volatile_object_once() {
    let function = only_function("volatile int v; int f(void) { v; return v += v = 1; }");
    assert_eq!(count(&function, |op| matches!(op, Op::Load { access: Access::Volatile, .. })), 2);
}

#[test]
fn shares_cleanups_between_returns() {
    let guards: String = (0..50).map(|n| format!("int x{n} __attribute__((cleanup(g))); if (a) return;")).collect();
    let function = only_function(&format!("void g(int *); void f(int a) {{ {guards} }}"));
    assert_eq!(count(&function, |op| matches!(op, Op::Call(_))), 2 * 50);
}

#[test]
fn walks_a_long_sum_on_a_small_stack() {
    let function = only_function(&format!("int f(int a) {{ return a{}; }}", " + a".repeat(50_000)));
    assert_eq!(count(&function, |op| matches!(op, Op::Binary(..))), 50_000);
}
