//! The `rcc` command, as users run it.

mod assembler;
mod build_tools;
mod cxx;
mod debugging;
mod diagnostics;
mod dumps;
mod flags;
mod folder;
mod hardening;
mod insight;
mod installation;
mod library;
mod limits;
mod linking;
mod mistakes;
mod mutation;
mod optimizer;
mod outputs;
mod overloads;
mod pictures;
mod precompiled;
mod snapshots;
mod templates;
#[cfg(feature = "tutor")]
mod tutor;
mod wording;
