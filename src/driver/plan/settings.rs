//! What each stage is told, once all the flags have been read and can be weighed together.

use rcc_dialect::{InlineRules, Standard};
use rcc_emit::Hardening;
use rcc_ir::{CodeModel, Protector};
use rcc_link::Product as Linked;
use rcc_preprocess::{MacroOption, OwnHeaders, PicLevel};

use crate::driver::dump::Dump;
use crate::driver::options::Options;
use crate::error::Result;
use crate::pipeline;

pub fn compile_options(options: &Options, dump: Option<&Dump>) -> Result<pipeline::Options> {
    let mut compile = options.compile.clone();
    let by_standard = if compile.dialect.predates(Standard::C99) { InlineRules::Gnu89 } else { InlineRules::C99 };
    compile.dialect.inline_rules = options.inline_rules.unwrap_or(by_standard);
    if compile.preprocess.folders.own_headers == OwnHeaders::Searched {
        compile.preprocess.folders.standard = options.system.header_folders();
        if !options.hides_cxx_headers && options.source_files().any(|(_, language)| language.is_cxx()) {
            compile.preprocess.folders.cxx_library = options.system.cxx_header_folders();
        }
    }
    compile.backend.codegen.registers = options.own.registers.map(usize::from);
    compile.shortest_event = options.aside.costs.shortest_event();
    compile.debug = options.debugger.options()?;
    options.optimization.apply(options.own.passes.as_deref(), &mut compile)?;
    compile.lower.syntax = compile.backend.syntax;
    // Code that goes straight into a library can only be meant for one.
    if options.link.product == Linked::Library {
        (compile.preprocess.pic, compile.lower.code_model) = (PicLevel::Library, CodeModel::Shared);
    }
    compile.preprocess.macros.splice(..0, announcements(options).map(|text| MacroOption::Define(text.into())));
    if let Some(dump) = dump {
        (compile.request, compile.followed) = (dump.request.clone(), dump.places.clone());
    }
    Ok(compile)
}

/// The macros by which GCC tells a program of its flags.
fn announcements(options: &Options) -> impl Iterator<Item = &'static str> {
    let protector = match options.compile.lower.protector {
        Protector::None => None,
        Protector::Buffers => Some("__SSP__=1"),
        Protector::All => Some("__SSP_ALL__=2"),
        Protector::Strong => Some("__SSP_STRONG__=3"),
    };
    let Hardening { tracks_branches, allows_shadow_stack, .. } = options.compile.backend.codegen.hardening;
    let control_flow = match (tracks_branches, allows_shadow_stack) {
        (false, false) => None,
        (true, false) => Some("__CET__=1"),
        (false, true) => Some("__CET__=2"),
        (true, true) => Some("__CET__=3"),
    };
    [protector, control_flow, options.uses_threads.then_some("_REENTRANT")].into_iter().flatten()
}
