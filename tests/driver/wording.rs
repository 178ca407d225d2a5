//! What the views of phases 4 and 7 say about particular programs.

use crate::folder::{Folder, assert_has, assert_lacks};

fn dump(view: &str, source: &str) -> String {
    Folder::with(&[("a.c", source)]).rcc(&format!("--dump-stage={view} a.c"))
}

#[test]
fn a_macro_is_followed_from_its_definition_and_from_its_use() {
    let source = "#define TWICE(x) \\\n  x + x\n#define EMPTY\nint n = TWICE(21);\nEMPTY\n";
    for line in [1, 4] {
        let text = dump(&format!("macros --follow=a.c:{line}"), source);
        assert_has(&text, "#define TWICE(x) x + x");
        assert_has(&text, "21 + 21");
        assert_lacks(&text, "EMPTY");
    }
    assert_has(&dump("macros --follow=a.c:3", source), "#define EMPTY");
}

#[test]
fn only_an_initializer_that_leaves_something_out_is_said_to() {
    let types = "struct s { char c; int : 3, b : 4; long n[2]; }; struct t { char name[4]; };";
    for complete in ["int a[] = {1, 2}", "struct s a[2] = {1, 2, 3, 4, 5, 6, 7, 8}", "struct t a = {\"abc\"}"] {
        assert_lacks(&dump("ast", &format!("{types} {complete};")), "leaves out");
    }
    for partial in
        ["int a[1 << 28] = {0}", "int a[2] = {1, [0] = 2}", "struct s a = {1, .n = {3, 4}}", "struct t a = {\"a\"}"]
    {
        assert_has(&dump("ast", &format!("{types} {partial};")), "leaves out");
    }
}

#[test]
fn the_implied_return_of_main_is_shown_where_it_may_run() {
    assert_has(
        &dump("ast", "int main(int n, char **v) { if (n) return 1; }"),
        "only if `main` reaches its closing brace",
    );
    assert_eq!(dump("ast", "int main(void) { return 0; }").matches("return").count(), 1);
}

#[test]
fn builtins_and_strings_are_shown_in_a_reader_s_words() {
    let text = dump("ast", r#"int f(int *p) { return __atomic_fetch_add(p, L"wide"[0] + "\xff" "a"[0], 5); }"#);
    for words in ["atomic add, giving the old value", r#"L"wide""#, r#""\377a""#] {
        assert_has(&text, words);
    }
}

#[test]
fn a_file_that_was_not_read_to_its_end_is_not_called_empty() {
    let (shown, _) = Folder::with(&[("a.c", "#include \"missing.h\"\nint n;")]).ends_with(1, "--dump-stage=ast a.c");
    assert_has(&shown, "Nothing was declared before the error.");
}

#[test]
fn the_reason_for_padding_stands_clear_of_the_types() {
    let text = dump("layout", "struct s { char c; int n; };");
    let column = |word| text.lines().find_map(|line| line.find(word)).unwrap();
    assert!(column("←") > column("type") + "type".len(), "{text}");
}
