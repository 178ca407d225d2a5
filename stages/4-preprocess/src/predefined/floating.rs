//! The macros behind `<float.h>` (C17 5.2.4.2.2).

use super::Definitions;

/// One floating format. Each value has enough digits to be exact in the widest.
struct Format {
    mant_dig: u32,
    dig: u32,
    decimal_dig: u32,
    max_exp: i32,
    max_10_exp: i32,
    max: &'static str,
    min: &'static str,
    epsilon: &'static str,
    denorm_min: &'static str,
}

const BINARY32: Format = Format {
    mant_dig: 24,
    dig: 6,
    decimal_dig: 9,
    max_exp: 128,
    max_10_exp: 38,
    max: "3.40282346638528859811704183484516925e+38",
    min: "1.17549435082228750796873653722224568e-38",
    epsilon: "1.19209289550781250000000000000000000e-7",
    denorm_min: "1.40129846432481707092372958328991613e-45",
};

const BINARY64: Format = Format {
    mant_dig: 53,
    dig: 15,
    decimal_dig: 17,
    max_exp: 1024,
    max_10_exp: 308,
    max: "1.79769313486231570814527423731704357e+308",
    min: "2.22507385850720138309023271733240406e-308",
    epsilon: "2.22044604925031308084726333618164062e-16",
    denorm_min: "4.94065645841246544176568792868221372e-324",
};

const X87_EXTENDED: Format = Format {
    mant_dig: 64,
    dig: 18,
    decimal_dig: 21,
    max_exp: 16384,
    max_10_exp: 4932,
    max: "1.18973149535723176502126385303097021e+4932",
    min: "3.36210314311209350626267781732175260e-4932",
    epsilon: "1.08420217248550443400745280086994171e-19",
    denorm_min: "3.64519953188247460252840593361941982e-4951",
};

const BINARY128: Format = Format {
    mant_dig: 113,
    dig: 33,
    decimal_dig: 36,
    max: "1.18973149535723176508575932662800702e+4932",
    epsilon: "1.92592994438723585305597794258492732e-34",
    denorm_min: "6.47517511943802511092443895822764655e-4966",
    ..X87_EXTENDED
};

/// The prefix of each type's macros, the suffix of its constants, and its format.
const TYPES: [(&str, &str, &Format); 8] = [
    ("FLT", "F", &BINARY32),
    ("DBL", "", &BINARY64),
    ("LDBL", "L", &X87_EXTENDED),
    ("FLT32", "F32", &BINARY32),
    ("FLT64", "F64", &BINARY64),
    ("FLT128", "F128", &BINARY128),
    ("FLT32X", "F32x", &BINARY64),
    ("FLT64X", "F64x", &X87_EXTENDED),
];

/// C++ has only the first three types. A library that saw the others' macros would use the types too.
pub(super) fn define(out: &mut Definitions, dialect: rcc_dialect::Dialect) {
    for &(name, suffix, format) in if dialect.is_cxx() { &TYPES[..3] } else { &TYPES } {
        let &Format { mant_dig, dig, decimal_dig, max_exp, max_10_exp, max, min, epsilon, denorm_min } = format;
        for (property, value) in [
            ("MANT_DIG", mant_dig),
            ("DIG", dig),
            ("DECIMAL_DIG", decimal_dig),
            ("HAS_DENORM", 1),
            ("HAS_INFINITY", 1),
            ("HAS_QUIET_NAN", 1),
            ("IS_IEC_60559", 2),
        ] {
            out.add(format_args!("__{name}_{property}__ {value}"));
        }
        out.add(format_args!("__{name}_MAX_EXP__ {max_exp}"));
        out.add(format_args!("__{name}_MIN_EXP__ ({})", 3 - max_exp));
        out.add(format_args!("__{name}_MAX_10_EXP__ {max_10_exp}"));
        out.add(format_args!("__{name}_MIN_10_EXP__ ({})", 1 - max_10_exp));
        for (property, digits) in
            [("MAX", max), ("NORM_MAX", max), ("MIN", min), ("EPSILON", epsilon), ("DENORM_MIN", denorm_min)]
        {
            out.add(format_args!("__{name}_{property}__ {digits}{suffix}"));
        }
    }
}
