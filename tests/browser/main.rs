//! The page of `--dump-format=html` in a real browser, used with the mouse and the keys.
//!
//! These tests need Chromium: `cargo test --features browser-tests --test browser`.

mod chromium;

use std::fs;
use std::process::Command;

use chromium::Chromium;
use rcc::pipeline::{self, Goal, Options, Source};
use rcc::views::{self, Closeness, Extent, MacroName, Reach, Trace};
use rcc_view::Stage;
use serde_json::json;

/// Bytes, characters and UTF-16 units all count differently after the comment.
const PROGRAM: &str = "#define LIMIT 4093 /* é 漢 😀 */
int total;
int clamp(int n) {
\twhile (n > LIMIT) n -= 11\\
11;
\treturn total + 2222;
}
int main(void) { return clamp(3333); }
";
const CODE: &str = "#beside .code";
const ROWS: &str = "#current [data-row]";
const LINKED: &str = "#current .linked";
/// A constant has no instruction of its own, so in the back end it leads to the rows around it.
const MARKED: &str = "#current :is(.linked, .around)";
const VIEW: &str = "#tabs [aria-current=true]";

fn page(files: &[(&str, &str)], flags: &str) -> Chromium {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut rcc = Command::new(env!("CARGO_BIN_EXE_rcc"));
    let written = rcc.arg("--dump-format=html").args(flags.split(' ')).current_dir(&folder).output().unwrap();
    fs::write(folder.path().join("page.html"), written.stdout).unwrap();
    Chromium::open(&folder.path().join("page.html"))
}

fn program() -> Chromium {
    page(&[("a.c", PROGRAM)], "a.c")
}

#[track_caller]
fn assert_links(page: &mut Chromium, selector: &str, wanted: &str) {
    let text = page.texts(selector).join("\n");
    assert!(text.contains(wanted) && !text.contains("3333"), "`{wanted}` in {:?}:\n{text}", page.texts(VIEW));
}

#[test]
fn a_macros_name_is_followed_through_the_stages() {
    let mut page = program();
    page.click(CODE, "LIMIT)");
    assert_eq!(page.texts("mark"), ["LIMIT"]);
    for (keys, view, wanted) in [
        ("3", "pp-tokens", "LIMIT"),
        ("4 4", "macros", "becomes 4093"),
        ("7", "ast", "4093 : int"),
        ("b", "ir", "4093"),
        ("ArrowRight", "cfg", "4093"),
    ] {
        page.press(keys);
        assert_eq!(page.texts(VIEW), [view]);
        assert_links(&mut page, MARKED, wanted);
    }
    page.click("#tabs button", "object");
    assert_links(&mut page, MARKED, "fd 0f");
    page.press("Escape");
    assert!(page.texts("mark, .linked").is_empty());
}

#[test]
fn a_row_leads_back_to_its_use_and_its_definition() {
    let mut page = program();
    page.press("7");
    page.click(ROWS, "4093");
    assert_eq!([page.texts("mark.used"), page.texts("mark.defined")], [["LIMIT"], ["4093"]]);
    page.click(ROWS, "1111");
    assert_eq!(page.texts("mark"), ["11\\", "11"]);
    page.press("b ArrowRight");
    page.click("svg [data-row]", "2222");
    assert_eq!(page.texts("mark"), ["total + 2222"]);
}

#[test]
fn a_dragged_stretch_reaches_the_linker() {
    let mut page = program();
    page.drag_over(CODE, "total + 2222");
    assert_eq!(page.texts("mark"), ["total + 2222"]);
    page.press("9");
    page.click("#tabs button", "relocations");
    assert_links(&mut page, LINKED, "total");
}

#[test]
fn the_script_links_what_the_library_links() {
    let mut options = Options::default();
    options.request.views = views::all().filter(|view| view.name == "ast").collect();
    let compiled = pipeline::compile(vec![Source::text("a.c", PROGRAM)], Goal::Through(Stage::Compile), &options);
    let compiled = compiled.unwrap().remove(0);
    let rows = compiled.views[0].rows.iter().enumerate();
    let traces: Vec<_> =
        rows.filter_map(|(row, of)| Some((row, Trace::of(of.origin?.span, &compiled.unit.sources)?))).collect();

    let names = MacroName::all([&compiled.unit.sources].into_iter());

    let mut page = program();
    page.press("7");
    for (before, text) in
        [("LIMIT ", "4093"), ("> ", "LIMIT"), ("n ", ">"), ("\t", "while"), ("n ", "-= 11"), ("return ", "clamp(3333)")]
    {
        let start = PROGRAM.find(&format!("{before}{text}")).unwrap() + before.len();
        let selection = Extent { file: "a.c".into(), bytes: start..start + text.len() };
        let expected = Reach::new(&selection, &names).links(traces.iter().map(|(row, trace)| (*row, trace)));
        page.drag_over(CODE, text);
        assert!(!expected.rows.is_empty());
        let marked = if expected.closeness == Closeness::Within { LINKED } else { "#current .around" };
        assert_eq!(page.each(marked, "dataset.row - 0"), json!(expected.rows), "{text}");
    }
}

#[test]
fn two_views_stand_side_by_side() {
    let mut page = program();
    page.evaluate("choice.value = [...choice.options].find((one) => one.text === 'ast').value");
    page.evaluate("choice.dispatchEvent(new Event('change'))");
    page.press("b");
    page.click("#beside [data-row]", "2222");
    assert_links(&mut page, MARKED, "2222");
    page.click(ROWS, "1111");
    assert_links(&mut page, "#beside .linked", "1111");
}

#[test]
fn a_fold_closes_and_opens_for_the_selection() {
    let mut page = program();
    page.press("7");
    page.click(ROWS, "while");
    page.press("Enter");
    assert!(!page.texts(ROWS).concat().contains("4093"));
    page.click(CODE, "LIMIT)");
    assert_links(&mut page, LINKED, "4093");
}

#[test]
fn steps_go_forward_and_backward() {
    let mut page = page(&[("a.c", "#define ONE 1\n#define TWO 2\nint a = ONE, b = TWO;\n")], "--dump-stage=macros a.c");
    page.press(". . .");
    assert_eq!(page.texts("mark"), ["TWO"]);
    assert_links(&mut page, ".this-step", "expand TWO");
    page.press(",");
    assert_links(&mut page, ".this-step", "becomes 1");
    assert_links(&mut page, ".later-step", "becomes 2");
}

#[test]
fn the_linkers_steps_include_its_folded_inputs() {
    let mut page = program();
    page.press("9 .");
    assert_links(&mut page, ".this-step", "wants main");
    assert_links(&mut page, ".later-step", "a.c");
}

#[test]
fn the_selection_moves_between_files_and_units() {
    let files = [("a.c", "#include \"a.h\"\nint main(void) {}\n"), ("a.h", "int in_header;\n"), ("b.c", "int in_b;\n")];
    let mut page = page(&files, "a.c b.c");
    page.press("7");
    page.click(ROWS, "in_header");
    assert_eq!(page.texts(CODE), ["int in_header;"]);
    page.evaluate("unit.value = 1; unit.dispatchEvent(new Event('change'))");
    page.click(CODE, "in_b");
    assert_links(&mut page, LINKED, "variable in_b");
}

#[test]
fn a_far_row_of_a_long_view_comes_onto_the_screen() {
    let source: String = (0..5000).map(|number| format!("int v{number};\n")).collect();
    let mut page = page(&[("a.c", &source)], "--dump-stage=ast a.c");
    page.evaluate("current.querySelector('.sheet').scrollTop = 1e9; new Promise(requestAnimationFrame)");
    page.click(ROWS, "v4990");
    assert!(page.texts(ROWS).len() < 2000);
    assert_eq!(page.texts("#beside .cursor .code"), ["int v4990;"]);
    let top = page.each("mark", "getBoundingClientRect().top / innerHeight")[0].as_f64().unwrap();
    assert!((0.0..1.0).contains(&top));
}

#[test]
fn a_failed_compile_opens_at_its_error() {
    let mut page = page(&[("a.c", "int n = missing;\n")], "a.c");
    assert_eq!(page.texts(".failed[aria-current=true] b"), ["✗ 7"]);
    assert_eq!(page.texts("mark"), ["missing"]);
    assert_links(&mut page, "#diagnostics", "`missing`");
    page.press("b");
    assert_links(&mut page, "#current .note", "An error stopped");

    let mut page = self::page(&[("a.c", "int area(void);\nint main(void) { return area(); }\n")], "a.c");
    assert_eq!(page.texts(".failed b"), ["✗ 9"]);
    assert_links(&mut page, "mark", "area");
}

#[test]
fn a_page_with_no_source_and_no_view_still_says_why() {
    let mut page = page(&[], "--dump-stage=asm absent.c");
    page.press("ArrowLeft ArrowDown Enter . Tab ArrowDown");
    assert_links(&mut page, "#diagnostics", "absent.c");
}

#[test]
fn a_users_text_stays_text_in_every_view() {
    const MARKUP: &str = "</script><!--<script><img>&amp;";
    let source = format!("int puts(const char *);\n#warning {MARKUP}\nint main(void) {{\nputs(\"{MARKUP}\");\n}}\n");
    let source = source + "int f(void) __asm__(\"<img>\");\nint f(void) { return f(); }\n";
    let mut page = page(&[("<img>.c", &source)], "<img>.c");
    assert_links(&mut page, CODE, MARKUP);
    assert_links(&mut page, "#diagnostics", MARKUP);
    let mut drawn = String::new();
    for view in views::all() {
        assert_eq!(page.texts(VIEW), [view.name]);
        assert!(page.texts("img").is_empty(), "{}", view.name);
        drawn.extend(page.texts("svg text"));
        page.press("ArrowRight");
    }
    assert!(drawn.contains("<img>"), "{drawn}");
}

#[test]
fn a_macros_name_stands_for_whole_uses() {
    let mut page = page(&[("a.c", "#define NEG(x) -x\nint a = NEG(11);\nint b = NEG(22);\n")], "a.c");
    page.press("7");
    page.click(CODE, "NEG(11");
    page.drag_over("#beside .cursor .code", "NEG");
    let linked = page.texts(LINKED).concat();
    assert!(linked.contains("11 : int") && !linked.contains("22"), "{linked}");
    page.click(CODE, "NEG(x");
    page.drag_over("#beside .cursor .code", "NEG");
    assert_links(&mut page, LINKED, "11 : int");
    assert_links(&mut page, LINKED, "22 : int");
}

#[test]
fn control_characters_are_escapes_and_what_follows_them_is_still_linked() {
    let mut page = page(&[("a.c", "/* \x1b\u{202e} */\r\nint n = 77;\r\n")], "a.c");
    assert_eq!(page.texts(CODE), [r"/* \u{1b}\u{202e} */", "int n = 77;"]);
    page.press("7");
    page.click(ROWS, "77");
    assert_eq!(page.texts("mark"), ["77"]);
}

#[test]
fn the_place_of_a_missing_semicolon_is_seen_and_links_nothing() {
    let mut page = page(&[("a.c", "int main(void) {\n    return 0\n}\n")], "a.c");
    assert!(page.each("mark", "offsetWidth")[0].as_f64().unwrap() > 0.0);
    assert!(page.texts(".linked, .around").is_empty());
}

#[test]
fn the_panes_stay_put_from_stage_to_stage() {
    let mut page = program();
    let top = page.each("main", "offsetTop");
    for key in ["2", "6", "b", "9"] {
        page.press(key);
        assert_eq!(page.each("main", "offsetTop"), top);
    }
}
