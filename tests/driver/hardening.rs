//! The flags that stop a program whose buffer overflows.

use std::process::Command;

use crate::folder::{Folder, assert_has, assert_lacks};

/// The last words of `a.out` when it is given `argument`, or else what it prints.
fn outcome(folder: &Folder, argument: &str) -> String {
    let output = Command::new(folder.path("a.out")).arg(argument).output().unwrap();
    String::from_utf8(if output.status.success() { output.stdout } else { output.stderr }).unwrap()
}

#[test]
fn a_canary_notices_an_overflow() {
    let source = "#include <stdio.h>\n#include <string.h>\n\
        __attribute__((noinline)) long double f(const char *s, int n) { char b[SIZE]; strcpy(b, s); return b[1] ? strlen(b) + n : 0; }\n\
        int main(int n, char **v) { printf(\"%Lg\", f(v[1], n)); }";
    let folder = Folder::with(&[("a.c", source)]);
    for flags in
        ["-DSIZE=24 -fstack-protector", "-DSIZE=4 -fstack-protector-strong -O2", "-DSIZE=n*2 -fstack-protector -O2"]
    {
        folder.rcc(&format!("a.c {flags}"));
        assert_eq!(outcome(&folder, "abc"), "5", "{flags}");
        assert_has(&outcome(&folder, &"x".repeat(200)), "stack smashing detected");
    }
}

#[test]
fn a_canary_survives_optimization_at_link_time() {
    let guarded =
        "#include <string.h>\n__attribute__((noinline)) int f(char *s) { char b[8]; return *strcpy(b, s) == 0; }";
    let folder =
        Folder::with(&[("f.c", guarded), ("main.c", "int f(char *); int main(int n, char **v) { return f(v[1]); }")]);
    folder.rcc("-c -O2 -flto -fstack-protector f.c");
    folder.rcc("-O2 -flto main.c f.o");
    assert_has(&outcome(&folder, &"x".repeat(200)), "stack smashing detected");
}

#[test]
fn each_level_protects_more_functions() {
    let source = "void use(void *);\nint plain(int n) { return n; }\nvoid small(void) { int n; use(&n); }\n\
        void large(void) { char b[64]; use(b); }\n__attribute__((no_stack_protector)) void never(void) { char b[64]; use(b); }";
    let folder = Folder::with(&[("a.c", source)]);
    for (level, count) in [("", 1), ("-strong", 2), ("-all", 3)] {
        assert_eq!(
            folder.rcc(&format!("-S -o - a.c -fstack-protector{level}")).matches("__stack_chk_fail").count(),
            count
        );
    }
}

#[test]
fn fortified_calls_check_the_sizes_that_are_known() {
    let calls = [
        "strcpy(b, s)",
        "memcpy(b + 1, s, strlen(s) + 1), memmove(b, b + 1, 7)",
        "sprintf(b, \"%s%.0f\", s, 0.0), b[strlen(s)] = 0",
        "snprintf(b, strlen(s) + 1, \"%s\", s)",
        "strcpy(p->first, s), strcpy(b, p->first)",
        "close(open(s, O_RDONLY)), read(-1, b, strlen(s)), strncpy(b, s, 8)",
    ];
    for call in calls {
        let source = format!(
            "#include <fcntl.h>\n#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n\
            int main(int n, char **v) {{ char b[8], *s = v[1]; struct {{ char first[8], more[99]; }} pair, *p = &pair; {call}; puts(b); }}"
        );
        let folder = Folder::with(&[("a.c", &source)]);
        folder.rcc("a.c -O2 -D_FORTIFY_SOURCE=2");
        assert_eq!(outcome(&folder, "abc"), "abc\n", "{call}");
        assert_has(&outcome(&folder, "ten letters"), "buffer overflow detected");
    }
}

#[test]
fn a_check_that_cannot_fail_costs_nothing() {
    let source = "#include <string.h>\nint f(char *p) { int n; memcpy(&n, p, 4); strcpy(p, p + 9); return n; }";
    let text = Folder::with(&[("a.c", source)]).rcc("-S -o - a.c -O2 -D_FORTIFY_SOURCE=2");
    assert_has(&text, "strcpy");
    ["chk", "memcpy"].iter().for_each(|word| assert_lacks(&text, word));
}

/// A thread's stack has a guard page below it, and below that is other memory. Each function asks for more stack than there
/// is, and writes only to the far end.
const CLASH: &str = r#"#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
enum { STACK = 1 << 18 };
__attribute__((noinline)) void poke(volatile char *p) { *p = 1; }
void *fixed(void *_) { char b[STACK + 20000]; poke(b); return 0; }
void *variable(void *n) { char b[(long)n]; poke(b); return 0; }
int main(int n, char **v) {
    char *memory = mmap(0, 2 * STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, memory + STACK, STACK);
    if (v[1][1] != '-') mprotect(memory + STACK - 4096, 4096, PROT_NONE);
    pthread_create(&thread, &attributes, *v[1] == 'f' ? fixed : variable, (void *)(STACK + 20000));
    pthread_join(thread, 0);
    puts("went on");
}"#;

#[test]
fn a_probed_stack_cannot_step_over_its_guard() {
    let folder = Folder::with(&[("a.c", CLASH)]);
    folder.rcc("a.c -pthread");
    ["fixed", "variable"].iter().for_each(|kind| assert_eq!(outcome(&folder, kind), "went on\n"));
    for level in ["-O0", "-O2"] {
        folder.rcc(&format!("a.c -pthread -fstack-clash-protection {level}"));
        ["fixed", "variable"].iter().for_each(|kind| assert_eq!(outcome(&folder, kind), "", "{kind} {level}"));
        ["f-", "v-"].iter().for_each(|unguarded| assert_eq!(outcome(&folder, unguarded), "went on\n"));
    }
}

#[test]
fn each_target_of_an_indirect_branch_is_marked() {
    let source = "void f();\nvoid plain() {}\nvoid pad() { try { f(); } catch (...) {} }\n\
        void computed(void **p) { *p = &&there; f(); goto **p; there: f(); }\n\
        extern \"C\" int setjmp(void *);\nint twice(void *p) { return setjmp(p); }\n\
        int table(int n) { switch (n) { case 0: f(); case 1: f(); case 2: f(); case 3: f(); case 4: f(); } return n; }";
    let folder = Folder::with(&[("a.cpp", source)]);
    for level in ["-O0", "-O2"] {
        for (function, marks) in [("plain", 1), ("pad", 2), ("computed", 2), ("twice", 2), ("table", 6)] {
            let text =
                folder.rcc(&format!("{level} -fcf-protection --dump-stage=asm --dump-function={function} a.cpp"));
            assert_eq!(text.matches("endbr64").count(), marks, "{text}");
        }
    }
}

#[test]
fn an_object_says_which_protection_it_is_fit_for() {
    use object::{Object, ObjectSection};

    let folder = Folder::with(&[("a.c", "int level = __CET__;")]);
    for (kind, bits) in [("", 3), ("=branch", 1), ("=return", 2)] {
        folder.rcc(&format!("-c -save-temps -fcf-protection{kind} a.c"));
        assert_has(&folder.read("a.i"), &format!("level = {bits}"));
        folder.rcc("-c a.s -o assembled.o");
        for name in ["a.o", "assembled.o"] {
            let bytes = std::fs::read(folder.path(name)).unwrap();
            let file = object::File::parse(&*bytes).unwrap();
            let words = [4, 16, 5, u32::from_le_bytes(*b"GNU\0"), 0xc000_0002, 4, bits, 0].map(u32::to_le_bytes);
            assert_eq!(file.section_by_name(".note.gnu.property").unwrap().data().unwrap(), words.as_flattened());
        }
    }
}
