use crate::{Setup, complains, expand};

#[test]
fn other_pragmas_are_passed_on_unexpanded() {
    assert_eq!(expand("#define N 1\n#pragma pack(N)\nN"), "#pragma pack(N) 1");
    assert_eq!(expand(r#"a _Pragma("say \"x\\n\"") b"#), r#"a #pragma say "x\n" b"#);
}

#[test]
fn the_operator_in_an_argument_takes_effect_where_the_body_puts_it() {
    assert_eq!(expand("#define twice(x) a x x\ntwice(_Pragma(\"p\"))"), "a #pragma p #pragma p");
}

#[test]
fn macros_can_be_saved_and_restored() {
    let [push, pop] = ["push", "pop"].map(|verb| format!("#pragma {verb}_macro(\"X\")\n"));
    assert_eq!(
        expand(&format!("{push}#define X 1\n{push}#undef X\n#define X 2\nX\n{pop}X\n{pop}X\n{pop}X")),
        "2 1 X X"
    );
}

#[test]
fn a_poisoned_name_is_allowed_only_in_older_macros() {
    assert_eq!(expand("#define old gets\n#pragma GCC poison gets\nold"), "gets");
    complains("#pragma GCC poison gets\ngets", "poison");
}

#[test]
fn messages_are_shown() {
    complains("#pragma GCC warning \"mind the gap\"", "mind the gap");
    complains("_Pragma(\"GCC error \\\"stop\\\"\")", "stop");
}

#[test]
fn a_header_can_declare_itself_the_systems() {
    let redefinitions = "#define A 1\n#define A 2\n#pragma GCC system_header\n#define A 3\n";
    Setup::new().with("h.h", redefinitions).complains("#include \"h.h\"", "defined again");
}
