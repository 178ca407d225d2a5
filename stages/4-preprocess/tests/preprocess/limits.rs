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
