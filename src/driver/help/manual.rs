//! The man page.

use roff::{Inline, Roff, bold, italic, roman};

use super::{COMMANDS, Usage, about, synopsis, tutor, usage};
use crate::driver::query::NAME;
use crate::views;

const DESCRIPTION: &str = "rcc compiles C and C++ to programs for x86-64 Linux, with its own preprocessor, optimizer, \
    assembler and linker. It takes the flags of GCC and Clang, and refuses by name those that it lacks. A file's suffix \
    gives its language. Each phase of translation can print a view of what it did, and why.";

const ENVIRONMENT: [(&str, &str); 3] = [
    ("NO_COLOR", "If it is set, messages and views have no colour"),
    ("SOURCE_DATE_EPOCH", "Fixes __DATE__ and __TIME__, in seconds since 1970"),
    ("VISUAL, EDITOR", "The editor that the explorer opens"),
];

const STATUS: [(&str, &str); 3] = [
    ("0", "All went well. Once rcc run has started the program, the status is the program's"),
    ("1", "There is an error in the input or the command line"),
    ("70", "There is a bug in rcc"),
];

pub fn page() -> String {
    let mut page = Roff::new();
    page.control("TH", ["RCC", "1", "\"\"", NAME]);
    page.control("SH", ["NAME"]).text([roman(format!("rcc - {}", env!("CARGO_PKG_DESCRIPTION")))]);
    terms(&mut page, "SYNOPSIS", COMMANDS.map(|(name, operands, purpose)| (synopsis(name, operands), purpose)));
    page.control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]);
    page.control("SH", ["OPTIONS"]);
    for (heading, flags) in usage::sections() {
        page.control("SS", [heading]);
        flags.into_iter().for_each(|it| flag(&mut page, it));
    }
    terms(
        &mut page,
        "VIEWS",
        views::all().map(|view| (view.name, format!("{}: {}", view.stage.title(), view.summary))),
    );

    let tutor = tutor();
    let usage = |command: &clap::Command| {
        let operands = command.get_positionals().map(|operand| operand.get_id().as_str().to_uppercase());
        [format!("rcc tutor {}", command.get_name())].into_iter().chain(operands).collect::<Vec<_>>().join(" ")
    };
    terms(&mut page, "THE TUTOR", tutor.get_subcommands().map(|command| (usage(command), about(command))));
    [&tutor].into_iter().chain(tutor.get_subcommands()).flat_map(Usage::of_command).for_each(|it| flag(&mut page, it));

    terms(&mut page, "ENVIRONMENT", ENVIRONMENT);
    terms(&mut page, "EXIT STATUS", STATUS);
    page.render()
}

/// A section that is a list of terms and their meanings.
fn terms(page: &mut Roff, heading: &str, list: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) {
    page.control("SH", [heading]);
    list.into_iter().for_each(|(term, meaning)| entry(page, vec![bold(term)], meaning.into()));
}

fn flag(page: &mut Roff, flag: Usage) {
    if !flag.help.is_empty() {
        entry(page, vec![bold(flag.spelling()), italic(flag.value)], flag.help);
    }
}

fn entry(page: &mut Roff, term: Vec<Inline>, meaning: String) {
    page.control("TP", []).text(term).text([roman(meaning)]);
}
