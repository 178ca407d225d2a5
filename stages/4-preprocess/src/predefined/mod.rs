//! The macros that are defined before the first line, written as the `#define`s that phase 4 then reads.
//!
//! They are those of GCC 12 on x86-64 Linux, because the system's headers ask for them. Each is a promise, so those
//! for SIMD, decimal floating types and `_Float16` are left out.

mod cxx;
mod floating;
mod integer;

use std::fmt::{Arguments, Write as _};

use rcc_dialect::{CharSign, Dialect, InlineRules};

use crate::{Environment, Form, MacroOption, Options, PicLevel};

/// Text that is being written.
struct Definitions(String);

impl Definitions {
    /// Takes a name, a space and a body.
    fn add(&mut self, definition: Arguments<'_>) {
        _ = writeln!(self.0, "#define {definition}");
    }

    /// Adds each definition whose condition holds.
    fn add_chosen(&mut self, switches: &[(&str, bool)]) {
        for (definition, _) in switches.iter().filter(|&&(_, is_on)| is_on) {
            self.add(format_args!("{definition}"));
        }
    }
}

pub fn definitions(options: &Options, dialect: Dialect) -> String {
    let mut out = Definitions(String::with_capacity(16 << 10));
    out.0.push_str(include_str!("fixed.h"));
    out.add(format_args!("__VERSION__ \"12.2.0 (rcc {})\"", env!("CARGO_PKG_VERSION")));
    out.add(format_args!("__STDC_HOSTED__ {}", u8::from(options.environment == Environment::Hosted)));
    if let Some(version) = dialect.standard.version().filter(|_| options.form != Form::Assembly) {
        out.add(format_args!("{} {version}L", if dialect.is_cxx() { "__cplusplus" } else { "__STDC_VERSION__" }));
    }
    if dialect.is_cxx() {
        cxx::define(&mut out, dialect);
    }
    let switches = [
        ("__ASSEMBLER__ 1", options.form == Form::Assembly),
        ("__STRICT_ANSI__ 1", !dialect.is_gnu()),
        ("linux 1", dialect.is_gnu()),
        ("unix 1", dialect.is_gnu()),
        ("__STDC_UTF_16__ 1", dialect.has_unicode_literals()),
        ("__STDC_UTF_32__ 1", dialect.has_unicode_literals()),
        ("__CHAR_UNSIGNED__ 1", dialect.char_sign == CharSign::Unsigned),
        ("__GNUC_GNU_INLINE__ 1", dialect.inline_rules == InlineRules::Gnu89),
        ("__GNUC_STDC_INLINE__ 1", dialect.inline_rules == InlineRules::C99),
        ("__EXCEPTIONS 1", dialect.has_exceptions()),
        ("__PIC__ 2", options.pic != PicLevel::None),
        ("__pic__ 2", options.pic != PicLevel::None),
        ("__PIE__ 2", options.pic == PicLevel::Executable),
        ("__pie__ 2", options.pic == PicLevel::Executable),
    ];
    out.add_chosen(&switches);
    integer::define(&mut out);
    floating::define(&mut out, dialect);
    out.0
}

/// `-D` and `-U` as directives. As in GCC, a definition ends at a newline.
pub fn command_line(macros: &[MacroOption]) -> String {
    let first_line = |text: &'_ String| text.lines().next().unwrap_or_default().to_owned();
    let directives = macros.iter().map(|option| match option {
        MacroOption::Undefine(name) => format!("#undef {}", first_line(name)),
        MacroOption::Define(text) if text.contains('=') => {
            format!("#define {}", first_line(text).replacen('=', " ", 1))
        }
        MacroOption::Define(name) => format!("#define {} 1", first_line(name)),
    });
    // The comment keeps a final backslash from splicing two options together.
    directives
        .map(|directive| if directive.trim_end().ends_with('\\') { directive + "/**/\n" } else { directive + "\n" })
        .collect()
}
