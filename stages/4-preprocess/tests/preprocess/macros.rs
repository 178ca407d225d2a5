use rcc_dialect::Standard;

use crate::{Setup, complains, expand};

const STRING: &str = "#define RAW(...) #__VA_ARGS__\n#define STRING(...) RAW(__VA_ARGS__)\n";

#[test]
fn a_macro_is_not_replaced_inside_itself() {
    assert_eq!(expand("#define ping pong 1\n#define pong ping 2\nping pong"), "ping 2 1 pong 1 2");
    assert_eq!(expand("#define id(x) x\n#define loop loop + 1\nid(id(loop))"), "loop + 1");
}

#[test]
fn a_name_stays_unreplaced_after_its_macro_has_ended() {
    assert_eq!(expand("#define id(x) x\n#define open id(open\nopen)"), "open");
}

#[test]
fn a_call_may_take_its_arguments_from_beyond_a_replacement() {
    assert_eq!(expand("#define next(x) x step\n#define step(x) next(x)\nnext(1)\n(2)"), "1 2 step");
    assert_eq!(expand("#define f(x) [x]\nf + f\n#define A\n(1)"), "f + f (1)");
}

#[test]
fn only_outer_commas_separate_arguments() {
    assert_eq!(expand("#define swap(a, b) b a\nswap((1, 2), \",\") swap(,)"), "\",\" (1, 2)");
}

#[test]
fn an_argument_is_expanded_once_and_only_if_needed() {
    assert_eq!(
        expand("#define twice(x) x x\n#define drop(x)\ndrop(__COUNTER__) twice(__COUNTER__) __COUNTER__"),
        "0 0 1"
    );
}

#[test]
fn stringizing_keeps_the_spelling_and_one_space() {
    assert_eq!(expand(&format!("{STRING}RAW( a  +\nb/**/<: \"\\n\" '\"' )")), r#""a + b <: \"\\n\" '\"'""#);
    assert_eq!(
        expand(&format!("{STRING}#define N 1\n#define NONE\nRAW(N) STRING((N) [NONE] [ NONE])")),
        r#""N" "(1) [] [ ]""#
    );
}

#[test]
fn a_space_is_kept_after_an_empty_macro_but_not_before_an_argument() {
    let source = format!("{STRING}#define NONE\n#define box(x) [x]\nSTRING(box( a) box( NONE a))");
    assert_eq!(expand(&source), r#""[a] [ a]""#);
}

#[test]
fn pasting_uses_arguments_as_written_and_rescans_the_result() {
    let join = "#define join(a, b, c) a ## b ## c\n#define x 1\n#define xy 2\n";
    assert_eq!(
        expand(&format!("{join}join(x, y,) join(,,) join(,, x) join(<, <, =) join(x x, , y y)")),
        "2 1 <<= 1 2 y"
    );
    assert_eq!(expand("#define hashes # ## #\nhashes"), "##");
}

#[test]
fn optional_tokens_depend_on_the_expanded_arguments() {
    let call = "#define NONE\n#define call(f, ...) f(0 __VA_OPT__(,) __VA_ARGS__)\n";
    assert_eq!(expand(&format!("{call}call(a) call(b, NONE) call(c, 1, 2)")), "a(0 ) b(0 ) c(0 , 1, 2)");
    assert_eq!(
        expand("#define f(x, ...) a ## __VA_OPT__(x b) ## c #__VA_OPT__(x ## x)\nf(1, 2) f(1)"),
        r#"a1 bc "11" ac """#
    );
}

#[test]
fn gnu_drops_the_comma_only_when_the_arguments_are_left_out() {
    assert_eq!(expand("#define f(a, rest...) (a, ##rest)\nf(1) f(1,) f(1,2)"), "(1) (1,) (1,2)");
    let only = "#define f(...) (0, ##__VA_ARGS__)\nf()";
    assert_eq!([expand(only), Setup::strict(Standard::C17).expand(only)], ["(0)", "(0,)"]);
}

#[test]
fn directives_are_obeyed_among_arguments() {
    assert_eq!(expand("#define f(a, b) a b\nf(1,\n#ifdef f\n2\n#undef f\n#else\n3,\n#endif\n) f(4)"), "1 2 f(4)");
}

#[test]
fn a_body_token_leads_to_the_definition_and_the_use_and_an_argument_to_itself() {
    let (mut preprocessor, mut unit) = Setup::new().start("#define neg(x) -x\n\n  neg(5)");
    let [minus, five] = [(); 2].map(|()| preprocessor.next(&mut unit).span.start);
    let place = |pos| unit.sources.location(pos).map(|location| (location.line, location.column)).unwrap();
    assert_eq!([place(unit.sources.spelled_at(minus)), place(minus), place(five)], [(1, 16), (3, 3), (3, 7)]);
}

#[test]
fn only_a_different_redefinition_is_reported() {
    assert_eq!(expand("#define f(a) a + 1\n#define f( a )  a /**/ +  1 \nf(1)"), "1 + 1");
    complains("#define f(a) a + 1\n#define f(a) a+1", "defined again");
    complains("#define f(a) 1\n#define f(b) 1", "defined again");
    complains("#undef __LINE__", "built in");
}

#[test]
fn each_faulty_definition_or_call_gets_one_message() {
    for (source, words) in [
        ("#define", "the name of a macro"),
        ("#define defined 1", "operator"),
        ("#define f(a, a)", "two parameters"),
        ("#define f(a", "`,` or `)`"),
        ("#define f(..., a)", "after `...`"),
        ("#define f(a) #b", "followed by a parameter"),
        ("#define f ## a", "each side"),
        ("#define f(...) __VA_OPT__(a ##)", "each side"),
        ("#define f(...) __VA_OPT__ a", "needs `(`"),
        ("#define f(a) __VA_ARGS__", "last parameter"),
        ("#define f(a, b) a\nf(1)", "takes 2 arguments, but is given 1"),
        ("#define f() a\nf(1)", "takes 0 arguments"),
        ("#define f(a) a\nf(1", "not closed"),
        ("#define f(a) a ## +\nf(1)", "does not give one token"),
        ("#define f(a) #a\nf(\\)", "cannot make a string"),
        ("#defien X", "did you mean `#define`"),
    ] {
        complains(source, words);
    }
}

#[test]
fn extensions_are_errors_only_for_a_pedant() {
    for (source, words) in
        [("#define f(a...)", "GNU"), ("#define f(a, ...)\nf(1)", "at least one"), ("#ident \"x\"", "GNU")]
    {
        assert_eq!(expand(source), "");
        Setup::strict(Standard::C17).complains(source, words);
    }
}
