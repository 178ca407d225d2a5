//! Which part of an output or an item the book shows, and what the prose around it relies on.

use anyhow::{Context, Result, anyhow, bail};

/// Stands for the lines that are left out.
pub const GAP: &str = "⋮";

#[derive(Default)]
pub struct Passage<'a> {
    /// The part starts at the first line that holds this.
    from: Option<&'a str>,
    /// The part ends with the next line that holds this.
    to: Option<&'a str>,
    /// Each must be in the part.
    claims: Vec<&'a str>,
}

impl<'a> Passage<'a> {
    pub fn read(&mut self, line: &'a str) -> Result<()> {
        match line.split_once(' ') {
            Some(("=", claim)) => self.claims.push(claim),
            Some(("from", text)) => self.from = Some(text),
            Some(("to", text)) => self.to = Some(text),
            _ => bail!("`{line}` starts with no sign or word that has a meaning here"),
        }
        Ok(())
    }

    pub fn apply(&self, whole: &str) -> Result<String> {
        let checked = self.cut(whole).and_then(|part| match self.claims.iter().find(|claim| !holds(&part, claim)) {
            Some(claim) => bail!("the text relies on `{claim}`, which is not"),
            None => Ok(part),
        });
        checked.map_err(|fault| anyhow!("{fault} in:\n{whole}"))
    }

    fn cut(&self, whole: &str) -> Result<String> {
        let lines: Vec<_> = whole.trim_end().lines().collect();
        let find = |text: &str, start: usize| {
            (start..lines.len())
                .find(|&index| holds(lines[index], text))
                .with_context(|| format!("there is no `{text}`"))
        };
        let start = self.from.map_or(Ok(0), |text| find(text, 0))?;
        let end = self.to.map_or(Ok(lines.len()), |text| find(text, start).map(|last| last + 1))?;
        let (before, after) = ((start > 0).then_some(GAP), (end < lines.len()).then_some(GAP));
        Ok(before.iter().chain(&lines[start..end]).chain(&after).map(|line| format!("{line}\n")).collect())
    }
}

/// The widths of columns do not matter.
fn holds(text: &str, part: &str) -> bool {
    let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced(text).contains(&spaced(part))
}
