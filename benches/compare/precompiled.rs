//! What each compiler's precompiled header of the whole C++ library saves.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{RCC, Result, installed, label, measure, programs};

/// Each compiler, with what it is told when it precompiles.
const MAKERS: [(&str, &[&str]); 4] =
    [(RCC, &[]), ("g++", &[]), ("clang++", &[]), ("clang++", &["-fpch-instantiate-templates"])];

pub fn measure(scratch: &Path) -> Result<()> {
    let (mut labels, mut commands) = (Vec::new(), Vec::new());
    for (index, (name, flags)) in MAKERS.into_iter().enumerate() {
        let Some(compiler) = (if name == RCC { Some(name.into()) } else { installed(name) }) else { continue };
        let header = scratch.join(format!("{index}.h"));
        fs::write(&header, "#include <bits/stdc++.h>\n")?;
        let mut make = Command::new(&compiler);
        make.args(flags).arg("-xc++-header").arg(&header).arg("-o").arg(header.with_added_extension("gch"));
        measure::once(&mut make)?;
        for program in ["hello.cpp", "containers.cpp"] {
            let mut compile = Command::new(&compiler);
            compile.arg("-include").arg(&header).arg("-c").arg(programs::ours(program)).current_dir(scratch);
            commands.push(compile);
        }
        labels.push([&[label(&compiler)], flags].concat().join(" "));
    }
    println!("\n| Precompiled by | `iostream` (ms) | CPU (ms) | `containers` (ms) | CPU (ms) |\n|---|--:|--:|--:|--:|");
    for (label, [small, large]) in labels.iter().zip(measure::medians(&mut commands)?.as_chunks().0) {
        println!("| {label} | {:.1} | {:.1} | {:.1} | {:.1} |", small.wall, small.cpu, large.wall, large.cpu);
    }
    Ok(())
}
