//! A listing as its author writes it: commands, and what the prose around them relies on.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rcc::tutor::{Ending, Run, Shell};

/// Stands for the lines that a listing leaves out.
pub const GAP: &str = "⋮";

#[derive(Default)]
pub struct Step<'a> {
    pub command: &'a str,
    must_fail: bool,
    /// Each must be in the output.
    claims: Vec<&'a str>,
    /// The listing starts at the first line that holds this.
    from: Option<&'a str>,
    /// The listing ends with the next line that holds this.
    to: Option<&'a str>,
}

pub fn parse(body: &str) -> Result<Vec<Step<'_>>> {
    let mut steps: Vec<Step> = Vec::new();
    for line in body.lines() {
        match (line.split_once(' '), steps.last_mut()) {
            (Some((sign @ ("$" | "!"), command)), _) => {
                steps.push(Step { command, must_fail: sign == "!", ..Step::default() });
            }
            (Some(("=", claim)), Some(step)) => step.claims.push(claim),
            (Some(("from", text)), Some(step)) => step.from = Some(text),
            (Some(("to", text)), Some(step)) => step.to = Some(text),
            _ => bail!("`{line}` is neither a command (`$`, `!`) nor a remark on one (`=`, `from`, `to`)"),
        }
    }
    Ok(steps)
}

impl Step<'_> {
    /// What a terminal would show, or the part of it that is wanted.
    pub fn run(&self, shell: &Shell, folder: &Path) -> Result<String> {
        let Run { stdout, stderr, .. } = self.execute(shell, folder)?;
        let output = stdout + &stderr;
        let shown = self.cut(&output).with_context(|| format!("`{}` printed:\n{output}", self.command))?;
        self.check_claims(&shown)?;
        Ok(shown)
    }

    pub fn run_for_file(&self, shell: &Shell, folder: &Path) -> Result<String> {
        let file = self.execute(shell, folder)?.stdout;
        self.check_claims(&file)?;
        Ok(file)
    }

    fn execute(&self, shell: &Shell, folder: &Path) -> Result<Run> {
        let run = shell.run(self.command, folder, b"")?;
        let is_as_meant = match run.ending {
            Ending::Success => !self.must_fail,
            Ending::Status(_) | Ending::Signal(_) => self.must_fail,
            Ending::TooMuchOutput | Ending::OutOfTime(_) => false,
        };
        ensure!(is_as_meant, "`{}` {}\n{}", self.command, run.ending, run.stderr);
        Ok(run)
    }

    fn cut(&self, output: &str) -> Result<String> {
        let lines: Vec<_> = output.trim_end().lines().collect();
        let find = |text: &str, start: usize| {
            (start..lines.len()).find(|&index| holds(lines[index], text)).with_context(|| format!("no `{text}` in it"))
        };
        let start = self.from.map_or(Ok(0), |text| find(text, 0))?;
        let end = self.to.map_or(Ok(lines.len()), |text| find(text, start).map(|last| last + 1))?;
        let (before, after) = ((start > 0).then_some(GAP), (end < lines.len()).then_some(GAP));
        Ok(before.iter().chain(&lines[start..end]).chain(&after).map(|line| format!("{line}\n")).collect())
    }

    fn check_claims(&self, output: &str) -> Result<()> {
        match self.claims.iter().find(|claim| !holds(output, claim)) {
            Some(claim) => bail!("the text relies on `{claim}`, but `{}` printed:\n{output}", self.command),
            None => Ok(()),
        }
    }
}

/// The widths of columns do not matter.
fn holds(text: &str, part: &str) -> bool {
    let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced(text).contains(&spaced(part))
}
