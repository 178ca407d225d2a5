use rcc_dialect::Standard;

use crate::{Setup, complains, expand};

fn holds(setup: &Setup, condition: &str) -> bool {
    let macros = "#define TWO 2\n#define HAS_TWO defined(TWO)\n";
    setup.expand(&format!("{macros}#if {condition}\ntrue\n#else\nfalse\n#endif")).parse().unwrap()
}

#[test]
fn conditions_are_computed_in_intmax_t() {
    for condition in [
        "1 + TWO * 3 == 7 && (1 | 2 ^ 3 & 1) == 3 && 10 - 3 - 2 == 5",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4",
        "-1 > 0u && -1 < 0 && (1 ? -1 : 0u) > 0 && (-1 >> 1u) < 0",
        "0xffffffffffffffff * 0xffffffffffffffff == 1 && 0x7fffffff + 1 > 0 && 1u << 64 == 0",
        "'a' == 97 && '\\377' < 0 && U'a' - 98 > 0",
        "defined TWO && !defined(THREE) && HAS_TWO && THREE == 0 && !true",
        "1 || 1 / 0",
        "0 ? 1 / 0 : 0 ? 0 : 1",
        "__has_builtin(__builtin_expect) && !__has_builtin(nothing) && __has_attribute(packed)",
        "__has_c_attribute(gnu::packed) && !__has_c_attribute(nothing) && defined __has_include",
    ] {
        let setup = Setup::new();
        assert!(holds(&setup, condition) && !holds(&setup, &format!("!({condition})")), "{condition}");
    }
    assert!(holds(&Setup::strict(Standard::C23), "true && !false && 1'0 == 10"));
}

#[test]
fn only_the_first_true_group_is_taken_and_later_tests_are_not_read() {
    assert_eq!(expand("#if 0\na\n#elifdef X\nb\n#elifndef X\nc\n#elif 1/0\nd\n#else\ne\n#endif"), "c");
}

#[test]
fn a_skipped_group_may_hold_anything_but_still_has_comments() {
    let skipped = "don't\n#nonsense\n#if (\n#else\n#endif\n\"/*\"\nx /*\n#endif\n*/ #endif\n// /*\n";
    assert_eq!(expand(&format!("#if 0\n{skipped} /**/ %: else\nyes\n#endif")), "yes");
}

#[test]
fn each_fault_gets_one_message() {
    for (condition, words) in [
        ("", "expected a value"),
        ("1 +", "expected a value"),
        ("(1", "expected `)`"),
        ("1 2", "expected an operator"),
        ("X = 1", "`==`"),
        ("1 % 0", "by zero"),
        ("1.0", "integers only"),
        ("\"a\"", "not strings"),
        ("sizeof(int)", "`sizeof`"),
        ("defined 1", "the name of a macro"),
        ("0x7fffffffffffffff + 1", "does not fit"),
        ("__has_attribute(1)", "expected a name"),
        ("__has_include(a.h)", "<file>"),
    ] {
        complains(&format!("#if {condition}\n#endif"), words);
    }
    complains("#ifdef X\n", "not closed");
    complains("#endif", "no `#if`");
    complains("#if 1\n#else\n#elif 1\n#endif", "cannot follow");
    complains("#if 1\n#endif X", "ignored");
    complains("#if 1\n#error can't  go on\n#endif", "#error can't  go on");
    Setup::new().with("open.h", "#if 1\n").complains("#include \"open.h\"\n", "not closed");
}
