//! The flags that steer the optimizer and say which processor the code is for.

use std::ffi::OsStr;

use rcc_dialect::{Extensions, Processor, Tuning};
use rcc_emit::Allocation;
use rcc_lower::Reader;
use rcc_optimize::{Level, PASSES, Pass};
use rcc_preprocess::MacroOption;

use super::{Options, compiler, text};
use crate::error::{Error, Result};
use crate::pipeline;

#[derive(Default)]
pub struct Optimization {
    /// `None` for `-O0`.
    level: Option<Level>,
    pub disabled: Vec<&'static Pass>,
    architecture: Processor,
    /// If no flag says, that of the architecture.
    tuning: Option<Tuning>,
    /// What to warn of.
    pub remarks: Vec<Error>,
}

pub fn level(options: &mut Options, level: &OsStr) -> Result<()> {
    options.optimization.level = match text(level)? {
        "" | "s" | "z" | "g" => Some(Level::Basic),
        "fast" => Some(Level::Full),
        number if number.bytes().all(|byte| byte.is_ascii_digit()) => match number.trim_start_matches('0') {
            "" => None,
            "1" => Some(Level::Basic),
            _ => Some(Level::Full),
        },
        level => {
            return Err(
                Error::new(format!("`-O{level}` is no optimization level")).help("the output is named with `-o`")
            );
        }
    };
    Ok(())
}

/// `-fno-NAME`, where no other flag has that spelling.
pub fn disable(options: &mut Options, name: &OsStr) -> Result<()> {
    let name = text(name)?;
    let unknown = || compiler::TABLE.unknown(&format!("-fno-{name}"), format!("-fno-{name}").as_ref());
    options.optimization.disabled.push(Pass::named(name).ok_or_else(unknown)?);
    Ok(())
}

/// The modes of other compilers only say how to share out the work.
pub fn at_link_time(options: &mut Options, _: &OsStr) -> Result<()> {
    options.compile.carries_ir = true;
    Ok(())
}

pub fn allow_inlining(options: &mut Options) {
    options.optimization.disabled.retain(|pass| pass.name != "inline");
}

fn processor(name: &OsStr) -> Result<Processor> {
    let name = text(name)?;
    let help = "rcc knows x86-64, x86-64-v2 to x86-64-v4, native, and GCC's names such as skylake and znver3";
    Processor::named(name).ok_or_else(|| Error::new(format!("there is no processor named `{name}`")).help(help))
}

pub fn architecture(options: &mut Options, name: &OsStr) -> Result<()> {
    options.optimization.architecture = processor(name)?;
    Ok(())
}

pub fn tuning(options: &mut Options, name: &OsStr) -> Result<()> {
    options.optimization.tuning = Some(match text(name)? {
        "generic" => Tuning::Generic,
        "intel" => Tuning::Intel,
        _ => processor(name)?.tuning,
    });
    Ok(())
}

pub fn tuning_by_old_name(options: &mut Options, name: &OsStr) -> Result<()> {
    let remark = Error::new("`-mcpu=` is the old name of `-mtune=`");
    options
        .optimization
        .remarks
        .push(remark.help("write `-mtune=`, or `-march=` to allow the processor's own instructions"));
    tuning(options, name)
}

/// The passes in a list such as `ssa,gvn`.
fn passes(list: &str) -> Result<Vec<&'static Pass>> {
    let names = || PASSES.iter().map(|pass| pass.name);
    let unknown = |name| {
        let help = format!("the passes are {}", names().collect::<Vec<_>>().join(", "));
        Error::new(format!("there is no pass named `{name}`")).help(help).suggest(name, names())
    };
    list.split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .map(|name| Pass::named(name).ok_or_else(|| unknown(name)))
        .collect()
}

impl Optimization {
    /// Tells each stage its part. `only` is the value of `--passes`.
    pub fn apply(&self, only: Option<&str>, compile: &mut pipeline::Options) -> Result<()> {
        let Processor { extensions, tuning } = self.architecture;
        compile.backend.codegen.processor = Processor { extensions, tuning: self.tuning.unwrap_or(tuning) };
        let announced = [
            ("__POPCNT__", extensions.contains(Extensions::POPCNT)),
            ("__LZCNT__", extensions.contains(Extensions::LZCNT)),
            ("__BMI__", extensions.contains(Extensions::BMI)),
            ("__BMI2__", extensions.contains(Extensions::BMI2)),
            ("__OPTIMIZE__", self.level.is_some()),
        ];
        let macros =
            announced.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| MacroOption::Define(name.into()));
        let inlines = self.level.is_some() && self.disabled.iter().all(|pass| pass.name != "inline");
        compile
            .preprocess
            .macros
            .splice(..0, macros.chain(inlines.then(|| MacroOption::Undefine("__NO_INLINE__".into()))));

        if self.level.is_some() || only.is_some() {
            let (level, only) = (self.level.unwrap_or_default(), only.map(passes).transpose()?);
            compile.optimize = Some(rcc_optimize::Options {
                level,
                only,
                disabled: self.disabled.clone(),
                library: compile.dialect.library,
                marks_inlined_code: compile.debug.is_some(),
                ..Default::default()
            });
            (compile.lower.reader, compile.backend.codegen.allocation) = (Reader::Optimizer, Allocation::Global);
        }
        Ok(())
    }
}
