//! Long flat input compiles, and what is past a limit gets one short error that names it.

use std::process::Command;

use crate::folder::{Folder, assert_has, texts};

/// `pattern` for each number below `count`, with that number for `@` and the next for `^`.
fn numbered(count: usize, pattern: &str) -> String {
    (0..count).map(|index| pattern.replace('@', &index.to_string()).replace('^', &(index + 1).to_string())).collect()
}

fn status_of(name: &str, source: &str) -> Option<i32> {
    Folder::with(&[(name, source)]).command(&format!("run -w {name}")).status().unwrap().code()
}

#[track_caller]
fn assert_refused(name: &str, source: &str, message: &str) {
    let said = Folder::with(&[(name, source)]).refused(&format!("-c {name}"));
    assert_has(&said, message);
    assert_eq!(said.matches("error").count(), 1, "{said}");
}

#[test]
fn each_of_very_many_overloads_is_found_again() {
    let source = [
        numbered(300, "struct s@ {}; int f(s@); template <class T> int f(s@, T);"),
        format!("struct A {{ {} }};", numbered(300, "int g(s@); friend int h(A, s@) { return @; }")),
        numbered(300, "int f(s@) { return @; } int A::g(s@) { return @; }"),
        "int main() { return f(s299()) - A().g(s200()) - h(A(), s7()); }".into(),
    ];
    assert_eq!(status_of("a.cpp", &source.concat()), Some(92));
    assert_refused("a.cpp", &(source[0].clone() + "long f(s250);"), "`f");
    let repeated = format!("{} struct A {{ {} int g(s250); }};", source[0], numbered(300, "int g(s@);"));
    assert_refused("a.cpp", &repeated, "already declared");
}

#[test]
fn a_jump_runs_just_the_cleanups_that_it_passes() {
    let guards = |count| numbered(count, "int v@ __attribute__((cleanup(count))) = 0;");
    let source = format!(
        "int n; void count(int *p) {{ n++; }} int main(void) {{ {} {{ {} goto out; }} out: return n; }}",
        guards(37),
        guards(90)
    );
    assert_eq!(status_of("a.c", &source), Some(90));
}

#[test]
fn each_limit_is_named() {
    let diamonds = numbered(24, "struct l@ : d@ {}; struct r@ : d@ {}; struct d^ : l@, r@ {};");
    assert_refused("a.cpp", &format!("struct d0 {{}}; {diamonds}"), "the limit is 100000");
    let associations = numbered(5000, "int (*)[^]: 1,");
    assert_refused("a.c", &format!("int a = _Generic(1, {associations} default: 0);"), "the limit is 4096");
    let arrays = numbered(200, "int v@[n];");
    assert_refused("a.c", &format!("void f(int n) {{ {arrays} __builtin_alloca(n); }}"), "the limit is 128");
}

#[test]
fn a_mistake_in_every_omitted_part_is_met_once() {
    let pairs = numbered(40, "struct p^ { p@ left, right; };");
    assert_refused("a.cpp", &format!("struct p0 {{ int &r; }}; {pairs} int n = sizeof(p40{{}});"), "reference");
}

#[test]
fn running_out_of_memory_is_an_error() {
    let folder = Folder::with(&[("a.c", "char a[2000000000] = { [1999999999] = 1 };")]);
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", "ulimit -v 1500000; exec \"$0\" -c a.c", env!("CARGO_BIN_EXE_rcc")])
        .current_dir(folder.path(""));
    assert_has(&texts(command.output().unwrap(), 1).1, "out of memory");
    assert_eq!(folder.listing("."), ["a.c"]);
}
