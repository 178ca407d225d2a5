//! The kinds of file that a link makes, and the options that shape them.

use std::fs;

use object::{Object, ObjectKind, ObjectSymbol};

use crate::folder::{Folder, HELLO, assert_has, assert_lacks};

const HERE: &str = "-L. -Wl,-rpath,$ORIGIN";

fn inspect<T>(folder: &Folder, file: &str, look: impl Fn(&object::File) -> T) -> T {
    look(&object::File::parse(&*fs::read(folder.path(file)).unwrap()).unwrap())
}

fn exports(folder: &Folder, file: &str) -> Vec<String> {
    let defined = |file: &object::File| {
        file.dynamic_symbols().filter(|it| !it.is_undefined()).map(|it| it.name().unwrap().to_owned()).collect()
    };
    let mut names: Vec<_> = inspect(folder, file, defined);
    names.sort();
    names
}

/// A program that prints the `int` `value`.
fn printing(declarations: &str, value: &str) -> String {
    format!("#include <stdio.h>\n{declarations}\nint main(void) {{ printf(\"%d\", {value}); }}")
}

#[test]
fn a_library_has_variables_thread_locals_and_constructors() {
    let library = "int shared = 3, *to_shared = &shared; _Thread_local int count = 20; static _Thread_local int own = 100;\n\
        static int ready; __attribute__((constructor)) static void start(void) { ready = 1000; }\n\
        int next(void) { return count + *to_shared + own + ready; }";
    let main = printing(
        "extern int shared; extern _Thread_local int count; int next(void);",
        "(shared++, count += 10, next())",
    );
    let folder = Folder::with(&[("count.c", library), ("main.c", &main)]);
    folder.rcc("-shared -fPIC count.c -o libcount.so");
    for kind in ["-pie", "-no-pie", "-Wl,-z,now,--gc-sections"] {
        folder.rcc(&format!("main.c {kind} {HERE} -lcount"));
        assert_eq!(folder.run("a.out"), "1134", "{kind}");
    }
}

#[test]
fn a_class_exports_its_members_and_its_type_from_a_library_that_hides_the_rest() {
    let header = r#"struct __attribute__((visibility("default"))) Api { virtual int answer(); static void fail(); };"#;
    let library = format!("{header} int Api::answer() {{ return 42; }} void Api::fail() {{ throw Api(); }}");
    let main = r#"extern "C" int printf(const char *, ...);
        int main() { try { Api::fail(); } catch (Api api) { printf("%d", api.answer()); } }"#;
    let folder = Folder::with(&[("l.cpp", &library), ("main.cpp", &format!("{header} {main}"))]);
    folder.rcc("-shared -fPIC -fvisibility=hidden l.cpp -o libl.so");
    folder.rcc(&format!("main.cpp {HERE} -ll"));
    assert_eq!(folder.run("a.out"), "42");
}

#[test]
fn the_program_replaces_a_librarys_definitions_unless_they_are_bound() {
    let main = printing("int v = 20; int f(void) { return 2; } int sum(void);", "sum()");
    let library = "int v = 10; int f(void) { return 1; } __attribute__((visibility(\"default\"))) int sum(void) { return f() + v; }";
    let folder = Folder::with(&[("l.c", library), ("main.c", &main), ("list", "{ f; };")]);
    let cases = [
        ("", "22"),
        ("-Wl,-Bsymbolic", "11"),
        ("-Wl,-Bsymbolic-functions", "21"),
        ("-Wl,--dynamic-list=list", "12"),
        ("-fvisibility=hidden", "11"),
        ("-fvisibility=protected", "11"),
    ];
    for (flag, sum) in cases {
        folder.rcc(&format!("-shared l.c {flag} -o libl.so"));
        folder.rcc(&format!("main.c {HERE} -ll"));
        assert_eq!(folder.run("a.out"), sum, "{flag}");
    }
}

#[test]
fn a_plugin_may_leave_symbols_to_the_program() {
    let host =
        printing("#include <dlfcn.h>\nint base = 40;", "((int (*)(void))dlsym(dlopen(\"p.so\", RTLD_NOW), \"get\"))()");
    let folder = Folder::with(&[
        ("p.c", "extern int base; int get(void) { return base + 2; }"),
        ("host.c", &host),
        ("list", "{ ba?e; };"),
    ]);
    assert_has(&folder.refused("-shared p.c -Wl,--no-undefined"), "undefined reference to `base`");
    folder.rcc("-shared p.c -o p.so");
    for flag in ["-rdynamic", "-Wl,--dynamic-list,list,--gc-sections"] {
        folder.rcc(&format!("host.c {flag} {HERE}"));
        assert_eq!(folder.run("a.out"), "42");
    }
}

#[test]
fn code_for_a_program_is_refused_in_a_library() {
    let folder = Folder::with(&[("a.c", "int v; int f(void) { return v; }")]);
    folder.rcc("-c a.c");
    assert_has(&folder.refused("-shared a.o"), "compile `a.o` with `-fPIC`");
}

#[test]
fn an_old_program_keeps_the_version_that_it_was_linked_with() {
    let newer = "int old(void) { return 1; } int new(void) { return 2; } int api_more, helper;\n\
        __asm__(\".symver old, f@V1; .symver new, f@@V2\");";
    let folder = Folder::with(&[
        ("1.c", "int f(void) { return 1; }"),
        ("1.map", "V1 { global: f; local: *; };"),
        ("2.c", newer),
        ("2.map", "# Two versions.\r\nV1 { local: *; };\r\nV2 { global: api_*; } V1;\r\n"),
        ("main.c", &printing("int f(void);", "f()")),
    ]);
    for version in ["1", "2"] {
        folder.rcc(&format!("-shared {version}.c -Wl,-soname,libv.so,--version-script={version}.map -o libv.so"));
        folder.rcc(&format!("main.c {HERE} -lv -o main{version}"));
    }
    assert_eq!([folder.run("main1"), folder.run("main2")], ["1", "2"]);
    assert_eq!(exports(&folder, "libv.so"), ["api_more", "f", "f"]);
    assert_has(&folder.refused("-shared 2.c"), "the version `V1`, which is not defined");
    assert_has(&folder.refused("-shared 1.c -Wl,--version-script=1.c"), "fails at line 1");
}

#[test]
fn a_static_program_needs_no_library() {
    let source = "#include <pthread.h>\n#include <stdio.h>\n#include <string.h>\n\
        _Thread_local int n = 5; static _Thread_local char text[9];\n\
        static void *other(void *p) { n = 7; return p; }\n\
        int main(void) { pthread_t t; pthread_create(&t, 0, other, 0); pthread_join(t, 0);\n\
        size_t (*length)(const char *) = strlen; printf(\"%d %zu\", n, length(strcpy(text, \"abc\"))); }";
    let folder = Folder::with(&[("a.c", source)]);
    for (flags, kind) in
        [("-static -fPIC", ObjectKind::Executable), ("-static-pie -Wl,--gc-sections", ObjectKind::Dynamic)]
    {
        folder.rcc(&format!("a.c {flags}"));
        assert_eq!(folder.run("a.out"), "5 3");
        assert_eq!(
            inspect(&folder, "a.out", |file| (file.kind(), file.section_by_name(".interp").is_some())),
            (kind, false)
        );
    }
}

#[test]
fn a_program_can_start_by_itself_at_a_fixed_address() {
    let text = ".globl begin\nbegin: mov $1, %eax; mov $1, %edi; mov $word, %esi; mov $2, %edx; syscall\n\
        mov $60, %eax; xor %edi, %edi; syscall\n.data\nword: .ascii \"hi\"";
    let folder = Folder::with(&[("a.s", text)]);
    folder.rcc("-static -nostdlib -e begin a.s");
    assert_eq!(folder.run("a.out"), "hi");
    assert_has(&folder.refused("-nostdlib -e begin a.s"), "`-no-pie`");
}

#[test]
fn sections_that_nothing_leads_to_are_dropped() {
    let declarations = "int nowhere(void); int dead_data = 1; int dead(void) { return nowhere(); }\n\
        __attribute__((section(\"rows\"), used)) static int row = 4; extern int __start_rows[];\n\
        int live(void) { return *__start_rows; }";
    let folder = Folder::with(&[("a.c", &printing(declarations, "live()"))]);
    assert_has(&folder.refused("a.c -Wl,--gc-sections"), "`nowhere`");
    folder.rcc("a.c -ffunction-sections -fdata-sections -Wl,--gc-sections,-Map=a.map");
    assert_eq!(folder.run("a.out"), "4");
    assert_has(&folder.read("a.map"), "live");
    assert_lacks(&folder.read("a.map"), "dead");
    assert_has(&folder.rcc("a.c -ffunction-sections -Wl,--gc-sections --dump-stage=link"), ".text.dead");
}

#[test]
fn a_wrapped_function_is_reached_through_its_wrapper() {
    let declarations =
        "int atoi(const char *), __real_atoi(const char *); int __wrap_atoi(const char *s) { return -__real_atoi(s); }";
    let folder = Folder::with(&[("a.c", &printing(declarations, "atoi(\"7\")"))]);
    folder.rcc("a.c -Xlinker --wrap -Wl,atoi");
    assert_eq!(folder.run("a.out"), "-7");
}

#[test]
fn the_build_id_follows_the_contents() {
    let folder = Folder::with(&[("a.c", &printing("", "N"))]);
    let id = |value| {
        folder.rcc(&format!("a.c -DN={value} -Wl,--build-id"));
        inspect(&folder, "a.out", |file| file.build_id().unwrap().unwrap().to_vec())
    };
    assert_eq!(id(1), id(1));
    assert_ne!(id(1), id(2));
}

#[test]
fn another_linker_gets_the_words_as_they_were_typed() {
    let script = format!("#!/bin/sh\necho \"$@\"\nwhile [ \"$1\" != -o ]; do shift; done\necho {HELLO:?} > \"$2\"");
    let folder = Folder::with(&[("a.c", HELLO), ("ld.mock", &script)]);
    fs::set_permissions(folder.path("ld.mock"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    assert_has(&folder.rcc("-Wl,--only-theirs a.c -lx -fuse-ld=./ld.mock -o made"), "-a.o -lx");
    assert_has(&folder.read("made"), "hello");
    assert_has(&folder.refused("a.c -fuse-ld=absent"), "cannot run the linker `ld.absent`");
}
