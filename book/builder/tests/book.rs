//! The real book builds without a fault, and a book with a stale part does not.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn build(root: &Path, out: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rcc-book")).arg("--root").arg(root).arg("--out").arg(out).output().unwrap()
}

/// The page that a book of this one chapter gets, or the faults that are found in it.
fn page_of(chapter: &str) -> Result<String, String> {
    let root = tempfile::tempdir().unwrap();
    let files = [
        ("book/src/SUMMARY.md", "- [One](one.md)\n"),
        ("book/src/one.md", chapter),
        ("tutorials/cafe/a.c", "struct s { char c; int n; };\n"),
        ("tutorials/exercises/README.md", ""),
        (
            "src/a.rs",
            "impl A {\n    /// Why.\n    #[inline]\n    pub fn one() {\n        {}\n    }\n\n    fn two() {}\n}\n",
        ),
    ];
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let output = build(root.path(), root.path());
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    Ok(fs::read_to_string(root.path().join("rcc-book/one.html")).unwrap())
}

#[test]
fn the_book_builds_with_every_listing_excerpt_and_link_in_order() {
    let out = tempfile::tempdir().unwrap();
    let output = build(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), out.path());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(out.path().join("rcc-book/index.html").is_file());
}

#[test]
fn a_listing_is_what_the_compiler_prints_and_stays_text() {
    let chapter =
        "```cpp file=b.cpp\nint n = 1 <b> 2;\n```\n\n```run\n$ rcc -E -P b.cpp\n$ rcc --dump-stage=layout a.c\n```";
    let page = page_of(chapter).unwrap();
    assert!(page.contains("</kbd>\nint n = 1 &lt;b&gt; 2;") && page.contains("struct s: 8 bytes"), "{page}");
}

#[test]
fn a_listing_has_messages_and_output_in_the_order_of_their_printing() {
    let page = page_of("```run\n$ echo one; echo two >&2; echo three\n```").unwrap();
    assert!(page.contains("one\ntwo\nthree\n"), "{page}");
}

#[test]
fn an_excerpt_is_one_item_with_its_comment() {
    let page = page_of("```source\nsrc fn one\n```").unwrap();
    assert!(page.contains("/// Why.\npub fn one() {\n    {}\n}") && !page.contains("fn two"), "{page}");
}

#[test]
fn each_kind_of_staleness_is_a_fault() {
    for (chapter, fault) in [
        ("# One\n```run\n$ rcc --dump-stage=layout a.c\n= 5 bytes\n```", "one.md:2: the text relies on `5 bytes`"),
        ("```run\n$ rcc --dump-stage=layout a.c\nfrom union\n```", "there is no `union`"),
        ("```run\n$ rcc gone.c\n```", "ended with status 1"),
        ("```run\n! rcc -c a.c\n```", "succeeded"),
        ("```source\nsrc fn three\n```", "there is no `fn three`"),
        ("```source\nsrc fn one\n= loop\n```", "the text relies on `loop`"),
        ("```exercises\nnone\n```", "no exercise or chapter named `none`"),
        ("[Two](two.md)", "`two.html` leads nowhere"),
        ("# One\n[One](#one) [Two](#two)", "`#two` leads nowhere"),
    ] {
        let faults = page_of(chapter).unwrap_err();
        assert!(faults.contains(fault), "{faults}");
    }
}
