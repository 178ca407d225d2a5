//! How tokens get from the preprocessor to the later phases: one by one, or in batches from another thread.
//!
//! Nothing that the parser learns can change what the preprocessor does, so with a processor to spare it runs ahead. It
//! then works on a copy of the unit, and each batch brings what it has added there. The unit hears of a diagnostic just
//! before the token that led to it, as it would have anyway, so the messages are the same either way.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::{panic, vec};

use rcc_diagnostics::Diagnostic;
use rcc_lex::{PpKind, PpToken};
use rcc_source::{Additions, MapSize, Name, Span, Spellings, Table};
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

/// The preprocessor on its own thread.
struct Producer {
    preprocessor: Preprocessor,
    unit: Unit,
    batches: SyncSender<Batch>,
    sent: Sent,
}

/// How much of each the consumer has.
struct Sent {
    names: usize,
    sources: MapSize,
    files: usize,
}

pub struct Consumer {
    batches: Receiver<Batch>,
    /// `None` once it has been joined.
    producer: Option<JoinHandle<()>>,
    /// The rest of the current batch.
    tokens: vec::IntoIter<PpToken>,
    /// Those of the current batch that are still to be reported, each with how many tokens are left when it is due.
    diagnostics: VecDeque<(usize, Diagnostic)>,
    /// How many tokens are left when there is next more to do than to hand one over.
    next_stop: usize,
    /// The unit's name for each of the producer's. They differ because the checker makes names too.
    names: Table<Name, Name>,
    files: Vec<FileRead>,
    /// Where the input has ended, once it has.
    end: Option<Span>,
}

struct Batch {
    names: Spellings,
    sources: Additions,
    files: Vec<FileRead>,
    /// Each with the index of the token that it comes before.
    diagnostics: Vec<(usize, Diagnostic)>,
    /// At least one.
    tokens: Vec<PpToken>,
}

impl From<Preprocessor> for Feed {
    fn from(preprocessor: Preprocessor) -> Self {
        Feed::Direct(Box::new(preprocessor))
    }
}

impl Feed {
    /// Moves the preprocessor to a new thread, where it gives no views. If none can be started, it stays on this one.
    pub fn ahead(preprocessor: Preprocessor, thread: thread::Builder, unit: &Unit) -> Feed {
        // A thread that fails to start drops its closure, so the preprocessor is handed over only afterwards.
        let (handover, awaited) = mpsc::channel();
        let Ok(producer) = thread.spawn(move || awaited.into_iter().for_each(Producer::run)) else {
            return preprocessor.into();
        };
        let (sender, batches) = mpsc::sync_channel(LEAD);
        let sent = Sent { names: unit.names.count(), sources: unit.sources.size(), files: 0 };
        handover.send(Producer { preprocessor, unit: unit.relay(), batches: sender, sent }).expect("the thread waits");
        Feed::Ahead(Box::new(Consumer {
            batches,
            producer: Some(producer),
            tokens: Vec::new().into_iter(),
            diagnostics: VecDeque::new(),
            next_stop: 0,
            names: (0..unit.names.count()).map(Name::at).collect::<Vec<_>>().into(),
            files: Vec::new(),
            end: None,
        }))
    }

    /// `None` if it is on another thread.
    pub fn preprocessor(&self) -> Option<&Preprocessor> {
        if let Feed::Direct(preprocessor) = self { Some(preprocessor) } else { None }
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
    fn run(mut self) {
        loop {
            let batch = self.next_batch();
            let is_last = batch.end().is_some();
            if self.batches.send(batch).is_err() || is_last {
                return;
            }
        }
    }

    fn next_batch(&mut self) -> Batch {
        let (mut tokens, mut diagnostics) = (Vec::with_capacity(BATCH), Vec::new());
        while tokens.len() < BATCH {
            let token = self.preprocessor.next(&mut self.unit);
            if !self.unit.diagnostics.shown().is_empty() {
                diagnostics.extend(self.unit.diagnostics.take_shown().into_iter().map(|it| (tokens.len(), it)));
            }
            tokens.push(token);
            if token.is_end() {
                break;
            }
        }
        let (Unit { names, sources, .. }, files) = (&self.unit, self.preprocessor.files_read());
        let now = Sent { names: names.count(), sources: sources.size(), files: files.len() };
        let then = std::mem::replace(&mut self.sent, now);
        Batch {
            names: names.added_since(then.names),
            sources: sources.added_since(then.sources),
            files: files[then.files..].to_vec(),
            diagnostics,
            tokens,
        }
    }
}

impl Batch {
    /// Where the input ends, if this is the last batch.
    fn end(&self) -> Option<Span> {
        self.tokens.last().filter(|last| last.is_end()).map(|last| last.span)
    }
}

impl Consumer {
    #[inline(always)]
    fn next(&mut self, unit: &mut Unit) -> PpToken {
        if self.tokens.len() <= self.next_stop {
            self.catch_up(unit);
        }
        match self.tokens.next() {
            Some(token) if !unit.diagnostics.has_stopped() => PpToken { spelling: self.names[token.spelling], ..token },
            _ => PpToken::unspelled(PpKind::End, self.end.unwrap_or(Span::NONE)),
        }
    }

    /// Does what must come before the next token.
    #[inline(never)]
    fn catch_up(&mut self, unit: &mut Unit) {
        if self.tokens.len() == 0 && self.end.is_none() && !unit.diagnostics.has_stopped() {
            self.receive(unit);
        }
        while let Some((_, diagnostic)) = self.diagnostics.pop_front_if(|(due, _)| *due >= self.tokens.len()) {
            unit.report(diagnostic);
        }
        self.next_stop = self.diagnostics.front().map_or(0, |&(due, _)| due);
    }

    fn receive(&mut self, unit: &mut Unit) {
        let Ok(batch) = self.batches.recv() else {
            let panic = self.producer.take().and_then(|producer| producer.join().err());
            panic::resume_unwind(panic.expect("only a panic stops the producer before `End`"));
        };
        self.end = batch.end();
        let Batch { names, sources, files, diagnostics, tokens } = batch;
        for name in unit.names.adopt(&names) {
            self.names.push(name);
        }
        unit.sources.adopt(sources, |name| self.names[name]);
        self.files.extend(files);
        self.diagnostics.extend(diagnostics.into_iter().map(|(index, it)| (tokens.len() - index, it)));
        self.tokens = tokens.into_iter();
    }
}
