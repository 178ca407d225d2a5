//! The table of the flags that rcc shares with GCC and Clang. A flag that does more than set a field has a function in
//! the file for its topic.

use std::ffi::OsStr;
use std::path::PathBuf;

use rcc_diagnostics::Pedantry;
use rcc_dialect::{CharSign, Feature, InlineRules, Library};
use rcc_emit::{FramePointer, Jumps};
use rcc_ir::Protector;
use rcc_link::Product as Linked;
use rcc_lower::{Aliasing, Overflow, Tentative};
use rcc_optimize::Pass;
use rcc_preprocess::{Environment, MacroOption, Output, OwnHeaders, Strictness};

use super::table::Effect::{Joined, Separate, Switch, Value};
use super::table::{Flag, Section, Table};
use super::{
    DiagnosticFormat, Headers, Product, Query, Verbosity, aside, between_commas, code, debugger, dialect, folder,
    limit, linker, optimizer, preprocessor, push, set, standard, text, warning,
};
use crate::driver::query::TARGET;
use crate::precompiled::{Place, Validation};

pub static TABLE: Table = Table { noun: "flag", sections: SECTIONS, ignored: IGNORED, lacking: LACKING };

pub const SECTIONS: &[Section] = &[
    Section("Outputs", OUTPUTS),
    Section("The language", LANGUAGE),
    Section("The preprocessor", PREPROCESSOR),
    Section("Diagnostics", DIAGNOSTICS),
    Section("Code", CODE),
    Section("Linking", LINKING),
    Section("For build tools", BUILD_TOOLS),
];

#[rustfmt::skip]
const OUTPUTS: &[Flag] = &[
    Flag("-o", "Write the result to FILE; `-` is standard output", Value("FILE", |o, v| set(&mut o.output, v))),
    Flag("-c", "Stop at object files", Switch(|o| o.stop_at(Product::Objects))),
    Flag("-S", "Stop at assembly", Switch(|o| o.stop_at(Product::Assembly))),
    Flag("--emit-ir", "Stop at the IR, as text that a .ir file can hold", Switch(|o| o.stop_at(Product::Ir))),
    Flag("-fsyntax-only", "Stop after checking", Switch(|o| o.stop_at(Product::Nothing))),
    Flag("-E", "Stop after preprocessing", Switch(|o| o.stop_at(Product::Preprocessed))),
    Flag("-P", "With -E, write no linemarkers", Switch(preprocessor::plain_output)),
    Flag("-dM", "With -E, write the macros' definitions instead", Switch(|o| o.preprocessed = Output::Definitions)),
];

#[rustfmt::skip]
const LANGUAGE: &[Flag] = &[
    Flag("-x", "Read the files after it as c, c++, cpp-output or none (by suffix)", Value("LANGUAGE", dialect::language)),
    Flag("-std=", "c89 to c23, c++98 to c++17, or gnu for c (default gnu17, gnu++17)", Joined("NAME", standard::named)),
    Flag("--std=", "", Joined("NAME", standard::named)),
    Flag("-ansi", "The same as -std=c89 and -std=c++98", Switch(standard::oldest)),
    Flag("-fsigned-char", "", Switch(|o| o.compile.dialect.char_sign = CharSign::Signed)),
    Flag("-fno-unsigned-char", "", Switch(|o| o.compile.dialect.char_sign = CharSign::Signed)),
    Flag("-funsigned-char", "Make plain char unsigned", Switch(|o| o.compile.dialect.char_sign = CharSign::Unsigned)),
    Flag("-fno-signed-char", "", Switch(|o| o.compile.dialect.char_sign = CharSign::Unsigned)),
    Flag("-fgnu89-inline", "Give inline its GNU C89 meaning", Switch(|o| o.inline_rules = Some(InlineRules::Gnu89))),
    Flag("-fno-gnu89-inline", "", Switch(|o| o.inline_rules = Some(InlineRules::C99))),
    Flag("-fexceptions", "Run cleanups when an exception passes", Switch(|o| o.compile.dialect.exceptions = Some(Feature::Enabled))),
    Flag("-fno-exceptions", "C++ without throw and try", Switch(|o| o.compile.dialect.exceptions = Some(Feature::Disabled))),
    Flag("-fno-builtin", "Assume nothing about the library's functions", Switch(|o| o.compile.dialect.library = Library::Unknown)),
    Flag("-fno-builtin-", "", Joined("NAME", dialect::no_builtin)),
    Flag("-fbuiltin", "", Switch(|o| o.compile.dialect.library = Library::Standard)),
    Flag("-ffreestanding", "", Switch(dialect::freestanding)),
    Flag("-fhosted", "", Switch(|o| o.compile.preprocess.environment = Environment::Hosted)),
    Flag("-finput-charset=", "The encoding of source files (default UTF-8)", Joined("NAME", dialect::input_charset)),
    Flag("-fexec-charset=", "The encoding of the program's strings (default UTF-8)", Joined("NAME", dialect::execution_charset)),
    Flag("-fno-rtti", "C++ without typeid and dynamic_cast", Switch(|o| o.compile.dialect.rtti = Feature::Disabled)),
    Flag("-frtti", "", Switch(|o| o.compile.dialect.rtti = Feature::Enabled)),
    Flag("-ftemplate-depth=", "Allow N nested instantiations (default 1024)", Joined("N", |o, v| limit(&mut o.compile.limits.template_depth, v))),
    Flag("-ftemplate-depth-", "", Joined("N", |o, v| limit(&mut o.compile.limits.template_depth, v))),
    Flag("-fconstexpr-depth=", "Allow N nested calls in a constant (default 512)", Joined("N", |o, v| limit(&mut o.compile.limits.constexpr_depth, v))),
    Flag("-fconstexpr-steps=", "Allow N steps in a constant (default 33554432)", Joined("N", |o, v| limit(&mut o.compile.limits.constexpr_steps, v))),
    Flag("-fconstexpr-ops-limit=", "", Joined("N", |o, v| limit(&mut o.compile.limits.constexpr_steps, v))),
];

#[rustfmt::skip]
const PREPROCESSOR: &[Flag] = &[
    Flag("-D", "Define a macro", Value("NAME[=BODY]", |o, v| preprocessor::macro_option(o, MacroOption::Define, v))),
    Flag("-U", "Undefine a macro", Value("NAME", |o, v| preprocessor::macro_option(o, MacroOption::Undefine, v))),
    Flag("-include", "Include FILE first", Value("FILE", |o, v| push(&mut o.compile.preprocess.forced_includes, v))),
    Flag("-include-pch", "Start from a precompiled header, or the one in a folder that suits", Separate("FILE", |o, v| set(&mut o.compile.precompiled.included, Place::Path(v.into())))),
    Flag("-fno-validate-pch", "Use it even if it was made with other flags", Switch(|o| o.compile.precompiled.validation = Validation::Language)),
    Flag("-fno-pch-timestamp", "Keep files' times out of a precompiled header", Switch(|o| o.compile.precompiled.omits_times = true)),
    Flag("-fpch-instantiate-templates", "Instantiate what the header uses while precompiling", Switch(|o| o.compile.precompiled.instantiates = true)),
    Flag("-fno-pch-instantiate-templates", "", Switch(|o| o.compile.precompiled.instantiates = false)),
    Flag("-fpch-codegen", "Leave its inline functions to an object made from it", Switch(|o| o.compile.precompiled.shares_code = true)),
    Flag("-fno-pch-codegen", "", Switch(|o| o.compile.precompiled.shares_code = false)),
    Flag("-fpch-debuginfo", "Leave the descriptions of its types to that object", Switch(|o| o.compile.precompiled.shares_types = true)),
    Flag("-fno-pch-debuginfo", "", Switch(|o| o.compile.precompiled.shares_types = false)),
    Flag("--driver-mode=gcc", "", Switch(|_| ())),
    Flag("-fmodule-name=", "Say which module the files belong to", Joined("NAME", |o, v| set(&mut o.compile.preprocess.modules.name, text(v)?))),
    Flag("-fmodule-map-file=", "Read a module map", Joined("FILE", |o, v| push(&mut o.compile.preprocess.modules.maps, v))),
    Flag("-fimplicit-module-maps", "Read each module.modulemap beside or above a file", Switch(|o| o.compile.preprocess.modules.finds_maps = true)),
    Flag("-fno-implicit-module-maps", "", Switch(|o| o.compile.preprocess.modules.finds_maps = false)),
    Flag("-fmodules-decluse", "Refuse the headers of modules that this one does not use", Switch(|o| preprocessor::check_uses(o, Strictness::DeclaredUses))),
    Flag("-fmodules-strict-decluse", "Also those that are in no module", Switch(|o| preprocessor::check_uses(o, Strictness::OnlyModules))),
    Flag("-iquote", "Search DIR for \"headers\"", Value("DIR", |o, v| push(&mut o.folders().quote, v))),
    Flag("-I", "Then DIR, for <headers> too", Value("DIR", |o, v| push(&mut o.folders().user, v))),
    Flag("-isystem", "Then DIR, as a system folder", Value("DIR", |o, v| push(&mut o.folders().system, v))),
    Flag("-idirafter", "Search DIR after the machine's folders", Value("DIR", |o, v| push(&mut o.folders().after, v))),
    Flag("-nostdinc", "Search only the folders given", Switch(|o| o.folders().own_headers = OwnHeaders::Hidden)),
    Flag("-nostdinc++", "Do not search the C++ library's folders", Switch(|o| o.hides_cxx_headers = true)),
    Flag("--sysroot=", "Find the system's headers and libraries under DIR", Joined("DIR", |o, v| folder(&mut o.system.root, v))),
    Flag("--sysroot", "", Separate("DIR", |o, v| folder(&mut o.system.root, v))),
    Flag("--gcc-toolchain=", "Use the libstdc++ and libgcc installed under DIR", Joined("DIR", |o, v| folder(&mut o.system.gcc_toolchain, v))),
    Flag("-ffile-prefix-map=", "", Joined("OLD=NEW", preprocessor::path_prefix)),
    Flag("-fmacro-prefix-map=", "", Joined("OLD=NEW", |o, v| push(&mut o.compile.preprocess.path_prefixes, preprocessor::prefix_pair(v)?))),
    Flag("-fpreprocessed", "", Switch(|o| o.is_preprocessed = true)),
    Flag("--embed-dir=", "Search DIR for #embed", Joined("DIR", |o, v| push(&mut o.compile.preprocess.embed_folders, v))),
];

#[rustfmt::skip]
const DIAGNOSTICS: &[Flag] = &[
    Flag("-w", "Show no warnings", Switch(|o| o.compile.warnings.hides_warnings = true)),
    Flag("-W", "Turn a warning on; also -Wno-NAME, -Werror=NAME, -Wno-error=NAME", Joined("NAME", warning::named)),
    Flag("-Werror", "Make warnings errors", Switch(|o| o.compile.warnings.warnings_are_errors = true)),
    Flag("-Wno-error", "", Switch(|o| o.compile.warnings.warnings_are_errors = false)),
    Flag("-pedantic", "Warn of extensions", Switch(warning::pedantic)),
    Flag("-Wpedantic", "", Switch(warning::pedantic)),
    Flag("-Wno-pedantic", "", Switch(|o| o.compile.warnings.pedantry = Pedantry::Lenient)),
    Flag("-pedantic-errors", "Reject all that the standard forbids", Switch(|o| o.compile.warnings.pedantry = Pedantry::Reject)),
    Flag("-Werror=pedantic", "", Switch(|o| o.compile.warnings.pedantry = Pedantry::Reject)),
    Flag("-ferror-limit=", "Stop after N errors; 0 is no limit (default 20)", Joined("N", warning::error_limit)),
    Flag("-fmax-errors=", "", Joined("N", warning::error_limit)),
    Flag("-fdiagnostics-format=json", "Give the diagnostics as JSON", Switch(|o| o.aside.diagnostic_format = DiagnosticFormat::Json)),
    Flag("-fno-diagnostics-show-caret", "Give each diagnostic as one line, for an editor", Switch(|o| o.aside.diagnostic_format = DiagnosticFormat::Lines)),
    Flag("-fno-caret-diagnostics", "", Switch(|o| o.aside.diagnostic_format = DiagnosticFormat::Lines)),
    Flag("-fdiagnostics-plain-output", "", Switch(|o| o.aside.diagnostic_format = DiagnosticFormat::Lines)),
    Flag("-Wfatal-errors", "", Switch(|o| o.compile.warnings.error_limit = 1)),
];

#[rustfmt::skip]
const CODE: &[Flag] = &[
    Flag("-O", "Optimize: 0 (default), 1 or 2; s and g mean 1, and 3 means 2", Joined("LEVEL", optimizer::level)),
    Flag("-fno-", "Leave out one pass of the optimizer", Joined("PASS", optimizer::disable)),
    Flag("-fno-tree-vectorize", "", Switch(|o| o.optimization.disabled.extend(Pass::named("vectorize")))),
    Flag("-fno-unroll-loops", "", Switch(|o| o.optimization.disabled.extend(Pass::named("unroll")))),
    Flag("-finline", "", Switch(optimizer::allow_inlining)),
    Flag("-flto", "Put IR in objects, and optimize across them when linking", Switch(|o| o.compile.carries_ir = true)),
    Flag("-flto=", "", Joined("MODE", optimizer::at_link_time)),
    Flag("-fno-lto", "", Switch(|o| o.compile.carries_ir = false)),
    Flag("-fwrapv", "Make signed overflow wrap round", Switch(|o| o.compile.lower.overflow = Overflow::Wraps)),
    Flag("-fno-wrapv", "", Switch(|o| o.compile.lower.overflow = Overflow::Undefined)),
    Flag("-fno-strict-overflow", "", Switch(|o| o.compile.lower.overflow = Overflow::Wraps)),
    Flag("-fno-strict-aliasing", "Let any pointer reach an object of any type", Switch(|o| o.compile.lower.aliasing = Aliasing::Any)),
    Flag("-fstrict-aliasing", "", Switch(|o| o.compile.lower.aliasing = Aliasing::Strict)),
    Flag("-fno-omit-frame-pointer", "Keep the frame pointer in optimized code", Switch(|o| o.compile.backend.codegen.frame_pointer = FramePointer::Kept)),
    Flag("-fomit-frame-pointer", "", Switch(|o| o.compile.backend.codegen.frame_pointer = FramePointer::Omitted)),
    Flag("-march=", "Allow the instructions of x86-64-v2, skylake, native, ...", Joined("CPU", optimizer::architecture)),
    Flag("-mtune=", "Choose among allowed instructions as suits CPU", Joined("CPU", optimizer::tuning)),
    Flag("-mcpu=", "", Joined("CPU", optimizer::tuning_by_old_name)),
    Flag("-g", "Describe the program to a debugger, in DWARF", Joined("", debugger::level)),
    Flag("-fstandalone-debug", "With -g, describe each class in every object that uses it", Switch(|o| o.debugger.stands_alone = true)),
    Flag("-fno-standalone-debug", "", Switch(|o| o.debugger.stands_alone = false)),
    Flag("-fno-use-ctor-homing", "With -g, leave only classes with vtables to other objects", Switch(|o| o.debugger.ignores_constructors = true)),
    Flag("-fuse-ctor-homing", "", Switch(|o| o.debugger.ignores_constructors = false)),
    Flag("-fdebug-prefix-map=", "", Joined("OLD=NEW", |o, v| push(&mut o.debugger.path_prefixes, preprocessor::prefix_pair(v)?))),
    Flag("-fPIC", "Make code fit for a shared library", Switch(code::for_library)),
    Flag("-fpic", "", Switch(code::for_library)),
    Flag("-fPIE", "", Switch(code::for_executable)),
    Flag("-fpie", "", Switch(code::for_executable)),
    Flag("-fno-pic", "", Switch(code::for_fixed_address)),
    Flag("-fno-PIC", "", Switch(code::for_fixed_address)),
    Flag("-fno-pie", "", Switch(code::for_fixed_address)),
    Flag("-fno-PIE", "", Switch(code::for_fixed_address)),
    Flag("-fvisibility=", "Make definitions default, hidden or protected", Joined("KIND", code::visibility)),
    Flag("-ffunction-sections", "Give each function a section; also -fdata-sections", Switch(|o| o.compile.backend.own_sections.functions = true)),
    Flag("-fno-function-sections", "", Switch(|o| o.compile.backend.own_sections.functions = false)),
    Flag("-fdata-sections", "", Switch(|o| o.compile.backend.own_sections.data = true)),
    Flag("-fno-data-sections", "", Switch(|o| o.compile.backend.own_sections.data = false)),
    Flag("-fstack-protector", "Stop a program whose buffer overflows; also -strong, -all", Switch(|o| o.compile.lower.protector = Protector::Buffers)),
    Flag("-fstack-protector-strong", "", Switch(|o| o.compile.lower.protector = Protector::Strong)),
    Flag("-fstack-protector-all", "", Switch(|o| o.compile.lower.protector = Protector::All)),
    Flag("-fno-stack-protector", "", Switch(|o| o.compile.lower.protector = Protector::None)),
    Flag("-fstack-clash-protection", "Touch each page of a large frame, so that none is skipped", Switch(|o| o.compile.backend.codegen.hardening.probes_stack = true)),
    Flag("-fno-stack-clash-protection", "", Switch(|o| o.compile.backend.codegen.hardening.probes_stack = false)),
    Flag("-fcf-protection", "Mark where indirect branches may land; also =branch, =return", Joined("", code::control_flow_protection)),
    Flag("-fcommon", "Let the linker merge tentative definitions", Switch(|o| o.compile.lower.tentative = Tentative::Common)),
    Flag("-fno-common", "", Switch(|o| o.compile.lower.tentative = Tentative::Defined)),
    Flag("-masm=", "Write assembly as att (default) or intel", Joined("SYNTAX", code::syntax)),
    Flag("-mrelax-all", "Make every jump long", Switch(|o| o.compile.backend.jumps = Jumps::AlwaysLong)),
    Flag("-mno-relax-all", "", Switch(|o| o.compile.backend.jumps = Jumps::Shortest)),
];

#[rustfmt::skip]
const LINKING: &[Flag] = &[
    Flag("-l", "Link with libNAME.so or libNAME.a", Value("NAME", linker::library)),
    Flag("-L", "Search DIR for libraries", Value("DIR", |o, v| linker::pass(o, [["-L".as_ref(), v].join(OsStr::new(""))]))),
    Flag("-shared", "Make a shared library", Switch(|o| o.link.product = Linked::Library)),
    Flag("-static", "Make a program that needs no shared library", Switch(|o| linker::without_loader(o, Linked::Fixed))),
    Flag("-static-pie", "", Switch(|o| linker::without_loader(o, Linked::Movable))),
    Flag("-no-pie", "Make a program for a fixed address", Switch(|o| linker::place(o, Linked::Fixed))),
    Flag("-pie", "", Switch(|o| linker::place(o, Linked::Movable))),
    Flag("-nostdlib", "Link with no start files and no default libraries", Switch(|o| (o.linker.runtime.lacks_start_files, o.linker.runtime.lacks_libraries) = (true, true))),
    Flag("-nostartfiles", "", Switch(|o| o.linker.runtime.lacks_start_files = true)),
    Flag("-nodefaultlibs", "", Switch(|o| o.linker.runtime.lacks_libraries = true)),
    Flag("-static-libgcc", "", Switch(|o| o.linker.runtime.has_static_libgcc = true)),
    Flag("-static-libstdc++", "", Switch(|o| o.linker.runtime.has_static_libstdcxx = true)),
    Flag("-fuse-ld=", "Link by running ld.NAME, such as bfd, lld or mold", Joined("NAME", linker::other_program)),
    Flag("-Wl,", "Pass options to the linker", Joined("OPTION,...", linker::words)),
    Flag("-Xlinker", "", Separate("OPTION", |o, v| linker::pass(o, [v]))),
    Flag("-u", "", Separate("SYMBOL", |o, v| linker::pass(o, ["-u".as_ref(), v]))),
    Flag("-e", "", Separate("SYMBOL", |o, v| linker::pass(o, ["-e".as_ref(), v]))),
    Flag("-z", "", Separate("KEYWORD", |o, v| linker::pass(o, ["-z".as_ref(), v]))),
    Flag("-T", "", Value("SCRIPT", |o, v| linker::pass(o, ["-T".as_ref(), v]))),
    Flag("-pthread", "Compile and link for POSIX threads", Switch(|o| o.uses_threads = true)),
    Flag("-rdynamic", "Export every symbol to shared libraries", Switch(|o| linker::pass_one(o, "--export-dynamic"))),
    Flag("-s", "Leave the symbol table out", Switch(|o| linker::pass_one(o, "-s"))),
];

#[rustfmt::skip]
const BUILD_TOOLS: &[Flag] = &[
    Flag("-M", "Write a rule for Make that lists the headers, and stop", Switch(|o| aside::only_rules(o, Headers::All))),
    Flag("-MM", "The same without the system's headers", Switch(|o| aside::only_rules(o, Headers::Users))),
    Flag("-MD", "Write that rule to NAME.d, and go on; also -MMD", Switch(|o| o.aside.dependencies.headers = Some(Headers::All))),
    Flag("-MMD", "", Switch(|o| o.aside.dependencies.headers = Some(Headers::Users))),
    Flag("-MF", "Write the rule to FILE", Value("FILE", |o, v| set(&mut o.aside.dependencies.file, v))),
    Flag("-MT", "Name the rule's target; -MQ also quotes it", Value("TARGET", |o, v| push(&mut o.aside.dependencies.written_targets, v))),
    Flag("-MQ", "", Value("TARGET", |o, v| push(&mut o.aside.dependencies.targets, v))),
    Flag("-MP", "Add an empty rule for each header", Switch(|o| o.aside.dependencies.has_rules_for_headers = true)),
    Flag("-MG", "", Switch(|o| o.compile.preprocess.awaits_generated_headers = true)),
    Flag("-H", "List the headers as they are included", Switch(|o| o.compile.lists_headers = true)),
    Flag("-save-temps", "Keep NAME.i, NAME.s and NAME.o", Joined("", aside::temporaries)),
    Flag("-fdump-", "Write a view under GCC's name, such as tree-gimple", Joined("NAME", |o, v| push(&mut o.aside.gcc_dumps, text(v)?))),
    Flag("-ftime-report", "Show what the time is spent on", Switch(|o| o.aside.costs.has_report = true)),
    Flag("-ftime-trace", "Write that to NAME.json, for a trace viewer; also =FILE", Switch(|o| o.aside.costs.trace = Some(PathBuf::new()))),
    Flag("-ftime-trace=", "", Joined("FILE", |o, v| set(&mut o.aside.costs.trace, v))),
    Flag("-ftime-trace-granularity=", "Leave out work of less than N microseconds (default 500)", Joined("N", |o, v| limit(o.aside.costs.granularity.insert(0), v))),
    Flag("-fproc-stat-report", "Show the time and the memory used; =FILE adds them to FILE", Switch(|o| o.aside.costs.statistics = Some(PathBuf::new()))),
    Flag("-fproc-stat-report=", "", Joined("FILE", |o, v| set(&mut o.aside.costs.statistics, v))),
    Flag("-v", "Show the folders searched and the steps taken", Switch(|o| o.aside.verbosity = o.aside.verbosity.max(Verbosity::Verbose))),
    Flag("--verbose", "", Switch(|o| o.aside.verbosity = o.aside.verbosity.max(Verbosity::Verbose))),
    Flag("-###", "Show them, and take none", Switch(|o| o.aside.verbosity = Verbosity::DryRun)),
    Flag("-dumpversion", "", Switch(|o| aside::answer(o, "12"))),
    Flag("-dumpfullversion", "", Switch(|o| aside::answer(o, "12.2.0"))),
    Flag("-dumpmachine", "", Switch(|o| aside::answer(o, TARGET))),
    Flag("-print-multiarch", "", Switch(|o| aside::answer(o, TARGET))),
    Flag("-print-multi-directory", "", Switch(|o| aside::answer(o, "."))),
    Flag("-print-multi-os-directory", "", Switch(|o| aside::answer(o, "../lib"))),
    Flag("-print-multi-lib", "", Switch(|o| aside::answer(o, ".;"))),
    Flag("-print-file-name=", "Print the path of a library's file", Joined("NAME", |o, v| aside::ask(o, Query::File(v.into())))),
    Flag("-print-libgcc-file-name", "", Switch(|o| o.aside.query = Some(Query::File("libgcc.a".into())))),
    Flag("-print-prog-name=", "", Joined("NAME", |o, v| aside::ask(o, Query::Program(v.into())))),
    Flag("-print-search-dirs", "", Switch(|o| o.aside.query = Some(Query::SearchFolders))),
    Flag("-print-sysroot", "", Switch(|o| o.aside.query = Some(Query::Root))),

    Flag("-Wp,", "", Joined("FLAG,...", aside::preprocessor_words)),
    Flag("-Xpreprocessor", "", Separate("FLAG", |o, v| push(&mut o.preprocessor_words, v))),
    Flag("-Wa,", "", Joined("OPTION,...", |o, v| between_commas(v).try_for_each(|word| code::assembler_word(o, &word)))),
    Flag("-Xassembler", "", Separate("OPTION", code::assembler_word)),
    Flag("--target=", "", Joined("TRIPLE", code::target)),
    Flag("-target", "", Separate("TRIPLE", code::target)),
    Flag("--param", "", Separate("NAME=VALUE", |_, _| Ok(()))),
];

/// These ask for what rcc does anyway, or allow or tune optimizations that it does not make. `-Xclang FLAG` is `FLAG`.
const IGNORED: &str = "
    -Xclang -emit-pch -fno-modules -pipe -m64 -mfpmath=sse -msse -msse2 -mmmx -mcmodel=small -mred-zone --param=*
    -fno-trapv -fstrict-overflow
    -fdelete-null-pointer-checks -fno-delete-null-pointer-checks
    -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer
    -finline-* -fno-inline-* -fno-early-inlining -funroll-* -fno-unroll-all-loops -fpeel-loops -ftracer
    -ftree-* -fno-tree-* -fipa-* -fno-ipa-* -fgcse* -fno-gcse* -fschedule-* -fno-schedule-* -falign-* -fno-align-*
    -foptimize-* -fno-optimize-* -fexpensive-optimizations -fmodulo-sched -fjump-tables -ffat-lto-objects -fno-fat-lto-objects -flto-partition=* -fuse-linker-plugin
    -ffast-math -fno-fast-math -fmath-errno -fno-math-errno -ftrapping-math -fno-trapping-math -ffinite-math-only
    -fno-rounding-math -fsigned-zeros -fno-signed-zeros -funsafe-math-optimizations -fassociative-math -freciprocal-math
    -fvectorize -fslp-vectorize -fno-slp-vectorize -fdevirtualize* -fno-devirtualize* -fgraphite* -floop-*
    -fstrict-enums -fno-strict-enums -fno-lifetime-dse -flifetime-dse* -fconserve-stack -fmerge-all-constants
    -mtls-dialect=* -mno-avx* -mno-sse3 -mno-ssse3 -mno-sse4* -mno-fma -faddrsig -fno-addrsig -fno-gnu-unique
    -fno-openmp -fno-profile-arcs -fno-short-wchar -fno-ms-extensions -fno-char8_t -fimplicit-templates -fno-sanitize-*
    -fshow-column -ftabstop=* -fansi-escape-codes -fconstexpr-backtrace-limit=* -fmacro-backtrace-limit=*
    -ftrack-macro-expansion* -no-canonical-prefixes -fno-canonical-system-headers -fno-record-gcc-switches
    -fdebug-types-section -fno-debug-types-section -feliminate-unused-debug-types
    -ffp-contract=* -fexcess-precision=* -ffloat-store -fmerge-constants
    -fno-stack-check -fno-sanitize=*
    -fasynchronous-unwind-tables -fno-asynchronous-unwind-tables -funwind-tables -fno-unwind-tables
    -fplt -fno-plt -fno-semantic-interposition
    -fno-short-enums -fsigned-bitfields -fdollars-in-identifiers -fpermissive -fident -fno-ident -fverbose-asm
    -fwide-exec-charset=UTF-32LE -fdiagnostics-* -fno-diagnostics-* -fcolor-diagnostics
    -fno-color-diagnostics -fdiagnostics-format=text -fmessage-length=*
    -Qunused-arguments -shared-libgcc -stdlib=libstdc++ -fthreadsafe-statics -fno-threadsafe-statics
    -felide-constructors -fuse-cxa-atexit -fvisibility-inlines-hidden -ftemplate-backtrace-limit=* -fconstexpr-loop-limit=*
    -frandom-seed=* -fsemantic-interposition -fpch-preprocess -fworking-directory -fno-working-directory
    -gz -gz=* -gcolumn-info -gno-* -grecord-* -gstrict-dwarf -gpubnames -gdwarf32 -fvar-tracking* -fno-var-tracking*";

const LACKING: &str = "
    -r -B* -isysroot* -specs=* -print-* -ftime-* -C -CC -dD -dN -dI -dU -imacros* -undef -I-
    -trigraphs -traditional* -emit-llvm -fwide-exec-charset=* -fsanitize* -fstack-protector-explicit -fstack-check*
    -ftrapv -fnon-call-exceptions -fopenmp*
    -fshort-enums -fshort-wchar -fpack-struct* -funsigned-bitfields -fms-extensions -fplan9-extensions -fno-asm
    -frounding-math -fsignaling-nans -finstrument-functions -fprofile-* -ftest-coverage --coverage -p -pg
    -fdiagnostics-format=* -gsplit-dwarf -m* -stdlib=* -fno-elide-constructors -fno-operator-names -fno-access-control
    -fstrict-flex-arrays* -ftrivial-auto-var-init=* -fhardened -fzero-call-used-regs=* -ftls-model=* -fno-jump-tables
    -fsized-deallocation -fno-sized-deallocation -faligned-new* -fno-gnu-keywords -fcheck-new -fext-numeric-literals
    -fno-zero-initialized-in-bss -fstack-usage -fwhole-program -fanalyzer -frecord-gcc-switches -fdirectives-only -nostdlib++
    -fno-eliminate-unused-debug-types -fbracket-depth=*
    -fconcepts* -fcoroutines -fmodules* -fmodule-file=* -fprebuilt-module-path=* --precompile --driver-mode=* -fchar8_t";
