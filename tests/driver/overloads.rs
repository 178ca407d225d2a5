//! The `overloads` view, and how little of the C++ library a view or a message shows.

use crate::folder::{Folder, assert_has};

#[test]
fn each_loser_has_the_rule_that_it_lost_by() {
    let source = "void f(int); void f(double); void f(char *); void f(int, int);\n\
                  template <class T> void g(T); template <class T> void g(T *); void g(bool);\n\
                  struct S { void h(const int &); void h(int &&); void h(int &&) const; };\n\
                  void use(short s, S object) { f(s); g(&s); object.h(1); }\n";
    let shown = Folder::with(&[("a.cpp", source)]).rcc("--dump-stage=overloads a.cpp");
    let row = |start: &str| shown.lines().find(|row| row.contains(start)).unwrap_or_else(|| panic!("{start}: {shown}"));
    for (candidate, words) in [
        ("f(int) ", "chosen"),
        ("f(double)", "a promotion beats a conversion"),
        ("f(char *)", "argument 1 needs `char *`, but is given `short`"),
        ("f(int, int)", "it takes 2 arguments, but is given 1"),
        ("g<T>(T) ", "the more specialized template wins"),
        ("g(bool)", "an exact match beats a conversion"),
        ("h(const int &)", "an rvalue prefers an rvalue reference"),
        ("h(int &&) const", "for the object, adding less `const`"),
    ] {
        assert_has(row(candidate), words);
    }
}

#[test]
fn the_library_is_folded_out_of_the_views() {
    let source = "#include <iostream>\n#include <vector>\n\
                  int main() { std::vector<int> all{1}; std::cout << *all.begin() << std::endl; }\n";
    let shown = Folder::with(&[("a.cpp", source)]).rcc("--dump-stage=overloads,deduction,link a.cpp");
    assert_has(&shown, "std::vector<int>::iterator::operator*() const");
    assert_has(&shown, "std::ostream::operator<<(int)");
    assert!(shown.lines().count() < 100, "{shown}");
}

#[test]
fn a_mistake_that_surfaces_in_the_library_is_a_few_lines() {
    let source = "#include <iostream>\n#include <memory>\nstruct Point {};\n\
                  void f(std::unique_ptr<int> owner) { std::cout << Point{}; auto copy = owner; }\n";
    let said = Folder::with(&[("a.cpp", source)]).refused("-fsyntax-only a.cpp");
    assert_has(&said, "no `operator<<` takes `std::ostream` and `Point`");
    assert_has(&said, "`std::unique_ptr<int>` cannot be copied");
    assert!(said.lines().count() < 25, "{said}");
}
