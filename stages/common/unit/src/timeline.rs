//! What a unit's time is spent on, for `-ftime-report` and `-ftime-trace`.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

/// Any thread may add to it. By default it records nothing.
#[derive(Clone, Debug, Default)]
pub struct Timeline(Option<Arc<Mutex<Times>>>);

#[derive(Clone, Debug, Default)]
pub struct Times {
    /// Shorter work is only added to the totals.
    granularity: Duration,
    /// In the order of their ends.
    pub events: Vec<Event>,
    pub totals: BTreeMap<&'static str, Total>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub activity: &'static str,
    /// The header, the template or the function.
    pub subject: String,
    pub thread: ThreadId,
    pub start: Instant,
    pub length: Duration,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub count: usize,
    /// Without the other work that it led to, so that the totals add up to the whole.
    pub time: Duration,
}

/// Work that is under way.
#[derive(Clone, Copy, Debug)]
pub struct Started {
    at: Instant,
    accounted: Duration,
}

thread_local! {
    /// How much of this thread's time has gone into the totals.
    static ACCOUNTED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

impl Timeline {
    pub fn recording(granularity: Duration) -> Timeline {
        Timeline(Some(Arc::new(Mutex::new(Times { granularity, ..Times::default() }))))
    }

    #[inline]
    pub fn start(&self) -> Option<Started> {
        self.0.as_ref().map(|_| Started { at: Instant::now(), accounted: ACCOUNTED.get() })
    }

    /// Work must end on the thread that started it, and before the work around it does.
    #[inline]
    pub fn end(&self, started: Option<Started>, activity: &'static str, subject: impl FnOnce() -> String) {
        let (Some(times), Some(Started { at: start, accounted })) = (&self.0, started) else { return };
        let length = start.elapsed();
        let inner = ACCOUNTED.replace(accounted + length).saturating_sub(accounted);
        let mut times = times.lock().unwrap_or_else(PoisonError::into_inner);
        let total = times.totals.entry(activity).or_default();
        *total = Total { count: total.count + 1, time: total.time + length.saturating_sub(inner) };
        if length >= times.granularity {
            times.events.push(Event { activity, subject: subject(), thread: thread::current().id(), start, length });
        }
    }

    #[inline]
    pub fn during<T>(&self, activity: &'static str, subject: impl FnOnce() -> String, work: impl FnOnce() -> T) -> T {
        let (started, result) = (self.start(), work());
        self.end(started, activity, subject);
        result
    }

    pub fn times(&self) -> Times {
        self.0
            .iter()
            .map(|times| times.lock().unwrap_or_else(PoisonError::into_inner).clone())
            .next()
            .unwrap_or_default()
    }
}
