use rcc_dialect::Standard;
use rcc_preprocess::{Form, Output};

use crate::{Setup, expand};

#[test]
fn tokens_keep_their_lines_and_linemarkers_bridge_the_gaps() {
    let mut setup = Setup::new().with("system/h.h", "\nh\n");
    setup.options.folders.system = vec![setup.path("system")];
    let (text, _) = setup.print(
        &format!("a\n\n  b\n#include <h.h>\nc{}d\n#line 7 \"q\\\"\"\ne", "\n".repeat(20)),
        Output::WithLinemarkers,
    );
    let expected =
        "# 1 \"a.c\"\na\n\n  b\n# 1 \"system/h.h\" 1 3 4\n\nh\n# 5 \"a.c\" 2\nc\n# 25 \"a.c\"\nd\n# 7 \"q\\\"\"\ne\n";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn tokens_are_never_pasted_by_accident() {
    assert_eq!(
        expand("#define id(x) x\nid(-)- id(a)b id(1e)+ id(/)/ id(.)id(.). id(L)\"\" id(a)+"),
        "- - a b 1e + / / . . . L \"\" a+"
    );
}

#[test]
fn preprocessed_input_keeps_its_places_and_is_not_expanded_again() {
    let mut setup = Setup::strict(Standard::C17);
    setup.options.form = Form::Preprocessed;
    let (mut preprocessor, mut unit) = setup.start("# 40 \"h.h\" 1 3 4\n#define A 1\nA\n# 9 \"b.c\" 2\n__LINE__");
    let seen = [(); 2].map(|()| {
        let token = preprocessor.next(&mut unit);
        let (sources, pos) = (&unit.sources, token.span.start);
        format!("{} {} {}", token.text(&unit.names), sources.location(pos).unwrap(), sources.is_system(pos))
    });
    assert_eq!(seen, ["A h.h:41:1 true", "__LINE__ b.c:9:1 false"]);
    assert_eq!(unit.diagnostics.shown(), []);
}

#[test]
fn the_definitions_in_force_can_be_listed() {
    let (text, _) =
        Setup::new().print("#define A\n#define F(a, ...) #a  x\n#define G(b...)\n#undef A\ntext", Output::Definitions);
    assert!(text.ends_with("#define F(a,...) #a x\n#define G(b...) \n") && !text.contains("#define A "), "{text}");
}

#[test]
fn a_comment_that_swallows_a_line_is_pointed_out() {
    let setup = Setup::new();
    setup.complains("// in C:\\\nx = 1;\ny", "part of the `//` comment");
    setup.complains("// a \\\n// b \\ \nx = 1;", "part of the `//` comment");
    assert_eq!(setup.expand("// /\\\n  // \\\n\n/\\\n/ a\nx /* \\\n b */ \\\ny"), "x y");
}
