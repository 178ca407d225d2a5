//! Choosing views, narrowing them, and their formats.

use serde_json::Value;

use crate::folder::{Folder, HELLO, assert_has, assert_lacks};

const TWO_FUNCTIONS: &str = "#define LIMIT 4093
int first(int n) {
    while (n > LIMIT) n -= 1111;
    return n + 2222;
}
int second(int n) { return n ? 3333 : LIMIT; }
";

fn view(folder: &Folder, line: &str) -> Value {
    let document: Value = serde_json::from_str(&folder.rcc(&format!("--dump-format=json {line}"))).unwrap();
    assert_eq!(document["schema"], 1);
    document["views"][0].clone()
}

fn text_of(folder: &Folder, line: &str) -> String {
    let view = view(folder, line);
    view["rows"].as_array().unwrap().iter().map(|row| format!("{}\n", row["text"].as_str().unwrap())).collect()
}

#[test]
fn every_view_of_every_example_prints_and_writes_no_program() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/tutorials/examples");
    for example in std::fs::read_dir(examples).unwrap() {
        let example = example.unwrap();
        let name = example.file_name().into_string().unwrap();
        let folder = Folder::with(&[(&name, &std::fs::read_to_string(example.path()).unwrap())]);
        let text = folder.rcc(&format!("-w --dump-stage=all {name}"));
        rcc::views::all().for_each(|view| assert_has(&text, &format!(": {} ", view.name)));
        assert!(text.lines().all(|line| line == line.trim_end() && !line.contains('\x1b')));
        assert_eq!(folder.listing("."), [name]);
    }
}

#[test]
fn a_dump_stops_after_its_last_stage_unless_there_is_an_output() {
    let folder = Folder::with(&[("prose.c", "this is no C"), ("a.c", HELLO)]);
    assert_has(&folder.rcc("--dump-stage 1-6 prose.c"), "this is no C");
    folder.rcc("--dump-stage=1 a.c -o program");
    assert_eq!(folder.run("program"), "hello\n");
    assert_has(&folder.refused("-c --dump-stage=link a.c"), "stops before");
    assert_lacks(&folder.rcc("-c --dump-stage=all a.c"), "phase 9");
}

#[test]
fn views_up_to_an_error_are_shown() {
    let (shown, said) = Folder::with(&[("a.c", "int n = missing;")]).ends_with(1, "--dump-stage=all a.c");
    assert_has(&shown, ": tokens ");
    assert_lacks(&shown, ": asm ");
    assert_has(&said, "`missing`");
}

#[test]
fn system_headers_are_folded_unless_asked_for() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    assert_lacks(&folder.rcc("--dump-stage=ast a.c"), "fopen");
    assert_has(&folder.rcc("--dump-stage=ast --dump-system a.c"), "fopen");
}

#[test]
fn a_line_is_followed_through_the_stages() {
    let folder = Folder::with(&[("src/a.c", TWO_FUNCTIONS)]);
    for view in ["pp-tokens", "preprocessed", "tokens", "ast", "ir", "mir", "asm"] {
        let text = text_of(&folder, &format!("--dump-stage={view} --follow=a.c:4 src/a.c"));
        assert_has(&text, "2222");
        assert_lacks(&text, "1111");
        assert_lacks(&text, "3333");
    }
}

#[test]
fn a_column_narrows_a_line() {
    let folder = Folder::with(&[("a.c", TWO_FUNCTIONS)]);
    let rows = &view(&folder, "--dump-stage=tokens --follow=a.c:4:18 a.c")["rows"];
    assert_has(rows[1]["text"].as_str().unwrap(), "2222");
    assert_eq!(rows[1]["origin"], serde_json::json!({"file": "a.c", "line": 4, "column": 16}));
    assert_eq!(rows.as_array().unwrap().len(), 2, "the token, under the heading of its file");
}

#[test]
fn a_macros_definition_leads_to_its_expansions() {
    let text = text_of(&Folder::with(&[("a.c", TWO_FUNCTIONS)]), "--dump-stage=ast --follow=a.c:1 a.c");
    assert_eq!(text.matches("4093").count(), 2, "{text}");
    assert_lacks(&text, "2222");
}

#[test]
fn a_function_is_picked_out_of_any_view() {
    let folder = Folder::with(&[("a.c", TWO_FUNCTIONS)]);
    for view in ["pp-tokens", "preprocessed", "parse-tree", "ast", "ir", "cfg", "mir", "regalloc", "asm", "object"] {
        let text = text_of(&folder, &format!("--dump-stage={view} --dump-function=second a.c"));
        assert_has(&text, "3333");
        assert_lacks(&text, "2222");
    }
}

#[test]
fn a_function_goes_by_its_name_in_the_source_and_the_rest_is_still_compiled() {
    let source = r#"int renamed(void) __asm__("other"); int renamed(void) { return 3333; }
        int alias(void) __attribute__((alias("other"))); int main(void) { return renamed() - 3333; }"#;
    let folder = Folder::with(&[("a.c", source)]);
    let text = text_of(&folder, "--dump-stage=asm --dump-function=renamed a.c -S -o a.s");
    assert_has(&text, "$3333");
    assert_lacks(&text, "alias,");
    assert_eq!(folder.read("a.s"), folder.rcc("a.c -S -o -"));
}

#[test]
fn scopes_tell_functions_of_one_name_apart() {
    let source = "namespace geo { inline namespace v1 { struct Box { int area(); Box(); ~Box(); }; } int area() { return 1111; } }
        int geo::Box::area() { return 2222; }
        int area() { return 3333; }
        geo::Box::Box() { throw 4444; }
        geo::Box::~Box() { static int n; n = 5555; } int main() {}";
    let folder = Folder::with(&[("a.cpp", source)]);
    let cases = [("area", "123"), ("geo::area", "1"), ("geo::Box::area", "2"), ("Box::area", "2"), ("::area", "3")];
    for (name, shown) in cases.into_iter().chain([("Box::Box", "4"), ("~Box", "5")]) {
        for view in ["tokens", "ast", "desugared", "ir", "asm"] {
            let text = text_of(&folder, &format!("--dump-stage={view} --dump-function={name} a.cpp"));
            let found: String =
                ["1", "2", "3", "4", "5"].into_iter().filter(|digit| text.contains(&digit.repeat(4))).collect();
            assert_eq!(found, shown, "{name} in {view}");
        }
    }
    let text = folder.rcc("--dump-stage=regalloc,map --dump-function=geo::area a.cpp");
    assert_has(&text, "function geo::area() as _ZN3geo4areaEv");
    assert_has(text.split_once("map ==").unwrap().1, "geo::area()");
    assert_has(&folder.refused("--dump-stage=ir --dump-function=area() a.cpp"), "leave out");
}

#[test]
fn a_line_is_followed_into_the_function_that_includes_or_expands_it() {
    let source = "#define INNER return 1111\n#define OUTER INNER\nint f(void) { OUTER; }\n\
        int g(void) {\n#include \"body.h\"\n}\n#line 70 \"b.y\"\n\nint h(void) { return 3333; }\n";
    let folder = Folder::with(&[("a.c", source), ("body.h", "return 2222;\n")]);
    for (place, shown) in [("a.c:1", "1111"), ("a.c:2", "1111"), ("body.h:1", "2222"), ("b.y:71", "3333")] {
        for view in ["ast", "asm"] {
            assert_has(&text_of(&folder, &format!("--dump-stage={view} --follow={place} a.c")), shown);
        }
    }
}

#[test]
fn structured_bindings_are_spelled_out() {
    let source = "struct P { int x, y; }; int f(P p) { auto [a, b] = p; auto &[c, d] = p; return b + c; }";
    let text = text_of(&Folder::with(&[("a.cpp", source)]), "--dump-stage=desugared a.cpp");
    assert_has(&text, "// b means __whole1.y");
    assert_has(&text, "__whole1.y + __whole2.x");
}

#[test]
fn edges_follow_their_rows_when_a_graph_is_narrowed() {
    let folder = Folder::with(&[("a.c", TWO_FUNCTIONS)]);
    let edges = |flags: &str| -> Vec<(Value, Value)> {
        let view = view(&folder, &format!("--dump-stage=cfg {flags} a.c"));
        let row = |index: &Value| view["rows"][index.as_u64().unwrap() as usize].clone();
        view["edges"].as_array().unwrap().iter().map(|edge| (row(&edge["from"]), row(&edge["to"]))).collect()
    };
    let (first, second) = (edges("--dump-function=first"), edges("--dump-function=second"));
    assert!(!first.is_empty() && !second.is_empty());
    assert_eq!([first, second].concat(), edges(""));
}

#[test]
fn a_focus_that_does_not_exist_is_an_error() {
    let folder = Folder::with(&[("main.c", TWO_FUNCTIONS)]);
    assert_has(&folder.refused("--dump-stage=ir --dump-function=third main.c"), "function named `third`");
    assert_has(&folder.refused("--dump-stage=ir --follow=mian.c:1 main.c"), "did you mean `main.c`");
    assert_has(&folder.refused("--dump-stage=ir --follow=main.c:70 main.c"), "ends at line 6");
    assert_has(&folder.refused("--follow=main.c:1 main.c"), "--dump-stage");
}

#[test]
fn a_dump_folder_gets_one_file_a_view() {
    let folder = Folder::with(&[("a.c", HELLO), ("other/a.c", "int other;")]);
    assert_eq!(folder.rcc("--dump-stage=7,9 --dump-dir=views a.c other/a.c"), "");
    assert_eq!(folder.listing("views"), ["a.2.ast.txt", "a.ast.txt", "link.txt"]);
    assert_has(&folder.read("views/a.2.ast.txt"), "other");
}

#[test]
fn formats_that_cannot_show_a_view_are_refused() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    assert_has(&folder.refused("--dump-stage=tokens --dump-format=dot a.c"), "no tree or graph");
    assert_has(&folder.refused("--dump-stage=tokens --dump-format=svg a.c"), "no tree or graph");
}

#[test]
fn a_users_text_stays_text() {
    let folder = Folder::with(&[("a.c", "char *s = \"\x1b[2J\\\"&lt;\";")]);
    assert_lacks(&folder.rcc("--dump-stage=1-7 a.c"), "\x1b");
    assert_has(&folder.rcc("--dump-stage=parse-tree --dump-format=dot a.c"), r#"\\\"&amp;lt;"#);
}

#[test]
fn the_text_of_a_deep_tree_grows_in_step_with_it() {
    let size = |terms| {
        let source = format!("int f(int a) {{ return {}a; }}", "a + ".repeat(terms));
        Folder::with(&[("a.c", &source)]).rcc("--dump-stage=ast a.c").len()
    };
    assert!(size(2000) < size(1000) * 5 / 2);
}

#[test]
fn blocks_and_their_labels_are_numbered_in_the_order_of_the_code() {
    let folder = Folder::with(&[("a.c", "int f(int n) { if (n) { while (n > 3) n--; } else n = 5; return n; }")]);
    let numbers = |view: &str, prefix: &str| -> Vec<usize> {
        let text = text_of(&folder, &format!("--dump-stage={view} a.c"));
        text.lines().filter_map(|line| line.strip_prefix(prefix)?.split_once(':')?.0.parse().ok()).collect()
    };
    assert_eq!(numbers("ir", "b"), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(numbers("asm", ".L"), [2, 3, 5, 6]);
}

#[test]
fn the_run_paths_origin_is_the_folder_of_the_output() {
    let folder = Folder::with(&[("a.c", HELLO), ("out/lib/libc.so.6", "")]);
    assert_has(&text_of(&folder, "--dump-stage=dynamic a.c -Wl,-rpath,$ORIGIN/lib -o out/a"), "=> out/lib/libc.so.6");
}

#[test]
fn several_places_can_be_followed_and_keep_their_legend() {
    let folder = Folder::with(&[("a.c", "int one = 1;\nint two = 2;\nint three = 3;\n")]);
    let whole = folder.rcc("--dump-stage=symbols a.c");
    let absolute = folder.path("a.c").canonicalize().unwrap();
    let text = folder.rcc(&format!("--dump-stage=symbols --follow=a.c:1 --follow={}:3 a.c", absolute.display()));
    let words = |text: &str| text.lines().nth(1).unwrap().split_whitespace().collect::<String>();
    assert_eq!(words(&text), words(&whole));
    assert!(text.contains("one") && text.contains("three") && !text.contains("two"), "{text}");
}

#[test]
fn a_program_is_not_written_under_the_name_of_a_page() {
    let folder = Folder::with(&[("a.c", "int main(void) {}\n"), ("page.html", "mine")]);
    assert_has(&folder.refused("--dump-format=html a.c -o page.html"), "> page.html");
    assert_eq!(folder.read("page.html"), "mine");
}
