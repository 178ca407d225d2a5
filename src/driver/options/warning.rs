//! The `-W` flags. Build files are full of other compilers' warnings, so an unknown name is an error only
//! where warnings are: that is how build systems find out which flags a compiler has.

use std::ffi::OsStr;

use rcc_diagnostics::{Pedantry, Policy, Setting, warning_names};

use super::{Options, limit, push, text};
use crate::error::{Error, Result};

pub fn named(options: &mut Options, rest: &OsStr) -> Result<()> {
    let rest = text(rest)?;
    let prefixes = [
        ("no-error=", Setting::NeverError),
        ("error=", Setting::Error),
        ("error-", Setting::Error),
        ("no-", Setting::Off),
    ];
    let prefixed = prefixes.into_iter().find_map(|(prefix, setting)| Some((rest.strip_prefix(prefix)?, setting)));
    let (name, setting) = prefixed.unwrap_or((rest, Setting::On));
    push(&mut options.compile.warnings.settings, (name.to_string(), setting))
}

/// As with GCC, to turn off a warning that does not exist is no mistake.
pub fn unknown(policy: &Policy) -> Result<Vec<Error>> {
    let is_silenced = |(name, setting): &(String, _)| name == "unknown-warning-option" && *setting == Setting::Off;
    if policy.hides_warnings || policy.settings.iter().any(is_silenced) {
        return Ok(Vec::new());
    }
    let known = || warning_names().chain(include_str!("gcc-warnings.txt").split_ascii_whitespace());
    let wanted = policy.settings.iter().filter(|(_, setting)| matches!(setting, Setting::On | Setting::Error));
    // A name may be followed by a level, and `-W` alone is `-Wextra`.
    let names = wanted.filter_map(|(name, setting)| Some((name.split('=').next()?, *setting)));
    let unknown = names.filter(|&(name, _)| !name.is_empty() && known().all(|known| known != name));
    let is_spared = policy.settings.contains(&("unknown-warning-option".into(), Setting::NeverError));
    let remark = |name| {
        let flags: Vec<_> = known().map(|known| format!("-W{known}")).collect();
        Error::new(format!("unknown warning option `-W{name}`"))
            .suggest(&format!("-W{name}"), flags.iter().map(String::as_str))
    };
    let is_fatal = |setting| !is_spared && (policy.warnings_are_errors || setting == Setting::Error);
    unknown.map(|(name, setting)| if is_fatal(setting) { Err(remark(name)) } else { Ok(remark(name)) }).collect()
}

pub fn pedantic(options: &mut Options) {
    if options.compile.warnings.pedantry == Pedantry::Lenient {
        options.compile.warnings.pedantry = Pedantry::Warn;
    }
}

pub fn error_limit(options: &mut Options, count: &OsStr) -> Result<()> {
    limit(&mut options.compile.warnings.error_limit, count)
}
