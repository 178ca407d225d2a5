//! The cases under `tests/passes`: files of IR, whose comments say what some passes must make of them.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::Failed;

use crate::finish;

pub fn is_rewritten(case: &Path, scratch: &Path) -> Result<(), Failed> {
    let source = fs::read_to_string(case)?;
    let remarks = |key: &'static str| source.lines().filter_map(move |line| line.strip_prefix(key));
    let marked = |mark: &'static str| source.lines().filter_map(move |line| Some(line.strip_suffix(mark)?.trim()));
    let passes = format!("--passes={}", remarks("# passes: ").next().ok_or("the case names no passes")?);
    let rcc = |flags: &[&str]| {
        let done = finish(Command::new(env!("CARGO_BIN_EXE_rcc")).arg(case).args(flags), scratch)?;
        if done.status.success() { Ok(done.stdout) } else { Err(Failed::from(done.stderr)) }
    };
    let (before, after) = (rcc(&["--emit-ir", "-o", "-"])?, rcc(&[&passes, "--emit-ir", "-o", "-"])?);
    let has_line = |text: &str, line: &str| text.lines().any(|it| it.trim() == line);

    let mut faults = Vec::new();
    for line in marked("# gone").chain(marked("# stays")).filter(|line| !has_line(&before, line)) {
        faults.push(format!("`{line}` is not written as rcc writes it, so it cannot be looked for"));
    }
    faults
        .extend(marked("# gone").filter(|line| has_line(&after, line)).map(|line| format!("`{line}` is still there")));
    faults.extend(marked("# stays").filter(|line| !has_line(&after, line)).map(|line| format!("`{line}` has gone")));
    faults.extend(remarks("# never: ").filter(|text| after.contains(text)).map(|text| format!("`{text}` has come")));
    let mut rest = after.as_str();
    for wanted in remarks("# then: ") {
        match rest.split_once(wanted) {
            Some((_, later)) => rest = later,
            None => faults.push(format!("`{wanted}` does not come next")),
        }
    }
    for reason in remarks("# because: ") {
        if !rcc(&[&passes, "--dump-stage=passes"])?.contains(reason) {
            faults.push(format!("no reason says `{reason}`"));
        }
    }
    if marked("# gone").chain(marked("# stays")).chain(remarks("# then: ")).chain(remarks("# never: ")).next().is_none()
    {
        faults.push("the case expects nothing of the result".into());
    }
    if faults.is_empty() { Ok(()) } else { Err(format!("{}\n\n{after}", faults.join("\n")).into()) }
}
