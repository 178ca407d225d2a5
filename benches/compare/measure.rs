//! What a command costs.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Result;

/// Rounds go on until the time is up, but always number between these two.
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 51;
const TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Copy)]
pub struct Cost {
    /// In milliseconds.
    pub wall: f64,
    /// User and system time of all the command's threads and processes, in milliseconds.
    pub cpu: f64,
    /// The peak resident size of its largest process, in megabytes.
    pub memory: f64,
}

/// The median cost of each command. They take turns, so that the machine's noise falls on all alike.
pub fn medians(commands: &mut [Command]) -> Result<Vec<Cost>> {
    let mut samples = vec![Vec::new(); commands.len()];
    let start = Instant::now();
    for _ in (0..MOST_ROUNDS).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < TIME) {
        for (command, samples) in commands.iter_mut().zip(&mut samples) {
            samples.push(once(command)?);
        }
    }
    let summary = |costs: &Vec<Cost>| Cost {
        wall: median(costs, |cost| cost.wall),
        cpu: median(costs, |cost| cost.cpu),
        memory: median(costs, |cost| cost.memory),
    };
    Ok(samples.iter().map(summary).collect())
}

pub fn once(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let done = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    let wall = start.elapsed();
    if !done.status.success() {
        // Once more, to let it say why.
        command.stderr(Stdio::inherit()).status()?;
        return Err(format!("{} ended with {}", command.get_program().display(), done.status).into());
    }
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let cpu = milliseconds(done.rusage.utime + done.rusage.stime);
    Ok(Cost { wall: milliseconds(wall), cpu, memory: done.rusage.maxrss as f64 / 1e6 })
}

fn median(costs: &[Cost], figure: fn(&Cost) -> f64) -> f64 {
    let mut figures: Vec<f64> = costs.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
