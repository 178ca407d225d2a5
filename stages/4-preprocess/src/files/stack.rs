//! The open files: the main one, the prelude that is read before it, and the headers inside them.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcc_charset::Trigraphs;
use rcc_dialect::{Dialect, Standard};
use rcc_lex::Lexer;
use rcc_source::{FileId, Name, Pos};
use rcc_unit::{Started, Unit};
use serde::{Deserialize, Serialize};

use super::cache::{Identity, Reading};
use super::dependencies::{Dependencies, Presence};
use super::search::{FolderKind, Place, SearchPath};
use super::{Attempt, FileCache, Header, Source, Start};
use crate::modules::Layering;
use crate::{Form, Options};

/// Why a header need not be read again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum SkipRule {
    /// `#pragma once`
    Once,
    /// All of it is inside `#ifndef` of this macro.
    Guard(Name),
}

pub type SkipRules = BTreeMap<Identity, SkipRule>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Main,
    /// Definitions that rcc writes, from its tables or from the command line.
    Prelude,
    Header,
}

#[derive(Debug)]
pub struct OpenFile {
    pub id: FileId,
    pub source: Arc<Source>,
    /// Where `#include_next` starts.
    pub next: Start,
    /// An include guard can only start here.
    pub first_token: Pos,
    /// How many conditionals were open before this file.
    pub outer_conditionals: usize,
    pub(super) path: PathBuf,
    pub(super) role: Role,
    /// The lexer of the file before, which waits for this one to end.
    pub(super) outer: Lexer,
    pub(super) started: Option<Started>,
}

impl OpenFile {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

#[derive(Debug)]
pub struct Files {
    pub(super) search: SearchPath,
    pub embed_folders: Vec<PathBuf>,
    awaits_generated_headers: bool,
    path_prefixes: Vec<(String, String)>,
    pub(super) open: Vec<OpenFile>,
    /// The headers that follow the command line's definitions.
    pub(super) forced: VecDeque<Header>,
    pub(super) layering: Option<Box<Layering>>,
    pub dependencies: Dependencies,
}

impl Files {
    pub fn new(options: &Options, cache: Arc<FileCache>, dialect: Dialect) -> Self {
        let is_old = dialect.predates(Standard::C23) || dialect.predates(Standard::Cxx17);
        let has_trigraphs = is_old && !dialect.is_gnu() && options.form == Form::Source;
        let trigraphs = if has_trigraphs { Trigraphs::Replaced } else { Trigraphs::Kept };
        Files {
            search: SearchPath::new(
                options,
                dialect.language(),
                cache,
                Reading { charset: options.charset, trigraphs },
            ),
            embed_folders: options.embed_folders.clone(),
            awaits_generated_headers: options.awaits_generated_headers,
            path_prefixes: options.path_prefixes.clone(),
            open: Vec::new(),
            forced: VecDeque::new(),
            layering: None,
            dependencies: Dependencies::new(options.purpose),
        }
    }

    /// There is one whenever a token or a directive is being read.
    pub fn current(&self) -> &OpenFile {
        &self.open[self.include_level()]
    }

    /// 0 in the main file.
    pub fn include_level(&self) -> usize {
        self.open.len() - 1
    }

    /// How many of the open files are headers.
    pub fn header_depth(&self) -> usize {
        self.open.iter().filter(|file| file.role == Role::Header).count()
    }

    pub fn main_file(&self) -> Option<FileId> {
        self.open.first().map(|file| file.id)
    }

    /// The folder of the file that is being read.
    pub fn folder(&self) -> &Path {
        self.current().folder()
    }

    pub fn note_missing(&mut self, header: &Header, unit: &mut Unit) {
        if self.awaits_generated_headers {
            self.dependencies.note_awaited(&header.name);
        } else {
            unit.report(self.missing(header, unit.dialect));
        }
    }

    /// A file's name as the program is to see it.
    pub fn public_name(&self, name: &str) -> String {
        crate::public_name(name, &self.path_prefixes).into_owned()
    }

    pub(super) fn places(&self, header: &Header, start: Start) -> impl Iterator<Item = Place<'_>> {
        self.search.places(header, self.folder(), start)
    }

    /// Tries each folder in turn, and tells `watch` of each attempt.
    pub fn find(&mut self, header: &Header, start: Start, mut watch: impl FnMut(&Attempt)) -> Option<Attempt> {
        let places = self.search.places(header, self.open[self.open.len() - 1].folder(), start);
        places.map(|place| self.search.attempt(place, &header.name)).find(|attempt| {
            watch(attempt);
            if attempt.kind != FolderKind::Own {
                self.dependencies.note_probe(&attempt.path, attempt.presence());
            }
            attempt.presence() == Presence::Present
        })
    }

    pub fn finds(&mut self, header: &Header, start: Start) -> bool {
        self.find(header, start, |_| {}).is_some()
    }
}
