//! Checks that each link within the finished site leads to a file, and to a heading if it names one.

use std::fs;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

/// mdBook's pages have their text in this element. The rest of them is its own.
const CONTENT: (&str, &str) = ("<main>", "</main>");

pub fn broken(site: &Path) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    for entry in WalkDir::new(site).sort_by_file_name() {
        let page = entry?.into_path();
        // The page for printing repeats all the others.
        if page.extension().is_none_or(|suffix| suffix != "html") || page == site.join("print.html") {
            continue;
        }
        let html = fs::read_to_string(&page)?;
        let content = html.split_once(CONTENT.0).and_then(|(_, rest)| rest.split_once(CONTENT.1));
        for target in targets(content.map_or("", |(content, _)| content)).filter(|it| !leads_somewhere(&page, it)) {
            faults.push(format!("{}: the link `{target}` leads nowhere", page.strip_prefix(site)?.display()));
        }
    }
    Ok(faults)
}

/// mdBook writes every attribute in double quotes, and every `<` of the text as `&lt;`.
fn targets(html: &str) -> impl Iterator<Item = &str> {
    let tags = html.split('<').filter_map(|rest| rest.split_once('>')).map(|(tag, _)| tag);
    let values = tags.filter_map(|tag| tag.split_once(" href=\"").or_else(|| tag.split_once(" src=\"")));
    values.filter_map(|(_, rest)| rest.split('"').next()).filter(|target| !target.contains("://"))
}

fn leads_somewhere(page: &Path, target: &str) -> bool {
    let (path, anchor) = target.split_once('#').unwrap_or((target, ""));
    let file = if path.is_empty() { page.into() } else { page.with_file_name(path) };
    match anchor {
        "" => file.is_file(),
        _ => fs::read_to_string(file).is_ok_and(|html| html.contains(&format!(" id=\"{anchor}\""))),
    }
}
