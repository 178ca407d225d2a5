//! `--dump-format=svg`, and as much of `--dump-format=html` as needs no browser.

use roxmltree::{Document, Node};

use crate::folder::{Folder, HELLO, assert_has, assert_lacks};

const TANGLE: &str = "int f(int n) {
    for (int i = 0; i < n; i++)
        switch (i % 4) { case 0: case 2: n--; break; case 1: continue; default: goto out; }
    if (n) spin: goto spin;
out:
    return n + 2222;
}
int g(void) { return 3333; }
";

fn of_class<'a>(svg: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class = |node: &Node| node.attribute("class").is_some_and(|all| all.split(' ').any(|one| one == class));
    svg.descendants().filter(has_class).collect()
}

fn text_of(svg: &str) -> String {
    Document::parse(svg).unwrap().descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

/// Left, top, right and bottom of each box in the document.
fn boxes(svg: &Document) -> Vec<[f64; 4]> {
    let sides = |node: Node| {
        let moved = node.parent().unwrap().attribute("transform").unwrap();
        let (left, top) = moved.trim_start_matches("translate(").trim_end_matches(')').split_once(',').unwrap();
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(node, name));
        let (x, y) = (x + left.parse::<f64>().unwrap(), y + top.parse::<f64>().unwrap());
        [x, y, x + width, y + height]
    };
    of_class(svg, "box").into_iter().map(sides).collect()
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

#[test]
fn all_trees_and_graphs_are_one_document_in_which_no_boxes_meet() {
    let text = Folder::with(&[("a.c", TANGLE), ("b.c", HELLO)]).rcc("--dump-format=svg a.c b.c");
    let svg = Document::parse(&text).unwrap();
    let (boxes, width, height) =
        (boxes(&svg), number(svg.root_element(), "width"), number(svg.root_element(), "height"));
    assert!(boxes.len() > 100);
    for (index, [left, top, right, bottom]) in boxes.iter().enumerate() {
        assert!(*left >= 0.0 && *top >= 0.0 && *right <= width && *bottom <= height);
        assert!(
            boxes[..index]
                .iter()
                .all(|other| *right < other[0] || other[2] < *left || *bottom < other[1] || other[3] < *top)
        );
    }
    ["parse-tree (a.c)", "cfg (b.c)"].iter().for_each(|title| assert_has(&text, title));
}

#[test]
fn svg_and_dot_draw_the_same_graph() {
    let folder = Folder::with(&[("a.c", TANGLE)]);
    let [dot, svg] = ["dot", "svg"].map(|format| folder.rcc(&format!("--dump-stage=cfg --dump-format={format} a.c")));
    let svg = Document::parse(&svg).unwrap();
    assert_eq!(of_class(&svg, "tip").len(), dot.matches(" -> ").count());
    assert_eq!(of_class(&svg, "box").len(), dot.lines().filter(|line| line.contains(r"\l")).count());
    assert_eq!(of_class(&svg, "back").len(), 2, "the `for` and the `goto` to itself");
}

#[test]
fn a_label_stays_text() {
    let folder = Folder::with(&[("<b>.c", "char *s = \"</text>&lt;]]>\x1b\u{ffff}\";")]);
    let text = text_of(&folder.rcc("--dump-stage=parse-tree --dump-format=svg <b>.c"));
    assert_has(&text, "</text>&lt;]]>\\u{1b}\u{fffd}");
    assert_has(&text, "(<b>.c)");
}

#[test]
fn what_is_too_large_to_draw_is_refused_and_can_be_narrowed() {
    let ifs = |count| {
        format!("int f(int a) {{\n{}return a;\n}}\nint g(void) {{ return 3333; }}", "if (a) a--;\n".repeat(count))
    };
    let folder = Folder::with(&[("fits.c", &ifs(90)), ("wide.c", &ifs(150)), ("long.c", &ifs(2000))]);
    assert_eq!(boxes(&Document::parse(&folder.rcc("--dump-stage=cfg --dump-format=svg fits.c")).unwrap()).len(), 182);
    for (flags, limit) in [("--dump-stage=cfg wide.c", "at most 200"), ("--dump-stage=ast long.c", "at most 5000")] {
        let (shown, said) = folder.ends_with(1, &format!("--dump-format=svg {flags}"));
        assert_eq!(shown, "");
        [limit, "--dump-function", "--follow"].iter().for_each(|part| assert_has(&said, part));
        assert_has(&text_of(&folder.rcc(&format!("--dump-format=svg --dump-function=g {flags}"))), "3333");
    }
    assert_has(&folder.rcc("--dump-stage=cfg --dump-format=html wide.c"), r#""refusal":"has 301 boxes"#);
}

#[test]
fn a_picture_is_whole_after_an_error_or_with_nothing_in_focus() {
    let folder = Folder::with(&[("a.c", TANGLE), ("bad.c", "int n = missing;")]);
    assert_has(&text_of(&folder.ends_with(1, "--dump-stage=ast,cfg --dump-format=svg bad.c").0), "variable n");
    assert_lacks(&text_of(&folder.ends_with(1, "--dump-stage=cfg --dump-format=svg bad.c").0), "cfg");
    assert_has(&text_of(&folder.rcc("--dump-stage=cfg --dump-format=svg --follow=a.c:7 a.c")), "nothing here");
}

#[test]
fn each_view_can_have_a_picture_or_a_page_of_its_own() {
    let folder = Folder::with(&[("a.c", TANGLE)]);
    for format in ["svg", "html"] {
        folder.rcc(&format!("--dump-stage=ast,cfg --dump-format={format} --dump-function=g --dump-dir=views a.c"));
    }
    assert_eq!(folder.listing("views"), ["a.ast.html", "a.ast.svg", "a.cfg.html", "a.cfg.svg"]);
    assert_has(&folder.read("views/a.cfg.html"), r#"["value","3333"]"#);
    assert_lacks(&folder.read("views/a.cfg.html"), r#"["value","2222"]"#);
}

#[test]
fn a_page_loads_nothing_and_is_the_same_on_every_run() {
    let folder = Folder::with(&[("a.c", "char *s = \"</script><!--\";\nint main(void) {}")]);
    let page = folder.rcc("--dump-format=html a.c");
    ["http", "src=", "href=", "url(", "<!--"].iter().for_each(|part| assert_lacks(&page, part));
    assert_eq!(page.matches("</script>").count(), 2);
    assert_eq!(page, folder.rcc("--dump-stage=all --dump-format=html a.c"));
}

#[test]
fn a_page_grows_in_step_with_deep_trees_and_deep_macros() {
    let size = |depth: usize| {
        let macros: String = (0..depth).map(|level| format!("#define M{} a + M{level}\n", level + 1)).collect();
        let source = format!("{macros}int f(int a, int M0) {{ return M{depth}; }}");
        Folder::with(&[("a.c", &source)]).rcc("--dump-stage=ast --dump-format=html a.c").len()
    };
    assert!(size(1000) < size(500) * 9 / 4);
}
