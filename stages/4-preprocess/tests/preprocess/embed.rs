use crate::Setup;

fn setup() -> Setup {
    Setup::new().with("data", [0, 255, 10]).with("empty", "")
}

#[test]
fn bytes_become_numbers() {
    assert_eq!(setup().expand("{\n#embed \"data\"\n}"), "{ 0,255,10 }");
}

#[test]
fn parameters_limit_and_surround_the_bytes() {
    let embed =
        |rest| setup().expand(&format!("#define N 1\n#embed {rest} prefix(f((a),) ) __suffix__(,N) if_empty(none)"));
    assert_eq!(embed("\"data\" limit(N + 1)"), "f((a),) 0,255,1");
    assert_eq!([embed("\"data\" limit(0)"), embed("\"empty\"")], ["none"; 2]);
}

#[test]
fn has_embed_tells_found_from_empty_and_missing() {
    let cases = [
        ("\"data\"", 1),
        ("\"empty\"", 2),
        ("\"data\" limit(0)", 2),
        ("\"none\"", 0),
        ("<data>", 0),
        ("\"data\" a::b(1)", 0),
    ];
    for (operand, value) in cases {
        assert_eq!(setup().expand(&format!("#if __has_embed({operand}) == {value}\nyes\n#endif")), "yes", "{operand}");
    }
}

#[test]
fn faults_are_named() {
    setup().complains("#embed \"none\"", "cannot find");
    setup().complains("#embed \"data\" limit(-1)", "negative");
    setup().complains("#embed \"data\" limit(1) limit(1)", "twice");
    setup().complains("#embed \"data\" gnu::offset(1)", "`gnu::offset` is not supported");
}
