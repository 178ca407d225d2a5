//! What rcc's own flags cost, on one large C file and one C++ file.

use std::path::Path;
use std::process::Command;

use crate::{RCC, Result, measure, programs};

const FLAGS: [&str; 10] =
    ["-E", "-fsyntax-only", "-S", "-c", "-c -Wall -Wextra", "-c -g", "-c -O1", "-c -O2", "-c -O2 -g", "-c -O2 -flto"];

pub fn measure(scratch: &Path) -> Result<()> {
    let times = |source: &Path| {
        measure::medians(&mut FLAGS.map(|flags| {
            let mut command = Command::new(RCC);
            command.args(flags.split(' ')).arg(source).current_dir(scratch);
            command
        }))
    };
    let (c, cxx) =
        (times(&programs::sqlite_folder(scratch)?.join("sqlite3.c"))?, times(&programs::ours("containers.cpp"))?);
    println!("\n| Flags | `sqlite3.c` (ms) | CPU (ms) | `containers` (ms) | CPU (ms) |\n|---|--:|--:|--:|--:|");
    for ((flags, c), cxx) in FLAGS.iter().zip(c).zip(cxx) {
        println!("| `{flags}` | {:.0} | {:.0} | {:.0} | {:.0} |", c.wall, c.cpu, cxx.wall, cxx.cpu);
    }
    Ok(())
}
