//! `cargo bench [-- FLAG... NAME...]`: rcc beside the other compilers on this machine, as Markdown tables.
//!
//! Each compiler builds each program with one command, from the sources to an executable, with the flags if there are any.
//! Every build must then print the same. Further tables time single features.

mod explorer;
mod flags;
mod generated;
mod measure;
mod precompiled;
mod programs;

use std::path::Path;
use std::process::Command;

use measure::Cost;
use programs::{PROGRAMS, Program};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const RCC: &str = env!("CARGO_BIN_EXE_rcc");

/// Prints a table, given an empty folder.
type Measure = fn(&Path) -> Result<()>;

const FEATURES: [(&str, Measure); 3] =
    [("flags", flags::measure), ("precompiled", precompiled::measure), ("explorer", explorer::measure)];

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (flags, wanted): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.starts_with('-'));
    let names = [&PROGRAMS.map(|(name, _)| name)[..], &FEATURES.map(|(name, _)| name)].concat();
    if let Some(unknown) = wanted.iter().find(|wanted| !names.contains(&wanted.as_str())) {
        return Err(format!("`{unknown}` is none of {}", names.join(", ")).into());
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);

    for (index, (name, prepare)) in PROGRAMS.into_iter().filter(|(name, _)| is_wanted(name)).enumerate() {
        if index == 0 {
            println!("| Program | Compiler | Compile (ms) | Compile CPU (ms) | Peak memory (MB) | Run (ms) |");
            println!("|---|---|--:|--:|--:|--:|");
        }
        let scratch = tempfile::tempdir()?;
        compare(name, &prepare(scratch.path())?, &flags, scratch.path())?;
    }
    for (_, measure) in FEATURES.into_iter().filter(|(name, _)| is_wanted(name) && flags.is_empty()) {
        measure(tempfile::tempdir()?.path())?;
    }
    Ok(())
}

/// `name` if the `PATH` has it, or else its newest version, such as `clang-19`.
fn installed(name: &str) -> Option<String> {
    let folders = std::env::var_os("PATH")?;
    let files = std::env::split_paths(&folders).filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    let ranked = files.filter_map(|file| {
        let file = file.file_name().into_string().ok()?;
        let rank = if file == name { u32::MAX } else { file.strip_prefix(name)?.strip_prefix('-')?.parse().ok()? };
        Some((rank, file))
    });
    ranked.max().map(|(_, file)| file)
}

fn label(compiler: &str) -> &str {
    compiler.rsplit('/').next().unwrap_or(compiler)
}

fn compare(name: &str, program: &Program, flags: &[String], scratch: &Path) -> Result<()> {
    let mut compilers = vec![RCC.to_string()];
    compilers.extend(program.peers.iter().copied().filter_map(installed));
    let (mut builds, mut runs) = (Vec::new(), Vec::new());
    for compiler in &compilers {
        let executable = scratch.join(format!("built-by-{}", label(compiler)));
        let (mut build, mut run) = (Command::new(compiler), Command::new(&executable));
        build.args(flags).args(["-w", "-o"]).arg(&executable).args(&program.build_arguments);
        run.args(&program.run_arguments);
        builds.push(build);
        runs.push(run);
    }
    let build_costs = measure::medians(&mut builds)?;

    let outputs = runs.iter_mut().map(|run| Ok(run.output()?.stdout)).collect::<Result<Vec<_>>>()?;
    if let Some(odd) = outputs.iter().position(|output| output.is_empty() || *output != outputs[0]) {
        return Err(format!(
            "{name} prints nothing, or other text than rcc's build, when {} builds it",
            compilers[odd]
        )
        .into());
    }
    let run_costs = measure::medians(&mut runs)?;

    for ((compiler, Cost { wall, cpu, memory }), run) in compilers.iter().zip(build_costs).zip(run_costs) {
        println!("| {name} | {} | {wall:.1} | {cpu:.1} | {memory:.0} | {:.1} |", label(compiler), run.wall);
    }
    Ok(())
}
