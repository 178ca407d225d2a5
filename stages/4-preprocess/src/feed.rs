//! How tokens get from the preprocessor to the later phases: one by one, or in batches from another thread.
//!
//! Nothing that the parser learns can change what the preprocessor does, so with a processor to spare it runs ahead. It
//! then works on a copy of the unit, and each batch brings what it has added there. The unit hears of a diagnostic just
//! before the token that led to it, as it would have anyway, so the messages are the same either way.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{mem, vec};

use rcc_diagnostics::Diagnostic;
use rcc_lex::{PpKind, PpToken};
use rcc_source::{Additions, Extent, Name, Span, Table};
use rcc_unit::Unit;
use rcc_view::View;

use crate::{FileRead, Preprocessor};

/// In tokens. The parser waits for the first batch, and each one may cost a system call.
const BATCH: usize = 1024;
/// How many batches may wait.
const LEAD: usize = 32;

pub enum Feed {
    Direct(Box<Preprocessor>),
    Ahead(Box<Consumer>),
}

/// The preprocessor, ready to move to another thread.
pub struct Producer {
    preprocessor: Preprocessor,
    unit: Unit,
    batches: SyncSender<Batch>,
    /// How much of each has been sent.
    names: usize,
    sources: Extent,
    files: usize,
}

pub struct Consumer {
    batches: Receiver<Batch>,
    /// The rest of the current batch.
    tokens: vec::IntoIter<PpToken>,
    /// The unit's name for each of the producer's. They differ because the checker makes names too.
    names: Table<Name, Name>,
    files: Vec<FileRead>,
    /// Where the input has ended, once it has.
    end: Option<Span>,
}

#[derive(Default)]
struct Batch {
    /// The new names, end to end, and the length of each.
    spellings: (String, Vec<usize>),
    sources: Additions,
    files: Vec<FileRead>,
    /// They come before the first token.
    diagnostics: Vec<Diagnostic>,
    tokens: Vec<PpToken>,
}

impl From<Preprocessor> for Feed {
    fn from(preprocessor: Preprocessor) -> Self {
        Feed::Direct(Box::new(preprocessor))
    }
}

impl Feed {
    /// The feed waits until some thread runs the producer. It gives no views.
    pub fn ahead(preprocessor: Preprocessor, unit: &Unit) -> (Feed, Producer) {
        let (sender, batches) = mpsc::sync_channel(LEAD);
        let names = (0..unit.names.count()).map(Name::at).collect::<Vec<_>>().into();
        let consumer = Consumer { batches, tokens: Vec::new().into_iter(), names, files: Vec::new(), end: None };
        let (names, sources) = (unit.names.count(), unit.sources.extent());
        let producer = Producer { preprocessor, unit: unit.relay(), batches: sender, names, sources, files: 0 };
        (Feed::Ahead(Box::new(consumer)), producer)
    }

    /// As [`Preprocessor::next`].
    #[inline(always)]
    pub fn next(&mut self, unit: &mut Unit) -> PpToken {
        match self {
            Feed::Direct(preprocessor) => preprocessor.next(unit),
            Feed::Ahead(consumer) => consumer.next(unit),
        }
    }

    pub fn files_read(&self) -> &[FileRead] {
        match self {
            Feed::Direct(preprocessor) => preprocessor.files_read(),
            Feed::Ahead(consumer) => &consumer.files,
        }
    }

    pub fn finish(self, unit: &Unit) -> Vec<View> {
        match self {
            Feed::Direct(preprocessor) => preprocessor.finish(unit),
            Feed::Ahead(_) => Vec::new(),
        }
    }
}

impl Producer {
    /// Goes on to the end of the input, or until the feed is dropped.
    pub fn run(mut self) {
        let mut batch = Batch::default();
        loop {
            let token = self.preprocessor.next(&mut self.unit);
            if batch.tokens.len() == BATCH || !self.unit.diagnostics.shown().is_empty() {
                let diagnostics = self.unit.diagnostics.take_shown();
                let next = Batch { diagnostics, tokens: Vec::with_capacity(BATCH), ..Batch::default() };
                if !self.send(mem::replace(&mut batch, next)) {
                    return;
                }
            }
            batch.tokens.push(token);
            if token.is_end() {
                self.send(batch);
                return;
            }
        }
    }

    /// Says whether anyone still listens.
    fn send(&mut self, mut batch: Batch) -> bool {
        let (Unit { names, sources, .. }, files) = (&self.unit, self.preprocessor.files_read());
        let spellings = (self.names..names.count()).map(|index| &names[Name::at(index)]);
        batch.spellings = spellings.map(|text| (text, text.len())).unzip();
        batch.sources = sources.added_since(self.sources);
        batch.files = files[self.files..].to_vec();
        (self.names, self.sources, self.files) = (names.count(), sources.extent(), files.len());
        self.batches.send(batch).is_ok()
    }
}

impl Consumer {
    #[inline(always)]
    fn next(&mut self, unit: &mut Unit) -> PpToken {
        match self.tokens.next() {
            Some(token) if !unit.diagnostics.has_stopped() => PpToken { spelling: self.names[token.spelling], ..token },
            _ => self.next_after_batch(unit),
        }
    }

    #[inline(never)]
    fn next_after_batch(&mut self, unit: &mut Unit) -> PpToken {
        while self.end.is_none() && !unit.diagnostics.has_stopped() {
            self.receive(unit);
            if self.tokens.len() > 0 {
                return self.next(unit);
            }
        }
        PpToken::unspelled(PpKind::End, self.end.unwrap_or(Span::NONE))
    }

    fn receive(&mut self, unit: &mut Unit) {
        let Batch { spellings: (text, lengths), sources, files, diagnostics, tokens } =
            self.batches.recv().expect("the producer ends with `End`");
        lengths.into_iter().fold(text.as_str(), |text, length| {
            self.names.push(unit.names.intern(&text[..length]));
            &text[length..]
        });
        unit.sources.adopt(sources, |name| self.names[name]);
        self.files.extend(files);
        diagnostics.into_iter().for_each(|diagnostic| unit.report(diagnostic));
        self.end = tokens.last().filter(|last| last.is_end()).map(|last| last.span);
        self.tokens = tokens.into_iter();
    }
}
