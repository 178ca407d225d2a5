//! Quotes an item of rcc's source by its name, so that edits around it and moves between files do no harm.
//!
//! The source is laid out by rustfmt, so an item ends on the first line that is indented like its start and closes it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::passage::Passage;

pub struct Excerpt {
    pub file: PathBuf,
    pub text: String,
}

/// `request` is a file or folder, then the item's keyword and name: `stages/2-splice fn splice`. Any further lines
/// are remarks on the item.
pub fn quote(root: &Path, request: &str) -> Result<Excerpt> {
    let (mut lines, mut passage) = (request.lines(), Passage::default());
    let whole = find(root, lines.next().unwrap_or_default())?;
    lines.try_for_each(|line| passage.read(line))?;
    Ok(Excerpt { text: passage.apply(&whole.text)?, ..whole })
}

fn find(root: &Path, request: &str) -> Result<Excerpt> {
    let [place, keyword, name] = request.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("name a file or folder, a keyword and an item, as in `stages/2-splice fn splice`");
    };
    let item_name = regex_lite::escape(&format!("{keyword} {name}"));
    let opening = Regex::new(&format!(r"^ *(pub(\(.*?\))? )?(const )?{item_name}\b"))?;
    let mut found = Vec::new();
    for entry in WalkDir::new(root.join(place)).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|suffix| suffix == "rs") {
            let (source, file) = (fs::read_to_string(&path)?, path.strip_prefix(root)?);
            let lines: Vec<_> = source.lines().collect();
            let starts = (0..lines.len()).filter(|&at| lines[at].contains(name) && opening.is_match(lines[at]));
            found.extend(starts.map(|start| Excerpt { file: file.into(), text: item(&lines, start) }));
        }
    }
    match found.len() {
        0 => bail!("there is no `{keyword} {name}` in `{place}`"),
        1 => Ok(found.remove(0)),
        _ => bail!("`{name}` is in each of {:?}", found.iter().map(|it| &it.file).collect::<Vec<_>>()),
    }
}

/// The item that opens on line `start`, with its comment but not its attributes, moved to the left margin.
fn item(lines: &[&str], start: usize) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let margin = indent(lines[start]);
    let is_attribute = |line: &str| indent(line) == margin && line.trim_start().starts_with("#[");
    let preamble = lines[..start].iter().rev().take_while(|it| it.trim_start().starts_with("///") || is_attribute(it));
    let is_constant = lines[start].ends_with('=');
    let closes = |line: &str| {
        if is_constant { line.ends_with(';') } else { indent(line) == margin && line.ends_with(['}', ';']) }
    };
    let end = (start..lines.len()).find(|&at| closes(lines[at])).unwrap_or(start);
    let kept = lines[start - preamble.count()..=end].iter().filter(|line| !is_attribute(line));
    kept.map(|line| format!("{}\n", &line[margin.min(indent(line))..])).collect()
}
