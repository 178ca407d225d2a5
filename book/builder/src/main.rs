//! Builds the book.
//!
//! Takes the Markdown under `book/src`, in which a listing is only the command that makes it and an excerpt only the
//! name of an item. Gives a web site in which both are filled in from the compiler of today. It fails if a command
//! does, if an output lacks what the prose relies on, if an item is gone, or if a link leads nowhere.

mod chapter;
mod excerpt;
mod html;
mod links;
mod passage;
mod transcript;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use clap::Parser;
use mdbook_driver::MDBook;
use rcc::tutor::{Catalog, Files, Shell};

use chapter::{Expander, Peers, Project};

/// Only a command that hangs takes this long, however busy the machine is.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// Builds rcc's book.
#[derive(Parser)]
struct Arguments {
    /// The repository
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))]
    root: PathBuf,
    /// Put the site in DIR/rcc-book, and not in the repository's book/book
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Make the listings with this rcc, and not with the one that is built in
    #[arg(long, value_name = "FILE")]
    rcc: Option<PathBuf>,
    /// Whether the commands for gcc, clang and binutils are only shown, or run and checked too
    #[arg(long, value_name = "HOW", default_value = "shown")]
    peers: Peers,
}

fn main() -> Result<ExitCode> {
    // The listings' shell finds this program under the name `rcc`, so they can never come from an older compiler.
    let mut words = env::args_os();
    if words.next().is_some_and(|name| Path::new(&name).ends_with("rcc")) {
        return Ok(rcc::driver::main(words));
    }
    let arguments = Arguments::parse();
    let root = arguments.root.canonicalize().context("cannot find the repository")?;
    // mdBook empties the site's folder, so that is never one which the user named.
    let site = std::path::absolute(arguments.out.map_or_else(|| root.join("book/book"), |out| out.join("rcc-book")))?;
    let rcc = arguments.rcc.map_or_else(env::current_exe, fs::canonicalize).context("cannot find rcc")?;
    let project = Project {
        shell: Shell::new(rcc, TIME_LIMIT),
        program: Files::read(&root.join("tutorials/cafe"))?,
        catalog: Catalog::default().with_folder(&root.join("tutorials/exercises"))?,
        peers: arguments.peers,
        root,
    };
    let faults = build(&project, &site)?;
    faults.iter().for_each(|fault| eprintln!("{fault}\n"));
    println!("The book is in {}", site.join("index.html").display());
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Writes the site, and says all that is wrong with it.
fn build(project: &Project, site: &Path) -> Result<Vec<String>> {
    let mut book = MDBook::load(project.root.join("book"))?;
    book.config.build.build_dir = site.into();
    let mut expander = Expander::new(project);
    book.book.for_each_chapter_mut(|chapter| {
        if let Some(path) = &chapter.source_path {
            chapter.content = expander.expand(path, &chapter.content);
        }
    });
    book.build()?;
    let (figures, mut faults) = expander.finish();
    figures.add_to(site)?;
    faults.extend(links::broken(site)?);
    Ok(faults)
}
