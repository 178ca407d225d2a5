//! What a build costs, what it may include, and that it gives the same every time.

use serde_json::Value;

use crate::folder::{Folder, HELLO, assert_has, assert_lacks};

const TEMPLATE: &str =
    "#include <stdio.h>\ntemplate <class T> T twice(T it) { return it + it; }\nint main() { return twice(0); }\n";

#[test]
fn the_shares_of_the_time_report_make_a_whole() {
    let (_, report) = Folder::with(&[("a.c", HELLO)]).ends_with(0, "-c -ftime-report a.c");
    let shares: Vec<f64> = report.split_whitespace().filter_map(|word| word.strip_suffix('%')?.parse().ok()).collect();
    let (total, parts) = shares.split_last().unwrap();
    assert!((parts.iter().sum::<f64>() - total).abs() < 1.0, "{report}");
    assert_has(&report, "read a header");
}

#[test]
fn passes_are_timed_whatever_is_written() {
    for goal in ["-c", "--emit-ir"] {
        assert_has(&Folder::with(&[("a.c", HELLO)]).ends_with(0, &format!("-O2 {goal} -ftime-report a.c")).1, "inline");
    }
}

#[test]
fn the_trace_has_headers_instantiations_functions_and_passes() {
    let folder = Folder::with(&[("a.cpp", TEMPLATE)]);
    let events = |granularity: u64| {
        folder.rcc(&format!("-O2 -c -ftime-trace -ftime-trace-granularity={granularity} a.cpp"));
        let trace: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
        trace["traceEvents"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}\n", it["name"], it["args"]["detail"]))
            .collect::<String>()
    };
    let all = events(0);
    for event in ["stdio.h", "twice<int>", "\"generate code\" \"main\"", "\"inline\" \"main\""] {
        assert_has(&all, event);
    }
    assert_eq!(events(u64::MAX), "");
}

#[test]
fn a_trace_replaces_no_other_result() {
    let folder = Folder::with(&[("a/x.c", HELLO), ("b/x.c", "")]);
    assert_has(&folder.refused("-ftime-trace a/x.c b/x.c"), "`x.json`");
    assert_has(&folder.refused("-ftime-trace=./x.o -c a/x.c"), "`./x.o`");
    assert_eq!(folder.listing(""), ["a", "b"]);
}

#[test]
fn each_job_adds_a_line_of_statistics() {
    let folder = Folder::with(&[("a.c", HELLO)]);
    assert_has(&folder.rcc("-c -fproc-stat-report a.c"), "rcc: output=a.o, total=");
    folder.rcc("-c -fproc-stat-report=jobs.csv a.c");
    folder.rcc("-fproc-stat-report=jobs.csv a.o");
    let outputs: Vec<_> =
        folder.read("jobs.csv").lines().map(|line| line.split(',').nth(1).unwrap().to_owned()).collect();
    assert_eq!(outputs, ["\"a.o\"", "\"a.out\""]);
}

/// What rcc says of a file of the module `App` that includes `header`.
fn layering(map: &str, header: &str, flags: &str) -> String {
    let files = [
        ("store.h", "#include \"index.h\"\n"),
        ("index.h", ""),
        ("loose.h", ""),
        ("own.h", "#include \"store.h\"\n"),
        ("ui/menu.h", ""),
    ];
    let app = format!("#include \"{header}\"\n");
    let folder = Folder::with(&[&files[..], &[("module.modulemap", map), ("app.c", &app)]].concat());
    let output = folder.command(&format!("-fsyntax-only -fmodule-name=App {flags} app.c")).output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

const MAP: &str = "// The layers.
module Store [system] { header \"store.h\" private header \"index.h\" export * }
module Ui { umbrella \"ui\" module * { export * } }
module App { header \"own.h\" USES }
";
const CHECK: &str = "-fmodules-decluse -fmodule-map-file=module.modulemap";

#[test]
fn a_module_includes_only_what_it_uses() {
    let (none, both) = (MAP.replace("USES", ""), MAP.replace("USES", "use Store use Ui"));
    for (header, owner) in [("store.h", "`Store`"), ("own.h", "`Store`"), ("ui/menu.h", "`Ui`")] {
        assert_has(&layering(&none, header, CHECK), owner);
        assert_has(&layering(&none, header, "-fmodules-decluse -fimplicit-module-maps"), owner);
        assert_eq!(layering(&both, header, CHECK), "");
        assert_eq!(layering(&none, header, "-fmodule-map-file=module.modulemap"), "");
    }
}

#[test]
fn private_and_loose_headers_are_kept_out() {
    let map = MAP.replace("USES", "use Store");
    assert_has(&layering(&map, "index.h", CHECK), "`index.h` is private to the module `Store`");
    assert_eq!(layering(&map, "loose.h", CHECK), "");
    assert_has(&layering(&map, "loose.h", &format!("{CHECK} -fmodules-strict-decluse")), "`loose.h` is in no module");
}

#[test]
fn a_bad_map_is_shown_and_built_modules_are_refused() {
    assert_has(&layering("module App {\n  heder \"own.h\"\n}", "loose.h", CHECK), "module.modulemap:2:3");
    assert_has(
        &layering("extern module App \"module.modulemap\"", "loose.h", CHECK),
        "no module map has a module `App`",
    );
    assert_has(&layering("", "loose.h", "-fmodule-file=store.pcm"), "is not supported");
}

#[test]
fn slips_in_a_map_are_pointed_out() {
    let folder = Folder::with(&[("map", "module A { header \"typo.h\" }\nmodule A {}\n"), ("a.c", "")]);
    let (_, warnings) = folder.ends_with(0, "-c -fmodule-map-file=map a.c");
    assert_has(&warnings, "there is no `typo.h`");
    assert_has(&warnings, "`A` is defined again");
    assert_has(&layering("module App {\n  header \"own.h\"\n", "loose.h", CHECK), "is a `}` missing?");
}

#[test]
fn seeds_and_threads_change_no_output() {
    let classes = "struct Shape { virtual int area() const { return 1; } virtual ~Shape() {} };
        template <int N> struct Scaled : Shape { int area() const override { return N * Scaled<N - 1>().area(); } };
        template <> struct Scaled<0> : Shape {};
        int volume() { try { return Scaled<12>().area(); } catch (...) { return 0; } }";
    let folder = Folder::with(&[
        ("a.cpp", TEMPLATE),
        ("b.cpp", classes),
        ("c.c", include_str!("../../tutorials/examples/gcd.c")),
    ]);
    for level in ["-O0", "-O2"] {
        let outputs = |seed: u16| {
            let flags = format!("--perturb={seed} {level} -g");
            folder.rcc(&format!("{flags} -c b.cpp c.c"));
            let dump = folder.rcc(&format!("{flags} --dump-stage=all a.cpp b.cpp -o program"));
            (["b.o", "c.o", "program"].map(|name| std::fs::read(folder.path(name)).unwrap()), dump)
        };
        let first = outputs(0);
        assert_lacks(&first.1, "Without -g");
        assert!([3, 1001].map(outputs).iter().all(|other| *other == first), "{level}");
    }
}

#[test]
fn a_preprocessor_that_runs_ahead_changes_no_message() {
    let part = "#define BAD(x) x + nothing\nint f(void) { return BAD(1); }\n#warning first\n\
        #pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wcpp\"\nint quiet;\n#warning hidden\n\
        #pragma GCC diagnostic pop\nint loud;\n#line 70 \"other.c\"\nlong loud;\n#error second\n#include \"empty.h\"\n";
    let filler = "int filler;\n".repeat(1000);
    let text = format!("{filler}#include \"part.h\"\n{filler}short filler;\n#include \"absent.h\"\nchar filler;\n");
    let folder = Folder::with(&[("a.c", &text), ("part.h", part), ("empty.h", "")]);
    for (flags, last) in
        [("", "absent.h"), ("-ferror-limit=1", "the limit on errors"), ("-H -ferror-limit=1", ". part.h")]
    {
        let [alone, ahead] = [0, 1].map(|seed| folder.refused(&format!("--perturb={seed} {flags} -c a.c")));
        assert_eq!(alone, ahead);
        assert_has(&ahead, last);
        assert_lacks(&ahead, "hidden");
    }
}

#[test]
fn the_date_can_be_fixed() {
    let folder = Folder::with(&[("a.c", "__DATE__ __TIME__")]);
    for (seconds, time) in [("86461", r#""Jan  2 1970" "00:01:01""#), ("253402300799", r#""Dec 31 9999" "23:59:59""#)] {
        let output = folder.command("-E -P a.c").env("SOURCE_DATE_EPOCH", seconds).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), time);
    }
}
