//! The views of phase 8.

use crate::folder::{Folder, assert_has};

const PROGRAM: &str = "template <class T> T twice(T value) { return value + value; }\n\
                       template <class T> auto first(T box) -> decltype(box.front);\n\
                       int first(double);\n\
                       template <class T> struct Box { T item; int unused() { return T::missing; } };\n\
                       template <class T> struct Box<T *> { Box<T> inner; };\n\
                       Box<char *> box;\n\
                       double both = twice(2.5) + first(1);\n";

#[test]
fn each_instance_stands_under_what_asked_for_it() {
    let shown = Folder::with(&[("a.cpp", PROGRAM)]).rcc("--dump-stage=instantiations a.cpp");
    let row = |start: &str| shown.lines().find(|row| row.contains(start)).unwrap_or_else(|| panic!("{start}: {shown}"));
    assert_has(row("class Box<char *>"), "line 6 needs it complete, and it matches `Box<T *>`");
    assert_has(row("└ class Box<char>"), "line 5 needs it complete");
    assert_has(row("function twice<double>"), "line 7 uses it");
    assert_has(&shown, "char item;");
    assert_has(&shown, "return value + value;");
    assert!(!shown.contains("unused"), "{shown}");
}

#[test]
fn a_deduction_shows_its_pairs_and_its_outcome() {
    let shown = Folder::with(&[("a.cpp", PROGRAM)]).rcc("--dump-stage=deduction a.cpp");
    for words in
        ["T against double", "T = double", "gives twice<double>(double)", "`char` does not have the form `T *`"]
    {
        assert_has(&shown, words);
    }
    assert!(shown.lines().any(|row| row.contains("fails: in the substitution") && row.contains("front")), "{shown}");
}
