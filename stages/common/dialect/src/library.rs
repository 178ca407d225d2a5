//! The types of the C library's functions, for `__builtin_NAME` and for calls with no declaration in sight.

use crate::builtin::look_up;

/// The types that appear in the library's signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryType {
    Void,
    Int,
    Long,
    LongLong,
    Size,
    /// `void *`, which also stands for `FILE *` and `va_list`.
    Memory,
    ConstMemory,
    Text,
    ConstText,
    IntPointer,
    /// The floating type that the function's suffix selects.
    Real,
    RealPointer,
    Complex,
    /// `...`
    More,
}

/// What follows a math function's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    Double,
    Float,
    LongDouble,
    Float32,
    Float32x,
    Float64,
    Float64x,
    Float128,
}

impl FloatSuffix {
    pub(crate) const ALL: &[(&str, FloatSuffix)] = &[
        ("", FloatSuffix::Double),
        ("f", FloatSuffix::Float),
        ("l", FloatSuffix::LongDouble),
        ("f32", FloatSuffix::Float32),
        ("f32x", FloatSuffix::Float32x),
        ("f64", FloatSuffix::Float64),
        ("f64x", FloatSuffix::Float64x),
        ("f128", FloatSuffix::Float128),
        ("q", FloatSuffix::Float128),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibraryFunction {
    /// The header that declares it.
    pub header: &'static str,
    pub result: LibraryType,
    pub parameters: &'static [LibraryType],
    pub suffix: FloatSuffix,
}

/// Some functions' names, their result and their parameters.
type Family = (&'static str, LibraryType, &'static [LibraryType]);

use LibraryType::*;

const STRING: &[Family] = &[
    ("memcpy memmove mempcpy", Memory, &[Memory, ConstMemory, Size]),
    ("memset", Memory, &[Memory, Int, Size]),
    ("memchr", Memory, &[ConstMemory, Int, Size]),
    ("memcmp bcmp", Int, &[ConstMemory, ConstMemory, Size]),
    ("bcopy", Void, &[ConstMemory, Memory, Size]),
    ("bzero", Void, &[Memory, Size]),
    ("strcpy stpcpy strcat", Text, &[Text, ConstText]),
    ("strncpy stpncpy strncat", Text, &[Text, ConstText, Size]),
    ("strcmp strcasecmp", Int, &[ConstText, ConstText]),
    ("strncmp strncasecmp", Int, &[ConstText, ConstText, Size]),
    ("strchr strrchr index rindex", Text, &[ConstText, Int]),
    ("strstr strpbrk", Text, &[ConstText, ConstText]),
    ("strspn strcspn", Size, &[ConstText, ConstText]),
    ("strlen", Size, &[ConstText]),
    ("strnlen", Size, &[ConstText, Size]),
    ("strdup", Text, &[ConstText]),
    ("strndup", Text, &[ConstText, Size]),
    ("__memcpy_chk __memmove_chk __mempcpy_chk", Memory, &[Memory, ConstMemory, Size, Size]),
    ("__memset_chk", Memory, &[Memory, Int, Size, Size]),
    ("__strcpy_chk __stpcpy_chk __strcat_chk", Text, &[Text, ConstText, Size]),
    ("__strncpy_chk __stpncpy_chk __strncat_chk", Text, &[Text, ConstText, Size, Size]),
];

const STDLIB: &[Family] = &[
    ("abort", Void, &[]),
    ("exit _exit _Exit", Void, &[Int]),
    ("malloc alloca", Memory, &[Size]),
    ("calloc aligned_alloc", Memory, &[Size, Size]),
    ("realloc", Memory, &[Memory, Size]),
    ("free", Void, &[Memory]),
    ("abs", Int, &[Int]),
    ("labs", Long, &[Long]),
    ("llabs", LongLong, &[LongLong]),
];

const STDIO: &[Family] = &[
    ("printf scanf", Int, &[ConstText, More]),
    ("fprintf fscanf", Int, &[Memory, ConstText, More]),
    ("sprintf", Int, &[Text, ConstText, More]),
    ("sscanf", Int, &[ConstText, ConstText, More]),
    ("snprintf", Int, &[Text, Size, ConstText, More]),
    ("vprintf", Int, &[ConstText, Memory]),
    ("vfprintf", Int, &[Memory, ConstText, Memory]),
    ("vsprintf", Int, &[Text, ConstText, Memory]),
    ("vsnprintf", Int, &[Text, Size, ConstText, Memory]),
    ("puts", Int, &[ConstText]),
    ("putchar", Int, &[Int]),
    ("fputs", Int, &[ConstText, Memory]),
    ("fputc putc", Int, &[Int, Memory]),
    ("fwrite", Size, &[ConstMemory, Size, Size, Memory]),
    ("fclose", Int, &[Memory]),
    ("__sprintf_chk", Int, &[Text, Int, Size, ConstText, More]),
    ("__snprintf_chk", Int, &[Text, Size, Int, Size, ConstText, More]),
    ("__vsprintf_chk", Int, &[Text, Int, Size, ConstText, Memory]),
    ("__vsnprintf_chk", Int, &[Text, Size, Int, Size, ConstText, Memory]),
];

const CTYPE: &[Family] = &[
    ("isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit", Int, &[Int]),
    ("tolower toupper", Int, &[Int]),
];

const MATH: &[Family] = &[
    ("acos asin atan cos sin tan acosh asinh atanh cosh sinh tanh erf erfc lgamma tgamma", Real, &[Real]),
    ("exp exp2 exp10 expm1 log log10 log1p log2 logb cbrt sqrt fabs", Real, &[Real]),
    ("ceil floor nearbyint rint round trunc", Real, &[Real]),
    ("atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder", Real, &[Real, Real]),
    ("fma", Real, &[Real, Real, Real]),
    ("frexp", Real, &[Real, IntPointer]),
    ("remquo", Real, &[Real, Real, IntPointer]),
    ("modf", Real, &[Real, RealPointer]),
    ("ldexp scalbn", Real, &[Real, Int]),
    ("scalbln", Real, &[Real, Long]),
    ("ilogb", Int, &[Real]),
    ("lrint lround", Long, &[Real]),
    ("llrint llround", LongLong, &[Real]),
];

const COMPLEX: &[Family] = &[
    ("cabs carg cimag creal", Real, &[Complex]),
    ("cacos casin catan ccos csin ctan cacosh casinh catanh ccosh csinh ctanh", Complex, &[Complex]),
    ("cexp clog conj cproj csqrt", Complex, &[Complex]),
    ("cpow", Complex, &[Complex, Complex]),
];

/// The suffixes of functions that have only one version.
const NO_SUFFIX: &[(&str, FloatSuffix)] = &[("", FloatSuffix::Double)];

type Header = (&'static str, &'static [Family], &'static [(&'static str, FloatSuffix)]);

const HEADERS: &[Header] = &[
    ("string.h", STRING, NO_SUFFIX),
    ("stdlib.h", STDLIB, NO_SUFFIX),
    ("stdio.h", STDIO, NO_SUFFIX),
    ("ctype.h", CTYPE, NO_SUFFIX),
    ("math.h", MATH, FloatSuffix::ALL),
    ("complex.h", COMPLEX, FloatSuffix::ALL),
];

impl LibraryFunction {
    pub fn find(name: &str) -> Option<LibraryFunction> {
        HEADERS.iter().find_map(|&(header, families, suffixes)| {
            families.iter().find_map(|&(stems, result, parameters)| {
                let suffix = stems.split(' ').find_map(|stem| look_up(suffixes, name.strip_prefix(stem)?))?;
                Some(LibraryFunction { header, result, parameters, suffix })
            })
        })
    }
}
