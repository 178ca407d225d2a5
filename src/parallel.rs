//! Threads for compiling on.

use std::io;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::error::{Error, Result};

/// The parser, the checker and lowering recurse once for each level of nesting. Only the part in use takes memory.
const STACK: usize = 256 << 20;

/// From `--perturb`.
static FORCED_THREADS: OnceLock<usize> = OnceLock::new();

/// From now on work is shared among `count` threads, whether that pays or not.
pub fn force_threads(count: usize) {
    FORCED_THREADS.get_or_init(|| count);
}

/// Asking costs several system calls, so it is put off until there is work to share.
pub fn processors() -> usize {
    static COUNT: OnceLock<usize> = OnceLock::new();
    *COUNT.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// How many threads to use for work that could keep `shares` busy.
pub fn threads_for(shares: usize) -> usize {
    FORCED_THREADS.get().copied().unwrap_or_else(|| if shares > 1 { shares.min(processors()) } else { shares })
}

/// The result of `work` on each item, in the order of the items. None is done on this thread, whose stack may be small.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(usize, T) -> R + Sync) -> Result<Vec<R>> {
    let (threads, items) = (threads_for(items.len()), items.into_iter().enumerate().collect());
    let all = || map_with(threads, items, || |(index, item)| work(index, item));
    thread::scope(|scope| spawn(scope, all).map(join))
        .map_err(|error| Error::new(format!("cannot start a thread: {error}")))
}

/// Hands out the items in order, to a worker on each thread. The results are in that order too, whoever got there first.
pub fn map_with<T: Send, R: Send, Worker: FnMut(T) -> R>(
    threads: usize,
    items: Vec<T>,
    new_worker: impl Fn() -> Worker + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || {
        let mut worker = new_worker();
        std::iter::from_fn(next).map(|(index, item)| (index, worker(item))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = together(threads, drain).into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The results of running `work` on this thread and on others at once, `threads` in all. A limit on memory may
/// allow fewer stacks, and then those threads that there are do all the work.
pub fn together<R: Send>(threads: usize, work: impl Fn() -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map_while(|_| spawn(scope, &work).ok()).collect();
        [work()].into_iter().chain(helpers.into_iter().map(join)).collect()
    })
}

pub fn spawn<'scope, R: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> R + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, R>> {
    builder().spawn_scoped(scope, work)
}

pub fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK)
}

/// A thread's result, or its panic.
pub fn join<R>(thread: ScopedJoinHandle<R>) -> R {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
