use rcc_dialect::Standard;

use crate::Setup;

#[test]
fn conditions_know_the_words_of_cxx() {
    let source = "#if true and not false and (1 bitor 2) not_eq 2 and u8'a' == 97 and 1'0 == 10\nyes\n#endif";
    assert_eq!(Setup::strict(Standard::Cxx17).expand(source), "yes");
    Setup::strict(Standard::Cxx17).complains("#if 'a'_x\n#endif", "user-defined literal");
    Setup::strict(Standard::Cxx17).complains("#define and &&", "the name of a macro");
}

#[test]
fn an_operator_keeps_the_spelling_that_it_was_given() {
    let source = "#define S(x) #x\n#define J(a, b) a##b\nS(a and b) J(x, or) J(\"a\", _s)";
    assert_eq!(Setup::strict(Standard::Cxx11).expand(source), "\"a and b\" xor \"a\"_s");
}

#[test]
fn a_macro_after_a_string_is_no_suffix() {
    let source = "#define PRI \"d\"\n#define _km 1\n\"%\"PRI \"3\"_km";
    assert_eq!(Setup::strict(Standard::Cxx11).expand(source), "\"%\"\"d\" \"3\"_km");
}

#[test]
fn a_raw_string_undoes_trigraphs() {
    assert_eq!(Setup::strict(Standard::Cxx14).expand("??< R\"(??= what??)\"_x ??>"), "{ R\"(??= what??)\"_x }");
    assert_eq!(Setup::strict(Standard::Cxx17).expand("??<"), "??<");
}

#[test]
fn feature_tests_follow_the_language_and_the_edition() {
    let source = "__cpp_constexpr __has_builtin(__is_class) __has_cpp_attribute(no_unique_address)";
    assert_eq!(Setup::strict(Standard::Cxx14).expand(source), "201304L 1 201803");
    assert_eq!(Setup::strict(Standard::C17).expand(source), "__cpp_constexpr 0 0");
}
