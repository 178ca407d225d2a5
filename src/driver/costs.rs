//! What a build has cost: `-ftime-report`, `-ftime-trace` and `-fproc-stat-report`.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};

use rcc_unit::{Event, Times, Total};
use serde_json::{Value, json};

use super::output::{Content, Destination};
use super::{print, tell};
use crate::error::{Error, Result};
use crate::pipeline::Compiled;
use crate::render::printable;

/// Clang's.
const DEFAULT_GRANULARITY: Duration = Duration::from_micros(500);
/// What `/proc` counts processor time in.
const TICK: Duration = Duration::from_millis(10);

/// An empty path stands for the usual place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Costs {
    pub has_report: bool,
    pub trace: Option<PathBuf>,
    pub granularity: Option<u64>,
    pub statistics: Option<PathBuf>,
}

impl Costs {
    /// The shortest work that is to be an event, if time is to be recorded at all.
    pub fn shortest_event(&self) -> Option<Duration> {
        let for_trace =
            self.trace.as_ref().map(|_| self.granularity.map_or(DEFAULT_GRANULARITY, Duration::from_micros));
        for_trace.or(self.has_report.then_some(Duration::MAX))
    }

    /// Where each unit's trace goes, if any does. `bases` name the units' files but for their suffixes, and `outputs` are the
    /// build's other results.
    pub fn trace_files<'a>(&self, bases: &[PathBuf], outputs: impl Iterator<Item = &'a Path>) -> Result<Vec<PathBuf>> {
        let Some(given) = &self.trace else { return Ok(Vec::new()) };
        let absolute = |path: &Path| path::absolute(path).unwrap_or_else(|_| path.into());
        let mut taken: HashSet<_> = outputs.map(absolute).collect();
        let file_for = |base: &PathBuf| {
            let path = match given {
                _ if given.as_os_str().is_empty() => base.with_extension("json"),
                folder if folder.is_dir() => folder.join(base.with_extension("json").file_name().unwrap_or_default()),
                file if bases.len() == 1 => file.clone(),
                file => {
                    return Err(Error::new(format!("each unit has a trace, so `{}` must be a folder", file.display())));
                }
            };
            if !taken.insert(absolute(&path)) {
                let error = Error::new(format!("a trace would replace another result, `{}`", path.display()));
                return Err(error.help("compile one file at a time, and name its trace with `-ftime-trace=NAME.json`"));
            }
            Ok(path)
        };
        bases.iter().map(file_for).collect()
    }

    /// `linking` is how long that took.
    pub fn tell_times(
        &self,
        compiled: &[Compiled],
        trace_files: &[PathBuf],
        linking: Option<Duration>,
        inputs: &[PathBuf],
    ) -> Result<()> {
        for unit in compiled.iter().filter(|_| self.has_report) {
            tell(|_| report(&unit.name, &unit.unit.timeline.times()));
        }
        for (unit, path) in compiled.iter().zip(trace_files) {
            let trace = trace(&unit.unit.timeline.times()).to_string();
            Destination::named(path).write(Content::View, trace.as_bytes(), inputs)?;
        }
        if let Some(time) = linking.filter(|_| self.has_report) {
            tell(|_| format!("Linking took {:.2} ms\n", milliseconds(time)));
        }
        Ok(())
    }

    /// One process does all the work, so there is one line, in Clang's form.
    pub fn tell_statistics(&self, output: &str, start: Instant) -> Result<()> {
        let Some(path) = &self.statistics else { return Ok(()) };
        let ((user, peak), total) = (usage().ok_or_else(|| Error::new("cannot read `/proc/self`"))?, start.elapsed());
        if path.as_os_str().is_empty() {
            let (output, total, user) = (printable(output), milliseconds(total), milliseconds(user));
            return print(&format!("rcc: output={output}, total={total:.3} ms, user={user:.0} ms, mem={peak} Kb\n"))
                .map(drop);
        }
        // The jobs of a parallel build each add a line, in one write.
        let line =
            format!("\"rcc\",\"{}\",{},{},{peak}\n", output.replace('"', "\"\""), total.as_micros(), user.as_micros());
        Destination::File(path.clone()).check(Content::View, &[])?;
        let file = fs::File::options().append(true).create(true).open(path);
        file.and_then(|mut file| file.write_all(line.as_bytes())).map_err(|error| Error::io("write", path, error))
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The time in user mode, and the most memory that was resident, in KiB (`proc(5)`).
fn usage() -> Option<(Duration, u64)> {
    let read = |name| fs::read_to_string(Path::new("/proc/self").join(name)).ok();
    // `utime` is the 14th field. The second is the program's name in parentheses, which may hold anything.
    let ticks: u32 = read("stat")?.rsplit(')').next()?.split_whitespace().nth(11)?.parse().ok()?;
    let peak = read("status")?.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some((TICK * ticks, peak))
}

fn report(name: &str, times: &Times) -> String {
    let mut totals: Vec<_> = times.totals.iter().collect();
    totals.sort_by_key(|(_, total)| std::cmp::Reverse(total.time));
    let whole: Duration = totals.iter().map(|(_, total)| total.time).sum();
    let mut text =
        format!("Time for {}, summed over threads\n{:>10} {:>7} {:>7}\n", printable(name), "ms", "share", "times");
    for (activity, &Total { count, time }) in totals {
        let share = 100.0 * time.div_duration_f64(whole);
        _ = writeln!(text, "{:10.2} {share:6.1}% {count:7}  {activity}", milliseconds(time));
    }
    text + &format!("{:10.2} {:6.1}% {:7}  total\n", milliseconds(whole), 100.0, "")
}

/// In the Trace Event Format, which Chrome and Perfetto draw as a flame graph. Times are in microseconds.
fn trace(times: &Times) -> Value {
    let mut events: Vec<&Event> = times.events.iter().collect();
    events.sort_by_key(|event| event.start);
    let (origin, mut threads) = (events.first().map(|first| first.start), Vec::new());
    let as_json = |event: &&Event| {
        threads.extend((!threads.contains(&event.thread)).then_some(event.thread));
        let since = origin.map_or(Duration::ZERO, |origin| event.start - origin);
        json!({
            "ph": "X", "pid": 1, "tid": threads.iter().position(|&thread| thread == event.thread),
            "ts": 1e3 * milliseconds(since), "dur": 1e3 * milliseconds(event.length),
            "name": event.activity, "args": { "detail": event.subject },
        })
    };
    json!({ "traceEvents": events.iter().map(as_json).collect::<Vec<_>>() })
}
