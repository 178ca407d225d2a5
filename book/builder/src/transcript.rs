//! A listing as its author writes it: commands, each with remarks on its output.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use rcc::tutor::{Ending, Shell};

use crate::passage::Passage;

#[derive(Default)]
pub struct Step<'a> {
    pub command: &'a str,
    must_fail: bool,
    passage: Passage<'a>,
}

pub fn parse(body: &str) -> Result<Vec<Step<'_>>> {
    let mut steps: Vec<Step> = Vec::new();
    for line in body.lines() {
        match (line.split_once(' '), steps.last_mut()) {
            (Some((sign @ ("$" | "!"), command)), _) => {
                steps.push(Step { command, must_fail: sign == "!", ..Step::default() });
            }
            (_, Some(step)) => step.passage.read(line)?,
            (_, None) => bail!("a listing starts with a command, after `$` or `!`"),
        }
    }
    Ok(steps)
}

impl Step<'_> {
    /// What a terminal would show, or the part of it that is wanted.
    pub fn run(&self, shell: &Shell, folder: &Path) -> Result<String> {
        // With one stream for both, a warning comes before the output of the program, as it does on a screen.
        self.passage.apply(&self.execute(&format!("exec 2>&1\n{}", self.command), shell, folder)?)
    }

    pub fn run_for_file(&self, shell: &Shell, folder: &Path) -> Result<String> {
        let file = self.execute(self.command, shell, folder)?;
        self.passage.apply(&file)?;
        Ok(file)
    }

    /// Gives the standard output of `script`, if it ends as the command is meant to.
    fn execute(&self, script: &str, shell: &Shell, folder: &Path) -> Result<String> {
        let run = shell.run(script, folder, b"")?;
        let is_as_meant = match run.ending {
            Ending::Success => !self.must_fail,
            Ending::Status(_) | Ending::Signal(_) => self.must_fail,
            Ending::TooMuchOutput | Ending::OutOfTime(_) => false,
        };
        ensure!(is_as_meant, "`{}` {}\n{}{}", self.command, run.ending, run.stdout, run.stderr);
        Ok(run.stdout)
    }
}
