//! The arguments that a command is given in vain.

use rcc_link::Loader;
use rcc_view::Stage;

use super::options::{Argument, Options, Product};
use crate::error::Error;

/// The command goes no further than `last_stage`.
pub fn warnings(options: &Options, last_stage: Stage) -> Vec<Error> {
    if options.compile.warnings.hides_warnings {
        return Vec::new();
    }
    let warning = |word: &str, reason| Error::new(format!("`{word}` is unused: {reason}"));
    let for_linker = if last_stage == Stage::Link { Vec::new() } else { for_linker(options) };
    let for_linker = for_linker.iter().map(|word| warning(word, "it is for the linker, and nothing is linked"));
    let rule = &options.aside.dependencies;
    let for_rule = [
        ("-MF", rule.file.is_some()),
        ("-MT", !rule.written_targets.is_empty()),
        ("-MQ", !rule.targets.is_empty()),
        ("-MP", rule.has_rules_for_headers),
    ];
    let for_rule = for_rule.into_iter().filter(|&(_, is_given)| is_given && rule.headers.is_none());
    for_linker.chain(for_rule.map(|(flag, _)| warning(flag, "no `-M` or `-MD` asks for a rule"))).collect()
}

fn for_linker(options: &Options) -> Vec<String> {
    // A dump of the early stages is given the command that builds the program.
    let has_stop = options.product != Product::Executable;
    let words = options.arguments.iter().filter_map(|argument| match argument {
        Argument::LinkerFile(path) => Some(path.display().to_string()),
        Argument::Library(name) if has_stop => Some(format!("-l{}", name.display())),
        Argument::LinkerWord(word) => Some(word.display().to_string()).filter(|word| has_stop && word.starts_with('-')),
        _ => None,
    });
    let is_static = has_stop && options.link.loader == Loader::None;
    words.chain(is_static.then(|| "-static".into())).collect()
}
