//! The architecture page says of the crates what their manifests do.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use toml::Table;

const COMMON: &str = "stages/common/";

fn read(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file)).unwrap()
}

/// Each stage's folder, by its name without `rcc-`.
fn stages() -> BTreeMap<String, String> {
    let root: Table = read("Cargo.toml").parse().unwrap();
    let crates = root["workspace"]["dependencies"].as_table().unwrap().iter();
    crates.filter_map(|(name, it)| Some((name.strip_prefix("rcc-")?.into(), it["path"].as_str()?.into()))).collect()
}

#[test]
fn each_stage_depends_on_what_the_page_says() {
    let (stages, page) = (stages(), read("book/src/architecture.md"));
    let table = page.lines().skip_while(|line| !line.starts_with("| Crate | Uses")).take_while(|line| !line.is_empty());
    let quoted = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    let mut said = BTreeMap::new();
    for cells in table.map(|row| row.split('|').collect::<Vec<_>>()) {
        said.extend(quoted(cells[1]).into_iter().map(|name| (name, quoted(cells[2]))));
    }
    for (name, folder) in &stages {
        let manifest: Table = read(&format!("{folder}/Cargo.toml")).parse().unwrap();
        let all = manifest.get("dependencies").and_then(|it| it.as_table()).into_iter().flat_map(Table::keys);
        let used = all.filter_map(|it| it.strip_prefix("rcc-")).filter(|&it| !stages[it].starts_with(COMMON));
        let expected = if folder.starts_with(COMMON) { Some(BTreeSet::new()) } else { said.remove(name) };
        assert_eq!(Some(used.map(String::from).collect()), expected, "`{name}`, in Cargo.toml and on the page");
    }
    assert!(said.is_empty(), "there are no such crates: {said:?}");
}

#[test]
fn each_stage_has_its_job_on_the_page() {
    let page = read("book/src/architecture.md");
    for folder in stages().into_values() {
        let name = folder.trim_start_matches(COMMON).trim_start_matches("stages/");
        assert!(page.contains(&format!("| `{name}` |")), "{name}");
    }
}
