use proptest::prelude::*;
use rcc_preprocess::Output;

use crate::{Setup, complains, expand};

/// The limits are meant for the stack that the driver gives a unit.
fn on_a_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn nesting_is_allowed_up_to_the_limit() {
    on_a_large_stack(|| {
        let nest = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(expand(&format!("#if {}\nyes\n#endif", nest(2000))), "yes");
        complains(&format!("#if {}\n#endif", nest(100_000)), "nested deeper");
        let calls = |depth| format!("#define f(x) x\n{}", nest(depth).replace('(', "f("));
        assert_eq!(expand(&calls(300)), "1");
        complains(&calls(100_000), "nested deeper");
        let chain: String = (0..3000).map(|level| format!("#define M{} f(M{level})\n", level + 1)).collect();
        complains(&format!("#define f(x) x\n{chain}M3000"), "nested deeper");
    });
}

#[test]
fn a_file_that_includes_itself_is_stopped() {
    Setup::new().with("h.h", "#include \"h.h\"\n#include \"h.h\"").complains("#include \"h.h\"", "nested deeper");
}

#[test]
fn a_macro_that_grows_without_end_is_stopped() {
    complains(&format!("#define wide(x) {}\nwide(wide(wide(1)))", "x ".repeat(1000)), "16 million tokens");
}

/// `A0` is `first`, and each later macro up to `A39` uses the one before twice, with `arguments`.
fn doubling(arguments: &str, first: &str) -> String {
    let level = |level| format!("#define A{}{arguments} A{level}{arguments} A{level}{arguments}\n", level + 1);
    format!("#define A0{arguments} {first}\n{}", (0..39).map(level).collect::<String>())
}

#[test]
fn a_macro_that_is_sure_to_pass_a_limit_is_refused_before_it_gets_there() {
    for (source, limit) in [
        (doubling("", "1+") + "A39", "16 million tokens"),
        (doubling("", "1+") + "A23", "16 million tokens"),
        (doubling("()", "f(1, 2);") + "A39()", "16 million tokens"),
        (doubling("(x)", "x #x") + "A39(1+)", "16 million tokens"),
        (doubling("", "") + "A39", "48 million steps"),
    ] {
        let (text, unit) = Setup::new().print(&source, Output::Plain);
        assert!(text.len() < 100_000);
        assert!(matches!(unit.diagnostics.shown(), [only] if only.message.contains(limit)), "{source}");
    }
}

#[test]
fn a_long_use_is_not_refused_for_what_it_never_expands() {
    let helpers = "#define drop(x)\n#define later drop\n#define join(a, b) a##b\n#define id(x) x\n\
        #define second(a, b, ...) b\n#define pick(x) second(x, A39)\n#define PAIR ,\n#define glue(x) A39 ## x\n";
    for rest in ["drop(A39)", "later (A39)", "id(drop)(A39)", "join(A39, x)", "pick(PAIR)", "A39 ## x", "glue(x)"] {
        let text = expand(&format!("{}{helpers}#define USE A13 {rest}\nUSE", doubling("", "1")));
        assert_eq!(text.matches('1').count(), 1 << 13, "{rest}");
    }
}

#[test]
fn endless_pasting_is_refused_for_its_steps() {
    complains(&format!("#define P {}\nP", vec!["a".repeat(1000); 400].join("##")), "48 million steps");
}

#[test]
fn a_chain_of_conditionals_is_not_nesting() {
    assert_eq!(expand(&format!("#if {}1 ? 7 : 1 / 0 ? 0 : 0\nyes\n#endif", "0 ? 1 / 0 : ".repeat(10_000))), "yes");
    assert_eq!(expand("#if (1 ? -1 : 0 ? 0u : 0) > 0\nyes\n#endif"), "yes");
    complains("#if (1 ? 1 : 0) / 0\n#endif", "divides by zero");
}

const PIECES: &[&str] = &[
    "\n",
    "\n#define ",
    "\n#define f(a,...) ",
    "\n#if ",
    "\n#elif ",
    "\n#else",
    "\n#endif",
    "\n#undef ",
    "\n#include ",
    "\n#line ",
    "\n#pragma ",
    "\n#embed ",
    "\n#",
    "f",
    "f(",
    "a",
    "(",
    ")",
    ",",
    "#",
    "##",
    "1",
    "-",
    "/",
    "<",
    ">",
    "\"",
    "\"s\"",
    "'",
    "\\",
    "/*",
    "*/",
    " ",
    "é",
    "“",
    "R\"(",
    "defined",
    "_Pragma(",
    "__VA_ARGS__",
    "__VA_OPT__(",
    "__has_include(",
    "__has_embed(",
    "__LINE__",
];

proptest! {
    #[test]
    fn any_text_ends_with_every_view_made(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30)) {
        let mut setup = Setup::new();
        setup.request.views = [rcc_charset::VIEWS, rcc_splice::VIEWS, rcc_lex::VIEWS, rcc_preprocess::VIEWS].concat();
        let (mut preprocessor, mut unit) = setup.start(&pieces.concat());
        preprocessor.print(Output::Plain, &mut Vec::new(), &mut unit).unwrap();
        prop_assert!(preprocessor.next(&mut unit).is_end());
        prop_assert_eq!(preprocessor.finish(&unit).len(), setup.request.views.len());
    }
}
