//! The *preamble*: a file's leading `#include <...>` lines, precompiled in memory. They cost most of a small program's
//! time, and seldom change from one of the explorer's builds to the next.

use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use rcc_dialect::Language;
use rcc_preprocess::{Boundary, Form};
use rcc_view::{Folding, Stage};

use crate::error::Result;
use crate::pipeline::{self, Compiled, Goal, Options, Role, Source};
use crate::precompiled::{self, Place};

#[derive(Clone, Debug, Default)]
pub struct Preamble(Arc<Mutex<Option<Bytes>>>);

impl Preamble {
    /// As [`pipeline::compile`], with the same result.
    pub fn compile(&self, sources: Vec<Source>, goal: Goal, options: &Options) -> Result<Vec<Compiled>> {
        if let [source] = &sources[..]
            && can_serve(source, goal, options)
        {
            let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(compiled) = attempt(kept.clone(), source, goal, options)? {
                return Ok(compiled);
            }
            *kept = make(source, options)?;
            if let Some(compiled) = attempt(kept.clone(), source, goal, options)? {
                return Ok(compiled);
            }
        }
        pipeline::compile(sources, goal, options)
    }
}

/// C's headers are read as fast as a preamble. A view that records the front end at work would miss what one skips.
fn can_serve(source: &Source, goal: Goal, Options { request, precompiled, preprocess, .. }: &Options) -> bool {
    let is_of_result = |view: &&rcc_view::ViewInfo| view.stage >= Stage::Backend || **view == rcc_tree::view::AST;
    (source.language, source.form, &source.role) == (Language::Cxx, Form::Source, &Role::Unit)
        && (precompiled.included.is_none() && preprocess.forced_includes.is_empty())
        && (goal.reaches(Stage::Compile)
            && request.folding == Folding::Folded
            && request.views.iter().all(is_of_result))
}

/// One that has anything to say is not kept, as the next build would not say it again.
fn make(source: &Source, options: &Options) -> Result<Option<Bytes>> {
    let prefix = Source { role: Role::Prefix(Boundary::LeadingIncludes), ..source.clone() };
    let made = pipeline::compile(vec![prefix], Goal::Object, options)?.pop();
    Ok(made.filter(|it| it.unit.diagnostics.shown().is_empty()).and_then(|it| it.output).map(Bytes::from))
}

/// `None` if there is no preamble, or it no longer suits.
fn attempt(preamble: Option<Bytes>, source: &Source, goal: Goal, options: &Options) -> Result<Option<Vec<Compiled>>> {
    let Some(bytes) = preamble else { return Ok(None) };
    let (included, boundary) = (Some(Place::Memory(bytes)), Some(Boundary::LeadingIncludes));
    let options =
        Options { precompiled: precompiled::Options { included, boundary, ..Default::default() }, ..options.clone() };
    let compiled = pipeline::compile(vec![source.clone()], goal, &options)?;
    Ok(Some(compiled).filter(|compiled| !compiled.iter().any(|it| precompiled::is_refused(&it.unit))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_kept_until_the_leading_lines_change() {
        let (folder, preamble, mut options) = (tempfile::tempdir().unwrap(), Preamble::default(), Options::default());
        std::fs::write(folder.path().join("one"), "inline int number() { return 1; }").unwrap();
        std::fs::write(folder.path().join("two"), "inline int number() { return 2; }").unwrap();
        options.preprocess.folders.system.push(folder.path().into());
        let build = |header: &str, function: &str| {
            let text =
                format!("/* A remark. */\n#include <{header}>\nint {function}() {{ return number() + __LINE__; }}");
            let sources = vec![Source { language: Language::Cxx, ..Source::text("a.cpp", &text) }];
            let with = preamble.compile(sources.clone(), Goal::Object, &options).unwrap().remove(0);
            assert!(with.output.is_some() && with.unit.main_file != with.unit.sources.files().ids().next());
            assert!(with.output == pipeline::compile(sources, Goal::Object, &options).unwrap()[0].output);
            preamble.0.lock().unwrap().clone().unwrap()
        };
        let first = build("one", "f");
        assert_eq!(first.as_ptr(), build("one", "g").as_ptr());
        assert_ne!(first.as_ptr(), build("two", "g").as_ptr());
    }
}
