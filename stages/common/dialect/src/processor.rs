//! The processors that code is made for: `-march` and `-mtune`.

bitflags::bitflags! {
    /// The instructions beyond baseline x86-64 that a program may use. Those for SIMD are left out: a macro that
    /// announced them would make headers ask for intrinsics that rcc lacks.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Extensions: u8 {
        const POPCNT = 1;
        const LZCNT = 1 << 1;
        const BMI = 1 << 2;
        const BMI2 = 1 << 3;
    }
}

/// Whose habits decide between instructions that do the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tuning {
    /// Whatever is slow on no common processor.
    #[default]
    Generic,
    Intel,
    Amd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Processor {
    pub extensions: Extensions,
    pub tuning: Tuning,
}

/// The levels are those of the psABI, table 3.1.
const PROCESSORS: &[(&str, Extensions, Tuning)] = &[
    ("x86-64", Extensions::empty(), Tuning::Generic),
    ("x86-64-v2", Extensions::POPCNT, Tuning::Generic),
    ("x86-64-v3 x86-64-v4", Extensions::all(), Tuning::Generic),
    ("nocona core2 penryn atom bonnell", Extensions::empty(), Tuning::Intel),
    ("nehalem corei7 westmere sandybridge corei7-avx ivybridge core-avx-i", Extensions::POPCNT, Tuning::Intel),
    ("silvermont slm goldmont goldmont-plus tremont", Extensions::POPCNT, Tuning::Intel),
    ("haswell core-avx2 broadwell skylake skylake-avx512 cascadelake cooperlake", Extensions::all(), Tuning::Intel),
    ("cannonlake icelake-client icelake-server rocketlake tigerlake sapphirerapids", Extensions::all(), Tuning::Intel),
    ("alderlake raptorlake meteorlake emeraldrapids graniterapids knl knm", Extensions::all(), Tuning::Intel),
    ("k8 opteron athlon64 athlon-fx k8-sse3 opteron-sse3 athlon64-sse3", Extensions::empty(), Tuning::Amd),
    ("amdfam10 barcelona btver1 bdver1", Extensions::POPCNT.union(Extensions::LZCNT), Tuning::Amd),
    ("btver2 bdver2 bdver3", Extensions::all().difference(Extensions::BMI2), Tuning::Amd),
    ("bdver4 znver1 znver2 znver3 znver4 znver5", Extensions::all(), Tuning::Amd),
];

impl Processor {
    pub fn names() -> impl Iterator<Item = &'static str> {
        PROCESSORS.iter().flat_map(|(names, ..)| names.split(' ')).chain(["native"])
    }

    /// The processor that GCC calls `name`.
    pub fn named(name: &str) -> Option<Processor> {
        if name == "native" {
            return Some(Processor::of_this_machine());
        }
        let known = PROCESSORS.iter().find(|(names, ..)| names.split(' ').any(|known| known == name));
        known.map(|&(_, extensions, tuning)| Processor { extensions, tuning })
    }

    fn of_this_machine() -> Processor {
        let present = [
            (Extensions::POPCNT, std::is_x86_feature_detected!("popcnt")),
            (Extensions::LZCNT, std::is_x86_feature_detected!("lzcnt")),
            (Extensions::BMI, std::is_x86_feature_detected!("bmi1")),
            (Extensions::BMI2, std::is_x86_feature_detected!("bmi2")),
        ];
        // Only AMD makes processors with SSE4a.
        let tuning = if std::is_x86_feature_detected!("sse4a") { Tuning::Amd } else { Tuning::Intel };
        Processor { extensions: present.into_iter().filter_map(|(it, has)| has.then_some(it)).collect(), tuning }
    }
}
