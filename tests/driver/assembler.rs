//! Assembly files as inputs.

use std::fs;

use object::{Object, ObjectSection};
use proptest::collection::vec;
use proptest::sample::select;
use proptest::{prelude::ProptestConfig, proptest};
use rcc::pipeline::{self, Goal, Source};

use crate::folder::{Folder, assert_has, assert_lacks};

fn section(folder: &Folder, file: &str, name: &str) -> Vec<u8> {
    let bytes = fs::read(folder.path(file)).unwrap();
    object::File::parse(&*bytes).unwrap().section_by_name(name).unwrap().data().unwrap().to_vec()
}

fn bytes_of(text: &str) -> Vec<u8> {
    let folder = Folder::with(&[("a.s", text)]);
    folder.rcc("-c a.s");
    section(&folder, "a.o", ".text")
}

#[test]
fn instructions_have_the_encodings_of_the_manuals() {
    let cases: &[(&str, &[u8])] = &[
        ("addl $1, %eax", &[0x83, 0xc0, 1]),
        ("addl $256, %eax", &[5, 0, 1, 0, 0]),
        ("movq 8(%rsp,%r9,4), %rdx", &[0x4a, 0x8b, 0x54, 0x8c, 8]),
        (".intel_syntax noprefix; mov rdx, QWORD PTR [rsp + r9*4 + 8]", &[0x4a, 0x8b, 0x54, 0x8c, 8]),
        ("movzbl (%r13), %eax", &[0x41, 0x0f, 0xb6, 0x45, 0]),
        ("lock xaddl %eax, (%rdi)", &[0xf0, 0x0f, 0xc1, 7]),
        ("rep stosq; cwtd; inb (%dx), %al", &[0xf3, 0x48, 0xab, 0x66, 0x99, 0xec]),
        ("fsubp %st, %st(1)", &[0xde, 0xe1]),
        ("cmpltsd %xmm1, %xmm0", &[0xf2, 0x0f, 0xc2, 0xc1, 1]),
        ("vpaddd %ymm2, %ymm1, %ymm0", &[0xc5, 0xf5, 0xfe, 0xc2]),
        ("vpcmpltud %zmm1, %zmm0, %k1", &[0x62, 0xf3, 0x7d, 0x48, 0x1e, 0xc9, 1]),
    ];
    for (text, bytes) in cases {
        assert_eq!(bytes_of(text), *bytes, "{text}");
    }
}

#[test]
fn a_jump_is_short_while_it_reaches() {
    assert_eq!(bytes_of("jmp 1f; .zero 127; 1:")[..2], [0xeb, 127]);
    assert_eq!(bytes_of("jmp 1f; .zero 128; 1:")[..5], [0xe9, 128, 0, 0, 0]);
    // The second jump grows, which takes the first out of reach.
    assert_eq!(bytes_of("je 1f; jmp 2f; .zero 124; 1: .zero 9; 2:")[..7], [0x0f, 0x84, 129, 0, 0, 0, 0xe9]);
}

#[test]
fn a_table_of_slots_keeps_its_places_round_jumps() {
    let bytes = bytes_of(
        "jmp 9f; .balign 8; 0: i = 0; .rept 20; .balign 8; .org 0b + i * 8; push %rax; jmp 9f; i = i + 1; .endr; 9:",
    );
    assert_eq!(bytes[8..].iter().step_by(8).collect::<Vec<_>>(), [&0x50; 20]);
}

#[test]
fn macros_repeats_and_conditionals_choose_the_statements() {
    let countdown =
        ".macro down n, by=1\n.if \\n > 0\n.byte \\n\ndown \\n-\\by, \\by\n.endif\n.endm\ndown 3\ndown by=2, n=4";
    assert_eq!(bytes_of(countdown), [3, 2, 1, 4, 2]);
    assert_eq!(bytes_of("i = 0\n.rept 3\n.byte i * i\ni = i + 1\n.endr"), [0, 1, 4]);
    assert_eq!(bytes_of(".irp r, ax, cx\npush %r\\r\n.endr"), [0x50, 0x51]);
    assert_eq!(bytes_of(".ifdef x\nno such thing\n.elseif 0\n.byte 1\n.else\n.byte 2\n.endif"), [2]);
}

#[test]
fn a_preprocessed_file_links_with_c() {
    let assembly = "#include \"size.h\"\n# a comment that isn't a directive\n\
        .globl scaled\nscaled: imul $SIZE, %edi, %eax\n add table+4(%rip), %eax\n ret\n\
        .section .rodata\ntable: .include \"rows.inc\"\n";
    let folder = Folder::with(&[
        ("a.S", assembly),
        ("inc/size.h", "#define SIZE 6\n#ifndef __ASSEMBLER__\nint scaled(int);\n#endif\n"),
        ("inc/rows.inc", ".long 100, 200\r\n"),
        ("main.c", "#include <stdio.h>\n#include <size.h>\nint main(void) { printf(\"%d\", scaled(7)); }"),
    ]);
    folder.rcc("-Iinc main.c a.S");
    assert_eq!(folder.run("a.out"), "242");
    assert_has(&folder.rcc("-Iinc -E a.S"), "6, %edi");
    assert_has(&folder.rcc("-Iinc --dump-stage=symbols a.S"), "scaled");
}

#[test]
fn the_compilers_own_text_assembles_to_the_same_code() {
    let source = "struct s { long a[9]; } g; _Thread_local int t; long double x; int f(char *, ...);\n\
        double h(unsigned n, struct s *p, float y) { while (n % 7) { g = *p; n += f(\"a\", y, t) >> n; }\n\
        switch (n) { case 1: x *= y; case 2: case 3: case 4: case 9: return n; } return x < y ? y / 3 : (__int128)n * n; }";
    let folder = Folder::with(&[("a.c", source)]);
    folder.rcc("-c a.c");
    for syntax in ["att", "intel"] {
        folder.rcc(&format!("-S -masm={syntax} a.c -o b.s"));
        folder.rcc("-c b.s");
        assert_eq!(section(&folder, "a.o", ".text"), section(&folder, "b.o", ".text"), "{syntax}");
    }
}

/// Words that are likely to meet the assembler's harder cases in some order.
const WORDS: &str = "mov movq addl jmp call imul vpaddd fsub rep .byte .quad .long .zero .align .org .set .size .section .comm .if .else \
    .endif .macro .endm .rept .irp .endr .cfi_startproc .cfi_offset .cfi_endproc .uleb128 .intel_syntax .bss .string .symver .fill \
    %eax %rip %xmm1 %fs: rax [ ] ( ) { } , , , ; ; ; \\ \" ' $ * - + / << @PLT @tpoff = . a a: b b: 1: 1b 1f 0 1 -1 64 0x7fffffffffffffff é";

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_an_object_or_an_error(words in vec(select(WORDS.split_whitespace().collect::<Vec<_>>()), 1..12)) {
        let source = Source { form: rcc_preprocess::Form::PlainAssembly, ..Source::text("a.s", &words.join(" ")) };
        let compiled = pipeline::compile(vec![source], Goal::Object, &Default::default()).unwrap();
        assert_ne!(compiled[0].output.is_some(), compiled[0].unit.diagnostics.has_errors());
    }
}

#[test]
fn mistakes_are_reported_where_they_stand() {
    let cases = [
        ("nop\nmovl %rax, %ebx", "a.s:2"),
        ("mov %eax, %foo", "no register `%foo`"),
        ("x: x:", "`x`"),
        (".byte 300", "300"),
        ("jmp 7f", "7"),
        ("0: jmp x; .org 0b + 4", "cannot go backward"),
        (".bss; .zero -1", "negative"),
        (".if 1", "no `.endif`"),
        (".macro m\nm\n.endm\nm", "200"),
        (".rept 1 << 40\nnop\n.endr", "limit"),
        (".code16", "`.code16` is not supported"),
    ];
    for (text, message) in cases {
        let folder = Folder::with(&[("a.s", text)]);
        assert_has(&folder.refused("-c a.s"), message);
        assert_lacks(&folder.listing(".").join(" "), "a.o");
    }
}

#[test]
fn a_weak_reference_to_nothing_is_null() {
    let folder = Folder::with(&[
        ("a.s", ".weakref maybe, absent\n.data\n.globl p\np: .quad maybe\n"),
        ("main.c", "#include <stdio.h>\nextern void *p;\nint main(void) { printf(\"%d\", p == 0); }\n"),
    ]);
    folder.rcc("main.c a.s");
    assert_eq!(folder.run("a.out"), "1");
}

#[test]
fn an_included_file_is_an_input() {
    let folder = Folder::with(&[("a.S", ".include \"seven.inc\"\n"), ("seven.inc", ".long 7\n")]);
    folder.rcc("-MD -c a.S");
    assert_has(&folder.read("a.d"), "seven.inc");
    assert_has(&folder.refused("-c a.S -o seven.inc"), "would replace the input file");
    assert_eq!(folder.read("seven.inc"), ".long 7\n");
}

#[test]
fn a_space_in_inline_assembly_stays_a_space() {
    let folder = Folder::with(&[("a.c", r#"asm(".section words\n.ascii\"a b\"\n.text");"#)]);
    folder.rcc("-c a.c");
    assert_eq!(section(&folder, "a.o", "words"), b"a b");
}

#[test]
fn no_section_is_both_writable_and_executable() {
    let text =
        "#define HERE __attribute__((section(\"both\")))\nHERE int f(void) { return 1; }\nHERE KIND int x = 1;\n";
    let folder = Folder::with(&[("a.c", text)]);
    assert_has(&folder.refused("-DKIND= -c a.c"), "`both` cannot hold both code and data");
    folder.rcc("-DKIND=const -c a.c");
}

#[test]
fn a_folder_for_the_assembler_is_not_searched_for_headers() {
    let folder = Folder::with(&[("inc/only.h", ""), ("a.s", ".include \"only.h\"\n"), ("b.c", "#include <only.h>\n")]);
    assert_has(&folder.refused("-c a.s"), "only.h");
    folder.rcc("-Wa,-Iinc -c a.s");
    assert_has(&folder.refused("-Wa,-Iinc -c b.c"), "cannot find the header");
}
