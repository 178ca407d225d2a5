//! The optimizer's flags, IR as text, and link-time optimization.

use crate::folder::{Folder, assert_has, assert_lacks};

const ALWAYS: &str = "int always(int x) { return x + 1 > x; }\n";
const PUN: &str = "int pun(int *i, float *f) { *i = 1; *f = 2; return *i; }\n";
const MAIN: &str = "#include <stdio.h>\nint answer(void);\nstatic int own(void) { return 1; }\n\
                    int main(void) { printf(\"%d\\n\", answer() + own()); }\n";
const ANSWER: &str =
    "static int __attribute__((noinline)) own(void) { return 41; }\nint answer(void) { return own(); }\n";

#[test]
fn assumptions_can_be_withdrawn() {
    let folder = Folder::with(&[("always.c", ALWAYS), ("pun.c", PUN)]);
    for (file, flag) in [("always.c", "-fwrapv"), ("pun.c", "-fno-strict-aliasing")] {
        assert_has(&folder.rcc(&format!("-O2 --emit-ir {file} -o -")), "return i32 1");
        assert_has(&folder.rcc(&format!("-O2 --dump-stage=passes {file}")), "undefined behaviour");
        assert_lacks(&folder.rcc(&format!("-O2 {flag} --emit-ir {file} -o -")), "return i32 1");
    }
}

#[test]
fn the_passes_for_loops_say_what_they_assume() {
    for (pass, text) in [
        ("licm", "void f(long *p, float *q, long n) { do { *p += n; q[n] = 0; } while (--n); }"),
        ("induction", "int f(int *p, int n, int k) { int s = 0; do s += p[n * k]; while (++n); return s; }"),
    ] {
        let folder = Folder::with(&[("a.c", text)]);
        let reasons = folder.rcc(&format!("--passes=ssa,simplify,gvn,cfg,{pass} --dump-stage=passes a.c"));
        assert_has(reasons.split_once(&format!("{pass}:")).unwrap().1, "undefined behaviour");
    }
}

#[test]
fn passes_can_be_chosen_and_left_out() {
    let folder = Folder::with(&[("a.c", ALWAYS)]);
    let only = folder.rcc("--passes=ssa --dump-stage=passes a.c");
    assert!(only.contains("ssa:") && !only.contains("simplify:"), "{only}");
    assert_lacks(&folder.rcc("-O2 -fno-ssa --dump-stage=passes a.c"), "ssa:");
    assert_has(&folder.refused("--passes=ssa,gnv -c a.c"), "did you mean `gvn`");
    assert_has(&folder.refused("-fno-such-pass -c a.c"), "unknown flag");
}

#[test]
fn other_compilers_flags_leave_out_the_passes_for_loops() {
    let text =
        "void f(int *p, int n) { while (n--) *p++ ^= 1; }\nvoid g(int *p) { for (int i = 0; i < 3; i++) p[i] = i; }";
    let folder = Folder::with(&[("a.c", text)]);
    for (flag, pass) in
        [("-fno-vectorize", "vectorize:"), ("-fno-tree-vectorize", "vectorize:"), ("-fno-unroll-loops", "unroll:")]
    {
        assert_has(&folder.rcc("-O2 --dump-stage=passes a.c"), pass);
        assert_lacks(&folder.rcc(&format!("-O2 {flag} --dump-stage=passes a.c")), pass);
    }
}

#[test]
fn looking_changes_nothing() {
    let folder = Folder::with(&[("a.c", include_str!("../run/c/optimizer/few-registers.c"))]);
    folder.rcc("-O2 -c a.c -o plain.o");
    assert_has(&folder.rcc("-O2 -c --dump-stage=passes,cfg,regalloc a.c -o watched.o"), "% : ");
    assert!(folder.read("plain.o") == folder.read("watched.o"));
}

#[test]
fn few_registers_force_spills() {
    let folder = Folder::with(&[("a.c", "int f(int a, int b, int c) { while (a--) b = b * c + a; return b; }\n")]);
    assert_lacks(&folder.rcc("-O2 --dump-stage=regalloc a.c"), "spill");
    assert_has(
        &folder.rcc("-O2 --registers=2 --dump-stage=regalloc a.c"),
        "more values are live than there are registers",
    );
}

#[test]
fn the_architecture_decides_instructions_and_macros() {
    let folder = Folder::with(&[("a.c", "int f(unsigned x, int n) { return __builtin_popcount(x) << n; }\n")]);
    assert_lacks(&folder.rcc("-O2 -mtune=skylake -S a.c -o -"), "popcnt");
    let second = folder.rcc("-O2 -march=x86-64-v2 -S a.c -o -");
    assert!(second.contains("popcnt") && !second.contains("shlx"), "{second}");
    assert_has(&folder.rcc("-O2 -march=znver3 -S a.c -o -"), "shlx");
    let macros = folder.rcc("-O1 -march=x86-64-v3 -dM -E a.c");
    assert!(macros.contains("__BMI2__") && macros.contains("__OPTIMIZE__") && !macros.contains("__AVX"), "{macros}");
    assert_has(&folder.ends_with(0, "-mcpu=haswell -c a.c").1, "old name of `-mtune=`");
    assert_has(&folder.refused("-march=z80 -c a.c"), "no processor named `z80`");
}

#[test]
fn a_program_survives_being_written_as_ir() {
    let programs = [
        include_str!("../run/c/optimizer/interpreter.c"),
        include_str!("../run/c/calls/classification.c"),
        include_str!("../run/c/constants/addresses.c"),
        include_str!("../run/c/atomics/builtins.c"),
    ];
    for program in programs {
        let folder = Folder::with(&[("a.c", program)]);
        for (first, second) in [("-O0", "-O2"), ("-O2", "-O0")] {
            folder.rcc(&format!("{first} -w --emit-ir a.c"));
            assert_eq!(folder.rcc(&format!("run {second} a.ir")), folder.rcc("run -w a.c"));
        }
    }
}

#[test]
fn mistakes_in_ir_are_pointed_at() {
    let mistakes = [
        ("%1 = add i32 %0, %7\nreturn", "3:18", "nothing defines `%7`"),
        ("%0 = add i32 %0, 1\nreturn", "3:1", "`%0` is defined twice"),
        ("%1 = add i64 %0, 1\nreturn", "3:14", "has the type i32, but i64 is needed"),
        ("%1 = add i8 300, 1\nreturn", "3:13", "this is no i8"),
        ("%1 = plus i32 %0, 1\nreturn", "3:6", "no instruction `plus`"),
        ("%1 = add %0, 1\nreturn", "3:6", "a type such as `i32` must follow"),
        ("jump b9", "3:6", "no block named `b9`"),
        ("%1 = neg i32 %0\nb1:\nreturn", "4:1", "a terminator"),
        ("branch %0 ? b1 : b2\nb1:\n%1 = neg i32 %0\njump b2\nb2:\nreturn i32 %1", "8:1", "not defined on every path"),
        ("jump b1\nb1:\n%1 = phi i32 [b1: 0]\nreturn", "5:1", "one input for each predecessor"),
    ];
    for (body, place, message) in mistakes {
        let said = Folder::with(&[("a.ir", &format!("function f(i32 %0)\nb0:\n{body}\n"))]).refused("-c a.ir");
        assert_has(&said, message);
        assert_has(&said, &format!("a.ir:{place}"));
    }
}

#[test]
fn ir_may_be_saved_in_any_editor() {
    let text =
        "\u{feff}# café\r\n\r\nfunction main()\r\n\tstart: # here\r\n\t%x = add i32 1, -1\r\n\r\n\treturn i32 %x";
    Folder::with(&[("a.ir", text)]).rcc("run a.ir");
}

#[test]
fn link_time_optimization_inlines_across_files() {
    let folder = Folder::with(&[("main.c", MAIN), ("answer.c", ANSWER)]);
    folder.rcc("-O2 -flto -c answer.c");
    assert_has(&folder.rcc("-O2 -flto --dump-stage=passes main.c answer.o -o merged"), "`answer` is inlined");
    assert_lacks(&folder.rcc("-O2 --dump-stage=passes main.c answer.o -o apart"), "`answer` is inlined");
    assert_eq!([folder.run("merged"), folder.run("apart")], ["42\n"; 2]);
    assert_lacks(&folder.read("apart"), ".rcc.ir");
}

#[test]
fn link_time_optimization_resolves_symbols_as_the_linker_does() {
    let weak = "__attribute__((weak)) int answer(void) { return 0; }\n";
    let folder = Folder::with(&[("main.c", MAIN), ("answer.c", ANSWER), ("again.c", ANSWER), ("weak.c", weak)]);
    assert_eq!(folder.rcc("run -O2 -flto main.c weak.c answer.c"), "42\n");
    folder.rcc("-c answer.c");
    assert_eq!(folder.rcc("run -O2 -flto main.c weak.c answer.o"), "42\n");
    assert_has(&folder.refused("-O2 -flto main.c answer.c again.c"), "`answer`");
}

#[test]
fn an_object_whose_ir_is_damaged_is_linked_by_its_code() {
    let folder = Folder::with(&[("main.c", MAIN), ("answer.c", ANSWER)]);
    folder.rcc("-O2 -flto -c answer.c");
    let mut bytes = std::fs::read(folder.path("answer.o")).unwrap();
    let in_ir = bytes.windows(4).position(|bytes| bytes == b"\x03own").unwrap();
    bytes[in_ir] = 0xff;
    std::fs::write(folder.path("answer.o"), bytes).unwrap();
    assert_eq!(folder.rcc("run -O2 -flto main.c answer.o"), "42\n");
}
