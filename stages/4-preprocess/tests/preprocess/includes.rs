use rcc_preprocess::{MacroOption, Output};
use rcc_source::Provenance;

use crate::{Setup, complains};

/// An `x.h` in each kind of folder, which gives the folder's name and goes on to the next.
fn chain() -> Setup {
    let header = |name| format!("{name}\n#if __has_include_next(<x.h>)\n#include_next <x.h>\n#endif\n");
    let mut setup = Setup::new().with("x.h", header("beside"));
    for name in ["quote", "user", "system", "standard", "after"] {
        setup = setup.with(&format!("{name}/x.h"), header(name));
    }
    let root = setup.folder.path();
    let folders = &mut setup.options.folders;
    [folders.quote, folders.user, folders.system, folders.standard, folders.after] =
        ["quote", "user", "system", "standard", "after"].map(|name| vec![root.join(name)]);
    setup
}

#[test]
fn folders_are_searched_in_order() {
    assert_eq!(chain().expand("#include \"x.h\""), "beside quote user system standard after");
    assert_eq!(chain().expand("#include <x.h>"), "user system standard after");
}

#[test]
fn a_repeated_folder_keeps_its_first_place_and_a_system_folder_its_own() {
    let mut setup = chain();
    setup.options.folders.user = ["standard", "user", "missing", "user/../user"].map(|name| setup.path(name)).into();
    assert_eq!(setup.expand("#include <x.h>"), "user system standard after");
}

#[test]
fn a_quoted_name_is_looked_for_beside_the_file_that_includes_it() {
    let setup = Setup::new()
        .with("sub/a.h", "#include \"b.h\"")
        .with("sub/b.h", "__FILE__ __FILE_NAME__ __INCLUDE_LEVEL__ __BASE_FILE__");
    assert_eq!(setup.with("b.h", "wrong").expand("#include \"sub/a.h\""), r#""sub/b.h" "b.h" 2 "a.c""#);
}

#[test]
fn macros_can_make_a_header_name_but_do_not_change_a_written_one() {
    let source = "#define NAME(x) <x.h>\n#include NAME(stdbool)\n#define iso646 no\n#include <iso646.h>\ntrue and";
    assert_eq!(Setup::new().expand(source), "1 &&");
}

#[test]
fn a_guard_skips_a_file_only_when_it_covers_all_of_it() {
    let twice = |header| {
        Setup::new().with("h.h", header).expand("#include \"h.h\"\n#include \"./h.h\"\n#undef G\n#include \"h.h\"")
    };
    assert_eq!(twice("/**/\n#ifndef G\n#define G\na\n#endif // G\n"), "a a");
    assert_eq!(twice("#if !defined(G)\n#define G\na\n#endif\nb"), "a b b a b");
    assert_eq!(twice("b\n#ifndef G\n#define G\na\n#endif"), "b a b b a");
    assert_eq!(twice("#ifndef G\n#define G\na\n#else\nb\n#endif"), "a b a");
    assert_eq!(twice("#if !defined G || 1\n#define G\na\n#endif"), "a a a");
    assert_eq!(twice("#pragma once\na"), "a");
}

#[test]
fn the_command_line_comes_first_and_in_order() {
    let mut setup = Setup::new().with("forced.h", "A");
    let define = |text: &str| MacroOption::Define(text.into());
    setup.options.macros =
        vec![define("A"), define("B=2"), MacroOption::Undefine("B".into()), define("F(x)=x==x"), define("E=")];
    setup.options.forced_includes = vec![setup.path("forced.h")];
    assert_eq!(setup.expand("B F(3) E"), "1 B 3==3");
}

#[test]
fn the_files_read_are_listed_once_each() {
    let setup = chain();
    let (mut preprocessor, mut unit) = setup.start("#include <x.h>\n#include <x.h>\n#include <stddef.h>");
    preprocessor.print(Output::Plain, &mut Vec::new(), &mut unit).unwrap();
    let read: Vec<_> = preprocessor.files_read().iter().map(|file| (file.path.clone(), file.provenance)).collect();
    assert_eq!(read[..2], [(setup.path("user/x.h"), Provenance::User), (setup.path("system/x.h"), Provenance::System)]);
    assert_eq!(read.len(), 4);
}

#[test]
fn a_header_that_cannot_be_had_is_explained() {
    let setup = Setup::new().with("sub/list.h", "").with("data.h", b"\0\x01");
    setup.complains("#include \"sub\\list.h\"\n#error unreached", "forward slash");
    setup.complains("#include \"Sub/List.h\"", "the file is `sub/list.h`");
    setup.complains("#include \"sub/lsit.h\"", "there is a `sub/list.h`");
    setup.complains("#include <sub/list.h>", "quotes");
    setup.complains("#include \"sub\"", "cannot find");
    setup.complains("#include \"data.h\"", "binary");
    complains("#include <iostream>", "C++");
    complains("#include “list.h”", "quotation mark");
    complains("#include <list.h", "`>`");
}

#[test]
fn a_header_that_only_gcc_has_is_refused_by_name() {
    for header in ["<immintrin.h>", "<omp.h>", "<cet.h>", "<quadmath.h>", "<unwind.h>", "<sanitizer/asan_interface.h>"]
    {
        Setup::new().complains(&format!("#include {header}"), &format!("`{header}` is not supported"));
    }
}
